"""Traits that several frames have."""

import pytest

from sparring import GUN, ally, built, modifiers, npc, played


def test_fragile_hampers_hull_alone():
    script = """
        react Ada save hull
        roll 12 3
        react Ada save agility
        roll 12
    """
    log = played(script, built("Goblin"), npc()).played
    assert "9 against 10, failed" in log
    assert "12 against 10, passed" in log


def test_slow_hampers_agility_alone():
    script = """
        react Ada check agility
        roll 12 3
        react Ada check hull
        roll 12
    """
    log = played(script, built("Drake"), npc()).played
    assert "9 against 10, failed" in log
    assert "12 against 10, passed" in log


def test_insulated_ignores_burn_and_not_heat():
    script = """
        damage Ada 3 burn
        damage Ada 2 heat
        expect Ada hp 6
        expect Ada burn 0
        expect Ada heat 2
    """
    played(script, built("Lancaster"), npc())


@pytest.mark.parametrize(("hex", "covered"), [("F3", True), ("B3", False)])
def test_guardian_covers_only_an_adjacent_ally(hex, covered):
    session = played("force turn Rex", built("Tortuga", hex="G3"), ally(hex=hex), npc(hex="K3"))
    assert modifiers(session, "skirmish at Bo") == ["Hard cover +2 difficulty"] * covered


@pytest.mark.parametrize(("size", "prone", "hex"), [(1, "lacks", "F3"), (2, "has", "D3")])
def test_heavy_frame_stands_firm_against_the_smaller(size, prone, hex):
    script = f"""
        force turn Rex
        do skirmish at Ada
        roll 15
        pass
        pass
        expect Ada {prone} prone
        expect Ada hex {hex}
    """
    rex = npc(size=size, hex="K3", weapons=[GUN | {"knockback": 2, "inflicts": "prone"}])
    played(script, built("Drake", hex="F3"), rex)


def test_heavy_frame_does_not_stop_the_gm():
    played("effect Ada prone\nexpect Ada has prone", built("Drake"), npc())
