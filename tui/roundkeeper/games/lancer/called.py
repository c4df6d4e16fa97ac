"""Checks, saves and contests that an action, a rule or the GM calls for."""

import re

from ...engine.base.errors import RuleError, unknown
from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Step
from . import checks, gear

_SKILLS = ("hull", "agility", "systems", "engineering", "grit", "attack")
_ACCURACY = re.compile(r"\s+([+-]?[0-9]{1,2})\s*$")


def rule_name(ref: Referee, at: Step, data: Called) -> str:
    """For the log: the feature, condition or action whose rule has called a procedure."""
    kind, _, rest = data.get("rule", "").partition(".")
    id, me, act = rest.partition(".")[0], ref.find(data.get("me", "")), ref.act(at.act)
    if kind == "conditions":
        return ref.rules.condition_name(id)
    sources = ref.rules.loadout(me).sources if me and kind == "features" else []
    return next((one.name for one in sources if one.id == id), ref.label(act) if act else "a rule")


def _skills(data: Called) -> list[str]:
    named = _ACCURACY.sub("", data["note"]).lower().split() or [""]
    for word in named:
        if word not in _SKILLS:
            raise RuleError(
                f"{data.get('rule', 'a rule')}: note: {unknown('skill', word, _SKILLS)}"
            )
    return named


def _accuracy(data: Called) -> int:
    """A number that ends the `note`."""
    found = _ACCURACY.search(data["note"])
    return int(found[1]) if found else 0


def save_terms(note: str, rule: str) -> tuple[str, int]:
    """The skill and the accuracy that a forced save's `note` gives."""
    data = Called(value=0, note=note, rule=rule)
    return _skills(data)[0], _accuracy(data)


def _outcomes(data: Called) -> tuple[list[Step], list[Step]]:
    return steps.then(data, "passed"), steps.then(data, "failed")


@step("lancer.force-save", Called)
def _force_save(ref: Referee, at: Step, data: Called) -> None:
    """Against `value` or, with none, the Save Target of whoever's rule it is."""
    by = ref.find(data.get("me", ""))
    needs = int(data["value"] or (by.stats["save_target"] if by else gear.figure(ref, "check")))
    skill, forcer = _skills(data)[0], by.id if by else ""
    made = checks.save(at.who, skill, needs, *_outcomes(data), forcer, at.act, _accuracy(data))
    ref.push(checks.credited(made, rule_name(ref, at, data)))


@step("lancer.force-check", Called)
def _force_check(ref: Referee, at: Step, data: Called) -> None:
    made = checks.check(at.who, _skills(data)[0], *_outcomes(data), accuracy=_accuracy(data))
    ref.push(checks.credited(made, rule_name(ref, at, data)))


@step("lancer.force-contest", Called)
def _force_contest(ref: Referee, at: Step, data: Called) -> None:
    """Whoever's rule it is starts it, and it is "passed" if they win."""
    skills = _skills(data)
    ref.push(checks.contest(data["me"], skills[0], at.who, skills[-1], *_outcomes(data)))


@step("lancer.called-check")
def _called_check(ref: Referee, at: Step) -> None:
    values = ref.act_of(at).values
    ref.push(checks.check(at.who, values["skill"], accuracy=values["edge"]))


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
    needs, source = values["against"], ref.find(values["source"])
    # A Save Target that the GM has typed is final.
    by = source.id if source and source.stats["save_target"] == needs else ""
    ref.push(checks.save(at.who, values["skill"], needs, half, whole, by, accuracy=values["edge"]))


@step("lancer.called-contest")
def _called_contest(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    skill, versus = act.values["skill"], act.values["versus"]
    ref.push(*(checks.contest(at.who, skill, id, versus) for id in dict.fromkeys(act.targets)))


@step("lancer.search")
def _search(ref: Referee, at: Step) -> None:
    sought = dict.fromkeys(ref.act_of(at).targets)
    ref.push(*(checks.contest(at.who, "systems", id, "agility", [_found(id)]) for id in sought))


@step("lancer.found")
def _found(ref: Referee, at: Step) -> None:
    lasting.clear(ref, ref.who(at.who), "hidden")


@step("lancer.jockey")
def _jockey(ref: Referee, at: Step) -> None:
    ref.push(
        *(
            checks.contest(at.who, "grit", id, "hull")
            for id in dict.fromkeys(ref.act_of(at).targets)
        )
    )
