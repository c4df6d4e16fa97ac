"""Rolls of 2d6 against a target number."""

from collections.abc import Sequence

import msgspec

from ...engine.base import dice
from ...engine.base.dice import Rolled
from ...engine.combat import rerolls
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from ...engine.state.questions import Goal
from . import hooks
from .common import NO_CHANCE, dice_off

_CHANCES = [float(dice.chance("2d6", needs)) for needs in range(NO_CHANCE)]


class Number(msgspec.Struct, frozen=True):
    """A target number and its working."""

    skill: str  # What the base is called, if anything.
    base: int
    applied: list[Applied]

    @property
    def needs(self) -> int:
        return self.base + int(modifiers.total(self.applied))

    @property
    def sums(self) -> list[str]:
        base = [f"{self.skill} {self.base}".strip()] if self.skill or self.applied else []
        return [*base, *map(str, self.applied)]

    def __str__(self) -> str:
        return f"{self.needs}+ ({', '.join(self.sums)})" if self.sums else f"{self.needs}+"


def chance(needs: int) -> float:
    return _CHANCES[needs] if 0 <= needs < NO_CHANCE else float(needs < 0)


def throw(scope: Scope, at: Sequence[str], why: str, needs: int) -> Rolled:
    return rerolls.roll(
        scope, at, "2d6", f"{why}, {needs}+", fails=lambda r: r.total < needs, goal=Goal(needs)
    )


def against(
    scope: Scope, at: Sequence[str], what: str, number: Number, failure: str
) -> bool | None:
    """Whether 2d6 reaches the number. With dice off it only says what to roll, and gives None."""
    ref, needs, passed = scope.ref, number.needs, None
    if not 2 < needs < NO_CHANCE:
        passed = needs <= 2
        ref.log(f"{what}: needs {number}, so it {'passes' if passed else 'fails'}.", "roll")
    elif dice_off(ref, scope.me):
        ref.log(f"{what}: roll {number} on 2d6, or {failure}.", "roll")
    else:
        rolled = throw(scope, at, what, needs)
        passed = rolled.total >= needs
        if not ref.unattended:
            result = "passes" if passed else "fails"
            ref.log(f"{what}: {rolled} against {number}, {result}.", "roll")
    hooks.pay(ref, number.applied)
    return passed


def check(
    ref: Referee, who: Combatant, hook: str, why: str, base: int, failure: str
) -> bool | None:
    """For a number from a table. Where the table gives no chance, no modifier does."""
    scope = Scope(ref, who)
    number = Number("", base, hooks.at(scope, hook) if base < NO_CHANCE else [])
    return against(scope, [hook], f"{who.name}, {why}", number, failure)
