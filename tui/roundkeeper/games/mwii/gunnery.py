"""Which weapons can fire, and what the modifiers ask about them."""

from itertools import cycle
from typing import TypedDict

from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant
from . import ammo, body, hull, timing, weapons
from .common import action, me, table, this_round
from .weapons import Weapon


class Progress(TypedDict, total=False):
    """What a volley keeps among its act's values."""

    called: list[list[str]]  # Each [weapon, target] that is still to be rolled or paid for.
    hits: list[list[str]]
    fired: list[tuple[str, int]]  # Each weapon, and the range that it fired at.
    loads: dict[str, tuple[str, int]]  # By weapon: the type of ammo that it fired, and the shots.
    missed: list[str]  # The targets that the table says it missed.


def progress(act: Act) -> Progress:
    return act.values  # type: ignore[return-value]


def has_fired(ref: Referee, who: Combatant, weapon: Weapon) -> bool:
    return bool(this_round(ref, who, f"fired:{weapon['name']}"))


def firing(ref: Referee, who: Combatant, weapon: Weapon) -> bool:
    """Whether it has fired this round, or is declared to."""
    return has_fired(ref, who, weapon) or any(
        weapon["name"] in part.weapons and not part.status
        for part in timing.declared(ref, who, "shot")
    )


def is_hot(ref: Referee, who: Combatant, weapon: Weapon) -> bool:
    if weapon["type"] != "lrm" or not (held := lasting.find(who, "hot-loaded")):
        return False
    listed = not held.note or f", {weapon['name']}, " in f", {held.note}, "
    return listed and not timing.cancelled(ref, who, "hot-load")


def uninhibited(who: Combatant, weapon: Weapon) -> bool:
    return _inhibited(weapon) and lasting.find(who, "inhibitor-off") is not None


def _inhibited(weapon: Weapon) -> bool:
    return weapon["type"] == "ppc" and weapon["minimum"] > 0


@function("has_inhibitor")
def _has_inhibitor(scope: Scope) -> bool:
    who = me(scope)
    return any(
        (_inhibited(weapon) or weapon["type"] == "plain") and body.works(who, weapon)
        for weapon in weapons.carried(who)
    )


def most_shots(ref: Referee, weapon: Weapon) -> int:
    rule = weapon.get("rule")
    return int(table(ref, "jams")[rule][-1][0]) if rule in ("ultra", "rotary") else 1


@function("most_shots")
def _most_shots(scope: Scope) -> int:
    return max([most_shots(scope.ref, weapon) for weapon in weapons.carried(me(scope))], default=1)


def burst(ref: Referee, weapon: Weapon, act: Act) -> int:
    """The shots that this action asks of it."""
    wanted = int(act.values.get("shots", 1))
    return min(wanted, most_shots(ref, weapon)) if wanted > 1 else 1


def _burst_fault(ref: Referee, who: Combatant, weapon: Weapon, act: Act) -> str:
    """Several shots take the place of firing twice."""
    turn, name = timing.turn_of(ref, who), weapon["name"]
    own = timing.part_for(turn, act) if turn else None
    planned = [] if own else timing.waiting(ref, who)
    others = [p for p in planned if name in p.weapons and "shot" in ref.tags(p)]
    if this_round(ref, who, f"burst:{name}") or any(burst(ref, weapon, p) > 1 for p in others):
        return "fires several shots this round"
    again = others or has_fired(ref, who, weapon)
    return "several shots only in one action" if again and burst(ref, weapon, act) > 1 else ""


def _prop(who: Combatant) -> str:
    """The arm that a prone 'Mech leans on: the one with less to fire."""
    return min(
        ("la", "ra"),
        key=lambda arm: sum(
            weapons.full_damage(w)
            for w in weapons.carried(who)
            if w["location"] == arm and body.works(who, w)
        ),
    )


def fault(ref: Referee, who: Combatant, weapon: Weapon) -> str:
    if not body.works(who, weapon):
        return "destroyed"
    if weapon["ammo"] and not ammo.loaded(who, weapon):
        return "no ammo"
    if "jammed" in weapon and (weapon["jammed"] or weapon["spent"]):
        return "jammed" if weapon["jammed"] else "its one shot is spent"
    location = weapon["location"]
    if not body.is_mech(who):
        return "no power" if hull.unpowered(who, weapon) else ""
    if location not in ("la", "ra", "ll", "rl"):
        return ""
    if this_round(ref, who, f"struck:{location}"):
        return "its limb has struck"
    if who.effects and lasting.find(who, "prone") and location in (*body.legs(who), _prop(who)):
        return "not while prone"
    return ""


@function("weapon_fault")
def _weapon_fault(scope: Scope) -> str:
    ref, who, act = scope.ref, me(scope), action(scope)
    weapon = weapons.in_hand(scope)
    why = fault(ref, who, weapon) if weapon else ""
    if not (why or who.features):
        return ""
    if (
        weapon
        and who.features
        and not why
        and most_shots(ref, weapon) > 1
        and "shot" in ref.tags(act)
    ):
        return _burst_fault(ref, who, weapon, act)
    # A declared volley goes ahead with whatever it has left.
    if why and timing.is_declared(ref, who, act):
        return why if all(fault(ref, who, w) for w in weapons.used_in(who, act)) else ""
    # It may be on its feet again by the time that it fires.
    rising = why == "not while prone" and any(
        not part.status for tag in ("move", "stand") for part in timing.declared(ref, who, tag)
    )
    return "" if rising else why


def unable(who: Combatant, rising: bool = False) -> str:
    """Why it can fire nothing at all."""
    if body.is_vehicle(who):
        return hull.silenced(who)
    if body.lost(who, "Sensors") > 1:
        return "sensors destroyed"
    armless = not who.stats["quad"] and (body.gone(who, "la") or body.gone(who, "ra"))
    return "prone with an arm lost" if armless and lasting.find(who, "prone") and not rising else ""


@function("fire_fault")
def _fire_fault(scope: Scope) -> str:
    return unable(me(scope)) and unable(me(scope), rising=timing.rising(scope))


@function("fired_twice")
def _fired_twice(scope: Scope) -> bool:
    ref, who, weapon = scope.ref, me(scope), weapons.in_hand(scope)
    name, turn, act = weapon["name"] if weapon else "", timing.turn_of(ref, who), action(scope)
    # An act that is under way is among the parts already.
    if turn is None or len([part for part in turn.parts if name in part.weapons]) <= bool(act.id):
        return False
    volleys = timing.with_planned(ref, who, act, "shot")
    return len([volley for volley in volleys if name in volley.weapons]) > 1


@function("firing")
def _firing(scope: Scope) -> bool:
    who, weapon = me(scope), weapons.in_hand(scope)
    if weapon is None:
        return False
    # Once the aim is declared, fire that is declared after it does not forbid it.
    test = has_fired if timing.is_declared(scope.ref, who, action(scope)) else firing
    return test(scope.ref, who, weapon)


def _planned_before(ref: Referee, who: Combatant, act: Act, id: str) -> list[Act]:
    return [part for part in timing.planned_before(ref, who, act) if part.action == id]


def hot_for(ref: Referee, who: Combatant, weapon: Weapon, act: Act) -> bool:
    """Whether a rack is hot-loaded, or will be by the time of `act`."""
    return weapon["type"] == "lrm" and (
        is_hot(ref, who, weapon)
        or any(weapon["name"] in p.weapons for p in _planned_before(ref, who, act, "hot-load"))
    )


@function("ignores_minimum")
def _ignores_minimum(scope: Scope) -> bool:
    ref, who, weapon, act = scope.ref, me(scope), weapons.in_hand(scope), action(scope)
    if weapon is None or weapon["type"] != "ppc":
        return weapon is not None and hot_for(ref, who, weapon, act)
    planned = _planned_before(ref, who, act, "disengage-ppc-inhibitor")
    return uninhibited(who, weapon) or bool(planned)


@function("ignores_range")
def _ignores_range(scope: Scope) -> bool:
    if scope.ref.setting("hot_load_waives") != "all-range":
        return False
    weapon = weapons.in_hand(scope)
    return weapon is not None and hot_for(scope.ref, me(scope), weapon, action(scope))


def pairings(who: Combatant, act: Act) -> list[list[str]]:
    """Each [weapon, target]. Weapons are dealt to the targets in turn."""
    targets = act.targets or [""]
    if body.unlisted(who):
        return [[name, target] for name in act.weapons for target in dict.fromkeys(targets)]
    return [[name, target] for name, target in zip(act.weapons, cycle(targets))]
