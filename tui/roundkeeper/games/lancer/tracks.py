"""HP and heat running over into Structure and Stress."""

from typing import TypedDict

from ...engine.combat import casualties
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.payloads import Packed
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import afoot, breakdown
from .declared import heard


class _Pending(TypedDict):
    """A loss that rules have had their chance to prevent."""

    over: int  # Damage beyond 0 HP.
    by: str
    then: list[Packed]  # The events and checks so far, which wait until all of it is settled.


def wound(
    ref: Referee, who: Combatant, amount: int, working: str, by: str, told: list[Step]
) -> list[Step]:
    """Gives `told`, and then the checks that it calls for."""
    stats = who.stats
    casualties.tally(ref, who, amount, by)
    who.tally["last"] = amount
    if shielded := min(amount, stats["overshield"]):
        stats["overshield"] -= shielded
        amount -= shielded
        working += f"; Overshield takes {shielded}"
    over = amount - stats["hp"]
    stats["hp"] = max(0, -over)
    who.tally["over"] = max(0, over)
    ref.log(f"{who.name} takes {working}: HP {stats['hp']}/{who.max['hp']}.", "harm")
    if amount and over >= 0 and lasting.find(who, afoot.BODY):
        return [*told, afoot.at_zero(who.id)]
    return _overflow(ref, who, over, by, told) if amount else told


def _overflow(
    ref: Referee, who: Combatant, over: int, by: str, told: list[Step], warned: bool = False
) -> list[Step]:
    stats, most = who.stats, who.max["hp"]
    checks: list[Step] = []
    while over >= 0 and not who.out:
        if not warned and (first := heard(ref, "breaking", who.id, by, needs=who.id)):
            held = _Pending(over=over, by=by, then=steps.pack(told + checks))
            return [*first, _break(who.id, data=held)]
        if stats["structure"] > 1:
            stats["hp"] = max(0, most - over)
            carried = f"; {over} more damage" if over else ""
            left = f"{stats['structure'] - 1} Structure{carried}"
            ref.log(f"{who.name} is down to {left}: HP {stats['hp']}/{most}.", "harm")
        checks += breakdown.lose_structure(ref, who)
        over, warned = int(over - most) if stats["structure"] else -1, False
    return told + _unless_destroyed(who, checks)


@step("lancer.break", _Pending)
def _break(ref: Referee, at: Step, data: _Pending) -> None:
    who, told = ref.who(at.who), steps.unpack(data["then"])
    if who.stats["hp"] > 0:
        ref.log(f"{who.name} loses no Structure: HP {who.stats['hp']}/{who.max['hp']}.", "harm")
        ref.push(*told)
    else:
        ref.push(*_overflow(ref, who, data["over"], data["by"], told, warned=True))


def _unless_destroyed(who: Combatant, following: list[Step]) -> list[Step]:
    return [s for s in following if s.who != who.id] if who.out else following


def warm(ref: Referee, who: Combatant, amount: int, working: str, told: list[Step]) -> list[Step]:
    stats = who.stats
    stats["heat"] += amount
    ref.log(f"{who.name} takes {working}: Heat {stats['heat']}/{stats['heat_cap']}.", "harm")
    if not amount or stats["heat"] <= stats["heat_cap"]:
        return told
    if first := heard(ref, "overheating", who.id, needs=who.id):
        return [*first, _overheat(who.id, data=_Pending(over=0, by="", then=steps.pack(told)))]
    return told + _boil_over(ref, who)


@step("lancer.overheat", _Pending)
def _overheat(ref: Referee, at: Step, data: _Pending) -> None:
    ref.push(*steps.unpack(data["then"]), *_boil_over(ref, ref.who(at.who)))


def _boil_over(ref: Referee, who: Combatant) -> list[Step]:
    stats, cap, following = who.stats, who.stats["heat_cap"], []
    while stats["heat"] > cap:
        if not stats["stress"] or (who.kind == "npc" and who.max["stress"] <= 1):
            stats["heat"] = cap
            ref.log(f"{who.name} overheats, and stays at Heat {cap}/{cap}.", "harm")
            if who.kind == "npc":
                lasting.apply(ref, who, "exposed")
        else:
            stats["heat"] -= cap
            left = f"{stats['stress'] - 1} Stress"
            ref.log(f"{who.name} overheats, down to {left}: Heat {stats['heat']}/{cap}.", "harm")
            following += breakdown.lose_stress(ref, who)
    return following


def strip(ref: Referee, who: Combatant, track: str, amount: int) -> list[Step]:
    """Damage straight to Overshield, Structure or Stress."""
    amount = min(amount, who.stats[track])
    ref.log(f"{who.name} loses {amount} {track.capitalize()}.", "harm")
    if track == "overshield":
        who.stats[track] -= amount
        return []
    lose = breakdown.lose_structure if track == "structure" else breakdown.lose_stress
    return _unless_destroyed(who, [s for _ in range(amount) for s in lose(ref, who)])
