"""Keeps what is derived true between one step and the next."""

import msgspec

from ..editing import features, summons
from ..effects import derived, traits
from ..runtime.referee import UPKEEP, Referee
from ..state.fight import Combatant, Effect
from . import areas


class _Settled(msgspec.Struct):
    """How things stood when all was last settled. Most steps change none of it."""

    scene: list[object]
    zones: list[Effect]
    pairs: object
    # What has to be looked at after every step all the same.
    watched: list[tuple[Combatant, derived.Watch]] = []
    summons: bool = False
    unsteady: bool = False


def _scene(ref: Referee) -> list[object]:
    fight, bearing = ref.fight, traits.bearing
    return [fight.round, *[(bearing(ref, who), who.hex, who.out) for who in fight.combatants]]


def _stands(ref: Referee, last: _Settled) -> bool:
    fight = ref.fight
    if last.unsteady or last.scene != _scene(ref) or last.zones != fight.zones:
        return False
    for who, watch in last.watched:
        if not watch.holds(who):
            return False
    return not ref.has_areas or last.pairs == fight.pairs


def _settle(ref: Referee) -> None:
    last, fight = ref.settled, ref.fight
    if last is None or last.summons:
        summons.settle(ref)
    if ref.settled and _stands(ref, ref.settled):
        return
    pairs = {pair: dict(facts) for pair, facts in fight.pairs.items()} if ref.has_areas else None
    now = ref.settled = _Settled(_scene(ref), fight.zones[:], pairs)
    areas.carry_riders(ref)
    if ref.has_areas:
        areas.settle(ref)
        now.unsteady = not areas.are_steady(ref)
    for who in fight.combatants:
        known = traits.bearing(ref, who).known
        watch: derived.Watch | None = known.get(derived.Watch)
        if watch is None or not watch.holds(who):
            if who.features or who.effects:
                features.settle_lent(ref, who)
            derived.settle(ref, who)
            watch = derived.watch(ref, who)
            if any(held.lent for held in who.features):
                now.unsteady = True  # One may be staying only until its action is over.
            else:
                traits.bearing(ref, who).known[derived.Watch] = watch
        if watch.asked or who.changed:
            now.watched.append((who, watch))
        now.summons = now.summons or who.summoned is not None


UPKEEP.append(_settle)
