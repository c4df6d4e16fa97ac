"""What a form offers for a mech's build, each choice with a line that explains it."""

from contextlib import suppress
from itertools import combinations
from typing import Any

from ...engine.base.errors import Mistake
from ...engine.base.text import show, title
from ...engine.ruleset.kits import support
from ...engine.ruleset.rules import Rules
from ...engine.runtime.builders import BUILDERS, Build, Builder, Choice, Field
from ...engine.schema.features import Feature
from . import builds, outfit
from .gear import AREAS
from .stock import Item

_MOST_SKILL = 6
_SKILLS = {
    "hull": "+2 HP for each point, and a Repair for every two.",
    "agility": "+1 Evasion for each point, and +1 Speed for every two.",
    "systems": "+1 E-Defense and tech attack for each point.",
    "engineering": "+1 Heat Cap for each point, and a Limited use for every two.",
}
_WORST_FIRST = ("manual", "assisted", "automatic", "narrative")


def _fields(rules: Rules, build: Build) -> list[Field]:
    shelf, weapons = builds.Stock(rules, 0, build.get("pack")), _weapons(rules, build)

    def items(kind: str) -> list[Item]:
        found: list[Item] = []
        for name in shelf.names(kind):
            with suppress(Mistake):  # A pack's item that cannot be read is no choice.
                found += filter(None, [shelf.find(kind, name)])
        return found

    def many(kind: str, name: str, repeats: bool = False) -> Field:
        choices = [one for item in items(kind) for one in _choices(rules, item, weapons)]
        return Field(kind, name, choices, True, repeats)

    levels = [
        Choice(level, f"Level {level}", f"Grit {(level + 1) // 2}.")
        for level in range(builds.MOST_LEVEL + 1)
    ]
    skills = [
        Choice(f"{title(id)} {n}", f"{title(id)} {n}", about, group=id)
        for id, about in _SKILLS.items()
        for n in range(1, _MOST_SKILL + 1)
    ]
    return [
        Field("frame", "Frame", [_choice(rules, item, item.name) for item in items("frames")]),
        Field("level", "Level", levels),
        Field("skills", "Skills", skills, many=True),
        many("talents", "Talents"),
        many("weapons", "Weapons", repeats=True),
        Field("mounts", "Shared mounts", _pairs(weapons), many=True),
        many("mods", "Mods"),
        many("systems", "Systems"),
        many("core_bonuses", "Core bonuses"),
        many("pilot_gear", "Pilot gear"),
        many("reserves", "Reserves"),
    ]


def _weapons(rules: Rules, build: Build) -> list[dict[str, Any]]:
    """Those that can be fitted with something or share a mount."""
    made: list[dict[str, Any]] = []
    with suppress(Mistake):
        armed: Build = {key: build[key] for key in ("frame", "weapons", "pack") if key in build}
        made = builds.make(rules, armed, {})["weapons"] if "frame" in armed else []
    return [
        one
        for one in made
        if "integrated" not in one.get("tags", ()) and one.get("profile_of") in (None, one["name"])
    ]


def _pairs(weapons: list[dict[str, Any]]) -> list[Choice]:
    about = "One Skirmish fires both."
    return [
        Choice(name := f"{one['name']} + {other['name']}", name, about)
        for one, other in combinations(weapons, 2)
        if sorted([one["size"], other["size"]]) in (["auxiliary"] * 2, ["auxiliary", "main"])
    ]


def _choices(rules: Rules, item: Item, weapons: list[dict[str, Any]]) -> list[Choice]:
    if item.ranks:
        ranks = enumerate(item.ranks, 1)
        return [_choice(rules, rank, f"{item.name} {n}", item.name) for n, rank in ranks]
    if not item.fits:
        return [_choice(rules, item, item.name)]
    able = [one["name"] for one in weapons if outfit.suits(item, one)]
    return [_choice(rules, item, f"{item.name} on {name}", item.name) for name in able]


def _choice(rules: Rules, item: Item, name: str, group: str = "") -> Choice:
    features = [one for one in (_feature(rules, given) for given in item.features) if one]
    if item.stats:
        figures = ("size", "hp", "armor", "evasion", "edef", "heat_cap", "speed")
        said = [", ".join(f"{rules.stat_name(id)} {show(item.stats[id])}" for id in figures) + "."]
        said += [", ".join(one.name for one in features) + "."] if features else []
    else:
        said = [*map(_figures, item.profiles[:1]), *(one.about for one in features)]
    levels = set(map(support, features))
    worst = next((level for level in _WORST_FIRST if level in levels), "automatic")
    return Choice(name, name, " ".join(said), worst, group)


def _feature(rules: Rules, given: str | dict[str, Any]) -> Feature | None:
    if isinstance(given, str):
        return rules.file.features.get(outfit.feature_id(rules, given) or "")
    return Feature(name=given["name"], about=given.get("about", ""), support=given.get("support"))


def _figures(weapon: dict[str, Any]) -> str:
    reach = [f"{title(id)} {weapon[id]}" for id in ("range", "threat", *AREAS) if weapon.get(id)]
    words = [f"{title(weapon['size'])} {weapon['type']}", weapon["damage"], *reach]
    return ", ".join(filter(None, words)) + "."


BUILDERS["lancer.mech"] = Builder("frame", "Mech from a frame", builds.make, _fields)
