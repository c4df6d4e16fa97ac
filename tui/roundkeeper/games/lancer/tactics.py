"""The functions that tactics.toml asks. Each gives a worth in HP, unless it is a test."""

from functools import lru_cache

from ...engine.effects import pools
from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from ...opponents.functions import outlook_of
from ...opponents.outlook import Foe, Weighing
from . import aiming, appraisal, gear, harm, placing, targeting, upkeep
from .guesses import OVERHEATING, TOO_HOT, Guesses, average, span, usable
from .weapons import Weapon, carried, chosen, data_of, in_hand, typed

_UNSTATED_RANGE = 10
_TELLING_LOCK = 1.4  # What Lock On is worth before a blow of about 12.
_of = lru_cache(maxsize=1)(Guesses)


def _guesses(scope: Scope) -> Guesses:
    return _of(scope.outlook if type(scope) is Weighing else outlook_of(scope))


def _foe(scope: Scope) -> Foe | None:
    outlook = scope.outlook if type(scope) is Weighing else outlook_of(scope)
    return outlook.foes.get(scope.target.id) if scope.target else None


@function("lancer_usual_harm")
def _usual_harm(scope: Scope, distance: int) -> float:
    weapon = in_hand(scope)
    if weapon is None or distance > (reach := gear.aiming_reach(weapon) or _UNSTATED_RANGE):
        return 0
    if weapon["ordnance"] and distance == 1:
        return 0
    physical, burn, heat = average(weapon["damage"])
    seldom = 0.6 if weapon["loading"] or weapon["recharge"] else 1
    engaged = 0.8 if distance == 1 and weapon["type"] != "melee" else 1
    # Ordnance cannot fire after a move, so a foe at the edge of its range need only step back.
    seldom *= 0.5 if weapon["ordnance"] and distance > reach - 4 > 4 else 1
    return float((physical + 1.5 * burn + heat / 2) * weapon["attacks"] * seldom * engaged)


@function("lancer_of_use")
def _weapon_of_use(scope: Scope) -> bool:
    weapon = in_hand(scope)
    return bool(scope.me and weapon and _of_use(scope.me, weapon))


def _of_use(who: Combatant, weapon: Weapon) -> bool:
    if weapon["destroyed"] or weapon["size"] == "pilot":
        return False
    return not weapon["limited"] or gear.uses_left(who, weapon["limited"], weapon["spent"]) != 0


@function("lancer_armed")
def _armed(scope: Scope) -> bool:
    return scope.me is not None and any(_of_use(scope.me, weapon) for weapon in carried(scope.me))


@function("lancer_patience")
def _patience(scope: Scope) -> float:
    return _guesses(scope).patience


@function("lancer_settled")
def _settled(scope: Scope) -> bool:
    """Whether it is placed too well to look for better: in reach and, for a gun, in cover."""
    guesses = _guesses(scope)
    outlook, ref, arms = guesses.outlook, scope.ref, guesses.outlook.arms
    foe = next(iter(outlook.foes.values()), None)
    if foe is None or foe.distance > arms.ideal or outlook.places:
        return False
    if foe.distance > 1 and not any(
        guesses.struck(ref.rules.actions["skirmish"], weapon, foe) for weapon in usable(arms)
    ):
        return False
    if arms.ideal <= 3:
        return True
    sheltered = not ref.field or placing.cover(ref, foe.who, guesses.who) > 0
    return sheltered and all(2 * one.distance > arms.ideal for one in outlook.foes.values())


@function("lancer_barrels")
def _barrels(scope: Scope) -> int:
    """A big gun alone sets the distance that its owner likes, whatever sidearms it has."""
    every = carried(scope.me) if scope.me else []
    for weapon in every:
        if (weapon["ordnance"] or weapon["size"] == "superheavy") and not weapon["destroyed"]:
            return 1
    return 2


@function("lancer_shot")
def _shot(scope: Scope) -> float:
    """The weapon in hand, at the target."""
    guesses, foe, act, weapon = _guesses(scope), _foe(scope), scope.act, in_hand(scope)
    if not (foe and act and weapon) or aiming.weapon_trouble(scope):
        return 0
    worth = guesses.shot(scope.ref.rule(act), weapon, foe)
    return worth if worth > TOO_HOT else 0


@function("lancer_attack")
def _attack(scope: Scope) -> float:
    """The whole action, at the target."""
    guesses, foe, act = _guesses(scope), _foe(scope), scope.act
    if not (foe and act):
        return 0
    rule = scope.ref.rule(act)
    weapons = chosen(scope.ref, act) if act.weapons else [guesses.figures(rule)]
    worth = sum([guesses.shot(rule, weapon, foe) for weapon in weapons])
    if worth and rule.source:
        more = appraisal.Appraisal(guesses)
        landing = guesses.chance(rule, weapons[0], foe) * more.of(scope, rule.spec.on_hit)
        worth += landing + more.of_action(scope, rule)
    return worth - guesses.spare / foe.pull if worth and "full" in rule.tags else worth


@function("lancer_gear")
def _gear(scope: Scope) -> float:
    """An action of a feature's that makes no attack."""
    guesses, rule = _guesses(scope), scope.ref.rule(scope.act) if scope.act else None
    if rule is None or not appraisal.is_fresh(guesses, rule):
        return 0
    worth = appraisal.Appraisal(guesses).of_action(scope, rule)
    return worth - guesses.spare if worth > 0 and "full" in rule.tags else worth


@function("lancer_spare")
def _spare(scope: Scope) -> float:
    return _guesses(scope).spare


@function("lancer_lock_on")
def _lock_on(scope: Scope) -> float:
    return _guesses(scope).lock_on(foe) if (foe := _foe(scope)) else 0


@function("lancer_hacks")
def _hacks(scope: Scope) -> bool:
    """Whether to think of this tech action at the target. Those from its own gear always count."""
    guesses, foe, id = _guesses(scope), _foe(scope), scope.act.action if scope.act else ""
    if id not in ("invade", "lock-on") or guesses.hacks:
        return True
    if foe is None:
        return False
    return guesses.tipped(foe) if id == "invade" else guesses.lock_on(foe) > _TELLING_LOCK


@function("lancer_may_hack")
def _may_hack(scope: Scope, id: str) -> bool:
    """Whether `lancer_hacks` could pass an action with this tag at any foe."""
    guesses = _guesses(scope)
    if any(id in rule.tags for rule in guesses.own_actions) or guesses.hacks:
        return True
    if id == "invade":
        return any(map(guesses.tipped, guesses.outlook.foes.values()))
    return guesses.best_lock > _TELLING_LOCK


@function("lancer_stalked")
def _stalked(scope: Scope) -> bool:
    """Whether any foe is Hidden."""
    guesses = _guesses(scope)
    return any("hidden" in guesses.borne(foe.who) for foe in guesses.outlook.foes.values())


@function("lancer_skirmish")
def _skirmish(scope: Scope) -> float:
    return _guesses(scope).skirmish


@function("lancer_can_shoot")
def _can_shoot(scope: Scope, share: float) -> bool:
    """Whether a weapon with at least this share of its heaviest one's harm has a foe in reach."""
    guesses = _guesses(scope)
    outlook, rule = guesses.outlook, scope.ref.rules.actions["skirmish"]
    if not outlook.arms.weapons:
        return outlook.nearest == 1  # It has only an Improvised Attack left.
    peaks = [(max(profile), typed(weapon)) for weapon, profile in outlook.arms.weapons]
    least = share * max((peak for peak, _ in peaks), default=0)
    heavy = [weapon for peak, weapon in peaks if peak >= least]
    if guesses.has_acted:
        heavy = [weapon for weapon in heavy if not weapon["ordnance"]]
    return any(guesses.struck(rule, one, foe) for foe in outlook.foes.values() for one in heavy)


@function("lancer_fires_first")
def _fires_first(scope: Scope) -> bool:
    """Whether it has a shot with Ordnance, which anything else would throw away."""
    guesses = _guesses(scope)
    if guesses.has_acted or not any(weapon["ordnance"] for weapon in carried(guesses.who)):
        return False
    quick = pools.left(scope.ref, guesses.who, "quick")
    heavy = [w for w in guesses.loaded if w["ordnance"] and quick > (w["size"] == "superheavy")]
    worth = guesses.best(scope.ref.rules.actions["barrage"], heavy)
    return worth > 0 and worth > guesses.skirmish


@function("lancer_threat")
def _threat(scope: Scope) -> int:
    weapons = (targeting.extended(scope, one)[0] for one in carried(outlook_of(scope).who))
    return max(map(gear.threat, weapons), default=0)


@function("lancer_threatens")
def _threatens(scope: Scope, distance: int) -> bool:
    weapon = in_hand(scope)
    return weapon is not None and distance <= gear.threat(targeting.extended(scope, weapon)[0])


@function("lancer_provokes")
def _provokes(scope: Scope) -> float:
    """The Overwatch that a move from here would draw."""
    outlook, ref, risk = outlook_of(scope), scope.ref, 0.0
    for foe in outlook.foes.values():
        watching = [
            average(weapon["damage"])[0]
            for weapon in usable(foe.arms)
            if gear.threat(weapon) >= foe.distance and not weapon["ordnance"]
        ]
        if watching and not pools.ledger(ref, foe.who, "round").get("limit:overwatch/round"):
            risk += 0.6 * max(watching)
    return risk


@function("lancer_overheats")
def _overheats(scope: Scope) -> float:
    """What the next Overcharge risks, by the share of its range that would pass the Heat Cap."""
    who = outlook_of(scope).who
    least, most = span(upkeep.overcharge_cost(scope.ref, who))
    over = most - (who.stats["heat_cap"] - who.stats["heat"])
    # Within 2 of the cap, one Invade would take it over.
    risks = [min(1, max(0, (over + margin) / (most - least + 1))) for margin in (0, 2)]
    return OVERHEATING * (risks[0] + risks[1] / 3) + (least + most) / 8


@function("lancer_unloaded")
def _unloaded(scope: Scope) -> float:
    """How much harder its best empty weapon hits than its best loaded one."""
    best = {True: 0.0, False: 0.0}
    for weapon in usable(outlook_of(scope).arms):
        best[weapon["loaded"]] = max(best[weapon["loaded"]], average(weapon["damage"])[0])
    return max(0, best[False] - best[True] / 2) if best[False] else 0


@function("lancer_wound")
def _wound(scope: Scope) -> float:
    """The HP that the hit it is answering will cost it, after armor and Overshield."""
    guesses, trigger = _guesses(scope), scope.trigger
    if trigger is None or trigger.target != guesses.who.id or trigger.outcome != "hit":
        return 0
    if guesses.wound is None:
        who, amount = guesses.who, int(trigger.values.get("amount", 0))
        taken = harm.foreseen(scope.ref, who, trigger, amount, trigger.values.get("types", []))
        guesses.wound = max(0, taken - int(who.stats["overshield"]))
    return guesses.wound


@function("lancer_shield")
def _shield(scope: Scope) -> float:
    """The Overshield that the action would add."""
    who = scope.target or scope.me
    if not (who and scope.act):
        return 0
    given = data_of(scope.ref.rule(scope.act).spec).get("overshield", 0)
    return 0 if who.stats["overshield"] else given


@function("lancer_likes_room")
def _likes_room(scope: Scope) -> bool:
    return outlook_of(scope).arms.ideal > 1
