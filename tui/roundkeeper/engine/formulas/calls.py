"""The functions that formulas call by name. A file can name one, and can never add one."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

import msgspec

F = TypeVar("F", bound=Callable[..., Any])
# What part of a formula stands for, and so what may follow it after a dot.
Yields = Literal["who", "act", "weapon", "effect", "pair", "setting", "roll", "value"]


class Function(msgspec.Struct, frozen=True):
    call: Callable[..., Any]  # Given the scope, then the arguments.
    names: str = ""  # What its arguments in quotes are the ids of, so that they can be checked.
    about_someone: bool = False  # Its first argument is a combatant, and may be left out for `me`.
    yields: Yields = "value"
    plain: Callable[..., Any] | None = None  # The same, where it has no use for the scope.


FUNCTIONS: dict[str, Function] = {}


def function(
    name: str, names: str = "", about_someone: bool = False, yields: Yields = "value"
) -> Callable[[F], F]:
    def register(call: F) -> F:
        FUNCTIONS[name] = Function(call, names, about_someone, yields)
        return call

    return register


def functions(**calls: Callable[..., Any]) -> None:
    """Register several at once, each under its keyword."""
    FUNCTIONS.update((name, Function(call)) for name, call in calls.items())
