"""The manual's examples run, and it leaves no line or key out."""

import re
from pathlib import Path

import pytest

from playing import ROOT
from roundkeeper.script.completion import usages
from roundkeeper.storage import encounters

SCRIPTS = (ROOT / "docs" / "scripts.md").read_text(encoding="utf-8")
FILES = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("script", blocks(SCRIPTS, "roundkeeper"), ids=lambda s: s.split("\n")[0])
def test_each_example_script_runs(runs, script):
    Path("duel.toml").write_text(blocks(SCRIPTS, "toml")[0], encoding="utf-8")
    runs("duel.toml", script, "--seed", 1)


def test_the_example_encounter_is_good(runs):
    Path("example.toml").write_text(blocks(FILES, "toml")[0], encoding="utf-8")
    runs("example.toml", "refuse turn Drone 1\nturn Ada\nend\nturn Drone 1")


def test_every_line_and_top_level_key_is_listed():
    assert [verb for verb in usages() if not re.search(f"`{verb}[ `]", SCRIPTS)] == []
    assert [key for key in encounters.KEYS if not re.search(rf"`\[*{key}\]*`", FILES)] == []
