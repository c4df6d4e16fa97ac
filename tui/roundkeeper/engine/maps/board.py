"""Tokens on the field: where each is, what lies between two, and who is in an area."""

from collections.abc import Iterable, Set
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..effects import lasting
from ..grid import hexes, paths
from ..grid.field import Field, View
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state.fight import Act, Area, Combatant, Place
from . import sites

LARGEST = 9
_FACES = {name: index for index, name in enumerate(hexes.FACINGS)} | {"": 0}


class Spot(NamedTuple):
    cell: int
    faces: int
    size: int

    @property
    def cells(self) -> list[int]:
        if self.size == 1:
            return [self.cell]
        return [self.cell + part for part in hexes.footprint(self.size)]

    @property
    def place(self) -> Place:
        return hexes.name(self.cell), hexes.FACINGS[self.faces]


@lru_cache(maxsize=8192)
def _spot(hex: str, facing: str, size: float) -> Spot:
    return Spot(hexes.named(hex), _FACES[facing], max(1, min(LARGEST, int(size))))


def at(ref: Referee, who: Combatant, place: Place) -> Spot:
    return _spot(*place, who.stats.get(ref.rules.file.map.size, 1))


def size(ref: Referee, who: Combatant) -> int:
    return _spot("A1", "", who.stats.get(ref.rules.file.map.size, 1)).size


def spot(ref: Referee, who: Combatant | None, act: Act | None = None) -> Spot | None:
    """Where `who` is or, for an act not yet begun, where it will be. None off the map."""
    if who is None or not who.hex or ref.field is None:
        return None
    plans = act and act.who == who.id and (act.route or ref.declares)
    if plans and (route := ref.planned(who, act)) and route.path:
        return at(ref, who, route.path[-1])
    return _spot(who.hex, who.facing, who.stats.get(ref.rules.file.map.size, 1))


def tokens(ref: Referee) -> list[tuple[Combatant, Spot]]:
    size, now = ref.rules.file.map.size, ref.fight.round
    return [
        (who, _spot(who.hex, who.facing, who.stats.get(size, 1)))
        for who in (ref.fight.combatants if ref.field else ())
        if who.hex and not who.out and who.arrives <= now
    ]


def nearest_cells(one: Spot, other: Spot) -> tuple[int, int]:
    if one.size == other.size == 1:
        return one.cell, other.cell
    here, there = hexes.nearest_parts(other.cell - one.cell, one.size, other.size)
    return one.cell + here, other.cell + there


def distance(one: Spot, other: Spot) -> int:
    if one.size == 1 == other.size:
        return hexes.length(other.cell - one.cell)
    here, there = nearest_cells(one, other)
    return hexes.length(there - here)


def angle(one: Spot, other: Spot) -> float:
    if one.size == 1 == other.size:
        return hexes.angle(one.cell, one.faces, other.cell)
    start, end = nearest_cells(one, other)
    return hexes.angle(start, one.faces, end)


def view(field: Field, one: Spot, other: Spot) -> View:
    """The best that any hex of one token has of any hex of the other."""
    if one.size == other.size == 1:
        return field.view(one.cell, other.cell)
    return _widest_view(field, one.cell, one.size, other.cell, other.size)


@lru_cache(maxsize=50_000)
def _widest_view(field: Field, start: int, size: int, end: int, end_size: int) -> View:
    one, other = Spot(start, 0, size), Spot(end, 0, end_size)
    views = []
    for a, b in product(one.cells, other.cells):
        if b in field.ground:
            views.append(seen := field.view(a, b))
            if seen == (True, 0, 0):
                return seen  # None could be better.
    return min(views, key=lambda seen: (not seen.sight, seen.cover, seen.between))


def terrain_costs(ref: Referee, who: Combatant) -> tuple[tuple[str, float], ...]:
    known = {} if ref.still is None else ref.still
    if (found := known.get((who, terrain_costs))) is None:
        scope, terrain = Scope(ref, who), ref.rules.terrain
        found = known[who, terrain_costs] = tuple([(id, scope(terrain[id].cost)) for id in terrain])
    costs: tuple[tuple[str, float], ...] = found
    return costs


def obstacles(ref: Referee, who: Combatant) -> list[tuple[Combatant, Spot]]:
    """The tokens that are in the way of `who`."""
    if who.effects and lasting.intangible(ref, who):
        return []
    size, now = ref.rules.file.map.size, ref.fight.round
    return [
        (other, _spot(other.hex, other.facing, other.stats.get(size, 1)))
        for other in (ref.fight.combatants if ref.field else ())
        if other.hex and not other.out and other.arrives <= now and other is not who
        if not (other.effects and lasting.intangible(ref, other))
    ]


def walled(ref: Referee) -> set[int]:
    """The cells of the zones that nobody can enter."""
    areas = (zone.area for zone in ref.fight.zones if zone.area and zone.area.solid)
    return {cell for area in areas for cell in zone_cells(area)}


def zone_cells(area: Area) -> frozenset[int]:
    return _zone_cells(area.hex, area.within, *area.hexes)


@lru_cache(maxsize=256)
def _zone_cells(centre: str, within: int, *named: str) -> frozenset[int]:
    if named:
        return frozenset(map(hexes.named, named))
    return frozenset(hexes.named(centre) + step for step in hexes.around(min(within, hexes.MOST)))


def room(ref: Referee, who: Combatant, cells: Iterable[int], alone: bool = False) -> list[int]:
    """Those of `cells` in which `who` could stand now or, if `alone`, share with no token."""
    if ref.field is None:
        return []
    others = [one for one in tokens(ref) if one[0] is not who] if alone else obstacles(ref, who)
    taken = {there.cell for _, there in others}
    for _, there in others:
        if there.size > 1:
            taken.update(there.cells)
    if ref.fight.zones:
        taken |= walled(ref) - set(here.cells if (here := spot(ref, who)) else ())
    if (across := size(ref, who)) == 1:
        ground, scope, terrain = ref.field.ground, Scope(ref, who), ref.rules.terrain
        free = [cell for cell in cells if cell in ground and cell not in taken]
        barred = [id for id in {ground[cell] for cell in free} if not scope(terrain[id].cost)]
        return [cell for cell in free if ground[cell] not in barred] if barred else free
    able, body = paths.entering(ref.field, terrain_costs(ref, who), across), hexes.footprint(across)
    return [c for c in cells if c in able and taken.isdisjoint([c + part for part in body])]


def fits(ref: Referee, who: Combatant, cell: int) -> bool:
    """Whether there is `room` in this one. Among tokens of one hex, an empty one is soon seen."""
    field, name, stat = ref.field, hexes.name(cell), ref.rules.file.map.size
    if field is None or cell not in field.ground:
        return False
    near = [one for one in ref.fight.combatants if one.hex == name or one.stats.get(stat, 1) > 1]
    if near or ref.fight.zones:
        return bool(room(ref, who, [cell]))
    return bool(Scope(ref, who)(ref.rules.terrain[field.ground[cell]].cost))


def put(ref: Referee, who: Combatant, place: Place) -> None:
    """What the GM had said about range or cover gives way to the map once a token moves."""
    turning, (who.hex, who.facing) = who.hex == place[0], place
    for pair, facts in ref.fight.pairs.items():
        if who.id in pair.split(">")[turning:]:
            for id in [id for id in facts if id in ref.rules.mapped_facts]:
                del facts[id]


def deploy(ref: Referee) -> None:
    """Give a hex to whoever has none or arrives on someone: players west, others east."""
    field = ref.field
    if field is None:
        return
    for who in ref.fighting():
        wanted = hexes.named(who.hex) if who.hex else None
        arriving = who.arrives == ref.fight.round and not who.turns_begun
        if wanted in field.ground and not arriving:
            who.facing = who.facing or ("e" if who.side == ref.home_side else "w")
            continue
        home = who.side == ref.home_side
        edge = hexes.cell(0 if home else field.width - 1, field.height // 2)
        goal = edge if wanted is None else wanted
        cells = _outward(field, goal, wanted is None)[:]
        if wanted is None and (way_in := sites.entrance(ref, who)):
            cells.sort(key=lambda c: (c not in way_in.cells, hexes.distance(c, way_in.centre)))
        free = room(ref, who, cells)
        put(ref, who, (hexes.name(free[0]) if free else "", who.facing or ("e" if home else "w")))


@lru_cache(maxsize=64)
def _outward(field: Field, goal: int, in_line: bool) -> list[int]:
    return sorted(field.ground, key=lambda cell: _from_edge(cell, goal, in_line))


def _from_edge(cell: int, goal: int, in_line: bool) -> int:
    """A side forms a loose line along its edge."""
    (column, row), (goal_column, goal_row) = hexes.column_row(cell), hexes.column_row(goal)
    spread = 8 * abs(column - goal_column) + 7 * ((row - goal_row) % 2)
    return hexes.distance(cell, goal) + spread * in_line


def area(field: Field, shape: str, reach: int, source: Spot, aim: Spot) -> set[int]:
    """A line or cone from `source` toward `aim`, a blast on `aim`, or a burst round `source`."""
    start, end = nearest_cells(source, aim)
    origin, reach = end if shape == "blast" else start, min(int(reach), hexes.MOST)
    if shape == "burst":
        cells = {cell + offset for cell in source.cells for offset in hexes.around(reach)}
    else:
        cells = {origin + offset for offset in hexes.around(reach)}
    if shape == "line":
        length = max(1, hexes.distance(start, end))
        line = [*hexes.lines(start, end)[0], end]
        cells &= {cell + (end - start) * n for n in range(reach // length + 1) for cell in line}
    elif shape == "cone":
        middle = hexes.angle(start, 0, end)
        # Half-open, so that it is as wide as it is long whichever way it points.
        cells = {c for c in cells if 0 < (hexes.angle(start, 0, c) - middle + 30) % 360 <= 60}
    if shape != "blast":
        cells -= set(source.cells)
    return {cell for cell in cells if cell in field.ground and field.view(origin, cell).sight}


def caught(
    ref: Referee, cells: Set[int], among: Iterable[tuple[Combatant, Spot]] = ()
) -> list[Combatant]:
    return [
        who
        for who, there in among or tokens(ref)
        if (there.cell in cells if there.size == 1 else not cells.isdisjoint(there.cells))
        and not lasting.untargetable(ref, who)
    ]


def nearest_room(ref: Referee, who: Combatant, goal: int, alone: bool = False) -> str:
    """The hex nearest to `goal` in which `who` could stand, or nothing."""
    cells = _outward(ref.field, goal, False) if ref.field else []
    return next(map(hexes.name, room(ref, who, cells, alone)), "")
