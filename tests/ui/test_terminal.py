"""The installed program in a real pseudo-terminal."""

import os
import re
import signal
import sys
import time

import pytest

from roundkeeper.storage import saves
from ui.seat import EXAMPLES

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

PATIENCE = 90


class Terminal:
    def __init__(self, *arguments, **variables):
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | variables
        env = {name: value for name, value in env.items() if name not in ("COLUMNS", "LINES")}
        command = ["-m", "roundkeeper", *map(str, arguments)]
        self.child = pexpect.spawn(sys.executable, command, env=env, dimensions=(24, 80))
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            try:
                read = self.child.read_nonblocking(65536, 0.05)
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                assert condition(), self.text
                return
            self.raw += read
            self.stream.feed(read)

    def shows(self, *phrases):
        self.until(lambda: all(phrase in self.text for phrase in phrases))
        return self

    def send(self, keys):
        self.child.send(keys)
        return self

    def quit(self):
        self.send("q").child.expect(pexpect.EOF, timeout=PATIENCE)
        self.child.close()
        assert self.child.exitstatus == 0


@pytest.fixture
def terminal():
    opened = []

    def open_one(*arguments, **variables):
        opened.append(Terminal(*arguments, **variables))
        return opened[-1].shows("q quit")

    yield open_one
    for one in opened:
        one.child.close(force=True)


def the_save(home):
    return home / "saves" / "bridge-at-karsk.toml"


def test_a_burst_of_keys_loses_none(terminal, home):
    terminal(EXAMPLES["lancer"]).send("d12\rn").shows("Ada's turn", " 5/16").send(
        "jd3\rjcsl\r1"
    ).quit()
    session = saves.open_fight(the_save(home)).session
    ada, bo, cy, *_ = session.fight.combatants
    assert (ada.stats["hp"], bo.stats["hp"]) == (16 - (12 - 1), 9 - 3)
    assert [effect.name for effect in cy.effects] == ["slowed"]
    assert session.ref.active is ada


def test_a_burst_of_keys_through_dialogs_loses_none(terminal, home):
    """Lines to type in, lists to search and a whole page, all in one write."""
    keys = "".join(f"d2\rcsl\r1:note mark {n}\ruuu" for n in range(8))
    keys += "jd3\rB28x5\r6q:note the end\r"
    terminal(EXAMPLES["lancer"]).send(keys).shows("the end", "≈").quit()
    session = saves.open_fight(the_save(home)).session
    ada, bo, *_ = session.fight.combatants
    assert (ada.stats["hp"], ada.effects, bo.stats["hp"]) == (16, [], 9 - 3)
    assert [len(row) for row in session.fight.map] == [8] * 5
    assert "".join(session.fight.map).count("~") == 1


def test_killed_mid_prompt_it_reopens_on_that_prompt(terminal, home):
    first = terminal(EXAMPLES["lancer"]).send("n4r").shows("React? Ada: Boost")
    first.until(lambda: "saved" in first.screen.display[0])
    first.child.kill(signal.SIGKILL)
    first.child.wait()
    second = terminal(the_save(home)).shows("React? Ada: Boost", "1 Drone 1")
    second.send("1").shows("Does Drone 1's Overwatch at Ada hit?").quit()


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_closing_the_terminal_keeps_the_last_key(terminal, home, name):
    app = terminal(EXAMPLES["lancer"]).send("d5\r").shows("12/16")
    app.child.kill(number := getattr(signal, name))
    app.child.expect(pexpect.EOF, timeout=PATIENCE)
    assert app.child.wait() == 128 + number
    assert saves.open_fight(the_save(home)).session.fight.combatants[0].stats["hp"] == 12


def test_a_second_terminal_follows_the_fight(terminal, home):
    gm = terminal(EXAMPLES["lancer"]).send("n")
    gm.until(the_save(home).exists)
    players = terminal("watch", the_save(home)).shows("Ada's turn")
    gm.send("d5\r").quit()
    players.shows("12/16").quit()


def test_the_mouse_a_resize_and_no_color(terminal):
    app = terminal(EXAMPLES["lancer"], NO_COLOR="1")
    line = next(n for n, text in enumerate(app.screen.display, 1) if "◆ Bo" in text)
    app.send(f"\x1b[<0;12;{line}M\x1b[<0;12;{line}m").shows("›  ◆ Bo")
    app.screen.resize(50, 160)
    app.child.setwinsize(50, 160)
    app.until(lambda: "q quit" in app.screen.display[49])
    codes = {int(n) for run in re.findall(rb"\x1b\[([0-9;]+)m", app.raw) for n in run.split(b";")}
    assert not codes & {*range(30, 39), *range(40, 49), *range(90, 108)}
    app.quit()
