"""Who has won, and why. A result never stops play: the GM may have more in mind."""

from collections import Counter

from ..effects import lasting
from ..grid import hexes
from ..maps import board, sites
from ..runtime.referee import Referee
from ..schema.ruleset import Objective
from ..state.fight import Combatant, Fight

# The sides that have won, and the line that says so.
Result = tuple[list[str], str]
# Why one is out who has left unharmed, as a scenario allows. It rests and goes on with the party.
SAFE = "extracted"
FLED = "in flight"


def review(ref: Referee) -> None:
    """After anyone comes or goes, a counter moves, or a round ends."""
    lasting.release_orphans(ref)
    board.deploy(ref)
    fight = ref.fight
    for one in fight.objectives:
        if quarry := ref.find(one.defeat):
            one.count = int(lasting.beaten(ref, quarry) and not (one.caught and quarry.out == FLED))
        elif one.fallen:
            one.count = fallen(ref, one)
    decided = _by_objective(fight) or _escaped(ref) or _ruined(ref)
    winners, result = decided or _on_time(ref) or _last_standing(ref) or ([], "")
    if result and result != fight.result:
        ref.log(result, "result")
    fight.result, fight.winners = result, winners


def fallen(ref: Referee, one: Objective) -> int:
    foes = (who for who in ref.fight.combatants if who.side != one.side and not who.summoned)
    return sum(lasting.beaten(ref, who) for who in foes)


def score_holds(ref: Referee) -> None:
    for one in [one for one in ref.fight.objectives if one.hex and is_open(ref.fight, one)]:
        if not ref.fight.result and _holds(ref, one):
            one.count += 1
            how = f"{ref.name(one.bring)} is there" if one.bring else f"held by {one.side}"
            ref.log(f"{one.name}: {how}, {one.count}.", "score")


def _holds(ref: Referee, one: Objective) -> bool:
    """A side holds a place when it has more there than all the others together."""
    place = board.Spot(hexes.named(one.hex), 0, 1)
    near = [who for who, at in board.tokens(ref) if board.distance(at, place) <= one.within]
    if one.bring:
        return any(who.id == one.bring and not lasting.beaten(ref, who) for who in near)
    near = [who for who in near if not who.summoned or who.summoned.turns]
    near = [who for who in near if not (one.able and _helpless(ref, who))]
    ours = sum(who.side == one.side for who in near)
    fielded = sum(who.side == one.side and not who.summoned for who in ref.fight.combatants)
    return 2 * ours > len(near) and ours >= min(one.needs, fielded)


def _helpless(ref: Referee, who: Combatant) -> bool:
    """No type of action is left to it. A helpful condition, such as a chosen wait, is no bar."""
    bars = {tag for _, one in lasting.hampering(ref, who) if one.tone != "good" for tag in one.bars}
    if not bars:
        return False
    types = ref.rules.file.types.items()
    ways = [frozenset((id, "action", *one.tags)) for id, one in types if one.role == "action"]
    return all(
        tags & bars and lasting.barred(ref, who, tags) for tags in ways or [frozenset(["action"])]
    )


def is_open(fight: Fight, one: Objective) -> bool:
    """Whether it counts now: the one before it is met, and it is no such step itself, and done."""
    waits = any(other.name == one.after and not _met(other) for other in fight.objectives)
    return not (waits or (_met(one) and _leads_on(fight, one)))


def _leads_on(fight: Fight, one: Objective) -> bool:
    return any(other.after == one.name for other in fight.objectives)


def counter(ref: Referee, number: int) -> Objective | None:
    """One of the running scenario's own objectives, unless the GM has dropped it."""
    scenario = sites.running(ref)
    names = [one.name for one in scenario.objectives[number : number + 1]] if scenario else []
    return next((one for one in ref.fight.objectives if one.name in names), None)


def _escaped(ref: Referee) -> Result | None:
    hunted = (ref.find(one.defeat) for one in ref.fight.objectives if one.caught)
    gone = next((who for who in hunted if who and who.out == FLED), None)
    return _victory([gone.side], f"{gone.name} has got away") if gone else None


def _ruined(ref: Referee) -> Result | None:
    stake = ref.find(ref.fight.stake)
    lost = stake is not None and stake.out not in ("", SAFE)
    return ([], f"Nobody wins: {stake.name} is {stake.out}.") if stake and lost else None


def _met(objective: Objective) -> bool:
    return 0 < objective.goal <= objective.count


def _victory(sides: list[str], why: str) -> Result:
    return sides, f"Victory for {' and '.join(sides) or 'the other side'}: {why}."


def _reached(one: Objective) -> Result:
    """A deed that is simply done needs no count."""
    deed = one.goal == 1 and (one.caught or one.bring or one.needs)
    return _victory([one.side], one.name if deed else f"{one.name} {one.count} of {one.goal}")


def _by_objective(fight: Fight) -> Result | None:
    return next((_reached(one) for one in fight.objectives if one.at_once and _met(one)), None)


def _on_time(ref: Referee) -> Result | None:
    """At the round limit, goals must be met; counters with no goal are compared."""
    fight = ref.fight
    if not 0 < fight.rounds < fight.round:
        return None
    final = [one for one in fight.objectives if not _leads_on(fight, one)]
    if met := next(filter(_met, final), None):
        return _reached(met)
    over = f"{ref.rules.word('round')} {fight.rounds} is over"
    if failed := next((one for one in final if one.goal), None):
        sides = dict.fromkeys(who.side for who in fight.combatants if who.side != failed.side)
        return _victory(list(sides), f"{over} with {failed.name} {failed.count} of {failed.goal}")
    if fight.objectives and (standing := _last_standing(ref)) and standing[1] == fight.result:
        return standing  # The scoring stopped with it.
    points: Counter[str] = Counter()
    for one in fight.objectives:
        points[one.side] += one.count
    leaders = [side for side, count in points.items() if count == max(points.values())]
    scores = " to ".join(map(str, sorted(points.values(), reverse=True)))
    if len(leaders) == 1:
        return _victory(leaders, f"{over}, with the points at {scores}")
    return [], f"Nobody wins: {over}{f', with the points at {scores}' if points else ''}."


def _last_standing(ref: Referee) -> Result | None:
    everyone = [who for who in ref.fight.combatants if not who.summoned]
    standing = list(dict.fromkeys(who.side for who in everyone if not lasting.beaten(ref, who)))
    beaten = list(dict.fromkeys(who.side for who in everyone if who.side not in standing))
    if beaten and not standing:
        return [], "Nobody wins: everyone is out of the fight."
    if beaten and len(standing) == 1:
        return _victory(standing, f"nobody is left fighting for {' or '.join(beaten)}")
    return None
