"""Nothing is lost when the disk, another program or the user gets in the way."""

import errno
import os
import tempfile
import threading
from pathlib import Path

import pytest
from filelock import FileLock

from playing import play
from roundkeeper.cli import main
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.runtime.referee import RUNNERS
from roundkeeper.storage import files, library, party, saves, shells
from roundkeeper.storage.drafts import Draft
from roundkeeper.storage.keeper import Keeper
from written import edit, encounter, shown


def change(keeper, script):
    play(keeper.session, script)
    keeper.save()
    keeper.wait()


def hp_in(path):
    return saves.open_fight(Path(path)).session.fight.combatants[0].stats["hp"]


def failing(number):
    def fail(*arguments, **keywords):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture
def keeper(cli):
    """An open fight, saved with Ada at 9 HP."""
    keeper = Keeper.open(encounter("lancer"))
    change(keeper, "damage Ada 1")
    yield keeper
    keeper.close()


def test_playing_an_encounter_starts_a_save_of_its_own(keeper, home):
    assert keeper.path == home / "saves" / "fight.toml"
    again = Keeper.open(Path("fight.toml"))
    change(again, "damage Ada 5")
    again.close()
    assert [hp_in(path) for path in ("fight.toml", keeper.path, again.path)] == [10, 9, 5]


def test_a_name_claimed_by_another_copy_is_passed_over(cli, home):
    with FileLock(home / "saves" / ".fight.toml.lock"):
        keeper = Keeper.open(encounter("lancer"))
        change(keeper, "damage Ada 1")
    assert keeper.close() == f"Saved in {home / 'saves' / 'fight-2.toml'}"


def test_a_burst_of_changes_ends_on_the_last(keeper):
    for hp in range(1, 40):
        play(keeper.session, f"set Ada hp {hp}")
        keeper.save()
    keeper.close()
    assert hp_in(keeper.path) == 39


def test_a_full_disk_keeps_the_old_save_and_the_next_change_tries_again(keeper, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.ENOSPC))
        change(keeper, "damage Ada 1")
    assert "No space left" in keeper.problem and "free some space" in keeper.problem
    assert hp_in(keeper.path) == 9 and not list(keeper.path.parent.glob("*.tmp"))
    change(keeper, "damage Ada 1")
    assert (keeper.problem, hp_in(keeper.path)) == ("", 7)


def test_quitting_tries_once_more(keeper, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.ENOSPC))
        change(keeper, "damage Ada 1")
    assert keeper.close().startswith("Saved") and hp_in(keeper.path) == 8


def test_quitting_with_a_folder_that_stays_unwritable_keeps_the_fight_elsewhere(
    keeper, monkeypatch, tmp_path
):
    replace, refuse = os.replace, failing(errno.EROFS)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "spare"))
    monkeypatch.setattr(
        os, "replace", lambda a, b: (refuse if "home" in b.parts else replace)(a, b)
    )
    change(keeper, "damage Ada 1")
    spare = tmp_path / "spare" / "fight-rescued.toml"
    assert f"kept in {spare}" in keeper.close()
    assert (hp_in(keeper.path), hp_in(spare)) == (9, 8)


def test_quitting_with_nowhere_to_write_says_so(keeper, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    change(keeper, "damage Ada 1")
    assert "not saved" in keeper.close()


@pytest.mark.parametrize("what", ["folder", "file"])
def test_a_read_only_save_goes_on_in_the_users_folder(runs, monkeypatch, home, what):
    runs(encounter("lancer"), "damage Ada 1", "--save", "shared.toml")
    with monkeypatch.context() as patch:
        if what == "folder":
            patch.setattr(FileLock, "acquire", failing(errno.EACCES))
        else:
            patch.setattr(os, "access", lambda *_: False)
        keeper = Keeper.open(Path("shared.toml"))
    assert "cannot be written" in keeper.notice
    change(keeper, "damage Ada 1")
    keeper.close()
    assert (hp_in("shared.toml"), hp_in(home / "saves" / "fight.toml")) == (9, 8)


def test_a_second_copy_may_read_but_not_write(cli, keeper):
    with pytest.raises(BadFile, match="open in another Roundkeeper"):
        Keeper.open(keeper.path)
    ran = cli("run", keeper.path, "--save", keeper.path, script="damage Ada 5")
    assert ran.status == 1 and "open in another Roundkeeper" in ran.err
    assert shown(cli, keeper.path)["combatants"]["Ada"]["hp"] == 9
    keeper.close()
    assert Keeper.open(keeper.path).close().startswith("Saved")


@pytest.mark.parametrize("then", ["play", "quit"])
def test_a_save_edited_while_open_is_left_alone(keeper, then):
    first = keeper.path
    edit(first, "hp = 9", "hp = 2 ")
    if then == "play":
        change(keeper, "note Onward")
    assert "changed outside" in keeper.close()
    assert (hp_in(first), hp_in(keeper.path)) == (2, 9)


def test_a_save_deleted_while_open_comes_back(keeper):
    keeper.path.unlink()
    change(keeper, "damage Ada 1")
    assert hp_in(keeper.path) == 8


@pytest.mark.parametrize("damage", [b"", b"\0" * 500, b"\xff\xfe", None])
def test_a_damaged_save_offers_its_last_good_copy(cli, keeper, damage):
    change(keeper, "damage Ada 3")
    keeper.close()
    damage = keeper.path.read_bytes()[:-200] if damage is None else damage
    keeper.path.write_bytes(damage)
    with pytest.raises(saves.Damaged) as caught:
        Keeper.open(keeper.path)
    assert str(caught.value.copy) in cli("show", keeper.path).err
    rescued = Keeper.open(caught.value.copy)
    rescued.close()
    assert rescued.path.parent == keeper.path.parent and hp_in(rescued.path) == 6
    assert keeper.path.read_bytes() == damage


def test_the_command_for_a_copy_is_quoted_for_the_shell(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(home := tmp_path / "My Games"))
    monkeypatch.setattr(shells, "WINDOWS", True)
    change(keeper := Keeper.open(encounter("lancer")), "damage Ada 1")
    keeper.close()
    keeper.path.write_bytes(b"")
    assert f'roundkeeper "{home / "backups"}' in cli("show", keeper.path).err


def test_a_newer_save_is_refused_with_no_older_copy_offered(keeper):
    keeper.close()
    edit(keeper.path, "format = 1", "format = 2")
    before = keeper.path.read_bytes()
    with pytest.raises(saves.TooNew, match=r"update Roundkeeper to open it$"):
        Keeper.open(keeper.path)
    assert keeper.path.read_bytes() == before


def test_a_fault_in_the_writer_is_reported_and_it_writes_again(keeper, monkeypatch, home):
    with monkeypatch.context() as patch:
        patch.setattr(saves.Dumper, "__call__", lambda *_: 1 / 0)
        change(keeper, "damage Ada 1")
    assert not keeper.saving and str(home / "reports") in keeper.problem
    change(keeper, "damage Ada 1")
    assert hp_in(keeper.path) == 7


def test_a_fault_in_a_rule_gives_a_report_and_no_traceback(cli, capsys, monkeypatch, home):
    monkeypatch.setitem(RUNNERS, "round.turns", lambda *_: 1 / 0)
    assert main(["show", str(encounter("lancer"))]) == 1
    (report,) = (home / "reports").iterdir()
    said = capsys.readouterr().err
    assert str(report) in said and "Traceback" not in said
    assert "ZeroDivisionError" in report.read_text()


def test_what_a_killed_app_half_wrote_is_swept_up(keeper):
    keeper.close()
    ours, theirs = (keeper.path.with_name(f".fight.toml.{n}.tmp") for n in ("0123abcd", "mine"))
    ours.touch(), theirs.touch()
    Keeper.open(keeper.path).close()
    assert (ours.exists(), theirs.exists()) == (False, True)


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_writing_keeps_a_files_link_and_mode(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.touch()
    real.chmod(0o640)
    link.symlink_to(real)
    files.write(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize("how", ["touched", "replaced"])
def test_the_same_bytes_are_no_change(keeper, how, reopened):
    if reopened:
        keeper.close()
        keeper = Keeper.open(keeper.path)
    first = keeper.path
    if how == "replaced":
        files.write(first, first.read_bytes())
    os.utime(first, (5, 5))
    change(keeper, "add Zed")
    assert keeper.close() == f"Saved in {first}"
    assert files.listed(first.parent) == [first] and b"Zed" in first.read_bytes()


def test_a_save_deleted_before_quitting_is_written_again(keeper):
    keeper.path.unlink()
    assert keeper.close() == f"Saved in {keeper.path}" and hp_in(keeper.path) == 9


def test_a_save_that_a_sync_client_is_replacing_is_left_to_it(keeper):
    aside = keeper.path.rename(keeper.path.with_suffix(".part"))
    assert not keeper.look()
    aside.rename(keeper.path)
    assert not keeper.look() and not keeper.look()


@pytest.mark.skipif(os.name != "posix", reason="Windows lets no open save's folder be moved")
def test_a_folder_moved_in_mid_fight_is_not_made_again(runs, home):
    runs(encounter("lancer"), "damage Ada 1", "--save", "camp/s.toml")
    keeper = Keeper.open(Path("camp/s.toml"))
    Path("camp").rename("moved")
    change(keeper, "damage Ada 1")
    assert "has been moved or deleted" in keeper.close() and not Path("camp").exists()
    assert (hp_in("moved/s.toml"), hp_in(home / "saves" / "fight.toml")) == (9, 8)


@pytest.mark.parametrize("undone", [0, 29])
def test_a_full_save_drops_its_oldest_steps_and_still_opens(keeper, monkeypatch, undone):
    monkeypatch.setattr(files, "SAVE_FILE", 60_000)
    notes = [f"note {n} {'x' * 3900}" for n in range(30)]
    change(keeper, "\n".join([*notes, *["undo"] * undone]))
    session = saves.open_fight(keeper.path).session
    log = [line.text for line in session.history.log()]
    assert not keeper.problem and "were dropped" in log[0] and hp_in(keeper.path) == 9
    if undone:
        assert "1 xxx" in play(session, "redo")
    else:
        assert log[-1].startswith("29 x") and len(log) > 10
        play(session, "undo\n" * (len(log) - 1))
        play(session, "refuse undo because nothing to undo")


def test_a_fight_too_large_for_any_save_leaves_the_last_one(keeper, monkeypatch):
    monkeypatch.setattr(files, "SAVE_FILE", 20_000)
    change(keeper, f"add 5 Zed notes={'x' * 3900}")
    assert "would not open again" in keeper.problem and hp_in(keeper.path) == 9


def test_no_party_encounter_or_library_file_is_written_too_large_to_open(cli, monkeypatch, home):
    session = saves.open_fight(encounter("lancer", Ada={"notes": "x" * 3900})).session
    (draft := Draft("lancer")).add(entry := {"name": "Ada", "notes": "x" * 3900})
    monkeypatch.setattr(files, "TYPED_FILE", 3000)
    for write in (
        lambda: party.keep(session.ref),
        draft.save,
        lambda: library.keep("lancer", entry),
    ):
        with pytest.raises(BadFile, match="would not open again"):
            write()
    assert not list(home.rglob("*.toml"))


def test_a_replacement_that_windows_refuses_is_tried_again(keeper, monkeypatch):
    replace, refusals = os.replace, [failing(errno.EACCES)] * 3
    monkeypatch.setattr(files, "WINDOWS", True)
    monkeypatch.setattr(os, "replace", lambda *to: (refusals.pop() if refusals else replace)(*to))
    change(keeper, "damage Ada 1")
    assert (keeper.problem, hp_in(keeper.path)) == ("", 8)
    monkeypatch.setattr(files, "PATIENCE", 0.05)
    refusals += [failing(errno.EACCES)] * 100
    change(keeper, "damage Ada 1")
    assert "close any program that has it open" in keeper.problem
    refusals.clear()


def test_a_save_is_written_and_renamed_while_another_program_reads_it(keeper):
    """Only Windows can fail this."""
    threading.Timer(0.3, keeper.path.open("rb").close).start()
    change(keeper, "damage Ada 1")
    assert keeper.close().startswith("Saved") and hp_in(keeper.path) == 8
    threading.Timer(0.3, keeper.path.open("rb").close).start()
    moved = files.move(keeper.path, keeper.path.with_name("other.toml"))
    assert files.listed(moved.parent) == [moved]
