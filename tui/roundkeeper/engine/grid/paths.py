"""Every place that a token can get to, and the cheapest way there."""

import heapq
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

import msgspec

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
    if size == 1:
        return cells
    return frozenset(at - part for at in cells for part in hexes.footprint(size))


@lru_cache(maxsize=512)
def reach(field: Field, start: Pose, gait: Gait, crowd: Crowd) -> Reach:
    standing = entering(field, gait.terrain, gait.size)
    solid, taken, sticky = (_widened(cells, gait.size) for cells in crowd)
    costs: dict[int, float] = dict.fromkeys(field.ground, 1) if gait.flies else standing
    solid = frozenset() if gait.flies else solid
    points, steps, turn = gait.points, hexes.STEPS, gait.turn
    everywhere = [(way, gait.step) for way in range(6)]
    done: dict[Pose, float] = {}
    came: dict[Pose, Pose] = {}
    # The least offered so far, by pose or, where it turns as it goes, by cell.
    offered: dict[object, float] = {}
    first, ways, push, pop = start[0], gait.ways, heapq.heappush, heapq.heappop
    # Ties go to the path that was found first, which is the one that turns least.
    waiting: list[tuple[float, int, Pose, Pose]] = [(0, 0, start, start)]
    for count, turned in enumerate((1, -1, 2, -2, 3)[: 2 * gait.pivot], 1):
        waiting.append((0, count, (start[0], (start[1] + turned) % 6), start))
    count = len(waiting)
    while waiting:
        spent, _, pose, before = pop(waiting)
        at, faces = pose
        if pose in done or (not ways and at != first and spent > offered[at]):
            continue
        done[pose] = spent
        if pose != start:
            came[pose] = before
        if spent >= points or (at in sticky and at != first):
            continue
        for way, least in ways or everywhere:
            heading = (faces + way) % 6
            to = at + steps[heading]
            if (rough := costs.get(to)) is None or to in solid:
                continue
            cost, key = spent + (rough if rough > least else least), (to, faces) if ways else to
            if cost <= points and cost < offered.get(key, inf) and (ways or to != first):
                offered[key], count = cost, count + 1
                push(waiting, (cost, count, (to, faces if ways else heading), pose))
        if turn and (cost := spent + turn) <= points:
            for other in ((at, (faces + 1) % 6), (at, (faces - 1) % 6)):
                if cost < offered.get(other, inf) and (ways or at == first):
                    offered[other], count = cost, count + 1
                    push(waiting, (cost, count, other, pose))
    stops = {
        pose: spent
        for pose, spent in done.items()
        if pose[0] == start[0] or (pose[0] in standing and pose[0] not in taken)
    }
    return Reach(stops, came, sticky - {start[0]})


@lru_cache(maxsize=512)
def walk_from(
    field: Field, terrain: tuple[tuple[str, float], ...], size: int, goal: int
) -> dict[int, float]:
    """The points from every hex to `goal` with nobody in the way, to find the way round walls."""
    costs, found = entering(field, terrain, size), {goal + by: 0.0 for by in hexes.around(size - 1)}
    # What a step costs is known from the hex that it leaves, so the first way found is the best.
    waiting = sorted((costs.get(at, 1), at) for at in found)
    while waiting:
        spent, at = heapq.heappop(waiting)
        for step in hexes.STEPS:
            if (to := at + step) in costs and to not in found:
                found[to] = spent
                heapq.heappush(waiting, (spent + costs[to], to))
    return found
