"""Which equipment a unit has in working order. Its figures are in rulesets/mwii/gear."""

from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Held
from . import body
from .common import me
from .weapons import Weapon

# What the slots of each are called, by feature.
SLOTS = {
    "case": "CASE",
    "case-ii": "CASE II",
    "ecm": "ECM",
    "masc": "MASC",
    "supercharger": "Supercharger",
    "targeting-computer": "Targeting Computer",
    "artemis-iv": "Artemis IV",
    "artemis-v": "Artemis V",
}
STEALTH = "stealth-armor"


def _held(who: Combatant, id: str) -> list[Held]:
    """A unit's own feature of the same name brings its own rules."""
    return [held for held in who.features if held.id == id and not (held.lost or held.own)]


def has(who: Combatant, id: str) -> bool:
    return bool(who.features and _held(who, id))


def works(who: Combatant, id: str) -> bool:
    """For what needs power, and stops at its first critical."""
    if not has(who, id) or lasting.find(who, "shutdown"):
        return False
    return not (id in SLOTS and body.lost(who, SLOTS[id]))


def slot_for(id: str, weapon: str) -> str:
    return f"{SLOTS[id]} ({weapon})" if weapon else SLOTS[id]


def serves(who: Combatant, id: str, weapon: Weapon) -> bool:
    """One that is fitted to no weapon serves them all."""
    return any(
        held.weapon in ("", weapon["name"]) and not body.lost(who, slot_for(id, held.weapon))
        for held in _held(who, id)
    )


def stealthy(who: Combatant) -> bool:
    return bool(lasting.find(who, STEALTH)) and works(who, "ecm")


def casing(who: Combatant, location: str) -> str:
    """The best form of CASE there, if any. One with no slot anywhere guards the side torsos."""
    slots = who.stats["slots"]
    for id in ("case-ii", "case") if who.features else ():
        places = [place for place, items in slots.items() if SLOTS[id] in items]
        if has(who, id) and location in (places or ("lt", "rt")):
            return id
    return "case" if has(who, "clan-case") else ""


def gyro_hits(who: Combatant) -> int:
    """Those that count: a heavy-duty gyro shrugs off its first."""
    hits = body.parts_hit(who, "Gyro")
    return hits and hits - has(who, "heavy-duty-gyro")


@function("gyro_hits")
def _gyro_hits(scope: Scope) -> int:
    return gyro_hits(me(scope))


@function("equipped")
def _equipped(scope: Scope, id: str, who: Combatant | None = None) -> bool:
    return works(who or me(scope), id)
