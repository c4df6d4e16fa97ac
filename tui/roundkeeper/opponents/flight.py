"""One who has had enough runs for an edge, and can be caught on the way. All of this is ours."""

from collections.abc import Iterator
from functools import lru_cache

from ..engine.actions import acts, budget, declarations
from ..engine.effects import lasting, pools, traits
from ..engine.grid import hexes, paths
from ..engine.grid.field import Field
from ..engine.maps import board, routes
from ..engine.maps.board import Spot
from ..engine.runtime.scope import Scope
from ..engine.state import commands as c
from ..engine.state.fight import Act, Effect, Turn
from ..engine.state.questions import Decision
from ..engine.views import previews
from . import morale, playbook, strength
from .outlook import Outlook
from .playbook import Play

_TURNS = 3  # After the one in which it breaks. It then takes heart, or breaks again.
_CUT_OFF = 1.5  # Hexes added to an exit for each by which a foe is nearer to it.
_WRONG_WAY = 0.6  # In hexes, for each hexside by which it faces away from the way out.

# How much nearer a move brings it to safety, and the move.
Stride = tuple[float, c.Part]


def decide(outlook: Outlook, turn: Turn) -> Decision | None:
    """Nothing for one who stands its ground, or who is cornered and must fight."""
    ref, who = outlook.ref, outlook.who
    taken, flight = pools.ledger(ref, who, "turn"), strength.flight(who)
    if not taken and (flight is None or morale.deadlocked(ref)) and (why := morale.breaks(outlook)):
        chased = outlook.foes and not morale.deadlocked(ref)
        if chased and not traits.immunity(ref, who, strength.FLEEING, True):
            breaking = c.AddEffect([who.id], strength.FLEEING, f"{_TURNS}-turns")
            return Decision(breaking, outlook.says(why))
        return Decision(c.Flee(who.id), outlook.says(why))
    if flight is None or ref.fight.result or lasting.beaten(ref, who):
        return None
    plays = [
        play
        for stage in playbook.stages(ref.rules, who)
        for play in stage
        if playbook.is_move(play.rule)
    ]
    way = _Way(outlook)
    if way.clear(flight):
        stuck = lasting.barred(ref, who, frozenset(["action", "move", "movement"]))
        if stuck:
            return None
        if _turns_left(outlook, flight) < _TURNS and not declarations.waiting(turn):
            return Decision(c.Flee(who.id), outlook.says("gets away"))
    elif not turn.declared and (decided := _run(outlook, way, plays)):
        return decided
    elif not (turn.parts or any(taken.get(play.rule.id) for play in plays)):
        return None
    return Decision(c.Declare() if declarations.waiting(turn) else c.End())


def _turns_left(outlook: Outlook, flight: Effect) -> int:
    """One that the GM has set fleeing, with no end, may leave as soon as it can."""
    until = flight.until
    return until.count - outlook.who.turns_begun if until and until.who == outlook.who.id else 0


def _run(outlook: Outlook, way: "_Way", plays: list[Play]) -> Decision | None:
    ref, who = outlook.ref, outlook.who
    found: list[tuple[float, int, c.Part, Play]] = []
    for play in plays:
        role, why = acts.role_for(ref, who, play.rule, play.free)
        act = Act(play.rule.id, who.id, role=role)
        if not why and not budget.spent(ref, who, play.rule, act):
            for gain, part in way.strides(act):
                part.free = play.free
                found.append((-gain, len(found), part, play))
    for _, _, part, play in sorted(found):
        if not previews.on_turn(ref, who, part).reason:
            later = ref.rules.file.order.declare and not play.rule.spec.undeclared
            why = "runs for the edge" if way.start else "runs"
            return Decision((c.Plan if later else c.Do)(part), outlook.says(why))
    return None


def _at_edge(field: Field, spot: Spot) -> bool:
    return not _edge(field).isdisjoint(spot.cells)


@lru_cache(maxsize=8)
def _edge(field: Field) -> set[int]:
    ground = field.ground
    return {cell for cell in ground if any(cell + step not in ground for step in hexes.STEPS)}


class _Way:
    """The way out: to an edge of the map or, with none, away from the nearest foe."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.field = outlook, outlook.ref.field
        self.start = board.spot(outlook.ref, outlook.who, outlook.act)
        self.chaser = min(outlook.foes.values(), key=lambda foe: foe.distance, default=None)

    def clear(self, flight: Effect) -> bool:
        if self.field and self.start:
            return _at_edge(self.field, self.start)
        rule = self.outlook.ref.rules.file.map
        if self.chaser is None or not rule.distance:
            return True
        spent = _turns_left(self.outlook, flight) <= 0
        return self.chaser.distance > (1 if spent else 2 * rule.apart)

    def strides(self, act: Act) -> Iterator[Stride]:
        ref = self.outlook.ref
        scope, moves = Scope(ref, self.outlook.who, act=act), ref.rule(act).spec.moves
        assert moves
        if not (self.field and (mapped := routes.reach(scope, act, moves))):
            most = int(scope(moves.points) // max(scope(moves.step), 0.5))
            if self.chaser and most > 0:
                gap = self.chaser.distance + most
                yield most, c.Part(act.action, toward=self.chaser.who.id, gap=gap)
            return
        start, reach = mapped
        walk = self._walk(self.field, start)
        faced = ref.rules.file.map.facing and not routes.turns_freely(scope, moves)

        def left(pose: paths.Pose) -> float:
            cell, faces = pose
            far = walk.get(cell, 1000)
            if self.field and _at_edge(self.field, Spot(cell, 0, start.size)):
                return -1
            on = [way for way in range(6) if walk.get(cell + hexes.STEPS[way], 1000) < far]
            turns = min((abs((way - faces + 3) % 6 - 3) for way in on), default=0)
            return far + _WRONG_WAY * turns * ref.rules.file.map.facing

        best = min(reach.cost, key=left)
        if (gain := left(start[:2]) - left(best)) > 0:
            face = hexes.FACINGS[best[1]] if faced else ""
            yield gain, c.Part(act.action, to=hexes.name(best[0]), face=face)

    def _walk(self, field: Field, start: Spot) -> dict[int, float]:
        """To the nearest exit that no foe has cut off."""
        ref, who = self.outlook.ref, self.outlook.who
        costs = board.terrain_costs(ref, who)
        away = paths.walk_from(field, costs, start.size, start.cell)
        foes = [at.cell for foe in self.outlook.foes.values() if (at := board.spot(ref, foe.who))]
        exits = [cell for cell in away if _at_edge(field, Spot(cell, 0, start.size))]

        def length(cell: int) -> float:
            lead = min((hexes.distance(cell, foe) for foe in foes), default=1000)
            return away[cell] + _CUT_OFF * max(0, away[cell] - lead)

        goal = min(board.room(ref, who, exits), key=length, default=None)
        return {} if goal is None else paths.walk_from(field, costs, 1, goal)
