"""Parts that are cancelled, parts that were never declared, and the words for vehicles."""

import pytest

from games.mwii.units import NEXT_ROUND, armed, at, battle, field, needs, typed
from playing import odds, offers, play, who
from roundkeeper.engine.combat import attacks

TANK = {"kind": "vehicle", "walk": 4}


@pytest.mark.parametrize("drop", ["cancel\nend", "end"])
@pytest.mark.parametrize("twist", ["torso-twist", "two-hex-twist"])
def test_a_cancelled_twist_is_not_the_rounds_twist(twist, drop):
    play(battle(), f"turn A\ndeclare {twist} left\n{drop}\nturn B\ndo fire\nreact A torso-twist")


def test_a_cancelled_part_stays_paid_for_and_a_cancelled_move_still_hinders():
    session = battle()
    play(session, "turn A\ndeclare run, fire\ncancel run\nexpect A simple 0")
    assert "Weapon: roll 6+" in play(session, "do")


@pytest.mark.parametrize("unit", [TANK, armed("PPC")])
def test_cancelled_fire_is_not_the_rounds_one_shot(unit):
    play(battle(unit), "turn A\ndeclare fire\nend\nforce turn A\ndo fire\nmiss\nrefuse do fire")


def test_a_cancelled_hot_load_is_over_at_once():
    session = typed(armed("LRM 10"))
    play(session, "turn A\ndeclare hot-load, fire at B range=2")
    fire = session.ref.turn.parts[1]
    assert [one.roll for one in attacks.odds(session.ref, fire)] == ["4+ on 2d6"]
    play(session, "cancel hot-load\nexpect A lacks hot-loaded")
    # Gunnery 4, and +5 at range 2 with a minimum of 6.
    assert [one.roll for one in attacks.odds(session.ref, fire)] == ["9+ on 2d6"]
    play(session, "do\npass")
    assert session.question.title == "LRM 10 at B, 9+"


def test_a_cancelled_hatch_stays_shut():
    session = battle(TANK, {"side": "players", "kind": "infantry"}, {})
    play(session, "turn A\ndeclare open-hatch\nend\nturn B")
    play(session, "refuse do board at A because carrier must go first")


def test_infantry_that_cancel_leaving_cannot_walk():
    session = battle({"kind": "infantry"})
    play(session, "effect A aboard\nturn A\ndeclare leave, walk\ncancel leave")
    play(session, "refuse do walk because aboard")


@pytest.mark.parametrize("aim_first", [True, False])
def test_aim_survives_other_weapons_fire_in_a_turn_that_it_is_taken(aim_first):
    session = battle(armed("PPC", "Medium Laser"), {}, {})
    parts = ["careful-aim at B with PPC", "fire at C with Medium Laser"]
    script = "do\ndo\nmiss" if aim_first else "do\nmiss\ndo"
    play(session, "turn A")
    for number in (3, 2):
        play(session, f"declare {', '.join(parts if aim_first else parts[::-1])}\n{script}")
        play(session, "end\nturn B\nend\nturn C\nend\nturn A")
        assert needs(session, "fire at B with PPC range=5") == [number]


def test_a_cancelled_aim_does_not_keep_the_old_one_through_fire_at_another():
    session = battle(armed("PPC", "Medium Laser"), {}, {})
    play(session, "turn A\ndo careful-aim at B with PPC\nend\nturn B\nend\nturn C\nend\nturn A")
    play(session, "declare fire at C with Medium Laser, careful-aim at B with PPC\ndo\nmiss\nend")
    play(session, "expect A lacks aiming")


@pytest.mark.parametrize(
    ("first", "then", "said"),
    [
        ("fire", "run 5", "earlier shot lacked the +2 for running"),
        ("fire", "walk", "earlier shot lacked the +1 for walking"),
        ("kick", "jump", "earlier blow lacked the +3 for jumping"),
        ("fire", "fire", "first Weapon shot lacked the +2 for firing twice"),
        ("punch", "kick", "first blow lacked the penalty for two physical attacks"),
    ],
)
def test_the_log_says_when_an_attack_lacked_a_later_parts_penalty(first, then, said):
    last = "\nmiss" if then in ("fire", "kick") else ""
    assert said in play(battle(), f"turn A\ndo {first}\nmiss\ndo {then}{last}")
    assert "lacked" not in play(battle(), f"turn A\ndeclare {first}, {then}\ndo\nmiss\ndo{last}")


def test_a_shot_after_the_move_or_in_an_earlier_turn_lacked_nothing():
    assert "lacked" not in play(battle(), "turn A\ndo run\ndo fire\nmiss")
    assert "lacked" not in play(battle(), f"turn A\ndo fire\nmiss\n{NEXT_ROUND}do run")


@pytest.mark.parametrize("dice", ["off", "auto"])
@pytest.mark.parametrize("mapped", [{}, {"map": field()}])
def test_a_range_that_nobody_gave_is_marked_as_assumed(dice, mapped):
    session = battle(
        {"prompts": {"torso-twist": "never"}}, {"prompts": {"torso-twist": "never"}}, **mapped
    )
    who(session, "B").hex = ""  # On a map, too, there may be nothing to measure to.
    play(session, f"dice {dice}\nturn A")
    assert odds(session, "fire at B")[0].doubts == ["range 3 is assumed; give the range"]
    assert odds(session, "fire at B range=3")[0].doubts == []
    assert "B, range 3 (assumed): base 4" in play(session, "do fire at B")


def test_a_range_that_was_given_or_measured_is_not():
    assert "assumed" not in play(battle(), "pair A B range 3\nturn A\ndo fire at B")
    session = battle(at("A1", "e"), at("D1", "w"), map=field())
    assert "B, range 3: base 4" in play(session, "turn A\ndo fire at B")


@pytest.mark.parametrize(
    ("word", "hexes", "left", "number"),
    [("cruise", 4, 2, 5), ("walk", 4, 2, 5), ("flank", 6, 1, 6), ("run", 6, 1, 6)],
)
def test_a_vehicle_moves_by_either_word(word, hexes, left, number):
    session = battle(TANK)
    play(session, f"turn A\nrefuse do {word} {hexes + 1} because at most {hexes}\ndo {word}")
    play(session, f"expect A hexes {hexes}\nexpect A simple {left}")
    play(session, "refuse do cruise because one move\nrefuse do walk because one move")
    assert needs(session, "fire") == [number]


def test_a_cruise_backs_up_and_goes_on_but_a_flank_does_not_back_up():
    session = battle(TANK | at("E3", "e"), at("K3", "w"), map=field())
    play(session, "turn A\nrefuse do flank to D3 facing e\ndo cruise to D3 facing e")
    play(session, "do move-on to C3 facing e\nexpect A hexes 2")


def test_a_held_action_may_be_a_cruise():
    play(battle(TANK), "turn A\ndo opportunity-action\nend\nturn B\ndeclare talk\nreact A cruise 2")


def test_a_turret_turns_once_a_round_by_either_word_and_a_mech_has_none():
    play(battle(TANK), "turn A\ndo turret-rotation left\nrefuse do torso-twist because one twist")
    play(battle(), "turn A\nrefuse do turret-rotation\nrefuse do cruise\nrefuse do flank")
    session = battle({}, TANK)
    play(session, "turn A\ndo fire")
    assert offers(session, "ask") == ["B torso-twist"]
    play(session, "react B turret-rotation left\nexpect B has twisted")
