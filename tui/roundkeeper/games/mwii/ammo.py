"""Ammo bins: drawing shots from them, what they would do if they went off, and dumping them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, cast

from ...engine.base.text import match, slug
from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import body
from .common import me, table
from .weapons import Weapon

# Where vehicles and infantry, which have no locations, keep theirs.
HOLD = "body"
BIN = re.compile(rf"(.+) ({'|'.join((*body.LOCATIONS, HOLD))})( [0-9]+)?", re.IGNORECASE)
_KINDS = re.compile(r"(.+?)(?: (Cluster|ER|HE|SRM))?(?: (Artemis V|Artemis|Narc))?", re.IGNORECASE)
# The rules of the weapons that can fire each kind.
_LOADS = {"cluster": "lbx", "er": "atm", "he": "atm", "srm": "mml"}
GUIDED = ("lrm", "srm", "elrm", "mml")


class Kind(NamedTuple):
    """What a type such as 'MML 5 SRM Artemis' is made of."""

    base: str
    load: str = ""
    guide: str = ""


@lru_cache(maxsize=1024)
def _split(type: str) -> Kind:
    found = _KINDS.fullmatch(type)
    assert found
    return Kind(found[1], (found[2] or "").lower(), (found[3] or "").lower())


def kind_for(weapon: Weapon, type: str) -> Kind | None:
    """What a bin of this type is to this weapon, if it can fire it."""
    if type == weapon["ammo"]:
        return Kind(type)
    kind, rule = _split(type), weapon.get("rule")
    if kind.base != weapon["ammo"] or (kind.load and _LOADS[kind.load] != rule):
        return None
    return None if kind.guide and rule not in (*GUIDED, "torpedo") else kind


def spelled(type: str, types: Iterable[str]) -> str:
    """`type` in the letter case of the known type that it is, or is a kind of."""
    base = _split(type).base
    return match(type, types) or (match(base, types) or base) + type[len(base) :]


@lru_cache(maxsize=1024)
def parts_of(name: str) -> tuple[str, str]:
    """The ammo type and location in a bin's name, such as 'AC/10 lt 2'."""
    found = BIN.fullmatch(name)
    return (found[1], found[2]) if found else (name, HOLD)


def base_of(name: str) -> str:
    """The type in a bin's name, less any kind."""
    return _split(parts_of(name)[0]).base


def dumping(who: Combatant) -> dict[str, int]:
    return who.stats["dumped"] if who.stats["dumped"] and lasting.find(who, "dumping") else {}


def stocked(who: Combatant) -> dict[str, int]:
    """The bins that hold shots, but for those that went with a lost location."""
    bins = who.stats["ammo"].items()
    return {name: shots for name, shots in bins if shots and not body.gone(who, parts_of(name)[1])}


def feeding(who: Combatant, weapon: Weapon) -> dict[str, int]:
    """The shots that it can draw from each bin, in their order."""
    found, leaving, wanted = {}, dumping(who), weapon["ammo"]
    for name, shots in who.stats["ammo"].items() if wanted else ():
        if not shots or wanted not in name:
            continue
        type, location = parts_of(name)
        if type == wanted or (wanted in type and kind_for(weapon, type)):
            left = shots - leaving[name] if name in leaving else shots
            if left > 0 and not body.gone(who, location):
                found[name] = left
    return found


@lru_cache(maxsize=1024)
def _usual_bins(type: str, *names: str) -> list[tuple[str, str]]:
    """Those of exactly this type, with their locations. A forecast asks millions of times."""
    return [(name, parts_of(name)[1]) for name in names if parts_of(name)[0] == type]


@lru_cache(maxsize=1024)
def any_guided(*names: str) -> bool:
    return any(_split(parts_of(name)[0]).guide for name in names)


def loaded(who: Combatant, weapon: Weapon) -> bool:
    if not (wanted := weapon["ammo"]):
        return not weapon.get("spent")
    stats = who.stats
    bins, structure = stats["ammo"], stats["structure"]
    for name, location in () if stats["dumped"] else _usual_bins(wanted, *bins):
        if bins[name] and structure.get(location) != 0:
            return True
    return bool(feeding(who, weapon))


def shots_left(who: Combatant, weapon: Weapon, type: str = "") -> int:
    """Of one type, or of all that it can fire."""
    bins = feeding(who, weapon)
    if not type:
        return sum(bins.values())
    return sum([n for name, n in bins.items() if parts_of(name)[0] == type])


def spend(who: Combatant, weapon: Weapon, type: str = "", shots: int = 1) -> None:
    for name, left in feeding(who, weapon).items() if weapon["ammo"] else ():
        if shots and type in ("", parts_of(name)[0]):
            who.stats["ammo"][name] -= min(left, shots)
            shots -= min(left, shots)


def blast(ref: Referee, who: Combatant, name: str) -> int:
    """The damage of a bin that explodes. Ammo that no known weapon fires is inert."""
    type = parts_of(name)[0]
    for figures in (*who.weapons, *ref.rules.file.weapons.values()):
        if figures.get("ammo") and (kind := kind_for(cast("Weapon", figures), type)):
            each, rack = figures.get("blast", -1), max(1, figures.get("missiles", 0))
            if kind.load and kind.load != "cluster":
                each = table(ref, "loads")[kind.load]["damage"] * rack
            elif each < 0:
                each = figures.get("damage", 0) * rack
            return int(each * who.stats["ammo"][name])
    return 0


def worst_bin(ref: Referee, who: Combatant, location: str = "") -> str:
    """The bin that would do the most harm: in one location, even as it is lost, or anywhere."""
    bins = (
        [n for n in who.stats["ammo"] if parts_of(n)[1] == location] if location else stocked(who)
    )
    live = [name for name in bins if blast(ref, who, name)]
    return max(live, key=lambda name: blast(ref, who, name), default="")


def _named_bins(who: Combatant, words: str) -> list[str]:
    """The bins with shots left that 'all', or types and bin names joined by 'and', stand for."""
    found = []
    for word in (slug(word) for word in re.split(r",| and ", words)):
        meant = [
            name for name in stocked(who) if word in ("all", slug(name), slug(parts_of(name)[0]))
        ]
        if not meant:
            return []
        found += meant
    return list(dict.fromkeys(found))


@function("can_dump")
def _can_dump(scope: Scope, words: str) -> bool:
    return body.unlisted(me(scope)) or bool(_named_bins(me(scope), words))


@step("mwii.dump")
def _dump(ref: Referee, at: Step) -> None:
    who, values = ref.who(at.who), ref.act_of(at).values
    leaving = who.stats["dumped"] = dict(dumping(who))
    for name in _named_bins(who, values["bins"]):
        held = who.stats["ammo"][name]
        leaving[name] = min(held, leaving.get(name, 0) + (int(values["shots"]) or held))
        ref.log(f"{who.name} starts to dump {leaving[name]} from {name}.", "effect")


@step("mwii.dumped")
def _dumped(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    bins = who.stats["ammo"]
    for name, shots in who.stats["dumped"].items():
        if bins.get(name):
            bins[name] = max(0, bins[name] - shots)
            ref.log(f"{who.name} has dumped {name}: {bins[name]} left.", "effect")
    who.stats["dumped"] = {}
