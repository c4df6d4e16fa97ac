"""What the map says of sight, cover, areas and engagement. Off it, the table says."""

from functools import lru_cache

from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.grid import hexes
from ...engine.grid.field import Field
from ...engine.maps import board
from ...engine.maps.board import Spot
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Combatant
from . import gear
from .weapons import Weapon

COVERS = ("none", "soft", "hard")
_area = lru_cache(maxsize=512)(board.area)


def mapped(ref: Referee, one: Combatant, other: Combatant) -> bool:
    return bool(ref.field and one.hex and other.hex)


def sees(ref: Referee, one: Combatant, other: Combatant) -> bool:
    here, there = board.spot(ref, one), board.spot(ref, other)
    return not (ref.field and here and there) or board.view(ref.field, here, there).sight


@lru_cache(maxsize=4096)
def _cover(field: Field, here: Spot, there: Spot) -> int:
    if beside := board.view(field, here, there).cover:
        return min(beside, 2)
    # Cover farther from the target is soft, and nobody is hampered by the hex that it fires over.
    return all(
        any(at in field.ground and field.view(at, at).cover for at in line[1:])
        for start in here.cells
        for end in there.cells
        for line in hexes.lines(start, end)
    )


def cover(ref: Referee, source: Combatant, target: Combatant) -> int:
    """An index into COVERS."""
    here, there = board.spot(ref, source), board.spot(ref, target)
    return _cover(ref.field, here, there) if ref.field and here and there else 0


@function("lancer_cover_by_map")
def _cover_by_map(scope: Scope) -> str:
    return COVERS[cover(scope.ref, scope.me, scope.target) if scope.me and scope.target else 0]


def blast_cover(ref: Referee, who: Combatant, aim: Combatant, target: Combatant) -> int:
    """Cover from a Blast is traced from its centre."""
    here, centre, there = (board.spot(ref, one) for one in (who, aim, target))
    if not (ref.field and here and centre and there):
        return 0
    return _cover(ref.field, Spot(board.nearest_cells(here, centre)[1], 0, 1), there)


def caught(ref: Referee, who: Combatant, weapon: Weapon, aim: Combatant) -> list[Combatant]:
    """Everyone in the weapon's area, beginning with the one that it is aimed at."""
    here, there, (shape, size) = board.spot(ref, who), board.spot(ref, aim), gear.shape(weapon)
    if not (ref.field and here and there and shape):
        return [aim]
    inside = board.caught(ref, _area(ref.field, shape, size, here, there))
    return [aim, *(one for one in inside if one is not aim)]


def _unseen(who: Combatant) -> bool:
    return who.hidden or lasting.find(who, "hidden") is not None


@function("lancer_engages")
def _engages(scope: Scope) -> bool:
    """Whether `me` and `target` are Engaged when they are adjacent."""
    who, other = scope.me, scope.target
    return bool(who and other and who.side != other.side and not (_unseen(who) or _unseen(other)))


@function("lancer_engaged")
def _engaged(scope: Scope) -> bool:
    """With no map, only the distances that the app keeps for those it runs can say."""
    ref, who = scope.ref, scope.me
    if who is None or not ref.present(who) or _unseen(who):
        return False
    here = board.spot(ref, who)
    for other in ref.fighting():
        if other.side == who.side:
            continue
        said = ref.fight.pairs.get(f"{who.id}>{other.id}", {}).get("range")
        if here and (there := board.spot(ref, other)):
            near = said == 1 if said else board.distance(here, there) <= 1
        else:
            near = said == 1 and "app" in (who.run_by, other.run_by)
        if near and not _unseen(other):
            return True
    return False


@function("lancer_seen_by")
def _seen_by(scope: Scope) -> str:
    """The name of a foe from whom `me` has nothing to hide behind."""
    ref, who = scope.ref, scope.me
    here = board.spot(ref, who)
    if not (who and here and ref.field) or lasting.has(ref, who, "invisible"):
        return ""
    if all(cell in ref.field.ground and ref.field.view(cell, cell).cover for cell in here.cells):
        return ""
    for other, _ in board.tokens(ref):
        watching = other.side != who.side and not other.hidden and sees(ref, other, who)
        if watching and fact_of(ref, other, who, "cover", None) != "hard":
            return other.name
    return ""
