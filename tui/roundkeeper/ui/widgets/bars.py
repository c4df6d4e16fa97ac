"""The lines at the edges of a page: its heading, its message and its keys."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen
from textual.widgets import Footer

from ..text import Box, Row, ends, flow, hint, joined, key_name, width_of
from .lines import Lines

# These stand for several keys, so a click cannot press them.
_RANGES = ("1-9", "1-6", "A-Z", "←↑↓→", "↑↓", "←→", "↓", "type")


class Heading(Lines):
    def say(self, left: Row, right: Row | None = None) -> None:
        self.follow(lambda width: Box(rows=[ends(left, right or [], width)]))


class Status(Lines):
    """A message on as many lines as it needs. A key stays beside what it does."""

    def rows_for(self, message: Row) -> list[Row]:
        phrases: list[Row] = []
        for piece in message:
            if phrases and phrases[-1][-1].tone.startswith("key"):
                phrases[-1].append(piece)
            else:
                phrases.append([piece])
        return flow(phrases, self.app.size.width - 2, "")[:4] or [[]]

    def say(self, message: Row, wraps: bool = True) -> None:
        rows = self.rows_for(message) if wraps else [message]
        self.styles.height = len(rows)
        self.show(Box(rows=rows))


class Hints(Lines):
    """The keys of a dialog or a panel, where the footer is. They change too often to be widgets."""

    def say(self, hints: list[tuple[str, str]], press: Callable[[str], object]) -> None:
        """The last hint is the way out, so it stays when the others do not fit."""
        shown = [
            hint(key_name(key), text, None if key in _RANGES else partial(press, key))
            for key, text in hints
        ]
        while len(shown) > 1 and width_of(joined(shown)) > self.app.size.width - 2:
            del shown[-2]
        self.show(Box(rows=[joined(shown)]))


class Keys(Footer):
    """The stock footer, rebuilt only when its keys have changed."""

    def __init__(self) -> None:
        super().__init__(show_command_palette=False)
        self._listed: object = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        if not (self.is_attached and screen is self.screen):
            return
        active = screen.active_bindings.values()
        listed = [(one.binding, one.enabled) for one in active if one.binding.show]
        if listed != self._listed and not getattr(screen, "keeps_footer", False):
            self._listed, self._bindings_ready = listed, True
            self.call_after_refresh(self.recompose)
