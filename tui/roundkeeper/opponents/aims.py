"""How objectives bend a role: where it wants to be, and how badly. The weights are ours."""

from math import ceil

from msgspec.structs import replace

from ..engine.combat import results
from ..engine.grid import hexes
from ..engine.runtime.referee import Referee
from ..engine.schema.ruleset import Objective
from ..engine.schema.tactics import Role
from ..engine.state.fight import Combatant

Places = list[tuple[int, int]]  # Each a hex, and a reach from there.
URGENT = 4  # What a role's `objective` is multiplied by when there is no round to spare.
_DETOUR = 1.3  # A walk over real ground is this much longer than the straight line.


def _wanted(ref: Referee, who: Combatant) -> list[Objective]:
    """An escort's work is to clear the way, so only its ward and its foes make for the place."""
    fight = ref.fight
    return [
        one
        for one in fight.objectives
        if one.hex and results.is_open(fight, one)
        if not one.bring or one.bring == who.id
    ]


def places(ref: Referee, who: Combatant) -> Places:
    return [(hexes.named(one.hex), one.within) for one in _wanted(ref, who)]


def _spare_rounds(ref: Referee, who: Combatant, one: Objective, speed: int) -> int:
    """Those that are left over if it sets off now, and goes on to whatever comes after."""
    fight, cell = ref.fight, hexes.named(who.hex)
    left, step = fight.rounds - fight.round + 1, one
    for _ in fight.objectives:
        hexes_off = max(0, hexes.distance(cell, cell := hexes.named(step.hex)) - step.within)
        left -= max(1, ceil(_DETOUR * hexes_off / speed)) + max(0, step.goal - step.count - 1)
        later = [other for other in fight.objectives if other.after == step.name and other.hex]
        if not later:
            break
        step = later[0]
    return left


def _urgency(ref: Referee, who: Combatant, speed: int) -> float:
    found = 1.0
    for one in _wanted(ref, who) if who.hex and ref.fight.rounds else ():
        if one.side == who.side and one.goal:
            spare = _spare_rounds(ref, who, one, speed)
            waits = 0.2 if one.bring else 1.5  # A ward lets its escort go first.
            found = URGENT if spare < 2 or one.after else max(waits, found * (not one.bring))
        elif one.goal and _beset(ref, one):
            found = max(found, URGENT if one.goal - one.count < 3 else 2)
    return found


def _beset(ref: Referee, one: Objective) -> bool:
    """Whether the side that it counts for is at the place, or close."""
    goal = hexes.named(one.hex)
    return any(
        hexes.distance(hexes.named(other.hex), goal) <= one.within + 3
        for other in ref.fighting()
        if other.side == one.side and other.hex and not other.hidden
    )


def bent(ref: Referee, who: Combatant, role: Role, speed: int) -> Role:
    objectives = ref.fight.objectives
    if not objectives:
        return role
    press, caution, urgency = role.press, role.caution, _urgency(ref, who, speed)
    if any(one.bring == who.id for one in objectives):
        press, caution = 0, 0 if urgency >= URGENT else caution + 1
    elif any(one.defeat == who.id for one in objectives):
        press, caution = press / 2, caution + 0.3
    elif any(one.fallen and one.side != who.side for one in objectives):
        press, caution = press / 3, caution + 0.1  # Time is on its side.
    if urgency >= URGENT:
        press, caution = press / 4, caution / 2
    return replace(role, press=press, caution=caution, objective=role.objective * urgency)


def hurried(ref: Referee, who: Combatant, speed: int) -> bool:
    """It is not where it is needed, and getting there comes before fighting."""
    if not ref.fight.objectives or _urgency(ref, who, speed) < URGENT:
        return False
    cell = hexes.named(who.hex)
    return all(hexes.distance(cell, goal) > within for goal, within in places(ref, who))
