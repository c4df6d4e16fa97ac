"""Plots the move that an action includes: hex by hex on a map, or as distances without one."""

from collections.abc import Iterator
from math import inf

from ..base.errors import Mistake
from ..base.text import show, tidy
from ..grid import hexes, paths
from ..grid.paths import Crowd, Gait, Pose, Reach
from ..runtime.referee import Referee
from ..runtime.scope import Scope, fact_of
from ..schema.ruleset import Moves
from ..state.commands import Part
from ..state.fight import Act, Combatant, Route
from . import board, hazards
from .board import Spot


def gait(scope: Scope, who: Combatant, moves: Moves) -> Gait:
    ways = [(hexes.HEXSIDES.index(way), scope(cost)) for way, cost in moves.ways.items()]
    return Gait(
        scope(moves.points),
        board.terrain_costs(scope.ref, who),
        max(scope(moves.step), 0.5),
        tuple((way, cost) for way, cost in ways if cost > 0),
        max(0, scope(moves.turn)),
        int(scope(moves.pivot)),
        bool(scope(moves.flies)),
        board.size(scope.ref, who),
    )


def turns_freely(scope: Scope, moves: Moves) -> bool:
    return not any(scope(cost) for cost in moves.ways.values())


def _around(ref: Referee, who: Combatant, start: Spot) -> list[tuple[int, Combatant, Spot]]:
    """The tokens in its way, each with its distance."""
    known = {} if ref.still is None else ref.still
    if (key := (_around, who, start)) not in known:
        others = board.obstacles(ref, who)
        known[key] = [(board.distance(start, there), other, there) for other, there in others]
    found: list[tuple[int, Combatant, Spot]] = known[key]
    return found


def crowd(scope: Scope, who: Combatant, moves: Moves, start: Spot, farthest: float = inf) -> Crowd:
    """Those too far off to matter are left out, so that the same search serves more often."""
    ref = scope.ref
    solid = board.walled(ref) if ref.fight.zones else set[int]()
    taken = set(solid)
    sticky: set[int] = set()
    for gap, other, there in _around(ref, who, start):
        if gap > farthest + 1:
            continue
        about = Scope(ref, who, other, scope.act, scope.trigger)
        taken.update(cells := there.cells)
        if not about(moves.through):
            solid.update(cells)
        if moves.stops and gap > 1 and about(moves.stops):
            sticky.update([cell + step for cell in cells for step in hexes.STEPS])
    return Crowd(frozenset(solid), frozenset(taken), frozenset(sticky))


def _shunning(ref: Referee, others: Crowd, start: Spot) -> Crowd:
    """It stops in no hazard unless it is deep in one, and steps into none that would strike it."""
    feared = hazards.dangers(ref).keys()
    if not feared.isdisjoint(start.cells):
        deep = all(start.cell + step in feared for step in hexes.STEPS)
        return (
            others if deep or start.size > 1 else others._replace(taken=others.taken.union(feared))
        )
    barred = hazards.dangers(ref, "entering").keys()
    return Crowd(others.solid.union(barred), others.taken.union(feared), others.sticky)


def reach(scope: Scope, act: Act, moves: Moves, wary: bool = False) -> tuple[Spot, Reach] | None:
    """Where the act starts from and all that it can get to, or None off the map.

    One that is `wary` keeps out of hazards, as opponents always do.
    """
    ref, who = scope.ref, scope.ref.who(act.who)
    route, act.route = act.route, None
    try:
        start = board.spot(ref, who, act)
        if start is None or ref.field is None:
            return None
        how = gait(scope, who, moves)
        farthest = how.points / min([cost for _, cost in how.ways] or [how.step])
        others = crowd(scope, who, moves, start, farthest) if how.points else _NOBODY
        if ref.fight.twists and (wary or who.run_by == "app"):
            others = _shunning(ref, others, start)
        return start, paths.reach(ref.field, start[:2], how, others)
    finally:
        act.route = route


_NOBODY = Crowd(frozenset(), frozenset(), frozenset())


def follow(scope: Scope, act: Act, moves: Moves, found: Reach, to: Pose) -> None:
    """Make the way to `to` the act's route."""
    # Where facing is free, the search keeps one facing for each hex.
    walked = to if to in found.cost else next(pose for pose in found.cost if pose[0] == to[0])
    path = found.path(walked) + [to] * (walked != to)
    act.route = Route([(hexes.name(cell), hexes.FACINGS[faces]) for cell, faces in path])
    stepped = len({cell for cell, _ in path}) - 1
    _mark(scope, act, moves, found.cost[walked], stepped, to[0] in found.stopped)


def _mark(scope: Scope, act: Act, moves: Moves, spent: float, stepped: int, stopped: bool) -> None:
    act.values.update(spent=tidy(spent), stepped=stepped, stopped=stopped)
    for id, formula in moves.sets.items():
        act.values[id] = scope(formula)


def endings(scope: Scope, act: Act, moves: Moves, found: Reach) -> Iterator[Pose]:
    """Each place at which the move may end, cheapest first, with the act's route set to it."""
    for pose in found.cost:
        follow(scope, act, moves, found, pose)
        if not _ends_badly(scope, act, moves):
            yield pose


def _ends_badly(scope: Scope, act: Act, moves: Moves) -> str:
    if act.values["stepped"] < scope(moves.least):
        return "no room to step"
    return next((scope.fill(need.reason) for need in moves.ends if not scope(need.test)), "")


def plot(scope: Scope, act: Act, moves: Moves | None, part: Part, aimed: bool) -> None:
    """Give `act` its route. One that the rules refuse holds the reason, and can be forced.

    An act that is not `aimed` yet cannot know where it must end.
    """
    asked = part.to or part.face or part.toward
    if moves is None:
        if asked:
            raise Mistake("that action does not move; leave out where to")
        return
    if not asked and not (scope.ref.field and aimed and (moves.ends or moves.least)):
        return
    spots = scope(moves.usual) if moves.usual and not asked else None
    if spots and not (scope.ref.fight.twists and _blunders(scope.ref, act, spots)):
        act.route = Route([spot.place for spot in spots])
        stepped = len({spot.cell for spot in spots}) - 1
        _mark(scope, act, moves, stepped, stepped, False)
        return
    mapped = reach(scope, act, moves)
    if mapped is None:
        if part.to or part.face:
            raise Mistake(f"{scope.ref.name(act.who)} is not on a map; say 'toward NAME' instead")
        if part.toward:
            _close_in(scope, act, moves, part)
        return
    start, found = mapped
    if part.to or part.face:
        safe = reach(scope, act, moves, wary=True) if scope.ref.fight.twists else None
        if safe and safe[1] is not found:  # The way round a hazard, if there is one.
            _to_hex(scope, act, moves, part, *safe)
            if act.route and not act.route.trouble:
                return
        _to_hex(scope, act, moves, part, start, found)
    elif part.toward:
        _toward(scope, act, moves, part, found)
    elif next(endings(scope, act, moves, found), None) is None:
        _stuck(scope, act, moves, found)


def _blunders(ref: Referee, act: Act, spots: list[Spot]) -> bool:
    """Whether an opponent would step into a hazard by this way."""
    feared = hazards.dangers(ref).keys()
    steps_in = spots[-1].cell != spots[0].cell and not feared.isdisjoint(spots[-1].cells)
    return steps_in and ref.who(act.who).run_by == "app"


def _stuck(scope: Scope, act: Act, moves: Moves, found: Reach) -> None:
    stepping = [pose for pose in found.cost if pose[0] != next(iter(found.cost))[0]]
    follow(scope, act, moves, found, (stepping or list(found.cost))[0])
    trouble = _ends_badly(scope, act, moves)
    follow(scope, act, moves, found, next(iter(found.cost)))
    assert act.route
    act.route.trouble = trouble


def _to_hex(scope: Scope, act: Act, moves: Moves, part: Part, start: Spot, found: Reach) -> None:
    ref = scope.ref
    cell = on_map(ref, part.to) if part.to else start.cell
    faces = hexes.FACINGS.index(hexes.facing(part.face)) if part.face else None
    if faces is not None and (cell, faces) in found.cost:
        poses = [(cell, faces)]
    else:
        poses = [pose for pose in found.cost if pose[0] == cell]
        if faces is not None and poses:
            poses = [(cell, faces)] if turns_freely(scope, moves) else []
    trouble = ""
    for pose in poses:
        follow(scope, act, moves, found, pose)
        if not (why := _ends_badly(scope, act, moves)):
            return
        trouble = trouble or why
    if not poses:
        end = Spot(cell, start.faces if faces is None else faces, start.size)
        act.route = Route([start.place, end.place])
        length = hexes.distance(start.cell, cell)
        _mark(scope, act, moves, length, length, False)
        there = f"{hexes.name(cell)}{f' facing {end.place[1]}' if part.face else ''}"
        free = cell == start.cell or board.room(ref, ref.who(act.who), [cell])
        points = show(scope(moves.points))
        trouble = (
            f"{there} is out of reach with {points} to move" if free else f"no room in {there}"
        )
    assert act.route
    act.route.trouble = trouble


def on_map(ref: Referee, word: str) -> int:
    cell = hexes.named(word)
    if ref.field is None:
        raise Mistake("this fight has no map; make one first")
    if cell not in ref.field.ground:
        corner = hexes.name(hexes.cell(ref.field.width - 1, ref.field.height - 1))
        raise Mistake(f"{hexes.name(cell)} is off the map; pick a hex from A1 to {corner}")
    return cell


def spot_of(ref: Referee, where: object) -> Spot | None:
    """Of a combatant, a hex or a place on a route. None off the map."""
    if isinstance(where, Combatant):
        return board.spot(ref, where)
    if isinstance(where, str):
        return Spot(on_map(ref, where), 0, 1) if where and ref.field else None
    return where if isinstance(where, Spot) else None


def _toward(scope: Scope, act: Act, moves: Moves, part: Part, found: Reach) -> None:
    ref, who = scope.ref, scope.ref.who(act.who)
    goal, size = board.spot(ref, ref.who(part.toward)), board.size(ref, who)
    if goal is None or ref.field is None:
        raise Mistake(f"{ref.name(part.toward)} is not on the map; place them first")
    round_walls = paths.walk_from(ref.field, board.terrain_costs(ref, who), size, goal.cell)

    def miss(pose: Pose) -> tuple[float, ...]:
        here = Spot(*pose, size)
        gap = board.distance(here, goal)
        away = round_walls.get(pose[0], gap + 1000) if gap > part.gap else 0
        return away, abs(gap - part.gap), abs(board.angle(here, goal)) // 31, found.cost[pose]

    for pose in sorted(found.cost, key=miss):
        follow(scope, act, moves, found, pose)
        if not _ends_badly(scope, act, moves):
            return
    _stuck(scope, act, moves, found)


def apart(ref: Referee, one: Combatant, other: Combatant, act: Act | None = None) -> int:
    """Hexes between two: on the map or, without one, as remembered."""
    if ref.field and (here := board.spot(ref, one, act)) and (there := board.spot(ref, other, act)):
        return board.distance(here, there)
    rule = ref.rules.file.map
    if not rule.distance:
        return 1
    return max(0, int(-(-fact_of(ref, one, other, rule.distance, act) // rule.scale)))


def _close_in(scope: Scope, act: Act, moves: Moves, part: Part) -> None:
    """With no map, foes lie roughly one way, so a move changes the distance to them all."""
    ref, who = scope.ref, scope.ref.who(act.who)
    rule, step = ref.rules.file.map, max(scope(moves.step), 0.5)
    goal, most = ref.who(part.toward), int(scope(moves.points) // step)
    now = apart(ref, who, goal, act) or rule.apart
    closer = max(-most, min(most, now - max(1, part.gap)))
    gaps: dict[str, float | int] = {}
    for other in ref.fighting():
        if other is goal or other.side != who.side:
            was = apart(ref, who, other, act) or rule.apart
            nearest = min(was, now - closer + (other is not goal))
            gaps[other.id] = max(was - closer, nearest) * rule.scale
    act.route = Route(gaps=gaps if rule.distance else {})
    _mark(scope, act, moves, abs(closer) * step, abs(closer), False)


def describe(ref: Referee, route: Route) -> str:
    if not route.path or route.path[0] == route.path[-1]:
        return ""
    (start, faced), (end, faces) = route.path[0], route.path[-1]
    words = [f"to {end}"] if end != start else []
    if ref.rules.file.map.facing and faces != faced:
        words.append(f"facing {faces.upper()}")
    return " ".join(words)
