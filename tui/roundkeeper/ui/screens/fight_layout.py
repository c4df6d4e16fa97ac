"""Shares the screen among the fight's panels. The log gets what is left."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

_TWO_COLUMNS, _VAST = 104, 170
_LEAST = 5  # A card or a log with fewer lines than this is not worth its border.
Places = dict[str, Region]


class Wants(NamedTuple):
    """For a panel's name and this much room, the height that it would like: 0 to be left out."""

    height: Callable[[str, int, int], int]
    map: Callable[[int, int], tuple[int, int]] | None
    large_map: bool
    opening: bool  # The question is a grid, which says all that the roster would.
    picking: bool  # The question is a list that is being picked from.
    planning: bool = False  # Someone at the keys has yet to declare.


def _stack(places: Places, area: Region, heights: dict[str, int]) -> Region:
    """From the top down. Returns what is left."""
    for name, height in heights.items():
        if min(height, area.height) > 0:
            places[name], area = area.split_horizontal(min(height, area.height))
    return area


def _grow(places: Places, rest: Region) -> None:
    """Lines too few for a panel go to the one above them."""
    for name, one in places.items():
        if (one.x, one.width, one.bottom) == (rest.x, rest.width, rest.y) and rest.height:
            places[name] = one.union(rest)


def _turn(places: Places, area: Region, wants: Wants) -> Region:
    meters = min(wants.height("meters", area.width, area.height), max(5, area.height // 2))
    actions = wants.height("actions", area.width, area.height - meters)
    return _stack(places, area, {"meters": meters, "actions": actions})


def _log(places: Places, rest: Region) -> None:
    if rest.height >= 3:
        places["log"] = rest
    else:
        _grow(places, rest)


def _leftovers(places: Places, wants: Wants, left: Region, right: Region) -> None:
    """The card goes where there is more room, and the log takes what is left."""
    if right.height >= _LEAST and right.height + 2 >= left.height:
        places["card"] = right
    elif right.height > _LEAST and left.height >= _LEAST:
        places["card"], left = left, right
    else:
        _grow(places, right)
        room = left.height - max(_LEAST + 1, left.height // 3)
        if room >= _LEAST:
            left = _stack(places, left, {"card": min(room, wants.height("card", left.width, room))})
    _log(places, left)


def _asked(wants: Wants, area: Region, kept: int) -> int:
    most = max(area.height - kept, area.height // 2)
    return min(most, wants.height("question", area.width, most))


def _wide(area: Region, wants: Wants) -> Places:
    places: Places = {}
    if wants.picking:  # A table of targets needs the whole width.
        area, places["question"] = area.split_horizontal(area.height - _asked(wants, area, 9))
    left, right = area.split_vertical(area.width * 54 // 100)
    asked = 0 if wants.picking else _asked(wants, left, 0 if wants.opening else 9)
    room = left.height - max(asked, _LEAST * (not wants.picking))
    roster = 0 if wants.opening else min(room, wants.height("roster", left.width, room))
    left = _stack(places, left, {"roster": roster, "question": asked})
    right = _turn(places, right, wants)
    _leftovers(places, wants, left, right)
    return places


def _vast(area: Region, wants: Wants) -> Places:
    """The roster and the card are on the left; the turn, the question and the log on the right."""
    places: Places = {}
    left, right = area.split_vertical(area.width * 44 // 100)
    room = left.height - 2 * _LEAST
    left = _stack(places, left, {"roster": min(room, wants.height("roster", left.width, room))})
    places["card"] = left
    right = _stack(places, right, {"meters": wants.height("meters", right.width, right.height)})
    right = _stack(places, right, {"question": _asked(wants, right, _LEAST)})
    room = right.height - 2 * _LEAST
    _log(places, _stack(places, right, {"actions": wants.height("actions", right.width, room)}))
    return places


def _narrow(area: Region, wants: Wants) -> Places:
    """A question takes the whole width, beneath the rest."""
    places: Places = {}
    asked = _asked(wants, area, 0 if wants.opening else 7 if wants.picking else 9)
    if wants.opening:
        _log(places, _stack(places, area, {"question": asked}))
        return places
    top, area = area.split_horizontal(area.height - asked)
    _stack(places, area, {"question": asked})
    left, right = top.split_vertical(top.width * 58 // 100)
    right = _turn(places, right, wants)
    room = left.height - 4 * ("actions" in places and left.height > 16)
    left = _stack(places, left, {"roster": min(room, wants.height("roster", left.width, room))})
    if left.height < 4 and not wants.picking:  # The log matters more than the card.
        _grow(places, left)
        _log(places, right)
    else:
        _leftovers(places, wants, left, right)
    return places


def _map_above(area: Region, wants: Wants) -> Places:
    """Beneath the map is the question or, when there is none, the meters and the actions."""
    assert wants.map
    places: Places = {}
    room = area.width if wants.large_map else max(area.width - 36, area.width // 2)
    across, down = wants.map(room, area.height - 7)
    asked = _asked(wants, area, min(down, area.height - 9) if wants.picking else 11)
    lower = max(asked, min(7, area.height // 3), area.height - max(down, 12))
    declaring = asked and wants.planning and wants.height("actions", area.width, area.height)
    if declaring:  # The plan so far, and beneath it the actions to add to it.
        lower = max(lower, min(area.height - 9, max(10, asked + 4)))
    top, area = area.split_horizontal(area.height - lower)
    if wants.large_map:
        places["map"] = top
    else:
        places["map"], places["roster"] = top.split_vertical(min(room, max(across, 30)))
    if asked and area.height - asked < (3 if declaring else 6):
        area = _stack(places, area, {"question": asked})
        _log(places, area)
        return places
    area = _stack(places, area, {"question": asked})
    if wants.height("meters", 30, area.height):
        places["meters"], area = area.split_vertical(max(30, area.width // 4))
    if wants.height("actions", area.width, area.height):
        places["actions"] = area
    else:
        places["log"] = area
    return places


def _map_beside(area: Region, wants: Wants) -> Places:
    """What is to be chosen is beneath the map. The roster, the meters and the log are beside it."""
    assert wants.map
    places: Places = {}
    room = area.width - max(48, area.width * 3 // 10)
    across, down = wants.map(room, area.height - max(10, area.height // 3))
    left, right = area.split_vertical(min(room, max(across, area.width * 56 // 100)))
    asked = _asked(wants, left, min(down, area.height - 12))
    left = _stack(places, left, {"map": min(down, left.height - max(asked, 8)), "question": asked})
    if left.height >= 3:
        left = _stack(places, left, {"actions": wants.height("actions", left.width, left.height)})
    most = right.height * 3 // 5
    roster = min(most, wants.height("roster", right.width, most))
    right = _stack(
        places, right, {"roster": roster, "meters": wants.height("meters", right.width, 9)}
    )
    _leftovers(places, wants, right, left)
    return places


def arrange(area: Region, wants: Wants) -> Places:
    roomy = area.width >= _TWO_COLUMNS and area.height >= 22
    if wants.map and not wants.opening:
        return (_map_beside if roomy and not wants.large_map else _map_above)(area, wants)
    if roomy and area.width >= _VAST and area.height >= 40:
        return _vast(area, wants)
    return (_wide if roomy else _narrow)(area, wants)
