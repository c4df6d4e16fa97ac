"""What the opponents did in their last run."""

from ...engine import Acting, Decision, Line, Opening, Referee, Session, WhoGoes
from ...opponents.recap import LOST, TWIST, recap
from ..text import Piece, Row, wrap


class Recap:
    def __init__(self) -> None:
        self.waits = False  # After a step, they wait for a key until they are told to run on.
        self.lines: list[str] = []
        self.told: list[Line] = []  # The log that it sums up.
        self.came_from: dict[str, str] = {}  # The hex that each has left.
        self.fresh = False  # Whether it is still on the screen.
        self.suggested: Decision | None = None
        self.began: tuple[Referee, int] | None = None  # Kept across a person's reactions.

    def changed(self, session: Session, lines: list[Line]) -> None:
        """After every command."""
        self.fresh, self.suggested = False, None
        if self.began and session.history.position <= self.began[1]:
            self.began = None
        if said := [line.text for line in lines if line.kind == "recap"]:  # From the ':' line.
            self.lines, self.came_from, self.fresh = said, {}, True
            self.told = [line for line in lines if line.kind != "recap"]

    def sum_up(self, session: Session, stopped: bool = False) -> None:
        """Not while a person is asked something in the middle of their turns."""
        between = isinstance(session.question, Acting | WhoGoes | Opening) or session.fight.result
        if self.began is None or not (between or stopped):
            return
        (before, start), self.began = self.began, None
        entries = session.history.entries[start : session.history.position]
        self.told = [line for entry in entries for line in entry.log]
        self.lines = recap(before, session.ref, self.told)
        self.fresh = bool(self.lines)
        self.came_from = {who.id: who.hex for who in before.fight.combatants if who.hex}

    def rows(self, width: int) -> list[Row]:
        rows = []
        for line in self.lines:
            if tone := {LOST: "bad bold", TWIST: "react bold"}.get(line[:2]):
                rows += wrap(line, width, tone, indent="  ")
                continue
            wrapped = wrap(line, width, indent="  ")
            name, colon, rest = wrapped[0][0].text.partition(": ")
            rows += [[Piece(name + colon, "bold"), Piece(rest)], *wrapped[1:]]
        return rows
