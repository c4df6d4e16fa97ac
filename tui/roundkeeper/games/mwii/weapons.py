"""A weapon's figures, as the ruleset's `weapon_stats` declare them."""

from typing import TypedDict, cast

from ...engine.runtime.scope import Scope
from ...engine.state import fight
from ...engine.state.fight import Act, Combatant


class Weapon(TypedDict):
    name: str
    type: str
    location: str
    rear: bool
    damage: int  # For a rack, of each missile.
    missiles: int
    heat: int
    minimum: int
    short: int
    medium: int
    long: int
    twice: int
    once: bool
    ammo: str
    shots: int
    slots: int
    destroyed: bool


def carried(who: Combatant) -> list[Weapon]:
    return cast("list[Weapon]", who.weapons)


def named(who: Combatant, name: str) -> Weapon | None:
    return cast("Weapon | None", who.weapon(name))


def used_in(who: Combatant, act: Act) -> list[Weapon]:
    return [weapon for name in act.weapons if (weapon := named(who, name))]


def in_hand(scope: Scope) -> Weapon | None:
    """The one that a rule is asking about."""
    return cast("Weapon | None", scope.weapon)


def holding(scope: Scope, weapon: Weapon | None) -> Scope:
    return scope.holding(cast("fight.Weapon | None", weapon))


def full_damage(weapon: Weapon) -> int:
    return weapon["damage"] * max(1, weapon["missiles"])
