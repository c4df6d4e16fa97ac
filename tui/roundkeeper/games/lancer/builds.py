"""A mech from its `build`: the frame's stats with the pilot's, weapons, and the items' features."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from ...engine.base.errors import Mistake, Mistakes
from ...engine.base.lazy import lazy
from ...engine.base.loading import convert
from ...engine.base.text import match, show, title, whole
from ...engine.editing.enlist import sorted_keys
from ...engine.ruleset.rules import Pack, Rules
from ...engine.runtime.builders import Build, Entry
from . import stock
from .outfit import LISTS, RANKED, Outfit
from .stock import Item, Shelf, plain

SKILLS = ("hull", "agility", "systems", "engineering")
MOST_LEVEL = 12
_KEYS = ["frame", "level", "skills", *LISTS, "pack"]


class Stock:
    """The core book first, and then the kept packs, whose values may depend on the `level`."""

    def __init__(self, rules: Rules, level: int, own: object = None) -> None:
        """`own` is a build's `pack`: the items that came with an imported pilot."""
        self._rules, self._level = rules, level
        self._own = [convert(own, Pack)] if own else []

    @lazy
    def _kept(self) -> Shelf:
        from .pack_gear import Kept  # Most launches never need it.

        return Kept([*self._own, *self._rules.packs()], self._level)

    def find(self, kind: str, word: str) -> Item | None:
        return stock.in_core(kind, word) or self._kept.find(kind, word)

    def names(self, kind: str) -> list[str]:
        names = [*(item.name for item in stock.core()[kind]), *self._kept.names(kind)]
        return list({plain(name): name for name in reversed(names)}.values())[::-1]


def make(
    rules: Rules, build: Build, beside: Mapping[str, Any], shelf: Shelf | None = None
) -> Entry:
    mistakes = Mistakes()
    inside = [key for key in build if match(key, rules.file.stats) and not match(key, _KEYS)]
    for key in inside:
        mistakes.add(f"{key} is a stat; write it beside the build, not inside it")
    own = {match(f"{k}s", LISTS) or match(f"{k}es", LISTS) or k: v for k, v in build.items()}
    if len(own) < len(build):
        mistakes.add("a list is given twice, once in the singular; keep one")
    given = sorted_keys({k: v for k, v in own.items() if k not in inside}, _KEYS, mistakes)
    level, skills = 0, [0] * len(SKILLS)
    with mistakes:
        level = whole(given.get("level", 0), "level", 0, 100 if shelf else MOST_LEVEL)
    with mistakes:
        skills = _skills(given.get("skills", {}), beside)
    mech = Outfit(rules, shelf or Stock(rules, level, given.get("pack")), mistakes)
    frame = Item()
    with mistakes:
        frame = stock.named(mech.shelf, "frames", given["frame"])
    mech.take(frame)
    points = [f"{title(id)} {n}" for id, n in zip(SKILLS, skills, strict=True) if n]
    built = {"frame": frame.name, "level": level} | ({"skills": points} if points else {})
    built |= mech.fill(given)
    built |= {"pack": given["pack"]} if given.get("pack") else {}
    mistakes.refuse()
    keys: Entry = {"kind": "mech", "built": built}
    keys |= _stats(frame, level, *skills) | {"weapons": mech.weapons, "features": mech.features}
    more = {"actions": mech.actions, "traits": mech.words, "wrecked": mech.wrecked}
    return keys | {key: value for key, value in more.items() if value}


def _skills(given: object, beside: Mapping[str, Any]) -> list[int]:
    if isinstance(given, list) and all(RANKED.fullmatch(show(one)) for one in given):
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
