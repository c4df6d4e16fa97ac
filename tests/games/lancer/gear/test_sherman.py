"""The Sherman and its licence. It has a Heat Cap of 8."""

import pytest

from playing import play
from sparring import ally, built, modifiers, npc, played


def test_superior_reactor_helps_engineering_alone():
    script = """
        react Ada save engineering
        roll 7 3
        react Ada save hull
        roll 7
    """
    log = played(script, built("Sherman"), npc()).played
    assert "10 against 10, passed" in log
    assert "7 against 10, failed" in log


@pytest.mark.parametrize(("answer", "heat"), [("react Ada mathur-stop", 4), ("pass", 0)])
def test_mathur_stop_may_stop_at_half_the_cap(answer, heat):
    script = f"""
        set Ada heat 7
        heal Ada 1 heat
        refuse react Ada mathur-stop
        turn Ada
        do stabilize
        {answer}
        expect Ada heat {heat}
    """
    played(script, built("Sherman"), npc())


@pytest.mark.parametrize("cause", ["do stabilize", "damage Ada 9 heat\nroll 6"])
def test_vent_heat_gives_soft_cover_until_the_next_turn(cause):
    session = played(f"turn Ada\n{cause}\nend\nturn Rex", built("Sherman"), npc())
    assert modifiers(session, "skirmish at Ada") == ["Soft cover +1 difficulty"]
    play(session, "end\nforce turn Ada\nexpect Ada lacks venting-heat")


def test_zf4_solidcore_charges_with_stabilize_and_empties_on_firing():
    script = """
        turn Ada
        refuse do skirmish at Rex range=5
        do stabilize
        end
        rest Ada rest
        force turn Ada
        do skirmish at Rex range=8
        roll 12 3 4
        expect Rex hp 33
        expect Ada zf4-charges 1
        end
        force turn Ada
        do stabilize
        rest Ada full-repair
        expect Ada zf4-charges 1
    """
    played(script, built("Sherman"), npc())


def test_coreburn_protocol_charges_faster_and_burns_objects():
    script = """
        turn Ada
        do coreburn-protocol
        expect Ada zf4-charges 4
        do skirmish at Rex range=16
        roll 12 1 2 3 4
        expect Rex hp 30
        do jericho-deployable-cover
        set Jericho Cover hp 50
        end
        force turn Ada
        do stabilize
        pass
        expect Ada zf4-charges 3
        end
        force turn Ada
        do skirmish at Jericho Cover
        roll 12
        expect Jericho Cover hp 20
    """
    played(script, built("Sherman", systems=["Pattern-A Jericho Deployable Cover"]), npc())


def test_reactor_stabilizer_rerolls_an_overheating_check():
    script = """
        damage Ada 7 heat
        roll 3
        react Ada reactor-stabilizer
        roll 6
        expect Ada lacks exposed
        expect Ada has impaired
    """
    played(script, built(systems=["Reactor Stabilizer"]), npc())


def test_redundant_systems_upgrade_stabilizes_as_a_quick_action_once():
    script = """
        damage Ada 6
        turn Ada
        do redundant-systems-upgrade repair
        expect Ada hp 10
        expect Ada quick 1
        expect Ada zf4-charges 2
        expect Ada has venting-heat
        end
        force turn Ada
        refuse do redundant-systems-upgrade
    """
    played(script, built("Sherman", systems=["Redundant Systems Upgrade"]), npc())


def test_asura_class_nhp_adds_a_full_action_once_a_scene():
    script = """
        turn Ada
        do asura-protocol
        expect Ada heat 3
        do boost
        refuse do boost because already used
        do lock-on
        do disengage
        expect Ada quick 0
        end
        force turn Ada
        expect Ada asura-class-nhp 1
        refuse do asura-protocol
    """
    played(script, built(systems=["ASURA-Class NHP"], engineering=2), npc())


def test_tachyon_lance_blasts_backward_from_the_danger_zone():
    script = """
        set Ada heat 4
        turn Ada
        do barrage at Rex with Tachyon Lance
        roll 9 2
        expect Bo hp 6
        expect Bo burn 4
        expect Bo heat 2
        expect Bo has soft-cover
        expect Cy hp 10
        end
        force turn Ada
        expect Bo lacks soft-cover
    """
    ada = built("Sherman", weapons=["Tachyon Lance"], hex="E3")
    played(script, ada, ally(hex="C3"), ally("Cy", hex="A3"), npc(hex="P3"))


def test_tachyon_lance_has_no_backblast_when_cool():
    script = """
        turn Ada
        do barrage at Rex with Tachyon Lance
        roll 2
        expect Bo hp 10
        expect Bo lacks soft-cover
        expect Ada heat 4
    """
    played(
        script, built("Sherman", weapons=["Tachyon Lance"], hex="E3"), ally(hex="C3"), npc(hex="P3")
    )


def test_mathur_stop_works_from_no_heat_too():
    script = """
        turn Ada
        do stabilize
        react Ada mathur-stop
        expect Ada heat 4
    """
    played(script, built("Sherman"), npc())


def test_asura_class_nhp_can_cascade():
    script = """
        damage Ada 10
        roll 6
        roll 1
        expect Ada has cascade
    """
    played(script, built(systems=["ASURA-Class NHP"]), npc())
