"""The shape of what a ruleset says about maps and moving."""

from typing import Literal

from ..base.model import Formula, Model, Need

Hexside = Literal["front", "front-right", "right", "rear", "left", "front-left"]


class Moves(Model):
    """The move that an action includes. Its formulas count in points, one to an open hex."""

    points: Formula = 0
    step: Formula = 1  # The least that any hex costs.
    ways: dict[Hexside, Formula] = {}  # The same by direction. With none, facing is free.
    turn: Formula = 0  # Points for each hexside turned on the way; 0 where it cannot.
    pivot: Formula = 0  # Free hexsides before the first step.
    flies: Formula = False
    least: Formula = 0  # Hexes.
    through: Formula = "not hostile(me, target)"
    stops: Formula = False  # Whether coming next to `target` ends the move.
    first: list[str] = []  # Parameters whose defaults are settled before the route is.
    ends: list[Need] = []
    sets: dict[str, Formula] = {}  # Parameters, from action.spent, .stepped and .stopped.
    usual: Formula = ""  # A game's function: the path to take when none is asked for.
    at: Literal["announce", "resolve", "called"] = "resolve"


class Terrain(Model):
    name: str = ""
    cost: Formula = 1  # Points to enter; 0 where it cannot be entered.
    cover: int = 0
    hinders: int = 0  # Added up along a line of sight.
    blocks: bool = False


class MapRules(Model):
    terrain: dict[str, Terrain] = {}
    facing: bool = False
    size: str = ""  # The stat that says how many hexes across a token is.
    distance: str = ""  # The fact that holds the distance between two.
    scale: int = 1  # That fact's units in a hex.
    apart: int = 6  # Hexes between an opponent and a foe when a fight with no map begins.
    anchor: str = ""  # The hook at which a modifier keeps `me` from being moved by `target`.
    push_apart: bool = False  # With no map, a push changes the remembered distance.
    reach: str = ""  # The hook whose modifiers each give another reach to an action's `place`.
