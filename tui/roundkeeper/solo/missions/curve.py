"""What fights at some rungs of a ladder say of the party's chance at every rung.

The odds are taken to fall from each rung to the next by an unknown amount, on average in proportion
to the worth that is added. So a fight tells most about its neighbours, and the curve may have flats
and cliffs. That is a hidden Markov chain, and a pass each way along it gives the exact posterior.
"""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

_GRAIN = 0.2
_LEVELS = [_GRAIN * n for n in range(-25, 26)]  # The log odds that a rung can have.
_CHANCES = [1 / (1 + math.exp(-level)) for level in _LEVELS]
_SLOPES = (3, 5.5, 10)  # How sharply the log odds may fall with the logarithm of worth.
_DOUBT = 0.3  # How far off the first guess may be, as a logarithm.
_LEAST_STEP = 0.01
Weights = list[float]  # One for each level.
_ANY = [1.0] * len(_LEVELS)


class Estimate(NamedTuple):
    chance: float
    error: float  # Its standard deviation.


def _times(one: Weights, other: Weights) -> Weights:
    return list(map(mul, one, other))


def _onward(weights: Weights, stay: float) -> Weights:
    """At the next rung: each level stays with this chance, or else falls one and tries again."""
    passing = list(accumulate(weights[::-1], lambda above, own: own + (1 - stay) * above))[::-1]
    return [passing[0], *(stay * one for one in passing[1:])]


def _back(fit: Weights, stay: float) -> Weights:
    """How well each level suits the next rung's `fit`."""
    return list(accumulate(fit, lambda below, own: stay * own + (1 - stay) * below))


class _Arm:
    """The rungs from one of them upward, along which the levels can only fall."""

    def __init__(self, fits: list[Weights], sizes: list[float], slope: float) -> None:
        steps = (max(_LEAST_STEP, abs(b - a)) for a, b in pairwise(sizes))
        self.stays, self.fits = [1 / (1 + slope * step / _GRAIN) for step in steps], fits
        self.beyond = [_ANY]  # For each rung, how well its levels suit the fights above it.
        for fit, stay in zip(fits[:0:-1], self.stays[::-1], strict=True):
            self.beyond.insert(0, _back(_times(fit, self.beyond[0]), stay))

    def weights(self, first: Weights) -> Iterator[Weights]:
        """For each rung but the first, given all else that is known of that one."""
        for stay, fit, beyond in zip(self.stays, self.fits[1:], self.beyond[1:], strict=True):
            first = _times(_onward(first, stay), fit)
            yield _times(first, beyond)


class Curve:
    """`sizes` has the logarithm of each rung's worth, and `even` a guess at an even fight's."""

    def __init__(self, sizes: list[float], even: float) -> None:
        self.sizes, self.even = sizes, even
        self._fits = [_ANY] * len(sizes)

    def add(self, rung: int, won: bool) -> None:
        likely = [chance if won else 1 - chance for chance in _CHANCES]
        fit = _times(self._fits[rung], likely)
        most = max(fit)
        self._fits[rung] = [one / most + 1e-12 for one in fit]

    def _weights(self, slope: float) -> list[Weights]:
        """The ladder below the first guess is an arm too, with its levels upside down."""
        sizes, fits = self.sizes, self._fits
        root = min(range(len(sizes)), key=lambda n: abs(sizes[n] - self.even))
        guess = NormalDist(max(-4, min(4, slope * (self.even - sizes[root]))), slope * _DOUBT)
        edges = [0.0, *(guess.cdf(level + _GRAIN / 2) for level in _LEVELS[:-1]), 1.0]
        own = _times([b - a for a, b in pairwise(edges)], fits[root])
        up = _Arm(fits[root:], sizes[root:], slope)
        down = _Arm([fit[::-1] for fit in fits[root::-1]], sizes[root::-1], slope)
        from_above, from_below = _times(own, up.beyond[0]), _times(own, down.beyond[0][::-1])
        below = [one[::-1] for one in down.weights(from_above[::-1])][::-1]
        return [*below, _times(from_below, up.beyond[0]), *up.weights(from_below)]

    def estimates(self) -> list[Estimate]:
        found = []
        for each in zip(*map(self._weights, _SLOPES), strict=True):
            weights = [sum(level) for level in zip(*each, strict=True)]
            total, moment = sum(weights), _times(weights, _CHANCES)
            mean, square = sum(moment) / total, sum(_times(moment, _CHANCES)) / total
            found.append(Estimate(mean, math.sqrt(max(0, square - mean**2))))
        return found
