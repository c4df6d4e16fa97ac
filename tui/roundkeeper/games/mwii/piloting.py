"""Piloting rolls and falls."""

from ...engine.effects import lasting, modifiers, pools
from ...engine.effects.modifiers import Applied
from ...engine.maps import walking
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import body
from .common import after_action, check, dice_off, target_number, tenths, working


def number(ref: Referee, who: Combatant, modifier: int, *rolls: str) -> tuple[int, str]:
    applied = modifiers.applying(Scope(ref, who), "piloting", *rolls)
    applied += [Applied("this roll", modifier)] if modifier else []
    skill = who.stats["piloting"]
    return target_number(skill, applied), ", ".join(working("Piloting", skill, applied))


def roll(
    ref: Referee, who: Combatant, why: str, modifier: int, failure: str, *rolls: str
) -> bool | None:
    """Asks its question first, so call it before changing anything. None with dice off."""
    if lasting.find(who, "unconscious") and not rolls:
        ref.log(f"{who.name}, {why}: fails, since the pilot is unconscious.", "roll")
        return False
    needs, sums = number(ref, who, modifier, *rolls)
    return check(ref, who, why, needs, failure, sums)


def call_for(ref: Referee, who: Combatant, why: str, modifier: int = 0) -> None:
    if body.is_mech(who):
        after_action(ref, Step("mwii.balance", who.id, data={"why": why, "modifier": modifier}))


def topple(ref: Referee, who: Combatant) -> None:
    """A fall that no roll can prevent."""
    after_action(ref, Step("mwii.topple", who.id))


@step("mwii.stagger")
def _stagger(ref: Referee, at: Step) -> None:
    call_for(ref, ref.who(at.who), at.data["note"], at.data["value"])


@step("mwii.balance")
def _balance(ref: Referee, at: Step) -> None:
    who, modifier = ref.who(at.who), at.data["modifier"]
    if not lasting.find(who, "prone") and roll(ref, who, at.data["why"], modifier, "fall") is False:
        ref.push(Step("mwii.fall", who.id, data={"value": 0, "modifier": modifier}))


@step("mwii.topple")
def _topple(ref: Referee, at: Step) -> None:
    if not lasting.find(ref.who(at.who), "prone"):
        ref.push(Step("mwii.fall", at.who, data={"value": 0}))


@step("mwii.fall")
def _fall(ref: Referee, at: Step) -> None:
    who, levels = ref.who(at.who), int(at.data["value"])
    amount = tenths(who.stats["tonnage"], 1) * (levels + 1)
    following, turned = [], 0
    if dice_off(ref, who):
        ref.log(f"{who.name} falls for {amount}, in 5s: roll and note it.", "roll")
        ref.log("The side is 1d6: 1 front, 2-3 right, 4 rear, 5-6 left.", "roll")
        if ref.field and who.hex:
            ref.log("It turns clockwise by one less than that die: place it so.", "roll")
    else:
        rolled = ref.roll(who, "1d6", f"{who.name}, the side it falls on")
        side, turned = ref.rules.lookup("fall_side", rolled.total), int(rolled.total) - 1
        facing = f", turned {turned} clockwise" if turned else ""
        ref.log(f"{who.name} falls for {amount}: {rolled}, on its {side}{facing}.", "roll")
        following.append(Step("mwii.impact", who.id, data={"amount": amount, "side": side}))
    if not lasting.find(who, "prone"):
        lasting.apply(ref, who, "prone")
        pools.record(ref, who, "turn", "move-over")
    data = {"modifier": at.data.get("modifier", 0) + levels}
    ref.push(*following, Step("mwii.jolt", who.id, data=data))
    if turned:
        walking.turn(ref, who, turned)
