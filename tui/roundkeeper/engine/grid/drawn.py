"""A map as people type it in a file, and fields made from a seed."""

import re

from ..base import dice
from ..base.errors import Mistake, Mistakes, unknown
from ..base.loading import convert
from ..schema.ruleset import Model
from . import hexes, paths
from .field import SYMBOLS, USUAL, of

USUAL_SIZE = "18x12"
_OPEN = "."
# Of each terrain: the hexes of map for each patch of it, and the most hexes in a patch.
_PATCHES = {"t": (45, 6), "T": (90, 3), ":": (80, 6), "~": (200, 9), "#": (55, 4)}


class MapTable(Model):
    terrain: str = ""
    size: str = ""  # Such as "18x12", for a map that is not drawn.
    seed: int | None = None  # Scatters terrain over it.


def read(table: object) -> list[str]:
    given = convert(table, MapTable)
    if not given.terrain:
        return make(given.size or USUAL_SIZE, given.seed)
    mistakes = Mistakes()
    if given.size or given.seed is not None:
        mistakes.add("a map has either terrain, or a size and a seed; take one of them out")
    rows = [row for line in given.terrain.splitlines() if (row := "".join(line.split()))]
    with mistakes:
        _check_size(len(rows[0]) if rows else 0, len(rows))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            mistakes.add(
                f"row {number} has {len(row)} hexes and row 1 has {len(rows[0])}; make them equal"
            )
        if odd := next((symbol for symbol in row if symbol not in SYMBOLS), ""):
            mistakes.add(f"row {number}: {unknown('terrain', odd, SYMBOLS)}")
    mistakes.refuse()
    return rows


def write(rows: list[str]) -> str:
    """The [map] table, with its rows offset as they are on the screen."""
    legend = "  ".join(f"{symbol} {id}" for symbol, id in SYMBOLS.items())
    lines = "".join(f"{' ' * (n % 2)}{' '.join(row)}\n" for n, row in enumerate(rows))
    return f"\n[map]\n# {legend}\nterrain = '''\n{lines}'''\n"


def _check_size(width: int, height: int) -> None:
    if not (2 <= width <= hexes.MOST and 1 <= height <= hexes.MOST):
        raise Mistake(f"a map is 2x1 to {hexes.MOST}x{hexes.MOST} hexes, not {width}x{height}")


def make(size: str, seed: int | None) -> list[str]:
    found = re.fullmatch(r"\s*([0-9]{1,4})\s*[xX×]\s*([0-9]{1,4})\s*", size)
    if not found:
        raise Mistake(f"{size[:20]!r} is not a map's size; write it like {USUAL_SIZE}")
    width, height = int(found[1]), int(found[2])
    _check_size(width, height)
    return [_OPEN * width] * height if seed is None else _scattered(width, height, seed)


def _scattered(width: int, height: int, seed: int) -> list[str]:
    """Patches of terrain between two clear edges, with no part walled off."""
    rolled = 0

    def roll(sides: int) -> int:
        nonlocal rolled
        rolled += 1
        return dice.face(seed, rolled, sides) - 1

    inner = [hexes.cell(column, row) for row in range(height) for column in range(2, width - 2)]
    ground = dict.fromkeys(inner, _OPEN)
    for symbol, (per, most) in _PATCHES.items():
        for _ in range(round(width * height / per) if inner else 0):
            patch = [inner[roll(len(inner))]]
            for _ in range(1 + roll(most)):
                patch.append(patch[roll(len(patch))] + hexes.STEPS[roll(6)])
            ground.update((cell, symbol) for cell in patch if cell in ground)

    def rows() -> list[str]:
        return [
            "".join(ground.get(hexes.cell(column, row), _OPEN) for column in range(width))
            for row in range(height)
        ]

    costs = tuple((id, float(not terrain.blocks)) for id, terrain in USUAL.items())
    field = of(rows(), USUAL)
    joined = paths.walk_from(field, costs, 1, hexes.cell(0, 0))
    if hexes.cell(width - 1, 0) not in joined:
        return _scattered(width, height, seed + 1_000_003)
    ground.update((cell, "#") for cell in inner if cell not in joined)
    return rows()
