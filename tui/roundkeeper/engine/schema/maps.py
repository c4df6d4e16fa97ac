"""The shape of what a ruleset says about maps and moving."""

from typing import Literal

from ..base.model import Formula, Model, Need

Hexside = Literal["front", "front-right", "right", "rear", "left", "front-left"]


class Moves(Model):
    """The move that an action includes. Its formulas count in points, and an open hex costs one."""

    points: Formula = 0
    """How many points the move has."""
    step: Formula = 1
    """The least that any hex costs."""
    ways: dict[Hexside, Formula] = {}
    """The least that a hex costs by hexside: `front`, `front-right`, `right`, `rear`, `left` or
    `front-left`. With none, facing is free."""
    turn: Formula = 0
    """The points for each hexside turned. At 0 it cannot turn."""
    pivot: Formula = 0
    """How many hexsides it can turn free before the first step."""
    flies: Formula = False
    """Whether it passes over terrain and tokens."""
    least: Formula = 0
    """The fewest hexes that it must go."""
    through: Formula = "not hostile(me, target)"
    """Whether it may pass through `target`."""
    stops: Formula = False
    """Whether coming next to `target` ends the move."""
    first: list[str] = []
    """Parameters whose defaults are settled before the route is."""
    ends: list[Need] = []
    """What must be true where it ends. With no hex given, the nearest one that fits is taken."""
    sets: dict[str, Formula] = {}
    """Parameters to set from the route, which is in `action.spent`, `.stepped` and `.stopped`."""
    usual: Formula = ""
    """A bundled game's function for the path to take when none is asked for."""
    at: Literal["announce", "resolve", "called"] = "resolve"
    """When in the action the move is made. With `called`, a procedure starts it."""


class Terrain(Model):
    """What one terrain means in this game."""

    name: str = ""
    """The game's word for it."""
    cost: Formula = 1
    """The points that it costs to enter. At 0 it cannot be entered."""
    cover: int = 0
    """What `cover` gives for a token that is in it or just behind it."""
    hinders: int = 0
    """What `between` adds up along a line of sight."""
    blocks: bool = False
    """It stops sight."""


class MapRules(Model):
    """What the map means in this game."""

    terrain: dict[str, Terrain] = {}
    """What `open`, `blocking`, `cover`, `heavy-cover`, `difficult` and `water` mean in this
    game."""
    facing: bool = False
    """Tokens have a facing."""
    size: str = ""
    """The stat that says how many hexes across a token is."""
    distance: str = ""
    """The fact that holds the distance between two combatants."""
    scale: int = 1
    """How many of that fact's units make a hex."""
    apart: int = 6
    """With no map, the hexes between an opponent and a foe at the start."""
    anchor: str = ""
    """One of `[hooks]`. While its modifiers add up to more than 0, `target` cannot push or teleport
    `me`."""
    push_apart: bool = False
    """With no map, a push changes the remembered distance."""
    reach: str = ""
    """One of `[hooks]`. Each modifier there is another reach for an action's `place`, paid for only
    when it is needed."""
