"""Builders for the steps that rules all over the engine push."""

from collections.abc import Iterable
from typing import Unpack

import msgspec

from ..formulas.sight import Aside, Showing
from ..schema.ruleset import Instruction
from ..state.fight import Act, Combatant, Effect, Step
from .payloads import Called, Context, Happening, Harm, Instructed, Packed
from .referee import Referee
from .registry import PlainStep, StepWith
from .scope import Scope

# What runs these is in the folders above.
instruction = StepWith("instruction", Instructed)
triggers = StepWith("triggers", Happening)
everyones_triggers = StepWith("triggers.all", Happening)
window = StepWith("window", Happening)
twists_spread = PlainStep("twists.spread")
twists_begin = PlainStep("twists.begin")
twists_strike = PlainStep("twists.strike")


# The same few instructions are packed and read again and again. Both are kept alive by their ids.
_MOST_KEPT = 4096
_twins: dict[int, tuple[Instruction, Packed]] = {}


def _packed(do: Instruction) -> Packed:
    if (known := _twins.get(id(do))) is None:
        if len(_twins) > _MOST_KEPT:
            _twins.clear()
        known = _twins[id(do)] = do, msgspec.to_builtins(do)
        _twins[id(known[1])] = known
    return known[1]


def instruction_in(data: Instructed) -> Instruction:
    known = _twins.get(id(data["do"]))
    return known[0] if known else msgspec.convert(data["do"], Instruction)


def instructions(
    listed: Iterable[Instruction], place: str, who: str, act: int = 0, **context: Unpack[Context]
) -> list[Step]:
    """Each step holds a copy of its instruction, so a save outlives changes to its ruleset."""
    found = []
    for do in listed:
        data = {"do": _packed(do), **context, "rule": place}
        found.append(Step(instruction.name, who, "", act, data))
    return found


def of_act(listed: list[Instruction], act: Act) -> list[Step]:
    return instructions(listed, act.action, act.who, act.id, on=act.target) if listed else []


def of_effect(listed: list[Instruction], who: Combatant, effect: Effect) -> list[Step]:
    if not listed:
        return []
    held = msgspec.to_builtins(effect)
    return instructions(listed, effect.name, who.id, on=effect.target, effect=held)


def scope_of(ref: Referee, at: Step, data: Context) -> Scope:
    """What a rule sees from its step. Procedures that an instruction calls use this too."""
    act = ref.turn.parts[data["part"]] if "part" in data and ref.turn else ref.act(at.act)
    scope = Scope.of(ref, act) if act else Scope(ref, None)
    scope.me = ref.find(data.get("me", at.who))
    scope.target = ref.find(data.get("on", "")) or scope.target
    if "effect" in data:
        scope.effect = msgspec.convert(data["effect"], Effect)
    if "rolled" in data:
        total, faces = data["rolled"], data.get("faces") or [0]
        scope.aside = Aside(
            rolled=total, roll=Showing(total, sum(faces), min(faces), False, max(faces))
        )
    if "cause" in data:
        scope.trigger = cause(act, *data["cause"])
    return scope


def cause(act: Act | None, by: str, on: str) -> Act:
    """The act that an event is about, or a stand-in where it is not `by`'s action."""
    return act if act and act.who == by else Act("", by, target=on, targets=[on] if on else [])


def then(data: Called, result: str) -> list[Step]:
    """What the instruction that called a procedure says is to follow this result."""
    return unpack(data.get("then", {}).get(result, []))


def event(
    ref: Referee, name: str, by: str, on: str = "", act: int = 0, needs: str = ""
) -> list[Step]:
    """`by` has done something to `on`: fire the triggers, then open the windows."""
    found = []
    if name in ref.triggered:
        found.append(Step(triggers.name, needs, "", act, {"event": name, "by": by, "on": on}))
    if name in ref.windowed:
        found.append(Step(window.name, needs, "", act, {"event": name, "by": by, "on": on}))
    return found


def minded(ref: Referee, *events: str) -> bool:
    """Whether anyone in this fight has a rule or a reaction for one of these."""
    return any(map(ref.minded, events))


def notice(
    ref: Referee,
    name: str,
    by: str,
    on: str = "",
    of: str = "",
    effect: Effect | None = None,
    act: int = 0,
) -> list[Step]:
    """An event of the engine's. A ruleset that has its own event of that name keeps it."""
    found = [] if name in ref.rules.file.events else event(ref, name, by, on, act)
    for one in found:
        data = triggers.read(one) or window.read(one)
        assert data is not None
        data["of"] = of
        if effect:
            data["effect"] = msgspec.to_builtins(effect)
    return found


def damage(
    ref: Referee,
    victim: str,
    amount: float | None,
    types: list[str],
    by: str = "",
    act: int = 0,
    weapon: str | None = None,
) -> Step:
    """Damage on its way into the ruleset's pipeline. A bare hit has no amount."""
    data: Harm = {"types": list(types), "by": by}
    if amount is not None:
        data["amount"] = amount
    if weapon is not None:
        data["weapon"] = weapon
    return Step(ref.rules.file.damage.step, victim, act=act, data=data)


def healing(ref: Referee, patient: str, amount: float | None, types: list[str]) -> Step:
    """The same for healing, which is in full with no amount."""
    made = damage(ref, patient, amount, types)
    made.kind = ref.rules.file.damage.heal
    return made


def pack(listed: Iterable[Step]) -> list[Packed]:
    """Steps in a form that another step can hold in its payload."""
    held: list[Packed] = msgspec.to_builtins(list(listed))
    return held


def unpack(held: list[Packed]) -> list[Step]:
    # One at a time, since a list's type would be read afresh in each call.
    return [msgspec.convert(one, Step) for one in held] if held else []
