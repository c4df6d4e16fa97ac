"""A scrolling panel of toned rows, which repaints only the lines that have changed."""

from collections.abc import Callable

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

_Look = list[tuple[str, str]]
_LABEL_AT = 3  # Where a border's label starts.


def _look(row: Row) -> _Look:
    return [(piece.text, piece.tone) for piece in row]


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
        self._painted: dict[int, _Look] = {}
        self._tones: dict[str, Style] = {}

    @property
    def room(self) -> int:
        """The width for text. A panel's last column is kept for its scrollbar."""
        return self.size.width - self.has_class("panel")

    def follow(self, source: Callable[[int], Box]) -> None:
        """Show what `source` gives for the width that there is, now and whenever that changes."""
        self._source, self._width = source, self.room
        if self._width > 0:
            self.show(source(self._width))

    def show(self, box: Box) -> None:
        old, self.box = self.box, box
        if (old.title, _look(old.aside)) != (box.title, _look(box.aside)):
            aside = [Piece(" · ", "faint"), *box.aside] if box.aside else []
            self.border_title = content([Piece(box.title, "bold"), *aside]) or None
        if _look(old.foot) != _look(box.foot):
            self.border_subtitle = content(box.foot) or None
        if old.tone != box.tone:
            self.remove_class(f"-{old.tone}", update=False).add_class(f"-{box.tone}")
        self._fit(old.cursor != box.cursor or old.title != box.title)
        changed = [y for y, was in self._painted.items() if was != _look(self._row(y))]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def _fit(self, to_cursor: bool) -> None:
        box, height = self.box, self.size.height
        fixed = len(box.head) + len(self._tail)
        total = fixed + len(box.rows)
        if self.virtual_size.height != total and max(total, self.virtual_size.height) > height:
            self.virtual_size = Size(0, total)
            self._refresh_scrollbars()
        top, room = round(self.scroll_y), max(1, height - fixed)
        if box.cursor is not None and to_cursor:
            margin = min(1, (room - 1) // 2)
            top = max(min(top, box.cursor - margin), box.cursor + margin + 1 - room)
        top = max(0, min(top, total - height))
        if height and top != round(self.scroll_y):
            self.scroll_to(y=top, animate=False, force=True, immediate=True)

    def on_resize(self) -> None:
        try:
            if self._source and self.room != self._width:
                self.follow(self._source)
        except Exception as error:
            self.post_message(self.Failed(error))
        self._fit(to_cursor=True)

    @property
    def _tail(self) -> list[Row]:
        box = self.box
        return box.tail[: max(0, self.size.height - len(box.head) - min(len(box.rows), 3))]

    def _row(self, y: int) -> Row:
        box = self.box
        if y < len(box.head):
            return box.head[y]
        if box.tail and (below := y - self.size.height + len(tail := self._tail)) >= 0:
            return tail[below] if below < len(tail) else []
        index = y - len(box.head) + round(self.scroll_y)
        return box.rows[index] if index < len(box.rows) else []

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones = {}

    def tone(self, tone: str) -> Style:
        if tone not in self._tones:
            own = self._get_style(style_of(tone, self.app.no_color) or "not blink")
            self._tones[tone] = (self.visual_style + own).rich_style
        return self._tones[tone]

    def render_line(self, y: int) -> Strip:
        row, width = self._row(y), self.size.width
        self._painted[y] = _look(row)
        pieces = [*fit(row, self.room), Piece(" " * (width - self.room))]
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
