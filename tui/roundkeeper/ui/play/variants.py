"""Choosing among a roll's variants, beside the spread and the chances of each.

It is done at the roll or, where the table is asked for none, with the action or the reaction.
"""

from collections.abc import Callable
from functools import partial
from itertools import chain

from ...engine import Offer, Opening, Reacting, Rolling, rolling, show
from ...engine import commands as c
from ..text import Box, Piece, Row, cell, flow, hint, joined, widest
from . import rolls
from .intent import Intent
from .offers import offer_label
from .play import Panel, Play
from .taking import Taking
from .typing import Typing

_STEPS = ({"[": -1, "]": 1}, {"{": -1, "}": 1})  # For an act's first roll, and for its second.
_NONE = "\\"
_DIRECT = {_NONE: 0} | {f"f{number}": number for number in range(1, 10)}
_SPREAD = "spread"
_MOST_SHOWN = 8
_ROOMY = 30  # From this height an action's table is shown unasked.
_CRAMPED = 24
_MOST_LINES = 8  # Of offers and their figures, where there is not that room.
Variants = rolling.Variants
Take = Callable[[int], object]
Lines = Callable[[int], list[tuple[str, str]]]  # A variant's figures, each with its name.


def _percent(chance: float) -> str:
    """Never 0% or 100% unless it is certain."""
    rounded = round(chance * 100)
    if chance in (0, 1) or 0 < rounded < 100:
        return f"{rounded}%"
    return ">99%" if rounded else "<1%"


def _lines(play: Play, name: str, one: Variants, number: int) -> list[tuple[str, str]]:
    def worked_out() -> list[tuple[str, str]]:
        low, high, chances = one.of(number)
        spread = show(low) if low == high else f"{show(low)}…{show(high)}"
        return [*((name, _percent(chance)) for name, chance in chances.items()), (_SPREAD, spread)]

    return play.cached(f"variant {name} {number}", worked_out)


def _table(one: Variants, lines: Lines, take: Take, width: int, title: str = "") -> list[Row]:
    """Columns for none and for the variants near the one taken, under a row of their numbers."""
    names = [f"{title} {one.unit}".strip(), *(name for name, _ in lines(one.now))]
    lead = widest(names, width // 2)
    first = max(0, min(one.now + 2 - _MOST_SHOWN, one.most + 1 - _MOST_SHOWN))
    near = [0, *range(first + 1, max(one.now, min(one.most, first + _MOST_SHOWN - 1)) + 1)]
    columns = {
        n: [f"[{n}]" if n == one.now else str(n), *(text for _, text in lines(n))] for n in near
    }
    widths = {n: widest([f"[{n}]", *texts], 14) + 2 for n, texts in columns.items()}
    if lead + len(widths) * (even := max(widths.values())) <= width:
        widths = dict.fromkeys(widths, even)
    while len(widths) > 1 and lead + sum(widths.values()) > width:
        del widths[max(widths, key=lambda n: abs(n - one.now - 0.25) if n else 0.5)]
    rows = []
    for place, name in enumerate(names):
        tone = "key bold" if place == 0 else "" if name == _SPREAD else "good"
        rows.append([Piece(cell(name, lead), "dim")])
        for n, wide in widths.items():
            marked = f"{tone} bold selected" if n == one.now else tone
            rows[-1].append(Piece(f"{columns[n][place]} ".rjust(wide), marked, partial(take, n)))
    return rows


def _cramped(play: Play) -> bool:
    """The question has room for a table, and for little else."""
    return play.shell.size.height < (_ROOMY if play.shows_map else _CRAMPED)


def _wanted(one: Variants, key: str, place: int = 0) -> int | None:
    if key in _STEPS[place]:
        return max(0, min(one.most, one.now + _STEPS[place][key]))
    return min(one.most, _DIRECT[key]) if key in _DIRECT and not place else None


def _hint(unit: str, place: int = 0) -> Row:
    return hint(" ".join(_STEPS[place]), unit)


# At the roll


def _cell(play: Play) -> tuple[str, ...]:
    cells = play.cells
    return (cells[play.cell].who, cells[play.cell].stat) if cells else ()


def _open(play: Play) -> Variants | None:
    if not isinstance(play.session.question, Rolling | Opening):
        return None
    where = _cell(play)
    if where and play.ref.dice_mode(play.ref.who(where[0])) != "typed":
        return None
    return play.cached(f"variants {where}", partial(rolling.variants, play.ref, *where))


def _vary(play: Play, number: int) -> None:
    """The rolls already shown in its grid stay there."""
    if (one := _open(play)) and number != one.now and not play.panel:
        rolls.send(play, c.Vary(number, *_cell(play)))


# With an action


def _ahead(play: Play, intent: Intent) -> list[Variants]:
    preview = intent.preview()
    if not preview.prospects:
        return []
    one = preview.first
    found = partial(rolling.variants_ahead, one.scope.ref, one.act)
    return play.cached(f"variants {intent.asked()}", found)[: len(_STEPS)]


def _set(panel: Taking, one: Variants, number: int) -> None:
    panel.intent.part.values[one.parameter] = number


def _with_action(play: Play, panel: Taking, box: Box, width: int) -> None:
    """One roll's table at a time: the second's only once its number has been changed last."""
    intent = panel.intent
    if not (found := _ahead(play, intent)):
        return
    hints = [
        _hint(f"{one.roll.split()[0]} " * bool(found[1:]) + one.unit, place)
        for place, one in enumerate(found)
    ]
    box.foot = joined([box.foot, hints[0], hint(_NONE, "none"), *hints[1:]])
    changed = [one for id in intent.part.values for one in found if one.parameter == id]
    roomy = play.shell.size.height >= _ROOMY
    unasked = rolling.unasked(play.ref, intent.who, found[0])
    if changed or not intent.targets or (unasked and roomy):
        one = changed[-1] if changed else found[0]
        lines = partial(_lines, play, f"{intent.asked()} {one.parameter}", one)
        rows = _table(one, lines, partial(_set, panel, one), width, one.roll)
        box.tail = [*box.tail * (roomy or not intent.preview().legal), *rows]
        if intent.targets and _cramped(play):
            box.head, box.rows, box.cursor = [], _targets(play, intent, width), None


def _targets(play: Play, intent: Intent, width: int) -> list[Row]:
    """Only their numbers and names, from the highlighted one if they take more than a line."""
    named = []
    for place, id in enumerate(intent.targets):
        pick, tone = partial(intent.pick, place), "selected" * (place == intent.cursor)
        number = "›" * bool(tone) + f"{place + 1} " * (place < 9)
        named.append([Piece(number, f"key {tone}", pick), Piece(play.ref.name(id), tone, pick)])
    lines = flow(named, width)
    return flow(named[intent.cursor :], width)[:1] if lines[1:] else lines


# With a reaction


def _offered(play: Play) -> list[tuple[int, Offer, Variants]]:
    """The numbered offers that have variants, each with its place."""
    return [
        (place, offer, one)
        for place, offer in enumerate(play.offers(9))
        for one in play.cached(
            f"variants {id(offer.act)}", partial(rolling.variants_ahead, play.ref, offer.act)
        )[:1]
    ]


class Answering(Panel):
    """The offers again, with each one's chances for every variant."""

    def __init__(self, play: Play, now: int) -> None:
        super().__init__(play)
        self.now = now

    def _show(self, number: int) -> None:
        self.now = number

    def _take(self, place: int) -> None:
        for at, offer, one in _offered(self.play):
            if at == place:
                act, part = offer.act, c.Part(offer.act.action, values={one.parameter: self.now})
                self.close()
                intent = Intent(self.play, act.who, part, partial(c.React, act.who), act)
                Taking(intent).begin(aim=not act.targets)

    def key(self, key: str) -> None:
        found = _offered(self.play)
        if key in ("escape", "backspace") or not found:
            self.close()
        elif key == "space":
            self.close()
            self.play.run("pass")
        elif key in tuple("123456789"):
            self._take(int(key) - 1)
        elif (number := _wanted(found[0][2]._replace(now=self.now), key)) is not None:
            self.now = number

    def box(self, width: int) -> Box:
        play, found = self.play, _offered(self.play)
        if not found:
            return Box(f"React? {play.session.question.title}", tone="react")
        _, offer, first = found[0]
        box = Box(f"React with how many {first.unit}?", tone="react")
        box.aside = [Piece(offer.why, "dim")]
        each: list[Lines] = [partial(_lines, play, str(id(o.act)), one) for _, o, one in found]
        several = len({offer.act.who for _, offer, _ in found}) > 1
        labels = [
            [
                offer_label(play.ref, offer),
                play.offered(offer).price + f", {play.ref.name(offer.act.who)}" * several,
            ]
            for _, offer, _ in found
        ]
        room, spreads = widest(chain(*labels), width // 3), [""] * len(found)
        most = _MOST_LINES // 2 if _cramped(play) else _MOST_LINES
        if play.shell.size.height < _ROOMY and sum(len(one(self.now)) for one in each) > most:
            # A line for each, with the spread of the count that is taken.
            spreads = [f" {lines(self.now)[-1][1]}" for lines in each]
            each = [partial(lambda lines, number: lines(number)[:1], lines) for lines in each]
        lead = 3 + room + (wide := widest(spreads, width))
        head, *rows = _table(
            first._replace(now=self.now),
            lambda number: [line for lines in each for line in lines(number)],
            self._show,
            width - lead,
        )
        box.head, figures = [[Piece(" " * lead), *head]], iter(rows)
        for (place, *_), words, spread, lines in zip(found, labels, spreads, each, strict=True):
            take = partial(self._take, place)
            for n, _ in enumerate(lines(self.now)):
                digit = Piece("  " if n else f"{place + 1} ", "key", take)
                said = Piece(cell("".join(words[n : n + 1]), room), "warn" if n else "react", take)
                box.rows.append([digit, said, Piece(f"{spread:>{wide}} "), *next(figures)])
        return box

    def hints(self) -> list[tuple[str, str]]:
        counts = [("[", "fewer"), ("]", "more"), (_NONE, "none")]
        return [("1-9", "react"), *counts, ("space", "pass"), ("escape", "back")]


# What the screen calls


def key(play: Play, key: str) -> bool:
    """False for a key that is not one of these, or that the user has given to a command."""
    panel = play.panel
    if key in play.keys or not any(key in keys for keys in (*_STEPS, _DIRECT)):
        return False
    if isinstance(panel, Taking):
        for place, one in enumerate(_ahead(play, panel.intent)):
            if (number := _wanted(one, key, place)) is not None:
                panel.intent.part.values.pop(one.parameter, None)  # The last changed is shown.
                _set(panel, one, number)
                return True
    elif panel is None and (open_ := _open(play)):
        if (number := _wanted(open_, key)) is not None:
            _vary(play, number)
            return True
    elif panel is None:
        for _, _, one in _offered(play)[:1]:
            if (number := _wanted(one, key)) is not None:
                Answering(play, number).open()
                return True
    return False


def beside(play: Play, box: Box | None, width: int) -> Box | None:
    """Add the table, or the way to it, to what the question panel shows."""
    panel = play.panel
    if box is None:
        return None
    if isinstance(panel, Taking):
        _with_action(play, panel, box, width)
    elif (panel is None or isinstance(panel, Typing)) and (one := _open(play)):
        lines = partial(_lines, play, f"open {_cell(play)}", one)
        table = _table(one, lines, partial(_vary, play), width)
        if _cramped(play) and isinstance(asked := play.session.question, Rolling):
            box.title = f"{asked.title[:1].upper()}{asked.title[1:]} {rolling.notation(asked)}"
            box.aside = [Piece(rolling.to_beat(asked), "warn bold")]
            box.rows, box.tail = [*table, *box.tail[:-1]], box.tail[-1:]
            box.head, box.cursor = [], 0
        else:
            box.tail = [*table, *box.tail]
        none = hint(_NONE, "none", partial(_vary, play, 0))
        box.foot = joined([hint("[ ] F1-9", one.unit), none, box.foot]) if box.foot else []
    elif panel is None and isinstance(play.session.question, Reacting):
        for _, offer, one in _offered(play):
            if rolling.unasked(play.ref, offer.act.who, one):
                box.foot = joined([_hint(one.unit), box.foot])
                break
    return box
