"""The actions of whoever is acting, in groups, with the highlighted one explained."""

from functools import partial
from math import ceil
from typing import NamedTuple

from textual.message import Message

from ...engine import menu
from ..text import Box, Piece, Row, fit, toned, widest, width_of, wrap
from .lines import Lines

_KEY = 4  # Columns for the pointer and the number.
_NARROWEST = 16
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
    return _KEY + widest((one.option.label for one in column if not isinstance(one, str)), 26)


def _share(columns: list[list[_Line]], width: int) -> list[int]:
    wanted = [_natural(column) for column in columns]
    while sum(wanted) > width:
        wanted[wanted.index(max(wanted))] -= 1
    return [one + (width - sum(wanted)) // len(wanted) for one in wanted]


class Actions(Lines):
    class Picked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def draw(self, shown: Menu, width: int, height: int) -> tuple[Box, list[int]]:
        """In as few columns as bring it all into `height`, since wide ones can say more.

        With the box come the actions' places, in the order that it has them.
        """
        box = Box("Actions", tone="key", foot=shown.foot, cursor=0)
        groups = dict(shown.groups)
        order = [one.place for listed in groups.values() for one in listed]
        # Weapons' names need the whole width.
        armed: list[_Line] = (
            [menu.WEAPONS, *groups.pop(menu.WEAPONS)] if menu.WEAPONS in groups else []
        )
        lines: list[_Line] = []
        for name, listed in groups.items():
            lines += [name, *listed]
        across, most = ceil(len(lines) / max(1, height - 3 - len(armed))), width // _NARROWEST
        if across <= most:
            blocks = [_dealt(armed, 1), _dealt(lines, across)]
            box.tail = [[Piece("─" * width, "faint")], *[*self._about(shown, width), [], []][:2]]
        else:  # It must scroll, so those with numbers come first, and groups are left out.
            everything = (one for listed in shown.groups.values() for one in listed)
            keyed = sorted(everything, key=lambda one: (not one.key, len(one.key), one.key))
            order, across = [one.place for one in keyed], max(1, width // (_NARROWEST + 4))
            blocks = [[list[_Line](keyed[n::across]) for n in range(across)]]
        for columns in blocks:
            top = len(box.rows)
            box.rows += [[] for _ in range(max(map(len, columns), default=0))]
            for column, size in zip(columns, _share(columns, width), strict=True):
                names = (
                    min(_natural(column), size, _KEY + 18 if across > 1 or not box.tail else 99)
                    - _KEY
                )
                for y, one in enumerate(column, top):
                    box.rows[y] += self._line(one, shown, names, size, bool(box.tail))
                    if not isinstance(one, str) and one.place == shown.cursor:
                        box.cursor = y
        return box, order

    def _line(self, one: _Line, shown: Menu, names: int, width: int, grouped: bool) -> Row:
        if isinstance(one, str):
            return [*fit([Piece(f"{one} ", "dim bold")], width - 1, "─", "faint"), Piece(" ")]
        option, current = one.option, one.place == shown.cursor
        row = [
            Piece("›" if current else " ", "key bold"),
            Piece(f"{one.key:>2} ", "dim" if option.reason else "key bold"),
            Piece(option.label.ljust(names), "dim" * bool(option.reason)),
        ]
        # A group's name says the price of those in it.
        price = one.price if grouped or option.note.lower() == option.label.lower() else option.note
        notes = [Piece(f"  {price}" * bool(price), "warn"), Piece(f"  {one.weapons}", "bold")]
        if option.reason:
            notes = [Piece("  ✗", "bad"), Piece(f" {option.reason}", "dim")]
        if (
            width - width_of(row + notes[:1]) < min(14, len(notes[1].text) + 1)
            or not notes[1].text.strip()
        ):
            del notes[1]  # Too little of it would show.
        if width_of(row + notes) >= width:  # Lining up gives way, and then the price.
            short = width_of(row + notes) - width + 1
            row[2] = Piece(option.label.ljust(names - short), row[2].tone)
            if width_of(row + notes[:1]) >= width:
                notes = [Piece(" ✗", "bad")] * bool(option.reason and width > width_of(row) + 1)
                if option.reason and not notes:  # With no room after the name, it goes before.
                    row[1] = Piece(f"{one.key:>2}✗" if one.key else " ✗ ", "bad")
        return toned(fit(row + notes, width), "selected" * current, partial(self._pick, one.place))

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
