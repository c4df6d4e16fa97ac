"""Pools, and the ledgers that count what has been used in each span."""

from collections.abc import Iterable

from ..base.text import tidy
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.actions import Pool
from ..state.fight import Combatant, Ledger
from . import lasting


def ledger(ref: Referee, who: Combatant, span: str) -> Ledger:
    if span != "turn":
        return who.used.get(span, {})
    turns = ref.fight.turns
    return turns[-1].used.get(who.id, {}) if turns else {}


def record(ref: Referee, who: Combatant, span: str, key: str, amount: float = 1) -> None:
    if span != "turn":
        book = who.used.setdefault(span, {})
    elif turns := ref.fight.turns:
        book = turns[-1].used.setdefault(who.id, {})
    else:
        return
    book[key] = now if type(now := book.get(key, 0) + amount) is int else tidy(now)


def count(ref: Referee, who: Combatant, keys: Iterable[str]) -> None:
    """One more of each in this turn."""
    if turns := ref.fight.turns:
        book = turns[-1].used.setdefault(who.id, {})
        for key in keys:
            book[key] = book.get(key, 0) + 1


def _keeper(who: Combatant, pool: Pool) -> str:
    return "gm" if pool.shared == "gm" else f"side {who.side}"


def _charge(ref: Referee, who: Combatant, id: str, pool: Pool, amount: float) -> None:
    if pool.shared:
        book = ref.fight.used.setdefault(_keeper(who, pool), {}).setdefault(pool.per, {})
        book[f"pool:{id}"] = tidy(book.get(f"pool:{id}", 0) + amount)
    else:
        record(ref, who, pool.per, f"pool:{id}", amount)


def size(ref: Referee, who: Combatant, id: str) -> float:
    return _size(ref, who, id, ref.rules.pool(who, id))


def _size(ref: Referee, who: Combatant, id: str, pool: Pool) -> float:
    given = who.max[pool.stat] if pool.stat else pool.size
    full: float = Scope(ref, who).value(given) if isinstance(given, str) else given
    if id in ref.rules.capped and (who.effects or ref.rules.limiting):
        for _, condition in lasting.hampering(ref, who):
            if id in condition.pools:
                full = min(full, Scope(ref, who).value(condition.pools[id]))
    return 0 if full < 0 else full


def _total_key(stat: str) -> str:
    return f"{stat}_total"


def total(ref: Referee, who: Combatant, id: str) -> float:
    """What it began this span with: its size, unless a rule has moved that for once."""
    pool = ref.rules.pool(who, id)
    moved = who.tally.get(_total_key(pool.stat)) if pool.stat else None
    return _size(ref, who, id, pool) if moved is None else moved


def note_total(who: Combatant, stat: str, total: float | None) -> None:
    """It holds until the pool is refilled or set, which None stands for."""
    if total is None:
        who.tally.pop(_total_key(stat), None)
    else:
        who.tally[_total_key(stat)] = total


def note_chain(ref: Referee, who: Combatant, id: str, amount: float) -> None:
    """Count a payment toward the cost of the actions under way."""
    if id == ref.rules.file.roster.chain and not ref.unattended:
        ref.fight.chain[who.id] = tidy(ref.fight.chain.get(who.id, 0) + amount)


def _unspent(ref: Referee, who: Combatant, id: str, pool: Pool) -> float:
    starts = pool.starts
    start: float = _size(ref, who, id, pool) if starts is None else Scope(ref, who).value(starts)
    if pool.shared:
        book = ref.fight.used.get(_keeper(who, pool), {}).get(pool.per)
    elif pool.per != "turn":
        book = who.used.get(pool.per)
    else:
        book = turns[-1].used.get(who.id) if (turns := ref.fight.turns) else None
    return start - book.get("pool:" + id, 0) if book else start


def left(ref: Referee, who: Combatant, id: str) -> float:
    pool = ref.rules.file.pools.get(id) or ref.rules.pool(who, id)
    if pool.stat:
        kept: float = who.stats[pool.stat]
        return kept
    if (unspent := _unspent(ref, who, id, pool)) <= 0:
        return 0
    return unspent if pool.starts is None else min(unspent, _size(ref, who, id, pool))


def spend(ref: Referee, who: Combatant, id: str, amount: float) -> None:
    """A negative amount gives some back. No pool goes below nothing."""
    pool, had = ref.rules.pool(who, id), left(ref, who, id)
    amount = had if had < amount else amount
    if pool.stat:
        who.stats[pool.stat] = tidy(who.stats[pool.stat] - amount)
    elif pool.starts is not None:
        put(ref, who, id, had - amount)
    elif amount:
        _charge(ref, who, id, pool, amount)


def put(ref: Referee, who: Combatant, id: str, amount: float) -> None:
    """Leave just so much in a pool that is not kept in a stat."""
    pool = ref.rules.pool(who, id)
    amount = max(0, amount if pool.starts is None else min(amount, size(ref, who, id)))
    if change := _unspent(ref, who, id, pool) - amount:
        _charge(ref, who, id, pool, change)


def refresh(ref: Referee, who: Combatant, event: str, rest: str = "") -> None:
    used, scope = ref.fight.used, Scope(ref, who)
    shared = [used.get(keeper, {}) for keeper in ("gm", f"side {who.side}")] if used else []
    for span, moments in ref.rules.refreshed.get(event, {}).items():
        for one in moments:
            if (not one.of or rest in one.of) and scope.value(one.when):
                _refill(ref, who, span, shared)
                break
    for books in shared if event == "turn-start" else ():
        books.pop("turn", None)


def _refill(ref: Referee, who: Combatant, span: str, shared: list[dict[str, Ledger]]) -> None:
    for books in (who.used, *shared):
        books.pop(span, None)
    for pool in ref.rules.file.pools.values():
        if pool.stat and pool.per == span:
            who.stats[pool.stat] = who.max[pool.stat]
            note_total(who, pool.stat, None)


def carried(ref: Referee, who: Combatant) -> dict[str, Ledger]:
    """What has been used in the spans that only a rest ends, which outlast a fight."""
    spans = ref.rules.spans
    return {
        span: book
        for span, book in who.used.items()
        if spans.get(span) and all(moment.on == "rest" for moment in spans[span])
    }
