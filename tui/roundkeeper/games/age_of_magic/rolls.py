"""The game's one kind of roll: a basic value, less 3 for each die chosen, plus those dice."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import floor
from typing import Any, NamedTuple

from ...engine.base.text import show, signed, tidy
from ...engine.effects import modifiers
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from ...engine.state.questions import Option

DIE_PRICE = 3


class Roll(NamedTuple):
    dice: int
    basic: float
    parts: list[str]  # Each modifier by name.

    @property
    def bonus(self) -> float:
        return tidy(self.basic - DIE_PRICE * self.dice)

    def __str__(self) -> str:
        if not self.dice:
            return show(self.basic)
        return f"{self.dice}d6{signed(self.bonus) if self.bonus else ''}"

    def plus(self, name: str, value: float) -> "Roll":
        if not value:
            return self
        return Roll(self.dice, tidy(self.basic + value), [*self.parts, f"{name} {signed(value)}"])


def build(scope: Scope, *kinds: str, chosen: str = "dice") -> Roll:
    """A roll for `scope.me`, with the dice `chosen` for the maneuver or else the usual number."""
    applied = modifiers.applying(scope, *kinds, "any")
    usual = scope.me.stats["dice_count"] if scope.me else 0
    dice = scope.act.values.get(chosen, usual) if scope.act else usual
    return Roll(int(dice), modifiers.total(applied), [str(one) for one in applied])


def make(ref: Referee, who: Combatant | None, roll: Roll, what: str) -> float:
    """Ask for the dice, log the working and give the result."""
    name = who.name if who else "Someone now gone"
    rolled = ref.roll(who, str(roll), f"{name}'s {what}")
    thrown = "no dice"
    if roll.dice:
        faces = show(list(rolled.faces) or rolled.total - roll.bonus)
        thrown = f"{roll.dice}d6 ({faces}) {signed(-DIE_PRICE * roll.dice)}"
    ref.log(f"{name}, {what} {show(rolled.total)}: {', '.join([*roll.parts, thrown])}.", "roll")
    return tidy(rolled.total)


def bands(ref: Referee, table: str) -> list[tuple[Any, str]]:
    """Each result in a table of bands, with the rolls that give it in words."""
    rows = ref.rules.file.tables[table]
    spans = [f"{show(rows[0][0])} or less"]
    spans += [f"{show(a[0] + 0.5)} to {show(b[0])}" for a, b in pairwise(rows[:-1])]
    spans.append(f"{show(rows[-2][0] + 0.5)} or more")
    return [(row[1], span) for row, span in zip(rows, spans, strict=True)]


def stated(ref: Referee, who: Combatant, title: str, options: list[Option], usual: str) -> str:
    """With dice off the table names a result. Carrying on takes the `usual` one."""
    for option in options:
        option.note += "  (if you pass)" * (option.id == usual)
    return ref.choose(who, title, options, optional=True, usual=usual)


def chance(ours: Roll, theirs: Roll, ties: bool) -> Fraction:
    """That `ours` beats `theirs`, or equals it where `ties` count."""
    # Taking away a die is the same as adding one and taking away 7.
    gap = theirs.bonus - ours.bonus + 7 * theirs.dice
    least = -floor(-gap) if ties else floor(gap) + 1
    return _at_least(ours.dice + theirs.dice, least)


@lru_cache(maxsize=4096)
def _at_least(dice: int, total: int) -> Fraction:
    return Fraction(sum(_ways(dice)[max(total, 0) :]), 6**dice)


@lru_cache(maxsize=64)
def _ways(dice: int) -> list[int]:
    """How many throws give each total."""
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(total - 6, 0) : total]) for total in range(len(ways) + 6)]
    return ways
