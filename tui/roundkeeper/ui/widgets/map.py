"""The part of a hex map that is in view. The ground is quiet, so that the pieces stand out."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from rich.style import Style
from textual import events

from ...engine import Field, hexes
from ..text import Box, Piece, Row, content, joined, width_of
from .lines import Lines
from .tokens import ARROWS, GROUND, ZONES, Marks, Scene, Token, danger_tone

Face = tuple[str, str]  # A hex's text and tone.
Faces = tuple[Face, ...]
_GUTTER = 3  # For the rows' numbers.
_MARGIN = 3  # Hexes kept in view around the focus.


class Scale(NamedTuple):
    """Columns and lines to a hex. With more than one line, a hex has a top and a bottom."""

    wide: int
    high: int

    @property
    def size(self) -> int:
        """Of a hex's face."""
        return max(2, self.wide - 1)

    def columns(self, across: int) -> int:
        return _GUTTER + across * self.wide + self.wide // 2

    def lines(self, down: int) -> int:
        return down * self.high + (self.high == 2)

    def needs(self, ground: Field) -> tuple[int, int]:
        """The size of a panel that shows the whole map."""
        return self.columns(ground.width) + 2, self.lines(ground.height) + 2


ROOMY, SMALL = Scale(4, 1), Scale(2, 1)
_SCALES = (Scale(8, 3), Scale(6, 3), Scale(6, 2), Scale(4, 2), ROOMY, Scale(3, 1))


def scale_for(ground: Field, width: int, height: int, otherwise: Scale = SMALL) -> Scale:
    """The largest at which the whole map is in view."""
    for scale in _SCALES:
        across, down = scale.needs(ground)
        if across <= width and down <= height:
            return scale
    return otherwise


@cache
def _ground(terrain: str, size: int, mark: str = "", tone: str = "") -> Face:
    """A mark stands beside the terrain's sign, which stays to be read."""
    look = GROUND[terrain]
    sign = " " if terrain == "open" and mark else look.sign
    edge = sign if look.fills else " "
    if size == 2:
        text = mark + " " if sign == " " else sign + (mark or edge)
    else:
        text = f"{sign}{mark}{edge}" if mark else f"{edge}{sign}{edge}"
        text = text.center(size, sign if terrain == "blocking" else " ")
    if mark in "•×○" and terrain != "open":
        return text, f"{tone.partition(' ')[2]} {look.tone}"
    return text, tone or look.tone + " on-tile" * (size > 3 and terrain == "open")


def _token(scene: Scene, token: Token, size: int, tone: str, picked: bool) -> dict[int, Face]:
    text = token.mark + token.label + ARROWS[token.spot.faces] * scene.facing
    text = text[1:][:size] if len(text) > size else text.ljust(min(3, size))
    if picked:
        text, tone = (f"[{text}]", tone) if len(text) + 2 <= size else (text, f"{tone} underline")
    body = dict.fromkeys(token.spot.cells, (token.label.lower().center(size), tone))
    return body | {token.spot.cell: (text.center(size), tone)}


@cache
def _threat(sign: str, level: int, provokes: bool, size: int, ground: str) -> Face:
    """A figure beside the hex's sign. Where there is room for two, a reaction matters more."""
    parts = [sign.strip(), str(level) if level else "", "!" * provokes]
    if size == 2:  # The figure comes first, so that it never runs into the next hex's.
        text = "".join([parts[1], parts[2], parts[0]])[:2].ljust(2)
    elif not (level or provokes):
        text = parts[0].center(size)
    else:
        text = "".join(part or " " for part in parts).center(size)
    return text, f"{'react bold' if provokes else danger_tone(level)} {ground}"


def _threats(scene: Scene, marks: Marks, size: int, cells: Iterable[int]) -> dict[int, Face]:
    assert marks.threat
    faces, ground = {}, scene.field.ground
    harmful = {cell for zone in scene.zones if zone.harmful for cell in zone.cells}
    zoned = {cell for zone in scene.zones for cell in zone.cells}
    for cell in cells:
        if ground[cell] == "blocking" or (level := marks.threat(cell)) is None:
            continue
        look, reached = GROUND[ground[cell]], cell in marks.reach
        sign, tint = look.sign, look.tone.partition(" ")[2] or "on-tile" * (size > 3)
        if level and (ground[cell] == "open" or (size == 2 and "cover" not in ground[cell])):
            sign = ""
        # In a move, the figures alone mark what is in reach.
        if reached and sign in ("", GROUND["open"].sign) and not (level and marks.ghost):
            sign = "•"
        if cell in zoned:
            sign, tint = ZONES[False][0], "bar"
        if cell in scene.goals:
            sign, tint = scene.goals[cell], "on-purple"
        tint = "on-reach" if reached else tint
        if cell in harmful:
            sign, tint = ZONES[True][0], "on-red"
        faces[cell] = _threat(sign, level, cell in marks.provoking, size, tint)
    return faces


def _overlay(
    scene: Scene, marks: Marks, size: int, plain: bool, in_view: Iterable[int]
) -> dict[int, Face]:
    ground, faces = scene.field.ground, dict[int, Face]()

    def mark(cells: Collection[int], sign: str, tone: str) -> None:
        faces.update((c, _ground(ground[c], size, sign, tone)) for c in cells if c in ground)

    mark(
        [one for one in scene.entries if ground.get(one) == "open"],
        "▫",
        "dim" + " on-tile" * (size > 3),
    )
    for zone in scene.zones:
        mark(zone.cells, *ZONES[zone.harmful])
    harmful = {cell for zone in scene.zones if zone.harmful for cell in zone.cells}
    mark([cell for cell in marks.reach if cell not in harmful], "•", "key on-reach")
    for cell, sign in scene.goals.items():
        if cell in harmful:
            continue
        sign = "◉" if cell in marks.reach else sign
        ink = "dim" if sign == "○" else "react bold"  # A zone is ground, and quieter than a piece.
        mark([cell], sign, "react on-reach" if cell in marks.reach else f"{ink} on-purple")
    if marks.threat:
        faces |= _threats(scene, marks, size, in_view)
    for cell, label in marks.trails.items():
        tone = "ink bold reverse" if marks.threat else "dim" + " on-tile" * (size > 3)
        mark([cell], label[-1].lower(), tone)
    mark(marks.area, "×", "bad on-red")
    mark(marks.path, "●", "warn on-reach")
    # With no colour, or no room for the side's mark, only the players' tokens are solid.
    hollow = plain or (size == 2 and scene.facing)
    for token in scene.tokens.values():
        tone = token.tone.replace("reverse", "on-red") if hollow and token.foe else token.tone
        if picked := token.id in marks.aimed or token.spot.cell == marks.cursor:
            tone = "ink bold reverse"
        if token.id == marks.active:
            picked = not marks.ghost
            tone = "warn bold reverse" if picked else "warn bold on-brown"
        faces |= _token(scene, token, size, tone, picked)
    tone = "bad bold reverse" if marks.refused else "ink bold reverse"
    if marks.ghost and not marks.refused:
        faces |= _token(scene, marks.ghost, size, "warn bold reverse", True)
    elif marks.cursor is not None:
        sign = "✗" if marks.refused else GROUND[ground[marks.cursor]].sign
        text = f"[{sign}]".center(size) if size > 2 else "✗ " if marks.refused else "[]"
        if scene.token_at(marks.cursor):
            text, tone = faces[marks.cursor][0], tone + " underline" * (size <= 3)
        faces[marks.cursor] = text, tone
    return faces


def _runs(parts: list[Face]) -> Row:
    """What looks alike shares a piece, which keeps a large map cheap to draw."""
    alike = groupby(parts, key=lambda face: face[1])
    return [Piece("".join(face[0] for face in run), tone) for tone, run in alike]


@lru_cache(maxsize=512)
def _middle(faces: Faces, scale: Scale, odd: int) -> Row:
    gap = [(" ", "faint")] * (scale.wide > 2)
    indent = (" " * (odd * scale.wide // 2), "")
    return _runs([indent, *(part for face in faces for part in (face, *gap))])


@lru_cache(maxsize=512)
def _caps(above: Faces, below: Faces, scale: Scale, odd: int, plain: bool) -> Row:
    """The bottoms of one row's hexes and the tops of the next, which is the `odd` one or not."""
    line = [(" ", "")] * (scale.columns(len(above or below)) - _GUTTER)
    for faces, shift, shape in ((above, 1 - odd, "▝▀▘"), (below, odd, "▗▄▖")):
        for n, (text, tone) in enumerate(faces):
            if (plain or scale.wide == 4) and "reverse" not in tone:
                continue  # Close together or with no colour, only the pieces are given a shape.
            ends = shape[::2] if scale.high == 3 or scale.wide == 4 else "  "
            tone = f"cap {tone}" + " reverse" * (text[-1] == "█")
            cap = ends[0] + shape[1] * (scale.size - 2) + ends[1]
            for x, sign in enumerate(cap, n * scale.wide + shift * scale.wide // 2):
                line[x] = line[x] if sign == " " else (sign, tone)
    return _runs(line)


def _follow(first: int, focus: int, shown: int) -> int:
    """Scroll no further than keeps `focus` clear of the edge."""
    margin = min(_MARGIN, (shown - 1) // 2)
    return max(min(first, focus - margin), focus + margin + 1 - shown)


class HexMap(Lines):
    """It scrolls by whole hexes: after the focus when that moves, and by the wheel."""

    DEFAULT_CSS = "HexMap { height: 1fr; }"

    def __init__(self, id: str | None = None, classes: str = "panel") -> None:
        super().__init__(id=id, classes=classes)
        self.styles.padding, self.styles.overflow_y = 0, "hidden"
        self.scale, self.has_legend = SMALL, False
        self._drawn: tuple[Scene, Marks, Row] | None = None
        self._columns = self._rows = range(0)
        self._corner = 0, 0  # Where the first hex's row starts.
        self._followed: object = None
        self._title: Row = []

    @property
    def room(self) -> int:
        return self.container_size.width

    def draw(
        self,
        scene: Scene,
        marks: Marks,
        scale: Scale,
        keys: Row | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        """`size` is the one that it is about to be given, border included."""
        self._drawn, self.scale = (scene, marks, keys or []), scale
        self._arrange(*(size or self.outer_size))

    def on_resize(self) -> None:
        self._arrange(*self.outer_size)

    def _arrange(self, width: int, height: int, right: int = 0, lower: int = 0) -> None:
        if not (self._drawn and width):
            return
        (scene, marks, keys), scale = self._drawn, self.scale
        ground = scene.field
        across = max(1, min(ground.width, (width - 2 - scale.columns(0)) // scale.wide))
        down = max(1, min(ground.height, (height - 2 - scale.lines(0)) // scale.high))
        left, top = self._columns.start + right, self._rows.start + lower
        if marks.focus is not None and self._followed != (marks.focus, across, down):
            self._followed = marks.focus, across, down
            column, row = hexes.column_row(marks.focus)
            left, top = _follow(left, column, across), _follow(top, row, down)
        left, top = max(0, min(left, ground.width - across)), max(0, min(top, ground.height - down))
        self._columns, self._rows = range(left, left + across), range(top, top + down)
        spare = max(0, height - 2 - scale.lines(down))
        self._corner = max(0, width - 2 - scale.columns(across)) // 2, (spare + 1) // 2
        beyond = (left, top, top + down < ground.height, left + across < ground.width)
        more = "".join(arrow for arrow, hidden in zip("←↑↓→", beyond, strict=True) if hidden)
        legend, arrows = joined(scene.legend), [Piece(more, "key bold")] * bool(more)
        self.has_legend = width_of(legend) + len(more) + 9 <= width
        foot = joined(filter(None, [arrows, legend * self.has_legend]), "   ")
        if keys and width_of(foot) + width_of(keys) + 9 <= width:
            foot = joined(filter(None, [foot, keys]), "   ")
        # Where lines are scarce, the columns' letters stand in the border.
        letters, rows = self._letters(marks), self._hexes(scene, marks)
        above: list[Row] = [*[[]] * (self._corner[1] - 1), [Piece("  "), *letters]] if spare else []
        if (title := [Piece("Map", "bold")] if spare else letters) != self._title:
            self._title, self.border_title = title, content(title)
        self.show(Box(rows=[*above, *rows], foot=foot))

    def _letters(self, marks: Marks) -> Row:
        """Over the hexes of the odd-numbered rows."""
        scale = self.scale
        lit = -1 if marks.cursor is None else hexes.column_row(marks.cursor)[0]
        parts = [(" " * (self._corner[0] + _GUTTER - 2 + (scale.size - 1) // 2), "dim")]
        for column in self._columns:
            name = hexes.letters(column)
            last = column == self._columns[-1]
            crowded = len(name) == scale.wide and (last or (column % 2 and column != lit))
            text = ("" if crowded else name).ljust(0 if last else scale.wide)
            parts.append((text, "key bold" if column == lit else "dim"))
        return _runs(parts)

    def _hexes(self, scene: Scene, marks: Marks) -> list[Row]:
        scale, ground, size = self.scale, scene.field.ground, self.scale.size
        plain = self.app.no_color
        in_view = (hexes.cell(column, row) for row in self._rows for column in self._columns)
        over, lines = _overlay(scene, marks, size, plain, in_view), list[Row]()
        lit = -1 if marks.cursor is None else hexes.column_row(marks.cursor)[1]
        margin = self._corner[0] + _GUTTER
        blank, last = Piece(" " * margin), Faces()
        for row in self._rows:
            first, odd = hexes.cell(self._columns.start, row), row % 2
            cells = range(first, first + len(self._columns))
            faces = tuple(over.get(c) or _ground(ground[c], size) for c in cells)
            if scale.high > 1:
                lines.append([blank, *_caps(last, faces, scale, odd, plain)])
            number = Piece(f"{row + 1} ".rjust(margin), "key bold" if row == lit else "dim")
            lines.append([number, *_middle(faces, scale, odd)])
            if scale.high == 3 or (scale.high == 2 and row == self._rows[-1]):
                lines.append([blank, *_caps(faces, (), scale, 1 - odd, plain)])
            last = faces if scale.high == 2 else ()
        return lines

    def tone(self, tone: str) -> Style:
        """A cap is drawn in the colour that fills its hex."""
        if tone.startswith("cap ") and tone not in self._tones:
            face = super().tone(tone[4:])
            ink = face.color if face.reverse else face.bgcolor
            self._tones[tone] = super().tone("") + Style(color=ink)
        return super().tone(tone)

    def on_click(self, event: events.Click) -> None:
        if self._drawn and (click := self._drawn[1].click) and event.get_content_offset(self):
            (wide, high), (x, y) = self.scale, self._corner
            row = self._rows.start + (event.y - 1 - y) // high
            column = self._columns.start + (event.x - 1 - x - _GUTTER - row % 2 * wide // 2) // wide
            if row in self._rows and column in self._columns:
                self.post_message(self.Clicked(partial(click, hexes.cell(column, row))))

    def _wheel(self, event: events.MouseEvent, by: int, sideways: bool = False) -> None:
        """It goes sideways with Shift, or when every row is in view."""
        event.stop()
        whole = self._drawn and len(self._rows) == self._drawn[0].field.height
        right, lower = (2 * by, 0) if sideways or event.shift or whole else (0, 2 * by)
        self._arrange(*self.outer_size, right, lower)

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._wheel(event, -1)

    def on_mouse_scroll_right(self, event: events.MouseEvent) -> None:
        self._wheel(event, 1, True)

    def on_mouse_scroll_left(self, event: events.MouseEvent) -> None:
        self._wheel(event, -1, True)
