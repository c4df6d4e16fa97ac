"""Damage for rulesets with no pipeline of their own, and leaving the fight."""

from collections.abc import Iterable
from math import floor

import msgspec

from ..base.errors import Mistake
from ..base.text import number, pick, show, tidy
from ..effects import modifiers
from ..effects.modifiers import Applied
from ..runtime import steps
from ..runtime.payloads import Harm, HarmDice
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..state.fight import Act, Combatant, Step
from . import results, rolls


def tally(ref: Referee, victim: Combatant, amount: float, by: str) -> None:
    """Count damage for the journal's summary."""
    if amount:
        ref.fight.last_harm = ref.fight.round
    victim.tally["taken"] = tidy(victim.tally.get("taken", 0) + amount)
    if (attacker := ref.find(by)) and attacker is not victim:
        attacker.tally["dealt"] = tidy(attacker.tally.get("dealt", 0) + amount)


def take_out(ref: Referee, who: Combatant, why: str, said: str = "") -> None:
    """`why` completes 'NAME is …': destroyed, dead, unconscious."""
    who.out = why
    ref.log(f"{who.name} {said or f'is {why}'}.", "result")
    results.review(ref)
    ref.push(*steps.notice(ref, "out", who.id))


def _rolled(ref: Referee, at: Step, data: HarmDice, what: str) -> float | None:
    roller = ref.find(data["by"]) or ref.who(at.who)
    why = f"{' '.join(data['types']) or what} for {ref.name(at.who)}"
    rolled = ref.roll_or_leave(roller, data["dice"], why)
    if rolled and rolled.dice.terms:
        ref.log(f"{why[0].upper()}{why[1:]}: {rolled}.", "roll")
    return max(0, rolled.total) if rolled else None


@step("damage.roll", HarmDice)
def roll_damage(ref: Referee, at: Step, data: HarmDice) -> None:
    if (amount := _rolled(ref, at, data, "damage")) is not None:
        ref.push(steps.damage(ref, at.who, amount, data["types"], data["by"], at.act))


@step("heal.roll", HarmDice)
def roll_healing(ref: Referee, at: Step, data: HarmDice) -> None:
    if (amount := _rolled(ref, at, data, "healing")) is not None:
        ref.push(steps.healing(ref, at.who, amount, data["types"]))


def _guards(
    ref: Referee, victim: Combatant, act: Act, by: str, types: list[str], amount: float
) -> list[Applied]:
    """The modifiers to damage that `victim` takes."""
    if not amount or not ("taken" in ref.rules.modifiers or "taken" in ref.hooked):
        return []
    marks = act.values | {"amount": amount, "types": types}
    scope = Scope.of(ref, msgspec.structs.replace(act, values=marks))
    scope.me, scope.target = victim, ref.find(by)
    return modifiers.applying(scope, "taken")


def _adjusted(amount: float, guards: list[Applied]) -> float:
    """First those that add, then those that multiply."""
    amount = max(0, amount + modifiers.total(guards))
    for one in guards:
        amount = max(0, floor(amount * one.value)) if one.unit == rolls.TIMES else amount
    return amount


def mean_taken(
    ref: Referee, victim: Combatant, act: Act, types: list[str], dealt: Iterable[tuple[int, float]]
) -> float:
    """Of these amounts, each with its chance."""
    mean, guards = 0.0, None
    for amount, chance in dealt:
        if amount and (guards is None or "amount" in ref.rules.formulas.marks_read):
            guards = _guards(ref, victim, act, act.who, types, amount)
        mean += chance * _adjusted(amount, guards or []) if amount else 0
    return mean


@step("damage.plain", Harm)
def plain_damage(ref: Referee, at: Step, data: Harm) -> None:
    who, rule, by = ref.who(at.who), ref.rules.file.damage, data["by"]
    if "amount" not in data:
        return
    guards = _guards(ref, who, ref.act(at.act) or Act("", by), by, data["types"], data["amount"])
    amount, working = _adjusted(data["amount"], guards), rolls.working(guards)
    tally(ref, who, amount, by)
    left, figures = amount, []
    stood = rule.stat and who.stats[rule.stat] > 0
    for stat in (rule.buffer, rule.stat):
        if stat and (stat == rule.stat or who.stats[stat] > 0):
            lost = max(0, min(left, who.stats[stat]))
            left, who.stats[stat] = left - lost, tidy(who.stats[stat] - lost)
            figures.append(f"{ref.rules.stat_name(stat)} {show(who.stats[stat])}")
    taken = f"{who.name} takes {show(amount)} {' '.join(data['types']) or 'damage'}{working}"
    ref.log(f"{taken}{': ' * bool(figures)}{', '.join(figures)}.", "harm")
    who.tally.update(last=amount, over=tidy(left))
    ref.push(*modifiers.use(ref, guards))
    if rule.stat and who.stats[rule.stat] <= 0:
        if rule.at_zero is None:
            take_out(ref, who, "down")
        elif stood:
            ref.push(*steps.instructions(rule.at_zero, "damage.at_zero", who.id, at.act, on=by))
    if amount:
        ref.push(*steps.event(ref, "harmed", who.id, by, at.act))


@step("heal.plain", Harm)
def _heal(ref: Referee, at: Step, data: Harm) -> None:
    who, stat = ref.who(at.who), ref.rules.file.damage.stat
    if stat:
        before, most = who.stats[stat], who.max[stat]
        who.stats[stat] = now = tidy(min(most, before + data.get("amount", most)))
        name = ref.rules.stat_name(stat)
        ref.log(f"{who.name} regains {show(now - before)}: {name} {show(now)}.", "harm")
        if now > before:
            ref.push(*steps.event(ref, "healed", who.id, needs=who.id))


def damage_types(ref: Referee, words: list[str]) -> list[str]:
    known = ref.rules.file.damage.types
    return [pick("damage type", word, known) for word in words]


def damage_amount(amount: float | None) -> float | None:
    if amount is not None and (amount := number(amount, "the amount")) < 0:
        raise Mistake("the amount cannot be negative; use heal or damage for the other way")
    return amount
