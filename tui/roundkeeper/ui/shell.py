"""The stack of things on screen. The top one gets every key."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.cells import cell_len

from ..engine import RoundkeeperError
from ..storage.reports import report
from ..storage.settings import Settings
from .drawing import Box, Piece, Row, Ruler, ends, fit, flow, hint, inert, joined, toned, wrap

SMALLEST = (60, 16)
_KEY_NAMES = {"enter": "⏎", "escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→"}


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key)


def _is_key(hinted: str) -> bool:
    """Hints such as '1-9' and '↑↓' stand for several keys, so a click cannot press them."""
    return hinted not in ("1-9", "1-6", "A-Z", "←↑↓→", "↑↓", "←→", "↓", "type")


def _phrases(message: Row, width: int) -> list[Row]:
    """A message on as many lines as it needs. A key stays beside what it does."""
    phrases: list[Row] = []
    for piece in message:
        if phrases and phrases[-1][-1].tone == "key":
            phrases[-1].append(piece)
        else:
            phrases.append([piece])
    return flow(phrases, width, "")


def _filled(rows: list[Row], width: int, height: int) -> list[Row]:
    return [fit(row, width) for row in [*rows, *[[]] * height][:height]]


class Mode:
    """Something that takes keys: a page, or a panel that a page shows beneath itself."""

    shell: Shell
    page = False

    def key(self, key: str) -> None:
        raise NotImplementedError

    def box(self, width: int) -> Box:
        """What to show, for a box whose inside is `width` wide."""
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str]]:
        """Keys and what they do, for the footer."""
        return []

    def paste(self, text: str) -> None:
        """Pasted text is never taken as commands, so only a mode with a field uses it."""

    def tick(self) -> bool:
        """Called a few times a second. True if the screen should be drawn again."""
        return False

    def bookmark(self) -> Callable[[], None]:
        """How to take back whatever happens next, should it end in a fault of ours."""
        return lambda: None

    def closed(self) -> None:
        pass

    def header(self, width: int) -> Row | None:
        return None

    def status(self) -> Row:
        """One line above the footer, when there is no message."""
        return []

    def body(self, width: int, height: int, panel: Mode | None) -> list[Row]:
        """A page's own box, above the panel that is open on it."""
        if panel is None:
            return self.box(width - 4).draw(width, height)
        lower = panel.box(width - 4)
        rows = min(lower.height, height - 5)
        return inert(self.box(width - 4).draw(width, height - rows)) + lower.draw(width, rows)

    def close(self) -> None:
        self.shell.remove(self)


class Shell:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.modes: list[Mode] = []
        self.message: Row = []
        self.farewell: list[str] = []
        self.failed = False
        self.wake: Callable[[], object] = lambda: None  # Asks for a frame, from any thread.
        self.rows: list[Row] = []  # The last frame, which is what a click lands on.

    def open(self, mode: Mode) -> None:
        mode.shell = self
        self.modes.append(mode)

    def remove(self, mode: Mode) -> None:
        """Close `mode` and whatever was opened on top of it."""
        while mode in self.modes:
            self.modes.pop().closed()

    def close(self) -> None:
        if self.modes:
            self.remove(self.modes[0])

    def say(self, text: str, tone: str = "dim") -> None:
        self.message = [Piece(text[:1].upper() + text[1:], tone)]

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        bookmarks = [mode.bookmark() for mode in self.modes]
        try:
            yield
        except RoundkeeperError:
            raise
        except Exception:
            for go_back in bookmarks:
                go_back()
            raise

    def attempt(self, action: Callable[[], object]) -> None:
        """Nothing that goes wrong may close the app or show a traceback."""
        self.message = []
        try:
            with self._all_or_nothing():
                action()
        except RoundkeeperError as error:
            self.message = [Piece("✗ " + " ".join(str(error).split("\n")), "bad")]
        except Exception as error:
            self.message = [Piece(report(error), "bad")]

    def press(self, key: str) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.attempt(self.close)
        elif self.modes:
            self.attempt(lambda: self.modes[-1].key(key))

    def paste(self, text: str) -> None:
        if self.modes:
            self.attempt(lambda: self.modes[-1].paste(text))

    def click(self, x: int, y: int) -> None:
        for piece in self.rows[y] if y < len(self.rows) else ():
            if (x := x - cell_len(piece.text)) < 0:
                if isinstance(piece.click, Ruler):
                    self.attempt(partial(piece.click.at, x + cell_len(piece.text)))
                elif piece.click:
                    self.attempt(piece.click)
                return

    def tick(self) -> bool:
        try:
            with self._all_or_nothing():
                ticked = [mode.tick() for mode in self.modes[:]]
            return any(ticked)
        except RoundkeeperError as error:
            self.say(str(error), "bad")
        except Exception as error:
            self.say(report(error), "bad")
        return True

    def frame(self, width: int, height: int) -> list[Row]:
        if not self.modes or width < SMALLEST[0] or height < SMALLEST[1]:
            rows = wrap(
                "Roundkeeper needs {}×{} or more; enlarge the window.".format(*SMALLEST), width
            )
        else:
            try:
                self.rows = _filled(self._frame(width, height), width, height)
                return self.rows
            except Exception as error:
                problem = str(error) if isinstance(error, RoundkeeperError) else report(error)
                rows = wrap(
                    f"This cannot be shown. {problem} Keys still work: esc, u, q.", width, "bad"
                )
        self.rows = _filled(rows, width, height)
        return self.rows

    def _frame(self, width: int, height: int) -> list[Row]:
        top = self.modes[-1]
        page = next(mode for mode in reversed(self.modes) if mode.page)
        header = next(filter(None, (mode.header(width) for mode in reversed(self.modes))), None)
        header = header or ends([Piece(" Roundkeeper", "bold")], [], width)
        told = _phrases(self.message, width - 2)[:4]
        hints = [
            hint(key_name(k), text, partial(top.key, k) if _is_key(k) else None)
            for k, text in top.hints()
        ]
        # The last hints are the help and the way out, so they stay when the others do not fit.
        kept = -2 if len(hints) > 8 else -1
        hints, last = hints[:kept], [Piece("  "), *joined(hints[kept:]), Piece(" ")]
        room = width - 1 - sum(len(piece.text) for piece in last)
        footer = ends([Piece(" "), *next(iter(flow(hints, room)), [])], last, width)
        body = page.body(width, height - 2 - max(1, len(told)), None if top is page else top)
        # After the body, since it says what the body had no room for.
        status = [[Piece(" "), *row] for row in told or [top.status() or page.status()]]
        return [toned(header, "bar"), *body, *status, toned(footer, "bar")]
