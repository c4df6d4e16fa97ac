"""When an opponent has had enough. The thresholds are ours."""

from ..engine.effects import lasting
from ..engine.runtime.referee import Referee
from . import strength
from .outlook import Outlook, sized_up

QUIET_ROUNDS = 10  # With nobody hurt for so long, the weaker side leaves the field,
LONGEST = 60  # as it does in any fight that lasts this long.


def _strengths(ref: Referee, side: str) -> tuple[float, float]:
    """Of this side and of all the others, with those still to arrive."""
    ours = theirs = 0.0
    for who in ref.fight.combatants:
        if not lasting.beaten(ref, who) and (who.side == side or not who.hidden):
            worth = ((sized_up(ref, who)[0].power + 0.1) * strength.toughness(ref, who)) ** 0.5
            ours, theirs = (ours + worth, theirs) if who.side == side else (ours, theirs + worth)
    return ours, theirs


def deadlocked(ref: Referee) -> bool:
    fight = ref.fight
    return not fight.rounds and (
        fight.round - fight.last_harm > QUIET_ROUNDS or fight.round > LONGEST
    )


def breaks(outlook: Outlook) -> str:
    """Why it flees, or nothing."""
    ref, who, role = outlook.ref, outlook.who, outlook.role
    stuck = deadlocked(ref)
    shaken = stuck or strength.health(ref, who) < role.shaken_at
    if not shaken or ref.fight.result or lasting.beaten(ref, who):
        return ""
    if not stuck and lasting.barred(ref, who, frozenset(["action", "move", "movement"])):
        return ""
    ours, theirs = _strengths(ref, who.side)
    if stuck and ours <= theirs:
        return "the fight is going nowhere, and its side is no stronger"
    return "badly hurt, and its side is losing" if ours < role.breaks_at * theirs else ""
