"""What a ruleset's expressions can ask of the map. Off it, nothing is in the way."""

from ..formulas.calls import function
from ..grid import hexes
from ..grid.field import View
from ..runtime.scope import Scope
from ..state.fight import Act, Combatant
from . import board, routes
from .board import Spot

Where = Combatant | Spot | str | None
_CLEAR = View(True, 0, 0)


def _spot(scope: Scope, where: Where) -> Spot | None:
    if isinstance(where, str):
        return Spot(routes.on_map(scope.ref, where), 0, 1) if where and scope.ref.field else None
    return where if isinstance(where, Spot) else board.spot(scope.ref, where, scope.act)


def _view(scope: Scope, one: Where, other: Where) -> View:
    field, here, there = scope.ref.field, _spot(scope, one), _spot(scope, other)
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
    here, there = _spot(scope, one), _spot(scope, other)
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
