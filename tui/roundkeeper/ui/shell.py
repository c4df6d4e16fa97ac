"""What every page can count on: opening and closing, the message line, and no traceback."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen

from ..engine import Fight, Referee, RoundkeeperError, printable
from ..storage.keeper import Keeper
from ..storage.reports import report
from ..storage.settings import Settings, keep_theme
from .keyboard import InOrder, name_of
from .text import Piece, Row
from .widgets.bars import Keys, Status
from .widgets.lines import Lines

if TYPE_CHECKING:
    from ..web.hosting import Host

SMALLEST = (60, 16)


class Page(Screen[None], inherit_bindings=False):
    """A screen of ours. A RoundkeeperError from any of its handlers or actions is just said."""

    AUTO_FOCUS: ClassVar[str | None] = ""
    BLANK = True  # Its ground is plain, which Textual draws much faster when told.
    centred = False  # Dialogs open in its middle and fade it. In a fight they leave it to be read.
    keeper: Keeper | None = None  # Of the fight that it plays.
    shell: Shell

    def __init__(self, **named: str | None) -> None:
        super().__init__(**named)
        self.said = Status()

    def key(self, key: str) -> bool:
        """A look at each key before the focused widget and the bindings. True if it is taken."""
        return False

    def undecided(self, key: str) -> bool:
        """True has the key wait a moment, for those after it to show what it means."""
        return False

    def redraw(self) -> None:
        """Bring the widgets up to date. It is called after every input, while the page is seen."""

    def status(self) -> Row:
        """For the line above the footer, when there is no message."""
        return []

    def tick(self) -> bool:
        """Called a few times a second, under other pages too. True asks for a redraw."""
        return False

    def bookmark(self) -> Callable[[], None]:
        """How to take back whatever happens next, should it end in a fault of ours."""
        return lambda: None

    def may_close(self) -> None:
        """Raises a Mistake if the app should not be quit just now."""

    def closed(self) -> None:
        pass

    def close(self) -> None:
        self.shell.remove_page(self)

    def action_close(self) -> None:
        self.close()

    def foot(self) -> ComposeResult:
        """The last thing for `compose` to yield from."""
        yield self.said
        yield Keys()

    def on_lines_clicked(self, clicked: Lines.Clicked) -> None:
        clicked.action()

    def on_lines_failed(self, failed: Lines.Failed) -> None:
        self.shell.wake()
        raise failed.error

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They were kept up to date beneath the dialog.

    def _compositor_refresh(self) -> None:
        """Textual would work out a whole frame of a page that is half built, and throw it away."""
        if self.app._batch_count:
            self.refresh()
        elif not (self._layout_required and self._repaint_required):  # Or it is drawn twice.
            super()._compositor_refresh()

    async def _invoke_and_clear_callbacks(self) -> None:
        """What was put off until after the frame, such as the footer, does wait for it."""
        if not self.app._batch_count:
            await super()._invoke_and_clear_callbacks()

    async def _dispatch_message(self, message: Message) -> None:
        with self.shell.guard():
            await super()._dispatch_message(message)


class Shell(InOrder):
    """Pages open and close at once in `pages`, and Textual's stack follows after each input."""

    haste = 0.5  # Seconds: a key that comes sooner after a question was not typed on reading it.

    def __init__(self, settings: Settings) -> None:
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.settings = settings
        self.pages: list[Page] = []
        self.message: Row = []
        self.farewell: list[str] = []
        self.failed = False
        self.typed_at = 0.0  # When the key in hand was pressed.
        self._bookmarks: list[Callable[[], None]] = []

    @cached_property
    def host(self) -> Host:
        """Of the players' page. It is first wanted after the first frame."""
        from ..web.hosting import Host

        return Host()

    # The ways between the main pages, which the app knows.

    def open_start(self) -> None:
        raise NotImplementedError

    def open_fight(self, keeper: Keeper) -> None:
        raise NotImplementedError

    def open_campaign(self, path: Path) -> None:
        raise NotImplementedError

    def next_fight(self, last: Fight) -> None:
        raise NotImplementedError

    def next_mission(self, last: Referee) -> None:
        raise NotImplementedError

    def open(self, page: Page) -> None:
        page.shell = self
        self.pages.append(page)

    def remove_page(self, page: Page) -> None:
        """Close `page` and whatever was opened on top of it."""
        while page in self.pages:
            self.pages.pop().closed()

    def close(self) -> None:
        """With no page left, the app ends."""
        if self.pages:
            self.remove_page(self.pages[0])

    def leave(self) -> None:
        for page in self.pages:
            page.may_close()
        self.close()

    def switch_theme(self, name: str = "") -> None:
        """To the one named, or else between dark and light."""
        dark = self.settings.theme == "dark" if self.no_color else self.current_theme.dark
        name = name or ("light" if dark else "dark")
        self.theme = self.theme if self.no_color else name
        keep_theme(self.settings, name)

    def now(self) -> float:
        """On the clock of `typed_at`."""
        return Message().time

    def say(self, text: str, tone: str = "dim") -> None:
        """Above the footer, until the next key."""
        self.message = [Piece(text[:1].upper() + text[1:], tone)]

    def announce(self, text: str, warning: bool = False) -> None:
        """News that no key asked for, and that the next key must not wipe."""
        severity = "warning" if warning else "information"
        self.notify(printable(text), severity=severity, timeout=12, markup=False)  # type: ignore[arg-type]

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Nothing that goes wrong may close the app or show a traceback."""
        try:
            yield
        except RoundkeeperError as error:
            self.message = [Piece("✗ " + " ".join(str(error).split("\n")), "bad")]
        except Exception as error:
            while self._bookmarks:
                self._bookmarks.pop()()
            self.message = [Piece(report(error), "bad")]

    async def _dispatch_message(self, message: Message) -> None:
        with self.guard():
            await super()._dispatch_message(message)

    def soon(self, action: Callable[[], object]) -> None:
        """Do something in its turn among the keys, and then redraw."""

        async def job() -> None:
            self._bookmarks = [page.bookmark() for page in self.pages]
            with self.guard():
                action()
            await self.settle()

        self.jobs.put_nowait(job)

    def wake(self) -> None:
        """Ask for a redraw, from any thread."""
        self.call_later(self.jobs.put_nowait, self.settle)

    def _tick_if_idle(self) -> None:
        if self.jobs.empty():
            self.jobs.put_nowait(self.tick)

    def tick_soon(self) -> None:
        """For work that is done in slices: the next one, unless a key has come meanwhile."""
        self.set_timer(0.001, self._tick_if_idle)

    async def tick(self) -> None:
        self._bookmarks, ticked = [page.bookmark() for page in self.pages], [True]
        with self.guard():
            ticked = [page.tick() for page in self.pages[:]]
        if any(ticked):
            await self.settle()

    async def take(self, event: events.Event) -> None:
        if not self.pages:
            return
        if not isinstance(event, events.Key | events.Paste | events.MouseUp):
            await super().take(event)
            return
        self.typed_at = event.time
        while isinstance(event, events.Key) and self.pages[-1].undecided(name_of(event)):
            if self.now() >= event.time + self.haste * (1 + len(self.unread)):
                break
            await asyncio.sleep(0.01)
        self.message, self._bookmarks = [], [page.bookmark() for page in self.pages]
        with self.guard():
            if not (isinstance(event, events.Key) and self._first_look(name_of(event))):
                await super().take(event)
        await self.settle()

    def _first_look(self, key: str) -> bool:
        if key == "ctrl+c" and (selected := self.screen.get_selected_text()):
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
            self.say("Copied.")
        elif key in ("ctrl+c", "ctrl+q"):
            self.leave()
        else:
            return isinstance(self.screen, Page) and self.screen.key(key)
        return True

    async def settle(self) -> None:
        self._bookmarks = []
        if not self.pages:
            self.exit()
            return
        focused = self.screen, self.focused
        with self.batch_update():
            while any(isinstance(one, Page) and one not in self.pages for one in self.screen_stack):
                await self.pop_screen()
            for page in self.pages:
                if page not in self.screen_stack:
                    await self.push_screen(page)
            self._redraw()
            if focused != (self.screen, self.focused):
                await self.drain()
        self.screen.check_idle()

    def _redraw(self) -> None:
        seen = max(n for n, page in enumerate(self.pages) if not (n and page.is_modal))
        for page in self.pages[seen:]:
            for _ in range(2):  # A fault in drawing leaves a message, which needs its own room.
                said = self.message
                with self.guard():
                    page.redraw()
                if self.message == said:
                    break
        message = self.message
        if self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1]:
            message = [Piece("Roundkeeper needs {}×{}; enlarge the window.".format(*SMALLEST))]
        for page in self.pages[seen:]:
            with self.guard():
                top = page is self.pages[-1]
                page.said.say((message or page.status()) if top else [], wraps=bool(message))

    def on_resize(self) -> None:
        self.wake()
