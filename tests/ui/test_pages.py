"""The start screen, set-up, lists of names and the forecast, by their keys."""

import pytest

from playing import enemy, player
from roundkeeper.engine import Stat, drafting
from roundkeeper.storage import library
from ui.seat import EXAMPLES, FIELD, at_fight, opened, start_screen

PLAYERS_ROLL = "Players roll their own, the app rolls for enemies"


def new(game="Lancer", size=(80, 24)):
    return start_screen(size).press("n").choose(game)


def names(seat):
    return [who.name for who in seat.session.fight.combatants]


def test_the_start_screen_says_what_it_is_and_shows_every_example_with_solo_play_first():
    seat = start_screen()
    seat.line("A referee for tabletop combat")
    seat.line("New here?")
    assert not seat.top.choices.max_scroll_y
    below = seat.lines[seat.lines.index(seat.line("New encounter")) + 1 :]
    assert "New campaign" in below[0] and "Solo play" in below[1]
    assert "Try it" in seat.line("›1 The Four Wells")
    assert seat.press("4").session.ref.field


def test_the_mouse_opens_an_example_and_a_fight_left_is_first_next_time():
    seat = start_screen().click("Bridge at Karsk").type("d1\nQ")
    assert "Resume" in seat.line("›1 Bridge at Karsk")
    assert "New here?" not in seat.text


@pytest.mark.parametrize("game", ["Lancer", "Age of Magic", "MWII"])
def test_four_names_against_six_enemies_is_under_forty_keys(game):
    seat = new(game).type("Ada, Bo, Cy, Dee\n6 Raider\n\n")
    assert seat.pressed < 40
    sides = [who.side for who in seat.session.fight.combatants]
    assert sides == ["players"] * 4 + ["enemies"] * 6
    seat.line("Raider 6")


def test_one_choice_has_the_players_roll_and_the_app_roll_for_enemies_and_later_ones():
    seat = new().type("Ada\nOrc\n").choose(f"○ {PLAYERS_ROLL}")
    seat.line(f"● {PLAYERS_ROLL}")
    seat = seat.type("\naWolf\n").reopened()
    modes = [seat.session.ref.dice_mode(who) for who in seat.session.fight.combatants]
    assert modes == ["typed", "auto", "auto"]
    seat.run("turn Ada", "do skirmish at Orc").line("Roll")
    assert seat.session.fight.rolled == 0
    seat.run("roll 1", "end", "turn Wolf", "do skirmish at Ada")
    assert seat.session.fight.rolled


def test_the_choice_of_dice_is_clicked_kept_and_carried_to_the_next_fight():
    seat = new().type("Ada\nOrc\n").click(PLAYERS_ROLL).type("s\n\n")
    assert seat.session.fight.dice == "players"
    assert seat.type("N1Wolf\n\n").session.fight.dice == "players"
    assert names(seat) == ["Ada", "Wolf"]


def test_pasted_lines_are_several_combatants_in_set_up():
    seat = new().paste("Ada\nBo\r\nCy\n").press("enter").paste("2 Orc\nElf").press("enter enter")
    assert names(seat) == ["Ada", "Bo", "Cy", "Orc 1", "Orc 2", "Elf"]


@pytest.mark.parametrize("text", ["2 picket drone\nElf @2\nPi", "2 picket drone, Elf @2, Pi,"])
def test_a_list_in_add_is_several_combatants_and_one_undo(text):
    seat = at_fight("lancer", player("Ada"), enemy("Orc")).press("a").paste(text).press("enter")
    assert names(seat)[2:] == ["Picket Drone 1", "Picket Drone 2", "Elf", "Pi"]
    assert seat.who("Picket Drone 2").weapons[0]["name"] != "Weapon"
    assert seat.who("Elf").arrives == 2
    assert "Elf and Pi have default stats" in seat.said
    assert names(seat.press("u")) == ["Ada", "Orc"]


def test_a_list_with_a_mistake_adds_nobody_and_stays_to_be_mended():
    seat = new().type("Ada\nOrc\naElf, 99999 Imp\n")
    assert "number of copies" in seat.said
    assert names(seat.press("escape enter")) == ["Ada", "Orc"]


def test_a_comma_within_a_library_name_does_not_divide_it_in_add():
    library.keep("lancer", {"name": "Guard, Veteran", "hp": 31})
    seat = at_fight("lancer", player("Ada")).type("aguard, vet\n")
    assert seat.who("Guard, Veteran").stats["hp"] == 31


def test_a_name_outside_the_library_says_so_and_one_key_fills_in_its_copies():
    seat = new().type("Picket Drone\n2 goblin")
    seat.line("Not in the library: goblin has default stats")
    assert "default stats" in seat.press("enter").line("goblin 2")
    assert "f fill them in" in seat.line("goblin has default stats")
    seat.type("f7\n1\n").click("Weapon: damage").type("3 energy\n").press("escape")
    assert "default stats" not in seat.text
    seat.press("enter")
    for who in map(seat.who, ("goblin 1", "goblin 2")):
        assert (who.stats["hp"], who.max["hp"], who.stats["armor"]) == (7, 7, 1)
        assert who.weapons[0]["damage"] == "3 energy"


def test_the_short_form_leads_to_the_whole_one():
    seat = new("Age of Magic").type("Ada\nOrc\nf").click("Everything else")
    seat.line("Weapons…")


def test_typing_works_in_a_form_after_rows_that_take_none():
    seat = opened(EXAMPLES["lancer"]).press("e")
    while "›  Armor" not in seat.text:
        seat.press("down")
    assert seat.type("3\n").press("escape").who("Ada").stats["armor"] == 3


def test_features_survive_the_editor_the_library_and_a_kept_encounter():
    knack = {"name": "Knack", "about": "Sings.", "uses": {"fight": 2}}
    library.keep("lancer", {"name": "Bard", "features": [knack]})
    seat = new().type("Ada\nBard\n").press("up enter").type("Skald\n").press("escape l")
    seat.type("s\neaSkald\ns\n")
    bard = at_fight("lancer", enemy("Bard", features=[knack])).who("Bard")
    assert names(seat) == ["Ada", "Skald", "Skald 2"]
    assert [who.features for who in seat.session.fight.combatants[1:]] == [bard.features] * 2


def test_a_name_that_only_begins_one_in_the_library_is_pointed_out():
    library.keep("lancer", {"name": "Nomad (Mech 3)", "hp": 20})
    assert "library's Nomad (Mech 3)" in new().type("Nomad\n").said


def test_the_library_shows_the_highlighted_card_and_deletes_only_your_own():
    library.keep("lancer", {"name": "Nomad", "hp": 27})
    seat = start_screen().press("l").choose("Lancer")
    seat.line("27/27")
    assert "Nomad is in the trash" in seat.press("ctrl+x").said
    assert "comes with the game" in seat.press("ctrl+x").said


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr("roundkeeper.solo.forecast.USUAL_FIGHTS", 4)


def test_a_one_sided_forecast_stops_early_and_says_so():
    gun = [{"name": "Gun", "range": 30, "damage": "20 kinetic", "reliable": 20}]
    ada = player("Ada", kind="npc", hp=900, weapons=gun)
    seat = at_fight("lancer", ada, enemy("Orc", kind="npc", hp=1)).press("F").work()
    seat.line("40 fights from round 1, enough for a clear answer")
    seat.press("m").line("of 200 fights")
    seat.press("x").work().line("cancelled")


def test_play_goes_on_during_a_forecast_and_its_result_waits(few_fights):
    seat = opened(FIELD)
    seat.press("F").line("0 of 4 fights")
    assert seat.press("escape 1").active == "Ada"
    assert "Forecast from round 1: players" in seat.work().said
    seat.press("F").line("Chance of winning")
    seat.press("end").line("the app's tactics")
    assert seat.session.fight.rolled == 0


@pytest.mark.parametrize("keys", ["x", "escape q"])
def test_a_forecast_ends_when_it_is_cancelled_or_the_app_closes(keys):
    seat = opened(FIELD)
    forecast = seat.press("F m m m").page.forecaster.forecast
    seat.press(keys)
    forecast.wait(10)
    assert not forecast.running
    assert forecast.done < forecast.fights


def test_a_forecast_in_set_up(few_fights):
    new().type("Ada\nGoon\nF").work().line("4 fights from the start")


def test_the_players_dice_are_for_a_whole_fight():
    seat = opened(EXAMPLES["lancer"]).type(":dice players Ada\n")
    assert "whole fight" in seat.said


def test_rules_that_mark_nothing_essential_ask_for_the_first_five_on_the_card():
    stats = {"burn": Stat(state=True), "seed": Stat(card=False)} | dict.fromkeys("abcdef", Stat())
    assert list(drafting.essentials(stats)) == list("abcde")


def test_a_wide_start_screen_describes_the_highlighted_fight():
    seat = start_screen((120, 36))
    seat.press("down").line("1. Pick the game.")
    while "›" not in seat.line("Bridge at Karsk  "):
        seat.press("down")
    seat.line("Four mechs must force a river crossing")
    seat.line("Ada, Bo, Cy, Dee")
    assert "Name of the copy" in seat.click("copy").text
