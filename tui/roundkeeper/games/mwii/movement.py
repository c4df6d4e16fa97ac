"""Movement points, moves and their heat, and getting up."""

import math
from typing import NotRequired, TypedDict

from ...engine.effects import lasting, pools
from ...engine.formulas.calls import function, functions
from ...engine.maps import walking
from ...engine.runtime.payloads import Context
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from . import body, boosters, equipment, hindsight, hooks, hull, piloting, strides, timing
from .common import action, add_heat, figure, me, table
from .hooks import Sum

_MODES = {
    "cruise": "walk",
    "flank": "run",
    "charge": "run",
    "death-from-above": "jump",
    "simple-action-while-moving": "walk",
}
_DECLARED = {"walking": "walked", "running": "ran", "jumping": "jumped"}
_HOOKS = frozenset(("walk", "run", "jump"))
_MIDWAY = "simple-action-while-moving"
MOVED = {"walk": "walked", "jump": "jumped"}
_CONDITIONS = {"walk": "walking", "jump": "jumping"}


class _Onward(Context):
    value: float  # Hexes, where there is no route.
    into: NotRequired[str]
    first: NotRequired[bool]  # The move's first stretch.
    note: NotRequired[str]


class _Arrival(TypedDict):
    before: int  # The hexes that it had moved by the start of this stretch.
    first: bool


def _sound_walk(who: Combatant) -> int:
    """Walk after damage, but before features and heat."""
    points: int = who.stats["walk"]
    if not body.is_mech(who):
        return hull.cruise(who)
    if not (who.stats["damaged"] or body.legs_lost(who)):
        return points
    if lamed := body.lamed(who):
        return min(points, 1) if lamed == 1 else 0
    hips = body.parts_hit(who, "Hip")
    points = 0 if hips == len(body.legs(who)) else math.ceil(points / 2**hips)
    return max(0, points - body.parts_hit(who, *body.LEG_PARTS[1:]) - body.legs_lost(who))


def _points(ref: Referee, who: Combatant, mode: str, scope: Scope | None, act: Act | None) -> Sum:
    """With no `scope`, before any modifier. None gives points to legs or jets that have none."""

    def at(hook: str, amount: int) -> Sum:
        return hooks.adjust(scope, hook, amount) if scope and amount else Sum(amount, [])

    if mode == "jump":
        jets: int = who.stats["jump"] or (who.stats["walk"] if body.unlisted(who) else 0)
        if body.is_vehicle(who):
            jets = who.stats["jump"] if hull.cruise(who) else 0
        return at("jump", max(0, jets - body.jets_lost(who)))
    lamed = body.lamed(who)
    sound = Sum(_sound_walk(who), []) if lamed else at("walk", _sound_walk(who))
    walk, applied = sound.amount, sound.applied
    if who.stats["heat"] and body.is_mech(who):
        walk = max(0, walk - int(ref.rules.lookup("heat_walk", who.stats["heat"])))
    if mode in ("walk", "sprint") or lamed:
        return Sum(2 * walk if mode == "sprint" and not lamed else walk, applied)
    run = at("run", math.ceil(walk * boosters.pace(ref, who, act)))
    return Sum(run.amount, applied + run.applied)


def points(ref: Referee, who: Combatant, mode: str, act: Act | None = None) -> int:
    """A move that has begun keeps what modifiers gave it, though their uses are spent."""
    if _HOOKS.isdisjoint(ref.hooked) and ref.rules.modifiers.keys().isdisjoint(_HOOKS):
        return _points(ref, who, mode, None, act).amount
    if (extra := pools.ledger(ref, who, "turn").get(f"extra:{mode}")) is None:
        return _points(ref, who, mode, Scope(ref, who, None, act), act).amount
    plain = _points(ref, who, mode, None, act).amount
    return plain and max(0, plain + int(extra))


def _take_extra(ref: Referee, who: Combatant, mode: str, act: Act) -> None:
    given = _points(ref, who, mode, Scope(ref, who, None, act), act)
    if given.applied:
        ref.log(f"{who.name} has {given.amount} points to {mode}{given.working}.", "effect")
        extra = given.amount - _points(ref, who, mode, None, act).amount
        pools.record(ref, who, "turn", f"extra:{mode}", extra)
        hooks.pay(ref, given.applied)


def mode_of(act: Act) -> str:
    return str(act.values.get("mode") or _MODES.get(act.action, act.action))


def declared_move(who: Combatant) -> str:
    for effect in who.effects:
        if effect.name in _DECLARED:
            return _DECLARED[effect.name]
    return "still"


def hindering_move(who: Combatant) -> str:
    """The same, as it bears on its own fire."""
    return "still" if body.is_platoon(who) else declared_move(who)


def _spent_standing(ref: Referee, who: Combatant) -> int:
    return int(pools.ledger(ref, who, "turn").get("stood", 0)) * figure(ref, "stand_cost")


def _cannot_rise(who: Combatant) -> str:
    if equipment.gyro_hits(who) > 1:
        return "gyro destroyed"
    return "no legs to stand on" if body.lamed(who) > 1 else ""


def _motive_fault(scope: Scope, mode: str) -> str:
    """For vehicles and platoons under the full rules."""
    ref, who = scope.ref, me(scope)
    if mode != "walk" and lasting.find(who, hull.STUNNED):
        return "crew stunned"
    if mode not in ("walk", "jump") and body.is_platoon(who):
        return "infantry cannot run"
    into = action(scope).values.get("into", "")
    if into != who.stats["terrain"] and into in table(ref, "no_entry")[who.stats["motive"]]:
        return f"it cannot enter {into.replace('-', ' ')}"
    return ""


@function("move_fault")
def _move_fault(scope: Scope) -> str:
    who, mode = me(scope), mode_of(action(scope))
    prone = lasting.find(who, "prone")
    if lasting.find(who, "aboard") and all(
        part.status for part in timing.declared(scope.ref, who, "leave")
    ):
        return "aboard a carrier"
    if not points(scope.ref, who, mode, scope.act):
        return "no jump jets" if mode == "jump" else "no movement points"
    if (body.is_vehicle(who) or body.is_platoon(who)) and (why := _motive_fault(scope, mode)):
        return why
    if prone and mode == "jump":
        return "Prone"
    return _cannot_rise(who) if prone else ""


@function("stand_fault")
def _stand_fault(scope: Scope) -> str:
    ref, who = scope.ref, me(scope)
    if not lasting.find(who, "prone"):
        return "not prone"
    if pools.ledger(ref, who, "turn").get("move-over"):
        return "its move is over"
    moves = timing.declared(ref, who, "move")
    if not moves and (turn := timing.turn_of(ref, who)) and turn.declared:
        moves = timing.declared(ref, who, "stand")
        if not moves:
            return "no move declared"
    most = points(ref, who, "run" if lasting.find(who, "running") else "walk")
    # One try is allowed on a single point, or a 'Mech with one leg could never get up.
    spent = _spent_standing(ref, who)
    if not most or (spent and spent + figure(ref, "stand_cost") > most):
        return "no movement points"
    return _cannot_rise(who)


def _left(ref: Referee, who: Combatant) -> int:
    book = pools.ledger(ref, who, "turn")
    if not book.get("moved") or book.get("move-over") or lasting.find(who, "prone"):
        return 0
    most = points(ref, who, who.stats["last_move"]) - _spent_standing(ref, who)
    return max(0, most - int(who.stats["hexes"] + book.get("toil", 0)))


def _gait(scope: Scope) -> str:
    act = action(scope)
    return str(me(scope).stats["last_move"]) if act.action == "move-on" else mode_of(act)


@function("route_points")
def _route_points(scope: Scope) -> int:
    """What is left for a route once the unit is on its feet."""
    ref, who = scope.ref, me(scope)
    if action(scope).action == "move-on":
        return _left(ref, who)
    rising = figure(ref, "stand_cost") if lasting.find(who, "prone") else 0
    return max(0, points(ref, who, _gait(scope), scope.act) - _spent_standing(ref, who) - rising)


@function("may_step")
def _may_step(scope: Scope, way: str) -> int:
    """1 if it may step "forward" or "back". With neither, it goes any way and faces freely."""
    gait = _gait(scope)
    return int(
        me(scope).kind != "infantry" and gait != "jump" and (way != "back" or gait == "walk")
    )


@function("rising_pivot")
def _rising_pivot(scope: Scope) -> int:
    """A 'Mech gets up facing any way."""
    who = me(scope)
    book = pools.ledger(scope.ref, who, "turn")
    return (
        3 if lasting.find(who, "prone") or (book.get("stood") and not book.get("under-way")) else 0
    )


@function("move_left")
def _move_left(scope: Scope) -> int:
    """Acting part-way through a move is a complex action, so any other action ends the move."""
    ref, who = scope.ref, me(scope)
    turn = timing.turn_of(ref, who)
    done = [part for part in turn.parts if part.status == "done"] if turn else []
    resumed = (*table(ref, "move_heat"), "cruise", "flank", _MIDWAY if ref.field else "")
    moves = [part for part in done if part.action in resumed]
    before = pools.ledger(ref, who, "turn").get("moved", 0)
    return _left(ref, who) if moves and before == len(done) + 1 else 0


@step("mwii.move")
def move(ref: Referee, at: Step) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    mode = mode_of(act)
    if rolls := boosters.start(ref, who, act):
        ref.push(*rolls, at)
        return
    if who.features and pools.ledger(ref, who, "turn").get("boosting") and not act.forced:
        act.values["hexes"] = min(act.values["hexes"], points(ref, who, mode, act))
    if declared_move(who) == "still":
        lasting.apply(ref, who, _CONDITIONS.get(mode, "running"), "start-of-next-turn")
    if not body.is_platoon(who):
        hindsight.tell_move(ref, who, declared_move(who))
    _take_extra(ref, who, mode, act)
    who.stats.update(hexes=0, last_move=mode)
    add_heat(ref, who, "moving", table(ref, "move_heat")[mode])
    # One more than the parts done so far, which tells `move_left` whether another has followed.
    turn = timing.turn_of(ref, who)
    done = sum(part.status == "done" for part in turn.parts) if turn else 0
    pools.record(ref, who, "turn", "moved", done + 1)
    rise = [_stand(who.id)] if lasting.find(who, "prone") else []
    if strides.route_of(act):
        ref.push(*rise, *_along_route(who, act, first=True))
        return
    data = _Onward(value=act.values["hexes"], into=act.values.get("into", ""), first=True)
    ref.push(*rise, move_on(who.id, act=act.id, data=data))


def _along_route(who: Combatant, act: Act, first: bool, resumed: bool = False) -> list[Step]:
    return [
        *([] if resumed else [strides.set_off(who.id, act=act.id)]),
        strides.stride(who.id, act=act.id, data={"pause": first and act.action == _MIDWAY}),
        _arrive(who.id, act=act.id, data={"before": who.stats["hexes"], "first": first}),
    ]


@step("mwii.move-on", _Onward)
def move_on(ref: Referee, at: Step, data: _Onward) -> None:
    who, act = ref.who(at.who), ref.act(at.act)
    if lasting.find(who, "prone") or lasting.has(ref, who, "immobile"):
        return
    if act and (route := strides.route_of(act)):
        if route.at < len(route.path) - 1:
            ref.push(*_along_route(who, act, first=False, resumed=act.action == _MIDWAY))
        return
    before, first = who.stats["hexes"], bool(data.get("first"))
    # The hexes stand as given, since the GM may have forced them, unless points have gone since.
    limited = _spent_standing(ref, who) or not first
    hexes = min(int(data["value"]), _left(ref, who)) if limited else int(data["value"])
    who.stats["hexes"] = before + hexes
    who.stats["terrain"] = data.get("into") or who.stats["terrain"]
    if act and (first or act.action != _MIDWAY):
        ref.push(*walking.walk(act))
    _moved(ref, who, before, first)


@step("mwii.arrive", _Arrival)
def _arrive(ref: Referee, at: Step, data: _Arrival) -> None:
    who, route = ref.who(at.who), ref.act_of(at).route
    if route and route.at:
        pools.record(ref, who, "turn", "under-way")
        _moved(ref, who, data["before"], data["first"])


def _moved(ref: Referee, who: Combatant, before: int, first: bool) -> None:
    mode, now = who.stats["last_move"], who.stats["hexes"]
    if mode == "jump":
        least = table(ref, "move_heat")["jump"]
        add_heat(ref, who, "moving", max(now, least) - max(before, least))
    harder = ref.rules.lookup("hexes_moved", now) + (mode == "jump")
    ref.log(f"{who.name} has moved {now} hex{'es' * (now != 1)}: +{harder} to hit it.", "effect")
    if first and body.is_mech(who):
        _strain(ref, who, mode)


def _strain(ref: Referee, who: Combatant, mode: str) -> None:
    gyro = equipment.gyro_hits(who)
    if mode == "jump":
        if gyro or body.legs_lost(who) or body.parts_hit(who, *body.LEG_PARTS):
            piloting.call_for(ref, who, "landing damaged")
    elif mode != "walk" and (gyro or body.parts_hit(who, "Hip")):
        piloting.call_for(ref, who, "running damaged")


@step("mwii.stand")
def _stand(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    passed = piloting.roll(ref, who, "standing up", 0, "fall again")
    pools.record(ref, who, "turn", "stood")
    add_heat(ref, who, "moving", table(ref, "move_heat")["stand"])
    if declared_move(who) == "still":
        lasting.apply(ref, who, "walking", "start-of-next-turn")
    hindsight.tell_move(ref, who, declared_move(who))
    if passed is False:
        ref.push(piloting.fall(who.id, data={"value": 0}))
    else:
        lasting.clear(ref, who, "prone")


@function("declared_move")
def _declared_move(scope: Scope) -> str:
    """Counts a move that is still being planned, so that the odds shown then are the true ones."""
    ref, who, act = scope.ref, me(scope), action(scope)
    found = hindering_move(who)
    if found == "still" and not act.id and not body.is_platoon(who):
        for move in [act] if "move" in ref.tags(act) else timing.declared(ref, who, "move"):
            return MOVED.get(mode_of(move), "ran")
    return found


@function("move_points")
def _move_points(scope: Scope, mode: str) -> int:
    return points(scope.ref, me(scope), mode, scope.act)


functions(airborne=lambda scope: _gait(scope) == "jump")
