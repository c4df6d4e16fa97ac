"""The oracle: a yes-or-no question at some odds, a draw from a table, or a note."""

from functools import partial

from ...engine import commands as c
from ...engine import title
from ...solo import oracle
from ..dialogs.entry import Entry
from ..dialogs.picker import Item, Picker
from ..play.play import Play
from ..widgets.field import Field


class Oracle(Picker):
    """What is typed is the question or the note, and narrows nothing."""

    def __init__(self, play: Play) -> None:
        self.play, known = play, oracle.load()

        def ask(odds: str) -> None:
            self._tell(oracle.ask(known, play.ref, self.typed, odds))

        def draw(table: str) -> None:
            self._tell(oracle.draw(known, play.ref, table))

        odds = sorted(known.odds, key=lambda id: -known.odds[id])
        items = [Item(title(id), partial(ask, id), f"yes {5 * known.odds[id]}%") for id in odds]
        items.append(Item("Note", self._note, "write it in the journal", "key"))
        items += [
            Item(f"Draw: {title(id).lower()}", partial(draw, id), table.about)
            for id, table in known.tables.items()
        ]
        super().__init__("Oracle", items)
        self.cursor = odds.index(oracle.USUAL_ODDS)
        self.field = Field("a question, if you like; then pick its odds")

    def _tell(self, answer: c.Consult) -> None:
        if self.play.send(answer):
            self.shell.say(answer.text, "react bold")

    def _note(self) -> None:
        if self.typed:
            self.play.send(c.Note(self.typed))
        else:
            self.shell.open(Entry("Note", lambda text: text and self.play.send(c.Note(text))))

    def narrow(self) -> None:
        pass
