"""Where an act could take someone on the map, and what they could do from there."""

from functools import partial
from typing import NamedTuple

import msgspec

from ..actions import acts, aiming, parts
from ..base.errors import Refusal
from ..effects import nearness
from ..grid import hexes
from ..maps import board, routes
from ..maps.board import Spot
from ..play import dispatch
from ..ruleset.rules import ActionRule
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state import commands as c
from ..state.fight import Act, Combatant, Route
from ..state.questions import Choosing, Odds
from . import previews
from .prospects import Prospect

HEX = aiming.HEX


class Stop(msgspec.Struct):
    """A place at which a move may end."""

    facing: str
    points: float


def stops(scope: Scope, rule: ActionRule, act: Act) -> dict[str, list[Stop]]:
    """By hex, each facing that an act can end with there, the cheapest first."""
    moves, found = rule.spec.moves, dict[str, list[Stop]]()
    mapped = routes.reach(scope, act, moves) if moves else None
    if moves is None or mapped is None:
        return found
    route, values, reach = act.route, dict(act.values), mapped[1]
    choosy = moves.least or (moves.ends and (act.targets or rule.spec.target == "none"))
    for pose in routes.endings(scope, act, moves, reach) if choosy else reach.cost:
        stop = Stop(hexes.FACINGS[pose[1]], reach.cost[pose])
        found.setdefault(hexes.name(pose[0]), []).append(stop)
    act.route, act.values = route, values
    return found


def in_reach(one: Prospect) -> set[int]:
    """The cells in which the act's move may end."""
    return set(map(hexes.named, stops(one.scope, one.rule, one.act)))


def start(one: Prospect) -> Spot | None:
    """Where the act's move begins, which is where any move planned before it ends."""
    ref = one.scope.ref
    return board.spot(ref, ref.who(one.act.who), Act(one.act.action, one.act.who))


def route(one: Prospect) -> Route | None:
    """The act's own move or, with none, the one planned before it."""
    ref = one.scope.ref
    return ref.planned(ref.who(one.act.who), one.act)


def area(one: Prospect) -> set[int]:
    return parts.area_of(one.scope, one.rule, one.act)


def takes_a_hex(ref: Referee, who: Combatant, rule: ActionRule) -> bool:
    return bool(board.spot(ref, who)) and aiming.takes_a_hex(rule)


def likely_hexes(ref: Referee, who: Combatant, rule: ActionRule) -> list[int]:
    """Where to aim: an area at the nearest foes, and anything else beside `who`, toward them."""
    here = board.spot(ref, who)
    assert here and ref.field
    foes = [at.cell for one, at in board.tokens(ref) if nearness.related(one, "foe", who)]
    foes = sorted(foes, key=partial(hexes.distance, here.cell))[:3]
    beside = {cell + by for cell in here.cells for by in hexes.STEPS} - set(here.cells)
    beside &= ref.field.ground.keys()
    toward = sorted(beside, key=lambda cell: (hexes.distance(cell, [*foes, cell][0]), cell))
    free = rule.spec.place and rule.spec.place.free
    return [*foes * (not free), *toward, here.cell]


def hexes_offered(ref: Referee, question: Choosing) -> list[int]:
    """Those among its options, as where to be pushed or to teleport."""
    names = {hexes.name(cell): cell for cell in ref.field.ground} if ref.field else {}
    return [names[one.id] for one in question.options if one.id in names and one.label == one.id]


class Sighting(NamedTuple):
    foe: str
    distance: int
    best: Odds | None  # The likeliest roll of its plainest attack, if that is allowed.


def sightings(ref: Referee, command: c.Command, id: str, end: Spot, most: int) -> list[Sighting]:
    """The nearest foes of `id`, once `command` has moved it to `end`."""
    ref = previews.copy_of(ref)
    who = ref.who(id)
    try:
        if isinstance(command, c.Plan):
            dispatch.play(ref, command)  # A planned move counts toward the shots planned after it.
        else:
            board.put(ref, who, end.place)
    except Refusal:
        board.put(ref, who, end.place)
    foes = [(board.distance(end, at), one) for one, at in board.tokens(ref) if one.side != who.side]
    foes.sort(key=lambda pair: pair[0])
    with ref.looking():
        return [Sighting(foe.id, far, _best_shot(ref, who, foe)) for far, foe in foes[:most]]


def _best_shot(ref: Referee, who: Combatant, foe: Combatant) -> Odds | None:
    for rule in ref.rules.actions_of(who).values():
        if rule.spec.weapons and rule.on_turn and rule.spec.attack:
            act, scope = parts.build(ref, who, rule, c.Part(rule.id, [foe.id]), "action")
            if act.weapons and not parts.reason(scope, rule, act, paid=True):
                odds = Prospect(acts.Proposal(act, scope, "")).odds_against(foe.id)
                return max((o for o in odds if o.chance), key=lambda o: o.chance or 0, default=None)
            if act.weapons and not rule.spec.moves:
                break  # Its plainest attack speaks for the rest.
    return None
