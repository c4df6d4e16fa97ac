"""The pilot: wounds, consciousness, deadly hits and ejection."""

from typing import TypedDict

from ...engine.combat import casualties
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import checks, payloads, piloting
from .common import figure
from .payloads import Jolt

FATAL = 6


class _Wound(TypedDict):
    count: int
    why: str


class _Fate(TypedDict):
    fate: str


def wound(who: Combatant, count: int, why: str) -> Step:
    return _wound(who.id, data={"count": count, "why": why})


def deadly(who: Combatant, fate: str) -> Step:
    """A hit that kills the pilot unless they eject. `fate` completes 'NAME is …'."""
    return _deadly(who.id, data={"fate": fate})


@payloads.jolt.run_by
def _jolt(ref: Referee, at: Step, data: Jolt) -> None:
    who = ref.who(at.who)
    if piloting.roll(ref, who, "riding the fall", data["modifier"], "take a pilot hit") is False:
        ref.push(wound(who, 1, "fall"))


@step("mwii.wound", _Wound)
def _wound(ref: Referee, at: Step, data: _Wound) -> None:
    """One hit at a time, each with its own roll to stay conscious."""
    who, count, why = ref.who(at.who), data["count"], data["why"]
    if not count:
        return
    if who.stats["pilot_hits"] + 1 >= FATAL:
        ref.push(deadly(who, "dead"))
        return
    who.stats["pilot_hits"] += 1
    ref.log(f"{who.name}'s pilot is hurt ({why}): {who.stats['pilot_hits']} of {FATAL}.", "harm")
    ref.push(_stay_awake(who.id), wound(who, count - 1, why))


def _consciousness(ref: Referee, who: Combatant, why: str, failure: str) -> bool | None:
    needs = ref.rules.lookup("consciousness", who.stats["pilot_hits"])
    return checks.check(ref, who, "consciousness", why, needs, failure)


@step("mwii.stay-awake")
def _stay_awake(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if lasting.find(who, "unconscious"):
        return
    if _consciousness(ref, who, "staying conscious", "pass out") is False:
        lasting.apply(ref, who, "unconscious")


@step("mwii.wake")
def wake(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    asleep = lasting.find(who, "unconscious") and not lasting.find(who, "just-out")
    if asleep and _consciousness(ref, who, "waking", "stay unconscious"):
        lasting.clear(ref, who, "unconscious")


@step("mwii.deadly", _Fate)
def _deadly(ref: Referee, at: Step, data: _Fate) -> None:
    ref.log(f"The hit on {ref.name(at.who)} would kill its pilot.", "harm")
    ref.push(
        *steps.event(ref, "deadly-hit", at.who, needs=at.who),
        _killed(at.who, data=data),
    )


@step("mwii.killed", _Fate)
def _killed(ref: Referee, at: Step, data: _Fate) -> None:
    who = ref.who(at.who)
    who.stats["pilot_hits"] = FATAL
    casualties.take_out(ref, who, data["fate"])


@step("mwii.bail-out")
def _bail_out(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if (
        piloting.roll(ref, who, "ejecting in time", figure(ref, "emergency_roll"), "die")
        is not False
    ):
        ref.push(_eject(who.id))


@step("mwii.eject")
def _eject(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if piloting.roll(ref, who, "landing", 0, "take a pilot hit", "landing") is False:
        hits = who.stats["pilot_hits"] = min(FATAL, who.stats["pilot_hits"] + 1)
        ref.log(f"{who.name}'s pilot is hurt (landing): {hits} of {FATAL}.", "harm")
    casualties.take_out(ref, who, "dead" if who.stats["pilot_hits"] >= FATAL else "ejected")
