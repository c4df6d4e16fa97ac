"""The oracle's panel: a yes-or-no question at some odds, a draw from a table, or a note."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine import commands as c
from ...engine import title
from ..drawing import Box, Piece
from ..entry import Entry
from ..picker import Item, Picker

if TYPE_CHECKING:
    from .page import FightPage


class Oracle(Picker):
    """What is typed is the question or the note, and narrows nothing."""

    def __init__(self, page: FightPage) -> None:
        from ...solo import oracle  # Most fights never need it.

        self.fight, known = page, oracle.load()

        def ask(odds: str) -> None:
            self._tell(oracle.ask(known, page.ref.fight, self.query, odds))

        def draw(table: str) -> None:
            self._tell(oracle.draw(known, page.ref.fight, table))

        odds = sorted(known.odds, key=lambda id: -known.odds[id])
        items = [Item(title(id), partial(ask, id), f"yes {5 * known.odds[id]}%") for id in odds]
        items.append(Item("Note", self._note, "write it in the journal", "key"))
        items += [
            Item(f"Draw: {title(id).lower()}", partial(draw, id), table.about)
            for id, table in known.tables.items()
        ]
        super().__init__("Oracle", items, search=True)
        self.cursor = odds.index(oracle.USUAL_ODDS)

    def _tell(self, answer: c.Consult) -> None:
        if self.fight.send(answer):
            self.shell.say(answer.text, "react bold")

    def _note(self) -> None:
        if self.query:
            self.fight.send(c.Note(self.query))
        else:
            self.shell.open(Entry("Note", lambda text: text and self.fight.send(c.Note(text))))

    def narrow(self) -> None:
        pass

    def box(self, width: int) -> Box:
        box = super().box(width)
        if not self.query:
            box.head[0][-1] = Piece(" a question, if you like; then pick its odds", "dim")
        return box
