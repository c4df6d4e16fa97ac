"""Skill checks, saves and contests. Each holds the steps that follow from either result."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ...engine.base.dice import Rolled
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.payloads import Packed
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Option
from . import d20, gear
from .d20 import Throw


class _Branches(TypedDict):
    passed: list[Packed]
    failed: list[Packed]


class _Check(_Branches):
    skill: str
    what: str  # "save", or "check" and what it is for.
    needs: NotRequired[int]
    accuracy: NotRequired[int]  # The GM's own.


class _Contest(_Branches):
    skills: list[str]  # The starter's, then the other's.
    totals: list[float | Literal["table", "fails"]]  # So far; a word where there was no roll.


def _follow(ref: Referee, data: _Branches, passed: bool) -> None:
    ref.push(*steps.unpack(data["passed"] if passed else data["failed"]))


def check(
    who: str,
    skill: str,
    passed: Sequence[Step] = (),
    failed: Sequence[Step] = (),
    why: str = "",
    accuracy: int = 0,
) -> Step:
    what, won, lost = f"check {why}".strip(), steps.pack(passed), steps.pack(failed)
    return _check(
        who, data=_Check(skill=skill, what=what, accuracy=accuracy, passed=won, failed=lost)
    )


def save(
    who: str,
    skill: str,
    needs: int,
    passed: Sequence[Step] = (),
    failed: Sequence[Step] = (),
    accuracy: int = 0,
) -> Step:
    data = _Check(skill=skill, what="save", passed=steps.pack(passed), failed=steps.pack(failed))
    return _check(who, data={**data, "needs": needs, "accuracy": accuracy})


def contest(
    who: str,
    skill: str,
    other: str,
    versus: str,
    won: Sequence[Step] = (),
    lost: Sequence[Step] = (),
) -> Step:
    data = _Contest(
        skills=[skill, versus], totals=[], passed=steps.pack(won), failed=steps.pack(lost)
    )
    return _contest(who, other, data=data)


def helpless(ref: Referee, who: Combatant, skill: str) -> bool:
    return skill in ("hull", "agility") and lasting.has(ref, who, "stunned")


def throw_for(ref: Referee, who: Combatant, skill: str, needs: int, accuracy: int = 0) -> Throw:
    own = [Applied(skill.capitalize(), who.stats[skill]), Applied("GM", accuracy, "accuracy")]
    known = modifiers.applying(Scope(ref, who), "check")
    return Throw([modifier for modifier in own if modifier.value] + known, needs)


def _report(ref: Referee, what: str, throw: Throw, rolled: Rolled, end: str) -> None:
    d20.explain(ref, throw)
    ref.log(f"{what}: {d20.working(rolled)}{end}.", "roll")


@step("lancer.check", _Check)
def _check(ref: Referee, at: Step, data: _Check) -> None:
    who = ref.who(at.who)
    what = f"{who.name}'s {data['skill'].capitalize()} {data['what']}"
    if helpless(ref, who, data["skill"]):
        ref.log(f"{what} fails: Stunned.", "roll")
        _follow(ref, data, passed=False)
        return
    needs = data.get("needs", gear.figure(ref, "check"))
    throw = throw_for(ref, who, data["skill"], needs, data.get("accuracy", 0))
    if rolled := ref.roll_or_leave(who, throw.notation, f"{what}, {needs}+"):
        result = "passed" if rolled.total >= needs else "failed"
        _report(ref, what, throw, rolled, f" against {needs}, {result}")
        _follow(ref, data, result == "passed")
    lasting.clear(ref, who, "bolstered")


@step("lancer.contest", _Contest)
def _contest(ref: Referee, at: Step, data: _Contest) -> None:
    """Each run takes one side's roll."""
    totals = data["totals"]
    if len(totals) == 2:
        _decide(ref, at, data)
        return
    who, skill = ref.who((at.who, at.target)[len(totals)]), data["skills"][len(totals)]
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


def _decide(ref: Referee, at: Step, data: _Contest) -> None:
    mine, theirs = totals = data["totals"]
    names = {"passed": ref.name(at.who), "failed": ref.name(at.target)}
    if "fails" in totals:
        result = "failed" if mine == "fails" else "passed"
    elif isinstance(mine, str) or isinstance(theirs, str):
        options = [Option("table", "Leave it to the table")]
        options += [Option(id, name, note="wins") for id, name in names.items()]
        result = ref.choose(ref.who(at.who), "Who wins the contest?", options, optional=True)
    else:
        result = "passed" if mine >= theirs else "failed"
    if result in names:
        ref.log(f"{names[result]} wins the contest.", "roll")
        _follow(ref, data, result == "passed")


@step("lancer.called-check")
def _called_check(ref: Referee, at: Step) -> None:
    values = ref.act_of(at).values
    ref.push(check(at.who, values["skill"], accuracy=values["edge"]))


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
    ref.push(save(at.who, values["skill"], values["against"], half, whole, values["edge"]))


@step("lancer.called-contest")
def _called_contest(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    if act.target:
        ref.push(contest(at.who, act.values["skill"], act.target, act.values["versus"]))


@step("lancer.search")
def _search(ref: Referee, at: Step) -> None:
    if target := ref.act_of(at).target:
        ref.push(contest(at.who, "systems", target, "agility", [_found(target)]))


@step("lancer.found")
def _found(ref: Referee, at: Step) -> None:
    lasting.clear(ref, ref.who(at.who), "hidden")


@step("lancer.jockey")
def _jockey(ref: Referee, at: Step) -> None:
    if target := ref.act_of(at).target:
        ref.push(contest(at.who, "grit", target, "hull"))
