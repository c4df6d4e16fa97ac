"""A vehicle's state under the full rules: its locations, its speed, its turret and its crew."""

from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from . import weapons
from .common import me, table, this_round
from .weapons import Weapon

SIDES = ("front", "right", "left", "rear")
TURRET = "turret"
LOCATIONS = (*SIDES, TURRET)
# By hexside, clockwise from straight ahead.
SIDE_AT = ("front", "right", "right", "rear", "left", "left")
STUNNED = "crew-stunned"
BLIND = 4  # Sensor hits.
TURNED = "turret-turned"


def crits(who: Combatant) -> list[str]:
    found: list[str] = who.stats.get("crits", [])
    return found


def cruise(who: Combatant) -> int:
    """After damage. One with a single strength figure has lost none."""
    if "engine" in crits(who):
        return 0
    return max(0, int(who.stats["walk"] - who.stats.get("cruise_lost", 0)))


def driving(ref: Referee, who: Combatant) -> int:
    """What damage adds to its Piloting."""
    crew = sum(table(ref, "driving").get(crit, 0) for crit in crits(who))
    return int(who.stats["driving_penalty"] + crew)


def turret_stuck(who: Combatant) -> str:
    if TURRET not in who.stats["armor"]:
        return "no turret"
    if "turret-lock" in crits(who) or "engine" in crits(who):
        return "turret locked"
    return "turret jammed" if "turret-jam" in crits(who) else ""


def turret_fault(ref: Referee, who: Combatant) -> str:
    """Why the turret cannot turn now."""
    return turret_stuck(who) or "its turret has turned" * bool(this_round(ref, who, TURNED))


def hexside(degrees: float) -> int:
    return int((degrees + 30) // 60) % 6


def unpowered(who: Combatant, weapon: Weapon) -> bool:
    return "engine" in crits(who) and weapons.is_energy(weapon)


def silenced(who: Combatant) -> str:
    if crits(who).count("sensors") >= BLIND:
        return "sensors destroyed"
    return "crew stunned" if lasting.find(who, STUNNED) else ""


def jammed(who: Combatant) -> list[Weapon]:
    """Those that a critical has jammed. An autocannon that can jam by itself has it noted."""
    return [
        weapon
        for weapon in weapons.carried(who)
        if weapon.get("jammed")
        and not weapon["destroyed"]
        and (weapon.get("rule") not in ("ultra", "rotary") or f"jam {weapon['name']}" in crits(who))
    ]


def has_jam(who: Combatant) -> bool:
    return bool(jammed(who)) or turret_stuck(who) == "turret jammed"


def unjam(ref: Referee, who: Combatant) -> None:
    """A turret that has been freed locks at its next jam."""
    for weapon in jammed(who):
        weapon["jammed"] = False
        ref.log(f"{who.name}'s {weapon['name']} is clear.", "effect")
    if turret_stuck(who) == "turret jammed":
        ref.log(f"{who.name}'s turret turns again.", "effect")
    kept = [crit for crit in crits(who) if not crit.startswith("jam ")]
    who.stats["crits"] = ["turret-freed" if crit == "turret-jam" else crit for crit in kept]


@function("cruise_of")
def _cruise_of(scope: Scope, who: Combatant) -> int:
    return cruise(who)


@function("crit_count")
def _crit_count(scope: Scope, *names: str) -> int:
    return sum(crit in names for crit in crits(me(scope)))


@function("unsteady")
def _unsteady(scope: Scope) -> bool:
    weapon = weapons.in_hand(scope)
    return weapon is not None and f"stabilizer {weapon['location']}" in crits(me(scope))


@function("driving")
def _driving(scope: Scope) -> int:
    return driving(scope.ref, me(scope))


@function("turret_fault")
def _turret_fault(scope: Scope) -> str:
    return turret_fault(scope.ref, me(scope))


@function("hull_hits")
def _hull_hits(scope: Scope) -> int:
    """The criticals that still tell, for the roster."""
    who = me(scope)
    marked = [crit for crit in crits(who) if crit != "turret-freed" and not crit.startswith("jam ")]
    return len(marked) + len(jammed(who)) + sum(w["destroyed"] for w in weapons.carried(who))
