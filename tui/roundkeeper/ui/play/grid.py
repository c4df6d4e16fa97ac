"""The grid that opens a round: everyone's initiative and the like, prefilled."""

from functools import partial

from ...engine import commands as c
from ...engine import show, whole
from ..text import Box, Piece, cell, fit, hint, joined, name_cell, toned, widest, wrap
from ..widgets.tokens import side_marks
from .play import Play
from .typing import Typing


def key(play: Play, key: str) -> bool:
    """False for keys that the fight should take."""
    cells = play.cells
    across = len({one.stat for one in cells})
    moves = {"up": -across, "k": -across, "down": across, "j": across}
    moves |= {"left": -1, "right": 1, "tab": 1, "shift+tab": -1}
    if key in tuple("0123456789-="):
        here, ends = cells[play.cell], ("enter", "tab", "up", "down")
        label = f"{play.ref.name(here.who)}, {play.ref.rules.stat_name(here.stat)}"
        Typing(play, partial(box, play), label, partial(_fill, play), key, ends=ends).open()
    elif key in moves:
        play.go_to_cell((play.cell + moves[key]) % len(cells))
    elif key == "enter":
        _go_on(play)
    else:
        return False
    return True


def _go_on(play: Play) -> None:
    ref = play.ref
    waiting = (ref.who(one.who) for one in play.cells if one.waiting)
    unrolled = dict.fromkeys(who.name for who in waiting if ref.dice_mode(who) == "typed")
    if play.send(c.Pass()) and unrolled:
        play.shell.say(f"Not rolled, so as before: {', '.join(unrolled)}.  ", "warn")
        play.shell.message += play.hint_row("undo", text="go back")


def _fill(play: Play, text: str) -> None:
    here = play.cells[play.cell]
    if not text:
        return
    if (
        text.startswith("=")
        or not here.waiting
        or play.ref.dice_mode(play.ref.who(here.who)) == "off"
    ):
        play.send(c.Set(here.who, here.stat, text.removeprefix("=")))
    else:
        faces = [whole(word, "a face") for word in text.replace(",", " ").split()]
        play.send(c.FillCell(here.who, here.stat, faces))


def box(play: Play, width: int) -> Box:
    ref, cells = play.ref, play.cells
    stats = list(dict.fromkeys(one.stat for one in cells))
    names = widest((ref.name(one.who) for one in cells), 24)
    column = min(30, (width - names - 10) // len(stats))
    marks = side_marks(ref, ref.fight.combatants)
    box = Box(play.session.question.title, tone="key", cursor=play.cell // len(stats))
    box.head = [
        [
            Piece(
                " " * (names + 5) + "".join(cell(ref.rules.stat_name(s), column) for s in stats),
                "dim",
            )
        ]
    ]
    for index, one in enumerate(cells):
        who, current = ref.who(one.who), index == play.cell
        if one.stat == stats[0]:
            box.rows.append([marks[who.side], Piece(f" {name_cell(who.name, names)}  ")])
        value = [Piece(f"{show(who.stats[one.stat]):>4}", "bold")]
        after = Piece(f"  {one.roll}", "dim") if one.waiting else Piece("  ✓", "good")
        if one.waiting and ref.dice_mode(who) == "typed":
            after = Piece(f"  roll {one.roll}", "warn")
        row = fit([Piece("›" if current else " ", "key"), *value, after], column)
        box.rows[-1] += toned(row, "selected" if current else "", partial(play.go_to_cell, index))
    typed = ref.dice_mode(ref.who(cells[play.cell].who)) == "typed"
    how = (
        "Type the faces or the dice's total, then ⏎; =12 sets the result."
        if typed
        else "Type a new value, then ⏎."
    )
    box.tail = [*wrap(how, width, "dim"), [Piece("» ", "key bold")]]
    accept = hint("⏎", "go on", partial(_go_on, play))
    box.foot = joined(
        [
            accept,
            play.hint_row("app-rolls", text="roll for the enemies"),
            play.hint_row("app-rolls-rest", text="for all"),
        ]
    )
    return box
