import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from playing import fight
from roundkeeper.cli import main

RULES = Path(__file__).with_name("skirmish.toml")

if sys.platform == "win32":
    # Tests read and write UTF-8 without saying so. The product never leaves the encoding out.
    _read, _write = Path.read_text, Path.write_text
    Path.read_text = lambda path, encoding="utf-8", **more: _read(path, encoding, **more)
    Path.write_text = lambda path, text, encoding="utf-8", **more: _write(
        path, text, encoding, **{"newline": "\n"} | more
    )


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own folders, or takes their colours."""
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("ROUNDKEEPER_START", raising=False)
    monkeypatch.delenv("TEXTUAL_THEME", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """Whatever keys a test presses, the players' page stays on loopback."""
    monkeypatch.setattr("ifaddr.get_adapters", list)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """The `roundkeeper` command, run in an empty folder, with `script` as its standard input."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, script=""):
        data = script.encode() if isinstance(script, str) else script
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        ran = Ran(status, *capsys.readouterr())
        assert "fault of its own" not in ran.err, ran.err
        return ran

    return run


@pytest.fixture
def runs(cli):
    """Run a script that must succeed, and return its log."""

    def run(file, script, *more):
        ran = cli("run", file, *more, script=script)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return run


@pytest.fixture
def skirmish():
    """A fight of the test game on this terrain. The first listed goes first."""

    def make(terrain, *combatants, **top):
        listed = [{"initiative": -place, **one} for place, one in enumerate(combatants)]
        drawn = {"map": {"terrain": terrain}} if terrain else {}
        return fight(RULES, *listed, **drawn, **top)

    return make
