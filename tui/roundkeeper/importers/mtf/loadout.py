"""Turns a unit's slots into weapons, ammo bins and the record sheet's own slots."""

from collections import Counter
from typing import Any

from ...engine.base.text import numbered
from ...engine.ruleset.rules import Rules
from ...games.mwii import body
from .equipment import Item, feeds, identify, likeness, looks_like_a_weapon

Spot = tuple[str, int]
# Inward, so that a weapon split over two locations is whole when the second is reached.
_ORDER = ("la", "ra", "ll", "rl", "lt", "rt", "ct", "hd")
_SPLITS_FROM = 8  # Only a weapon of this many slots may lie in two locations.
_NO_FIGURES = {"damage": 0, "short": 0, "medium": 0, "long": 0}


class Loadout:
    def __init__(
        self, rules: Rules, lines: dict[str, list[str]], listed: list[tuple[str, str]]
    ) -> None:
        self.catalogue = {weapon["name"]: weapon for weapon in rules.file.weapons.values()}
        items = {place: [identify(line) for line in lines[place]] for place in _ORDER}
        self.slots = {place: [item.name for item in items[place]] for place in body.LOCATIONS}
        self.weapons: list[dict[str, Any]] = []
        self.ammo: dict[str, int] = {}
        self.doubts: list[str] = []
        # Our name for each thing that we have no figures for, and the file's.
        self.unknown: dict[str, dict[str, str]] = {"weapons": {}, "ammo": {}, "equipment": {}}
        self._listed = Counter((likeness(identify(name).name), place) for name, place in listed)
        self._sinks = 0
        groups: dict[tuple[Item, str], list[Spot]] = {}
        self._spelled: dict[Item, str] = {}
        for place in _ORDER:
            for index, item in enumerate(items[place]):
                if item.kind != "part":
                    groups.setdefault((item, place), []).append((place, index))
                    self._spelled.setdefault(item, lines[place][index])
        self._join_splits(groups)
        for (item, place), spots in groups.items():
            self._add(item, place, spots, groups)
        self._link_ammo()
        self._check_list(listed, {likeness(item.name) for item, _ in groups})

    def _join_splits(self, groups: dict[tuple[Item, str], list[Spot]]) -> None:
        """A split weapon counts as in the inner location, whose arc it has."""
        for item, place in list(groups):
            inner = body.INWARD.get(place, "")
            if (item, inner) not in groups:
                continue
            outside, inside = groups[item, place], groups[item, inner]
            if item.kind == "weapon":
                size = self.catalogue[item.name].get("slots", 1)
                split = size >= _SPLITS_FROM and len(outside) + len(inside) == size
            else:
                key = likeness(item.name)
                split = (
                    item.kind == "unknown"
                    and len(outside) + len(inside) >= _SPLITS_FROM
                    and self._listed[key, place] + self._listed[key, inner] == 1
                )
            if split:
                inside += groups.pop((item, place))
                key = likeness(item.name)
                self._listed[key, inner] += self._listed.pop((key, place), 0)

    def _add(
        self, item: Item, place: str, spots: list[Spot], groups: dict[tuple[Item, str], list[Spot]]
    ) -> None:
        if item.kind == "double":
            for start in range(0, len(spots), item.amount):
                self._sinks += 1
                self._name(spots[start : start + item.amount], f"{item.name} {self._sinks}")
        elif item.kind in ("ammo", "unknown-ammo"):
            self._bins(item, place, spots)
        elif item.kind == "weapon":
            self._known(item, place, spots)
        elif (count := self._listed[likeness(item.name), place]) or looks_like_a_weapon(item.name):
            # The list counts front and rear mounts together.
            both = len(spots) + len(groups.get((item._replace(rear=not item.rear), place), ()))
            size = max(1, both // count) if count else len(spots)
            self._note("weapons", item)
            self._mount(item, place, spots, size, _NO_FIGURES | {"slots": min(size, 12)})
        else:
            self._note("equipment", item)

    def _note(self, kind: str, item: Item) -> None:
        self.unknown[kind][item.name] = self._spelled[item]

    def _name(self, spots: list[Spot], name: str) -> None:
        for place, index in spots:
            self.slots[place][index] = name

    def _known(self, item: Item, place: str, spots: list[Spot]) -> None:
        size = self.catalogue[item.name].get("slots", 1)
        if item.name == "Hatchet":  # Its size goes by the 'Mech's tonnage.
            self._mount(item, place, spots, len(spots), {"slots": len(spots)})
            return
        if len(spots) % size:
            count = self._listed[likeness(item.name), place] or -(-len(spots) // size)
            self.doubts.append(
                f"{item.name} takes {size} slots and fills {len(spots)} in {place.upper()};"
                f" read as {min(count, len(spots))}, so check its weapons"
            )
            size = -(-len(spots) // count)
        self._mount(item, place, spots, size, {})

    def _mount(
        self, item: Item, place: str, spots: list[Spot], size: int, figures: dict[str, int]
    ) -> None:
        for start in range(0, len(spots), size):
            name = numbered(item.name, (weapon["name"] for weapon in self.weapons))
            weapon: dict[str, Any] = {"name": name, "location": place}
            if item.kind == "weapon" and name != item.name:
                weapon["like"] = item.name
            self.weapons.append(weapon | ({"rear": True} if item.rear else {}) | figures)
            self._name(spots[start : start + size], name)

    def _bins(self, item: Item, place: str, spots: list[Spot]) -> None:
        weapon = self.catalogue[item.name] if item.kind == "ammo" else {}
        type, shots = weapon.get("ammo", item.name), item.amount
        if "ammo" in weapon:
            shots = shots or weapon["shots"] // (2 if item.half else 1)
        else:
            self._note("ammo", item)
        for spot in spots:
            name = numbered(f"{type} {place}", self.ammo)
            self.ammo[name] = shots
            self._name([spot], name)

    def _link_ammo(self) -> None:
        for name in self.unknown["weapons"]:
            type = next((type for type in self.unknown["ammo"] if feeds(type, name)), "")
            for weapon in self.weapons if type else ():
                if name in (weapon["name"], weapon["name"].rpartition(" ")[0]):
                    weapon["ammo"] = type

    def _check_list(self, listed: list[tuple[str, str]], slotted: set[str]) -> None:
        names = dict.fromkeys(identify(name).name for name, _ in listed)
        if missing := [name for name in names if likeness(name) not in slotted]:
            self.doubts.append(
                f"its weapon list has {', '.join(missing[:12])}, which no slot has by that name;"
                " check its weapons"
            )
