"""Loading takes our own rulesets on trust, so here each is checked whole."""

import shutil

import pytest

from playing import ROOT
from roundkeeper.cli import main
from roundkeeper.storage import places


@pytest.mark.parametrize("folder", sorted((ROOT / "rulesets").glob("*/")), ids=lambda f: f.name)
def test_each_of_ours_passes_the_check(folder, capsys):
    assert main(["check", str(folder)]) == 0, capsys.readouterr().err


def test_the_check_finds_a_mistake_in_one_of_ours(tmp_path, monkeypatch, capsys):
    copy = shutil.copytree(ROOT / "rulesets" / "neutral", tmp_path / "rulesets" / "neutral")
    (copy / "more.toml").write_text('[conditions.odd]\nwhen = "nonesuch > 1"\n')
    monkeypatch.setattr(places, "bundled", lambda folder: tmp_path.resolve() / folder)
    assert main(["check", str(copy)]) == 1
    assert "nonesuch" in capsys.readouterr().err
