"""Procedures by which a rule changes an attack that is under way, or adds one to it."""

from typing import Any

from msgspec.structs import replace

from ...engine.base import bounds
from ...engine.base.errors import RuleError, unknown
from ...engine.combat import attacks
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import StepWith, step
from ...engine.state.fight import Act, Step
from ...engine.state.questions import Goal
from . import attack, firing, gear, moving, outcomes, riders, targeting
from .called import rule_name
from .firing import Firing

_WAYS = {"no-bonus": targeting.NO_BONUS, "half": riders.HALVED}


def _concerned(ref: Referee, at: Step) -> list[Act]:
    """The act whose rule this is, and then the one that it answers."""
    own = ref.act(at.act)
    return [one for one in (own, own and ref.act(own.trigger)) if one]


def _waiting(ref: Referee, at: Step, *kinds: StepWith[Any]) -> tuple[Act, int] | None:
    """The attack in question, and where its next step of one of these kinds is on the stack."""
    stack, names = ref.fight.stack, [kind.name for kind in kinds]
    for act in _concerned(ref, at):
        for place in reversed(range(len(stack))):
            if stack[place].act == act.id and stack[place].kind in names:
                return act, place
    return None


def _sway(act: Act, name: str, value: float, unit: str) -> None:
    act.values[firing.SWAYED] = [*act.values.get(firing.SWAYED, []), [name, value, unit]]


@step("lancer.sway", Called)
def _sway_roll(ref: Referee, at: Step, data: Called) -> None:
    if found := _waiting(ref, at, attack.strike):
        _sway(found[0], data["note"] or rule_name(ref, at, data), data["value"], "accuracy")
    else:
        ref.log("No attack is about to be rolled, so nothing is swayed.")


def _restate(ref: Referee, act: Act, place: int, outcome: Step) -> None:
    """Put another outcome in place of the one that waits above this aftermath."""
    stack = ref.fight.stack
    stack[place + 1 :] = [outcome, *(one for one in stack[place + 1 :] if one.act != act.id)]
    act.values["critical"] = False
    act.values.pop(riders.KNOCKBACK, None)


@step("lancer.turn-aside", Called)
def _turn_aside(ref: Referee, at: Step, data: Called) -> None:
    """An attack that has not yet landed misses."""
    found = _waiting(ref, at, attack.strike, attack.record, outcomes.aftermath)
    kind = found and ref.fight.stack[found[1]].kind
    if found and kind == attack.strike.name:
        _sway(found[0], rule_name(ref, at, data), 1, "miss")
    elif found and (act := found[0]).outcome == "hit":
        ref.log(f"{ref.label(act)} misses {ref.name(act.target)} after all.", "roll")
        if kind == attack.record.name:
            act.outcome, act.values["critical"] = "miss", False
        else:
            _restate(ref, act, found[1], attacks.miss(act, act.target))
    else:
        ref.log("No hit is waiting to land, so nothing is turned aside.")


@step("lancer.make-critical")
def _make_critical(ref: Referee, at: Step) -> None:
    found = _waiting(ref, at, attack.record, outcomes.aftermath)
    if not found or (act := found[0]).outcome != "hit":
        ref.log("No hit is waiting for its damage, so nothing becomes a critical.")
        return
    act.values["critical"] = True
    rolled = ref.fight.stack[found[1]].kind != attack.record.name
    late = "; its damage stands as given, so the table adds any difference" * rolled
    ref.log(f"The hit on {ref.name(act.target)} is a critical hit{late}.", "roll")


@step("lancer.roll-again")
def _roll_again(ref: Referee, at: Step) -> None:
    """With the same accuracy as before, and the second result stands."""
    found = _waiting(ref, at, attack.record, outcomes.aftermath)
    waiting = found and ref.fight.stack[found[1]]
    if found and waiting and (told := outcomes.aftermath.read(waiting)):
        act, place = found
        stated = attacks.Stated(weapon=told["weapon"])
        _restate(ref, act, place, attacks.stated(act.who, told["on"], act.id, data=stated))
    elif found and waiting and (data := attack.record.read(waiting)) and "bar" in data:
        act, bar = found[0], data["bar"]
        what = (
            f"{gear.weapon_for(ref, act, data['weapon'])['name']} at {ref.name(act.target)} again"
        )
        why, goal = f"{what} ({bar['defence']})", Goal(bar["needs"])
        rolled = ref.roll(ref.find(act.who), bar["dice"], why, faces=True, goal=goal)
        act.outcome = "miss" if attack.judge(ref, act, what, rolled, bar) == "miss" else "hit"
    else:
        ref.log("No attack roll is waiting, so nothing is rolled again.")


@step("lancer.strike-again", Called)
def _strike_again(ref: Referee, at: Step, data: Called) -> None:
    """A secondary attack is an act of its own, so that the first one's marks stay as they are."""
    place = data.get("rule", "a rule")
    if strange := [word for word in data["note"].split() if word not in _WAYS]:
        raise RuleError(f"{place}: note: {unknown('word', strange[0], _WAYS)}")
    attacking = [one for one in _concerned(ref, at) if ref.present(ref.find(one.who))]
    first = next((one for one in attacking if ref.rule(one).spec.attack), None)
    if first is None:
        ref.log("No attack is under way, so there is no second one.")
        return
    if len(ref.fight.acts) >= bounds.CHAIN:
        raise RuleError(f"{place} keeps setting itself off. Nothing has changed; mend that rule.")
    name = first.weapon or "".join(first.weapons[:1])
    weapon = gear.weapon_for(ref, first, name)
    ways = [_WAYS[word] for word in data["note"].split()]
    ways += [targeting.NO_BONUS] * targeting.follows(ref, first, weapon)
    chosen = ref.rule(first).spec.parameters
    values = {id: value for id, value in first.values.items() if id in chosen}
    values |= dict.fromkeys(ways, True) | {"secondary": first.values.get("secondary", 0) + 1}
    act = Act(first.action, first.who, max(one.id for one in ref.fight.acts) + 1, [at.who], at.who)
    act = replace(act, values=values, role=first.role, trigger=first.id, app_rolls=first.app_rolls)
    act.weapons = [name] if name else []
    ref.fight.acts.append(act)
    ref.log(f"{ref.name(act.who)}: {weapon['name']} again, at {ref.name(at.who)}.", "act")
    bonus = "" if targeting.NO_BONUS in ways else weapon["bonus"]
    shot = Firing(weapon=name, waiting=[at.who], results=[], again=True, bonus=bonus)
    ref.push(
        attack.shot(act.who, act=act.id, data=shot),
        moving.offer_knockback(act.who, act=act.id),
        Step("action.finish", act=act.id),
    )
