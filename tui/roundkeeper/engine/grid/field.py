"""A map's terrain, and what can be seen across it."""

from functools import lru_cache
from typing import NamedTuple

from ..schema.ruleset import Terrain
from . import hexes

SYMBOLS = {".": "open", "#": "blocking", "t": "cover", "T": "heavy-cover"}
SYMBOLS |= {":": "difficult", "~": "water"}
# What each means in a ruleset that does not say.
USUAL = {
    "open": Terrain(),
    "blocking": Terrain(cost=0, blocks=True),
    "cover": Terrain(cover=1),
    "heavy-cover": Terrain(cost=2, cover=2),
    "difficult": Terrain(cost=2),
    "water": Terrain(cost=2),
}
CORNER = 2  # The cover of a target that a blocking hex half hides.


class View(NamedTuple):
    sight: bool
    cover: int  # The best of the target's hex and the last one before it.
    between: int  # What the hexes on the way hinder, added up.


class Field:
    def __init__(self, rows: tuple[str, ...], looks: tuple[tuple[bool, int, int], ...]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.ground = {
            hexes.cell(column, row): SYMBOLS[symbol]
            for row, symbols in enumerate(rows)
            for column, symbol in enumerate(symbols)
        }
        self._looks = dict(zip(USUAL, looks, strict=True))
        self._views: dict[tuple[int, int], View] = {}

    def view(self, one: int, other: int) -> View:
        """Along an edge, the clearer of the two lines counts."""
        if (best := self._views.get((one, other))) is None:
            if len(self._views) > 100_000:
                self._views.clear()
            best, *rest = views = [self._along(line, other) for line in hexes.lines(one, other)]
            if rest:
                best = min(views, key=lambda view: (not view.sight, view.between, view.cover))
            if not (views[0].sight and views[-1].sight):
                best = View(best.sight, max(best.cover, CORNER), best.between)
            self._views[one, other] = best
        return best

    def _along(self, line: list[int], end: int) -> View:
        sight, last, between = True, 0, 0
        for at in line:
            blocks, last, hinders = self._looks[self.ground.get(at, "open")]
            sight, between = sight and not blocks, between + hinders
        return View(sight, max(last, self._looks[self.ground[end]][1]), between)


_field = lru_cache(maxsize=8)(Field)


def of(rows: list[str], terrain: dict[str, Terrain]) -> Field:
    """Fields are shared, so what one fight has worked out serves its copies."""
    looks = tuple((terrain[id].blocks, terrain[id].cover, terrain[id].hinders) for id in USUAL)
    return _field(tuple(rows), looks)


def overlaid(rows: list[str], names: list[str], terrain: str) -> list[str]:
    """A map with this terrain on those of these hexes that are open."""
    symbol = next(symbol for symbol, id in SYMBOLS.items() if id == terrain)
    laid = {hexes.column_row(hexes.named(name)) for name in names}
    return [
        "".join(symbol if was == "." and (x, y) in laid else was for x, was in enumerate(row))
        for y, row in enumerate(rows)
    ]
