"""The named points at which a game's procedures ask for modifiers or raise events."""

from collections.abc import Mapping

import msgspec

# Besides these, a unit can be nothing, for a plain number, or a game's own word.
ADVANTAGE, DEFENCE, TIMES, MORE_DICE = "advantage", "defence", "times", "dice"
A_DIE = "d6"  # In a hook's units it stands for any die: d4, d8 and so on.


class Hook(msgspec.Struct, frozen=True):
    about: str  # With who `me` and `target` are there.
    units: tuple[str, ...] = ("",)  # Those that the procedure reads.
    rolled: bool = False  # Dice are thrown there, so rerolls apply.
    own_action: bool = False  # `me` is the one acting, so an action's toggles apply.


class Reads(msgspec.Struct, frozen=True):
    """What else a game's procedures read of a file, so that `check` can tell what they do not."""

    data: tuple[str, ...] | None = None  # An action's, besides a weapon's figures. None: no `data`.
    feature_tags: tuple[str, ...] = ()
    features: tuple[str, ...] = ()  # Those whose rules are in its procedures.
    typed_at: tuple[str, ...] = ()  # The hooks that read a modifier's `type`.
    results: Mapping[str, tuple[str, ...]] = {}  # By procedure, those that `then` can follow.
    by_action: str = ""  # An attack's or a reaction's id is a hook too, and is like this one.
    # Stats that it reads only for their own `kinds`, each with what the others have instead.
    by_kind: Mapping[str, str] = {}


class Declared(msgspec.Struct, frozen=True):
    hooks: dict[str, Hook]
    events: dict[str, str]  # With whom each is about, and when.
    reads: Reads = Reads()


# By `procedures.module`. They are in Python so that a user's old copy of a ruleset has them too.
GAMES: dict[str, Declared] = {}


def reads(module: str) -> Reads:
    return GAMES[module].reads if module in GAMES else Reads()
