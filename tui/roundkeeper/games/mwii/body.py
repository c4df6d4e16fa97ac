"""A unit's locations and slots, and what of them still works."""

from ...engine.formulas.calls import function, functions
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from . import weapons
from .common import me
from .weapons import Weapon

LOCATIONS = ("hd", "ct", "lt", "rt", "la", "ra", "ll", "rl")
TORSOS = ("ct", "lt", "rt")
FACES = (*LOCATIONS, "ct_rear", "lt_rear", "rt_rear")
INWARD = {"la": "lt", "ra": "rt", "ll": "lt", "rl": "rt", "lt": "ct", "rt": "ct"}
# A quad keeps its front legs where a biped has arms, so one set of tables serves both.
QUAD_NAMES = {"la": "fll", "ra": "frl", "ll": "rll", "rl": "rrl"}
LEG_PARTS = ("Hip", "Upper Leg", "Lower Leg", "Foot")
SPLITS_FROM = 8  # Only a weapon of this many slots may lie in two locations.
EMPTY = "-"
SINK, DOUBLE_SINK, JET = "Heat Sink", "Double Sink", "Jump Jet"
# The two slots of an improved jet share a numbered name.
IMPROVED_JET = "Improved Jet"
# A critical that falls on one of these is rolled again.
_BULK = ("Endo Steel", "Ferro-Fibrous", "Ferro-Lamellor", "Stealth Armor", "TSM", "Industrial TSM")
SKIPPED = frozenset((EMPTY, "CASE", "CASE II", *_BULK))


def is_mech(who: Combatant) -> bool:
    return who.kind == "mech"


def is_vehicle(who: Combatant) -> bool:
    """Under the full rules, and not with one strength figure."""
    return who.kind == "vehicle" and bool(who.stats["armor"])


def is_platoon(who: Combatant) -> bool:
    """The same for infantry."""
    return who.kind == "infantry" and bool(who.stats.get("squad_size"))


def is_located(who: Combatant) -> bool:
    """Whether hits on it have locations."""
    return who.kind == "mech" or is_vehicle(who)


def unlisted(who: Combatant) -> bool:
    """With only the plain weapon there is no record of what it carries, so it may try anything."""
    return {weapon["type"] for weapon in who.weapons} <= {"plain"}


def label(who: Combatant, location: str) -> str:
    return (QUAD_NAMES.get(location, location) if who.stats["quad"] else location).upper()


def legs(who: Combatant) -> tuple[str, ...]:
    return ("la", "ra", "ll", "rl") if who.stats["quad"] else ("ll", "rl")


def capacity(who: Combatant, location: str) -> int:
    return 6 if location == "hd" or location in legs(who) else 12


def gone(who: Combatant, location: str) -> bool:
    return bool(who.stats["structure"].get(location) == 0)


def intact_slots(who: Combatant, location: str) -> list[int]:
    """The numbers, from 1, of the filled slots that have not been hit."""
    return [
        number
        for number, item in enumerate(who.stats["slots"][location], 1)
        if item not in SKIPPED and f"{location} {number}" not in who.stats["damaged"]
    ]


def hit_slots(who: Combatant) -> list[tuple[str, str]]:
    """The location and contents of each damaged slot, in the locations that are still there."""
    slots, structure = who.stats["slots"], who.stats["structure"]
    return [
        (entry[:2], slots[entry[:2]][int(entry[3:]) - 1])
        for entry in who.stats["damaged"]
        if structure[entry[:2]]
    ]


def lost_slots(who: Combatant) -> list[tuple[str, str]]:
    """The damaged slots, and everything that went with a lost location."""
    found = hit_slots(who) if who.stats["damaged"] else []
    if 0 in who.stats["structure"].values():
        for location, items in who.stats["slots"].items():
            if who.stats["structure"].get(location) == 0:
                found += [(location, item) for item in items]
    return found


def lost(who: Combatant, part: str, location: str = "") -> int:
    slots, structure, count = who.stats["slots"], who.stats["structure"], 0
    for entry in who.stats["damaged"]:
        place = entry[:2]
        if location in ("", place) and structure[place]:
            count += slots[place][int(entry[3:]) - 1] == part
    if 0 in structure.values():
        for place in [location] if location else slots:
            count += 0 if structure.get(place) != 0 else slots[place].count(part)
    return count


def has_part(who: Combatant, part: str, location: str) -> bool:
    return part in who.stats["slots"].get(location, ()) and not lost(who, part, location)


def parts_hit(who: Combatant, *parts: str) -> int:
    return sum([item in parts for _, item in hit_slots(who)]) if who.stats["damaged"] else 0


def legs_lost(who: Combatant) -> int:
    whole = 0 not in who.stats["structure"].values()
    return 0 if whole else list(map(who.stats["structure"].get, legs(who))).count(0)


def lamed(who: Combatant) -> int:
    """Legs lost beyond those that it can spare: a quad still stands on three."""
    lost = legs_lost(who)
    return lost and lost - int(who.stats["quad"])


def works(who: Combatant, weapon: Weapon) -> bool:
    structure = who.stats["structure"]
    if weapon["destroyed"] or 0 not in structure.values():
        return not weapon["destroyed"]
    # A big gun may be split over two locations, and is lost with either.
    for place, points in structure.items():
        if not points and (
            place == weapon["location"] or weapon["name"] in who.stats["slots"].get(place, ())
        ):
            return False
    return True


def count_sinks(slots: list[tuple[str, str]]) -> int:
    """A double sink fills several slots that share one name."""
    doubles = {slot for slot in slots if slot[1].startswith(DOUBLE_SINK)}
    return len(doubles) + sum(item == SINK for _, item in slots)


def jets_lost(who: Combatant) -> int:
    slots = lost_slots(who)
    improved = {slot for slot in slots if slot[1].startswith(IMPROVED_JET)}
    return len(improved) + sum(item == JET for _, item in slots)


def points_left(who: Combatant) -> int:
    stats = who.stats
    return int(sum(stats["armor"].values()) + sum(stats["structure"].values()) + stats["hp"])


def points_full(who: Combatant) -> int:
    stats = who.stats
    return int(
        sum(stats["armor_full"].values()) + sum(stats["structure_full"].values()) + who.max["hp"]
    )


@function("mounts")
def _mounts(scope: Scope, type: str) -> bool:
    who = me(scope)
    return any(
        weapon["type"] in (type, "plain") and works(who, weapon) for weapon in weapons.carried(who)
    )


_SIDES = {"l": "left", "r": "right", "c": "centre"}
_LIMBS = {"a": "arm", "l": "leg", "t": "torso"}


@function("locations_gone")
def _locations_gone(scope: Scope) -> list[str]:
    """In words. A quad has front legs where a biped has arms."""
    who = me(scope)
    gone = [place for place, points in who.stats["structure"].items() if not points]
    if not is_mech(who):
        return gone
    limbs = _LIMBS | ({"a": "front leg", "l": "rear leg"} if who.stats["quad"] else {})
    return ["head" if at == "hd" else f"{_SIDES[at[0]]} {limbs[at[1]]}" for at in gone]


@function("weapon_gone")
def _weapon_gone(scope: Scope) -> bool:
    weapon = weapons.in_hand(scope)
    return weapon is not None and not works(me(scope), weapon)


@function("parts_gone")
def _parts_gone(scope: Scope) -> list[str]:
    """What criticals have hit, but for weapons and what went with its location."""
    who = me(scope)
    stats, slots = who.stats, (slot.split() for slot in who.stats["damaged"])
    hit = [stats["slots"][at][int(n) - 1] for at, n in slots if stats["structure"][at]]
    return [part for part in hit if not who.weapon(part)] + list(stats["crits"])


@function("structure_lost")
def _structure_lost(scope: Scope, location: str) -> int:
    stats = me(scope).stats
    return int(stats["structure_full"].get(location, 0) - stats["structure"].get(location, 0))


functions(
    unlisted=lambda scope: unlisted(me(scope)),
    parts_lost=lambda scope, part, location="": lost(me(scope), part, location),
    parts_hit=lambda scope, *parts: parts_hit(me(scope), *parts),
    lamed=lambda scope: lamed(me(scope)),
    points_left=lambda scope: points_left(me(scope)),
    points_full=lambda scope: points_full(me(scope)),
)
