"""The editing key opens the build of whoever has one."""

from playing import enemy, player
from roundkeeper.storage import library
from ui.seat import at_fight, start_screen


def test_a_build_changes_in_mid_fight_and_keeps_its_damage():
    ada = player("Ada", build={"frame": "Everest"})
    seat = at_fight("lancer", ada, enemy("Drone")).press("n").run("damage Ada 4")
    seat.type("elevel 4\n").line("8/12")
    seat.press("enter")
    assert (seat.at_rest, seat.active, seat.who("Ada").stats["hp"]) == (True, "Ada", 8)
    seat.type("eby hand\n").line("Edit Ada")


def test_a_build_changes_in_set_up_and_is_written_out_for_the_editor():
    seat = start_screen().type("n3Ada\nDrone\namech\nnelson\nwar pike\n\n")
    seat.press("up enter").type("hull 2\nby hand\n").line("Edit Nelson")
    seat.press("escape down enter")
    nelson = seat.who("Nelson")
    assert (nelson.max["hp"], [one["name"] for one in nelson.weapons]) == (12, ["War Pike"])


def test_a_build_changes_in_the_library():
    library.keep("lancer", {"name": "Kept", "build": {"frame": "Drake"}})
    start_screen().type("l3Kept\nlevel 2\n\n")
    assert library.load(library.find("lancer", "Kept"))["build"] == {"frame": "Drake", "level": 2}
