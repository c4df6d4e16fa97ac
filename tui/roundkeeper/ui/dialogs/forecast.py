"""The forecast on the screen. It runs on while its page is closed."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import ProgressBar

from ...engine import Fight, RoundkeeperError, Rules
from ...solo import chart, forecast
from ..shell import Shell
from ..text import Piece, Row, name_cell, widest, wrap
from .reader import Reader

_MORE = 5  # How many times as many fights "more" plays.


class Forecaster:
    """Holds the one forecast of a fight or a set-up. `key` is the one that shows it."""

    def __init__(self, shell: Shell, source: Callable[[], tuple[Rules, Fight]], key: str) -> None:
        self.shell, self.source, self.key = shell, source, key
        self.forecast: forecast.Forecast | None = None
        self.seen = True  # Whether its result has been on the screen.
        self._told = 0

    def start(self, more: bool = False) -> None:
        fights = self.forecast.fights * _MORE if more and self.forecast else forecast.USUAL_FIGHTS
        rules, fight = self.source()
        fights = min(fights, forecast.MOST_FIGHTS)
        fresh = forecast.Forecast(rules, fight, fights, until_clear=not more)
        self.cancel()
        self.forecast, self.rules, self.seen = fresh, rules, False
        self.when = f"{rules.word('round')} {fight.round}" if fight.round else "the start"
        self.shell.run_worker(partial(self._follow, fresh), "forecast", thread=True)

    def _follow(self, running: forecast.Forecast) -> None:
        running.wait()
        self.shell.call_later(self.shell.soon, partial(self._ended, running))

    def _ended(self, ended: forecast.Forecast) -> None:
        watched = any(isinstance(page, ForecastPage) for page in self.shell.pages)
        if ended is self.forecast and not (self.seen or watched):
            summary = ended.summary()
            wins = ", ".join(f"{side} {summary.share(n):.0%}" for side, n in summary.wins.items())
            shown = f" {self.key} shows it." * bool(self.key)
            self.shell.announce(f"Forecast from {self.when}: {wins}.{shown}")

    def show(self) -> None:
        """One that is still running, or has not been read, is shown rather than begun again."""
        if self.seen and not self.progress():
            self.start()
        self.shell.open(ForecastPage(self))

    def cancel(self) -> None:
        self.seen = True
        if self.forecast:
            self.forecast.cancel()

    def progress(self) -> str:
        one = self.forecast
        return f"{one.done * 100 // one.fights}%" if one and one.running else ""

    def tick(self) -> bool:
        before, self._told = self._told, self.forecast.done if self.forecast else 0
        return before != self._told

    def rows(self, width: int) -> list[Row]:
        assert self.forecast
        running, total = self.forecast.running, self.forecast.fights
        self.seen |= not running
        try:
            summary = self.forecast.summary()
        except RoundkeeperError as error:
            return wrap(f"✗ {error}", width, "bad")
        count = f"{summary.fights:,}" + f" of {total:,}" * (summary.fights < total)
        stopped = ", cancelled" * (summary.fights < total and not running)
        stopped += ", enough for a clear answer" * self.forecast.clear
        rows = [[Piece(f"{count} fights from {self.when}{stopped}", "bold")]]
        sections = chart.sections(self.rules, summary) if summary.fights else {}
        names = widest((bar.label for bars in sections.values() for bar in bars), 20)
        sides = sorted(summary.wins, key=lambda side: side != "players")
        tones, room = {side: f"side{n % 4}" for n, side in enumerate(sides)}, width - names - 23
        for heading, bars in sections.items():
            rows += [[], [Piece(heading, "dim bold")]]
            for bar in bars:
                full = round(bar.share * room)
                drawn = Piece("▆" * full, tones.get(bar.side, "dim"))
                rest = Piece("·" * (room - full), "faint"), Piece(f" {bar.figure}", "bold")
                rows.append([Piece(f"  {name_cell(bar.label, names)} "), drawn, *rest])
        return [
            *rows,
            [],
            *(row for note in summary.notes for row in wrap(note, width, "dim", "  ")),
        ]


class ForecastPage(Reader):
    DEFAULT_CSS = """
    ForecastPage > Vertical { align: center middle; }
    ForecastPage Prose, ForecastPage ProgressBar { width: 100%; max-width: 120; }
    ForecastPage ProgressBar { padding: 0 2; }
    """

    def __init__(self, forecaster: Forecaster) -> None:
        super().__init__({"Forecast": forecaster.rows})
        self.forecaster, self.bar = forecaster, ProgressBar(1, show_eta=False)

    def compose(self) -> ComposeResult:
        yield Vertical(self.bar, self.text)
        yield self.said
        yield self._hints

    def redraw(self) -> None:
        one = self.forecaster.forecast
        assert one
        self.bar.update(total=one.fights, progress=one.done)
        self.bar.display, self.stale = one.running, True
        super().redraw()
        self.text.styles.max_height = max(self.text.box.height, 26)

    def key(self, key: str) -> bool:
        if key == "x":
            self.forecaster.cancel()
        elif key in ("m", "r"):
            self.forecaster.start(more=key == "m")
        return key in ("x", "m", "r") or super().key(key)

    def hints(self) -> list[tuple[str, str]]:
        if self.forecaster.progress():
            return [("↑↓", "scroll"), ("x", "cancel"), ("escape", "back, while it runs")]
        more = ("m", f"{_MORE} times as many")
        return [("↑↓", "scroll"), more, ("r", "again, from now"), ("escape", "back")]
