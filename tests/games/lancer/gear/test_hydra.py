"""The Hydra has Evasion 7, Speed 5, Sensors 10 and a Save Target of 10."""

from fractions import Fraction

from frames import ada, ally, npc, played
from playing import odds


def test_system_link_adds_five_hp_to_drones():
    script = """
        turn Ada
        do sentinel-drone
        expect Sentinel Drone hp 10
        expect Ada hp 8
    """
    played(script, ada("Hydra", "Sentinel Drone"), npc())


def test_shepherd_field_guards_a_drone_beside_it():
    script = """
        turn Ada
        do sentinel-drone at D3
        do hive-drone at F3
        damage Sentinel Drone and Hive Drone and Bo 4
        expect Sentinel Drone hp 8
        expect Hive Drone hp 6
        expect Bo hp 26
    """
    played(
        script,
        ada("Hydra", "Sentinel Drone", "Hive Drone", hex="C3"),
        ally(hex="B3"),
        npc(hex="P3"),
    )


def test_orochi_drones_brings_one_that_moves_and_is_repaired_by_a_rest():
    script = """
        turn Ada
        do guardian-orochi-drone at D3
        expect Ada quick 2
        expect Guardian OROCHI Drone hp 12
        expect Guardian OROCHI Drone evasion 7
        refuse do snare-orochi-drone
        do move-orochi at Guardian OROCHI Drone
        choose I3
        expect Guardian OROCHI Drone hex I3
        refuse do move-orochi at Guardian OROCHI Drone
        damage Guardian OROCHI Drone 20
        end
        force turn Ada
        refuse do guardian-orochi-drone
        rest Ada rest
        do snare-orochi-drone
        rest Ada rest
        do guardian-orochi-drone
    """
    played(script, ada("Hydra", hex="C3", grit=2), npc(hex="P3"))


def test_orochi_drones_guardian_hampers_ranged_attacks():
    script = """
        turn Ada
        do guardian-orochi-drone at D3
        end
        turn Rex
    """
    session = played(
        script, ada("Hydra", hex="C3"), ally(hex="E3"), ally("Cy", hex="E7"), npc(hex="K3")
    )
    assert odds(session, "skirmish at Bo")[0].chance == Fraction(19, 40)
    assert odds(session, "skirmish at Cy")[0].chance == Fraction(13, 20)


def test_orochi_drones_snare_holds_until_the_drone_leaves():
    script = """
        turn Ada
        do snare-orochi-drone at J3
        expect Ada quick 1
        end
        turn Rex
        react Ada orochi-snare
        roll 9
        expect Rex has immobilized
        do break-snare
        roll 9
        end
        turn Ada
        do recall-orochi at Snare OROCHI Drone
        expect Rex lacks immobilized
    """
    played(script, ada("Hydra", hex="C3"), npc(hex="K3"))


def test_orochi_drones_shredder_answers_an_approach():
    script = """
        turn Ada
        do shredder-orochi-drone at I3
        end
        turn Rex
        refuse react Ada orochi-shredder
        do move to J3
        react Ada orochi-shredder
        roll 9
        expect Rex hp 39
        expect Rex has shredded
    """
    played(script, ada("Hydra", hex="C3"), npc(hex="L3"))


def test_orochi_drones_hunter_locks_on():
    script = """
        turn Ada
        do hunter-orochi-drone at J3
        end
        turn Rex
        react Ada hunter-orochi-drone
        roll 9
        expect Rex has lock-on
    """
    played(script, ada("Hydra", hex="C3"), npc(hex="K3"))


def test_full_deployment_fields_all_four_and_moves_them_together():
    script = """
        turn Ada
        do full-deployment
        choose G3
        choose G5
        choose G7
        choose I3
        expect Hunter OROCHI Drone hex I3
        expect Ada quick 1
        end
        force turn Ada
        do snare-orochi-drone at J5
        do hunter-orochi-drone at J7
        expect Ada quick 1
        expect Hunter OROCHI Drone hex J7
    """
    played(script, ada("Hydra", hex="C3"), npc(hex="P3"))


def test_puppetmaster_guides_drones_and_shocks_their_neighbours():
    script = """
        turn Ada
        do sentinel-drone at F3
        place Sentinel Drone G5
        do guide-the-flock
        choose Sentinel Drone
        choose J5
        expect Sentinel Drone hex J5
        place Sentinel Drone J3
        force do electropulse
        expect Rex hp 38
        expect Zed hp 40
        expect Bo hp 30
    """
    played(
        script,
        ada("Hydra", "PUPPETMASTER", "Sentinel Drone", hex="C3"),
        npc(hex="K3"),
        npc("Zed", hex="K7"),
        ally(hex="I3"),
    )


def test_tempest_drone_throws_back_a_neighbour():
    script = """
        turn Ada
        do tempest-drone at J3
        damage Tempest Drone 4
        expect Tempest Drone hp 3
        end
        turn Rex
        roll 9
        expect Rex hp 36
        expect Rex hex N3
        do move to K3
        roll 10
        expect Rex hp 36
    """
    played(script, ada("Everest", "Tempest Drone", hex="C3"), npc(hex="K3"))


def test_assassin_drone_fires_at_movement_in_its_area():
    script = """
        turn Ada
        do assassin-drone at J3
        end
        turn Rex
        do move to M3
        refuse react Ada area-denial
        do move to L3
        react Ada area-denial
        roll 6
        expect Rex hp 37
    """
    played(script, ada("Everest", "Assassin Drone", hex="C3", grit=2), npc(hex="N3"))


def test_ghoul_nexus_deals_the_chosen_type():
    script = """
        turn Ada
        do skirmish at Rex
        roll 15 2
        expect Rex hp 38
        force do skirmish at Rex energy
        roll 15 2
        expect Rex hp 34
    """
    played(script, ada("Hydra", guns=["Ghoul Nexus"]), npc(resist=["kinetic"]))


def test_ghast_nexus_fires_from_its_drone_and_falls_with_it():
    script = """
        turn Ada
        refuse do skirmish at Rex
        do ghast-drone at M3
        expect Ada quick 2
        expect Ghast Drone armor 2
        do skirmish at Rex
        roll 15 3
        expect Rex hp 34
        do ghast-drone at L3
        expect Ada quick 0
        damage Ghast Drone 7
        expect Ada "Ghast Nexus.destroyed" yes
    """
    played(script, ada("Everest", guns=["Ghast Nexus"], hex="C3"), npc(hex="T3"))


def test_annihilation_nexus_strikes_again_next_turn():
    script = """
        turn Ada
        refuse do annihilation-nexus-secondary-attack at Rex
        do barrage at Rex
        roll 15 3
        expect Rex hp 34
        end
        turn Rex
        end
        turn Ada
        do annihilation-nexus-secondary-attack at Rex
        roll 15 1
        expect Rex hp 30
        end
        turn Rex
        end
        turn Ada
        refuse do annihilation-nexus-secondary-attack at Rex
    """
    played(script, ada("Everest", guns=["Annihilation Nexus"], hex="C3"), npc(hex="E3"))


def test_annihilation_nexus_bursts_round_a_drone():
    script = """
        turn Ada
        do sentinel-drone at J3
        end
        force turn Ada
        do move to C4
        refuse do barrage at Rex because beyond reach 2
        refuse do barrage at Zed centre=Zed because a drone of yours
        do barrage at Rex centre="Sentinel Drone"
        roll 15 3
        expect Rex hp 34
        expect Zed hp 40
        expect Sentinel Drone hp 5
        end
        force turn Ada
        do annihilation-nexus-secondary-attack at Rex centre="Sentinel Drone"
        roll 15 1
        expect Rex hp 30
    """
    played(
        script,
        ada("Everest", "Sentinel Drone", guns=["Annihilation Nexus"], hex="C3"),
        npc(hex="L3"),
        npc("Zed", hex="E3"),
    )


def test_assassin_drone_is_offered_one_shot_for_coming_in_and_one_for_setting_off():
    script = """
        turn Ada
        do assassin-drone at J3
        end
        turn Rex
        do move to K3
        expect Rex hex L3
        pass
        expect Rex hex K3
        refuse react Ada area-denial
        do move to J3
        react Ada area-denial
        roll 8
        expect Rex hp 37
    """
    played(script, ada("Everest", "Assassin Drone", hex="C3"), npc(hex="N3"))


def test_orochi_drones_answer_to_the_name_of_the_drone():
    script = """
        turn Ada
        do full-deployment
        end
        turn Rex
        react Ada shredder-orochi-drone
        roll 9
        expect Rex has shredded
        expect Rex lacks immobilized
    """
    played(script, ada("Hydra"), npc())


def test_orochi_drones_guardian_is_named_in_the_odds_with_no_map():
    session = played("turn Ada\ndo guardian-orochi-drone\nend\nturn Rex", ada("Hydra"), npc())
    assert "OROCHI Guard may count" in odds(session, "skirmish at Ada")[0].doubts[0]
