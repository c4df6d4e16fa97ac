"""One force at every strength, from its leader alone to a host, in steps too small to notice.

A unit joins as a late reserve, and comes sooner with each step. When there are as many as a table
cares to run, they are promoted one at a time instead.
"""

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


def _lined_up(steps: int, ranks: list[int], late: list[int], kept: int) -> Rung:
    """The first `kept` are always on the field."""
    posts = [Post(n, ranks[n], 0) for n in range(kept)]
    for n in range(-(-steps // _STEPS)):
        waited = steps - n * _STEPS - 1
        arrives = late[waited] if waited < len(late) else 0
        posts.append(Post(kept + n, ranks[kept + n], arrives))
    return tuple(posts)


def rungs(ranks: Ranks, crowd: int, late: list[int], kept: int = 1, few: int = 3) -> list[Rung]:
    """`late` has the rounds in which the newest units arrive, the latest first.

    Until there are a `few`, they are of the lowest rank.
    """
    crowd = max(crowd, kept, few)
    held, steps, found = [ranks.least] * (2 * crowd), 0, list[Rung]()

    def grow(count: int) -> None:
        nonlocal steps
        while steps < (count - kept) * _STEPS:
            steps += 1
            found.append(_lined_up(steps, held, late, kept))

    def promote(rank: int) -> None:
        count = len(found[-1])
        for n in range(count):
            held[n] = rank
            found.append(_lined_up(steps, held, late, kept))
        held[count:] = [rank] * (len(held) - count)

    found.append(_lined_up(0, held, late, kept))
    grow(few)
    for rank in range(ranks.least + 1, 1):
        promote(rank)
    grow(crowd)
    for rank in range(1, ranks.most + 1):
        promote(rank)
    grow(2 * crowd)
    return list(dict.fromkeys(found))


def worth(rung: Rung, troops: list[Troop], ranks: Ranks, rounds: int) -> float:
    """Only a guess, for where to start looking. Playing the fight decides."""
    return sum(
        troops[post.troop].worth
        * ranks.worth**post.rank
        * (1 - max(0, post.arrives - 1) / rounds) ** 1.5
        for post in rung
    )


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
