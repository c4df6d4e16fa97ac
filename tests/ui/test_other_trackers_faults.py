"""Each test is something that went wrong for the users of another tracker."""

import re

import pytest

from playing import enemy, player
from roundkeeper.storage import library
from ui.seat import at_fight, start_screen


def skirmish(**top):
    return at_fight(
        "lancer",
        player("Ada", hp=16),
        player("Bo", hp=12),
        enemy("Drone 1", kind="npc", hp=12),
        enemy("Drone 2", kind="npc", hp=12),
        **top,
    )


def engaged():
    """Ada is among the drones, so her moves ask about Overwatch."""
    return skirmish().run("effect Ada engaged")


def hp(seat, name):
    return seat.who(name).stats["hp"]


def ready(seat, name):
    """The roster's words for this combatant's reactions."""
    row = next(line[:45] for line in seat.lines[2:] if f" {name} " in line[:45])
    return " ".join(re.findall("Brace|Overwatch|spent", row))


def test_closing_mid_prompt_loses_nothing():
    seat = engaged().press("n").choose("Boost")
    prompt = seat.lines[seat.lines.index(seat.line("React? Ada: Boost")) :][:3]
    seat = seat.reopened()
    assert all(line in seat.lines for line in prompt)


def test_copies_keep_their_numbers_and_new_names_after_a_reload():
    seat = skirmish().type("a3 Grunt\n").select("Grunt 2").press("e").click("Everything else")
    seat.type("Sergeant\n").press("escape")
    seat = seat.select("Grunt 1").press("X").reopened()
    assert [who.name for who in seat.session.fight.combatants[4:]] == ["Sergeant", "Grunt 3"]


def test_a_relaunch_gives_an_elite_no_new_turn():
    seat = at_fight("lancer", player("Ada"), enemy("Boss", kind="npc", activations=2))
    seat = seat.press("n n").reopened().press("n").reopened()
    assert (seat.active, seat.session.fight.round) == ("Boss", 1)
    assert seat.press("n").session.fight.round == 2


def test_play_state_never_reaches_the_library():
    skirmish().press("n").type("d7\ncprone\n1L")
    seat = skirmish().type("aAda\n")
    assert library.find("lancer", "Ada")
    copy = seat.session.fight.combatants[-1]
    assert (copy.stats["hp"], copy.effects, copy.turns_begun) == (16, [], 0)


def test_the_partys_damage_goes_on_to_the_next_fight():
    seat = skirmish().type("d7\nd2 heat\nN12 Hound\n\n")
    assert [who.name for who in seat.session.fight.combatants] == [
        "Ada",
        "Bo",
        "Hound 1",
        "Hound 2",
    ]
    seat.line(" 9/16")
    assert seat.who("Ada").stats["heat"] == 2


def test_going_back_a_turn_does_not_bleed_twice():
    seat = skirmish(dice="auto").type("cBleeding\n").choose("It hurts or heals")
    seat.choose("Damage at the start").type("1d6\n").choose("Until cleared").press("n")
    after = hp(seat, "Ada")
    assert 10 <= after <= 15
    assert hp(seat.press("u"), "Ada") == 16
    assert hp(seat.press("n"), "Ada") == after


def test_removing_the_active_one_skips_nobody():
    fighters = [player(name, initiative=9 - n) for n, name in enumerate(["Ada", "Bo", "Cy"])]
    seat = at_fight("age-of-magic", *fighters).press("n X n")
    assert seat.active == "Bo"


def test_adding_someone_mid_chain_fires_nothing_again():
    seat = engaged().run("effect Ada Bleeding each start damage 2").press("n").choose("Boost")
    seat.type("aLatecomer\n")
    assert (hp(seat, "Ada"), seat.active) == (14, "Ada")
    seat.line("React? Ada: Boost")


def test_removing_the_attacker_mid_chain_ends_the_chain():
    seat = engaged().press("n").choose("Boost").press("1").select("Drone 1").press("X")
    assert "Does" not in seat.text
    assert (hp(seat, "Ada"), seat.active) == (16, "Ada")


def test_the_end_of_your_next_turn_is_not_the_end_of_this_one():
    seat = skirmish().press("n").type("cimpaired\n1")
    seat.run("end", 'turn "Drone 1"', "end", "turn Bo", "end", 'turn "Drone 2"', "end", "turn Ada")
    seat.line("Impaired until end of this turn")
    seat.press("n").run("expect Ada lacks impaired")


def braced():
    seat = skirmish().press("n n 1").choose("Skirmish").choose("Bo").type("h8\n")
    return seat.choose("Bo  Brace")


def test_brace_costs_the_bracers_next_turn():
    seat = braced()
    assert hp(seat, "Bo") == 8
    assert "✗" not in seat.line("Boost")
    seat.press("n")
    assert seat.active == "Bo"
    assert "✗" in seat.line("Barrage")


def test_every_way_to_react_spends_the_same():
    def spent(take):
        seat = engaged().press("n").choose("Boost")
        take(seat)
        return seat.session.history.plain

    by_digit = spent(lambda seat: seat.press("1"))
    assert by_digit == spent(lambda seat: seat.type("/drone 1: over\n"))
    assert by_digit == spent(lambda seat: seat.run('react "Drone 1" overwatch'))
    assert by_digit == spent(lambda seat: seat.click("Overwatch  6"))


def test_the_roster_shows_everyones_ready_and_spent_reactions():
    seat = engaged().press("n")
    assert [ready(seat, name) for name in ("Bo", "Drone 1", "Drone 2")] == [
        "Brace Overwatch",
        "Overwatch",
        "Overwatch",
    ]
    seat.choose("Boost").press("1 m space")
    assert [ready(seat, name) for name in ("Bo", "Drone 1", "Drone 2")] == [
        "Brace Overwatch",
        "spent",
        "Overwatch",
    ]


def test_a_prompt_says_why_it_is_offered():
    engaged().press("n").choose("Boost").line("Ada moves, if inside Threat")


def test_one_key_stops_a_prompt_for_the_fight_and_another_brings_it_up():
    seat = engaged().press("n").choose("Boost").press("s").choose("Move").press("enter")
    assert "React?" not in seat.text
    seat.line("may still: Overwatch")
    seat.press("r").line("1 Drone 1  Overwatch")


@pytest.mark.parametrize(("level", "times"), [("always", 1), ("never", 0)])
def test_an_automatic_reaction_does_not_fire_once_spent(level, times):
    seat = at_fight("lancer", player("Ada"), enemy("Drone", kind="npc")).select("Drone")
    seat.press("P").click("Overwatch").type(f"{level}\n").press("escape n").choose("Boost")
    seat.press("m" * times).choose("Move").press("enter")
    assert seat.log.count("Drone (reaction): Overwatch") == times
    assert "React?" not in seat.text


def test_no_defence_is_offered_once_the_attack_has_missed():
    seat = skirmish().press("n n 1").choose("Skirmish").choose("Bo").press("m")
    assert "Brace  " not in seat.text
    assert "React?" not in seat.text


def test_an_attack_with_the_apps_dice_is_two_keys_and_no_confirmation():
    seat = skirmish(dice="auto").press("n").choose("Skirmish").choose("Drone 1")
    assert "against Evasion 8" in seat.log
    assert seat.at_rest


def test_names_alone_are_enough_to_play():
    seat = start_screen().press("n").choose("Lancer")
    seat.type("Ada\nOrc\n\nn").choose("Skirmish").choose("Orc").type("h\n")
    assert "Skirmish hits." in seat.log


def test_reinforcements_arrive_by_round_without_stopping_play():
    seat = at_fight("lancer", player("Ada"), enemy("Drone")).type("na2 Wolf @2\n")
    assert seat.active == "Ada"
    seat.line("arrives round 2")
    seat.press("n n")
    assert "Wolf 1 arrives.\nWolf 2 arrives." in seat.log


def test_area_damage_and_conditions_are_entered_once_and_undone_at_once():
    seat = skirmish().select("Drone 1").type("xxd5\n")
    assert [hp(seat, name) for name in ("Ada", "Drone 1", "Drone 2")] == [16, 7, 7]
    seat.select("Drone 1").type("*cprone\n2")
    seat.run('expect "Drone 1" has prone', 'expect "Drone 2" has prone').press("u u")
    assert [hp(seat, name) for name in ("Drone 1", "Drone 2")] == [12, 12]
