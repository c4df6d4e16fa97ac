"""The Iskander and its licence. It is Size 2, with 8 HP and Save Target 12."""

import pytest

from playing import play
from sparring import ally, built, npc, played


def iskander(*systems, **more):
    return built("Iskander", systems=systems, **more)


@pytest.mark.parametrize(
    "far", ["havok-mine at P5", "gravity-grenade at Rex\nroll 12", "napalm-grenade at P6"]
)
def test_assault_launcher_reaches_fifteen_once_a_round(far):
    script = f"""
        turn Ada
        refuse do havok-mine at T2 because beyond
        do {far}
        expect Ada assault-launcher 0
        refuse do grounding-mine at K2 because beyond
    """
    played(script, iskander("HAVOK Charges", "Grounding Charges", hex="B2"), npc(hex="P2"))


def test_assault_launcher_is_kept_by_a_short_throw():
    script = "turn Ada\ndo gravity-grenade at Rex\nroll 12\nexpect Ada assault-launcher 1"
    played(script, iskander("Grounding Charges", hex="B2"), npc(hex="G2"))


def test_mine_deployers_plant_two_more_beside_it_for_a_charge_each():
    script = """
        turn Ada
        refuse do free havok-mine at D4
        do havok-mine at D4
        refuse do free havok-mine at K4 because beyond
        do free havok-mine at G4
        do free havok-mine at F3
        expect Ada quick 1
        expect Ada havok-charges 1
        refuse do free havok-mine at F6
    """
    played(script, iskander("HAVOK Charges", engineering=4, hex="E4"), npc(hex="P2"))


def test_skeleton_key_walks_past_a_mine_unless_it_chooses():
    script = """
        force turn Rex
        do flash-mine at G2
        do move to L2
        end
        turn Ada
        do move to E2
        expect Flash Mine hex G2
        do skeleton-key
        roll 9
        expect Ada has blinded
    """
    rex = built(name="Rex", side="enemies", systems=["Flash Charges"], hex="H2")
    played(script, iskander(hex="B2"), rex)


def test_death_cloud_punishes_all_but_a_standard_move_once_a_round():
    script = """
        turn Ada
        do death-cloud
        do ferrous-lash at Zed
        roll 1
        choose J5
        expect Zed hp 37
        end
        turn Rex
        do move to N2
        expect Rex hp 40
        do boost to M2
        expect Rex hp 37
        force do boost to N2
        expect Rex hp 37
        end
        turn Bo
        do boost to A6
        expect Bo hp 10
    """
    others = ally(hex="B6"), npc(hex="P2", armor=2), npc("Zed", hex="H5")
    played(script, iskander("Ferrous Lash", hex="B2"), *others)


def test_grounding_charges_grenade_slows_until_a_still_turn():
    script = """
        turn Ada
        do gravity-grenade at Rex
        roll 11
        end
        turn Rex
        do move 1
        end
        expect Rex has slowed
        turn Ada
        end
        turn Rex
        end
        expect Rex lacks slowed
    """
    played(script, iskander("Grounding Charges"), npc())


def test_grounding_charges_mine_waits_for_its_signal():
    script = """
        turn Ada
        do grounding-mine at H2
        refuse do detonate-grounding-mine at Rex because armed
        end
        turn Rex
        do move to I2
        do boost to L2
        end
        turn Ada
        effect Rex flying
        do detonate-grounding-mine at Rex
        roll 11
        expect Rex hex I2
        expect Rex has prone
        expect Rex lacks flying
    """
    played(script, iskander("Grounding Charges", hex="B2"), npc(hex="K2"))


def test_repulser_field_pushes_and_sets_off_mines_that_spare_it():
    script = """
        turn Ada
        do flash-mine at D4
        do repulser-field
        roll 11
        roll 1
        expect Rex hex J4
        expect Ada heat 1
        expect Ada lacks blinded
    """
    session = played(script, iskander("Repulser Field", "Flash Charges", hex="E4"), npc(hex="H4"))
    assert [who.name for who in session.fight.combatants] == ["Ada", "Rex"]


@pytest.mark.parametrize(
    ("turn", "rex", "zed"), [("do move to K2\nend\nroll 4", 33, 36), ("do move to L2\nend", 40, 40)]
)
def test_clamp_bombs_go_off_unless_the_target_moves_four(turn, rex, zed):
    script = f"""
        turn Ada
        do launch-clamp-bombs at Rex
        roll 11
        expect Ada clamp-bombs 3
        end
        turn Rex
        {turn}
        expect Rex hp {rex}
        expect Zed hp {zed}
    """
    others = npc(hex="H2", armor=2), npc("Zed", hex="K3", armor=2)
    played(script, iskander("Clamp Bombs", hex="B2"), *others)


def test_tesseract_lifts_a_foe_for_a_turn_once_a_scene():
    script = """
        turn Ada
        do pinpoint-focus at Rex
        roll 11
        expect Rex has flying
        end
        turn Rex
        refuse do move 1
        end
        expect Rex lacks flying
        expect Rex hp 40
        turn Ada
        refuse do pinpoint-focus at Rex because this scene
    """
    played(script, iskander("Tesseract"), npc())


def test_tesseract_holds_an_ally_up_until_it_sinks():
    script = """
        turn Ada
        do pinpoint-focus at Bo
        end
        force turn Bo
        expect Bo has immobilized
        end
        react Bo sink
        expect Bo lacks flying
    """
    played(script, iskander("Tesseract"), ally(), npc())


def test_tesseract_keeps_one_area_without_gravity():
    script = """
        turn Ada
        do spread-focus at K3
        end
        turn Rex
        do move to L3
        expect Rex has flying
        end
        turn Ada
    """
    session = played(script, iskander("Tesseract", hex="B2"), npc(hex="K3"))
    play(session, "do spread-focus at F6\nexpect Rex lacks flying\nexpect Rex hp 40")


def test_gravity_gun_forces_saves_and_pulls_to_the_centre():
    script = """
        turn Ada
        do skirmish at J2
        roll 5 11 12
        expect Rex hp 35
        expect Rex hex J2
        expect Zed hp 40
        expect Zed hex H2
        effect Ada jammed
        refuse do barrage at Rex
    """
    ada = iskander(weapons=["Gravity Gun"], hex="B2")
    played(script, ada, npc(hex="M2"), npc("Zed", hex="H2"))


def test_repulser_field_takes_those_named_with_no_map():
    script = "turn Ada\ndo repulser-field at Rex and Zed\nroll 3 15"
    log = played(script, iskander("Repulser Field"), npc(), npc("Zed"), npc("Off")).played
    assert "Rex is pushed 2" in log and "Zed's Hull save" in log and "Off" not in log


@pytest.mark.parametrize("grenade", ["gravity-grenade", "napalm-grenade"])
def test_assault_launcher_goes_by_a_stated_range_with_no_map(grenade):
    script = f"""
        turn Ada
        refuse do {grenade} at Rex range=16 because beyond
        do {grenade} at Rex range=15
        roll 20
        expect Ada assault-launcher 0
    """
    played(script, iskander("HAVOK Charges", "Grounding Charges"), npc())
