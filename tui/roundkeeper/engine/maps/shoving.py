"""Moves that are no action of the mover's: pushes, pulls and teleports."""

from typing import TypedDict

from ..base.text import show
from ..effects import modifiers
from ..grid import hexes
from ..runtime import steps
from ..runtime.payloads import Packed
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..state.fight import Combatant, Step
from ..state.questions import Option
from . import board, routes, walking
from .board import Spot

STAY = Option("stay", "Stay put")


class _Shove(TypedDict):
    by: str
    origin: str  # A combatant's id, or a hex.
    count: int  # Away from the origin; toward it if negative.
    picks: bool  # Whoever does it picks the way.
    collided: list[Packed]


class _Sliding(TypedDict):
    by: str
    path: list[str]
    word: str
    after: list[Packed]


def push(
    ref: Referee,
    who: Combatant,
    by: Combatant,
    count: int,
    origin: Combatant | str = "",
    collided: list[Step] | None = None,
    picks: bool = False,
    act: int = 0,
) -> list[Step]:
    """Away from `origin`, which is `by` unless given, or toward it for a negative count."""
    origin = origin or by
    if not count or (origin is who and not picks):
        return []
    data = _Shove(
        by=by.id,
        origin=origin if isinstance(origin, str) else origin.id,
        count=count,
        picks=picks,
        collided=steps.pack(collided or ()),
    )
    warning = [] if by is who else steps.notice(ref, "pushing", who.id, by.id, act=act)
    return [*warning, _shove(who.id, act=act, data=data)]


def anchored(ref: Referee, who: Combatant, by: Combatant | None, act: int = 0) -> bool:
    """Whether something keeps `by` from moving `who`, which is then paid for and logged."""
    hook = ref.rules.file.map.anchor
    if by is who or not (hook in ref.hooked or hook in ref.rules.modifiers):
        return False
    holding = modifiers.applying(Scope(ref, who, by, ref.act(act)), hook)
    if modifiers.total(holding) <= 0:
        return False
    ref.log(f"{who.name} is not moved: {holding[0].name}.", "effect")
    ref.push(*modifiers.use(ref, holding[:1]))
    return True


def line_to(here: Spot, goal: Spot, most: int, onto: bool) -> list[list[int]]:
    """Each reading of the straight way to `goal`: `onto` it, or as far as beside it."""
    start, end = board.nearest_cells(here, goal)
    if start == end:
        return [[]]
    return [
        [cell + here.cell - start for cell in [*line, *[end] * onto][:most]]
        for line in hexes.lines(start, end)
    ]


def _picked(ref: Referee, who: Combatant, by: Combatant | None, here: Spot, most: int) -> str:
    """A hex to be moved toward. Carrying on gives nothing, which is straight away."""
    ground = ref.field.ground if ref.field else ()
    near = (here.cell + offset for offset in hexes.around(min(most, hexes.MOST))[1:])
    names = [hexes.name(cell) for cell in near if cell in ground]
    options = [Option(name, name, moves=who.id) for name in names]
    usual = [STAY] if by is who else [Option("away", "Straight away"), STAY]
    title = f"Where is {who.name} moved, up to {most}?"
    return ref.choose(by, title, usual + options, optional=True).removeprefix("away")


@step("map.shove", _Shove)
def _shove(ref: Referee, at: Step, data: _Shove) -> None:
    who, by, count = ref.who(at.who), ref.find(data["by"]), data["count"]
    other = ref.find(data["origin"])
    here = board.spot(ref, who)
    there = routes.spot_of(ref, other or (data["origin"] if data["origin"][0].isupper() else ""))
    if anchored(ref, who, by, at.act):
        return
    if here is None or there is None:
        _off_the_map(ref, at, data, other)
        return
    goal = _picked(ref, who, by, here, count) if data["picks"] else ""
    if goal == STAY.id:
        return
    if goal:
        ways = line_to(here, Spot(hexes.named(goal), 0, 1), count, onto=True)
    elif count < 0:
        ways = line_to(here, there, -count, onto=other is None)
    else:
        ways = [walking.straight(here, there, count)]
    way, path = max(
        ((way, walking.clear(ref, who, way)) for way in ways), key=lambda one: len(one[1])
    )
    word = "pulled" if count < 0 else "pushed"
    after = _pushed(ref, who, data["by"], at.act) if path else []
    if len(path) < len(way):
        body = here._replace(cell=way[len(path)]).cells
        hit = (one.id for one, spot in board.obstacles(ref, who) if set(body) & set(spot.cells))
        after += steps.notice(ref, "collided", who.id, next(hit, ""), act=at.act)
        after += steps.unpack(data["collided"])
    if path:
        names = [hexes.name(cell) for cell in path]
        sliding = _Sliding(by=data["by"], path=names, word=word, after=steps.pack(after))
        ref.push(_slide(who.id, act=at.act, data=sliding))
    else:
        ref.log(f"{who.name} has no room to be {word}.", "effect")
        ref.push(*after)


def _pushed(ref: Referee, who: Combatant, by: str, act: int) -> list[Step]:
    return [
        *walking.shifted(ref, who),
        *steps.notice(ref, "pushed", who.id, by, act=act),
        *walking.moved(ref, who, "voluntary" if by == who.id else "forced", by, act),
    ]


@step("map.slide", _Sliding)
def _slide(ref: Referee, at: Step, data: _Sliding) -> None:
    """A hex at a time, so that whatever lies on the way is set off."""
    who, (hex, *rest) = ref.who(at.who), data["path"]
    if board.room(ref, who, [hexes.named(hex)]):
        board.put(ref, who, (hex, who.facing))
        arrived = walking.arrived(ref, who)
    else:
        arrived, rest = [], []
    if rest:
        ref.push(*arrived, _slide(who.id, act=at.act, data={**data, "path": rest}))
    else:
        ref.log(f"{who.name} is {data['word']} to {who.hex}.", "effect")
        ref.push(*arrived, *steps.unpack(data["after"]))


def _off_the_map(ref: Referee, at: Step, data: _Shove, other: Combatant | None) -> None:
    who, by, count = ref.who(at.who), ref.find(data["by"]), data["count"]
    options = [Option("no", "No"), Option("yes", "Yes")]
    minded = data["collided"] or steps.minded(ref, "collided")
    title = f"Does {who.name} collide with something?"
    collides = bool(minded) and ref.choose(by, title, options, optional=True) == "yes"
    if data["picks"] or other is None:
        ref.log(f"{who.name} is moved up to {abs(count)}.", "effect")
    elif count <= -hexes.MOST:
        ref.log(f"{who.name} is pulled next to {other.name}.", "effect")
    else:
        way = f"pulled {-count} toward" if count < 0 else f"pushed {count} away from"
        ref.log(f"{who.name} is {way} {other.name}.", "effect")
    if ref.rules.file.map.push_apart:
        _part(ref, who, None if data["picks"] or collides else other, count)
    ref.push(
        *_pushed(ref, who, data["by"], at.act),
        *(steps.notice(ref, "collided", who.id, act=at.act) if collides else ()),
        *(steps.unpack(data["collided"]) if collides else ()),
    )


def _part(ref: Referee, who: Combatant, other: Combatant | None, count: int) -> None:
    """The distance to whoever it was pushed from is still known, if it was before."""
    rule, pairs = ref.rules.file.map, ref.fight.pairs
    was = pairs.get(f"{who.id}>{other.id}", {}).get(rule.distance) if other else None
    forget_distances(ref, who)
    if other and (was or count <= -hexes.MOST):
        gap = max(rule.scale, int(was or 0) + count * rule.scale)
        for pair in (f"{who.id}>{other.id}", f"{other.id}>{who.id}"):
            pairs.setdefault(pair, {})[rule.distance] = gap


def forget_distances(ref: Referee, who: Combatant) -> None:
    """After a move to nobody knows where. Those that the app runs need a distance, and keep it."""
    for pair, facts in ref.fight.pairs.items():
        ids = pair.split(">")
        if who.id in ids and not any(ref.mind(ref.find(id)) for id in ids):
            facts.pop(ref.rules.file.map.distance, None)


def pick_hex(ref: Referee, who: Combatant, by: Combatant, centre: Spot, reach: float) -> str:
    """A free hex for `who` within reach of `centre`. Carrying on gives nothing."""
    across = board.size(ref, who)
    cells = sorted(
        ref.field.ground if ref.field else (), key=lambda c: hexes.distance(c, centre.cell)
    )
    # A token is measured from where it stands to where it would stand.
    mine = centre == board.spot(ref, who)
    near = [
        cell
        for cell in cells
        if (
            hexes.distance(cell, centre.cell)
            if mine
            else board.distance(Spot(cell, 0, across), centre)
        )
        <= reach
    ]
    names = [name for name in map(hexes.name, board.room(ref, who, near)) if name != who.hex]
    title = f"Where does {who.name} teleport, within {show(reach)}?"
    options = [STAY, *(Option(name, name, moves=who.id) for name in names)]
    return ref.choose(by, title, options, optional=True).removeprefix(STAY.id)


def teleport(ref: Referee, who: Combatant, to: str, by: Combatant) -> None:
    """With no map or no hex, the table moves the piece, and its distances are no longer known."""
    if ref.field is None or not to:
        ref.log(f"{who.name} teleports{': place it' if ref.field else ''}.", "effect")
        if ref.field is None:
            forget_distances(ref, who)
    elif not board.room(ref, who, [cell := routes.on_map(ref, to)]):
        ref.log(f"{who.name} cannot teleport: there is no room in {hexes.name(cell)}.", "effect")
        return
    else:
        board.put(ref, who, (hexes.name(cell), who.facing))
        ref.log(f"{who.name} teleports to {who.hex}.", "effect")
    ref.push(*_teleported(ref, who, by))


def _teleported(ref: Referee, who: Combatant, by: Combatant) -> list[Step]:
    landed = [*walking.shifted(ref, who), *walking.arrived(ref, who)] if who.hex else []
    return [
        *landed,
        *steps.notice(ref, "teleported", who.id, by.id),
        *walking.moved(ref, who, "teleport", by.id),
    ]


def swap(ref: Referee, one: Combatant, other: Combatant) -> None:
    """Each teleports to where the other was, or as near as it fits."""
    if ref.field and one.hex and other.hex:
        here, there = hexes.named(one.hex), hexes.named(other.hex)
        other.hex = ""
        for who, cell in ((one, there), (other, here)):
            board.put(ref, who, (board.nearest_room(ref, who, cell), who.facing))
    else:
        names = {one.id: other.id, other.id: one.id}
        ref.fight.pairs = {
            ">".join(names.get(id, id) for id in pair.split(">")): facts
            for pair, facts in ref.fight.pairs.items()
        }
    ref.log(f"{one.name} and {other.name} change places.", "effect")
    ref.push(*_teleported(ref, one, one), *_teleported(ref, other, one))
