"""The functions that formulas call by name. A file can name one, and can never add one."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

import msgspec

from .program import Code
from .sight import Vocabulary

F = TypeVar("F", bound=Callable[..., Any])
# What part of a formula stands for, and so what may follow it after a dot.
Yields = Literal["who", "act", "weapon", "effect", "pair", "setting", "roll", "value"]


class Function(msgspec.Struct, frozen=True):
    call: Callable[..., Any]  # Given the scope, then the arguments.
    names: str = ""  # What its arguments in quotes are the ids of, so that they can be checked.
    about_someone: bool = False  # Its first argument is a combatant, and may be left out for `me`.
    yields: Yields = "value"
    plain: Callable[..., Any] | None = None  # The same, where it has no use for the scope.
    # For the commonest: the code of a call, from its arguments' code and the ids among them.
    written: "Writer | None" = None


class Call(msgspec.Struct):
    """One call in a formula, as it is being compiled."""

    given: list[Code]
    ids: list[str]  # Those of its arguments that are names in quotes, as the ruleset spells them.
    kept: Callable[[object], Code]
    rules: Vocabulary


# Gives nothing where the call is not of the usual shape, and the function itself is then called.
Writer = Callable[[Call], Code | None]
FUNCTIONS: dict[str, Function] = {}


def function(
    name: str, names: str = "", about_someone: bool = False, yields: Yields = "value"
) -> Callable[[F], F]:
    def register(call: F) -> F:
        FUNCTIONS[name] = Function(call, names, about_someone, yields)
        return call

    return register


def written(name: str) -> Callable[[Writer], Writer]:
    """Have a function's usual calls compiled in place. They must give just what it gives."""

    def register(write: Writer) -> Writer:
        FUNCTIONS[name] = msgspec.structs.replace(FUNCTIONS[name], written=write)
        return write

    return register


def of(owner: Code, part: Code, nothing: Code) -> Code:
    """`part` reads the owner as `w`, before anything else can change that."""
    return f"({part} if (w := {owner}) else {nothing})"


def functions(**calls: Callable[..., Any]) -> None:
    """Register several at once, each under its keyword."""
    FUNCTIONS.update((name, Function(call)) for name, call in calls.items())
