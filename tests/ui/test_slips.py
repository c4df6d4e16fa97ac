"""Slips that a GM in a hurry makes, and that must not cost anything."""

import errno
import os

import pytest

from playing import enemy, player
from roundkeeper.storage import library
from ui.seat import at_fight, start_screen


@pytest.mark.parametrize("key", ["q", "Q"])
def test_leaving_with_nowhere_to_save_takes_a_second_key(monkeypatch, key):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    seat = at_fight("lancer", player("Ada"), enemy("Orc"))
    page = seat.page
    monkeypatch.setattr(os, "fsync", full)
    seat.press(f"d 3 enter {key}")
    assert "nothing can be saved" in seat.said
    assert seat.page is page
    assert seat.press(key).page is None
    assert seat.shell.failed


@pytest.mark.parametrize(("keys", "hp"), [("h enter", 5), ("h 2 enter", 8), ("2 enter", 8)])
def test_fixed_damage_is_filled_in_and_can_be_typed_over(keys, hp):
    gun = [{"name": "Gun", "damage": "5 kinetic"}]
    seat = at_fight("lancer", player("Ada", weapons=gun), enemy("Orc", kind="npc"))
    seat.press("n").choose("Skirmish").press(f"1 {keys}")
    assert seat.who("Orc").stats["hp"] == hp


def test_a_name_that_only_begins_one_in_the_library_is_pointed_out():
    library.keep("lancer", {"name": "Nomad (Mech 3)", "hp": 20})
    seat = start_screen().press("n").choose("Lancer").type("Nomad\n")
    assert "library's Nomad (Mech 3)" in seat.said


def test_a_mistaken_line_says_that_it_has_closed():
    seat = at_fight("lancer", player("Ada"), enemy("Orc")).type(":damage Adda 3\n")
    assert "did you mean 'Ada'? The line is closed" in seat.said


def test_soaks_results_keep_their_order_whichever_is_likeliest():
    seat = at_fight("age-of-magic", player("Ada", initiative=9, combat=8), enemy("Orc"))
    seat.type(":force turn Orc\n:do stand-and-attack\n:hit medium\n:react Ada soak\n")
    assert [option.label for option in seat.session.options()] == [
        "Medium",
        "Light",
        "Scratch",
        "None",
    ]
    # With no dice a Soak of 8 is over 5, which takes two levels off.
    assert "if you pass" in seat.line("3 Scratch")
    assert seat.press("space").who("Ada").stats["wounds"] == ["scratch"]
