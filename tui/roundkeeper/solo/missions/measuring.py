"""Finds the rung of a ladder that the party beats as often as is wanted, by playing fights.

Each is played where all before it put the answer, but for the last few, which are still under way
so that no core waits. Only counts bound the search, so a seed repeats.
"""

import math
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple

from ...engine.base.text import pick
from .curve import Curve
from .draws import Draws
from .trials import LANES, FightAt, Trial, Trials

Progress = Callable[[float], object]
DIFFICULTIES = {"easy": 0.9, "fair": 0.7, "hard": 0.5, "deadly": 0.3}  # The share won.
_USUAL_TURNS = 40  # In a fight of four against four.
_FEWEST, _MOST = 0.7, 1.5  # Of the usual number of fights, however long or short they are.
_AHEAD = 3, 6  # Fights under way: few while each result may move the search, and then more.
_REFIT = 12  # The curve is fitted again whenever the fights have grown by one in so many.
_ALIKE = 0.1  # Fights at a rung whose chance is this near count towards the risks.
_FAVOUR = 0.03  # A favoured rung may be so much farther off than the best.


def difficulty_named(word: str) -> str:
    return pick("difficulty", word, DIFFICULTIES)


class Odds(NamedTuple):
    """Judged from fights at one strength of the enemy and those around it."""

    chance: float
    doubt: float  # The truth is this near, 19 times in 20.
    fights: int
    risks: dict[str, float]  # The share in which each fell, of those who ever did.

    def __str__(self) -> str:
        return (
            f"about {self.chance:.0%}, give or take {self.doubt * 100:.0f}, "
            f"judged from {self.fights} fights at and around this strength"
        )


class Search:
    """`sizes` has the logarithm of each rung's worth, and `even` is a guess at an even fight's."""

    def __init__(
        self, sizes: list[float], even: float, wanted: float, favoured: int | None = None
    ) -> None:
        self.curve, self.wanted, self.favoured = Curve(sizes, math.log(even)), wanted, favoured
        self.played: list[Trial] = []
        self._fit()

    def _fit(self) -> None:
        self.estimates, self._fitted = self.curve.estimates(), len(self.played)
        off = [abs(one.chance - self.wanted) for one in self.estimates]
        self.best = min(range(len(off)), key=lambda n: off[n] - _FAVOUR * (n == self.favoured))

    def _learn(self, trial: Trial) -> None:
        self.played.append(trial)
        self.curve.add(trial.rung, trial.won)
        if len(self.played) >= self._fitted * (1 + 1 / _REFIT):
            self._fit()

    def _spent(self, count: int, fights: int) -> float:
        """The share of the work that so many fights come to, if they go as those so far."""
        turns = sum(one.turns for one in self.played)
        length = turns / len(self.played) / _USUAL_TURNS if self.played else 1
        return count / fights * max(1 / _MOST, min(length, 1 / _FEWEST))

    def _is_clear(self, fights: int) -> bool:
        """As well as the most fights would know an even one. A lopsided one is known sooner."""
        known = self.estimates[self.best].error <= 0.5 / math.sqrt(_MOST * fights)
        return known and len(self.played) >= fights / 2

    def run(self, fight_at: FightAt, seed: int, fights: int, progress: Progress) -> Odds:
        """`fights` is the work allowed, in fights of usual length. `best` is then the answer."""
        ahead, taken, done = deque[tuple[int, Future[Trial]]](), [0.0] * LANES, 0.0
        with Trials(fight_at, Draws(seed, "fights").below(2**31)) as trials:
            while True:
                while (
                    len(ahead) < min(_AHEAD[0] + len(self.played) // 4, _AHEAD[1])
                    and self._spent(len(self.played) + len(ahead), fights) < 1
                    and not self._is_clear(fights)
                ):
                    lane = _freest(taken, len(self.played), [lane for lane, _ in ahead])
                    ahead.append((lane, trials.begin(self.best, lane)))
                if not ahead:
                    return self._odds()
                lane, next_ = ahead.popleft()
                progress(done := max(done, min(1, self._spent(len(self.played), fights))))
                while wait([next_], 0.05).not_done:
                    progress(done)
                self._learn(trial := next_.result())
                taken[lane] += trial.turns

    def _odds(self) -> Odds:
        self._fit()
        found = self.estimates[self.best]
        apart = [abs(self.estimates[one.rung].chance - found.chance) for one in self.played]
        limit = max(_ALIKE, sorted(apart)[len(apart) // 3])
        alike = [one for one, gap in zip(self.played, apart, strict=True) if gap <= limit]
        fallen = Counter(name for one in alike for name in one.fallen)
        risks = {name: count / len(alike) for name, count in fallen.items()}
        return Odds(found.chance, 2 * found.error, len(self.played), risks)


def _freest(taken: list[float], played: int, waiting: list[int]) -> int:
    """The lane that should be done first, by the turns that it has `taken` and has yet to."""
    each = sum(taken) / played if any(taken) else 1
    return min(range(LANES), key=lambda lane: taken[lane] + each * waiting.count(lane))
