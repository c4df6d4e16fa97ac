"""The fight page: what is selected and highlighted, and the way from a key to a command."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ...engine import (
    GLIMPSE,
    Act,
    Acting,
    Combatant,
    Fight,
    Impossible,
    Line,
    Mistake,
    Offer,
    Opening,
    Option,
    Preview,
    Prospect,
    Reacting,
    Referee,
    Refusal,
    Session,
    WhoGoes,
    lineup,
    menu,
    prospects,
)
from ...engine import commands as c
from ...storage.keeper import Keeper
from ..drawing import Piece, Row, hint, inert, joined
from ..forecasting import Forecaster
from ..maps.picture import Picture
from ..maps.tokens import Scene, badges
from ..picker import step
from ..shell import Mode, key_name
from . import answering, bars, layout, map_layout
from .grid import Grid
from .moving import Moving
from .opponents import Opponents
from .registry import Binding
from .taking import Taking

T = TypeVar("T")
_OFFERS_AHEAD = 40
_FOOTER = (
    "next",
    "damage",
    "condition",
    "undo",
    "command-line",
    "palette",
    "add",
    "heal",
    "mark",
    "edit",
    "card",
    "redo",
    "dice",
    "objectives",
    "journal",
    "map",
    "opponents",
)
_SOLO = ("next", "undo", "suggest", "oracle", "forecast", "palette", "step", "recap", "map")


class FightPage(Mode):
    page = True

    def __init__(
        self,
        keeper: Keeper,
        bindings: list[Binding],
        keys: dict[str, Binding],
        next_fight: Callable[[Fight], object],
    ) -> None:
        self.next_fight = next_fight
        self.keeper = keeper
        self.bindings = {binding.id: binding for binding in bindings}
        self.keys = keys
        self.selected = ""
        self.marked: list[str] = []
        # In the numbered list; None while the roster has the arrows.
        self.cursor: int | None = None
        self.show_quiet = False
        self.latest = 0  # How many lines the last command added to the log.
        self.refused: Callable[[bool], list[Line]] | None = None
        self.grid = Grid(self)
        self.typed_lines: list[str] = []
        self._warned = b""  # The state in which leaving was last warned against.
        self._cache: dict[str, object] = {}
        self.opponents = Opponents(self)
        self.forecaster = Forecaster(lambda: (self.session.rules, self.session.fight))
        self.picture = Picture()
        self.map_view = "shown"  # Or "large", or "hidden".
        self._follow(None)

    @property
    def session(self) -> Session:
        return self.keeper.session

    @property
    def ref(self) -> Referee:
        return self.keeper.session.ref

    # Sending

    def send(self, command: c.Command) -> bool:
        return self.attempt(partial(self.session.send, command))

    def attempt(
        self, run: Callable[[bool], list[Line]], force: bool = False, by_hand: bool = True
    ) -> bool:
        """False if the rules refuse. The refusal is kept, so that one key can force it.

        Play that is made `by_hand` and leaves the opponents due sets them going.
        """
        history, was_due = self.session.history, self.opponents.due
        start, redoable = history.position, history.entries[history.position :][:1]
        turn, question = self.ref.turn, self.session.question
        before = (turn.who, turn.number) if turn else None
        self.refused = None
        try:
            lines = run(force)
        except Refusal as refusal:
            self.shell.message = [
                Piece(f"✗ {str(refusal)[:1].upper()}{str(refusal)[1:]}.  ", "bad")
            ]
            if not isinstance(refusal, Impossible):
                self.refused = run
                self.shell.message += self.hint_row("force")
            return False
        finally:
            self._cache.clear()
        self.keeper.save()
        self.latest = len(lines)
        self.opponents.changed(lines)
        if lines and lines[-1].kind != "recap" and lines[-1] not in self.session.history.log(1):
            self.shell.say(lines[-1].text)
        if (type(question), question.title) != (
            type(self.session.question),
            self.session.question.title,
        ):
            self.cursor, self.show_quiet = None, False
        elif self.cursor is not None and self.cursor >= self.count():
            self.cursor = None
        if isinstance(question, Opening) and not isinstance(self.session.question, Opening):
            self.selected = ""  # Back to the head of the new order.
        self._follow(before)
        history = self.session.history
        added = history.entries[start : history.position]
        played = added and not added[0].edit and not (redoable and added[0] is redoable[0])
        if by_hand and played and not was_due:
            self.opponents.carry_on()
        return True

    def bookmark(self) -> Callable[[], None]:
        before = self.session.history.copy()

        def go_back() -> None:
            if self in self.shell.modes and self.session.history.state is not before.state:
                self.session.restore(before)
                self.keeper.save()
                self._cache.clear()
                self.cursor = None
                self.opponents.changed([])
                for panel in self.shell.modes[self.shell.modes.index(self) + 1 :]:
                    panel.close()
                self._follow(None)

        return go_back

    def _follow(self, before: tuple[str, int] | None) -> None:
        """The selection goes to whoever starts a turn, and never rests on someone removed."""
        ref, turn = self.ref, self.ref.turn
        if turn and (turn.who, turn.number) != before:
            self.selected = turn.who
        if not ref.find(self.selected):
            self.selected = next((who.id for who in lineup.everyone(ref)), "")
        self.marked = [id for id in self.marked if ref.find(id)]
        self.grid.settle()

    # What is on offer

    def cached(self, name: str, work_out: Callable[[], T]) -> T:
        """Worked out once, and kept until the next command."""
        if name not in self._cache:
            self._cache[name] = work_out()
        return self._cache[name]  # type: ignore[return-value]

    def preview(self, command: c.Command) -> Preview:
        return self.cached(f"preview {command}", partial(self.session.preview, command))

    def prospect(self, act: Act) -> Prospect:
        """For an act that is under way."""
        return self.cached(f"prospect {id(act)}", partial(prospects.of, self.ref, act))

    def offered(self, offer: Offer) -> Prospect:
        return self.cached(f"prospect {id(offer.act)}", partial(prospects.offered, self.ref, offer))

    def actions(self) -> list[Option]:
        return self.cached("actions", partial(menu.on_turn, self.ref))

    def declared(self) -> list[Act]:
        return menu.declared(self.ref)

    def options(self) -> list[Option]:
        return (
            self.actions() if isinstance(self.session.question, Acting) else self.session.options()
        )

    def offers(self, most: int | None = None) -> list[Offer]:
        """Those that the prompt lists. A large fight has hundreds, so ask only for those needed."""
        question = self.session.question
        if not isinstance(question, Reacting):
            return []
        everything = self.show_quiet or question.quiet
        return [offer for offer in question.first(most) if everything or offer.level == "ask"]

    @property
    def offers_in_view(self) -> int:
        """How many offers are worked out for the screen."""
        return (self.cursor or 0) + _OFFERS_AHEAD

    def quiet_offers(self) -> list[Offer]:
        return self.cached("quiet", partial(self.session.quiet_offers, GLIMPSE))

    def count(self) -> int:
        """How long the numbered list is."""
        if isinstance(self.session.question, WhoGoes):
            return sum(not option.reason for option in self.options())
        return len(self.offers() or self.options())

    @property
    def taking(self) -> Taking | None:
        if moving := self.moving:
            return moving.taking
        return next((mode for mode in self.shell.modes if isinstance(mode, Taking)), None)

    @property
    def moving(self) -> Moving | None:
        return next((mode for mode in self.shell.modes if isinstance(mode, Moving)), None)

    @property
    def in_order(self) -> list[Combatant]:
        return self.cached("order", partial(lineup.everyone, self.ref))

    @property
    def scene(self) -> Scene:
        return self.cached("scene", lambda: Scene(self.ref, self.ref.fight.combatants))

    @property
    def badges(self) -> dict[str, Piece]:
        return self.cached("badges", lambda: badges(self.ref, self.ref.fight.combatants))

    @property
    def shows_map(self) -> bool:
        return self.ref.field is not None and (self.map_view != "hidden" or bool(self.moving))

    def previewed(self) -> tuple[Combatant | None, dict[str, float]]:
        """Whose meters to show, and the cost of the highlighted choice."""
        if taking := self.taking:
            return self.ref.find(taking.who), taking.preview().cost
        if offers := self.offers(self.offers_in_view):
            offer = offers[self.cursor or 0]
            if self.cursor is not None or len({other.act.who for other in offers}) == 1:
                return self.ref.find(offer.act.who), {} if self.cursor is None else offer.cost
        highlighted = self.cursor is not None and isinstance(self.session.question, Acting)
        return self.ref.active, self.actions()[self.cursor or 0].cost if highlighted else {}

    # Selecting

    @property
    def who(self) -> Combatant:
        if not self.selected:
            raise Mistake("nobody is in the fight; add someone first")
        return self.ref.who(self.selected)

    def chosen(self) -> list[str]:
        """The marked combatants or, with none, the selected one."""
        return self.marked[:] or [self.who.id]

    def names(self) -> str:
        ids = self.chosen()
        return ", ".join(map(self.ref.name, ids)) if len(ids) <= 4 else f"{len(ids)} combatants"

    def select(self, id: str) -> None:
        self.selected, self.cursor = id, None

    def move(self, by: int) -> None:
        if self.cursor is not None:
            self.cursor = step(self.cursor, self.count(), by)
        elif ids := [who.id for who in self.in_order]:
            self.selected = ids[step(ids.index(self.selected), len(ids), by)]

    def pick(self, index: int) -> None:
        answering.pick(self, index)

    # As a mode

    def key(self, key: str) -> None:
        if key not in self.keys or self.keys[key].id not in ("force", "palette"):
            self.refused = None  # Only the refusal on the screen can be forced.
        if key not in self.keys or self.keys[key].id not in ("suggest", "palette"):
            self.opponents.suggested = None
        self.opponents.fresh = False
        if isinstance(self.session.question, Opening) and self.grid.key(key):
            return
        if key.isdigit() and key.isascii():
            answering.digit(self, key)
        elif key in self.keys:
            self.keys[key].run(self)

    def key_for(self, id: str) -> str:
        return next((key for key, binding in self.keys.items() if binding.id == id), "")

    def hint_row(self, *ids: str, text: str = "") -> Row:
        usable = [
            self.bindings[id] for id in ids if self.key_for(id) and self.bindings[id].applies(self)
        ]
        return joined(
            hint(key_name(self.key_for(b.id)), text or b.label, partial(b.run, self))
            for b in usable
        )

    def running_hints(self) -> Row:
        return joined([self.hint_row("next", text="the app plays on"), self.hint_row("step")])

    def hints(self) -> list[tuple[str, str]]:
        solo = _SOLO if self.opponents.any else ()
        return [
            (key, self.bindings[id].label)
            for id in dict.fromkeys((*solo, *_FOOTER, "help", "quit"))
            if (key := self.key_for(id))
        ]

    def body(self, width: int, height: int, panel: Mode | None) -> list[Row]:
        scene = bars.scene(self, width)[: max(0, height - 10)]
        if isinstance(self.session.question, Opening) and panel is None:
            return scene + self.grid.draw(width, height - len(scene))
        draw = map_layout.body if self.shows_map else layout.body
        below = draw(self, width, height - len(scene), panel)
        return (inert(scene) if panel else scene) + below

    def header(self, width: int) -> Row:
        return bars.header(self, width)

    def status(self) -> Row:
        return bars.status(self)

    def tick(self) -> bool:
        forecast = self.forecaster.tick(self.shell, self.key_for("forecast"))
        if self.keeper.notice:
            self.shell.say(self.keeper.notice, "warn")
            self.keeper.notice = ""
            return True
        return forecast

    def leave(self, how: Callable[[], None]) -> None:
        """Steps that can be written nowhere are given up only when asked twice."""
        if self._warned is self.session.history.state or self.keeper.secure():
            how()
            return
        self._warned = self.session.history.state
        raise Mistake(
            "nothing can be saved, so leaving would lose the last steps; "
            "free some space and try again, or press it again now to leave anyway"
        )

    def closed(self) -> None:
        self.forecaster.cancel()
        self.keeper.wait()  # Until its first write ends, a new save has no path.
        self.shell.farewell = (
            [self.keeper.close()] if self.keeper.path or self.keeper.problem else []
        )
        self.shell.failed = self.keeper.lost
