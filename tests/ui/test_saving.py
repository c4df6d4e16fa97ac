"""What the screen says about the save is true."""

import os

import pytest

from playing import enemy, player
from roundkeeper.storage import saves
from ui.seat import at_fight, watching


@pytest.fixture
def seat():
    seat = at_fight("lancer", player("Ada"), enemy("Xan", kind="npc"))
    seat.press("n").save()
    return seat


def test_a_touched_save_is_still_the_one_that_players_watch(seat):
    players = watching(path := seat.save())
    os.utime(path, (5, 5))
    assert seat.tick().tick().type(":add Zed\n").save() == path
    players.tick().line("Zed")


def test_a_deleted_save_comes_back_with_no_key_pressed(seat):
    (path := seat.save()).unlink()
    assert seat.tick().tick().save() == path
    assert saves.open_fight(path).session.ref.active.name == "Ada"


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+q"])
def test_each_way_of_quitting_warns_once_if_nothing_can_be_saved(seat, monkeypatch, key):
    def full(_):
        raise OSError(27, "File too large")

    monkeypatch.setattr(os, "fsync", full)
    seat.type("d1\n").save()
    assert "NOT SAVED" in seat.draw().lines[0]
    assert "leaving would lose" in seat.press(key).said
    assert not seat.press(key).app.pages and "not saved" in seat.app.farewell[0]


def test_a_paste_that_is_cut_says_so(seat):
    seat.press("'").paste("x" * 5000).until(lambda: seat.app._notifications)
    assert "The paste was cut" in seat.said
