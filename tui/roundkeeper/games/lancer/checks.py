"""Skill checks, saves and contests. Each holds the steps that follow from either result."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

import msgspec
from msgspec.structs import replace

from ...engine.base.dice import Rolled
from ...engine.combat import rerolls
from ...engine.effects import lasting, modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime import steps
from ...engine.runtime.payloads import Packed
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.schema.instructions import Instruction
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Goal, Option
from . import d20, firing, gear
from .d20 import Throw
from .declared import heard, in_play

_MOVES = ("push", "slide", "teleport", "swap")


class _Branches(TypedDict):
    passed: list[Packed]
    failed: list[Packed]


class _Check(_Branches):
    skill: str
    what: str  # "save", or "check" and what it is for.
    needs: NotRequired[int]
    accuracy: NotRequired[float]
    giver: NotRequired[str]  # Of that accuracy, where it is not the GM.
    by: NotRequired[str]  # Who forces a save.
    told: NotRequired[bool]  # Rules have heard of it.


class _Contest(_Branches):
    skills: list[str]  # The starter's, then the other's.
    told: NotRequired[int]  # How many of the two rolls rules have heard of.
    totals: list[
        float | Literal["table", "passes", "fails"]
    ]  # So far; a word where there was no roll.


class Terms(msgspec.Struct, frozen=True):
    skill: str
    needs: int
    against: Combatant | None = None
    stakes: Sequence[str] = ()  # What failing brings: conditions, "damage" and "push".
    is_save: bool = False
    accuracy: float = 0
    giver: str = "GM"


class Test(NamedTuple):
    """A check or save as it stands for its roller, before the dice are thrown."""

    scope: Scope
    hooks: tuple[str, ...]
    throw: Throw
    used: list[Applied]


def _follow(ref: Referee, data: _Branches, passed: bool) -> None:
    ref.push(*steps.unpack(data["passed"] if passed else data["failed"]))


def check(
    who: str,
    skill: str,
    passed: Sequence[Step] = (),
    failed: Sequence[Step] = (),
    why: str = "",
    accuracy: float = 0,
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
    by: str = "",
    act: int = 0,
    accuracy: float = 0,
) -> Step:
    data = _Check(skill=skill, what="save", passed=steps.pack(passed), failed=steps.pack(failed))
    return _check(who, act=act, data={**data, "needs": needs, "accuracy": accuracy, "by": by})


def credited(made: Step, giver: str) -> Step:
    """A check or a save, with the name of the rule that gave it its accuracy."""
    if (data := _check.read(made)) and data.get("accuracy"):
        data["giver"] = giver
    return made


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


def test(
    ref: Referee, who: Combatant, terms: Terms, act: Act | None, after: Sequence[Applied] = ()
) -> Test:
    skill, needs, forcer = terms.skill, terms.needs, terms.against
    marks = {"skill": skill, "stakes": list(terms.stakes), "saving": terms.is_save}
    act = replace(act, values=act.values | marks) if act else Act("", who.id, values=marks)
    scope, hooks = Scope(ref, who, forcer, act), ("check", "save") if terms.is_save else ("check",)
    raised: list[Applied] = []
    if terms.is_save and forcer and in_play(ref, "save-target"):
        raised = modifiers.applying(Scope(ref, forcer, who, act), "save-target", after=after)
    own = [
        Applied(
            "Stunned", skill in ("hull", "agility") and lasting.has(ref, who, "stunned"), "fail"
        ),
        Applied(skill.capitalize(), who.stats[skill]),
        Applied(terms.giver, terms.accuracy, "accuracy"),
    ]
    applied = [one for one in own if one.value] + modifiers.applying(scope, *hooks, after=after)
    applied += [replace(one, unit="defence") for one in raised]
    throw = d20.throw(applied, needs)
    return Test(scope, hooks, throw, applied if throw.certain is None else d20.decisive(throw))


def stakes_of(failed: Sequence[Instruction]) -> list[str]:
    """What these instructions would bring on whoever fails."""
    found = [[do.apply, do.damage and "damage"] for do in failed]
    found += [["push"] for do in failed if any(getattr(do, verb) for verb in _MOVES)]
    return [word for words in found for word in words if word]


def _stakes(ref: Referee, failed: list[Packed]) -> list[str]:
    found: list[Any] = []
    for held in failed:
        data = held.get("data", {})
        do = data.get("do", {})
        harms = held["kind"] == ref.rules.file.damage.step or "damage" in do
        found += [
            data.get("condition"),
            do.get("apply"),
            harms and "damage",
            any(verb in do for verb in _MOVES) and "push",
        ]
    return list(filter(None, found))


def _settled(ref: Referee, what: str, throw: Throw) -> None:
    verdict = "passes" if throw.certain else "fails"
    ref.log(f"{what} {verdict}: {d20.decisive(throw)[0].name}.", "roll")


def _report(ref: Referee, what: str, throw: Throw, rolled: Rolled, end: str) -> None:
    d20.explain(ref, throw)
    ref.log(f"{what}: {d20.working(rolled)}{end}.", "roll")


@step("lancer.check", _Check)
def _check(ref: Referee, at: Step, data: _Check) -> None:
    who, is_save, by = ref.who(at.who), data["what"] == "save", data.get("by", "")
    first = heard(ref, "forcing-save", by, who.id, at.act) if by else []
    if "told" not in data and (first := first + heard(ref, "checking", who.id, by, at.act)):
        ref.push(*first, _check(at.who, act=at.act, data={**data, "told": True}))
        return
    what = f"{who.name}'s {data['skill'].capitalize()} {data['what']}"
    needs, stakes = data.get("needs", gear.figure(ref, "check")), _stakes(ref, data["failed"])
    terms = Terms(
        data["skill"],
        needs,
        ref.find(by),
        stakes,
        is_save,
        data.get("accuracy", 0),
        data.get("giver", "GM"),
    )
    scope, hooks, throw, used = test(ref, who, terms, ref.act(at.act))
    passed, needs = throw.certain, throw.needs
    if passed is not None:
        _settled(ref, what, throw)
    else:
        rolled = rerolls.roll_or_leave(
            scope,
            hooks,
            throw.notation,
            f"{what}, {needs}+",
            fails=lambda r: r.total < needs,
            goal=Goal(needs),
        )
        if rolled:
            passed = rolled.total >= needs
            _report(
                ref, what, throw, rolled, f" against {needs}, {'passed' if passed else 'failed'}"
            )
        elif any(one.borne for one in used):
            d20.explain(ref, throw)
        lasting.clear(ref, who, "bolstered")
    if terms.against:
        firing.count(ref, terms.against, "save")
    following = [] if passed is None else steps.unpack(data["passed"] if passed else data["failed"])
    if passed and is_save and who.stats["grunt"]:
        following = _unharmed(ref, who, following)
    if passed is not None and is_save:
        following += steps.event(
            ref, "save-passed" if passed else "save-failed", who.id, by, at.act
        )
    ref.push(*modifiers.use(ref, used), *following)


def _unharmed(ref: Referee, grunt: Combatant, following: list[Step]) -> list[Step]:
    """A Grunt takes no damage from what it saves against."""

    def harms(one: Step) -> bool:
        if told := steps.instruction.read(one):
            return "damage" in told["do"] and told["do"].get("to") == "target"
        return (one.kind, one.who) == (ref.rules.file.damage.step, grunt.id)

    if any(map(harms, following)):
        ref.log(f"{grunt.name} is a Grunt, and takes no damage when it saves.", "harm")
    return [one for one in following if not harms(one)]


@step("lancer.contest", _Contest)
def _contest(ref: Referee, at: Step, data: _Contest) -> None:
    """Each run takes one side's roll."""
    totals = data["totals"]
    if len(totals) == 2:
        _decide(ref, at, data)
        return
    who, other = map(ref.who, (at.target, at.who) if totals else (at.who, at.target))
    if data.get("told", 0) <= len(totals) and (first := heard(ref, "checking", who.id, other.id)):
        ref.push(*first, _contest(at.who, at.target, data={**data, "told": len(totals) + 1}))
        return
    skill = data["skills"][len(totals)]
    what = f"{who.name}'s {skill.capitalize()}"
    scope, hooks, throw, used = test(ref, who, Terms(skill, 0, other), None)
    if throw.certain is not None:
        _settled(ref, what, throw)
        totals.append("passes" if throw.certain else "fails")
    elif ref.dice_mode(who) == "off":
        if any(one.borne for one in used):
            d20.explain(ref, throw)
        ref.log(f"{what} in the contest: roll {throw.notation}.", "roll")
        totals.append("table")
    else:
        goal = Goal(note=f"{other.name} rolls next, and must beat it")
        if totals:
            goal = Goal() if isinstance(totals[0], str) else Goal(totals[0] + 1)
        rolled = rerolls.roll(scope, hooks, throw.notation, f"{what} in the contest", goal=goal)
        _report(ref, what, throw, rolled, "")
        totals.append(rolled.total)
    lasting.clear(ref, who, "bolstered")
    ref.push(*modifiers.use(ref, used), at)


def _decide(ref: Referee, at: Step, data: _Contest) -> None:
    mine, theirs = totals = data["totals"]
    names = {"passed": ref.name(at.who), "failed": ref.name(at.target)}
    if "fails" in totals:
        result = "failed" if mine == "fails" else "passed"
    elif "passes" in totals:
        result = "passed" if mine == "passes" else "failed"
    elif isinstance(mine, str) or isinstance(theirs, str):
        options = [Option("table", "Leave it to the table")]
        options += [Option(id, name, note="wins") for id, name in names.items()]
        result = ref.choose(ref.who(at.who), "Who wins the contest?", options, optional=True)
    else:
        result = "passed" if mine >= theirs else "failed"
    if result in names:
        ref.log(f"{names[result]} wins the contest.", "roll")
        _follow(ref, data, result == "passed")
