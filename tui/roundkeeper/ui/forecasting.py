"""The forecast on the screen. It runs on while its page is closed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..engine import Fight, RoundkeeperError, Rules
from .drawing import Box, Piece, Row, name_cell, widest, wrap
from .picker import Reader
from .shell import Shell

if TYPE_CHECKING:
    from ..solo.forecast import Forecast

_MORE = 5  # How many times as many fights "more" plays.


def _bar(share: float, width: int, tone: str) -> Row:
    full = round(share * width)
    return [Piece("▆" * full, tone), Piece("·" * (width - full), "faint")]


class Forecaster:
    """Holds the one forecast of a fight or a set-up."""

    def __init__(self, source: Callable[[], tuple[Rules, Fight]]) -> None:
        self.source = source
        self.forecast: Forecast | None = None
        self.seen = True  # Whether its result has been on the screen.
        self._told: tuple[int, bool] = 0, False

    @property
    def running(self) -> bool:
        return self.forecast is not None and self.forecast.running

    def start(self, more: bool = False) -> None:
        from ..solo import forecast  # Slow to load, and most fights never need it.

        fights = self.forecast.fights * _MORE if more and self.forecast else forecast.USUAL_FIGHTS
        rules, fight = self.source()
        fresh = forecast.Forecast(rules, fight, min(fights, forecast.MOST_FIGHTS))
        self.cancel()
        self.forecast, self.rules, self.seen, self._told = fresh, rules, False, (0, True)
        self.when = f"{rules.word('round')} {fight.round}" if fight.round else "the start"

    def show(self, shell: Shell) -> None:
        """One that is still running, or has not been read, is shown rather than begun again."""
        if self.seen:
            self.start()
        shell.open(_Page(self))

    def cancel(self) -> None:
        if self.forecast:
            self.forecast.cancel()

    def progress(self) -> str:
        forecast = self.forecast
        return f"{forecast.done * 100 // forecast.fights}%" if forecast and forecast.running else ""

    def tick(self, shell: Shell, key: str) -> bool:
        """`key` is the one that shows it."""
        if self.forecast is None or self._told == (now := (self.forecast.done, self.running)):
            return False
        self._told = now
        if not now[1] and not self.seen and not isinstance(shell.modes[-1], _Page):
            summary = self.forecast.summary()
            wins = ", ".join(f"{side} {summary.share(n):.0%}" for side, n in summary.wins.items())
            shell.say(f"Forecast from {self.when}: {wins}. {key} shows it.", "good")
        return True

    def rows(self, width: int) -> list[Row]:
        from ..solo import chart

        assert self.forecast
        running = self.running
        self.seen = not running
        try:
            summary = self.forecast.summary()
        except RoundkeeperError as error:
            return wrap(f"✗ {error}", width, "bad")
        total = self.forecast.fights
        count = f"{summary.fights:,}" + f" of {total:,}" * (summary.fights < total)
        stopped = ", cancelled" * (summary.fights < total and not running)
        rows = [[Piece(f"{count} fights from {self.when}{stopped}  ", "bold")]]
        rows[0] += _bar(summary.fights / total, 20, "key") * running
        sections = chart.sections(self.rules, summary) if summary.fights else {}
        names = widest((bar.label for bars in sections.values() for bar in bars), 20)
        sides = sorted(summary.wins, key=lambda side: side != "players")
        tones = {side: f"side{n % 4}" for n, side in enumerate(sides)}
        for heading, bars in sections.items():
            rows.append([Piece(heading, "title")])
            rows += [
                [
                    Piece(f"  {name_cell(bar.label, names)} "),
                    *_bar(bar.share, min(50, width - names - 23), tones.get(bar.side, "dim")),
                    Piece(f" {bar.figure}"),
                ]
                for bar in bars
            ]
        return rows + [row for note in summary.notes for row in wrap(note, width, "dim", "  ")]


class _Page(Reader):
    def __init__(self, forecaster: Forecaster) -> None:
        super().__init__({"Forecast": forecaster.rows})
        self.forecaster = forecaster

    def box(self, width: int) -> Box:
        return Box(self.title, self.forecaster.rows(width))

    def key(self, key: str) -> None:
        if key == "x":
            self.forecaster.cancel()
        elif key in ("m", "r"):
            self.forecaster.start(more=key == "m")
        else:
            super().key(key)

    def hints(self) -> list[tuple[str, str]]:
        if self.forecaster.running:
            return [("↑↓", "scroll"), ("x", "cancel"), ("escape", "back, while it runs")]
        more = ("m", f"{_MORE} times as many")
        return [("↑↓", "scroll"), more, ("r", "again, from now"), ("escape", "back")]
