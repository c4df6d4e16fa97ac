"""The shared turn engine. It knows no game, no file and no screen.

This is its facade: the screen, scripts and the command line import these names and no others.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .base.bounds import TEXT_LENGTH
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
from .effects.lasting import DURATIONS
from .grid import hexes
from .grid.drawn import USUAL_SIZE
from .grid.field import Field
from .grid.hexes import FACINGS
from .maps.board import Spot
from .ruleset.rules import Rules
from .runtime.referee import Referee
from .schema.ruleset import DiceMode, FightDice, Level, Objective, Parameter, Stat, Value
from .schema.tactics import WITS
from .schema.values import read_setting, read_stat, yes_or_no
from .session import GLIMPSE, Session
from .state import commands
from .state.fight import PLAYERS, Act, Combatant, Fight, Line, Recurring
from .state.history import History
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
from .views import features, lineup, prospects, readout
from .views.prospects import Prospect

if TYPE_CHECKING:
    from .views import (
        choices,
        defaults,
        drafting,
        foresight,
        lookups,
        menu,
        outcomes,
        past,
        plans,
        positions,
        public,
        readiness,
        rolling,
        roster,
    )
    from .views.previews import Preview
else:

    def __getattr__(name: str) -> object:
        """The views that only a screen needs are loaded when they are first wanted."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "Preview":
            return import_module(".views.previews", __name__).Preview
        return import_module(f".views.{name}", __name__)


__all__ = [  # noqa: RUF022
    # The session, what it is sent, and the fight and rules that it holds for views to read
    "Session",
    "commands",
    "History",
    "Referee",
    "Rules",
    # Questions, and what they list
    "Acting",
    "Choosing",
    "HitOrMiss",
    "Opening",
    "Reacting",
    "Rolling",
    "WhoGoes",
    "Cell",
    "Decision",
    "Offer",
    "Option",
    "GLIMPSE",
    "WITS",
    # Previews
    "Preview",
    "Prospect",
    "Odds",
    # Views
    "choices",
    "defaults",
    "drafting",
    "features",
    "foresight",
    "lineup",
    "lookups",
    "menu",
    "outcomes",
    "past",
    "plans",
    "positions",
    "prospects",
    "public",
    "readiness",
    "readout",
    "rolling",
    "roster",
    # Errors
    "RoundkeeperError",
    "BadFile",
    "Impossible",
    "Mistake",
    "Refusal",
    "unknown",
    # Plain data
    "Act",
    "Combatant",
    "DiceMode",
    "Fight",
    "FightDice",
    "Level",
    "Line",
    "Objective",
    "Parameter",
    "Recurring",
    "Stat",
    "Value",
    "DURATIONS",
    "PLAYERS",
    # The map's geometry
    "Field",
    "Spot",
    "hexes",
    "FACINGS",
    "USUAL_SIZE",
    # Reading and showing text
    "clean",
    "clean_name",
    "fold",
    "is_number",
    "match",
    "named_in",
    "number",
    "pick",
    "printable",
    "rank_matches",
    "read_setting",
    "read_stat",
    "show",
    "slug",
    "title",
    "whole",
    "yes_or_no",
    "TEXT_LENGTH",
]
