"""What modifiers add to a melee or ranged hit: bonus damage, AP, half damage and Knockback."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from ...engine.base.errors import RuleError, unknown
from ...engine.base.text import show
from ...engine.combat.rolls import DIE
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.ruleset.loadouts import costs_something
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from . import d20, gear, targeting
from .declared import RIDERS, in_play
from .gear import Packet
from .weapons import Weapon, plain

# The mark that carries a hit's Knockback from its damage to its aftermath.
KNOCKBACK = "more knockback"


class Riders(msgspec.Struct, frozen=True):
    applied: list[Applied]
    bonus: list[tuple[str, Packet]]  # Each with its name.
    words: list[str]  # For the damage, the weapon's own AP included.
    knockback: int


def seen(ref: Referee, act: Act, weapon: Weapon, target: Combatant | None) -> Scope:
    return targeting.Aiming(
        ref, ref.find(act.who), target, act, ref.act(act.trigger), plain(weapon)
    )


def is_tech(ref: Referee, act: Act) -> bool:
    return ref.rule(act).spec.attack == "tech"


def of(
    ref: Referee,
    act: Act,
    weapon: Weapon,
    target: Combatant,
    result: str,
    after: Sequence[Applied] = (),
) -> Riders:
    """For a "hit", a "critical" or, since Reliable damage may follow it, a "miss"."""
    words = ["ap"] * weapon["ap"]
    if not in_play(ref, "damage") or is_tech(ref, act):
        return Riders([], [], words, 0)
    values = act.values | {"critical": result == "critical"}
    outcome = "miss" if result == "miss" else "hit"
    scope = seen(
        ref, replace(act, target=target.id, outcome=outcome, values=values), weapon, target
    )
    follows = targeting.follows(ref, act, weapon)
    applied = [
        one
        for one in modifiers.applying(scope, "damage", after=after)
        if _bears(one, weapon, outcome, follows)
    ]
    bonus = [(one.name, _packet(one, weapon)) for one in applied if _is_bonus(one)]
    words += [word for word in RIDERS if word not in words and modifiers.total(applied, word) > 0]
    return Riders(applied, bonus, words, int(modifiers.total(applied, "knockback")))


def _is_bonus(one: Applied) -> bool:
    return not one.unit or DIE.fullmatch(one.unit) is not None


def _bears(one: Applied, weapon: Weapon, outcome: str, follows: bool) -> bool:
    rule = one.borne[1].rule if one.borne else None
    if outcome == "miss":
        return one.unit in RIDERS and not (rule and costs_something(rule))
    if _is_bonus(one) and follows:
        return False
    # An attack that deals no damage gains some only from what names it.
    return bool(weapon["damage"] or one.unit == "knockback" or (rule and rule.of))


def _packet(one: Applied, weapon: Weapon) -> Packet:
    if one.type and one.type not in gear.DAMAGE_TYPES:
        raise RuleError(f"{one.name}: {unknown('damage type', one.type, gear.DAMAGE_TYPES)}")
    count = max(-d20.MOST_DICE, min(int(one.value), d20.MOST_DICE))
    notation = f"{count}{one.unit}" if one.unit else show(one.value)
    return Packet(notation, one.type or gear.main_type(weapon))


def named(riders: Riders) -> list[str]:
    bonus = [
        f"{name} {'+' * (packet.dice[0] != '-')}{packet.dice} {packet.type}"
        for name, packet in riders.bonus
    ]
    return bonus + [d20.named(one) for one in riders.applied if not _is_bonus(one)]


def use(ref: Referee, everyones: Iterable[Riders]) -> list[Step]:
    """One use covers all the targets of one damage roll."""
    once: dict[object, Applied] = {}
    for riders in everyones:
        for one in riders.applied:
            if one.borne:
                scope, borne = one.borne
                once[borne.holder.id, borne.place, borne.rule.each and scope.target] = one
    return modifiers.use(ref, once.values())
