"""Saves whose house rules move with them."""

import shutil

import pytest

from roundkeeper.storage import saves

DUEL = """ruleset = "ours.toml"
combatant = [{name = "Ada"}, {name = "Xan", side = "enemies", kind = "npc"}]
"""


def boost(save):
    session = saves.open_fight(save).session
    assert not any("edited outside" in line.text for line in session.history.log())
    return session.rules.file.actions["boost"].type


@pytest.fixture
def camp(tmp_path, runs):
    (folder := tmp_path / "camp").mkdir()
    (folder / "ours.toml").write_text('extends = "lancer"\nactions.boost.type = "full"\n')
    (folder / "duel.toml").write_text(DUEL)
    runs(folder / "duel.toml", "turn Ada", "--save", folder / "s.toml")
    return folder


@pytest.mark.parametrize("added", ["", "# Looked at.\n"])
def test_a_renamed_folder_keeps_its_house_rule(camp, added):
    (camp / "s.toml").write_text(added + (camp / "s.toml").read_text())
    assert boost(camp.rename(camp.with_name("other")) / "s.toml") == "full"


def test_a_copy_follows_its_own_rule(camp):
    copy = shutil.copytree(camp, camp.with_name("copy"))
    (copy / "ours.toml").write_text('extends = "lancer"\nactions.boost.type = "free"\n')
    assert (boost(copy / "s.toml"), boost(camp / "s.toml")) == ("free", "full")


def test_a_save_that_moves_alone_still_finds_its_rule(camp, tmp_path):
    assert boost((camp / "s.toml").rename(tmp_path / "s.toml")) == "full"


def test_undo_reaches_back_past_a_move(camp, runs):
    moved = camp.rename(camp.with_name("other"))
    assert "Undone" in runs(moved / "s.toml", "undo", "--save", moved / "s.toml")
    assert boost(moved / "s.toml") == "full"
