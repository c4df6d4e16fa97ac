"""The parts of the map that a scenario marks out. They follow from its size, so none is stored."""

from functools import lru_cache
from typing import Literal, NamedTuple

from ..grid import hexes
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Scenario, Site
from ..state.fight import Combatant, Step


class Laid(NamedTuple):
    site: Site
    cells: frozenset[int]
    centre: int
    within: int  # Every hex so near to the centre is in it.
    extent: str  # 'C2 to F5'.


def running(ref: Referee) -> Scenario | None:
    """The fight's scenario, if it runs itself."""
    scenario = ref.rules.file.scenarios.get(ref.fight.scenario) if ref.fight.scenario else None
    return scenario if scenario and Scope(ref, None)(scenario.runs) else None


def scenario_steps(ref: Referee, moment: Literal["start", "score"]) -> list[Step]:
    scenario = running(ref)
    return [Step(name)] if scenario and (name := getattr(scenario, moment)) else []


def _stretch(whole: int, middle: float, wanted: int, most: int) -> range:
    length = max(1, min(wanted, most)) if wanted > 0 else whole
    start = max(0, min(whole - length, round(middle * whole - length / 2)))
    return range(start, start + length)


@lru_cache(maxsize=256)
def _box(
    width: int, height: int, at: tuple[float, float], size: tuple[int, int]
) -> tuple[frozenset[int], int, int, str]:
    """On a small map a site shrinks, so that those in different quarters stay apart."""
    columns = _stretch(width, at[0], size[0], width // 3)
    rows = _stretch(height, at[1], size[1], height // 2)
    first, last = hexes.cell(columns[0], rows[0]), hexes.cell(columns[-1], rows[-1])
    return (
        frozenset(hexes.cell(column, row) for column in columns for row in rows),
        hexes.cell(columns[len(columns) // 2], rows[len(rows) // 2]),
        (min(len(columns), len(rows)) - 1) // 2,
        f"{hexes.name(first)} to {hexes.name(last)}",
    )


def laid(ref: Referee, use: str = "") -> list[Laid]:
    """Those with this use, or all. With no map there are none."""
    if not (ref.fight.scenario and (field := ref.field) and (scenario := running(ref))):
        return []
    return [
        Laid(site, *_box(field.width, field.height, (site.x, site.y), (site.width, site.height)))
        for site in scenario.sites
        if not use or use in site.uses
    ]


def entrance(ref: Referee, who: Combatant) -> Laid | None:
    """Where it is set down. Latecomers take the ways in by turns, round by round."""
    late = laid(ref, "ingress") if who.arrives > 1 and who.side != ref.home_side else []
    own = laid(ref, "objective") if who.id == ref.fight.stake else late
    found = own or laid(ref, "players" if who.side == ref.home_side else "enemies")
    if not found:
        return None
    fellows = [
        one for one in ref.fight.combatants if (one.side, one.arrives) == (who.side, who.arrives)
    ]
    return found[(who.arrives + fellows.index(who)) % len(found)]
