"""What an attack must roll, and its chance before it is made."""

from fractions import Fraction

import msgspec

from ...engine.effects import lasting, modifiers
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant
from ...engine.state.questions import Odds
from . import checks, gear, targeting
from .d20 import Throw
from .weapons import Weapon, plain


def is_tech(ref: Referee, act: Act) -> bool:
    return ref.rule(act).spec.attack == "tech"


def is_willing(ref: Referee, act: Act, target: Combatant) -> bool:
    """An Invade on an ally needs no roll and is no attack."""
    return "invade" in ref.rule(act).tags and target.side == ref.who(act.who).side


def throw_at(ref: Referee, act: Act, weapon: Weapon, target: Combatant) -> tuple[Throw, str]:
    """The roll, and the name and figure of the defence that it must meet."""
    tech = is_tech(ref, act)
    style = "tech" if tech else "melee" if weapon["type"] == "melee" else "ranged"
    scope = Scope(ref, ref.who(act.who), target, act, weapon=plain(weapon))
    if tech or weapon["smart"]:
        name, needs = "E-Defense", target.stats["edef"] or gear.figure(ref, "smart_edef")
    else:
        name, needs = "Evasion", target.stats["evasion"]
        if lasting.has(ref, target, "stunned"):
            needs = min(needs, gear.figure(ref, "stunned_evasion"))
    return Throw(modifiers.applying(scope, style, "attack"), needs), f"{name} {needs}"


@registry.odds("lancer.attack")
def _attack(ref: Referee, act: Act) -> list[Odds]:
    found, shot_at = [], set()
    lock_spent = msgspec.structs.replace(act, values=act.values | {"keep_lock": True})
    for weapon, targets in targeting.shots(ref, act):
        for target in map(ref.who, targets):
            label = f"{weapon['name']} at {target.name}"
            if is_willing(ref, act, target):
                found.append(Odds(label, "no roll on a willing ally", Fraction(1)))
                continue
            seen = lock_spent if target.id in shot_at else act
            shot_at.add(target.id)
            throw, defence = throw_at(ref, seen, weapon, target)
            chance, reasons = throw.chance, throw.reasons
            if lasting.has(ref, target, "invisible"):
                least = gear.figure(ref, "invisible")
                chance *= Fraction(7 - least, 6)
                reasons.append(f"Invisible: first {least}+ on a d6")
            harm = f"; {weapon['damage']}" if weapon["damage"] else ""
            found.append(Odds(label, f"{throw.notation} vs {defence}{harm}", chance, reasons))
    return found


@registry.odds("lancer.force-saves")
def _saves(ref: Referee, act: Act) -> list[Odds]:
    """The chance shown is that of the target failing."""
    weapon, needs = gear.weapon_for(ref, act, ""), ref.who(act.who).stats["save_target"]
    skill, found = weapon["save"], []
    for target in map(ref.who, targeting.everyone(ref, act)):
        throw = checks.throw_for(ref, target, skill, needs)
        chance = Fraction(1) if checks.helpless(ref, target, skill) else 1 - throw.chance
        label = f"{target.name} fails its {skill.capitalize()} save"
        found.append(Odds(label, f"{throw.notation} vs {needs}", chance, throw.reasons))
    return found
