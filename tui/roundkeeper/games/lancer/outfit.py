"""Gathers what the items of a mech's build give it: weapons, features, actions and words."""

import re
from typing import Any

from ...engine.base import bounds
from ...engine.base.errors import Mistake, Mistakes, unknown
from ...engine.base.text import pick, show, slug, whole
from ...engine.editing.enlist import sorted_keys
from ...engine.ruleset.rules import Rules
from ...engine.runtime.builders import Build, Entry
from . import stock
from .gear import PHYSICAL
from .stock import Item, Shelf, plain

# In the order in which they are read: what is fitted to a weapon comes after the weapons.
LISTS = (
    "talents",
    "weapons",
    "mounts",
    "mods",
    "systems",
    "core_bonuses",
    "pilot_gear",
    "reserves",
)
RANKED = re.compile(r"(.*\S)\s+(-?\d{1,3})")
_RANK = re.compile(r"(.*\S)\s+(-?\d{1,3}|[Ii]{1,3})")  # Sheets write Ace II as often as Ace 2.
_FIRST_TYPE = re.compile(rf"^([^ ,]+)(?: (?:{'|'.join(PHYSICAL)}))?(?=,|$)")
_FITTINGS = ("mod", "core_bonuses", "profile", "damage_type")


def _listed(value: object, what: str) -> list[Any]:
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list):
        raise Mistake(f'{what} must be a list of names, like ["…", "…"]')
    if len(value) > bounds.FEATURES:
        raise Mistake(f"a build has at most {bounds.FEATURES} {what}; remove some")
    return value


def _unlike(name: str, taken: list[str]) -> str:
    ids, found, count = set(map(slug, taken)), name, 1
    while slug(found) in ids:
        count += 1
        found = f"{name} {count}"
    return found


def suits(item: Item, weapon: Entry) -> bool:
    kinds = ("any", weapon["type"], weapon["size"])
    return weapon["size"] != "pilot" and any(kind in item.fits for kind in kinds)


class _Gun:
    """One weapon as it is carried, with an entry for each profile."""

    def __init__(self, entries: list[Entry], refuses: list[str]) -> None:
        self.entries, self.refuses = entries, refuses
        self.name, self.modded = entries[0]["name"], False

    def takes(self, kind: str, item: Item) -> bool:
        full = kind == "mods" and self.modded
        return suits(item, self.entries[0]) and not full and kind not in self.refuses


class Outfit:
    """Gathers what a build's items give. It notes each in our own spelling."""

    def __init__(self, rules: Rules, shelf: Shelf, mistakes: Mistakes) -> None:
        self.rules, self.shelf, self.mistakes = rules, shelf, mistakes
        self.guns: list[_Gun] = []
        self.features: list[Entry] = []
        self.actions: list[Entry] = []
        self.words: dict[str, str] = {}
        self.wrecked: list[str] = []
        self._brought: list[str] = []
        self._had: set[str] = set()
        self._fitted: list[tuple[Item, _Gun]] = []
        # Mounts and fittings are written under their own keys, however they were given.
        self._built: dict[str, list[Any]] = {key: [] for key in LISTS}

    @property
    def weapons(self) -> list[Entry]:
        return [entry for gun in self.guns for entry in gun.entries]

    def fill(self, given: Build) -> Build:
        for key in LISTS:
            listed = given.get(key, [])
            if key == "talents" and isinstance(listed, dict):
                listed = [f"{name} {show(rank)}" for name, rank in listed.items()]
            with self.mistakes:
                for one in _listed(listed, key):
                    with self.mistakes:
                        self._read(key, one)
            if key == "weapons":
                self._bring()
        self._take_fitted()
        self._bring()
        return {key: listed for key, listed in self._built.items() if listed}

    def _read(self, key: str, given: Any) -> None:
        word = given.get("name", "") if isinstance(given, dict) else given
        if key == "talents":
            self._talent(given)
        elif key == "mounts":
            self._share([self._gun(name) for name in show(given).split(" + ")])
        elif key == "weapons" and isinstance(given, list):
            self._share([self._weapon(one, key) for one in _listed(given, key)])
        elif key == "weapons" or (
            key == "pilot_gear" and stock.named(self.shelf, key, word).profiles
        ):
            self._weapon(given, key)
        else:
            self._gear(key, word, given)

    def _gear(self, key: str, word: Any, given: object) -> None:
        more = sorted_keys(given, ["name", "weapon", "lost"]) if isinstance(given, dict) else {}
        weapon = show(more.get("weapon", ""))
        if key in ("mods", "systems", "core_bonuses") and self._names_a_weapon(key, word):
            word, _, weapon = word.rpartition(" on ")
        if key == "systems" and isinstance(word, str) and stock.in_core("mods", word):
            key = "mods"  # A character sheet lists them together.
        item = stock.named(self.shelf, key, word)
        if item.fits or weapon:
            self._fit_somewhere(item, weapon, key)
            return
        self.take(item, lost=(lost := more.get("lost") is True))
        self._built[key].append({"name": item.name, "lost": True} if lost else item.name)

    def _names_a_weapon(self, kind: str, word: object) -> bool:
        """As in 'Thermal Charge on War Pike', and not in the name of a pack's item."""
        if not isinstance(word, str) or " on " not in word:
            return False
        return bool(stock.in_core(kind, word.rpartition(" on ")[0])) or not self.shelf.find(
            kind, word
        )

    def take(self, item: Item, weapon: str = "", lost: bool = False) -> None:
        again_on_a_weapon = bool(weapon) and item.id in self._had
        self._had.add(item.id)
        self.words |= item.words
        self._brought += [] if lost else item.brings
        state = ({"weapon": weapon} if weapon else {}) | ({"lost": True} if lost else {})
        for given in item.features:
            feature: Entry = ({"id": given} if isinstance(given, str) else given) | state
            if "id" not in feature:
                self._own(feature)
            elif id := feature_id(self.rules, feature["id"]):  # House rules may have removed it.
                self.features += [one for one in [feature | {"id": id}] if one not in self.features]
        for action in () if again_on_a_weapon else item.actions:
            # A namesake would take the place of Brace, say.
            taken = [*self.rules.actions, *(one["name"] for one in self.actions)]
            self.actions.append(action | {"name": _unlike(action["name"], taken)})
        self.wrecked += [item.name] * (lost and bool(item.actions))

    def _own(self, feature: Entry) -> None:
        if feature not in self.features:
            beside = [one for one in self.features if one.get("weapon") == feature.get("weapon")]
            taken = [one.get("id") or one["name"] for one in beside]
            self.features.append(feature | {"name": _unlike(feature["name"], taken)})

    def _bring(self) -> None:
        while self._brought:
            if (id := self._brought.pop(0)) in self._had:
                continue
            if item := self.shelf.find("weapons", id):
                self._carry(item, {}, integrated=True)
            elif item := self.shelf.find("systems", id):
                self.take(item)

    def _talent(self, given: object) -> None:
        whole_name = isinstance(given, str) and stock.in_core("talents", given)
        ranked = _RANK.fullmatch(given) if isinstance(given, str) and not whole_name else None
        talent = stock.named(self.shelf, "talents", ranked[1] if ranked else given)
        said = ranked[2].upper() if ranked else "1"
        rank = whole(said.count("I") or said, f"{talent.name}'s rank", 1, len(talent.ranks))
        if talent.id in self._had:
            raise Mistake(f"{talent.name} is given twice; keep its highest rank")
        self._had.add(talent.id)
        ranks = talent.ranks[:rank]
        for number, one in enumerate(ranks, 1):
            replaced = one.exclusive and any(later.exclusive for later in ranks[number:])
            self.take(Item(features=one.features, words=one.words) if replaced else one)
        self._built["talents"].append(f"{talent.name} {rank}")

    def _share(self, guns: list[_Gun]) -> None:
        self._built["mounts"] += [" + ".join(gun.name for gun in guns)] * bool(guns)
        for entry in (entry for gun in guns for entry in gun.entries):
            entry.setdefault("mount", f"mount {len(self._built['mounts'])}")

    def _gun(self, name: str) -> _Gun:
        guns = {plain(gun.name): gun for gun in self.guns}
        if plain(name) not in guns:
            raise Mistake(unknown("weapon", name, (gun.name for gun in self.guns)))
        return guns[plain(name)]

    def _weapon(self, given: object, kind: str) -> _Gun:
        table = given if isinstance(given, dict) else {"name": given}
        more = sorted_keys(table, ["name", *_FITTINGS, *self.rules.file.weapon_stats])
        item = stock.named(self.shelf, kind, more.pop("name", ""))
        gun = self._carry(item, more, integrated=item.id in self._brought)
        fittings = [("mods", more.pop("mod"))] if "mod" in more else []
        fittings += [
            ("core_bonuses", one) for one in _listed(more.pop("core_bonuses", []), "core_bonuses")
        ]
        if fittings and kind != "weapons":
            raise Mistake(f"{item.name} is a pilot's, and takes no mod or core bonus")
        for key, name in fittings:
            self._fit(key, stock.named(self.shelf, key, name), gun)
        self._built[kind].append({"name": item.name} | more if more else item.name)
        return gun

    def _carry(self, item: Item, more: Entry, integrated: bool) -> _Gun:
        if len(self.guns) >= bounds.FEATURES:
            raise Mistake(f"a build has at most {bounds.FEATURES} weapons; remove some")
        names, first = [one.get("name", "") for one in item.profiles], 0
        if "profile" in more:
            chosen = pick(f"profile of {item.name}", show(more["profile"]), filter(None, names))
            first = names.index(chosen)
        refuses = item.refuses
        item = item.carried_as(_unlike(item.name, [one["name"] for one in self.weapons]), first)
        own = {key: value for key, value in more.items() if key not in _FITTINGS}
        entries = [profile | own for profile in item.profiles]
        for entry, profile in zip(entries, item.profiles, strict=True):
            if integrated and isinstance(tags := entry.get("tags", []), list):
                entry["tags"] = [*tags, "integrated"]
            if "damage_type" in more:
                chosen = pick("damage type", show(more["damage_type"]), PHYSICAL)
                entry["damage"] = _FIRST_TYPE.sub(rf"\1 {chosen}", show(entry["damage"]))
            # Threat and Range are alternatives for a weapon whose type is chosen.
            if profile.get("threat") and plain(show(own.get("type", ""))) == "melee":
                entry["range"] = own.get("range", 0)
        refuses = ["mods", "core_bonuses"] if integrated else refuses
        self.guns.append(gun := _Gun(entries, refuses))
        self.take(item)
        return gun

    def _fit(self, kind: str, item: Item, gun: _Gun) -> None:
        gun.modded |= kind == "mods"
        self._fitted.append((item, gun))
        self._built[kind].append(f"{item.name} on {gun.name}")

    def _take_fitted(self) -> None:
        for item, gun in self._fitted:
            item.improve(gun.entries)
            mount = item.whole_mount and gun.entries[0].get("mount")
            beside = [one for one in self.weapons if mount and one.get("mount") == mount]
            for entry in beside or gun.entries:
                self.take(item, entry["name"])

    def _fit_somewhere(self, item: Item, weapon: str, kind: str) -> None:
        is_mod = kind == "mods"
        if weapon:
            able = [self._gun(weapon)]
        elif not is_mod and any(item.id == one.id for one, _ in self._fitted):
            return  # A weapon has named it.
        else:
            able = [gun for gun in self.guns if gun.takes(kind, item)]
        if able:
            self._fit(kind, item, able[0])
        elif is_mod:
            raise Mistake(f"no weapon can take {item.name}; add a {' or '.join(item.fits)} weapon")
        else:
            self.words[item.name] = "It is fitted to no weapon, so it does nothing."
            self._built[kind].append(item.name)


def feature_id(rules: Rules, id: str) -> str | None:
    if id in rules.features:
        return id
    return next((known for known in rules.features if plain(known) == plain(id)), None)
