"""A seat at the screen: press keys and read it, as a user does, without a terminal."""

import re

from rich.cells import cell_len

from playing import ROOT, fight
from roundkeeper.engine.actions.parts import named
from roundkeeper.storage import places, saves, settings
from roundkeeper.storage.keeper import Keeper
from roundkeeper.ui.fight.opponents import Running
from roundkeeper.ui.fight.page import FightPage
from roundkeeper.ui.shell import Shell
from roundkeeper.ui.start import launch
from roundkeeper.ui.watch import Watch

EXAMPLES = {
    "lancer": ROOT / "saves" / "lancer-bridge-at-karsk.toml",
    "age-of-magic": ROOT / "saves" / "age-of-magic-toll-bridge.toml",
    "mwii": ROOT / "saves" / "mwii-ridge-patrol.toml",
}
GAMES = list(EXAMPLES)
SOLO = {game: next((ROOT / "saves").glob(f"{game}-solo-*.toml")) for game in GAMES}
FIELD = ROOT / "tests" / "ui" / "field.toml"
seated = []


class Seat:
    def __init__(self, shell, size=(80, 24)):
        self.shell, self.size, self.pressed = shell, size, 0
        seated.append(self)
        self.draw()

    def draw(self):
        self.lines = ["".join(p.text for p in row) for row in self.shell.frame(*self.size)]
        assert {cell_len(line) for line in self.lines} == {self.size[0]}, self.text
        for report in (places.home() / "reports").glob("*"):
            raise AssertionError(report.read_text(encoding="utf-8"))

    @property
    def text(self):
        return "\n".join(self.lines)

    def press(self, keys):
        """Key names with spaces between."""
        return self._send(keys.split())

    def type(self, text):
        """Letter by letter; a newline is Enter."""
        return self._send({" ": "space", "\n": "enter"}.get(letter, letter) for letter in text)

    def _send(self, keys):
        for key in keys:
            self.shell.press(key)
            self.pressed += 1
            while self.shell.modes and isinstance(self.shell.modes[-1], Running):
                self.shell.tick()
            self.draw()
        return self

    def run(self, *lines):
        for line in lines:
            self.type(f":{line}\n")
            assert not self.said.startswith("✗"), self.said
        return self

    def line(self, words):
        found = next((line for line in self.lines if words in line), None)
        assert found, f"{words!r} is not on the screen:\n{self.text}"
        return found

    def choose(self, words):
        """Press the digit that the screen shows beside `words`."""
        for line in reversed(self.lines):
            for place in (n for n in range(len(line)) if line.startswith(words, n)):
                before = re.sub(r"([◆▲][A-Z]?)? *$", "", line[:place]).rstrip("+ ")
                if before[-1:].isdigit() and before[-2] in " ›":
                    return self.press(before[-1])
        raise AssertionError(f"{words!r} has no number:\n{self.text}")

    def click(self, words):
        line = self.line(words)
        self.shell.click(cell_len(line[: line.index(words)]), self.lines.index(line))
        self.draw()
        return self

    def resize(self, width, height):
        self.size = width, height
        self.draw()
        return self

    @property
    def said(self):
        return "".join(piece.text for piece in self.shell.message)

    @property
    def page(self):
        return next(mode for mode in self.shell.modes if isinstance(mode, FightPage))

    @property
    def session(self):
        return self.page.session

    @property
    def active(self):
        return self.session.ref.active and self.session.ref.active.name

    @property
    def log(self):
        return "\n".join(line.text for line in self.session.history.log())

    def who(self, name):
        return named(self.session.ref, name)

    def select(self, name):
        for _ in self.session.fight.combatants:
            if self.page.selected != self.who(name).id:
                self.press("j")
        assert self.page.selected == self.who(name).id
        return self

    def save(self):
        self.page.keeper.wait()
        return self.page.keeper.path

    def reopened(self):
        """Quit, and open the save again."""
        path = self.save()
        self.shell.close()
        return opened(path, self.size)


def start_screen(size=(80, 24)):
    return Seat(launch(), size)


def opened(path, size=(80, 24), seed=None):
    """With a `seed`, `path` is a prepared encounter."""
    keeper = Keeper.open(path) if seed is None else Keeper(saves.open_fight(path, seed).session)
    return Seat(launch(keeper), size)


def at_fight(ruleset, *combatants, size=(80, 24), **top):
    return Seat(launch(Keeper(fight(ruleset, *combatants, name="Test", **top))), size)


def watching(path, size=(100, 60)):
    shell = Shell(settings.load())
    shell.open(Watch(path))
    return Seat(shell, size)
