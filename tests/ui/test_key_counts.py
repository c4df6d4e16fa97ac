"""The commonest jobs take no more keys than in the quickest other tracker."""

import pytest

from playing import enemy, player
from ui.seat import at_fight, start_screen


@pytest.fixture
def seat():
    seat = at_fight("lancer", player("Ada", hp=16), player("Bo"), enemy("Drone", kind="npc"))
    return seat.press("n")


def test_the_next_turn_is_one_key(seat):
    seat.press("n")
    assert seat.active == "Drone"


def test_choosing_who_goes_next_is_two_keys():
    seat = at_fight("lancer", player("Ada"), enemy("Drone 1"), enemy("Drone 2")).press("n")
    seat.press("n 2")
    assert seat.active == "Drone 2"


def test_seven_damage_is_three_keys(seat):
    seat.press("d 7 enter")
    assert seat.who("Ada").stats["hp"] == 9


def test_an_action_with_a_target_is_two_keys(seat):
    seat.pressed = 0
    seat.choose("Lock On").choose("Drone")
    assert seat.pressed == 2
    seat.run("expect Drone has lock-on")


@pytest.mark.parametrize(("key", "taken"), [("1", True), ("space", False)])
def test_taking_or_declining_a_reaction_is_one_key(seat, key, taken):
    seat.run("pair Ada Drone range 1").choose("Boost").line("Overwatch  ")
    seat.press(key)
    assert ("Drone (reaction): Overwatch" in seat.log) == taken
    assert "React?" not in seat.text


def test_any_condition_until_the_end_of_the_next_turn_is_five_keys(seat):
    seat.type("csl\n1")
    seat.line("Ada: Slowed until end of next turn")


def test_three_of_a_library_enemy_is_eight_keys(seat):
    seat.type("a3 pick\n")
    added = seat.session.fight.combatants[3:]
    assert [who.name for who in added] == [f"Picket Drone {n}" for n in (1, 2, 3)]
    assert {(who.side, who.kind) for who in added} == {("enemies", "npc")}


def test_undo_is_one_key_and_outlasts_a_restart(seat):
    seat = seat.type("d7\n").reopened().press("u")
    assert seat.who("Ada").stats["hp"] == 16


@pytest.mark.parametrize("game", ["Lancer", "Age of Magic", "MWII"])
def test_four_names_against_six_enemies_is_under_forty_keys(game):
    seat = start_screen().press("n").choose(game).type("Ada, Bo, Cy, Dee\n6 Raider\n\n")
    assert seat.pressed < 40
    sides = [who.side for who in seat.session.fight.combatants]
    assert sides == ["players"] * 4 + ["enemies"] * 6
    seat.line("Raider 6")
