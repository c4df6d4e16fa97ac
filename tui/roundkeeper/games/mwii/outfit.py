"""Checks a unit's record sheet, and fills in whatever it leaves out."""

import math
from collections.abc import Iterable

from ...engine.base.errors import Mistake
from ...engine.base.text import fold, numbered, pick, whole
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Combatant
from . import ammo, body, equipment, fittings, troopers, vehicles, weapons
from .body import EMPTY, FACES, LOCATIONS
from .common import figure, table
from .weapons import Weapon

_WEAPON_PLACES = ("ra", "la", "rt", "lt", "ct", "hd", "rl", "ll")
_AMMO_PLACES = ("lt", "rt", "la", "ra", "ct", "ll", "rl", "hd")
_ENGINE_A_SINK = 25


@registry.prepare("mwii.prepare")
def prepare(ref: Referee, who: Combatant) -> None:
    for weapon in weapons.carried(who):
        _check_weapon(weapon)
        if weapon["type"] == troopers.SMALL_ARMS and not body.is_platoon(who):
            weapon["type"] = "other"
    _read_ammo(ref, who)
    fittings.imply(ref, who)
    if body.is_mech(who):
        who.stats["hp"] = who.max["hp"] = 0
        _structure(ref, who)
        _armor(ref, who)
        _slots(ref, who)
        _read_damage(who)
    else:
        _other_kind(ref, who)
        for type in _unsupplied(who, weapons.carried(who)):
            who.stats["ammo"][f"{type} {ammo.HOLD}"] = _a_ton(who, type)
    who.stats["ammo_full"] = _fullest(who, "ammo")
    for id in ("aimed", "dumped"):
        who.stats[id] = {key: whole(n, f"{id}.{key}") for key, n in who.stats[id].items()}


def _other_kind(ref: Referee, who: Combatant) -> None:
    if body.is_vehicle(who) and "motive" in who.stats:
        vehicles.outfit.prepare(ref, who)
        return
    for id in ("armor", "structure", "slots", "damaged"):
        if who.stats[id]:
            raise Mistake(f"only a 'Mech has {id}; take it out, and give hp for its strength")
    if body.is_platoon(who):
        troopers.outfit(ref, who)


def _check_weapon(weapon: Weapon) -> None:
    if not weapon["short"] <= weapon["medium"] <= weapon["long"]:
        raise Mistake(f"weapon {weapon['name']!r}: give short, medium and long in rising order")
    if weapon["type"] in ("srm", "lrm") and not weapon["missiles"] and not weapon.get("rule"):
        raise Mistake(f"weapon {weapon['name']!r} is a rack; give its size as missiles = 6")


def _location(word: str, known: Iterable[str]) -> str:
    if word in LOCATIONS and word in known:
        return word
    quad = {name: location for location, name in body.QUAD_NAMES.items()}
    return quad.get(fold(word)) or pick("location", word, known)


def _points(who: Combatant, id: str, known: Iterable[str]) -> dict[str, int]:
    return {_location(key, known): whole(n, f"{id}.{key}") for key, n in who.stats[id].items()}


def _fullest(who: Combatant, id: str) -> dict[str, int]:
    full = who.stats[f"{id}_full"]
    return {k: max(n, whole(full.get(k, 0), f"{id}_full.{k}")) for k, n in who.stats[id].items()}


def _structure(ref: Referee, who: Combatant) -> None:
    centre, side, arm, leg = ref.rules.lookup("structure", who.stats["tonnage"])
    front = leg if who.stats["quad"] else arm
    points = (figure(ref, "head_structure"), centre, side, side, front, front, leg, leg)
    full = dict(zip(LOCATIONS, points, strict=True))
    was = full | _points(who, "structure_full", LOCATIONS)
    now = was | _points(who, "structure", LOCATIONS)
    # A new tonnage keeps the damage already taken.
    who.stats["structure"] = {
        place: now[place] and min(most, max(1, now[place] + most - was[place]))
        for place, most in full.items()
    }
    who.stats["structure_full"] = full


def _armor(ref: Referee, who: Combatant) -> None:
    structure = who.stats["structure_full"]
    usual = {
        face: math.ceil(
            structure[face[:2]]
            * figure(ref, "armor_a_point" if face in LOCATIONS else "rear_armor_a_point")
        )
        for face in FACES
    }
    who.stats["armor"] = usual | {"hd": figure(ref, "head_armor")} | _points(who, "armor", FACES)
    who.stats["armor_full"] = _fullest(who, "armor")


def _read_ammo(ref: Referee, who: Combatant) -> None:
    own = [weapon["ammo"] for weapon in weapons.carried(who) if weapon["ammo"]]
    others = (weapon["ammo"] for weapon in ref.rules.file.weapons.values() if "ammo" in weapon)
    bins = {}
    for name, shots in who.stats["ammo"].items():
        found = ammo.BIN.fullmatch(name)
        if found is None or (found[2].lower() == ammo.HOLD) == body.is_mech(who):
            place = "lt" if body.is_mech(who) else ammo.HOLD
            raise Mistake(f'ammo: name the bin {name!r} by type and place, like "AC/10 {place}"')
        if (type := found[1]) not in own:
            type = ammo.spelled(type, own := [*own, *others])
        bins[f"{type} {found[2].lower()}{found[3] or ''}"] = whole(shots, f"ammo.{name}")
    who.stats["ammo"] = bins


def _unsupplied(who: Combatant, guns: list[Weapon]) -> list[str]:
    """The ammo type of each of these weapons that has no bin to draw on."""
    held = {ammo.parts_of(name)[0] for name in who.stats["ammo"]}
    dry = (w for w in guns if w["ammo"] and not any(ammo.kind_for(w, type) for type in held))
    return list(dict.fromkeys(weapon["ammo"] for weapon in dry))


def _a_ton(who: Combatant, type: str) -> int:
    weapon = next(weapon for weapon in weapons.carried(who) if weapon["ammo"] == type)
    if not weapon["shots"]:
        raise Mistake(f"weapon {weapon['name']!r} uses ammo; give shots, the number in a ton")
    return int(weapon["shots"])


def _read_slots(who: Combatant) -> dict[str, list[str]]:
    found = {}
    for word, items in who.stats["slots"].items():
        location = _location(word, LOCATIONS)
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise Mistake(f'slots.{word} must be a list of names, like ["Heat Sink", "-"]')
        while items and items[-1] == EMPTY:
            items.pop()
        if len(items) > (most := body.capacity(who, location)):
            raise Mistake(f"slots.{word} lists {len(items)} slots and has {most}; take some out")
        found[location] = items
    return found


def _frame(ref: Referee, who: Combatant, location: str) -> list[str]:
    limb = "leg" if location in body.legs(who) else "arm" if location[1] == "a" else "side"
    usual = list(table(ref, "frame")[location if location in ("hd", "ct") else limb])
    return fittings.frame(ref, who, location, usual) if who.features else usual


def _slots(ref: Referee, who: Combatant) -> None:
    given = _read_slots(who)
    slots = {
        place: given[place] if place in given else _frame(ref, who, place) for place in LOCATIONS
    }
    who.stats["slots"] = slots
    for weapon in weapons.carried(who):
        if weapon["location"] not in ("", *LOCATIONS):
            raise Mistake(f"weapon {weapon['name']!r}: give a 'Mech's location, such as ra or ct")
        if not weapon["location"]:
            weapon["location"] = next((p for p in slots if weapon["name"] in slots[p]), "")
    carried = [weapon for weapon in weapons.carried(who) if weapon["type"] != "none"]
    loose = [w for w in carried if w["name"] not in slots.get(w["location"], ())]
    for weapon in sorted(loose, key=lambda w: (not w["location"], -w["slots"])):
        if not _take_over(ref, who, weapon):
            _mount(who, weapon)
    for name in who.stats["ammo"]:
        location = ammo.parts_of(name)[1]
        if name not in slots[location] and not _fit(who, name, 1, [location]):
            raise Mistake(f"ammo: {location} has no free slot for {name!r}; move the bin")
    for type in _unsupplied(who, loose):
        _stow(who, type)
    if not given:
        for item, size, places in fittings.items(ref, who):
            _fit(who, item, size, places)
        _jets_and_sinks(who)


def _room(who: Combatant, location: str) -> int:
    return body.capacity(who, location) - sum(i != EMPTY for i in who.stats["slots"][location])


def _fit(who: Combatant, item: str, size: int, places: Iterable[str]) -> str:
    """Put `item` in the first of `places` with room, and say which that was."""
    location = next((place for place in places if _room(who, place) >= size), "")
    items: list[str] = who.stats["slots"].get(location, [])
    for _ in range(size if location else 0):
        if EMPTY in items:
            items[items.index(EMPTY)] = item
        else:
            items.append(item)
    return location


def _take_over(ref: Referee, who: Combatant, weapon: Weapon) -> bool:
    """Where there is no room, a renamed weapon has the slots that its old name left behind."""
    place, size = weapon["location"], weapon["slots"]
    if not place or _room(who, place) >= size:
        return False
    items = who.stats["slots"][place]
    used = {*_frame(ref, who, place), *who.stats["ammo"], EMPTY, "Engine", body.SINK, body.JET}
    left = [
        item
        for item in dict.fromkeys(items)
        if items.count(item) == size
        and not (item in used or weapons.named(who, item) or item.startswith(body.DOUBLE_SINK))
    ]
    # Of several, the old name is the one most like the new.
    old = max(
        left, key=lambda item: len(set(item.split()) & set(weapon["name"].split())), default=""
    )
    items[:] = [weapon["name"] if item == old else item for item in items]
    return bool(left)


def _mount(who: Combatant, weapon: Weapon) -> None:
    name, size, wanted = weapon["name"], min(weapon["slots"], 12), weapon["location"]
    for items in who.stats["slots"].values():
        items[:] = [EMPTY if item == name else item for item in items]
    # A big gun takes the place of the hand, then of the lower arm.
    for actuator in ("Hand", "Lower Arm") if wanted else ():
        items = who.stats["slots"][wanted]
        if _room(who, wanted) < size and actuator in items:
            items[items.index(actuator)] = EMPTY
    if weapon["type"] == "plain" and wanted and not _room(who, wanted):
        wanted = ""
    places = _WEAPON_PLACES[2:] if weapon["rear"] else _WEAPON_PLACES
    weapon["location"] = _fit(who, name, size, [wanted] if wanted else places)
    if not weapon["location"] and size >= body.SPLITS_FROM and weapon.get("rule"):
        weapon["location"] = _split(who, name, size, [wanted] if wanted else places)
    if not weapon["location"]:
        where = wanted or "any location"
        raise Mistake(f"weapon {name!r} needs {size} free slots in {where}; move or drop a weapon")


def _split(who: Combatant, name: str, size: int, places: Iterable[str]) -> str:
    """A big gun with no room spills into the next location inward."""
    for place in places:
        room, inner = _room(who, place), body.INWARD.get(place)
        if room and inner and room + _room(who, inner) >= size:
            _fit(who, name, size - room, [inner])
            return _fit(who, name, room, [place])
    return ""


def _stow(who: Combatant, type: str) -> None:
    """A ton for each weapon that draws this ammo, beside it where that is a side torso."""
    bins: dict[str, int] = who.stats["ammo"]
    for weapon in (weapon for weapon in weapons.carried(who) if weapon["ammo"] == type):
        near = weapon["location"] if weapon["location"] in ("lt", "rt") else ""
        places = [near or body.INWARD.get(weapon["location"], "lt"), *_AMMO_PLACES]
        location = next((place for place in places if _room(who, place)), "")
        if not location:
            raise Mistake(f"no slot is free for {type} ammo; drop a weapon")
        name = numbered(f"{type}{fittings.usual_guide(who, weapon)} {location}", bins)
        bins[name] = _a_ton(who, type)
        _fit(who, name, 1, [location])


def _jets_and_sinks(who: Combatant) -> None:
    """Spread left and right. What finds no room still works, but cannot be hit."""
    stats = who.stats
    sides = (("ll", "lt", "ct", "rt"), ("rl", "rt", "ct", "lt"))
    for count in range(min(stats["jump"], 12)):
        if equipment.has(who, "improved-jump-jets"):
            _fit(who, f"{body.IMPROVED_JET} {count + 1}", 2, sides[count % 2])
        else:
            _fit(who, body.JET, 1, sides[count % 2])
    built_in = stats["walk"] * stats["tonnage"] // _ENGINE_A_SINK
    for count in range(min(stats["sinks"] - built_in, 40)):
        places = (*sides[count % 2], "la", "ra")
        if stats["double_sinks"]:
            _fit(who, f"{body.DOUBLE_SINK} {count + 1}", 3, places)
        else:
            _fit(who, body.SINK, 1, places)


def _read_damage(who: Combatant) -> None:
    found = []
    for entry in who.stats["damaged"]:
        word, _, number = str(entry).partition(" ")
        location = _location(word, LOCATIONS)
        slots = who.stats["slots"][location]
        if not number.isdecimal() or not 1 <= int(number[:9]) <= len(slots):
            raise Mistake(f'damaged: {entry!r} is not one of its slots; write each like "ct 4"')
        found.append(f"{location} {int(number[:9])}")
    who.stats["damaged"] = list(dict.fromkeys(found))
