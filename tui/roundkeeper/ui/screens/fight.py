"""The fight screen. After every input it reads the `Play`, and gives each panel what to show."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingsMap
from textual.geometry import Region
from textual.widget import Widget

from ...engine import Acting, Combatant, Mistake, Opening, readiness, rolling, roster
from ...storage.keeper import Keeper
from .. import lazily
from ..play.intent import Intending
from ..play.play import Keymap, Play
from ..play.prompts import prompt
from ..play.typing import Typing
from ..shell import Page, Shell
from ..text import Box, Piece, Row, cell_len, hint, key_name
from ..widgets.actions import Actions, Menu
from ..widgets.bars import Heading, Hints
from ..widgets.card import Card
from ..widgets.changes import Changes
from ..widgets.lines import Lines
from ..widgets.log import Log
from ..widgets.meters import Meters
from ..widgets.roster import APP_MARK, Lineup, Roster, legend
from ..widgets.tokens import side_marks
from . import fight_bars
from .fight_layout import Wants, arrange

if TYPE_CHECKING:
    from ..play import ahead, answering, grid, opponents, pointing, variants
    from ..widgets import field
    from . import fight_map
else:
    _FOR_KEYS = ("ahead", "answering", "grid", "opponents", "pointing")
    ahead, answering, grid, opponents, pointing = (lazily(f".play.{name}") for name in _FOR_KEYS)
    variants = lazily(".play.variants")
    field, fight_map = lazily(".widgets.field"), lazily(".screens.fight_map")

_FOOTER = (
    *("next", "damage", "condition", "undo", "command-line", "palette", "add", "heal", "mark"),
    *("edit", "card", "redo", "dice", "objectives", "journal", "map", "opponents"),
)
_TALL = 48  # From this height the meters are doubled, and the card says all.
_WITH_ACTIONS = ("again", "focus-list", "find-action")
_SOLO = (
    "next",
    "undo",
    "withdraw",
    "suggest",
    "threats",
    "oracle",
    "forecast",
    "palette",
    "step",
    "recap",
    "map",
)


class Question(Lines):
    """What the engine is asking, the reactions on offer, or a choice that is half made."""


class FightScreen(Page):
    DEFAULT_CSS = """
    FightScreen {
        layers: panels over;
        & > * { layer: panels; }
        & > .panel, & > #scene, & > Field, & > Status { position: absolute; }
        & > Field, & > Hints { layer: over; }
    }
    """

    def __init__(self, shell: Shell, keeper: Keeper, keymap: Keymap) -> None:
        super().__init__()
        self.keeper = keeper
        play = self.play = Play(shell, keeper, keymap)
        play.played, play.pick = self._played, lambda index: answering.pick(play, index)
        keeper.when_done = partial(shell.call_later, self._saved)
        self.changes, self.readied = Changes(), readiness.Readied()
        self.heading, self.scene, self.hints = Heading(), Lines("scene"), Hints()
        self.roster, self.meters, self.actions = (
            Roster(self.changes),
            Meters(self.changes),
            Actions(classes="panel"),
        )
        self.question, self.card, self.recent = Question(classes="panel"), Card(), Log()
        self.panels: dict[str, Lines] = {
            "roster": self.roster,
            "meters": self.meters,
            "actions": self.actions,
            "question": self.question,
            "card": self.card,
            "log": self.recent,
        }
        self.map: fight_map.FightMap | None = None
        self.field: field.Field | None = None
        self._places: dict[Widget, Region | None] = {}
        self._footer: object = None
        self._problem = ""
        self._warned = b""  # The state in which leaving was last warned against.
        self._tell_warnings()

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.scene
        yield from self.panels.values()
        yield from self.foot()
        yield self.hints

    def _tell_warnings(self) -> None:
        """Once, on opening: the first, and the way to them all."""
        play = self.play
        if warnings := play.keeper.warnings:
            count = Piece(f"! {len(warnings)} warning{'s' * (len(warnings) > 1)}.  ", "warn bold")
            key = key_name(play.key_for("palette"))
            where = hint(key, "then Warnings lists all.  ", partial(play.run, "warnings"))
            play.shell.message = [count, *where, Piece(warnings[0].split(": ", 1)[-1], "warn")]

    # Input

    def key(self, key: str) -> bool:
        play = self.play
        if isinstance(panel := play.panel, Typing) and self.field:
            panel.text = self.field.value
            if not panel.takes(key):
                return False
        if rolling.may_vary(play.ref) and variants.key(play, key):
            return True
        if panel:
            panel.key(key)
            return True
        id = play.keys[key].id if key in play.keys else ""
        if id not in ("force", "palette"):
            play.refused = None  # Only the refusal on the screen can be forced.
        if id not in ("suggest", "palette"):
            play.recap.suggested = None
        play.recap.fresh = False
        if ahead.key(play, key):
            return True
        if isinstance(play.session.question, Opening) and grid.key(play, key):
            return True
        return pointing.key(play, key) or answering.typed(play, key)

    def undecided(self, key: str) -> bool:
        return ahead.undecided(self.play, key)

    def _played(self) -> None:
        opponents.carry_on(self.play)
        ahead.go_on(self.play)

    def action_command(self, id: str) -> None:
        if not self.play.panel:
            self.play.run(id)

    def on_roster_selected(self, selected: Roster.Selected) -> None:
        if not self.play.panel:
            self.play.select(selected.id)

    def on_actions_picked(self, picked: Actions.Picked) -> None:
        self.play.pick(picked.index)

    def _bind_keys(self) -> None:
        """The footer shows as many as fit, and always the help and the way out."""
        play, width = self.play, self.shell.size.width
        debrief = bool(play.ref.fight.result and play.key_for("withdraw"))
        if self._footer == (now := (play.solo, width, debrief)):
            return
        solo = ["next-fight" if debrief and id == "withdraw" else id for id in _SOLO]
        self._footer, shown = now, dict[str, str]()
        for id in ("help", "quit", *solo * play.solo, *_FOOTER):
            if (key := play.key_for(id)) and key not in shown:
                width -= len(key_name(key)) + len(play.commands[id].label) + 3
                shown |= {key: id} if width >= 0 else {}
        order = sorted(shown, key=lambda key: shown[key] in ("help", "quit"))
        self._bindings = BindingsMap(
            Binding(
                "comma" if key == "," else key,
                f"command({play.keys[key].id!r})",
                play.keys[key].label,
                key in shown,
                tooltip=play.keys[key].about,
                id=play.keys[key].id,
            )
            for key in dict.fromkeys([*order, *play.keys])
        )
        self.refresh_bindings()

    @property
    def keeps_footer(self) -> bool:
        return self.field is not None and self.focused is self.field

    # What each panel shows

    def _previewed(self) -> tuple[Combatant | None, dict[str, float]]:
        """Whose meters to show, and the cost of the highlighted choice."""
        play = self.play
        if isinstance(panel := play.panel, Intending):
            return play.ref.find(panel.intent.who), panel.intent.preview().cost
        if offers := play.offers(play.offers_in_view):
            offer = offers[play.cursor or 0]
            if play.cursor is not None or len({other.act.who for other in offers}) == 1:
                sure = play.cursor is not None or len(offers) == 1
                return play.ref.find(offer.act.who), offer.cost if sure else {}
        highlighted = play.cursor is not None and isinstance(play.session.question, Acting)
        return play.ref.active, play.actions()[play.cursor or 0].cost if highlighted else {}

    @property
    def _spacious(self) -> bool:
        return self.shell.size.height >= _TALL and not self.play.shows_map

    def _entry(self, who: Combatant) -> roster.Entry:
        play = self.play
        return play.cached(
            f"roster {who.id}",
            lambda: roster.entry(
                play.ref, who, self.readied.of(play.ref, play.session.history, who)
            ),
        )

    def _box(self, name: str, width: int, height: int) -> Box | None:
        play, ref, panel = self.play, self.play.ref, self.play.panel
        if name == "roster":
            aside = legend(side_marks(ref, play.in_order))
            aside += [Piece(f" {APP_MARK} app", "dim")] * play.solo
            chosen = play.selected, play.marked, play.cursor is None
            gauge, chain = roster.gauge_name(ref), roster.chain_cost(ref)
            lineup = Lineup(play.in_order, self._entry, play.badges, gauge, *chosen, aside, chain)
            last: dict[str, Box] = play.cached("roster", dict)  # Drawing one scrolls it.
            key = f"{chosen} {width} {height} {self.changes.faded} {self.roster.scroll_y}"
            if key not in last:
                last.clear()
                last[key] = self.roster.draw(lineup, width, height)
            return last[key]
        if name == "meters":
            who, cost = self._previewed()
            return self.meters.draw(ref, who, cost, width, self._spacious) if who else None
        if name == "actions":
            if panel or not isinstance(play.session.question, Acting):
                return None
            foot = play.running_hints() if play.due else play.hint_row(*_WITH_ACTIONS)
            drawn = partial(
                self.actions.draw, Menu(play.groups(), play.cursor, foot), width, height
            )
            box, play.actions_shown = play.cached(f"actions {play.cursor} {width} {height}", drawn)
            return box
        if name == "question":
            asked = panel.box(width) if panel else prompt(play, width, height)
            return variants.beside(play, asked, width) if rolling.may_vary(ref) else asked
        if name == "card":
            aimed = panel.intent.aimed() if isinstance(panel, Intending) else []
            who = ref.find(aimed[-1] if aimed else play.selected)
            card = partial(self.card.draw, ref, who, width, play.hint_row("card"), self._spacious)
            return play.cached(f"card {who and who.id} {width} {self._spacious}", card)
        if play.recap.fresh:  # Until the next key, it stands in for the log that it sums up.
            foot = play.hint_row("recap", text="in full")
            return Box("Meanwhile", play.recap.rows(width), foot=foot, tone="warn", cursor=0)
        log = partial(
            self.recent.draw, play.session.history, play.latest, width, height, play.hint_row
        )
        return play.cached(f"log {width} {height}", log)

    def _show_heading(self) -> None:
        self._problem = self.play.keeper.problem
        self.heading.show(Box(rows=[fight_bars.header(self.play, self.shell.size.width - 2)]))

    def _saved(self) -> None:
        if self.play.keeper.problem != self._problem:
            self.shell.wake()
        elif self.is_attached:
            self._show_heading()

    def redraw(self) -> None:
        with self.play.ref.looking():
            self._draw()

    def _draw(self) -> None:
        play, (width, height) = self.play, self.shell.size
        self._bind_keys()
        self._show_heading()
        scene = fight_bars.scene(play, width, self.result())[: max(0, height - 12)]
        self.scene.show(Box(rows=scene))
        self._place(self.scene, Region(0, 1, width, len(scene)))
        on_top = self is self.shell.pages[-1]
        told = len(self.said.rows_for(self.shell.message if on_top else []))
        self._place(self.said, Region(0, height - 1 - told, width, told))
        boxes: dict[str, tuple[int, int, Box | None]] = {}

        def wanted(name: str, across: int, down: int) -> int:
            boxes[name] = across, down, (box := self._box(name, across - 4, down - 2))
            return box.height if box else 0

        area = Region(0, 1 + len(scene), width, max(6, height - 2 - told - len(scene)))
        places = arrange(area, self._wants(wanted))
        if play.recap.fresh and "log" not in places:  # It borrows a place until the next key.
            lender = next(filter(places.get, ("roster", "actions")), "")
            places |= {"log": places.pop(lender)} if lender else {}
        for name, widget in self.panels.items():
            self._place(widget, region := places.get(name))
            if region:
                across, down, box = boxes.get(name, (0, 0, None))
                if box is None or across != region.width or down > region.height < box.height:
                    box = self._box(name, region.width - 4, region.height - 2)
                box = box or Box()
                widget.show(box if on_top or not box.tone else replace(box, tone=""))
        if self.map:
            self._place(self.map, region := places.get("map"))
            if region:
                self.map.redraw(play, *region.size)
        self._show_typing(places.get("question"))
        self.hints.display = bool(play.panel)
        if play.panel:
            self.hints.say(play.panel.hints(), play.panel.key)

    def _wants(self, height: Callable[[str, int, int], int]) -> Wants:
        play = self.play
        if play.shows_map and self.map is None:
            self.mount(made := fight_map.FightMap(classes="panel"))
            self.map = made
        size = partial(self.map.wants, play) if self.map and play.shows_map else None
        opening = isinstance(play.session.question, Opening)
        picking, turn = isinstance(play.panel, Intending), play.ref.turn
        planning = bool(turn and not turn.declared and not play.due)
        return Wants(height, size, play.map_view == "large", opening, picking, planning)

    def _place(self, widget: Widget, region: Region | None) -> None:
        if self._places.get(widget, ()) != region:
            self._places[widget], widget.display = region, bool(region)
            if region:
                styles = widget.styles
                styles.offset, styles.width, styles.height = region.offset, *region.size
                if isinstance(widget, Lines):
                    widget.expect(region.size)

    def _show_typing(self, asked: Region | None) -> None:
        """The focus moves only while something is being typed."""
        typing = self.play.panel
        if not (isinstance(typing, Typing) and asked):
            if self.field and self.field.display:
                self.set_focus(None)
                self._place(self.field, None)
            return
        if self.field is None:
            self.mount(made := field.Field())
            self.field = made
        indent = 1 + cell_len(typing.label)
        self._place(
            self.field, Region(asked.x + indent, asked.bottom - 2, asked.width - indent - 2, 1)
        )
        if typing.fresh is not None:
            self.field.put(typing.text, typing.fresh)
            typing.fresh = None
        self.set_focus(self.field, scroll_visible=False)

    def result(self) -> str:
        return self.play.ref.fight.result

    def status(self) -> Row:
        return fight_bars.status(self.play, self.actions.display and bool(self.actions.box.tail))

    # Its life

    def bookmark(self) -> Callable[[], None]:
        return self.play.bookmark()

    def tick(self) -> bool:
        play, notice = self.play, self.play.keeper.notice
        import_module(
            "..play.ahead", __package__
        )  # Loads what keys need, in the wait for the first.
        if notice:
            self.shell.announce(notice, warning=True)
            play.keeper.notice = ""
        ticked = [one.tick() for one in (play.panel, play.forecaster, self.changes) if one]
        if mended := self.readied.mend(play.ref):
            play.forget()
        return play.keeper.look() or any(ticked) or mended

    def may_close(self) -> None:
        """Steps that can be written nowhere are given up only when asked twice."""
        state = self.play.session.history.state
        if self._warned is not state and not self.play.keeper.secure():
            self._warned = state
            raise Mistake(
                "nothing can be saved, so leaving would lose the last steps; "
                "free some space and try again, or press it again now to leave anyway"
            )

    def closed(self) -> None:
        play, keeper = self.play, self.play.keeper
        play.open = False
        if play.forecaster:
            play.forecaster.cancel()
        keeper.wait()  # Until its first write ends, a new save has no path.
        self.shell.farewell = [keeper.close()] if keeper.path or keeper.problem else []
        self.shell.failed = keeper.lost
