"""Picking from a list: by number, by arrows, by a click, or by typing part of a name."""

import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.widgets import Static

from ...engine import fold, rank_matches
from ..text import MOVES, Piece, Row, content, name_cell, step, widest
from ..widgets.choices import Choices
from ..widgets.field import Field
from .dialog import Dialog

_AHEAD = 100  # Of a very long list, only so many past the cursor are made into options.


@dataclass
class Item:
    label: str
    pick: Callable[[], object]
    note: str = ""
    tone: str = ""
    about: str = ""


def holds(label: str, query: str) -> bool:
    """Whether the label has these letters together, whatever their case, accents and hyphens."""

    def bare(text: str) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))

    return bare(query) in bare(label)


def ranked(query: str, items: list[Item], extra: Callable[[str], Item] | None = None) -> list[Item]:
    """Words typed in full are likelier to be meant than a name with their letters scattered."""
    if not query:
        return items
    wanted = fold(query)
    named = rank_matches(query, items, lambda item: item.label)
    strong = bisect(named, False, key=lambda one: not holds(one.label, query))
    listed = set(map(id, named))
    noted = [one for one in items if wanted in one.note.casefold() and id(one) not in listed]
    if extra:
        return [*named[:strong], extra(query), *named[strong:], *noted]
    return [*named[:strong], *noted, *named[strong:]]


class Picker(Dialog):
    """With `search`, letters narrow the list, and `extra` may add an item for what was typed.

    It shows `shown` and `cursor` as they are after each input, so a subclass just sets them.
    """

    AUTO_FOCUS = "Field"
    plain_at_first = False  # Until something is typed, j, k and q are keys and not letters.

    def __init__(
        self,
        title: str,
        items: list[Item],
        search: bool = False,
        extra: Callable[[str], Item] | None = None,
        page: bool = False,
        cursor: int = 0,
    ) -> None:
        super().__init__(title, page)
        self.items, self.shown, self.extra, self.cursor = items, items, extra, cursor
        invitation = "type to search" + ", or words of your own" * bool(extra)
        self.field = Field(invitation) if search else None
        self.choices, self._about = Choices(), Static(classes="about")
        self._asked, self._told = "", ""

    def body(self) -> ComposeResult:
        if self.field:
            yield self.field
        yield self.choices
        yield self._about

    @property
    def typed(self) -> str:
        return self.field.value.strip() if self.field else ""

    @property
    def numbered(self) -> bool:
        return not (self.field and self.field.value)

    def narrow(self) -> None:
        self._asked, self.shown, self.cursor = self.typed, self.matching(self.typed), 0

    def matching(self, query: str) -> list[Item]:
        return ranked(query, self.items, self.extra)

    def key(self, key: str) -> bool:
        plain = not self.field or (self.plain_at_first and self.numbered)
        moves = MOVES | {"k": -1, "j": 1} if plain else MOVES
        if (key == "backspace" and self.numbered) or (key == "q" and plain):
            self.close()
        elif key in moves:
            self.cursor = step(self.cursor, len(self.shown), moves[key])
        elif key == "enter":
            self.pick(self.cursor)
        elif key in tuple("123456789") and self.numbered:
            self.pick(int(key) - 1)
        else:
            return super().key(key)
        return True

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        self.pick(event.option_index)

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.close()
            self.shown[index].pick()

    def row(self, index: int, item: Item, names: int) -> Row:
        label = name_cell(item.label, names) if item.note else item.label
        return [Piece(label, item.tone), Piece(f"  {item.note}", "dim")]

    def redraw(self) -> None:
        if self.typed != self._asked:
            self.narrow()
        super().redraw()
        self.cursor = max(0, min(self.cursor, len(self.shown) - 1))
        near = self.shown[: (self.cursor // _AHEAD + 2) * _AHEAD]
        names = widest((item.label for item in near if item.note), 36)
        rows = [self.row(index, item, names) for index, item in enumerate(near)]
        self.choices.show(rows, self.cursor, self.numbered)
        self._about.display = any(item.about for item in near)
        if near and self._told != (about := near[self.cursor].about):
            self._told = about
            self._about.update(content(about), layout=False)

    def hints(self) -> list[tuple[str, str]]:
        numbers = [("1-9", "pick")] * self.numbered
        return [*numbers, ("↑↓", "move"), ("enter", "pick"), ("escape", "back")]


class Ticker(Picker):
    """Picks several. `then` is told their places, in the order ticked, after every change."""

    def __init__(
        self,
        title: str,
        items: list[Item],
        ticked: Iterable[int],
        then: Callable[[list[int]], object],
        fresh: bool = False,
        done: str = "enter",
    ) -> None:
        """If it is `fresh`, the first digit pressed starts the choice again."""
        super().__init__(title, items)
        self.ticked, self.then, self.fresh, self.done = list(ticked), then, fresh, done

    def key(self, key: str) -> bool:
        if key in ("enter", self.done):
            self.close()
        elif key in ("space", "x"):
            self.fresh = False
            self.pick(self.cursor)
        else:
            return super().key(key)
        return True

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            kept = [] if self.fresh else self.ticked
            self.ticked = [other for other in kept if other != index] + [index] * (
                index not in kept
            )
            self.cursor, self.fresh = index, False
            self.then(self.ticked[:])

    def row(self, index: int, item: Item, names: int) -> Row:
        tick = Piece("■ ", "good") if index in self.ticked else Piece("□ ", "dim")
        return [tick, *super().row(index, item, names)]

    def hints(self) -> list[tuple[str, str]]:
        numbers = ("1-9", "choose" if self.fresh else "tick or untick")
        return [numbers, ("space", "tick"), ("enter", "done")]
