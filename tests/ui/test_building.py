"""The form in which a build is chosen."""

import json

import pytest

from playing import enemy, player
from roundkeeper.engine import features
from roundkeeper.storage import files, library, places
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


NPC = "a\nwa\n2\nri\nsm\n\n"


def test_an_npc_with_a_tier_a_template_and_a_feature_is_fourteen_keys(seat):
    seat.pressed = 0
    seat.type(NPC[:-1]).line("Tier 2")
    seat.press("enter")
    assert seat.at_rest and seat.pressed <= 15
    warden = seat.who("Warden")
    assert (warden.side, warden.stats["tier"], warden.stats["elite"]) == ("enemies", 2, True)
    assert "Smoke Rack" in [one.name for one in features.held(seat.session.ref, warden)]


def test_it_is_as_many_in_set_up():
    seat = start_screen().type("n3Ada\nDrone\n")
    seat.pressed = 0
    assert seat.type(NPC).pressed <= 15
    assert seat.press("enter").who("Warden").stats["tier"] == 2


def test_a_tier_changes_in_mid_fight_and_the_damage_and_conditions_stay(seat):
    seat.type(NPC).run("damage Warden 3 direct", "effect Warden prone").select("Warden")
    before = seat.who("Warden").max["hp"]
    seat.type("e3\n\n")
    warden = seat.who("Warden")
    assert warden.stats["tier"] == 3
    assert before < warden.max["hp"] == warden.stats["hp"] + 3
    seat.run("expect Warden has prone")


def test_another_class_drops_the_features_of_the_first(seat):
    seat.type(NPC[:-1]).type("gallant\n\n")
    assert seat.who("Gallant").built["features"] == []


def test_what_is_not_automatic_is_marked(seat):
    odd = {"name": "Odd Box", "effect": "Nobody knows what it does."}
    files.write(places.home() / "packs" / "odd.json", json.dumps({"systems": {"odd": odd}}))
    seat.type("amech\never\nodd b").line("Odd Box  Systems · manual")
    seat.line("Nobody knows")
