"""The shape of an action economy: pools, actions, their limits and their windows."""

from typing import Any, Literal

from ..base.model import Formula, Model, Need, Value
from .instructions import Instruction
from .maps import Moves
from .traits import Level, Spends


class Parameter(Model):
    """Something chosen with an action, or a fact remembered for a pair of combatants."""

    type: Literal["number", "choice", "yes-no", "text", "action", "combatant"] = "number"
    name: str = ""
    default: Formula = 0
    choices: list[str] = []  # For type "action": the tags to choose among.
    least: Formula | None = None
    most: Formula | None = None
    ask: bool = False  # The screen stops for it even when no target is needed.
    note: str = ""  # Said beside each choice when the screen asks, or under a number.
    shown: Formula = True  # Whether the screen offers it. A script can always give it.
    of: list[str] = []  # Facts: the actions that show it.
    mutual: bool = False  # Facts: the same in both directions.
    mapped: str = ""  # Facts: what it is when both are on a map.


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
    hides: bool = False  # While the ban holds, the screen does not list the action.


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


class Placing(Model):
    """Which hexes an action may be aimed at."""

    within: Formula
    sight: bool = True
    free: bool = False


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
    spends: Spends = False  # On top of its cost, even when it is taken free.
    counts_as: str = ""
    needs: list[Need] = []
    target: Literal["none", "enemy", "ally", "other", "any", "fallen"] = "none"
    targets: Formula = 1
    weapons: int = 0
    most_weapons: int = 0
    weapon_when: Formula = True
    weapon_prefer: Formula = 0
    weapon_scarce: Formula = False
    parameters: dict[str, Parameter] = {}
    windows: list[str] = []
    prompt: Level | None = None
    asks: Formula = True  # On screen, its offer is quiet unless this holds.
    kept_for: str = ""  # The word by which the meters count how many of it a pool would buy.
    attack: str = ""
    moves: Moves | None = None
    area: dict[Literal["line", "cone", "blast", "burst"], Formula] = {}
    place: Placing | None = None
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


class Pool(Model):
    name: str = ""
    size: Formula = 1
    stat: str = ""  # Keep the pool in this stat.
    per: str = "turn"
    off_turn: bool = False  # Can be spent outside the owner's turn, so the roster shows it.
    short: str = ""
    keeps: Formula = True  # Whether what is kept back can pay for reactions later.
    shown: Formula = True
    starts: Formula | None = None  # With this, nothing raises it past its size.
    shared: Literal["", "side", "gm"] = ""
