"""The shape of a ruleset's TOML."""

from typing import Any, Literal

import msgspec

from ..base.model import Expression, Template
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
    """An option that the GM can change for one fight. Rules read it as `setting.ID`."""

    default: Value
    """Its value, unless an encounter's `[settings]` gives another."""
    set_up: Value | None = None
    """The value that set-up gives a new encounter. A file that does not name the setting keeps
    `default`."""
    name: str = ""
    """The name that is shown."""
    about: str = ""
    """A line of help in the fight's options."""
    choices: list[str] = []
    """The allowed words."""


class Stat(Model):
    """A figure on a combatant or a weapon. Write its id with underscores, for use in formulas."""

    default: Any = 0
    """Its value when none is given. This also decides its type: a number, true or false, text, a
    list or a table."""
    name: str = ""
    """The name that is shown."""
    about: str = ""
    """A hint for forms."""
    derived: Expression = ""
    """Works the stat out from others when a combatant leaves it out."""
    unless_given: list[str] = []
    """It is not derived for a combatant that gives any of these stats."""
    track: bool = False
    """It has a maximum as well as a current value."""
    least: float | None = None
    """The lowest value that may be typed."""
    most: float | None = None
    """The highest value that may be typed."""
    halves: bool = False
    """It may be 0.5."""
    dice: bool = False
    """Its text must be a roll, or empty."""
    choices: list[str] = []
    """The allowed words."""
    kinds: list[str] = []
    """It is shown only for these kinds."""
    card: bool = True
    """Whether it is on the card."""
    essential: bool = False
    """It is on the short form for a combatant that is only a name. If no stat says so, the form has
    the first five on the card."""
    defines: bool = False
    """For a weapon stat. A weapon that gives every such stat is complete, and takes nothing from a
    weapon of the same name in the `catalogue` folder."""
    state: bool = False
    """It changes in play, so forms and the library leave it out."""
    carried: bool = True
    """Whether it goes with the party to the next fight. If not, it is reset."""


class Kind(Model):
    """A kind of combatant, such as a hero or a monster."""

    name: str = ""
    """The name that is shown."""
    stats: dict[str, Any] = {}
    """Defaults for this kind, in place of the stats' own."""
    for_enemies: bool = False
    """An enemy that is added by name alone is of this kind."""


class Refresh(Model):
    """One of the moments at which a span of the game's own ends, so that pools and limits
    return."""

    on: Literal["round-start", "turn-start", "rest"]
    """The moment. `turn-start` means the owner's turn. What is used in a span that only rests end
    stays used when the party goes to its next fight."""
    when: Formula = True
    """It applies only if this holds."""
    of: list[str] = []
    """The rests that count. Left out, any rest does."""


class Order(Model):
    """Who goes when, and how often."""

    style: Literal["alternate", "initiative"] = "initiative"
    """With `initiative`, turns go by `rank`. With `alternate`, the sides take turns and each
    chooses who goes."""
    rank: list[Expression] = []
    """What combatants are ranked by, compared in order. Those who tie may go in any order."""
    first: Literal["highest", "lowest"] = "highest"
    """Which end of the ranking goes first."""
    may_wait: bool = False
    """Anyone may go ahead of those above them."""
    turns: Formula = 1
    """How many turns a combatant has in a round."""
    declare: bool = False
    """A turn is declared whole, and then carried out."""
    secret: bool = False
    """The players' view hides the order."""
    opening: list[str] = []
    """The rolls that open a round. Each sets the stat with the same id."""
    once: bool = False
    """The opening rolls are made only when a combatant joins the fight."""
    tiebreak: str = ""
    """A stat that the app fills at random along with the opening rolls."""


class Degree(Model):
    """One result of a roll."""

    name: str
    """Its name in the log and in `action.degree`."""
    margin: Formula | None = None
    """It is reached when the total less `against` is at least this. With no margin, only `naturals`
    reach it. The first degree needs none."""
    hits: bool = False
    """The attack takes effect."""
    damage: Formula | None = None
    """The share of the damage that is dealt, rounded down. Left out, it is 1 on a hit and otherwise
    0."""
    dice: int = 1
    """How many times the damage dice are rolled."""
    do: list[Instruction] = []
    """What happens, with the roller as `me`. It is not run for an attack whose outcome the table
    states."""


class Roll(Model):
    """A roll with `degrees` is a test, for an attack or the `roll` instruction. One without is for
    `order.opening`."""

    dice: Template
    """What is rolled."""
    name: Template = ""
    """Its name in prompts and the log."""
    least: float | None = None
    """The lowest that an opening roll can give."""
    varies: str = ""
    """For an opening roll: the stat in `dice` that counts the dice, which the roller may change for
    that one roll."""
    advantage: Template = ""
    """The dice to roll instead with advantage. Any advantage and any disadvantage cancel out."""
    disadvantage: Template = ""
    """The dice to roll instead with disadvantage."""
    by_target: bool = False
    """In an attack the target rolls it, as `me`. All targets then face one roll of the damage."""
    against: Formula = 0
    """The number to reach."""
    versus: Template = ""
    """What the game calls that number."""
    fails: Formula = False
    """While this holds, the result is the worst degree, with no roll."""
    degrees: list[Degree] = []
    """The results, from the roller's worst to its best."""
    naturals: dict[str, int] = {}
    """What the dice alone may show, and how many degrees that moves the result, as in
    `{ 1 = -1, 20 = 1 }`."""


class Attack(Model):
    """With dice off, or with neither `roll` nor `step`, the table says `hit` or `miss`."""

    roll: Template = ""
    """The test to roll."""
    damage: Template = ""
    """Its damage dice."""
    type: Template = ""
    """Its damage types, which also serve a stated hit that gives none."""
    on_hit: list[Instruction] = []
    """What happens after the damage, for every action that makes this attack."""
    step: str = ""
    """A bundled game's procedure, in place of `roll`."""
    always: bool = False
    """The `step` runs with dice off too, and asks for the outcome itself."""
    odds: str = ""
    """A bundled game's procedure that works out its chances."""
    volley: bool = False
    """The table states one outcome for each target, and not one for each weapon."""
    harmless: bool = False
    """A stated hit asks for no amount."""


class Damage(Model):
    """What damage does to its victim."""

    step: str = "damage.plain"
    """A bundled game's procedure for damage, in place of `stat`, `buffer` and `at_zero`."""
    heal: str = "heal.plain"
    """A bundled game's procedure for healing."""
    stat: str = ""
    """The tracked stat that damage lowers."""
    buffer: str = ""
    """A stat that takes damage first."""
    at_zero: list[Instruction] | None = None
    """What happens when `stat` falls to 0. Left out, the victim is out of the fight."""
    types: list[str] = []
    """The words that may follow an amount."""
    bare: bool = False
    """A type alone, with no amount, means something."""
    hint: str = "amount"
    """The example that is shown when damage is typed."""
    heal_hint: str = "amount"
    """The example that is shown when healing is typed."""


class Note(Model):
    """Words on the roster, after the conditions."""

    text: Template
    """What is shown."""
    when: Formula = True
    """It is shown only if this holds."""
    tone: Literal["bad", "good", "plain"] = "plain"
    """Whether it is shown as harmful, helpful or neither."""
    secret: bool = False
    """It is left out of the players' view."""
    column: str = ""
    """The name of a column that says the same. The note shows only where there is no room for that
    column."""


class Column(Model):
    """A figure on the roster."""

    name: str
    """The heading."""
    value: Formula
    """The figure."""
    most: Formula = 0
    """What the figure is out of."""
    when: Formula = True
    """It is shown only for those of whom this holds. A column that is empty for everyone takes no
    room."""
    pips: bool = False
    """It is drawn as `●●○○` where `most` is 6 or less."""
    alarm: Formula = False
    """It is marked as dangerous while this holds."""


class Loss(Model):
    """Something that a combatant can lose, which a recap then tells of."""

    text: str
    """The words after the combatant's name. `{lost}` stands for what is newly lost, as in
    `loses {lost} Structure`."""
    count: Formula = 0
    """What it has lost so far: a number, or a list of words."""
    weapons: Formula = False
    """In place of `count`: whether `weapon` is lost."""


class Roster(Model):
    """What the roster shows of each combatant."""

    gauge: Formula = 0
    """The figure that fills the bar."""
    gauge_most: Formula = 0
    """The figure at which the bar is full."""
    gauge_text: Template = ""
    """The words beside the bar, in place of the two figures."""
    gauge_name: str = ""
    """The heading above the bar. Left out, it is the name of the stat that `gauge` names."""
    columns: list[Column] = []
    """More figures, of which the screen shows as many as fit, in this order."""
    notes: list[Note] = []
    """More to show after the conditions."""
    losses: list[Loss] = []
    """What the recap of the opponents' turns leads with, after those who fell."""
    reactions: list[str] = []
    """The actions whose readiness it shows."""
    chain: str = ""
    """A pool. The roster shows what each has paid of it for the action under way and all that
    answers it."""
    stowed: Formula = False
    """Whether `weapon`, on a combatant with a build, is listed under `stowed` in JSON and not under
    `weapons`."""


class Rest(Model):
    """A rest or a repair between fights."""

    do: list[Instruction]
    """What happens to each who rests."""
    name: str = ""
    """The name that is shown."""
    about: str = ""
    """What it does, for the list of rests."""
    needs: list[Need] = []
    """What must be true of whoever takes it."""
    revives: bool = False
    """Those who are out of the fight can take it too."""


class Objective(Model):
    """A counter for one side. An encounter's `[[objective]]` has the same keys."""

    name: str
    """The name of the counter."""
    side: str = "players"
    """Whose counter it is."""
    count: int = 0
    """Where the count starts."""
    goal: int = 0
    """The count that must be reached. With no goal, the highest count wins."""
    at_once: bool = False
    """Reaching the goal wins without waiting for the round limit."""
    hex: str = ""
    """It counts each round that ends with the side holding this place."""
    within: int = 1
    """How many hexes around `hex` belong to the place."""
    needs: int = 0
    """The place is held only with at least this many of the side there."""
    able: bool = False
    """Those whose conditions bar every type of action neither hold nor contest the place."""
    bring: str = ""
    """The place counts as held when this combatant is there, whoever else is."""
    after: str = ""
    """It counts only once the objective of this name is met, which then wins nothing by itself."""
    defeat: str = ""
    """It counts once this combatant is out of the fight."""
    caught: bool = False
    """The one to `defeat` must be caught: if it flees the field, its side wins."""
    fallen: bool = False
    """It counts the side's foes who are out of the fight."""


class Site(Model):
    """A box of hexes. On a small map it shrinks to a third of the width and half of the height."""

    name: str
    """The name that is shown."""
    uses: list[Literal["hold", "exit", "objective", "players", "enemies", "ingress"]] = []
    """What it is for. A game's procedures read `hold`, `exit` and `objective`. Those with no hex
    are set down in `players` or `enemies`, and late enemies in `ingress`."""
    x: float = 0.5
    """Its middle, as a share of the map's width."""
    y: float = 0.5
    """Its middle, as a share of the map's height."""
    width: int = 0
    """Hexes across. At 0 it goes the whole way."""
    height: int = 0
    """Hexes down. At 0 it goes the whole way."""
    draws: Formula = False
    """Whether an opponent, as `me`, wants to be in it."""


class Scenario(Model):
    """A ready-made round limit and objectives."""

    name: str = ""
    """The name that is shown."""
    about: str = ""
    """A line for the list of scenarios."""
    rounds: int = 0
    """The round limit."""
    objectives: list[Objective] = []
    """Its counters."""
    runs: Formula = False
    """Whether it runs itself. `sites`, `reserves`, `start` and `score` count only while this
    holds."""
    sites: list[Site] = []
    """The parts of a map that it marks out."""
    reserves: int = 0
    """How many of the enemies that it holds back come in each round."""
    start: str = ""
    """A bundled game's procedure for the start of each round."""
    score: str = ""
    """A bundled game's procedure for the end of each round."""


class Procedures(Model):
    """Lancer, Age of Magic and MWII keep their long algorithms in Python. A ruleset can call those
    by name, and can never add its own. Your rulesets and saves hold those names, and the names of
    the functions that each game adds to formulas, so later versions keep them all."""

    module: str = ""
    """The game whose Python is used: `lancer`, `age_of_magic` or `mwii`."""
    prepare: str = ""
    """The procedure that completes a combatant when it joins or is edited."""
    builds: list[str] = []
    """The procedures that turn a combatant's `build` into its keys."""
    sheet: str = ""
    """The procedure that draws a record sheet."""
    sheet_has: list[Literal["stats", "weapons", "actions"]] = []
    """What the record sheet shows, so that the card need not repeat it."""


class RulesetFile(Model):
    """A ruleset needs a `name` and at least one kind, or else `extends`."""

    name: str
    """The game's name."""
    kinds: dict[str, Kind]
    """The kinds of combatant. The first is the default."""
    about: str = ""
    """A line for the list of games."""
    extends: str = ""
    """The ruleset that this one starts from: its name, or a path from this file."""
    remove: list[str] = []
    """Dotted keys to take out of the ruleset that this one extends."""
    catalogue: str = ""
    """A folder inside the ruleset's own, for features that are read only when needed."""
    words: dict[str, str] = {}
    """The game's own words for `turn`, `round`, `scenario`, roles and events."""
    procedures: Procedures = msgspec.field(default_factory=Procedures)
    """The Python that a bundled game calls."""
    settings: dict[str, Setting] = {}
    """The options that a GM can change for one fight."""
    stats: dict[str, Stat] = {}
    """The figures that a combatant has."""
    weapon_stats: dict[str, Stat] = {}
    """The figures that a weapon has."""
    weapons: dict[str, dict[str, Any]] = {}
    """A catalogue of weapons for combatants to name. Each has a `name` and weapon stats."""
    weapons_follow: bool = False
    """The library and the party keep only how a weapon differs from the catalogue's weapon of the
    same name, so later corrections and house rules reach them."""
    plain_weapons: list[dict[str, Any]] = []
    """The weapons of a combatant that lists none."""
    facts: dict[str, Parameter] = {}
    """What is remembered for a pair of combatants, such as range or cover."""
    formerly: dict[str, str] = {}
    """Old names of actions and weapons, each with what a script now means by it, as in
    `deploy-mine = "mine"`. A combatant that still has the old name keeps it."""
    marks: list[str] = []
    """The names of values that rules may `set` on an action."""
    events: list[str] = []
    """The game's own events, which the `event` instruction can raise."""
    order: Order = msgspec.field(default_factory=Order)
    """Who goes when."""
    refresh: dict[str, list[Refresh]] = {}
    """The game's own spans, after which pools and limits return."""
    pools: dict[str, Pool] = {}
    """What actions are paid for with."""
    types: dict[str, ActionType] = {}
    """What several actions share."""
    actions: dict[str, Action] = {}
    """What combatants can do."""
    limits: dict[str, Limit] = {}
    """Bans on actions, and counts of their uses."""
    windows: dict[str, Window] = {}
    """The moments at which reactions are offered."""
    conditions: dict[str, Condition] = {}
    """Lasting effects."""
    triggers: dict[str, Trigger] = {}
    """What happens by itself, to everyone, at an event."""
    features: dict[str, Feature] = {}
    """The features that combatants can name."""
    summons: dict[str, Summon] = {}
    """Summons that a `summon` instruction can be `like`."""
    formulas: dict[str, Expression] = {}
    """Expressions by name, for any other expression to use."""
    hooks: dict[str, str] = {}
    """The ruleset's own hooks, each with a line on what it is for. `bonus('ID')` adds one up."""
    rolls: dict[str, Roll] = {}
    """The game's rolls."""
    modifiers: dict[str, Modifier] = {}
    """What is added to rolls and damage, for everyone."""
    attacks: dict[str, Attack] = {}
    """How an attack is rolled, and what it deals."""
    damage: Damage = msgspec.field(default_factory=Damage)
    """What damage does to its victim."""
    roster: Roster = msgspec.field(default_factory=Roster)
    """What the roster shows of each combatant."""
    rests: dict[str, Rest] = {}
    """Rests and repairs between fights."""
    scenarios: dict[str, Scenario] = {}
    """Ready-made round limits and objectives."""
    tables: dict[str, Any] = {}
    """Look-up tables for `lookup`. Each has entries by name, or rows of `[up to, result]`."""
    map: MapRules = msgspec.field(default_factory=MapRules)
    """What the map means in this game."""
    tactics: Tactics = msgspec.field(default_factory=Tactics)
    """How the opponents that the app runs choose their actions."""
    roles: dict[str, Role] = {}
    """The ways in which those opponents can be played."""
