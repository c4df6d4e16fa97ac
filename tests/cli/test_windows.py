"""What Windows' shells leave to the program. tools/wine.py runs these with the real thing."""

import subprocess
import sys
from pathlib import Path

import pytest

from roundkeeper.storage import files, shells
from written import encounter


@pytest.mark.parametrize(
    ("windows", "path", "shown"),
    [
        (True, r"C:\saves\duel.toml", r"C:\saves\duel.toml"),
        (True, r"C:\Ann Lee\duel.toml", r'"C:\Ann Lee\duel.toml"'),
        (True, r"C:\D&D\O'Neil.toml", '"C:\\D&D\\O\'Neil.toml"'),
        (False, "/Application Support/duel.toml", "'/Application Support/duel.toml'"),
    ],
)
def test_a_shown_command_is_quoted_for_the_shell(monkeypatch, windows, path, shown):
    monkeypatch.setattr(shells, "WINDOWS", windows)
    assert shells.command("watch", path) == f"roundkeeper watch {shown}"


def test_this_systems_shell_reads_a_shown_command(cli):
    Path("D&D (Ann's)").mkdir()
    path = encounter("lancer", "D&D (Ann's)/a fight.toml")
    line = shells.command("show", path).replace("roundkeeper", "python -m roundkeeper", 1)
    line = line.replace("python", shells.quoted(sys.executable), 1)
    assert b"Ada" in subprocess.run(line, shell=True, input=b"", capture_output=True).stdout


def test_whoever_used_start_py_is_shown_that(monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_START", r"C:\rk\start.py")
    monkeypatch.setattr(shells, "WINDOWS", True)
    monkeypatch.setattr(shells.shutil, "which", lambda name: name)
    assert shells.command("watch", "a.toml") == r"py C:\rk\start.py watch a.toml"


def test_wildcards_are_expanded(cli, monkeypatch):
    monkeypatch.setattr(files, "WINDOWS", True)
    Path("[old]").mkdir()
    for name in ("a", "b", "._a"):
        encounter("lancer", f"[old]/{name}.toml")
    ran = cli("check", "[old]/*.toml")
    assert (ran.status, ran.out.count("a good encounter")) == (0, 2)
    assert cli("check", "*.none").err.startswith("*.none: cannot be read")


def test_a_closed_pipe_ends_it_quietly(cli, home):
    command = [sys.executable, "-m", "roundkeeper", "run", str(encounter("lancer"))]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as run:
        run.stdout.close()
        run.stdin.write(b"note Onward\n" * 2000)
        run.stdin.close()
        said = run.stderr.read()
    assert (run.returncode, said, (home / "reports").exists()) == (1, b"", False)


def test_an_error_is_utf_8_in_a_pipe(cli):
    command = [sys.executable, "-m", "roundkeeper", "run", str(encounter("lancer"))]
    ran = subprocess.run(command, input="turn Żółw".encode(), capture_output=True)
    assert "Żółw".encode() in ran.stderr
