"""Combatants that the app runs. They know no game: its [tactics] say what is worth doing."""

from functools import cache

from ..engine.runtime.referee import MINDS, Mind
from . import functions


@cache
def _opponent() -> Mind:
    from .mind import Opponent  # A fight with no opponents never waits for it.

    return Opponent()


MINDS["app"] = _opponent

__all__ = ["functions"]
