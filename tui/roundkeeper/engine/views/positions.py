"""Where everyone is: on the map or, without one, by the distances that are remembered."""

from typing import NamedTuple

from ..maps import board, hazards, routes, sites
from ..maps.board import Spot
from ..runtime.referee import Referee
from ..state.fight import Act, Combatant, Place, Route


def spot(ref: Referee, who: Combatant) -> Spot | None:
    """None off the map."""
    return board.spot(ref, who)


def spot_at(ref: Referee, who: Combatant, place: Place) -> Spot:
    """The room that `who` would take up there."""
    return board.at(ref, who, place)


def nearest_foes(ref: Referee, who: Combatant, here: Spot) -> list[Combatant]:
    foes = [(one, at) for one, at in board.tokens(ref) if one.side != who.side]
    return [one for one, at in sorted(foes, key=lambda pair: board.distance(here, pair[1]))]


def goes_by_distances(ref: Referee, one: Combatant, other: Combatant) -> bool:
    """With no map, the opponents go by a distance remembered for each pair."""
    foes = one.side != other.side and ref.present(other) and "app" in (one.run_by, other.run_by)
    return foes and ref.field is None and bool(ref.rules.file.map.distance)


def apart(ref: Referee, one: Combatant, other: Combatant, act: Act | None = None) -> int:
    """In hexes, once the move of `act` is made."""
    return routes.apart(ref, one, other, act)


def known_range(ref: Referee, one: Combatant, other: Combatant, act: Act) -> int | None:
    """The same, but only where the app keeps track of it."""
    known = (ref.field and one.hex and other.hex) or goes_by_distances(ref, one, other)
    return apart(ref, one, other, act) if known else None


def destination(ref: Referee, route: Route | None) -> str:
    """'to C4 facing NE', or nothing for a move that goes nowhere."""
    return routes.describe(ref, route) if route else ""


def marked_out(ref: Referee) -> list[sites.Laid]:
    """A running scenario's sites, with those to be held or reached last, to be drawn on top."""
    return sorted(sites.laid(ref), key=lambda one: not {"hold", "exit"}.isdisjoint(one.site.uses))


class Zone(NamedTuple):
    name: str
    cells: set[int]
    source: str
    harmful: bool
    strikes_on_entry: bool


def zones(ref: Referee) -> list[Zone]:
    """Those on the map, with the harmful last, to be drawn on top."""
    twists = {zone.name: twist for twist, zone in hazards.under_way(ref) if twist.danger}
    found = [
        Zone(
            ref.rules.condition_name(zone.name),
            set(board.zone_cells(zone.area)),
            zone.source,
            zone.name in twists,
            zone.name in twists and "entering" in twists[zone.name].strikes,
        )
        for zone in ref.fight.zones
        if zone.area
    ]
    return sorted(found, key=lambda zone: zone.harmful)
