"""The named points at which a game's procedures ask for modifiers or raise events."""

from typing import NamedTuple

# Besides these, a unit can be nothing, for a plain number, or a game's own word.
ADVANTAGE, DEFENCE, TIMES, MORE_DICE = "advantage", "defence", "times", "dice"
A_DIE = "d6"  # In a hook's units it stands for any die: d4, d8 and so on.


class Hook(NamedTuple):
    about: str  # With who `me` and `target` are there.
    units: tuple[str, ...] = ("",)  # Those that the procedure reads.
    rolled: bool = False  # Dice are thrown there, so rerolls apply.
    own_action: bool = False  # `me` is the one acting, so an action's toggles apply.


class Declared(NamedTuple):
    hooks: dict[str, Hook]
    events: dict[str, str]  # With whom each is about, and when.


# By `procedures.module`. They are in Python so that a user's old copy of a ruleset has them too.
GAMES: dict[str, Declared] = {}
