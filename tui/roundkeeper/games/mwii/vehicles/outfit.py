"""Checks a vehicle's record sheet, and fills in whatever it leaves out."""

from ....engine.base.errors import Mistake
from ....engine.base.text import pick, whole
from ....engine.runtime.referee import Referee
from ....engine.state.fight import Combatant
from .. import hull, weapons
from ..common import table, tenths
from ..hull import LOCATIONS, SIDES, TURRET
from ..weapons import Weapon

_CRITS = ("driver", "commander", "engine", "sensors", "turret-jam", "turret-freed", "turret-lock")


def prepare(ref: Referee, who: Combatant) -> None:
    stats = who.stats
    for id in ("slots", "damaged"):
        if stats[id]:
            raise Mistake(f"only a 'Mech has {id}; take it out")
    stats["hp"] = who.max["hp"] = 0
    stats["motive"] = stats["motive"] or "tracked"
    if stats["motive"] not in (known := table(ref, "motive_types")):
        raise Mistake(f"motive: a vehicle is not {stats['motive']!r}; give {', '.join(known)}")
    _armor(who)
    _structure(who)
    for weapon in weapons.carried(who):
        _mount(who, weapon)
    _read_crits(who)
    hits = (pick("motive hit", str(word), table(ref, "driving")) for word in stats["motive_hits"])
    stats["motive_hits"] = list(dict.fromkeys(hits))


def _points(who: Combatant, id: str) -> dict[str, int]:
    given = who.stats[id].items()
    return {pick("location", key, LOCATIONS): whole(n, f"{id}.{key}") for key, n in given}


def _armor(who: Combatant) -> None:
    """A side that is left out has none."""
    given, full = _points(who, "armor"), _points(who, "armor_full")
    places = LOCATIONS if TURRET in given else SIDES
    armor = who.stats["armor"] = {place: given.get(place, 0) for place in places}
    who.stats["armor_full"] = {place: max(n, full.get(place, 0)) for place, n in armor.items()}


def _structure(who: Combatant) -> None:
    """A new tonnage keeps the damage already taken."""
    most = max(1, tenths(who.stats["tonnage"], 1))
    full = dict.fromkeys(who.stats["armor"], most)
    was = full | _points(who, "structure_full")
    now = was | _points(who, "structure")
    who.stats["structure"] = {
        place: now[place] and min(most, max(1, now[place] + most - was[place])) for place in full
    }
    who.stats["structure_full"] = full


def _mount(who: Combatant, weapon: Weapon) -> None:
    places = who.stats["armor"]
    if not weapon["location"] or weapon["type"] == "plain":
        weapon["location"] = "rear" if weapon["rear"] else TURRET if TURRET in places else "front"
    if weapon["location"] not in (*places, "body"):
        fix = "give armor.turret" if weapon["location"] == TURRET else f"give {', '.join(places)}"
        raise Mistake(f"weapon {weapon['name']!r}: it has no {weapon['location']}; {fix}")


def _read_crits(who: Combatant) -> None:
    known = [*_CRITS, *(f"stabilizer {place}" for place in LOCATIONS)]
    jams = {f"jam {weapon['name']}" for weapon in weapons.carried(who) if weapon.get("jammed")}
    found = list[str]()
    for word in map(str, hull.crits(who)):
        if word.startswith("jam "):
            found += [word] * (word in jams)
        elif (crit := pick("critical", word, known)) not in found or crit == "sensors":
            found.append(crit)
    who.stats["crits"] = found
