"""The shape of what a rule does."""

from typing import Any, Literal

import msgspec

from ..base.model import Expression, Formula, Model, Template

# Who someone is to the one whose rule it is.
Relation = Literal["me", "ally", "side", "foe", "other", "anyone", "attacker", "summon", "owner"]
Shape = Literal["", "line", "cone", "path"]  # Left out: all round a centre.


class Select(Model):
    """Whom a `select` instruction picks."""

    who: Relation = "foe"
    """Their relation to `me`."""
    within: Formula | None = None
    """The most hexes from the instruction's `to`."""
    when: Formula = True
    """Only a `target` of which this holds is picked."""
    most: Formula | None = None
    """How many are picked, one at a time. If the table carries on without picking, the first in
    reach are taken. Left out, all are taken."""
    optional: bool = False
    """Fewer may be picked, and carrying on takes none."""
    untargetable: bool = False
    """It also reaches those who are untargetable."""


class Choice(Model):
    """One option of a `choose` instruction, whose `to` does the choosing. If the table carries on
    without choosing, the first is taken. With only one there is no question."""

    name: Template
    """As it is shown, and as a script says it: `choose Trip`."""
    do: list["Instruction"] = []
    """What happens if it is chosen."""
    when: Formula = True
    """It is offered only if this holds."""


class Summon(Model):
    """A summon joins its owner's side, at the instruction's `place`, at the action's hex, or beside
    the instruction's `to`. It goes when the instruction's `until` or `tied` ends it, or when its
    owner is out. It never keeps a side from losing, and does not go on with the party. In its own
    rules, `owner` is whoever brought it in."""

    combatant: dict[str, Any]
    """Its keys, as in an encounter, features included. The library is not consulted."""
    like: str = ""
    """An entry of `[summons]` to start from. This one then says only what differs, and its features
    and effects join that one's."""
    stats: dict[str, Formula] = {}
    """Stats that are worked out from its owner."""
    adds: dict[str, Formula] = {}
    """Numbers that are worked out from its owner and added to its stats."""
    turns: bool | None = None
    """It takes turns of its own. Otherwise its owner acts through it, with `take`, and durations
    count its owner's turns."""
    object: bool | None = None
    """It is nobody's ally or foe, though it can be hit."""
    stays: bool | None = None
    """It outlasts its owner."""
    redeploys: bool | None = None
    """If its owner has one already, that one is moved, or comes back from `recall`."""
    breaks: bool | None = None
    """Once it is out of the fight, the feature that brought it in is lost."""
    most: Formula | None = None
    """How many of this name its owner can have. Beyond that, the oldest goes."""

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
    """One thing that a rule does. It has exactly one verb, and any of the other keys."""

    say: Template = ""
    """Write this in the log."""
    apply: Template = ""
    """Give this condition."""
    clear: Template = ""
    """End this condition."""
    reduce: Template = ""
    """Lower this condition's number by `value`, or by 1. At 0 it ends."""
    set: str = ""
    """Set this to `value`. It is a stat, `weapon.STAT`, `pool.ID`, `action.MARK`, `trigger.MARK` or
    `pair.FACT`."""
    damage: Template = ""
    """Deal this much damage, as a number or dice."""
    heal: Template = ""
    """Heal this much, as a number or dice."""
    roll: Template = ""
    """Make this roll, which must have degrees, and run its degree's `do`. With dice off the table
    picks the degree, or skips it."""
    spend: Template = ""
    """Take `value` from this pool. A negative value gives."""
    event: str = ""
    """Raise this event."""
    call: str = ""
    """Run this procedure of a bundled game."""
    out: str = ""
    """Put out of the fight, with a word such as `dead`."""
    push: Expression = ""
    """Push so many hexes away from `me`. A negative number pulls, and stops beside `me`. With no
    map, -60 or less makes the two adjacent."""
    cancel: bool = False
    """Stop the action that this one answers."""
    start_turn: bool = False
    """Start a turn at once, inside the present one."""
    end_turn: bool = False
    """End the turn once this action is over."""
    select: Select | None = None
    """Run `do` for each combatant that is selected, as `target`."""
    choose: list[Choice] = []
    """Ask which of these choices to run."""
    dice: Template = ""
    """Roll these once, and run `do` with the total as `rolled`."""
    take: Template = ""
    """Take this action now, at `target`, if the rules allow it. It costs nothing but its uses. On a
    map, one that moves asks where to, and stays put if the table carries on. An action that is
    `granted` and not `on_turn` needs no grant."""
    summon: Summon | None = None
    """Bring in a combatant or an object."""
    dismiss: bool = False
    """Send a summon away."""
    zone: Template = ""
    """Lay a zone at `place`, or on `to`, that gives this condition to those in it. `within` is its
    reach and `who` says whom it affects. With no map, those who are in it now get the condition."""
    teleport: Template = ""
    """Put in this hex, drawing no reaction. With `any`, `me` picks a free hex `within` reach."""
    lose: Template = ""
    """Mark this feature as lost."""
    restore: Template = ""
    """Bring this lost feature back."""
    recall: bool = False
    """Take a summon off the field, to be redeployed later."""
    revive: bool = False
    """Bring back one who is out of the fight."""
    lift: Template = ""
    """End the zones of this condition that `to` laid, or only those that cover `place`. In a zone's
    own rules, it ends that zone."""
    slide: Expression = ""
    """Move up to so many hexes, in a line that `me` picks."""
    swap: bool = False
    """Change places with `me`."""

    when: Formula = True
    """It is done only if this holds."""
    to: Expression = "me"
    """Whom it is done to."""
    value: Formula = 0
    """The number that the verb needs, or the value to set."""
    note: Template = ""
    """Words to keep with a condition, or the title of a question."""
    type: Template = ""
    """The damage types, or what `heal` restores in a game that has several."""
    until: Template = ""
    """A duration, in place of the condition's own."""
    whose: Expression = ""
    """Whose turns the duration counts. Left out, they are the bearer's."""
    tied: Template = ""
    """What is applied ends when `me` loses this condition, or leaves the fight."""
    each: bool = False
    """It is done once for each of the action's targets, as `target`."""
    do: list["Instruction"] = []
    """The instructions that `select` or `dice` leads to."""
    then: dict[str, list["Instruction"]] = {}
    """What follows each result of a `roll` or a `call`, as in `{ failed = [...] }`. There `target`
    is whoever rolled. After a `push` or a `slide` the result is `collided`, which the app asks
    about if there is no map."""
    weapon: Template = ""
    """The weapon for `take`."""
    place: Template = ""
    """A hex, for `summon`, `zone` or `select`. With no map, the action's named targets are those
    who are there."""
    within: Formula = 0
    """A zone's reach, in hexes."""
    who: Relation = "anyone"
    """Whom a zone affects, as a relation to `me`."""
    by: Expression = ""
    """Who does it in place of `me`, and so is the source of the damage, condition, roll or push."""
    mine: bool = False
    """`clear` ends only what `me` gave."""
    values: dict[str, Formula] = {}
    """The parameters for `take`."""
    from_: Expression = msgspec.field(default="", name="from")
    """The combatant or hex that a push, a shape or a taken move goes away from. For `teleport`, it
    is the centre of the reach."""
    toward: Expression = ""
    """The combatant or hex that a push, a shape or a taken move goes toward."""
    shape: Shape = ""
    """For `zone` and `select`. A `line` or a `cone` is `within` hexes long, and runs from `to`
    toward `place`, or else toward `target`. With `toward` it starts at `place`. A `path` is the
    hexes that the action has moved out of."""
    most: Formula = 0
    """How many such zones their maker can have. Beyond that, the oldest ends."""
    terrain: str = ""
    """What a zone makes of the open ground in it."""
    solid: bool = False
    """Nobody can enter the zone."""


VERBS = Instruction.__struct_fields__[: Instruction.__struct_fields__.index("when")]
