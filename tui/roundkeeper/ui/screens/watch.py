"""The players' view: follows a save, read-only, without what they may not know."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from ...engine import BadFile, Combatant, public, readout
from ...storage import saves
from ...storage.keeper import stamp
from ..shell import Page
from ..text import MOVES, Box, Piece, Row, bar, fit, flow, joined, name_cell, step, toned, widest
from ..widgets.bars import Heading
from ..widgets.lines import Lines, Prose
from ..widgets.log import log_rows
from ..widgets.map import HexMap, scale_for
from ..widgets.meters import meter_rows
from ..widgets.roster import STANDING, legend, listed_name
from ..widgets.tokens import Marks, Scene, badges, side_marks

_LINES = 400


class WatchScreen(Page):
    DEFAULT_CSS = """
    WatchScreen > Horizontal { align-horizontal: center; }
    WatchScreen Vertical { width: 1fr; max-width: 110; }
    WatchScreen Prose { height: 1fr; }
    """
    BINDINGS = [
        Binding("down", "scroll", "scroll", key_display="↑↓", id="watch.scroll"),
        Binding("q", "close", "quit", id="watch.quit"),
    ]

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.stamp = path, stamp(path)
        self.scrolled: int | None = None  # None: the roster follows the turn.
        self.heading, self.map, self.story = Heading(), HexMap(), Prose(classes="panel")
        self.roster, self.meters = Lines(classes="panel"), Lines(classes="panel")
        self._read()

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.map, Vertical(self.roster, self.meters, self.story))
        yield from self.foot()

    def _read(self) -> None:
        session, self.is_save, _ = saves.open_fight(self.path)
        self.ref, self.seen = session.ref, public.seen(session.ref)
        self.lines = public.log(self.ref, session.history.log(_LINES))
        self.marked = public.marked(self.ref, self.lines)

    def tick(self) -> bool:
        if (now := stamp(self.path)) == self.stamp:
            return False
        self.stamp, before = now, self.marked
        try:
            self._read()
        except BadFile:
            return False  # Mid-edit, perhaps. The last good state stays up.
        if self.marked != before:
            self.scrolled = None
        return True

    def key(self, key: str) -> bool:
        if key in MOVES:
            self.scrolled = step(self._cursor(), len(self.seen), MOVES[key] * 5)
        return key in MOVES

    def _cursor(self) -> int:
        turn = next((n for n, who in enumerate(self.seen) if who.id == self.marked), 0)
        return turn if self.scrolled is None else min(self.scrolled, max(0, len(self.seen) - 1))

    def _row(self, who: Combatant, names: int, badge: Piece, width: int) -> Row:
        ref, marked = self.ref, who.id == self.marked
        done = "done" if who.turns_this_round else "waiting"
        details = [[Piece(text, tone)] for text, tone in public.remarks(ref, who)]
        if who.side == ref.home_side and not who.out:
            gauge, length = readout.gauge(ref, who), min(20, max(4, (width - names) // 5))
            drawn = [*bar(gauge.now, gauge.most, length), Piece(" ")] if gauge.most else []
            details.insert(0, [*drawn, Piece(gauge.text, "bold")])
        name = Piece(f" {name_cell(listed_name(who), names)}  ", "warn bold" * marked)
        standing = STANDING["out" if who.out else "active" if marked else done]
        return toned(
            fit([standing, Piece(" "), badge, name, *joined(details)], width), "selected" * marked
        )

    def _roster(self, width: int) -> Box:
        names, badge = widest(map(listed_name, self.seen), 24), badges(self.ref, self.seen)
        rows = [self._row(who, names, badge[who.id], width) for who in self.seen]
        return Box(
            "Roster", rows, cursor=self._cursor(), aside=legend(side_marks(self.ref, self.seen))
        )

    def _meters(self, who: Combatant, width: int) -> Box:
        whose = f"{who.name}'s {self.ref.rules.word('turn')}"
        return Box(whose, meter_rows(self.ref, who, width, {}, public=True))

    def _log(self, key: list[Row], width: int) -> Box:
        rows = log_rows(self.lines[-self.app.size.height :], width)
        tail = flow(key, width) if self._log_height > 5 else []
        return Box("Log", rows[-max(1, self._log_height - 2 - len(tail)) :], tail=tail)

    def redraw(self) -> None:
        ref, fight, (width, height) = self.ref, self.ref.fight, self.app.size
        limit = f" of {fight.rounds}" if fight.round <= fight.rounds else ""
        now = Piece(f"{ref.rules.word('round').capitalize()} {fight.round}{limit}", "key bold")
        self.heading.say(
            [Piece(fight.name, "bold"), Piece(" · ", "dim"), now], [Piece("players' view", "dim")]
        )
        height, key = height - 3, []
        self.map.display = bool(ref.field)
        if ref.field:
            scene, room = Scene(ref, self.seen), max(width - 40, width // 2)
            scale = scale_for(scene.field, room, height)
            self.map.styles.width = across = min(room, max(scale.needs(scene.field)[0], 30))
            focus = scene.cell_of(self.seen[self._cursor()].id) if self.seen else None
            self.map.draw(scene, Marks(focus, active=self.marked), scale, size=(across, height))
            width, key = width - across, [] if self.map.has_legend else scene.legend
        acting = ref.active if ref.active and ref.active.id == self.marked else None
        meters = (
            self._meters(acting, min(width, 110) - 4)
            if acting and acting.side == ref.home_side
            else Box()
        )
        self.meters.display, self.meters.styles.height = bool(meters.rows), meters.height
        self.meters.show(meters)
        height -= meters.height * bool(meters.rows)
        self.roster.styles.height = listed = min(len(self.seen) + 2, max(3, height - 5))
        self.roster.follow(self._roster)
        self._log_height = height - listed
        self.story.follow(partial(self._log, key))

    def status(self) -> Row:
        if not self.is_save:
            return [Piece("This file never changes. W in the fight shows what to watch.", "warn")]
        if result := self.ref.fight.result:
            return [Piece(result, "good bold")]
        goals = readout.objectives(self.ref)
        return [Piece(goals and f"Objective: {goals}", "dim")]
