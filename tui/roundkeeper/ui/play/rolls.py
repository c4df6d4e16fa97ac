"""The panel for a roll, or for a grid of rolls that belong together."""

import re
from functools import partial

from ...engine import Referee, Rolling, rolling, show
from ...engine import commands as c
from ..text import Box, Piece, Row, cell, fit, widest, wrap
from .play import Play, Rolled

_SHOWN = 4  # Of the rolls that are made, and of those to come.


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _shortened(told: str, width: int) -> str:
    """Where the line is too long, its working goes and its result stays."""
    return told if len(told) <= width else re.sub(r" \([^()]*[a-z][^()]*\)", "", told)


def _grid(play: Play) -> tuple[str, list[Rolled]]:
    """Its name and its rolls so far. A roll of no grid stays in the one that it came up in."""
    name = play.cached("rolls", partial(rolling.ahead, play.ref))[0]
    position = play.session.history.position
    made = [one for one in play.rolled if one.position <= position]
    if not made or made[-1].position != position or name not in ("", made[-1].grid):
        return name, []
    return made[-1].grid, made


def answer(play: Play, question: Rolling, text: str) -> bool:
    return send(play, rolling.answer(play.ref, question, text))


def send(play: Play, command: c.Play) -> bool:
    """A command for the open roll, whose result joins the grid."""
    name, made = _grid(play)
    if not play.send(command):
        return False
    history = play.session.history
    said = [line.text for line in history.log(play.latest or 1) if line.kind == "roll"]
    if play.latest and said:
        told = next((one for one in said if " = " in one), said[-1])
        made.append(Rolled(history.position, name, told))
    elif made:
        made[-1] = made[-1]._replace(position=history.position)
    play.rolled = made if isinstance(play.session.question, Rolling) else []
    return True


def how(ref: Referee, question: Rolling) -> str:
    count, typed = len(question.dice.sides), ref.fight.faces
    if typed:
        return f"So far {show(typed)}. Type {count - len(typed)} more, then ⏎."
    faces = "the face" if count == 1 else f"the {count} faces"
    if question.faces_matter and count > 1 and not question.goal.own:
        return f"Type {faces}, then ⏎."
    total = "" if count == 1 or question.faces_matter else " or their total"
    called = "; =N includes the bonus" * bool(question.dice.bonus or question.goal.adds)
    return f"Type {faces}{total}, then ⏎{called}."


def fill(box: Box, play: Play, question: Rolling, width: int) -> None:
    ref, (name, made) = play.ref, _grid(play)
    coming = play.cached("rolls", partial(rolling.ahead, ref))[1]
    dice = rolling.notation(question)
    whose = f" for {ref.name(question.who)}" if question.who else ""
    box.title = f"Rolls: {name}" if name else f"Roll {dice}{whose}"
    box.rows = [
        fit([Piece(f"· {_shortened(one.told, width - 2)}", "dim")], width) for one in made[-_SHOWN:]
    ]
    box.cursor = len(box.rows)
    titles = [_capital(one.title) for one in coming[:_SHOWN]]
    column = widest([_capital(question.title), *titles], width - 2)
    figures = [
        Piece(f"{dice}  " * bool(name), "bold"),
        Piece(rolling.to_beat(question), "warn bold"),
    ]
    box.rows += _open_row(_capital(question.title), figures, column, width)
    for title, one in zip(titles, coming, strict=False):
        box.rows.append(fit([Piece(f"  {cell(title, column)}  {one.note}", "dim")], width))
    box.rows += [[Piece(f"  and {len(coming) - _SHOWN} more", "dim")]] * (len(coming) > _SHOWN)
    box.tail = [*wrap(how(ref, question), width, "dim"), [Piece("» ", "key bold")]]
    box.foot = play.hint_row("app-rolls", "app-rolls-rest", "pass")


def _open_row(title: str, figures: Row, column: int, width: int) -> list[Row]:
    mark = Piece("› ", "key bold")
    if len(title) <= column and column + 4 + sum(len(one.text) for one in figures) <= width:
        return [[mark, Piece(f"{cell(title, column)}  ", "bold"), *figures]]
    first, *rest = wrap(title, width - 2, "bold")
    told = "".join(one.text for one in figures)
    rest += wrap(told, width - 2, "warn bold") if told else []
    return [[mark, *first], *([Piece("  "), *row] for row in rest)]
