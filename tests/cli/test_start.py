"""When start.py installs. Making the environment and running pip are stood in for."""

import ast
import runpy
import shutil
import subprocess
import sys
import venv

import pytest

from playing import ROOT


def test_it_installs_once_and_again_after_a_move_or_a_change(tmp_path, monkeypatch):
    installed = []
    monkeypatch.setattr(venv, "create", lambda *given, **more: None)
    monkeypatch.setattr(subprocess, "run", lambda command, cwd, check: installed.append(cwd.name))

    def start(folder):
        script = runpy.run_path(str(folder / "start.py"))
        script["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
        script["PYTHON"].touch()
        script["install"]("")

    (folder := tmp_path / "first").mkdir()
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    start(folder)
    start(folder)
    assert installed == ["first"]
    start(folder := folder.rename(tmp_path / "moved"))
    assert installed == ["first", "moved"]
    (folder / "pyproject.toml").write_text("# Other dependencies.")
    start(folder)
    assert installed == ["first", "moved", "moved"]


def test_an_old_python_gets_a_plain_message(tmp_path, monkeypatch):
    tree = ast.parse((ROOT / "start.py").read_bytes(), feature_version=(3, 8))
    # Without this, 3.8 fails on an annotation such as list[str].
    assert ast.unparse(tree.body[1]) == "from __future__ import annotations"
    script = runpy.run_path(shutil.copy(ROOT / "start.py", tmp_path))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.setattr(sys, "version_info", (3, 8, 20))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later"):
        script["main"]([])
