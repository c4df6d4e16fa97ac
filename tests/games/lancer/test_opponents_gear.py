"""Opponents with features: what they switch on, spend and leave alone."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.opponents import driver

GUN = {"name": "Gun", "damage": "1d6 kinetic", "range": 10}
SURE = {"rolls": ["attack"], "unit": "accuracy", "value": 1}


def its_turn(feature, apart=5, **stats):
    """The log of one turn by an opponent with this feature."""
    rex = enemy("Rex", run_by="app", weapons=[GUN], features=[{"name": "Kit", **feature}], **stats)
    session = fight("lancer", player("Ada", hp=60, weapons=[GUN]), rex, dice="auto")
    play(session, f"pair Ada Rex range {apart}\nprompt Ada brace never\nturn Ada\nend")
    session.played = "\n".join(line.text for line in driver.run_on(session))
    return session


def stance(*more, **action):
    do = [{"apply": "kit"}, *more]
    return {"switched": True, "actions": {"focus": {"type": "protocol", "do": do, **action}}}


def test_a_core_power_is_spent_before_the_shot_that_it_helps():
    session = its_turn(stance(data={"core_power": True}) | {"modifiers": [SURE]})
    assert who(session, "Rex").stats["core_power"] == 0
    assert "Kit +1 accuracy" in session.played


def test_a_stance_that_roots_it_waits_until_it_has_a_shot():
    rooted = stance({"apply": "immobilized", "tied": "kit"}) | {"modifiers": [SURE]}
    assert "Focus" not in its_turn(rooted, apart=25).played
    assert "Focus" in its_turn(rooted).played


def test_a_stance_that_forbids_its_attacks_is_left_off():
    assert "Focus" not in its_turn(stance() | {"bars": ["attack"]}).played


@pytest.mark.parametrize(("value", "used"), [(1, True), (-1, False)])
def test_a_costly_toggle_is_turned_on_only_for_more_harm(value, used):
    more = {"rolls": ["damage"], "unit": "d6", "value": value, "optional": True, "spends": True}
    session = its_turn({"uses": {"scene": 1}, "modifiers": [more]}, attack=20)
    assert ("uses Kit" in session.played) == used


@pytest.mark.parametrize(("apart", "used"), [(2, True), (25, False)])
def test_a_burst_is_set_off_only_with_a_foe_in_it(apart, used):
    do = [{"select": {"within": 3}, "do": [{"damage": "6", "to": "target"}]}]
    assert (
        "Pulse" in its_turn({"actions": {"pulse": {"type": "quick", "do": do}}}, apart).played
    ) == used


def test_a_free_action_that_is_always_worth_something_is_taken_once():
    zap = {"type": "free", "target": "enemy", "do": [{"damage": "1", "to": "target"}]}
    assert its_turn({"actions": {"zap": zap}}).played.count("(free): Zap") == 1


def test_lockbreaker_is_not_taken_where_no_skirmish_could_follow():
    rex = enemy("Rex", run_by="app", weapons=[GUN], features=["skirmisher-2"])
    session = fight("lancer", player("Ada", hp=60, weapons=[GUN]), rex, dice="auto")
    play(session, "pair Ada Rex range 30\nturn Ada\nend")
    played = "\n".join(line.text for line in driver.run_on(session))
    assert "Rex: Move" in played and "Rex: Boost" in played and "Lockbreaker" not in played


def test_a_free_action_waits_until_ordnance_has_fired():
    zap = {"type": "free", "target": "enemy", "do": [{"damage": "1", "to": "target"}]}
    kit = {"name": "Kit", "actions": {"zap": zap}}
    rex = enemy("Rex", run_by="app", weapons=[GUN | {"ordnance": True}], features=[kit])
    session = fight("lancer", player("Ada", hp=60, weapons=[GUN]), rex, dice="auto")
    play(session, "pair Ada Rex range 5\nprompt Ada brace never\nturn Ada\nend")
    played = "\n".join(line.text for line in driver.run_on(session))
    assert played.index("Rex: Skirmish") < played.index("(free): Zap")
