"""The game's geometry: front hexes, and the steps that each maneuver may take."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from ...engine.grid import hexes, paths
from ...engine.grid.field import Field
from ...engine.maps import board
from ...engine.maps.board import Spot
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant

FRONT, FLANK, BEHIND = range(3)
FACINGS = ("front", "flank", "behind")  # As the fact has them.
_SIDES = (FRONT, FRONT, FLANK, BEHIND, FLANK, FRONT)
_PIVOTS = (0, 1, -1)
_STEP_POINTS = 2  # Of a maneuver's one step, which rough ground does not prevent.
Path = list[Spot]


@lru_cache(maxsize=16_384)
def askew(offset: int, faces: int) -> float:
    """The degrees between a facing and the way to a hex that is `offset` away."""
    return abs(hexes.angle(0, faces, offset))


@lru_cache(maxsize=16_384)
def side(offset: int, faces: int) -> int:
    return _SIDES[hexes.hexside(hexes.angle(0, faces, offset))]


def pivoted(here: Spot, cell: int) -> Path:
    """The least pivot that puts `cell` in front; nothing where one hexside is too little."""
    for turn in _PIVOTS:
        if side(cell - here.cell, faces := (here.faces + turn) % 6) == FRONT:
            return [here, Spot(here.cell, faces, 1)] if turn else [here]
    return []


class Stride(NamedTuple):
    side: int  # The target's side that the blow comes from.
    step: int
    faces: int


@lru_cache(maxsize=4096)
def strides(offset: int, faces: int, foe_faces: int, reach: int) -> list[Stride]:
    """Each advance on a foe `offset` away: round its side first, then the straightest."""
    found, centre = [], hexes.cell(0, hexes.MOST)
    for turn in _PIVOTS:
        facing = (faces + turn) % 6
        for way in _PIVOTS:
            step = hexes.STEPS[(facing + way) % 6]
            gap, left = hexes.distance(centre + step, centre + offset), offset - step
            if 0 < gap <= reach and side(left, facing) == FRONT:
                stride = Stride(side(-left, foe_faces), step, facing)
                found.append(((-stride.side, -gap, askew(left, facing), abs(turn)), stride))
    return [stride for _, stride in sorted(found, key=lambda entry: entry[0])]


class Floor:
    """The map as one figure finds it. An `attack` not yet begun counts as having stepped."""

    def __init__(
        self, ref: Referee, field: Field, who: Combatant, attack: Act | None = None
    ) -> None:
        self.field, self.who, self.terrain = field, who, board.terrain_costs(ref, who)
        self.costs = paths.entering(field, self.terrain, 1)
        self.taken = {hexes.named(one.hex): one for one in ref.fighting() if one.hex}
        self.taken.pop(hexes.named(who.hex), None)
        attacker = ref.find(attack.who) if attack and not attack.id else None
        if attacker and (there := board.spot(ref, attacker, attack)):
            self.taken.pop(hexes.named(attacker.hex), None)
            self.taken[there.cell] = attacker

    def free(self, cell: int, points: float = _STEP_POINTS) -> bool:
        return self.costs.get(cell, points + 1) <= points and cell not in self.taken

    def foes_beside(self, cell: int) -> int:
        near = (self.taken.get(cell + step) for step in hexes.STEPS)
        return sum(one.side != self.who.side and not one.hidden for one in near if one)

    def advance(self, cell: int, faces: int, foe: Spot, reach: int) -> Stride | None:
        if hexes.distance(cell, foe.cell) > reach + 1:
            return None
        for stride in strides(foe.cell - cell, faces, foe.faces, reach):
            to = cell + stride.step
            if self.free(to) and (reach == 1 or self.field.view(to, foe.cell).sight):
                return stride
        return None

    def dodge(self, here: Spot, blow: int, back: bool) -> Path:
        """Still facing the blow, beside as few foes as can be, and straight away from it."""
        gap = hexes.distance(here.cell, blow) + back
        facings = [(here.faces + turn) % 6 for turn in _PIVOTS]
        facings = [faces for faces in facings if side(blow - here.cell, faces) == FRONT]
        best = None
        for way, step in enumerate(hexes.STEPS):
            cell = here.cell + step
            if facings and hexes.distance(cell, blow) == gap and self.free(cell):
                faces = min(facings, key=lambda faces: askew(blow - cell, faces))
                rank = side(blow - cell, faces), self.foes_beside(cell)
                found = rank, -askew(blow - here.cell, way), Spot(cell, faces, 1)
                best = min(best or found, found)
        return [here, best[-1]] if best else []

    def moves(self, here: Spot, points: int) -> dict[int, tuple[int, ...]]:
        """Each hex that one Move gets to, with the hexes entered on the way."""
        found = _forward(self.costs, self.taken, here.cell, here.faces, points)
        for way in _PIVOTS:
            if self.free(cell := here.cell - hexes.STEPS[(here.faces + way) % 6], points):
                found[cell] = (cell,)
        return found


def _forward(
    costs: dict[int, float], taken: Container[int], start: int, faces: int, points: int
) -> dict[int, tuple[int, ...]]:
    ahead = [hexes.STEPS[(faces + way) % 6] for way in _PIVOTS]
    found: dict[int, tuple[int, ...]] = {}
    left, waiting = {start: float(points)}, [start]
    for at in waiting:
        for step in ahead:
            to = at + step
            rest = left[at] - costs[to] if to in costs and to not in taken else -1
            if rest >= 0 and rest > left.get(to, -1):
                left[to], found[to] = rest, (*found.get(at, ()), to)
                waiting += [to] * (rest > 0)
    return found


@lru_cache(maxsize=4096)
def open_moves(
    field: Field, terrain: tuple[tuple[str, float], ...], cell: int, faces: int, points: int
) -> list[tuple[int, tuple[int, ...]]]:
    """The Moves forward that there would be with nobody in the way."""
    return list(_forward(paths.entering(field, terrain, 1), (), cell, faces, points).items())


def move_points(ref: Referee, who: Combatant, act: Act | None = None) -> int:
    """Of one Move, as the ruleset has them."""
    rule = ref.rules.action(who, act.action if act else "move")
    if rule is None or rule.spec.moves is None:
        return 0
    return int(Scope(ref, who, None, act or Act("move", who.id))(rule.spec.moves.points))
