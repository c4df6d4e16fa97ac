"""Textual's command palette, over the registry. It offers only what applies now."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from textual.app import ComposeResult
from textual.command import CommandInput, CommandList, CommandPalette, Hit, Hits, Provider
from textual.theme import BUILTIN_THEMES

from ...engine import title
from ..dialogs.picker import Item, holds, ranked
from ..play.play import Play
from ..shell import Page
from ..text import Piece, cell, content, key_name, widest
from ..themes import OURS
from ..widgets.bars import Hints

_HINTS = [("type", "to search"), ("↑↓", "move"), ("enter", "do it"), ("escape", "back")]


def keys_of(play: Play, id: str) -> str:
    return " ".join(key_name(key) for key, command in play.keys.items() if command.id == id)


class Commands(Provider):
    async def discover(self) -> Hits:
        async for hit in self.search(""):
            yield hit

    async def search(self, query: str) -> Hits:
        for hit in cast(Palette, self.app.screen).hits(query):
            yield hit


class Palette(CommandPalette, Page):
    """As a page of ours, it opens and closes in its turn among the keys."""

    AUTO_FOCUS = "CommandInput"
    DEFAULT_CSS = """
    Palette {
        & > Vertical { margin-top: 1; max-width: 104; background: $background; }
        & > Vertical:dark { background: $background; }
        SearchIcon, LoadingIndicator { display: none; }
        #--input { border: round $primary; border-title-color: $text-primary; }
        CommandInput, CommandInput:focus { border: none; height: 1; padding: 0 1; }
        CommandList {
            border: round $primary; border-top: none; background: $background;
            text-wrap: nowrap; text-overflow: ellipsis;
            & > .option-list--option { padding: 0 1; text-style: not bold; }
            & > .option-list--option-highlighted {
                color: $foreground; background: $selected; text-style: bold;
            }
            &:nocolor > .option-list--option-highlighted { text-style: bold underline; }
        }
    }
    """

    def __init__(self, play: Play) -> None:
        super().__init__([Commands], placeholder="a command's name, or what it does")
        usable = [
            one for one in play.commands.values() if one.applies(play) and one.id != "palette"
        ]
        self._items = [Item(title(one.id), partial(one.run, play), one.about) for one in usable]
        self._keys = {title(one.id): keys_of(play, one.id) for one in usable}
        self._themes = [
            Item(f"Theme: {name}", partial(play.shell.switch_theme, name))
            for name in [*(theme.name for theme in OURS), *BUILTIN_THEMES]
        ]
        self._hints = Hints()

    def hits(self, query: str) -> Iterator[Hit]:
        names, keys = widest(self._keys, 20), widest(self._keys.values(), 12)
        found = ranked(query, self._items)
        # Themes come after the commands that hold the words, and before those that only might.
        sure = sum(holds(f"{one.label} {one.note}", query) for one in found)
        found[sure:sure] = [one for one in self._themes if holds(one.label, query)]
        for place, item in enumerate(found):
            row = [
                Piece("" if query else f"{place + 1} " if place < 9 else "  ", "key bold"),
                Piece(cell(item.label, names + 2) if item.note else item.label),
                Piece(cell(self._keys.get(item.label, ""), keys + 2), "key bold"),
                Piece(item.note, "dim"),
            ]
            yield Hit(1 / (place + 1), content(row), item.pick, item.label)
        if not found:  # With no hit at all, the stock palette would keep each key waiting.
            yield Hit(0, content("Nothing matches.", "dim"), lambda: None, query)

    @property
    def busy(self) -> bool:
        return any(worker.node is self and not worker.is_finished for worker in self.workers)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._hints

    def on_mount(self) -> None:
        self.query_one("#--input").border_title = content("Commands", "bold")
        self.query_one(CommandInput).cursor_blink = False

    def redraw(self) -> None:
        self._hints.say(_HINTS, self.app.simulate_key)

    def key(self, key: str) -> bool:
        if self.query_one(CommandInput).value or key not in ("backspace", *"123456789"):
            if key == "shift+tab":
                self.query_one(CommandList).action_cursor_up()
            return False
        self.close()
        if key.isdigit():
            self._items[int(key) - 1].pick()
        return True

    def dismiss(self, result: None = None) -> Any:
        self.close()
