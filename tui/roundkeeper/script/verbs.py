"""The register of verbs: each has its usage, its help and a reader that makes its command."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine import commands as c
from .words import Words

Reader = Callable[[Words], c.Command]


class Verb(NamedTuple):
    usage: str
    about: str
    read: Reader


VERBS: dict[str, Verb] = {}


def verb(usage: str, about: str) -> Callable[[Reader], Reader]:
    def register(read: Reader) -> Reader:
        VERBS[usage.split()[0]] = Verb(usage, about, read)
        return read

    return register


def plain(usage: str, about: str, command: Callable[[], c.Command]) -> None:
    verb(usage, about)(lambda words: command())


def amount_and_types(words: Words) -> tuple[float | None, list[str]]:
    amount = words.number("the amount") if words.at_number() else None
    return amount, words.until().split()
