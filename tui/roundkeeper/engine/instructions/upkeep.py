"""Keeps what is derived true between one step and the next."""

from operator import attrgetter

import msgspec

from ..editing import features, summons
from ..effects import derived, traits
from ..runtime.referee import UPKEEP, Referee
from ..state.fight import Combatant, Effect
from . import areas

_STANDING = attrgetter("effects", "features", "hex", "out")


class _Settled(msgspec.Struct):
    """How things stood when all was last settled. Most steps change none of it."""

    round: int
    scene: list[tuple[object, ...]]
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
    for who in last.watched:
        if not derived.stands(ref, who):
            return False
    return not ref.has_areas or last.pairs == fight.pairs


def _settle(ref: Referee) -> None:
    last, fight = ref.settled, ref.fight
    if last and last.scene == list(map(_STANDING, fight.combatants)) and _stands(ref, last):
        return
    lingering = (last is None or last.summons) and summons.settle(ref)
    scene: list[tuple[object, ...]] = [
        (who.effects[:], who.features, who.hex, who.out) for who in fight.combatants
    ]
    pairs = {pair: dict(facts) for pair, facts in fight.pairs.items()} if ref.has_areas else None
    now = ref.settled = _Settled(fight.round, scene, fight.zones[:], pairs, unsteady=lingering)
    areas.carry_riders(ref)
    if ref.has_areas:
        areas.settle(ref)
        now.unsteady = not areas.are_steady(ref)
    for who in fight.combatants:
        steady = traits.bearing(ref, who).known.get("steady")
        if steady is None or not (steady or derived.stands(ref, who)):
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
