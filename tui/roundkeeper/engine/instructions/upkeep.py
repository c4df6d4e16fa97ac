"""Keeps what is derived true between one step and the next."""

from ..editing import features, summons
from ..effects import derived
from ..runtime.referee import UPKEEP, Referee
from . import areas


def _settle(ref: Referee) -> None:
    summons.settle(ref)
    areas.carry_riders(ref)
    if ref.has_areas:
        areas.settle(ref)
    for who in ref.fight.combatants:
        if who.features or who.effects:
            features.settle_lent(ref, who)
        if who.features or who.changed or ref.rules.shifting:
            derived.settle(ref, who)


UPKEEP.append(_settle)
