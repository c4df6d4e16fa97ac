"""Makes a mission for a party, and plays it out to find how strong its enemy should be."""

import tomllib

from ...engine.base.model import Model
from ...engine.runtime.referee import Referee
from ...storage import party
from ...storage.drafts import Draft
from . import ladder, tables
from .balancing import Balanced, balance
from .measuring import DIFFICULTIES, Progress, Search, difficulty_named
from .sketch import Request, Sketch, forces_in, kinds_in
from .tables import Force, Kind
from .troops import Leader

__all__ = [
    "DIFFICULTIES",
    "Balanced",
    "Leader",
    "Mission",
    "Request",
    "after",
    "balance",
    "forces",
    "kinds",
    "make",
]


class Mission(Model):
    name: str
    kind: str
    force: str
    difficulty: str
    briefing: str
    chance: float  # The share that the party won, when the app played it,
    fights: int  # of this many.
    risks: dict[str, float]  # The share in which each of the party fell.
    leader: Leader
    encounter: str  # As TOML.

    def draft(self) -> Draft:
        data = tomllib.loads(self.encounter)
        draft = Draft(data["ruleset"])
        draft.combatants, draft.data = data.pop("combatant"), {"settings": {}} | data
        return draft


def kinds(ruleset: str) -> dict[str, Kind]:
    return kinds_in(tables.load(ruleset))


def forces(ruleset: str) -> dict[str, Force]:
    return forces_in(ruleset, tables.load(ruleset))


def after(ref: Referee, difficulty: str, seed: int) -> Request:
    """For the party of this fight as it now is, and run as this one was."""
    fight = ref.fight
    members = party.as_it_stands(ref)
    return Request(
        fight.ruleset, members, difficulty, seed, dice=fight.dice, settings=fight.settings
    )


def make(request: Request, progress: Progress = float, fights: int = 0) -> Mission:
    """Takes seconds. `progress` is told the share done, and may raise to give the work up."""
    difficulty = difficulty_named(request.difficulty)
    sketch = Sketch(request)
    known, kind, rungs = sketch.known, sketch.kind, sketch.rungs
    sizes = ladder.sizes(rungs, sketch.troops, known.ranks, kind.rounds)
    even = sum(one.worth for one in sketch.party) * known.even * kind.weight
    few = min(3, len(sketch.party))  # It should have reserves, unless one is enemy enough.
    odd = [ladder.oddness(rung) + 3 * (len(rung) < few) for rung in rungs]
    search = Search(lambda n: sketch.draft(rungs[n]).read(), sizes, odd, even)
    found, tally = search.run(
        DIFFICULTIES[difficulty], request.seed, fights or known.fights, progress
    )
    draft, briefing = sketch.draft(rungs[found]), sketch.briefing(rungs[found])
    draft.data["briefing"] = briefing
    measured = f"the app won {tally.won} of {tally.fights} fights with this party"
    return Mission(
        draft.data["name"],
        sketch.kind_id,
        sketch.force_id,
        difficulty,
        briefing,
        tally.chance,
        tally.fights,
        {one.who.name: tally.fallen[one.who.name] / tally.fights for one in sketch.party},
        sketch.leader,
        f"# Made to be {difficulty}, from seed {request.seed}: {measured}.\n{draft.text()}",
    )
