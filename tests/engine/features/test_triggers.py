"""Triggers about anyone, optional ones, and the actions that features grant."""
# ruff: noqa: E501 (TOML cannot break an inline table)

import pytest

from playing import offers, play
from roundkeeper.engine import Acting

AVENGER = """
[features.avenger]
triggers = [{ on = "harmed", by = "ally", within = 3, limit = { round = 1 }, do = [{ damage = "2", to = "trigger.target" }] }]
"""
BO_IS_HIT = "end\nturn Bo\nend\nturn Orc\ndo attack at Bo\nhit 1\n"


def test_a_trigger_about_an_ally_fires_within_its_range_and_its_limit(ground):
    session = ground(AVENGER, ["avenger"], dice="off", hexes="A1 D1 E1 J4")
    assert "Ada: Avenger." in play(session, f"{BO_IS_HIT}expect Orc hp 8")
    play(session, "do attack at Bo\nhit 1\nexpect Orc hp 8")
    far = ground(AVENGER, ["avenger"], dice="off", hexes="A1 E1 F1 J4")
    play(far, f"{BO_IS_HIT}expect Orc hp 10")


def test_where_the_range_is_not_known_it_is_asked_and_never_blocks(ground):
    session = ground(AVENGER, ["avenger"], dice="off")
    play(session, BO_IS_HIT)
    assert [offer.why for offer in session.question.offers] == ["if Bo is within 3"]
    play(session, "do attack at Bo\nhit 1\nexpect Orc hp 10\nreact Ada avenger\nexpect Orc hp 8")
    known = ground(AVENGER, ["avenger"], dice="off")
    play(known, f"pair Ada Bo distance 3\n{BO_IS_HIT}expect Orc hp 8")


TRIP = """
[features.trip]
uses = {{ fight = 1 }}
triggers = [{{ on = "hit", optional = true, spends = {spends}, do = [{{ apply = "prone", to = "target" }}] }}]
"""


def test_an_optional_one_that_is_free_needs_no_answer_and_can_be_switched_off(ground):
    rules = TRIP.format(spends="false").replace("uses = { fight = 1 }", "")
    session = ground(rules, ["trip"], dice="off")
    play(session, "do attack at Orc\nhit 1\nexpect Orc has prone")
    assert isinstance(session.question, Acting)
    play(session, "prompt Ada trip never\ndo attack at Imp\nhit 1\nexpect Imp lacks prone")


def test_one_that_costs_is_offered(ground):
    session = ground(TRIP.format(spends="true"), ["trip"], dice="off")
    play(session, "do attack at Orc\nhit 1")
    assert offers(session, "ask") == ["Ada trip"]
    play(session, "pass\nexpect Orc lacks prone\nexpect Ada trip 1\ndo attack at Imp\nhit 1")
    play(
        session, "react Ada trip\nexpect Imp has prone\nexpect Ada trip 0\ndo attack at Orc\nhit 1"
    )
    assert offers(session) == []
    play(session, "force react Ada trip at Orc\nexpect Orc has prone")


def test_an_opponent_takes_it_unasked(ground):
    session = ground(TRIP.format(spends="true"), ["trip"], orc={"defence": 0})
    play(session, "app Ada\ndo attack at Orc distance=1\nexpect Orc has prone\nexpect Ada trip 0")


def test_the_weapon_is_the_one_that_hit(ground):
    rules = """
    actions.attack.weapons = 2
    [features.hook]
    triggers = [{ on = "hit", when = "weapon.name == 'Hook'", do = [{ apply = "held", to = "target" }] }]
    """.replace("actions.attack.weapons = 2", "[actions.attack]\nweapons = 2\ntargets = 2")
    for dice, both in (("off", "hit 1\nhit 1"), ("typed", "roll 15 1 15 1")):
        session = ground(rules, dice=dice, bo={"features": ["hook"], "weapons": ["Axe", "Hook"]})
        play(session, f"end\nturn Bo\ndo attack at Orc and Imp\n{both}")
        play(session, "expect Orc lacks held\nexpect Imp has held")


STANCE = """
[features.stance]
switched = true
changes = [{ stat = "defence", add = 3 }]
bars = ["move"]
immune = ["prone"]
triggers = [{ on = "ended", of = ["stance"], do = [{ damage = "1" }] }]
actions.dig-in = { cost = { action = 1 }, do = [{ apply = "stance", until = "start-of-next-turn" }] }
actions.glare = { target = "enemy", do = [{ apply = "held", to = "target" }] }
"""


def test_a_switched_feature_is_in_play_only_while_it_is_on(ground):
    session = ground(STANCE, ["stance"])
    play(session, "refuse do glare at Orc because Stance is off\ndo dig-in\nexpect Ada defence 14")
    play(
        session,
        "refuse do dig-in because already on\nrefuse do move because Stance\ndo glare at Orc",
    )
    play(
        session,
        "effect Ada prone\nexpect Ada lacks prone\nforce effect Ada prone\nexpect Ada has prone",
    )
    play(session, "end\nturn Bo\nend\nturn Orc\nend\nturn Imp\nend\nturn Ada")
    play(session, "expect Ada defence 11\nexpect Ada hp 9\ndo move")


def test_the_gm_switches_loses_restores_gives_and_takes(ground):
    session = ground(STANCE)
    play(session, "feature Ada Stance\nfeature Ada stance on\nexpect Ada defence 14")
    play(
        session,
        "feature Ada stance lose\nexpect Ada defence 11\nrefuse do dig-in because Stance is lost",
    )
    play(
        session,
        "feature Ada stance restore\ndo dig-in\nfeature Ada stance drop\nexpect Ada defence 11",
    )
    play(session, "undo\nexpect Ada defence 14")


def test_a_follow_up_costs_no_action_and_a_free_one_costs_its_use(ground):
    rules = """
    [features.cleave]
    triggers = [{ on = "out", by = "foe", when = "active == me", limit = { turn = 1 }, do = [
        { select = { most = 1 }, do = [{ take = "attack" }] },
    ] }]
    [features.sprint]
    uses = { fight = 1 }
    frees = [{ of = ["move"], spends = true }]
    """
    session = ground(rules, ["cleave", "sprint"], dice="off")
    play(session, "do attack at Orc\nhit 10\nhit 4\nexpect Imp hp 6\nexpect Ada action 8")
    assert "free move" in [option.id for option in session.options()]
    play(session, "do free move\nexpect Ada move 1\nrefuse do free move because no free Move")


def test_its_own_trigger_still_fires_as_it_goes_out(ground):
    rules = """
    [features.volatile]
    triggers = [{ on = "out", do = [{ select = { who = "other", within = 1 }, do = [{ damage = "3", to = "target" }] }] }]
    """
    session = ground(rules, dice="off", hexes="A1 A4 B1 C1", orc={"features": ["volatile"]})
    play(session, "do attack at Orc\nhit 10\nexpect Ada hp 7\nexpect Imp hp 7\nexpect Bo hp 10")


def test_a_feature_can_waive_a_limit_or_what_a_condition_bars(ground):
    rules = """
    [limits.once]
    of = ["attack"]
    most = 1
    reason = "one attack a turn"
    [features.tireless]
    waives = ["once", "held"]
    """
    session = ground(rules, ["tireless"], dice="off")
    play(session, "effect Ada and Bo held\ndo attack at Orc\nmiss\ndo attack at Orc\nmiss\ndo move")
    play(session, "end\nturn Bo\ndo attack at Orc\nmiss\nrefuse do attack at Orc\nrefuse do move")


@pytest.mark.parametrize(("rest", "left"), [("breather", 1), ("sleep", 2)])
def test_uses_can_wait_for_one_kind_of_rest(ground, rest, left):
    rules = """
    [features.prayer]
    uses = { day = 2 }
    actions.pray = { spends = true }
    triggers = [{ on = "rested", of = ["sleep"], do = [{ apply = "hidden" }] }]
    """
    session = ground(rules, ["prayer"])
    play(session, f"do pray\nrest Ada {rest}\nexpect Ada prayer {left}")
    play(session, f"expect Ada {'has' if rest == 'sleep' else 'lacks'} hidden")
