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
from .chances import Scale

HOOKS = ("resistance", "taken")


class Resisting(NamedTuple):
    scope: Scope
    resistance: list[Applied]
    taken: list[Applied]

    @property
    def resists(self) -> float:
        return modifiers.total(self.resistance)

    @property
    def off(self) -> float:
        """All that comes off the damage, before it is multiplied."""
        return self.resists - modifiers.total(self.taken)

    @property
    def times(self) -> float:
        return prod(one.value for one in self.taken if one.unit == TIMES)


def of(
    ref: Referee,
    who: Combatant,
    place: str,
    type: str = "",
    attack: Act | None = None,
    amount: float = 0,
) -> Resisting:
    """Rules see the blow's type and location in `action.types`."""
    attack = attack or Act("", "")
    noted = attack.values | {"amount": amount, "types": [word for word in (type, place) if word]}
    scope = Scope.of(ref, msgspec.structs.replace(attack, values=noted))
    scope.me, scope.target = who, ref.find(attack.who)
    # The attacker's weapon is left out of resistance, whose ST would else go by its `no_st`.
    resistance = modifiers.applying(scope.holding(None), "resistance")
    if armour := who.stats["armour_at"].get(place, who.stats["armour"]):
        resistance.append(Applied("armour", armour))
    return Resisting(scope, resistance, modifiers.applying(scope, "taken"))


@lru_cache(maxsize=64)
def bounds(rules: Rules, table: str) -> tuple[float, ...]:
    return tuple(row[0] for row in rules.file.tables[table][:-1])


def scale(ref: Referee) -> Scale:
    per_point = ref.rules.lookup("figures", "damage_per_point")
    return Scale(bounds(ref.rules, "wound"), per_point, ref.setting("round_margin_up"))
