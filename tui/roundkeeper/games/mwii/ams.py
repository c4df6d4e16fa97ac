"""Anti-missile systems: each engages the first missile hit of a round from its own arc."""

from collections.abc import Collection

from ...engine.effects import lasting
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Act, Combatant
from . import ammo, body, facing, hull, weapons
from .common import add_heat, mark, this_round
from .weapons import Weapon

BEACONS = ("narc", "inarc")


def _is_missile(shot: Weapon) -> bool:
    """Ours: a mortar's shells are not."""
    rule = shot.get("rule")
    return rule in BEACONS or (weapons.vs_infantry(shot) == "missile" and rule != "mortar")


def ready(
    ref: Referee, who: Combatant, target: Combatant, act: Act, shot: Weapon, busy: Collection[str]
) -> Weapon | None:
    """The one of the target's that would engage this shot, if those `busy` cannot."""
    for system in weapons.carried(target):
        if (
            system["type"] == "ams"
            and _is_missile(shot)
            and system["name"] not in busy
            and body.works(target, system)
            and ammo.loaded(target, system)
            and not hull.unpowered(target, system)
            and not (system.get("jammed") or lasting.find(target, "shutdown"))
            and not this_round(ref, target, f"engaged:{system['name']}")
        ):
            way = facing.bearing_back(ref, who, target, act)
            if facing.covers(target, system["location"], system["rear"], way, facing.twist(target)):
                return system
    return None


def engage(ref: Referee, target: Combatant, system: Weapon, what: str) -> None:
    mark(ref, target, f"engaged:{system['name']}")
    ammo.spend(target, system)
    add_heat(ref, target, "weapons", system["heat"])
    ref.log(f"{target.name}'s {system['name']} engages the {what}.", "effect")
