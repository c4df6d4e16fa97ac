"""From dice to a wound, as plain arithmetic. Play, the odds and the opponents all go by it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import floor
from operator import mul
from typing import NamedTuple

_NEGLIGIBLE = 1e-12


class Throw(NamedTuple):
    """Dice, each by its sides, and what is added to them."""

    sides: tuple[int, ...]
    bonus: float

    @property
    def mean(self) -> float:
        return self.bonus + (sum(self.sides) + len(self.sides)) / 2

    def less(self, other: "Throw") -> "Throw":
        """Taking away a d6 is the same as adding one and taking away 7."""
        turned = sum(other.sides) + len(other.sides)
        return Throw(self.sides + other.sides, self.bonus - other.bonus - turned)


class Scale(NamedTuple):
    """The ruleset's figures between a hit and its wound."""

    bounds: tuple[float, ...]  # The most that each level of wound takes, but for the last.
    per_point: float
    round_up: bool

    def margin_bonus(self, margin: float) -> float:
        # Results move in half points, so a half-point margin can only round down or up.
        return floor(margin + 0.5 * self.round_up) * self.per_point

    def level(self, past: float) -> int:
        return bisect_left(self.bounds, past)


def hits(margin: float, ties: bool) -> bool:
    return margin > 0 or (ties and margin == 0)


def scaled(past: float, times: float) -> float:
    """What is past resistance, multiplied and rounded down to a half point."""
    return past if times == 1 else floor(2 * max(0, past) * times) / 2


@lru_cache(maxsize=256)
def _ways(sides: tuple[int, ...]) -> list[int]:
    """How many throws give each total."""
    ways = [1]
    for most in sides:
        ways = [sum(ways[max(total - most, 0) : total]) for total in range(len(ways) + most)]
    return ways


@lru_cache(maxsize=256)
def _spread(sides: tuple[int, ...]) -> list[tuple[int, float]]:
    ways = _ways(sides)
    every = sum(ways)
    return [(total, n / every) for total, n in enumerate(ways) if n / every > _NEGLIGIBLE]


def ends(throw: Throw) -> tuple[float, float]:
    return throw.bonus + len(throw.sides), throw.bonus + sum(throw.sides)


def share(throw: Throw, good: Callable[[float], object]) -> float:
    """The chance of a result that is `good`. It is 0 or 1 only where that is certain."""
    ways = _ways(throw.sides)
    found = sum(n for total, n in enumerate(ways) if n and good(total + throw.bonus))
    return 1 if found == sum(ways) else min(found / sum(ways), 1 - _NEGLIGIBLE)


def to_hit(lead: Throw, ties: bool) -> Fraction:
    """`lead` is the attack less what it is rolled against."""
    ways = _ways(lead.sides)
    good = sum(n for total, n in enumerate(ways) if hits(total + lead.bonus, ties))
    return Fraction(good, sum(ways))


@lru_cache(maxsize=4096)
def by_band(bounds: tuple[float, ...], throw: Throw) -> list[float]:
    """The chance of each row of a table of bands."""
    found = [0.0] * (len(bounds) + 1)
    for total, chance in _spread(throw.sides):
        found[bisect_left(bounds, total + throw.bonus)] += chance
    return found


@lru_cache(maxsize=2048)
def _margins(scale: Scale, lead: Throw, ties: bool) -> dict[float, float]:
    """The chance of a hit whose margin adds each figure to the damage."""
    found = defaultdict[float, float](float)
    for total, chance in _spread(lead.sides):
        if hits(margin := total + lead.bonus, ties):
            found[scale.margin_bonus(margin)] += chance
    return found


@lru_cache(maxsize=8192)
def _levels(scale: Scale, sides: tuple[int, ...], bonus: float, times: float) -> list[float]:
    """The chance of each level of wound from these dice."""
    found = [0.0] * (len(scale.bounds) + 1)
    for total, chance in _spread(sides):
        found[scale.level(scaled(total + bonus, times))] += chance
    return found


@lru_cache(maxsize=32_768)
def by_wound(scale: Scale, lead: Throw, ties: bool, past: Throw, times: float) -> list[float]:
    """The chance of a hit with each level of wound, from none up. The rest is a miss.

    `past` is the damage roll with no margin, less all that is taken off it.
    """
    margins = _margins(scale, lead, ties)
    rows = [_levels(scale, past.sides, past.bonus + more, times) for more in margins]
    found = [sum(map(mul, margins.values(), level)) for level in zip(*rows, strict=True)]
    return found or [0.0] * (len(scale.bounds) + 1)
