"""What the map says of sight, cover, areas and engagement. Off it, the table says."""

from functools import lru_cache

from ...engine.effects import lasting, modifiers
from ...engine.formulas.calls import function
from ...engine.grid import hexes
from ...engine.grid.field import Field
from ...engine.maps import board, routes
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
    return _cover_between(ref, here, there) if here and there else 0


def _cover_between(ref: Referee, here: Spot, there: Spot) -> int:
    found = _cover(ref.field, here, there) if ref.field else 0
    for one in ref.fight.combatants if ref.upkept and found < 2 else ():
        shelter = one.effects and lasting.find(one, "shelter")
        if shelter and (spot := dict(board.tokens(ref)).get(one)) and spot not in (here, there):
            found = max(found, _sheltered(here, there, spot, int(shelter.value)))
    return found


def _sheltered(here: Spot, there: Spot, shelter: Spot, most: int) -> int:
    """As with terrain: in full just behind it, soft farther back, and none to fire over."""
    lines = hexes.lines(*board.nearest_cells(here, there))
    if any(set(shelter.cells).isdisjoint(line) for line in lines):
        return 0
    if board.distance(shelter, there) <= 1:
        return min(most, 2)
    return int(board.distance(here, shelter) > 1)


@function("lancer_cover_by_map")
def _cover_by_map(scope: Scope) -> str:
    return COVERS[cover(scope.ref, scope.me, scope.target) if scope.me and scope.target else 0]


def blast_cover(ref: Referee, who: Combatant, aim: Combatant | str, target: Combatant) -> int:
    """Cover from a Blast is traced from its centre."""
    here, centre, there = (routes.spot_of(ref, one) for one in (who, aim, target))
    if not (ref.field and here and centre and there):
        return 0
    return _cover_between(ref, Spot(board.nearest_cells(here, centre)[1], 0, 1), there)


def caught(ref: Referee, who: Combatant, weapon: Weapon, aim: Combatant) -> list[Combatant]:
    """Everyone in the weapon's area, beginning with the one that it is aimed at."""
    here, there, (shape, size) = board.spot(ref, who), board.spot(ref, aim), gear.shape(weapon)
    if not (ref.field and here and there and shape):
        return [aim]
    inside = board.caught(ref, _area(ref.field, shape, size, here, there))
    return [aim, *(one for one in inside if one is not aim)]


def caught_at(ref: Referee, who: Combatant, weapon: Weapon, hex: str) -> list[Combatant]:
    """Everyone in the weapon's area when it is aimed at a hex."""
    here, there, (shape, size) = board.spot(ref, who), routes.spot_of(ref, hex), gear.shape(weapon)
    if not (ref.field and here and there and shape):
        return []
    return board.caught(ref, _area(ref.field, shape, size, here, there))


def hex_trouble(ref: Referee, who: Combatant, weapon: Weapon, hex: str) -> str:
    """Why an area cannot be aimed there. A Line or a Cone is only pointed that way."""
    here, there = board.spot(ref, who), routes.spot_of(ref, hex)
    if not (ref.field and here and there) or gear.shape(weapon)[0] != "blast":
        return ""
    if (reach := gear.aiming_reach(weapon)) is not None and board.distance(here, there) > reach:
        return f"beyond reach {reach}"
    seen = weapon["arcing"] or weapon["seeking"] or board.view(ref.field, here, there).sight
    return "" if seen else f"no line of sight to {hex}"


def _is_object(who: Combatant) -> bool:
    return who.summoned is not None and who.summoned.object


def _aloof(ref: Referee, who: Combatant) -> bool:
    """Whether it neither engages nor is Engaged."""
    if who.hidden or _is_object(who):
        return True
    return bool(who.effects and (lasting.find(who, "hidden") or lasting.untargetable(ref, who)))


def _overlooks(ref: Referee, who: Combatant, other: Combatant) -> bool:
    """A pilot on foot is nothing to a mech, and an empty mech is nothing to anyone."""
    if not other.effects:
        return False
    if lasting.find(other, "unmanned") and not lasting.has(ref, other, "ai-control"):
        return True
    return bool(lasting.find(other, "pilot-body") and not lasting.find(who, "pilot-body"))


def _at(scope: Scope, hook: str) -> float:
    if not modifiers.may_apply(scope.ref, scope.me, hook):
        return 0
    return modifiers.total(modifiers.applying(scope, hook))


@function("lancer_passes")
def _passes(scope: Scope) -> bool:
    """Whether `me` may move through `target`."""
    who, other = scope.me, scope.target
    if who is None or other is None:
        return True
    if phasing := _at(scope, "phasing"):
        return phasing > 0
    friendly = who.side == other.side and not _is_object(other)
    if friendly or other.stats["size"] < who.stats["size"]:
        return True
    return _overlooks(scope.ref, who, other) and not lasting.find(other, "unmanned")


@function("lancer_halts")
def _halts(scope: Scope) -> bool:
    """Whether coming next to `target` ends the move."""
    who, other, marks = scope.me, scope.target, scope.act.values if scope.act else {}
    if not (who and other and _engages(scope)) or marks.get("teleport") or marks.get("careful"):
        return False
    if other.stats["size"] < who.stats["size"] and _at(scope, "phasing") >= 0:
        return False
    return not lasting.find(who, "disengaged") and _at(scope, "slip") <= 0


@function("lancer_engages")
def _engages(scope: Scope) -> bool:
    """Whether `me` and `target` are Engaged when they are adjacent."""
    ref, who, other = scope.ref, scope.me, scope.target
    if who is None or other is None or who.side == other.side:
        return False
    return not (_aloof(ref, who) or _aloof(ref, other) or _overlooks(ref, who, other))


@function("lancer_engaged")
def _engaged(scope: Scope) -> bool:
    """With no map, only the distances that the app keeps for those it runs can say."""
    ref, who = scope.ref, scope.me
    known = {} if ref.still is None else ref.still
    if (found := known.get(key := ("engaged", who, who and who.hex))) is None:
        found = known[key] = who is not None and _beside_a_foe(ref, who)
    return bool(found)


def _beside_a_foe(ref: Referee, who: Combatant) -> bool:
    if not ref.present(who) or _aloof(ref, who):
        return False
    here, pairs = board.spot(ref, who), ref.fight.pairs
    for other in ref.fighting():
        if other.side == who.side:
            continue
        said = pairs.get(f"{who.id}>{other.id}", {}).get("range") if pairs else None
        if here and (there := board.spot(ref, other)):
            near = said == 1 if said else board.distance(here, there) <= 1
        else:
            near = said == 1 and "app" in (who.run_by, other.run_by)
        if near and not (_aloof(ref, other) or _overlooks(ref, who, other)):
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
        watching = other.side != who.side and not (other.hidden or _is_object(other))
        watching = watching and sees(ref, other, who)
        if watching and fact_of(ref, other, who, "cover", None) != "hard":
            return other.name
    return ""
