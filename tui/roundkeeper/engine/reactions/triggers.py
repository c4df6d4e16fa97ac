"""Rules that fire by themselves on an event, and the order of those that share a moment."""

from typing import Any

import msgspec

from ..runtime import steps
from ..runtime.payloads import Happening
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..schema.ruleset import Trigger
from ..state.fight import Combatant, Effect, Step
from ..state.questions import Option


def _firing(
    ref: Referee, who: Combatant, event: str, at: Step
) -> list[tuple[str, str, list[Step]]]:
    """Each rule that the event sets off for `who`: its name, who caused it, and its steps."""
    act, on = ref.act(at.act), at.data.get("on", "")
    scope = Scope.of(ref, act) if act else Scope(ref, who)
    scope.me, scope.target = who, ref.find(on)
    held: list[tuple[Trigger, Effect | None]] = []
    for name, first in {effect.name: effect for effect in who.effects}.items():
        if condition := ref.rules.file.conditions.get(name):
            held += [(trigger, first) for trigger in condition.triggers if trigger.on == event]
    held += [(trigger, None) for trigger in ref.rules.triggers.get(event, ())]
    found = []
    for trigger, effect in held:
        scope.effect = effect
        if scope(trigger.when):
            context: dict[str, Any] = {"effect": msgspec.to_builtins(effect)} if effect else {}
            rule = ref.rules.trigger_places[id(trigger)]
            listed = steps.instructions(trigger.do, rule, who.id, at.act, on=on, **context)
            found.append((trigger.name, (effect and effect.source) or who.id, listed))
    for effect in who.effects:
        if effect.each and effect.each.at == event:
            recurring = Step("effect.recur", who.id, data=msgspec.to_builtins(effect))
            found.append((ref.rules.condition_name(effect.name), effect.source, [recurring]))
    return found


@steps.triggers.run_by
def _triggers(ref: Referee, at: Step, data: Happening) -> None:
    who = ref.find(at.data["by"])
    if who and ref.present(who):
        ref.push(*(s for _, _, listed in _firing(ref, who, at.data["event"], at) for s in listed))


@steps.everyones_triggers.run_by
def _everyones_triggers(ref: Referee, at: Step, data: Happening) -> None:
    firing = [one for who in ref.fighting() for one in _firing(ref, who, at.data["event"], at)]
    ref.push(*(s for _, _, listed in firing for s in listed))


@step("turn.effects")
def _turn_effects(ref: Referee, at: Step) -> None:
    """Book-keeping is done at once; effects with names are put in order."""
    who, event = ref.who(at.who), at.data["event"]
    firing = _firing(ref, who, event, at)
    plain = [s for name, _, listed in firing if not name for s in listed]
    waiting = [
        {"name": name, "own": source == who.id, "steps": steps.pack(listed)}
        for name, source, listed in firing
        if name
    ]
    waiting.sort(key=lambda effect: bool(effect["own"]))
    ordered = [Step("turn.order", who.id, data={"waiting": waiting})] if waiting else []
    ref.push(*(plain + ordered if event == "turn-start" else ordered + plain))


@step("turn.order")
def _order(ref: Referee, at: Step) -> None:
    """Others' effects go first and the owner orders their own. The GM may force any order."""
    who, waiting = ref.who(at.who), at.data["waiting"]
    others_wait = not all(effect["own"] for effect in waiting)
    options = [
        Option(
            str(index + 1),
            effect["name"],
            "effects caused by others come first" if effect["own"] and others_wait else "",
            note="own" if effect["own"] else "caused by another",
        )
        for index, effect in enumerate(waiting)
    ]
    index = int(ref.choose(who, f"Which of {who.name}'s effects is next?", options, True)) - 1
    chosen = steps.unpack(waiting.pop(index)["steps"])
    ref.push(*chosen, *([at] if waiting else []))


@step("effect.recur")
def _recur(ref: Referee, at: Step) -> None:
    effect = msgspec.convert(at.data, Effect)
    each = effect.each
    if each is None:
        return
    ref.log(f"{ref.name(at.who)}: {ref.rules.condition_name(effect.name)} takes effect.", "effect")
    for kind, dice in (("heal.roll", each.heal), ("damage.roll", each.damage)):
        if dice:
            data = {"dice": dice, "types": each.type.split(), "by": effect.source}
            ref.push(Step(kind, at.who, data=data))
