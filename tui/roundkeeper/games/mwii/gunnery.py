"""Which weapons can fire, and the number that each needs to hit."""

from fractions import Fraction
from itertools import cycle, takewhile
from typing import NamedTuple, TypedDict, cast

from ...engine.base import dice
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import Odds
from . import aiming, ammo, body, facing, ground, timing, weapons
from .common import NO_CHANCE, action, me, target_number, this_round, working
from .weapons import Weapon


class Shot(NamedTuple):
    weapon: Weapon
    target: Combatant | None
    needs: int
    shared: list[Applied]
    own: list[Applied]
    held: str  # Why it does not fire, if it does not.


class Progress(TypedDict, total=False):
    """What a volley keeps among its act's values."""

    called: list[list[str]]  # Each [weapon, target] that is still to be rolled or paid for.
    hits: list[list[str]]
    fired: list[tuple[str, int]]  # Each weapon, and the range that it fired at.


def progress(act: Act) -> Progress:
    return cast("Progress", act.values)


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
    return weapon["type"] == "ppc" and lasting.find(who, "inhibitor-off") is not None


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
    if not ammo.loaded(who, weapon):
        return "no ammo"
    location = weapon["location"]
    if not body.is_mech(who) or location not in ("la", "ra", "ll", "rl"):
        return ""
    if this_round(ref, who, f"struck:{location}"):
        return "its limb has struck"
    if lasting.find(who, "prone") and location in (*body.legs(who), _prop(who)):
        return "not while prone"
    return ""


@function("weapon_fault")
def _weapon_fault(scope: Scope) -> str:
    ref, who, act = scope.ref, me(scope), action(scope)
    weapon = weapons.in_hand(scope)
    why = fault(ref, who, weapon) if weapon else ""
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
    if body.lost(who, "Sensors") > 1:
        return "sensors destroyed"
    armless = not who.stats["quad"] and (body.gone(who, "la") or body.gone(who, "ra"))
    return "prone with an arm lost" if armless and lasting.find(who, "prone") and not rising else ""


@function("fire_fault")
def _fire_fault(scope: Scope) -> str:
    return unable(me(scope)) and unable(me(scope), rising=timing.rising(scope))


@function("fired_twice")
def _fired_twice(scope: Scope) -> bool:
    volleys = timing.with_planned(scope.ref, me(scope), action(scope), "shot")
    name = weapon["name"] if (weapon := weapons.in_hand(scope)) else ""
    return sum(name in volley.weapons for volley in volleys) > 1


@function("firing")
def _firing(scope: Scope) -> bool:
    who, weapon = me(scope), weapons.in_hand(scope)
    if weapon is None:
        return False
    # Once the aim is declared, fire that is declared after it does not forbid it.
    test = has_fired if timing.is_declared(scope.ref, who, action(scope)) else firing
    return test(scope.ref, who, weapon)


@function("ignores_minimum")
def _ignores_minimum(scope: Scope) -> bool:
    who, weapon = me(scope), weapons.in_hand(scope)
    if weapon is None:
        return False
    if is_hot(scope.ref, who, weapon) or uninhibited(who, weapon):
        return True
    # Odds shown ahead of the shot count what is planned to come before it.
    earlier = takewhile(lambda part: part is not scope.act, timing.waiting(scope.ref, who))
    return not action(scope).id and any(
        (part.action == "hot-load" and weapon["type"] == "lrm" and weapon["name"] in part.weapons)
        or (part.action == "disengage-ppc-inhibitor" and weapon["type"] == "ppc")
        for part in earlier
    )


@function("ignores_range")
def _ignores_range(scope: Scope) -> bool:
    waived = scope.ref.setting("hot_load_waives") == "all-range"
    weapon = weapons.in_hand(scope)
    return waived and weapon is not None and is_hot(scope.ref, me(scope), weapon)


def pairings(who: Combatant, act: Act) -> list[list[str]]:
    """Each [weapon, target]. Weapons are dealt to the targets in turn."""
    targets = act.targets or [""]
    if body.unlisted(who):
        return [[name, target] for name in act.weapons for target in dict.fromkeys(targets)]
    return [[name, target] for name, target in zip(act.weapons, cycle(targets))]


def range_assumed(ref: Referee, who: Combatant, target: Combatant | None, act: Act) -> bool:
    """Whether nobody has given the range, and there is no map to measure it on."""
    if "range" in act.values or ground.on_map(ref, who, target):
        return False
    return target is None or "range" not in ref.fight.pairs.get(f"{who.id}>{target.id}", ())


def shared_modifiers(ref: Referee, who: Combatant, target: str, act: Act) -> list[Applied]:
    return modifiers.applying(Scope(ref, who, ref.find(target), act), "volley")


def shot(
    ref: Referee, who: Combatant, act: Act, weapon: Weapon, target_id: str, shared: list[Applied]
) -> Shot:
    target = ref.find(target_id)
    own = modifiers.applying(weapons.holding(Scope(ref, who, target, act), weapon), "weapon")
    needs = target_number(who.stats["gunnery"], shared + own)
    if not act.forced and (why := fault(ref, who, weapon)):
        held = why
    elif fact_of(ref, who, target, "range", act) > weapon["long"]:
        held = "out of range"
    elif not facing.bears(ref, who, target, act, weapon["location"], weapon["rear"]):
        held = "out of arc"
    elif needs >= NO_CHANCE:
        held = f"needs {needs}"
    elif act.forced or "direct" not in ref.tags(act) or aiming.in_sight(ref, who, target, act):
        held = ""
    else:
        held = "no line of sight"
    return Shot(weapon, target, needs, shared, own, held)


def shots(ref: Referee, who: Combatant, act: Act) -> list[Shot]:
    shared = {id: shared_modifiers(ref, who, id, act) for id in act.targets or [""]}
    return [
        shot(ref, who, act, weapon, target, shared[target])
        for name, target in pairings(who, act)
        if (weapon := weapons.named(who, name))
    ]


def _doubts(ref: Referee, who: Combatant, target: Combatant | None, act: Act) -> list[str]:
    if not range_assumed(ref, who, target, act):
        return []
    return [f"range {fact_of(ref, who, target, 'range', act)} is assumed; give the range"]


@registry.odds("mwii.fire")
def _odds(ref: Referee, act: Act) -> list[Odds]:
    who, several = ref.who(act.who), len(set(act.targets)) > 1
    return [
        Odds(
            one.weapon["name"] + (f" at {one.target.name}" if several and one.target else ""),
            one.held or f"{one.needs}+ on 2d6",
            Fraction(0) if one.held else dice.chance("2d6", one.needs),
            working("Gunnery", who.stats["gunnery"], one.shared + one.own),
            doubts=_doubts(ref, who, one.target, act),
        )
        for one in shots(ref, who, act)
    ]
