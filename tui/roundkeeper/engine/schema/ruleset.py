"""The shape of a ruleset's TOML. docs/rulesets.md explains every key."""

from typing import Any, Literal

import msgspec

from ..base.model import Formula as Formula
from ..base.model import Model as Model
from ..base.model import Need as Need
from ..base.model import Value as Value
from .actions import Action as Action
from .actions import ActionType as ActionType
from .actions import Limit as Limit
from .actions import Parameter as Parameter
from .actions import Pool as Pool
from .actions import Shorthand as Shorthand
from .actions import Window as Window
from .features import Feature as Feature
from .instructions import VERBS as VERBS
from .instructions import Instruction as Instruction
from .instructions import Summon
from .maps import MapRules as MapRules
from .maps import Moves as Moves
from .maps import Terrain as Terrain
from .tactics import Role, Tactics
from .traits import Condition as Condition
from .traits import Level as Level
from .traits import Modifier as Modifier
from .traits import Trigger as Trigger

DiceMode = Literal["off", "typed", "auto"]
# With "players", the players' side types its dice and the app rolls all others.
FightDice = Literal["off", "typed", "auto", "players"]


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
    essential: bool = False  # On the short form for a combatant that is only a name.
    defines: bool = False  # A weapon that gives all such is its own, whatever its name.
    state: bool = False  # Changes in play, so set-up forms leave it out.
    carried: bool = True  # Goes with the party into the next fight.


class Kind(Model):
    name: str = ""
    stats: dict[str, Any] = {}
    for_enemies: bool = False  # Given to an enemy that is added by name alone.


class Refresh(Model):
    on: Literal["round-start", "turn-start", "rest"]
    when: Formula = True
    of: list[str] = []  # For a rest: which ones. Left out, any.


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
    varies: str = ""  # For an opening roll: a stat in `dice` that the roller may pick afresh.
    advantage: str = ""  # The dice instead, with a modifier in that unit for it and none against.
    disadvantage: str = ""
    by_target: bool = False
    against: Formula = 0
    versus: str = ""  # What the game calls that number.
    fails: Formula = False
    degrees: list[Degree] = []
    naturals: dict[str, int] = {}  # What the dice alone show, and the degrees that it moves.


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
    column: str = ""  # It is left out while the column of this name is in view.


class Column(Model):
    name: str
    value: Formula
    most: Formula = 0
    when: Formula = True
    pips: bool = False
    alarm: Formula = False


class Loss(Model):
    text: str  # {lost} is what has been added to `count`, or the names of the weapons.
    count: Formula = 0  # A number, or a list of words.
    weapons: Formula = False  # Whether `weapon` is lost.


class Roster(Model):
    gauge: Formula = 0
    gauge_most: Formula = 0
    gauge_text: str = ""
    gauge_name: str = ""
    columns: list[Column] = []
    notes: list[Note] = []
    losses: list[Loss] = []  # What a recap leads with.
    reactions: list[str] = []
    chain: str = ""  # A pool, of which it shows what the actions under way have cost.
    stowed: Formula = False  # Of a build's weapons: carried, but not its own to use now.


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
    needs: int = 0  # How many of the side must be there.
    bring: str = ""  # A combatant who must be there, which is then enough.
    after: str = ""  # Another objective, which must be met first and wins nothing by itself.
    defeat: str = ""  # It counts once this combatant is out of the fight.
    fallen: bool = False  # It counts the side's foes who are out of the fight.


class Site(Model):
    """A box of hexes that a scenario marks out on a map of any size."""

    name: str
    uses: list[Literal["hold", "exit", "objective", "players", "enemies", "ingress"]] = []
    x: float = 0.5  # Its middle, as shares of the map's width and height.
    y: float = 0.5
    width: int = 0  # In hexes; 0 is the whole way.
    height: int = 0
    draws: Formula = False  # Whether an opponent, as `me`, wants to be in it.


class Scenario(Model):
    name: str = ""
    about: str = ""
    rounds: int = 0
    objectives: list[Objective] = []
    runs: Formula = False  # The keys below count only while this holds.
    sites: list[Site] = []
    reserves: int = 0  # How many of the enemies held back come in each round.
    start: str = ""  # A game's procedures, for the start and the end of each round.
    score: str = ""


class Procedures(Model):
    module: str = ""
    prepare: str = ""
    builds: list[str] = []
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
    catalogue: str = ""
    words: dict[str, str] = {}
    procedures: Procedures = msgspec.field(default_factory=Procedures)
    settings: dict[str, Setting] = {}
    stats: dict[str, Stat] = {}
    weapon_stats: dict[str, Stat] = {}
    weapons: dict[str, dict[str, Any]] = {}
    weapons_follow: bool = False  # A kept combatant's listed weapons follow later corrections.
    plain_weapons: list[dict[str, Any]] = []
    facts: dict[str, Parameter] = {}
    formerly: dict[str, str] = {}  # Old names of actions and weapons, and today's words for each.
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
    features: dict[str, Feature] = {}
    summons: dict[str, Summon] = {}
    formulas: dict[str, str] = {}
    hooks: dict[str, str] = {}  # Its own, for `bonus` to add up, each with what it is for.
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
