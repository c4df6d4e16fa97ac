"""The exact chance and harm of an attack against each defence that its target could make."""

from typing import NamedTuple

import msgspec

from ...engine.actions import parts
from ...engine.base.text import show
from ...engine.combat import attacks
from ...engine.effects import modifiers
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import Odds
from . import arms, chances, defences, resisting, steadiness, strikes, wounds
from .chances import Throw
from .resisting import Resisting
from .rolls import Roll
from .shapes import marks


@registry.odds("age-of-magic.odds")
def _odds(ref: Referee, act: Act) -> list[Odds]:
    found, listed = [], attacks.strikes(ref, act)
    for number, (target, weapon) in enumerate(listed):
        for row in _one_strike(ref, strikes.turned(act, target, weapon)):
            row.target = target
            row.label += f", {weapon}" * bool(act.weapons[1:])
            row.label += f" at {ref.name(target)}" * bool(act.targets[1:])
            row.doubts += ["the odds leave out what the earlier blows will do"] * bool(number)
            found.append(row)
    return found


class Contest(NamedTuple):
    """An attack roll, and one of the rolls that it may have to beat."""

    label: str
    act: Act
    ours: Roll
    theirs: Roll
    ties: bool


def contests(ref: Referee, act: Act, attack: Roll) -> list[Contest]:
    """No reaction comes first. There is none for an advance that is met by an attack."""
    if advance := strikes.clash_with(ref, act):
        return [Contest("Both attack", act, attack, strikes.attack_roll(ref, advance), True)]
    if marks(act).get("defence") == defences.COUNTER:
        return []
    return [_against(ref, act, attack, ref.who(act.target), one) for one in _defences(ref, act)]


def _one_strike(ref: Referee, act: Act) -> list[Odds]:
    attack = strikes.attack_roll(ref, act)
    found = [_row(*one) for one in contests(ref, act, attack)]
    for row in found[1:]:
        row.instead = True
    found = found or [Odds("Both attack", f"{attack}, the higher hits", None, attack.parts)]
    if ref.dice_mode(ref.who(act.who)) == "off" and not attacks.harmless(ref, act):
        damage, guard = _blow(ref, act, attack)
        share = resisting.scale(ref).per_point
        margin = "half the margin" if share == 0.5 else f"{show(share)} × the margin"
        then = f", then ×{show(guard.times)}" if guard.times != 1 else ""
        roll = f"{damage} + {margin}; resists {show(guard.off)}{then}"
        found.append(Odds("Damage", roll, None, damage.parts))
    return found


def _blow(ref: Referee, act: Act, attack: Roll) -> tuple[Roll, Resisting]:
    """The damage roll of a hit with no margin, and what the target sets against it."""
    damage = strikes.damage_roll(ref, act, 0, attack.applied)
    place, type = marks(act).get("aim", wounds.USUAL_PLACE), arms.wielded(ref, act)["type"]
    return damage, resisting.of(ref, ref.who(act.target), place, type, act, damage.throw.mean)


def _defences(ref: Referee, act: Act) -> list[Act | None]:
    """The one made or, while the target can still choose, no reaction and each that is legal."""
    target = ref.who(act.target)
    begun = ref.act(act.id) is act and not any(
        at.act == act.id and at.kind in ("action.resolve", "age-of-magic.strike")
        for at in ref.fight.stack
    )
    if begun or "defence" in marks(act):
        return [defences.declared(ref, act, target)]
    found: list[Act | None] = [None]
    for rule in ref.rules.actions_of(target).values():
        if "defend" in rule.windows:
            defence, scope = parts.build(
                ref, target, rule, Part(rule.id), "reaction", "defend", act
            )
            if not parts.reason(scope, rule, defence):
                found.append(defence)
    return found


def _against(
    ref: Referee, act: Act, attack: Roll, target: Combatant, defence: Act | None
) -> Contest:
    if defence and "defence" not in marks(act):
        act = defended(ref, act, target, defence)
        attack = strikes.attack_roll(ref, act)
    label, theirs = (
        ref.label(defence) if defence else "No reaction",
        defences.roll(ref, target, defence, act),
    )
    return Contest(label, act, attack, theirs, ref.setting("ties_hit"))


def defended(ref: Referee, act: Act, target: Combatant, defence: Act) -> Act:
    """The attack as it would stand after this defence."""
    return msgspec.structs.replace(act, values=act.values | _after(ref, act, target, defence))


def _after(ref: Referee, act: Act, target: Combatant, defence: Act) -> dict[str, object]:
    """The facts once the target has defended. Its pivot brings the attacker into a front hex, and
    its step may undo that, or take it out of cover."""
    path, attacker = defence.route.path if defence.route else [], ref.who(act.who)
    if len(path) < 2 or not attacker.hex:
        return {"facing": "front"}
    moved = msgspec.structs.replace(target, hex=path[-1][0], facing=path[-1][1])
    scope = Scope(ref, attacker, moved, act)
    return {id: scope(fact.mapped) for id, fact in ref.rules.file.facts.items() if fact.mapped}


def _row(label: str, act: Act, ours: Roll, theirs: Roll, ties: bool) -> Odds:
    ref, lead = ours.scope.ref, ours.throw.less(theirs.throw)
    named = [*ours.parts, *(f"their {part}" for part in theirs.parts)]
    row = Odds(label, f"{ours} against {theirs}", chances.to_hit(lead, ties), named, harm=0)
    rolled, doubts = [ours, theirs], arms.range_doubts(ref, act)
    if not attacks.harmless(ref, act):
        damage, guard = _blow(ref, act, ours)
        past = damage.throw.less(Throw((), guard.off))
        levels = chances.by_wound(resisting.scale(ref), lead, ties, past, guard.times)
        row.harm = sum(level * chance for level, chance in enumerate(levels))
        rolled.append(damage)
        doubts += modifiers.doubts(guard.scope, *steadiness.RESISTING) if guard.scope else []
        if guard.taken and "amount" in ref.rules.formulas.marks_read:
            doubts.append("damage taken goes by an average roll")
    doubts += [doubt for roll in rolled for doubt in modifiers.doubts(roll.scope, *roll.hooks)]
    row.doubts = list(dict.fromkeys(doubts))
    return row
