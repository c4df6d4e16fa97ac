"""Rows of toned text, and the boxes and bars made of them. Text is never read as markup."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

import msgspec
from rich import cells
from rich.cells import chop_cells, set_cell_size

Click = Callable[[], object]
# A frame measures thousands of pieces, and Rich's own cache lies behind a slower call.
cell_len = lru_cache(maxsize=4096)(cells.cell_len)


class Ruler(msgspec.Struct, frozen=True):
    """A click that is told how far along its piece it landed."""

    at: Callable[[int], object]

    def __call__(self) -> object:
        return self.at(0)


class Piece(msgspec.Struct, frozen=True):
    text: str
    tone: str = ""  # Words from theme.py, such as "bad bold".
    click: Click | None = None


Row = list[Piece]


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


def inert(rows: list[Row]) -> list[Row]:
    """What lies behind an open panel takes no clicks, as it takes no keys."""
    return [[Piece(piece.text, piece.tone) for piece in row] for row in rows]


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
    lines = [""]
    for word in re.findall(r"\S+\s*", text):
        for part in chop_cells(word, max(2, width - len(indent))):
            if lines[-1].strip() and cell_len(lines[-1] + part.rstrip()) > width:
                lines.append(indent)
            lines[-1] += part
    return [[Piece(line.rstrip(), tone)] for line in lines]


def window(count: int, cursor: int, height: int) -> int:
    """The first of `count` rows to show so that `cursor` is in view."""
    return max(0, min(cursor - height // 2, count - height))


def bar(now: float, most: float, width: int) -> Row:
    share = min(1.0, max(0.0, now / most)) if most else 0.0
    full = max(1, round(share * width)) if share else 0
    full -= full == width and share < 1
    tone = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    return [Piece("━" * full, tone), Piece("╌" * (width - full), "faint")]


class Box(msgspec.Struct):
    title: str
    rows: list[Row] = []  # These scroll.
    head: list[Row] = []
    tail: list[Row] = []
    cursor: int = 0  # The row to keep in view.
    aside: Row = []  # In the top border.
    foot: Row = []  # In the bottom border.
    tone: str = "border"
    goes_on: bool = False  # There are more rows than have been worked out.

    @property
    def height(self) -> int:
        return len(self.head) + len(self.rows) + len(self.tail) + 2

    def draw(self, width: int, height: int) -> list[Row]:
        inner = max(0, height - 2)
        tail = self.tail[: max(0, inner - len(self.head) - min(len(self.rows), 3))]
        room = max(0, inner - len(self.head) - len(tail))
        first = window(len(self.rows), self.cursor, room)
        shown = self.rows[first : first + room]
        body = [*self.head, *shown, *[[]] * (room - len(shown)), *tail][:inner]
        above, below = first, len(self.rows) - first - len(shown)
        more = " ".join(f"{mark}{n}" for mark, n in (("↑", above), ("↓", below)) if n)
        more += "+" * (self.goes_on and below > 0)
        title = [Piece(self.title, "title" if self.tone == "border" else f"{self.tone} bold")]
        side = Piece("│", self.tone)
        return [
            self.edge("╭╮", title, self.aside, width),
            *([side, *fit([Piece(" "), *row], width - 3), Piece(" "), side] for row in body),
            self.edge("╰╯", self.foot, [Piece(more, "dim")] if more else [], width),
        ][:height]

    def edge(self, corners: str, left: Row, right: Row, width: int) -> Row:
        left, right = ([Piece(" "), *r, Piece(" ")] if width_of(r) else [] for r in (left, right))
        line = ends(left, right, width - 4, "─", self.tone)
        return [Piece(f"{corners[0]}─", self.tone), *line, Piece(f"─{corners[1]}", self.tone)]


def beside(*columns: list[Row]) -> list[Row]:
    return [[piece for row in rows for piece in row] for rows in zip(*columns, strict=True)]


def hint(key: str, text: str, click: Click | None = None) -> Row:
    return [Piece(key, "key", click), Piece(f" {text}", "dim", click)]


def listed(row: Row, width: int, number: str, current: bool, click: Click | None = None) -> Row:
    """A row of a list, with its number and, so that colour is not the only sign, a pointer."""
    row = fit(
        [Piece("›" if current else " ", "key"), Piece(f"{number or ' '} ", "key"), *row], width
    )
    return toned(row, "selected" if current else "", click)
