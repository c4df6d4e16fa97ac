"""What an attack's steps carry from one to the next, and what a turn remembers of them."""

from typing import NotRequired, TypedDict

from ...engine.effects import pools
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import StepWith
from ...engine.state.fight import Act, Combatant, Step
from .defences import Amounts

# Marks on the act, which no formula can name.
TARGETED = "this shot's targets"
STRUCK = "already hit"
SWAYED = "swayed"  # What reactions add to the next roll, each as a name, a value and a unit.


class Marks(TypedDict, total=False):
    """What rules can read of an attack roll."""

    natural: int
    total: float
    locked: bool
    applied: list[str]


class Riding(TypedDict):
    words: list[str]
    knockback: int
    reliable: NotRequired[int]
    main: NotRequired[str]
    apart: NotRequired[bool]  # It takes none of the roll that the others share.


class Rolls(TypedDict, total=False):
    """What the step that follows a damage roll is given: amounts by type, for each result."""

    hit: Amounts
    critical: Amounts
    added: dict[str, Amounts]  # By target: what modifiers add to that.


class Bar(TypedDict):
    """What a roll has to reach, kept so that it can be made again."""

    dice: str
    defence: str
    needs: int
    critical: int  # The least total that is one, or 0.
    fumble: int
    face: int


class Firing(Rolls):
    """One shot, as its steps pass it along."""

    weapon: str  # Empty where the action uses none.
    waiting: list[str]  # The targets not yet rolled for.
    results: list[list[str]]  # Each a target, and "miss", "hit" or "critical".
    again: bool  # The weapon has fired already in this action.
    bonus: str
    several: NotRequired[bool]
    seen: NotRequired[bool]  # An Invisible target has been found.
    rolls: NotRequired[dict[str, Marks]]  # By target.
    riding: NotRequired[dict[str, Riding]]
    bar: NotRequired[Bar]  # Of the roll just made.


class Aftermath(TypedDict):
    weapon: str
    on: str
    locked: bool  # Lock On is still to be used up.


def onward(kind: StepWith[Firing], at: Step, data: Firing) -> Step:
    return Step(kind.name, at.who, "", at.act, data)


def first_of(ref: Referee, act: Act) -> Act:
    """The attack that a chain of secondary ones began with."""
    while act.values.get("secondary") and (earlier := ref.act(act.trigger)):
        act = earlier
    return act


def count(ref: Referee, who: Combatant, *deeds: str) -> None:
    """Only features ask what has been done in a turn."""
    for deed in deeds if who.features else ():
        pools.record(ref, who, "turn", f"lancer:{deed}")


def counted(ref: Referee, who: Combatant, deed: str) -> float:
    return pools.ledger(ref, who, "turn").get(f"lancer:{deed}", 0)
