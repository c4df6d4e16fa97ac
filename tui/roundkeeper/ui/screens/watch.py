"""The players' view in a terminal. It is given only what they may know, and never writes."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from ...engine import public, readout
from ...storage.following import Follower
from ..shell import Page
from ..text import MOVES, Box, Piece, Row, flow, step, widest
from ..widgets import public_rows
from ..widgets.bars import Heading
from ..widgets.lines import Lines, Prose
from ..widgets.log import log_rows
from ..widgets.map import HexMap, scale_for
from ..widgets.roster import legend
from ..widgets.tokens import Marks, Scene, badges, side_marks

_TURNS = {"left": -1, "right": 1, "tab": 1}


class WatchScreen(Page):
    DEFAULT_CSS = """
    WatchScreen > Horizontal { align-horizontal: center; }
    WatchScreen Vertical { width: 1fr; max-width: 110; }
    WatchScreen Prose { height: 1fr; }
    """
    BINDINGS = [
        Binding("right", "pick", "character", key_display="←→", id="watch.pick"),
        Binding("down", "scroll", "scroll", key_display="↑↓", id="watch.scroll"),
        Binding("q", "close", "quit", id="watch.quit"),
    ]

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.follower = Follower(path)
        self.scrolled: int | None = None  # None: the roster follows the turn.
        self.picked = ""  # With nobody picked, the player whose turn it is is shown in brief.
        self.heading, self.map, self.story = Heading(), HexMap(), Prose(classes="panel")
        self.roster, self.reactions, self.own = (Lines(classes="panel") for _ in range(3))
        self._read()

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.map, Vertical(self.reactions, self.roster, self.own, self.story))
        yield from self.foot()

    def _read(self) -> None:
        session = self.follower.session
        self.known = public.known(session.ref, session.history)
        self.view = public.view(self.known, session.windows())
        self.seen = public.in_order(self.known.ref)

    def tick(self) -> bool:
        if not self.follower.poll():
            return False
        before = self.view.marked
        self._read()
        if self.view.marked != before:
            self.scrolled = None
        return True

    def key(self, key: str) -> bool:
        if key in _TURNS:
            names = ["", *(who.name for who in self.view.order if who.sheet)]
            at = names.index(self.picked) if self.picked in names else 0
            self.picked = names[step(at, len(names), _TURNS[key])]
        elif key in MOVES and self._me():
            self.own.scroll_relative(y=MOVES[key] * 3, animate=False, immediate=True)
        elif key in MOVES:
            self.scrolled = step(self._cursor(), len(self.seen), MOVES[key] * 5)
        return key in MOVES or key in _TURNS

    def _player(self, name: str) -> public.Member | None:
        return next((who for who in self.view.order if who.name == name and who.sheet), None)

    def _me(self) -> public.Member | None:
        return self._player(self.picked)

    def _cursor(self) -> int:
        turn = next((n for n, who in enumerate(self.seen) if who.id == self.known.marked), 0)
        return turn if self.scrolled is None else min(self.scrolled, max(0, len(self.seen) - 1))

    def _roster(self, width: int) -> Box:
        view, ref = self.view, self.known.ref
        names, badge = widest(map(public_rows.listed_name, view.order), 24), badges(ref, self.seen)
        rows = [
            public_rows.member(view, one, badge[who.id], names, width)
            for one, who in zip(view.order, self.seen, strict=True)
        ]
        foot = [Piece("Next: ", "dim"), Piece(view.next_words, "key bold")] * bool(view.next_words)
        aside = legend(side_marks(ref, self.seen))
        return Box("Roster", rows, cursor=self._cursor(), aside=aside, foot=foot)

    def _own(self, width: int) -> Box:
        view, me = self.view, self._me()
        who = me or self._player(view.marked * view.acting)
        if who is None:
            return Box()
        title = f"{who.name}'s {view.turn}" if who.standing == "active" else who.name
        return Box(title, public_rows.sheet(who, width, whole=bool(me)), cursor=0)

    def _reactions(self, width: int) -> Box:
        me = self._me()
        whose = [who for who in self.view.order if not me or me.name in (who.name, who.owner)]
        return Box("React?", public_rows.reactions(whose, width, brief=not me), tone="react")

    def _log(self, key: list[Row], height: int, width: int) -> Box:
        rows = log_rows(self.known.log[-height:], width)
        tail = flow(key, width) if height > 5 else []
        return Box("Log", rows[-max(1, height - 2 - len(tail)) :], tail=tail)

    def redraw(self) -> None:
        ref, view, (width, height) = self.known.ref, self.view, self.app.size
        self.heading.say(
            [Piece(view.name, "bold"), Piece(" · ", "dim"), Piece(view.round, "key bold")],
            [Piece("players' view", "dim")],
        )
        height, key = height - 3, []
        self.map.display = bool(ref.field)
        if ref.field:
            scene, room = Scene(ref, self.seen), max(width - 44, width // 2)
            scale = scale_for(scene.field, room, height)
            self.map.styles.width = across = min(room, max(scale.needs(scene.field)[0], 30))
            focus = scene.cell_of(self.seen[self._cursor()].id) if self.seen else None
            self.map.draw(
                scene, Marks(focus, active=self.known.marked), scale, size=(across, height)
            )
            width, key = width - across, [] if self.map.has_legend else scene.legend
        least = min(len(self.seen), 3) + 2 + 3  # For the roster and the log.
        for panel, make in ((self.reactions, self._reactions), (self.own, self._own)):
            box = make(min(width, 110) - 4)
            most = height // 3 if panel is self.reactions else height - least
            panel.display, panel.styles.height = bool(box.rows), (tall := min(box.height, most))
            panel.show(box)
            height -= tall * bool(box.rows)
        self.roster.styles.height = listed = min(len(self.seen) + 2, max(least - 3, height - 5))
        self.roster.follow(self._roster)
        self.story.follow(partial(self._log, key, height - listed))

    def status(self) -> Row:
        if self.follower.lost:
            return [Piece("Out of date: the save has gone, or cannot be read.", "bad bold")]
        if not self.follower.is_save:
            return [Piece("This file never changes. W in the fight shows what to watch.", "warn")]
        if self.view.result:
            return [Piece(self.view.result, "good bold")]
        goals = readout.objectives(self.known.ref)
        return [Piece(goals and f"Objective: {goals}", "dim")]
