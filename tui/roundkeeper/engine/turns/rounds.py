"""A round: its opening rolls, one turn after another, and its end."""

from typing import NotRequired, TypedDict

from msgspec.structs import replace

from ..base import dice
from ..base.text import show, tidy
from ..combat import results
from ..effects import lasting, modifiers, pools
from ..maps import sites
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..state.fight import Combatant, Step
from ..state.questions import Ask, Cell, Opening, WhoGoes
from . import order


class Grid(TypedDict):
    waiting: list[list[str]]  # The cells still to fill, each a combatant and a stat.
    stated: NotRequired[bool]  # The table gives these, so faces typed ahead are for later rolls.
    variants: NotRequired[dict[str, int]]  # By "combatant stat", where the usual is not kept.


def _for_everyone(ref: Referee, event: str) -> list[Step]:
    kinds = [steps.triggers] * (event in ref.triggered) + [steps.window] * (event in ref.offered)
    everyone = ref.fighting() if kinds else []
    return [kind(who.id, data={"event": event, "by": who.id}) for who in everyone for kind in kinds]


@step("round.start")
def _start(ref: Referee, at: Step) -> None:
    fight = ref.fight
    fight.round += 1
    for paragraph in filter(None, fight.briefing.splitlines()) if fight.round == 1 else ():
        ref.log(paragraph, "journal")
    ref.log(f"{ref.rules.word('round').capitalize()} {fight.round}", "round")
    for who in fight.combatants:
        who.turns_this_round = 0
        pools.refresh(ref, who, "round-start")
        if who.arrives == fight.round:
            ref.log(f"{who.name} arrives.", "turn")
    results.review(ref)
    rollers = [who for who in ref.fighting() if _rolls_now(ref, who)]
    rolls = opening(ref, rollers, stated=fight.round == 1 and len(rollers) < len(ref.fighting()))
    first = sites.scenario_steps(ref, "start")
    twists = [steps.twists_spread(), steps.twists_begin()] if fight.twists else []
    ref.push(*first, *_for_everyone(ref, "round-start"), *rolls, *twists, _turns())


def _rolls_now(ref: Referee, who: Combatant) -> bool:
    file = ref.rules.file
    if ref.fight.round > max(1, who.arrives):
        return not file.order.once
    # With dice off, whoever the encounter gives first values need not be asked for them.
    given = any(who.stats[stat] != file.stats[stat].default for stat in file.order.opening)
    return not given or ref.dice_mode(who) != "off" or (ref.fight.round > 1 and not file.order.once)


@step("round.turns")
def _turns(ref: Referee, at: Step) -> None:
    options = order.candidates(ref)
    # With nobody able to go, rounds would spin for ever.
    if options or not any(
        who.turns_this_round or who.arrives > ref.fight.round for who in ref.fight.combatants
    ):
        raise Ask(WhoGoes(title="Who goes next?", options=options))
    ref.push(*_for_everyone(ref, "round-end"), *sites.scenario_steps(ref, "score"), _end())
    if ref.fight.twists:
        ref.push(steps.twists_strike())


@step("round.end")
def _end(ref: Referee, at: Step) -> None:
    results.score_holds(ref)
    lasting.expire(ref, "round-end", ref.fight.round)


def opening(ref: Referee, rollers: list[Combatant], stated: bool = False) -> list[Step]:
    rollers = [who for who in rollers if order.takes_turns(who)]
    cells = [[who.id, stat] for stat in ref.rules.file.order.opening for who in rollers]
    data = Grid(waiting=cells, stated=True) if stated else Grid(waiting=cells)
    return [grid(data=data)] if cells else []


def cells_waiting(at: Step) -> list[list[str]]:
    """Those of a step that is the opening grid. Taking one out leaves it unasked."""
    return data["waiting"] if (data := grid.read(at)) else []


@step("round.opening", Grid)
def grid(ref: Referee, at: Step, data: Grid) -> None:
    """Each cell leaves `waiting` as it is filled, so running this again rolls nothing twice."""
    waiting = data["waiting"]
    in_line = True  # Typed faces serve the cells in order.
    for cell in waiting[:]:
        who = ref.find(cell[0])
        if who is None or not ref.present(who) or cell[1] not in ref.rules.file.order.opening:
            waiting.remove(cell)
            continue
        mode = ref.dice_mode(who)
        ahead = bool(ref.fight.faces) and "stated" not in data
        tried = mode == "auto" or (in_line and (mode == "typed" or ahead))
        if tried and roll_cell(ref, who, cell[1], by_app=mode == "auto"):
            waiting.remove(cell)
        elif tried:
            in_line = False
    if waiting:
        cells = [
            Cell(who.id, stat, _formula(ref, who, stat), [who.id, stat] in waiting)
            for stat in ref.rules.file.order.opening
            for who in filter(order.takes_turns, ref.fighting())
        ]
        title = f"{ref.rules.word('round').capitalize()} {ref.fight.round} opens"
        ref.ask(Opening(title=title, cells=cells, optional=True))


def _formula(ref: Referee, who: Combatant, stat: str) -> str:
    bonus = modifiers.total(modifiers.applying(Scope(ref, who), stat))
    return str(dice.parse(f"{dice_for(ref, who, stat)}+{show(bonus)}"))


def variant_of(ref: Referee, who: Combatant, stat: str) -> int | None:
    data = grid.read(ref.running)
    return data["variants"].get(f"{who.id} {stat}") if data and "variants" in data else None


def vary(at: Step, who: Combatant, stat: str, variant: int) -> None:
    if data := grid.read(at):
        data.setdefault("variants", {})[f"{who.id} {stat}"] = variant


def dice_for(ref: Referee, who: Combatant, stat: str, variant: int | None = None) -> dice.Dice:
    roll = ref.rules.file.rolls[stat]
    variant = variant_of(ref, who, stat) if variant is None else variant
    if variant is not None and roll.varies:
        who = replace(who, stats=who.stats | {roll.varies: variant})
    return dice.parse(Scope(ref, who).fill(roll.dice))


def roll_cell(ref: Referee, who: Combatant, stat: str, by_app: bool) -> bool:
    rolled = ref.throw(dice_for(ref, who, stat), by_app)
    if rolled is not None:
        fill_cell(ref, who, stat, rolled)
    return rolled is not None


def call_cell(ref: Referee, who: Combatant, stat: str, total: float) -> None:
    """The result as it is called out, whatever the dice could show."""
    bonus = modifiers.total(modifiers.applying(Scope(ref, who), stat))
    fill_cell(ref, who, stat, dice.Rolled(dice_for(ref, who, stat), (), total - bonus))


def fill_cell(ref: Referee, who: Combatant, stat: str, rolled: dice.Rolled) -> None:
    file, scope = ref.rules.file, Scope(ref, who)
    roll = file.rolls[stat]
    applied = modifiers.applying(scope, stat)
    total = tidy(rolled.total + modifiers.total(applied))
    value = total if roll.least is None else max(total, tidy(roll.least))
    who.stats[stat] = value
    if stat in who.max:
        who.max[stat] = value
        pools.note_total(who, stat, None)
    if file.order.tiebreak and stat == file.order.opening[0]:
        who.stats[file.order.tiebreak] = dice.face(
            ref.fight.seed + ref.fight.round, int(who.id[1:]), 1000
        )
    if not ref.unattended:
        working = ", ".join([*([str(rolled)] if rolled.dice.sides else []), *map(str, applied)])
        floor = f", raised to {show(value)}" if value != total else ""
        what = f"{who.name}, {ref.rules.stat_name(stat)} {show(total)}{floor}"
        ref.log(f"{what}: {working or 'no roll'}.", "roll", secret=file.order.secret)
    ref.push(*modifiers.use(ref, applied))
