"""Draws a mission's map: rivers and ridges with ways across, walls with gates, houses and woods."""

from collections.abc import Callable

from ...engine.grid import hexes
from ...engine.grid.field import SYMBOLS
from .draws import Draws
from .tables import Ground, Layer, Spot

_SIGNS = {id: sign for sign, id in SYMBOLS.items()}


class Survey:
    """A map in the making. Later layers leave the earlier ones and their `ways` alone."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells = [hexes.cell(x, y) for y in range(height) for x in range(width)]
        self.laid: dict[int, str] = {}
        self.ways: list[int] = []  # The middle of each crossing, pass and gate.

    def at(self, spot: Spot, margin: int = 0) -> int:
        column, row = (
            margin + round(share * (whole - 1 - 2 * margin))
            for share, whole in zip(spot, (self.width, self.height), strict=True)
        )
        return hexes.cell(column, row)

    def lay(self, cells: list[int], terrain: str) -> None:
        self.laid = dict.fromkeys(cells, terrain) | self.laid

    def rows(self) -> list[str]:
        signs = "".join(_SIGNS[self.laid.get(cell, "open")] for cell in self.cells)
        return [signs[start : start + self.width] for start in range(0, len(signs), self.width)]


class Painter:
    """`barrier` is the column for a band, `site` the middle of a ring, and `gap` a way's width."""

    def __init__(self, survey: Survey, draws: Draws, barrier: int, site: int, gap: int) -> None:
        self.survey, self.draws = survey, draws
        self.barrier, self.site, self.gap = barrier, site, gap

    def paint(self, ground: Ground) -> None:
        shapes: dict[str, Callable[[Layer], list[int]]] = {
            "band": self._band,
            "ring": self._ring,
            "blocks": self._blocks,
            "patches": self._patches,
        }
        for layer in ground.layers:
            self.survey.lay(cells := shapes[layer.shape](layer), layer.terrain)
            beside = dict.fromkeys(cell + step for cell in cells for step in hexes.STEPS)
            for cell in beside if layer.edge else ():
                if not self.draws.below(3):
                    self.survey.lay([cell], self.draws.one_of(layer.edge))

    def _band(self, layer: Layer) -> list[int]:
        """From the top edge to the bottom, wandering by half a hex a row."""
        survey, draws, lines = self.survey, self.draws, []
        home = 2 * self.barrier - layer.size + 1  # In half hexes.
        across, way = home + home % 2, draws.one_of((-1, 1))
        for row in range(survey.height):
            lines.append([hexes.cell(across // 2 + n, row) for n in range(layer.size)])
            way = -way if abs(across + way - home) > 3 or not draws.below(3) else way
            across += way
        stretch = survey.height / max(1, layer.count)
        for n in range(layer.count):
            first = round(n * stretch) + draws.below(max(1, int(stretch) - self.gap))
            rows = lines[min(first, survey.height - self.gap) :][: self.gap]
            survey.lay([cell for line in rows for cell in line], layer.way)
            ends = [(line[0] - 1, line[0] - 2, line[-1] + 1, line[-1] + 2) for line in rows]
            survey.lay([cell for four in ends for cell in four], "open")
            survey.ways.append(rows[len(rows) // 2][layer.size // 2])
        return [cell for line in lines for cell in line]

    def _ring(self, layer: Layer) -> list[int]:
        survey = self.survey
        wall = [self.site + one for one in hexes.around(layer.size)][-6 * layer.size :]
        wall.sort(key=lambda cell: hexes.angle(self.site, 3, cell) % 360)  # From the west.
        start = self.draws.below(3) - 1 - self.gap // 2
        for n in range(layer.count):
            first = start + n * len(wall) // layer.count
            gate = [wall[(first + along) % len(wall)] for along in range(self.gap)]
            survey.lay(gate, layer.way)
            survey.lay(
                [c + step for c in gate for step in hexes.STEPS if c + step not in wall], "open"
            )
            survey.ways += [gate[len(gate) // 2]] * (gate[len(gate) // 2] in survey.cells)
        return wall

    def _blocks(self, layer: Layer) -> list[int]:
        """Houses, with a street between any two."""
        survey, found = self.survey, list[int]()
        sites = [c for c in survey.cells if 2 < hexes.column_row(c)[0] < survey.width - 4]
        built = 0
        for corner in self.draws.shuffled(sites):
            x, y = hexes.column_row(corner)
            wide, deep = 1 + self.draws.below(layer.size), 1 + self.draws.below(2)
            house = [
                hexes.cell(x + dx, y + dy) for dx in range(wide) for dy in range(deep + (wide < 2))
            ]
            apart = all(hexes.distance(a, b) > self.gap for a in house for b in found)
            if built < layer.count and apart and survey.laid.keys().isdisjoint(house):
                found, built = found + house, built + 1
        return found

    def _patches(self, layer: Layer) -> list[int]:
        found = []
        for _ in range(layer.count):
            patch = [self.draws.one_of(self.survey.cells)]
            for _ in range(layer.size - 1):
                patch.append(self.draws.one_of(patch) + self.draws.one_of(hexes.STEPS))
            found += patch
        return found
