"""Damage to a vehicle's tracks, wheels or skirt."""

from ....engine.combat import casualties, rolls
from ....engine.effects import modifiers
from ....engine.effects.modifiers import Applied
from ....engine.runtime import steps
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import coming, step
from ....engine.state.fight import Combatant, Step
from ....engine.state.questions import Coming, Goal
from .. import body, damage, ground, hull, payloads
from ..common import dice_off, table
from ..payloads import Caused

LEVELS = ("minor", "moderate", "heavy", "immobile")


class _Motive(Caused):
    side: str  # The one attacked.


def added(ref: Referee, who: Combatant, side: str) -> list[Applied]:
    motive, where = who.stats["motive"], "the rear" if side == "rear" else "a side"
    found = [
        Applied(motive, table(ref, "motive_types")[motive]),
        Applied(f"from {where}", table(ref, "motive_sides")[side]),
    ]
    return [one for one in found if one.value]


def _least(ref: Referee) -> int | None:
    return next((n for n in range(2, 13) if ref.rules.lookup("motive_damage", n) in LEVELS), None)


@step("mwii.motive", _Motive)
def roll(ref: Referee, at: Step, data: _Motive) -> None:
    """One that cannot move has nothing left to lose, so no roll is asked for."""
    who = ref.who(at.who)
    if not (body.is_vehicle(who) and hull.cruise(who)):
        return
    roller, what = damage.roller(ref, at, data), f"{who.name}, motive damage"
    applied = added(ref, who, data["side"])
    working, more = rolls.working(applied), modifiers.total(applied)
    if dice_off(ref, roller):
        ref.log(f"{what}: roll 2d6{working}, and state the total as in '9 motive'.", "roll")
    else:
        rolled = ref.roll(roller, "2d6", what + working, goal=Goal(_least(ref), adds=more))
        level = ref.rules.lookup("motive_damage", rolled.total + more)
        ref.log(f"{what}: {rolled}{working}, {level}.", "roll")
        suffer(ref, who, level)


@coming("mwii.motive")
def _to_come(ref: Referee, at: Step) -> list[Coming]:
    who, data = ref.who(at.who), roll.read(at)
    assert data
    roller = damage.roller(ref, at, data)
    return [Coming(damage.WHERE, roller.id, f"{who.name}, motive damage")] * bool(hull.cruise(who))


def suffer(ref: Referee, who: Combatant, level: str) -> None:
    """Each level's driving penalty counts once, and lost Cruise adds up."""
    if level not in LEVELS:
        return
    stats, before, penalties = who.stats, hull.cruise(who), table(ref, "driving")
    lost = {"minor": 0, "moderate": 1, "heavy": before // 2, "immobile": before}[level]
    stats["cruise_lost"] += min(before, lost)
    told = [f"Cruise {before} to {hull.cruise(who)}"] * (hull.cruise(who) < before)
    if level in penalties and level not in stats["motive_hits"]:
        stats["motive_hits"].append(level)
        most = sum(penalties.get(one, 0) for one in LEVELS)
        stats["driving_penalty"] = min(most, stats["driving_penalty"] + penalties[level])
        told.append(f"driving is now +{hull.driving(ref, who)}")
    ref.log(f"{who.name}: {', '.join(told) or 'no worse than it was'}.", "harm")
    if before and not hull.cruise(who):
        halt(ref, who)


def halt(ref: Referee, who: Combatant) -> None:
    if who.stats["motive"] == "hover" and ground.footing(ref, who) == "water":
        casualties.take_out(ref, who, "sunk")
    else:
        ref.log(f"{who.name} is immobile: attacks on it are -4.", "harm")
        ref.push(*steps.event(ref, "halted", who.id, needs=who.id))


@payloads.motive_step.run_by
def _worsen(ref: Referee, at: Step) -> None:
    """The level after the worst that it has had."""
    if body.is_vehicle(who := ref.who(at.who)):
        had = [LEVELS.index(level) for level in who.stats["motive_hits"] if level in LEVELS]
        suffer(ref, who, LEVELS[max(had, default=-1) + 1])
