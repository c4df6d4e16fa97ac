"""The Balor has 12 HP and a Save Target of 10."""

from fractions import Fraction

from frames import ada, ally, npc, played
from playing import odds


def test_scouring_swarm_hurts_only_a_foe_that_starts_beside_it():
    script = """
        turn Bo
        end
        turn Rex
        expect Rex hp 38
        end
        turn Ada
        end
        turn Zed
        expect Zed hp 40
        expect Bo hp 30
    """
    played(script, ada("Balor", hex="C3"), npc(hex="B3"), npc("Zed", hex="H3"), ally(hex="E3"))


def test_scouring_swarm_needs_no_range_for_a_foe_in_its_grip():
    script = """
        turn Ada
        do grapple at Rex
        roll 15
        end
        turn Rex
        expect Rex hp 38
    """
    played(script, ada("Balor"), npc())


def test_regeneration_heals_a_quarter_rounded_up():
    script = """
        damage Ada 10
        turn Ada
        expect Ada hp 4
        end
        expect Ada hp 8
    """
    played(script, ada("Balor", hull=1), npc())


def test_regeneration_misses_a_turn_after_structure_is_lost():
    script = """
        damage Ada 20
        roll 6
        turn Ada
        end
        expect Ada hp 4
        turn Rex
        end
        turn Ada
        end
        expect Ada hp 7
    """
    played(script, ada("Balor"), npc())


def test_regeneration_misses_a_turn_after_stress_is_lost():
    script = """
        damage Ada 5
        damage Ada 5 heat
        roll 6
        turn Ada
        end
        expect Ada hp 7
    """
    played(script, ada("Balor"), npc())


def test_self_perpetuating_heals_for_no_repairs():
    script = """
        damage Ada 7
        rest Ada rest
        expect Ada hp 12
        expect Ada repairs 4
    """
    played(script, ada("Balor"), npc())


def test_hive_frenzy_doubles_the_traits_and_shreds_for_good():
    script = """
        damage Ada 10
        turn Ada
        do hive-frenzy
        expect Ada core_power 0
        expect Ada has shredded
        refuse do stabilize cool shredded
        end
        expect Ada hp 8
        turn Rex
        expect Rex hp 36
    """
    played(script, ada("Balor", hex="C3"), npc(hex="B3"))


def test_hive_frenzy_covers_itself_and_its_neighbours():
    script = """
        turn Ada
        do hive-frenzy
        end
        turn Rex
    """
    session = played(
        script, ada("Balor", hex="C3"), ally(hex="E3"), ally("Cy", hex="H7"), npc(hex="K3")
    )
    chances = [odds(session, f"skirmish at {name}")[0].chance for name in ("Ada", "Bo", "Cy")]
    assert chances == [Fraction(23, 40), Fraction(19, 40), Fraction(13, 20)]


def test_hive_frenzy_holds_together_on_a_six():
    script = """
        turn Ada
        do hive-frenzy
        damage Ada 15
        roll 6
        expect Ada structure 4
        expect Ada hp 1
        damage Ada 5
        expect Ada hp 1
        end
        turn Rex
        damage Ada 7
        roll 5
        expect Ada structure 3
    """
    played(script, ada("Balor"), npc())


def test_hive_drone_stings_foes_and_covers_friends():
    script = """
        turn Ada
        refuse do hive-drone at M3
        do hive-drone at G3
        end
        turn Rex
        expect Rex hp 40
        do move to H3
        expect Rex hp 39
        pass
        end
        turn Bo
        end
        expect Bo hp 30
        force turn Rex
        expect Rex hp 38
        do move to K3
        pass
    """
    session = played(
        script, ada("Balor", "Hive Drone", hex="C3"), npc(hex="K3", armor=2), ally(hex="G4")
    )
    assert odds(session, "skirmish at Bo")[0].chance == Fraction(19, 40)


def test_hive_drone_does_not_sting_as_it_is_placed():
    script = """
        turn Ada
        do hive-drone at G3
        expect Rex hp 40
        end
        turn Rex
        do move to I3
        expect Rex hp 39
    """
    played(script, ada("Balor", "Hive Drone", hex="C3"), npc(hex="H3"))


def test_scanner_swarm_helps_tech_beside_it():
    session = played(
        "turn Ada", ada("Balor", "Scanner Swarm", hex="C3"), npc(hex="B3"), npc("Zed", hex="G3")
    )
    assert odds(session, "invade at Zed")[0].chance == Fraction(14, 20)
    assert odds(session, "invade at Rex")[0].chance == Fraction(35, 40)


def test_swarm_body_grows_to_nine_until_it_moves():
    script = """
        turn Ada
        do swarm-body
        end
        turn Rex
        roll 9
        expect Rex hp 37
        end
        turn Ada
        end
        turn Rex
        roll 9
        expect Rex hp 31
        end
        turn Ada
        end
        turn Rex
        roll 10
        expect Rex hp 31
        end
        turn Ada
        end
        turn Rex
        roll 9
        expect Rex hp 22
        do ram at Ada
        roll 15
        choose push
        expect Ada lacks swarm-body
    """
    played(script, ada("Everest", "Swarm Body", hex="C3"), npc(hex="B3"))


def test_swarm_body_stings_one_who_walks_in():
    script = """
        turn Ada
        do swarm-body
        end
        turn Rex
        do move to D3
        roll 2
        expect Rex hp 37
    """
    played(script, ada("Everest", "Swarm Body", hex="C3"), npc(hex="F3"))


def test_nanobot_whip_pulls_on_a_critical_alone():
    script = """
        turn Ada
        do skirmish at Rex
        roll 19 1 1
        expect Rex hex F3
        force do skirmish at Rex
        roll 20 1 1 1 1
        expect Rex hex D3
    """
    played(script, ada("Everest", guns=["Nanobot Whip"], hex="C3"), npc(hex="F3"))


def test_nanocomposite_adaptation_aims_at_e_defense_and_past_cover():
    session = played(
        "turn Ada",
        ada(
            "Everest", guns=[{"name": "Assault Rifle", "mod": "Nanocomposite Adaptation"}, "Pistol"]
        ),
        npc(evasion=15, edef=6),
    )
    assert odds(session, "skirmish at Rex with Assault Rifle cover=hard")[0].chance == Fraction(
        15, 20
    )
    assert odds(session, "skirmish at Rex with Pistol")[0].chance == Fraction(6, 20)


def test_hive_drone_does_not_stack_with_another():
    script = """
        turn Ada
        do hive-drone at G3
        end
        force turn Bo
        do hive-drone at G5
        end
        turn Rex
        expect Rex hp 39
    """
    played(
        script,
        ada("Balor", "Hive Drone", hex="C3"),
        ally(features=["hive-drone"], hex="C7"),
        npc(hex="H4"),
    )


def test_hive_drone_is_offered_where_the_range_is_unknown():
    script = """
        turn Ada
        do hive-drone
        end
        turn Rex
        expect Rex hp 40
        react Hive Drone greywash-swarm
        expect Rex hp 39
    """
    played(script, ada("Everest", "Hive Drone"), npc())
