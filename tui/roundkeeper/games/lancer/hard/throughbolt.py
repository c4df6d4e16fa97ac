"""Throughbolt Rounds, whose attack starts some way along its line, whatever stands there."""

from ....engine.effects import modifiers
from ....engine.formulas.calls import function
from ....engine.grid import hexes
from ....engine.maps import board
from ....engine.runtime.scope import Scope
from .. import placing


@function("lancer_throughbolt")
def _is_chosen(scope: Scope) -> bool:
    return bool(scope.act and scope.act.values.get("throughbolt-rounds"))


@function("lancer_view_from")
def _view_from(scope: Scope, spaces: int) -> str:
    """The target's cover from so far along the line to it, or "blocked". Nothing with no map."""
    ref = scope.ref
    here, there = board.spot(ref, scope.me), board.spot(ref, scope.target)
    if not (ref.field and scope.me and scope.target and here and there):
        return ""
    start, end = board.nearest_cells(here, there)
    between = hexes.lines(start, end)[0]
    cover = 0
    if len(between) >= spaces:
        origin = between[int(spaces) - 1]
        if not board.view(ref.field, board.Spot(origin, 0, 1), there).sight:
            return "blocked"
        cover = placing.blast_cover(ref, scope.me, hexes.name(origin), scope.target)
    # Smoke and the like go with the target, wherever the shot starts.
    sheltered = scope.about(scope.target)
    sheltered.target = scope.me
    granted = (int(one.value) for one in modifiers.applying(sheltered, "cover"))
    return placing.COVERS[min(2, max([cover, *granted]))]
