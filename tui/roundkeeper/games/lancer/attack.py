"""An attack, weapon by weapon: every attack roll, then one damage roll, then each outcome."""

from typing import NamedTuple, NotRequired, TypedDict

from msgspec.structs import replace

from ...engine.combat import attacks, rerolls
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime import registry, steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import StepWith, step
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Coming, Goal
from . import checks, d20, damage_dice, gear, harm, moving, odds, riders, targeting
from .declared import in_play
from .weapons import Weapon

_SHOT = "last shot"  # The mark that says which weapon has just attacked.


class _Result(NamedTuple):
    """A payload holds it as a list."""

    target: str
    result: str  # "miss", "hit" or "critical".


class _Marks(TypedDict):
    """What rules can read of an attack roll."""

    natural: int
    total: float


class _Riding(TypedDict):
    words: list[str]
    knockback: int


class _Firing(damage_dice.Rolls):
    """One shot, as its steps pass it along."""

    weapon: str  # Empty where the action uses none.
    waiting: list[str]  # The targets not yet rolled for.
    results: list[list[str]]
    again: bool  # The weapon has fired already in this action.
    bonus: str
    several: NotRequired[bool]
    seen: NotRequired[bool]  # An Invisible target has been found.
    rolls: NotRequired[dict[str, _Marks]]  # By target.
    riding: NotRequired[dict[str, _Riding]]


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
    act, listed = ref.act_of(at), list[Step]()
    shots = targeting.with_bonus_damage(ref, act)
    names = [shot.weapon["name"] if act.weapons else "" for shot, _ in shots]
    for place, ((shot, bonus), name) in enumerate(zip(shots, names, strict=True)):
        again = name in names[:place]
        data = _Firing(weapon=name, waiting=shot.targets, results=[], again=again, bonus=bonus)
        listed.append(_next(_shot, at, data))
        if name not in names[place + 1 :] and steps.event(ref, "fired", at.who):
            listed.append(_fired(at.who, act=at.act, data={"weapon": name}))
    if ref.field:
        listed.append(moving.offer_knockback(at.who, act=at.act))
    ref.push(*listed)


@step("lancer.fired", attacks.Strike)
def _fired(ref: Referee, at: Step, data: attacks.Strike) -> None:
    act = ref.act_of(at)
    if act.values.pop(_SHOT, "") == (data["weapon"] or act.action):
        ref.push(*steps.event(ref, "fired", at.who, act.target, act.id, needs=at.who))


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
    act.values["harmless"], act.values[_SHOT] = not weapon["damage"], name or act.action
    if not data["again"]:
        scope = riders.seen(ref, act, weapon, ref.find(waiting[0]))
        ref.push(*modifiers.use(ref, targeting.extended(scope, weapon)[1]))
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
            _roll_damage(ref, at, data)
        return
    attacks.turn_to(act, data["waiting"][0], data["weapon"])
    act.values.update(critical=False, natural=0, total=0)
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
        _ask_outcome(ref, at, data, weapon, target)
    else:
        _roll_to_hit(ref, at, data, weapon, odds.aim_at(ref, act, weapon, target))


@registry.coming("lancer.strike")
def _to_come(ref: Referee, at: Step) -> list[Coming]:
    data = _strike.read(at)
    assert data
    weapon = gear.weapon_for(ref, ref.act_of(at), data["weapon"])
    rows = [Coming("", at.who, f"{weapon['name']} at {ref.name(id)}") for id in data["waiting"]]
    rolled = "d" in weapon["damage"].partition(" ")[0]
    return rows + [Coming("", at.who, f"{weapon['name']} damage", "if it hits")] * rolled


def _ask_outcome(
    ref: Referee, at: Step, data: _Firing, weapon: Weapon, target: Combatant | None
) -> None:
    """The table rolls, and is told what features add."""
    act, (id, *waiting) = ref.act_of(at), data["waiting"]
    stated = attacks.Stated(weapon=data["weapon"], usual=gear.fixed_damage(weapon))
    outcome, paid = attacks.stated(at.who, id, act.id, data=stated), list[Step]()
    if target and (ref.hooked or in_play(ref, "damage")):
        aim, more = (
            odds.aim_at(ref, act, weapon, target),
            riders.of(ref, act, weapon, target, "hit"),
        )
        used = [one for one in _bearing(aim) if one.borne]
        if aim.throw.certain is False:
            outcome = attacks.miss(act, id)
            ref.log(f"{weapon['name']} at {target.name}: {d20.named(_bearing(aim)[0])}.", "roll")
        elif named := [*map(d20.named, used), *riders.named(more)]:
            ref.log(f"{weapon['name']} at {target.name} has {', '.join(named)}.", "roll")
        stated["usual"] *= not more.bonus
        paid = modifiers.use(ref, used)
    ref.push(
        *paid,
        outcome,
        _after(at, data, id, locked=bool(target and _uses_lock(act, target))),
        _next(_aim, at, {**data, "waiting": waiting}),
    )


def _bearing(aim: odds.Aim) -> list[Applied]:
    """The modifiers that have an effect on a roll."""
    if aim.throw.certain is not None:
        return d20.decisive(aim.throw)
    cover = targeting.granted_cover(aim.scope) if "ranged" in aim.hooks else []
    return aim.throw.applied + [replace(one, unit="cover") for one in cover]


def _recorded(at: Step, data: _Firing, result: str) -> Step:
    id, *waiting = data["waiting"]
    results = [*data["results"], list(_Result(id, result))]
    return _next(_aim, at, {**data, "waiting": waiting, "results": results})


def _uses_lock(act: Act, target: Combatant) -> bool:
    return lasting.find(target, "lock-on") is not None and not act.values.get("keep_lock")


def _use_lock(ref: Referee, act: Act, target: Combatant) -> list[Step]:
    lasting.clear(ref, target, "lock-on")
    return steps.event(ref, "lock-on-used", act.who, target.id, act.id, needs=act.who)


def _roll_to_hit(ref: Referee, at: Step, data: _Firing, weapon: Weapon, aim: odds.Aim) -> None:
    act, target, throw = ref.act_of(at), ref.who(data["waiting"][0]), aim.throw
    what = f"{weapon['name']} at {target.name}"
    if throw.certain is not None:
        ref.log(f"{what}: {d20.named(_bearing(aim)[0])}.", "roll")
        result = "hit" if throw.certain else "miss"
        ref.push(*modifiers.use(ref, _bearing(aim)), _recorded(at, data, result))
        return
    if aim.invisible and not data["seen"]:
        _seek(ref, at, data, target, [one for one in throw.applied if one.unit == "invisible"])
        return
    why, needs = f"{what} ({aim.defence})", throw.needs
    rolled = rerolls.roll(
        aim.scope,
        aim.hooks,
        throw.notation,
        why,
        fails=lambda r: r.total < needs,
        goal=Goal(needs, own="d20"),
    )
    result = "hit" if rolled.total >= needs else "miss"
    if result == "hit" and aim.critical is not None and rolled.total >= aim.critical:
        result = "critical"
    d20.explain(ref, throw)
    said = "critical hit" if result == "critical" else result
    ref.log(f"{what}: {d20.working(rolled)} against {aim.defence}, {said}.", "roll")
    marks = _Marks(
        natural=rolled.faces[0] if rolled.faces else int(rolled.natural or 0), total=rolled.total
    )
    act.values.update(marks, critical=result == "critical")
    following = modifiers.use(ref, _bearing(aim))
    following += _use_lock(ref, act, target) if _uses_lock(act, target) else []
    rolls = {**data.get("rolls", {}), target.id: marks}
    ref.push(*following, _recorded(at, {**data, "rolls": rolls}, result))


def _seek(ref: Referee, at: Step, data: _Firing, target: Combatant, veils: list[Applied]) -> None:
    least = gear.figure(ref, "invisible")
    why = f"finding Invisible {target.name} ({least}+)"
    face = ref.roll(ref.who(at.who), "1d6", why, goal=Goal(least)).total
    verdict = "the attack goes on" if face >= least else "a miss"
    ref.log(f"{target.name} is Invisible: {face} against {least}, {verdict}.", "roll")
    if face >= least:
        ref.push(_next(_strike, at, {**data, "seen": True}))
    else:
        ref.push(*modifiers.use(ref, veils), _recorded(at, data, "miss"))


def _roll_damage(ref: Referee, at: Step, data: _Firing) -> None:
    """Once for all the targets, with whatever the modifiers add against each."""
    act, results = ref.act_of(at), dict(_Result(*row) for row in data["results"])
    weapon, against = gear.weapon_for(ref, act, data["weapon"]), {}
    for id, result in results.items() if in_play(ref, "damage") else ():
        if result != "miss" and (target := ref.find(id)):
            rolled = replace(act, values=act.values | dict(data.get("rolls", {}).get(id, {})))
            against[id] = riders.of(ref, rolled, weapon, target, result)
    more: dict[object, damage_dice.Added] = {}
    for id, found in against.items():
        for place, (name, packet) in enumerate(found.bonus):
            part = list(damage_dice.Part(*packet, is_bonus=True, name=name))
            key = name, packet, found.bonus[:place].count((name, packet))
            more.setdefault(key, {"part": part, "results": {}})["results"][id] = results[id]
    riding = {id: _Riding(words=one.words, knockback=one.knockback) for id, one in against.items()}
    then = _next(_outcomes, at, {**data, "riding": riding})
    parts = damage_dice.parts_of(weapon, data["bonus"])
    roll = damage_dice.roll(at.who, weapon, parts, {*results.values()}, then, [*more.values()])
    ref.push(roll, *riders.use(ref, against.values()))


@step("lancer.outcomes", _Firing)
def _outcomes(ref: Referee, at: Step, data: _Firing) -> None:
    act = ref.act_of(at)
    (id, result), rest = _Result(*data["results"][0]), data["results"][1:]
    weapon = gear.weapon_for(ref, act, data["weapon"])
    act.outcome, act.values["critical"] = "", result == "critical"
    act.values.update(data.get("rolls", {}).get(id, {}))
    if rest:
        ref.push(_next(_outcomes, at, {**data, "results": rest}))
    if not ref.present(ref.find(id)):
        return
    if result == "miss":
        outcome = attacks.miss(act, id)
    else:
        riding = data.get("riding", {}).get(id, {"words": ["ap"] * weapon["ap"], "knockback": 0})
        rolled = data["critical"] if result == "critical" else data["hit"]
        amounts = harm.at_least(ref, weapon, harm.summed(rolled, data.get("added", {}).get(id, {})))
        act.values.update({"harmless": not amounts, riders.KNOCKBACK: riding["knockback"]})
        damage = [harm.landing(id, amounts, act.who, act.id, riding["words"])] if amounts else []
        outcome = attacks.hit(act, id, damage, sum(amounts.values()), list(amounts))
    ref.push(outcome, _after(at, data, id))


@step("lancer.aftermath", _Aftermath)
def _aftermath(ref: Referee, at: Step, data: _Aftermath) -> None:
    """What a weapon's tags do once the outcome is known, and then the reactions to it all."""
    act, who, target = ref.act_of(at), ref.who(at.who), ref.find(data["on"])
    farther = act.values.pop(riders.KNOCKBACK, 0)
    if target is None:
        return
    if act.outcome:
        ref.push(*steps.event(ref, f"after-{act.outcome}", who.id, target.id, act.id))
    if not ref.present(target):
        return
    weapon = gear.weapon_for(ref, act, data["weapon"])
    if data["locked"]:
        ref.push(*_use_lock(ref, act, target))
    if act.outcome == "miss" and weapon["reliable"]:
        amounts = harm.at_least(ref, weapon, {})
        words = riders.of(ref, act, weapon, target, "miss").words
        ref.push(harm.landing(target.id, amounts, who.id, act.id, words))
    elif act.outcome == "hit":
        if (spaces := weapon["knockback"] + farther) > 0:
            moving.knock_back(ref, act, target, spaces)
        inflicted = _inflicting(ref, act, weapon, target.id)
        if inflicted and weapon["save"]:
            needs = who.stats["save_target"]
            inflicted = [
                checks.save(target.id, weapon["save"], needs, [], inflicted, who.id, act.id)
            ]
        ref.push(*inflicted)


@step("lancer.turn-aside")
def _turn_aside(ref: Referee, at: Step) -> None:
    """A hit that has not yet landed becomes a miss."""
    own, stack = ref.act(at.act), ref.fight.stack
    act = own and (ref.act(own.trigger) if own.window else own)
    places = [
        n for n, one in enumerate(stack) if act and one.act == act.id and _aftermath.read(one)
    ]
    if act is None or act.outcome != "hit" or not places:
        ref.log("No hit is waiting to land, so nothing is turned aside.")
        return
    ref.log(f"{ref.label(act)} misses {ref.name(act.target)} after all.", "roll")
    start = places[-1] + 1
    others = [one for one in stack[start:] if one.act != act.id]
    stack[start:] = [attacks.miss(act, act.target), *others]
    act.values["critical"] = False
    act.values.pop(riders.KNOCKBACK, None)


@registry.overruled("lancer.attack")
def _overruled(ref: Referee, act: Act, weapon: str) -> list[Step]:
    target = ref.find(act.target)
    locked = target is not None and _uses_lock(act, target)
    told = _Aftermath(weapon=weapon, on=act.target, locked=locked)
    return [_aftermath(act.who, act=act.id, data=told)]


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
    brought = {id: _inflicting(ref, act, weapon, id) for id in targeting.everyone(ref, act)}
    ref.push(*damage_dice.blast(ref, who, weapon, brought, act.id))
