"""The threat view and twists, by their keys."""

from playing import enemy, player
from ui.seat import at_fight

GUN = {"name": "Gun", "damage": "4 kinetic", "range": 3}
ORC = enemy("Orc", kind="npc", hex="L3", run_by="app", role="brawler", speed=2, weapons=[GUN])
FIELD = {"size": "12x5"}


def duel(at="G3", orc=ORC, **top):
    ada, bo = player("Ada", evasion=11, hex=at), player("Bo", evasion=16, hex="A1")
    return at_fight("lancer", ada, bo, orc, map=FIELD, dice="auto", **top).press("1")


def test_one_key_shows_the_danger_and_each_foes_role_and_intent():
    seat = duel().press("#")
    assert "danger 5, ≈2.0 HP" in seat.line("Threats to Ada in G3")
    assert "≈2.0 move │ Ada: Gun" in seat.line("brawler")
    seat.line("estimates")
    assert "danger 9" in seat.press("right right").line("Threats to Ada in I3")
    assert "no danger seen" in seat.press("j").line("Threats to Bo in A1")
    assert "≈1.0 move" in seat.press("down down " + "right " * 6).line("brawler")
    assert "•" in seat.press("tab").line("it can move there")
    assert seat.press("#").at_rest


def test_a_move_shows_it_until_it_is_turned_off():
    seat = duel().press("1 right right")
    assert "≈2.0" in seat.line("There: danger 9")
    assert "There:" not in seat.press("#").text
    assert "There:" not in seat.press("escape 1").text
    assert "There:" in seat.press("#").text


def test_moves_that_draw_a_reaction_are_marked():
    seat = duel("K3").press("1")
    assert "!" in seat.line("draws a reaction")
    assert "9!" in seat.text


def test_with_no_map_it_lists_the_foes():
    orc = {key: value for key, value in ORC.items() if key != "hex"}
    seat = at_fight("lancer", player("Ada"), orc, dice="auto").press("# tab left j")
    seat.line("Threats to Ada")
    seat.line("brawler")


def test_a_twist_is_told_drawn_warned_of_and_undone():
    fire = {"round": 2, "name": "Fire", "text": "It burns!", "hex": "C3", "within": 1, "lasts": 2}
    fire |= {"danger": 3, "strikes": ["entering"], "do": [{"damage": "3"}]}
    seat = duel("A3", ORC | {"run_by": "table"}, twist=[fire])
    while seat.session.fight.round < 2:
        seat.press("n")
    seat.line("It burns!")
    seat.line("* fire")
    assert "fire" in seat.run("end").run("turn Ada").press("1 right right").line("! goes through")
    assert "* fire" not in seat.press("escape u u u").text
