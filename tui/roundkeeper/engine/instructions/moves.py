"""The instructions that move someone, and the one that has someone take an action."""

from ..actions import acts, parts
from ..base.errors import RuleError, unknown
from ..grid import hexes
from ..maps import board, routes, shoving
from ..ruleset.rules import ActionRule
from ..runtime.payloads import Instructed
from ..runtime.scope import Scope
from ..schema.instructions import Instruction
from ..state.commands import Part
from ..state.fight import Act, Combatant, Step
from ..state.questions import Option
from . import branches

ANYWHERE = "any"


def _where(scope: Scope, formula: str) -> Combatant | str:
    """A combatant or a hex, or else nothing."""
    found = scope(formula) if formula else ""
    if isinstance(found, Combatant):
        return found
    spot = routes.spot_of(scope.ref, found)
    return hexes.name(spot.cell) if spot else ""


def move(scope: Scope, at: Step, data: Instructed, do: Instruction, who: Combatant) -> None:
    ref, by = scope.ref, branches.doer(scope, do)
    if by is None:
        return
    if do.push or do.slide:
        count, origin = int(scope(do.push or do.slide)), _where(scope, do.toward or do.from_)
        # With no hex to go by, whoever does it says which way.
        picks = bool(do.slide or ((do.toward or do.from_) and not origin))
        count = abs(count) if picks else -abs(count) if do.toward else count
        collided = branches.within(do.then.get("collided", []), at, data, on=who.id)
        ref.push(*shoving.push(ref, who, by, count, origin, collided, picks, at.act))
    elif shoving.anchored(ref, who, by, at.act):
        return
    elif do.swap:
        shoving.swap(ref, by, who)
    elif do.teleport != ANYWHERE:
        shoving.teleport(ref, who, scope.fill(do.teleport), by)
    elif not (centre := routes.spot_of(ref, _where(scope, do.from_) or who)):
        shoving.teleport(ref, who, "", by)
    elif hex := shoving.pick_hex(ref, who, by, centre, scope(do.within)):
        shoving.teleport(ref, who, hex, by)


def take(scope: Scope, do: Instruction, who: Combatant, place: str) -> None:
    """An action as part of another: at no cost but its uses, and only if the rules allow it."""
    ref, id = scope.ref, scope.fill(do.take)
    if (rule := ref.rules.action(who, id)) is None:
        raise RuleError(f"{place}: {unknown('action', id, ref.rules.actions_of(who))}")
    aimed = scope.target and scope.target is not who and rule.spec.target != "none"
    part = Part(id, [scope.target.id] if scope.target and aimed else [])
    if (weapon := scope.fill(do.weapon)) and not who.weapon(weapon):
        ref.log(f"{who.name} cannot {rule.name}: {weapon} is not carried.")
        return
    part.weapons = [weapon] if weapon else []
    for key, formula in do.values.items():
        value = scope(formula)
        part.values[key] = value.id if isinstance(value, Combatant) else value
    if rule.spec.moves:
        goal = _where(scope, do.toward)
        part.toward, part.to = ("", goal) if isinstance(goal, str) else (goal.id, "")
    act, own = parts.build(ref, who, rule, part, "part")
    why = parts.reason(own, rule, act) if ref.present(who) else f"it is {who.out or 'not here'}"
    chooser, moves = branches.doer(scope, do), rule.spec.moves
    mind = ref.mind(chooser) if chooser and chooser.side == who.side else None
    if not why and moves and not act.route and (mind or board.spot(ref, who)):
        if mind and (way := mind.where(ref, act, moves)):
            part.to, part.face, part.toward, part.gap = way.to, way.face, way.toward, way.gap
        elif not mind and (hex := _destination(own, rule, act, chooser)):
            part.to = hex
        else:
            return
        act, own = parts.build(ref, who, rule, part, "part")
        why = parts.reason(own, rule, act)
    if why:
        ref.log(f"{who.name} cannot {rule.name}: {why}.")
        return
    acts.pay(ref, act, own, "")
    acts.announce(ref, act)


def _destination(scope: Scope, rule: ActionRule, act: Act, chooser: Combatant | None) -> str:
    """Carrying on stays put, which gives nothing."""
    assert rule.spec.moves
    start, found = routes.reach(scope, act, rule.spec.moves) or (None, None)
    cells = dict.fromkeys(cell for cell, _ in found.cost) if found else {}
    names = [hexes.name(cell) for cell in cells if start and cell != start.cell]
    options = [shoving.STAY, *(Option(name, name, moves=act.who) for name in names)]
    title = f"{rule.name}: where does {scope.ref.name(act.who)} go?"
    return scope.ref.choose(chooser, title, options, optional=True).removeprefix(shoving.STAY.id)
