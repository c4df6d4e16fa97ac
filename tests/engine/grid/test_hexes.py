import math
import random
from itertools import pairwise

import pytest

from roundkeeper.engine.base.errors import Mistake
from roundkeeper.engine.grid import drawn, hexes


def centre(cell):
    column, row = hexes.column_row(cell)
    return column + row % 2 / 2, row * math.sqrt(3) / 2


def test_every_hex_of_the_largest_map_has_its_own_name():
    cells = [hexes.cell(column, row) for column in range(60) for row in range(60)]
    assert [hexes.named(hexes.name(cell)) for cell in cells] == cells
    assert (hexes.name(cells[0]), hexes.name(cells[-1])) == ("A1", "BH60")


@pytest.mark.parametrize("word", ["", "4C", "A0", "A61", "BI1", "C4x"])
def test_what_is_not_a_hex_is_refused(word):
    with pytest.raises(Mistake, match="as in C4"):
        hexes.named(word)


def test_neighbours_run_clockwise_from_east():
    around = [hexes.name(hexes.named("C3") + step) for step in hexes.STEPS]
    assert around == ["D3", "C4", "B4", "B3", "B2", "C2"]


def test_distance_is_the_fewest_steps():
    start = hexes.named("K11")
    steps, edge = {start: 0}, [start]
    for count in range(1, 9):
        edge = {cell + step for cell in edge for step in hexes.STEPS} - steps.keys()
        steps |= dict.fromkeys(edge, count)
    assert all(hexes.distance(start, cell) == count for cell, count in steps.items())


def test_a_line_is_unbroken_and_stays_by_the_true_line():
    chance = random.Random(1)
    for _ in range(200):
        one, other = (hexes.cell(chance.randrange(60), chance.randrange(60)) for _ in "ab")
        (x1, y1), (x2, y2) = centre(one), centre(other)
        for line in hexes.lines(one, other) if one != other else ():
            assert all(hexes.distance(*pair) == 1 for pair in pairwise([one, *line, other]))
            for x, y in map(centre, line):
                off = abs((x2 - x1) * (y1 - y) - (x1 - x) * (y2 - y1)) / math.hypot(
                    x2 - x1, y2 - y1
                )
                assert off <= 1 / math.sqrt(3) + 1e-6


def test_angles_are_clockwise_from_the_facing():
    here = hexes.named("C3")
    angles = [hexes.angle(here, 1, here + step) for step in hexes.STEPS]
    assert angles == [-60, 0, 60, 120, 180, -120]


def test_tokens_cover_one_three_seven_and_twelve_hexes():
    assert [len(hexes.footprint(size)) for size in (1, 2, 3, 4)] == [1, 3, 7, 12]


def test_a_drawn_map_reads_the_same_however_it_is_spaced():
    assert drawn.read({"terrain": "\n. # t\r\n\t ~ : T\n\n"}) == [".#t", "~:T"]


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ({"terrain": "...\n.."}, "row 2 has 2 hexes"),
        ({"terrain": "..x"}, "unknown terrain 'x'"),
        ({"terrain": "." * 61}, "60x60"),
        ({"size": "61x5"}, "60x60"),
        ({"size": "big"}, "write it like"),
        ({"terrain": "..", "seed": 1}, "either"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(table, says):
    with pytest.raises(Mistake, match=says):
        drawn.read(table)


@pytest.mark.parametrize("size", ["2x1", "6x2", "18x12", "60x60"])
def test_a_field_from_a_seed_has_nothing_walled_off(size):
    for seed in range(8):
        rows = drawn.make(size, seed)
        assert rows == drawn.make(size, seed)
        free = {
            hexes.cell(column, row)
            for row, symbols in enumerate(rows)
            for column, symbol in enumerate(symbols)
            if symbol != "#"
        }
        edge = {hexes.cell(0, 0)}
        while edge:
            free -= edge
            edge = {cell + step for cell in edge for step in hexes.STEPS} & free
        assert not free


def test_each_seed_gives_its_own_field():
    assert len({tuple(drawn.make("18x12", seed)) for seed in range(8)}) == 8
