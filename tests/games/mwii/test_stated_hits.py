"""What the table states gives the same result as what the app rolls."""

import pytest

from games.mwii.units import NEXT_ROUND, armed, battle, gun, needs, typed
from playing import play, who


def lost(session, face):
    stats = who(session, "B").stats
    return stats["armor_full"][face] - stats["armor"][face]


@pytest.mark.parametrize("attack", ["fire", "punch"])
def test_a_stated_hit_from_behind_takes_rear_armor(attack):
    session = battle()
    log = play(session, f"turn A\ndo {attack} at B side=rear\nhit 5 ct")
    assert "Locate hits on B by the front column, against rear armor" in log
    assert (lost(session, "ct"), lost(session, "ct_rear")) == (0, 5)


def test_a_twist_changes_the_column_that_the_table_is_told():
    session = battle()
    log = play(session, "turn A\ndo fire at B side=rear\nreact B torso-twist right\nhit 5 ct")
    assert "by the right column." in log and "rear armor" not in log
    assert (lost(session, "ct"), lost(session, "ct_rear")) == (5, 0)


def test_a_damage_line_is_taken_as_written():
    session = battle()
    play(session, "turn A\ndo fire at B side=rear\nhit\ndamage B 5 ct")
    assert (lost(session, "ct"), lost(session, "ct_rear")) == (5, 0)


def test_a_forced_hit_is_located_on_the_side_that_it_strikes():
    session = typed()
    play(session, "turn A\ndo fire at B side=left\nforce hit 7\nroll 3 4")
    assert (lost(session, "ct"), lost(session, "lt")) == (0, 7)


@pytest.mark.parametrize("condition", ["shutdown", "unconscious", "immobile"])
def test_a_unit_that_the_gm_stops_loses_its_movement_modifier(condition):
    session = battle()
    play(session, f"turn A\ndo run 7\nend\neffect A {condition}\nturn B")
    assert needs(session, "fire at A") == [0]


def test_a_pilot_that_the_gm_knocks_out_does_not_wake_in_that_round():
    session = battle()
    assert "waking" not in play(session, "turn A\neffect A unconscious\n" + NEXT_ROUND)
    assert "A, waking: roll 3+" in play(session, NEXT_ROUND)


def test_the_table_is_told_of_the_piloting_roll_for_a_shutdown():
    log = play(battle(), "damage A 25 heat\nturn A\n" + NEXT_ROUND)
    assert "roll 4+ on 2d6, or shut down and roll Piloting at +3" in log


def test_a_cancelled_hot_load_leaves_the_minimum_range():
    session = battle(armed(gun("LRM 10", "lt")))
    log = play(session, "turn A\ndeclare hot-load, fire at B range=3\ncancel hot-load\ndo")
    assert "LRM 10: roll 8+ (minimum range +4)" in log and "3d6" not in log


@pytest.mark.parametrize("then", ["kick at B", "two-hex-twist left"])
def test_a_prone_mech_may_declare_what_it_will_do_once_up(then):
    session = battle()
    play(session, f"effect A prone\nturn A\nrefuse declare {then}\ndeclare walk, {then}\ndo\ndo")
    assert [part.status for part in session.ref.turn.parts] == ["done", "done"]


def test_a_mech_that_fails_to_get_up_cannot_kick():
    script = "effect A prone\nturn A\ndeclare walk, kick at B\ndo\nroll 1 1 1 3 4 6 6\nrefuse do"
    assert "standing up: 2d6 (1, 1) = 2 against 5+ (Piloting 5), fails" in play(typed(), script)
