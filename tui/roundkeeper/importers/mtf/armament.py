"""A unit's weapons, bins and features, gathered item by item."""

from functools import lru_cache
from typing import Any

from ...engine.base.text import numbered
from ...engine.ruleset.rules import Rules
from ...games.mwii import ammo
from .equipment import Item, called, feeds, identify, looks_like_a_weapon

Entry = dict[str, Any]
NO_FIGURES = {"damage": 0, "short": 0, "medium": 0, "long": 0}
_UNKNOWN = {
    "weapons": "unknown weapons, which hold their fire until you edit their figures",
    "ammo": "unknown ammo, whose shots you can edit",
    "equipment": "unknown equipment, which fills its slots and does nothing",
}
_NEVER_FIRED = ("torpedo", "artillery", "pod", "inert")


@lru_cache(maxsize=4)
def _catalogue(rules: Rules) -> dict[str, tuple[Entry, bool]]:
    """Each weapon's figures by its name, and whether it is one of the catalogue folder's."""
    listed = rules.file.weapons.items()
    return {one.get("name", id): (one, id in rules.catalogue.weapons) for id, one in listed}


@lru_cache(maxsize=8192)
def _identify(rules: Rules, spelling: str, clan: bool) -> Item:
    """What the ruleset lacks is unknown."""
    item, catalogue = identify(spelling, clan), _catalogue(rules)
    if item.kind == "weapon" and item.name not in catalogue:
        return item._replace(kind="unknown")
    if item.kind == "ammo" and not (item.name in catalogue and catalogue[item.name][0].get("ammo")):
        return item._replace(kind="unknown-ammo")
    if item.kind == "feature" and item.name not in rules.features:
        return Item("unknown", item.label)
    return item


class Armament:
    def __init__(self, rules: Rules, clan: bool = False) -> None:
        """`clan` settles a name that both technologies use."""
        self._rules, self._catalogue, self._clan = rules, _catalogue(rules), clan
        self.weapons: list[Entry] = []
        self.ammo: dict[str, int] = {}
        self.features: list[str | Entry] = []
        # Our name for each thing that we have no figures for, and the file's.
        self.unknown: dict[str, dict[str, str]] = {"weapons": {}, "ammo": {}, "equipment": {}}
        self._known: list[tuple[Entry, str]] = []  # Each weapon, and its name in the catalogue.
        self._artemis: list[tuple[str, str]] = []

    def identify(self, spelling: str) -> Item:
        return _identify(self._rules, spelling[:200], self._clan)

    def figures(self, item: Item) -> Entry:
        return self._catalogue[item.name][0] if item.name in self._catalogue else {}

    def add(self, spelling: str, location: str) -> None:
        """One whole item of a unit that has no slots."""
        item = self.identify(spelling)
        if item.kind == "weapon":
            self.mount(item, location)
        elif item.kind in ("ammo", "unknown-ammo"):
            self.stow(item, ammo.HOLD, spelling)
        elif item.kind == "feature" and item.name.startswith("artemis"):
            self._artemis.append((item.name, location))
        elif item.kind == "feature":
            self.grant(item.name)
        elif item.kind == "unknown":
            armed = looks_like_a_weapon(item.name)
            self.unknown["weapons" if armed else "equipment"][item.name] = spelling
            if armed:
                self.mount(item, location, NO_FIGURES)

    def mount(self, item: Item, location: str, figures: Entry | None = None) -> str:
        """Gives the weapon's name."""
        name = called(item.name)
        if any(of != item.name and called(of) == name for _, of in self._known):
            name = item.name if item.name != name else f"IS {name}"  # It has both technologies'.
        name = numbered(name, [weapon["name"] for weapon in self.weapons])
        weapon: Entry = {"name": name, "location": location}
        if item.kind == "weapon":
            self._known.append((weapon, item.name))
            if name != item.name or self._catalogue[item.name][1]:
                weapon["like"] = item.name
        weapon |= ({"rear": True} if item.rear else {}) | (figures or {})
        self.weapons.append(weapon)
        return name

    def stow(self, item: Item, location: str, spelling: str) -> str:
        """Gives the bin's name."""
        type, shots = item.name, item.amount
        if item.kind == "ammo":
            weapon = self.figures(item)
            type = f"{weapon['ammo']} {item.load}".strip()
            shots = shots or weapon["shots"] // (2 if item.half else 1)
        else:
            self.unknown["ammo"][item.name] = spelling
        name = numbered(f"{type} {location}", self.ammo)
        self.ammo[name] = shots
        return name

    def grant(self, id: str) -> None:
        if id in self._rules.features and id not in self.features:
            self.features.append(id)

    def fit_artemis(self, id: str, *places: str) -> str:
        """To the first launcher that has none, in the first of these places. Gives its name."""
        served = [one["weapon"] for one in self.features if isinstance(one, dict)]
        for place in places:
            for weapon, of in self._known:
                guided = self._catalogue[of][0].get("rule") in ammo.GUIDED
                if guided and place in ("", weapon["location"]) and weapon["name"] not in served:
                    self.features.append({"id": id, "weapon": weapon["name"]})
                    return str(weapon["name"])
        return ""

    def _link_ammo(self) -> None:
        for name in self.unknown["weapons"]:
            type = next((type for type in self.unknown["ammo"] if feeds(type, name)), "")
            for weapon in self.weapons if type else ():
                if name in (weapon["name"], weapon["name"].rpartition(" ")[0]):
                    weapon["ammo"] = type

    def entry(self) -> Entry:
        while self._artemis:
            self.fit_artemis(*self._artemis.pop(0), "")
        self._link_ammo()
        # With none listed it would be given the ruleset's plain weapon.
        made: Entry = {"ammo": self.ammo, "weapons": self.weapons or [{"name": "Unarmed"}]}
        return made | ({"features": self.features} if self.features else {})

    def warnings(self) -> list[str]:
        found = []
        for kind, names in self.unknown.items():
            told = [a if a == b else f"{a} [{b[:60]}]" for a, b in names.items()]
            found += [f"{_UNKNOWN[kind]}: {', '.join(told)}"] * bool(told)
        idle = (of for _, of in self._known if self._catalogue[of][0].get("rule") in _NEVER_FIRED)
        if unfired := ", ".join(dict.fromkeys(map(called, idle))):
            found.append(f"never fired, so state what they do: {unfired}")
        return found
