"""Dice notation, seeded faces and exact odds."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

import msgspec

from . import bounds
from .errors import Impossible, Mistake
from .text import show, signed, tidy

_TERM = re.compile(
    r"([+-]?)(?:([0-9]{0,7})d([0-9]{1,7}|%)(?:k([hl]?)([0-9]{1,7}))?|([0-9]{1,7}(?:\.[0-9])?))"
)
_MASK = 2**64 - 1


class Term(NamedTuple):
    sign: int
    number: int
    sides: int
    keep: int
    lowest: bool

    def kept(self, faces: Sequence[int]) -> list[int]:
        return sorted(faces, reverse=not self.lowest)[: self.keep]

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{keep}"


class Dice(msgspec.Struct, frozen=True):
    terms: tuple[Term, ...]
    bonus: float
    sides: tuple[int, ...]  # One entry a die, in the order that faces are given.

    def __str__(self) -> str:
        if not self.terms:
            return show(self.bonus)
        return self.without_bonus + (signed(self.bonus) if self.bonus else "")

    @property
    def without_bonus(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")

    def split(self, faces: Sequence[int]) -> list[tuple[Term, Sequence[int]]]:
        groups, start = [], 0
        for term in self.terms:
            groups.append((term, faces[start : start + term.number]))
            start += term.number
        return groups

    def total(self, faces: Sequence[int]) -> float:
        return self.bonus + sum(t.sign * sum(t.kept(own)) for t, own in self.split(faces))

    def given(self, numbers: Sequence[int]) -> "Rolled":
        """What a person typed: a face for each die, or one total for them all."""
        if len(numbers) == 1:
            low, high = self.span()
            if not low <= numbers[0] <= high:
                raise Impossible(
                    f"{self.without_bonus} cannot come to {numbers[0]}; type {low} to {high}"
                )
            return Rolled(
                self, tuple(numbers) if len(self.sides) == 1 else (), numbers[0] + self.bonus
            )
        if len(numbers) != len(self.sides):
            fix = "type one number" if len(self.sides) == 1 else "type each face, or their total"
            raise Impossible(f"{self.without_bonus} cannot show {len(numbers)} faces; {fix}")
        for number, sides in zip(numbers, self.sides, strict=True):
            if not 1 <= number <= sides:
                raise Impossible(f"a d{sides} cannot show {number}; type 1 to {sides}")
        return Rolled(self, tuple(numbers), self.total(numbers))

    def span(self) -> tuple[int, int]:
        """The least and the most that the dice alone can come to."""
        ends = [sorted((t.sign * t.keep, t.sign * t.keep * t.sides)) for t in self.terms]
        return sum(low for low, _ in ends), sum(high for _, high in ends)


class Rolled(NamedTuple):
    dice: Dice
    faces: tuple[int, ...]  # Empty when only a total was typed.
    total: float

    def __str__(self) -> str:
        """The working: '2d6 (4, 5) +3 = 12'."""
        dice = self.dice
        if not dice.terms:
            return show(self.total)
        if self.faces:
            groups = [f"{t} ({show(list(own))})" for t, own in dice.split(self.faces)]
        else:
            groups = [f"{dice.without_bonus} ({show(self.total - dice.bonus)})"]
        if dice.bonus:
            groups.append(signed(dice.bonus))
        return f"{' '.join(groups).removeprefix('+')} = {show(self.total)}"


@lru_cache(maxsize=2048)
def parse(notation: str) -> Dice:
    """Read '2d6+3', 'd20', '4d6kh3' or a plain number."""
    problem = f"{notation[:40]!r} is not a roll; write it like 2d6+3, d20 or 4d6kh3"
    text = re.sub(r"\s*([+-])\s*", r"\1", notation[:201].strip().lower()).replace("+-", "-")
    if not text or len(notation) > 200:
        raise Mistake(problem)
    terms, bonus, at = [], 0.0, 0
    while at < len(text):
        found = _TERM.match(text, at)
        if not found or (at and not found[1]):
            raise Mistake(problem)
        at = found.end()
        sign = -1 if found[1] == "-" else 1
        if found[6]:
            bonus += sign * float(found[6])
            continue
        count, sides = int(found[2] or 1), 100 if found[3] == "%" else int(found[3])
        keep = int(found[5] or count)
        if not 1 <= sides <= bounds.SIDES:
            raise Mistake(f"a die has 1 to {bounds.SIDES} sides, not {sides}")
        if count and not 1 <= keep <= count:
            raise Mistake(f"cannot keep {keep} of {count} dice; keep 1 to {count}")
        if count:
            terms.append(Term(sign, count, sides, keep, found[4] == "l" and keep < count))
    if sum(term.number for term in terms) > bounds.DICE:
        raise Mistake(f"that is more than {bounds.DICE} dice in one roll; roll fewer")
    if abs(bonus) > bounds.NUMBER:
        raise Mistake(f"a roll's bonus is at most {bounds.NUMBER:,}")
    each = tuple(term.sides for term in terms for _ in range(term.number))
    return Dice(tuple(terms), tidy(round(bonus, 1)), each)


def face(seed: int, position: int, sides: int) -> int:
    """The die at `position` in a seed's sequence (SplitMix64), so a save needs only a count."""
    mixed = _mix((_mix(seed & _MASK) + (position + 1) * 0x9E3779B97F4A7C15) & _MASK)
    return mixed % sides + 1


def _mix(bits: int) -> int:
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
    return bits ^ (bits >> 31)


@lru_cache(maxsize=1024)
def distribution(notation: str) -> dict[float, Fraction]:
    """The exact chance of each total."""
    dice = parse(notation)
    ways: Counter[float] = Counter({dice.bonus: 1})
    for term in dice.terms:
        before, ways = ways, Counter()
        for part, part_ways in _ways(term).items():
            for total, total_ways in before.items():
                ways[total + term.sign * part] += total_ways * part_ways
    outcomes = prod(dice.sides)
    return {total: Fraction(count, outcomes) for total, count in sorted(ways.items())}


def _ways(term: Term) -> dict[int, int]:
    # Place the dice face by face, best face first, so the first `keep` placed are the kept ones.
    placed: Counter[tuple[int, int]] = Counter({(0, 0): 1})
    for pips in range(1, term.sides + 1) if term.lowest else range(term.sides, 0, -1):
        before, placed = placed, Counter()
        for (count, total), ways in before.items():
            for more in range(term.number - count + 1):
                kept = max(0, min(more, term.keep - count))
                placed[count + more, total + kept * pips] += ways * comb(term.number - count, more)
    return {total: ways for (count, total), ways in placed.items() if count == term.number}


@lru_cache(maxsize=4096)
def chance(notation: str, at_least: float) -> Fraction:
    return sum((p for total, p in distribution(notation).items() if total >= at_least), Fraction())
