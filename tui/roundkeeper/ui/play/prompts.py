"""What the question panel shows for each of the engine's questions."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...engine import (
    Act,
    Acting,
    Choosing,
    HitOrMiss,
    Opening,
    Option,
    Reacting,
    Referee,
    Rolling,
    WhoGoes,
    lineup,
    menu,
    plans,
    readout,
    show,
)
from ...engine import commands as c
from .. import lazily
from ..text import Box, Piece, Row, cell, fit, flow, joined, name_cell, widest, wrap
from ..widgets.odds import MOST_NAMED, counted, odds_rows, plan_rows, to_beat
from .offers import chain, reactions
from .play import Play

if TYPE_CHECKING:
    from . import grid, pointing, rolls
else:
    grid, pointing, rolls = (lazily(f".play.{name}") for name in ("grid", "pointing", "rolls"))


def prompt(play: Play, width: int, height: int = 0) -> Box | None:
    question, ref = play.session.question, play.ref
    if isinstance(question, Reacting):
        return reactions(play, question, width, height)
    if isinstance(question, Opening):
        return grid.box(play, width)
    if isinstance(question, WhoGoes):
        return _who_goes(play, width)
    if isinstance(question, Acting):
        return _declaration(play, width) if ref.rules.file.order.declare else None
    if isinstance(question, Choosing) and pointing.offered(play):
        return pointing.box(play, question, width)
    box = Box(question.title, tone="warn")
    if len(lineup.chain(ref)) > 1:
        box.head = [[Piece(chain(ref), "react")]]
    if isinstance(question, HitOrMiss):
        box.title = f"Does {question.title} hit?"
        box.rows = odds_rows(play.prospect(question.act), width)
        box.foot = play.hint_row("hit", "miss")
    elif isinstance(question, Rolling):
        rolls.fill(box, play, question, width)
    elif isinstance(question, Choosing):
        box.cursor = play.cursor or 0
        names = widest((option.label for option in question.options), width // 2)
        for index, option in enumerate(question.options):
            why = (
                Piece(f"✗ {option.reason}", "bad")
                if option.reason
                else Piece(_note(ref, option), "dim")
            )
            row = [Piece(cell(option.label, names) + "  ", "dim" if option.reason else ""), why]
            box.rows.append(play.numbered(row, index, width))
        if play.cursor is not None and (note := question.options[play.cursor].note):
            box.tail = wrap(note, width, "dim")[:2] * (len(note) + names + 5 > width)
        box.foot = play.hint_row("pass")
    return box


def _note(ref: Referee, option: Option) -> str:
    costs = (f"{show(n)} {ref.rules.pool_name(pool)}" for pool, n in option.cost.items())
    return ", ".join(filter(None, [option.note, *costs]))


def _who_goes(play: Play, width: int) -> Box:
    ref, options = play.ref, play.options()
    box = Box(f"Whose {ref.rules.word('turn')} is next?", tone="key")
    able = [option for option in options if not option.reason]
    names = widest((option.label for option in able), 24)
    ranks = [readout.initiative(ref, ref.who(option.id)) for option in able]
    column = names + widest(ranks, 5) + 10 + 2 * bool(ref.field)
    across = max(1, width // column)
    for index, option in enumerate(able):
        who = ref.who(option.id)
        name = Piece(f" {name_cell(who.name, names).rstrip()} ")
        row = [play.badges[who.id], name, Piece(f"({ranks[index]})" * bool(ranks[index]), "dim")]
        if index % across == 0:
            box.rows.append([])
        box.rows[-1] += fit(play.numbered(row, index, column - 1), column)
    box.cursor = (play.cursor or 0) // across
    if not able:
        box.rows = [[Piece("Nobody is in the fight.  ", "dim"), *play.hint_row("add", "out")]]
        return box
    other = next((one.label for one in able[1:] if one.id == play.selected), "")
    hints = [
        play.hint_row("next", text=f"start {able[0].label}"),
        play.hint_row("confirm", text=other) if other and play.cursor is None else [],
        play.hint_row("start-anyone") if len(able) < len(options) or len(able) > 9 else [],
        play.hint_row("initiative"),
    ]
    hints[:1] = [play.running_hints()] if play.due else hints[:1]
    box.foot = flow(filter(None, hints), width - 8)[0] if hints[0] else []
    return box


def _declaration(play: Play, width: int) -> Box:
    ref = play.ref
    turn = ref.fight.turns[-1]
    waiting = menu.planned(ref)
    box = Box(f"{ref.name(turn.who)} {'has declared' if turn.declared else 'declares'}", tone="key")
    items = []
    for part in turn.parts:
        up_next = turn.declared and waiting and waiting[0] is part
        mark = {"done": "✓ ", "cancelled": "✗ "}.get(part.status, "▶ " if up_next else "· ")
        items.append(
            [
                Piece(
                    mark + _briefly(ref, part),
                    "dim" if part.status else "bold" if up_next else "",
                )
            ]
        )
    box.rows = flow(items, width, "   ") or [
        [Piece("Pick its actions by number, in the order it will take them.", "dim")]
    ]
    if turn.declared and waiting:
        coming = play.preview(c.Do())
        why = coming.reason
        box.rows += wrap(f"✗ {why}", width, "bad") if why else odds_rows(coming.first, width)
        box.foot = joined(
            [play.hint_row("confirm", text="carry it out"), play.hint_row("adjust", "cancel-part")]
        )
    elif waiting:
        box.rows += [row for part in waiting for row in _numbers(play, part, width)]
        box.foot = joined(
            [play.hint_row("confirm", text="declare"), play.hint_row("undo", text="take one back")]
        )
    else:
        box.foot = play.hint_row("next", text=f"end the {ref.rules.word('turn')}")
    if play.due:
        box.foot = play.running_hints()
    elif waiting:
        left = play.cached("plan", partial(plans.outcome, ref, ref.who(turn.who)))
        box.tail = plan_rows(left, width)
    return box


def _briefly(ref: Referee, part: Act) -> str:
    """Many weapons are counted, since the rows below name them."""
    if not MOST_NAMED < len(part.weapons) < len(ref.who(part.who).weapons):
        return menu.describe(ref, part)
    return f"{menu.describe(ref, replace(part, weapons=[]))} with {len(part.weapons)} weapons"


def _numbers(play: Play, part: Act, width: int) -> list[Row]:
    """What each roll of a planned attack needs."""
    items = [
        [Piece(f"{one.brief or one.label} ", "dim"), Piece(to_beat(one), "good bold")]
        for one in counted(play.prospect(part).odds)
    ]
    return [[Piece("  "), *row] for row in flow(items, width - 2)]
