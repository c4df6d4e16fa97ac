"""Carries out the verbs that a ruleset's `do` lists are made of."""

from typing import NotRequired

from ..actions import parts
from ..base.errors import RuleError, unknown
from ..base.text import show, tidy
from ..combat import casualties, results, rolls
from ..editing import features, summons
from ..effects import lasting, modifiers, pools
from ..runtime import steps
from ..runtime.payloads import Called, Context, HarmDice, Instructed, Packed
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..schema.ruleset import Instruction
from ..state.fight import Combatant, Effect, Step
from ..state.questions import Option
from ..turns import turns
from . import areas, branches, moves


class _Rolling(Context):
    roll: str
    then: NotRequired[dict[str, list[Packed]]]


@steps.instruction.run_by
def _instruction(ref: Referee, at: Step, data: Instructed) -> None:
    do, scope = steps.instruction_in(data), steps.scope_of(ref, at, data)
    if do.each:
        _for_each_target(at, data, scope)
        return
    if do.when is not True and not scope.value(do.when):
        return
    to = scope.me if do.to == "me" else scope.value(do.to)
    to = ref.find(to) if isinstance(to, str) else to
    if do.say:
        ref.log(scope.fill(do.say))
    elif do.cancel:
        if scope.trigger and scope.trigger.id:
            ref.log(f"{ref.label(scope.trigger)} is stopped.", "act")
            ref.cancel(scope.trigger)
    elif not isinstance(to, Combatant):
        return  # An action taken with no target does nothing to one.
    elif do.select or do.choose or do.dice:
        branches.branch(scope, at, data, do, to)
    elif do.roll or do.call:
        _hand_on(scope, at, data, do, to)
    else:
        _do_to(scope, at, data, do, to)


def _do_to(scope: Scope, at: Step, data: Instructed, do: Instruction, to: Combatant) -> None:
    ref, place, doer = scope.ref, data["rule"], branches.doer(scope, do)
    me = doer.id if doer else data.get("me", at.who)

    def known(what: str, template: str) -> str:
        if (id := scope.fill(template)) not in (ids := ref.rules.names(what)):
            raise RuleError(f"{place}: {unknown(what, id, ids)}")
        return id

    if do.apply:
        _apply(scope, do, to, known("condition", do.apply))
    elif do.clear:
        name = known("condition", do.clear)
        if do.mine:
            for effect in [e for e in to.effects if (e.name, e.source) == (name, me)]:
                lasting.end(ref, to, effect)
        elif lasting.clear(ref, to, name) and ref.rules.conditions[name].beaten:
            results.review(ref)
    elif do.reduce:
        _reduce(ref, to, known("condition", do.reduce), scope.value(do.value or 1))
    elif do.set:
        _set(scope, do, to, place)
    elif do.spend:
        pools.spend(ref, to, known("pool", do.spend), scope.value(do.value))
    elif do.damage or do.heal:
        notation = scope.fill(do.damage or do.heal)
        rolls.read(place, notation)
        harm = HarmDice(dice=notation, types=scope.fill(do.type).split(), by=me)
        kind = casualties.roll_damage if do.damage else casualties.roll_healing
        ref.push(kind(to.id, act=at.act, data=harm))
    elif do.event:
        on = scope.target.id if scope.target else ""
        on = me if do.by else on
        ref.push(*steps.event(ref, do.event, to.id, on, at.act, needs=to.id))
    elif do.out:
        casualties.take_out(ref, to, do.out)
    elif do.revive:
        _revive(ref, to)
    elif do.push or do.slide or do.teleport or do.swap:
        moves.move(scope, at, data, do, to)
    elif do.start_turn:
        turns.start(ref, to)
    elif do.end_turn:
        _end_turn(ref, to)
    elif do.take:
        moves.take(scope, do, to, place)
    elif do.summon:
        summons.summon(scope, do, to, place)
    elif do.dismiss:
        summons.dismiss(ref, to)
    elif do.recall:
        summons.recall(ref, to)
    elif do.lift:
        areas.lift(scope, to, known("condition", do.lift), scope.fill(do.place))
    elif do.zone:
        areas.lay_zone(scope, at, data, do, to, known("condition", do.zone))
    elif do.lose or do.restore:
        features.set_lost(ref, to, known("feature", do.lose or do.restore), bool(do.lose))


def _hand_on(scope: Scope, at: Step, data: Instructed, do: Instruction, to: Combatant) -> None:
    """To a roll or a procedure, with the steps that are to follow each of its results."""
    doer, on = branches.doer(scope, do), scope.target.id if scope.target else ""
    me = doer.id if doer else data.get("me", at.who)
    context, about = branches.context(data), on if to is scope.me else to.id
    then = {}
    for result, listed in do.then.items():
        then[result] = steps.pack(branches.within(listed, at, data, on=about))
    if do.roll:
        context.pop("me", None)
        id = rolls.named(scope, data["rule"], do.roll)
        rolling: _Rolling = {
            **context,
            "roll": id,
            "on": on if to is doer else me,
            "then": then,
        }
        scope.ref.push(_roll(to.id, act=at.act, data=rolling))
        return
    value, note = scope.value(do.value), scope.fill(do.note)
    called: Called = {**context, "me": me, "on": on, "value": value, "note": note, "then": then}
    scope.ref.push(Step(do.call, to.id, act=at.act, data=called))


def _for_each_target(at: Step, data: Instructed, scope: Scope) -> None:
    once = {key: value for key, value in data["do"].items() if key != "each"}
    for id in reversed(dict.fromkeys(scope.act.targets) if scope.act else {}):
        scope.ref.push(steps.instruction(at.who, id, at.act, data={**data, "do": once, "on": id}))


@step("instruction.roll", _Rolling)
def _roll(ref: Referee, at: Step, data: _Rolling) -> None:
    """With dice off the table says how it went, or keeps that to itself."""
    scope, who = steps.scope_of(ref, at, data), ref.who(at.who)
    made = rolls.test(scope, rolls.named(scope, data["rule"], data["roll"]))
    what, degrees = f"{who.name}'s {made.name}", {one.name: one for one in made.roll.degrees}
    if ref.dice_mode(who) != "off" or made.fails:
        degree, marks = rolls.throw(scope, made, what)
    else:
        options = [Option("table", "Leave it to the table")]
        options += [Option(name, name.capitalize()) for name in degrees]
        if (said := ref.choose(who, f"{what}: {made}", options, optional=True)) not in degrees:
            ref.log(f"Left to the table: {what}, {made}.", "roll")
            ref.push(*modifiers.use(ref, made.applied))
            return
        degree, marks = degrees[said], {"degree": said}
        ref.log(f"{what}: {said}.", "roll")
    # A roll made in the middle of an attack must not pass for the attack's own.
    if scope.act and not (scope.act.outcome and scope.act.action != data["rule"]):
        scope.act.values.update(marks)
    context = branches.context(data)
    ref.push(
        *modifiers.use(ref, made.applied),
        *steps.instructions(degree.do, f"rolls.{data['roll']}", who.id, at.act, **context),
        *steps.unpack(data.get("then", {}).get(degree.name, [])),
    )


def _apply(scope: Scope, do: Instruction, to: Combatant, name: str) -> None:
    ref = scope.ref
    condition = ref.rules.conditions[name]
    duration = scope.fill(do.until) or condition.until
    until = lasting.boundary(ref, duration, (do.whose and scope.value(do.whose)) or to)
    source, target = (who.id if who else "" for who in (branches.doer(scope, do), scope.target))
    effect = Effect(name, source, target, scope.value(do.value), scope.fill(do.note), until)
    effect.tied = scope.fill(do.tied)
    lasting.add(ref, to, effect)
    if condition.beaten:
        results.review(ref)


def _revive(ref: Referee, who: Combatant) -> None:
    if who.out:
        who.out = ""
        ref.log(f"{who.name} is back in the fight.", "result")
        results.review(ref)


def _reduce(ref: Referee, who: Combatant, name: str, by: float) -> None:
    """Every source's number falls, and one that reaches nothing ends."""
    held = [effect for effect in who.effects if effect.name == name]
    if all(effect.value <= by for effect in held):
        lasting.clear(ref, who, name)
        return
    for effect in held:
        effect.value = tidy(effect.value - by)
    who.effects[:] = [effect for effect in who.effects if effect.name != name or effect.value > 0]
    if ref.rules.conditions[name].shown:
        highest = max(held, key=lambda effect: effect.value)
        ref.log(f"{who.name}: {lasting.label(ref, highest)}.", "effect")


def _end_turn(ref: Referee, who: Combatant) -> None:
    """What is under way finishes first."""
    stack = ref.fight.stack
    stack[:] = [at for at in stack if (at.kind, at.who) != ("turn.act", who.id)]


def _set(scope: Scope, do: Instruction, to: Combatant, rule: str) -> None:
    owner, _, key = do.set.rpartition(".")
    if owner == "weapon":
        for weapon in parts.weapons(scope.ref, scope.act) if scope.act else to.weapons:
            weapon[key] = _storable(scope.holding(weapon).value(do.value))
    elif owner == "pair":
        if scope.target:
            parts.remember(scope.ref, to.id, scope.target.id, key, scope.value(do.value))
    elif owner == "pool":
        pools.put(scope.ref, to, key, scope.value(do.value))
    elif owner:
        if act := (scope.trigger if owner == "trigger" else scope.act):
            act.values[key] = _storable(scope.value(do.value))
    else:
        value = _storable(scope.value(do.value))
        if isinstance(value, str) != isinstance(to.stats[key], str):
            raise RuleError(f"{rule} sets {key} to {show(value)!r}, which is not its type; mend it")
        to.stats[key] = value


def _storable(value: object) -> object:
    if isinstance(value, Combatant):
        return value.id
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return tidy(value) if isinstance(value, float) else "" if value is None else value
