"""A wrong figure from earlier in the fight is put right, and what followed it stands."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine import past


@pytest.fixture
def session():
    session = fight("lancer", player("Ada", hp=20), enemy("Xan 1", kind="npc", hp=20))
    play(session, "turn Ada\ndo skirmish at Xan 1\nhit 9\nend\nturn Xan 1\nend")
    play(session, "turn Ada\ndo skirmish at Xan 1\nhit 4\ndamage Ada 2 heat")
    return session


def listed(session):
    return [past.in_words(session.ref, one) for one in past.figures(session.ref, session.history)]


def test_the_figures_are_listed_latest_first(session):
    assert listed(session) == ["Ada: Heat +2", "Xan 1: HP -4", "Xan 1: HP -9"]


def test_a_correction_is_one_more_step_to_undo(session):
    script = """correct Xan 1 hp 9 to 6
    expect Xan 1 hp 10
    expect round 2
    expect Ada heat 2
    refuse do skirmish at Xan 1
    undo
    expect Xan 1 hp 7
    redo
    expect Xan 1 hp 10"""
    assert "round 1: HP 6, not 9, so 7 becomes 10" in play(session, script)


def test_a_second_correction_starts_from_the_first(session):
    play(session, "correct Xan 1 hp 9 to 6\nrefuse correct Xan 1 hp 9 to 6 because no step")
    play(session, "correct Xan 1 hp 6 to 11\nexpect Xan 1 hp 5")
    assert listed(session)[-1] == "Xan 1: HP -11"


def test_a_figure_stays_within_its_track(session):
    play(session, "heal Xan 1 12\ncorrect Xan 1 hp 9 to 0\nexpect Xan 1 hp 20")
    assert "left to you" in play(session, "correct Xan 1 hp 4 to 40\nexpect Xan 1 hp 0")


def test_someone_felled_by_the_wrong_figure_is_pointed_out():
    session = fight("neutral", player("Ada"), enemy("Gob", hp=5))
    assert "Gob is still" in play(session, "damage Gob 5\ncorrect Gob hp 5 to 2\nexpect Gob hp 3")


def test_a_wound_is_changed_for_another():
    session = fight("age-of-magic", player("Ann"), enemy("Bob"))
    play(session, "pass\ndamage Bob serious\npass\ndamage Bob scratch\npass")
    play(session, "correct Bob wounds serious to light\nexpect Bob impairment -1")
    assert sorted(who(session, "Bob").stats["wounds"]) == ["light", "scratch"]


def test_armor_is_corrected_by_location():
    session = fight("mwii", player("Ann"), enemy("Bob"))
    before = who(session, "Bob").stats["armor"]["ct"]
    play(
        session,
        f"pass\ndamage Bob 8 ct\ncorrect Bob armor.ct 8 to 5\nexpect Bob armor.ct {before - 5}",
    )
