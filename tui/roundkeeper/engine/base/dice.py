"""Dice notation, seeded faces and exact odds."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

import msgspec

from . import bounds
from .errors import Impossible, Mistake
from .text import show, signed, tidy

_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<number>[0-9]{0,7})d(?P<sides>[0-9]{1,7}|%)"
    r"(?:k(?P<which>[hl]?)(?P<keep>[0-9]{1,7})|(?P<explodes>!)?(?:>=(?P<success>[0-9]{1,7}))?)"
    r"|(?P<bonus>[0-9]{1,7}(?:\.[0-9])?))"
)
_MASK = 2**64 - 1
_STRIDE = 0x9E3779B97F4A7C15


class Term(NamedTuple):
    sign: int
    number: int
    sides: int
    keep: int
    lowest: bool
    explodes: bool = False  # A die that shows its highest face brings another.
    success: int = 0  # Faces of this or more are counted, and none is added up.

    def comes_to(self, faces: Sequence[int]) -> int:
        if self.success:
            return self.sign * sum(face >= self.success for face in faces)
        return self.sign * sum(faces if self.keep == self.number else self.kept(faces))

    def kept(self, faces: Sequence[int]) -> list[int]:
        return sorted(faces, reverse=not self.lowest)[: self.keep]

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else ""
        more = "!" * self.explodes + (f">={self.success}" if self.success else "")
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{keep}{more}"


class Dice(msgspec.Struct, frozen=True):
    terms: tuple[Term, ...]
    bonus: float
    sides: tuple[int, ...]  # One entry a die, in the order that faces are given.
    extra: tuple[int, ...] = ()  # For each die that an explosion has added at the end, its term.
    special: bool = False  # Some die explodes or counts successes.
    summed: bool = False  # Every face is simply added.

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
        for place, face in zip(self.extra, faces[start:], strict=False):
            groups[place] = self.terms[place], [*groups[place][1], face]
        return groups

    def grown(self, faces: Sequence[int]) -> "Dice":
        """With the dice that these faces, as far as they go, add by exploding."""
        dice = [(place, 0) for place, term in enumerate(self.terms) for _ in range(term.number)]
        first = len(dice)
        for (place, depth), face in zip(dice, faces, strict=False):
            term = self.terms[place]
            if term.explodes and face == term.sides and depth < bounds.EXPLOSIONS:
                dice.append((place, depth + 1))
        sides = tuple(self.terms[place].sides for place, _ in dice)
        return msgspec.structs.replace(self, sides=sides, extra=tuple(p for p, _ in dice[first:]))

    @property
    def lone(self) -> bool:
        """One die, whose face is what it comes to."""
        return len(self.sides) == 1 and not self.special

    def total(self, faces: Sequence[int]) -> float:
        if self.summed:
            return self.bonus + sum(faces)
        if len(self.terms) == 1:
            return self.bonus + self.terms[0].comes_to(faces)
        return self.bonus + sum(t.comes_to(own) for t, own in self.split(faces))

    def given(self, numbers: Sequence[int]) -> "Rolled":
        """What a person typed: a face for each die, or one total for them all."""
        if len(numbers) == 1:
            low, high = self.span()
            if not low <= numbers[0] <= high:
                raise Impossible(
                    f"{self.without_bonus} cannot come to {numbers[0]}; type {low} to {high}"
                )
            return Rolled(self, tuple(numbers) if self.lone else (), numbers[0] + self.bonus)
        if self.special and (grown := self.grown(numbers)) != self:
            return grown.given(numbers)
        if len(numbers) != len(self.sides):
            fix = "type one number" if len(self.sides) == 1 else "type each face, or their total"
            raise Impossible(f"{self.without_bonus} cannot show {len(numbers)} faces; {fix}")
        for number, sides in zip(numbers, self.sides, strict=True):
            if not 1 <= number <= sides:
                raise Impossible(f"a d{sides} cannot show {number}; type 1 to {sides}")
        return Rolled(self, tuple(numbers), self.total(numbers))

    def span(self) -> tuple[int, int]:
        """The least and the most that the dice alone can come to."""
        ends = []
        for t in self.terms:
            least, most = (int(t.success == 1), 1) if t.success else (1, t.sides)
            most *= 1 + bounds.EXPLOSIONS * t.explodes
            ends.append(sorted((t.sign * t.keep * least, t.sign * t.keep * most)))
        return sum(low for low, _ in ends), sum(high for _, high in ends)


class Rolled(msgspec.Struct, frozen=True):
    dice: Dice
    faces: tuple[int, ...]  # Empty when only a total was typed.
    total: float
    natural: float | None = None  # With a called total: what the roll's own die showed, if asked.

    def __str__(self) -> str:
        return _working(self.dice, self.faces, self.total)


@lru_cache(maxsize=4096)
def _working(dice: Dice, faces: tuple[int, ...], total: float) -> str:
    """'2d6 (4, 5) +3 = 12'."""
    if not dice.terms:
        return show(total)
    if faces:
        groups = [f"{t} ({show(list(own))})" for t, own in dice.split(faces)]
    else:
        groups = [f"{dice.without_bonus} ({show(total - dice.bonus)})"]
    if dice.bonus:
        groups.append(signed(dice.bonus))
    return f"{' '.join(groups).removeprefix('+')} = {show(total)}"


@lru_cache(maxsize=2048)
def parse(notation: str) -> Dice:
    """Read '2d6+3', 'd20', '4d6kh3', '2d6!', '5d10>=8' or a plain number."""
    problem = f"{notation[:40]!r} is not a roll; write it like 2d6+3, d20 or 4d6kh3"
    text = re.sub(r"\s*([+-])\s*", r"\1", notation[:201].strip().lower()).replace("+-", "-")
    if not text or len(notation) > 200:
        raise Mistake(problem)
    terms, bonus, at = [], 0.0, 0
    while at < len(text):
        found = _TERM.match(text, at)
        if not found or (at and not found["sign"]):
            raise Mistake(problem)
        at = found.end()
        sign = -1 if found["sign"] == "-" else 1
        if found["bonus"]:
            bonus += sign * float(found["bonus"])
            continue
        count, sides = (
            int(found["number"] or 1),
            100 if found["sides"] == "%" else int(found["sides"]),
        )
        keep = int(found["keep"] or count)
        if not 1 <= sides <= bounds.SIDES:
            raise Mistake(f"a die has 1 to {bounds.SIDES} sides, not {sides}")
        if count and not 1 <= keep <= count:
            raise Mistake(f"cannot keep {keep} of {count} dice; keep 1 to {count}")
        lowest, success = found["which"] == "l" and keep < count, int(found["success"] or 0)
        if found["success"] and not 1 <= success <= sides:
            raise Mistake(f"a d{sides} cannot succeed on {success}; give 1 to {sides}")
        if found["explodes"] and sides == 1:
            raise Mistake("a d1 would explode for ever; take the ! out")
        if count:
            terms.append(Term(sign, count, sides, keep, lowest, bool(found["explodes"]), success))
    if (
        sum(t.number * t.sides for t in terms if t.explodes and not t.success)
        > bounds.EXPLODING_PIPS
    ):
        raise Mistake(
            f"exploding dice have at most {bounds.EXPLODING_PIPS} sides in all; roll fewer"
        )
    if sum(term.number for term in terms) > bounds.DICE:
        raise Mistake(f"that is more than {bounds.DICE} dice in one roll; roll fewer")
    if abs(bonus) > bounds.NUMBER:
        raise Mistake(f"a roll's bonus is at most {bounds.NUMBER:,}")
    special = any(term.explodes or term.success for term in terms)
    each = tuple(term.sides for term in terms for _ in range(term.number))
    summed = not special and all(term.sign > 0 and term.keep == term.number for term in terms)
    return Dice(tuple(terms), tidy(round(bonus, 1)), each, (), special, summed)


def face(seed: int, position: int, sides: int) -> int:
    """The die at `position` in a seed's sequence (SplitMix64), so a save needs only a count."""
    return faces(seed, position, (sides,))[0]


def faces(seed: int, position: int, sides: Sequence[int]) -> tuple[int, ...]:
    """Several in a row."""
    bits, found = _start(seed) + position * _STRIDE, []
    for most in sides:
        bits += _STRIDE
        found.append(_mix(bits & _MASK) % most + 1)
    return tuple(found)


@lru_cache(maxsize=16)
def _start(seed: int) -> int:
    return _mix(seed & _MASK)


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
    outcomes = sum(ways.values())
    return {total: Fraction(count, outcomes) for total, count in sorted(ways.items())}


def _one_by_one(term: Term) -> dict[int, int]:
    """The ways of a term whose dice explode or count, each of which stands by itself."""
    worth = [
        int(face >= term.success) if term.success else face for face in range(1, term.sides + 1)
    ]
    die = Counter(worth)
    for _ in range(bounds.EXPLOSIONS * term.explodes):
        chain, each = die, die.total()
        die = Counter({value: count * each for value, count in Counter(worth[:-1]).items()})
        die.update({worth[-1] + value: count for value, count in chain.items()})
    ways = Counter({0: 1})
    for _ in range(term.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            for value, more in die.items():
                ways[total + value] += count * more
    return ways


def _ways(term: Term) -> dict[int, int]:
    if term.explodes or term.success:
        return _one_by_one(term)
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
