"""One force at every strength, from its leader alone to a host, each rung a little above the last.

A unit joins as a late reserve, and comes a round sooner with each step. At a few sizes the force
stops growing, and its units are promoted one at a time.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...engine.base.errors import Mistake
from ...engine.editing import enlist
from ...engine.runtime.referee import Referee
from .tables import Ranks
from .troops import Entry, Troop

_STRIDES = 2  # For each unit that is added.
_HASTE = 1.5  # A reserve is worth the share of the rounds that it is there for, to this power.


class Post(NamedTuple):
    troop: int  # Its place in the order of joining.
    rank: int
    arrives: int


Rung = tuple[Post, ...]


def _arrivals(late: list[int], kept: int, most: int) -> Iterator[list[int]]:
    """The round in which each unit comes, at every step. 0 is on the field from the start."""
    yield (now := [0] * kept)
    for strides in range(1, _STRIDES * (most - kept) + 1):
        waited = range(strides - 1, -1, -_STRIDES)
        goal = [0] * kept + [late[n] if n < len(late) else 0 for n in waited]
        if len(goal) > len(now):  # Whoever is due on the field is there before another joins.
            now = [was * bool(at) for was, at in zip(now, goal, strict=False)] + [late[0] + 1]
            yield now
        for n, at in enumerate(goal):
            while now[n] > at:
                now = [*now[:n], now[n] - 1 if now[n] > 2 else 0, *now[n + 1 :]]
                yield now


def rungs(least: int, stops: list[tuple[int, int]], late: list[int], kept: int = 1) -> list[Rung]:
    """The first `kept` units are always on the field, and begin at the `least` rank.

    Each of the `stops` is a count to grow to, and then a rank to promote everyone to.
    `late` has the rounds in which the newest units arrive, the latest first.
    """
    found, rank = list[Rung](), least
    steps = list(_arrivals(late, kept, max(count for count, _ in stops)))
    for at, after in zip(steps, [*steps[1:], []], strict=True):
        count = len(at)
        ranks = [to for size, to in stops if size <= count and len(after) != count]
        for promotions in range(rank * count, max([rank, *ranks]) * count + 1):
            rank, raised = divmod(promotions, count)
            found.append(tuple(Post(n, rank + (n < raised), at[n]) for n in range(count)))
    return found


def sizes(every: list[Rung], troops: list[Troop], ranks: Ranks, rounds: int) -> list[float]:
    """The logarithm of each rung's worth, roughly."""
    return [
        math.log(
            sum(
                troops[post.troop].worth
                * ranks.worth**post.rank
                * max(0, 1 - max(0, post.arrives - 1) / rounds) ** _HASTE
                for post in rung
            )
        )
        for rung in every
    ]


def _raised(value: Any, by: float) -> Any:
    if isinstance(value, dict):
        return {key: _raised(one, by) for key, one in value.items()}
    return max(0, value + by) if isinstance(value, int | float) else value


def ranked(ref: Referee, ranks: Ranks, one: Troop, rank: int) -> Entry:
    """A figure that the rules will not take any further stays as it was."""
    entry, add, times = dict(one.entry), ranks.add, rank
    if not rank:
        return entry
    stats = one.who.stats
    if ranks.extra and rank > ranks.usual:
        add, times = ranks.extra, rank - ranks.usual
        entry = ranked(ref, ranks, one, ranks.usual)
        stats = enlist.build(ref, entry).stats
    elif isinstance(build := entry.get("build"), dict):
        entry["build"] = dict(build)
        for key, steps in ranks.build.items():
            now = steps.index(build[key]) if build.get(key) in steps else 0
            entry["build"][key] = steps[max(0, min(len(steps) - 1, now + rank))]
        return entry
    entry |= {id: _raised(stats[id], by * times) for id, by in add.items() if stats.get(id)}
    if word := "".join(ranks.names[rank - ranks.least :][:1]):
        entry["notes"] = f"{word}. {entry.get('notes', '')}".strip()
    try:
        enlist.build(ref, entry)
    except Mistake:
        return ranked(ref, ranks, one, rank - (1 if rank > 0 else -1))
    return entry
