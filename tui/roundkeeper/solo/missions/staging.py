"""Lays a mission out: its map, where everyone stands, its objectives and its twist."""

import math
from typing import Any

from ...engine.base.errors import Impossible
from ...engine.base.text import numbered
from ...engine.grid import drawn, hexes, paths
from ...engine.grid.field import of
from ...engine.maps import board
from ...engine.runtime.referee import Referee
from .draws import Draws, Telling
from .grounds import Painter, Survey
from .tables import FILE, Ground, Kind, Spot
from .troops import Entry, Troop

_TRIES = 24
_MARGIN = 1


class Stage:
    """`walkers` are those who must be able to reach every spot."""

    def __init__(
        self, ref: Referee, size: str, kind: Kind, ground: Ground, walkers: list[Troop], seed: int
    ) -> None:
        self.ref, self.kind, self._taken = ref, kind, set[int]()
        rows, draws = drawn.make(size, None), Draws(seed, "map")
        widest = max(2, *(board.size(ref, one.who) for one in walkers))
        for attempt in range(_TRIES):
            self.survey = survey = Survey(len(rows[0]), len(rows))
            self.spots = {id: self._near(spot, draws) for id, spot in kind.spots.items()}
            self.home, self.away = (
                survey.at(spot, _MARGIN) for spot in (kind.players, kind.enemies)
            )
            self.ways_in = [survey.at(spot) for spot in draws.shuffled(kind.reserves)]
            cleared = [self.home, self.away, *self.ways_in, *self.spots.values()]
            survey.lay([cell + step for cell in cleared for step in hexes.around(1)], "open")
            barrier = hexes.column_row(survey.at((kind.barrier, 0)))[0]
            site = next(iter(self.spots.values()), self.home if kind.players[0] else self.away)
            Painter(survey, draws, barrier, site, widest + attempt // 8).paint(ground)
            self.rows = survey.rows()
            self.field = of(self.rows, ref.rules.terrain)
            if all(
                self._walk(one, self.home).keys() >= {*cleared[:2], *self.spots.values()}
                for one in walkers
            ):
                return
        raise Impossible(f"the party cannot get across that ground; give it more ways in {FILE}")

    def _near(self, spot: Spot, draws: Draws) -> int:
        """A spot in the middle rows lies a little north or south in each mission."""
        x, y = spot
        return self.survey.at((x, y + (draws.below(5) - 2) / 12 * (y == 0.5)), _MARGIN)

    def _walk(self, one: Troop, goal: int) -> dict[int, float]:
        costs = board.terrain_costs(self.ref, one.who)
        return paths.walk_from(self.field, costs, board.size(self.ref, one.who), goal)

    def place(self, one: Troop, goal: int, facing: int, holds: bool = True) -> Entry:
        """The free hex nearest to `goal`, in a loose line. A reserve `holds` no hex."""
        body = hexes.footprint(board.size(self.ref, one.who))
        column = hexes.column_row(goal)[0]
        reached = self._walk(one, self.home) or self.field.ground
        costs = board.terrain_costs(self.ref, one.who)
        fits = paths.entering(self.field, costs, board.size(self.ref, one.who))
        free = [c for c in fits if not (holds and self._taken.intersection(c + b for b in body))]
        if not free:
            raise Impossible(
                f"the map has no room for {one.who.name}; give a larger size in {FILE}"
            )

        def remoteness(cell: int) -> float:
            crowded = holds and any(cell + step in self._taken for step in hexes.STEPS)
            aside = abs(hexes.column_row(cell)[0] - column)
            return hexes.distance(cell, goal) + aside + 1.5 * crowded + 50 * (cell not in reached)

        cell = min(free, key=remoteness)
        self._taken.update(cell + part for part in body if holds)
        faces = {"facing": hexes.FACINGS[hexes.direction(cell, facing)]}
        return {"hex": hexes.name(cell)} | (faces if self.ref.rules.file.map.facing else {})

    def behind(self, cell: int, other: int, hexes_back: int) -> int:
        """So many hexes farther from `other`, as far as the map goes."""
        (x, y), there = hexes.column_row(cell), hexes.column_row(other)[0]
        return hexes.cell(
            max(0, min(self.survey.width - 1, x + hexes_back * (1 if x > there else -1))), y
        )

    def objectives(self, tell: Telling, party: int) -> list[dict[str, Any]]:
        """The players' places are taken in turn, and the last of them wins."""
        found: list[dict[str, Any]] = []
        steps = [one for one in self.kind.objectives if one.at and one.side == "players"]
        before = ""
        for aim in self.kind.objectives:
            count = max(1, math.ceil(aim.share * party))
            name = numbered(tell(aim.name), (one["name"] for one in found))
            one = {"name": name, "side": aim.side, "goal": count if aim.fallen else aim.goal}
            one |= {"at_once": not any(aim is step for step in steps[:-1]), "fallen": aim.fallen}
            one |= {
                key: tell.facts[who] for key in ("bring", "defeat") if (who := getattr(aim, key))
            }
            one["caught"] = aim.defeat == "leader"
            if aim.at:
                one |= {"hex": hexes.name(self.spots[aim.at]), "within": aim.within}
                one |= {"needs": count * bool(aim.share), "after": before * (aim in steps)}
                one["able"] = not aim.bring
                before = name if aim in steps else before
            if aim.share:
                tell.facts["needs"] = str(count)
            if aim.goal > 1:
                tell.facts["goal"] = str(aim.goal)
            found.append({key: value for key, value in one.items() if value or key == "within"})
        return found
