"""Where an opponent would rather be: a hex on a map, or a distance without one."""

from functools import lru_cache
from itertools import repeat
from math import inf
from operator import add, sub

import msgspec

from ..engine.grid import hexes, paths
from ..engine.grid.field import Field
from ..engine.maps import board, hazards, routes
from ..engine.maps.board import Spot
from ..engine.runtime.scope import Scope
from ..engine.schema.ruleset import Moves
from ..engine.state.commands import Part
from ..engine.state.fight import Act
from .outlook import Outlook
from .strength import after_moving

_LOOKS = 10  # The hexes whose lines of sight are traced; distance alone rules out the rest.
_UNSEEN = 0.3  # What is left of a foe's threat while it has no line of sight.
_OUT_OF_ARC = 0.3


class Standing(msgspec.Struct, frozen=True):
    score: float
    offence: float
    exposure: float


class Place(msgspec.Struct, frozen=True):
    part: Part
    standing: Standing
    gain: float
    why: str


class Ground:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.foes = outlook, list(outlook.foes.values())
        role, fight = outlook.role, outlook.ref.fight
        # The longer nobody is hurt, the bolder it gets, so two careful sides still meet.
        quiet = max(0, fight.round - fight.last_harm - 2)
        self.unit = max(outlook.arms.power, 1) / outlook.speed
        self.press = 0.35 * self.unit * role.press * (1 + quiet)
        self.caution = role.caution * max(0, 1 - quiet / 2)
        self.ideal = max(1, outlook.arms.ideal - max(0, quiet - 1) * 3)
        self.share = 1 / (1 + len(outlook.friends))
        self.threats = [after_moving(f.arms.profile, outlook.speed_of(f.who)) for f in self.foes]

    def _why(self, before: Standing, after: Standing, closer: bool) -> str:
        quarry = self.foes[0].who.name if self.foes else "the objective"
        if after.offence > 1.1 * before.offence and after.offence:
            return "moves to where it can do more harm" if before.offence else "moves into reach"
        if after.exposure < 0.9 * before.exposure:
            return "moves to where it is in less danger"
        return f"closes on {quarry}" if closer else "moves to a better place"


class Distances(Ground):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook)
        self._standings: dict[int, Standing] = {}

    def _standing(self, closer: int) -> Standing:
        profile, offence, exposure = self.outlook.arms.profile, 0.0, 0.0
        nearest = self.foes[0].distance - closer
        for index, foe in enumerate(self.foes):
            # A foe is no nearer than the move takes it, nor than the one that it makes for.
            far, least, threat = (
                foe.distance,
                nearest + 1 if index else nearest,
                self.threats[index],
            )
            least = far if far < least else least
            far = least if least > far - closer else far - closer
            if far < len(profile) and (harm := foe.pull * profile[far]) > offence:
                offence = harm
            if far < len(threat):
                exposure += threat[far] * self.share
        exposure *= max(0, 1 - self.outlook.tactics.stride * abs(closer))
        score = offence - self.caution * exposure - self.press * max(0, nearest - self.ideal)
        if not closer and self.outlook.ref.fight.twists:
            score -= sum(t.danger for t in hazards.looming(self.outlook.ref, self.outlook.who))
        return Standing(score, offence, exposure)

    def best(self, scope: Scope, act: Act, moves: Moves) -> Place | None:
        quarry, rule = self.foes[0], scope.ref.rules.file.map
        most = int(scope(moves.points) // max(scope(moves.step), 0.5)) if rule.distance else 0
        most = max(0, most)
        # There is only so much room to back away in.
        back = min(most, max(0, rule.apart - quarry.distance))
        steps = sorted(range(-back, min(most, quarry.distance - 1) + 1), key=abs)
        standings, closer = self._standings, 0
        for step in steps:
            if step not in standings:
                standings[step] = self._standing(step)
            closer = step if standings[step].score > standings[closer].score else closer
        if not closer:
            return None
        now, then = standings[0], standings[closer]
        part = Part(act.action, toward=quarry.who.id, gap=quarry.distance - closer)
        return Place(part, then, then.score - now.score, self._why(now, then, closer > 0))


class _Line(msgspec.Struct, frozen=True, gc=False):
    """From a hex to a foe."""

    distance: int
    sight: bool
    cover: int  # The foe's, with what lies between,
    shelter: int  # and the hex's.
    bearing: float
    seen_from: float  # The hex's bearing from a foe who faces east.


@lru_cache(maxsize=100_000)
def _line(field: Field, cell: int, size: int, there: int, their_size: int) -> _Line:
    here, spot = Spot(cell, 0, size), Spot(there, 0, their_size)
    out = board.view(field, here, spot)
    return _Line(
        board.distance(here, spot),
        out.sight,
        out.cover + out.between,
        board.view(field, spot, here).cover + out.between if out.sight else 0,
        board.angle(here, spot),
        board.angle(spot, here),
    )


class Hexes(Ground):
    def __init__(self, outlook: Outlook, field: Field, start: Spot) -> None:
        super().__init__(outlook)
        ref, who, role = outlook.ref, outlook.who, outlook.role
        self.field, self.start = field, start
        self._promises: dict[int, float] = {}
        self.seen = [
            (foe, spot, threat)
            for foe, threat in zip(self.foes, self.threats, strict=True)
            if (spot := board.spot(ref, foe.who))
        ]
        costs = board.terrain_costs(ref, who)
        goal = self.seen[0][1].cell if self.seen else start.cell
        self.walk = paths.walk_from(field, costs, start.size, goal)
        self.goal = goal
        self.friends = [s.cell for one in outlook.friends if (s := board.spot(ref, one))]
        self.guard = 0.05 * self.unit * role.guard if self.friends else 0
        self.holds = [
            (paths.walk_from(field, costs, start.size, cell), cell, within)
            for cell, within in outlook.places
        ]
        scope, tactics = Scope(ref, who), outlook.tactics
        self.arc, self.front = scope(tactics.arc), scope(tactics.front)
        self.exposed = scope(tactics.exposed)
        self.hazards = hazards.fears(ref, start.size, max(outlook.arms.power, 1))
        self.keen = 0.5 * self.unit * role.objective

    def _drift(self, cell: int, ideal: int) -> float:
        """What it costs to be this far from its foe, its friends and its objective."""
        cost = self.hazards.get(cell, 0.0)
        if (straight := hexes.length(self.goal - cell)) > ideal and self.seen:
            cost += self.press * (self.walk.get(cell, straight) - ideal)
        if self.guard:
            cost += self.guard * min([hexes.length(friend - cell) for friend in self.friends])
        if self.holds:
            cost += self.keen * min(
                walk.get(cell, 99) + 3 - within if hexes.distance(cell, centre) > within else 0
                for walk, centre, within in self.holds
            )
        return cost

    def _stride(self, cell: int) -> float:
        stride = self.outlook.tactics.stride
        return max(0, 1 - stride * hexes.length(cell - self.start.cell)) if stride else 1

    def _likeliest(self, cells: list[int]) -> list[int]:
        if new := [cell for cell in cells if cell not in self._promises]:
            self._size_up(new)
        return sorted(cells, key=self._promises.__getitem__, reverse=True)[:_LOOKS]

    def _size_up(self, cells: list[int]) -> None:
        """By distances and their own cover alone."""
        tactics, profile, size = self.outlook.tactics, self.outlook.arms.profile, self.start.size
        offences, exposures = [0.0] * len(cells), [0.0] * len(cells)
        for foe, spot, threat in self.seen:
            distances = list(map(hexes.length, map(sub, repeat(spot.cell), cells)))
            if bulk := (spot.size + size - 2) // 2:
                distances = [far - bulk if far > bulk else far for far in distances]
            padding = (0.0,) * (max(distances) + 1)
            harms = [foe.pull * harm for harm in profile[: len(padding)] + padding[len(profile) :]]
            offences = list(map(max, offences, map(harms.__getitem__, distances)))
            exposures = list(map(add, exposures, map((threat + padding).__getitem__, distances)))
        terrain, ground, promise = self.outlook.ref.rules.terrain, self.field.ground, self._promises
        bare = {id: self.share * (1 - tactics.cover) ** one.cover for id, one in terrain.items()}
        for cell, offence, exposure in zip(cells, offences, exposures, strict=True):
            exposure *= bare[ground[cell]] * (self._stride(cell) if tactics.stride else 1)
            if self.exposed != 1 and not terrain[ground[cell]].cover:
                exposure *= self.exposed
            promise[cell] = offence - self.caution * exposure - self._drift(cell, self.ideal)

    def rate(self, cell: int) -> float:
        return self._standings(cell, [self.start.faces])[0][0].score

    def _standings(
        self, cell: int, facings: list[int], bar: float = -inf
    ) -> list[tuple[Standing, int]]:
        """None, if no facing there could score more than `bar`."""
        tactics, profile = self.outlook.tactics, self.outlook.arms.profile
        through, stride, size = 1 - tactics.cover, self._stride(cell), self.start.size
        if self.exposed != 1 and not self.outlook.ref.rules.terrain[self.field.ground[cell]].cover:
            stride *= self.exposed
        turning, lines, sighted = self.outlook.ref.rules.file.map.facing, [], False
        for foe, spot, threat in self.seen:
            line = _line(self.field, cell, size, spot.cell, spot.size)
            far, harm = line.distance, 0.0
            risk = threat[far] * self.share * stride if far < len(threat) else 0.0
            if line.sight:
                sighted = sighted or spot.cell == self.goal
                harm = foe.pull * profile[far] * through**line.cover if far < len(profile) else 0.0
                risk *= through**line.shelter
                if harm and turning and far and 90 < (line.seen_from - 60 * spot.faces) % 360 < 270:
                    harm *= tactics.rear
            else:
                risk *= _UNSEEN
            lines.append((harm, risk, line.bearing))
        drift, found = self._drift(cell, self.ideal if sighted else 1), []
        if bar > -inf and tactics.rear >= 1 and self.caution >= 0 <= self.press:
            harms, risks, _ = zip(*lines, strict=True) if lines else ((0,), (0,), ())
            if max(harms) - self.caution * sum(risks) - drift < bar:
                return []
        for faces in facings:
            offence, exposure, askew = 0.0, 0.0, None
            for harm, risk, bearing in lines:
                off = abs((bearing - 60 * faces + 180) % 360 - 180) if turning else 0
                harm *= 1 if off <= self.arc else _OUT_OF_ARC
                offence = harm if harm > offence else offence
                exposure += risk * tactics.rear if off > self.front else risk
                askew = off // 61 * (self.front < 180) if askew is None else askew
            score = offence - self.caution * exposure - drift - 0.5 * self.press * (askew or 0)
            found.append((Standing(score, offence, exposure), faces))
        return found

    def best(self, scope: Scope, act: Act, moves: Moves) -> Place | None:
        mapped = routes.reach(scope, act, moves)
        if mapped is None or not (self.seen or self.holds):
            return None
        start, reach = mapped
        facings: dict[int, list[int]] = {}
        for cell, faces in reach.cost:
            facings.setdefault(cell, []).append(faces)
        if scope.ref.rules.file.map.facing and routes.turns_freely(scope, moves):
            facings = dict.fromkeys(facings, list(range(6)))  # noqa: RUF024
        now = self._standings(start.cell, [start.faces])[0][0]
        best, pose = now, start[:2]
        for cell in [start.cell, *self._likeliest(list(facings))]:
            for standing, faces in self._standings(cell, facings[cell], best.score):
                if standing.score > best.score + 1e-6:
                    best, pose = standing, (cell, faces)
        if best is now:
            return None
        turns = scope.ref.rules.file.map.facing and min(self.arc, self.front) < 180
        face = hexes.FACINGS[pose[1]] if turns else ""
        why = self._why(now, best, self.walk.get(pose[0], 0) < self.walk.get(start.cell, 0))
        if pose[0] == start.cell:
            why = "turns to face the foe"
        elif self.holds and best.offence <= now.offence:
            why = "moves with the objective in mind"
        part = Part(act.action, to=hexes.name(pose[0]), face=face)
        return Place(part, best, best.score - now.score, why)


def survey(outlook: Outlook) -> Distances | Hexes | None:
    if not (outlook.foes or (outlook.who.hex and outlook.places)):
        return None
    ref, who = outlook.ref, outlook.who
    known = {} if ref.still is None else ref.still
    if (key := (survey, who, start := board.spot(ref, who, outlook.act))) not in known:
        known[key] = Hexes(outlook, ref.field, start) if ref.field and start else Distances(outlook)
    found: Distances | Hexes = known[key]
    return found
