"""Moves a token along its route a hex at a time, so that others can cut in, and pushes one."""

from itertools import takewhile
from typing import TypedDict

from ..base.text import show
from ..effects import lasting, pools
from ..grid import hexes
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..state.fight import Act, Combatant, Step
from . import board, hazards
from .board import Spot

MOVED = "moved:hexes"  # In the turn's ledger.


class _Walk(TypedDict):
    until: int  # The place in the route at which to pause.


def walk(act: Act, hexes_at_most: int = 0) -> list[Step]:
    """The steps for what is left of the act's route, or for only so many hexes of it."""
    if act.route is None:
        return []
    last = len(act.route.path) - 1
    until = min(last, act.route.at + hexes_at_most) if hexes_at_most else last
    return [_walk(act.who, act=act.id, data={"until": until})]


def shifted(ref: Referee, who: Combatant) -> list[Step]:
    """Everyone's triggers get to see that `who` stands somewhere new."""
    if "shifted" not in ref.triggered:
        return []
    return [steps.everyones_triggers(data={"event": "shifted", "on": who.id})]


def arrived(ref: Referee, who: Combatant, act: int = 0) -> list[Step]:
    return steps.notice(ref, "arrived", who.id, act=act)


def moved(ref: Referee, who: Combatant, how: str, by: str = "", act: int = 0) -> list[Step]:
    """A move of any kind is over. With no map, this is also when it arrives."""
    found = steps.notice(ref, "moved", who.id, by, how, act=act)
    return found if board.spot(ref, who) else arrived(ref, who, act) + found


def teleports(ref: Referee, act: Act) -> bool:
    return bool(act.values.get("teleport")) or "teleport" in ref.tags(act)


@step("map.walked")
def walked(ref: Referee, at: Step) -> None:
    """An action that moves is over."""
    who, act = ref.who(at.who), ref.act_of(at)
    route, values = act.route, act.values
    if route and route.path:
        count = len({hex for hex, _ in route.path[: route.at + 1]}) - 1
    else:
        count = values.get("stepped") or values.get("distance", 1)
    if count and isinstance(count, int | float):
        how = "teleport" if teleports(ref, act) else "voluntary"
        pools.record(ref, who, "turn", MOVED, 1 if how == "teleport" else count)
        ref.push(*moved(ref, who, how, act=act.id))
        for twist in hazards.looming(ref, who) if ref.fight.twists else ():
            lasting.clear(ref, who, twist.name)


@step("map.walk", _Walk)
def _walk(ref: Referee, at: Step, data: _Walk) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    route = act.route
    if route is None:
        return
    if not route.path:
        _new_distances(ref, who, route.gaps)
        return
    stack = ref.fight.stack
    while route.at < min(data["until"], len(route.path) - 1):
        if who.hex != route.path[route.at][0]:
            ref.log(f"{who.name}'s move ends: it is no longer where the move began.")
            del route.path[route.at + 1 :]
            return
        leaves = route.path[route.at + 1][0] != who.hex
        leaving = steps.event(ref, "leaving", who.id, act=act.id, needs=who.id) if leaves else []
        if leaving or ref.upkept:
            ref.push(*leaving, _step(who.id, act=act.id), at)
            return
        height = len(stack)
        _advance(ref, who, act)
        if len(stack) > height:  # Something may come of being there.
            stack.insert(height, at)
            return


def _new_distances(ref: Referee, who: Combatant, gaps: dict[str, float | int]) -> None:
    fact, said = ref.rules.file.map.distance, []
    for id, gap in gaps.items():
        if other := ref.find(id):
            for pair in (f"{who.id}>{id}", f"{id}>{who.id}"):
                ref.fight.pairs.setdefault(pair, {})[fact] = gap
            said.append(f"{other.name} {show(gap)}")
    if said:
        ref.log(f"{who.name}'s distances: {', '.join(said)}.", "effect")


@step("map.step")
def _step(ref: Referee, at: Step) -> None:
    _advance(ref, ref.who(at.who), ref.act_of(at))


def _advance(ref: Referee, who: Combatant, act: Act) -> None:
    route = act.route
    if route is None or route.at + 1 >= len(route.path):
        return
    if (ref.upkept or "arrived" in ref.triggered) and teleports(ref, act):  # Nothing on the way.
        del route.path[route.at + 1 : -1]
    to = route.path[route.at + 1]
    if why := _held_up(ref, who, act):
        ref.log(f"{who.name} stops in {who.hex}: {why}.")
        del route.path[route.at + 1 :]
        return
    entered = to[0] != who.hex
    route.at += 1
    board.put(ref, who, to)
    ref.push(
        *shifted(ref, who),
        *(steps.event(ref, "entered", who.id, act=act.id, needs=who.id) if entered else []),
        *(arrived(ref, who, act.id) if entered else ()),
    )


def _held_up(ref: Referee, who: Combatant, act: Act) -> str:
    """What has happened since the route was plotted. A token never stops on another."""
    assert act.route
    ahead = [hexes.named(hex) for hex, _ in act.route.path[act.route.at + 1 :]]
    if ref.field is None or ahead[0] not in ref.field.ground:
        return "the map has changed"
    if act.forced or ahead[0] == hexes.named(who.hex):
        return ""
    if why := lasting.barred(ref, who, ref.tags(act)):
        return why
    if board.fits(ref, who, ahead[-1]):
        return ""
    moves = ref.rule(act).spec.moves
    flies = moves and Scope.of(ref, act)(moves.flies)
    return "" if not flies and board.room(ref, who, ahead) else "the way is blocked"


def push(ref: Referee, who: Combatant, source: Combatant, count: int) -> None:
    """Straight away from `source`, or toward it for a negative count, until something stops it."""
    here, there = board.spot(ref, who), board.spot(ref, source)
    if here is None or there is None or who is source:
        return
    if not (cells := clear(ref, who, straight(here, there, count))):
        ref.log(f"{who.name} has no room to be pushed.", "effect")
        return
    board.put(ref, who, (hexes.name(cells[-1]), who.facing))
    ref.log(f"{who.name} is pushed to {who.hex}.", "effect")
    ref.push(*shifted(ref, who))


def straight(here: Spot, origin: Spot, count: int) -> list[int]:
    """The cells straight away from `origin`, or toward it for a negative count."""
    step = hexes.STEPS[(hexes.direction(origin.cell, here.cell) + 3 * (count < 0)) % 6]
    return [here.cell + step * n for n in range(1, min(abs(count), hexes.MOST) + 1)]


def clear(ref: Referee, who: Combatant, cells: list[int]) -> list[int]:
    """Those of `cells` that `who` gets through before something stops it."""
    free = set(board.room(ref, who, cells))
    return list(takewhile(free.__contains__, cells))


def turn(ref: Referee, who: Combatant, hexsides: int) -> None:
    """Clockwise, on the spot."""
    if here := board.spot(ref, who):
        board.put(ref, who, (who.hex, hexes.FACINGS[(here.faces + hexsides) % 6]))
        ref.push(*shifted(ref, who))
