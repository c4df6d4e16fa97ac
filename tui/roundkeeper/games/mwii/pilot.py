"""The pilot: wounds, consciousness, deadly hits and ejection."""

from ...engine.combat import casualties
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import piloting
from .common import check, figure

FATAL = 6


def wound(who: Combatant, count: int, why: str) -> Step:
    return Step("mwii.wound", who.id, data={"count": count, "why": why})


def deadly(who: Combatant, fate: str) -> Step:
    """A hit that kills the pilot unless they eject. `fate` completes 'NAME is …'."""
    return Step("mwii.deadly", who.id, data={"fate": fate})


@step("mwii.jolt")
def _jolt(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if piloting.roll(ref, who, "riding the fall", at.data["modifier"], "take a pilot hit") is False:
        ref.push(wound(who, 1, "fall"))


@step("mwii.wound")
def _wound(ref: Referee, at: Step) -> None:
    """One hit at a time, each with its own roll to stay conscious."""
    who, count, why = ref.who(at.who), at.data["count"], at.data["why"]
    if not count:
        return
    if who.stats["pilot_hits"] + 1 >= FATAL:
        ref.push(deadly(who, "dead"))
        return
    who.stats["pilot_hits"] += 1
    ref.log(f"{who.name}'s pilot is hurt ({why}): {who.stats['pilot_hits']} of {FATAL}.", "harm")
    ref.push(Step("mwii.stay-awake", who.id), wound(who, count - 1, why))


def _consciousness(ref: Referee, who: Combatant, why: str, failure: str) -> bool | None:
    return check(ref, who, why, ref.rules.lookup("consciousness", who.stats["pilot_hits"]), failure)


@step("mwii.stay-awake")
def _stay_awake(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if lasting.find(who, "unconscious"):
        return
    if _consciousness(ref, who, "staying conscious", "pass out") is False:
        lasting.apply(ref, who, "unconscious")


@step("mwii.wake")
def _wake(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    asleep = lasting.find(who, "unconscious") and not lasting.find(who, "just-out")
    if asleep and _consciousness(ref, who, "waking", "stay unconscious"):
        lasting.clear(ref, who, "unconscious")


@step("mwii.deadly")
def _deadly(ref: Referee, at: Step) -> None:
    ref.log(f"The hit on {ref.name(at.who)} would kill its pilot.", "harm")
    ref.push(
        *steps.event(ref, "deadly-hit", at.who, needs=at.who),
        Step("mwii.killed", at.who, data=at.data),
    )


@step("mwii.killed")
def _killed(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    who.stats["pilot_hits"] = FATAL
    casualties.take_out(ref, who, at.data["fate"])


@step("mwii.bail-out")
def _bail_out(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if (
        piloting.roll(ref, who, "ejecting in time", figure(ref, "emergency_roll"), "die")
        is not False
    ):
        ref.push(Step("mwii.eject", who.id))


@step("mwii.eject")
def _eject(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if piloting.roll(ref, who, "landing", 0, "take a pilot hit", "landing") is False:
        hits = who.stats["pilot_hits"] = min(FATAL, who.stats["pilot_hits"] + 1)
        ref.log(f"{who.name}'s pilot is hurt (landing): {hits} of {FATAL}.", "harm")
    casualties.take_out(ref, who, "dead" if who.stats["pilot_hits"] >= FATAL else "ejected")
