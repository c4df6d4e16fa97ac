"""The functions that tactics.toml weighs maneuvers with."""

from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act
from ...opponents.functions import outlook_of
from ...opponents.ground import Place
from . import approach, arms, reckoning, wounds
from .hexwork import BEHIND, FRONT
from .reckoning import Blow, Strike
from .shapes import carried, marks, weapon_of
from .stance import REAR, Fighter, Stance, stance_of, usable

_FOLLOWED = ("block", "parry", "side-step-dodge")
_LATER = 0.5  # Of an attack's worth, for the AP that might be spent on one in its own phase.


def _stance(scope: Scope) -> Stance:
    return stance_of(outlook_of(scope))


# Attacking


def _blow(scope: Scope) -> tuple[Blow, int]:
    act, ref = scope.act, scope.ref
    weapon = weapon_of(scope) or (act and arms.wielded(ref, act))
    if not (act and weapon and scope.target):
        return Blow(), FRONT
    return _stance(scope).blow(ref.rule(act), scope.target, weapon)


@function("blow")
def _harm(scope: Scope) -> float:
    """The action's harm to its target, at the best aim, through the target's best defence."""
    return _blow(scope)[0].harm


@function("best_aim")
def _best_aim(scope: Scope) -> str:
    return _blow(scope)[0].aim


@function("best_dice")
def _best_dice(scope: Scope) -> int:
    return _blow(scope)[0].dice


@function("price")
def _price(scope: Scope, cost: float) -> float:
    """The harm that so many AP would avoid if they were kept for defence and Soak."""
    return _stance(scope).price(cost)


@function("blows")
def _blows(scope: Scope, cost: float) -> float:
    """What as many of this attack as pay for their AP are worth; a reaction is only one."""
    stance = _stance(scope)
    if cost > stance.who.stats["ap"] or not (harm := _blow(scope)[0].harm):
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
    stance, foe, (blow, side) = _stance(scope), scope.target, _blow(scope)
    if foe is None or foe.id not in stance.outlook.foes:
        return "it has the chance"
    if not stance.fighter(foe).ap:
        why = f"{foe.name} has no AP to defend with"
    elif side != FRONT:
        why = f"it is {'behind' if side == BEHIND else 'on the flank of'} {foe.name}"
    else:
        why = f"{foe.name} is {stance.outlook.about(stance.outlook.foes[foe.id])}"
    if blow.dice != stance.me.figures.dice:
        return f"{why}; it gambles on {blow.dice} dice"
    return why + f"; it can risk the {blow.aim}" * (blow.aim != wounds.USUAL_PLACE)


@function("counter_risk")
def _counter_risk(scope: Scope) -> float:
    """The harm to expect from a target who may meet its advance with an attack."""
    stance, foe = _stance(scope), scope.target
    if foe is None or foe is scope.ref.active or stance.gaps.get(foe, 1) == 1:
        return 0
    other, me = stance.fighter(foe), stance.me
    if not other.weapon or other.weapon["missile"] or other.weapon["ap"] > other.ap:
        return 0
    if not me.weapon or _blow(scope)[1] == BEHIND:
        return 0
    edge = -me.strike.attack - me.penalty
    return reckoning.blow(other.strike, other.penalty, edge, me.victim(True), "chest")[0]


@function("aiming_gain")
def _aiming_gain(scope: Scope) -> float:
    """How much more one aimed shot would do than snapshots for the same AP."""
    stance, weapon, known = _stance(scope), weapon_of(scope), scope.ref.rules.actions
    if weapon is None:
        return 0
    aimed, quick = (
        max((stance.blow(known[id], foe, weapon)[0].harm for foe in stance.gaps), default=0)
        for id in ("aimed-fire", "snapshot-fire")
    )
    cost: int = 3 + weapon["ap"]
    return aimed - max(quick * (cost // weapon["ap"]), stance.price(cost))


# Defending


def _incoming(scope: Scope) -> tuple[Act, Fighter, Strike, float] | None:
    """The attack being answered, its maker, its figures, and what the moment adds to it."""
    ref, attack = scope.ref, scope.trigger
    foe = ref.find(attack.who) if attack else None
    if attack is None or foe is None:
        return None
    other = _stance(scope).fighter(foe)
    strike = other.figures.strike(attack.action, attack.weapons[0] if attack.weapons else "")
    strike = strike._replace(dice=int(marks(attack).get("dice", strike.dice)))
    bonus = 0 if "melee" in ref.rule(attack).tags else fact_of(ref, foe, scope.me, "cover", None)
    return attack, other, strike, bonus * ref.setting("cover_modifier")


def _suffered(scope: Scope, defence: float | None, cost: float) -> tuple[float, float]:
    """The harm and chance of the attack being answered, against this defence or none."""
    me, found = _stance(scope).me, _incoming(scope)
    if found is None:
        return 0, 0
    attack, other, strike, edge = found
    if defence is None:
        defence = me.unguarded
        edge += REAR * (fact_of(scope.ref, other.who, me.who, "facing", None) != "front")
    aim = marks(attack).get("aim", wounds.USUAL_PLACE)
    return reckoning.blow(strike, other.penalty, edge - defence, me.victim(me.ap > cost), aim)


def _answer(scope: Scope, but: str = "") -> tuple[float, int]:
    """The harm and cost of its usual blow back at the attacker, but not with the item named."""
    stance, foe = _stance(scope), scope.ref.find(scope.trigger.who) if scope.trigger else None
    weapon = stance.me.weapon
    if not (foe and weapon) or weapon["missile"] or (but and arms.item(weapon) == but):
        return 0, 1
    if stance.gaps.get(foe, 1000) > weapon["reach"]:
        return 0, 1
    return stance.me.against(stance.me.strike, stance.fighter(foe), FRONT, 0).harm, weapon["ap"]


def _outlay(scope: Scope, cost: float) -> float:
    """AP spent on a reaction are lost to later defences, and to a phase that is still to come."""
    stance = _stance(scope)
    if stance.who.turns_this_round and stance.who is not scope.ref.active:
        return stance.price(cost)
    harm, each = _answer(scope)
    return stance.price(cost, _LATER * harm / each)


@function("guard")
def _guard(scope: Scope) -> float:
    """The basic value of this defence."""
    me, weapon = _stance(scope).me, weapon_of(scope)
    action = scope.act.action if scope.act else ""
    return me.figures.guard(action, weapon["name"] if weapon else "") + me.penalty


@function("harm_avoided")
def _harm_avoided(scope: Scope, cost: float) -> float:
    """By this defence, with the follow-on that it may earn, less what its AP are worth."""
    stance, act, weapon = _stance(scope), scope.act, weapon_of(scope)
    harm, chance = _suffered(scope, _guard(scope), cost)
    worth = _suffered(scope, None, 0)[0] - harm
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
    me = _stance(scope).me
    defence, cost = me.best_defence(me.ap - 1)
    avoided = _suffered(scope, None, 0)[0] - _suffered(scope, defence, cost + 1)[0]
    return avoided - _outlay(scope, cost + 1)


@function("clash")
def _clash(scope: Scope, cost: float) -> float:
    """Meeting an advance with this attack, against doing nothing about it."""
    stance, found, act, weapon = _stance(scope), _incoming(scope), scope.act, weapon_of(scope)
    if not (found and act and weapon and _harm(scope)) or cost > stance.me.ap:
        return 0
    me, (attack, other, theirs, _) = stance.me, found
    ours = me.figures.strike(act.action, weapon["name"])
    aim = scope.ref.rules.lookup("aim_attack", marks(attack).get("aim", wounds.USUAL_PLACE))
    edge = -theirs.attack - other.penalty - aim
    dealt = reckoning.blow(ours, me.penalty, edge, other.victim(other.ap > 0), "chest")[0]
    avoided = _suffered(scope, None, 0)[0] - _suffered(scope, ours.attack + me.penalty, cost)[0]
    return dealt + avoided - _outlay(scope, cost)


@function("harm_soaked")
def _harm_soaked(scope: Scope) -> float:
    ref, me = scope.ref, _stance(scope).me
    blow, own = wounds.fresh(ref, me.who), me.figures
    if blow is None or blow["level"] == wounds.UNSTATED:
        return reckoning.OUT  # The table has not said how bad it is.
    shock = ref.rules.file.tables["pain_modifier"]
    pain = own.pain + me.penalty + shock.get(blow["type"], 0) + shock.get(blow["place"], 0)
    worths = reckoning.wound_worths(ref.rules, pain, own.dice, wounds.in_force(ref, me.who))
    after = reckoning.soaked(ref.rules, worths, own.soak + me.penalty, own.dice)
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
