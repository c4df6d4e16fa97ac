"""Finds the rung of a ladder that the party beats as often as is wanted, by playing fights.

Every fight, at whatever rung, is evidence for one curve of the chance against the force's worth.
The next few are played where that curve puts the answer. Only counts bound it, so a seed repeats.
"""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from operator import itemgetter

from ...engine.base.text import pick
from ...engine.ruleset.rules import Rules
from ...engine.state.fight import PLAYERS, Fight
from ..crew import Crew
from ..forecast import Forecast
from .draws import Draws

Progress = Callable[[float], object]
DIFFICULTIES = {"easy": 0.9, "fair": 0.7, "hard": 0.5, "deadly": 0.3}  # The share won.
_SHARES = (0.05, 0.075, 0.1, 0.125, 0.15, 0.2, 0.3)  # Of the fights, for each try.
_SLOPES = (2, 3.5, 5.5, 9)  # How sharply the odds fall with the logarithm of worth.
_DOUBT = 0.5  # How far off the first guess may be, as a logarithm.
_FLUKE = 0.02
_KNOWN = 30  # The curve is no law: it tells as much about a rung as this many fights there would.
_ODD = 0.004  # A whole rank for everyone is as bad as being six points off.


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


class Search:
    """`sizes` has each way of reckoning the rungs' worth, and `odd` what speaks against each rung.

    `even` is a guess at the worth that is won half the time.
    """

    def __init__(
        self,
        fight_at: Callable[[int], tuple[Rules, Fight]],
        sizes: list[list[float]],
        odd: list[float],
        even: float,
    ) -> None:
        self.fight_at, self.sizes, self.odd, self.guess = fight_at, sizes, odd, math.log(even)
        self.tried: dict[int, Tally] = {}

    def run(self, wanted: float, seed: int, fights: int, progress: Progress) -> tuple[int, Tally]:
        with Crew() as crew:
            return self._run(crew, wanted, seed, fights, progress)

    def _run(
        self, crew: Crew, wanted: float, seed: int, fights: int, progress: Progress
    ) -> tuple[int, Tally]:
        draws, done = Draws(seed, "fights"), 0
        # Even counts keep two cores busy.
        counts = [n for share in _SHARES if (n := 2 * round(share * fights / 2))] or [fights]
        for count in counts:
            rung = self._best(wanted, range(len(self.odd)))
            forecast = Forecast(*self.fight_at(rung), count, draws.below(2**31), crew=crew)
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
            done += count
        known = [n for n, tally in self.tried.items() if tally.fights >= max(counts) // 2]
        rung = self._best(wanted, known)
        return rung, self.tried[rung]

    def _curves(self) -> list[tuple[float, list[float], float, float]]:
        """Those that fit what has been played, each with its weight."""
        fitted = []
        for sizes, step, slope in product(self.sizes, range(-40, 41), _SLOPES):
            even = self.guess + step / 14
            log = -0.5 * ((even - self.guess) / _DOUBT) ** 2
            for rung, tally in self.tried.items():
                chance, lost = _chance(sizes[rung], even, slope), tally.fights - tally.won
                fit = tally.won * math.log(chance) + lost * math.log(1 - chance)
                log += fit / (1 + tally.fights / _KNOWN)
            fitted.append((log, sizes, even, slope))
        best = heapq.nlargest(400, fitted, key=itemgetter(0))
        return [(math.exp(one[0] - best[0][0]), *one[1:]) for one in best]

    def _best(self, wanted: float, among: Iterable[int]) -> int:
        """The least likely to be far off. A rung's own fights count beside the curve."""
        curves = self._curves()
        total = sum(curve[0] for curve in curves)

        def risk(rung: int) -> float:
            fitted = (
                sum(w * _chance(at[rung], even, slope) for w, at, even, slope in curves) / total
            )
            own = self.tried.get(rung, Tally())
            chance = (own.won + _KNOWN * fitted) / (own.fights + _KNOWN)
            doubt = wanted * (1 - wanted) / (own.fights + _KNOWN)
            return (chance - wanted) ** 2 + doubt + _ODD * self.odd[rung]

        return min(among, key=risk)
