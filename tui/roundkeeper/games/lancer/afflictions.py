"""Procedures for conditions: keeping one off, copying one, and clearing some."""

import msgspec

from ...engine.base.errors import RuleError, unknown
from ...engine.effects import lasting, modifiers
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Effect, Step
from ...engine.state.questions import Option
from . import defences, systems
from .declared import in_play

STANDARD = ("impaired", "slowed", "immobilized", "jammed", "shredded", "stunned", "lock-on")


def _unannounce(ref: Referee, who: Combatant, name: str) -> None:
    """No rule is to hear of a condition that did not take hold."""
    stack, unheard = ref.fight.stack, set()
    for place in reversed(range(len(stack))):
        one = stack[place]
        told = steps.triggers.read(one) or steps.window.read(one)
        about = told and (told["event"], told.get("by"), told.get("of"))
        if about == ("applied", who.id, name) and one.kind not in unheard:
            unheard.add(one.kind)
            del stack[place]


@step("lancer.immunity", Called)
def _immunity(ref: Referee, at: Step, data: Called) -> None:
    who, effect = ref.who(at.who), msgspec.convert(data["effect"], Effect)
    name, label = effect.name, ref.rules.condition_name(effect.name)
    if name in who.stats["immune"]:
        who.effects[:] = [one for one in who.effects if one.name != name]
        ref.log(f"{who.name} is immune, so is not {label}.", "effect")
        _unannounce(ref, who, name)
    elif in_play(ref, "condition") and effect in who.effects:
        about = Act("", effect.source, values={"stakes": [name]})
        applied = modifiers.applying(Scope(ref, who, ref.find(effect.source), about), "condition")
        if proof := defences.first(applied, "immunity"):
            who.effects.remove(effect)
            ref.log(f"{who.name} is immune ({proof.name}), so is not {label}.", "effect")
            _unannounce(ref, who, name)
            ref.push(*modifiers.use(ref, [proof]))


def _known(ref: Referee, data: Called, name: str) -> str:
    if name not in ref.rules.conditions:
        place = data.get("rule", "a rule")
        raise RuleError(f"{place}: note: {unknown('condition', name, ref.rules.conditions)}")
    return name


@step("lancer.echo", Called)
def _echo(ref: Referee, at: Step, data: Called) -> None:
    """One that is there already is left alone, so that two who echo each other come to rest."""
    if "effect" not in data:
        place = data.get("rule", "a rule")
        raise RuleError(f"{place}: lancer.echo has no condition to copy; call it on 'applied'")
    who, effect = ref.who(at.who), msgspec.convert(data["effect"], Effect)
    effect.name = _known(ref, data, data["note"]) if data["note"] else effect.name
    effect.inside = ""
    if effect not in who.effects:
        lasting.add(ref, who, effect)


@step("lancer.cleanse", Called)
def _cleanse(ref: Referee, at: Step, data: Called) -> None:
    who, words = ref.who(at.who), data["note"].split() or STANDARD
    names = [_known(ref, data, word) for word in words if word != "tech"]
    ending = [
        one
        for one in who.effects
        if (one.name in names and one.source != who.id) or (one.note == "tech" and "tech" in words)
    ]
    if data["value"] and ending:
        ids = dict.fromkeys(one.name for one in ending)
        options = [Option(id, ref.rules.condition_name(id)) for id in ids]
        id = systems.pick(ref, who, f"What does {who.name} clear?", options).id
        ending = [one for one in ending if one.name == id]
    for one in ending:
        if one in who.effects:
            lasting.end(ref, who, one)
