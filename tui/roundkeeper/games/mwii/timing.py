"""What a unit has declared, and the moments at which others may break in."""

from itertools import takewhile

from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Turn
from ...engine.turns import order
from .common import me

HELD = "opportunity-action"


def turn_of(ref: Referee, who: Combatant) -> Turn | None:
    for turn in ref.fight.turns:
        if turn.who == who.id:
            return turn
    return None


def declared(ref: Referee, who: Combatant, tag: str) -> list[Act]:
    """The parts of its open turn with this tag, cancelled ones too."""
    turn = turn_of(ref, who)
    return [p for p in turn.parts if tag in ref.rule(p).tags] if turn and turn.parts else []


def waiting(ref: Referee, who: Combatant) -> list[Act]:
    turn = turn_of(ref, who)
    return [part for part in turn.parts if not part.status] if turn else []


def part_for(turn: Turn, act: Act) -> Act | None:
    """The part that `act` is or, since a declared one is judged on a copy, stands for."""
    for part in turn.parts:
        if part is act:
            return part
    if not turn.declared or act.id or act.role != "action":
        return None
    alike = [part for part in turn.parts if part.action == act.action and not part.status]
    return min(alike, key=lambda part: part.targets != act.targets, default=None)


def is_declared(ref: Referee, who: Combatant, act: Act) -> bool:
    turn = turn_of(ref, who)
    return turn is not None and part_for(turn, act) is not None


def planned_before(ref: Referee, who: Combatant, act: Act) -> list[Act]:
    """Odds shown ahead of an act count the parts that are waiting to be done before it."""
    turn = turn_of(ref, who)
    if turn is None or act.id:
        return []
    own = part_for(turn, act)
    return [p for p in takewhile(lambda part: part is not own, turn.parts) if not p.status]


def with_planned(ref: Referee, who: Combatant, act: Act, tag: str) -> list[Act]:
    """The declared parts with this tag, and `act` too if it is only being considered."""
    turn = turn_of(ref, who)
    if turn is None or act.role != "action":
        return [act]
    counted = turn.declared or act.id or is_declared(ref, who, act)
    return declared(ref, who, tag) + ([] if counted else [act])


def cancelled(ref: Referee, who: Combatant, tag: str) -> bool:
    """Whether it declared this, and has dropped every such part."""
    return {part.status for part in declared(ref, who, tag)} == {"cancelled"}


@function("cancelled")
def _cancelled(scope: Scope, tag: str) -> bool:
    return cancelled(scope.ref, me(scope), tag)


@function("declared_in_full")
def _declared_in_full(scope: Scope) -> bool:
    turn = turn_of(scope.ref, me(scope))
    return turn is not None and turn.declared


@function("rising")
def rising(scope: Scope) -> bool:
    """While a turn is being declared: whether a prone unit has planned a way to get up."""
    ref, who = scope.ref, me(scope)
    planned = any(not part.status for tag in ("move", "stand") for part in declared(ref, who, tag))
    return planned and not _declared_in_full(scope)


@function("place_open")
def place_open(scope: Scope) -> bool:
    """The same, for a move with no route, since a route says where the unit will be."""
    turn = turn_of(scope.ref, me(scope))
    if turn is None or turn.declared:
        return False
    moves = declared(scope.ref, me(scope), "move")
    return any(not part.status and not (part.route and part.route.path) for part in moves)


@function("anyone_holds")
def _anyone_holds(scope: Scope) -> bool:
    return "holding" in [e.name for who in scope.ref.fight.combatants for e in who.effects]


@function("now_declaring")
def _now_declaring(scope: Scope, trigger: Act) -> bool:
    turn = scope.ref.turn
    return (
        turn is not None
        and turn.who == trigger.who != me(scope).id
        and (turn.declared or bool(turn.parts))
        and trigger.role in ("action", "part")
    )


@function("cuts_in")
def _cuts_in(scope: Scope, trigger: Act) -> bool:
    """Whether this unit's held action may go ahead of `trigger`, another that is just announced."""
    ref = scope.ref
    if trigger.role != HELD or trigger.values.get("finished") or scope.target is None:
        return False
    rule = ref.setting("held_against_held")
    if rule == "higher":
        return order.rank(ref, me(scope)) > order.rank(ref, scope.target)
    return bool(rule == "anyone")


@function("under_fire")
def _under_fire(scope: Scope, trigger: Act) -> bool:
    """Whether `trigger`, or the declaration that it stands for, is fire at this unit."""
    ref, id = scope.ref, me(scope).id
    if trigger.action:
        return id in trigger.targets and "shot" in ref.tags(trigger)
    planned = ref.turn.parts if ref.turn and ref.turn.declared else []
    return any(id in act.targets and "shot" in ref.tags(act) for act in planned)
