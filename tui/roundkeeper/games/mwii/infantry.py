"""A platoon's hit, and a hit on a platoon, as they are rolled."""

from ...engine.combat import rerolls, rolls
from ...engine.effects import modifiers
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import coming, step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Coming, Goal
from . import amounts, body, damage, hooks, payloads, troopers
from .common import action, me
from .payloads import Casualties, Strike
from .weapons import Weapon


class _Burst(Strike):
    dice: str


def in_words(scope: Scope, shot: Weapon, sent: amounts.Salvo) -> str:
    """For the table, with dice off. Nothing where neither side of the shot is a platoon's."""
    ref, who, target = scope.ref, me(scope), scope.target
    if shot["type"] == troopers.SMALL_ARMS:
        more = "".join(f", {one}" for one in sent.cluster)
        results = (amounts.troopers_hitting(ref, who, roll) for roll in range(2, 13))
        amounts_dealt = [troopers.damage_of(ref, who, count) for count in results]
        listed = " ".join(str(hooks.adjust(scope, "damage", n).amount) for n in amounts_dealt)
        text = f"damage by 2d6{more}, from 2 to 12: {listed}"
        text += f", plus {dice}" if (dice := troopers.burst(ref, who, target)) else ""
        if target is None or body.is_located(target):
            return f"{text}, in {troopers.GROUP}s"
        return text + _changes(scope, target, troopers.INFANTRY)
    if target is None or not body.is_platoon(target) or shot.get("rule") in ("narc", "inarc"):
        return ""
    way, amount, dice = amounts.against_troopers(scope, shot, sent)
    if dice:
        return f"kills {f'{amount} + ' * bool(amount)}{dice}{_changes(scope, target, way)}"
    return kills(ref, who, target, action(scope), way, amount)


def _changes(scope: Scope, target: Combatant, way: str) -> str:
    if not body.is_platoon(target):
        return ""
    exposed = troopers.in_the_open(scope.ref, scope.me, target, scope.act)
    return "".join(f", {one}" for one in troopers.toll(scope.ref, target, way, 1, exposed).working)


def kills(ref: Referee, who: Combatant, target: Combatant, act: Act, way: str, amount: int) -> str:
    toll = troopers.toll(ref, target, way, amount, troopers.in_the_open(ref, who, target, act))
    return f"kills {toll.troopers}" + f" ({', '.join(toll.working)})" * bool(toll.working)


def _who_hits(data: Strike) -> str:
    return f"{data['what']}, troopers that hit"


@step("mwii.small-arms", Strike)
def small_arms(ref: Referee, at: Step, data: Strike) -> None:
    who, target = ref.find(data["by"]), ref.who(at.who)
    if who is None or not body.is_platoon(who):
        return
    scope, living = damage.as_dealt(ref, at, data), who.stats["hp"]
    applied, count, told = hooks.at(scope, "cluster"), living, ""
    if living > 1:
        working, more = rolls.working(applied), modifiers.total(applied)
        why = _who_hits(data) + working
        rolled = rerolls.roll(scope, ["cluster"], "2d6", why, goal=Goal(adds=more))
        count = amounts.troopers_hitting(ref, who, rolled.total + more)
        told = f"{rolled}{working}, so "
    dealt = hooks.adjust(scope, "damage", troopers.damage_of(ref, who, count))
    told += f"{count} of {living} troopers hit, for {dealt.amount}{dealt.working}"
    ref.log(f"{data['what']}: {told}.", "roll")
    hit: Strike = {**data, "amount": dealt.amount}
    dice = troopers.burst(ref, who, target)
    if body.is_platoon(target):
        lost: Casualties = {**hit, "way": troopers.INFANTRY, "dice": dice}
        ref.push(payloads.casualties(target.id, act=at.act, data=lost))
    elif dice:
        ref.push(_burst(target.id, act=at.act, data={**hit, "dice": dice}))
    else:
        size = amounts.lot_size(ref, target, True, troopers.GROUP)
        ref.push(*damage.strikes(target, hit, size, at.act))
    hooks.pay(ref, applied + dealt.applied)


@coming("mwii.small-arms")
def _troopers_to_come(ref: Referee, at: Step) -> list[Coming]:
    data = small_arms.read(at)
    assert data
    who = damage.roller(ref, at, data)
    return [Coming(damage.WHERE, who.id, _who_hits(data))] * (who.stats["hp"] > 1)


def _killing(target: Combatant, data: Strike) -> str:
    return f"{data['what']}, troopers of {target.name}"


@step("mwii.burst", _Burst)
def _burst(ref: Referee, at: Step, data: _Burst) -> None:
    """Machine guns, against infantry that have one strength figure."""
    target = ref.who(at.who)
    rolled = ref.roll(damage.roller(ref, at, data), data["dice"], _killing(target, data))
    ref.log(f"{data['what']}: {rolled} more.", "roll")
    damage.weaken(ref, target, data["amount"] + int(rolled.total), data, at.act)


@payloads.casualties.run_by
def _casualties(ref: Referee, at: Step, data: Casualties) -> None:
    target, amount, told = ref.who(at.who), data["amount"], []
    if data["dice"]:
        rolled = ref.roll(damage.roller(ref, at, data), data["dice"], _killing(target, data))
        told, amount = [f"{amount} + " * bool(amount) + str(rolled)], amount + int(rolled.total)
    count = amount
    if body.is_platoon(target):
        exposed = troopers.in_the_open(ref, ref.find(data["by"]), target, ref.act(at.act))
        count, working = troopers.toll(ref, target, data["way"], amount, exposed)
        plain = working and not told and data["way"] in (troopers.INFANTRY, troopers.PLASMA)
        told += [str(amount)] * bool(plain) + working
    if told:
        ref.log(f"{data['what']} kills {count} ({', '.join(told)}).", "roll")
    damage.weaken(ref, target, count, data, at.act)


@coming("mwii.casualties")
def _casualties_to_come(ref: Referee, at: Step) -> list[Coming]:
    data = payloads.casualties.read(at)
    assert data
    roller, what = damage.roller(ref, at, data), _killing(ref.who(at.who), data)
    return [Coming(damage.WHERE, roller.id, what, data["dice"])] * bool(data["dice"])
