"""Lets a kept combatant's weapons follow corrections to the ruleset's list."""

from typing import Any

from ..base.text import match
from ..ruleset.rules import Rules


def by_name(rules: Rules, entry: dict[str, Any]) -> dict[str, Any]:
    """`entry` without the figures that its weapons' names would bring anyway."""
    file = rules.file
    if not (file.weapons_follow and isinstance(entry.get("weapons"), list)):
        return entry
    usual = {id: stat.default for id, stat in file.weapon_stats.items()}
    whole = {"name", *(id for id, stat in file.weapon_stats.items() if not stat.state)}
    listed = {str(one.get("name", id)): one for id, one in file.weapons.items()} | file.weapons

    def own(one: object) -> object:
        # Only the app writes every figure. The few that a person has written are meant.
        if not (isinstance(one, dict) and whole <= one.keys()):
            return one
        if not (name := match(str(one["name"]), listed)):
            return one
        brought = usual | listed[name]
        return {id: value for id, value in one.items() if id == "name" or brought.get(id) != value}

    return entry | {"weapons": [own(one) for one in entry["weapons"]]}
