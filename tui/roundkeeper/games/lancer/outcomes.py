"""An attack once its rolls are made: one damage roll, then each target's hit or miss."""

from msgspec.structs import replace

from ...engine.combat import attacks
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Act, Combatant, Step
from . import checks, damage_dice, firing, gear, harm, moving, riders
from .aiming import says
from .firing import Aftermath, Firing, Riding
from .riders import Part, Riders
from .weapons import Weapon


def after(at: Step, data: Firing, target: str, locked: bool = False) -> Step:
    told = Aftermath(weapon=data["weapon"], on=target, locked=locked)
    return aftermath(at.who, act=at.act, data=told)


def use_lock(ref: Referee, act: Act, target: Combatant) -> list[Step]:
    lasting.clear(ref, target, "lock-on")
    return steps.event(ref, "lock-on-used", act.who, target.id, act.id, needs=act.who)


def inflicting(ref: Referee, act: Act, weapon: Weapon, target: str) -> list[Step]:
    if not weapon["inflicts"]:
        return []
    note = "tech" if "tech" in ref.rule(act).tags else ""
    return [harm.inflicting(target, weapon["inflicts"], act.who, note)]


def _riders(ref: Referee, act: Act, weapon: Weapon, data: Firing) -> dict[str, Riders]:
    found = {}
    for id, result in (
        data["results"] if riders.any_in_play(ref) or "secondary" in act.values else ()
    ):
        if result != "miss" and (target := ref.find(id)):
            rolled = replace(act, values=act.values | dict(data.get("rolls", {}).get(id, {})))
            found[id] = riders.of(ref, rolled, weapon, target, result)
    return found


def roll_damage(ref: Referee, at: Step, data: Firing) -> None:
    """Once for all the targets, with whatever the modifiers change against each."""
    act, results = ref.act_of(at), {row[0]: row[1] for row in data["results"]}
    if set(results.values()) == {"miss"}:
        ref.push(firing.onward(_outcomes, at, data))
        return
    weapon = gear.weapon_for(ref, act, data["weapon"])
    against, shared = (
        _riders(ref, act, weapon, data),
        riders.own_parts(weapon["damage"], data["bonus"]),
    )
    more: dict[object, damage_dice.Added] = {}
    growth: dict[str, damage_dice.Added] = {}
    riding: dict[str, Riding] = {}
    for id, found in against.items():
        parts = riders.parts(weapon, data["bonus"], found)
        apart = parts[: len(shared)] != shared
        own = parts if apart else parts[len(shared) :]
        for place, part in enumerate(own):
            key = part, own[:place].count(part)
            more.setdefault(key, {"part": list(part), "results": {}})["results"][id] = results[id]
        if name := says(found.applied, "overkill-d6"):
            die = list(Part("1d6", found.main, True, name))
            growth.setdefault(name, {"part": die, "results": {}})["results"][id] = results[id]
        riding[id] = Riding(words=found.words, knockback=found.knockback, apart=apart)
        riding[id].update({"reliable": found.reliable, "main": found.main})
    sharing = {
        result for id, result in results.items() if not (id in riding and riding[id]["apart"])
    }
    if against and any(one.overkill for one in against.values()):
        weapon = weapon.copy()
        weapon["overkill"] = True
    then = firing.onward(_outcomes, at, {**data, "riding": riding})
    roll = damage_dice.roll(
        at.who, weapon, shared, sharing, then, [*more.values()], [*growth.values()]
    )
    ref.push(roll, *(riders.use(ref, against.values()) if against else ()))


@step("lancer.outcomes", Firing)
def _outcomes(ref: Referee, at: Step, data: Firing) -> None:
    act = ref.act_of(at)
    (id, result), rest = data["results"][0], data["results"][1:]
    weapon = gear.weapon_for(ref, act, data["weapon"])
    act.outcome, act.values["critical"] = "", result == "critical"
    act.values.update(data.get("rolls", {}).get(id, {}))
    if rest:
        ref.push(firing.onward(_outcomes, at, {**data, "results": rest}))
    if not ref.present(ref.find(id)):
        return
    if result == "miss":
        outcome = attacks.miss(act, id)
    else:
        riding = data.get("riding", {}).get(id, {"words": ["ap"] * weapon["ap"], "knockback": 0})
        rolled = {} if riding.get("apart") else data["critical" if result == "critical" else "hit"]
        amounts = harm.at_least(
            ref,
            weapon["name"],
            harm.summed(rolled, data.get("added", {}).get(id, {})),
            riding.get("reliable", weapon["reliable"]),
            riding.get("main") or gear.main_type(weapon),
        )
        act.values.update({"harmless": not amounts, riders.KNOCKBACK: riding["knockback"]})
        damage = [harm.landing(id, amounts, act.who, act.id, riding["words"])] if amounts else []
        outcome = attacks.hit(act, id, damage, sum(amounts.values()), list(amounts))
    ref.push(outcome, after(at, data, id))


@step("lancer.aftermath", Aftermath)
def aftermath(ref: Referee, at: Step, data: Aftermath) -> None:
    """What a weapon's tags do once the outcome is known, and then the reactions to it all."""
    act, who, target = ref.act_of(at), ref.who(at.who), ref.find(data["on"])
    farther = act.values.pop(riders.KNOCKBACK, 0)
    if target is None:
        return
    if act.outcome == "hit" and who.features:
        firing.first_of(ref, act).values.setdefault(firing.STRUCK, []).append(target.id)
    if act.outcome:
        ref.push(*steps.event(ref, f"after-{act.outcome}", who.id, target.id, act.id))
    if not ref.present(target):
        return
    weapon = gear.weapon_for(ref, act, data["weapon"])
    if data["locked"]:
        ref.push(*use_lock(ref, act, target))
    if act.outcome == "miss" and riders.on_a_miss(ref, act, weapon):
        more = riders.of(ref, act, weapon, target, "miss")
        if amounts := harm.at_least(ref, weapon["name"], {}, more.reliable, more.main):
            ref.push(harm.landing(target.id, amounts, who.id, act.id, more.words))
    elif act.outcome == "hit":
        if (spaces := weapon["knockback"] + farther) > 0:
            moving.knock_back(ref, act, target, spaces)
        inflicted = inflicting(ref, act, weapon, target.id)
        if inflicted and weapon["save"]:
            needs = who.stats["save_target"]
            inflicted = [
                checks.save(target.id, weapon["save"], needs, [], inflicted, who.id, act.id)
            ]
        ref.push(*inflicted)
