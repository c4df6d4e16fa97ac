"""The systems that anyone may fit."""

import pytest

from playing import play, who
from sparring import GUN, ally, built, modifiers, npc, played


def test_manipulators_change_nothing():
    session = played("", built(systems=["Manipulators"]), built(name="Bo"), npc())
    assert who(session, "Ada").stats == who(session, "Bo").stats
    assert session.ref.rules.file.features["manipulators"].support == "narrative"


def test_personalizations_add_two_hp_and_help_one_agreed_check():
    script = """
        expect Ada hp 12
        react Ada check hull
        roll 7
        react Ada personalizations hull
        roll 7 3
        feature Ada Personalizations lose
        expect Ada max.hp 10
    """
    log = played(script, built(systems=["Personalizations"]), npc()).played
    assert "7 against 10, failed" in log
    assert "10 against 10, passed" in log


@pytest.mark.parametrize(
    ("inflicts", "faces", "ends"), [("prone", "7 3", "lacks"), ("jammed", "7", "has")]
)
def test_stable_structure_helps_against_prone_and_nothing_else(inflicts, faces, ends):
    script = f"""
        force turn Rex
        do skirmish
        roll 15
        pass
        roll {faces}
        expect Ada {ends} {inflicts}
    """
    rex = npc(weapons=[GUN | {"inflicts": inflicts, "save": "hull"}])
    played(script, built(systems=["Stable Structure"]), rex)


def test_type_3_projected_shield_hampers_both_ways_until_the_next_turn():
    ada = built(weapons=["Assault Rifle"], systems=["Type-3 Projected Shield"])
    session = played(
        "turn Ada\ndo project-shield at Rex\nexpect Ada heat 1", ada, npc(), npc("Zed")
    )
    shield = ["Type-3 Projected Shield +2 difficulty"]
    assert modifiers(session, "skirmish at Rex") == shield
    assert modifiers(session, "skirmish at Zed") == modifiers(session, "invade at Rex") == []
    play(session, "end\nturn Rex")
    assert modifiers(session, "skirmish at Ada") == shield
    play(session, "end\nturn Zed")
    assert modifiers(session, "skirmish at Ada") == []
    play(session, "end\nforce turn Ada")
    assert modifiers(session, "skirmish at Rex") == []


def test_custom_paint_job_saves_structure_once_on_a_six():
    script = """
        damage Ada 10
        roll 5
        roll 6
        expect Ada structure 3
        damage Ada 14
        roll 6
        expect Ada structure 3
        expect Ada hp 1
        damage Ada 1
        roll 6 6
        expect Ada structure 2
    """
    played(script, built(systems=["Custom Paint Job"]), npc())


def test_custom_paint_job_is_spared_by_system_trauma():
    script = """
        set Ada custom-paint-job 1
        damage Ada 10
        roll 1
        roll 3 5
        expect Ada "Assault Rifle.destroyed" yes
    """
    played(script, built(weapons=["Assault Rifle"], systems=["Custom Paint Job"]), npc())


def test_expanded_compartment_carries_one_small_passenger_out_of_harm():
    script = """
        refuse react Ada expanded-compartment at Cy because Size 1/2
        react Ada expanded-compartment at Bo
        turn Ada
        do swap-controls
        expect Ada has passenger-drives
        refuse do boost
        do move to F3
        expect Bo hex F3
        end
        turn Rex
        refuse do skirmish at Bo
        react Ada let-passenger-out
        expect Ada lacks passenger-drives
        expect pair Ada Bo range 1
        do skirmish at Bo
    """
    ada = built(systems=["Expanded Compartment"], hex="C3")
    played(script, ada, ally(size=0.5, hex="B3"), ally("Cy", hex="C2"), npc(hex="K3"))


def test_pattern_a_smoke_charges_share_three_charges_and_cover_a_blast():
    script = """
        turn Ada
        do smoke-grenade at H3
        expect Rex has in-smoke
        expect Zed lacks in-smoke
        do smoke-mine at B3
        expect Ada pattern-a-smoke-charges 1
        end
        force turn Bo
        do move to A3
        expect Bo has in-smoke
        expect Ada has in-smoke
    """
    ada = built(systems=["Pattern-A Smoke Charges"], hex="C3")
    played(script, ada, ally(hex="A5"), npc(hex="J3"), npc("Zed", hex="K3"))


def test_pattern_a_jericho_deployable_cover_shelters_and_is_picked_up():
    ada = built(systems=["Pattern-A Jericho Deployable Cover"], hex="C3")
    script = """
        turn Ada
        do jericho-deployable-cover at D3 second=C2
        expect Jericho Cover hp 10
        expect Jericho Cover 2 hex C2
        end
        turn Rex
    """
    session = played(script, ada, npc(hex="J3"))
    assert modifiers(session, "skirmish at Ada") == ["Hard cover +2 difficulty"]
    play(session, "end\nforce turn Ada\ndo pick-up-cover\nend\nforce turn Rex")
    assert modifiers(session, "skirmish at Ada") == []


def test_pattern_a_jericho_deployable_cover_is_lost_with_both_sections():
    script = """
        turn Ada
        do jericho-deployable-cover
        damage Jericho Cover 10
        expect Ada jericho-sections 1
        damage Jericho Cover 2 10
        end
        force turn Ada
        refuse do jericho-deployable-cover because lost
        rest Ada repair-item
        expect Ada jericho-sections 2
    """
    played(script, built(systems=["Pattern-A Jericho Deployable Cover"]), npc())


def test_pattern_b_hex_charges_throw_a_grenade():
    script = """
        turn Ada
        do frag-grenade at Rex and Zed
        roll 5 9 10
        expect Rex hp 35
        expect Zed hp 37
        expect Ada pattern-b-hex-charges 2
    """
    played(script, built(systems=["Pattern-B HEX Charges"]), npc(), npc("Zed"))


def test_pattern_b_hex_charges_plant_a_mine():
    script = """
        turn Ada
        do explosive-mine at D3
        do move to A3
        end
        turn Rex
        do move to E3
        roll 4 5 9
        expect Rex hp 31
        expect Ada hp 10
    """
    played(script, built(systems=["Pattern-B HEX Charges"], hex="C3"), npc(hex="G3"))


def test_turret_drones_add_three_to_an_allys_hit():
    script = """
        turn Ada
        do deploy-turret-drone at E2
        expect Turret Drone hp 5
        expect Ada turret-drones 2
        end
        force turn Bo
        do skirmish at Rex
        roll 12
        react Ada turret-attack
        expect Rex hp 33
    """
    played(script, built(systems=["Turret Drones"], hex="C3"), ally(hex="C5"), npc(hex="H3"))


def test_eva_module_flies_and_is_not_slowed_only_when_adrift():
    script = """
        turn Ada
        refuse do move 1 fly
        effect Ada and Rex adrift
        expect Rex has slowed
        expect Ada lacks slowed
        do move 1 fly
        expect Ada has flying
        clear Rex adrift
        expect Rex lacks slowed
    """
    played(script, built(systems=["EVA Module"]), npc())


def test_rapid_burst_jump_jet_system_flies_only_a_boost():
    script = """
        paint difficult D3 E3 F3 G3 D2 E2 F2 D4 E4 F4
        turn Ada
        refuse do move to G3 fly
        do boost to G3
        expect Ada hex G3
        expect Ada lacks flying
    """
    played(script, built(systems=["Rapid Burst Jump Jet System"], hex="C3"), npc(hex="T3"))


def test_type_i_flight_system_costs_size_and_one_for_a_turn_in_the_air():
    script = """
        turn Ada
        do move 1
        end
        expect Ada heat 0
        force turn Ada
        do move 2 fly
        do boost fly
        end
        expect Ada heat 3
    """
    played(script, built("Tortuga", systems=["Type-I Flight System"]), npc())


def test_comp_con_class_assistant_unit_takes_over_and_never_cascades():
    script = """
        turn Ada
        do comp-con-class-assistant-unit
        expect Ada has ai-control
        damage Ada 10
        roll 6
        roll 1
    """
    session = played(script, built(systems=["COMP/CON-Class Assistant Unit"]), npc())
    assert "cascade" not in session.played.lower()


def test_custom_paint_job_comes_back_with_a_full_repair_alone():
    script = """
        damage Ada 10
        roll 6
        rest Ada rest
        turn Ada
        do restock
        expect Ada custom-paint-job 0
        rest Ada full-repair
        expect Ada custom-paint-job 1
    """
    restock = {"type": "quick", "do": [{"call": "lancer.replenish"}]}
    crate = {"name": "Crate", "actions": {"restock": restock}}
    played(script, built(systems=["Custom Paint Job"], features=[crate]), npc())


def test_pattern_b_hex_charges_with_no_map_catch_whoever_trips_the_mine():
    script = """
        turn Ada
        do explosive-mine
        end
        turn Rex
        do move 2
        react Explosive Mine tripped
        roll 3 4 9
        pass
        expect Rex hp 33
        expect Ada hp 10
    """
    played(script, built(systems=["Pattern-B HEX Charges"]), npc())


def test_pattern_a_smoke_charges_with_no_map_cover_whoever_trips_the_mine():
    script = """
        turn Ada
        do smoke-mine
        end
        force turn Bo
        do move 1
        react Smoke Mine tripped
        end
        expect Bo has in-smoke
        expect Ada lacks in-smoke
        force turn Bo
        end
        expect Bo lacks in-smoke
    """
    played(script, built(systems=["Pattern-A Smoke Charges"]), ally(), npc(weapons=[]))


def test_turret_drones_fire_once_a_round_each_and_never_for_their_owner():
    volley = "force turn Bo\ndo skirmish at Rex\nhit 1\n{}react Ada turret-attack\nend\n"
    script = """
        turn Ada
        do turret-drone
        do free turret-drones
        do skirmish at Rex
        hit 1
        refuse react Ada turret-attack
        end
    """
    script += volley.format("") * 2 + volley.format("refuse ") + "expect Rex hp 30"
    played(script, built(weapons=["Shotgun"], systems=["Turret Drones"]), ally(), npc(), dice="off")
