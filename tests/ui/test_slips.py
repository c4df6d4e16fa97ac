"""Slips that a GM in a hurry makes, and that must not cost anything."""

import errno
import os

import pytest

from playing import enemy, player
from roundkeeper.storage import library
from roundkeeper.ui.widgets.actions import Menu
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


def test_ending_a_turn_names_what_was_declared_and_not_done():
    seat = at_fight("mwii", player("Ada", initiative=1), enemy("Orc", initiative=9))
    seat.run("force turn Ada").choose("Evade")
    seat.press("enter" * bool(seat.shell.pages[1:]))
    assert "Not carried out: Evade" in seat.press("enter n").said
    assert seat.press("u").line("▶ Evade")


@pytest.mark.parametrize(
    ("game", "condition", "lasts"),
    [
        ("lancer", "impaired", "Impaired until end of next turn"),
        ("lancer", "prone", "Prone until cleared"),
        ("age-of-magic", "prone", "Prone until cleared"),
        ("age-of-magic", "stunned", "Stunned until end of round"),
    ],
)
def test_a_condition_lasts_as_long_as_its_rules_say_unless_told(game, condition, lasts):
    seat = at_fight(game, player("Ada"), enemy("Orc"), size=(120, 36))
    assert seat.type(f"c{condition}\n\n").line(lasts)


def test_prompt_levels_keep_prepared_actions_behind_one_row():
    seat = at_fight("lancer", player("Ada"), enemy("Orc")).press("P")
    assert seat.line("Brace")
    assert "Lock On" not in seat.text
    assert seat.press("down down down enter").line("Lock On")


def test_a_refused_action_keeps_its_cross_however_long_its_name():
    seat = at_fight("mwii", player("Ada", initiative=1), enemy("Orc", initiative=9))
    seat.run("force turn Ada")
    shown = Menu(seat.page.groups(), None, [])
    for width in range(30, 64, 3):
        box, _ = seat.shell.pages[0].actions.draw(shown, width, 8)
        crosses = sum(piece.text.count("✗") for row in box.rows for piece in row)
        assert crosses == sum(bool(one.reason) for one in seat.page.actions()), width


def test_a_lone_attacks_odds_are_not_cut_short():
    gun = [{"name": "Service Rifle", "damage": "1d6+1 kinetic"}]
    seat = at_fight("lancer", player("Ada", weapons=gun), enemy("Toll Keeper"), size=(120, 36))
    seat.press("n").choose("Skirmish").press("1")
    assert seat.line("Service Rifle at Toll Keeper")
    assert "1d6+1 kinetic" in seat.line("vs Evasion")


def test_a_braced_mechs_reaction_is_shown_as_barred():
    seat = at_fight("lancer", player("Ada", hp=20), enemy("Rex"), size=(120, 36))
    seat.run("force turn Rex", "do skirmish at Ada", "hit 6", "react Ada brace", "end", "turn Ada")
    assert "✗ Braced" in seat.line("Reaction ")


def test_an_attack_is_offered_again_only_to_one_who_carries_its_weapon():
    rifle, axe = ({"name": name, "damage": "3 kinetic", "range": 5} for name in ("Rifle", "Axe"))
    party = player("Ada", weapons=[rifle]), player("Bo", weapons=[axe])
    seat = at_fight("lancer", *party, enemy("Rex"), size=(120, 36))
    seat.run("turn Ada", "do skirmish at Rex", "miss").line("; same attack")
    assert "; same attack" not in seat.run("end", "force turn Bo").text


def test_a_latecomer_is_told_to_have_no_initiative_of_this_round():
    seat = at_fight("mwii", player("Ann"), enemy("Bob"), size=(120, 36)).run("pass", "add Cy")
    assert seat.said.startswith("Cy has initiative 0.")


def test_going_on_from_the_opening_grid_names_those_who_did_not_roll():
    seat = at_fight("mwii", player("Ann"), enemy("Bob"), dice="typed", size=(120, 36))
    assert seat.type("7\n\n").said.startswith("Not rolled, so as before: Bob.")


def test_a_unit_with_no_jets_is_not_offered_a_jump():
    units = player("Ann", jump=4), enemy("Bob", kind="vehicle", weapons=["Medium Laser"])
    seat = at_fight("mwii", *units, size=(120, 36)).run("pass", "force turn Ann")
    seat.line("Jump")
    assert "Jump" not in seat.run("end", "force turn Bob").text
