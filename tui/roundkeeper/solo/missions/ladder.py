"""One force at every strength, from its leader alone to a host, in small steps.

A unit joins as a late reserve, and comes sooner with each step. At each size, the units can also be
promoted or demoted one at a time, which fills the gaps where reserves come too late to matter.
"""

import math
from typing import Any, NamedTuple

from ...engine.base.errors import Mistake
from ...engine.editing import enlist
from ...engine.runtime.referee import Referee
from .tables import Ranks
from .troops import Entry, Troop

_STEPS = 2  # For each unit that is added.


class Post(NamedTuple):
    troop: int  # Its place in the order of joining.
    rank: int
    arrives: int


Rung = tuple[Post, ...]


def rungs(ranks: Ranks, crowd: int, late: list[int], kept: int = 1) -> list[Rung]:
    """`late` has the rounds in which the newest units arrive, the latest first.

    The first `kept` are always on the field. There are more than a `crowd` only at the top rank.
    """
    found = []
    for steps in range(_STEPS * (2 * max(crowd, kept) - kept) + 1):
        waited = range(steps - 1, -1, -_STEPS)
        arrivals = [0] * kept + [late[n] if n < len(late) else 0 for n in waited]
        count = len(arrivals)
        for promotions in range(
            (ranks.most if count > crowd else ranks.least) * count, ranks.most * count + 1
        ):
            rank, raised = divmod(promotions, count)
            found.append(tuple(Post(n, rank + (n < raised), at) for n, at in enumerate(arrivals)))
    return found


def sizes(every: list[Rung], troops: list[Troop], ranks: Ranks, rounds: int) -> list[list[float]]:
    """The logarithm of each rung's worth, by each guess at how much rank and lateness matter."""
    return [
        [
            math.log(
                sum(
                    troops[post.troop].worth
                    * ranks.worth ** (post.rank * merit)
                    * (1 - max(0, post.arrives - 1) / rounds) ** haste
                    for post in rung
                )
            )
            for rung in every
        ]
        for merit in (0.6, 1, 1.6)
        for haste in (0.7, 2, 8)
    ]


def oddness(rung: Rung) -> float:
    """How far its units are from what they are as written."""
    return sum(abs(post.rank) for post in rung) / len(rung)


def _raised(value: Any, by: float) -> Any:
    if isinstance(value, dict):
        return {key: _raised(one, by) for key, one in value.items()}
    return max(0, value + by) if isinstance(value, int | float) else value


def ranked(ref: Referee, ranks: Ranks, troop: Troop, rank: int) -> Entry:
    """A figure that the rules will not take any further stays as it was."""
    entry = dict(troop.entry)
    if not rank:
        return entry
    if isinstance(build := entry.get("build"), dict):
        entry["build"] = dict(build)
        for key, steps in ranks.build.items():
            now = steps.index(build[key]) if build.get(key) in steps else 0
            entry["build"][key] = steps[max(0, min(len(steps) - 1, now + rank))]
        return entry
    stats = troop.who.stats
    entry |= {id: _raised(stats[id], by * rank) for id, by in ranks.add.items() if stats.get(id)}
    if word := "".join(ranks.names[rank - ranks.least :][:1]):
        entry["notes"] = f"{word}. {entry.get('notes', '')}".strip()
    try:
        enlist.build(ref, entry)
    except Mistake:
        return ranked(ref, ranks, troop, rank - (1 if rank > 0 else -1))
    return entry
