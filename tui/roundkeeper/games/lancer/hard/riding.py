"""Riders and passengers, who share the hex of the mech that carries them."""

from ....engine.formulas.calls import function
from ....engine.maps import board, walking
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.runtime.scope import Scope
from ....engine.state.fight import Combatant, Step


@function("lancer_load")
def _load(scope: Scope, carrier: Combatant | None) -> float:
    """The Sizes of all who ride on it."""
    riders = (
        who
        for who in scope.ref.fighting()
        if carrier and any((e.name, e.target) == ("riding", carrier.id) for e in who.effects)
    )
    return float(sum(who.stats["size"] for who in riders))


@step("lancer.step-down")
def _step_down(ref: Referee, at: Step) -> None:
    """To the nearest hex with room, unless it is leaving by a move of its own."""
    who = ref.who(at.who)
    here = board.spot(ref, who)
    if here is None or any(act.who == who.id and act.route for act in ref.fight.acts):
        return
    if (free := board.nearest_room(ref, who, here.cell)) and free != who.hex:
        board.put(ref, who, (free, who.facing))
        ref.log(f"{who.name} comes down in {who.hex}.", "effect")
        ref.push(*walking.shifted(ref, who))
