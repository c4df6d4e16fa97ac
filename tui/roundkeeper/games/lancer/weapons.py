"""The types of a Lancer weapon and of an action's `data`, which the engine holds as tables."""

# These are asked millions of times, and `typing.cast` is a call of its own.

from typing import Literal, NotRequired, TypedDict

from ...engine.actions import parts
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.schema.ruleset import Action
from ...engine.state import fight
from ...engine.state.fight import Act, Combatant

Area = Literal["line", "cone", "blast", "burst"]


class Weapon(TypedDict):
    """Its name, and the ruleset's `weapon_stats`."""

    name: str
    size: str
    type: str
    mount: str
    profile_of: str
    damage: str
    bonus: str
    range: int
    threat: int
    thrown: int
    line: int
    cone: int
    blast: int
    burst: int
    attack_bonus: int
    attacks: int
    accurate: int
    inaccurate: int
    ap: bool
    arcing: bool
    seeking: bool
    smart: bool
    loading: bool
    ordnance: bool
    overkill: bool
    reliable: int
    knockback: int
    limited: int
    recharge: int
    heat_self: str
    inflicts: str
    save: str
    tags: list[str]
    effect: str
    loaded: bool
    charged: bool
    spent: int
    destroyed: bool
    # The first release's ruleset has none of these.
    targets: NotRequired[int]
    forces: NotRequired[str]
    all_or_nothing: NotRequired[bool]


class ActionData(TypedDict, total=False):
    """What is read from an action's `data` as it stands. `gear.figures_of` reads the rest."""

    system: str
    core_power: bool
    overshield: int
    npc_damage: str  # A table of damage by tier.
    damage: str
    inflicts: str
    save: str
    limited: int
    recharge: int
    heat_self: str


def typed(weapon: fight.Weapon) -> Weapon:
    return weapon  # type: ignore[return-value]


def plain(weapon: Weapon) -> fight.Weapon:
    return weapon  # type: ignore[return-value]


def carried(who: Combatant) -> list[Weapon]:
    return who.weapons  # type: ignore[return-value]


def chosen(ref: Referee, act: Act) -> list[Weapon]:
    return parts.weapons(ref, act)  # type: ignore[return-value]


def in_hand(scope: Scope) -> Weapon | None:
    return scope.weapon  # type: ignore[return-value]


def data_of(action: Action) -> ActionData:
    return action.data  # type: ignore[return-value]
