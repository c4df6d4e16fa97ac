"""A scrolling panel of toned rows, which repaints only the lines that have changed."""

from collections.abc import Callable
from typing import Any, Self

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from ...engine import printable
from ..text import Box, Click, Piece, Row, cell_len, content, fit
from ..themes import style_of

_Look = tuple[tuple[str, str], ...]
_LABEL_AT = 3  # Where a border's label starts.


def _look(row: Row) -> _Look:
    return tuple([(piece.text, piece.tone) for piece in row])


class Lines(ScrollView, can_focus=False, inherit_bindings=False):
    """Shows a `Box`. With the class `panel` it has a border, which holds the title and the foot."""

    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, action: Click) -> None:
            super().__init__()
            self.action = action

    class Failed(Message):
        def __init__(self, error: Exception) -> None:
            super().__init__()
            self.error = error

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.box = Box()
        self._source: Callable[[int], Box] | None = None
        self._width = 0
        self._painted: list[_Look] = []
        self._strips: list[Strip] = []  # The whole panel, until it is next refreshed.
        self._kept: dict[object, Strip] = {}  # Finished lines, by their look.
        self._tones: dict[str, Style] = {}

    @property
    def room(self) -> int:
        """The width for text. A panel's last column is kept for its scrollbar."""
        return self.container_size.width - self.has_class("panel")

    def follow(self, source: Callable[[int], Box]) -> None:
        """Show what `source` gives for the width that there is, now and whenever that changes."""
        self._source, self._width = source, self.room
        if self._width > 0:
            self.show(source(self._width))

    def _size_updated(
        self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True
    ) -> bool:
        if size == self.outer_size:
            return False
        self._strips = []
        super()._size_updated(size, virtual_size, container_size, layout)
        self._fit(to_cursor=True)
        return True

    def expect(self, size: Size) -> None:
        """Take the size that is about to come, so that scrolling needs no second layout."""
        if self.is_mounted:
            self._size_updated(size, self.virtual_size, size)

    def show(self, box: Box) -> None:
        if box is self.box:
            return
        old, self.box = self.box, box
        if (old.title, _look(old.aside)) != (box.title, _look(box.aside)):
            aside = [Piece(" · ", "faint"), *box.aside] if box.aside else []
            self.border_title = content([Piece(box.title, "bold"), *aside]) or None
        if _look(old.foot) != _look(box.foot):
            self.border_subtitle = content(box.foot) or None
        if old.tone != box.tone:
            self.remove_class(f"-{old.tone}", update=False).add_class(f"-{box.tone}")
        self._fit(old.cursor != box.cursor or old.title != box.title)
        now = enumerate(zip(self._painted, self._in_view(), strict=False))
        if changed := [y for y, (was, row) in now if was != _look(row)]:
            self.refresh(*(Region(0, y, self.container_size.width, 1) for y in changed))

    def refresh(self, *regions: Region, **what: Any) -> Self:
        self._strips = []
        return super().refresh(*regions, **what)

    def _fit(self, to_cursor: bool) -> None:
        box, height = self.box, self.container_size.height
        fixed = len(box.head) + len(self._tail)
        total = fixed + len(box.rows)
        if self.virtual_size.height != total and max(total, self.virtual_size.height) > height:
            self.set_reactive(Lines.virtual_size, Size(0, total))
            self._scroll_update(self.virtual_size)
        top, room = round(self.scroll_y), max(1, height - fixed)
        if box.cursor is not None and to_cursor:
            margin = min(1, (room - 1) // 2)
            top = max(min(top, box.cursor - margin), box.cursor + margin + 1 - room)
        top = max(0, min(top, total - height))
        if height and top != round(self.scroll_y):
            self.scroll_target_y = self.scroll_y = top

    def on_resize(self) -> None:
        try:
            if self._source and self.room != self._width:
                self.follow(self._source)
        except Exception as error:
            self.post_message(self.Failed(error))

    @property
    def _tail(self) -> list[Row]:
        box, height = self.box, self.container_size.height
        return box.tail[: max(0, height - len(box.head) - min(len(box.rows), 3))]

    def _in_view(self) -> list[Row]:
        box, tail, top = self.box, self._tail, round(self.scroll_y)
        room = self.container_size.height - len(tail)
        rows = [*box.head, *box.rows[top : top + room]][:room]
        return rows + [[]] * (room - len(rows)) + tail

    def _row(self, y: int) -> Row:
        return next(iter(self._in_view()[y:]), [])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones, self._kept, self._strips = {}, {}, []

    def tone(self, tone: str) -> Style:
        if tone not in self._tones:
            own = self._get_style(style_of(tone, self.app.no_color) or "not blink")
            self._tones[tone] = (self.visual_style + own).rich_style
        return self._tones[tone]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks every widget for all its lines at each frame, so they are kept."""
        if not self._strips and self.region.size != self.outer_size:  # Its layout is still to come.
            return [Strip.blank(crop.width, self.tone(""))] * crop.height
        self._strips = self._strips or self._paint()
        strips = self._strips[crop.y : crop.bottom]
        if crop.width == self.outer_size.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def _paint(self) -> list[Strip]:
        """Textual draws the border. A line that has only moved is not drawn again."""
        (width, height), gutter, rows = self.outer_size, self.styles.gutter, self._in_view()
        for key in list(self._kept)[: -2 * height - 20]:
            del self._kept[key]
        self._painted, kept, strips = list(map(_look, rows)), self._kept, []
        selected = self.text_selection if self.ALLOW_SELECT else None
        top = round(self.scroll_y) if self.ALLOW_SELECT else None
        app = self.app
        filters = self.get_line_filters() if app.no_color or app.current_theme.ansi else ()

        def stock(y: int, key: object) -> Strip:
            if (key := (width, key)) not in kept:
                kept[key] = ScrollView.render_lines(self, Region(0, y, width, 1))[0]
            return kept.setdefault(key, kept.pop(key))  # The longest unused go first.

        for y, look in enumerate(self._painted):
            if (key := (width, look, selected, top is None or top + y)) not in kept:
                line = self._strip(rows[y], y)
                for one in filters:
                    line = line.apply_filter(one, self.background_colors[1])
                sides = stock(gutter.top, "sides")
                left, right = sides.crop(0, gutter.left), sides.crop(width - gutter.right)
                kept[key] = Strip([*left, *line, *right], width)
            strips.append(kept.setdefault(key, kept.pop(key)))
        title, foot = (
            one and (one.plain, *one.spans) for one in (self._border_title, self._border_subtitle)
        )
        above = [stock(y, (y, title)) for y in range(min(height, gutter.top))]
        return above + strips + [stock(y, (-1, foot)) for y in range(len(above + strips), height)]

    def render_line(self, y: int) -> Strip:
        return self._strip(self._row(y), y)

    def _strip(self, row: Row, y: int) -> Strip:
        width, room = self.container_size.width, self.room
        pieces = [*fit(row, room), Piece(" " * (width - room))]
        strip = Strip([Segment(printable(p.text), self.tone(p.tone)) for p in pieces], width)
        if not self.ALLOW_SELECT:
            return strip
        y += round(self.scroll_y)
        if self.text_selection and (span := self.text_selection.get_span(y)):
            start, end = (cell_len(strip.text[:n]) if n >= 0 else width for n in span)
            lit = Strip([Segment(strip.crop(start, end).text, self.tone("reverse"))])
            strip = Strip.join([strip.crop(0, start), lit, strip.crop(end)])
        return strip.apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        rows = ("".join(piece.text for piece in row) for row in (*self.box.head, *self.box.rows))
        return selection.extract("\n".join(rows)), "\n"

    def on_click(self, event: events.Click) -> None:
        row, x = self.box.foot, event.x - _LABEL_AT
        if (inside := event.get_content_offset(self)) is not None:
            row, x = self._row(inside.y), inside.x
        elif event.y != self.outer_size.height - 1 or x < 0:
            return
        for piece in row:
            if (x := x - cell_len(piece.text)) < 0:
                if piece.click:
                    self.post_message(self.Clicked(piece.click))
                return


class Prose(Lines):
    """Rows whose text can be selected with the mouse."""

    ALLOW_SELECT = True
