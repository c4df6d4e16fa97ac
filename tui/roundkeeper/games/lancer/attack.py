"""An attack, weapon by weapon and roll by roll. outcomes.py takes over for the damage."""

from ...engine.base.dice import Rolled
from ...engine.combat import attacks, rerolls
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime import registry, steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Coming, Goal
from . import aiming, d20, damage_dice, firing, gear, moving, odds, outcomes, riders, targeting
from .declared import heard
from .firing import Aftermath, Bar, Firing, Marks, onward
from .weapons import Weapon

_SHOT = "last shot"  # The mark that says which weapon has just attacked.


@step("lancer.attack")
def _attack(ref: Referee, at: Step) -> None:
    act, listed = ref.act_of(at), []
    shots = targeting.with_bonus_damage(ref, act)
    names = [one.weapon["name"] if act.weapons else "" for one, _ in shots]
    for place, ((one, bonus), name) in enumerate(zip(shots, names, strict=True)):
        again = name in names[:place]
        data = Firing(weapon=name, waiting=one.targets, results=[], again=again, bonus=bonus)
        listed.append(onward(shot, at, data))
        if name not in names[place + 1 :] and ref.minded("fired"):
            listed.append(_fired(at.who, act=at.act, data={"weapon": name}))
    if moving.is_offered(ref):
        listed.append(moving.offer_knockback(at.who, act=at.act))
    ref.push(*listed)


@step("lancer.fired", attacks.Strike)
def _fired(ref: Referee, at: Step, data: attacks.Strike) -> None:
    act = ref.act_of(at)
    if act.values.pop(_SHOT, "") == (data["weapon"] or act.action):
        ref.push(*steps.event(ref, "fired", at.who, act.target, act.id, needs=at.who))


@step("lancer.shot", Firing)
def shot(ref: Referee, at: Step, data: Firing) -> None:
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
    act.values[firing.TARGETED] = waiting[:]
    attacks.turn_to(act, waiting[0], name)
    if not data["again"]:
        scope = riders.seen(ref, act, weapon, ref.find(waiting[0]))
        ref.push(*modifiers.use(ref, targeting.extended(scope, weapon)[1]))
    if name and not data["again"]:
        gear.discharge(ref, who, weapon)
        firing.count(ref, who, f"fired {gear.identity(weapon)}")
        ref.push(*gear.self_heat(who, weapon["heat_self"]))
    opening = [] if data["again"] else heard(ref, "firing", who.id, waiting[0], act.id, who.id)
    if waiting == [""] and act.values.get("hex") and gear.is_area(weapon):
        ref.log(f"{weapon['name']} catches nobody.")
        ref.push(*opening)
        return
    then = _press if weapon.get("forces") else _aim
    ref.push(*opening, onward(then, at, {**data, "waiting": waiting, "several": len(waiting) > 1}))


@step("lancer.press", Firing)
def _press(ref: Referee, at: Step, data: Firing) -> None:
    """A weapon that forces saves never hits or misses."""
    act = ref.act_of(at)
    weapon = gear.forcing(gear.weapon_for(ref, act, data["weapon"]))
    brought = {id: outcomes.inflicting(ref, act, weapon, id) for id in data["waiting"] if id}
    weapon, used = riders.unrolled(ref, act, weapon, ref.find(act.target))
    saves = damage_dice.blast(ref, ref.who(at.who), weapon, brought, act.id)
    ref.push(*modifiers.use(ref, used), *saves)


@step("lancer.aim", Firing)
def _aim(ref: Referee, at: Step, data: Firing) -> None:
    """Turn to the next target, whose side may answer before the roll."""
    act = ref.act_of(at)
    if not data["waiting"]:
        if data["results"]:
            outcomes.roll_damage(ref, at, data)
        return
    attacks.turn_to(act, data["waiting"][0], data["weapon"])
    target = ref.find(act.target)
    locked = bool(target and odds.uses_lock(act, target))
    act.values.update(critical=False, natural=0, total=0, locked=locked, applied=[])
    if target and (instead := _passed_over(ref, act, data, target)) is not None:
        ref.push(*instead, onward(_aim, at, {**data, "waiting": data["waiting"][1:]}))
        return
    window = steps.event(ref, "attacking", at.who, act.target, act.id, at.who) if target else []
    ref.push(*window, onward(strike, at, {**data, "seen": False}))


def _passed_over(ref: Referee, act: Act, data: Firing, target: Combatant) -> list[Step] | None:
    """What happens in place of a roll, if there is to be none."""
    if odds.is_willing(ref, act, target):
        ref.log(f"{target.name} lets it in: no roll and no heat.", "roll")
        option = outcomes.inflicting(ref, act, gear.weapon_for(ref, act, ""), target.id)
        return [*steps.of_act(ref.rule(act).spec.on_hit, act), *option]
    if not modifiers.may_apply(ref, ref.find(act.who), "aim"):
        return None
    weapon = gear.weapon_for(ref, act, data["weapon"])
    sighted = aiming.of(riders.seen(ref, act, weapon, target))
    if not act.forced and (why := aiming.says(sighted, "barred")):
        ref.log(f"{weapon['name']} cannot attack {target.name}: {why}.", "roll")
        return []
    if why := aiming.says(sighted, "spared"):
        ref.log(f"{weapon['name']} makes no attack roll against {target.name}: {why}.", "roll")
        paid = modifiers.use(ref, [one for one in sighted if one.unit == "spared"])
        return paid + steps.event(ref, "spared", act.who, target.id, act.id, act.who)
    return None


@step("lancer.strike", Firing)
def strike(ref: Referee, at: Step, data: Firing) -> None:
    act, who = ref.act_of(at), ref.who(at.who)
    id, *waiting = data["waiting"]
    target, weapon = ref.find(id), gear.weapon_for(ref, act, data["weapon"])
    if not act.forced and (why := lasting.barred(ref, who, ref.tags(act))):
        ref.log(f"{who.name}'s {ref.label(act)} goes no further: {why}.")
        ref.cancel(act)
    elif id and not ref.present(target):
        ref.log(f"{ref.name(id)} is no longer there to attack.")
        ref.push(onward(_aim, at, {**data, "waiting": waiting}))
    elif target is None or ref.dice_mode(who) == "off":
        _ask_outcome(ref, at, data, weapon, target)
    else:
        _roll_to_hit(ref, at, data, weapon, odds.aim_at(ref, act, weapon, target))


@registry.coming("lancer.strike")
def _to_come(ref: Referee, at: Step) -> list[Coming]:
    data = strike.read(at)
    assert data
    weapon = gear.weapon_for(ref, ref.act_of(at), data["weapon"])
    rows = [Coming("", at.who, f"{weapon['name']} at {ref.name(id)}") for id in data["waiting"]]
    rolled = "d" in weapon["damage"].partition(" ")[0]
    return rows + [Coming("", at.who, f"{weapon['name']} damage", "if it hits")] * rolled


def _ask_outcome(
    ref: Referee, at: Step, data: Firing, weapon: Weapon, target: Combatant | None
) -> None:
    """The table rolls, and is told what features add."""
    act, (id, *waiting) = ref.act_of(at), data["waiting"]
    stated = attacks.Stated(weapon=data["weapon"], usual=gear.fixed_damage(weapon))
    outcome, paid = attacks.stated(at.who, id, act.id, data=stated), list[Step]()
    told = ref.hooked or ref.who(at.who).features or firing.SWAYED in act.values
    if target and (told or riders.any_in_play(ref)):
        aim = odds.aim_at(ref, act, weapon, target)
        used = [one for one in aim.bearing if one.borne or one in odds.swayed(act)]
        paid = _pay(ref, act, aim, aim.bearing)
        more = riders.of(ref, act, weapon, target, "hit")
        named = [*(d20.named(one) for one in used if one.unit != "flag"), *riders.named(more)]
        if aim.throw.certain is False:
            outcome = attacks.miss(act, id)
            ref.log(f"{weapon['name']} at {target.name}: {d20.named(aim.bearing[0])}.", "roll")
        elif named:
            ref.log(f"{weapon['name']} at {target.name} has {', '.join(named)}.", "roll")
        stated["usual"] *= riders.parts(weapon, "", more) == riders.own_parts(weapon["damage"])
    ref.push(
        *paid,
        outcome,
        outcomes.after(at, data, id, locked=bool(target and odds.uses_lock(act, target))),
        onward(_aim, at, {**data, "waiting": waiting}),
    )


@attacks.once_stated("lancer.attack")
def _stated(ref: Referee, act: Act, did_hit: bool) -> list[Step]:
    if following := heard(ref, "rolled", act.who, act.target, act.id, act.who):
        act.outcome = "hit" if did_hit else "miss"
    return following


def _pay(ref: Referee, act: Act, aim: odds.Aim, used: list[Applied]) -> list[Step]:
    """An attack is made, with these modifiers, whether or not a die is thrown for it."""
    act.values.pop(firing.SWAYED, None)
    act.values.update(aim.marks(used))
    firing.count(ref, ref.who(act.who), *aim.hooks)
    return modifiers.use(ref, used)


def _roll_to_hit(ref: Referee, at: Step, data: Firing, weapon: Weapon, aim: odds.Aim) -> None:
    act, target, throw = ref.act_of(at), ref.who(data["waiting"][0]), aim.throw
    what = f"{weapon['name']} at {target.name}"
    data = data.copy()
    data.pop("bar", None)
    if throw.certain is not None:
        act.values["natural"] = throw.face
        if throw.fumble and not throw.certain:
            act.values["natural"] = int(
                ref.roll(ref.who(at.who), "d20", f"{what}, to no avail").total
            )
        ref.log(f"{what}: {d20.named(aim.bearing[0])}.", "roll")
        result = ("critical" if aim.critical else "hit") if throw.certain else "miss"
        ref.push(*_pay(ref, act, aim, aim.bearing), *decided(ref, at, data, result))
        return
    if aim.invisible and not data["seen"]:
        _seek(ref, at, data, aim)
        return
    why, needs = f"{what} ({aim.defence})", throw.needs
    rolled = rerolls.roll(
        aim.scope,
        aim.hooks,
        throw.notation,
        why,
        faces=throw.fumble > 0,
        fails=lambda r: r.total < needs,
        goal=Goal(needs, own="" if throw.fumble or throw.face else "d20"),
    )
    bar = Bar(
        dice=throw.notation,
        defence=aim.defence,
        needs=needs,
        critical=aim.critical or 0,
        fumble=throw.fumble,
        face=throw.face,
    )
    if not ref.unattended:
        d20.explain(ref, throw)
    result = judge(ref, act, what, rolled, bar)
    following = _pay(ref, act, aim, aim.bearing)
    following += outcomes.use_lock(ref, act, target) if odds.uses_lock(act, target) else []
    ref.push(*following, *decided(ref, at, data, result, bar))


def judge(ref: Referee, act: Act, what: str, rolled: Rolled, bar: Bar) -> str:
    natural = bar["face"] or (rolled.faces[0] if rolled.faces else int(rolled.natural or 0))
    fumbled = 0 < natural <= bar["fumble"]
    result = "hit" if rolled.total >= bar["needs"] and not fumbled else "miss"
    if result == "hit" and bar["critical"] and rolled.total >= bar["critical"]:
        result = "critical"
    said = "critical hit" if result == "critical" else result + f" on a natural {natural}" * fumbled
    if not ref.unattended:
        ref.log(f"{what}: {d20.working(rolled)} against {bar['defence']}, {said}.", "roll")
    act.values.update(natural=natural, total=rolled.total, critical=result == "critical")
    return result


def decided(
    ref: Referee, at: Step, data: Firing, result: str, bar: Bar | None = None
) -> list[Step]:
    """A roll has its result, which rules may yet change."""
    act = ref.act_of(at)
    if not (following := heard(ref, "rolled", at.who, act.target, act.id, at.who)):
        return [_recorded(at, act, data, result)]
    act.outcome = "miss" if result == "miss" else "hit"
    act.values["critical"] = result == "critical"
    return [*following, onward(record, at, {**data, "bar": bar} if bar else data)]


@step("lancer.record", Firing)
def record(ref: Referee, at: Step, data: Firing) -> None:
    act = ref.act_of(at)
    result = "critical" if act.outcome == "hit" and act.values["critical"] else act.outcome
    act.outcome = ""
    ref.push(_recorded(at, act, data, result))


def _recorded(at: Step, act: Act, data: Firing, result: str) -> Step:
    (id, *waiting), values = data["waiting"], act.values
    marks = Marks(
        natural=values.get("natural", 0),
        total=values.get("total", 0),
        locked=values.get("locked", False),
        applied=values.get("applied", []),
    )
    results, rolls = [*data["results"], [id, result]], data.get("rolls", {})
    return onward(
        _aim, at, {**data, "waiting": waiting, "results": results, "rolls": {**rolls, id: marks}}
    )


def _seek(ref: Referee, at: Step, data: Firing, aim: odds.Aim) -> None:
    act, least, name = ref.act_of(at), gear.figure(ref, "invisible"), ref.name(data["waiting"][0])
    why = f"finding Invisible {name} ({least}+)"
    face = ref.roll(ref.who(at.who), "1d6", why, goal=Goal(least)).total
    verdict = "the attack goes on" if face >= least else "a miss"
    ref.log(f"{name} is Invisible: {face} against {least}, {verdict}.", "roll")
    if face >= least:
        ref.push(onward(strike, at, {**data, "seen": True}))
        return
    used = [one for one in aim.throw.applied if one.unit in ("invisible", "flag")]
    paid = _pay(ref, act, aim, used + aim.sighted)
    act.values["locked"] = False
    ref.push(*paid, *decided(ref, at, data, "miss"))


@registry.overruled("lancer.attack")
def _overruled(ref: Referee, act: Act, weapon: str) -> list[Step]:
    target = ref.find(act.target)
    locked = target is not None and odds.uses_lock(act, target)
    told = Aftermath(weapon=weapon, on=act.target, locked=locked)
    act.values.pop(firing.SWAYED, None)
    return [outcomes.aftermath(act.who, act=act.id, data=told)]


@step("lancer.force-saves")
def _force_saves(ref: Referee, at: Step) -> None:
    """A grenade or the like: no attack roll, but each target saves."""
    act, who = ref.act_of(at), ref.who(at.who)
    weapon, caught = gear.weapon_for(ref, act, ""), targeting.everyone(ref, act)
    brought = {id: outcomes.inflicting(ref, act, weapon, id) for id in caught}
    for id, listed in brought.items():
        listed += steps.instructions(ref.rule(act).spec.on_hit, act.action, who.id, act.id, on=id)
    farther = targeting.extended(riders.seen(ref, act, weapon, ref.find(act.target)), weapon)[1]
    weapon, used = riders.unrolled(ref, act, weapon, ref.find(act.target))
    ref.push(
        *modifiers.use(ref, farther + used), *damage_dice.blast(ref, who, weapon, brought, act.id)
    )
