"""A mech from its `build`: the frame's stats with the pilot's, weapons, and the items' features."""

import re
from collections.abc import Mapping
from math import ceil
from typing import Any

from ...engine.base import bounds
from ...engine.base.errors import Mistake, Mistakes, unknown
from ...engine.base.text import numbered, pick, show, title, whole
from ...engine.editing.enlist import sorted_keys
from ...engine.ruleset.rules import Rules
from ...engine.runtime.builders import Build, Entry
from . import stock
from .gear import PHYSICAL
from .stock import Item, Shelf, plain

SKILLS = ("hull", "agility", "systems", "engineering")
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
MOST_LEVEL = 12
_KEYS = ["frame", "level", "skills", *LISTS]
_RANKED = re.compile(r"(.*\S)\s+(-?\d{1,3})")
_FITTINGS = ("mod", "core_bonuses", "profile", "damage_type")


def make(
    rules: Rules, build: Build, beside: Mapping[str, Any], shelf: Shelf | None = None
) -> Entry:
    mistakes = Mistakes()
    given = sorted_keys(build, [*_KEYS, "weapon"], mistakes)
    level, skills = 0, [0] * len(SKILLS)
    with mistakes:
        level = whole(given.get("level", 0), "level", 0, 100 if shelf else MOST_LEVEL)
    with mistakes:
        skills = _skills(given.get("skills", {}), beside)
    mech = _Mech(rules, shelf or stock.Stock(level), mistakes)
    frame = Item()
    with mistakes:
        frame = stock.named(mech.shelf, "frames", given["frame"])
    mech.take(frame)
    points = [f"{title(id)} {n}" for id, n in zip(SKILLS, skills, strict=True) if n]
    built = {"frame": frame.name, "level": level} | ({"skills": points} if points else {})
    built |= mech.outfit(given)
    mistakes.refuse()
    keys: Entry = {"kind": "mech", "built": built}
    keys |= _stats(frame, level, *skills) | {"weapons": mech.weapons, "features": mech.features}
    return keys | ({"traits": mech.words} if mech.words else {})


def _skills(given: object, beside: Mapping[str, Any]) -> list[int]:
    if isinstance(given, list) and all(_RANKED.fullmatch(show(one)) for one in given):
        given = dict(show(one).rsplit(maxsplit=1) for one in given)
    elif isinstance(given, list) and len(given) == len(SKILLS):
        given = dict(zip(SKILLS, given, strict=True))
    if not isinstance(given, dict):
        raise Mistake("skills are Hull, Agility, Systems and Engineering, like [2, 0, 0, 0]")
    found = sorted_keys(given, list(SKILLS)) | dict(beside)
    return [whole(found.get(id, 0), id, -100, 100) for id in SKILLS]


def _stats(frame: Item, level: int, hull: int, agility: int, systems: int, eng: int) -> Entry:
    grit = ceil(level / 2)
    more = {
        "hp": grit + 2 * hull,
        "repair_cap": hull // 2,
        "evasion": agility,
        "speed": agility // 2,
        "edef": systems,
        "heat_cap": eng,
        "save_target": grit,
        "limited_bonus": eng // 2,
    }
    stats = frame.stats | {id: max(0, frame.stats.get(id, 0) + n) for id, n in more.items()}
    stats |= dict(zip(SKILLS, (hull, agility, systems, eng), strict=True))
    return stats | {"grit": grit, "tech_attack": frame.stats.get("tech_attack", 0) + systems}


def _listed(value: object, what: str) -> list[Any]:
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list):
        raise Mistake(f'{what} must be a list of names, like ["…", "…"]')
    if len(value) > bounds.FEATURES:
        raise Mistake(f"a build has at most {bounds.FEATURES} {what}; remove some")
    return value


def suits(item: Item, weapon: Entry) -> bool:
    kinds = ("any", weapon["type"], weapon["size"])
    return weapon["size"] != "pilot" and any(kind in item.fits for kind in kinds)


class _Gun:
    """One weapon as it is carried, with an entry for each profile."""

    def __init__(self, item: Item, entries: list[Entry], integrated: bool) -> None:
        self.item, self.entries, self.integrated = item, entries, integrated
        self.name, self.modded = entries[0]["name"], False

    def takes(self, item: Item) -> bool:
        return suits(item, self.entries[0]) and not self.integrated


class _Mech:
    """Gathers what a build's items give. Each method that reads one gives it in our spelling."""

    def __init__(self, rules: Rules, shelf: Shelf, mistakes: Mistakes) -> None:
        self.rules, self.shelf, self.mistakes = rules, shelf, mistakes
        self.guns: list[_Gun] = []
        self.features: list[Entry] = []
        self.words: dict[str, str] = {}
        self._brought: list[str] = []
        self._had: set[str] = set()
        self._fitted: list[tuple[Item, _Gun]] = []
        self._mounts = 0

    @property
    def weapons(self) -> list[Entry]:
        return [entry for gun in self.guns for entry in gun.entries]

    def outfit(self, given: Build) -> Build:
        built: Build = {}
        for key in LISTS:
            listed, built[key] = given.get(key, []), []
            if key == "talents" and isinstance(listed, dict):
                listed = [f"{name} {show(rank)}" for name, rank in listed.items()]
            with self.mistakes:
                for one in _listed(listed, key):
                    with self.mistakes:
                        built[key].append(self._read(key, one))
            if key == "weapons":
                self._bring()
        self._take_fitted()
        self._bring()
        return {key: built[key] for key in LISTS if built[key]}

    def _read(self, key: str, given: Any) -> Any:
        if key == "talents":
            return self._talent(given)
        if key == "weapons":
            return self._mount(given) if isinstance(given, list) else self._weapon(given)
        if key == "mounts":
            guns = [self._gun(name.strip()) for name in show(given).split("+")]
            self._share(guns)
            return " + ".join(gun.name for gun in guns)
        word = given.get("name", "") if isinstance(given, dict) else given
        if key == "pilot_gear" and stock.named(self.shelf, key, word).profiles:
            return self._weapon(given, key)
        more = sorted_keys(given, ["name", "weapon", "lost"]) if isinstance(given, dict) else {}
        weapon = show(more.get("weapon", ""))
        if isinstance(word, str) and " on " in word and not self.shelf.find(key, word):
            word, _, weapon = word.rpartition(" on ")
        if key == "systems" and isinstance(word, str) and stock.in_core("mods", word):
            key = "mods"  # A character sheet lists them together.
        item = stock.named(self.shelf, key, word)
        if item.fits:
            gun = self._fit_somewhere(item, weapon, key == "mods")
            return f"{item.name} on {gun.name}" if gun else item.name
        self.take(item, lost=(lost := more.get("lost") is True))
        return {"name": item.name, "lost": True} if lost else item.name

    def take(self, item: Item, weapon: str = "", lost: bool = False) -> None:
        self._had.add(item.id)
        self.words |= item.words
        self._brought += [] if lost else item.brings
        state = ({"weapon": weapon} if weapon else {}) | ({"lost": True} if lost else {})
        for feature in item.features:
            if isinstance(feature, str):
                # House rules may have removed it.
                if (id := feature_id(self.rules, feature)) is None:
                    continue
                feature = {"id": id}
            if feature | state not in self.features:
                self.features.append(feature | state)

    def _bring(self) -> None:
        while self._brought:
            if (id := self._brought.pop(0)) in self._had:
                continue
            if item := self.shelf.find("weapons", id):
                self._carry(item, {}, integrated=True)
            elif item := self.shelf.find("systems", id):
                self.take(item)

    def _talent(self, given: object) -> str:
        whole_name = isinstance(given, str) and stock.in_core("talents", given)
        ranked = _RANKED.fullmatch(given) if isinstance(given, str) and not whole_name else None
        talent = stock.named(self.shelf, "talents", ranked[1] if ranked else given)
        rank = whole(ranked[2] if ranked else 1, f"{talent.name}'s rank", 1, len(talent.ranks))
        if talent.id in self._had:
            raise Mistake(f"{talent.name} is given twice; keep its highest rank")
        self._had.add(talent.id)
        ranks = talent.ranks[:rank]
        for number, one in enumerate(ranks, 1):
            replaced = one.exclusive and any(later.exclusive for later in ranks[number:])
            self.take(Item(features=one.features, words=one.words) if replaced else one)
        return f"{talent.name} {rank}"

    def _mount(self, listed: list[Any]) -> list[Any]:
        first = len(self.guns)
        found = [self._weapon(one) for one in _listed(listed, "weapons")]
        self._share(self.guns[first:])
        return found

    def _share(self, guns: list[_Gun]) -> None:
        self._mounts += 1
        for entry in (entry for gun in guns for entry in gun.entries):
            entry.setdefault("mount", f"mount {self._mounts}")

    def _gun(self, name: str) -> _Gun:
        guns = {plain(gun.name): gun for gun in self.guns}
        if plain(name) not in guns:
            raise Mistake(unknown("weapon", name, (gun.name for gun in self.guns)))
        return guns[plain(name)]

    def _weapon(self, given: object, kind: str = "weapons") -> str | Entry:
        table = given if isinstance(given, dict) else {"name": given}
        more = sorted_keys(table, ["name", *_FITTINGS, *self.rules.file.weapon_stats])
        item = stock.named(self.shelf, kind, more.pop("name", ""))
        gun = self._carry(item, more, integrated=item.id in self._brought)
        if "mod" in more:
            more["mod"] = self._fit(stock.named(self.shelf, "mods", more["mod"]), gun)
            gun.modded = True
        if "core_bonuses" in more:
            named = _listed(more["core_bonuses"], "core_bonuses")
            bonuses = [stock.named(self.shelf, "core_bonuses", one) for one in named]
            more["core_bonuses"] = [self._fit(bonus, gun) for bonus in bonuses]
        return {"name": item.name} | more if more else item.name

    def _carry(self, item: Item, more: Entry, integrated: bool) -> _Gun:
        profiles = list(item.profiles)
        if "profile" in more:
            names = [one.get("name", "") for one in profiles]
            chosen = pick(f"profile of {item.name}", show(more["profile"]), filter(None, names))
            profiles.insert(0, profiles.pop(names.index(chosen)))
        name = numbered(item.name, (one["name"] for one in self.weapons))
        own = {key: value for key, value in more.items() if key not in _FITTINGS}
        entries = []
        for profile in profiles:
            label = name if profile is profiles[0] else f"{name} ({profile['name']})"
            entry = profile | {"name": label[: bounds.NAME_LENGTH]} | own
            entry |= {"profile_of": name} if profiles[1:] else {}
            if integrated and isinstance(tags := entry.get("tags", []), list):
                entry["tags"] = [*tags, "integrated"]
            if "damage_type" in more:
                chosen = pick("damage type", show(more["damage_type"]), PHYSICAL)
                entry["damage"] = re.sub("|".join(PHYSICAL), chosen, show(entry["damage"]), count=1)
            if "type" in own and profile.get("threat") and profile.get("range"):
                entry |= {"range": 0} if plain(show(own["type"])) == "melee" else {}
            entries.append(entry)
        self.guns.append(gun := _Gun(item, entries, integrated))
        for entry in entries:
            self.take(item, entry["name"])
        return gun

    def _fit(self, item: Item, gun: _Gun) -> str:
        self._fitted.append((item, gun))
        return item.name

    def _take_fitted(self) -> None:
        for item, gun in self._fitted:
            mount = item.whole_mount and gun.entries[0].get("mount")
            beside = [one for one in self.weapons if mount and one.get("mount") == mount]
            for entry in beside or gun.entries:
                self.take(item, entry["name"])

    def _fit_somewhere(self, item: Item, weapon: str, is_mod: bool) -> _Gun | None:
        if weapon:
            able = [self._gun(weapon)]
        elif not is_mod and any(item.id == one.id for one, _ in self._fitted):
            return None  # A weapon has named it.
        else:
            able = [gun for gun in self.guns if gun.takes(item) and not (is_mod and gun.modded)]
        if able:
            self._fit(item, able[0])
            able[0].modded |= is_mod
            return able[0]
        if is_mod:
            raise Mistake(f"no weapon can take {item.name}; add a {' or '.join(item.fits)} weapon")
        self.words[item.name] = "It is fitted to no weapon, so it does nothing."
        return None


def feature_id(rules: Rules, id: str) -> str | None:
    if id in rules.features:
        return id
    return next((known for known in rules.features if plain(known) == plain(id)), None)
