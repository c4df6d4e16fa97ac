"""Plays a fight by keys with no terminal, to learn what each key should put on the screen."""

import sys
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from roundkeeper.engine.state.questions import Acting, Choosing, Reacting, Rolling, WhoGoes
from roundkeeper.storage import saves
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.app import launch
from roundkeeper.ui.play.moving import Moving
from roundkeeper.ui.play.taking import Taking

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from ui.seat import Seat

KINDS = ("moving", "map cursor", "acting", "reacting", "undoing", "dialog")


class Press(NamedTuple):
    kind: str
    key: str
    lines: list[str]


def _only_moves(action):
    return action.moves and not action.attack


def _attacks(action):
    return action.attack


class Rehearsal:
    """Each turn moves the selection, makes a move and an attack, and undoes and redoes a step,
    and opens a dialog: by turns a line to type in and a list. Every other reaction is taken."""

    def __init__(self, path, size):
        self.seat = Seat(launch(Keeper(saves.open_fight(path).session)), size)
        self.page = self.seat.page
        self.presses = []
        self.first = self.lines = self.seat.lines
        self._takes, self._dialogs = cycle((True, False)), cycle("dc")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.seat.close()

    def _press(self, kind, key, commits=False):
        """A key that `commits` must change the fight, and any other must change the screen."""
        state, before = self.page.session.history.state, self.lines
        pages = len(self.seat.shell.pages)
        self.lines = self.seat.press(key).lines
        opened = len(self.seat.shell.pages) > pages
        refused = any(piece.tone == "bad" for piece in self.seat.shell.message)
        if refused or (commits and state == self.page.session.history.state):
            raise SystemExit("\n".join([*self.lines, f"FAILED: {key!r} did no {kind}"]))
        if self.lines[1:] == before[1:]:
            raise SystemExit("\n".join([*self.lines, f"FAILED: {key!r} showed no {kind}"]))
        self.presses.append(Press("dialog" if opened else kind, key, self.lines))

    def play(self, keys):
        wanted = ("acting", "reacting", "undoing")
        while len(self.presses) < keys or not {p.kind for p in self.presses} >= set(wanted):
            if len(self.presses) > 4 * keys:
                raise SystemExit(f"FAILED: {len(self.presses)} keys, and no reaction was offered")
            self._turn()
        return self

    def _turn(self):
        page = self.page
        while not page.ref.turn:
            self._press("acting", "n", commits=True)
            self._answer()
        for key in "jjk":
            self._press("moving", key)
        self._press("dialog", next(self._dialogs))
        self._press("dialog", "escape")
        who = page.ref.active
        for wanted in (_only_moves, _attacks):
            able = (
                index
                for index, option in enumerate(page.actions()[:9])
                if not option.reason and wanted(page.ref.rule(option.act).spec)
            )
            if page.ref.active is who and (index := next(able, None)) is not None:
                self._press("acting", str(index + 1))
                self._finish("acting")
                self._answer()
        while page.ref.active is who and page.declared() + self._planned():
            self._press("acting", "enter", commits=True)
            self._answer()
        self._press("undoing", "u", commits=True)
        self._press("undoing", "y", commits=True)
        self._answer()
        if page.ref.turn:
            self._press("acting", "n", commits=True)
            self._answer()

    def _planned(self):
        return [part for part in self.page.ref.turn.parts if not part.status]

    def _finish(self, kind):
        """Go through the panels that an action or a reaction opens."""
        while not self.seat.at_rest:
            panel, refused = self.page.panel if len(self.seat.shell.pages) == 1 else None, False
            if isinstance(panel, Moving):
                for key in self._cursor_keys(panel):
                    self._press("map cursor", key)
                refused = panel.why
            elif isinstance(panel, Taking):
                refused = not panel.intent.preview().legal
            self._press(kind, "escape" if refused else "enter")

    def _cursor_keys(self, panel):
        """Away from the foes, so that going toward one of them moves the cursor again."""
        east = panel.who.side == self.page.ref.home_side
        return ["up", "down", *["left" if east else "right"] * 2, "tab"]

    def _answer(self):
        page = self.page
        if page.quiet_offers() and not page.offers(1) and next(self._takes):
            self._press("reacting", "r", commits=True)
            self._press("reacting", "1")
            self._finish("reacting")
        while not isinstance(question := page.session.question, Acting | WhoGoes):
            if isinstance(question, Reacting) and next(self._takes):
                self._press("reacting", "1")
                self._finish("reacting")
            elif isinstance(question, Reacting):
                self._press("reacting", "space", commits=True)
            else:
                key = {Choosing: "1", Rolling: "g"}[type(question)]
                self._press("acting", key, commits=True)
