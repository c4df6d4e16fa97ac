"""What a ruleset's expressions can ask of the map. Off it, nothing is in the way."""

from ..effects import pools
from ..formulas.calls import function
from ..grid import hexes
from ..grid.field import View
from ..runtime.scope import Scope
from ..state.fight import Act, Combatant
from . import board, routes, shoving, walking
from .board import Spot

Where = Combatant | Spot | str | None
_CLEAR = View(True, 0, 0)


def _spot(scope: Scope, where: Where) -> Spot | None:
    if isinstance(where, Combatant):
        return board.spot(scope.ref, where, scope.act)
    return routes.spot_of(scope.ref, where)


def _spots(scope: Scope, one: Where, other: Where) -> tuple[Spot | None, Spot | None]:
    if type(one) is Combatant and type(other) is Combatant:
        return board.spot(scope.ref, one, scope.act), board.spot(scope.ref, other, scope.act)
    return _spot(scope, one), _spot(scope, other)


def _view(scope: Scope, one: Where, other: Where) -> View:
    field, (here, there) = scope.ref.field, _spots(scope, one, other)
    return board.view(field, here, there) if field and here and there else _CLEAR


@function("mapped")
def _mapped(scope: Scope, *listed: Where) -> bool:
    return scope.ref.field is not None and all(_spot(scope, one) for one in listed or [scope.me])


@function("distance")
def _distance(scope: Scope, one: Where, other: Where) -> int:
    if isinstance(one, Combatant) and isinstance(other, Combatant):
        return routes.apart(scope.ref, one, other, scope.act)
    here, there = _spot(scope, one), _spot(scope, other)
    return board.distance(here, there) if here and there else 0


@function("sight")
def _sight(scope: Scope, one: Where, other: Where) -> bool:
    return _view(scope, one, other).sight


@function("cover")
def _cover(scope: Scope, one: Where, other: Where) -> int:
    return _view(scope, one, other).cover


@function("between")
def _between(scope: Scope, one: Where, other: Where) -> int:
    return _view(scope, one, other).between


@function("angle")
def _angle(scope: Scope, one: Where, other: Where) -> float:
    here, there = _spots(scope, one, other)
    return board.angle(here, there) if here and there else 0


@function("hexside")
def _hexside(scope: Scope, one: Where, other: Where) -> str:
    return hexes.HEXSIDES[hexes.hexside(_angle(scope, one, other))]


@function("ground")
def _ground(scope: Scope, where: Where) -> str:
    field, here = scope.ref.field, _spot(scope, where)
    return field.ground.get(here.cell, "open") if field and here else "open"


@function("foes_within")
def _foes_within(scope: Scope, who: Combatant | None, reach: int, but: str = "") -> int:
    """Those with the condition `but` are not counted."""
    here = _spot(scope, who)
    if who is None or here is None:
        return 0
    return sum(
        other.side != who.side
        and board.distance(here, there) <= reach
        and not any(effect.name == but for effect in other.effects)
        for other, there in board.tokens(scope.ref)
    )


def _on_route(scope: Scope, act: Act | None, index: int | None) -> Where:
    who = scope.ref.find(act.who) if act else None
    if who is None or act is None or act.route is None or not act.route.path:
        return who
    path = act.route.path
    return board.at(
        scope.ref, who, path[min(act.route.at + 1, len(path) - 1) if index is None else index]
    )


@function("start")
def _start(scope: Scope, act: Act | None) -> Where:
    return _on_route(scope, act, 0)


@function("ahead")
def _ahead(scope: Scope, act: Act | None) -> Where:
    """The next hex of a move under way."""
    return _on_route(scope, act, None)


@function("end")
def _end(scope: Scope, act: Act | None) -> Where:
    return _on_route(scope, act, -1)


@function("closes")
def _closes(scope: Scope, act: Act | None, where: Where) -> float:
    """Hexes that a move gains on `where`. With no map, only one toward or away from someone can."""
    ref, gaps = scope.ref, act.route.gaps if act and act.route else {}
    if act and isinstance(where, Combatant) and where.id in gaps:
        was = routes.apart(ref, ref.who(act.who), where) or ref.rules.file.map.apart
        return was - gaps[where.id] / ref.rules.file.map.scale
    before, after = (_distance(scope, _on_route(scope, act, n), where) for n in (0, -1))
    return before - after


@function("along")
def _along(scope: Scope, one: Where, other: Where, count: int) -> str:
    """The hex so far from `one` on the way to `other`, and at most beside it."""
    here, there = _spot(scope, one), _spot(scope, other)
    if here is None or there is None:
        return ""
    way = shoving.line_to(here, there, max(0, int(count)), onto=False)[0]
    return hexes.name(way[-1] if way else here.cell)


@function("room_near")
def _room_near(scope: Scope, who: Combatant | None, where: Where) -> str:
    """The hex nearest to `where` in which `who` could stand."""
    there = _spot(scope, where)
    return board.nearest_room(scope.ref, who, there.cell) if who and there else ""


def _zoned(scope: Scope, id: str) -> set[int]:
    areas = (zone.area for zone in scope.ref.fight.zones if zone.name == id)
    return {cell for area in areas if area for cell in board.zone_cells(area)}


@function("in_zone", "condition")
def _in_zone(scope: Scope, where: Where, id: str) -> bool:
    here = _spot(scope, where)
    return here is not None and not _zoned(scope, id).isdisjoint(here.cells)


@function("crosses", "condition")
def _crosses(scope: Scope, one: Where, other: Where, id: str) -> bool:
    """Whether a zone lies between two, on both readings of the line."""
    here, there = _spot(scope, one), _spot(scope, other)
    if here is None or there is None or not (cells := _zoned(scope, id)):
        return False
    lines = hexes.lines(*board.nearest_cells(here, there))
    return not any(cells.isdisjoint(line) for line in lines)


def _places(scope: Scope, act: Act | None) -> list[Spot]:
    who = scope.ref.find(act.who) if act else None
    return (
        [board.at(scope.ref, who, p) for p in act.route.path] if who and act and act.route else []
    )


@function("passed")
def _passed(scope: Scope, act: Act | None, where: Where) -> bool:
    there = _spot(scope, where)
    return any(there and not set(one.cells).isdisjoint(there.cells) for one in _places(scope, act))


@function("straight")
def _straight(scope: Scope, act: Act | None) -> bool:
    """Whether a move goes no farther than the way from its start to its end."""
    cells = list(dict.fromkeys(one.cell for one in _places(scope, act)))
    return not cells or hexes.distance(cells[0], cells[-1]) == len(cells) - 1


@function("moved", about_someone=True)
def _moved(scope: Scope, who: Combatant | None) -> float:
    return pools.ledger(scope.ref, who, "turn").get(walking.MOVED, 0) if who else 0
