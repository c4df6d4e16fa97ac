"""The Textual app: it hands keys and clicks to the shell, and paints what the shell draws."""

import asyncio
import gc
import os
import signal
import sys
from functools import partial
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ..engine import RoundkeeperError, printable
from . import theme
from .shell import Shell

TICK_SECONDS = 0.2


class Canvas(Widget):
    """Repaints only the lines that have changed."""

    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell
        self._lines: list[list[tuple[str, str]]] = []  # Each piece's text and tone.
        self._strips: dict[int, Strip] = {}
        self._theme = ""

    def redraw(self) -> None:
        width, height = self.size
        lines = [[(p.text, p.tone) for p in row] for row in self.shell.frame(width, height)]
        name = "plain" if self.app.no_color else self.shell.settings.theme
        before = self._lines if name == self._theme else []
        self._lines, self._theme = lines, name
        changed = [y for y, line in enumerate(lines) if before[y : y + 1] != [line]]
        for y in changed:
            pieces = [Segment(printable(text), theme.style(name, tone)) for text, tone in lines[y]]
            self._strips[y] = Strip(pieces, width)
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every cell has its colours already, so Textual's pass to style each line is left out."""
        blank = Strip.blank(self.size.width, self.rich_style)
        return [self._strips.get(y, blank).crop(crop.x, crop.right) for y in crop.line_range]

    def on_mount(self) -> None:
        self.shell.wake = partial(self.call_later, self.settle)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.shell.click(event.x, event.y)
        self.settle()

    def on_mouse_scroll_down(self) -> None:
        self.shell.press("down")
        self.settle()

    def on_mouse_scroll_up(self) -> None:
        self.shell.press("up")
        self.settle()

    def settle(self) -> None:
        if self.shell.modes:
            self.redraw()
        else:
            self.app.exit()


class RoundkeeperApp(App[None], inherit_bindings=False):
    TITLE = "Roundkeeper"
    ENABLE_COMMAND_PALETTE = False
    CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, shell: Shell) -> None:
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.shell = shell
        self.canvas = Canvas(shell)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.set_interval(TICK_SECONDS, self._tick)
        if sys.platform != "win32" and not self.is_headless:
            # Through the loop, so that a signal never lands in the middle of a key or a save.
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, partial(self.exit, None, 128 + signal.SIGTERM))
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)

    def _hang_up(self) -> None:
        self.shell.close()  # Finishes the write in progress.
        os._exit(128 + signal.SIGHUP)  # There is no terminal left to restore.

    def on_unmount(self) -> None:
        self.shell.close()

    def _tick(self) -> None:
        if self.shell.tick():
            self.canvas.settle()

    async def on_event(self, event: events.Event) -> None:
        # One handler takes every key at once and in order. Focus and modal screens lose type-ahead.
        if isinstance(event, events.Key):
            if event.key.startswith("alt+"):  # Escape and a quick second key arrive as one.
                self.shell.press("escape")
                self.shell.press(event.key.removeprefix("alt+"))
            else:
                typed = event.is_printable and event.key != "space"
                self.shell.press((typed and event.character) or event.key)
            self.canvas.settle()
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
            self.canvas.settle()
        else:
            await super().on_event(event)


def run_app(shell: Shell) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise RoundkeeperError(
            "the app needs a terminal; in a pipe, use 'roundkeeper run' or 'show'"
        )
    app = RoundkeeperApp(shell)
    gc.freeze()  # Otherwise collecting walks every module and rule, and a key stalls.
    app.run()
    for line in shell.farewell:
        print(printable(line))
    return app.return_code or int(shell.failed)
