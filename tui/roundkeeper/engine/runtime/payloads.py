"""What the steps that several folders share carry. The keys are part of the save format."""

from typing import Any, NotRequired, TypedDict

# A step, an instruction or an effect inside another step's payload, as plain data.
Packed = dict[str, Any]


class Context(TypedDict, total=False):
    """Where a ruleset's rule was set off, from which `steps.scope_of` makes what it sees."""

    rule: str  # Its place in the ruleset, for messages.
    me: str
    on: str  # Its `target`.
    effect: Packed
    rolled: float
    faces: list[int]  # Of that roll.
    cause: list[str]  # Who did what a feature's trigger answers, and to whom.
    part: int  # The declared part that it belongs to.


class Instructed(Context):
    do: Packed


class Called(Context):
    """For a procedure that a ruleset calls. The step's own `who` is the instruction's `to`."""

    value: Any
    note: str
    then: NotRequired[dict[str, list[Packed]]]  # The steps that follow each result.


class Happening(TypedDict):
    """An event: `by` has done something to `on`."""

    event: str
    by: NotRequired[str]
    on: NotRequired[str]
    of: NotRequired[str]  # The condition or the rest that it is about.
    effect: NotRequired[Packed]
    taken: NotRequired[list[str]]  # The offers already answered.


class Harm(TypedDict):
    """Damage or healing on its way into a ruleset's `damage.step` or `damage.heal`."""

    types: list[str]
    by: NotRequired[str]
    amount: NotRequired[float]  # Left out of a bare hit, and of healing in full.
    weapon: NotRequired[str]  # Given only where the table stated a hit.


class HarmDice(TypedDict):
    dice: str
    types: list[str]
    by: str
