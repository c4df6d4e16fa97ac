"""A simple action taken part-way through a move."""

from ...engine.actions import acts, budget, parts
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant, Route, Step
from . import body, loads, movement, strides, weapons
from .common import action, me

_PLACE_FAULTS = ("no line of sight", "not adjacent", "not straight ahead", "out of arc")


def _inner(ref: Referee, who: Combatant, act: Act) -> tuple[Act, Scope, str]:
    """The action taken on the move, and why the rules refuse it, if they do."""
    rule = parts.rule_for(ref, who, act.values["act"])
    names = [w["name"] for w in weapons.used_in(who, act) if body.works(who, w)]
    chosen = (id for id in loads.CHOICES if id in act.values and id in rule.spec.parameters)
    part = Part(
        rule.id,
        act.targets if rule.spec.target != "none" else [],
        names if rule.spec.weapons and rule.id != "hot-load" else [],
        {id: act.values[id] for id in chosen},
    )
    inner, scope = parts.build(ref, who, rule, part, "part")
    if not act.id and (route := strides.route_of(act)):
        # Ahead of the move, it is judged from the hex in which it will be taken.
        inner.route = Route(route.path[: strides.pause(ref, who, act) + 1])
    return inner, scope, parts.reason(scope, rule, inner)


@function("midway_fault")
def _midway_fault(scope: Scope) -> str:
    ref, act = scope.ref, action(scope)
    why = _inner(ref, me(scope), act)[2]
    # Stepping out of cover to fire is what this action is for, and with no route it may.
    unplaced = _PLACE_FAULTS if ref.field else _PLACE_FAULTS[:1]
    return "" if why in unplaced and not strides.route_of(act) else why


@step("mwii.move-and-act")
def _move_and_act(ref: Referee, at: Step) -> None:
    ref.push(
        movement.move(at.who, act=at.act),
        *steps.event(ref, "mid-move", at.who, needs=at.who),
        _midway(at.who, act=at.act),
        movement.move_on(at.who, act=at.act, data={"value": ref.act_of(at).values["after"]}),
    )


@step("mwii.midway")
def _midway(ref: Referee, at: Step) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    inner, scope, why = _inner(ref, who, act)
    if why and not act.forced:
        ref.log(f"{who.name} cannot act on the move: {why}.")
        return
    # It costs nothing more, but counts toward the limits on fire and twists.
    budget.pay(scope, ref.rule(inner), inner)
    inner.trigger, inner.forced = act.id, act.forced
    acts.announce(ref, inner)
