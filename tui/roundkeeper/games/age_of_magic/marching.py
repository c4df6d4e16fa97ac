"""Several Moves taken as one, which is allowed only where it comes to the same."""

from ...engine.formulas.calls import function
from ...engine.grid import hexes, paths
from ...engine.maps import board
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from . import arms, hexwork
from .shapes import carried

POINTS = 2  # Of each Move in a march.
_ANYWHERE = 2 * hexes.MOST


def menace(ref: Referee, foe: Combatant) -> int:
    """The hexes within which a foe might answer a Move, with anything that it carries."""
    if foe.features or foe.actions or arms.may_stretch(ref):
        return _ANYWHERE
    most = 1
    for weapon in carried(foe):
        far = weapon["missile"] or weapon["thrown"]
        most = max(most, weapon["reach"], (weapon["range"] or _ANYWHERE) if far else 0)
    return most


@function("run_by_app")
def _run_by_app(scope: Scope) -> bool:
    return scope.me is not None and scope.me.run_by == "app"


@function("unanswerable")
def _unanswerable(scope: Scope) -> bool:
    """The act's route keeps out of every foe's menace, and its maker's Moves are the usual ones."""
    ref, me, route = scope.ref, scope.me, scope.act.route if scope.act else None
    if me is None or route is None:
        return True
    move = ref.rules.action(me, "move")
    if move is None or move.cost != {"ap": 1} or hexwork.move_points(ref, me) != POINTS:
        return False
    cells = [hexes.named(hex) for hex, _ in route.path]
    for foe in ref.fighting():
        if foe.side != me.side:
            gap = route.gaps.get(foe.id, 0)
            if cells and foe.hex:
                there = hexes.named(foe.hex)
                gap = min([hexes.length(there - cell) for cell in cells])
            if gap <= menace(ref, foe):
                return False
    return not me.features


@function("moves_needed")
def _moves_needed(scope: Scope) -> int:
    """For the act's route. What one Move leaves of its points does not go on to the next."""
    ref, me, route = scope.ref, scope.me, scope.act.route if scope.act else None
    if not (me and route and ref.field):
        return 0
    costs, count, left = paths.entering(ref.field, board.terrain_costs(ref, me), 1), 0, 0.0
    for hex, _ in route.path[1:]:
        if (cost := costs.get(hexes.named(hex), _ANYWHERE)) > POINTS:
            return _ANYWHERE
        if cost > left:
            count, left = count + 1, POINTS
        left -= cost
    return count
