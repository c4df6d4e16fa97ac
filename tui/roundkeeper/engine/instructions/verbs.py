"""Carries out the verbs that a ruleset's `do` lists are made of."""

from typing import Any, cast

import msgspec

from ..actions import parts
from ..base.errors import RuleError, unknown
from ..base.text import show, tidy
from ..combat import casualties, results, rolls
from ..combat import rolled_attacks as rolled_attacks  # Registers its steps.
from ..effects import lasting, pools
from ..maps import walking
from ..runtime import steps
from ..runtime.payloads import Context, Instructed
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..runtime.steps import scope_of
from ..schema.ruleset import Instruction
from ..state.fight import Combatant, Effect, Step
from ..state.questions import Option
from ..turns import turns


@steps.instruction.run_by
def _instruction(ref: Referee, at: Step, data: Instructed) -> None:
    do = msgspec.convert(data["do"], Instruction)
    scope = scope_of(ref, at, data)
    if do.each:
        _for_each_target(ref, at, scope)
        return
    if not scope(do.when):
        return
    to = scope(do.to)
    to = ref.find(to) if isinstance(to, str) else to
    on = scope.target.id if scope.target else ""
    if do.say:
        ref.log(scope.fill(do.say))
    elif do.cancel:
        if scope.trigger and scope.trigger.id:
            ref.log(f"{ref.label(scope.trigger)} is stopped.", "act")
            ref.cancel(scope.trigger)
    elif not isinstance(to, Combatant):
        return  # An action taken with no target does nothing to one.
    elif do.apply:
        _apply(scope, do, to, _known(scope, at, "condition", do.apply))
    elif do.clear:
        name = _known(scope, at, "condition", do.clear)
        if lasting.clear(ref, to, name) and ref.rules.file.conditions[name].beaten:
            results.review(ref)
    elif do.reduce:
        _reduce(ref, to, _known(scope, at, "condition", do.reduce), scope(do.value or 1))
    elif do.set:
        _set(scope, do, to, data["rule"])
    elif do.spend:
        pools.spend(ref, to, _known(scope, at, "pool", do.spend), scope(do.value))
    elif do.damage or do.heal:
        more: dict[str, Any] = {"dice": scope.fill(do.damage or do.heal), "by": at.who}
        rolls.read(data["rule"], more["dice"])
        kind, types = "damage.roll" if do.damage else "heal.roll", scope.fill(do.type).split()
        ref.push(Step(kind, to.id, act=at.act, data={**more, "types": types}))
    elif do.roll:
        id = rolls.named(scope, data["rule"], do.roll)
        more = {key: at.data[key] for key in ("effect", "rule") if key in data}
        more |= {"roll": id, "on": on if to is scope.me else at.who}
        ref.push(Step("instruction.roll", to.id, act=at.act, data=more))
    elif do.event:
        ref.push(*steps.event(ref, do.event, to.id, on, at.act, needs=to.id))
    elif do.out:
        casualties.take_out(ref, to, do.out)
    elif do.push:
        walking.push(ref, to, ref.who(at.who), int(scope(do.push)))
    elif do.start_turn:
        turns.start(ref, to)
    elif do.end_turn:
        _end_turn(ref, to)
    elif do.call:
        more = {key: at.data[key] for key in ("effect", "part", "rule") if key in data}
        more |= {"me": at.who, "on": on, "value": scope(do.value), "note": scope.fill(do.note)}
        ref.push(Step(do.call, to.id, act=at.act, data=more))


def _for_each_target(ref: Referee, at: Step, scope: Scope) -> None:
    once = {key: value for key, value in at.data["do"].items() if key != "each"}
    targets = dict.fromkeys(scope.act.targets) if scope.act else {}
    ref.push(
        *(Step(at.kind, at.who, id, at.act, at.data | {"do": once, "on": id}) for id in targets)
    )


def _known(scope: Scope, at: Step, what: str, template: str) -> str:
    id, known = scope.fill(template), scope.ref.rules.names(what)
    if id not in known:
        raise RuleError(f"{at.data['rule']}: {unknown(what, id, known)}")
    return id


def _apply(scope: Scope, do: Instruction, to: Combatant, name: str) -> None:
    ref = scope.ref
    condition = ref.rules.file.conditions[name]
    duration = scope.fill(do.until) or condition.until
    until = lasting.boundary(ref, duration, (do.whose and scope(do.whose)) or to)
    source, target = (who.id if who else "" for who in (scope.me, scope.target))
    effect = Effect(name, source, target, scope(do.value), scope.fill(do.note), until)
    effect.tied = scope.fill(do.tied)
    lasting.add(ref, to, effect)
    if condition.beaten:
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
    if ref.rules.file.conditions[name].shown:
        highest = max(held, key=lambda effect: effect.value)
        ref.log(f"{who.name}: {lasting.label(ref, highest)}.", "effect")


def _end_turn(ref: Referee, who: Combatant) -> None:
    """What is under way finishes first."""
    stack = ref.fight.stack
    stack[:] = [at for at in stack if (at.kind, at.who) != ("turn.act", who.id)]


@step("instruction.roll")
def _roll(ref: Referee, at: Step) -> None:
    """With dice off the table says how it went, or keeps that to itself."""
    scope, who = scope_of(ref, at, cast(Context, at.data)), ref.who(at.who)
    made = rolls.test(scope, rolls.named(scope, at.data["rule"], at.data["roll"]))
    what, degrees = f"{who.name}'s {made.name}", {one.name: one for one in made.roll.degrees}
    if ref.dice_mode(who) != "off" or made.fails:
        degree, _ = rolls.throw(scope, made, what)
    else:
        options = [Option("table", "Leave it to the table")]
        options += [Option(name, name.capitalize()) for name in degrees]
        if (said := ref.choose(who, f"{what}: {made}", options, optional=True)) not in degrees:
            ref.log(f"Left to the table: {what}, {made}.", "roll")
            return
        degree = degrees[said]
        ref.log(f"{what}: {said}.", "roll")
    context = {key: at.data[key] for key in ("effect", "on") if key in at.data}
    ref.push(*steps.instructions(degree.do, f"rolls.{at.data['roll']}", who.id, at.act, **context))


def _set(scope: Scope, do: Instruction, to: Combatant, rule: str) -> None:
    owner, _, key = do.set.rpartition(".")
    if owner == "weapon":
        for weapon in parts.weapons(scope.ref, scope.act) if scope.act else to.weapons:
            weapon[key] = _storable(scope.holding(weapon)(do.value))
    elif owner == "pair":
        if scope.target:
            parts.remember(scope.ref, to.id, scope.target.id, key, scope(do.value))
    elif owner:
        if act := (scope.trigger if owner == "trigger" else scope.act):
            act.values[key] = _storable(scope(do.value))
    else:
        value = _storable(scope(do.value))
        if isinstance(value, str) != isinstance(to.stats[key], str):
            raise RuleError(f"{rule} sets {key} to {show(value)!r}, which is not its type; mend it")
        to.stats[key] = value


def _storable(value: object) -> object:
    if isinstance(value, Combatant):
        return value.id
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return tidy(value) if isinstance(value, float) else "" if value is None else value
