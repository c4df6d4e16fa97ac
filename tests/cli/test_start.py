"""When start.py installs. Making the environment and running pip are stood in for."""

import runpy
import shutil
import subprocess
import venv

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
