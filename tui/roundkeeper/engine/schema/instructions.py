"""The shape of what a rule does."""

from typing import Any, Literal

from ..base.model import Formula, Model

# Who someone is to the one whose rule it is.
Relation = Literal["me", "ally", "side", "foe", "other", "anyone", "attacker", "summon", "owner"]


class Select(Model):
    who: Relation = "foe"
    within: Formula | None = None  # Hexes from the instruction's `to`.
    when: Formula = True
    most: Formula | None = None  # Picked one by one. Left out, it is all of them.
    optional: bool = False  # Fewer may be picked, or none.


class Choice(Model):
    name: str
    do: list["Instruction"] = []
    when: Formula = True


class Summon(Model):
    combatant: dict[str, Any]  # As in an encounter.
    stats: dict[str, Formula] = {}  # Worked out from its owner.
    turns: bool = False
    object: bool = False
    stays: bool = False  # It outlasts its owner.
    most: Formula | None = None  # Beyond so many of this name, the oldest goes.


class Instruction(Model):
    """One thing that a rule does. Exactly one verb is set."""

    say: str = ""
    apply: str = ""
    clear: str = ""
    reduce: str = ""
    set: str = ""
    damage: str = ""
    heal: str = ""
    roll: str = ""
    spend: str = ""
    event: str = ""
    call: str = ""
    out: str = ""
    push: str = ""
    cancel: bool = False
    start_turn: bool = False
    end_turn: bool = False
    select: Select | None = None
    choose: list[Choice] = []
    dice: str = ""
    take: str = ""
    summon: Summon | None = None
    dismiss: bool = False
    zone: str = ""
    teleport: str = ""
    lose: str = ""
    restore: str = ""

    when: Formula = True
    to: str = "me"
    value: Formula = 0
    note: str = ""
    type: str = ""
    until: str = ""
    whose: str = ""
    tied: str = ""  # What is applied ends when `me` loses this condition.
    each: bool = False  # Once for each of the action's targets.
    do: list["Instruction"] = []  # What `select` and `dice` lead to.
    then: dict[str, list["Instruction"]] = {}  # What a `roll` or a `call` leads to, by its result.
    weapon: str = ""
    place: str = ""  # A hex, for a summon or a zone.
    within: Formula = 0
    who: Relation = "anyone"


VERBS = Instruction.__struct_fields__[: Instruction.__struct_fields__.index("when")]
