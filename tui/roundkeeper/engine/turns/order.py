"""Who may start a turn next."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any

from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state.fight import Combatant
from ..state.questions import Option


def rank(ref: Referee, who: Combatant) -> list[Any]:
    scope = Scope(ref, who)
    return [scope.value(formula) for formula in ref.rules.file.order.rank]


def takes_turns(who: Combatant) -> bool:
    return who.summoned is None or who.summoned.turns


def turns_left(ref: Referee, who: Combatant) -> int:
    return _left(ref, who) if ref.present(who) else 0


def _left(ref: Referee, who: Combatant) -> int:
    if who.summoned and not takes_turns(who):
        return 0
    turns = ref.rules.file.order.turns
    most = int(Scope(ref, who).value(turns) if isinstance(turns, str) else turns)
    return most - who.turns_this_round if most > who.turns_this_round else 0


def in_order(ref: Referee, combatants: list[Combatant]) -> list[Combatant]:
    """By initiative or, where sides alternate, by side. Ties keep the roster's order."""
    return list(one_by_one(ref, combatants))


def one_by_one(ref: Referee, combatants: list[Combatant]) -> Iterator[Combatant]:
    """The same, but a tie is broken only when it is reached."""
    order = ref.rules.file.order
    if order.style == "alternate":
        sides: dict[str, list[Combatant]] = {ref.home_side: []}
        for who in combatants:
            sides.setdefault(who.side, []).append(who)
        return chain.from_iterable(sides.values())
    return chain.from_iterable(_ranked(ref, combatants, order.rank))


def _ranked(
    ref: Referee, combatants: list[Combatant], rank: list[str]
) -> Iterator[list[Combatant]]:
    """Groups of equal rank, in order. A formula is worked out only for those still tied."""
    if len(combatants) < 2 or not rank:
        yield combatants
        return
    figures = {who: Scope(ref, who).value(rank[0]) for who in combatants}
    highest = ref.rules.file.order.first == "highest"
    ordered = sorted(combatants, key=figures.__getitem__, reverse=highest)
    for _, group in groupby(ordered, figures.get):
        tied = list(group)
        yield from _ranked(ref, tied, rank[1:]) if tied[1:] else [tied]


def _first(ref: Referee, tied: list[Combatant]) -> list[Combatant]:
    """The first of the groups that `_ranked` gives."""
    order = ref.rules.file.order
    for formula in order.rank:
        if len(tied) < 2:
            break
        figures = [Scope(ref, who).value(formula) for who in tied]
        best = max(figures) if order.first == "highest" else min(figures)
        tied = [who for who, figure in zip(tied, figures, strict=True) if figure == best]
    return tied


def candidates(ref: Referee) -> list[Option]:
    """Everyone with a turn left, those who may take it now first."""
    order, last = ref.rules.file.order, ref.fight.last_side
    if ref.unattended and order.style == "alternate" and last:
        # Nobody is shown those who must wait.
        others = [who for who in ref.fighting() if who.side != last and _left(ref, who)]
        due_now = others or [who for who in ref.fighting() if _left(ref, who)]
        return [Option(who.id, who.name) for who in one_by_one(ref, due_now)]
    if not (waiting := [who for who in ref.fighting() if _left(ref, who)]):
        return []
    if ref.unattended and order.style != "alternate" and not order.may_wait:
        # For the same reason, their ties need no breaking.
        return [Option(who.id, who.name) for who in _first(ref, waiting)]
    waiting = in_order(ref, waiting)
    if order.style == "alternate":
        sides = list(dict.fromkeys(who.side for who in waiting))
        due = ([side for side in sides if side != last] or sides) if last else sides[:1]
        why = f"sides alternate, and {' or '.join(due)} go next"
        reasons = ["" if who.side in due else why for who in waiting]
    else:
        top = waiting if order.may_wait else _first(ref, waiting)
        why = f"{waiting[0].name} goes first ({order.first} initiative)"
        reasons = [""] * len(top) + [why] * (len(waiting) - len(top))
    options = [Option(who.id, who.name, why) for who, why in zip(waiting, reasons, strict=True)]
    return sorted(options, key=lambda option: bool(option.reason))
