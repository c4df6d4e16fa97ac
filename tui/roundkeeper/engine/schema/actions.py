"""The shape of an action economy: pools, actions, their limits and their windows."""

from typing import Any, Literal

from ..base.model import Expression, Formula, Model, Need, Template, Value
from .instructions import Instruction
from .maps import Moves
from .traits import Level, Spends


class Parameter(Model):
    """A parameter is chosen with an action. A fact is remembered for a pair of combatants."""

    type: Literal["number", "choice", "yes-no", "text", "action", "combatant"] = "number"
    """What sort of value it is."""
    name: str = ""
    """The name that is shown."""
    default: Formula = 0
    """Its value when none is chosen. That is a formula for a number or a parameter's yes-no, and a
    template for a parameter's words."""
    choices: list[str] = []
    """The options. For the type `action`, the tags to choose among."""
    least: Formula | None = None
    """A parameter's lowest value."""
    most: Formula | None = None
    """A parameter's highest value."""
    ask: bool = False
    """The screen always stops for this parameter."""
    note: Template = ""
    """What the screen says when it asks for this parameter: beside each choice, as if it were
    taken, or under a number."""
    shown: Formula = True
    """Whether the screen offers this parameter. A script can always give it."""
    of: list[str] = []
    """The tags of the actions that show this fact, or that take a feature's parameter."""
    mutual: bool = False
    """The fact is the same both ways."""
    mapped: Expression = ""
    """The fact's value when both combatants are on a map."""


class Limit(Model):
    """A ban on some actions or, with `most`, a count of their uses."""

    reason: Template
    """The reason given when it refuses an action."""
    of: list[str]
    """The tags of the actions that it covers."""
    unless: list[str] = []
    """The tags of the actions that it spares."""
    when: Formula = True
    """It applies only while this holds."""
    most: Formula | None = None
    """How many uses are allowed."""
    per: str = "turn"
    """The span in which they are counted."""
    each: bool = False
    """Each action is counted apart."""
    per_weapon: bool = False
    """It is asked of each weapon, and each is counted apart."""
    hides: bool = False
    """While the ban holds, the screen leaves the action off its list."""


class ActionType(Model):
    """What several actions share, such as the cost of every quick action."""

    name: str = ""
    """The words that are shown as the action's cost."""
    cost: dict[str, Formula] = {}
    """What each action of this type costs, by pool."""
    tags: list[str] = []
    """Tags that each action of this type has."""
    limit: dict[str, Formula] = {}
    """Uses by span, as for an action."""
    role: str = "action"
    """The role in which its actions are taken. `reaction` keeps them off the turn's list."""
    parameters: dict[str, Parameter] = {}
    """What is chosen with each action of this type."""


class Shorthand(Model):
    """Another word for an action in a script, with the choices that the word implies."""

    weapon: str = ""
    """The weapon that the word names."""
    values: dict[str, Value] = {}
    """The parameters that it sets."""


class Placing(Model):
    """The hexes that an action may be aimed at, as in `at C4`. Its rules read the hex as
    `action.hex`. Naming a combatant aims at that one's hex. With no map there is no hex, and only a
    known distance is checked."""

    within: Formula
    """The most hexes from the actor."""
    sight: bool = True
    """Whether the actor must see the hex."""
    free: bool = False
    """The hex must be empty."""


class Action(Model):
    """An action is paid for and runs `on_announce`. Others may then answer it, after which it
    moves, attacks and runs `do`. The screen lists actions in the order written. A combatant's own
    `actions` have the same keys."""

    name: str = ""
    """The name that is shown."""
    type: str = ""
    """Its entry in `[types]`."""
    about: str = ""
    """What it does, for the action list and the help."""
    trigger: str = ""
    """The words of its reaction prompt, in place of the window's `why`."""
    also: dict[str, Shorthand] = {}
    """Other words for it in a script, as in `{ punch = { weapon = "Punch" } }`."""
    tags: list[str] = []
    """Words by which other rules pick it out."""
    kinds: list[str] = []
    """Only combatants of these kinds have it."""
    granted: bool = False
    """Only combatants that list it in `grants` have it."""
    on_turn: bool = True
    """Whether it can be taken on one's own turn. If not, it is only a reaction."""
    undeclared: bool = False
    """It may be taken without being declared."""
    cost: dict[str, Formula] | None = None
    """What it costs, by pool, in place of its type's cost."""
    limit: dict[str, Formula] = {}
    """How often it may be used, by span, as in `{ round = 1 }`."""
    spends: Spends = False
    """What it takes besides its cost, even when it is free: `true` for one of its feature's uses,
    or a table of pools and counters."""
    counts_as: Expression = ""
    """The id under which limits with `each` count it."""
    needs: list[Need] = []
    """What must be true for it to be taken."""
    target: Literal["none", "enemy", "ally", "other", "any", "fallen"] = "none"
    """Whom it is aimed at. `fallen` means those who are out of the fight. This orders the target
    list, and friends can still be hit."""
    targets: Formula = 1
    """The most targets that it can have."""
    weapons: int = 0
    """How many weapons it uses by default."""
    most_weapons: int = 0
    """The most weapons that it can use."""
    weapon_when: Formula = True
    """Whether `weapon` can be used for it."""
    weapon_prefer: Formula = 0
    """Ranks the weapons. The highest is picked by default."""
    weapon_scarce: Formula = False
    """A weapon of which this holds is the screen's default only when no other will do."""
    parameters: dict[str, Parameter] = {}
    """What is chosen with it."""
    windows: list[str] = []
    """The windows in which it is offered. A reaction with none may be taken at any moment."""
    prompt: Level | None = None
    """How it is offered, in place of the window's `prompt`."""
    asks: Formula = True
    """On screen its offer is quiet unless this holds. It sees what the window's `when` sees. A
    combatant's own prompt level outranks it."""
    kept_for: str = ""
    """A word for this reaction, by which the meters say how many of it a pool would still buy."""
    attack: str = ""
    """The entry of `[attacks]` that it makes."""
    moves: Moves | None = None
    """The move that it includes."""
    area: dict[Literal["line", "cone", "blast", "burst"], Formula] = {}
    """Its size in hexes, by shape: `line`, `cone`, `blast` or `burst`. On a map it is aimed at a
    target or a hex, and all who are in it become targets."""
    place: Placing | None = None
    """The hexes that it may be aimed at."""
    on_declare: list[Instruction] = []
    """What happens when it is declared."""
    on_announce: list[Instruction] = []
    """What happens once it is paid for, before anyone answers it."""
    on_hit: list[Instruction] = []
    """What happens when its attack hits."""
    on_miss: list[Instruction] = []
    """What happens when its attack misses."""
    do: list[Instruction] = []
    """What it does, after any move and attack."""
    data: dict[str, Any] = {}
    """Values for a bundled game's procedures to read."""


class Window(Model):
    """A moment at which reactions are offered."""

    on: list[str]
    """The events that open it."""
    why: Template
    """The prompt's words."""
    name: str = ""
    """A window with a name can be picked on screen for a combatant's own reactions."""
    offers: list[str] = []
    """The tags of actions to offer, besides those that name this window."""
    unless: list[str] = []
    """The tags of actions to leave out."""
    when: Formula = True
    """Whether it opens for `me`."""
    prompt: Level = "ask"
    """How its offers are put to the table."""
    role: str = "reaction"
    """The role in which its actions are taken."""
    cost: dict[str, Formula] | None = None
    """What its actions cost here, in place of their own cost."""
    any_target: bool = False
    """Its actions are not aimed by default at whoever set it off. Where there is only one foe, a
    feature's actions are aimed at that one."""
    once: str = ""
    """Windows with the same word give a combatant one answer between them."""
    do: list[Instruction] = []
    """What happens when an offer is taken."""


class Pool(Model):
    """Something that actions are paid for with. It has a meter."""

    name: str = ""
    """The name on its meter."""
    size: Formula = 1
    """How much it holds."""
    stat: str = ""
    """A tracked stat to keep the pool in, in place of `size`."""
    per: str = "turn"
    """The span after which it is full again."""
    off_turn: bool = False
    """It is shown outside its owner's turn too."""
    short: Template = ""
    """The reason given when there is too little."""
    keeps: Formula = True
    """Whether what is kept back can pay for reactions later. If so, its meter counts the actions
    that have `kept_for`."""
    shown: Formula = True
    """Whether it has a meter."""
    starts: Formula | None = None
    """What it holds at first, where that is not its size. With this key, nothing raises it past its
    size."""
    shared: Literal["", "side", "gm"] = ""
    """With `side`, each side has one between its members. With `gm`, there is one for the whole
    fight."""
