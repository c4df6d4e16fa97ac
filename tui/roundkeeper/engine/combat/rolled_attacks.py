"""An attack that a ruleset declares with a roll and damage dice, for one target and one weapon."""

from fractions import Fraction
from math import floor

from ..base.text import show
from ..effects import modifiers
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.registry import odds, step
from ..runtime.scope import Scope
from ..schema.ruleset import Attack
from ..state.fight import Act, Step
from ..state.questions import Odds
from . import attacks, rolls
from .attacks import Strike


class _Share(Strike):
    share: float
    dice: int  # How many times over the damage dice are rolled.
    shared: bool  # All the targets face one roll of them.


def _aimed(ref: Referee, act: Act, target: str, weapon: str) -> tuple[Attack, Scope]:
    scope = Scope.of(ref, act).holding(ref.who(act.who).weapon(weapon))
    scope.target = ref.find(target)
    return ref.rules.file.attacks[ref.rule(act).spec.attack], scope


def _test(ref: Referee, act: Act, target: str, weapon: str) -> tuple[Scope, rolls.Test]:
    """The roll, and what its roller sees: for a save, `target` is the attacker."""
    attack, scope = _aimed(ref, act, target, weapon)
    id = rolls.named(scope, f"attacks.{ref.rule(act).spec.attack}.roll", attack.roll)
    if ref.rules.file.rolls[id].by_target:
        scope.me, scope.target = scope.target, scope.me
    return scope, rolls.test(scope, id)


@odds("strike")
def _odds(ref: Referee, act: Act) -> list[Odds]:
    found = []
    for target, weapon in attacks.strikes(ref, act):
        _, made = _test(ref, act, target, weapon)
        chances = made.chances()
        hit = sum((chances[one.name] for one in made.roll.degrees if one.hits), Fraction())
        notes = [*map(rolls.in_words, made.applied)]
        if len(chances) > 2:
            notes += [f"{name} {float(chance):.0%}" for name, chance in chances.items() if chance]
        roll = f"{made.name} {made}" if made.roll.by_target else str(made)
        found.append(Odds(ref.name(target) if act.targets[1:] else weapon, roll, hit, notes))
    return found


@attacks.aim.run_by
def _aim(ref: Referee, at: Step, data: Strike) -> None:
    act = ref.act_of(at)
    act.target, act.outcome = at.target, ""
    ref.push(_roll(at.who, at.target, at.act, data=data))


@step("strike.roll", Strike)
def _roll(ref: Referee, at: Step, data: Strike) -> None:
    act, weapon = ref.act_of(at), data["weapon"]
    scope, made = _test(ref, act, at.target, weapon)
    roller, other = (at.target, at.who) if made.roll.by_target else (at.who, at.target)
    what = f"{ref.name(roller)}'s {made.name}"
    if not made.roll.by_target:
        what = f"{ref.name(roller)}'s {weapon or ref.label(act)} at {ref.name(other)}"
    degree, marks = rolls.throw(scope, made, what)
    act.values.update(marks)
    share = degree.hits if degree.damage is None else scope(degree.damage)
    dealt = _Share(weapon=weapon, share=+share, dice=degree.dice, shared=made.roll.by_target)
    damage = [_damage(at.who, at.target, act.id, data=dealt)] if share else []
    outcome = (
        [attacks.hit(act, at.target, damage)]
        if degree.hits
        else [attacks.miss(act, at.target), *damage]
    )
    ref.push(*outcome, *steps.instructions(degree.do, act.action, roller, act.id, on=other))


@step("strike.damage", _Share)
def _damage(ref: Referee, at: Step, data: _Share) -> None:
    act = ref.act_of(at)
    attack, scope = _aimed(ref, act, at.target, data["weapon"])
    if not (notation := scope.fill(attack.damage)):
        return
    applied, types = modifiers.applying(scope, "damage"), scope.fill(attack.type).split()
    place = f"the damage of {ref.name(act.who)}'s {data['weapon'] or ref.label(act)}"
    once = rolls.read(place, f"{rolls.read(place, notation)}{rolls.extras(applied)}")
    notation = str(rolls.read(place, rolls.repeated(once, data["dice"])))
    # All who save against one effect face one roll of its damage.
    key = f"rolled {notation}"
    if (total := act.values.get(key)) is None:
        rolled = ref.roll(scope.me, notation, f"{data['weapon'] or ref.label(act)} damage")
        ref.log(f"Damage: {rolled}{rolls.working(applied)}.", "roll")
        total = rolled.total
        if data["shared"]:
            act.values[key] = total
    amount = max(0, floor(total * data["share"]))
    if data["share"] != 1:
        ref.log(f"{show(total)} × {show(data['share'])} = {amount}.", "roll")
    ref.push(steps.damage(ref, at.target, amount, types, act.who, act.id))
