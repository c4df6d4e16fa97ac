"""The grid that opens a round: everyone's initiative and the like, prefilled."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine import Cell, Opening, show, whole
from ...engine import commands as c
from ..drawing import Box, Piece, Row, cell, fit, hint, joined, name_cell, toned, widest
from ..entry import Field
from ..maps.tokens import side_marks
from .log import log_rows

if TYPE_CHECKING:
    from .page import FightPage


class Grid:
    def __init__(self, page: FightPage) -> None:
        self.page = page
        self.field: Field | None = None
        self.at = 0
        self._round = 0

    @property
    def cells(self) -> list[Cell]:
        """Row by row, as the table calls them out."""
        question, ref = self.page.session.question, self.page.ref
        assert isinstance(question, Opening)
        place = {who.id: index for index, who in enumerate(ref.fight.combatants)}
        return sorted(question.cells, key=lambda one: place[one.who])

    def settle(self) -> None:
        """After any change, rest on the next cell that is waiting."""
        if not isinstance(self.page.session.question, Opening):
            self.at, self.field = 0, None
            return
        if self._round != self.page.ref.fight.round:
            self.at, self._round = 0, self.page.ref.fight.round
        waiting = [index for index, one in enumerate(self.cells) if one.waiting] or [0]
        self.go(next((index for index in waiting if index >= self.at), waiting[0]))

    def key(self, key: str) -> bool:
        """False for keys that the fight page should take."""
        cells = self.cells
        across = len({one.stat for one in cells})
        moves = {
            "up": -across,
            "k": -across,
            "down": across,
            "j": across,
            "left": -1,
            "right": 1,
            "tab": 1,
            "shift+tab": -1,
        }
        if self.field and key in ("enter", "tab", "up", "down"):
            self._fill(cells, self.field.text.strip())
        elif self.field and key == "escape":
            self.field = None
        elif self.field:
            self.field.key(key)
        elif key in tuple("0123456789-="):
            self.field = Field(key, replace=False)
        elif key in moves:
            self.go((self.at + moves[key]) % len(cells))
        elif key == "enter":
            self.page.send(c.Pass())
        else:
            return False
        return True

    def go(self, index: int) -> None:
        self.at, self.field = index, None
        self.page.selected = self.cells[index].who

    def _fill(self, cells: list[Cell], text: str) -> None:
        page, here = self.page, cells[self.at]
        self.field = None
        if not text:
            return
        if (
            text.startswith("=")
            or page.ref.dice_mode(page.ref.who(here.who)) == "off"
            or not here.waiting
        ):
            page.send(c.Set(here.who, here.stat, text.removeprefix("=")))
        else:
            faces = [whole(word, "a face") for word in text.replace(",", " ").split()]
            page.send(c.FillCell(here.who, here.stat, faces))

    def draw(self, width: int, height: int) -> list[Row]:
        page, ref, cells = self.page, self.page.ref, self.cells
        stats = list(dict.fromkeys(one.stat for one in cells))
        names = widest((ref.name(one.who) for one in cells), 24)
        column = min(30, (width - names - 10) // len(stats))
        marks = side_marks(ref, ref.fight.combatants)
        box = Box(page.session.question.title, tone="key", cursor=self.at // len(stats))
        box.head = [
            [
                Piece(
                    " " * (names + 5)
                    + "".join(cell(ref.rules.stat_name(s), column) for s in stats),
                    "dim",
                )
            ]
        ]
        for index, one in enumerate(cells):
            who, current = ref.who(one.who), index == self.at
            if one.stat == stats[0]:
                box.rows.append([marks[who.side], Piece(f" {name_cell(who.name, names)}  ")])
            value = (
                self.field.row(column)
                if current and self.field
                else [Piece(f"{show(who.stats[one.stat]):>4}", "bold")]
            )
            after = Piece(f"  {one.roll}", "dim") if one.waiting else Piece("  ✓", "good")
            if one.waiting and ref.dice_mode(who) == "typed":
                after = Piece(f"  roll {one.roll}", "warn")
            row = fit([Piece("›" if current else " ", "key"), *value, after], column)
            box.rows[-1] += toned(row, "selected" if current else "", partial(self.go, index))
        typed = ref.dice_mode(ref.who(cells[self.at].who)) == "typed"
        how = (
            "Type the faces or the dice's total, then ⏎; =12 sets the result."
            if typed
            else "Type a new value, then ⏎."
        )
        box.tail = [[], [Piece(how, "dim")]]
        accept = hint("⏎", "go on with these", partial(page.send, c.Pass()))
        box.foot = joined(
            [
                accept,
                page.hint_row("app-rolls", text="roll for the enemies"),
                page.hint_row("app-rolls-rest", text="for all"),
            ]
        )
        rows = box.draw(width, min(box.height, height))
        room = height - len(rows)
        log = log_rows(page.session.history.log(room), width - 2)[-room:] if room else []
        return rows + [[Piece(" "), *row] for row in [*log, *[[]] * room][:room]]
