"""An attack, weapon by weapon: every attack roll, then one damage roll, then each outcome.

A shot's steps pass one `data` along: the weapon's name, the targets still `waiting`, and the
`results` so far as [target, "miss" | "hit" | "critical"].
"""

from typing import Any

from ...engine.actions import parts
from ...engine.combat import attacks
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Act, Combatant, Step, Weapon
from . import checks, d20, damage_dice, gear, harm, moving, odds, targeting


def _next(kind: str, at: Step, **changes: Any) -> Step:
    return Step(f"lancer.{kind}", at.who, act=at.act, data=at.data | changes)


@step("lancer.attack")
def _attack(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    led = targeting.leading(parts.weapons(ref, act), ref.rule(act).spec.weapons)
    extra, fired, listed = min(int(act.values.get("bonus_dice", 0)), d20.MOST_DICE), set(), []
    for weapon, targets in targeting.shots(ref, act):
        name = weapon["name"] if act.weapons else ""
        bonus = []
        if not name or any(weapon is leader for leader in led):
            bonus, extra = [weapon["bonus"], f"{extra}d6" if extra > 0 else ""], 0
        data = {"weapon": name, "waiting": targets, "results": [], "again": name in fired}
        listed.append(_next("shot", at, **data, bonus=",".join(filter(None, bonus))))
        fired.add(name)
    if ref.field:
        listed.append(Step("lancer.knockback", at.who, act=at.act))
    ref.push(*listed)


@step("lancer.shot")
def _shot(ref: Referee, at: Step) -> None:
    act, who, name = ref.act_of(at), ref.who(at.who), at.data["weapon"]
    weapon = gear.weapon_for(ref, act, name)
    waiting = [id for id in at.data["waiting"] if not id or ref.present(ref.find(id))]
    if not waiting:
        ref.log(f"{weapon['name']} has no target left.")
        return
    if name and weapon["destroyed"] and not act.forced:
        ref.log(f"{name} is destroyed before it can attack.")
        return
    for guard in ("braced", "resisted"):
        act.values.pop(guard, None)
    act.values["harmless"] = not weapon["damage"]
    if name and not at.data["again"]:
        gear.discharge(ref, who, weapon)
        ref.push(*gear.self_heat(who, weapon["heat_self"]))
    ref.push(_next("aim", at, waiting=waiting, several=len(waiting) > 1))


@step("lancer.aim")
def _aim(ref: Referee, at: Step) -> None:
    """Turn to the next target, whose side may answer before the roll."""
    act = ref.act_of(at)
    if not at.data["waiting"]:
        if at.data["results"]:
            weapon = gear.weapon_for(ref, act, at.data["weapon"])
            ref.push(damage_dice.roll(weapon, _next("outcomes", at)))
        return
    act.target, act.outcome = at.data["waiting"][0], ""
    act.values["critical"] = False
    target = ref.find(act.target)
    if target and odds.is_willing(ref, act, target):
        ref.log(f"{target.name} lets it in: no roll and no heat.", "roll")
        rest = _next("aim", at, waiting=at.data["waiting"][1:])
        option = _inflicting(ref, act, gear.weapon_for(ref, act, ""), target.id)
        ref.push(*steps.of_act(ref.rule(act).spec.on_hit, act), *option, rest)
        return
    window = steps.event(ref, "attacking", at.who, act.target, act.id, at.who) if target else []
    ref.push(*window, _next("strike", at, seen=False))


@step("lancer.strike")
def _strike(ref: Referee, at: Step) -> None:
    act, who = ref.act_of(at), ref.who(at.who)
    id, *waiting = at.data["waiting"]
    target, weapon = ref.find(id), gear.weapon_for(ref, act, at.data["weapon"])
    if not act.forced and (why := lasting.barred(ref, who, ref.tags(act))):
        ref.log(f"{who.name}'s {ref.label(act)} goes no further: {why}.")
        ref.cancel(act)
    elif id and not ref.present(target):
        ref.log(f"{ref.name(id)} is no longer there to attack.")
        ref.push(_next("aim", at, waiting=waiting))
    elif target is None or ref.dice_mode(who) == "off":
        stated = {"weapon": at.data["weapon"], "usual": gear.fixed_damage(weapon)}
        ref.push(
            Step("attack.stated", at.who, id, act.id, stated),
            _next("aftermath", at, on=id, locked=bool(target and _uses_lock(act, target))),
            _next("aim", at, waiting=waiting),
        )
    elif lasting.has(ref, target, "invisible") and not at.data["seen"]:
        least = gear.figure(ref, "invisible")
        face = ref.roll(who, "1d6", f"finding Invisible {target.name} ({least}+)").total
        found = face >= least
        verdict = "the attack goes on" if found else "a miss"
        ref.log(f"{target.name} is Invisible: {face} against {least}, {verdict}.", "roll")
        ref.push(_next("strike", at, seen=True) if found else _recorded(at, "miss"))
    else:
        ref.push(_recorded(at, _roll_to_hit(ref, act, weapon, target)))


def _recorded(at: Step, result: str) -> Step:
    id, *waiting = at.data["waiting"]
    return _next("aim", at, waiting=waiting, results=[*at.data["results"], [id, result]])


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


@step("lancer.outcomes")
def _outcomes(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    (id, result), *rest = at.data["results"]
    weapon = gear.weapon_for(ref, act, at.data["weapon"])
    act.outcome, act.values["critical"] = "", result == "critical"
    if rest:
        ref.push(_next("outcomes", at, results=rest))
    if not ref.present(ref.find(id)):
        return
    if result == "miss":
        outcome = attacks.miss(act, id)
    else:
        amounts = harm.at_least(ref, weapon, at.data[result])
        damage = [harm.landing(id, amounts, act.who, act.id, weapon["ap"])] if amounts else []
        outcome = attacks.hit(act, id, damage, sum(amounts.values()), list(amounts))
    ref.push(outcome, _next("aftermath", at, on=id, locked=False))


@step("lancer.aftermath")
def _aftermath(ref: Referee, at: Step) -> None:
    """What a weapon's tags do once the outcome is known, whoever rolled it."""
    act, who, target = ref.act_of(at), ref.who(at.who), ref.find(at.data["on"])
    if target is None or not ref.present(target):
        return
    weapon = gear.weapon_for(ref, act, at.data["weapon"])
    if at.data["locked"]:
        lasting.clear(ref, target, "lock-on")
    if act.outcome == "miss" and weapon["reliable"]:
        amounts = harm.at_least(ref, weapon, {})
        ref.push(harm.landing(target.id, amounts, who.id, act.id, weapon["ap"]))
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
