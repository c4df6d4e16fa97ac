"""Combatants that the app runs. They know no game: its [tactics] say what is worth doing."""

from ..engine.runtime import registry
from . import functions
from .mind import Opponent

registry.mind["app"] = Opponent()

__all__ = ["functions"]
