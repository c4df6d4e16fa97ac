"""The game's one kind of roll: a basic value, less 3 for each die chosen, plus those dice."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec

from ...engine.base import dice
from ...engine.base.text import show, signed, tidy
from ...engine.combat import rerolls
from ...engine.combat.rolls import DIE, in_words, working
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from ...engine.state.questions import NO_GOAL, Goal, Option
from . import steadiness
from .chances import Throw

DIE_PRICE = 3
_Sum = tuple[float, str, list[Applied]]


@lru_cache(maxsize=1024)
def _in_words(name: str, value: float, unit: str) -> str:
    return in_words(Applied(name, value, unit))


@lru_cache(maxsize=1024)
def _notation(count: int, more: str, bonus: float) -> str:
    thrown = (f"{count}d6" * bool(count) + more).removeprefix("+")
    return f"{thrown}{signed(bonus) if bonus else ''}" if thrown else show(bonus)


class Roll(msgspec.Struct, frozen=True):
    scope: Scope  # As its roller sees it.
    hooks: tuple[str, ...]
    dice: int
    basic: float
    more: str  # Dice that modifiers add, which have no price: "+1d4".
    applied: list[Applied]

    @property
    def bonus(self) -> float:
        return tidy(self.basic - DIE_PRICE * self.dice)

    @property
    def parts(self) -> list[str]:
        return [_in_words(one.name, one.value, one.unit) for one in self.applied]

    @property
    def borne(self) -> list[Applied]:
        """What features and conditions bring, which a table with dice off must be told of."""
        return [one for one in self.applied if one.borne]

    @property
    def throw(self) -> Throw:
        found = Throw((6,) * self.dice, self.bonus)
        for term in dice.parse(self.more).terms if self.more else ():
            sides = (term.sides,) * term.number
            added = Throw(found.sides + sides, found.bonus)
            found = added if term.sign > 0 else found.less(Throw(sides, 0))
        return found

    def __str__(self) -> str:
        return _notation(self.dice, self.more, self.bonus)

    @property
    def told(self) -> str:
        return f"{self}{working(self.borne)}"

    def of(self, count: int | None) -> "Roll":
        return self if count is None else msgspec.structs.replace(self, dice=count)

    def plus(self, name: str, value: float) -> "Roll":
        if not value:
            return self
        applied = [*self.applied, Applied(name, tidy(value))]
        return Roll(self.scope, self.hooks, self.dice, tidy(self.basic + value), self.more, applied)


def build(
    scope: Scope, *kinds: str, count: float | None = None, after: Sequence[Applied] = ()
) -> Roll:
    """A roll for `scope.me`, of `count` dice or else the usual number."""
    hooks = (*kinds, "any")
    basic, more, applied = _sum(scope, hooks, after)
    if count is None:
        count = scope.me.stats["dice_count"] if scope.me else 0
    return Roll(scope, hooks, int(count), basic, more, applied)


def _sum(scope: Scope, hooks: tuple[str, ...], after: Sequence[Applied] = ()) -> _Sum:
    """The modifiers' total, the dice that they add, and the modifiers, which may be shared."""
    ref = scope.ref
    keeps = ref.unattended and not ref.hooked
    known = steadiness.known(ref, scope.me) if keeps and scope.me else None
    if known is None:
        return _add_up(scope, hooks, after)
    found: _Sum | None = known.sums.get(key := steadiness.circumstances(scope, hooks))
    if found is None:
        found = known.sums[key] = _add_up(scope, hooks, after)
    return found


def _add_up(scope: Scope, hooks: tuple[str, ...], after: Sequence[Applied]) -> _Sum:
    applied = modifiers.applying(scope, *hooks, after=after)
    more = [f"{signed(int(a.value))}{a.unit}" for a in applied if a.unit and DIE.fullmatch(a.unit)]
    return modifiers.total(applied), "".join(more), applied


def make(
    roll: Roll,
    what: str,
    fails: Callable[[float], bool] | None = None,
    parts: Sequence[str] = (),
    goal: Goal = NO_GOAL,
) -> float:
    """Ask for the dice, log the working and give the result. The step must then `pay`."""
    ref, who = roll.scope.ref, roll.scope.me
    name, roll = who.name if who else "Someone now gone", roll.of(ref.running.variant)
    if ref.unattended and not ref.hooked:  # Nothing could have it thrown again.
        return tidy(ref.roll(who, str(roll), what).total)
    failing = (lambda rolled: fails(rolled.total)) if fails else None
    rolled = rerolls.roll(
        roll.scope, roll.hooks, str(roll), f"{name}'s {what}", fails=failing, goal=goal
    )
    if ref.unattended:  # Nobody reads a forecast's log.
        return tidy(rolled.total)
    thrown = "no dice"
    if rolled.dice.terms:
        faces = ", ".join(map(str, rolled.faces)) or show(rolled.total - rolled.dice.bonus)
        price = rolled.dice.bonus - roll.basic
        thrown = f"{rolled.dice.without_bonus} ({faces}) {signed(price) if price else ''}".rstrip()
    ref.log(
        f"{name}, {what} {show(rolled.total)}: {', '.join([*(parts or roll.parts), thrown])}.",
        "roll",
    )
    return tidy(rolled.total)


def pay(ref: Referee, *used: Sequence[Applied]) -> None:
    """Last in a step, so that what a modifier does once used comes before the roll's outcome."""
    if ref.hooked:
        ref.push(*modifiers.use(ref, [one for applied in used for one in applied]))


def bands(ref: Referee, table: str) -> list[tuple[Any, str]]:
    """Each result in a table of bands, with the rolls that give it in words."""
    rows = ref.rules.file.tables[table]
    spans = [f"{show(rows[0][0])} or less"]
    spans += [f"{show(a[0] + 0.5)} to {show(b[0])}" for a, b in pairwise(rows[:-1])]
    spans.append(f"{show(rows[-2][0] + 0.5)} or more")
    return [(row[1], span) for row, span in zip(rows, spans, strict=True)]


def past_band(ref: Referee, table: str, note: str, row: int = 0) -> Goal:
    """The least result that is past this row of a table of bands."""
    return Goal(ref.rules.file.tables[table][row][0] + 0.5, note)


def stated(ref: Referee, who: Combatant, title: str, options: list[Option], usual: str) -> str:
    """With dice off the table names a result. Carrying on takes the `usual` one."""
    for option in options:
        option.note += "  (if you pass)" * (option.id == usual)
    return ref.choose(who, title, options, optional=True, usual=usual)
