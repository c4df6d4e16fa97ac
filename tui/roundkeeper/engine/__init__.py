"""The shared turn engine. It knows no game, no file and no screen.

This is its facade: the screen, scripts and the command line import these names and no others.
"""

from .actions import acts, budget, declarations, parts
from .base import bounds
from .base.errors import BadFile, Impossible, Mistake, Refusal, RoundkeeperError, unknown
from .base.text import (
    clean,
    clean_name,
    fold,
    is_number,
    match,
    named_in,
    number,
    pick,
    printable,
    rank_matches,
    show,
    slug,
    title,
    whole,
)
from .combat import attacks
from .editing import edits, enlist, scene
from .effects import lasting, pools
from .grid import drawn, hexes
from .grid.field import Field
from .grid.hexes import FACINGS
from .maps import board, routes
from .maps.board import Spot
from .play import dispatch
from .reactions import offers, windows
from .ruleset.rules import Rules
from .runtime.referee import Referee
from .runtime.scope import Scope, fact_of
from .schema.ruleset import DiceMode, Level, Objective, Parameter, Stat, Value
from .schema.values import read_setting, read_stat, yes_or_no
from .session import GLIMPSE, Session
from .state import commands
from .state.fight import PLAYERS, Act, Combatant, Fight, Line, Recurring
from .state.questions import (
    Acting,
    Cell,
    Choosing,
    Decision,
    HitOrMiss,
    Odds,
    Offer,
    Opening,
    Option,
    Reacting,
    Rolling,
    WhoGoes,
)
from .turns import order
from .views import foresight, readout

__all__ = [
    "FACINGS",
    "GLIMPSE",
    "PLAYERS",
    "Act",
    "Acting",
    "BadFile",
    "Cell",
    "Choosing",
    "Combatant",
    "Decision",
    "DiceMode",
    "Field",
    "Fight",
    "HitOrMiss",
    "Impossible",
    "Level",
    "Line",
    "Mistake",
    "Objective",
    "Odds",
    "Offer",
    "Opening",
    "Option",
    "Parameter",
    "Reacting",
    "Recurring",
    "Referee",
    "Refusal",
    "Rolling",
    "RoundkeeperError",
    "Rules",
    "Scope",
    "Session",
    "Spot",
    "Stat",
    "Value",
    "WhoGoes",
    "acts",
    "attacks",
    "board",
    "bounds",
    "budget",
    "clean",
    "clean_name",
    "commands",
    "declarations",
    "dispatch",
    "drawn",
    "edits",
    "enlist",
    "fact_of",
    "fold",
    "foresight",
    "hexes",
    "is_number",
    "lasting",
    "match",
    "named_in",
    "number",
    "offers",
    "order",
    "parts",
    "pick",
    "pools",
    "printable",
    "rank_matches",
    "read_setting",
    "read_stat",
    "readout",
    "routes",
    "scene",
    "show",
    "slug",
    "title",
    "unknown",
    "whole",
    "windows",
    "yes_or_no",
]
