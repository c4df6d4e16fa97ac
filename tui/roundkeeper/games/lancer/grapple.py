"""Grapples. Each party's effect names the other as its target."""

from typing import TypedDict

from ...engine.effects import lasting, modifiers
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Effect, Step
from . import checks

_GRIPS = ("grappling", "grappled")
_Escape = TypedDict("_Escape", {"from": str})


def partners(who: Combatant, grips: tuple[str, ...] = _GRIPS) -> list[str]:
    return [effect.target for effect in who.effects if effect.name in grips]


def _drop(ref: Referee, who: Combatant, other: str) -> None:
    for name in (*_GRIPS, "held"):
        ended = [e for e in who.effects if e.name == name and e.target == other]
        who.effects[:] = [effect for effect in who.effects if effect not in ended]
        if ended and not lasting.find(who, name):
            ref.log(f"{who.name}: {ref.rules.condition_name(name)} ends.", "effect")


def part(ref: Referee, who: Combatant, other: str) -> None:
    _drop(ref, who, other)
    if partner := ref.find(other):
        _drop(ref, partner, who.id)


def release(ref: Referee, who: Combatant, grips: tuple[str, ...] = _GRIPS) -> None:
    for other in partners(who, grips):
        part(ref, who, other)


def _grip(ref: Referee, who: Combatant, name: str, other: Combatant) -> None:
    lasting.add(ref, who, Effect(name, other.id, other.id))


def _size(ref: Referee, who: Combatant, other: Combatant) -> float:
    """As it counts against `other`. With heft it matches a larger one, and beats any other."""
    own: float = who.stats["size"]
    if "heft" not in ref.hooked or not modifiers.applying(Scope(ref, who, other), "heft"):
        return own
    theirs: float = other.stats["size"]
    return theirs if theirs > own else own + 1


@step("lancer.grapple", Called)
def _grapple(ref: Referee, at: Step, data: Called) -> None:
    who, target = ref.who(at.who), ref.find(data["on"])
    if target is None or target.out:
        return
    _grip(ref, who, "grappling", target)
    _grip(ref, target, "grappled", who)
    if larger_by := _size(ref, who, target) - _size(ref, target, who):
        smaller, larger = (target, who) if larger_by > 0 else (who, target)
        _grip(ref, smaller, "held", larger)


@step("lancer.wrestle", Called)
def _wrestle(ref: Referee, at: Step, data: Called) -> None:
    """As a turn starts, a grapple that the other has left is over, and equals contest it."""
    who = ref.who(at.who)
    for id in partners(who, (data["effect"]["name"],)):
        other = ref.find(id)
        if other is None or other.out or who.id not in partners(other):
            part(ref, who, id)
        elif _size(ref, who, other) == _size(ref, other, who):
            won, lost = _overpower(who.id, id), _overpower(id, who.id)
            ref.push(checks.contest(who.id, "hull", id, "hull", [won], [lost]))


@step("lancer.overpower")
def _overpower(ref: Referee, at: Step) -> None:
    winner, loser = ref.who(at.who), ref.who(at.target)
    winner.effects[:] = [e for e in winner.effects if (e.name, e.target) != ("held", loser.id)]
    _grip(ref, loser, "held", winner)


@step("lancer.break-grapple")
def _break(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    for id in partners(who, ("grappled",))[:1]:
        if ref.present(ref.find(id)):
            free = _break_free(who.id, data={"from": id})
            ref.push(checks.contest(who.id, "hull", id, "hull", [free]))
        else:
            part(ref, who, id)


@step("lancer.break-free", _Escape)
def _break_free(ref: Referee, at: Step, data: _Escape) -> None:
    part(ref, ref.who(at.who), data["from"])


@step("lancer.let-go")
def _let_go(ref: Referee, at: Step) -> None:
    release(ref, ref.who(at.who), ("grappling",))


@step("lancer.break-grapples")
def _break_all(ref: Referee, at: Step) -> None:
    release(ref, ref.who(at.who))
