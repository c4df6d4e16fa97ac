"""The opponents at the screen: stepping, running on, the recap, and suggestions."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ...engine import Acting, Decision, Impossible, Line, Opening, Referee, WhoGoes
from ...engine import commands as c
from ...opponents import driver, morale
from ...opponents.recap import recap
from ..drawing import Box, Piece, Row, wrap
from ..handing import who_runs
from ..picker import Reader
from ..shell import Mode
from .log import log_rows

if TYPE_CHECKING:
    from .page import FightPage

_SLICE = 0.15  # Seconds of play between two looks at the keyboard.


class Opponents:
    def __init__(self, page: FightPage) -> None:
        self.page = page
        self.waits = False  # After a step, they wait for a key until they are told to run on.
        self.recap: list[str] = []
        self.told: list[Line] = []  # The log that the recap sums up.
        self.came_from: dict[str, str] = {}  # The hex that each has left.
        self.fresh = False  # Whether the recap is still on the screen.
        self.suggested: Decision | None = None
        self._began: tuple[Referee, int] | None = None  # Kept across a person's reactions.

    @property
    def due(self) -> bool:
        return driver.due(self.page.ref)

    @property
    def any(self) -> bool:
        return any(who.run_by == "app" for who in self.page.ref.fight.combatants)

    def changed(self, lines: list[Line]) -> None:
        """After every command."""
        self.fresh, self.suggested = False, None
        if self._began and self.page.session.history.position <= self._began[1]:
            self._began = None
        if said := [line.text for line in lines if line.kind == "recap"]:  # From the ':' line.
            self.recap, self.came_from, self.fresh = said, {}, True
            self.told = [line for line in lines if line.kind != "recap"]

    def carry_on(self) -> None:
        """After a person's play, the opponents need no key of their own."""
        if self.due and not self.waits:
            self._run(joined=True)
        elif not self.due:
            self.finish()

    def next(self) -> None:
        if self.due:
            self.waits = False
            self._run(joined=False)
        elif self.page.send(c.Next()) and self.any and self.page.shell.modes[-1] is self.page:
            self._start_next()

    def step(self) -> None:
        page, self.waits = self.page, True
        if self.due:
            page.attempt(lambda force: driver.step(page.session), by_hand=False)
        elif self.any:
            page.shell.say("They are not due yet. When they are, they will wait for a key.")
        else:
            self.waits = False
            raise Impossible(f"the app runs nobody; {page.key_for('opponents')} hands someone over")

    def _run(self, joined: bool) -> None:
        session = self.page.session
        self._began = self._began or (session.copy(), session.history.position)
        self.page.shell.open(running := Running(self, joined))
        running.tick()

    def _start_next(self) -> None:
        """A person's turn starts by itself, unless their side is to choose who goes."""
        page, question = self.page, self.page.session.question
        if not isinstance(question, WhoGoes) or self.due or page.ref.fight.result:
            return
        able = [option.id for option in question.options if not option.reason]
        page.selected = able[0] if able else page.selected
        if len(able) == 1 or (able and page.ref.rules.file.order.style != "alternate"):
            # Where another could have gone, undo gives the choice back.
            start, joined = Decision(c.StartTurn(able[0])), len(able) == 1
            fresh, latest = self.fresh, page.latest
            page.attempt(lambda force: page.session.follow(start, joined), by_hand=False)
            self.fresh, page.latest = fresh, page.latest + latest

    def finish(self) -> None:
        if self._began and not self.page.shell.message:
            self._start_next()
        self.sum_up()

    def sum_up(self, stopped: bool = False) -> None:
        """Not while a person is asked something in the middle of their turns."""
        session = self.page.session
        between = isinstance(session.question, Acting | WhoGoes | Opening) or session.fight.result
        if self._began is None or not (between or stopped):
            return
        (before, start), self._began = self._began, None
        entries = session.history.entries[start : session.history.position]
        self.told = [line for entry in entries for line in entry.log]
        self.recap = recap(before, session.ref, self.told)
        self.fresh = bool(self.recap)
        self.came_from = {who.id: who.hex for who in before.fight.combatants if who.hex}

    def rows(self, width: int) -> list[Row]:
        rows = []
        for line in self.recap:
            wrapped = wrap(line, width, indent="  ")
            name, colon, rest = wrapped[0][0].text.partition(": ")
            rows += [[Piece(name + colon, "bold"), Piece(rest)], *wrapped[1:]]
        return rows

    def show_recap(self) -> None:
        if not self.recap:
            raise Impossible("the opponents have not run on yet, so there is nothing to recap")
        whole = {"Recap": lambda width: [*self.rows(width), [], *log_rows(self.told, width)]}
        self.page.shell.open(Reader(whole))

    def suggest(self) -> None:
        """The first press shows it, and the second takes it."""
        page = self.page
        if advice := self.suggested:
            page.attempt(lambda force: page.session.follow(advice))
            return
        if not (decided := driver.suggestion(page.ref)):
            raise Impossible("there is nothing to suggest here; answer the question that is open")
        self.suggested = decided
        page.shell.message = [
            Piece(f"{driver.in_words(page.ref, decided)}.  ", "react bold"),
            *page.hint_row("suggest", text="take it  "),
            Piece(decided.reason, "dim"),
        ]


class Running(Mode):
    """Plays in slices, so that the screen stays alive and a key can stop a long run."""

    def __init__(self, opponents: Opponents, joined: bool) -> None:
        self.opponents, self.fight, self.joined = opponents, opponents.page, joined
        self.pausing = False  # For a person who might go first.
        self.last_round = self.fight.ref.fight.round + morale.LONGEST + morale.QUIET_ROUNDS

    def _play(self, force: bool) -> list[Line]:
        session, lines, until = self.fight.session, [], time.monotonic() + _SLICE
        while driver.due(session.ref):
            lines += driver.step(session, self.joined)
            self.joined = True
            self.pausing = driver.may_be_preempted(session)
            if self.pausing or time.monotonic() >= until:
                break
        return lines

    def tick(self) -> bool:
        going = False
        try:
            going = self.fight.attempt(self._play, by_hand=False)
        finally:
            if not going:
                self.fight.keeper.save()  # The steps before the one that failed stand.
            going = going and not self.pausing
            if not (going and self.opponents.due and self.fight.ref.fight.round < self.last_round):
                self.close()
                self.opponents.finish()
        return True

    def key(self, key: str) -> None:
        if key != self.fight.key_for("next"):
            self.close()
            self.opponents.sum_up(stopped=True)

    def box(self, width: int) -> Box:
        return Box("The opponents are playing", [[Piece("Any key stops them.", "dim")]])

    def hints(self) -> list[tuple[str, str]]:
        return [("escape", "stop")]


def hand_over(page: FightPage) -> None:
    ref = page.ref
    page.shell.open(
        who_runs(
            ref.rules,
            ref.fight.combatants,
            list(map(ref.who, page.chosen())),
            lambda group, app: page.send(c.HandOver([who.id for who in group], app)),
            lambda group, role: page.send(c.SetRole([who.id for who in group], role)),
        )
    )
