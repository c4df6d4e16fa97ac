"""What the engine can be waiting for. A question is never stored: its step asks it afresh."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import msgspec

from ..base.dice import Dice
from ..schema.ruleset import Level
from .commands import Command, Part
from .fight import Act


class Option(msgspec.Struct):
    """Something that can be picked. With a `reason`, the rules refuse it."""

    id: str
    label: str
    reason: str = ""
    cost: dict[str, float] = {}
    note: str = ""
    act: Act | None = None
    part: Part | None = (
        None  # For an action: what to send, with any choice that it takes to be legal.
    )
    moves: str = ""  # For a hex: who would go there.


class Offer(msgspec.Struct):
    act: Act
    label: str
    why: str
    level: Level
    cost: dict[str, float]


class Odds(msgspec.Struct):
    """One roll of an attack, before it is made."""

    label: str
    roll: str  # What to roll against what: "d20+2 against Evasion 8".
    chance: Fraction | None
    modifiers: list[str] = []
    target: str = ""
    # The mean harm to the target, misses included, after its armor and the like. None: not known.
    harm: float | None = None
    doubts: list[str] = []  # What the figures leave out or assume, in words to show beside them.
    instead: bool = False  # It is the row before, should the target answer otherwise.
    needs: int | None = None  # The number to beat, in a game whose table speaks of that.
    brief: str = ""  # A shorter label, for a column among many.
    kin: tuple[str, str] | None = None  # The label and brief under which rolls alike are counted.


class WeaponLine(NamedTuple):
    """What a weapon would do if it were part of an attack with several."""

    needs: str  # "7+".
    figures: str  # Its harm, and what it costs.
    ammo: str
    held: str  # Why it has no shot, if it has none.
    spared: bool  # Its unit chose to leave it out last time.
    groups: tuple[str, ...] = ()  # Each begins with a letter of its own.


class Decision(msgspec.Struct):
    """What an opponent would do, and why."""

    command: Command
    reason: str = ""


class Question(msgspec.Struct, kw_only=True):
    title: str
    who: str = ""
    optional: bool = False  # Carrying on declines it.


class WhoGoes(Question, kw_only=True):
    options: list[Option]


class Acting(Question, kw_only=True):
    pass


class Reacting(Question, kw_only=True):
    """In a large fight there can be hundreds of offers, so look only at as many as you need."""

    quiet: bool  # None of them asks.
    coming: Iterator[Offer]
    _seen: list[Offer] = []

    def first(self, count: int | None) -> list[Offer]:
        self._seen += islice(
            self.coming, None if count is None else max(0, count - len(self._seen))
        )
        return self._seen[:count]

    @property
    def offers(self) -> list[Offer]:
        return self.first(None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reacting) and (self.title, self.offers) == (
            other.title,
            other.offers,
        )


class HitOrMiss(Question, kw_only=True):
    act: Act
    harmless: bool
    usual: str = ""  # The damage, where it needs no roll.


class Goal(msgspec.Struct, frozen=True):
    """What a roll is up against."""

    needs: float | None = None  # The least total that succeeds.
    note: str = ""  # What no one number can say.
    adds: float = 0  # What the rule adds to the total afterwards.
    own: str = ""  # The dice that make its natural roll, for a rule that reads that.
    naturals: tuple[float, ...] = ()  # Those that the roll itself treats apart.


NO_GOAL = Goal()


class Rolling(Question, kw_only=True):
    dice: Dice
    faces_matter: bool
    goal: Goal = NO_GOAL


class Coming(NamedTuple):
    """A roll that a pending step will ask for. Those of one `grid` are shown together."""

    grid: str
    who: str
    title: str
    note: str = ""


class Variant(NamedTuple):
    """One way to make a roll, with the least and the most that it can come to."""

    low: float
    high: float
    chances: dict[str, float] = {}  # Of each outcome that is worth naming.


class Variants(NamedTuple):
    """A roll whose roller picks a number, such as of its dice. Each is worked out on demand."""

    roll: str
    unit: str  # What the number counts.
    now: int
    most: int
    of: Callable[[int], Variant]
    parameter: str = ""  # For an act that is yet to be taken: where the number goes.


class Choosing(Question, kw_only=True):
    options: list[Option]


class Cell(msgspec.Struct):
    who: str
    stat: str
    roll: str
    waiting: bool


class Opening(Question, kw_only=True):
    """The grid of rolls that opens a round."""

    cells: list[Cell]


class Ask(Exception):
    """Raised by a step that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question
