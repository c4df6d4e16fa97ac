"""Pointing at a hex: placing a drone, aiming an area at empty ground, and being asked for one."""

import pytest

from playing import enemy, player
from ui.seat import at_fight

MORTAR = {"name": "Mortar", "damage": "2 explosive", "range": 10, "blast": 1}
PLANT = {
    "name": "Plant",
    "type": "quick",
    "place": {"within": 3, "free": True},
    "do": [{"summon": {"like": "drone", "combatant": {"name": "Eye"}}}],
}
BLINK = {"name": "Blink", "type": "quick", "do": [{"teleport": "any", "within": "2"}]}


@pytest.fixture
def seat():
    ada = player("Ada", hex="B3", weapons=[MORTAR], actions=[PLANT, BLINK])
    foes = enemy("Xan", kind="npc", hex="G3"), enemy("Yul", kind="npc", hex="I3")
    ground = {"terrain": "\n".join([" ".join("." * 12)] * 7)}
    return at_fight("lancer", ada, *foes, map=ground, size=(120, 36)).run("turn Ada")


def test_a_drone_starts_beside_its_owner_and_goes_where_the_cursor_is(seat):
    seat.type("/plant\n").line("C3 open")
    assert seat.press("right right right").line("F3 is beyond reach 3")
    assert seat.press("left enter").who("Eye").hex == "E3"


def test_going_back_from_the_cursor_costs_nothing(seat):
    assert seat.type("/plant\n").press("escape").at_rest
    seat.run("expect Ada quick 2")


def test_a_blast_can_be_aimed_between_two_foes(seat):
    assert "Yul" not in seat.press("2").line("× catches")
    caught = seat.press("@ right").line("× catches")
    assert "Xan" in caught
    assert "Yul" in caught
    seat.press("enter")
    assert sorted(map(seat.session.ref.name, seat.session.fight.acts[-1].targets)) == ["Xan", "Yul"]


def test_a_question_that_offers_hexes_is_answered_on_the_map(seat):
    seat.type("/blink\n").line("1 Stay put")
    while "C3 open" not in seat.text:
        seat.press("tab")
    assert "not in reach" in seat.press("right right").text
    assert seat.press("left enter").who("Ada").hex == "D3"
