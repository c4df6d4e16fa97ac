"""A pilot's mechs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ...engine.base.errors import Mistake
from ...engine.base.text import numbered, slug
from ...games.lancer.packs import reading
from ..found import Found, Reading
from . import abilities, bonuses, weapons
from .draft import Draft, placeholder_name
from .packs import Packs
from .shapes import Fitted, Item, Loadout, Mech, Mount, Pilot, Slot, several

_NEEDED = ("hp", "evasion", "edef", "speed", "heat_cap", "repair_cap", "sensors", "save_target")
_USUAL = {"armor": 0, "size": 1, "structure": 4, "stress": 4, "tech_attack": 0, "limited_bonus": 0}
_MOST_ARMOR = 4
_CORE_ON = {"do": [{"apply": "core-active"}], "data": {"core_power": True}}
_WHILE_ON = {"needs": [{"test": "has('core-active')", "reason": "core power is off"}]}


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
            result.found.append(_Outfit(pilot, mech, packs).found(called, origin))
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


class _Outfit:
    """Gathers everything that one mech has from its frame, its pilot and its loadout."""

    def __init__(self, pilot: Pilot, mech: Mech, packs: Packs) -> None:
        self.pilot, self.mech = pilot, mech
        self.draft = Draft(packs, reading.Level(pilot.level), pilot.brews)
        self.bonuses = bonuses.Bonuses(self.draft)
        self.granted: list[str] = []
        self.systems: list[str] = []
        self.carried: set[str] = set()

    def found(self, name: str, origin: str) -> Found:
        draft, pilot, mech = self.draft, self.pilot, self.mech
        frame = draft.define("frames", Fitted(mech.frame, data=mech.frameData), "the frame")
        if frame is None:
            raise Mistake(draft.warnings[-1])
        bases = _USUAL | bonuses.figures(draft.level, frame.stats)
        if missing := [id for id in _NEEDED if id not in bases]:
            raise Mistake(
                f"the frame {frame.name} has no {missing[0]}; get a newer copy of its pack"
            )
        chosen = mech.loadouts[max(0, mech.active_loadout_index) :] or mech.loadouts or [Loadout()]
        self._loadout(chosen[0])
        self._frame(frame)
        self._pilot()
        self._granted()
        self._figures(bases)
        notes = [f"{frame.name}, LL{pilot.level}", mech.name, pilot.name]
        return draft.found(name, "mech", " · ".join(filter(None, notes)), origin)

    def _figures(self, bases: dict[str, float]) -> None:
        hull, agility, systems, engineering = self.pilot.mechSkills
        grit = self.draft.level.grit
        own = {"hull": hull, "agility": agility, "systems": systems, "engineering": engineering}
        skills = {
            "hp": grit + 2 * hull,
            "evasion": agility,
            "speed": agility // 2,
            "edef": systems,
            "tech_attack": systems,
            "heat_cap": engineering,
            "repair_cap": hull // 2,
            "save_target": grit,
            "limited_bonus": engineering // 2,
        }
        self.bonuses.settle(bases | own | {"grit": grit, "attack": grit}, skills)
        self.draft.stats["armor"] = min(_MOST_ARMOR, self.draft.stats["armor"])

    def _passive(self, item: Item, source: str, text: object, name: str = "") -> None:
        acts = abilities.add(self.draft, item, source=source)
        self.bonuses.take(item, self.draft.level.text(text), acts, name)
        self.granted += item.integrated

    def _frame(self, frame: Item) -> None:
        for trait in frame.traits:
            item = replace(trait, id=f"{frame.id}.{slug(trait.name)}", name=trait.name or "Trait")
            if cost := abilities.rulings(item).get("activation"):
                item.actions = item.actions or [Item(activation=cost, detail=trait.description)]
            self._passive(item, frame.name, trait.description)
        if (core := frame.core_system) is None:
            return
        name, cost = core.active_name or "Core power", core.activation
        power = Item(activation=cost or abilities.cost_in_tags(core), detail=core.active_effect)
        source = core.name or frame.name
        abilities.add(self.draft, Item(name=name, actions=[power]), source=source, more=_CORE_ON)
        active = Item(frame.id, name, actions=core.active_actions)
        abilities.add(self.draft, active, more=_WHILE_ON)
        passive = Item(frame.id, core.passive_name or source, deployables=core.deployables)
        passive.actions, passive.bonuses = core.passive_actions, core.passive_bonuses
        if core.passive_name or core.passive_effect or passive.actions or passive.deployables:
            self._passive(passive, source, core.passive_effect)
        self.granted += core.integrated

    def _pilot(self) -> None:
        draft = self.draft
        for fitted in self.pilot.talents:
            if (talent := draft.define("talents", fitted, "the talent")) is None:
                draft.unknown(fitted, f"talent, rank {fitted.rank}")
                continue
            ranks = talent.ranks[: max(0, fitted.rank)]
            for number, rank in enumerate(ranks, 1):
                if not (rank.exclusive and any(later.exclusive for later in ranks[number:])):
                    source = f"{talent.name} {number}"
                    item = replace(rank, id=talent.id, name=reading.name(rank.name) or source)
                    self._passive(item, source, rank.description, f"{source}: {item.name}")
        for fitted in map(_fitted, self.pilot.core_bonuses):
            if bonus := draft.define("core_bonuses", fitted, "the core bonus"):
                self._passive(bonus, bonus.name, bonus.effect)
            else:
                draft.unknown(fitted, "core bonus")
        for reserve in self.pilot.reserves:
            counts = any(bonus.id in bonuses.STATS for bonus in reserve.bonuses)
            fights = reserve.type in ("Mech", "Tactical") or reserve.actions or reserve.deployables
            if not reserve.used and (counts or fights):
                item = replace(reserve, name=reading.name(reserve.name) or "Reserve")
                self._passive(item, "a reserve", reserve.description)

    def _mounts(self, loadout: Loadout) -> Iterator[Mount]:
        yield from (*loadout.mounts, *loadout.extraMounts)
        earned = {_fitted(bonus).id for bonus in self.pilot.core_bonuses}
        for id, mount in (
            ("cb_improved_armament", loadout.improved_armament),
            ("cb_superheavy_mounting", loadout.superheavy_mounting),
            ("cb_integrated_weapon", loadout.integratedWeapon),
        ):
            if mount and id in earned:
                yield mount
        for slot in (*loadout.integratedMounts, *loadout.extraIntegratedMounts):
            yield Mount("integrated", [Slot(slot.weapon)])

    def _loadout(self, loadout: Loadout) -> None:
        seen: Counter[str] = Counter()
        for mount in self._mounts(loadout):
            fitted = [slot.weapon for slot in (*mount.slots, *mount.extra) if slot.weapon]
            kind = reading.name(mount.mount_type.lower())
            seen[kind] += len(fitted) > 1
            shared = (f"{kind} {seen[kind]}" if seen[kind] > 1 else kind) * (len(fitted) > 1)
            for weapon in fitted:
                self._weapon(weapon, shared, list(map(_fitted, mount.bonus_effects)))
        for system in (*loadout.systems, *loadout.integratedSystems):
            self._system(system)

    def _granted(self) -> None:
        for id in self.granted:  # Grows as granted items grant others.
            if id not in self.carried:
                if self.draft.packs.find("weapons", id) or "mw_" in id:
                    self._weapon(Fitted(id), "", [])
                else:
                    self._system(Fitted(id))

    def _working(self, item: Item, fitted: Fitted) -> Item:
        if not fitted.destroyed:
            self.granted += item.integrated
            return item
        self.draft.warnings.append(f"{item.name} is destroyed in the export, and so here too")
        return replace(item, bonuses=[])

    def _weapon(self, fitted: Fitted, mount: str, on_mount: list[Fitted]) -> None:
        draft = self.draft
        self.carried.add(fitted.id)
        item = draft.define("weapons", fitted, "the weapon")
        mod = draft.define("mods", fitted.mod, "the mod") if fitted.mod else None
        if fitted.mod and not mod:
            draft.unknown(fitted.mod, "mod")
        if item is None:
            weapons.add_unknown(draft, placeholder_name(fitted), mount)
        else:
            item = self._working(item, fitted)
            made = weapons.add(draft, item, fitted, mount, mod)
            for bonus in on_mount:
                self._on_mount(bonus, made)
            abilities.add(draft, item, made[0]["name"], fired=made)
            if item.bonuses:
                self.bonuses.take(item, "")
        if mod:
            self._mod(mod)

    def _on_mount(self, bonus: Fitted, made: list[weapons.Figures]) -> None:
        item = self.draft.define("core_bonuses", bonus, "the core bonus")
        accuracy = abilities.rulings(item).get("mount_accuracy") if item else None
        for weapon in made:
            if accuracy:
                weapon["accurate"] = weapon.get("accurate", 0) + accuracy
            else:
                weapons.note(weapon, item.name if item else placeholder_name(bonus))

    def _mod(self, mod: Item) -> None:
        draft, spent = self.draft, weapons.is_spent_by_use(mod)
        more = {}
        if spent and mod.added_damage:
            damage = weapons.damage_of(draft, mod.name, several(mod.added_damage))["damage"]
            more = {"data": {"tags": [f"adds {damage}"]}}
        acts = abilities.add(draft, mod, more=more)
        counted = mod.added_tags or mod.added_range or (mod.added_damage and not spent)
        text = "Counted: on its weapon. " * bool(counted) + draft.level.text(mod.effect)
        self.bonuses.take(mod, text, acts)

    def _system(self, fitted: Fitted) -> None:
        draft = self.draft
        self.carried.add(fitted.id)
        if (item := draft.define("systems", fitted, "the system")) is None:
            draft.listed("gear", draft.unknown(fitted, "system"))
            return
        item = self._working(item, fitted)
        item.name = numbered(item.name, self.systems)
        self.systems.append(item.name)
        lasting = any(weapons.tag_name(tag) == "indestructible" for tag in item.tags)
        acts = abilities.add(draft, item, "" if lasting else item.name)
        self.bonuses.take(item, draft.level.text(item.effect), acts)
        if not acts and not lasting:
            draft.listed("gear", item.name)
        if fitted.destroyed:
            draft.listed("wrecked", item.name)
