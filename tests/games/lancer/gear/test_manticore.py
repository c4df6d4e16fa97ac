"""The Manticore has 8 HP, Armor 2, a Heat Cap of 7 and a Save Target of 10."""

from frames import ada, ally, npc, played


def test_slag_carapace_halves_energy_and_burn():
    script = """
        damage Ada 6 energy
        expect Ada hp 6
        damage Ada 4 burn
        expect Ada hp 4
        damage Ada 4
        expect Ada hp 2
    """
    played(script, ada("Manticore"), npc())


def test_unstable_system_melts_down_a_turn_later():
    script = """
        turn Ada
        end
        turn Rex
        damage Ada 20
        end
        turn Bo
        end
        expect round 2
        expect Rex hp 40
        force turn Rex
        end
        turn Bo
        end
        roll 3 3 3 3
        roll 2
        expect Rex hp 28
        expect Ada has annihilated
        expect Bo hp 30
    """
    played(script, ada("Manticore", structure=1, hex="C3"), ally(hex="K7"), npc(hex="E3"))


def test_castigate_the_enemies_of_the_godhead_explodes_at_once():
    script = """
        rest Ada rest
        react Ada castigate-the-enemies-of-the-godhead
        rest Ada full-repair
        pass
        expect Ada castigation-state 1
        damage Ada 20
        roll 2 2 2 2 2 2 2 2
        roll 9 10
        expect Rex hp 24
        expect Zed hp 32
        expect Far hp 40
        expect Ada has pilot-dead
    """
    session = played(
        script,
        ada("Manticore", structure=1, hex="C3"),
        npc(hex="E3"),
        npc("Zed", hex="B3"),
        npc("Far", hex="F3"),
    )
    assert "Unstable Wreck" not in session.played


def test_castigate_the_enemies_of_the_godhead_replaces_a_meltdown():
    script = """
        set Ada castigation-state 1
        effect Ada meltdown
        turn Ada
        end
        roll 2 2 2 2 2 2 2 2
        roll 9
        expect Rex hp 24
        turn Rex
        end
        expect Rex hp 24
    """
    played(script, ada("Manticore", hex="C3"), npc(hex="E3"))


def test_destruction_of_the_temple_of_the_enemies_of_ra_discharges_at_six():
    script = """
        prompt Ada charged-exoskeleton never
        turn Ada
        do destruction-of-the-temple-of-the-enemies-of-ra
        damage Ada 4 heat
        expect Ada heat 2
        damage Ada 3
        expect Ada charge-die 2
        damage Ada 4 energy
        damage Ada 1 heat
        damage Ada 1 heat
        expect Ada charge-die 5
        damage Ada 1 heat
        roll 3 3 3 3 3 3
        roll 9 10
        expect Rex hp 22
        expect Bo hp 21
        expect Far hp 40
        damage Ada 2 heat
        expect Ada heat 7
    """
    played(
        script,
        ada("Manticore", hex="C3"),
        npc(hex="E3", armor=2),
        ally(hex="B3"),
        npc("Far", hex="F3"),
    )


def test_charged_exoskeleton_zaps_once_a_round():
    script = """
        turn Ada
        do overcharge
        refuse react Ada charged-exoskeleton at Far
        react Ada charged-exoskeleton at Rex
        expect Rex hp 38
        expect Ada reaction 1
        damage Ada 1 heat
        refuse react Ada charged-exoskeleton at Rex
    """
    played(script, ada("Manticore", hex="C3"), npc(hex="F3", armor=2), npc("Far", hex="G3"))


def test_beckoner_swaps_places_at_a_price():
    script = """
        turn Ada
        refuse do beckon at Tiny
        do beckon at Rex
        roll 15 4
        expect Ada hp 5
        expect Ada hex H3
        expect Rex hex C3
        expect Rex heat 2
        refuse do invade at Rex
    """
    played(
        script,
        ada("Manticore", "Beckoner", hex="C3"),
        npc(hex="H3"),
        npc("Tiny", hex="H5", size=0.5),
    )


def test_beckoner_summons_everyone_within_three():
    script = """
        turn Ada
        do summon at Rex
        roll 15
        expect Zed hex I3
        expect Bo hex G3
        expect Far hex H7
        expect Ada hex C3
    """
    played(
        script,
        ada("Manticore", "Beckoner", hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="K3"),
        ally(hex="E3"),
        npc("Far", hex="H7"),
    )


def test_smite_stuns_each_target_once():
    script = """
        turn Ada
        do smite at Rex
        roll 15 4 9
        expect Ada hp 6
        expect Rex has stunned
        clear Rex stunned
        force do smite at Rex
        roll 15 2
        expect Rex lacks stunned
        expect Ada hp 5
        end
    """
    played(script, ada("Manticore", "Smite"), npc())


def test_smite_sears_for_each_neighbour():
    script = """
        turn Ada
        do sear at Rex
        roll 15 2
        expect Rex heat 6
        expect Ada hp 7
    """
    played(
        script,
        ada("Manticore", "Smite", hex="G3"),
        npc(hex="H3"),
        npc("Zed", hex="I3"),
        npc("Tiny", hex="H4", size=0.5),
    )


def test_emp_pulse_stuns_its_user_and_machines_beside_it():
    script = """
        turn Ada
        do emp-pulse
        roll 9 10
        expect Ada has stunned
        expect Rex has stunned
        expect Bo lacks stunned
        expect Far lacks stunned
        clear Rex stunned
        force do emp-pulse
        roll 9
        expect Bo has stunned
        expect Rex lacks stunned
    """
    played(
        script,
        ada("Manticore", "EMP Pulse", hex="C3"),
        npc(hex="D3"),
        ally(hex="B3"),
        npc("Far", hex="E3"),
    )


def test_lightning_generator_fires_by_itself_in_the_danger_zone():
    script = """
        turn Ada
        do lightning-generator
        expect Ada heat 1
        expect Rex hp 39
        end
        turn Rex
        damage Ada 2 heat
        end
        turn Ada
        expect Ada heat 4
        expect Rex hp 35
        expect Far hp 40
        refuse do lightning-generator
    """
    played(
        script,
        ada("Everest", "Lightning Generator", hex="C3"),
        npc(hex="D3", armor=1),
        npc("Far", hex="E3", activations=0),
    )


def test_arc_projector_chains_to_new_targets():
    script = """
        turn Ada
        do skirmish at Rex bonus_dice=1
        roll 15 3 2
        expect Rex hp 34
        refuse react Ada arc-projector at Far
        react Ada arc-projector at Zed
        roll 15 3
        expect Zed hp 36
        refuse react Ada arc-projector at Rex
        react Ada arc-projector at Far
        roll 2
        expect Ada heat 3
        refuse react Ada arc-projector at Far
    """
    played(
        script,
        ada("Everest", guns=["Arc Projector"], hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="K3"),
        npc("Far", hex="N3"),
    )


def test_emp_pulse_takes_those_who_are_named_with_no_map():
    script = """
        turn Ada
        do emp-pulse at Rex and Zed
        roll 9 10
        expect Rex has stunned
        expect Zed lacks stunned
        expect Ada has stunned
    """
    played(script, ada("Everest", "EMP Pulse"), ally(), npc(), npc("Zed"))


def test_lightning_generator_takes_those_who_are_named_with_no_map():
    script = """
        turn Ada
        do lightning-generator at Rex and Zed
        end
        expect Rex hp 38
        expect Zed hp 38
        expect Bo hp 30
    """
    played(script, ada("Everest", "Lightning Generator"), ally(), npc(), npc("Zed"))
