"""A combatant being put together, and what the GM should be told about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec

from ...engine.base import bounds
from ...engine.base.errors import Mistake
from ...engine.base.text import numbered, slug
from ...games.lancer.packs import reading
from ...storage import rulesets
from ..found import Found
from . import shapes
from .packs import Packs
from .shapes import Brew, Fitted, Item

RULESET = "lancer"
UNAUTOMATED = "effect not automated"
# A weapon with no damage is harmless, and could not be Braced against.
UNKNOWN_DAMAGE = "0 kinetic"


@cache
def _basic_actions() -> frozenset[str]:
    return frozenset(rulesets.named(RULESET).actions)


@dataclass
class Draft:
    packs: Packs
    level: reading.Level
    brews: list[Brew]
    stats: dict[str, Any] = field(default_factory=dict)
    weapons: list[dict[str, Any]] = field(default_factory=list)
    actions: list[dict[str, Any]] = field(default_factory=list)
    traits: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def remedy(self) -> str:
        used = dict.fromkeys(reading.name(brew.LcpName) for brew in self.brews if brew.LcpName)
        which = f" (the export names {', '.join(used)})" if used else ""
        return f"import the content pack that has it{which}, or give it with --pack"

    def define(self, kind: str, fitted: Fitted, what: str) -> Item | None:
        """The export's own definition, else a pack's or ours. Warns when there is none."""
        id = fitted.id or fitted.item_id
        data = fitted.data or self.packs.find(kind, id)
        try:
            if data is None:
                raise Mistake(f"is unknown; {self.remedy}")
            item = shapes.shaped(data, Item)
        except Mistake as error:
            self.warnings.append(f"{what} {placeholder_name(fitted)} {error}")
            return None
        return msgspec.structs.replace(item, id=id, name=reading.name(item.name or id) or what)

    def unknown(self, fitted: Fitted, what: str) -> str:
        name = placeholder_name(fitted)
        self.traits[name] = f"Unknown {what}. Any bonus that it gives is missing."
        return name

    def listed(self, stat: str, *more: str) -> None:
        self.stats[stat] = list(dict.fromkeys([*self.stats.get(stat, ()), *more]))

    def add_action(self, action: dict[str, Any], source: str) -> None:
        """Under a name of its own, since a namesake would replace Brace, say."""
        if action in self.actions:
            return
        taken = _basic_actions() | {slug(other["name"]) for other in self.actions}
        name = action["name"]
        if slug(name) in taken and source != name:
            name = reading.name(f"{name} ({source})")
        self.actions.append(action | {"name": _unlike(name, taken)})

    def weapon_name(self, name: str) -> str:
        return numbered(reading.name(name), (weapon["name"] for weapon in self.weapons))

    def found(self, name: str, kind: str, notes: str, origin: str) -> Found:
        if max(len(self.weapons), len(self.actions)) > bounds.DICE:
            raise Mistake(f"{name} has more than {bounds.DICE} weapons or actions; remove some")
        # With no weapon listed, the ruleset would hand it a plain one.
        unarmed = [{"name": "No weapon", "type": "other", "damage": "", "attacks": 0}]
        entry = {"name": name, "kind": kind, "notes": reading.shortened(notes), **self.stats}
        more = {"traits": self.traits, "weapons": self.weapons or unarmed, "actions": self.actions}
        entry |= {key: value for key, value in more.items() if value}
        return Found(RULESET, entry, f"compcon:{origin}", list(dict.fromkeys(self.warnings)))


def placeholder_name(fitted: Fitted) -> str:
    id = fitted.id or fitted.item_id or "unnamed"
    return reading.name(f"{fitted.flavor_name} ({id})" if fitted.flavor_name else id) or "unnamed"


def _unlike(name: str, taken: Iterable[str]) -> str:
    count, found = 1, name
    while slug(found) in taken:
        count += 1
        found = f"{name} {count}"
    return found
