"""The mean of a damage roll after a target's defences, over every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import prod

import msgspec

from ...engine.base import dice
from ...engine.combat import rolls
from . import damage_dice, defences, gear
from .defences import Amounts, Defences, Guards
from .riders import Part

# Beyond these, each roll is taken at its average, so that a wild figure cannot stall the odds.
_MOST_PIPS, _MOST_WAYS = 130, 3000


class Blow(msgspec.Struct, frozen=True):
    """One damage roll as it reaches one target."""

    parts: tuple[Part, ...]
    words: tuple[str, ...]
    critical: bool = False
    overkill: bool = False
    several: bool = False
    reliable: int = 0
    main: str = "kinetic"


class Mean(msgspec.Struct, frozen=True):
    damage: float = 0  # With the burn.
    burn: float = 0
    heat: float = 0


def is_exact(parts: tuple[Part, ...]) -> bool:
    pips: Counter[str] = Counter()
    for part in parts:
        pips[part.type] += sum(dice.parse(part.dice).sides)
    return pips.total() <= _MOST_PIPS and prod(n + 1 for n in pips.values()) <= _MOST_WAYS


def _totals(part: Part, blow: Blow, exact: bool) -> dict[float, float]:
    wanted = dice.parse(part.dice)
    if not exact:
        return {rolls.mean(part.dice): 1}
    wanted, lift = damage_dice.doubled(wanted) if blow.critical and wanted.terms else wanted, 0
    notation = str(wanted)
    if blow.overkill and wanted.terms:
        # A die that never stays on 1 is one a size smaller, plus 1.
        terms = [term._replace(sides=max(1, term.sides - 1)) for term in wanted.terms]
        lift = sum(term.sign * term.keep for term in wanted.terms if term.sides > 1)
        notation = f"{''.join(map(str, terms))}+{wanted.bonus}"
    return {total + lift: float(p) for total, p in dice.distribution(notation).items()}


@lru_cache(maxsize=1024)
def _ways(blow: Blow) -> list[tuple[Amounts, float]]:
    by_type: dict[str, dict[int, float]] = {}
    exact = is_exact(blow.parts)
    for part in blow.parts:
        before, now = by_type.get(part.type, {0: 1.0}), dict[int, float]()
        for total, chance in _totals(part, blow, exact).items():
            amount = damage_dice.counted(part, total, blow.several)
            for so_far, share in before.items():
                now[so_far + amount] = now.get(so_far + amount, 0) + chance * share
        by_type[part.type] = now
    found = []
    for way in product(*(spread.items() for spread in by_type.values())):
        amounts = {kind: max(0, n) for kind, (n, _) in zip(by_type, way, strict=True)}
        found.append((gear.made_up(amounts, blow.reliable, blow.main), prod(p for _, p in way)))
    return found


def guarded(blow: Blow, against: Defences, guards: Callable[[Amounts], Guards]) -> Mean:
    damage = burn = heat = 0.0
    for amounts, chance in _ways(blow):
        landing = defences.as_it_lands(against, amounts)
        taken = defences.reduce(against, landing, blow.words, guards(landing)).taken
        damage += chance * (sum(taken.values()) - taken.get("heat", 0))
        burn += chance * taken.get("burn", 0)
        heat += chance * taken.get("heat", 0)
    return Mean(damage, burn, heat)


@lru_cache(maxsize=4096)
def plain(blow: Blow, against: Defences) -> Mean:
    return guarded(blow, against, lambda amounts: {})
