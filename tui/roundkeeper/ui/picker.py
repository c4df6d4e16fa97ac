"""Picking from a list: by number, by arrows, or by typing part of a name."""

import unicodedata
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..engine import fold, rank_matches
from .drawing import Box, Piece, Row, joined, listed, name_cell, widest, window, wrap
from .entry import Field
from .shell import Mode

MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "shift+tab": -1}
_DRAWN = 60  # Of a very long list, only the rows near the cursor are built.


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


def step(cursor: int, count: int, by: int) -> int:
    """Single steps wrap around; longer ones stop at the ends."""
    if not count:
        return 0
    return (cursor + by) % count if abs(by) == 1 else max(0, min(count - 1, cursor + by))


def item_rows(
    items: list[Item], cursor: int, width: int, numbered: bool, pick: Callable[[int], object]
) -> list[Row]:
    first = window(len(items), cursor, 2 * _DRAWN)
    near = items[first : first + 2 * _DRAWN]
    names = widest((item.label for item in near if item.note), width // 2)
    rows: list[Row] = [[]] * len(items)
    for index, item in enumerate(near, first):
        label = name_cell(item.label, names) if item.note else item.label
        row = [Piece(label, item.tone), Piece(f"  {item.note}", "dim")]
        number = str(index + 1) if numbered and index < 9 else ""
        rows[index] = listed(row, width, number, index == cursor, partial(pick, index))
    return rows


class Picker(Mode):
    """With `search`, letters narrow the list, and `extra` may add an item for what was typed."""

    def __init__(
        self,
        title: str,
        items: list[Item],
        search: bool = False,
        extra: Callable[[str], Item] | None = None,
        page: bool = False,
    ) -> None:
        self.title = title
        self.items = items
        self.field = Field() if search else None
        self.extra = extra
        self.page = page
        self.cursor = 0
        self.shown = items

    @property
    def query(self) -> str:
        return self.field.text.strip() if self.field else ""

    @property
    def numbered(self) -> bool:
        return not (self.field and self.field.text)

    def narrow(self) -> None:
        self.shown, self.cursor = self.matching(self.query), 0

    def matching(self, query: str) -> list[Item]:
        """Words typed in full are likelier to be meant than a name with their letters scattered."""
        if not query:
            return self.items
        wanted = fold(query)
        named = rank_matches(query, self.items, lambda item: item.label)
        strong = bisect(named, False, key=lambda one: not holds(one.label, query))
        listed = set(map(id, named))
        noted = [
            one for one in self.items if wanted in one.note.casefold() and id(one) not in listed
        ]
        if self.extra:
            return [*named[:strong], self.extra(query), *named[strong:], *noted]
        return [*named[:strong], *noted, *named[strong:]]

    def key(self, key: str) -> None:
        moves = MOVES if self.field else MOVES | {"k": -1, "j": 1}
        if (
            key == "escape"
            or (key == "backspace" and not (self.field and self.field.text))
            or (key == "q" and not self.field)
        ):
            self.close()
        elif key in moves:
            self.cursor = step(self.cursor, len(self.shown), moves[key])
        elif key == "enter":
            self.pick(self.cursor)
        elif key in tuple("123456789") and self.numbered:
            self.pick(int(key) - 1)
        elif self.field and self.field.key(key):
            self.narrow()

    def paste(self, text: str) -> None:
        if self.field:
            self.field.paste(text)
            self.narrow()

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.close()
            self.shown[index].pick()

    def box(self, width: int) -> Box:
        rows = item_rows(self.shown, self.cursor, width, self.numbered, self.pick)
        box = Box(
            self.title, rows or [[Piece("Nothing matches.", "dim")]], cursor=self.cursor, tone="key"
        )
        if self.field:
            box.head = [[Piece("» ", "key"), *self.field.row(width - 2)]]
            if not self.field.text:
                more = ", or words of your own" if self.extra else ""
                box.head[0].append(Piece(f" type to search{more}", "dim"))
        if self.shown and any(item.about for item in self.shown[: 2 * _DRAWN]):
            box.tail = [*wrap(self.shown[self.cursor].about, width, "dim"), []][:2]
        return box

    def hints(self) -> list[tuple[str, str]]:
        return [
            *([("1-9", "pick")] if self.numbered else []),
            ("↑↓", "move"),
            ("enter", "pick"),
            ("escape", "back"),
        ]


class Reader(Mode):
    """Pages of text that scroll. With several, ← and → turn them."""

    page = True

    def __init__(self, pages: dict[str, Callable[[int], list[Row]]], at_end: bool = False) -> None:
        self.pages = pages
        self.title = next(iter(pages))
        self.top = 10**9 if at_end else 0
        self._drawn: tuple[int, list[Row]] = (0, [])
        self._height = 10

    def turn_to(self, title: str) -> None:
        self.title, self.top, self._drawn = title, 0, (0, [])

    def key(self, key: str) -> None:
        leaf = self._height - 1
        moves = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -(10**9), "end": 10**9}
        moves |= {"space": leaf, "pagedown": leaf, "pageup": -leaf}
        turns = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        if key in moves:
            self.top = max(0, self.top + moves[key])
        elif key in turns:
            titles = list(self.pages)
            self.turn_to(titles[step(titles.index(self.title), len(titles), turns[key])])
        else:
            self.close()

    def box(self, width: int) -> Box:
        if self._drawn[0] != width:
            self._drawn = width, self.pages[self.title](width)
        box = Box(self.title, self._drawn[1])
        if 1 < len(self.pages) <= 5:
            box.foot = joined(
                [
                    Piece(
                        name,
                        "key bold" if name == self.title else "dim",
                        partial(self.turn_to, name),
                    )
                ]
                for name in self.pages
            )
        return box

    def body(self, width: int, height: int, panel: Mode | None) -> list[Row]:
        box, self._height = self.box(width - 4), height - 2
        self.top = max(0, min(self.top, len(box.rows) - self._height))
        box.cursor = self.top + self._height // 2
        return box.draw(width, height)

    def hints(self) -> list[tuple[str, str]]:
        turning = [("←→", "turn the page")] * (len(self.pages) > 1)
        return [("↑↓", "scroll"), ("space", "more"), *turning, ("escape", "back")]
