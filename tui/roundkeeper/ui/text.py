"""Rows of toned text, which is what widgets are given to show. It is never read as markup."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

import msgspec
from rich import cells
from rich.cells import chop_cells, set_cell_size
from textual.content import Content

from ..engine import printable
from . import spacing_marks
from .themes import style_of

spacing_marks.allow_for()

MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "shift+tab": -1}
Click = Callable[[], object]
_KEY_NAMES = {"enter": "⏎", "escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→"}
cell_len = lru_cache(maxsize=4096)(cells.cell_len)  # Rich's own cache is behind a slow call.


class Piece(msgspec.Struct, frozen=True):
    text: str
    tone: str = ""  # Words from themes.py, such as "bad bold".
    click: Click | None = None


Row = list[Piece]


def content(text: Row | str, tone: str = "") -> Content:
    """For any stock widget, title or option. A bare `str` given to one would be read as markup."""
    row = [Piece(text, tone)] if isinstance(text, str) else text
    return Content.assemble(*((printable(piece.text), style_of(piece.tone)) for piece in row))


def lines(rows: Iterable[Row]) -> Content:
    return Content("\n").join(map(content, rows))


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key)


def step(cursor: int, count: int, by: int) -> int:
    """Single steps wrap around; longer ones stop at the ends."""
    if not count:
        return 0
    return (cursor + by) % count if abs(by) == 1 else max(0, min(count - 1, cursor + by))


def width_of(row: Row) -> int:
    width = 0
    for piece in row:
        width += cell_len(piece.text)
    return width


def cell(text: str, width: int) -> str:
    """`text` padded or cut to exactly `width` columns."""
    if (spare := width - cell_len(text)) >= 0:
        return text + " " * spare
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def name_cell(name: str, width: int) -> str:
    """Like `cell`, but a copy keeps its number: 'Robber kn… 2'."""
    stem, _, count = name.rpartition(" ")
    if cell_len(name) > width > len(count) + 3 and stem and count.isascii() and count.isdigit():
        return f"{cell(stem, width - len(count) - 1)} {count}"
    return cell(name, width)


def widest(texts: Iterable[str], most: int) -> int:
    return min(most, max(map(cell_len, texts), default=0))


def fit(row: Row, width: int, fill: str = " ", tone: str = "") -> Row:
    if (spare := width - width_of(row)) >= 0:
        return [*row, Piece(fill * spare, tone)] if spare else row[:]
    fitted: Row = []
    room = width
    for piece in row:
        size = cell_len(piece.text)
        if size >= room:
            return [*fitted, Piece(cell(piece.text + "  ", room), piece.tone, piece.click)]
        fitted.append(piece)
        room -= size
    return fitted


def ends(left: Row, right: Row, width: int, fill: str = " ", tone: str = "") -> Row:
    """`left` and `right` pushed to the two ends of a line. The right side gives way first."""
    if width_of(right) > max(width - width_of(left), width // 2):
        right = []
    return fit(left, width - width_of(right), fill, tone) + right


def toned(row: Row, tone: str = "", click: Click | None = None) -> Row:
    return [Piece(piece.text, f"{piece.tone} {tone}", piece.click or click) for piece in row]


def joined(items: Iterable[Row], between: str = "  ") -> Row:
    row: Row = []
    for item in items:
        row += [Piece(between, "dim"), *item] if row else item
    return row


def flow(items: Iterable[Row], width: int, between: str = "  ") -> list[Row]:
    """As many items on each line as fit whole."""
    rows: list[Row] = []
    for item in items:
        if rows and width_of(rows[-1]) + len(between) + width_of(item) <= width:
            rows[-1] += [Piece(between, "dim"), *item]
        elif width_of(item) > width:
            rows += wrap("".join(piece.text for piece in item), width, item[-1].tone)
        else:
            rows.append(list(item))
    return rows


def wrap(text: str, width: int, tone: str = "", indent: str = "") -> list[Row]:
    if cell_len(text) <= width:
        return [[Piece(text, tone)]]
    return [[Piece(line, tone)] for line in _broken(text, width, indent)]


@lru_cache(maxsize=512)
def _broken(text: str, width: int, indent: str) -> list[str]:
    lines = [""]
    for word in re.findall(r"\S+\s*", text):
        for part in chop_cells(word, max(2, width - len(indent))):
            if lines[-1].strip() and cell_len(lines[-1] + part.rstrip()) > width:
                lines.append(indent)
            lines[-1] += part
    return [line.rstrip() for line in lines]


def window(count: int, cursor: int, height: int) -> int:
    """The first of `count` rows to show so that `cursor` is in view."""
    return max(0, min(cursor - height // 2, count - height))


def bar(now: float, most: float, width: int) -> Row:
    share = min(1.0, max(0.0, now / most)) if most else 0.0
    full = max(1, round(share * width)) if share else 0
    full -= full == width and share < 1
    tone = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    return [Piece("■" * full, tone), Piece("·" * (width - full), "faint")]


class Box(msgspec.Struct):
    """What a panel shows."""

    title: str = ""
    rows: list[Row] = []  # These scroll.
    head: list[Row] = []
    tail: list[Row] = []
    cursor: int | None = None  # The row to keep in view.
    aside: Row = []  # After the title.
    foot: Row = []  # In the bottom border.
    tone: str = ""  # Of the border: key, warn or react.

    @property
    def height(self) -> int:
        return len(self.head) + len(self.rows) + len(self.tail) + 2


def hint(key: str, text: str, click: Click | None = None) -> Row:
    return [Piece(key, "key bold", click), Piece(f" {text}", "dim", click)]


def listed(row: Row, width: int, number: str, current: bool, click: Click | None = None) -> Row:
    """A row of a list, with its number and, so that colour is not the only sign, a pointer."""
    row = fit(
        [Piece("›" if current else " ", "key"), Piece(f"{number or ' '} ", "key"), *row], width
    )
    return toned(row, "selected" if current else "", click)
