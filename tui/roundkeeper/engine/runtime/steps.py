"""Builders for the steps that rules all over the engine push."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec

from ..schema.ruleset import Instruction
from ..state.fight import Act, Combatant, Effect, Step

if TYPE_CHECKING:
    from .referee import Referee


def instructions(
    listed: list[Instruction], rule: str, who: str, act: int = 0, **context: Any
) -> list[Step]:
    """Each step holds a copy of its instruction, so a save outlives changes to its ruleset."""
    return [
        Step(
            "instruction",
            who,
            act=act,
            data={"do": msgspec.to_builtins(do), "rule": rule, **context},
        )
        for do in listed
    ]


def of_act(listed: list[Instruction], act: Act) -> list[Step]:
    return instructions(listed, act.action, act.who, act.id, on=act.target)


def of_effect(listed: list[Instruction], who: Combatant, effect: Effect) -> list[Step]:
    if not listed:
        return []
    held = msgspec.to_builtins(effect)
    return instructions(listed, effect.name, who.id, on=effect.target, effect=held)


def event(
    ref: Referee, name: str, by: str, on: str = "", act: int = 0, needs: str = ""
) -> list[Step]:
    """`by` has done something to `on`: fire the triggers, then open the windows."""
    found = []
    if name in ref.rules.triggered:
        found.append(Step("triggers", needs, "", act, {"event": name, "by": by, "on": on}))
    if name in ref.rules.windows and (not ref.unattended or ref.listeners(name)):
        found.append(Step("window", needs, "", act, {"event": name, "by": by, "on": on}))
    return found


def damage(
    ref: Referee, victim: str, amount: float | None, types: list[str], by: str = "", act: int = 0
) -> Step:
    """Damage on its way into the ruleset's pipeline. A bare hit has no amount."""
    data: dict[str, Any] = {"types": list(types), "by": by}
    if amount is not None:
        data["amount"] = amount
    return Step(ref.rules.file.damage.step, victim, act=act, data=data)


def plain(listed: list[Step]) -> list[dict[str, Any]]:
    """Steps in a form that another step can hold as its data."""
    held: list[dict[str, Any]] = msgspec.to_builtins(listed)
    return held


def revive(held: list[dict[str, Any]]) -> list[Step]:
    return msgspec.convert(held, list[Step])
