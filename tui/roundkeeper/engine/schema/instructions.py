"""The shape of what a rule does."""

from typing import Any, Literal

import msgspec

from ..base.model import Formula, Model

# Who someone is to the one whose rule it is.
Relation = Literal["me", "ally", "side", "foe", "other", "anyone", "attacker", "summon", "owner"]
Shape = Literal["", "line", "cone", "path"]  # Left out: all round a centre.


class Select(Model):
    who: Relation = "foe"
    within: Formula | None = None  # Hexes from the instruction's `to`.
    when: Formula = True
    most: Formula | None = None  # Picked one by one. Left out, it is all of them.
    optional: bool = False  # Fewer may be picked, or none.
    untargetable: bool = False  # It reaches those too.


class Choice(Model):
    name: str
    do: list["Instruction"] = []
    when: Formula = True


class Summon(Model):
    """A yes or no that is left out is that of the one it is `like`, or else no."""

    combatant: dict[str, Any]  # As in an encounter.
    like: str = ""  # An entry of the ruleset's `summons`, from which this says what differs.
    stats: dict[str, Formula] = {}  # Worked out from its owner.
    adds: dict[str, Formula] = {}  # The same, on top of what it has.
    turns: bool | None = None
    object: bool | None = None
    stays: bool | None = None  # It outlasts its owner.
    redeploys: bool | None = None  # The one that its owner has already is moved instead.
    breaks: bool | None = None  # Once it is out, the feature that brought it in is lost.
    most: Formula | None = None  # Beyond so many of this name, the oldest goes.

    def whole(self, templates: dict[str, "Summon"]) -> "Summon":
        """With all that it takes from the one that it is `like`."""
        if (base := templates.get(self.like)) is None:
            return self
        own = {key.lower(): value for key, value in self.combatant.items()}
        entry = base.combatant | own
        for key in ("features", "effects"):
            if isinstance(own.get(key), list):
                entry[key] = [*base.combatant.get(key, ()), *own[key]]
        stats = {id: one for id, one in base.stats.items() if id not in own} | self.stats
        joined = {"combatant": entry, "stats": stats, "adds": base.adds | self.adds}
        both = msgspec.to_builtins(base) | msgspec.to_builtins(self)
        return msgspec.convert(both | joined, Summon)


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
    recall: bool = False
    revive: bool = False
    lift: str = ""
    slide: str = ""
    swap: bool = False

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
    by: str = ""  # Who does it, where that is not `me`.
    mine: bool = False  # `clear` ends only what the doer gave.
    values: dict[str, Formula] = {}  # The parameters for `take`.
    from_: str = msgspec.field(default="", name="from")
    toward: str = ""
    shape: Shape = ""
    most: Formula = 0  # Beyond so many such zones, the doer's oldest ends.
    terrain: str = ""  # What a zone makes of the open ground in it.
    solid: bool = False  # Nobody can enter the zone.


VERBS = Instruction.__struct_fields__[: Instruction.__struct_fields__.index("when")]
