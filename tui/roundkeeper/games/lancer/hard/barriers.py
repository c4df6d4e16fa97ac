"""What stands between two combatants: a Blinkshield's edge, a false wall, a shield of light."""

from ....engine.editing import summons
from ....engine.effects import nearness
from ....engine.formulas.calls import function
from ....engine.grid import hexes
from ....engine.maps import board, routes
from ....engine.maps.board import Spot
from ....engine.runtime.scope import Scope
from ....engine.state.fight import Act, Combatant


def _spot(scope: Scope, where: Combatant | str | None) -> Spot | None:
    if isinstance(where, str):
        return Spot(routes.on_map(scope.ref, where), 0, 1) if where and scope.ref.field else None
    return board.spot(scope.ref, where)


def _side(centre: Spot, reach: int, token: Spot) -> str:
    inside = {board.distance(centre, Spot(cell, 0, 1)) <= reach for cell in token.cells}
    return "astride" if len(inside) > 1 else "inside" if True in inside else "outside"


@function("lancer_side_of")
def _side_of(
    scope: Scope, centre: Combatant | str | None, reach: int, who: Combatant | None
) -> str:
    """'inside', 'outside' or 'astride' a Burst. With no map, by the range that is known."""
    middle, token = _spot(scope, centre), _spot(scope, who)
    if middle and token:
        return _side(middle, reach, token)
    if (
        isinstance(centre, Combatant)
        and who
        and nearness.within(scope.ref, centre, who, reach, scope.act)
    ):
        return "inside"
    return "outside"


@function("lancer_crosses")
def _crosses(scope: Scope, move: Act | None, centre: str, reach: int) -> bool:
    """Whether a move's route passes the edge of a Burst round a hex."""
    middle, who = _spot(scope, centre), scope.ref.find(move.who) if move else None
    if not (middle and who and move and move.route):
        return False
    spots = [board.at(scope.ref, who, place) for place in move.route.path]
    return len({board.distance(middle, one) <= reach for one in spots}) > 1


@function("lancer_screens")
def _screens(
    scope: Scope, wall: Combatant | None, one: Combatant | None, other: Combatant | None
) -> bool:
    """Whether every line between two passes through `wall`, or those of its name and owner."""
    ref = scope.ref
    here, there = board.spot(ref, one), board.spot(ref, other)
    owner = ref.find(wall.summoned.owner) if wall and wall.summoned else None
    if not (here and there and wall and wall.summoned and owner):
        return False
    pieces = [board.spot(ref, piece) for piece in summons.of(ref, owner, wall.summoned.kind)]
    shut = {cell for piece in pieces if piece for cell in piece.cells}
    return shut.isdisjoint([*here.cells, *there.cells]) and all(
        not shut.isdisjoint(line)
        for start in here.cells
        for end in there.cells
        for line in hexes.lines(start, end)
    )


@function("lancer_along")
def _along(scope: Scope, start: str, way: str, count: int) -> str:
    """The hex so far from `start` in a direction, if it is on the map and free."""
    ref, first = scope.ref, _spot(scope, start)
    if not (ref.field and first):
        return ""
    cell = first.cell + count * hexes.STEPS[hexes.FACINGS.index(way)]
    free = ref.field.ground.get(cell, "blocking") != "blocking" and not board.caught(ref, {cell})
    return hexes.name(cell) if free else ""
