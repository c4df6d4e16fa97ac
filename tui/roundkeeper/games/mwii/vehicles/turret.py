"""Turning a vehicle's turret, by an action or by firing it."""

from ....engine.grid.hexes import HEXSIDES
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.state.fight import Act, Combatant, Step
from .. import body, facing, hull
from ..common import mark


def _turn(ref: Referee, who: Combatant, way: int) -> None:
    who.stats["turret_facing"] = way
    mark(ref, who, hull.TURNED)
    ref.log(f"{who.name}'s turret turns to the {HEXSIDES[way]}.", "effect")


@step("mwii.turn-turret")
def _by_action(ref: Referee, at: Step) -> None:
    if body.is_vehicle(who := ref.who(at.who)):
        _turn(ref, who, HEXSIDES.index(ref.act_of(at).values["direction"]))


def swing(ref: Referee, who: Combatant, act: Act) -> None:
    """Ours: a turret that has not turned this round turns to the target as it fires."""
    if (way := facing.turret_for(ref, who, act)) != who.stats["turret_facing"]:
        _turn(ref, who, way)
