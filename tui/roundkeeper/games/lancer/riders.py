"""What modifiers do to a hit: more damage, other types, AP, half damage and Knockback."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...engine.base import dice
from ...engine.base.errors import RuleError, unknown
from ...engine.base.text import show
from ...engine.combat import rolls
from ...engine.combat.rolls import DIE
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.ruleset.loadouts import costs_something
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Act, Combatant, Step
from . import d20, gear, targeting
from .aiming import Aiming, says
from .declared import RIDERS, in_play
from .weapons import Weapon, plain

# The mark that carries a hit's Knockback from its damage to its aftermath.
KNOCKBACK = "more knockback"
# The mark of a secondary attack that deals half damage.
HALVED = "deals half"
_ON_A_MISS = (*RIDERS, "reliable", "becomes")
_BASE = {"base": "", "base-d6": "d6"}


class Part(NamedTuple):
    """One roll of a weapon's damage. A payload holds it as a list."""

    dice: str
    type: str
    is_bonus: bool
    name: str = ""  # Of the modifier that adds it, which it does for some targets only.


class Riders(msgspec.Struct, frozen=True):
    applied: list[Applied]
    added: list[Part]
    words: list[str]  # For the damage, the weapon's own AP included.
    knockback: int
    reliable: int
    main: str  # The type of Reliable damage, and of a stated hit.
    overkill: bool


def seen(ref: Referee, act: Act, weapon: Weapon, target: Combatant | None) -> Aiming:
    return Aiming(ref, ref.find(act.who), target, act, ref.act(act.trigger), plain(weapon))


def is_tech(ref: Referee, act: Act) -> bool:
    return ref.rule(act).spec.attack == "tech"


def any_in_play(ref: Referee) -> bool:
    return in_play(ref, "damage") or in_play(ref, "tech-damage")


def on_a_miss(ref: Referee, act: Act, weapon: Weapon) -> bool:
    """Whether a miss might deal damage."""
    if weapon["reliable"] or not any_in_play(ref):
        return bool(weapon["reliable"])
    return (who := ref.find(act.who)) is None or "reliable" in modifiers.units(ref, who, "damage")


def of(
    ref: Referee,
    act: Act,
    weapon: Weapon,
    target: Combatant,
    result: str,
    after: Sequence[Applied] = (),
) -> Riders:
    """For a "hit", a "critical" or, since Reliable damage may follow it, a "miss"."""
    words, main = ["ap"] * weapon["ap"] + ["half"] * (HALVED in act.values), gear.main_type(weapon)
    tech, outcome = any_in_play(ref) and is_tech(ref, act), "miss" if result == "miss" else "hit"
    hook, listed = "tech-damage" if tech else "damage", []
    if modifiers.may_apply(ref, ref.find(act.who), hook):
        values = act.values | {"critical": result == "critical"}
        landed = replace(act, target=target.id, outcome=outcome, values=values)
        listed = modifiers.applying(seen(ref, landed, weapon, target), hook, after=after)
    main = "heat" if tech and not weapon["damage"] else main
    if not listed:
        return Riders([], [], words, 0, weapon["reliable"], main, weapon["overkill"])
    if tech:
        applied = listed * (outcome == "hit")
    else:
        no_bonus = targeting.follows(ref, act, weapon) or bool(says(listed, "no-bonus"))
        applied = [one for one in listed if _bears(one, weapon, outcome, no_bonus)]
    added = [_part(one, main, tech) for one in applied if _adds(one)]
    words += [word for word in RIDERS if word not in words and says(applied, word)]
    return Riders(
        applied,
        [_retyped(part, applied) for part in added],
        words,
        int(modifiers.total(applied, "knockback")),
        max([weapon["reliable"], *(int(one.value) for one in applied if one.unit == "reliable")]),
        _retyped(Part("", main, False), applied).type,
        weapon["overkill"] or bool(says(applied, "overkill")),
    )


def _is_bonus(one: Applied) -> bool:
    return not one.unit or DIE.fullmatch(one.unit) is not None


def _adds(one: Applied) -> bool:
    return one.unit in _BASE or _is_bonus(one)


def _bears(one: Applied, weapon: Weapon, outcome: str, no_bonus: bool) -> bool:
    rule = one.borne[1].rule if one.borne else None
    if outcome == "miss":
        return one.unit in _ON_A_MISS and not (rule and costs_something(rule))
    if no_bonus and (_is_bonus(one) or one.unit == "overkill-d6"):
        return False
    # An attack that deals no damage gains bonus damage only from what names it.
    return bool(weapon["damage"] or one.unit in ("knockback", *_BASE) or (rule and rule.of))


def _type_of(one: Applied, usual: str) -> str:
    if one.type and one.type not in gear.DAMAGE_TYPES:
        raise RuleError(f"{one.name}: {unknown('damage type', one.type, gear.DAMAGE_TYPES)}")
    return one.type or usual


def _part(one: Applied, main: str, tech: bool) -> Part:
    count, die = (
        max(-d20.MOST_DICE, min(int(one.value), d20.MOST_DICE)),
        _BASE.get(one.unit, one.unit),
    )
    notation = f"{count}{die}" if die else show(one.value)
    return Part(notation, _type_of(one, main), _is_bonus(one) and not tech, one.name)


def _retyped(part: Part, applied: Sequence[Applied]) -> Part:
    for unit in ("bonus-becomes", "becomes")[not part.is_bonus :]:
        if not says(applied, unit):
            continue
        fitting = [one for one in applied if one.unit == unit and one.value > 0]
        if unit != "becomes" or part.type in gear.PHYSICAL:
            best = max(fitting, key=lambda one: one.value)
            return part._replace(type=_type_of(best, part.type))
    return part


@lru_cache(maxsize=1024)
def own_parts(damage: str, bonus: str = "") -> tuple[Part, ...]:
    """A weapon that deals no damage deals no bonus damage either."""
    own = gear.packets(damage)
    more = gear.packets(bonus, own[0].type) if own else ()
    return (
        *(Part(*one, is_bonus=False) for one in own),
        *(Part(*one, is_bonus=True) for one in more),
    )


def parts(weapon: Weapon, bonus: str, riders: Riders) -> tuple[Part, ...]:
    """All that a hit with these riders rolls."""
    own, applied = own_parts(weapon["damage"], bonus), riders.applied
    if not applied:
        return own
    kept = (one for one in own if not says(applied, "no-bonus" if one.is_bonus else "no-base"))
    found = (*(_retyped(one, applied) for one in kept), *riders.added)
    if says(applied, "maximum"):
        return tuple(one._replace(dice=show(_most(one.dice))) for one in found)
    return _averaged(found) if says(applied, "average") else found


def _most(notation: str) -> float:
    parsed = dice.parse(notation)
    return parsed.bonus + sum(t.keep * (t.sides if t.sign > 0 else -1) for t in parsed.terms)


def _averaged(listed: Sequence[Part]) -> tuple[Part, ...]:
    """The sum is rounded up once, so that two d6s come to 7."""
    found, total = [], 0.0
    for one in listed:
        before, total = ceil(total), total + rolls.mean(one.dice)
        found.append(one._replace(dice=str(ceil(total) - before)))
    return tuple(found)


def unrolled(
    ref: Referee, act: Act, weapon: Weapon, target: Combatant | None
) -> tuple[Weapon, list[Applied]]:
    """Of the modifiers at `damage`, only one that takes the average bears on a save's damage."""
    if not (in_play(ref, "damage") and weapon["damage"]):
        return weapon, []
    listed = modifiers.applying(seen(ref, act, weapon, target), "damage")
    if not (used := [one for one in listed if one.unit == "average" and one.value > 0][:1]):
        return weapon, []
    fixed = weapon.copy()
    fixed["damage"] = ", ".join(
        f"{p.dice} {p.type}" for p in _averaged(own_parts(weapon["damage"]))
    )
    return fixed, used


def named(riders: Riders) -> list[str]:
    added = [
        f"{one.name} {'+' * (one.dice[0] != '-')}{one.dice} {one.type}" for one in riders.added
    ]
    return added + [d20.named(one) for one in riders.applied if not _adds(one)]


def use(ref: Referee, everyones: Iterable[Riders]) -> list[Step]:
    """One use covers all the targets of one damage roll."""
    once: dict[object, Applied] = {}
    for riders in everyones:
        for one in riders.applied:
            if one.borne:
                scope, borne = one.borne
                once[borne.holder.id, borne.place, borne.rule.each and scope.target] = one
    return modifiers.use(ref, once.values())
