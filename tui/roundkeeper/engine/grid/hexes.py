"""Hex geometry. Rows run across the screen, and every second one is set half a hex to the right.

A cell is an axial coordinate packed into one int, so a step is an addition.
"""

import math
import re
from functools import cache, lru_cache

from ..base.errors import Mistake, unknown
from ..base.text import match

MOST = 60  # Hexes each way.
_ROW, _MARGIN = 256, 96
# Clockwise.
FACINGS = ("e", "se", "sw", "w", "nw", "ne")
STEPS = (1, _ROW, _ROW - 1, -1, -_ROW, 1 - _ROW)
HEXSIDES = ("front", "front-right", "right", "rear", "left", "front-left")
_WORDS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
_NAME = re.compile(r"([A-Z]{1,2})([0-9]{1,2})")
_HEIGHT = math.sqrt(3) / 2


def cell(column: int, row: int) -> int:
    return row * _ROW + column - row // 2 + _MARGIN


def column_row(at: int) -> tuple[int, int]:
    row, across = divmod(at, _ROW)
    return across - _MARGIN + row // 2, row


def letters(column: int) -> str:
    return (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)


@cache
def name(at: int) -> str:
    """As in a spreadsheet: A1 is the top left hex."""
    column, row = column_row(at)
    return f"{letters(column)}{row + 1}"


@lru_cache(maxsize=2 * MOST**2)
def named(word: str) -> int:
    found = _NAME.fullmatch(word.strip().upper())
    if found:
        column = sum((ord(c) - 64) * 26**power for power, c in enumerate(found[1][::-1])) - 1
        if column < MOST and 1 <= int(found[2]) <= MOST:
            return cell(column, int(found[2]) - 1)
    raise Mistake(f"{word[:20]!r} is not a hex; give its column and row, as in C4")


def facing(word: str) -> str:
    known = dict(zip(FACINGS + _WORDS, FACINGS * 2, strict=True))
    known |= {long.replace("-", ""): short for long, short in known.items()}
    if (found := match(word, known)) is None:
        raise Mistake(unknown("facing", word, FACINGS))
    return known[found]


def _apart(one: int, other: int) -> tuple[int, int]:
    return other % _ROW - one % _ROW, other // _ROW - one // _ROW


@cache
def length(offset: int) -> int:
    across, down = _apart(_ROW // 2, _ROW // 2 + offset)
    return (abs(across) + abs(down) + abs(across + down)) // 2


def distance(one: int, other: int) -> int:
    return length(other - one)


@lru_cache(maxsize=16_384)
def _bearing(offset: int) -> float:
    across, down = _apart(_ROW // 2, _ROW // 2 + offset)
    return round(math.degrees(math.atan2(down * _HEIGHT, across + down / 2)), 6)


def angle(one: int, faces: int, other: int) -> float:
    """Degrees clockwise from where `one` faces to `other`: over -180, up to 180."""
    return 180 - (180 - _bearing(other - one) + 60 * faces) % 360 if one != other else 0


def hexside(degrees: float) -> int:
    """A line through a corner counts as the side nearer the front."""
    return int(math.copysign(math.ceil(abs(degrees) / 60 - 0.5), degrees)) % 6


def direction(one: int, other: int) -> int:
    return hexside(angle(one, 0, other))


def turns(one: int, other: int) -> int:
    """The hexsides between two facings, the short way round."""
    return min((one - other) % 6, (other - one) % 6)


@lru_cache(maxsize=16_384)
def _lines(offset: int) -> tuple[tuple[int, ...], ...]:
    across, down = _apart(_ROW // 2, _ROW // 2 + offset)
    count = length(offset)
    found = {
        tuple(
            _nearest(across * n / count + nudge, down * n / count + 2 * nudge)
            for n in range(1, count)
        ): None
        for nudge in (1e-6, -1e-6)
    }
    return tuple(found)


def _nearest(across: float, down: float) -> int:
    exact = (across, down, -across - down)
    whole = [round(value) for value in exact]
    worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
    whole[worst] -= sum(whole)
    return whole[1] * _ROW + whole[0]


def lines(one: int, other: int) -> list[list[int]]:
    """The hexes between two centres. A line that runs along an edge has two readings."""
    return [[one + offset for offset in line] for line in _lines(other - one)]


@cache
def around(radius: int) -> tuple[int, ...]:
    """The offsets of every hex within `radius`, nearest first."""
    span = range(-radius, radius + 1)
    offsets = [down * _ROW + across for down in span for across in span]
    return tuple(sorted((offset for offset in offsets if length(offset) <= radius), key=length))


@cache
def footprint(size: int) -> tuple[int, ...]:
    """The offsets that a token `size` hexes across covers: 1, 3, 7, 12 … hexes."""
    core = (0,) if size % 2 else (0, STEPS[0], STEPS[1])
    return tuple(dict.fromkeys(at + offset for offset in around((size - 1) // 2) for at in core))


@lru_cache(maxsize=16_384)
def nearest_parts(offset: int, size: int, other_size: int) -> tuple[int, int]:
    """Of two tokens `offset` apart, the part of each that is nearest the other."""
    pairs = ((one, other) for one in footprint(size) for other in footprint(other_size))
    return min(pairs, key=lambda pair: length(offset + pair[1] - pair[0]))
