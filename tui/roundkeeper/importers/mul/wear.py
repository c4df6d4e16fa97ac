"""A listed unit's damage, criticals and ammo, as keys to lay over its design."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from ...engine.base.errors import Mistake
from ...engine.base.text import numbered, printable
from ...engine.editing import enlist
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Combatant
from ...games.mwii import ammo, body, damage
from ..mtf.armament import Armament
from ..mtf.equipment import Item, called
from .document import figure, flag

Entry = dict[str, Any]
_MECH = ("hd", "ct", "rt", "lt", "ra", "la", "rl", "ll")
_VEHICLE = ("body", "front", "right", "left", "rear", "turret", "turret")
_DESTROYED = "it is destroyed"


def worn(ref: Referee, who: Combatant, entry: Entry, entity: Element, warnings: list[str]) -> Entry:
    if who.kind == "infantry":
        return _platoon(who, entity)
    if not who.stats["armor"]:
        if entity.find("location") is not None:
            warnings.append("its damage and ammo are left out, as it has no armor by location")
        return {}
    sheet = (_Mech if body.is_mech(who) else _Vehicle)(ref, who, entry, warnings)
    sheet.read(entity)
    return sheet.changes()


def _platoon(who: Combatant, entity: Element) -> Entry:
    left = most = who.max["hp"]
    for location in entity.iterfind("location"):
        if figure(location, "index") == 0:
            for armor in location.iterfind("armor[@type='Internal']"):
                left = most if (n := figure(armor, "points")) is None else min(n, most)
            left *= not flag(location, "isDestroyed")
    if not left:
        raise Mistake("it has no troopers left")
    return {"hp": left, "max": {"hp": most}} if left < most else {}


def _base(type: str) -> str:
    """An ammo type, less any kind."""
    return type and ammo.base_of(f"{type} {ammo.HOLD}")


def _hit(slot: Element) -> bool:
    return flag(slot, "isHit", "isDestroyed")


class _Sheet:
    """What 'Mechs and vehicles share."""

    places: tuple[str, ...]

    def __init__(self, ref: Referee, who: Combatant, entry: Entry, warnings: list[str]) -> None:
        self.ref, self.who, self.entry, self.warnings = ref, who, entry, warnings
        self.arms = Armament(ref.rules, any(held.id == "clan-case" for held in who.features))
        self.armor: dict[str, int] = dict(who.stats["armor"])
        self.structure: dict[str, int] = {}
        self.shots: dict[str, int] = dict(who.stats["ammo"])
        self.reloaded: dict[str, str] = {}  # The type that a bin holds in place of its own.
        self.wrecked: list[str] = []

    def read(self, entity: Element) -> None:
        raise NotImplementedError

    def locations(self, entity: Element) -> Iterator[tuple[int, str, Element]]:
        for location in entity.iterfind("location"):
            index = figure(location, "index")
            if index is None or index >= len(self.places):
                self.warnings.append(f"it has no location {index}, so that damage is left out")
            else:
                yield index, self.places[index], location

    def plating(self, place: str, location: Element) -> None:
        for armor in location.iterfind("armor"):
            points, type = figure(armor, "points"), armor.get("type", "").lower()
            face = f"{place}_rear" if type == "rear" else place
            if points is None:
                continue
            if type == "internal" and place in self.who.stats["structure"]:
                self.structure[place] = min(points, self.who.stats["structure"][place])
            elif type != "internal" and face in self.armor:
                self.armor[face] = min(points, self.who.stats["armor_full"][face])

    def item(self, slot: Element) -> Item:
        return self.arms.identify(slot.get("type", ""))

    def type_of(self, item: Item) -> str:
        """The ammo type that an item is, or nothing."""
        if item.kind != "ammo":
            return ""
        return f"{self.arms.figures(item)['ammo']} {item.load}".strip()

    def load(self, bin: str, slot: Element) -> None:
        item, own = self.item(slot), ammo.parts_of(bin)[0]
        shots, type = figure(slot, "shots"), self.type_of(item)
        self.shots[bin] = 0 if _hit(slot) else self.shots[bin] if shots is None else shots
        if type and type != own and _base(type) == ammo.base_of(bin):
            self.reloaded[bin] = type
        elif type != own and slot.get("type") and self.who.stats["ammo_full"][bin]:
            self.warnings.append(f"{printable(slot.get('type', '')[:60])} is played as {own} ammo")

    def astray(self, place: str, slot: Element) -> None:
        what = printable(f"slot {slot.get('index', '?')[:9]} ({slot.get('type', '')[:60]})")
        self.warnings.append(f"its design has no such {place} {what}, so that line is left out")

    def bin_names(self) -> dict[str, str]:
        names = {bin: bin for bin in self.shots if bin not in self.reloaded}
        for bin, type in self.reloaded.items():
            names[bin] = numbered(f"{type} {ammo.parts_of(bin)[1]}", names.values())
        return names

    def changes(self) -> Entry:
        stats, made = self.who.stats, dict[str, Any]()
        if self.armor != stats["armor"]:
            made |= {"armor": self.armor, "armor_full": stats["armor_full"]}
        if self.structure:
            made["structure"] = self.structure
        if self.reloaded or self.shots != stats["ammo"]:
            names = self.bin_names()
            made["ammo"] = {names[bin]: n for bin, n in self.shots.items()}
            made["ammo_full"] = {names[bin]: n for bin, n in stats["ammo_full"].items()}
        if self.wrecked:
            written = self.entry.get("weapons") or enlist.template_of(self.who)["weapons"]
            made["weapons"] = [
                ({"name": one} if isinstance(one, str) else one)
                | ({"destroyed": True} if built["name"] in self.wrecked else {})
                for one, built in zip(written, self.who.weapons, strict=False)
            ]
        return made


class _Mech(_Sheet):
    places = _MECH

    def read(self, entity: Element) -> None:
        self.damaged: list[str] = []
        for _, place, location in self.locations(entity):
            self.plating(place, location)
            if flag(location, "isDestroyed") or location.find("blownOff") is not None:
                self.structure[place] = 0
            for slot in location.iterfind("slot") if self.structure.get(place) != 0 else ():
                if _hit(slot) or slot.get("shots"):
                    self._slot(place, slot)
        for place in [place for place, points in self.structure.items() if not points]:
            for lost in (place, *[f"{place[0]}a"] * (place in ("lt", "rt"))):
                self.structure[lost] = 0
                self.armor |= {face: 0 for face in self.armor if face[:2] == lost}

    def _fits(self, name: str, slot: Element) -> bool:
        item, is_bin = self.item(slot), name in self.shots
        if slot.get("shots") or item.kind in ("ammo", "unknown-ammo"):
            type = self.type_of(item)
            return is_bin and (not type or _base(type) == ammo.base_of(name))
        if item.kind == "weapon":
            return called(item.name) in name
        return not (slot.get("type") == "System" and (is_bin or self.who.weapon(name)))

    def _slot(self, place: str, slot: Element) -> None:
        """MegaMek closes up the gaps outside the head before it numbers the slots."""
        items, index = self.who.stats["slots"][place], figure(slot, "index") or 0
        filled = [n for n, name in enumerate(items, 1) if name != body.EMPTY]
        closed_up = filled[index - 1 : index] if index and place != "hd" else []
        numbers = [n for n in (*closed_up, index) if n in filled and self._fits(items[n - 1], slot)]
        if slot.get("type") == "Empty":
            return
        if not numbers:
            self.astray(body.label(self.who, place), slot)
            return
        name = items[numbers[0] - 1]
        if name in self.shots:
            self.load(name, slot)
        if _hit(slot) and name not in body.SKIPPED:
            self.damaged.append(f"{place} {numbers[0]}")
            self.wrecked += [one["name"] for one in self.who.weapons if one["name"] == name]

    def changes(self) -> Entry:
        made = super().changes()
        if self.damaged or self.reloaded:
            names, slots = self.bin_names(), self.who.stats["slots"]
            made["slots"] = {at: [names.get(i, i) for i in items] for at, items in slots.items()}
            made["damaged"] = self.damaged
        if self.damaged or self.structure:
            now = enlist.build(self.ref, self.entry | made)
            if body.gone(now, "hd") or body.gone(now, "ct") or body.lost(now, "Cockpit"):
                raise Mistake(_DESTROYED)
            if body.lost(now, "Engine") >= damage.ENGINE_HITS:
                raise Mistake(f"{_DESTROYED}, as its engine is")
        return made


class _Vehicle(_Sheet):
    places = _VEHICLE

    def read(self, entity: Element) -> None:
        self.crits: list[str] = []
        self.more: Entry = {}
        self._unread = list(self.shots)
        for index, place, location in self.locations(entity):
            if index < len(self.places) - 1:  # A second turret has the first's armor.
                self.plating(place, location)
            if flag(location, "isDestroyed") or 0 in self.structure.values():
                raise Mistake(_DESTROYED)
            if place in self.armor and any(map(_hit, location.iterfind("stabilizer"))):
                self.crits.append(f"stabilizer {place}")
            for slot in location.iterfind("slot"):
                self._slot(place, slot)
        self._criticals(entity)

    def _slot(self, place: str, slot: Element) -> None:
        """A vehicle's sheet numbers nothing, so the item's name is the guide."""
        item = self.item(slot)
        if slot.get("shots") or item.kind in ("ammo", "unknown-ammo"):
            self._bin(place, slot, self.type_of(item))
        elif _hit(slot):
            names = [
                one["name"]
                for one in self.who.weapons
                if one["location"] == place and one["name"] not in self.wrecked
            ]
            if alike := [name for name in names if name.startswith(called(item.name))]:
                self.wrecked.append(min(alike, key=len))
            else:
                self.astray(place, slot)

    def _bin(self, place: str, slot: Element, type: str) -> None:
        index = figure(slot, "index") or 0
        numbered = list(self.shots)[index - 1 : index] if index and place == ammo.HOLD else []
        exact = [bin for bin in self._unread if ammo.parts_of(bin)[0] == type]
        for bin in (*numbered, *exact, *self._unread * bool(type)):
            if bin in self._unread and _base(type) in ("", ammo.base_of(bin)):
                self._unread.remove(bin)
                self.load(bin, slot)
                return
        self.astray(place, slot)

    def _criticals(self, entity: Element) -> None:
        for motive in entity.iterfind("motive"):
            lost = min(figure(motive, "damage") or 0, self.who.stats["walk"])
            self.more |= {"cruise_lost": lost, "driving_penalty": figure(motive, "penalty")}
        for lock in entity.iterfind("turretlock") if "turret" in self.armor else ():
            self.crits.append("turret-lock")
            self.more["turret_facing"] = figure(lock, "direction", 5)
        for hits in entity.iterfind("tcriticals"):
            self.crits += [part for part in ("driver", "commander", "engine") if flag(hits, part)]
            self.crits += ["sensors"] * min(figure(hits, "sensors") or 0, 4)

    def changes(self) -> Entry:
        more = self.more | {"crits": self.crits}
        return super().changes() | {key: value for key, value in more.items() if value}
