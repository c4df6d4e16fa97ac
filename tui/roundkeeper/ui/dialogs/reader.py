"""Pages to read."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from ..text import Box, Piece, Row, joined, step, wrap
from ..widgets.lines import Prose
from .dialog import Dialog

_TABS = 5
TURNS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


def scrolled(key: str, height: int) -> int | None:
    """How many lines the key scrolls by, if it is one that does."""
    moves = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -(10**9), "end": 10**9}
    return (moves | {"space": height - 1, "pagedown": height - 1, "pageup": 1 - height}).get(key)


def paragraphs(text: str, width: int) -> list[Row]:
    return [row for line in text.splitlines() for row in wrap(line, min(width, 90)) or [[]]]


class Reader(Dialog):
    """Each page gives its rows for a width. With several, ← and → turn them."""

    def __init__(
        self, pages: dict[str, Callable[[int], list[Row]]], at_end: bool = False, first: str = ""
    ) -> None:
        super().__init__(first or next(iter(pages)), page=True)
        self.pages, self.at_end = pages, at_end
        self.text = Prose(classes="panel -key")
        self.stale = True  # Set it to have the page's rows asked for again.

    def compose(self) -> ComposeResult:
        yield self.text
        yield self.said
        yield self._hints

    def turn_to(self, title: str) -> None:
        self.heading, self.stale = title, True

    def key(self, key: str) -> bool:
        if (lines := scrolled(key, self.text.size.height)) is not None:
            self.text.scroll_relative(y=lines, animate=False, immediate=True)
        elif key in TURNS:
            titles = list(self.pages)
            self.turn_to(titles[step(titles.index(self.heading), len(titles), TURNS[key])])
        elif not key.startswith("ctrl+"):
            self.close()
        return True

    def _box(self, width: int) -> Box:
        rows = self.pages[self.heading](width)
        tabs = (
            [
                Piece(
                    name, "key bold" if name == self.heading else "dim", partial(self.turn_to, name)
                )
            ]
            for name in self.pages
        )
        foot = joined(tabs) if 1 < len(self.pages) <= _TABS else []
        return Box(self.heading, rows, cursor=len(rows) if self.at_end else 0, foot=foot)

    def redraw(self) -> None:
        super().redraw()
        if self.stale:
            self.stale = False
            self.text.follow(self._box)

    def hints(self) -> list[tuple[str, str]]:
        turning = [("←→", "turn the page")] * (len(self.pages) > 1)
        return [("↑↓", "scroll"), ("space", "more"), *turning, ("escape", "back")]
