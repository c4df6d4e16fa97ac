"""Lines a unit from the first release up with a new import, so that its edits can be merged."""

import copy
from typing import Any

from ...engine.ruleset.rules import Rules
from ...games.mwii import ammo, body

Entry = dict[str, Any]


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


def aligned(rules: Rules, base: Entry, edited: Entry, new: Entry) -> tuple[Entry, Entry]:
    """`base` and `edited`, with what that release could not name called as `new` calls it."""
    whole = all(key in one for key in ("slots", "ammo", "weapons") for one in (base, new))
    if not whole or "features" in base or _shape(base) != _shape(new):
        return base, edited
    blank = {one["name"] for one in base["weapons"] if one.get("long") == 0}
    carried, names = {one["name"] for one in new["weapons"]}, dict[str, str]()
    for at, items in base["slots"].items():
        for was, now in zip(items, new["slots"][at], strict=True):
            alike = (was in blank and now in carried) or (
                was in base["ammo"] and now in new["ammo"]
            )
            if alike and now not in names.values():
                names.setdefault(was, now)
    return _renamed(rules, base, base, new, names), _renamed(rules, edited, base, new, names)
