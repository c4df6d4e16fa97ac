"""Held fire on a map: who really has a shot, and the moments of a move at which to ask."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Route
from . import aiming, shots, strides, timing, weapons
from .common import me


def has_shot(ref: Referee, who: Combatant, target: Combatant) -> bool:
    names = [weapon["name"] for weapon in weapons.carried(who)]
    act = Act("fire", who.id, targets=[target.id], weapons=names, role=timing.HELD)
    return aiming.in_sight(ref, who, target, act) and any(
        not shot.held for shot in shots.of(ref, who, act)
    )


def under_way(ref: Referee, who: Combatant) -> Route | None:
    """The route that `who` is part of the way along."""
    for act in ref.fight.acts:
        route = strides.route_of(act)
        if act.who == who.id and route and 0 < route.at < len(route.path) - 1:
            return None if act.values.get("finished") else route
    return None


@contextmanager
def supposing(who: Combatant, route: Route, place: int) -> Iterator[None]:
    """Inside, the unit is at another place on its route, and has moved the hexes to match."""
    was = who.hex, who.facing, who.stats["hexes"]
    who.hex, who.facing = route.path[place]
    earlier = was[2] - strides.covered(route, route.at) if route.at else 0
    who.stats["hexes"] = earlier + strides.covered(route, place)
    try:
        yield
    finally:
        who.hex, who.facing, who.stats["hexes"] = was


@function("has_shot")
def _has_shot(scope: Scope) -> bool:
    """An offer in a friend's turn names the friend, and is good if there is any foe to shoot."""
    ref, who, target = scope.ref, me(scope), scope.target
    hostile = [target] if target and target.side != who.side else []
    foes = hostile or [other for other in ref.fighting() if other.side != who.side]
    return any(has_shot(ref, who, foe) for foe in foes)


@function("telling_moment")
def _telling_moment(scope: Scope) -> bool:
    """Part-way through a move, only the first and the last hex of a chance are worth asking at."""
    ref, who, mover = scope.ref, me(scope), scope.target
    route = under_way(ref, mover) if mover else None
    if mover is None or route is None or ref.turn is None or ref.turn.who != mover.id:
        return True
    for place in (route.at - 1, route.at + 1):
        with supposing(mover, route, place):
            if not has_shot(ref, who, mover):
                return True
    return False
