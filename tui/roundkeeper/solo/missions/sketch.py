"""A mission with everything settled but the strength of its enemy."""

import math
from collections import Counter
from functools import cache

from ...engine.base import bounds
from ...engine.base.errors import Impossible
from ...engine.base.model import Model, Value
from ...engine.base.text import clean_name, numbered, pick
from ...engine.grid import hexes
from ...engine.state.fight import PLAYERS
from ...storage.drafts import Draft
from .. import twists
from . import ladder, tables, troops
from .draws import Draws, Telling
from .ladder import Rung
from .measuring import difficulty_named
from .staging import Stage
from .troops import Entry, Leader, Troop

ENEMIES = "enemies"
MOST_PARTY = 12
_PLACED = ("hex", "facing", "arrives", "hidden")
_BAND = 3  # A smaller party is spared a leader's extra strength.

_LEADER = (0.9, 0.7)  # The most that a leader is worth, as a share of the party; and if it is easy.


class Request(Model):
    ruleset: str
    party: list[Entry]
    difficulty: str = "fair"
    seed: int = 0
    kind: str = ""
    force: str = ""
    leader: Leader | None = None  # One who returns.
    finale: bool = False
    dice: str = "auto"
    settings: dict[str, Value] = {}


def kinds_in(known: tables.Tables) -> dict[str, tables.Kind]:
    return {id: kind for id, kind in known.kinds.items() if known.wards or not kind.has_ward}


def forces_in(ruleset: str, known: tables.Tables) -> dict[str, tables.Force]:
    """One that is drawn from the library is offered only while there is someone in it."""
    return {
        id: force
        for id, force in known.forces.items()
        if not force.among or troops.listed_for(ruleset, force)
    }


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


class Sketch:
    def __init__(self, request: Request) -> None:
        self.request, self.known = request, tables.load(request.ruleset)
        self.ref = Draft(request.ruleset).ref
        self.tell = Telling(self.known.words, Draws(request.seed, "words"))
        self.party = self._party()
        self.kind_id, self.kind = self._kind()
        ground = self.known.grounds[
            Draws(request.seed, "ground").one_of(self.kind.grounds or [*self.known.grounds])
        ]
        self.ground = ground
        self.tell.facts["place"] = self.tell(self.tell.draws.one_of(ground.places or ["the field"]))
        self.force_id, self.force, units = self._force()
        self.tell.facts["force"] = self.tell(self.force.name)
        self.leader = self._leader(units)
        self.guests = self._wards()
        walkers = [*self.party, *self.guests]
        self.stage = Stage(self.ref, self.known.size, self.kind, ground, walkers, request.seed)
        rounds = self.kind.rounds
        # With two always in reserve, a small party would only ever find the leader there alone.
        waits = (0.7, 0.5, 0.36, 0.2) if len(self.party) >= _BAND else (0.6, 0.3)
        late = [max(2, round(rounds * share)) for share in waits]
        crowd = max(math.ceil(self.known.crowd * len(self.party)), min(len(self.party) + 3, 6))
        self.rungs = ladder.rungs(self.known.ranks.least, self._stops(min(crowd, 12)), late)
        most = len(self.rungs[-1])
        self.troops = [self._chief(), *(units[n % len(units)] for n in range(most - 1))]
        self._ranked = cache(self._at_rank)
        self._lay_out()

    def _stops(self, crowd: int) -> list[tuple[int, int]]:
        """A few raw foes come before a lone leader, and better foes before a host.

        A host is slow to fight, at the table and in the fights that measure it.
        """
        size, most = len(self.party), self.known.ranks.most
        return [
            (min(_BAND, size), 0),
            (min(size + 1, crowd), most // 2),
            (crowd, most),
            (2 * crowd, most),
        ]

    def _party(self) -> list[Troop]:
        entries = [{k: v for k, v in one.items() if k not in _PLACED} for one in self.request.party]
        everyone = [troops.troop(self.ref, one | {"side": PLAYERS}) for one in entries]
        able = [one for one in everyone if not one.who.out and not one.who.guest]
        if not able:
            raise Impossible("nobody on the players' side can fight; add someone, or heal them")
        if len(able) > MOST_PARTY:
            raise Impossible(f"a mission is for at most {MOST_PARTY}; leave some of the party out")
        return able

    def _kind(self) -> tuple[str, tables.Kind]:
        request, kinds = self.request, kinds_in(self.known)
        hunts = [id for id, k in kinds.items() if any(o.defeat == "leader" for o in k.objectives)]
        drawn = Draws(request.seed, "kind").one_of(hunts * request.finale or [*kinds])
        id = pick("kind of mission", request.kind, kinds) if request.kind else drawn
        return id, kinds[id]

    def _force(self) -> tuple[str, tables.Force, list[Troop]]:
        request, offered = self.request, forces_in(self.request.ruleset, self.known)
        ids = Draws(request.seed, "force").shuffled([*offered])
        for id in [pick("force", request.force, offered), *ids] if request.force else ids:
            if units := troops.muster(self.ref, offered[id], self.party, Draws(request.seed, id)):
                return id, offered[id], units
        raise Impossible("the library has nobody with a weapon to fight against; add some enemies")

    def _leader(self, units: list[Troop]) -> Leader:
        easy = difficulty_named(self.request.difficulty) == "easy"
        most = sum(one.worth for one in self.party) * _LEADER[easy]
        one = self.request.leader or troops.leader(
            self.ref, self.known, self.force, units, self.tell, most
        )
        name = self.tell.facts["leader"] = numbered(one.name, (t.who.name for t in self.party))
        return Leader(name, one.habit, one.entry | {"name": name})

    def _chief(self) -> Troop:
        """A leader with a build has more to it than its troops, and more again in a finale."""
        entry, ranks = dict(self.leader.entry), self.known.ranks
        more = [{}, ranks.leader, ranks.finale][(len(self.party) >= _BAND) + self.request.finale]
        if isinstance(entry.get("build"), dict):
            entry["build"] = entry["build"] | more
        one = troops.troop(self.ref, entry)
        return one._replace(worth=one.worth * (1.3 if more else 1))

    def _wards(self) -> list[Troop]:
        if not self.kind.has_ward:
            return []
        entry = troops.entry_of(self.ref, self.tell.draws.one_of(self.known.wards))
        taken = [self.leader.name, *(one.who.name for one in self.party)]
        name = self.tell.facts["ward"] = numbered(
            clean_name(self.tell(str(entry.get("name")))), taken
        )
        return [troops.troop(self.ref, entry | {"name": name, "side": PLAYERS, "guest": True})]

    def _lay_out(self) -> None:
        stage, tell, request = self.stage, self.tell, self.request
        toward = stage.away if stage.away != stage.home else stage.ways_in[0]
        self.friends = [one.entry | stage.place(one, stage.home, toward) for one in self.party]
        rear = stage.behind(stage.home, toward, 1)
        self.friends += [one.entry | stage.place(one, rear, toward) for one in self.guests]
        self._hexes: list[Entry] = []
        tell.facts |= {id: hexes.name(cell) for id, cell in stage.spots.items()}
        tell.facts["ways"] = _listed([hexes.name(cell) for cell in stage.survey.ways])
        tell.facts |= {"rounds": str(self.kind.rounds), "round": self.ref.rules.word("round")}
        title = tell(tell.draws.one_of(self.kind.titles or [self.kind.name]))
        self.data = {
            "name": clean_name(title[: bounds.NAME_LENGTH]),
            "dice": request.dice,
            "rounds": self.kind.rounds,
            "objective": stage.objectives(tell, len(self.party)),
            "map": {"terrain": "\n".join(stage.rows)},
        }
        self.story = tell(tell.draws.one_of(self.kind.stories or [self.kind.about]))
        rules, fight = self.draft(self.rungs[0]).read()
        draws = Draws(request.seed, "twist")
        round_ = 2 + draws.below(2)
        self.data["twist"] = [twists.for_mission(rules, fight, draws.below(2**31), round_)]

    def _at_rank(self, troop: int, rank: int) -> Entry:
        one, ranks = self.troops[troop], self.known.ranks
        bonus = not troop and self.request.finale and "build" not in one.entry
        return ladder.ranked(self.ref, ranks, one, min(ranks.most, rank + bonus))

    def _hex(self, troop: int, late: bool) -> Entry:
        stage = self.stage
        if late:
            way_in = stage.ways_in[troop % len(stage.ways_in)]
            return stage.place(self.troops[troop], way_in, stage.home, holds=False)
        while len(self._hexes) <= troop:
            one = self.troops[len(self._hexes)]
            goal = stage.behind(stage.away, stage.home, 2 * (one.ideal > 12 or not self._hexes))
            self._hexes.append(stage.place(one, goal, stage.home))
        return self._hexes[troop]

    def enemies(self, rung: Rung) -> list[Entry]:
        names = [one["name"] for one in self.friends]
        copies, found = Counter(self.troops[post.troop].who.name for post in rung), []
        for post in rung:
            entry = self._ranked(post.troop, post.rank)
            names.append(numbered(str(entry["name"]), names, copies[str(entry["name"])] > 1))
            own = {"name": names[-1], "side": ENEMIES, "run_by": "app"}
            own |= {"arrives": post.arrives} if post.arrives else {}
            found.append(entry | own | self._hex(post.troop, bool(post.arrives)))
        return found

    def draft(self, rung: Rung) -> Draft:
        draft = Draft(self.request.ruleset)
        draft.data |= self.data | {"settings": draft.data["settings"] | self.request.settings}
        draft.combatants = [*self.friends, *self.enemies(rung)]
        return draft

    def briefing(self, rung: Rung) -> str:
        """Says how many are in reserve and when the first may come, but not who or where."""
        tell = self.tell
        seen = Counter(self.troops[p.troop].who.name for p in rung[1:] if not p.arrives)
        with_ = _listed([f"{name} ×{n}" if n > 1 else name for name, n in seen.items()])
        late = [post.arrives for post in rung if post.arrives]
        company = f"with {with_}" if with_ else "alone so far" if late else "alone"
        enemy = f"{self.leader.name} is here, {company}."
        if late:
            more = "One more is" if len(late) == 1 else f"{len(late)} more are"
            enemy += f" {more} on the way, from {tell.facts['round']} {min(late)}."
        paragraphs = [
            f"{self.story} {tell(self.ground.about)}",
            tell(self.kind.aim),
            " ".join(
                filter(None, [tell(self.force.about) * (len(rung) > 1), enemy, self.leader.habit])
            ),
        ]
        return "\n\n".join(one.strip() for one in paragraphs)
