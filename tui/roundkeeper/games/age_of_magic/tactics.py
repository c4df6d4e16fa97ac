"""The functions that tactics.toml weighs maneuvers with."""

from functools import lru_cache

from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act
from ...opponents.functions import outlook_of
from ...opponents.ground import Place
from ...opponents.outlook import Weighing
from . import approach, arms, threats
from .fighters import Guard, usable
from .hexwork import BEHIND
from .shapes import carried, weapon_of
from .stance import NO_ATTACK, Attack, Stance, stance_of
from .threats import Threat
from .wounds import USUAL_PLACE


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
    return _stance(scope).aim(_attack(scope).blow)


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
    return _stance(scope).why_strike(scope.target, _attack(scope))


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
    ours = me.attack(other, me.usual)
    return other.blow(me, other.usual, USUAL_PLACE, ours, True, True).harm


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


# Every function that a decision's tactics call asks for the same one.
_threat_to = lru_cache(maxsize=1)(threats.to)


def _threat(scope: Scope) -> Threat | None:
    return _threat_to(_stance(scope)) if scope.trigger else None


def _defence(scope: Scope, cost: float = 1) -> Guard:
    weapon = weapon_of(scope)
    return Guard(scope.act.action if scope.act else "", weapon["name"] if weapon else "", int(cost))


@function("guard")
def _guard(scope: Scope) -> float:
    """The mean roll of this defence."""
    threat, (action, weapon, *_) = _threat(scope), _defence(scope)
    return threat.me.guard(threat.by, threat.strike, action, weapon).mean if threat else 0


@function("guard_dice")
def _guard_dice(scope: Scope) -> int:
    """A veteran gambles on a defence as it does on a blow, where that is likelier to work."""
    me, threat, (action, weapon, *_) = _stance(scope).me, _threat(scope), _defence(scope)
    if threat is None or me.who.wits != "veteran":
        return me.dice
    return me.guard_dice(threat.by, threat.strike, threat.aim, action, weapon)


@function("harm_avoided")
def _harm_avoided(scope: Scope, cost: float) -> float:
    """By this defence, with the follow-on that it may earn, less what its AP are worth."""
    if (threat := _threat(scope)) is None:
        return 0
    me, guard = threat.me, _defence(scope, cost)
    return threat.worth(me.answer(threat.by, threat.strike, threat.aim, me.ap, guard))


@function("harm_faced")
def _harm_faced(scope: Scope) -> float:
    """What turning round avoids, with the best defence that it could then afford."""
    return threat.faced() if (threat := _threat(scope)) else 0


@function("clash")
def _clash(scope: Scope, cost: float) -> float:
    """Meeting an advance with this attack, against doing nothing about it."""
    threat, act, weapon = _threat(scope), scope.act, weapon_of(scope)
    if not (threat and act and weapon and _harm(scope)):
        return 0
    return threat.clash(act, weapon["name"], _attack(scope).side, cost)


@function("harm_soaked")
def _harm_soaked(scope: Scope) -> float:
    return threats.soaked(_stance(scope))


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
    return approach.best(stance, turning)
