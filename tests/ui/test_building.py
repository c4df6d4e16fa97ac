"""The form in which a build is chosen."""

import pytest

from playing import enemy, player
from roundkeeper.storage import library
from ui.seat import at_fight, start_screen


@pytest.fixture
def seat():
    return at_fight("lancer", player("Ada"), enemy("Drone", kind="npc")).press("n")


def test_a_mech_is_built_by_typing_parts_of_names_with_its_stats_in_view(seat):
    seat.type("amech\ntortu")
    seat.line("Size 2, HP 8, Armor 2")
    seat.type("\nlevel 3\nhull 2\nshotg\nturret\n")
    seat.line("14/14")
    seat.line("Shotgun  1d6 kinetic")
    seat.type("name\n").press("ctrl+u").type("[b]Bo\n")
    seat.line("[b]Bo")
    seat.press("enter")
    assert seat.at_rest
    assert (seat.who("[b]Bo").side, seat.who("[b]Bo").built) == (
        "players",
        {
            "frame": "Tortuga",
            "level": 3,
            "skills": ["Hull 2"],
            "weapons": ["Shotgun"],
            "systems": ["Turret Drones"],
        },
    )


def test_a_rank_replaces_another_and_picking_a_choice_again_drops_it(seat):
    seat.type("amech\never\nduelist 1\nduelist 2\nhunter lock\nhunter lock\n\n")
    assert seat.who("Everest").built == {"frame": "Everest", "level": 0, "talents": ["Duelist 2"]}


def test_a_dropped_weapon_takes_its_fittings_with_it(seat):
    seat.type("amech\never\npistol\npistol\npistol + p\ncaliber on pistol 2\n")
    seat.line("Pistol + Pistol 2")
    seat.click("Weapons  ").line("■ Pistol")
    seat.press("down enter escape enter")
    assert seat.who("Everest").built == {"frame": "Everest", "level": 0, "weapons": ["Pistol"]}


def test_copies_arrive_later_on_the_side_chosen(seat):
    seat.press("a tab tab").type("2 mech @3\ndrake\n")
    seat.line("Add 2 to enemies")
    seat.press("enter")
    assert [seat.who(f"Drake {n}").arrives for n in (1, 2)] == [3, 3]


def test_one_escape_loses_no_choices_and_the_library_keeps_them(seat):
    seat.type("amech\nvlad\n").press("escape")
    assert "again" in seat.said
    seat.type("keep it\n").press("escape escape")
    assert seat.at_rest
    assert len(seat.session.fight.combatants) == 2
    kept = library.load(library.find("lancer", "Vlad"))
    assert kept == {"name": "Vlad", "build": {"frame": "Vlad"}}


def test_a_mech_is_built_in_set_up():
    seat = start_screen().type("n3Ada\nDrone\n")
    seat.type("amech\nnelson\nwar pike\n\n").press("enter")
    assert seat.who("Nelson").weapon("War Pike")["threat"] == 3
