"""The shape of the rules that a combatant bears, whether from a feature or from a condition."""

from typing import Literal

from ..base.model import Expression, Formula, Model, Template
from .instructions import Instruction, Relation

Level = Literal["ask", "quiet", "always", "never"]
# One of the feature's uses, or so much of each pool or counter.
Spends = bool | dict[str, Formula]


class Rule(Model, kw_only=True):
    """Triggers, modifiers, rerolls and `frees` all have these keys."""

    name: str = ""
    """As it is shown. Left out, it is the feature's or the condition's name. Named triggers at the
    start or end of a turn are put in order by their owner."""
    when: Formula = True
    """It applies only if this holds."""
    by: Relation = "me"
    """Who must be acting or rolling, as a relation to the holder."""
    within: Formula | None = None
    """The most hexes from the holder to that one or, when `by` is `me`, to the target."""
    beyond: Formula | None = None
    """The same distance, for a rule about those who are farther away."""
    of: list[str] = []
    """It applies only to actions with one of these tags. At `applied`, `ended` and `rested`, these
    are conditions or rests."""
    optional: bool = False
    """The holder may do without it. Only a feature's rules can be optional."""
    spends: Spends = False
    """`true` takes one of the feature's uses, and a table such as `{ focus = 1 }` takes from pools
    and counters. With too little the rule does not apply, and an action that turns it on is
    refused."""
    limit: dict[str, Formula] = {}
    """How often it applies, by span, as in `{ turn = 1 }`. This has no meter."""
    each: bool = False
    """The limit counts for each target apart."""
    shares: str = ""
    """Rules with the same word count toward one limit."""
    do: list[Instruction] = []
    """What it does, with the holder as `me`. For all but a trigger, this runs once the rule has had
    its effect."""


class Trigger(Rule, kw_only=True):
    """A trigger runs its `do` when an event happens."""

    on: str
    """The event."""
    do: list[Instruction]
    """What it does, with the holder as `me`."""
    prompt: Level | None = None
    """How an optional trigger is offered."""


class Modifier(Rule, kw_only=True):
    """A modifier adds to a roll or to damage."""

    rolls: list[str]
    """The hooks at which it applies. These are ids of rolls, `damage` for an attack's damage dice,
    and `taken` for damage as it lands. At `taken`, `me` is the victim and `action.types` lists the
    damage types."""
    value: Formula
    """How much it adds. At 0 it is left out."""
    unit: str = ""
    """What the value counts. With no unit it adds to the total. A die, such as `d4`, adds that many
    of the die; `dice` adds to the roll's own dice; `defence` adds to `against`; `advantage` is for
    or against by its sign; and `times` multiplies damage taken, after the additions. Opening rolls
    take only modifiers with no unit."""
    type: Template = ""
    """The type of bonus damage, in a game whose damage comes in typed parts."""
    group: str = ""
    """In a group, only the best bonus and the worst penalty count."""


class Reroll(Rule, kw_only=True):
    """A reroll throws dice again, unless it has `becomes` or `add`. Its `when` can read the roll so
    far: `roll.total`, `roll.natural` (the first kind of dice alone), `roll.lowest` (face) and
    `roll.failed`. Each acts once on a roll, the mandatory ones first. The odds on screen are from
    before any reroll, and say so."""

    rolls: list[str]
    """The hooks at which it applies."""
    die: str = ""
    """It takes only dice of this kind, such as `d20`."""
    only: list[int] = []
    """It takes only dice that show one of these faces."""
    most: int = 0
    """It takes at most so many dice, the lowest first. Dice that are picked by `die`, `only` or
    `most` do not explode again."""
    keep: Literal["new", "best", "worst"] = "new"
    """Which total stands."""
    becomes: Formula | None = None
    """The face that those dice now show."""
    add: Template = ""
    """Dice or a number to add to the total."""


class Change(Model):
    """A change holds while its feature or condition is in play, and is taken back afterwards.
    Changes are made in the order written, those of conditions first. On a tracked stat it is the
    maximum that changes, and only a combatant that joins with the feature, or gains it when full,
    fills that at once. The GM sets the figure as it is shown."""

    stat: str
    """A stat, or `weapon.STAT` for each weapon."""
    add: Formula | list[str] = 0
    """A number to add, or a list of words to join a list."""
    becomes: Formula | None = None
    """The new value, before any `add`."""
    most: Formula | None = None
    """It raises the stat no higher than this."""
    when: Formula = True
    """It holds only while this does. For a weapon stat, it is asked of each weapon."""


class Aura(Model):
    """An aura gives a condition to those who come within reach, and ends it when they leave. If the
    GM clears it, it stays cleared until the next time in."""

    apply: str
    """The condition, whose source is the holder."""
    within: Formula | None = None
    """Its reach in hexes. Left out, it reaches everyone, with no map too."""
    who: Relation = "ally"
    """Whom it affects, as a relation to the holder."""
    when: Formula = True
    """It affects only a `target` of which this holds."""


class Ban(Model):
    """A ban that depends on the target, the weapon or the route."""

    of: list[str]
    """The tags of the actions that it covers."""
    reason: Template
    """The reason given when it refuses an action."""
    when: Formula = True
    """It refuses while this holds, and is asked of each weapon and target."""


class Traits(Model):
    """Features and conditions can both have these keys."""

    triggers: list[Trigger] = []
    """What it does when something happens."""
    modifiers: list[Modifier] = []
    """What it adds to rolls and damage."""
    rerolls: list[Reroll] = []
    """How it changes dice that have been rolled."""
    frees: list[Rule] = []
    """Rules that let the actions named by their `of` be taken free, as in `do free boost`."""
    changes: list[Change] = []
    """What it does to stats and weapons."""
    auras: list[Aura] = []
    """Conditions that it gives to those nearby."""
    bars: list[str] = []
    """The tags of actions that it forbids."""
    allows: list[str] = []
    """The tags of actions that are exceptions to `bars`."""
    waives: list[str] = []
    """The ids of limits that do not apply, and of conditions whose `bars` do not. `grappled:brace`
    lifts them for one tag."""
    immune: list[str] = []
    """Conditions that do not take hold. `force effect` still applies one, and `all` stands for
    every harmful one."""
    forbids: list[Ban] = []
    """Bans that depend on the target, the weapon or the route."""
    gives: str = ""
    """A feature that its bearer has for as long as this lasts. This is how a condition brings
    actions, such as a way to break free."""


class Condition(Traits):
    """A lasting effect on a combatant."""

    name: str = ""
    """The name that is shown."""
    about: str = ""
    """What it does, for the card and the help."""
    tone: Literal["bad", "good", "plain"] = "bad"
    """Whether it is shown as harmful, helpful or neither."""
    listed: bool = True
    """Whether it is in the GM's list of conditions."""
    shown: bool = True
    """Whether it is on the roster and in the log."""
    single: bool = False
    """A new one replaces the old. Otherwise the one from each source lasts by itself."""
    numbered: bool = False
    """It has a number, 1 by default, as in `effect Bo frightened 2`. A trigger with `reduce` counts
    it down."""
    beaten: bool = False
    """Its bearer still has turns and can be healed, but does not keep its side from losing."""
    carried: bool = False
    """It goes with the party to the next fight."""
    untargetable: bool = False
    """No action, area, zone or aura reaches its bearer."""
    intangible: bool = False
    """Its bearer is in nobody's way."""
    rides: bool = False
    """Its bearer is in nobody's way, and stays in the hex of the effect's `target`."""
    when: Expression = ""
    """It holds by itself while this is true."""
    until: str = ""
    """Its usual duration."""
    implies: list[str] = []
    """Conditions that come with it. All their rules but their triggers apply, and `has` is true of
    them."""
    grants: list[str] = []
    """The bearer's next action must have one of these tags, and is free."""
    pools: dict[str, Formula] = {}
    """The most that its bearer's pools can hold."""
    on_apply: list[Instruction] = []
    """What happens when it begins."""
    on_expire: list[Instruction] = []
    """What happens when its duration runs out."""
