"""An attack that a ruleset declares with a roll and damage dice, for one target and one weapon."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

import msgspec

from ..base import dice
from ..base.text import show
from ..effects import modifiers
from ..effects.modifiers import Applied
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.registry import coming, odds, step
from ..runtime.scope import Scope
from ..schema.ruleset import Attack, Degree
from ..state.fight import Act, Step
from ..state.questions import Coming, Odds
from . import attacks, casualties, rerolls, rolls
from .attacks import Strike


class _Share(Strike):
    share: float
    dice: int  # How many times over the damage dice are rolled.
    shared: bool  # All the targets face one roll of them.


def _test(
    ref: Referee, act: Act, target: str, weapon: str, after: Sequence[Applied] = ()
) -> tuple[Scope, rolls.Test]:
    """The roll, and what its roller sees: for a save, `target` is the attacker."""
    attack, scope = attacks.aimed(ref, act, target, weapon)
    id = rolls.named(scope, f"attacks.{ref.rule(act).spec.attack}.roll", attack.roll)
    if ref.rules.file.rolls[id].by_target:
        scope.me, scope.target = scope.target, scope.me
    return scope, rolls.test(scope, id, after)


def _damage_dice(scope: Scope, attack: Attack, applied: list[Applied], times: int) -> str:
    assert scope.act
    what = scope.weapon["name"] if scope.weapon else scope.ref.label(scope.act)
    place = f"the damage of {scope.ref.name(scope.act.who)}'s {what}"
    plain = rolls.more_dice(place, scope.fill(attack.damage), applied)
    once = rolls.read(place, f"{plain}{rolls.extras(applied)}")
    return str(rolls.read(place, rolls.repeated(once, times)))


def _as_rolled(act: Act, degree: Degree) -> Act:
    """`act` as it would stand once its roll had come to this degree."""
    values = act.values | {"degree": degree.name}
    return msgspec.structs.replace(act, values=values, outcome="hit" if degree.hits else "miss")


def _mean_harm(
    ref: Referee,
    act: Act,
    target: str,
    weapon: str,
    made: rolls.Test,
    chances: dict[str, Fraction],
    used: list[Applied],
) -> float:
    harm, paid = 0.0, list[Applied]()
    for degree in made.roll.degrees:
        then = _as_rolled(act, degree)
        attack, scope = attacks.aimed(ref, then, target, weapon)
        share = degree.hits if degree.damage is None else scope(degree.damage)
        if not (share and chances[degree.name] and scope.fill(attack.damage)):
            continue
        applied = modifiers.applying(scope, "damage", after=used)
        totals = dice.distribution(_damage_dice(scope, attack, applied, degree.dice))
        dealt = [(max(0, floor(total * share)), float(p)) for total, p in totals.items()]
        types, paid = scope.fill(attack.type).split(), paid or applied
        taken = casualties.mean_taken(ref, ref.who(target), then, types, dealt)
        harm += float(chances[degree.name]) * taken
    used += paid
    return harm


@odds("strike")
def _odds(ref: Referee, act: Act) -> list[Odds]:
    found, used = [], list[Applied]()
    for target, weapon in attacks.strikes(ref, act):
        scope, made = _test(ref, act, target, weapon, used)
        chances, (_, aimed) = made.chances(), attacks.aimed(ref, act, target, weapon)
        hit = sum((chances[one.name] for one in made.roll.degrees if one.hits), Fraction())
        notes = [*map(rolls.in_words, made.applied)]
        riders = modifiers.applying(aimed, "damage", after=used)
        notes += [f"{rolls.in_words(one)} damage" for one in riders if one.borne]
        if len(chances) > 2:
            notes += [f"{name} {float(chance):.0%}" for name, chance in chances.items() if chance]
        doubts = modifiers.doubts(scope, made.id) + modifiers.doubts(aimed, "damage")
        if len(riders) < len(modifiers.applying(aimed, "damage")):
            doubts.append("more if the attack before it misses")
        used += made.applied
        plain = ref.rules.file.damage.step == casualties.plain_damage.name
        harm = _mean_harm(ref, act, target, weapon, made, chances, used) if plain else None
        roll = f"{made.name} {made}" if made.roll.by_target else str(made)
        label = ref.name(target) if act.targets[1:] else weapon
        found.append(Odds(label, roll, hit, notes, target, harm, doubts))
    return found


@attacks.aim.run_by
def _aim(ref: Referee, at: Step, data: Strike) -> None:
    act = ref.act_of(at)
    attacks.turn_to(act, at.target, data["weapon"])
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
    following = steps.instructions(degree.do, act.action, roller, act.id, on=other)
    ref.push(*modifiers.use(ref, made.applied), *outcome, *following)


@coming("strike.roll")
def _to_come(ref: Referee, at: Step) -> list[Coming]:
    act, data = ref.act_of(at), _roll.read(at)
    attack, scope = attacks.aimed(ref, act, at.target, data["weapon"] if data else "")
    damage = [Coming("", at.who, "damage", "if it hits")] if scope.fill(attack.damage) else []
    return [Coming("", at.who, f"at {ref.name(at.target)}"), *damage]


@step("strike.damage", _Share)
def _damage(ref: Referee, at: Step, data: _Share) -> None:
    act = ref.act_of(at)
    attack, scope = attacks.aimed(ref, act, at.target, data["weapon"])
    if not scope.fill(attack.damage):
        return
    applied, types = modifiers.applying(scope, "damage"), scope.fill(attack.type).split()
    notation, paid = _damage_dice(scope, attack, applied, data["dice"]), []
    # All who save against one effect face one roll of its damage.
    key = f"rolled {notation}"
    if (total := act.values.get(key)) is None:
        why = f"{data['weapon'] or ref.label(act)} damage"
        rolled = rerolls.roll(scope, ["damage"], notation, why)
        ref.log(f"Damage: {rolled}{rolls.working(applied)}.", "roll")
        total, paid = rolled.total, modifiers.use(ref, applied)
        if data["shared"]:
            act.values[key] = total
    amount = max(0, floor(total * data["share"]))
    if data["share"] != 1:
        ref.log(f"{show(total)} × {show(data['share'])} = {amount}.", "roll")
    ref.push(steps.damage(ref, at.target, amount, types, act.who, act.id), *paid)
