"""The whole log, and putting right a figure in it."""

from functools import partial

from ...engine import Mistake, past, show, title
from ...engine import commands as c
from ..dialogs.entry import Entry
from ..dialogs.picker import Item, Picker
from ..dialogs.reader import Reader
from ..play.play import Play
from ..widgets.log import log_rows


class LogPage(Reader):
    def __init__(self, play: Play) -> None:
        super().__init__({"Log": partial(log_rows, play.session.history.log())}, at_end=True)
        self.play = play

    def key(self, key: str) -> bool:
        taken = super().key(key)
        if key == "c":
            choose(self.play)
        return taken

    def hints(self) -> list[tuple[str, str]]:
        return [("c", "correct a figure"), *super().hints()]


def choose(play: Play) -> None:
    ref = play.ref
    items = [
        Item(
            past.in_words(ref, one),
            partial(_ask, play, one),
            f"{ref.rules.word('round')} {one.line.round}: {one.line.text}",
        )
        for one in past.figures(ref, play.session.history)
    ]
    if not items:
        raise Mistake("no step has changed a figure yet, so there is none to correct")
    play.shell.open(Picker("Correct which figure? The latest is first", items, search=True))


def _ask(play: Play, one: past.Figure) -> None:
    def correct(right: str) -> None:
        if play.send(c.Correct(one.who, one.stat, one.change, right, one.step)):
            play.shell.say(" ".join(line.text for line in play.session.history.log(play.latest)))

    what = past.in_words(play.ref, one)
    if words := past.answers(play.ref, one):
        items = [Item(title(word), partial(correct, word)) for word in words]
        play.shell.open(Picker(f"{what} should have been", items))
    else:
        about = "The figure moves by the difference. All that followed stands."
        play.shell.open(
            Entry(f"{what}: how much should it have been?", correct, about, show(one.change))
        )
