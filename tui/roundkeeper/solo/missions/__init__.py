"""Makes a mission for a party, and plays it out to find how strong its enemy should be."""

import tomllib

from ...engine.base.model import Model
from ...engine.runtime.referee import Referee
from ...storage import party
from ...storage.drafts import Draft
from . import ladder, tables
from .balancing import Balanced, balance
from .measuring import DIFFICULTIES, Odds, Progress, Search, difficulty_named
from .sketch import Request, Sketch, forces_in, kinds_in
from .tables import Force, Kind
from .troops import Leader

__all__ = [
    "DIFFICULTIES",
    "Balanced",
    "Leader",
    "Mission",
    "Odds",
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
    odds: Odds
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
    search = Search(sizes, even, DIFFICULTIES[difficulty])
    odds = search.run(
        lambda n: sketch.draft(rungs[n]).read(), request.seed, fights or known.fights, progress
    )
    draft, briefing = sketch.draft(rungs[search.best]), sketch.briefing(rungs[search.best])
    draft.data["briefing"] = briefing
    risks = {one.who.name: odds.risks.get(one.who.name, 0) for one in sketch.party}
    made = f"# Made to be {difficulty}, from seed {request.seed}. The party's chance is {odds}."
    return Mission(
        draft.data["name"],
        sketch.kind_id,
        sketch.force_id,
        difficulty,
        briefing,
        odds._replace(risks=risks),
        sketch.leader,
        f"{made}\n{draft.text()}",
    )
