"""Makes a fight that a GM wrote as hard as they want, with more, fewer or better of its enemies."""

import copy
import math
from typing import NamedTuple

from ...engine.base.errors import Impossible
from ...engine.base.text import fold, numbered
from ...engine.state.fight import PLAYERS
from ...storage.drafts import Draft
from . import ladder, tables
from .ladder import Post, Rung
from .measuring import DIFFICULTIES, Odds, Progress, Search, difficulty_named
from .troops import Entry, Troop, troop

MOST = 30  # Combatants, since each try plays the whole fight many times.
_LATE = 3  # The round in which half a unit's worth arrives.


class Balanced(NamedTuple):
    combatants: list[Entry]
    changes: list[str]
    odds: Odds


class _Scales:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.known = draft, tables.load(draft.ruleset)
        _, fight = draft.read()
        if len(fight.combatants) > MOST:
            raise Impossible(f"at most {MOST} can be balanced; forecast this fight instead")
        written = [troop(draft.ref, entry) for entry in draft.combatants]
        self.friends = [one.entry for one in written if one.who.side == PLAYERS]
        party = [troop(draft.ref, entry) for entry in [*draft.party(), *self.friends]]
        foes = [one for one in written if one.who.side != PLAYERS]
        if not (party and foes):
            raise Impossible("balancing needs players and enemies; add some of each")
        ids = {id for one in fight.objectives for id in (one.defeat, one.bring)}
        named = {who.name for who in fight.combatants if who.id in ids}
        # Whoever an objective names stays, and the weakest are the first to go and to be copied.
        self.foes = sorted(foes, key=lambda one: (one.who.name not in named, -one.worth))
        self.order = [one.who.name for one in foes]
        kept = max(1, sum(one.who.name in named for one in foes))
        crowd = max(len(foes), math.ceil(self.known.crowd * len(party)))
        ranks = self.known.ranks
        stops = [(kept, 0), (crowd, ranks.most), (2 * crowd, ranks.most)]
        self.rungs = ladder.rungs(ranks.least, stops, [_LATE], kept)
        self.written = self.rungs.index(tuple(Post(n, 0, 0) for n in range(len(foes))))
        spare = self.foes[: kept - 1 : -1] or self.foes
        more = (spare[n % len(spare)] for n in range(len(self.rungs[-1]) - len(foes)))
        self.troops: list[Troop] = [*self.foes, *more]
        self.rounds = max(fight.rounds or 8, _LATE + 1)
        self.even = sum(one.worth for one in party) * self.known.even

    def enemies(self, rung: Rung) -> tuple[list[Entry], list[str]]:
        """They keep the GM's order, with any copies last."""
        ranks, found, changes = self.known.ranks, list[Entry](), []
        names = [str(one["name"]) for one in [*self.draft.party(), *self.draft.combatants]]
        for post in rung:
            one = self.troops[post.troop]
            entry, told = ladder.ranked(self.draft.ref, ranks, one, post.rank), []
            if entry != one.entry:
                by = f"{abs(post.rank)} rank{'s' * (abs(post.rank) > 1)}"
                told.append(f"goes {'up' if post.rank > 0 else 'down'} {by}")
            if post.troop >= len(self.foes):
                stem = one.who.name.rstrip("0123456789").strip() or one.who.name
                names.append(numbered(stem, [stem, *names]))
                entry = {k: v for k, v in entry.items() if k not in ("hex", "facing")}
                entry["name"], told = names[-1], ["joins", *told]
            if post.arrives > one.who.arrives:
                entry["arrives"] = post.arrives
                told.append(f"arrives in {self.draft.ref.rules.word('round')} {post.arrives}")
            found.append(entry)
            changes += [f"{entry['name']} {' and '.join(told)}."] * bool(told)
        changes += [f"{one.who.name} is left out." for one in self.foes[len(rung) :]]
        place = {fold(name): n for n, name in enumerate(self.order)}
        return sorted(found, key=lambda one: place.get(fold(one["name"]), len(place))), changes

    def at(self, rung: Rung) -> Draft:
        draft = copy.copy(self.draft)
        draft.combatants = [*self.friends, *self.enemies(rung)[0]]
        return draft


def balance(
    draft: Draft, difficulty: str, seed: int, progress: Progress = float, fights: int = 0
) -> Balanced:
    """The draft is not changed."""
    wanted, scales = DIFFICULTIES[difficulty_named(difficulty)], _Scales(draft)
    rungs, known = scales.rungs, scales.known
    sizes = ladder.sizes(rungs, scales.troops, known.ranks, scales.rounds)
    search = Search(sizes, scales.even, wanted, scales.written)
    odds = search.run(lambda n: scales.at(rungs[n]).read(), seed, fights or known.fights, progress)
    found = rungs[search.best]
    return Balanced(scales.at(found).combatants, scales.enemies(found)[1], odds)
