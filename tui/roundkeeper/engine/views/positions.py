"""Where everyone is: on the map or, without one, by the distances that are remembered."""

from itertools import chain, product
from string import ascii_uppercase
from typing import NamedTuple

from ..grid import hexes
from ..maps import board, hazards, routes, sites
from ..maps.board import Spot
from ..runtime.referee import Referee
from ..state import unseen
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


def labels(ref: Referee) -> dict[str, str]:
    """A capital for each combatant, by id. The unseen choose last, so a label gives none away."""
    found: dict[str, str] = {}
    everyone = ref.fight.combatants if ref.field else []
    last = unseen.now(ref.fight)
    free = set(ascii_uppercase)
    pairs = map("".join, product(ascii_uppercase, repeat=2))
    for who in sorted(everyone, key=lambda who: (who.id in last, max(1, who.arrives))):
        if not free:
            found[who.id] = next(pairs)
            continue
        name = who.name.upper()
        own = [word[0] for word in name.split()] + ([] if name[-1].isdigit() else list(name))
        after = ascii_uppercase[ascii_uppercase.find(name[0]) + 1 :] + ascii_uppercase
        found[who.id] = next(letter for letter in chain(own, after) if letter in free)
        free.remove(found[who.id])
    return found


def goals(ref: Referee) -> list[tuple[str, list[int]]]:
    """The places to hold or reach, each with its name and its hexes, the middle one first."""
    found = [
        (one.site.name, [one.centre, *sorted(set(one.cells) - {one.centre})])
        for one in sites.laid(ref)
        if _is_goal(one)
    ]
    for one in (one for one in ref.fight.objectives if one.hex):
        around = hexes.around(one.within)
        found.append((one.name, [hexes.named(one.hex) + offset for offset in around]))
    return found


def entries(ref: Referee) -> set[int]:
    """Where the sides deploy, and where a scenario lets reserves in."""
    return {
        cell
        for one in sites.laid(ref)
        if not _is_goal(one) and (ref.fight.round <= 1 or "ingress" in one.site.uses)
        for cell in one.cells
    }


def _is_goal(laid: sites.Laid) -> bool:
    return not {"hold", "exit"}.isdisjoint(laid.site.uses)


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
