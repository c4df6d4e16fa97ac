"""A weapon's figures, as the ruleset's `weapon_stats` declare them."""

# These are asked millions of times, and `typing.cast` is a call of its own.

from typing import NotRequired, TypedDict

from ...engine.runtime.scope import Scope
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
    # Copies of the first release's ruleset have none of the rest.
    rule: NotRequired[str]
    medium_damage: NotRequired[int]
    long_damage: NotRequired[int]
    group: NotRequired[int]
    to_hit: NotRequired[int]
    one_shot: NotRequired[bool]
    blast: NotRequired[int]
    explodes: NotRequired[int]
    computer: NotRequired[bool]
    vs_infantry: NotRequired[str]
    jammed: NotRequired[bool]
    spent: NotRequired[bool]


class Fired(Weapon, total=False):
    """A weapon's figures for one shot. Several shots at once are a rack of that size."""

    load: str  # The type of its bin, with any kind.
    burst: int  # Shots fired.


def carried(who: Combatant) -> list[Weapon]:
    return who.weapons  # type: ignore[return-value]


def named(who: Combatant, name: str) -> Weapon | None:
    return who.weapon(name)  # type: ignore[return-value]


def used_in(who: Combatant, act: Act) -> list[Weapon]:
    return [weapon for name in act.weapons if (weapon := named(who, name))]


def in_hand(scope: Scope) -> Weapon | None:
    """The one that a rule is asking about."""
    return scope.weapon  # type: ignore[return-value]


def holding(scope: Scope, weapon: Weapon | None) -> Scope:
    return scope.holding(weapon)  # type: ignore[arg-type]


def full_damage(weapon: Weapon) -> int:
    return weapon["damage"] * max(1, weapon["missiles"])


def vs_infantry(weapon: Weapon) -> str:
    return weapon.get("vs_infantry") or ("missile" if weapon["missiles"] else "direct")


def is_energy(weapon: Weapon) -> bool:
    """Ours: a gun or an AMS that needs no ammo, or a plasma weapon."""
    armed = weapon["long"] or weapon["type"] == "ams"
    unfed = armed and not (weapon["ammo"] or weapon.get("one_shot"))
    return bool(unfed) or weapon.get("rule", "").startswith("plasma")
