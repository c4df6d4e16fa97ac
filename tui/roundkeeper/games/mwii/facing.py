"""Which side an attack strikes, and which weapons bear, with torso twists taken into account."""

from itertools import cycle

from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.grid.hexes import HEXSIDES
from ...engine.maps import board
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from . import body, ground, hull, timing, weapons
from .common import blows
from .payloads import AimPoint

# By hexside, clockwise from straight ahead.
QUARTERS = ("front", "front", "right", "rear", "left", "front")
# Off the map only a hexside is known, and the three in front are all in the forward arc.
_MIDDLES = dict(zip(HEXSIDES, (0, 60, 120, 180, -120, -60), strict=True))
_ARM_SIDES = {"la": "left", "ra": "right"}


def twist(who: Combatant) -> int:
    """Hexsides clockwise, of a torso or a turret."""
    if body.is_vehicle(who):
        return int(who.stats["turret_facing"])
    held = lasting.find(who, "twisted")
    return int(held.value) * (-1 if held.note == "left" else 1) if held else 0


def turret_for(ref: Referee, who: Combatant, act: Act, target: Combatant | None = None) -> int:
    """Where it will point for this fire: as planned, or at its first target if it is free."""
    for part in timing.planned_before(ref, who, act):
        if "twist" in ref.rule(part).tags and "direction" in part.values:
            return HEXSIDES.index(part.values["direction"])
    dealt = zip(weapons.used_in(who, act), cycle(act.targets or [""]))
    aimed = [id for weapon, id in dealt if weapon["location"] == hull.TURRET]
    if hull.turret_fault(ref, who) or not (aimed or target):
        return twist(who)
    return hull.hexside(bearing(ref, who, ref.find(aimed[0]) if aimed else target, act))


def _twist_for(ref: Referee, who: Combatant, act: Act) -> int:
    """An act that is still to come counts a twist that is planned before it."""
    for part in timing.planned_before(ref, who, act):
        if "twist" in ref.rule(part).tags and "direction" in part.values:
            way = -1 if part.values["direction"] == "left" else 1
            return way * (1 + (part.action == "two-hex-twist"))
    return twist(who)


def turned_for(ref: Referee, who: Combatant, act: Act, target: Combatant | None) -> int:
    """The hexsides by which its torso or turret will be turned for this attack."""
    return turret_for(ref, who, act, target) if body.is_vehicle(who) else _twist_for(ref, who, act)


def side_hit(ref: Referee, who: Combatant, target: Combatant, act: Act, chart: str) -> str:
    if body.is_vehicle(target):
        return hull.SIDE_AT[HEXSIDES.index(fact_of(ref, who, target, "side", act))]
    turned = twist(target) if chart != "kick" else 0
    return QUARTERS[(HEXSIDES.index(fact_of(ref, who, target, "side", act)) - turned) % 6]


def bearing(ref: Referee, who: Combatant, target: Combatant | None, act: Act) -> float:
    """Degrees clockwise from where its feet point to the target."""
    if target and ground.on_map(ref, who, target) and "arc" not in act.values:
        route = ref.planned(who, act)
        said = "arc" in ref.fight.pairs.get(f"{who.id}>{target.id}", ())
        here, there = board.spot(ref, who, act), board.spot(ref, target)
        if here and there and (not said or (route and route.path)):
            return board.angle(here, there)
    return _MIDDLES[fact_of(ref, who, target, "arc", act)]


def bearing_back(ref: Referee, who: Combatant, target: Combatant, act: Act) -> float:
    """The same, from the target's feet to its attacker."""
    if ground.on_map(ref, who, target) and "side" not in act.values:
        here, there = board.spot(ref, who, act), board.spot(ref, target)
        if here and there and "side" not in ref.fight.pairs.get(f"{who.id}>{target.id}", ()):
            return board.angle(there, here)
    return _MIDDLES[fact_of(ref, who, target, "side", act)]


def arc(degrees: float, twisted: int = 0) -> str:
    off = (degrees - 60 * twisted + 180) % 360 - 180
    if abs(off) <= 60:
        return "front"
    return "rear" if abs(off) > 120 else "right" if off > 0 else "left"


def covers(who: Combatant, location: str, rear: bool, degrees: float, twisted: int) -> bool:
    if who.kind == "infantry":
        return True
    if body.is_vehicle(who):
        if location == hull.TURRET:
            return arc(degrees, twisted) == "front"
        return arc(degrees) == (location if location in hull.SIDES else "front")
    on_leg = body.is_mech(who) and location in body.legs(who)
    quarter = arc(degrees, 0 if on_leg else twisted)
    if rear:
        return quarter == "rear"
    return quarter == "front" or (not on_leg and quarter == _ARM_SIDES.get(location))


def bears(
    ref: Referee, who: Combatant, target: Combatant | None, act: Act, location: str, rear: bool
) -> bool:
    """Whether what is mounted in `location`, or the limb itself, can be brought to bear."""
    degrees = bearing(ref, who, target, act)
    return covers(who, location, rear, degrees, turned_for(ref, who, act, target))


def half_hidden(ref: Referee, who: Combatant, target: Combatant, act: Act) -> bool:
    if act.action in blows(ref):
        return False
    wading = not ground.on_map(ref, who, target) and target.stats["terrain"] == "water"
    return bool(
        (wading and ground.wades(target)) or fact_of(ref, who, target, "cover", act) == "partial"
    )


def aim_point(ref: Referee, who: Combatant, target: Combatant, act: Act) -> AimPoint:
    """How an attack's hits are located: the table, its row, and the armor and cover in the way."""
    blow, chosen = blows(ref).get(act.action), act.values.get("table", "no")
    chart = blow["table"] if blow else chosen if chosen in ("punch", "kick") else "normal"
    side = ""
    if body.is_vehicle(target):
        chart = "normal"
    elif blow and lasting.find(target, "prone"):
        chart, side = blow.get("prone_table", chart), blow.get("prone_side", "")
    side = side or side_hit(ref, who, target, act, chart)
    row = chosen if chosen in ("left", "right", "front") else side
    cover = half_hidden(ref, who, target, act)
    return {"by": who.id, "table": chart, "side": row, "rear": side == "rear", "cover": cover}


@function("twist_matters")
def _twist_matters(scope: Scope, trigger: Act) -> bool:
    """Whether a twist of one hexside could change the side that the target's fire hits."""
    way = HEXSIDES.index(fact_of(scope.ref, scope.target, scope.me, "side", trigger))
    return len({QUARTERS[(way - turned) % 6] for turned in (-1, 0, 1)}) > 1
