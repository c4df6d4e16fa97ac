"""What an opponent makes of a wound. Worth is in hundredths of a fighter put out."""

from functools import lru_cache

from ...engine.ruleset.rules import Rules
from . import chances, resisting
from .chances import Throw

# Our own weights: being put out, a point of impairment, what pain does, and knock-back.
OUT, KNOCKED, _IMPAIRED = 100, 2, 9
_PAINS = {"unconscious": OUT, "stunned": 25, "staggered": 6}


@lru_cache(maxsize=4096)
def wound_worths(rules: Rules, pains: tuple[Throw, ...], impairment: float) -> tuple[float, ...]:
    """Of each level, from none to fatal. `pains` has the pain roll for each of those between."""
    tables, found = rules.file.tables, [0.0]
    for (_, level), pain in zip(tables["wound"][1:-1], pains, strict=True):
        worse = _IMPAIRED * max(0.1, impairment - tables["impairment"][level])
        bands = zip(
            tables["pain"], chances.by_band(resisting.bounds(rules, "pain"), pain), strict=True
        )
        found.append(sum(p * min(OUT, worse + _PAINS.get(row[1], 0)) for row, p in bands))
    return (*found, OUT)


@lru_cache(maxsize=4096)
def soaked(rules: Rules, worths: tuple[float, ...], soak: Throw) -> tuple[float, ...]:
    """The same after a Soak."""
    odds = chances.by_band(resisting.bounds(rules, "soak"), soak)
    bands = list(zip(rules.file.tables["soak"], odds, strict=True))
    return tuple(
        sum(chance * worths[max(0, level - row[1])] for row, chance in bands)
        for level in range(len(worths))
    )
