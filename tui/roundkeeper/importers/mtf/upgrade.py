"""Lines a unit from the first release up with a new import, so that its edits can be merged."""

import copy
from typing import Any, NamedTuple

from ...engine.ruleset.rules import Rules
from ...games.mwii import ammo, body
from .armament import NO_FIGURES, Armament
from .equipment import Item

Entry = dict[str, Any]


class Aligned(NamedTuple):
    base: Entry
    edited: Entry
    nicknames: dict[str, str]  # What the user calls weapons, to put back after the merge.
    notes: list[str]


def _shape(entry: Entry) -> dict[str, list[bool]]:
    return {at: [item == body.EMPTY for item in items] for at, items in entry["slots"].items()}


def _tables(entry: Entry) -> list[Entry]:
    listed = entry.get("weapons")
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []


def _renamed(rules: Rules, entry: Entry, base: Entry, new: Entry, names: dict[str, str]) -> Entry:
    entry = copy.deepcopy(entry)
    likes = {one["name"]: one["like"] for one in base["weapons"] if "like" in one}
    types = {ammo.parts_of(old)[0]: names[old] for old in reversed(base["ammo"]) if old in names}
    for weapon in _tables(entry):
        name, type = str(weapon.get("name")), str(weapon.get("ammo"))
        # That release's editor wrote out every figure that it knew, in the place of `like`.
        if name in likes:
            weapon.setdefault("like", likes[name])
        if name in names:
            weapon["name"] = names[name]
            # Its new name must not bring figures, which would make the written ones pass for edits.
            for id, stat in () if "like" in weapon else rules.file.weapon_stats.items():
                weapon.setdefault(id, stat.default)
        if type in types:
            weapon["ammo"] = ammo.base_of(types[type])
    if isinstance(bins := entry.get("ammo"), dict):
        entry["ammo"] = {names.get(name, name): shots for name, shots in bins.items()}
    for at, items in entry["slots"].items() if isinstance(entry.get("slots"), dict) else ():
        pairs = zip(base["slots"].get(at, ()), new["slots"].get(at, ()), strict=True)
        for index, (was, now) in enumerate(pairs if isinstance(items, list) else ()):
            if items[index : index + 1] == [was]:
                items[index] = now
    return entry


def _take_off_nicknames(base: Entry, edited: Entry) -> dict[str, str]:
    """A weapon that was renamed and given no figures is still the file's."""
    was, now = ([one.get("name") for one in _tables(entry)] for entry in (base, edited))
    found = {}
    for old, mine in zip(_tables(base), _tables(edited), strict=False):
        alike = all(old.get(key) == mine.get(key) for key in ("location", *NO_FIGURES))
        if alike and old.get("long") == 0 and old["name"] not in now and mine["name"] not in was:
            found[old["name"]], mine["name"] = mine["name"], old["name"]
    return found


def _spare_whole_racks(rules: Rules, base: Entry, edited: Entry, new: Entry) -> list[str]:
    """A rack's damage is each missile's, so one that was typed as a single hit must stay one."""
    mine, theirs = ({one.get("name"): one for one in _tables(entry)} for entry in (edited, new))
    notes = []
    for index, old in enumerate(base["weapons"]):
        own, now = mine.get(name := old["name"], {}), theirs.get(name, {})
        listed = Armament(rules).figures(Item("weapon", now.get("like", name)))
        single = own.get("damage") not in (None, 0, listed.get("damage")) and not own.get(
            "missiles"
        )
        if now and old.get("long") == 0 and single and listed.get("missiles"):
            base["weapons"][index] = now
            rack = f"{listed['missiles']} missiles of {listed['damage']}"
            notes.append(f"kept your {name}, one hit of {own['damage']}; the file has {rack}")
    return notes


def nicknamed(entry: Entry, nicknames: dict[str, str]) -> Entry:
    """`entry` with its weapons, and the slots and features that name them, under these names."""
    entry = copy.deepcopy(entry)
    for weapon in _tables(entry):
        if (name := weapon["name"]) in nicknames:
            weapon |= {"name": nicknames[name]}
            if "long" not in weapon:
                weapon.setdefault("like", name)
    for held in entry.get("features", ()):
        if isinstance(held, dict) and held.get("weapon") in nicknames:
            held["weapon"] = nicknames[held["weapon"]]
    slots = entry["slots"].items()
    return entry | {"slots": {at: [nicknames.get(i, i) for i in items] for at, items in slots}}


def aligned(rules: Rules, base: Entry, edited: Entry, new: Entry) -> Aligned:
    """`base` and `edited`, with what that release could not name called as `new` calls it."""
    whole = all(key in one for key in ("slots", "ammo", "weapons") for one in (base, new))
    if not whole or "features" in base or _shape(base) != _shape(new):
        return Aligned(base, edited, {}, [])
    blank = {one["name"] for one in base["weapons"] if one.get("long") == 0}
    carried, names = {one["name"] for one in new["weapons"]}, dict[str, str]()
    for at, items in base["slots"].items():
        for was, now in zip(items, new["slots"][at], strict=True):
            alike = (was in blank and now in carried) or (
                was in base["ammo"] and now in new["ammo"]
            )
            if alike and now not in names.values():
                names.setdefault(was, now)
    edited = copy.deepcopy(edited)
    nicknames = {names.get(old, old): own for old, own in _take_off_nicknames(base, edited).items()}
    base, edited = (_renamed(rules, one, base, new, names) for one in (base, edited))
    return Aligned(base, edited, nicknames, _spare_whole_racks(rules, base, edited, new))
