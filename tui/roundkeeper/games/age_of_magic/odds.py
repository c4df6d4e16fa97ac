"""The exact chance of an attack against each defence that its target could make."""

import msgspec

from ...engine.actions import parts
from ...engine.base.text import show
from ...engine.combat import attacks
from ...engine.maps import board
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.state.commands import Part
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import Odds
from . import defences, hexwork, rolls, strikes, wounds
from .rolls import Roll
from .shapes import marks


@registry.odds("age-of-magic.odds")
def _odds(ref: Referee, act: Act) -> list[Odds]:
    target, attack = ref.who(act.target), strikes.attack_roll(ref, act)
    if advance := strikes.clash_with(ref, act):
        found = [_row("Both attack", attack, strikes.attack_roll(ref, advance), ties=True)]
    elif marks(act).get("defence") == defences.COUNTER:
        found = [Odds("Both attack", f"{attack}, the higher hits", None, attack.parts)]
    else:
        found = [_against(ref, act, attack, target, defence) for defence in _defences(ref, act)]
        for other in found[1:]:
            other.instead = True
    if ref.dice_mode(ref.who(act.who)) == "off" and not attacks.harmless(ref, act):
        damage = strikes.damage_roll(ref, act, 0)
        resists = wounds.resistance(ref, target, marks(act).get("aim", wounds.USUAL_PLACE))
        roll = f"{damage} + half the margin; resists {show(resists.basic)}"
        found.append(Odds("Damage", roll, None, damage.parts))
    return found


def _defences(ref: Referee, act: Act) -> list[Act | None]:
    """The one made or, while the target can still choose, no reaction and each that is legal."""
    target = ref.who(act.target)
    resolving = act.id and not any(
        at.kind == "action.resolve" and at.act == act.id for at in ref.fight.stack
    )
    if resolving or "defence" in marks(act):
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


def _against(ref: Referee, act: Act, attack: Roll, target: Combatant, defence: Act | None) -> Odds:
    if defence and "defence" not in marks(act):
        faced = msgspec.structs.replace(act)
        faced.values = act.values | {"facing": _facing_after(ref, act, target, defence)}
        attack = strikes.attack_roll(ref, faced)
    label = ref.label(defence) if defence else "No reaction"
    return _row(label, attack, defences.roll(ref, target, defence), ref.setting("ties_hit"))


def _facing_after(ref: Referee, act: Act, target: Combatant, defence: Act) -> str:
    """A defence's pivot brings the attacker into a front hex, though its step may undo that."""
    path, attacker = defence.route.path if defence.route else [], ref.who(act.who)
    if len(path) < 2 or not (blow := board.spot(ref, attacker, act)):
        return "front"
    end = board.at(ref, target, path[-1])
    return "front" if hexwork.side(blow.cell - end.cell, end.faces) == hexwork.FRONT else "flank"


def _row(label: str, ours: Roll, theirs: Roll, ties: bool) -> Odds:
    named = [*ours.parts, *(f"their {part}" for part in theirs.parts)]
    return Odds(label, f"{ours} against {theirs}", rolls.chance(ours, theirs, ties), named)
