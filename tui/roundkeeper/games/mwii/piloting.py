"""Piloting rolls and falls."""

from typing import NotRequired, TypedDict

from ...engine.effects import lasting, modifiers, pools
from ...engine.effects.modifiers import Applied
from ...engine.maps import walking
from ...engine.runtime.payloads import Called, Context
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import body, checks, payloads
from .checks import Number
from .common import after_action, dice_off, tenths


class _Balance(TypedDict):
    why: str
    modifier: int


class _Fall(Context):
    value: float  # Levels.
    modifier: NotRequired[int]  # Of the roll that it failed.
    note: NotRequired[str]


def number(ref: Referee, who: Combatant, modifier: int, *rolls: str) -> Number:
    applied = modifiers.applying(Scope(ref, who), "piloting", *rolls)
    applied += [Applied("this roll", modifier)] if modifier else []
    return Number("Piloting", who.stats["piloting"], applied)


def roll(
    ref: Referee, who: Combatant, why: str, modifier: int, failure: str, *rolls: str
) -> bool | None:
    """Asks its question first, so call it before changing anything. None with dice off."""
    if lasting.find(who, "unconscious") and not rolls:
        ref.log(f"{who.name}, {why}: fails, since the pilot is unconscious.", "roll")
        return False
    needed, what = number(ref, who, modifier, *rolls), f"{who.name}, {why}"
    return checks.against(Scope(ref, who), ["piloting", *rolls], what, needed, failure)


def call_for(ref: Referee, who: Combatant, why: str, modifier: int = 0) -> None:
    if body.is_mech(who):
        after_action(ref, _balance(who.id, data={"why": why, "modifier": modifier}))


def topple(ref: Referee, who: Combatant) -> None:
    """A fall that no roll can prevent."""
    after_action(ref, _topple(who.id))


@step("mwii.stagger", Called)
def _stagger(ref: Referee, at: Step, data: Called) -> None:
    call_for(ref, ref.who(at.who), data["note"], data["value"])


@step("mwii.balance", _Balance)
def _balance(ref: Referee, at: Step, data: _Balance) -> None:
    who, modifier = ref.who(at.who), data["modifier"]
    if not lasting.find(who, "prone") and roll(ref, who, data["why"], modifier, "fall") is False:
        ref.push(fall(who.id, data={"value": 0, "modifier": modifier}))


@step("mwii.topple")
def _topple(ref: Referee, at: Step) -> None:
    if not lasting.find(ref.who(at.who), "prone"):
        ref.push(fall(at.who, data={"value": 0}))


@step("mwii.fall", _Fall)
def fall(ref: Referee, at: Step, data: _Fall) -> None:
    who, levels = ref.who(at.who), int(data["value"])
    amount = tenths(who.stats["tonnage"], 1) * (levels + 1)
    following, turned = [], 0
    if dice_off(ref, who):
        ref.log(f"{who.name} falls for {amount}, in 5s: roll and note it.", "roll")
        ref.log("The side is 1d6: 1 front, 2-3 right, 4 rear, 5-6 left.", "roll")
        if ref.field and who.hex:
            ref.log("It turns clockwise by one less than that die: place it so.", "roll")
    else:
        rolled = ref.roll(who, "1d6", f"{who.name}, the side it falls on", faces=True)
        side, turned = ref.rules.lookup("fall_side", rolled.total), int(rolled.total) - 1
        facing = f", turned {turned} clockwise" if turned else ""
        ref.log(f"{who.name} falls for {amount}: {rolled}, on its {side}{facing}.", "roll")
        following.append(payloads.impact(who.id, data={"amount": amount, "side": side}))
    if not lasting.find(who, "prone"):
        lasting.apply(ref, who, "prone")
        pools.record(ref, who, "turn", "move-over")
    jolt = payloads.jolt(who.id, data={"modifier": data.get("modifier", 0) + levels})
    ref.push(*following, jolt)
    if turned:
        walking.turn(ref, who, turned)
