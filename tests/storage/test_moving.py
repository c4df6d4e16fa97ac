"""Folders that are moved, copied, renamed or synced keep their house rules, party and backups."""

import os
import shutil
import time
import zlib
from pathlib import Path

import pytest

from playing import play
from roundkeeper.engine import BadFile
from roundkeeper.storage import chosen_windows, library, packs, party, saves, shelf
from roundkeeper.storage.drafts import Draft
from roundkeeper.storage.keeper import Keeper
from written import edit

DUEL = """ruleset = "ours.toml"
combatant = [{name = "Ada", hp = 5, max = {hp = 30}}, {name = "Xan", side = "enemies"}]
"""
NEXT = 'ruleset = "ours.toml"\nparty = true\ncombatant = [{name = "Imp", side = "enemies"}]\n'
RELEASED = Path(__file__).parent / "released" / "1" / "moved"
APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X        \0\2\xff\xfe"


def boost(save):
    session = saves.open_fight(save).session
    assert not any("edited outside" in line.text for line in session.history.log())
    return session.rules.file.actions["boost"].type


def rule(folder, boost):
    (folder / "ours.toml").write_text(f'extends = "lancer"\nactions.boost.type = "{boost}"\n')


def played(path, script):
    """In the app, which keeps backups."""
    keeper = Keeper.open(path)
    play(keeper.session, script)
    keeper.save()
    keeper.close()
    return keeper.path


def ada_in(path):
    return saves.open_fight(path).session.fight.combatants[0].stats["hp"]


def cut(path, size=300):
    path.write_bytes(path.read_bytes()[:size])
    return path


def offered(path):
    with pytest.raises(BadFile) as caught:
        saves.open_fight(path)
    return getattr(caught.value, "copy", None)


def keep_party(folder, hp):
    session = saves.open_fight(folder / "duel.toml").session
    play(session, f"set Ada hp {hp}")
    party.keep(session.ref)
    (folder / "next.toml").write_text(NEXT)


def age(*folders, days):
    then = time.time() - days * 86400
    for path in (path for folder in folders for path in folder.iterdir()):
        os.utime(path, (then, then))


@pytest.fixture
def camp(tmp_path, runs):
    (folder := tmp_path / "camp").mkdir()
    rule(folder, "full")
    (folder / "duel.toml").write_text(DUEL)
    runs(folder / "duel.toml", "turn Ada", "--save", folder / "s.toml")
    return folder


# House rules


@pytest.mark.parametrize("added", ["", "# Looked at.\n"])
def test_a_renamed_folder_keeps_its_house_rule(camp, added):
    (camp / "s.toml").write_text(added + (camp / "s.toml").read_text())
    assert boost(camp.rename(camp.with_name("other")) / "s.toml") == "full"


def test_a_copy_follows_its_own_rule(camp):
    rule(copy := shutil.copytree(camp, camp.with_name("copy")), "free")
    assert (boost(copy / "s.toml"), boost(camp / "s.toml")) == ("free", "full")


def test_a_save_that_moves_alone_still_finds_its_rule(camp, tmp_path):
    assert boost((camp / "s.toml").rename(tmp_path / "s.toml")) == "full"


def test_undo_reaches_back_past_a_move(camp, runs):
    moved = camp.rename(camp.with_name("other"))
    assert "Undone" in runs(moved / "s.toml", "undo", "--save", moved / "s.toml")
    assert boost(moved / "s.toml") == "full"


def test_a_path_typed_on_windows_is_read_everywhere(camp):
    (camp / "fights").mkdir()
    (camp / "fights" / "a.toml").write_text(DUEL.replace('"ours.toml"', r"'..\ours.toml'"))
    assert boost(camp / "fights" / "a.toml") == "full"


def test_an_encounter_set_up_in_the_app_moves_with_your_folder(home, tmp_path, monkeypatch):
    (home / "mine").mkdir(parents=True)
    rule(home / "mine", "full")
    (draft := Draft(str(home / "mine" / "ours.toml"))).add({"name": "Ada"})
    saved = draft.save().relative_to(home)
    rule((copy := shutil.copytree(home, tmp_path / "copy")) / "mine", "free")
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(copy))
    assert boost(copy / saved) == "free"


def test_a_rule_that_is_lost_is_not_replaced_by_a_stranger_of_its_name(camp, tmp_path):
    (camp / "ours.toml").unlink()
    rule(tmp_path, "free")
    with pytest.raises(BadFile, match=r"no ruleset at .*ours\.toml; put it back"):
        boost(camp / "s.toml")


def test_a_save_left_behind_by_its_rules_says_what_to_do(camp):
    save = played(camp / "duel.toml", "turn Ada")
    save = save.rename(save.with_name("ours.toml"))  # It must not be taken for them.
    moved = camp.rename(camp.with_name("other"))
    with pytest.raises(BadFile, match="put it back or beside this file"):
        boost(save)
    assert boost(save.rename(moved / "late.toml")) == "full"


def test_a_window_chosen_under_house_rules_moves_with_them(tmp_path):
    chosen_windows.remember(str(tmp_path / "camp" / "ours.toml"), "Duck", "hit")
    entry = {"actions": [{"name": "Duck"}]}
    moved = chosen_windows.applied(str(tmp_path / "other" / "ours.toml"), entry)
    assert moved["actions"][0]["windows"] == ["hit"]


# Parties


def test_two_folders_each_have_their_own_party_and_keep_it_when_synced(camp, home):
    second = shutil.copytree(camp, camp.with_name("second"))
    keep_party(camp, 11)
    keep_party(second, 22)
    shutil.rmtree(home, ignore_errors=True)
    first = camp.rename(camp.with_name("first"))
    assert (ada_in(first / "next.toml"), ada_in(second / "next.toml")) == (11, 22)


def test_a_folders_replaced_party_comes_back_from_the_trash(camp):
    keep_party(camp, 11)
    keep_party(camp, 22)
    shelf.restore(shelf.trash()[0].path)
    assert ada_in(camp / "next.toml") == 11
    (other,) = shelf.trash()
    shelf.restore(other.path)
    assert ada_in(camp / "next.toml") == 22


def test_a_folder_with_a_party_passes_check(camp, cli):
    keep_party(camp, 11)
    assert cli("check", camp / "next.toml", camp / "parties").status == 0


# Backups


@pytest.mark.parametrize("size", [175, 300, -40])
def test_a_save_that_is_moved_and_cut_short_is_offered_its_copy(camp, tmp_path, size):
    save = played(camp / "duel.toml", "damage Ada 1")
    assert ada_in(offered(cut(save.rename(tmp_path / "elsewhere.toml"), size))) == 4


@pytest.mark.parametrize("size", [0, 300])
@pytest.mark.parametrize("synced", [False, True])
def test_a_moved_folder_keeps_its_backup_with_its_house_rule(camp, home, size, synced):
    played(camp / "s.toml", "damage Ada 1")
    moved = camp.rename(camp.with_name("other"))
    if synced:
        shutil.rmtree(home)
    going_on = played(offered(cut(moved / "s.toml", size)), "damage Ada 1")
    assert (going_on.parent, boost(going_on), ada_in(going_on)) == (home / "saves", "full", 3)


def test_your_folder_keeps_its_backups_when_it_moves(camp, home, tmp_path, monkeypatch):
    save = played(camp / "duel.toml", "damage Ada 1").relative_to(home)
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(moved := home.rename(tmp_path / "moved")))
    assert ada_in(offered(cut(moved / save, 0))) == 4


def test_a_save_renamed_in_the_app_keeps_one_backup(camp, home):
    save = shelf.rename(played(camp / "duel.toml", "damage Ada 1"), "Rematch")
    assert len(list((home / "backups").iterdir())) == 1
    assert ada_in(offered(cut(save, 0))) == 4


def test_another_fights_copy_is_never_offered(camp, runs):
    edit(camp / "duel.toml", "ruleset", "seed = 7\nruleset")
    played(camp / "duel.toml", "damage Ada 1")
    runs(camp / "duel.toml", "turn Ada", "--save", camp / "again.toml")
    assert offered(cut(camp / "again.toml")) is None
    played(camp / "duel.toml", "damage Ada 1").unlink()
    edit(camp / "duel.toml", "seed = 7", 'name = "duel"\nseed = 7\nslip')
    assert offered(camp / "duel.toml") is None


def test_a_deleted_saves_backup_goes_in_time(camp, home):
    kept, binned, deleted = (played(camp / "duel.toml", f"damage Ada {n}") for n in (1, 2, 3))
    played(camp / "s.toml", "damage Ada 1").unlink()
    shelf.discard(binned)
    deleted.unlink()
    (camp / ".notes.bak").write_text("Another program's.")
    shutil.copy(kept, camp / "t.toml")
    for days, left in ((29, 4), (31, 2)):
        age(home / "backups", camp, days=days)
        played(camp / "t.toml", "note Onward")
        assert len(list((home / "backups").iterdir())) == left
    assert sorted(one.name for one in camp.glob(".*.bak")) == [".notes.bak", ".t.toml.bak"]
    assert ada_in(offered(cut(kept))) == 4


def test_binning_a_damaged_save_keeps_its_copy(camp):
    shelf.discard(cut(played(camp / "duel.toml", "damage Ada 1")))
    assert ada_in(offered(shelf.restore(shelf.trash()[0].path))) == 4


# What the first release wrote, in /home/gm/camp and in C:\Games\Dropbox\camp


@pytest.fixture(params=["posix", "windows"])
def old(request, tmp_path, home):
    shutil.copytree(RELEASED / request.param / "home", home)
    return shutil.copytree(RELEASED / request.param / "camp", tmp_path / "moved" / "saga")


@pytest.mark.parametrize("added", [b"", b"# Looked at.\n"])
@pytest.mark.parametrize("place", ["s.toml", "fights/june/s.toml"])
def test_a_released_save_finds_the_rules_that_moved_with_it(old, runs, place, added):
    (save := old / place).parent.mkdir(parents=True, exist_ok=True)
    save.write_bytes(added + (old / "s.toml").read_bytes())
    assert (boost(save), ada_in(save)) == ("full", 4)
    runs(save, "undo", "--save", save)
    assert (boost(save), ada_in(save)) == ("full", 5)


@pytest.mark.parametrize("old", ["posix"], indirect=True)
def test_a_released_save_in_a_copied_folder_follows_the_copy(old):
    # As if it had been made here: the path is replaced, and the checksum made to fit.
    here = (old / "ours.toml").as_posix().encode()
    text = (old / "s.toml").read_bytes().replace(b"/home/gm/camp/ours.toml", here)
    readable, _, rest = text.partition(b"\n[history]")
    state = rest.partition(b"state = '")[2].partition(b"'\n")[0]
    was = rest.partition(b"checksum = ")[2].split()[0]
    (old / "s.toml").write_bytes(text.replace(was, b"%d" % zlib.crc32(readable + state)))
    rule(copy := shutil.copytree(old, old.with_name("copy")), "free")
    assert (boost(old / "s.toml"), boost(copy / "s.toml")) == ("full", "free")
    # With no sign of a copy, it keeps the rules that it names.
    assert boost((copy / "s.toml").rename(copy / "stray.toml")) == "full"


def test_a_released_party_is_found_until_the_folder_has_its_own(old, cli):
    (old / "next.toml").write_text(NEXT)
    assert (ada_in(old / "next.toml"), cli("check", old / "next.toml").status) == (4, 0)
    keep_party(old, 11)
    assert ada_in(old / "next.toml") == 11


def test_a_released_party_of_another_folder_is_not_passed_off_as_this_ones(old, camp, home):
    text = (home / "parties" / "ours.toml").read_text().split("\n", 2)[2]
    (home / "parties" / "ours.toml").write_text(f"ruleset = '{camp / 'ours.toml'}'\n{text}")
    (old / "next.toml").write_text(NEXT)
    (warning,) = saves.open_fight(old / "next.toml").warnings
    assert f"kept under the rules {camp / 'ours.toml'}" in warning


def test_a_released_backup_is_found_after_a_move_and_never_pruned(old, home):
    age(home / "backups", days=400)
    played(old / "duel.toml", "turn Ada")
    copy = offered(cut(old / "s.toml"))
    assert (boost(copy), ada_in(copy)) == ("full", 4)


# What macOS leaves on other systems' disks


def test_hidden_files_are_listed_nowhere(camp, home, cli):
    before = library.listing("lancer"), shelf.game_names()
    folders = "encounters saves library/lancer packs rulesets rulesets/empty trash/saves backups"
    for folder in (camp, *(home / name for name in folders.split())):
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("._raid.toml", "._pack.json", ".DS_Store"):
            (folder / name).write_bytes(APPLE_DOUBLE)
    assert (library.listing("lancer"), shelf.game_names()) == before
    assert shelf.listing(home / "encounters") == shelf.listing(home / "saves") == []
    assert shelf.trash() == packs.kept() == []
    assert cli("check", camp).status == 0
