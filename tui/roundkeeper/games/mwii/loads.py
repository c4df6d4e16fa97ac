"""A weapon as it is fired: with its kind of ammo, its number of shots and its range band."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from ...engine.formulas.calls import function
from ...engine.ruleset.rules import Rules
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from . import ammo, gunnery, weapons
from .ammo import Kind
from .common import action, me
from .weapons import Fired, Weapon

# By a weapon's rule, the choice that picks its ammo, and what that calls the usual load.
CHOSEN_BY = {"lbx": "solid", "atm": "standard", "mml": "lrm"}
CHOICES = ("shots", "guided", *CHOSEN_BY)
_FIRST = "first"
_PLAIN_RACKS = ("lrm", "srm")


def with_load(rules: Rules, weapon: Weapon, load: str) -> Weapon:
    if not load:
        return weapon
    pellets = {"missiles": weapon["damage"]} if load == "cluster" else {}
    return cast("Weapon", weapon | rules.file.tables["loads"][load] | pellets)


def kinds(who: Combatant, weapon: Weapon) -> dict[str, Kind]:
    """What it has left to fire, by type, in the order of the bins."""
    types = (ammo.parts_of(name)[0] for name in ammo.feeding(who, weapon))
    return {type: kind for type in types if (kind := ammo.kind_for(weapon, type))}


def word_for(weapon: Weapon, kind: Kind) -> str:
    return kind.load or CHOSEN_BY.get(weapon.get("rule", ""), "")


def reach(rules: Rules, who: Combatant, weapon: Weapon) -> int:
    if weapon.get("rule") not in CHOSEN_BY:
        return weapon["long"]
    loaded = (with_load(rules, weapon, kind.load) for kind in kinds(who, weapon).values())
    return max((one["long"] for one in loaded), default=weapon["long"])


def spare(who: Combatant, weapon: Weapon, type: str, drawn: Sequence[str]) -> int:
    """`drawn` has the type of each round that the volley's earlier weapons will fire."""
    return ammo.shots_left(who, weapon, type) - drawn.count(type)


def _type(scope: Scope, weapon: Weapon, values: Mapping[str, Any], drawn: Sequence[str]) -> str:
    """Of the kinds that were asked for, if it has any, the first that reaches."""
    found = list(kinds(me(scope), weapon).items())
    if drawn:
        found = [one for one in found if spare(me(scope), weapon, one[0], drawn) > 0]
    if len(found) > 1:
        rule, guide = weapon.get("rule", ""), values.get("guided", _FIRST)
        wanted = values.get(rule, _FIRST)
        if rule == "mml" and action(scope).action == "indirect-fire":
            wanted = "lrm"
        found = [one for one in found if word_for(weapon, one[1]) == wanted] or found
        found = [one for one in found if (one[1].guide or "plain").startswith(guide)] or found
        rules, distance = scope.ref.rules, scope.fact("range")
        found = [
            x for x in found if with_load(rules, weapon, x[1].load)["long"] >= distance
        ] or found
    return found[0][0] if found else weapon["ammo"]


def fired(scope: Scope, weapon: Weapon, drawn: Sequence[str] = ()) -> Fired:
    """What a volley has fired stays as it was, though the bin may now be empty."""
    same: Fired = weapon  # type: ignore[assignment]
    if "rule" not in weapon or "burst" in weapon:
        return same
    rule = weapon["rule"]
    if not (weapon["long_damage"] or weapon["medium_damage"]) and (
        not rule or (rule in _PLAIN_RACKS and not ammo.any_guided(*me(scope).stats["ammo"]))
    ):
        return same
    who, act = me(scope), action(scope)
    if kept := gunnery.progress(act).get("loads", {}).get(weapon["name"]):
        type, burst = kept
    else:
        type, burst = _type(scope, weapon, act.values, drawn), gunnery.burst(scope.ref, weapon, act)
        if burst > 1 and type:
            burst = max(1, min(burst, spare(who, weapon, type, drawn)))
    kind = ammo.kind_for(weapon, type) or Kind(type)
    made = cast("Fired", {**with_load(scope.ref.rules, weapon, kind.load)})
    made["load"], made["burst"] = type, burst
    _at_range(scope, made)
    if burst > 1:
        made["missiles"], made["group"], made["vs_infantry"] = burst, made["damage"], "cluster"
        made["heat"] *= burst
    return made


def _at_range(scope: Scope, made: Fired) -> None:
    distance, rule = scope.fact("range"), made.get("rule")
    if distance > made["medium"]:
        made["damage"] = made.get("long_damage") or made.get("medium_damage") or made["damage"]
    elif distance > made["short"]:
        made["damage"] = made.get("medium_damage") or made["damage"]
    near = distance <= made["minimum"] and rule in ("elrm", "thunderbolt")
    if near and not gunnery.hot_for(scope.ref, me(scope), made, action(scope)):
        if rule == "elrm":
            made["missiles"] = -(-made["missiles"] // 2)
        else:
            made["damage"] //= 2


def kind_of(shot: Fired) -> Kind:
    return ammo.kind_for(shot, shot.get("load", shot["ammo"])) or Kind("")


def label(shot: Fired) -> str:
    """Its name, with whatever is not usual about this shot."""
    if "load" not in shot:
        return shot["name"]
    kind = shot["load"].removeprefix(shot["ammo"]).strip()
    said = f"{burst} shots" if (burst := shot.get("burst", 1)) > 1 else kind
    return f"{shot['name']} ({said})" if said else shot["name"]


@function("ammo_choice")
def _ammo_choice(scope: Scope, rule: str) -> bool:
    who = me(scope)
    guns = (weapon for weapon in weapons.carried(who) if weapon.get("rule") == rule)
    return any(len({kind.load for kind in kinds(who, gun).values()}) > 1 for gun in guns)
