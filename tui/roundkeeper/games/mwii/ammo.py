"""Ammo bins: drawing shots from them, what they would do if they went off, and dumping them."""

import re
from functools import lru_cache

from ...engine.base.text import slug
from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import body
from .common import me
from .weapons import Weapon

# Where vehicles and infantry, which have no locations, keep theirs.
HOLD = "body"
BIN = re.compile(rf"(.+) ({'|'.join((*body.LOCATIONS, HOLD))})( [0-9]+)?", re.IGNORECASE)


@lru_cache(maxsize=1024)
def parts_of(name: str) -> tuple[str, str]:
    """The ammo type and location in a bin's name, such as 'AC/10 lt 2'."""
    found = BIN.fullmatch(name)
    return (found[1], found[2]) if found else (name, HOLD)


def dumping(who: Combatant) -> dict[str, int]:
    return who.stats["dumped"] if who.stats["dumped"] and lasting.find(who, "dumping") else {}


def stocked(who: Combatant) -> dict[str, int]:
    """The bins that hold shots, but for those that went with a lost location."""
    bins = who.stats["ammo"].items()
    return {name: shots for name, shots in bins if shots and not body.gone(who, parts_of(name)[1])}


def _feeding(who: Combatant, weapon: Weapon) -> str:
    leaving = dumping(who)
    for name, shots in who.stats["ammo"].items():
        type, location = parts_of(name)
        if type == weapon["ammo"] and shots > leaving.get(name, 0) and not body.gone(who, location):
            return str(name)
    return ""


def loaded(who: Combatant, weapon: Weapon) -> bool:
    return not weapon["ammo"] or bool(_feeding(who, weapon))


def shots_left(who: Combatant, weapon: Weapon) -> int:
    return sum(n for name, n in stocked(who).items() if parts_of(name)[0] == weapon["ammo"])


def spend(who: Combatant, weapon: Weapon) -> None:
    if weapon["ammo"] and (name := _feeding(who, weapon)):
        who.stats["ammo"][name] -= 1


def blast(ref: Referee, who: Combatant, name: str) -> int:
    """The damage of a bin that explodes. Ammo that no known weapon fires is inert."""
    type = parts_of(name)[0]
    figures = [*who.weapons, *ref.rules.file.weapons.values()]
    fed = next((weapon for weapon in figures if weapon.get("ammo") == type), {})
    each = fed.get("damage", 0) * max(1, fed.get("missiles", 0))
    return int(each * who.stats["ammo"][name])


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
