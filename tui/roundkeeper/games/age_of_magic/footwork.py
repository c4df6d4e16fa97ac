"""What the rules ask of positions: reach, openings, a maneuver's usual step, and the push."""

from ...engine.actions import parts
from ...engine.formulas.calls import function
from ...engine.grid import hexes
from ...engine.maps import board, routes, walking
from ...engine.maps.board import Spot
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant, Step
from . import arms, hexwork, rolls
from .hexwork import FRONT, Floor, Path
from .shapes import carried, marks, weapon_of

_DEGREES = ("60", "60", "120", "180")


def _here(scope: Scope) -> Spot | None:
    return board.spot(scope.ref, scope.me)


def _floor(scope: Scope) -> Floor:
    assert scope.ref.field and scope.me
    return Floor(scope.ref, scope.ref.field, scope.me, scope.trigger)


def _reach(scope: Scope) -> int:
    weapon = weapon_of(scope) or (scope.act and arms.wielded(scope.ref, scope.act))
    return arms.stretched(scope, weapon)["reach"] if weapon else 1


def _trigger_spot(scope: Scope) -> Spot | None:
    """Where whoever is being answered stands or, for an attack being weighed, will stand."""
    trigger = scope.trigger
    return board.spot(scope.ref, scope.ref.find(trigger.who), trigger) if trigger else None


# Reach


@function("left_to_table")
def _left_to_table(scope: Scope) -> bool:
    """With no map a person judges positions; the app goes by the distances that it remembers."""
    return scope.me is None or not (scope.me.run_by == "app" or (scope.ref.field and scope.me.hex))


@function("beyond_reach")
def _beyond_reach(scope: Scope) -> bool:
    ref, act, me, target = scope.ref, scope.act, scope.me, scope.target
    if act is None or me is None or target is None:
        return False
    gap: float = fact_of(ref, me, target, "range", act)
    if gap <= 1:
        return False
    tags = ref.rule(act).tags
    if "melee" not in tags:
        weapon = weapon_of(scope) or arms.wielded(ref, act)
        return 0 < arms.stretched(scope, weapon)["range"] < gap
    to_step = "steps" in tags and not act.id and (act.route is None or bool(act.route.trouble))
    return gap - to_step > _reach(scope)


@step("age-of-magic.fall-short", Called)
def _fall_short(ref: Referee, at: Step, data: Called) -> None:
    """A blow announced from beyond its reach: knocked back on the way, or the table knows best."""
    act, who = ref.act_of(at), ref.who(at.who)
    target = ref.who(act.target)
    if not (who.hex and target.hex):
        if "app" in (who.run_by, target.run_by):
            parts.remember(ref, who.id, target.id, "range", _reach(Scope.of(ref, act)))
            marks(act).setdefault("closed_on", [target.id])
    elif act.route and act.route.path[-1][0] != who.hex and not act.forced:
        ref.log(f"{who.name}'s {ref.label(act)} goes no further: {target.name} is out of reach.")
        ref.cancel(act)


def strike_path(scope: Scope) -> Path:
    """How the act's maker can come to strike its target, if at all. For a map only."""
    ref, act = scope.ref, scope.act
    here, there = _here(scope), board.spot(ref, scope.target)
    if act is None or here is None or there is None:
        return []
    rule = ref.rule(act)
    if "steps" in rule.tags:
        return _advance(scope)
    if _beyond_reach(scope) or not fact_of(ref, scope.me, scope.target, "sight", None):
        return []
    return hexwork.pivoted(here, there.cell)


@function("anyone_in_reach")
def _anyone_in_reach(scope: Scope) -> bool:
    ref, me = scope.ref, scope.me
    foes = [one for one in ref.fighting() if me and one.side != me.side]
    return any(strike_path(Scope(ref, me, foe, scope.act, None, scope.weapon)) for foe in foes)


# Openings and following


@function("foes_closed_on")
def _foes_closed_on(scope: Scope) -> list[str]:
    """With no map: those whom a move brings nearer, kept since it overwrites the distances."""
    ref, me, route = scope.ref, scope.me, scope.act.route if scope.act else None
    gaps = route.gaps if me and route else {}
    return [id for id, gap in gaps.items() if gap < fact_of(ref, me, ref.find(id), "range", None)]


def _gaps(scope: Scope) -> tuple[int, int] | None:
    """On a map, how far the trigger's maker was when it began to step, and how far it is now."""
    trigger, me = scope.trigger, scope.me
    route = trigger.route if trigger else None
    if not (trigger and route and route.path and me and me.hex):
        return None
    began, now = route.path[0][0], scope.ref.who(trigger.who).hex
    if not now or began == now:
        return None
    cell = hexes.named(me.hex)
    return hexes.length(hexes.named(began) - cell), hexes.length(hexes.named(now) - cell)


def _stepped_to(scope: Scope) -> int | None:
    """How near the trigger's maker has stepped, if it did not begin adjacent."""
    me, trigger = scope.me, scope.trigger
    if me is None or trigger is None or trigger.outcome:
        return None
    if me.hex and (gaps := _gaps(scope)):
        return gaps[1] if gaps[0] > 1 else None
    closed = me.id in marks(trigger).get("closed_on", ())
    return routes.apart(scope.ref, me, scope.ref.who(trigger.who)) if closed else None


@function("stepped_within")
def _stepped_within(scope: Scope, most: float) -> bool:
    gap = _stepped_to(scope)
    return gap is not None and gap <= most


@function("stepped_into_reach")
def _stepped_into_reach(scope: Scope, shots: bool = False) -> bool:
    """As `stepped_within(longest_reach(shots))`."""
    gap = _stepped_to(scope)
    return gap is not None and gap <= _longest_reach(scope, shots)


@function("stepped_away")
def _stepped_away(scope: Scope) -> bool:
    gaps = None if scope.trigger is None or scope.trigger.outcome else _gaps(scope)
    return gaps is not None and gaps[0] == 1 < gaps[1]


@function("longest_reach")
def _longest_reach(scope: Scope, shots: bool = False) -> int:
    """Of anything in hand. With `shots`, whoever can shoot, throw or has attacks of its own."""
    me, most = scope.me, 1
    if me is None:
        return most
    plain = not arms.may_stretch(scope.ref)
    for held in carried(me):
        if held["ready"]:
            weapon = held if plain else arms.stretched(scope, held)
            far = shots and (weapon["missile"] or weapon["thrown"])
            reach = (weapon["range"] or 2 * hexes.MOST) if far else weapon["reach"]
            most = reach if reach > most else most
    return 2 * hexes.MOST if shots and me.actions else most


# Where a maneuver ends when nobody says


@function("usual_pivot")
def _usual_pivot(scope: Scope) -> Path:
    here, there = _here(scope), board.spot(scope.ref, scope.target) or _trigger_spot(scope)
    if here is None:
        return []
    return hexwork.pivoted(here, there.cell) if there else [here]


def _advance(scope: Scope) -> Path:
    here, there = _here(scope), board.spot(scope.ref, scope.target)
    if here is None or there is None:
        return []
    stride = _floor(scope).advance(here.cell, here.faces, there, _reach(scope))
    return [here, Spot(here.cell + stride.step, stride.faces, 1)] if stride else []


function("usual_advance")(_advance)


@function("usual_dodge")
def _usual_dodge(scope: Scope, back: bool) -> Path:
    here, blow = _here(scope), _trigger_spot(scope)
    if here is None:
        return []
    return _floor(scope).dodge(here, blow.cell, back) if blow else [here]


@function("usual_move")
def _usual_move(scope: Scope) -> Path:
    """After whoever is followed, or else straight on as far as was asked and is free."""
    here, act = _here(scope), scope.act
    if here is None or act is None:
        return []
    points = hexwork.move_points(scope.ref, scope.ref.who(act.who), act)
    moves = _floor(scope).moves(here, points)
    if act.window == "follow" and (there := _trigger_spot(scope)):
        goal, now = there.cell, board.distance(here, there)
        cells = [cell for cell in moves if hexes.distance(cell, goal) < now]
        cells.sort(key=lambda at: (hexes.distance(at, goal), hexwork.askew(goal - at, here.faces)))
    else:
        counts = (
            [-1] if marks(act).get("back") else range(int(marks(act).get("hexes", points)), 0, -1)
        )
        cells = [here.cell + count * hexes.STEPS[here.faces] for count in counts]
    entered = next((moves[cell] for cell in cells if cell in moves), ())
    return [here, *(Spot(cell, here.faces, 1) for cell in entered)] if entered else []


@step("age-of-magic.stride", Called)
def _stride(ref: Referee, at: Step, data: Called) -> None:
    """A Move has used whatever changed its speed."""
    rolls.pay(ref, arms.stretching(Scope.of(ref, ref.act_of(at)), "speed"))


@function("usual_turn")
def _usual_turn(scope: Scope) -> Path:
    """Toward a foe who is being answered, or else the nearest, by any degrees that were given."""
    ref, me, here, act = scope.ref, scope.me, _here(scope), scope.act
    if me is None or here is None or act is None:
        return []
    answered = scope.trigger.who if scope.trigger else ""
    foes = [
        (one.id != answered, board.distance(here, there), there.cell)
        for one, there in board.tokens(ref)
        if one.side != me.side and not one.hidden
    ]
    offset = min(foes)[-1] - here.cell if foes else 0
    given = int(marks(act).get("degrees", 0)) // 60
    facings = [(here.faces + turn) % 6 for turn in ((given, -given) if given else range(1, 6))]
    faces = min(facings, key=lambda faces: hexwork.askew(offset, faces))
    return [here, Spot(here.cell, faces, 1)]


def _first_and_last(scope: Scope, act: Act | None) -> tuple[Spot, Spot] | None:
    path = act.route.path if act and act.route else []
    if not (path and scope.me):
        return None
    return board.at(scope.ref, scope.me, path[0]), board.at(scope.ref, scope.me, path[-1])


@function("degrees_turned")
def _degrees_turned(scope: Scope) -> str:
    ends = _first_and_last(scope, scope.act)
    return _DEGREES[hexes.turns(ends[0].faces, ends[1].faces) if ends else 0]


@function("faces_blow")
def _faces_blow(scope: Scope) -> bool:
    """After the pivot and before the step."""
    ends, blow = _first_and_last(scope, scope.act), _trigger_spot(scope)
    return not (ends and blow) or hexwork.side(blow.cell - ends[0].cell, ends[1].faces) == FRONT


@function("hexes_gained")
def _hexes_gained(scope: Scope) -> int:
    """How much farther the act ends than it began from whoever it answers."""
    ends, other = _first_and_last(scope, scope.act), _trigger_spot(scope)
    return board.distance(ends[1], other) - board.distance(ends[0], other) if ends and other else 0


def face(ref: Referee, who: Combatant, other: Combatant) -> None:
    """The free pivot of a combatant's own defence, which has no move of its own."""
    here, there = board.spot(ref, who), board.spot(ref, other)
    if here and there and (path := hexwork.pivoted(here, there.cell))[1:]:
        walking.turn(ref, who, path[-1].faces - here.faces)


@step("age-of-magic.push", Called)
def _push(ref: Referee, at: Step, data: Called) -> None:
    """Away from whoever last hit them or, with no such blow, straight back."""
    who = ref.who(at.who)
    source, here = ref.find(who.stats["struck_by"]), board.spot(ref, who)
    if source and source.hex:
        walking.push(ref, who, source, 1)
    elif here and board.room(ref, who, [back := here.cell - hexes.STEPS[here.faces]]):
        board.put(ref, who, (hexes.name(back), who.facing))
        ref.log(f"{who.name} is pushed to {who.hex}.", "effect")
