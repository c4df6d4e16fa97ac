"""The frame that every dialog has. Open one with `shell.open`; it answers by calling back."""

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region
from textual.strip import Strip

from ..shell import Page
from ..text import content
from ..widgets.bars import Hints


class Dialog(Page):
    """It floats over the page that opened it or, as a `page`, takes the whole screen."""

    def __init__(self, title: str, page: bool = False) -> None:
        super().__init__()
        self.heading = title
        self._modal = not page
        self.add_class("-page" if page else "-floating", update=False)
        self.frame, self._hints = Vertical(classes="frame"), Hints()
        self._titled = ""
        self._behind: list[Strip] = []

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str]]:
        """Keys and what they do, with the way out last."""
        return [("escape", "back")]

    def compose(self) -> ComposeResult:
        if self.is_modal and any(page.centred for page in self.shell.pages):
            self.centred, self.styles.align_vertical = True, "middle"
        with self.frame:
            yield from self.body()
        yield self.said
        yield self._hints

    def render_lines(self, crop: Region) -> list[Strip]:
        """The page behind, as it is. Textual's own way tints every cell, and takes a long time."""
        stack = self.app.screen_stack
        if not (self.is_modal and self in stack):
            return super().render_lines(crop)
        if self._dirty_regions or not self._behind:
            self._dirty_regions.clear()
            self._behind = stack[stack.index(self) - 1]._compositor.render_strips(self.size)
            if self.centred:
                faint = self.said.tone("faint")
                self._behind = [Strip([Segment(one.text, faint)]) for one in self._behind]
        return [one.crop(crop.x, crop.right) for one in self._behind[crop.y : crop.bottom]]

    def key(self, key: str) -> bool:
        if key == "escape":
            self.close()
        return key == "escape"

    def redraw(self) -> None:
        if self._titled != self.heading:
            self._titled, self.frame.border_title = self.heading, content(self.heading, "bold")
        self._hints.say(self.hints(), self.app.simulate_key)
