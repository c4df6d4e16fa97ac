"""Choosing where an action moves to: with a cursor on the map or, without one, toward someone."""

from collections.abc import Callable

from .intent import Intent


def choose_hex(intent: Intent, then: Callable[[], object]) -> None:
    then()


def choose_foe(intent: Intent, then: Callable[[], object]) -> None:
    then()
