"""A pilot's mechs, each as the build that its ids name."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ...engine.base.errors import Mistake
from ...engine.base.text import match
from ...engine.ruleset.rules import Pack
from ...games.lancer import builds, pack_gear, stock
from ...games.lancer.gear import PHYSICAL
from ...games.lancer.packs import figures, reading
from ...games.lancer.packs.shapes import item_of
from ...games.lancer.stock import Item
from ...storage import rulesets
from ..found import Found, Reading
from .npcs import storable
from .packs import Packs
from .shapes import Fitted, Loadout, Mech, Mount, Pilot, Slot

RULESET = "lancer"
# Every export has these mounts, whether or not its pilot has earned them.
_EARNED = {
    "improved_armament": "cb_improved_armament",
    "superheavy_mounting": "cb_superheavy_mounting",
    "integratedWeapon": "cb_integrated_weapon",
}


def read(pilot: Pilot, packs: Packs) -> Reading:
    name = reading.name(pilot.callsign) or reading.name(pilot.name) or "Pilot"
    if not pilot.mechs:
        raise Mistake(f"{name} has no mech; build one in COMP/CON and export the pilot again")
    chosen = (pilot.state and pilot.state.active_mech_id) or pilot.favorite_mech
    mechs = [mech for mech in pilot.mechs if chosen and mech.id == chosen][:1] or pilot.mechs
    result = Reading()
    for place, mech in enumerate(mechs):
        label = mech.name or f"mech {place + 1}"
        # The first stands for the pilot, so a new mech or a new favourite updates that entry.
        origin = (pilot.id or name) + f":{mech.id or label}" * bool(place)
        try:
            called = name if len(mechs) == 1 else reading.name(f"{name} ({label})")
            result.found.append(_Export(pilot, packs).found(mech, called, origin))
        except Mistake as error:
            result.warnings.append(f"{name}'s {reading.name(label)}: {error}")
    if not result.found:
        raise Mistake("\n".join(result.warnings))
    result.one_of = len(result.found) > 1
    return result


def _fitted(given: str | dict[str, Any]) -> Fitted:
    """A core bonus is an id in v2 and a whole definition in v3."""
    if isinstance(given, str):
        return Fitted(given)
    return Fitted(str(given.get("id", "")), data=given if "name" in given else None)


def _placeholder(kind: str, id: str, name: str) -> Item:
    if kind == "weapons":
        weapon = {"size": "main", "type": "other", "damage": figures.UNKNOWN_DAMAGE}
        return Item(id, name, profiles=[weapon | {"tags": ["unknown weapon: no figures"]}])
    about = f"Unknown {stock.KINDS[kind]}. Any bonus that it gives is missing."
    feature: dict[str, Any] = {"name": name, "about": about, "support": "manual"}
    feature |= {"tags": ["system"]} if kind == "systems" else {}
    feature |= {"when": "has('on-foot')"} if kind == "pilot_gear" else {}
    made = Item(id, name, [feature], fits=["any"] * (kind == "mods"), words={name: about})
    return Item(id, name, ranks=[made]) if kind == "talents" else made


class _Export:
    """A shelf of the items that one pilot names: as the export, a pack or we define them."""

    def __init__(self, pilot: Pilot, packs: Packs) -> None:
        self.pilot, self.packs, self.level = pilot, packs, reading.Level(pilot.level)
        self.warnings: list[str] = []
        self._pack: Pack = {}  # What is not the core book's, so that the build can be changed.
        self._items: dict[tuple[str, str], Item] = {}

    def find(self, kind: str, word: str) -> Item | None:
        if (kind, word) in self._items:
            return self._items[kind, word]
        # What a frame or a talent brings is named by id alone.
        if stock.in_core(kind, word) or self.packs.find(kind, word) or word[:3] == "mw_":
            return self._item(kind, Fitted(word))
        return None

    def names(self, kind: str) -> list[str]:
        return []

    def _item(self, kind: str, fitted: Fitted) -> Item:
        """The first of an id stands for all. One that cannot be read is a placeholder."""
        id = fitted.id or fitted.item_id or "unnamed"
        if (kind, id) not in self._items:
            name = reading.name(f"{fitted.flavor_name} ({id})" if fitted.flavor_name else id)
            try:
                item = self._defined(kind, id, data := fitted.data or self.packs.find(kind, id))
            except Mistake as error:
                problem = f"the {stock.KINDS[kind]} {name} {error}"
                if kind == "frames":
                    raise Mistake(problem) from None
                item = msgspec.structs.replace(_placeholder(kind, id, name), warnings=[problem])
                data = {"ranks": [{}]} if kind == "talents" else {}
            if not stock.in_core(kind, item.name):
                kept = storable(msgspec.to_builtins(item_of(data or {})))
                self._pack.setdefault(kind, {})[id] = kept | {"name": item.name}
            self.warnings += [one for part in (item, *item.ranks) for one in part.warnings]
            self._items[kind, id] = item
        return self._items[kind, id]

    def _defined(self, kind: str, id: str, data: dict[str, Any] | None) -> Item:
        if data is not None:
            return pack_gear.read(kind, id, data, self.level)
        if item := stock.in_core(kind, id):
            return item
        used = dict.fromkeys(reading.name(one.LcpName) for one in self.pilot.brews if one.LcpName)
        which = f" (the export names {', '.join(used)})" if used else ""
        raise Mistake(
            f"is unknown; import the content pack that has it{which}, or use the option --pack"
        )

    def _id(self, kind: str, fitted: Fitted) -> str:
        item = self._item(kind, fitted)
        if fitted.destroyed:
            self.warnings.append(f"{item.name} is destroyed in the export, and so here too")
        return item.id

    def found(self, mech: Mech, name: str, origin: str) -> Found:
        pilot = self.pilot
        kit = (mech.loadouts[max(0, mech.active_loadout_index) :] or mech.loadouts or [Loadout()])[
            0
        ]
        # The talent ranks that bring these say all that they do.
        systems = [*kit.systems, *kit.integratedSystems]
        systems = [one for one in systems if not one.id.startswith(stock.TALENT_SYSTEMS)]
        build = {
            "frame": self._id("frames", Fitted(mech.frame, data=mech.frameData)),
            "level": pilot.level,
            "skills": list(pilot.mechSkills),
            "talents": self._talents(),
            "core_bonuses": [self._id("core_bonuses", _fitted(one)) for one in pilot.core_bonuses],
            "weapons": [one for mount in self._mounts(kit) for one in self._mount(mount)],
            "systems": [
                {"name": self._id("systems", one), "lost": one.destroyed} for one in systems
            ],
            "pilot_gear": self._pilot_gear(),
            "reserves": self._reserves(),
            "pack": self._pack,
        }
        entry = builds.make(rulesets.named(RULESET), build, {}, self)
        frame = f"{entry['built']['frame']}, LL{pilot.level}"
        notes = " · ".join(filter(None, [frame, mech.name, pilot.name]))
        entry = {"name": name} | entry | {"notes": reading.shortened(notes)}
        return Found(RULESET, entry, f"compcon:{origin}", list(dict.fromkeys(self.warnings)))

    def _talents(self) -> dict[str, int]:
        talents = [(self._item("talents", one), one.rank) for one in self.pilot.talents]
        return {one.id: min(rank, len(one.ranks)) for one, rank in talents if rank and one.ranks}

    def _mounts(self, kit: Loadout) -> Iterator[Mount]:
        yield from (*kit.mounts, *kit.extraMounts)
        earned = {_fitted(bonus).id for bonus in self.pilot.core_bonuses}
        for key, id in _EARNED.items():
            if (mount := getattr(kit, key)) and id in earned:
                own = [id] * (key == "integratedWeapon")
                yield msgspec.structs.replace(mount, bonus_effects=[*mount.bonus_effects, *own])
        for slot in (*kit.integratedMounts, *kit.extraIntegratedMounts):
            yield Mount("integrated", [Slot(slot.weapon)])

    def _mount(self, mount: Mount) -> list[Any]:
        carried = [slot.weapon for slot in (*mount.slots, *mount.extra) if slot.weapon]
        weapons = [self._weapon("weapons", one) for one in carried]
        bonuses = [self._item("core_bonuses", _fitted(one)) for one in mount.bonus_effects]
        if weapons and (fitted := [one.id for one in bonuses if one.fits]):
            weapons[0]["core_bonuses"] = fitted
        return [weapons] if weapons[1:] else weapons

    def _weapon(self, kind: str, fitted: Fitted) -> dict[str, Any]:
        profiles = self._item(kind, fitted).profiles
        chosen = profiles[fitted.selected_profile :][:1] if fitted.selected_profile > 0 else []
        tags = [*profiles[0].get("tags", ()), reading.name(f"“{fitted.flavor_name}”")]
        keys = {
            "name": self._id(kind, fitted),
            "mod": fitted.mod and self._id("mods", fitted.mod),
            "profile": chosen and chosen[0].get("name"),
            "damage_type": match(fitted.custom_damage_type, PHYSICAL),
            "limited": profiles[0].get("limited") and max(0, fitted.max_use_override),
            "destroyed": fitted.destroyed,
            "tags": fitted.flavor_name and tags,
        }
        return {key: value for key, value in keys.items() if value}

    def _pilot_gear(self) -> list[Any]:
        pilot = self.pilot
        kits = [pilot.loadout] if pilot.loadout else pilot.loadouts[max(0, pilot.active_index) :]
        found: list[Any] = []
        for kit in kits[:1]:
            listed = (*kit.armor, *kit.weapons, *kit.extendedWeapons, *kit.gear, *kit.extendedGear)
            for fitted in filter(None, listed):
                item = self._item("pilot_gear", fitted)
                found.append(self._weapon("pilot_gear", fitted) if item.profiles else item.id)
        return found

    def _reserves(self) -> list[str]:
        """Most have no bearing on a fight."""
        found = []
        for place, one in enumerate(self.pilot.reserves):
            counts = any(bonus.id in figures.STATS for bonus in one.bonuses)
            fights = one.type in ("Mech", "Tactical") or one.actions or one.deployables
            ours = stock.in_core("reserves", one.id)
            if not one.used and (ours or counts or fights):
                # Several that the player wrote may share an id.
                id = ours.id if ours else f"{one.id} {place}"
                data = msgspec.to_builtins(one) | {"name": one.name or "Reserve", "type": ""}
                found.append(self._id("reserves", Fitted(id, data=data)))
        return found
