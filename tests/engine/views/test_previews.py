"""Previews of particular commands, with figures worked out from the rules."""

from collections import Counter
from fractions import Fraction

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine import Impossible, Mistake, Odds, prospects
from roundkeeper.engine import commands as c


def alley(**top):
    knife = {"name": "Knife", "bonus": 2, "damage": "1d6"}
    ada, bo = player("Ada", weapons=[knife], initiative=9), enemy("Bo", defence=13, initiative=1)
    session = fight("neutral", ada, bo, **top)
    play(session, "turn Ada")
    return session, c.Do(c.Part("attack", [who(session, "Bo").id]))


def test_an_attack_has_its_cost_and_chance_and_nothing_is_logged():
    session, attack = alley()
    log, preview = session.history.log(), session.preview(attack)
    assert (preview.legal, preview.reason, preview.cost) == (True, "", {"action": 1})
    assert [one.chance for one in preview.odds] == [Fraction(1, 2)]  # 11 or more on a d20.
    assert preview.harm == pytest.approx(1.75)  # Half of a d6's 3.5.
    assert not preview.forceable and session.history.log() == log and not session.ref.lines


def test_a_refused_act_says_why_and_keeps_the_figures_that_forcing_would_have():
    session, attack = alley()
    play(session, "do attack at Bo\nmiss")
    preview = session.preview(attack)
    assert (preview.legal, preview.forceable) == (False, True)
    assert preview.reason == "needs 1 Action, has 0"
    assert str(preview.error) == "Ada cannot Attack: needs 1 Action, has 0"
    assert preview.odds[0].chance == Fraction(1, 2)


@pytest.mark.parametrize(
    ("command", "error", "reason"),
    [
        (c.Redo(), Impossible, "there is nothing to redo"),
        (c.Outcome(True, 3), Impossible, "no attack is waiting for its outcome"),
        (c.Do(c.Part("atack")), Mistake, "unknown action 'atack'; did you mean 'attack'?"),
    ],
)
def test_forcing_is_no_help_with_what_makes_no_sense(command, error, reason):
    preview = alley()[0].preview(command)
    assert (type(preview.error), preview.reason, preview.forceable) == (error, reason, False)
    assert (preview.cost, preview.odds, preview.harm, preview.provoked) == ({}, [], None, [])


def test_an_edit_and_an_undo_are_previewed_without_being_made():
    session, _ = alley()
    assert session.preview(c.Damage([who(session, "Bo").id], 4)).legal
    assert session.preview(c.Undo()).legal
    play(session, "expect Bo hp 10\ndo attack at Bo")


def test_the_odds_are_not_worked_out_until_they_are_asked_for(monkeypatch):
    session, attack = alley()
    monkeypatch.setattr("roundkeeper.engine.combat.attacks.odds", lambda *_: 1 / 0)
    assert session.preview(attack).cost == {"action": 1}


def test_a_declaration_costs_the_sum_of_its_parts_and_nothing_more_when_done():
    session = fight("mwii", player("A"), enemy("B"), dice="auto")
    play(session, "next")
    parts = [c.Part("run"), c.Part("fire")]
    costs = [session.preview(c.Plan(part)).cost for part in parts]
    preview = session.preview(c.Declare(parts))
    assert all(costs) and preview.cost == sum(map(Counter, costs), Counter())
    session.send(c.Declare(parts))
    assert session.preview(c.Do()).legal and session.preview(c.Do()).cost == {}


def test_harm_adds_up_rolls_but_not_the_other_ways_that_one_may_go():
    half = Fraction(1, 2)
    first, second = Odds("", "", half, harm=2), Odds("", "", half, harm=1.5)
    dodged, remark = Odds("", "", half, harm=1, instead=True), Odds("", "", None)
    assert prospects.harm_of([first, dodged, second, remark]) == 3.5
    assert prospects.harm_of([first, Odds("", "", half)]) is None


def test_harm_that_comes_from_an_instruction_is_a_doubt():
    sting = {"on": "hit", "limit": {"fight": 1}, "do": [{"damage": "2", "to": "target"}]}
    ada = player("Ada", features=[{"name": "Sting", "triggers": [sting]}], initiative=9)
    session, attack = fight("neutral", ada, enemy("Bo", initiative=1)), c.Do(c.Part("attack"))
    play(session, "turn Ada")
    assert session.preview(attack).doubts == ["harm leaves out Sting"]
    play(session, "do attack at Bo\nhit 1")
    assert session.preview(attack).doubts == []


def test_an_aura_that_a_new_distance_may_bring_into_play_is_a_doubt():
    gloom = {"name": "Gloom", "auras": [{"apply": "stunned", "within": 1, "who": "foe"}]}
    session = fight(
        "neutral", player("Ada", initiative=9), enemy("Bo", features=[gloom], initiative=1)
    )
    play(session, "turn Ada")
    assert session.preview(c.Do(c.Part("attack"))).doubts == []
    assert "auras" in session.preview(c.Do(c.Part("attack", values={"distance": 1}))).doubts[0]
    assert "goes no further" in play(session, "do attack distance=1")


def test_an_action_is_listed_as_refused_only_if_no_choice_makes_it_legal():
    hand = {"type": "choice", "choices": ["left", "right"], "default": "left"}
    needs = [{"test": "action.hand == 'right'", "reason": "that hand is full"}]
    grab = {"name": "Grab", "cost": {"action": 1}, "parameters": {"hand": hand}, "needs": needs}
    session = fight("neutral", player("Ada", actions=[grab], initiative=1))
    play(session, "turn Ada")
    assert session.preview(c.Do(c.Part("grab"))).reason == "that hand is full"
    listed = session.options()[-1]
    assert (listed.reason, listed.part) == ("", c.Part("grab", values={"hand": "right"}))
    session.send(c.Do(listed.part))
    assert session.options()[-1].reason
