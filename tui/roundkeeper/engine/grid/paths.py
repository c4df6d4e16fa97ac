"""Every place that a token can get to, and the cheapest way there."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from . import hexes
from .field import Field

Pose = tuple[int, int]  # A cell and a facing.


class Gait(msgspec.Struct, frozen=True):
    """How one token moves in one action, with every formula worked out."""

    points: float
    terrain: tuple[tuple[str, float], ...]  # The points to enter each; 0 where it cannot.
    step: float
    ways: tuple[tuple[int, float], ...]  # By hexside. With none, it turns to face as it goes.
    turn: float  # Points a hexside; 0 where it cannot turn on the way.
    pivot: int
    flies: bool
    size: int


class Crowd(NamedTuple):
    """The hexes of the other tokens."""

    solid: frozenset[int]  # Cannot be passed through.
    taken: frozenset[int]  # Cannot be stopped in.
    sticky: frozenset[int]  # Entering one ends the move.


class Reach(msgspec.Struct, frozen=True):
    cost: dict[Pose, float]  # Where it can stop, cheapest first.
    came: dict[Pose, Pose]
    stopped: frozenset[int]

    def path(self, to: Pose) -> list[Pose]:
        """From the start; turns on the spot are folded into the step after them."""
        poses = [to]
        while poses[-1] in self.came:
            poses.append(self.came[poses[-1]])
        poses.reverse()
        entered = [pose for before, pose in pairwise(poses) if pose[0] != before[0]]
        found = [poses[0], *entered]
        return found if found[-1] == to else [*found, to]


@lru_cache(maxsize=32)
def entering(field: Field, terrain: tuple[tuple[str, float], ...], size: int) -> dict[int, float]:
    """The points to enter each hex in which a token of this size fits."""
    costs = dict(terrain)
    single = {at: costs[ground] for at, ground in field.ground.items() if costs[ground]}
    if size == 1:
        return single
    body = hexes.footprint(size)
    return {
        at: max(single[at + part] for part in body)
        for at in single
        if all(at + part in single for part in body)
    }


def _widened(cells: frozenset[int], size: int) -> frozenset[int]:
    return frozenset(at - part for at in cells for part in hexes.footprint(size))


# What it costs, the number under which the cheapest way there is kept, and where it leads.
_Edge = tuple[float, int, Pose]
_ANY_WAY = 6  # In place of a facing in that number, for a token that turns as it goes.


class _Edges(dict[Pose, list[_Edge]]):
    """From each pose on an empty field, worked out when it is first asked for."""

    def __init__(self, field: Field, gait: Gait) -> None:
        self.gait, self.standing = gait, entering(field, gait.terrain, gait.size)
        self._costs = self.standing
        if gait.flies:
            self._costs = dict.fromkeys(field.ground, 1)

    def __missing__(self, pose: Pose) -> list[_Edge]:
        (at, faces), ways, found = pose, self.gait.ways, []
        for way, least in ways or [(way, self.gait.step) for way in range(6)]:
            heading = (faces + way) % 6
            if rough := self._costs.get(to := at + hexes.STEPS[heading]):
                key = 8 * to + (faces if ways else _ANY_WAY)
                found.append((max(least, rough), key, (to, faces if ways else heading)))
        self[pose] = found = found + self.turns(pose) if ways else found
        return found

    def turns(self, pose: Pose) -> list[_Edge]:
        (at, faces), cost = pose, self.gait.turn
        sides = ((faces + 1) % 6, (faces - 1) % 6) if cost else ()
        return [(cost, 8 * at + side, (at, side)) for side in sides]


_edges = lru_cache(maxsize=32)(_Edges)


@lru_cache(maxsize=1024)
def reach(field: Field, start: Pose, gait: Gait, crowd: Crowd) -> Reach:
    edges = _edges(field, replace(gait, points=0, pivot=0))
    solid, taken, sticky = crowd if gait.size == 1 else (_widened(c, gait.size) for c in crowd)
    first, points, free, standing = start[0], gait.points, not gait.ways, edges.standing
    sticky, shut = sticky - {first}, () if gait.flies else solid - {first}
    # The least offered so far. Nothing beats what is offered for a hex that it cannot enter.
    sides = (_ANY_WAY,) if free else range(6)
    offered: dict[int, float] = {8 * at + side: -1 for at in shut for side in sides}
    offered[8 * first + _ANY_WAY] = -1
    # By cost. Ties go to the path that was found first, which is the one that turns least.
    waiting: dict[float, list[tuple[int, Pose, Pose]]] = {0: []}
    for turned in (0, 1, -1, 2, -2, 3)[: 1 + 2 * gait.pivot]:
        faces = (start[1] + turned) % 6
        offered[8 * first + faces] = 0
        waiting[0].append((8 * first + faces, (first, faces), start))
    stops: dict[Pose, float] = {}
    came: dict[Pose, Pose] = {}
    while waiting:
        for key, pose, before in waiting.pop(spent := min(waiting)):
            if offered[key] < spent:
                continue
            came[pose], at = before, pose[0]
            if at == first or (at in standing and at not in taken):
                stops[pose] = spent
            if spent >= points or at in sticky:
                continue
            onward = edges[pose] + edges.turns(pose) if free and at == first else edges[pose]
            for more, key, to in onward:
                if (cost := spent + more) <= points and (key not in offered or cost < offered[key]):
                    offered[key] = cost
                    if cost in waiting:
                        waiting[cost].append((key, to, pose))
                    else:
                        waiting[cost] = [(key, to, pose)]
    del came[start]
    return Reach(stops, came, sticky)


@lru_cache(maxsize=512)
def walk_from(
    field: Field, terrain: tuple[tuple[str, float], ...], size: int, goal: int
) -> dict[int, float]:
    """The points from every hex to `goal` with nobody in the way, to find the way round walls."""
    costs, found = entering(field, terrain, size), {goal + by: 0.0 for by in hexes.around(size - 1)}
    # What a step costs is known from the hex that it leaves, so the first way found is the best.
    beside, waiting = _beside(field, terrain, size), defaultdict[float, list[int]](list)
    for at in found:
        waiting[costs.get(at, 1)].append(at)
    while waiting:
        for at in sorted(waiting.pop(spent := min(waiting))):
            for to in beside.get(at) or [at + by for by in hexes.STEPS if at + by in costs]:
                if to not in found:
                    found[to] = spent
                    waiting[spent + costs[to]].append(to)
    return found


@lru_cache(maxsize=32)
def _beside(
    field: Field, terrain: tuple[tuple[str, float], ...], size: int
) -> dict[int, list[int]]:
    costs = entering(field, terrain, size)
    return {at: [at + by for by in hexes.STEPS if at + by in costs] for at in costs}
