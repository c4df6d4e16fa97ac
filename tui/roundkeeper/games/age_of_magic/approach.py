"""Where an opponent Moves or Turns to: within reach, round the back, and with AP left to strike."""

import heapq
from functools import lru_cache
from typing import NamedTuple

from ...engine.base.lazy import lazy
from ...engine.grid import hexes
from ...engine.grid.field import Field
from ...engine.maps import board, hazards
from ...engine.maps.board import Spot
from ...engine.state.commands import Part
from ...engine.state.fight import Combatant
from ...opponents.ground import Place, Standing
from . import hexwork
from .hexwork import BEHIND, FRONT
from .shapes import carried
from .stance import Stance

_HEX = 1.2  # The harm that coming a hex nearer is worth.
_WRONG_WAY = 2.5  # In hexes, for facing away from the way on.
_IN_THE_WAY = 5  # The same for a hex that someone stands in, who may yet move.
_LEAD, _SPARE = 6, 2  # Hexes ahead of its friends; AP in hand after a dash and a blow.
_TRAIL, _WARY = 2, 4  # Hexes that a ward keeps behind its escort, and from a foe.
_LOST = 1000
_FEW = 2
# By facing: each step forward, and the hexes that it loses by not being straight on.
_AHEAD = [
    [(hexes.STEPS[(faces + way) % 6], 0.2 * bool(way)) for way in (0, 1, -1)] for faces in range(6)
]


@lru_cache(maxsize=512)
def _walk(
    field: Field, costs: tuple[tuple[str, float], ...], goal: int, taken: frozenset[int]
) -> dict[int, float]:
    """The points from each hex to `goal`, round walls and round other figures."""
    ground, cost_of = field.ground, dict(costs)
    found: dict[int, float] = {goal: 0}
    waiting: list[tuple[float, int]] = [(1, goal)]
    while waiting:
        spent, at = heapq.heappop(waiting)
        for step in hexes.STEPS:
            if (to := at + step) in ground and to not in found and (cost := cost_of[ground[to]]):
                found[to] = spent
                heapq.heappush(waiting, (spent + cost + _IN_THE_WAY * (to in taken), to))
    return found


def _place(part: Part, gain: float, why: str) -> Place | None:
    return Place(part, Standing(gain, 0, 0), gain, why) if gain > 0 else None


def quiet(stance: Stance) -> int:
    """The rounds too many for which nobody has been hurt."""
    fight = stance.ref.fight
    return max(0, fight.round - fight.last_harm - 2)


def _keenness(stance: Stance) -> float:
    """The worth of a hex."""
    return _HEX * stance.intent.role.press * (1 + 2 * quiet(stance))


def by_distance(stance: Stance) -> Place | None:
    """With no map: toward the foe that it wants most, until some foe is a step from its reach."""
    weapon, gaps = stance.me.weapon, stance.gaps
    if weapon is None or not gaps:
        return None
    near = (weapon["range"] or _LOST) if weapon["missile"] else weapon["reach"] + 1
    if min(gaps.values()) <= near:
        return None
    quarry = next(iter(stance.pulls))
    gain = 2 * _keenness(stance)
    if stance.ap - (gaps[quarry] - near + 1) // 2 >= weapon["ap"]:
        gain += stance.usual_harm(stance.who, quarry) / 3
    return _place(Part("move", toward=quarry.id, gap=near), gain, f"closes on {quarry.name}")


def post(stance: Stance) -> tuple[int, int] | None:
    """The hex that an objective wants it at, with a reach from there, while no foe is too near."""
    fight, here = stance.ref.fight, stance.here
    if here is None or not (fight.objectives or fight.scenario):
        return None
    keen = stance.intent.role.objective
    if not keen or min(stance.gaps.values(), default=_LOST) <= 4 / keen:
        return None
    places = stance.outlook.places
    return min(places, key=lambda one: hexes.distance(here.cell, one[0]), default=None)


def is_bound(stance: Stance) -> bool:
    """Whether it has yet to reach its post."""
    held, here = post(stance), stance.here
    return bool(here and held and hexes.distance(here.cell, held[0]) > held[1])


class _Offence(NamedTuple):
    worth: float = 0
    foe: Combatant | None = None
    side: int = FRONT


_NO_OFFENCE = _Offence()


class _Goal(NamedTuple):
    walk: dict[int, float]  # The way to where it wants to be.
    enough: float  # How near it needs to come.
    keen: float  # A hex's worth.
    why: str
    post: tuple[int, int] | None = None  # Where it is an objective's place, and not a foe.


class Approach:
    """The poses that one Move or Turn can give, each scored by the attacks that it leads to.

    Unless it is `thorough`, it takes the way to be clear of other figures until it meets one,
    it minds only the nearest few foes, and any shot at all keeps an archer where it is.
    """

    def __init__(self, stance: Stance, thorough: bool = True) -> None:
        assert stance.here and stance.me.weapon
        self.stance, self.here, self.weapon = stance, stance.here, stance.me.weapon
        self.floor, self.reach = stance.floor, self.weapon["reach"]
        self.shoots, self.thorough = self.weapon["missile"], thorough
        self.points = stance.me.move_points
        self.near = [
            (foe, spot)
            for foe, gap in stance.gaps.items()
            if (self.shoots or gap <= self.reach + self.points + 1)
            and (spot := board.spot(stance.ref, foe))
        ]
        self._worths: dict[tuple[Combatant, int, int], float] = {}
        self.in_reach = [foe for foe, _ in self._chances(self.here.cell, self.here.faces)]
        if len(self.near) > _FEW and not thorough:
            self.near.sort(key=lambda one: (one[0] not in self.in_reach, stance.gaps[one[0]]))
            del self.near[_FEW:]

    @lazy
    def now(self) -> _Offence:
        return self._offence(self.here.cell, self.here.faces, 0) if self.in_reach else _NO_OFFENCE

    def _worth(self, foe: Combatant, side: int, spent: int) -> float:
        """Of as many attacks as would pay for their AP."""
        if (key := (foe, side, spent)) not in self._worths:
            stance, cost = self.stance, self.weapon["ap"]
            harm = stance.usual_harm(stance.who, foe, side)
            self._worths[key] = stance.flurry(harm, cost, spent) * stance.pulls.get(foe, 0)
        return self._worths[key]

    def _chances(self, cell: int, faces: int) -> list[tuple[Combatant, int]]:
        """Each foe that it could attack from a pose, and on which side."""
        found = []
        for foe, spot in self.near:
            gap, side = hexes.distance(cell, spot.cell), -1
            if (
                gap <= ((self.weapon["range"] or gap) if self.shoots else self.reach)
                and hexwork.side(spot.cell - cell, faces) != BEHIND
                and (gap == 1 or self.floor.field.view(cell, spot.cell).sight)
            ):
                side = hexwork.side(cell - spot.cell, spot.faces)
            if not self.shoots and (stride := self.floor.advance(cell, faces, spot, self.reach)):
                side = max(side, stride.side)
            if side >= 0:
                found.append((foe, side))
        return found

    def _offence(self, cell: int, faces: int, spent: int) -> _Offence:
        best = _NO_OFFENCE
        for foe, side in self._chances(cell, faces) if self.near else ():
            if (worth := self._worth(foe, side, spent)) > best.worth or best.foe is None:
                best = _Offence(worth, foe, side)
        return best

    @lazy
    def _waiting(self) -> list[tuple[Spot, int, float]]:
        """The foes who could strike as it steps in, with their reach and their harm."""
        stance, found = self.stance, []
        for foe, spot in self.near:
            other = stance.fighter(foe)
            weapon = other.weapon
            if stance.gaps[foe] > 1 and weapon and weapon["ap"] <= other.ap:
                harm = stance.usual_harm(foe, stance.who)
                found.append((spot, weapon["reach"], harm))
        return found

    def _risk(self, entered: tuple[int, ...]) -> float:
        return sum(
            harm
            for spot, reach, harm in self._waiting
            if any(
                hexes.distance(cell, spot.cell) <= reach
                and hexwork.side(cell - spot.cell, spot.faces) != BEHIND
                for cell in entered
            )
        )

    @lazy
    def goal(self) -> _Goal | None:
        stance, cell, ref = self.stance, self.here.cell, self.stance.ref
        keen = _keenness(stance)
        if stance.intent.role.objective < 1 and (following := self._following()):
            return following
        if held := post(stance):
            if hexes.distance(cell, held[0]) > held[1]:
                if cell in (walk := self._way_to(held[0])):
                    keen = max(keen, _HEX * stance.intent.role.objective)
                    return _Goal(walk, 0, keen, f"makes for {hexes.name(held[0])}", held)
            elif not quiet(stance) or ref.fight.rounds:
                return None
        for foe in stance.pulls:
            if self.now.worth or foe in self.in_reach:
                return None
            spot = board.spot(ref, foe)
            if spot and cell in (walk := self._way_to(spot.cell)):
                if self._too_far_ahead(walk, cell, stance.ap):
                    return None
                return _Goal(walk, 1, keen, f"closes on {foe.name}")
        return None

    def _following(self) -> _Goal | None:
        """A ward that is not yet to run for it keeps just behind the last of its escort."""
        stance, cell = self.stance, self.here.cell
        if not any(one.bring == stance.who.id for one in stance.ref.fight.objectives):
            return None
        if not stance.outlook.places or min(stance.gaps.values(), default=_LOST) <= _WARY:
            return None
        walk = self._way_to(stance.outlook.places[0][0])
        escort = [walk.get(hexes.named(one.hex), 0) for one in stance.outlook.friends if one.hex]
        behind = max(escort, default=0) + _TRAIL
        if walk.get(cell, 0) <= behind:
            return None
        return _Goal(walk, behind, _HEX, "keeps up with its escort")

    def _way_to(self, goal: int) -> dict[int, float]:
        taken = frozenset(hazards.dangers(self.stance.ref))
        if self.thorough:
            taken = taken.union(self.floor.taken)
        return _walk(self.floor.field, self.floor.terrain, goal, taken)

    def _too_far_ahead(self, walk: dict[int, float], cell: int, ap: int) -> bool:
        """Of its friends, when it cannot get a blow in by going on. A guard never leads."""
        stance, left = self.stance, walk[cell]
        guards = stance.intent.role.guard
        strikes = (left - self.reach) / 2 + self.weapon["ap"] + _SPARE <= ap
        if quiet(stance) or (left <= self.reach + 3 if guards else strikes):
            return False
        lead = min([walk.get(friend, _LOST) for friend in self._friends], default=0) - left
        return lead > 0 if guards else lead >= _LEAD

    @lazy
    def _friends(self) -> list[int]:
        """Where those are who will go forward, so that it need not go first."""
        roles = self.stance.ref.rules.file.roles
        return [
            hexes.named(one.hex)
            for one in self.stance.outlook.friends
            if one.hex and not (one.role in roles and roles[one.role].guard)
            if not any(weapon["missile"] for weapon in carried(one))
        ]

    def _drift(self, cell: int, faces: int) -> float:
        if (goal := self.goal) is None:
            return 0
        walk = goal.walk
        left = walk.get(cell, _LOST)
        for step, lost in _AHEAD[faces]:
            if walk.get(cell + step, _LOST) < left:
                return goal.keen * (max(left, goal.enough) + lost)
        return goal.keen * (max(left, goal.enough) + (_WRONG_WAY if left else 0))

    def holds_off(self) -> bool:
        """With no AP left for a blow, it would only be stepping up to be hit."""
        stance = self.stance
        spent = self.near and not self.shoots and stance.ap <= self.weapon["ap"]
        return bool(spent and not (quiet(stance) or is_bound(stance)))

    def is_held_up(self) -> bool:
        """Having found no step: whether a whole Move's progress would have paid for its AP."""
        stays = self.shoots and self.in_reach and not is_bound(self.stance)
        goal = None if stays else self.goal
        return goal is not None and goal.keen * self.points > self.stance.price(1)

    def is_ahead(self, cell: int) -> bool:
        return hexwork.askew(cell - self.here.cell, self.here.faces) < 90

    def march(self) -> list[int]:
        """Where each Move forward ends, for as long as they pay and no foe is near."""
        stance, goal, (cell, faces, _) = self.stance, self.goal, self.here
        if goal is None or self.near:
            return []
        foes = [hexes.named(foe.hex) for foe in stance.gaps if foe.hex]
        shunned = self.floor.taken.keys() | hazards.dangers(stance.ref).keys()
        found, drift, paid = list[int](), self._drift(cell, faces), 0.0
        for spent in range(1, stance.ap + 1):
            ways = hexwork.open_moves(
                self.floor.field, self.floor.terrain, cell, faces, self.points
            )
            left, cell = min(
                [(self._drift(to, faces), to) for to, by in ways if shunned.isdisjoint(by)],
                default=(drift, cell),
            )
            if drift - left <= max(0.5, (price := stance.price(spent)) - paid):
                break
            found.append(cell)
            drift, paid = left, price
            if any(hexes.length(foe - cell) <= self.reach + self.points + 1 for foe in foes) or (
                hexes.distance(cell, goal.post[0]) <= goal.post[1]
                if goal.post
                else self._too_far_ahead(goal.walk, cell, stance.ap - spent)
            ):
                break
        return found

    def _escape(self, feared: set[int], turning: bool) -> Place | None:
        """Out of a hazard by the shortest way, before anything else."""
        edge = {cell + step for cell in feared for step in hexes.STEPS} - feared
        edge &= self.floor.field.ground.keys()
        here, faces = self.here.cell, self.here.faces

        def left(cell: int) -> int:
            return min((hexes.distance(cell, out) for out in edge), default=0) * (cell in feared)

        if turning:  # Worth less than any move that helps, and only toward one that would.
            ahead = [self.floor.moves(self.here._replace(faces=n), self.points) for n in range(6)]
            depths = [min(map(left, ways), default=_LOST) for ways in ahead]
            best = min(range(6), key=lambda n: (depths[n], n != faces))
            part = Part("", to=hexes.name(here), face=hexes.FACINGS[best])
            helps = best != faces and depths[best] < left(here)
            return _place(part, helps * _LOST / 2, "turns to get out of harm's way")
        ways = self.floor.moves(self.here, self.points)
        to = min(ways, key=lambda to: (left(to), -self._offence(to, faces, 1).worth), default=here)
        part = Part("", to=hexes.name(to), face=hexes.FACINGS[faces])
        return _place(part, _LOST * (left(here) - left(to)), "gets out of harm's way")

    def best(self, turning: bool) -> Place | None:
        cell, faces, _ = self.here
        feared = hazards.dangers(self.stance.ref)
        if cell in feared:
            return self._escape(set(feared), turning)
        if self.shoots and self.in_reach and not (self.thorough or is_bound(self.stance)):
            return None
        worth, foe, side = self.now
        if foe and (self.shoots or (worth and (turning or side == BEHIND))) and not self.goal:
            return None
        if (self.holds_off() and not turning) or not (self.near or self.goal):
            return None
        poses = [(cell, (faces + turn) % 6, ()) for turn in (1, -1, 2, -2, 3)] if turning else []
        moves = (
            []
            if turning
            else [(to, faces, by) for to, by in self.floor.moves(self.here, self.points).items()]
        )
        drift, best, chosen = self._drift(cell, faces), 0.05 if turning else 0.5, None
        for to, facing, entered in [*poses, *moves]:
            if feared and not feared.keys().isdisjoint(entered):
                continue
            offence = self._offence(to, facing, 1)
            gain = offence.worth - worth + drift - self._drift(to, facing)
            if gain > best and (gain := gain - self._risk(entered)) > best:
                best, chosen = gain, (to, facing, offence)
        if chosen is None:
            return None
        to, facing, (then, target, then_side) = chosen
        why = self.goal.why if self.goal else ""
        if target and then > worth:
            rear = f"gets {'behind' if then_side == BEHIND else 'on the flank of'} {target.name}"
            plain = f"gets a shot at {target.name}" if self.shoots else f"closes on {target.name}"
            why = f"turns on {target.name}" if turning else plain if then_side == FRONT else rear
        return _place(Part("", to=hexes.name(to), face=hexes.FACINGS[facing]), best, why)


_approach = lru_cache(maxsize=2)(Approach)  # A decision asks about a Move, and then a Turn.


def best(stance: Stance, turning: bool) -> Place | None:
    """A hasty archer looks for a way round other figures only if it finds no other."""
    assert stance.me.weapon
    if stance.outlook.hasty and stance.me.weapon["missile"]:
        quick = _approach(stance, False)
        if (found := quick.best(turning)) or not quick.is_held_up():
            return found
    return _approach(stance, True).best(turning)
