"""How a game turns a `build`, a few named choices, into a combatant's keys."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..ruleset.rules import Rules

Build = dict[str, Any]
Entry = dict[str, Any]  # A combatant's keys, as in an encounter file.


class Choice(NamedTuple):
    value: str | int
    name: str
    about: str = ""
    support: str = ""
    group: str = ""  # Of one group, such as a talent's ranks, a build holds only one.


class Field(NamedTuple):
    """One key of a build, for a form."""

    key: str
    name: str
    choices: list[Choice]
    many: bool = False  # Its value is a list.
    repeats: bool = False  # That list may hold a choice twice.


class Builder(NamedTuple):
    key: str  # A build that has this key is this builder's.
    name: str
    # It is also given the stats written beside the build. Among the keys that it returns is
    # `built`: the build in the spelling of its fields' choices, which makes the same again.
    make: Callable[[Rules, Build, Mapping[str, Any]], Entry]
    fields: Callable[[Rules, Build], list[Field]]  # The build may be unfinished.
    for_enemies: bool = False


# By the names in a ruleset's `procedures.builds`.
BUILDERS: dict[str, Builder] = {}
