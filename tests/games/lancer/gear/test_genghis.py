"""The Genghis and its licence. It has 6 HP, Heat Cap 10 and Save Target 10."""

import pytest

from playing import play
from sparring import ally, built, modifiers, npc, played


def genghis(*systems, **more):
    return built("Genghis", systems=systems, **more)


def test_emergency_vent_clears_heat_with_structure_and_opens_explosive_vents():
    script = """
        damage Ada 1 ap
        expect Ada heat 7
        damage Ada 6 ap
        roll 6
        expect Ada heat 0
        expect Rex burn 2
    """
    played(script, genghis("Explosive Vents", heat=7, hex="B2"), npc(hex="C2"))


def test_expose_power_cells_turn_one_overheat_into_a_cloud():
    script = """
        turn Ada
        do expose-power-cells
        damage Ada 11 heat
        expect Ada heat 0
        expect Ada stress 4
        expect Rex burn 0
    """
    session = played(script, genghis(hex="B2"), npc(hex="D2"))
    assert not any("Invisible" in one for one in modifiers(session, "invade at Rex"))
    play(session, "end\nturn Rex\nexpect Rex burn 2\nexpect Rex heat 2\nheal Rex burn")
    assert any("Invisible" in one for one in modifiers(session, "skirmish at Ada"))
    play(session, "end\nturn Ada\nend\nturn Rex\nexpect Rex burn 0")
    assert modifiers(session, "skirmish at Ada") == ["Soft cover +1 difficulty"]
    script = """
        end
        turn Ada
        expect Rex lacks in-thinning-cloud
        damage Ada 11 heat
        expect Ada stress 3
    """
    play(session, script)


@pytest.mark.parametrize("cause", ["do stabilize cool", "damage Ada 6 heat\nroll 6"])
def test_explosive_vents_scorch_neighbours_once_a_round(cause):
    script = f"""
        turn Ada
        heal Ada 1 heat
        expect Rex burn 0
        {cause}
        damage Ada 1 heat
        heal Ada heat
        expect Rex burn 2
        expect Rex heat 2
        expect Bo burn 2
        expect Zed burn 0
    """
    others = ally(hex="A2"), npc(hex="C2"), npc("Zed", hex="D2")
    played(script, genghis("Explosive Vents", heat=6, hex="B2"), *others)


def test_havok_charges_grenade_sprays_a_line_from_where_it_lands():
    script = """
        turn Ada
        do napalm-grenade at F2 through=G2
        roll 9 10
        expect Rex burn 2
        expect Zed burn 1
        expect Off burn 0
        expect Ada havok-charges 1
    """
    others = npc(hex="F2"), npc("Zed", hex="J2"), npc("Off", hex="K2")
    played(script, genghis("HAVOK Charges", hex="B2"), *others)


def test_havok_charges_mine_sprays_toward_whoever_trips_it():
    script = """
        turn Ada
        do havok-mine at D2
        do move to A2
        end
        turn Rex
        do move to E2
        roll 9 10
        expect Rex burn 4
        expect Zed burn 2
    """
    played(script, genghis("HAVOK Charges", hex="C2"), npc(hex="G2"), npc("Zed", hex="I2"))


@pytest.mark.parametrize(("deed", "heat"), [("", 0), ("do move 1", 5), ("damage Ada 1", 5)])
def test_auto_cooler_cools_a_mech_that_is_left_in_peace(deed, heat):
    script = f"""
        turn Ada
        do auto-cooler
        {deed}
        end
        turn Rex
        end
        turn Ada
        expect Ada heat {heat}
    """
    played(script, genghis("Auto-Cooler", heat=5), npc())


def test_agni_class_nhp_vents_as_the_turn_ends_once_a_scene():
    script = """
        turn Ada
        do agni-protocol
        expect Ada heat 8
        end
        roll 9 10
        expect Ada heat 0
        expect Rex burn 2
        expect Rex hex G2
        expect Zed burn 0
        expect Zed has agni-haze
        expect Ada has agni-haze
        force turn Ada
        refuse do agni-protocol
        end
        expect Ada lacks agni-haze
    """
    ada = genghis("AGNI-Class NHP", heat=8, engineering=2, hex="D2")
    played(script, ada, npc(hex="E2"), npc("Zed", hex="B2"))


def test_plasma_thrower_reaches_ten_only_as_a_line():
    script = """
        turn Ada
        refuse do barrage at Rex with Plasma Thrower because beyond
        do barrage at Rex with Plasma Thrower (Line)
        roll 10 3
        expect Rex hp 29
        react Ada plasma-flames at K2
    """
    played(script, genghis(weapons=["Plasma Thrower"], hex="B2"), npc(hex="L2"))


def test_plasma_thrower_leaves_flames_in_its_area():
    script = """
        turn Ada
        do barrage at Rex
        roll 1
        refuse react Ada plasma-flames at B6 because outside
        react Ada plasma-flames at E2 hex2=H2
        end
        turn Rex
        do move to E2
        roll 5
        expect Rex hp 35
        end
        turn Ada
        end
        turn Rex
        roll 2
        expect Rex hp 33
    """
    played(script, genghis(weapons=["Plasma Thrower"], hex="B2"), npc(hex="F2"))


def test_havok_charges_mine_sprays_whoever_trips_it_with_no_map():
    script = """
        turn Ada
        do havok-mine
        end
        turn Rex
        do move 2
        react HAVOK Mine tripped
        roll 3
        expect Rex burn 4
    """
    played(script, built(systems=["HAVOK Charges"]), npc())


def test_plasma_thrower_answers_to_its_own_name_with_no_map():
    script = """
        turn Ada
        do barrage at Rex
        roll 1
        react Ada plasma-thrower
        end
        turn Rex
        do move 1
        react Ada plasma-thrower
        roll 3
        expect Rex hp 37
    """
    played(script, built(weapons=["Plasma Thrower"]), npc())
