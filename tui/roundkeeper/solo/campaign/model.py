"""Everything that a campaign is, as plain data. Field names are the format of campaign.toml."""

from typing import Any, Literal

from ...engine.base import dice
from ...engine.schema.ruleset import FightDice, Model, Value
from ..missions import Leader

Entry = dict[str, Any]  # A combatant's keys, as in an encounter file.
Outcome = Literal["victory", "withdrawal", "defeat"]
Difficulty = Literal["easy", "fair", "hard", "deadly"]
LARGEST_PARTY = 8
USUAL_PARTY = 4  # The terms give pay and hire for so many.


class Career(Model):
    experience: int = 0  # Still to be spent.
    missions: int = 0
    steps: list[str] = []  # The advancement that it has taken.
    resting: bool = False  # It sits the next mission out.
    captive: bool = False
    was_alone: bool = False  # It hired while alone in this camp, so strangers still help it.


class Member(Model):
    entry: Entry
    career: Career

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def fit(self) -> bool:
        return not (self.entry.get("out") or self.career.captive)


class Rival(Model):
    """An enemy leader who has got away."""

    leader: Leader
    escapes: int = 1


class Odds(Model):
    """How a mission went when the app played it."""

    party: str  # A digest of the party that it played.
    chance: float
    fights: int
    risks: dict[str, float] = {}
    doubt: float = 0  # The true chance is this near, 19 times in 20.


class Offer(Model):
    """A mission that may come next. Until it has been made, it has no name."""

    kind: str
    difficulty: Difficulty
    seed: int = 0
    pay: int = 0
    finale: bool = False
    frees: str = ""  # The captive whom a victory brings back.
    leader: Leader | None = None
    name: str = ""
    odds: Odds | None = None


class Showing(Model):
    """How one of the party did in a mission."""

    name: str
    dealt: float | int = 0
    taken: float | int = 0
    state: str = ""


class Record(Model):
    """A mission that is over."""

    name: str
    outcome: Outcome
    arc: str = ""
    kind: str = ""
    difficulty: str = ""
    rounds: int = 0
    result: str = ""
    fight: str = ""  # Its save, in fights/.
    before: list[str] = []
    briefing: str = ""
    story: list[str] = []
    ending: str = ""  # Of the arc, after its finale.
    gains: list[str] = []
    camp: list[str] = []  # What was done before the next one.
    party: list[Showing] = []


class Arc(Model):
    name: str
    force: str
    number: int = 1
    fought: int = 0
    ground: int = 0  # Gained on the enemy, or lost to it.


class Underway(Model):
    offer: int  # Counted from 1.
    fight: str  # Its save, in fights/.


class Campaign(Model):
    campaign: int  # The format.
    name: str
    ruleset: str
    arc: Arc
    seed: int = 0
    purse: int = 0
    size: int = 4  # How many make a full party.
    dice: FightDice = "auto"
    settings: dict[str, Value] = {}
    story: list[str] = []  # Where things stand.
    unread: bool = False  # The last debrief has yet to be read.
    underway: Underway | None = None
    offer: list[Offer] = []
    rival: list[Rival] = []
    mission: list[Record] = []
    party: list[Member] = []

    @property
    def number(self) -> int:
        """Of the next mission, over all arcs."""
        return len(self.mission) + 1

    @property
    def fielded(self) -> list[Entry]:
        return [one.entry for one in self.party if one.fit and not one.career.resting]

    @property
    def fights(self) -> list[str]:
        """Each mission's save, that of one under way too."""
        return [one.fight for one in self.mission] + [one.fight for one in [self.underway] if one]

    @property
    def alone(self) -> bool:
        """Only one is left who can fight."""
        return sum(one.fit for one in self.party) < 2

    def share(self, amount: float) -> int:
        """This party's part of what the terms give for a usual one."""
        return round(amount * self.size / USUAL_PARTY)

    @property
    def may_hire(self) -> bool:
        """A captive's place can be filled, and is not lost."""
        free = sum(not one.career.captive for one in self.party)
        return free < self.size and len(self.party) < LARGEST_PARTY

    def member(self, name: str) -> Member:
        return next(one for one in self.party if one.name == name)

    def luck(self, place: int, sides: int) -> int:
        """From 0, and always the same for this campaign, mission and `place`."""
        return dice.face(self.seed, 1000 * self.number + place, sides) - 1

    def note(self, line: str) -> None:
        """For the journal, under the last mission."""
        for last in self.mission[-1:]:
            last.camp.append(line)
