"""The meters, the roster and the card."""

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine import readout, roster

ROUND = "turn Ann\nend\nturn Bob\nend\n"


def pair(ann=None, **settings):
    ann = player("Ann", tactics=5, combat=5, co=3, wp=20) | (ann or {})
    return fight("age-of-magic", ann, enemy("Bob", tactics=3), settings=settings)


def meter(session):
    (one,) = readout.pool_meters(session.ref, who(session, "Ann"))
    return one.left, one.size


def buys(session, kept):
    return readout.kept_buys(session.ref, who(session, "Ann"), "ap", kept)


@pytest.mark.parametrize(("load", "total"), [("heavy", 6), ("unencumbered", 10)])
def test_the_meters_total_is_this_rounds(load, total):
    session = pair({"load": load}, wounds_count=True)
    play(session, ROUND + "turn Ann\ndo cast")
    assert meter(session) == (total - 3, total)
    play(session, "set Ann ap 8\ndo cast")
    assert meter(session) == (5, 8)


def test_the_total_comes_back_with_the_load():
    session = pair({"load": "heavy"}, wounds_count=True)
    play(session, "set Ann load average\n" + ROUND)
    assert meter(session) == (8, 8)


def test_what_ap_kept_back_would_buy():
    session = pair()
    assert buys(session, 5.5) == {5: ["block", "dodge", "Soak"], 2: ["parry"]}
    assert buys(session, 1) == {1: ["block", "dodge", "Soak"], 0: ["parry"]}
    assert buys(pair({"weapons": ["Bow"]}), 2) == {2: ["dodge", "Soak"], 0: ["block", "parry"]}


def test_it_buys_nothing_where_ap_end_with_ones_phase():
    session = pair(ap_after_phase=False)
    assert buys(session, 4)
    play(session, "turn Ann")
    assert not buys(session, 4)


def test_the_chain_counts_each_payment_until_it_is_over():
    session = pair()
    play(session, "turn Ann\ndo stand-and-attack at Bob\nreact Bob parry\nmiss")
    play(session, "react Bob advance-and-attack")
    spent = [roster.entry(session.ref, one, []).spent for one in session.fight.combatants]
    assert (spent, roster.chain_cost(session.ref)) == ([3, 5], "8 AP")
    play(session, "miss\ndo stand-and-attack at Bob")
    assert roster.chain_cost(session.ref) == "3 AP"


def test_all_that_weighs_on_a_roll_is_added_up():
    session = pair({"tiredness": -1})
    play(session, "damage Ann medium\npass\neffect Ann staggered")
    ann = who(session, "Ann")
    assert ("all rolls -4", "bad") in roster.entry(session.ref, ann, []).remarks(set())
    lines = ["".join(text for text, _ in line) for line in readout.sheet(session.ref, ann, 80)]
    assert lines[:2] == ["Wounds medium", "Rolls  -4 on all:  wounds -2  tired -1  staggered -1"]
