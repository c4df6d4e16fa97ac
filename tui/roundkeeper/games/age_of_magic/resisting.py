"""What stands between the damage rolled and the wound: resistance, and damage taken."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

import msgspec

from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.ruleset.hooks import TIMES
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant
from . import steadiness
from .chances import Scale


class Resisting(NamedTuple):
    resistance: list[Applied]
    taken: list[Applied]
    resists: float
    off: float  # All that comes off the damage, before it is multiplied.
    times: float
    scope: Scope | None = None  # Left out of one that is kept.


def of(
    ref: Referee,
    who: Combatant,
    place: str,
    type: str = "",
    attack: Act | None = None,
    amount: float = 0,
) -> Resisting:
    """Rules see the blow's type and location in `action.types`."""
    known = steadiness.known(ref, who) if ref.unattended and not ref.hooked else None
    kept: Resisting | None = known.sums.get(key := ("resists", place)) if known else None
    if kept:
        return kept  # One who is steady resists every blow to a place alike.
    attack = attack or Act("", "")
    noted = attack.values | {"amount": amount, "types": [word for word in (type, place) if word]}
    scope = Scope.of(ref, msgspec.structs.replace(attack, values=noted))
    scope.me, scope.target = who, ref.find(attack.who)
    # The attacker's weapon is left out of resistance, whose ST would else go by its `no_st`.
    resistance = modifiers.applying(scope.holding(None), "resistance")
    if armour := who.stats["armour_at"].get(place, who.stats["armour"]):
        resistance.append(Applied("armour", armour))
    taken, resists = modifiers.applying(scope, "taken"), modifiers.total(resistance)
    times = prod(one.value for one in taken if one.unit == TIMES)
    found = Resisting(resistance, taken, resists, resists - modifiers.total(taken), times)
    if known:
        known.sums[key] = found
    return found._replace(scope=scope)


@lru_cache(maxsize=64)
def bounds(rules: Rules, table: str) -> tuple[float, ...]:
    return tuple(row[0] for row in rules.file.tables[table][:-1])


def scale(ref: Referee) -> Scale:
    return _scale(ref.rules, ref.setting("round_margin_up"))


@lru_cache(maxsize=16)
def _scale(rules: Rules, round_up: bool) -> Scale:
    return Scale(bounds(rules, "wound"), rules.lookup("figures", "damage_per_point"), round_up)
