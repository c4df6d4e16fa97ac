"""Combatants that the app runs. They know no game: its [tactics] say what is worth doing."""

from ..engine.runtime.referee import MINDS
from . import functions
from .mind import Opponent

MINDS["app"] = Opponent()

__all__ = ["functions"]
