"""Pages to read during a fight: a whole stat card, and warnings."""

from functools import partial

from ...engine import Combatant, printable
from ..dialogs.reader import Reader
from ..play.play import Play
from ..text import Row, wrap
from ..widgets.card import card, heading


def card_page(play: Play) -> None:
    def rows(who: Combatant, width: int) -> list[Row]:
        return [heading(play.ref, who), [], *card(play.ref, who, width, whole=True)]

    cards = {who.name: partial(rows, who) for who in play.in_order}
    play.shell.open(Reader(dict(cards), first=play.who.name))


def warnings_page(play: Play) -> None:
    warnings = play.keeper.warnings
    told = [*warnings, "The fight plays on without these." if warnings else "There are none."]

    def rows(width: int) -> list[Row]:
        return [row for line in told for row in wrap(printable(line), width, indent="  ")]

    play.shell.open(Reader({"Warnings": rows}))
