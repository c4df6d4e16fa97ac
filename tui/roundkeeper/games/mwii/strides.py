"""A move along a route on the map: hex by hex where someone holds an action, else all at once."""

from operator import sub
from typing import NotRequired, TypedDict

from ...engine.effects import lasting, pools
from ...engine.grid import hexes
from ...engine.maps import board, routes, walking
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Route, Step
from . import body, ground, hull

# `from` is the place on the route at which the stretch under way began.
_Stride = TypedDict("_Stride", {"pause": bool, "from": NotRequired[int]})


def route_of(act: Act) -> Route | None:
    return act.route if act.route and act.route.path else None


def covered(route: Route, until: int) -> int:
    """The hexes from a route's start to its place `until`. Turning on the spot covers none."""
    cells = [hexes.named(hex) for hex, _ in route.path[: until + 1]]
    return sum(map(hexes.length, map(sub, cells[1:], cells)))


def pause(ref: Referee, who: Combatant, act: Act) -> int:
    """Where on its route it takes its action on the move: a hex in which it could stand."""
    assert act.route
    path = act.route.path
    last = len(path) - 1
    wanted = range(int(act.values["hexes"]) or last, last)
    return next((n for n in wanted if board.room(ref, who, [hexes.named(path[n][0])])), last)


def _stale(scope: Scope, who: Combatant, act: Act, route: Route) -> bool:
    moves = scope.ref.rule(act).spec.moves
    if route.path[0] != (who.hex, who.facing) or (
        moves and act.values["spent"] > scope(moves.points)
    ):
        return True
    on_the_way = {hex for hex, _ in route.path[1:]} - {who.hex}
    return not on_the_way.isdisjoint([other.hex for other in scope.ref.fighting()])


@step("mwii.set-off")
def set_off(ref: Referee, at: Step) -> None:
    """Since it was declared, the unit may have fallen or been slowed, or its way been blocked."""
    who, act = ref.who(at.who), ref.act_of(at)
    route, moves, scope = route_of(act), ref.rule(act).spec.moves, Scope.of(ref, act)
    if not (route and moves) or _down(ref, who):
        return
    if not act.forced and _stale(scope, who, act, route):
        goal, mapped = board.at(ref, who, route.path[-1]), routes.reach(scope, act, moves)
        if mapped:
            cost = mapped[1].cost
            cell, faces = min(
                [goal[:2]] if goal[:2] in cost else cost,
                key=lambda p: (hexes.distance(p[0], goal.cell), hexes.turns(p[1], goal.faces)),
            )
            free = not any(scope(least) for least in moves.ways.values())
            routes.follow(scope, act, moves, mapped[1], (cell, goal.faces if free else faces))
            if cell != goal.cell:
                ref.log(f"{who.name} can no longer reach {goal.place[0]}.")
    # Points that go on turns and hard ground; the hexes themselves are counted as it goes.
    pools.record(ref, who, "turn", "toil", act.values["spent"] - act.values["stepped"])


def _down(ref: Referee, who: Combatant) -> bool:
    if body.is_vehicle(who) and not hull.cruise(who):
        return True
    return bool(who.effects) and (
        lasting.has(ref, who, "prone") or lasting.has(ref, who, "immobile")
    )


@step("mwii.stride", _Stride)
def stride(ref: Referee, at: Step, data: _Stride) -> None:
    """It comes back after each stretch, to count the hexes and give holders their chance."""
    who, act = ref.who(at.who), ref.act_of(at)
    route = route_of(act)
    if route is None:
        return
    last = len(route.path) - 1
    until = pause(ref, who, act) if data["pause"] else last
    others = [other for other in ref.fighting() if other is not who]
    watched = "holding" in [effect.name for other in others for effect in other.effects]
    if (before := data.pop("from", None)) is not None:
        if route.at == before:
            return
        who.stats["hexes"] += covered(route, route.at) - covered(route, before)
        ground.settle(ref, who)
        # The end of a plain move has a window of its own.
        goes_on = route.at < until or "attack" in ref.tags(act)
        if watched and goes_on and board.room(ref, who, [hexes.named(who.hex)]):
            ref.push(*steps.event(ref, "mid-move", who.id, needs=who.id), at)
            return
    if route.at >= until or _down(ref, who):
        return
    ahead = route.path[route.at + 1][0]
    if who.stats["last_move"] != "jump" and not act.forced:
        for other in others:
            if other.hex == ahead != who.hex and other.side != who.side:
                ref.log(f"{who.name} stops in {who.hex}: {other.name} is in the way.")
                del route.path[route.at + 1 :]
                return
    data["from"] = route.at
    ref.push(*walking.walk(act, 1 if watched else until - route.at), at)
