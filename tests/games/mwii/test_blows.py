"""Every physical attack against every kind and posture of target, on level ground."""

import pytest

from games.mwii.units import armed, battle, typed
from playing import play

TARGETS = {
    "standing": {},
    "prone": {"effects": [{"name": "prone"}]},
    "vehicle": {"kind": "vehicle"},
    "infantry": {"kind": "infantry"},
}
REACHES = {
    ("mech", "punch"): ["standing"],
    ("mech", "push"): ["standing"],
    ("mech", "charge"): ["standing"],
    ("vehicle", "charge"): ["standing", "prone", "vehicle"],
    **{("mech", blow): [*TARGETS] for blow in ("kick", "club", "hatchet", "death-from-above")},
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("kind", "blow"), REACHES)
def test_what_each_blow_can_reach(kind, blow, target):
    session = battle({"kind": kind}, TARGETS[target])
    if target in REACHES[kind, blow]:
        assert "misses" in play(session, f"turn A\ndo {blow} at B\nmiss")
    else:
        play(session, f"turn A\nrefuse do {blow} at B because not at")


def test_no_blow_reaches_infantry_in_a_carrier():
    session = battle({}, TARGETS["infantry"])
    play(session, "effect B aboard\nturn A\nrefuse do kick at B because aboard")


def test_a_kick_on_a_prone_mech_uses_the_whole_table():
    play(typed({}, TARGETS["prone"]), "turn A\ndo kick\ntotal 8\nroll 3 4\nexpect B armor.ct 10")
    assert "on the normal table" in play(battle({}, TARGETS["prone"]), "turn A\ndo kick")


def test_death_from_above_lands_on_a_prone_mechs_back():
    session = typed({}, TARGETS["prone"] | {"armor": {"ct_rear": 15}})
    play(session, "turn A\ndo death-from-above 2\ntotal 12\ntotal 7\ntotal 7\ntotal 7")
    play(session, "expect B armor.ct_rear 0\nexpect B armor.ct 20")


def test_a_target_that_falls_first_is_out_of_a_punchs_reach():
    play(battle(), "turn A\ndeclare punch\neffect B prone\nrefuse do because not at a prone")
    log = play(typed(), "turn A\ndo punch\neffect B prone")
    assert "Punch goes no further: not at a prone 'Mech" in log


def test_a_platoons_fire_lands_on_a_mech_in_fives():
    platoon = armed("Rifles", kind="infantry")
    session = typed(platoon)
    play(session, "turn A\ndo fire range=1\ntotal 10\ntotal 7\ntotal 6")
    play(session, "expect B armor.ct 15\nexpect B armor.rt 10")
    assert "10 damage, in 5s" in play(battle(platoon), "turn A\ndo fire range=1")


@pytest.mark.parametrize(("a", "attack"), [({"kind": "infantry"}, "fire"), ({}, "charge")])
def test_so_does_a_stated_hit_that_scatters(a, attack):
    session = typed(a)
    play(session, f"turn A\ndo {attack}\nforce hit 10\ntotal 7\ntotal 6")
    play(session, "expect B armor.ct 15\nexpect B armor.rt 10")
