"""Keeps what is derived true between one step and the next."""

import msgspec

from ..editing import features, summons
from ..effects import derived, traits
from ..runtime.referee import UPKEEP, Referee
from ..state.fight import Combatant, Effect, Held, Weapon
from . import areas


class _Settled(msgspec.Struct):
    """How things stood when all was last settled. Most steps change none of it."""

    round: int
    scene: list[tuple[Combatant, list[Effect], list[Held], list[Weapon], str, str]]
    zones: list[Effect]
    pairs: object
    summons: bool = False
    # What has to be looked at after every step all the same.
    watched: list[Combatant] = []
    unsteady: bool = False


def _stands(ref: Referee, last: _Settled) -> bool:
    fight = ref.fight
    if last.unsteady or last.zones != fight.zones or last.round != fight.round:
        return False
    for who, effects, held, weapons, hex, out in last.scene:
        if who.effects != effects or who.hex != hex or who.out != out:
            return False
        if who.features is not held or who.weapons != weapons:
            return False
    for who in last.watched:
        if not derived.stands(ref, who):
            return False
    return not ref.has_areas or last.pairs == fight.pairs


def _settle(ref: Referee) -> None:
    last, fight = ref.settled, ref.fight
    if last and _stands(ref, last):
        return
    lingering = (last is None or last.summons) and summons.settle(ref)
    scene = [
        (who, who.effects[:], who.features, who.weapons[:], who.hex, who.out)
        for who in fight.combatants
    ]
    pairs = {pair: dict(facts) for pair, facts in fight.pairs.items()} if ref.has_areas else None
    now = ref.settled = _Settled(fight.round, scene, fight.zones[:], pairs, unsteady=lingering)
    areas.carry_riders(ref)
    if ref.has_areas:
        areas.settle(ref)
        now.unsteady = not areas.are_steady(ref)
    for who in fight.combatants:
        steady = traits.bearing(ref, who).known.get("steady")
        if steady is None or not (derived.armed_as_before if steady else derived.stands)(ref, who):
            lingers = (who.features or who.effects) and features.settle_lent(ref, who)
            derived.settle(ref, who)
            steady = derived.is_steady(ref, who)
            if lingers:
                now.unsteady = True
            else:
                traits.bearing(ref, who).known["steady"] = steady
        if not steady:
            now.watched.append(who)
        now.summons = now.summons or who.summoned is not None


UPKEEP.append(_settle)
