"""The instructions that lead to others: for each one selected, by a choice, or with dice rolled."""

from typing import Unpack, cast

import msgspec

from ..base.text import show
from ..combat import rolls
from ..effects import lasting, nearness
from ..grid import hexes
from ..maps import board, routes
from ..runtime import steps
from ..runtime.payloads import Context, Instructed
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..schema.instructions import Instruction, Select
from ..state.fight import Combatant, Step
from ..state.questions import Option


class _Selecting(Instructed):
    centre: str
    picked: list[str]
    closed: bool


_CONTEXT = frozenset(Context.__annotations__)


def context(data: Context) -> Context:
    """What one step's rule sees, for the steps that it leads to."""
    return cast(Context, {key: value for key, value in data.items() if key in _CONTEXT})


def within(
    listed: list[Instruction], at: Step, data: Context, **changes: Unpack[Context]
) -> list[Step]:
    """Steps for instructions nested in the one that `at` holds."""
    inherited: Context = {**context(data), **changes}
    return steps.instructions(listed, data["rule"], at.who, at.act, **inherited)


def doer(scope: Scope, do: Instruction) -> Combatant | None:
    found = scope(do.by) if do.by else None
    return found if isinstance(found, Combatant) else scope.me


def laid_out(
    scope: Scope, do: Instruction, centre: Combatant, reach: int
) -> tuple[int, set[int]] | None:
    """The middle and the cells of an instruction's area. None where no map can say."""
    ref, place = scope.ref, routes.spot_of(scope.ref, scope.fill(do.place))
    here, route = board.spot(ref, centre), scope.act.route if scope.act else None
    if ref.field is None or not (start := place or here):
        return None
    if do.shape == "path":
        cells = [hexes.named(hex) for hex, _ in route.path[: route.at]] if route else []
        return (cells[0], set(cells)) if cells else None
    if not do.shape:
        round_it = hexes.around(min(reach, hexes.MOST))
        return start.cell, {cell + step for cell in start.cells for step in round_it}
    if do.from_ and here and (behind := routes.spot_of(ref, scope(do.from_))):
        start, aim = here, board.Spot(2 * here.cell - behind.cell, 0, 1)
    elif do.toward and (goal := routes.spot_of(ref, scope(do.toward))):
        aim = goal
        if place:  # A line that is laid from a hex begins in that hex.
            rest = board.area(ref.field, do.shape, reach - 1, place, aim) if aim != place else ()
            return place.cell, {place.cell, *rest}
    elif here and (goal := place or board.spot(ref, scope.target)):
        start, aim = here, goal
    else:
        return None
    return start.cell, board.area(ref.field, do.shape, reach, start, aim)


def branch(scope: Scope, at: Step, data: Instructed, do: Instruction, to: Combatant) -> None:
    if do.select:
        select(scope.ref, at, data, do, to)
    elif do.choose:
        _choose(scope, at, data, do, to)
    else:
        _throw(scope, at, data, do, to)


def _choose(scope: Scope, at: Step, data: Instructed, do: Instruction, chooser: Combatant) -> None:
    """Carrying on takes the first that is open."""
    choices = {scope.fill(one.name): one for one in do.choose if scope(one.when)}
    if choices:
        options = [Option(name, name) for name in choices]
        title = scope.fill(do.note) or f"{chooser.name} chooses"
        name = scope.ref.choose(chooser, title, options, optional=True)
        if len(choices) > 1:
            scope.ref.log(f"{chooser.name} chooses: {name}.", "effect")
        scope.ref.push(*within(choices[name].do, at, data))


def _throw(scope: Scope, at: Step, data: Instructed, do: Instruction, roller: Combatant) -> None:
    ref, notation = scope.ref, str(rolls.read(data["rule"], scope.fill(do.dice)))
    why = scope.fill(do.note) or (ref.label(scope.act) if scope.act else f"{roller.name}'s roll")
    by_face = b"roll." in msgspec.json.encode(do.do)
    if rolled := ref.roll_or_leave(roller, notation, why, faces=by_face):
        ref.log(f"{why}: {rolled}.", "roll")
        faces: Context = {"faces": list(rolled.faces)} if by_face else {}
        ref.push(*within(do.do, at, {**context(data), **faces}, rolled=rolled.total))


def select(ref: Referee, at: Step, data: Context, do: Instruction, centre: Combatant) -> None:
    held = msgspec.to_builtins(do)
    selecting: _Selecting = {
        **context(data),
        "do": held,
        "centre": centre.id,
        "picked": [],
        "closed": False,
    }
    ref.push(_select(at.who, act=at.act, data=selecting))


def candidates(
    scope: Scope, do: Instruction, rule: Select, centre: Combatant
) -> dict[Combatant, bool | None]:
    """Those that fit, each with whether it is in reach: None where that is not known."""
    ref, found = scope.ref, dict[Combatant, bool | None]()
    shaped = bool(do.place or do.shape)
    laid = laid_out(scope, do, centre, int(scope(rule.within or 0))) if shaped else None
    named = scope.act.targets if do.place and scope.act else []
    for who in ref.fighting():
        if who is scope.me:
            if who.summoned and who.summoned.object:
                continue
        elif not rule.untargetable and lasting.untargetable(ref, who):
            continue
        seen = scope.about(scope.me)
        seen.target = who
        if scope.me and nearness.related(who, rule.who, scope.me) and seen(rule.when):
            near: bool | None
            if laid:
                there = board.spot(ref, who)
                near = there is not None and not laid[1].isdisjoint(there.cells)
            elif shaped:
                near = who.id in named if named else None
            else:
                near = rule.within is None or nearness.within(ref, centre, who, seen(rule.within))
            if near is None:
                near = _as_aimed(scope, do, who)
            if near is not False:
                found[who] = near
    return found


def _as_aimed(scope: Scope, do: Instruction, who: Combatant) -> bool | None:
    """Where no range is known, a line takes in its aim, and an untargeted action those it names."""
    act = scope.act
    if do.shape and not (do.place or do.toward or do.from_) and who is scope.target:
        return True
    if not (act and act.targets) or (who.summoned and who.summoned.object):
        return None
    rule = scope.ref.rules.action(scope.ref.find(act.who), act.action)
    untargeted = rule and rule.source and rule.spec.target == "none" and not rule.spec.attack
    return who.id in act.targets if untargeted and who.id != act.who else None


@step("instruction.select", _Selecting)
def _select(ref: Referee, at: Step, data: _Selecting) -> None:
    """Each run asks for one more: of those to pick from, or of those whose range nobody knows."""
    do, scope = msgspec.convert(data["do"], Instruction), steps.scope_of(ref, at, data)
    rule, centre, chooser = do.select, ref.find(data["centre"]), scope.me
    if rule is None or centre is None or chooser is None:
        return
    fit = candidates(scope, do, rule, centre)
    sure = [who for who, near in fit.items() if near]
    most = len(fit) if rule.most is None else int(scope(rule.most))
    picking = rule.optional or most < len(fit)
    chosen = [who for who in fit if who.id in data["picked"] or (who in sure and not picking)]
    left = [who for who in fit if who not in chosen and (who in sure or not ref.mind(chooser))]
    if left and len(chosen) < most and not data["closed"]:
        id = _pick(scope, do, centre, left, sure, bool(chosen))
        ref.push(at)
        data["picked"], data["closed"] = [*data["picked"], id], not id
        return
    if not chosen:
        ref.log(f"{_what(scope, do)}: nobody.", "effect")
    for who in reversed(chosen):
        ref.push(*within(do.do, at, data, on=who.id))


def _what(scope: Scope, do: Instruction) -> str:
    return scope.fill(do.note) or (scope.ref.label(scope.act) if scope.act else "Affected")


def _pick(
    scope: Scope,
    do: Instruction,
    centre: Combatant,
    left: list[Combatant],
    sure: list[Combatant],
    more: bool,
) -> str:
    """An id, or nothing for nobody. Carrying on takes the first in reach, if one must be taken."""
    rule, ref = do.select, scope.ref
    assert rule
    reach = "" if rule.within is None else f"within {show(scope(rule.within))} of {centre.name}"
    reach = "in the area" if do.place or do.shape else reach
    options = [Option(who.id, who.name, note="" if who in sure else f"if {reach}") for who in left]
    options.sort(key=lambda option: bool(option.note))
    if ref.mind(scope.me):
        return options[0].id
    if rule.optional or options[0].note:
        options.insert(0, Option("nobody", f"Nobody{' else' * more}"))
    title = f"{_what(scope, do)}: who{' else' * more}{f' {reach}' if reach else ''}?"
    return ref.choose(scope.me, title, options, optional=True).removeprefix("nobody")
