"""Turns a unit's slots into weapons, ammo bins and the record sheet's own slots."""

from collections import Counter

from ...engine.ruleset.rules import Rules
from ...games.mwii import body, equipment
from .armament import NO_FIGURES, Armament
from .equipment import MELEE, Item, likeness, looks_like_a_weapon

Spot = tuple[str, int]
Groups = dict[tuple[Item, str], list[Spot]]
# Inward, so that a weapon split over two locations is whole when the second is reached.
_ORDER = ("la", "ra", "ll", "rl", "lt", "rt", "ct", "hd")
_NAMED_AS_FEATURE = (
    *("endo-steel", "ferro-fibrous", "ferro-lamellor", "stealth-armor", "tsm", "industrial-tsm"),
    *equipment.SLOTS,
)


class Loadout:
    def __init__(
        self, rules: Rules, lines: dict[str, list[str]], listed: list[tuple[str, str]], clan: bool
    ) -> None:
        self._rules, self.arms = rules, Armament(rules, clan)
        identify = self.arms.identify
        items = {place: [identify(line) for line in lines[place]] for place in _ORDER}
        self.slots = {place: [item.name for item in items[place]] for place in body.LOCATIONS}
        self.doubts: list[str] = []
        self._listed = Counter((likeness(identify(name).name), place) for name, place in listed)
        self._numbered = Counter[str]()
        groups: Groups = {}
        self._spelled: dict[Item, str] = {}
        for place in _ORDER:
            for index, item in enumerate(items[place]):
                if item.kind != "part":
                    groups.setdefault((item, place), []).append((place, index))
                    self._spelled.setdefault(item, lines[place][index])
        self._join_splits(groups)
        for (item, place), spots in groups.items():
            self._add(item, place, spots, groups)
        for (item, place), spots in groups.items():
            if item.kind == "feature" and item.name.startswith("artemis"):
                self._artemis(item.name, place, spots)
        self._check_list(listed, {likeness(item.name) for item, _ in groups})

    def _join_splits(self, groups: Groups) -> None:
        """A split weapon counts as in the inner location, whose arc it has."""
        for item, place in list(groups):
            inner = body.INWARD.get(place, "")
            if (item, inner) not in groups:
                continue
            outside, inside = groups[item, place], groups[item, inner]
            if item.kind == "weapon":
                size = self.arms.figures(item).get("slots", 1)
                split = size >= body.SPLITS_FROM and len(outside) + len(inside) == size
            else:
                key = likeness(item.name)
                split = (
                    item.kind == "unknown"
                    and len(outside) + len(inside) >= body.SPLITS_FROM
                    and self._listed[key, place] + self._listed[key, inner] == 1
                )
            if split:
                inside += groups.pop((item, place))
                key = likeness(item.name)
                self._listed[key, inner] += self._listed.pop((key, place), 0)

    def _add(self, item: Item, place: str, spots: list[Spot], groups: Groups) -> None:
        if item.kind == "double":
            self._number(item.name, spots, item.amount)
        elif item.kind in ("ammo", "unknown-ammo"):
            for spot in spots:
                self._name([spot], self.arms.stow(item, place, self._spelled[item]))
        elif item.kind == "weapon":
            self._known(item, place, spots)
        elif item.kind == "feature":
            self._feature(item, spots)
        elif (count := self._listed[likeness(item.name), place]) or looks_like_a_weapon(item.name):
            # The list counts front and rear mounts together.
            both = len(spots) + len(groups.get((item._replace(rear=not item.rear), place), ()))
            size = max(1, both // count) if count else len(spots)
            self.arms.unknown["weapons"][item.name] = self._spelled[item]
            self._mount(item, place, spots, size, NO_FIGURES | {"slots": min(size, 12)})
        else:
            self.arms.unknown["equipment"][item.name] = self._spelled[item]

    def _name(self, spots: list[Spot], name: str) -> None:
        for place, index in spots:
            self.slots[place][index] = name

    def _number(self, name: str, spots: list[Spot], size: int) -> None:
        for start in range(0, len(spots), size):
            self._numbered[name] += 1
            self._name(spots[start : start + size], f"{name} {self._numbered[name]}")

    def _feature(self, item: Item, spots: list[Spot]) -> None:
        if item.name == "improved-jump-jets":
            self._number(body.IMPROVED_JET, spots, 2)
        elif item.name in _NAMED_AS_FEATURE:
            self._name(spots, self._rules.file.features[item.name].name)
        else:
            self._name(spots, item.label)
        if not item.name.startswith("artemis"):
            self.arms.grant(item.name)

    def _artemis(self, id: str, place: str, spots: list[Spot]) -> None:
        """One for a launcher in the head may lie in the centre torso."""
        size = 2 if id == "artemis-v" else 1
        for start in range(0, len(spots), size):
            served = self.arms.fit_artemis(id, place, *["hd"] * (place == "ct"))
            self._name(spots[start : start + size], equipment.slot_for(id, served))

    def _known(self, item: Item, place: str, spots: list[Spot]) -> None:
        size = self.arms.figures(item).get("slots", 1)
        if item.name in MELEE:  # Its size goes by the 'Mech's tonnage.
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
            self._name(spots[start : start + size], self.arms.mount(item, place, figures))

    def _check_list(self, listed: list[tuple[str, str]], slotted: set[str]) -> None:
        items = (self.arms.identify(name) for name, _ in listed)
        names = dict.fromkeys(item.name for item in items if item.kind != "feature")
        if missing := [name for name in names if likeness(name) not in slotted]:
            self.doubts.append(
                f"its weapon list has {', '.join(missing[:12])}, which no slot has by that name;"
                " check its weapons"
            )
