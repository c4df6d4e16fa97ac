"""The shape of a ruleset's TOML. docs/rulesets.md explains every key."""

from typing import Any, Literal

import msgspec

from ..base.model import Formula as Formula
from ..base.model import Model as Model
from ..base.model import Need as Need
from ..base.model import Value as Value
from .maps import MapRules as MapRules
from .maps import Moves as Moves
from .maps import Terrain as Terrain
from .tactics import Role, Tactics

Level = Literal["ask", "quiet", "always", "never"]
DiceMode = Literal["off", "typed", "auto"]


class Setting(Model):
    default: Value
    set_up: Value | None = None  # What a new encounter starts with, where that differs.
    name: str = ""
    about: str = ""
    choices: list[str] = []


class Stat(Model):
    """A figure on a combatant or a weapon. Its default decides its type."""

    default: Any = 0
    name: str = ""
    about: str = ""
    derived: str = ""  # Worked out from other stats when a file leaves it out.
    unless_given: list[str] = []  # Not derived when a file gives any of these.
    track: bool = False  # Has a maximum as well as a current value.
    least: float | None = None
    most: float | None = None
    halves: bool = False
    dice: bool = False  # Text that must be a roll, or empty.
    choices: list[str] = []
    kinds: list[str] = []
    card: bool = True
    state: bool = False  # Changes in play, so set-up forms leave it out.
    carried: bool = True  # Goes with the party into the next fight.


class Kind(Model):
    name: str = ""
    stats: dict[str, Any] = {}
    for_enemies: bool = False  # Given to an enemy that is added by name alone.


class Parameter(Model):
    """Something chosen with an action, or a fact remembered for a pair of combatants."""

    type: Literal["number", "choice", "yes-no", "text", "action", "combatant"] = "number"
    name: str = ""
    default: Formula = 0
    choices: list[str] = []  # For type "action": the tags to choose among.
    least: Formula | None = None
    most: Formula | None = None
    ask: bool = False  # The screen stops for it even when no target is needed.
    of: list[str] = []  # Facts: the actions that show it.
    mutual: bool = False  # Facts: the same in both directions.
    mapped: str = ""  # Facts: what it is when both are on a map.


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

    when: Formula = True
    to: str = "me"
    value: Formula = 0
    note: str = ""
    type: str = ""
    until: str = ""
    whose: str = ""
    tied: str = ""  # What is applied ends when `me` loses this condition.
    each: bool = False  # Once for each of the action's targets.


VERBS = Instruction.__struct_fields__[: Instruction.__struct_fields__.index("when")]


class Limit(Model):
    """A ban while `when` holds or, with `most`, a count of uses."""

    reason: str
    of: list[str]
    unless: list[str] = []
    when: Formula = True
    most: Formula | None = None
    per: str = "turn"
    each: bool = False  # Count each action apart.
    per_weapon: bool = False


class ActionType(Model):
    name: str = ""
    cost: dict[str, Formula] = {}
    tags: list[str] = []
    limit: dict[str, Formula] = {}
    role: str = "action"
    parameters: dict[str, Parameter] = {}


class Shorthand(Model):
    """What another word for an action takes as said."""

    weapon: str = ""
    values: dict[str, Value] = {}


class Action(Model):
    name: str = ""
    type: str = ""
    about: str = ""
    trigger: str = ""  # In words, for the prompt.
    also: dict[str, Shorthand] = {}
    tags: list[str] = []
    kinds: list[str] = []
    granted: bool = False  # Only for combatants that list it.
    on_turn: bool = True
    undeclared: bool = False
    cost: dict[str, Formula] | None = None
    limit: dict[str, Formula] = {}
    counts_as: str = ""
    needs: list[Need] = []
    target: Literal["none", "enemy", "ally", "other", "any"] = "none"
    targets: Formula = 1
    weapons: int = 0
    most_weapons: int = 0
    weapon_when: Formula = True
    weapon_prefer: Formula = 0
    parameters: dict[str, Parameter] = {}
    windows: list[str] = []
    prompt: Level | None = None
    attack: str = ""
    moves: Moves | None = None
    area: dict[Literal["line", "cone", "blast", "burst"], Formula] = {}
    on_declare: list[Instruction] = []
    on_announce: list[Instruction] = []
    on_hit: list[Instruction] = []
    on_miss: list[Instruction] = []
    do: list[Instruction] = []
    data: dict[str, Any] = {}  # For a game's own procedures.


class Window(Model):
    """A moment at which some actions are offered as reactions, and on what terms."""

    on: list[str]
    why: str
    name: str = ""  # Named windows can be picked for a combatant's own reactions.
    offers: list[str] = []
    unless: list[str] = []
    when: Formula = True
    prompt: Level = "ask"
    role: str = "reaction"
    cost: dict[str, Formula] | None = None
    any_target: bool = False  # What it offers is not aimed at whoever set it off.
    once: str = ""  # Windows with the same word give a combatant one answer between them.
    do: list[Instruction] = []


class Trigger(Model):
    on: str
    do: list[Instruction]
    when: Formula = True
    name: str = ""  # Named ones at a turn's start or end are put in order with other effects.


class Condition(Model):
    name: str = ""
    about: str = ""
    tone: Literal["bad", "good", "plain"] = "bad"
    listed: bool = True  # Offered in the GM's list; book-keeping ones are not.
    shown: bool = True
    single: bool = False
    numbered: bool = False
    beaten: bool = False  # Its bearer stays in the fight, but no longer counts as fighting.
    carried: bool = False
    when: str = ""  # Holds by itself while this is true.
    until: str = ""
    implies: list[str] = []
    bars: list[str] = []
    allows: list[str] = []
    grants: list[str] = []
    pools: dict[str, Formula] = {}
    triggers: list[Trigger] = []
    on_apply: list[Instruction] = []
    on_expire: list[Instruction] = []


class Pool(Model):
    name: str = ""
    size: Formula = 1
    stat: str = ""  # Keep the pool in this stat.
    per: str = "turn"
    off_turn: bool = False  # Can be spent outside the owner's turn, so the roster shows it.
    short: str = ""
    shown: Formula = True


class Refresh(Model):
    on: Literal["round-start", "turn-start"]
    when: Formula = True


class Order(Model):
    style: Literal["alternate", "initiative"] = "initiative"
    rank: list[str] = []
    first: Literal["highest", "lowest"] = "highest"
    may_wait: bool = False
    turns: Formula = 1
    declare: bool = False
    secret: bool = False  # Players may not see the order.
    opening: list[str] = []  # Rolls that open each round; each sets the stat of its name.
    once: bool = False  # They are made only when a combatant joins the fight.
    tiebreak: str = ""  # A stat that the app rolls with them.


class Degree(Model):
    """One result of a roll. They are listed from the worst to the best."""

    name: str
    margin: Formula | None = None  # Reached when the total beats `against` by this much.
    hits: bool = False
    damage: Formula | None = None  # The share dealt. Left out: all on a hit, or else none.
    dice: int = 1  # How many times the damage dice are rolled.
    do: list[Instruction] = []


class Roll(Model):
    dice: str
    name: str = ""
    least: float | None = None
    advantage: str = ""  # The dice instead, with a modifier in that unit for it and none against.
    disadvantage: str = ""
    by_target: bool = False
    against: Formula = 0
    versus: str = ""  # What the game calls that number.
    fails: Formula = False
    degrees: list[Degree] = []
    naturals: dict[str, int] = {}  # What the dice alone show, and the degrees that it moves.


class Modifier(Model):
    rolls: list[str]
    value: Formula
    name: str = ""
    when: Formula = True
    unit: str = ""
    group: str = ""  # Of a group, only the best bonus and the worst penalty count.


class Attack(Model):
    roll: str = ""  # With neither a roll nor a step, the table states the outcome.
    damage: str = ""
    type: str = ""
    on_hit: list[Instruction] = []  # For every action that makes this attack, before its own.
    step: str = ""  # A game's own procedure.
    always: bool = False  # The procedure runs with dice off too, and asks for the outcome itself.
    odds: str = ""
    volley: bool = False  # With dice off, one outcome a target instead of one a weapon.
    harmless: bool = False


class Damage(Model):
    step: str = "damage.plain"
    heal: str = "heal.plain"
    stat: str = ""
    buffer: str = ""  # A stat that takes damage first.
    at_zero: list[Instruction] | None = None  # Left out: out of the fight.
    types: list[str] = []
    bare: bool = False  # A type alone, with no number, means something.
    hint: str = "amount"
    heal_hint: str = "amount"


class Note(Model):
    text: str
    when: Formula = True
    tone: Literal["bad", "good", "plain"] = "plain"
    secret: bool = False


class Roster(Model):
    gauge: Formula = 0
    gauge_most: Formula = 0
    gauge_text: str = ""
    notes: list[Note] = []
    reactions: list[str] = []


class Rest(Model):
    do: list[Instruction]
    name: str = ""
    about: str = ""
    needs: list[Need] = []
    revives: bool = False  # Also for those who are out of the fight.


class Objective(Model):
    """A counter for one side. With a goal it must be met; without, the highest count wins."""

    name: str
    side: str = "players"
    count: int = 0
    goal: int = 0
    at_once: bool = False  # Meeting the goal wins without waiting for the round limit.
    hex: str = ""  # On a map, it counts each round that ends with the side holding this.
    within: int = 1
    defeat: str = ""  # It counts once this combatant is out of the fight.


class Scenario(Model):
    name: str = ""
    about: str = ""
    rounds: int = 0
    objectives: list[Objective] = []


class Procedures(Model):
    module: str = ""
    prepare: str = ""
    sheet: str = ""
    sheet_has: list[
        Literal["stats", "weapons", "actions"]
    ] = []  # So the card does not repeat them.


class RulesetFile(Model):
    name: str
    kinds: dict[str, Kind]
    about: str = ""
    extends: str = ""
    remove: list[str] = []
    words: dict[str, str] = {}
    procedures: Procedures = msgspec.field(default_factory=Procedures)
    settings: dict[str, Setting] = {}
    stats: dict[str, Stat] = {}
    weapon_stats: dict[str, Stat] = {}
    weapons: dict[str, dict[str, Any]] = {}
    plain_weapons: list[dict[str, Any]] = []
    facts: dict[str, Parameter] = {}
    marks: list[str] = []
    events: list[str] = []
    order: Order = msgspec.field(default_factory=Order)
    refresh: dict[str, list[Refresh]] = {}
    pools: dict[str, Pool] = {}
    types: dict[str, ActionType] = {}
    actions: dict[str, Action] = {}
    limits: dict[str, Limit] = {}
    windows: dict[str, Window] = {}
    conditions: dict[str, Condition] = {}
    triggers: dict[str, Trigger] = {}
    rolls: dict[str, Roll] = {}
    modifiers: dict[str, Modifier] = {}
    attacks: dict[str, Attack] = {}
    damage: Damage = msgspec.field(default_factory=Damage)
    roster: Roster = msgspec.field(default_factory=Roster)
    rests: dict[str, Rest] = {}
    scenarios: dict[str, Scenario] = {}
    tables: dict[str, Any] = {}
    map: MapRules = msgspec.field(default_factory=MapRules)
    tactics: Tactics = msgspec.field(default_factory=Tactics)
    roles: dict[str, Role] = {}
