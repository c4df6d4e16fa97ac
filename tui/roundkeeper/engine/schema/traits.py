"""The shape of the rules that a combatant bears, whether from a feature or from a condition."""

from typing import Literal

from ..base.model import Formula, Model
from .instructions import Instruction, Relation

Level = Literal["ask", "quiet", "always", "never"]
# One of the feature's uses, or so much of each pool or counter.
Spends = bool | dict[str, Formula]


class Rule(Model, kw_only=True):
    """What triggers, modifiers, rerolls and free actions share: when they apply, at what price."""

    name: str = ""
    when: Formula = True
    by: Relation = "me"  # Who must be acting or rolling.
    within: Formula | None = None
    beyond: Formula | None = None
    of: list[str] = []
    optional: bool = False
    spends: Spends = False
    limit: dict[str, Formula] = {}
    each: bool = False  # The limit counts for each target apart.
    shares: str = ""  # Rules with the same word count toward one limit.
    do: list[Instruction] = []


class Trigger(Rule, kw_only=True):
    on: str
    do: list[Instruction]
    prompt: Level | None = None


class Modifier(Rule, kw_only=True):
    rolls: list[str]
    value: Formula
    unit: str = ""
    type: str = ""  # Of bonus damage, in games whose damage comes in typed parts.
    group: str = ""  # Of a group, only the best bonus and the worst penalty count.


class Reroll(Rule, kw_only=True):
    """Dice are thrown again, unless they `become` a face or something is added to the total."""

    rolls: list[str]
    die: str = ""
    only: list[int] = []
    most: int = 0  # How many dice, the lowest first. 0: all.
    keep: Literal["new", "best", "worst"] = "new"
    becomes: Formula | None = None
    add: str = ""


class Change(Model):
    stat: str  # Or weapon.STAT.
    add: Formula | list[str] = 0
    becomes: Formula | None = None
    most: Formula | None = None
    when: Formula = True


class Aura(Model):
    apply: str
    within: Formula | None = None  # Left out: everywhere.
    who: Relation = "ally"
    when: Formula = True


class Ban(Model):
    of: list[str]
    reason: str
    when: Formula = True


class Traits(Model):
    triggers: list[Trigger] = []
    modifiers: list[Modifier] = []
    rerolls: list[Reroll] = []
    frees: list[Rule] = []  # Actions, by `of`, that may be taken free.
    changes: list[Change] = []
    auras: list[Aura] = []
    bars: list[str] = []
    allows: list[str] = []
    waives: list[str] = []
    immune: list[str] = []
    forbids: list[Ban] = []
    gives: str = ""  # A feature that its bearer has for as long as this lasts.


class Condition(Traits):
    name: str = ""
    about: str = ""
    tone: Literal["bad", "good", "plain"] = "bad"
    listed: bool = True  # Offered in the GM's list; book-keeping ones are not.
    shown: bool = True
    single: bool = False
    numbered: bool = False
    beaten: bool = False  # Its bearer stays in the fight, but no longer counts as fighting.
    carried: bool = False
    untargetable: bool = False  # No action, area, zone or aura reaches its bearer.
    intangible: bool = False  # Its bearer is in nobody's way.
    rides: bool = False  # The same, and it stays in the hex of the effect's `target`.
    when: str = ""  # Holds by itself while this is true.
    until: str = ""
    implies: list[str] = []
    grants: list[str] = []
    pools: dict[str, Formula] = {}
    on_apply: list[Instruction] = []
    on_expire: list[Instruction] = []
