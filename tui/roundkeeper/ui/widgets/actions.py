"""The actions of whoever is acting, in groups, with the highlighted one explained."""

from functools import partial
from math import ceil
from typing import NamedTuple

from textual.message import Message

from ...engine import menu
from ..text import Box, Piece, Row, cell, fit, flow, toned, widest, width_of, wrap
from .lines import Lines

_KEY = 4  # Columns for the pointer and the number.
_NARROWEST = 16
_LEAST_SAID = 12
_RUNS_ON = 44  # The least width for that.
_Line = menu.Listed | str  # An action, or the name of a group.


class Menu(NamedTuple):
    groups: dict[str, list[menu.Listed]]
    cursor: int | None
    foot: Row


def _dealt(lines: list[_Line], across: int) -> list[list[_Line]]:
    """Down one column and then the next. A group's name is never left at the foot of one."""
    columns, left = list[list[_Line]](), lines
    while left:
        count = ceil(len(left) / (across - len(columns)))
        count += isinstance(left[count - 1], str)
        if count < len(left) and all(isinstance(one, str) for one in left[count + 1 : count + 2]):
            count += not isinstance(left[count], str)  # Nor is its last action left over.
        columns.append(left[:count])
        left = left[count:]
    return columns


def _natural(column: list[_Line]) -> int:
    return _KEY + 1 + widest((one.option.label for one in column if not isinstance(one, str)), 28)


def _share(columns: list[list[_Line]], width: int) -> list[int]:
    wanted = [min(_natural(column), width // len(columns)) for column in columns]
    if sum(whole := list(map(_natural, columns))) <= width:
        wanted = whole
    return [one + (width - sum(wanted)) // len(wanted) for one in wanted]


class Actions(Lines):
    class Picked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def draw(self, shown: Menu, width: int, height: int) -> tuple[Box, list[int]]:
        """In columns if whole names then fit, or else run on by group, or else as a long list.

        With the box come the actions' places, in the order that it has them.
        """
        box = Box("Actions", tone="key", foot=shown.foot, cursor=0)
        box.tail = [[Piece("─" * width, "faint")], *[*self._about(shown, width), [], []][:2]]
        everything = [one for listed in shown.groups.values() for one in listed]
        lines: list[_Line] = []
        for name, listed in shown.groups.items():
            lines += [name, *listed]
        armed = len(shown.groups.get(menu.WEAPONS, ()))
        armed += bool(armed)  # Weapons' names need the whole width.
        across = ceil((len(lines) - armed) / max(1, height - 3 - armed))
        columns = _dealt(lines[armed:], min(across, width // _NARROWEST + 1))
        if len(columns) >= across and sum(map(_natural, columns)) <= width:
            self._columns(box, _dealt(lines[:armed], 1), shown, width)
            self._columns(box, columns, shown, width)
        elif len(run_on := self._run_on(shown, width)) + 3 <= height:
            box.rows = run_on
        elif width >= _RUNS_ON and height >= 9:  # Those that are refused and have no number go.
            kept = {
                name: [one for one in listed if one.key or not one.option.reason]
                for name, listed in shown.groups.items()
            }
            everything = [one for listed in kept.values() for one in listed]
            box.rows = self._run_on(shown._replace(groups=kept), width)
            box.tail *= len(box.rows) + 3 <= height
            pointed = (y for y, row in enumerate(box.rows) if any(one.text == "›" for one in row))
            box.cursor = next(pointed, 0)
        else:  # It must scroll, so those with numbers come first, and groups are left out.
            everything.sort(key=lambda one: (not one.key, len(one.key), one.key))
            across, box.tail = max(1, width // (_NARROWEST + 6)), []
            self._columns(box, [list(everything[n::across]) for n in range(across)], shown, width)
        return box, [one.place for one in everything]

    def _columns(self, box: Box, columns: list[list[_Line]], shown: Menu, width: int) -> None:
        top = len(box.rows)
        box.rows += [[] for _ in range(max(map(len, columns), default=0))]
        for column, size in zip(columns, _share(columns, width), strict=True):
            names = min(_natural(column) - 1, size, _KEY + (18 if columns[1:] else 99)) - _KEY
            for y, one in enumerate(column, top):
                box.rows[y] += self._line(one, shown, names, size, bool(box.tail))
                if not isinstance(one, str) and one.place == shown.cursor:
                    box.cursor = y

    def _run_on(self, shown: Menu, width: int) -> list[Row]:
        """Each group's actions one after another, beside its name."""
        rows, indent = list[Row](), widest(shown.groups, 10) + 1
        for name, listed in shown.groups.items():
            if name == menu.WEAPONS:
                names = widest((one.option.label for one in listed), 18)
                lines = [self._line(one, shown, names, width - indent, True) for one in listed]
            else:
                lines = flow(
                    (self._brief(one, shown, width - indent) for one in listed), width - indent, " "
                )
            for n, line in enumerate(lines):
                rows.append([Piece(cell(name * (n == 0), indent), "dim bold"), *line])
        return rows

    def _brief(self, one: menu.Listed, shown: Menu, most: int) -> Row:
        refused, current = bool(one.option.reason), one.place == shown.cursor
        row = [
            Piece("›" if current else " ", "key bold"),
            Piece(f"{one.key or '·'} ", "dim" if refused or not one.key else "key bold"),
            Piece(one.option.label, "dim" * refused),
            Piece(" ✗" * refused, "bad"),
        ]
        row = fit(row, min(most, width_of(row)))
        return toned(row, "selected" * current, partial(self._pick, one.place))

    def _line(self, one: _Line, shown: Menu, names: int, width: int, grouped: bool) -> Row:
        if isinstance(one, str):
            return [*fit([Piece(f"{one} ", "dim bold")], width - 1, "─", "faint"), Piece(" ")]
        option, current = one.option, one.place == shown.cursor
        row = [
            Piece("›" if current else " ", "key bold"),
            Piece(f"{one.key:>2} ", "dim" if option.reason else "key bold"),
            Piece(option.label, "dim" * bool(option.reason)),
        ]
        # A group's name says the price of those in it.
        price = one.price if grouped or option.note.lower() == option.label.lower() else option.note
        notes = [Piece(price, "warn"), Piece(one.weapons, "bold")]
        notes = [Piece(f"  {note.text}", note.tone) for note in notes if note.text]
        if option.reason:
            notes = [Piece(" ✗", "bad"), Piece(f" {option.reason}", "dim")]
            names += 1
        spare = width - 1 - width_of(row)
        while notes and width_of(notes[:-1]) + min(width_of(notes[-1:]), _LEAST_SAID) > spare:
            notes.pop()  # Too little of it would show.
        if option.reason and not notes:  # With no room after the name, the cross goes before.
            row[1] = Piece(f"{one.key:>2}✗" if one.key else " ✗ ", "bad")
        row.append(Piece(" " * min(names - width_of(row[2:]), spare - width_of(notes))))
        line = [*fit(row + notes, width - 1), Piece(" ")]
        return toned(line, "selected" * current, partial(self._pick, one.place))

    def _about(self, shown: Menu, width: int) -> list[Row]:
        everything = [one for listed in shown.groups.values() for one in listed]
        one = next((one for one in everything if one.place == shown.cursor), None)
        if one is None:
            more = "For 01, press 0 and then 1." * any(len(one.key) > 1 for one in everything)
            return [[Piece(told, "dim")] for told in ("Press a number, or click an action.", more)]
        option = one.option
        why = f"✗ {option.reason}. " * bool(option.reason)
        return wrap(
            f"{why}{option.label} ({option.note}): {one.about}", width, "bad" if why else ""
        )

    def _pick(self, index: int) -> None:
        self.post_message(self.Picked(index))
