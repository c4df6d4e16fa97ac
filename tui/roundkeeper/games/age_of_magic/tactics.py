"""The functions that tactics.toml weighs maneuvers with."""

from typing import NamedTuple

from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act
from ...opponents.functions import outlook_of
from ...opponents.ground import Place
from ...opponents.outlook import Weighing
from . import approach, arms, reckoning, wounds
from .chances import Throw
from .fighters import Blow, Fighter, Strike, usable
from .hexwork import BEHIND, FACINGS, FRONT
from .shapes import carried, marks, weapon_of
from .stance import NO_ATTACK, Attack, Stance, stance_of
from .wounds import USUAL_PLACE

_FOLLOWED = ("block", "parry", "side-step-dodge")
_LATER = 0.5  # Of an attack's worth, for the AP that might be spent on one in its own phase.


def _stance(scope: Scope) -> Stance:
    return stance_of(scope.outlook if type(scope) is Weighing else outlook_of(scope))


# Attacking


def _attack(scope: Scope) -> Attack:
    act, ref = scope.act, scope.ref
    weapon = weapon_of(scope) or (act and arms.wielded(ref, act))
    if not (act and weapon and scope.target):
        return NO_ATTACK
    return _stance(scope).attack(act, scope.target, weapon)


@function("blow")
def _harm(scope: Scope) -> float:
    """The action's harm to its target, at the best aim, through the target's best defence."""
    return _attack(scope).blow.harm


@function("best_aim")
def _best_aim(scope: Scope) -> str:
    return USUAL_PLACE if scope.me and scope.me.wits == "green" else _attack(scope).blow.aim


@function("best_dice")
def _best_dice(scope: Scope) -> int:
    return _attack(scope).blow.dice


@function("price")
def _price(scope: Scope, cost: float) -> float:
    """The harm that so many AP would avoid if they were kept for defence and Soak."""
    return _stance(scope).price(cost)


@function("blows")
def _blows(scope: Scope, cost: float) -> float:
    """What as many of this attack as pay for their AP are worth; a reaction is only one."""
    stance = _stance(scope)
    if cost > stance.who.stats["ap"] or not (harm := _attack(scope).blow.harm):
        return 0
    if scope.trigger:
        return harm - stance.price(cost)
    return stance.flurry(harm, int(cost), 0)


@function("hexes_to")
def _hexes_to(scope: Scope) -> int:
    """To the target or, with none, to the nearest foe."""
    gaps = _stance(scope).gaps
    return gaps.get(scope.target, 1000) if scope.target else min(gaps.values(), default=1000)


@function("why_strike")
def _why_strike(scope: Scope) -> str:
    stance, foe, (blow, side) = _stance(scope), scope.target, _attack(scope)
    if foe is None or foe.id not in stance.outlook.foes:
        return "it has the chance"
    if not stance.fighter(foe).ap:
        why = f"{foe.name} has no AP to defend with"
    elif side != FRONT:
        why = f"it is {'behind' if side == BEHIND else 'on the flank of'} {foe.name}"
    else:
        why = f"{foe.name} is {stance.outlook.about(stance.outlook.foes[foe.id])}"
    if blow.dice != stance.me.dice:
        return f"{why}; it gambles on {blow.dice} dice"
    return why + f"; it can risk the {blow.aim}" * (_best_aim(scope) != USUAL_PLACE)


@function("counter_risk")
def _counter_risk(scope: Scope) -> float:
    """The harm to expect from a target who may meet its advance with an attack."""
    stance, foe = _stance(scope), scope.target
    if foe is None or foe is scope.ref.active or stance.gaps.get(foe, 1) == 1:
        return 0
    other, me = stance.fighter(foe), stance.me
    if not other.weapon or other.weapon["missile"] or other.weapon["ap"] > other.ap:
        return 0
    if not me.weapon or _attack(scope).side == BEHIND:
        return 0
    ours = me.attack(other, me.usual_strike(other))
    return other.blow(me, other.usual_strike(me), USUAL_PLACE, ours, True, True).harm


@function("aiming_gain")
def _aiming_gain(scope: Scope) -> float:
    """How much more one aimed shot would do than snapshots for the same AP."""
    stance, weapon = _stance(scope), weapon_of(scope)
    if weapon is None:
        return 0
    aimed, quick = (
        max((stance.attack(shot, foe, weapon).blow.harm for foe in stance.gaps), default=0)
        for shot in (Act("aimed-fire", stance.who.id), Act("snapshot-fire", stance.who.id))
    )
    cost: int = 3 + weapon["ap"]
    return aimed - max(quick * (cost // weapon["ap"]), stance.price(cost))


# Defending


class _Incoming(NamedTuple):
    """The attack being answered."""

    by: Fighter
    strike: Strike
    aim: str


def _incoming(scope: Scope) -> _Incoming | None:
    stance, attack = _stance(scope), scope.trigger
    foe = scope.ref.find(attack.who) if attack else None
    if attack is None or foe is None:
        return None
    other = stance.fighter(foe)
    if (key := ("under way", attack.id)) not in other.passing:
        aim = marks(attack).get("aim", USUAL_PLACE)
        other.passing[key] = _Incoming(other, other.strike_of(stance.me, attack), aim)
    found: _Incoming = other.passing[key]
    return found


def _suffered(scope: Scope, against: Throw | None, cost: float, clash: bool = False) -> Blow:
    """The attack being answered, against this roll or with no reaction."""
    me, found = _stance(scope).me, _incoming(scope)
    if found is None:
        return Blow()
    other, strike, aim = found
    if against is None:
        against = me.guard(other, strike)
    elif not clash and strike.facing != "front":
        strike = strike._replace(facing="front")
    return other.blow(me, strike, aim, against, me.ap > cost, clash)


def _answer(scope: Scope, but: str = "") -> tuple[float, int]:
    """The harm and cost of its usual blow back at the attacker, but not with the item named."""
    stance, foe = _stance(scope), scope.ref.find(scope.trigger.who) if scope.trigger else None
    weapon = stance.me.weapon
    if not (foe and weapon) or weapon["missile"] or (but and arms.item(weapon) == but):
        return 0, 1
    if stance.gaps.get(foe, 1000) > weapon["reach"]:
        return 0, 1
    return stance.usual_harm(stance.who, foe), weapon["ap"]


def _outlay(scope: Scope, cost: float) -> float:
    """AP spent on a reaction are lost to later defences, and to a phase that is still to come."""
    stance = _stance(scope)
    if stance.who.turns_this_round and stance.who is not scope.ref.active:
        return stance.price(cost)
    harm, each = _answer(scope)
    return stance.price(cost, _LATER * harm / each)


def _defence(scope: Scope) -> Throw:
    found, weapon = _incoming(scope), weapon_of(scope)
    if found is None or scope.act is None:
        return Throw((), 0)
    name = weapon["name"] if weapon else ""
    return _stance(scope).me.guard(found.by, found.strike, scope.act.action, name)


@function("guard")
def _guard(scope: Scope) -> float:
    """The mean roll of this defence."""
    return _defence(scope).mean


@function("harm_avoided")
def _harm_avoided(scope: Scope, cost: float) -> float:
    """By this defence, with the follow-on that it may earn, less what its AP are worth."""
    stance, act, weapon = _stance(scope), scope.act, weapon_of(scope)
    harm, chance, *_ = _suffered(scope, _defence(scope), cost)
    worth = _suffered(scope, None, 0).harm - harm
    if act and act.action in _FOLLOWED:
        locked = arms.item(weapon) if weapon and act.action == "block" else ""
        answer, each = _answer(scope, locked)
        if answer and cost + each <= stance.me.ap:
            worth += (1 - chance) * max(
                0, answer - _outlay(scope, cost + each) + _outlay(scope, cost)
            )
    return worth - _outlay(scope, cost)


@function("harm_faced")
def _harm_faced(scope: Scope) -> float:
    """What turning round avoids, with the best defence that it could then afford."""
    me, found = _stance(scope).me, _incoming(scope)
    if found is None:
        return 0
    defence, cost = me.best_defence(found.by, found.strike, me.ap - 1)
    avoided = _suffered(scope, None, 0).harm - _suffered(scope, defence, cost + 1).harm
    return avoided - _outlay(scope, cost + 1)


@function("clash")
def _clash(scope: Scope, cost: float) -> float:
    """Meeting an advance with this attack, against doing nothing about it."""
    stance, found, act, weapon = _stance(scope), _incoming(scope), scope.act, weapon_of(scope)
    if not (found and act and weapon and _harm(scope)) or cost > stance.me.ap:
        return 0
    me, other = stance.me, found.by
    ours = me.strike(other, act.action, weapon["name"], FACINGS[_attack(scope).side], act.window)
    theirs = other.attack(me, found.strike, found.aim)
    dealt = me.blow(other, ours, USUAL_PLACE, theirs, other.ap > 0, True).harm
    taken = _suffered(scope, me.attack(other, ours), cost, clash=True).harm
    return dealt + _suffered(scope, None, 0).harm - taken - _outlay(scope, cost)


@function("harm_soaked")
def _harm_soaked(scope: Scope) -> float:
    ref, me = scope.ref, _stance(scope).me
    blow = wounds.fresh(ref, me.who)
    if blow is None or blow["level"] == wounds.UNSTATED:
        return reckoning.OUT  # The table has not said how bad it is.
    worths, after = (
        me.worths(ref.find(blow["by"]), blow["type"], blow["place"], soaks)
        for soaks in (False, True)
    )
    level = wounds.levels(ref).index(blow["level"])
    # Even where it will be put out anyway, it would rather live.
    return worths[level] - after[level] + (reckoning.OUT if level == len(worths) - 1 else 0)


# Weapons and ground


@function("weapons_in_hand")
def _weapons_in_hand(scope: Scope) -> int:
    """The items that it can attack with, fists and teeth aside."""
    held = carried(scope.me) if scope.me else []
    return len({arms.item(weapon) for weapon in held if usable(weapon) and not weapon["unarmed"]})


@function("can_afford_attack")
def _can_afford_attack(scope: Scope) -> bool:
    me = scope.me
    return me is not None and any(w["ap"] <= me.stats["ap"] and usable(w) for w in carried(me))


@function("weapons_to_ready")
def _weapons_to_ready(scope: Scope) -> bool:
    return (
        any(not w["ready"] and not w["lodged_in"] for w in carried(scope.me)) if scope.me else False
    )


@function("lodged_near")
def _lodged_near(scope: Scope) -> bool:
    """Whether it is near enough to whoever has the weapon in them."""
    weapon = weapon_of(scope)
    victim = scope.ref.find(weapon["lodged_in"]) if weapon else None
    if weapon is None or victim is None:
        return False
    return bool(outlook_of(scope).distance(victim) <= weapon["reach"] + 1)


@function("best_step")
def _best_step(scope: Scope) -> Place | None:
    """Where this Move or Turn does most good."""
    stance, turning = _stance(scope), scope.act is not None and scope.act.action == "turn"
    if stance.me.weapon is None:
        return None
    if stance.here is None:
        return None if turning else approach.by_distance(stance)
    return approach.approach_of(stance).best(turning)
