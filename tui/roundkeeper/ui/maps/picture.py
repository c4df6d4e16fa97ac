"""Draws the part of a map that is in view."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from ...engine import Act, Field, Referee, hexes, positions
from ..drawing import Box, Piece, Row, Ruler, fit, joined, width_of
from .tokens import ARROWS, GROUND, Scene, Token

Face = tuple[str, str]  # A hex's text and tone.
_GUTTER = 3  # For the rows' numbers.
_MARGIN = 3  # Hexes kept in view around the focus.
_DIAGONALS = {"home": 4, "pageup": 5, "end": 2, "pagedown": 1}  # As on a number pad.
_STRAIGHT = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
TURNS = {"[": -1, ",": -1, "<": -1, "]": 1, ".": 1, ">": 1}


class Scale(NamedTuple):
    """Columns and lines to a hex. With two lines, hexes have outlines."""

    wide: int
    high: int

    def needs(self, ground: Field) -> tuple[int, int]:
        """The size of a box that shows the whole map."""
        width = ground.width * self.wide + self.wide // 2 + _GUTTER + 1 + self.high
        return width, ground.height * self.high - self.high + 3


OUTLINED, ROOMY, SMALL = Scale(4, 2), Scale(4, 1), Scale(2, 1)


def scale_for(ground: Field, width: int, height: int, otherwise: Scale = SMALL) -> Scale:
    """The largest at which the whole map is in view."""
    for scale in (OUTLINED, ROOMY):
        across, down = scale.needs(ground)
        if across <= width and down <= height:
            return scale
    return otherwise


def stepped(ground: Field, cell: int, key: str) -> int | None:
    """Where a key takes a cursor, or None if it is not a key that moves one."""
    if key in _STRAIGHT:
        column, row = hexes.column_row(cell)
        to = hexes.cell(column + _STRAIGHT[key][0], row + _STRAIGHT[key][1])
    elif key in _DIAGONALS:
        to = cell + hexes.STEPS[_DIAGONALS[key]]
    else:
        return None
    return to if to in ground.ground else cell


@dataclass
class Marks:
    """What is drawn over the map for the choice in hand."""

    focus: int | None = None  # Kept in view.
    cursor: int | None = None
    refused: bool = False  # The cursor is where the rules do not allow.
    reach: Collection[int] = ()
    path: Collection[int] = ()
    area: Collection[int] = ()
    trails: dict[int, str] = field(default_factory=dict)  # Who has just left each hex.
    ghost: Token | None = None  # A token where it would be.
    active: str = ""
    aimed: Collection[str] = ()
    click: Callable[[int], object] | None = None

    def follow(self, ref: Referee, scene: Scene, act: Act) -> None:
        """Show what is left of an act's route, and its token at the end."""
        ahead = act.route.path[act.route.at :] if act.route else []
        if (token := scene.tokens.get(act.who)) and len(ahead) > 1:
            self.path = [hexes.named(name) for name, _ in ahead[1:-1]]
            self.ghost = token._replace(spot=positions.spot_at(ref, ref.who(act.who), ahead[-1]))
            self.active = act.who


@cache
def _ground(
    terrain: str, size: int, mark: str = "", tone: str = "", outlined: bool = False
) -> Face:
    """A mark stands beside the terrain's sign, which stays to be read."""
    look = GROUND[terrain]
    sign = " " if terrain == "open" and (mark or outlined) else look.sign
    if size == 2:
        text = (
            mark + " " if mark and sign == " " else sign + (mark or (sign if look.fills else " "))
        )
    else:
        edge = sign if look.fills else " "
        text = f"{sign}{mark}{edge}" if mark else f"{edge}{sign}{edge}"
    ground = tone.partition(" ")[2]
    return (
        text,
        f"{ground} {look.tone}" if mark in "•×" and terrain != "open" else tone or look.tone,
    )


def _token(scene: Scene, token: Token, size: int, tone: str) -> dict[int, Face]:
    arrow = ARROWS[token.spot.faces] if scene.facing else ""
    text = token.mark + token.label + arrow
    if len(text) > size:
        text = text[1:][:size]
    body = dict.fromkeys(token.spot.cells, (token.label.lower().center(size), tone))
    return body | {token.spot.cell: (text.ljust(size), tone)}


def _overlay(scene: Scene, marks: Marks, size: int) -> dict[int, Face]:
    ground, faces = scene.field.ground, dict[int, Face]()

    def mark(cells: Collection[int], sign: str, tone: str) -> None:
        faces.update((c, _ground(ground[c], size, sign, tone)) for c in cells if c in ground)

    mark(marks.reach, "•", "key on-reach")
    for cell, sign in scene.goals.items():
        sign = "◉" if cell in marks.reach else sign
        mark([cell], sign, "react on-reach" if cell in marks.reach else "react on-purple")
    for cell, label in marks.trails.items():
        mark([cell], label[-1].lower(), "dim")
    mark(marks.area, "×", "bad on-red")
    mark(marks.path, "●", "warn on-reach")
    for token in scene.tokens.values():
        tone = token.tone
        if token.id in marks.aimed or token.spot.cell == marks.cursor:
            tone = "ink bold reverse underline"
        if token.id == marks.active:
            tone = "warn bold" if marks.ghost else "warn bold reverse underline"
        faces |= _token(scene, token, size, tone)
    tone = "bad bold reverse" if marks.refused else "ink bold reverse"
    if marks.ghost and not marks.refused:
        faces |= _token(scene, marks.ghost, size, "warn bold reverse underline")
    elif marks.cursor is not None:
        standing = scene.token_at(marks.cursor) is not None
        sign = "✗" if marks.refused else GROUND[ground[marks.cursor]].sign
        empty = f"[{sign}]" if size == 3 else "✗ " if marks.refused else "[]"
        faces[marks.cursor] = (faces[marks.cursor][0] if standing else empty, f"{tone} underline")
    return faces


def _follow(first: int, focus: int, shown: int, count: int) -> int:
    """Scroll no further than keeps `focus` clear of the edge."""
    margin = min(_MARGIN, (shown - 1) // 2)
    first = max(min(first, focus - margin), focus + margin + 1 - shown)
    return max(0, min(first, count - shown))


def _edges(rows: range, row: int, across: int) -> str:
    """The slanting sides between `row` and the one above it."""
    line = [" "] * (across * 4 + 3)
    for near, sides in ((row - 1, "╲╱"), (row, "╱╲")):
        if near in rows:
            start = 1 + 2 * (near % 2)
            line[start : start + across * 4 : 2] = sides * across
    return "".join(line)


class Picture:
    """Remembers how far it has scrolled, so that the map moves only when it must."""

    def __init__(self) -> None:
        self.left = self.top = 0
        self.has_legend = False  # Whether the last drawing had room for it.

    def draw(
        self, scene: Scene, marks: Marks, scale: Scale, width: int, height: int, foot: Row
    ) -> list[Row]:
        ground, (wide, high) = scene.field, scale
        across = (width - _GUTTER - 1 - high - wide // 2) // wide
        across = max(1, min(ground.width, across))
        down = max(1, min(ground.height, (height - 3 + high) // high))
        column, row = self.left + across // 2, self.top + down // 2
        if marks.focus is not None:
            column, row = hexes.column_row(marks.focus)
        self.left = _follow(self.left, column, across, ground.width)
        self.top = _follow(self.top, row, down, ground.height)
        columns, rows = range(self.left, self.left + across), range(self.top, self.top + down)
        faces, lines = _overlay(scene, marks, min(3, wide)), list[Row]()
        for row in rows:
            if high == 2:
                lines.append([Piece(" " * _GUTTER + _edges(rows, row, across), "faint")])
            lines.append(_line(scene, marks, faces, scale, columns, row))
        if high == 2 and len(lines) + 1 <= height - 2:
            lines.append([Piece(" " * _GUTTER + _edges(rows, rows.stop, across), "faint")])
        lines = lines[max(0, len(lines) - (height - 2)) :]
        side = Piece("│", "border")
        body = [[side, *fit(line, width - 2), side] for line in lines]
        body += [[side, Piece(" " * (width - 2)), side]] * (height - 2 - len(body))
        beyond = (self.left, self.top, rows.stop < ground.height, columns.stop < ground.width)
        more = "".join(arrow for arrow, hidden in zip("←↑↓→", beyond, strict=True) if hidden)
        legend = joined(scene.legend)
        self.has_legend = width_of(legend) + len(more) + 9 <= width
        both = joined(filter(None, [legend, foot]), "   ")
        foot = both if width_of(both) + 12 <= width else legend if self.has_legend else foot
        bottom = Box("").edge("╰╯", foot, [Piece(more, "key")], width)
        return [_heading(columns, scale, marks, width), *body, bottom][:height]


def _heading(columns: range, scale: Scale, marks: Marks, width: int) -> Row:
    """The columns' letters, over the hexes of the odd-numbered rows."""
    lit = -1 if marks.cursor is None else hexes.column_row(marks.cursor)[0]
    row = [Piece("╭" + "─" * (_GUTTER - 2 + scale.wide // 2 + scale.high - 1) + " ", "border")]
    for column in columns:
        name = hexes.letters(column)
        crowded = len(name) == scale.wide and column % 2 and column != lit
        row.append(
            Piece(
                ("" if crowded else name).ljust(scale.wide), "key bold" if column == lit else "dim"
            )
        )
    row[-1] = Piece(row[-1].text[:2], row[-1].tone)
    return [*fit(row, width - 1, "─", "border"), Piece("╮", "border")]


def _line(
    scene: Scene, marks: Marks, faces: dict[int, Face], scale: Scale, columns: range, row: int
) -> Row:
    ground, size, outlined = scene.field.ground, min(3, scale.wide), scale.high == 2
    first = hexes.cell(columns.start, row)
    gap: list[Face] = [("│" if outlined else " ", "faint")] * (size == 3)
    parts: list[Face] = gap[:outlined]
    for cell in range(first, first + len(columns)):
        parts += [faces.get(cell) or _ground(ground[cell], size, "", "", outlined), *gap]
    lit = marks.cursor is not None and hexes.column_row(marks.cursor)[1] == row
    number = f"{row + 1:>2} {' ' * (row % 2 * scale.wide // 2)}"
    line, at = [Piece(number, "key bold" if lit else "dim")], -outlined

    def clicked(start: int, offset: int) -> None:
        assert marks.click
        marks.click(first + max(0, start + offset) // scale.wide)

    # Hexes that look alike share a piece, which keeps a large map cheap to draw.
    for tone, run in groupby(parts, key=lambda face: face[1]):
        text = "".join(face[0] for face in run)
        line.append(Piece(text, tone, Ruler(partial(clicked, at)) if marks.click else None))
        at += len(text)
    return line
