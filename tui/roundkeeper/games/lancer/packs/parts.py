"""What an item gives a combatant, and several of those put together."""

from collections.abc import Iterable

import msgspec

from ....engine.base.text import slug
from .bonuses import Counted
from .figures import Figures


class Part(msgspec.Struct):
    name: str
    weapons: list[Figures] = []
    actions: list[Figures] = []
    feature: Figures | None = None
    bonuses: list[Counted] = []  # An NPC's, to be summed into its stats.
    warnings: list[str] = []


def _unlike(name: str, taken: set[str]) -> str:
    count, found = 1, name
    while slug(found) in taken:
        count += 1
        found = f"{name} {count}"
    taken.add(slug(found))
    return found


def gather(parts: Iterable[Part], basic: Iterable[str] = ()) -> dict[str, list[Figures]]:
    """A combatant's keys, with namesakes numbered. No action takes the place of a `basic` one."""
    found: dict[str, list[Figures]] = {"weapons": [], "actions": [], "features": []}
    taken = {"weapons": set[str](), "actions": set(basic), "features": set[str]()}
    for part in parts:
        names = {one["name"]: _unlike(one["name"], taken["weapons"]) for one in part.weapons}
        for weapon in part.weapons:
            found["weapons"].append(_renamed(weapon, names, "name", "profile_of"))
        for action in part.actions:
            named = action | {"name": _unlike(action["name"], taken["actions"])}
            if "data" in action:
                named["data"] = _renamed(action["data"], names, "system")
            found["actions"].append(named)
        if part.feature:
            name = _unlike(part.feature["name"], taken["features"])
            found["features"].append(_renamed(part.feature, names, "weapon") | {"name": name})
    return {key: listed for key, listed in found.items() if listed}


def _renamed(table: Figures, names: dict[str, str], *keys: str) -> Figures:
    return table | {key: names[table[key]] for key in keys if table.get(key) in names}
