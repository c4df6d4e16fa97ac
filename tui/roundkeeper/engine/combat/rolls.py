"""Rolls that a ruleset declares: dice and modifiers against a number, read as a degree."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm

import msgspec

from ..base import dice
from ..base.dice import Rolled
from ..base.errors import Mistake, RuleError, unknown
from ..base.text import show, signed, title
from ..effects import modifiers
from ..effects.modifiers import Applied
from ..ruleset.hooks import ADVANTAGE as ADVANTAGE
from ..ruleset.hooks import DEFENCE as DEFENCE
from ..ruleset.hooks import MORE_DICE
from ..ruleset.hooks import TIMES as TIMES
from ..runtime.scope import Scope
from ..schema.ruleset import Degree, Roll
from ..state.questions import Goal
from . import rerolls

DIE = re.compile(r"d[1-9][0-9]{0,2}")


def read(place: str, notation: str) -> dice.Dice:
    try:
        return dice.parse(notation)
    except Mistake as error:
        raise RuleError(f"{place}: {error}. Nothing has changed; mend it.") from None


@lru_cache(maxsize=1024)
def mean(notation: str) -> float:
    rolled = dice.parse(notation)
    if not rolled.special and all(term.keep == term.number for term in rolled.terms):
        return rolled.bonus + sum(rolled.span()) / 2
    return float(sum(total * chance for total, chance in dice.distribution(notation).items()))


def repeated(once: dice.Dice, times: int) -> str:
    """A critical's notation: the dice so many times over, and the bonus once."""
    terms = (t._replace(number=t.number * times, keep=t.keep * times) for t in once.terms)
    return f"{''.join(map(str, terms))}{signed(once.bonus)}"


def extras(applied: list[Applied]) -> str:
    """What modifiers add to a roll, as the end of its notation."""
    more = [f"{signed(int(one.value))}{one.unit}" for one in applied if DIE.fullmatch(one.unit)]
    return "".join([*more, signed(modifiers.total(applied))])


def in_words(one: Applied) -> str:
    if one.unit == ADVANTAGE:
        return f"{one.name} ({'' if one.value > 0 else 'dis'}advantage)"
    if one.unit == TIMES:
        return f"{one.name} ×{show(one.value)}"
    return f"{one.name} {signed(one.value)}{one.unit}" if DIE.fullmatch(one.unit) else str(one)


def working(applied: list[Applied]) -> str:
    return f" ({', '.join(map(in_words, applied))})" if applied else ""


def _edge(applied: list[Applied]) -> int:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    return sum({1 if one.value > 0 else -1 for one in applied if one.unit == ADVANTAGE})


def _edge_mark(scope: Scope, id: str) -> str:
    return f"advantage {id} {scope.me.id if scope.me else ''}"


def advantage(scope: Scope, id: str) -> int:
    """1, -1 or 0: as the roll was made in this action, or else as it would be made now."""
    made = scope.act.values.get(_edge_mark(scope, id)) if scope.act else None
    return _edge(modifiers.applying(scope, id)) if made is None else int(made)


def base_dice(scope: Scope, id: str, applied: list[Applied]) -> dice.Dice:
    roll = scope.ref.rules.file.rolls[id]
    instead = {1: roll.advantage, -1: roll.disadvantage, 0: ""}[_edge(applied)]
    return more_dice(f"rolls.{id}.dice", scope.fill(instead or roll.dice), applied)


def more_dice(place: str, notation: str, applied: list[Applied]) -> dice.Dice:
    """Modifiers in that unit add to the first kind of dice, of which one is always left."""
    plain, more = read(place, notation), int(modifiers.total(applied, MORE_DICE))
    if not (more and plain.terms):
        return plain
    first, *rest = plain.terms
    number = max(1, first.number + more)
    keep = number if first.keep == first.number else min(first.keep, number)
    terms = [first._replace(number=number, keep=keep), *rest]
    return read(place, f"{''.join(map(str, terms))}{signed(plain.bonus)}")


class Test(msgspec.Struct, frozen=True):
    """A roll as it stands for one roller, before the dice are thrown."""

    id: str
    roll: Roll
    name: str
    base: dice.Dice
    dice: dice.Dice  # With the modifiers.
    applied: list[Applied]
    against: float
    versus: str
    margins: list[float | None]
    fails: bool

    def __str__(self) -> str:
        return f"{self.dice} against {self.versus}"

    def degree(self, natural: float, total: float) -> Degree:
        margin, degrees = total - self.against, self.roll.degrees
        reached = [
            n for n, least in enumerate(self.margins) if least is not None and margin >= least
        ]
        place = max(reached, default=0) + self.roll.naturals.get(show(natural), 0)
        return degrees[max(0, min(place, len(degrees) - 1))]

    def natural(self, rolled: Rolled) -> float:
        """What the roll's own dice show, without any modifier."""
        if rolled.faces:
            own = rolled.dice.split(rolled.faces)[: len(self.base.terms)]
            return sum(term.comes_to(faces) for term, faces in own)
        return rolled.total - self.dice.bonus if rolled.natural is None else rolled.natural

    @property
    def goal(self) -> Goal:
        naturals = tuple(float(face) for face in self.roll.naturals)
        return Goal(self.against, own=self.base.without_bonus, naturals=naturals)

    def is_failure(self, rolled: Rolled) -> bool:
        """For the roller: a miss or a failed save, or else a degree below `against`."""
        degree, degrees = self.degree(self.natural(rolled), rolled.total), self.roll.degrees
        if any(one.hits for one in degrees):
            return degree.hits == self.roll.by_target
        passing = (n for n, least in enumerate(self.margins) if least is not None and least >= 0)
        return degrees.index(degree) < next(passing, 1)

    def chances(self) -> dict[str, Fraction]:
        """The exact chance of each degree, by name."""
        found = {degree.name: 0 for degree in self.roll.degrees}
        added = f"{show(self.base.bonus)}{extras(self.applied)}"
        throws = [(0, 0, 1)] if self.fails else _throws(self.base.without_bonus or "0", added)
        for natural, total, ways in throws:
            found[(self.roll.degrees[0] if self.fails else self.degree(natural, total)).name] += (
                ways
            )
        all_ways = sum(found.values())
        return {name: Fraction(ways, all_ways) for name, ways in found.items()}


@lru_cache(maxsize=256)
def _throws(base: str, added: str) -> list[tuple[float, float, int]]:
    """Each natural roll and total with its weight: whole numbers add faster than fractions."""
    every = [
        (natural, natural + more, chance * share)
        for natural, chance in dice.distribution(base).items()
        for more, share in dice.distribution(added).items()
    ]
    scale = lcm(*(chance.denominator for _, _, chance in every))
    return [(natural, total, int(chance * scale)) for natural, total, chance in every]


def named(scope: Scope, place: str, template: str) -> str:
    id, known = scope.fill(template), scope.ref.rules.file.rolls
    if id not in known or not known[id].degrees:
        tests = [key for key, roll in known.items() if roll.degrees]
        raise RuleError(f"{place}: {unknown('roll with degrees', id, tests)}")
    return id


def test(scope: Scope, id: str, after: Sequence[Applied] = ()) -> Test:
    """`scope.me` is the roller."""
    roll, applied = scope.ref.rules.file.rolls[id], modifiers.applying(scope, id, after=after)
    base = base_dice(scope, id, applied)
    against = scope(roll.against) + modifiers.total(applied, DEFENCE)
    return Test(
        id,
        roll,
        scope.fill(roll.name) or title(id).lower(),
        base,
        read(f"rolls.{id}", f"{base}{extras(applied)}"),
        applied,
        against,
        f"{scope.fill(roll.versus)} {show(against)}".strip(),
        [None if degree.margin is None else scope(degree.margin) for degree in roll.degrees],
        bool(scope(roll.fails)),
    )


def throw(scope: Scope, made: Test, what: str) -> tuple[Degree, dict[str, float | str]]:
    """Ask for the roll and log it. Gives the degree, and the marks that an action keeps of it."""
    ref = scope.ref
    if made.fails:
        degree = made.roll.degrees[0]
        ref.log(f"{what}: {degree.name}, with no roll.", "roll")
        return degree, {"total": 0, "natural": 0, "margin": -made.against, "degree": degree.name}
    mixed = made.dice.sides != made.base.sides
    why = f"{what}, against {made.versus}"
    faces = mixed and bool(made.roll.naturals)
    rolled = rerolls.roll(scope, [made.id], str(made.dice), why, faces, made.is_failure, made.goal)
    natural = made.natural(rolled)
    degree, margin = made.degree(natural, rolled.total), rolled.total - made.against
    ref.log(
        f"{what}: {rolled} against {made.versus}, {degree.name}{working(made.applied)}.", "roll"
    )
    marks = {"total": rolled.total, "natural": natural, "margin": margin}
    if made.roll.advantage or made.roll.disadvantage:
        marks[_edge_mark(scope, made.id)] = _edge(made.applied)
    return degree, {**marks, "degree": degree.name}
