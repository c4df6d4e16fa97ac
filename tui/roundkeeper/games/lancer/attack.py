"""An attack, weapon by weapon: every attack roll, then one damage roll, then each outcome."""

from typing import NamedTuple, NotRequired, TypedDict

from ...engine.combat import attacks
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import StepWith, step
from ...engine.state.fight import Act, Combatant, Step
from . import checks, d20, damage_dice, gear, harm, moving, odds, targeting
from .weapons import Weapon, chosen


class _Result(NamedTuple):
    """A payload holds it as a list."""

    target: str
    result: str  # "miss", "hit" or "critical".


class _Firing(damage_dice.Rolls):
    """One shot, as its steps pass it along."""

    weapon: str  # Empty where the action uses none.
    waiting: list[str]  # The targets not yet rolled for.
    results: list[list[str]]
    again: bool  # The weapon has fired already in this action.
    bonus: str
    several: NotRequired[bool]
    seen: NotRequired[bool]  # An Invisible target has been found.


class _Aftermath(TypedDict):
    weapon: str
    on: str
    locked: bool  # Lock On is still to be used up.


def _next(kind: StepWith[_Firing], at: Step, data: _Firing) -> Step:
    return kind(at.who, act=at.act, data=data)


def _after(at: Step, data: _Firing, target: str, locked: bool = False) -> Step:
    told = _Aftermath(weapon=data["weapon"], on=target, locked=locked)
    return _aftermath(at.who, act=at.act, data=told)


@step("lancer.attack")
def _attack(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    led = targeting.leading(chosen(ref, act), ref.rule(act).spec.weapons)
    extra, fired, listed = min(int(act.values.get("bonus_dice", 0)), d20.MOST_DICE), set(), []
    for weapon, targets in targeting.shots(ref, act):
        name = weapon["name"] if act.weapons else ""
        bonus = []
        if not name or any(weapon is leader for leader in led):
            bonus, extra = [weapon["bonus"], f"{extra}d6" if extra > 0 else ""], 0
        more = ",".join(filter(None, bonus))
        data = _Firing(weapon=name, waiting=targets, results=[], again=name in fired, bonus=more)
        listed.append(_next(_shot, at, data))
        fired.add(name)
    if ref.field:
        listed.append(moving.offer_knockback(at.who, act=at.act))
    ref.push(*listed)


@step("lancer.shot", _Firing)
def _shot(ref: Referee, at: Step, data: _Firing) -> None:
    act, who, name = ref.act_of(at), ref.who(at.who), data["weapon"]
    weapon = gear.weapon_for(ref, act, name)
    waiting = [id for id in data["waiting"] if not id or ref.present(ref.find(id))]
    if not waiting:
        ref.log(f"{weapon['name']} has no target left.")
        return
    if name and weapon["destroyed"] and not act.forced:
        ref.log(f"{name} is destroyed before it can attack.")
        return
    for guard in ("braced", "resisted"):
        act.values.pop(guard, None)
    act.values["harmless"] = not weapon["damage"]
    if name and not data["again"]:
        gear.discharge(ref, who, weapon)
        ref.push(*gear.self_heat(who, weapon["heat_self"]))
    ref.push(_next(_aim, at, {**data, "waiting": waiting, "several": len(waiting) > 1}))


@step("lancer.aim", _Firing)
def _aim(ref: Referee, at: Step, data: _Firing) -> None:
    """Turn to the next target, whose side may answer before the roll."""
    act = ref.act_of(at)
    if not data["waiting"]:
        if data["results"]:
            weapon = gear.weapon_for(ref, act, data["weapon"])
            parts = damage_dice.parts_of(weapon, data["bonus"])
            results = {_Result(*row).result for row in data["results"]}
            ref.push(damage_dice.roll(at.who, weapon, parts, results, _next(_outcomes, at, data)))
        return
    act.target, act.outcome = data["waiting"][0], ""
    act.values["critical"] = False
    target = ref.find(act.target)
    if target and odds.is_willing(ref, act, target):
        ref.log(f"{target.name} lets it in: no roll and no heat.", "roll")
        rest = _next(_aim, at, {**data, "waiting": data["waiting"][1:]})
        option = _inflicting(ref, act, gear.weapon_for(ref, act, ""), target.id)
        ref.push(*steps.of_act(ref.rule(act).spec.on_hit, act), *option, rest)
        return
    window = steps.event(ref, "attacking", at.who, act.target, act.id, at.who) if target else []
    ref.push(*window, _next(_strike, at, {**data, "seen": False}))


@step("lancer.strike", _Firing)
def _strike(ref: Referee, at: Step, data: _Firing) -> None:
    act, who = ref.act_of(at), ref.who(at.who)
    id, *waiting = data["waiting"]
    target, weapon = ref.find(id), gear.weapon_for(ref, act, data["weapon"])
    if not act.forced and (why := lasting.barred(ref, who, ref.tags(act))):
        ref.log(f"{who.name}'s {ref.label(act)} goes no further: {why}.")
        ref.cancel(act)
    elif id and not ref.present(target):
        ref.log(f"{ref.name(id)} is no longer there to attack.")
        ref.push(_next(_aim, at, {**data, "waiting": waiting}))
    elif target is None or ref.dice_mode(who) == "off":
        stated = attacks.Stated(weapon=data["weapon"], usual=gear.fixed_damage(weapon))
        ref.push(
            attacks.stated(at.who, id, act.id, data=stated),
            _after(at, data, id, locked=bool(target and _uses_lock(act, target))),
            _next(_aim, at, {**data, "waiting": waiting}),
        )
    elif lasting.has(ref, target, "invisible") and not data["seen"]:
        least = gear.figure(ref, "invisible")
        face = ref.roll(who, "1d6", f"finding Invisible {target.name} ({least}+)").total
        found = face >= least
        verdict = "the attack goes on" if found else "a miss"
        ref.log(f"{target.name} is Invisible: {face} against {least}, {verdict}.", "roll")
        seen = _next(_strike, at, {**data, "seen": True})
        ref.push(seen if found else _recorded(at, data, "miss"))
    else:
        ref.push(_recorded(at, data, _roll_to_hit(ref, act, weapon, target)))


def _recorded(at: Step, data: _Firing, result: str) -> Step:
    id, *waiting = data["waiting"]
    results = [*data["results"], list(_Result(id, result))]
    return _next(_aim, at, {**data, "waiting": waiting, "results": results})


def _uses_lock(act: Act, target: Combatant) -> bool:
    return lasting.find(target, "lock-on") is not None and not act.values.get("keep_lock")


def _roll_to_hit(ref: Referee, act: Act, weapon: Weapon, target: Combatant) -> str:
    throw, defence = odds.throw_at(ref, act, weapon, target)
    what = f"{weapon['name']} at {target.name}"
    rolled = ref.roll(ref.who(act.who), throw.notation, f"{what} ({defence})")
    result = "hit" if rolled.total >= throw.needs else "miss"
    high = rolled.total >= gear.figure(ref, "critical")
    if result == "hit" and high and not odds.is_tech(ref, act):
        result = "critical"
    d20.explain(ref, throw)
    said = "critical hit" if result == "critical" else result
    ref.log(f"{what}: {d20.working(rolled)} against {defence}, {said}.", "roll")
    if _uses_lock(act, target):
        lasting.clear(ref, target, "lock-on")
    return result


@step("lancer.outcomes", _Firing)
def _outcomes(ref: Referee, at: Step, data: _Firing) -> None:
    act = ref.act_of(at)
    (id, result), rest = _Result(*data["results"][0]), data["results"][1:]
    weapon = gear.weapon_for(ref, act, data["weapon"])
    act.outcome, act.values["critical"] = "", result == "critical"
    if rest:
        ref.push(_next(_outcomes, at, {**data, "results": rest}))
    if not ref.present(ref.find(id)):
        return
    if result == "miss":
        outcome = attacks.miss(act, id)
    else:
        amounts = harm.at_least(
            ref, weapon, data["critical"] if result == "critical" else data["hit"]
        )
        damage = (
            [harm.landing(id, amounts, act.who, act.id, ["ap"] * weapon["ap"])] if amounts else []
        )
        outcome = attacks.hit(act, id, damage, sum(amounts.values()), list(amounts))
    ref.push(outcome, _after(at, data, id))


@step("lancer.aftermath", _Aftermath)
def _aftermath(ref: Referee, at: Step, data: _Aftermath) -> None:
    """What a weapon's tags do once the outcome is known, whoever rolled it."""
    act, who, target = ref.act_of(at), ref.who(at.who), ref.find(data["on"])
    if target is None or not ref.present(target):
        return
    weapon = gear.weapon_for(ref, act, data["weapon"])
    if data["locked"]:
        lasting.clear(ref, target, "lock-on")
    if act.outcome == "miss" and weapon["reliable"]:
        amounts = harm.at_least(ref, weapon, {})
        ref.push(harm.landing(target.id, amounts, who.id, act.id, ["ap"] * weapon["ap"]))
    elif act.outcome == "hit":
        if weapon["knockback"]:
            moving.knock_back(ref, act, target, weapon["knockback"])
        inflicted = _inflicting(ref, act, weapon, target.id)
        if inflicted and weapon["save"]:
            needs = who.stats["save_target"]
            inflicted = [checks.save(target.id, weapon["save"], needs, failed=inflicted)]
        ref.push(*inflicted)


def _inflicting(ref: Referee, act: Act, weapon: Weapon, target: str) -> list[Step]:
    if not weapon["inflicts"]:
        return []
    note = "tech" if "tech" in ref.rule(act).tags else ""
    return [harm.inflicting(target, weapon["inflicts"], act.who, note)]


@step("lancer.force-saves")
def _force_saves(ref: Referee, at: Step) -> None:
    """A grenade or the like: no attack roll, but each target saves."""
    act, who = ref.act_of(at), ref.who(at.who)
    weapon = gear.weapon_for(ref, act, "")
    riders = {id: _inflicting(ref, act, weapon, id) for id in targeting.everyone(ref, act)}
    ref.push(*damage_dice.blast(ref, who, weapon, riders))
