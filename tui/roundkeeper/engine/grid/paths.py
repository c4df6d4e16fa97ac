"""Every place that a token can get to, and the cheapest way there."""

import heapq
from functools import lru_cache
from itertools import pairwise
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
    seen = {start[0]}
    # Ties go to the path that was found first, which is the one that turns least.
    waiting: list[tuple[float, int, Pose, Pose]] = [(0, 0, start, start)]
    for count, turned in enumerate((1, -1, 2, -2, 3)[: 2 * gait.pivot], 1):
        waiting.append((0, count, (start[0], (start[1] + turned) % 6), start))
    count = len(waiting)
    while waiting:
        spent, _, pose, before = heapq.heappop(waiting)
        at, faces = pose
        if pose in done or (not gait.ways and at in seen and at != start[0]):
            continue
        done[pose] = spent
        seen.add(at)
        if pose != start:
            came[pose] = before
        if spent >= points or (at in sticky and at != start[0]):
            continue
        for way, least in gait.ways or everywhere:
            heading = (faces + way) % 6
            to = at + steps[heading]
            cost = costs.get(to)
            if cost is None or to in solid or (not gait.ways and to in seen):
                continue
            if (cost := spent + (cost if cost > least else least)) <= points:
                count += 1
                heapq.heappush(waiting, (cost, count, (to, faces if gait.ways else heading), pose))
        if turn and spent + turn <= points:
            for turned in (1, 5):
                if (other := (at, (faces + turned) % 6)) not in done:
                    count += 1
                    heapq.heappush(waiting, (spent + turn, count, other, pose))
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
    costs, found = entering(field, terrain, size), {}
    near = hexes.around(size - 1)
    waiting: list[tuple[float, int]] = sorted((0, goal + offset) for offset in near)
    while waiting:
        spent, at = heapq.heappop(waiting)
        if at not in found:
            found[at] = spent
            spent += costs.get(at, 1)
            for step in hexes.STEPS:
                if (to := at + step) in costs and to not in found:
                    heapq.heappush(waiting, (spent, to))
    return found
