"""Drone Commander's Invigorate: a pulse that runs in straight lines from ally to ally."""

from itertools import pairwise

from ....engine.effects import nearness
from ....engine.formulas.calls import function
from ....engine.grid import hexes
from ....engine.maps import board
from ....engine.runtime.scope import Scope
from ....engine.state.fight import Combatant


def _chain(scope: Scope) -> list[Combatant]:
    """Whoever sends the pulse, and then its targets in the order named."""
    ids = [scope.act.who, *scope.act.targets] if scope.act else []
    return [who for id in ids if (who := scope.ref.find(id))]


@function("lancer_pulse_trouble")
def _trouble(scope: Scope, reach: int) -> str:
    chain = _chain(scope)
    if len(chain) < 2:
        return "name an ally"
    if len(set(chain)) < len(chain):
        return "the pulse reaches each ally once, and never its sender"
    for last, one in pairwise(chain):
        if not nearness.related(one, "ally", chain[0]):
            return f"{one.name} is no ally"
        if nearness.within(scope.ref, last, one, reach) is False:
            return f"{one.name} is more than {reach} from {last.name}"
    return ""


@function("lancer_pulse_reaches")
def _reaches(scope: Scope, who: Combatant | None) -> bool:
    """Whether `who` is a target of the pulse or, on a map, stands in its path."""
    ref, chain = scope.ref, _chain(scope)
    if who in chain[1:]:
        return True
    here = board.spot(ref, who)
    for last, one in pairwise(chain):
        start, end = board.spot(ref, last), board.spot(ref, one)
        if here and start and end:
            path = hexes.lines(*board.nearest_cells(start, end))[0]
            if any(cell in path for cell in here.cells):
                return True
    return False
