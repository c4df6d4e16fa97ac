"""Choosing a combatant's build by typing parts of names, with its stat block in view."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal

from ...engine import Referee
from ...storage.designs import Choice, Design, Field, has_build
from ..shell import Shell
from ..text import Box, Piece, Row, cell, wrap
from ..widgets import card
from ..widgets.feature_words import SUPPORT
from ..widgets.lines import Lines
from .entry import Entry
from .picker import Item, Picker, ranked

Keys = dict[str, Any]
Taker = Callable[[Keys], object]
_UNFINISHED = ("assisted", "manual")


def edit(shell: Shell, ref: Referee, entry: Keys, done: Taker, by_hand: Taker) -> None:
    """Change its build or, if it has none, give it to `by_hand`."""
    if has_build(ref, entry):
        shell.open(Building(Design.of(ref, entry), "Make the changes", done, by_hand))
    else:
        by_hand(entry)


class Building(Picker):
    """Typing searches the choices of every field at once. Until then, it lists the build."""

    DEFAULT_CSS = """
    Building > Horizontal { height: 1fr; }
    Building .frame { width: 1fr; }
    Building #block { width: 50%; max-width: 64; height: 100%; }
    """

    def __init__(
        self, design: Design, verb: str, done: Taker, by_hand: Taker | None = None
    ) -> None:
        """`verb` says what `done` does with the entry. `by_hand` opens it in the editor."""
        super().__init__(design.builder.name, [], search=True, page=True)
        self.design, self.verb, self.done, self.by_hand = design, verb, done, by_hand
        self.block = Lines("block", "panel")
        self._open = ""  # The key of the field whose choices are listed.
        self._drawn: object = self
        self._first, self._warned = design.entry, False
        self._about.styles.height = self._about.styles.max_height = 6
        self._list()

    def compose(self) -> ComposeResult:
        with Horizontal():
            with self.frame:
                yield from self.body()
            yield self.block
        yield self.said
        yield self._hints

    @property
    def numbered(self) -> bool:
        return False

    @property
    def _changed(self) -> bool:
        return self.design.entry is not self._first

    @property
    def _field(self) -> Field | None:
        fields = self.design.fields
        return (
            next((f for f in fields if f.key == self._open), None) if self.design.who else fields[0]
        )

    def _list(self, cursor: int = 0) -> None:
        assert self.field
        field = self._field
        first, *others = self.design.fields
        fields = [field] if field else [*others, first]  # The first has been chosen by then.
        self.items = [item for one in fields for item in self._choices(one, noted=not field)]
        self.field.put("")
        self.field.placeholder = f"{field.name}: type to search" if field else "type any choice"
        self.heading = self.design.builder.name + (f" · {field.name}" if field else "")
        self.narrow()
        self.cursor = cursor

    def _choices(self, field: Field, noted: bool) -> list[Item]:
        def item(choice: Choice, change: Callable[[], None], held: bool) -> Item:
            support = choice.support if choice.support in _UNFINISHED else ""
            note = " · ".join(filter(None, [field.name * noted, support]))
            about = " ".join(filter(None, [choice.about, SUPPORT.get(choice.support)]))
            return Item(choice.name, partial(self._make, field, change), note, "good" * held, about)

        design, held = self.design, self.design.held(field) if field.many else []
        dropping = [item(one, partial(design.drop, field, n), True) for n, one in enumerate(held)]
        now = [] if field.many else design.held(field)
        adding = [
            item(one, partial(design.choose, field, one), one in now)
            for one in field.choices
            if field.repeats or one not in held
        ]
        # Typing a weapon's name again adds another.
        return adding + dropping if noted and field.repeats else dropping + adding

    def _make(self, field: Field, change: Callable[[], None]) -> None:
        change()
        self._open *= field.many
        self._list(0 if self.typed or not self._open else self.cursor)

    def _summary(self) -> list[Item]:
        design = self.design
        items = [Item(f"▶ {self.verb}", self._finish, tone="bold")]
        for field in design.fields:
            held = ", ".join(one.name for one in design.held(field))
            if held or field.choices:
                items.append(
                    Item(field.name, partial(self._browse, field.key), held or "–", about=held)
                )
        return items + self._errands()

    def _errands(self) -> list[Item]:
        name = self.design.entry["name"]
        naming = partial(Entry, "Its name", self._rename, text=name)
        items = [
            Item("Name", lambda: self.shell.open(naming()), name),
            Item("Keep it in the library", self._keep),
        ]
        return items + [Item("Edit its figures by hand", self._edit)] * bool(self.by_hand)

    def matching(self, query: str) -> list[Item]:
        if not query:
            return self.items if self._field else self._summary()
        found = ranked(query, self.items if self._field else [*self.items, *self._errands()])
        # Typing the name of something held raises it, if it has a next rank, and does not drop it.
        for held in (one for field in self.design.fields for one in self.design.held(field)):
            name, _, rank = held.name.rpartition(" ")
            labels = [one.label for one in found]
            higher = f"{name} {int(rank) + 1}" if held.group and rank.isdecimal() else None
            if higher in labels and held.name in labels:
                found.insert(labels.index(held.name), found.pop(labels.index(higher)))
        return found

    def _browse(self, key: str) -> None:
        self._open = key
        self._list()

    def _rename(self, name: str) -> None:
        self.design.rename(name)
        self._list()

    def _keep(self) -> None:
        self.design.keep()
        self._list()
        self.shell.say(f"{self.design.entry['name']} is in your library.")

    def _finish(self) -> None:
        """It stays open if that fails, so that the choices are not lost."""
        if self._changed:
            self.done(self.design.entry)
        self.close()

    def _edit(self) -> None:
        assert self.by_hand
        self._finish()
        self.by_hand(self.design.written_out())

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def key(self, key: str) -> bool:
        warned, self._warned = self._warned, False
        if key in ("shift+up", "shift+down"):
            lines = (self.block.size.height - 1) * (1 if key == "shift+down" else -1)
            self.block.scroll_relative(y=lines, animate=False, immediate=True)
        elif key == "escape" and (self.typed or self._open):
            self._browse(self._open * bool(self.typed))
        elif key == "escape" and self._changed and not warned:
            self._warned = True
            self.shell.say("Press esc again to discard these choices.", "warn")
        else:
            return super().key(key)
        return True

    def row(self, index: int, item: Item, names: int) -> Row:
        if not (self.typed or self._field):
            label = cell(item.label, names) if item.note else item.label
            return [Piece(label, "dim" if item.note else item.tone), Piece(f" {item.note}")]
        tone = "warn" if item.note.endswith(_UNFINISHED) else "dim"
        tick = Piece("■ " * bool(item.tone), item.tone)
        return [tick, Piece(item.label, item.tone), Piece(f"  {item.note}", tone)]

    def _box(self, width: int) -> Box:
        ref, who = self.design.ref, self.design.who
        if who is None:
            wanted = self.design.fields[0].name.lower()
            return Box("Stat block", wrap(f"Pick a {wanted} to see its stats.", width, "dim"))
        return Box(who.name, card.card(ref, who, width, whole=True), aside=card.heading(ref, who))

    def redraw(self) -> None:
        super().redraw()
        if self._drawn is not self.design.who:
            self._drawn = self.design.who
            self.block.follow(self._box)

    def hints(self) -> list[tuple[str, str]]:
        picking = "pick or drop" if self.typed or self._open else "pick"
        return [
            ("↑↓", "move"),
            ("enter", picking),
            ("shift+↑↓", "scroll stats"),
            ("escape", "back"),
        ]
