"""A combatant's row on the roster."""

from typing import NamedTuple

from ..base.text import show
from ..runtime.referee import Referee
from ..runtime.registry import SheetLine
from ..runtime.scope import Scope
from ..state.fight import Combatant
from . import positions, readout


class Figure(NamedTuple):
    now: float
    most: float
    pips: bool
    alarm: bool


class Entry(NamedTuple):
    gauge: readout.Gauge
    rank: str
    standing: str
    figures: dict[str, Figure]  # By the name of their column.
    reactions: list[readout.Readiness]
    pools: list[readout.Meter]  # Those that it reacts with, where they are worth counting.
    situation: SheetLine
    conditions: SheetLine
    endings: SheetLine  # The same, each with what ends it.
    notes: list[tuple[str, str, str]]  # Text, tone, and the column that says the same.
    spent: float = 0  # On the chain of actions and reactions that is under way.

    def remarks(self, columns: set[str], ends: bool = False) -> SheetLine:
        """What the `columns` in view do not say."""
        notes = [(text, tone) for text, tone, column in self.notes if column not in columns - {""}]
        return [*self.situation, *(self.endings if ends else self.conditions), *notes]


def gauge_name(ref: Referee) -> str:
    roster = ref.rules.file.roster
    stat = str(roster.gauge) in ref.rules.file.stats
    return roster.gauge_name or (ref.rules.stat_name(str(roster.gauge)) if stat else "")


def chain_cost(ref: Referee) -> str:
    """What everyone has paid for the action under way and all that answers it."""
    pool, paid = ref.rules.file.roster.chain, sum(ref.fight.chain.values())
    return f"{show(paid)} {ref.rules.pool_name(pool)}" if pool and paid and ref.fight.acts else ""


def _situation(ref: Referee, who: Combatant) -> SheetLine:
    found = [("hidden", "react")] * who.hidden
    if who.arrives > ref.fight.round:
        found.append((f"arrives {ref.rules.word('round')} {who.arrives}", "dim"))
    if (active := ref.active) and positions.goes_by_distances(ref, active, who):
        found.append((f"↔{positions.apart(ref, active, who)}", "key"))
    return found


def entry(ref: Referee, who: Combatant, reactions: list[readout.Readiness]) -> Entry:
    file, scope, present = ref.rules.file, Scope(ref, who), ref.present(who)
    head = readout.gauge(ref, who), readout.initiative(ref, who), readout.standing(ref, who)
    if who.out:
        return Entry(*head, {}, [], [], [(who.out, "bad")], [], [], [])
    figures = {
        one.name: Figure(scope(one.value), scope(one.most), one.pips, bool(scope(one.alarm)))
        for one in file.roster.columns
        if scope(one.when)
    }
    counted = {id for id, pool in file.pools.items() if pool.stat or not file.roster.reactions}
    pools = readout.pool_meters(ref, who, off_turn=True) if present and counted else []
    conditions = readout.conditions(ref, who)
    endings = readout.conditions(ref, who, durations=True) if who.effects else conditions
    return Entry(
        *head,
        figures,
        reactions if present and readout.standing(ref, who) != "summoned" else [],
        [one for one in pools if one.pool in counted],
        _situation(ref, who),
        conditions,
        [(text.removesuffix(" until cleared"), tone) for text, tone in endings],
        [(scope.fill(n.text), n.tone, n.column) for n in file.roster.notes if scope(n.when)],
        ref.fight.chain.get(who.id, 0) if ref.fight.acts else 0,
    )
