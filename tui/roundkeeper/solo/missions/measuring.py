"""Finds the rung of a ladder that the party beats as often as is wanted, by playing fights.

Every fight, at whatever rung, is evidence for one curve of the chance against the force's worth.
The next few are played where that curve puts the answer. Only counts bound it, so a seed repeats.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from ...engine.base.text import pick
from ...engine.ruleset.rules import Rules
from ...engine.state.fight import PLAYERS, Fight
from ..forecast import Forecast
from .draws import Draws

Progress = Callable[[float], object]
DIFFICULTIES = {"easy": 0.9, "fair": 0.7, "hard": 0.5, "deadly": 0.3}  # The share won.
_SHARES = (0.05, 0.075, 0.1, 0.125, 0.15, 0.2, 0.3)  # Of the fights, for each try.
_SLOPES = (2, 3.5, 5.5, 9)  # How sharply the odds fall with the logarithm of worth.
_DOUBT = 0.5  # How far off the first guess may be, as a logarithm.
_FLUKE = 0.02
_FAR = 0.3  # Fights at a rung this far away count for less than half, as the curve is no law.


def difficulty_named(word: str) -> str:
    return pick("difficulty", word, DIFFICULTIES)


@dataclass
class Tally:
    fights: int = 0
    won: int = 0
    fallen: Counter[str] = field(default_factory=Counter)

    @property
    def chance(self) -> float:
        return self.won / self.fights

    def bears_out(self, wanted: float) -> bool:
        """The true chance is within 15 points of it, by two standard errors."""
        error = math.sqrt(wanted * (1 - wanted) / self.fights)
        return abs(self.chance - wanted) + 2 * error <= 0.15


def _chance(size: float, even: float, slope: float) -> float:
    return _FLUKE + (1 - 2 * _FLUKE) / (1 + math.exp(min(50, slope * (size - even))))


def _expected(
    sizes: list[float], guess: float, tried: dict[int, Tally], near: float
) -> list[float]:
    """The chance at each rung, over all the curves that fit what has been played."""
    curves = [(guess + step / 20, slope) for step in range(-60, 61) for slope in _SLOPES]
    logs = []
    for even, slope in curves:
        log = -0.5 * ((even - guess) / _DOUBT) ** 2
        for rung, tally in tried.items():
            chance, lost = _chance(sizes[rung], even, slope), tally.fights - tally.won
            trust = 1 / (1 + ((sizes[rung] - near) / _FAR) ** 2)
            log += trust * (tally.won * math.log(chance) + lost * math.log(1 - chance))
        logs.append(log)
    best = max(logs)
    likely = [
        (math.exp(log - best), c) for log, c in zip(logs, curves, strict=True) if log > best - 6
    ]
    total = sum(weight for weight, _ in likely)
    return [sum(weight * _chance(size, *c) for weight, c in likely) / total for size in sizes]


class Search:
    """`worths` are the rungs', and `even` is a guess at the one that is won half the time."""

    def __init__(
        self, fight_at: Callable[[int], tuple[Rules, Fight]], worths: list[float], even: float
    ) -> None:
        self.fight_at, self.sizes = fight_at, [math.log(worth) for worth in worths]
        self.guess = math.log(even)
        self.tried: dict[int, Tally] = {}

    def run(self, wanted: float, seed: int, fights: int, progress: Progress) -> tuple[int, Tally]:
        draws, near, done = Draws(seed, "fights"), self.guess, 0.0
        # Even counts keep two cores busy.
        counts = [count for share in _SHARES if (count := 2 * round(share * fights / 2))] or [
            fights
        ]
        for count in counts:
            rung = self._nearest(wanted, near, range(len(self.sizes)))
            forecast = Forecast(*self.fight_at(rung), count, draws.below(2**31))
            try:
                while forecast.running:
                    progress((done + forecast.done) / sum(counts))
                    forecast.wait(0.05)
            finally:
                if forecast.running:
                    forecast.cancel()
            summary, tally = forecast.summary(), self.tried.setdefault(rung, Tally())
            tally.fights += summary.fights
            tally.won += summary.wins.get(PLAYERS, 0)
            tally.fallen.update({risk.name: risk.fallen for risk in summary.risks})
            if tally.bears_out(wanted):
                return rung, tally
            near, done = self.sizes[rung], done + count
        known = [n for n, tally in self.tried.items() if tally.fights >= max(counts) * 2 // 3]
        rung = self._nearest(wanted, near, known)
        return rung, self.tried[rung]

    def _nearest(self, wanted: float, near: float, among: range | list[int]) -> int:
        """A rung's own fights count for more than the curve, once there are enough of them."""
        expected = _expected(self.sizes, self.guess, self.tried, near)
        for rung, tally in self.tried.items():
            expected[rung] = (tally.won + 24 * expected[rung]) / (tally.fights + 24)
        return min(among, key=lambda rung: abs(expected[rung] - wanted))
