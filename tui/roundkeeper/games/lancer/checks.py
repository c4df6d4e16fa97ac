"""Skill checks, saves and contests. Each holds the steps that follow from either result."""

from collections.abc import Sequence
from typing import Any

from ...engine.base.dice import Rolled
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Option
from . import d20, gear
from .d20 import Throw


def _branches(passed: Sequence[Step], failed: Sequence[Step]) -> dict[str, Any]:
    return {"passed": steps.pack(list(passed)), "failed": steps.pack(list(failed))}


def check(
    who: str, skill: str, passed: Sequence[Step] = (), failed: Sequence[Step] = (), why: str = ""
) -> Step:
    data = {"skill": skill, "what": f"check {why}".strip(), **_branches(passed, failed)}
    return Step("lancer.check", who, data=data)


def save(
    who: str, skill: str, needs: int, passed: Sequence[Step] = (), failed: Sequence[Step] = ()
) -> Step:
    data = {"skill": skill, "what": "save", "needs": needs, **_branches(passed, failed)}
    return Step("lancer.check", who, data=data)


def contest(
    who: str,
    skill: str,
    other: str,
    versus: str,
    won: Sequence[Step] = (),
    lost: Sequence[Step] = (),
) -> Step:
    data = {"skills": [skill, versus], "totals": [], **_branches(won, lost)}
    return Step("lancer.contest", who, other, data=data)


def helpless(ref: Referee, who: Combatant, skill: str) -> bool:
    return skill in ("hull", "agility") and lasting.has(ref, who, "stunned")


def throw_for(ref: Referee, who: Combatant, skill: str, needs: int, accuracy: int = 0) -> Throw:
    own = [Applied(skill.capitalize(), who.stats[skill]), Applied("GM", accuracy, "accuracy")]
    known = modifiers.applying(Scope(ref, who), "check")
    return Throw([modifier for modifier in own if modifier.value] + known, needs)


def _report(ref: Referee, what: str, throw: Throw, rolled: Rolled, end: str) -> None:
    d20.explain(ref, throw)
    ref.log(f"{what}: {d20.working(rolled)}{end}.", "roll")


@step("lancer.check")
def _check(ref: Referee, at: Step) -> None:
    who, data = ref.who(at.who), at.data
    what = f"{who.name}'s {data['skill'].capitalize()} {data['what']}"
    if helpless(ref, who, data["skill"]):
        ref.log(f"{what} fails: Stunned.", "roll")
        ref.push(*steps.unpack(data["failed"]))
        return
    needs = data.get("needs", gear.figure(ref, "check"))
    throw = throw_for(ref, who, data["skill"], needs, data.get("accuracy", 0))
    if rolled := ref.roll_or_leave(who, throw.notation, f"{what}, {needs}+"):
        result = "passed" if rolled.total >= needs else "failed"
        _report(ref, what, throw, rolled, f" against {needs}, {result}")
        ref.push(*steps.unpack(data[result]))
    lasting.clear(ref, who, "bolstered")


@step("lancer.contest")
def _contest(ref: Referee, at: Step) -> None:
    """Each run takes one side's roll; `totals` holds "table" or "fails" where there is none."""
    totals = at.data["totals"]
    if len(totals) == 2:
        _decide(ref, at)
        return
    who, skill = ref.who((at.who, at.target)[len(totals)]), at.data["skills"][len(totals)]
    what, throw = f"{who.name}'s {skill.capitalize()}", throw_for(ref, who, skill, 0)
    if helpless(ref, who, skill):
        ref.log(f"{what} fails: Stunned.", "roll")
        totals.append("fails")
    elif ref.dice_mode(who) == "off":
        ref.log(f"{what} in the contest: roll {throw.notation}.", "roll")
        totals.append("table")
    else:
        rolled = ref.roll(who, throw.notation, f"{what} in the contest")
        _report(ref, what, throw, rolled, "")
        totals.append(rolled.total)
    lasting.clear(ref, who, "bolstered")
    ref.push(at)


def _decide(ref: Referee, at: Step) -> None:
    mine, theirs = totals = at.data["totals"]
    names = {"passed": ref.name(at.who), "failed": ref.name(at.target)}
    if "fails" in totals:
        result = "failed" if mine == "fails" else "passed"
    elif "table" in totals:
        options = [Option("table", "Leave it to the table")]
        options += [Option(id, name, note="wins") for id, name in names.items()]
        result = ref.choose(ref.who(at.who), "Who wins the contest?", options, optional=True)
    else:
        result = "passed" if mine >= theirs else "failed"
    if result in names:
        ref.log(f"{names[result]} wins the contest.", "roll")
        ref.push(*steps.unpack(at.data[result]))


@step("lancer.called-check")
def _called_check(ref: Referee, at: Step) -> None:
    values = ref.act_of(at).values
    called = check(at.who, values["skill"])
    called.data["accuracy"] = values["edge"]
    ref.push(called)


@function("lancer_save_target")
def _save_target(scope: Scope) -> int:
    source = scope.ref.find(scope.act.values.get("source", "")) if scope.act else None
    return int(source.stats["save_target"]) if source else gear.figure(scope.ref, "check")


@step("lancer.called-save")
def _called_save(ref: Referee, at: Step) -> None:
    values = ref.act_of(at).values
    half, whole = (
        [steps.damage(ref, at.who, values["damage"], [values["harm"], *how], values["source"])]
        if values["damage"] > 0
        else []
        for how in (["half"], [])
    )
    called = save(at.who, values["skill"], values["against"], half, whole)
    called.data["accuracy"] = values["edge"]
    ref.push(called)


@step("lancer.called-contest")
def _called_contest(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    if act.target:
        ref.push(contest(at.who, act.values["skill"], act.target, act.values["versus"]))


@step("lancer.search")
def _search(ref: Referee, at: Step) -> None:
    if target := ref.act_of(at).target:
        ref.push(contest(at.who, "systems", target, "agility", [Step("lancer.found", target)]))


@step("lancer.found")
def _found(ref: Referee, at: Step) -> None:
    lasting.clear(ref, ref.who(at.who), "hidden")


@step("lancer.jockey")
def _jockey(ref: Referee, at: Step) -> None:
    if target := ref.act_of(at).target:
        ref.push(contest(at.who, "grit", target, "hull"))
