"""Pools, and the ledgers that count what has been used in each span."""

from ..base.text import tidy
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state.fight import Combatant, Ledger
from . import lasting


def ledger(ref: Referee, who: Combatant, span: str) -> Ledger:
    if span != "turn":
        return who.used.get(span, {})
    return ref.turn.used.get(who.id, {}) if ref.turn else {}


def record(ref: Referee, who: Combatant, span: str, key: str, amount: float = 1) -> None:
    if span != "turn":
        book = who.used.setdefault(span, {})
    elif ref.turn:
        book = ref.turn.used.setdefault(who.id, {})
    else:
        return
    book[key] = tidy(book.get(key, 0) + amount)


def size(ref: Referee, who: Combatant, pool_id: str) -> float:
    pool = ref.rules.file.pools[pool_id]
    scope = Scope(ref, who)
    full: float = who.max[pool.stat] if pool.stat else scope(pool.size)
    for _, condition in lasting.conditions(ref, who) if who.effects or ref.rules.limiting else ():
        if pool_id in condition.pools:
            full = min(full, scope(condition.pools[pool_id]))
    return max(full, 0)


def left(ref: Referee, who: Combatant, pool_id: str) -> float:
    pool = ref.rules.file.pools[pool_id]
    if pool.stat:
        kept: float = who.stats[pool.stat]
        return kept
    return max(0, size(ref, who, pool_id) - ledger(ref, who, pool.per).get(f"pool:{pool_id}", 0))


def spend(ref: Referee, who: Combatant, pool_id: str, amount: float) -> None:
    """A negative amount gives some back. No pool goes below nothing."""
    pool = ref.rules.file.pools[pool_id]
    amount = min(amount, left(ref, who, pool_id))
    if pool.stat:
        who.stats[pool.stat] = tidy(who.stats[pool.stat] - amount)
    elif amount:
        record(ref, who, pool.per, f"pool:{pool_id}", amount)


def refresh(ref: Referee, who: Combatant, event: str) -> None:
    for span, moments in ref.rules.spans.items():
        if any(moment.on == event and Scope(ref, who)(moment.when) for moment in moments):
            who.used.pop(span, None)
            for pool in ref.rules.file.pools.values():
                if pool.stat and pool.per == span:
                    who.stats[pool.stat] = who.max[pool.stat]
