"""Structure and overheating checks, destruction and meltdown."""

from typing import Literal, TypedDict

from ...engine.base.text import show
from ...engine.combat import casualties, rerolls
from ...engine.editing import features
from ...engine.effects import lasting, modifiers
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Goal, Option
from . import aiming, cascade, checks, gear, grapple, systems
from .declared import in_play
from .weapons import carried

NEXT_TURN = "end-of-next-turn"


class _Loss(TypedDict):
    """Of Structure or Stress."""

    left: int
    lost: int  # So far, this one included.


class _Trauma(_Loss):
    kind: str  # "mount" or "system".


class _Result(TypedDict):
    result: str  # A condition, "destroyed" or "averted".


def destroy(ref: Referee, who: Combatant) -> list[Step]:
    who.stats["hp"] = who.stats["structure"] = 0
    grapple.release(ref, who)
    casualties.take_out(ref, who, "destroyed")
    return steps.event(ref, "destroyed", who.id)


def _lose(
    ref: Referee, who: Combatant, track: Literal["structure", "stress"], event: str
) -> list[Step]:
    who.stats[track] -= 1
    left = who.stats[track]
    loss = _Loss(left=left, lost=max(1, int(who.max[track] - left)))
    kind = _structure_check if track == "structure" else _stress_check
    check = [kind(who.id, data=loss), *cascade.risk(ref, who)] if left else []
    return [*steps.event(ref, event, who.id, needs=who.id), *check]


def lose_structure(ref: Referee, who: Combatant) -> list[Step]:
    if who.stats["structure"] > 1:
        return _lose(ref, who, "structure", "structure-lost")
    if not (why := holds_together(ref, who)):
        return destroy(ref, who)
    lost = _lose(ref, who, "structure", "structure-lost") if who.stats["structure"] else []
    who.stats["hp"] = 0
    ref.log(f"{who.name} has no Structure left, and fights on: {why}.", "harm")
    loss = _Loss(left=0, lost=max(1, int(who.max["structure"])))
    return [*lost, _structure_check(who.id, data=loss), *cascade.risk(ref, who)]


def holds_together(ref: Referee, who: Combatant) -> str:
    """The name of what keeps it in the fight with no Structure, or nothing."""
    if not in_play(ref, "last-structure"):
        return ""
    return aiming.says(modifiers.applying(Scope(ref, who), "last-structure"), "")


def lose_stress(ref: Referee, who: Combatant) -> list[Step]:
    following = _lose(ref, who, "stress", "overheated")
    if not who.stats["stress"]:
        lasting.apply(ref, who, "meltdown", NEXT_TURN)
    return following


def _result(who: Combatant, name: str) -> Step:
    return _breakdown(who.id, data={"result": name})


def _read(ref: Referee, at: Step, data: _Loss, table: str) -> str:
    """A d6 for each point lost, of which the lowest is read. Nothing if the table keeps it."""
    who, what = ref.who(at.who), f"{ref.name(at.who)}'s {table} check"
    count = min(data["lost"], 20)
    goal = Goal(note="the lowest die counts, and high is safe" if count > 1 else "high is safe")
    rolled = rerolls.roll_or_leave(
        Scope(ref, who), [table], f"{count}d6", what, faces=True, goal=goal
    )
    if rolled is None:
        return ""
    lowest = min(rolled.faces)
    result = "ones" if rolled.faces.count(1) > 1 else str(ref.rules.lookup(table, lowest))
    read = f", lowest {lowest}" if count > 1 else ""
    name = _NAMES[table][result]
    ref.log(f"{what}: {show(list(rolled.faces))}{read}: {name}.", "roll")
    return result


_NAMES = {
    "structure": {
        "glancing-blow": "Glancing Blow",
        "system-trauma": "System Trauma",
        "direct-hit": "Direct Hit",
        "ones": "Crushing Hit",
    },
    "overheating": {
        "shunt": "Emergency Shunt",
        "destabilized": "Destabilized Power Plant",
        "meltdown": "Meltdown",
        "ones": "Irreversible Meltdown",
    },
}


@step("lancer.structure-check", _Loss)
def _structure_check(ref: Referee, at: Step, data: _Loss) -> None:
    who = ref.who(at.who)
    match _read(ref, at, data, "structure"):
        case "glancing-blow":
            ref.push(_result(who, "impaired"))
        case "system-trauma":
            ref.push(_trauma(who.id, data=data))
        case "direct-hit":
            ref.push(_direct_hit(who, data["left"]))
        case "ones":
            ref.push(_result(who, "destroyed"))


def _direct_hit(who: Combatant, left: int) -> Step:
    stunned, destroyed = _result(who, "stunned"), _result(who, "destroyed")
    if left == 2:
        return checks.check(who.id, "hull", [stunned], [destroyed], "or be destroyed")
    return stunned if left > 2 else destroyed


@step("lancer.stress-check", _Loss)
def _stress_check(ref: Referee, at: Step, data: _Loss) -> None:
    who, left = ref.who(at.who), data["left"]
    result, exposed = _read(ref, at, data, "overheating"), _result(who, "exposed")
    if result == "shunt":
        ref.push(_result(who, "impaired"))
    elif result == "destabilized" or (result == "meltdown" and left > 2):
        ref.push(exposed)
    elif result == "meltdown" and left == 2:
        countdown = _countdown(who.id)
        ref.push(checks.check(who.id, "engineering", [exposed], [countdown], "for the reactor"))
    elif result:
        ref.push(_result(who, "meltdown"))


@step("lancer.breakdown", _Result)
def _breakdown(ref: Referee, at: Step, data: _Result) -> None:
    who, result = ref.who(at.who), data["result"]
    if result == "destroyed":
        ref.push(*destroy(ref, who))
    elif result == "averted":
        lasting.clear(ref, who, "reactor-failing")
    else:
        lasting.apply(ref, who, result, "" if result == "exposed" else NEXT_TURN)


def _mounts(who: Combatant) -> dict[str, list[str]]:
    """Each mount with something to lose, and the weapons on it that count."""
    found: dict[str, list[str]] = {}
    for weapon in carried(who):
        empty = gear.uses_left(who, weapon["limited"], weapon["spent"]) == 0
        spared = weapon["size"] == "pilot" or "integrated" in weapon["tags"]
        if not (weapon["destroyed"] or empty or spared):
            found.setdefault(gear.mount(weapon), []).append(gear.identity(weapon))
    return found


@step("lancer.trauma", _Loss)
def _trauma(ref: Referee, at: Step, data: _Loss) -> None:
    who = ref.who(at.who)
    rolled = ref.roll_or_leave(who, "1d6", f"{who.name}'s System Trauma", faces=True)
    if rolled is None:
        return
    kind = ref.rules.lookup("system-trauma", rolled.total)
    ref.log(f"System Trauma: {rolled.total}, a {kind}.", "roll")
    ref.push(_lose_gear(who.id, data={**data, "kind": kind}))


@step("lancer.lose-gear", _Trauma)
def _lose_gear(ref: Referee, at: Step, data: _Trauma) -> None:
    who = ref.who(at.who)
    # Weapons are listed best first, so the last mount is the default loss.
    mounts = [Option(m, " and ".join(dict.fromkeys(on))) for m, on in _mounts(who).items()][::-1]
    working = systems.working(ref, who)[::-1]
    options = (mounts or working) if data["kind"] == "mount" else (working or mounts)
    if not options:
        ref.log(f"{who.name} has nothing left to lose: Direct Hit.", "roll")
        ref.push(_direct_hit(who, data["left"]))
        return
    if not (mounts if data["kind"] == "mount" else working):
        ref.log(f"{who.name} has no {data['kind']} to lose, so the other kind goes.", "roll")
    lost = systems.pick(ref, who, f"What does {who.name} lose?", options)
    if lost.note == systems.FEATURE:
        features.set_lost(ref, who, lost.id, True)
        return
    if options is working:
        who.stats["wrecked"].append(lost.id)
    else:
        for weapon in carried(who):
            weapon["destroyed"] |= gear.mount(weapon) == lost.id
    ref.log(f"{who.name} loses {lost.label}.", "harm")


@step("lancer.countdown")
def _countdown(ref: Referee, at: Step) -> None:
    who, notation = ref.who(at.who), ref.rules.lookup("meltdown", "countdown")
    if rolled := ref.roll_or_leave(who, notation, f"turns until {who.name} melts down"):
        ref.log(f"Turns until {who.name} melts down: {rolled}.", "roll")
        lasting.apply(ref, who, "reactor-failing", f"{rolled.total}-turns")


@step("lancer.avert")
def _avert(ref: Referee, at: Step) -> None:
    averted = _result(ref.who(at.who), "averted")
    ref.push(checks.check(at.who, "engineering", [averted], [], "for the reactor"))
