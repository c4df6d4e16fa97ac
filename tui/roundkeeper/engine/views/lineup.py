"""Who goes when, and what the fight is in the middle of."""

from ..base.text import show
from ..play import dispatch
from ..runtime.referee import Referee
from ..state.fight import Combatant
from ..state.questions import Option
from ..turns import order


def everyone(ref: Referee) -> list[Combatant]:
    """In the roster's order."""
    return with_summons(order.in_order(ref, ref.fight.combatants))


def with_summons(listed: list[Combatant]) -> list[Combatant]:
    """The same order, but each summon comes just after its owner, if that is listed too."""
    ids, brought = {who.id for who in listed}, dict[str, list[Combatant]]()
    for who in listed:
        owner = who.summoned.owner if who.summoned else ""
        brought.setdefault(owner if owner in ids else "", []).append(who)
    found, waiting = [], brought.pop("", [])[::-1]
    while waiting:
        found.append(waiting.pop())
        waiting += brought.pop(found[-1].id, [])[::-1]
    # Only a save that was edited by hand has summons that own each other.
    return found + [who for rest in brought.values() for who in rest]


def starters(ref: Referee) -> list[Option]:
    """Everyone in the fight, each with the reason why it may not start a turn next, if any."""
    reasons = {option.id: option.reason for option in order.candidates(ref)}
    return [
        Option(who.id, who.name, reasons.get(who.id, "has gone"))
        for who in order.in_order(ref, ref.fighting())
    ]


def chain(ref: Referee) -> list[str]:
    """The actions under way and the answers already made to each, outermost first."""
    return [name for act in ref.fight.acts for name in (ref.label(act), *act.answers)]


def waiting_for(ref: Referee) -> str:
    """The open question, as what must be done first."""
    return dispatch.waiting_for(ref)


def unrolled(ref: Referee, before: int) -> str:
    """A word on those past the first `before`, who have joined a round that opened without them."""
    opening = ref.rules.file.order.opening
    late = [
        f"{who.name} has {ref.rules.stat_name(opening[0]).lower()} {show(who.stats[opening[0]])}"
        for who in ref.fight.combatants[before:]
        if opening and ref.present(who) and order.takes_turns(who) and ref.dice_mode(who) == "off"
    ]
    return late[0] + f", and {len(late) - 1} more are as written" * bool(late[1:]) if late else ""
