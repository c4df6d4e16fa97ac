"""What the game keeps in the engine's open tables. The keys are part of the save format."""

# These are asked millions of times, and `typing.cast` is a call of its own.

from typing import NotRequired, TypedDict

from ...engine.runtime.scope import Scope
from ...engine.state import fight
from ...engine.state.fight import Act, Combatant


class Weapon(TypedDict):
    """One mode of a weapon: its name, and the ruleset's `weapon_stats`."""

    name: str
    ap: int
    attack: float
    parry: float
    damage: float
    type: str
    skill: str
    item: str
    hands: int
    reach: int
    range: int
    no_st: bool
    shield: bool
    missile: bool
    thrown: bool
    unarmed: bool
    action_only: bool
    worn: str
    ready: bool
    lodged_in: str
    lodged_wound: str


def carried(who: Combatant) -> list[Weapon]:
    return who.weapons  # type: ignore[return-value]


def weapon_named(who: Combatant, name: str) -> Weapon | None:
    return who.weapon(name)  # type: ignore[return-value]


def weapon_of(scope: Scope) -> Weapon | None:
    return scope.weapon  # type: ignore[return-value]


def untyped(weapon: Weapon | None) -> fight.Weapon | None:
    return weapon  # type: ignore[return-value]


class Marks(TypedDict, total=False):
    """A maneuver's parameters, and what the rules note on it as it goes."""

    aim: str
    dice: int
    damage_dice: int
    difficulty: float
    degrees: str
    hexes: int
    back: bool
    # On an attack.
    defence: str  # The maneuver that answered it, or "counter".
    guard: list[str]  # What that was made with.
    defence_dice: int
    defence_toggles: dict[str, bool]
    rolled: float  # The attack's result, until the other side has rolled.
    beaten: bool  # The table said that the attack which met it hit.
    # On anything that steps.
    closed_on: list[str]  # With no map, the foes whom it came nearer.
    struck_by: list[str]  # Those who have taken the opening that it gave.
    # On a fast draw.
    fumbled: bool
    unseen: bool


def marks(act: Act) -> Marks:
    return act.values  # type: ignore[return-value]


def toggles(act: Act) -> dict[str, bool]:
    """Its choices of yes or no, among which are those for optional features."""
    return {id: value for id, value in act.values.items() if isinstance(value, bool)}


class Blow(TypedDict):
    """A hit from the moment that it lands until its Soak, pain and knock-back are over."""

    level: str
    place: str
    type: str
    by: str
    weapon: str
    blow: bool  # An attack dealt it, and not the GM.
    act: NotRequired[int]  # That attack.
    basic: NotRequired[float]  # The damage before resistance, where that is known.
