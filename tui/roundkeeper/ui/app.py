"""The app: its themes, the ways between its pages, and how it starts and ends."""

import asyncio
import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Any

from textual.binding import Binding
from textual.driver import Driver
from textual.theme import BUILTIN_THEMES

from ..engine import Fight, Referee, RoundkeeperError, pick, printable
from ..storage import settings
from ..storage.files import blaming
from ..storage.keeper import Keeper
from ..storage.reports import report
from . import spacing_marks, themes
from .commands import keymap
from .shell import Shell
from .text import key_name

_LITTER = 12_000  # New objects, from which garbage is worth collecting.


class RoundkeeperApp(Shell):
    TITLE = "Roundkeeper"
    CSS_PATH = sorted(Path(__file__).parent.rglob("[!.]*.tcss"))
    ENABLE_COMMAND_PALETTE = False  # The fight opens it, by the user's own keys.
    tick_seconds = 0.2

    def __init__(self) -> None:
        super().__init__(settings.load())
        self.animation_level = "none"
        for theme in themes.OURS:
            self.register_theme(theme)
        with blaming(settings.path(), "theme"):
            name = pick("theme", self.settings.theme, ["dark", "light", *BUILTIN_THEMES])
        self.theme = themes.PLAIN if self.no_color else name
        self._styled = self.theme
        self.stylesheet.set_variables(self.get_css_variables())
        with blaming(settings.path(), "keys"):
            self.keys = keymap(self.settings.keys)

    def suit_terminal(self) -> None:
        """Before it runs in a real one."""
        if self.console.color_system == "256":
            for theme in themes.in_256_colours():
                self.register_theme(theme)
            self.stylesheet.set_variables(self.get_css_variables())

    def _build_driver(self, *given: Any, **named: Any) -> Driver:
        driver = super()._build_driver(*given, **named)
        write = driver.write
        driver.write = lambda data: write(spacing_marks.pinned(data))  # type: ignore[method-assign]
        return driver

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return themes.variables(self.current_theme)

    def refresh_css(self, animate: bool = True) -> None:
        """Only for a new theme: Textual would read every stylesheet twice on starting."""
        if self._styled != self.theme:
            self._styled = self.theme
            super().refresh_css(animate)

    def get_key_display(self, binding: Binding) -> str:
        known = key_name(binding.key)
        return binding.key_display or (
            known if known != binding.key else super().get_key_display(binding)
        )

    # Each page is loaded only when it is opened.

    def open_start(self) -> None:
        from .screens.start import StartScreen

        self.close()
        self.open(StartScreen())

    def open_fight(self, keeper: Keeper) -> None:
        from .screens.fight import FightScreen

        self.close()
        self.open(FightScreen(self, keeper, self.keys))

    def open_campaign(self, path: Path) -> None:
        from .screens.campaign.ways import resume

        resume(self, path)

    def next_fight(self, last: Fight) -> None:
        from .screens.start import next_fight

        next_fight(self, last)

    def next_mission(self, last: Referee) -> None:
        from .screens.setup import mission_for

        mission_for(self, last)

    def on_mount(self) -> None:
        self.jobs.put_nowait(self.settle)
        self.set_interval(self.tick_seconds, self._tick_if_idle)
        if sys.platform != "win32" and not self.is_headless:
            # Through the loop, so that a signal never lands in the middle of a key or a save.
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, partial(self.exit, None, 128 + signal.SIGTERM))
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)

    async def tick(self) -> None:
        with self.guard():
            keeper = next((page.keeper for page in self.pages if page.keeper), None)
            if news := self.host.follow(keeper):
                self.announce(news, warning=not self.host.serving)
        await super().tick()

    async def settle(self) -> None:
        await super().settle()
        if self.pages and not self.is_headless and gc.get_count()[0] > _LITTER:
            self.screen.call_after_refresh(self._collect)

    def _collect(self) -> None:
        """Just after a frame, when a key is least likely to be kept waiting."""
        if self.jobs.empty():
            gc.collect()

    def _hang_up(self) -> None:
        self.close()  # Finishes the write in progress.
        os._exit(128 + signal.SIGHUP)  # There is no terminal left to restore.

    def on_unmount(self) -> None:
        self.close()
        self.host.close()

    def _handle_exception(self, error: Exception) -> None:
        """A fault inside a widget has stopped it, so the app ends, with its fight saved."""
        told = report(getattr(error, "error", error))
        self.close()
        self.farewell.append(told)
        self.exit(return_code=1)


def launch(keeper: Keeper | None = None) -> RoundkeeperApp:
    """The app at its first page: the fight if one is given, or else the start screen."""
    app = RoundkeeperApp()
    if keeper:
        app.open_fight(keeper)
    else:
        app.open_start()
    return app


def campaign(path: Path) -> RoundkeeperApp:
    """The app where a campaign was left."""
    app = RoundkeeperApp()
    app.open_campaign(path)
    return app


def watch(path: Path) -> RoundkeeperApp:
    """The app as the players' view of a save."""
    from .screens.watch import WatchScreen

    app = RoundkeeperApp()
    app.open(WatchScreen(path))
    return app


def run_app(app: RoundkeeperApp) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise RoundkeeperError(
            "the app needs a terminal; in a pipe, use 'roundkeeper run' or 'show'"
        )
    app.suit_terminal()
    gc.freeze()  # Otherwise collecting walks every module and rule.
    gc.enable()
    app.run()
    for line in app.farewell:
        print(printable(line))
    return app.return_code or int(app.failed)
