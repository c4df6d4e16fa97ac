"""The players' view: follows a save, read-only, without what they may not know."""

from pathlib import Path

from ..engine import BadFile, Combatant, Line, lineup, named_in, readout
from ..storage import saves
from ..storage.keeper import stamp
from .drawing import Box, Piece, Row, bar, beside, ends, joined, name_cell, widest, width_of
from .fight.log import log_rows
from .fight.roster import legend, listed_name
from .fight.turn import meter_rows
from .maps.picture import Marks, Picture, scale_for
from .maps.tokens import Scene, badges, side_marks
from .picker import MOVES, step
from .public_log import public_log
from .shell import Mode


class Watch(Mode):
    page = True

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamp = stamp(path)
        self.scrolled: int | None = None  # None: the roster follows the turn.
        self.picture = Picture()
        self._read()

    def _read(self) -> None:
        self.session, self.is_save, _ = saves.open_fight(self.path)
        self.lines = public_log(self.session)

    def tick(self) -> bool:
        if (now := stamp(self.path)) == self.stamp:
            return False
        self.stamp, before = now, self._marked()
        try:
            self._read()
        except BadFile:
            return False  # Mid-edit, perhaps. The last good state stays up.
        if self._marked() != before:
            self.scrolled = None
        return True

    def key(self, key: str) -> None:
        if key == "q":
            self.close()
        elif key in MOVES:
            self.scrolled = step(self._cursor(), len(self._seen()), MOVES[key] * 5)

    def _cursor(self) -> int:
        ids, marked = [who.id for who in self._seen()], self._marked()
        return self.scrolled if self.scrolled is not None else ids.index(marked) if marked else 0

    def _seen(self) -> list[Combatant]:
        """By side and then as listed: the order of initiative may be a secret."""
        ref = self.session.ref
        seen = [w for w in ref.fight.combatants if not w.hidden and w.arrives <= ref.fight.round]
        return lineup.with_summons(sorted(seen, key=lambda who: who.side != ref.home_side))

    def _marked(self) -> str:
        """The last one seen to start a turn keeps the marker, so a hidden turn leaves no gap."""
        if (active := self.session.ref.active) and active in self._seen():
            return active.id
        turn = self.session.rules.word("turn")
        starts = {
            text: who.id
            for who in self._seen()
            for text in (f"{who.name}'s {turn}.", f"Back to {who.name}'s {turn}.")
        }
        last = (
            line for line in reversed(self.lines) if line.kind == "round" or line.text in starts
        )
        return starts.get(next(last, Line("")).text, "")

    def _without_secrets(self, text: str) -> str:
        """A condition's note may name whoever caused it."""
        seen, everyone = self._seen(), self.session.fight.combatants
        unseen = {who.name for who in everyone if who not in seen}
        if unseen.isdisjoint(named_in(text, (who.name for who in everyone))):
            return text
        bare = text.partition(" (")[0]
        return "" if bare == text else self._without_secrets(bare)

    def header(self, width: int) -> Row:
        ref, fight = self.session.ref, self.session.fight
        limit = f" of {fight.rounds}" if fight.round <= fight.rounds else ""
        now = Piece(f"{ref.rules.word('round').capitalize()} {fight.round}{limit}", "key bold")
        return ends(
            [Piece(f" {fight.name}", "bold"), Piece(" · ", "dim"), now],
            [Piece("players' view ", "dim")],
            width,
        )

    def _row(self, who: Combatant, marked: bool, names: int, mark: Piece) -> Row:
        ref = self.session.ref
        done = who.turns_this_round and not marked
        standing = (
            Piece("✗", "bad")
            if who.out
            else Piece("▶", "warn bold")
            if marked
            else Piece("✓" if done else " ", "dim")
        )
        details: list[Row] = []
        if who.out:
            details = [[Piece(who.out, "bad")]]
        elif who.side == ref.home_side:
            gauge = readout.gauge(ref, who)
            details = [bar(gauge.now, gauge.most, 10) if gauge.most else [], [Piece(gauge.text)]]
            details += [
                [Piece(self._without_secrets(text), tone)]
                for text, tone in readout.conditions(ref, who)
                + readout.notes(ref, who, public=True)
            ]
        else:
            # Only conditions that the game itself names: free text may be the GM's secret.
            known = ref.rules.file.conditions
            ids = dict.fromkeys(
                e.name for e in who.effects if e.name in known and known[e.name].shown
            )
            details = [[Piece(ref.rules.condition_name(id), known[id].tone)] for id in ids]
        return [
            standing,
            Piece(" "),
            mark,
            Piece(f" {name_cell(listed_name(who), names)}  "),
            *joined(filter(width_of, details)),
        ]

    def body(self, width: int, height: int, panel: Mode | None) -> list[Row]:
        ref, seen = self.session.ref, self._seen()
        marked, marks = ref.find(self._marked()), side_marks(ref, seen)
        names = widest(map(listed_name, seen), 24)
        labelled = badges(ref, seen)
        rows = [self._row(who, who is marked, names, labelled[who.id]) for who in seen]
        roster = Box("Roster", rows, cursor=self._cursor(), aside=legend(marks))
        if marked and marked is ref.active and marked.side == ref.home_side:
            roster.foot = next(
                iter(meter_rows(ref, marked, min(width, 70) - 16, {}, public=True)), []
            )
        if ref.field:
            return self._with_map(roster, width, height)
        if width >= 130:
            return beside(roster.draw(width // 2, height), self._log(width - width // 2, height))
        top = min(roster.height, height - 5)
        return roster.draw(width, top) + self._log(width, height - top)

    def _with_map(self, roster: Box, width: int, height: int) -> list[Row]:
        seen, room = self._seen(), max(width - 40, width // 2)
        scene = Scene(self.session.ref, seen)
        scale = scale_for(scene.field, room, height - 5)
        across, down = scale.needs(scene.field)
        left, top = (
            min(room, max(across, 30)),
            min(height - 5, max(down + 2 * (scale.high - 1), roster.height)),
        )
        focus = scene.cell_of(seen[self._cursor()].id) if seen else None
        drawn = self.picture.draw(scene, Marks(focus, active=self._marked()), scale, left, top, [])
        key = [] if self.picture.has_legend else joined(scene.legend)
        return beside(drawn, roster.draw(width - left, top)) + self._log(width, height - top, key)

    def _log(self, width: int, height: int, foot: Row | None = None) -> list[Row]:
        rows = log_rows(self.lines[-height:], width - 4)[-(height - 2) :]
        return Box("Log", rows, foot=foot or []).draw(width, height)

    def status(self) -> Row:
        if not self.is_save:
            return [Piece("This file never changes. W in the fight shows what to watch.", "warn")]
        if result := self.session.fight.result:
            return [Piece(result, "good bold")]
        goals = readout.objectives(self.session.ref)
        return [Piece(goals and f"Objective: {goals}", "dim")]

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll"), ("q", "quit")]
