"""What is selected and highlighted in a fight, and the way from a command to the session."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from ...engine import (
    GLIMPSE,
    Act,
    Acting,
    Cell,
    Choosing,
    Combatant,
    HitOrMiss,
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
    Rolling,
    Session,
    WhoGoes,
    defaults,
    lineup,
    menu,
    prospects,
    rolling,
)
from ...engine import commands as c
from ...opponents import driver
from ...storage.keeper import Keeper
from ..shell import Shell
from ..text import Box, Piece, Row, hint, joined, key_name, listed, step
from ..widgets.tokens import Scene, badges
from .recap import Recap

T = TypeVar("T")
_OFFERS_AHEAD = 40


class Command(NamedTuple):
    """Something that a key can do. It feeds the bindings, the footer, the help and the palette."""

    id: str
    keys: tuple[str, ...]
    label: str
    about: str
    run: Callable[[Play], object]
    applies: Callable[[Play], object] = lambda play: True
    group: str = ""  # Its heading in the help.


class Keymap(NamedTuple):
    commands: dict[str, Command]  # By id, in the order of the help.
    keys: dict[str, Command]


class Rolled(NamedTuple):
    """A row of a grid that has been answered."""

    position: int  # In the history.
    grid: str
    told: str


class Panel:
    """A choice that is half made. It takes the question panel and every key, but not the focus."""

    needs_map = False

    def __init__(self, play: Play) -> None:
        self.play, self.shell = play, play.shell

    def open(self) -> None:
        self.play.panels.append(self)

    def close(self) -> None:
        while self in self.play.panels:
            self.play.panels.pop()

    def key(self, key: str) -> None:
        raise NotImplementedError

    def box(self, width: int) -> Box:
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str]]:
        return [("escape", "back")]

    def status(self) -> Row:
        return []

    def tick(self) -> bool:
        return False


class Job(Protocol):
    """Work that goes on beside the fight."""

    def tick(self) -> bool: ...
    def progress(self) -> str: ...
    def cancel(self) -> None: ...


class Play:
    """It touches no widget: the screen reads it after every input."""

    def __init__(self, shell: Shell, keeper: Keeper, keymap: Keymap) -> None:
        self.shell, self.keeper = shell, keeper
        self.commands, self.keys = keymap
        self.open = True
        self.selected = ""
        self.marked: list[str] = []
        self.cursor: int | None = None  # In the numbered list, unless the roster has the arrows.
        self.actions_shown: list[int] = []  # Their places, in the order that the screen has them.
        self.cell = 0  # In the grid that opens a round.
        self.pointed: int | None = None  # The hex, for a question that offers hexes.
        self.interrupted_at = 0.0  # When a roll was answered, until another key is taken.
        self.just_rolled = False  # The same, until a key is taken once its attack is over.
        self.may_fail = False  # That roll had a number to beat, so more may have been expected.
        self.rolled: list[Rolled] = []
        self.held: list[str] = []  # Typed ahead for rolls, of which the first is `held_for`.
        self.held_for = ""
        keeper.session.attend()
        self.pick: Callable[[int], object] = lambda index: None  # From the numbered list.
        self.panels: list[Panel] = []
        self.show_quiet = False
        self.latest = 0  # How many lines the last command added to the log.
        self.refused: Callable[[bool], list[Line]] | None = None
        self.recap = Recap()
        self.played: Callable[[], object] = lambda: None  # After a person's play.
        self.forecaster: Job | None = None
        self.map_view = "shown"  # Or "large", or "hidden".
        self.threats_in_moves: bool | None = None  # Until it is chosen, in solo play.
        self.map_legend: Row = []  # If the map has no room for it.
        self.unfilled: dict[str, list[str]] = {}  # Added by name alone, each with its copies.
        self.typed_lines: list[str] = []
        self._cache: dict[str, object] = {}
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
        history, was_due = self.session.history, self.due
        start, redoable = history.position, history.entries[history.position :][:1]
        turn, question, cast = self.ref.turn, self.session.question, len(self.ref.fight.combatants)
        before, round = (turn.who, turn.number) if turn else None, self.ref.fight.round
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
            self.forget()
        self.keeper.save()
        self.pointed = None
        self.latest = len(lines)
        self.recap.changed(self.session, lines)
        if lines and lines[-1].kind != "recap" and lines[-1] not in self.session.history.log(1):
            self.shell.say(lines[-1].text)
        if (type(question), question.title) != (
            type(self.session.question),
            self.session.question.title,
        ):
            self.cursor, self.show_quiet, self.cell = None, False, 0
        elif self.cursor is not None and self.cursor >= self.count():
            self.cursor = None
        opened = isinstance(question, Opening) and not isinstance(self.session.question, Opening)
        if opened or (turn and not self.ref.turn and self.ref.fight.round != round):
            self.selected = ""  # Back to the head of the new order.
        self._follow(before)
        history = self.session.history
        added = history.entries[start : history.position]
        played = added and not added[0].edit and not (redoable and added[0] is redoable[0])
        if added and added[0].edit and (late := lineup.unrolled(self.ref, cast)):
            self.shell.say(f"{late}.  ", "warn")
            self.shell.message += self.hint_row("initiative", text="sets it")
        if spare := rolling.spare(lines):
            self.shell.say(spare, "warn")
        if played and isinstance(question, Rolling | HitOrMiss | Opening):
            self.interrupted_at, self.just_rolled = self.shell.now(), True
            self.may_fail = isinstance(question, Rolling) and bool(rolling.to_beat(question))
        elif not added:
            self.held = []
        if by_hand and played and not was_due:
            self.played()
        return True

    def bookmark(self) -> Callable[[], None]:
        before = self.session.history.copy()

        def go_back() -> None:
            if self.open and self.session.history.state is not before.state:
                self.session.restore(before)
                self.keeper.save()
                self.forget()
                self.cursor = None
                self.recap.changed(self.session, [])
                self.panels.clear()
                for page in self.shell.pages[1:2]:
                    page.close()
                self._follow(None)

        return go_back

    def _follow(self, before: tuple[str, int] | None) -> None:
        """The selection goes to whoever starts a turn, and never rests on someone removed."""
        ref, turn = self.ref, self.ref.turn
        if turn and (turn.who, turn.number) != before:
            self.selected = turn.who
        if not ref.find(self.selected):
            here = sorted(
                lineup.everyone(ref), key=lambda who: who.arrives > max(1, ref.fight.round)
            )
            self.selected = next((who.id for who in here), "")
        self.marked = [id for id in self.marked if ref.find(id)]
        cells = self.cells
        waiting = [index for index, one in enumerate(cells) if one.waiting] or [0]
        self.cell = next((index for index in waiting if index >= self.cell), waiting[0])
        self.selected = cells[self.cell].who if cells else self.selected

    @property
    def cells(self) -> list[Cell]:
        """Of the grid that opens a round: row by row, as the table calls them out."""
        if not isinstance(question := self.session.question, Opening):
            return []
        place = {who.id: index for index, who in enumerate(self.ref.fight.combatants)}
        return sorted(question.cells, key=lambda one: place[one.who])

    def go_to_cell(self, index: int) -> None:
        self.cell, self.selected = index, self.cells[index].who

    # What is on offer

    def cached(self, name: str, work_out: Callable[[], T]) -> T:
        """Worked out once, and kept until the next command."""
        if name not in self._cache:
            self._cache[name] = work_out()
        return self._cache[name]  # type: ignore[return-value]

    def forget(self) -> None:
        self._cache.clear()

    def preview(self, command: c.Command) -> Preview:
        return self.cached(f"preview {command}", partial(self.session.preview, command))

    def prospect(self, act: Act) -> Prospect:
        """For an act that is under way."""
        return self.cached(f"prospect {id(act)}", partial(prospects.of, self.ref, act))

    def offered(self, offer: Offer) -> Prospect:
        return self.cached(f"prospect {id(offer.act)}", partial(prospects.offered, self.ref, offer))

    def actions(self) -> list[Option]:
        return self.cached("actions", lambda: defaults.on_turn(self.ref, menu.on_turn(self.ref)))

    def groups(self) -> dict[str, list[menu.Listed]]:
        return self.cached("groups", lambda: menu.grouped(self.ref, self.actions()))

    def order(self) -> list[int]:
        """The numbered list's places, as the arrows go through them."""
        if isinstance(self.session.question, Acting):
            return self.actions_shown
        return list(range(self.count()))

    def numbered(self, row: Row, index: int, width: int) -> Row:
        number = str(index + 1) if index < 9 else ""
        return listed(row, width, number, index == self.cursor, partial(self.pick, index))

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
        listed = [offer for offer in question.first(most) if everything or offer.level == "ask"]
        for place, offer in enumerate(listed[:9]):
            listed[place] = self.cached(
                f"armed {id(offer)}", partial(defaults.offered, self.ref, offer)
            )
        return listed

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
    def panel(self) -> Panel | None:
        return self.panels[-1] if self.panels else None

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
        return self.ref.field is not None and (
            self.map_view != "hidden"
            or any(one.needs_map for one in self.panels)
            or isinstance(self.session.question, Choosing)
        )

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
            order = self.order()
            at = order.index(self.cursor) if self.cursor in order else 0
            self.cursor = order[step(at, len(order), by)] if order else None
        elif ids := [who.id for who in self.in_order]:
            self.selected = ids[step(ids.index(self.selected), len(ids), by)]

    @property
    def due(self) -> bool:
        """Whether the opponents have the next decision."""
        return driver.due(self.ref)

    @property
    def solo(self) -> bool:
        return any(who.run_by == "app" for who in self.ref.fight.combatants)

    # Commands and their keys

    def run(self, id: str) -> None:
        self.commands[id].run(self)

    def key_for(self, id: str) -> str:
        return next((key for key, command in self.keys.items() if command.id == id), "")

    def hint_row(self, *ids: str, text: str = "") -> Row:
        """Clickable hints for those of these commands that apply."""
        usable = [self.commands[id] for id in ids if self.key_for(id)]
        return joined(
            hint(key_name(self.key_for(one.id)), text or one.label, partial(one.run, self))
            for one in usable
            if one.applies(self)
        )

    def running_hints(self) -> Row:
        return joined([self.hint_row("next", text="the app plays on"), self.hint_row("step")])
