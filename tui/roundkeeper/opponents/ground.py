"""Where an opponent would rather be: a hex on a map, or a distance without one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import add, sub

import msgspec

from ..engine.base.lazy import lazy
from ..engine.grid import hexes, paths
from ..engine.grid.field import Field
from ..engine.maps import board, hazards, routes
from ..engine.maps.board import Spot
from ..engine.runtime.scope import Scope
from ..engine.schema.ruleset import Moves
from ..engine.state.commands import Part
from ..engine.state.fight import Act
from .outlook import Outlook
from .strength import Profile, after_moving

# The most and the fewest hexes whose lines of sight are traced. Distance rules out the rest.
_LOOKS, _GLANCES = 10, 2
_QUARRIES = 2  # The foes that any but a veteran picks a hex to attack.
_WAYS = range(6)
_UNSEEN = 0.3  # What is left of a foe's threat while it has no line of sight.
_OUT_OF_ARC = 0.3
_USEFUL = 0.4  # The share of its best fire that is enough for one who keeps its distance.


class Standing(msgspec.Struct, frozen=True):
    score: float
    offence: float
    exposure: float


class Place(msgspec.Struct, frozen=True):
    part: Part
    standing: Standing
    gain: float
    why: str


@lru_cache(maxsize=1024)
def _held_off(profile: Profile, wanted: int) -> tuple[Profile, int]:
    """For a role that fights from farther off than its weapons like: closing gains nothing."""
    useful = [
        far for far, harm in enumerate(profile[: wanted + 1]) if harm > _USEFUL * max(profile)
    ]
    far = max(useful, default=1)
    return tuple(min(harm, profile[far]) for harm in profile), far


@lru_cache(maxsize=1024)
def _band_ends(profile: Profile) -> list[int]:
    """The distances beyond which, or short of which, it does less harm."""
    ends = range(1, len(profile) - 1)
    return [
        far for far in ends if profile[far + 1] < profile[far] or profile[far - 1] < profile[far]
    ]


class Ground:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.foes = outlook, list(outlook.foes.values())
        role, fight = outlook.role, outlook.ref.fight
        # The longer nobody is hurt, the bolder it gets, so two careful sides still meet.
        quiet = max(0, fight.round - fight.last_harm - 2)
        self.unit = max(outlook.arms.power, 1) / outlook.speed
        self.press = 0.35 * self.unit * role.press * (1 + quiet)
        self.caution = role.caution * max(0, 1 - quiet / 2)
        self.profile, ideal = outlook.arms.profile, outlook.arms.ideal
        if role.usual_from and role.usual_from > ideal:
            self.profile, ideal = _held_off(self.profile, role.usual_from)
        self.ideal = max(1, ideal - max(0, quiet - 1) * 3)
        self.thorough = outlook.who.wits == "veteran"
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

    @lazy
    def now(self) -> Standing:
        return self._standing(0)

    def _standing(self, closer: int) -> Standing:
        profile, offence, exposure = self.profile, 0.0, 0.0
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
        nearest = min(most, quarry.distance - 1)
        if self.thorough:
            steps = set(range(-back, nearest + 1))
        else:  # As far as it can go either way, or to the end of a range band.
            ends = [quarry.distance - far for far in (self.ideal, *_band_ends(self.profile))]
            steps = {-back, nearest, *[step for step in ends if -back < step < nearest]}
        standings, closer, now, then = self._standings, 0, self.now, self.now
        for step in sorted(sorted(steps - {0}), key=abs):
            if step not in standings:
                standings[step] = self._standing(step)
            if standings[step].score > then.score:
                closer, then = step, standings[step]
        if not closer:
            return None
        part = Part(act.action, toward=quarry.who.id, gap=quarry.distance - closer)
        return Place(part, then, then.score - now.score, self._why(now, then, closer > 0))


class Line(msgspec.Struct, frozen=True, gc=False):
    """From a hex to a foe."""

    distance: int
    sight: bool
    cover: int  # The foe's, with what lies between,
    shelter: int  # and the hex's.
    bearing: float
    seen_from: float  # The hex's bearing from a foe who faces east.


class _Lines(dict[int, Line]):
    """To one place from each hex, traced when it is first asked for."""

    def __init__(self, field: Field, size: int, there: int, their_size: int) -> None:
        self._field, self._size, self._spot = field, size, Spot(there, 0, their_size)

    def __missing__(self, cell: int) -> Line:
        field, here, spot = self._field, Spot(cell, 0, self._size), self._spot
        out, (start, end) = board.view(field, here, spot), board.nearest_cells(here, spot)
        found = self[cell] = Line(
            hexes.length(end - start),
            out.sight,
            out.cover + out.between,
            board.view(field, spot, here).cover + out.between if out.sight else 0,
            bearing := hexes.angle(start, 0, end),
            bearing + 180,
        )
        return found


_lines = lru_cache(maxsize=2048)(_Lines)


@lru_cache(maxsize=1024)
def _by_centres(profile: Profile, bulk: int) -> Profile:
    """The same for any distance on a map, measured between centres that lie `bulk` further off."""
    return profile[:1] * bulk + profile + (0.0,) * (2 * hexes.MOST - len(profile))


def _distances(cell: int, cells: list[int]) -> list[int]:
    return list(map(hexes.length, map(sub, repeat(cell), cells)))


class Hexes(Ground):
    def __init__(self, outlook: Outlook, field: Field, start: Spot) -> None:
        super().__init__(outlook)
        ref, who, role = outlook.ref, outlook.who, outlook.role
        self.field, self.start = field, start
        self._promises: dict[int, float] = {}
        self.seen = [
            (foe.pull, spot, threat, _lines(field, start.size, spot.cell, spot.size))
            for foe, threat in zip(self.foes, self.threats, strict=True)
            if (spot := board.spot(ref, foe.who))
        ]
        self.goal = self.seen[0][1].cell if self.seen else start.cell
        self.friends = [hexes.named(one.hex) for one in outlook.friends if role.guard and one.hex]
        self.guard = 0.05 * self.unit * role.guard
        self.holds = [(self._walk_from(cell), cell, within) for cell, within in outlook.places]
        scope, tactics = Scope(ref, who), outlook.tactics
        self.turning = ref.rules.file.map.facing
        self.arc, self.front = scope(tactics.arc), scope(tactics.front)
        self.exposed = scope(tactics.exposed)
        self.hazards = hazards.fears(ref, start.size, max(outlook.arms.power, 1))
        self.keen = 0.5 * self.unit * role.objective
        self._ties: dict[int, float] = {}

    def _walk_from(self, cell: int) -> dict[int, float]:
        costs = board.terrain_costs(self.outlook.ref, self.outlook.who)
        return paths.walk_from(self.field, costs, self.start.size, cell)

    @lazy
    def walk(self) -> dict[int, float]:
        return self._walk_from(self.goal)

    @lazy
    def now(self) -> Standing:
        return self._standing(self.start.cell, [self.start.faces])[0]

    def _tie(self, cells: list[int]) -> list[float]:
        """What it costs to be in each: its hazards, and the way to friends and objectives."""
        costs = [self.hazards.get(cell, 0.0) for cell in cells]
        if self.friends:
            gaps = map(min, zip(*[_distances(one, cells) for one in self.friends], strict=True))
            costs = [cost + self.guard * gap for cost, gap in zip(costs, gaps, strict=True)]
        if self.holds:
            ways = [
                [
                    walk.get(cell, 99) + 3 - within if far > within else 0
                    for cell, far in zip(cells, _distances(centre, cells), strict=True)
                ]
                for walk, centre, within in self.holds
            ]
            least = map(min, zip(*ways, strict=True))
            costs = [cost + self.keen * way for cost, way in zip(costs, least, strict=True)]
        self._ties.update(zip(cells, costs, strict=True))
        return costs

    def _size_up(self, cells: list[int]) -> None:
        """By distances and their own cover alone."""
        tactics, profile, size = self.outlook.tactics, self.profile, self.start.size
        offences = exposures = drifts = [0.0] * len(cells)
        for index, (pull, spot, threat, _) in enumerate(self.seen):
            distances, bulk = _distances(spot.cell, cells), (spot.size + size - 2) // 2
            if self.thorough or index < _QUARRIES:
                harms = _by_centres(profile, bulk)
                offences = [
                    harm if (harm := pull * harms[far]) > most else most
                    for far, most in zip(distances, offences, strict=True)
                ]
            if self.caution:
                risks = map(_by_centres(threat, bulk).__getitem__, distances)
                exposures = list(map(add, exposures, risks))
            if not index and max(distances) > (ideal := self.ideal):
                walk, press = self.walk, self.press
                drifts = [
                    press * (walk.get(cell, far) - ideal) if far > ideal else 0
                    for cell, far in zip(cells, distances, strict=True)
                ]
        if self.hazards or self.friends or self.holds:
            drifts = list(map(add, drifts, self._tie(cells)))
        if (stride := tactics.stride) and self.caution:
            gone = zip(exposures, _distances(self.start.cell, cells), strict=True)
            exposures = [risk * (1 - stride * far) if stride * far < 1 else 0 for risk, far in gone]
        weight, through, ground = self.caution * self.share, 1 - tactics.cover, self.field.ground
        bare = {
            id: weight * (through**one.cover if one.cover else self.exposed)
            for id, one in self.outlook.ref.rules.terrain.items()
        }
        self._promises |= {
            cell: offence - bare[ground[cell]] * exposure - drift
            for cell, offence, exposure, drift in zip(
                cells, offences, exposures, drifts, strict=True
            )
        }

    def line(self, cell: int, to: Spot) -> Line:
        return _lines(self.field, self.start.size, to.cell, to.size)[cell]

    def rate(self, cell: int) -> float:
        return self._standing(cell, [self.start.faces])[0].score

    def _standing(self, cell: int, facings: Sequence[int]) -> tuple[Standing, int]:
        """With the best of these facings."""
        tactics, profile = self.outlook.tactics, self.profile
        through, share, goal = 1 - tactics.cover, self.share, self.goal
        if tactics.stride:
            share *= max(0, 1 - tactics.stride * hexes.length(cell - self.start.cell))
        if self.exposed != 1 and not self.outlook.ref.rules.terrain[self.field.ground[cell]].cover:
            share *= self.exposed
        lines: list[tuple[float, float, float]] = []
        ideal, offence, exposure, aim = 1, 0.0, 0.0, 0
        for pull, spot, threat, traced in self.seen:
            line = traced[cell]
            far, harm = line.distance, 0.0
            risk = threat[far] * share if far < len(threat) else 0.0
            if line.sight:
                ideal = self.ideal if spot.cell == goal else ideal
                harm = pull * profile[far] * through**line.cover if far < len(profile) else 0.0
                risk *= through**line.shelter
                if self.turning and far and 90 < (line.seen_from - 60 * spot.faces) % 360 < 270:
                    harm *= tactics.rear
            else:
                risk *= _UNSEEN
            if harm > offence:
                offence, aim = harm, len(lines)
            exposure += risk
            lines.append((harm, risk, line.bearing))
        drift = 0.0
        if self.hazards or self.friends or self.holds:
            drift = self._ties[cell] if cell in self._ties else self._tie([cell])[0]
        if lines and (straight := hexes.length(goal - cell)) > ideal:
            drift += self.press * (self.walk.get(cell, straight) - ideal)
        if not (self.turning and lines):
            score = offence - self.caution * exposure - drift
            return Standing(score, offence, exposure), facings[0]
        if len(facings) > 1 and not self.thorough:  # It simply faces its best target.
            toward = lines[aim][2] + 180
            facings = [min([(abs((toward - 60 * way) % 360 - 180), way) for way in facings])[1]]
        return max([(self._facing(lines, way, drift), way) for way in facings], key=_score)

    def _facing(
        self, lines: list[tuple[float, float, float]], faces: int, drift: float
    ) -> Standing:
        offence, exposure, askew, rear = 0.0, 0.0, None, self.outlook.tactics.rear
        for harm, risk, bearing in lines:
            off = abs((bearing - 60 * faces + 180) % 360 - 180)
            harm *= 1 if off <= self.arc else _OUT_OF_ARC
            offence = harm if harm > offence else offence
            exposure += risk * rear if off > self.front else risk
            askew = off // 61 * (self.front < 180) if askew is None else askew
        score = offence - self.caution * exposure - drift - 0.5 * self.press * (askew or 0)
        return Standing(score, offence, exposure)

    def best(self, scope: Scope, act: Act, moves: Moves) -> Place | None:
        mapped = routes.reach(scope, act, moves)
        if mapped is None or not (self.seen or self.holds):
            return None
        (start, reach), promises = mapped, self._promises
        cells = list({cell: None for cell, _ in reach.cost})
        if new := [cell for cell in cells if cell not in promises]:
            self._size_up(new)
        cells.sort(key=promises.__getitem__, reverse=True)
        free = not self.turning or routes.turns_freely(scope, moves)
        best, pose = self.now, start[:2]
        for count, cell in enumerate([start.cell] * self.turning + cells[:_LOOKS]):
            # Only a veteran looks on for a hex that is better than its distances promise.
            if count >= _GLANCES and promises[cell] <= best.score and not self.thorough:
                break
            ways = _WAYS if free else [way for way in _WAYS if (cell, way) in reach.cost]
            standing, faces = self._standing(cell, ways)
            if standing.score > best.score + 1e-6:
                best, pose = standing, (cell, faces)
        if best is self.now:
            return None
        face = hexes.FACINGS[pose[1]] if self.turning and min(self.arc, self.front) < 180 else ""
        part = Part(act.action, to=hexes.name(pose[0]), face=face)
        return Place(part, best, best.score - self.now.score, self._why_there(pose[0], best))

    def _why_there(self, cell: int, there: Standing) -> str:
        if self.outlook.ref.unattended:
            return ""
        if cell == self.start.cell:
            return "turns to face the foe"
        if self.holds and there.offence <= self.now.offence:
            return "moves with the objective in mind"
        return self._why(
            self.now, there, self.walk.get(cell, 0) < self.walk.get(self.start.cell, 0)
        )


def _score(one: tuple[Standing, int]) -> float:
    return one[0].score


def survey(outlook: Outlook) -> Distances | Hexes | None:
    if not (outlook.foes or (outlook.who.hex and outlook.places)):
        return None
    ref, who = outlook.ref, outlook.who
    known = {} if ref.still is None else ref.still
    if (key := (survey, who, start := board.spot(ref, who, outlook.act))) not in known:
        known[key] = Hexes(outlook, ref.field, start) if ref.field and start else Distances(outlook)
    found: Distances | Hexes = known[key]
    return found
