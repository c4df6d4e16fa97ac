"""What a weapon's hit does: how many missiles arrive, and then damage, heat or a pod."""

from typing import NotRequired, cast

from ...engine.combat import rerolls, rolls
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import coming, step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Coming, Goal
from . import amounts, ams, body, damage, hooks, infantry, loads, payloads, troopers, weapons
from .common import action, add_heat, me, this_round, weapon_figure
from .payloads import AimPoint, Casualties, Strike
from .weapons import Weapon


class _Cluster(Strike):
    """Its `amount` is each missile's."""

    rack: int
    singly: bool
    dice: str
    group: NotRequired[int]
    added: NotRequired[list[tuple[str, float]]]  # What no hook gives, by name.
    noun: NotRequired[str]


class _Single(Strike):
    """A lone missile, with the pod that it carries in place of damage."""

    pod: str
    engaged: bool


class _Plasma(Strike):
    dice: str


def steps(scope: Scope, target: Combatant, weapon: Weapon, aim: AimPoint) -> list[Step]:
    ref, who, act, name = scope.ref, me(scope), action(scope), weapon["name"]
    shot = loads.fired(scope, weapon)
    sent = amounts.salvo(weapons.holding(scope, shot), shot)
    if shot["type"] == troopers.SMALL_ARMS and body.is_platoon(who):
        fire: Strike = {**aim, "amount": 0, "what": name, "weapon": name}
        return [infantry.small_arms(target.id, act=act.id, data=fire)]
    if system := ams.ready(ref, who, target, act, shot, ()):
        ams.engage(ref, target, system, name)
        sent = amounts.engaged(ref, shot, sent, system)
    each, applied = sent.damage.amount, sent.damage.applied
    if applied:
        rack = " a missile" * bool(shot["missiles"])
        ref.log(f"{name} does {each}{rack}{sent.damage.working}.", "roll")
    hit: Strike = {**aim, "amount": each, "what": name, "weapon": name}
    paid = modifiers.use(ref, applied)
    if body.is_platoon(target) and shot.get("rule") not in ams.BEACONS:
        way, amount, more = amounts.against_troopers(scope, shot, sent)
        lost: Casualties = {**hit, "amount": amount, "way": way, "dice": more}
        return [payloads.casualties(target.id, act=act.id, data=lost), *paid]
    if shot["missiles"]:
        return [*_rack(scope, target, shot, sent, hit), *paid]
    pod = f"{rule}-pod" if (rule := shot.get("rule")) in ams.BEACONS else ""
    if pod or system:
        lone: _Single = {**hit, "pod": pod, "engaged": bool(system)}
        return [_single(target.id, act=act.id, data=lone), *paid]
    size = amounts.lot_size(ref, target, who.kind == "infantry")
    found = damage.strikes(target, hit, size, act.id)
    if dice := amounts.plasma(ref, shot, mech := body.is_mech(target)):
        burning: _Plasma = {**hit, "dice": dice}
        found = [*found * mech, _plasma(target.id, act=act.id, data=burning)]
    return [*found, *paid]


def _rack(
    scope: Scope, target: Combatant, shot: Weapon, sent: amounts.Salvo, hit: Strike
) -> list[Step]:
    ref, id, rack, each = scope.ref, action(scope).id, shot["missiles"], hit["amount"]
    lot = amounts.rack_lot(shot, each)
    if "d" not in sent.dice:  # A Streak, which needs no roll.
        roll = int(sent.dice or 0) + modifiers.total(sent.cluster)
        count = amounts.missiles_hitting(ref.rules, rack, roll) if sent.dice else rack
        working = f"counts as {sent.dice}{rolls.working(sent.cluster)}, so " * bool(sent.dice)
        ref.log(f"{hit['what']}: {working}{count} of {rack} missiles hit.", "roll")
        size = amounts.lot_size(ref, target, True, lot)
        return damage.strikes(target, hit | {"amount": count * each}, size, id)
    data = cast("_Cluster", {**hit, "rack": rack, "singly": lot == each, "dice": sent.dice})
    if lot not in (0, each):
        data["group"] = lot
    if added := sent.cluster[len(hooks.at(weapons.holding(scope, shot), "cluster")) :]:
        data["added"] = [(one.name, one.value) for one in added]
    if weapons.vs_infantry(shot) != "missile":
        data["noun"] = "shots" if shot.get("rule") in ("ultra", "rotary") else "pellets"
    return [_cluster(target.id, act=id, data=data)]


def _how_many(data: _Cluster) -> str:
    return f"{data['what']}, {data.get('noun', 'missiles')} that hit"


@step("mwii.cluster", _Cluster)
def _cluster(ref: Referee, at: Step, data: _Cluster) -> None:
    target, scope = ref.who(at.who), damage.as_dealt(ref, at, data)
    applied = hooks.at(scope, "cluster") + [Applied(*one) for one in data.get("added", ())]
    working, goal = rolls.working(applied), Goal(adds=modifiers.total(applied))
    why = _how_many(data) + working
    rolled = rerolls.roll_or_leave(scope, ["cluster"], data["dice"], why, goal=goal)
    if rolled is not None:
        roll, each = rolled.total + modifiers.total(applied), data["amount"]
        count = amounts.missiles_hitting(ref.rules, data["rack"], roll)
        if not ref.unattended:
            told = f"{count} of {data['rack']} {data.get('noun', 'missiles')} hit"
            ref.log(f"{data['what']}: {rolled}{working}, so {told}.", "roll")
        size = amounts.lot_size(ref, target, True, data.get("group", each * data["singly"]))
        ref.push(*damage.strikes(target, data | {"amount": count * each}, size, at.act))
    hooks.pay(ref, applied)


@coming("mwii.cluster")
def _missiles_to_come(ref: Referee, at: Step) -> list[Coming]:
    data = _cluster.read(at)
    assert data
    roller = damage.roller(ref, at, data)
    return [Coming(damage.WHERE, roller.id, _how_many(data), "then their locations")]


def _interception(data: _Single) -> str:
    return f"{data['what']}, past the AMS"


@step("mwii.single-missile", _Single)
def _single(ref: Referee, at: Step, data: _Single) -> None:
    target = ref.who(at.who)
    if data["engaged"]:
        needs, roller = weapon_figure(ref, "ams_stops") + 1, damage.roller(ref, at, data)
        rolled = ref.roll(roller, "1d6", f"{_interception(data)}, {needs}+", goal=Goal(needs))
        result = "gets through" if rolled.total >= needs else "is shot down"
        ref.log(f"{data['what']}: {rolled} against {needs}+, {result}.", "roll")
        if rolled.total < needs:
            return
    if data["pod"]:
        lasting.apply(ref, target, data["pod"], source=data["by"])
    else:
        ref.push(*damage.strikes(target, data, 0, at.act))


@coming("mwii.single-missile")
def _interception_to_come(ref: Referee, at: Step) -> list[Coming]:
    data = _single.read(at)
    assert data
    roller = damage.roller(ref, at, data)
    return [Coming(damage.WHERE, roller.id, _interception(data))] * data["engaged"]


def _burning(target: Combatant, data: _Plasma) -> str:
    return f"{data['what']}, {'heat' if body.is_mech(target) else 'damage'} on {target.name}"


@step("mwii.plasma", _Plasma)
def _plasma(ref: Referee, at: Step, data: _Plasma) -> None:
    target = ref.who(at.who)
    rolled = ref.roll(damage.roller(ref, at, data), data["dice"], _burning(target, data))
    amount = int(rolled.total)
    if body.is_mech(target):
        most = weapon_figure(ref, "outside_heat")
        taken = min(amount, most - this_round(ref, target, "heat:outside"))
        add_heat(ref, target, "outside", taken)
        capped = f", since {most} a round is the most" * (taken < amount)
        ref.log(f"{data['what']}: {rolled}, so {target.name} takes {taken} heat{capped}.", "harm")
        return
    amount += data["amount"]
    ref.log(f"{data['what']}: {rolled}, so {amount} damage.", "roll")
    size = amounts.lot_size(ref, target, True)
    ref.push(*damage.strikes(target, data | {"amount": amount}, size, at.act))


@coming("mwii.plasma")
def _plasma_to_come(ref: Referee, at: Step) -> list[Coming]:
    data = _plasma.read(at)
    assert data
    what = _burning(ref.who(at.who), data)
    return [Coming(damage.WHERE, damage.roller(ref, at, data).id, what, data["dice"])]
