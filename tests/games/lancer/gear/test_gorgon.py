"""The Gorgon has 12 HP, Evasion 8, E-Defense 12 and a Save Target of 12."""

from fractions import Fraction

from frames import GUN, ada, ally, npc, played
from playing import odds, play


def test_metastatic_paralysis_stuns_on_a_one_or_two():
    script = """
        force turn Zed
        do skirmish at Ada
        roll 3
        expect Zed lacks stunned
        end
        force turn Rex
    """
    session = played(script, ada("Gorgon"), npc(attack=10), npc("Zed"))
    assert odds(session, "skirmish at Ada")[0].chance == Fraction(18, 20)
    play(session, "do skirmish at Ada\nroll 2\nexpect Ada hp 12\nexpect Rex has stunned")


def test_metastatic_paralysis_is_offered_with_dice_off():
    script = """
        force turn Rex
        do skirmish at Ada
        miss
        react Ada metastatic-paralysis
        expect Rex has stunned
        expect Ada reaction 2
    """
    played(script, ada("Gorgon"), npc(), dice="off")


def test_gaze_allows_a_second_reaction():
    script = """
        force turn Rex
        do move 1
        react Ada overwatch
        roll 1
        do skirmish at Ada
        roll 15
        react Ada brace
        expect Ada hp 10
        expect Ada reaction 0
    """
    played(script, ada("Gorgon"), npc())


def test_extrude_basilisk_stuns_each_attacker_once():
    script = """
        turn Ada
        do extrude-basilisk
        end
        turn Rex
        do skirmish at Cy
        roll 1
        force do skirmish at Bo
        roll 12 1
        expect Rex lacks stunned
        force do invade at Ada
        roll 11
        expect Rex has stunned
        expect Ada heat 0
        clear Rex stunned
        force do skirmish at Ada
        roll 8
        pass
        expect Ada hp 8
    """
    played(script, ada("Gorgon", hex="C3"), ally(hex="F3"), ally("Cy", hex="K7"), npc(hex="K3"))


def test_mimic_mesh_moves_toward_a_threatened_ally():
    script = """
        turn Ada
        do activate-mimic-mesh at Bo
        end
        turn Rex
        do lock-on at Cy
        refuse react Ada battlefield-awareness
        do skirmish at Bo
        react Ada battlefield-awareness
        expect Ada hex F3
        roll 1
    """
    played(
        script,
        ada("Everest", "Mimic Mesh", hex="C3"),
        ally(hex="J3"),
        ally("Cy", hex="J7"),
        npc(hex="N3"),
    )


def test_sentinel_drone_fires_before_an_attack_near_it():
    script = """
        turn Ada
        do sentinel-drone at H3
        end
        turn Rex
        do skirmish at Ada
        expect Rex hp 37
        roll 3
        end
        turn Zed
        do invade at Ada
        roll 3
        expect Zed hp 40
    """
    played(script, ada("Gorgon", "Sentinel Drone", hex="C3"), npc(hex="J3"), npc("Zed", hex="K7"))


def test_scorpion_v70_1_punishes_a_tech_miss():
    script = """
        force turn Rex
        do invade at Cy
        roll 3
        do skirmish at Ada
        roll 3
        expect Rex heat 0
        force do invade at Bo
        roll 3
        choose Impaired
        expect Rex heat 2
        expect Rex has impaired
        force do invade at Ada
        roll 3 1
        choose Jammed
        expect Rex has jammed
    """
    played(
        script,
        ada("Gorgon", "//SCORPION V70.1", hex="C3"),
        ally(hex="B3"),
        ally("Cy", hex="G7"),
        npc(hex="H3"),
    )


def test_scorpion_v70_1_punishes_a_passed_save():
    script = """
        force turn Rex
        do spike at Ada
        roll 15
        choose Jammed
        expect Rex has jammed
    """
    played(
        script,
        ada("Gorgon", "//SCORPION V70.1"),
        npc(
            actions=[
                {
                    "name": "Spike",
                    "type": "quick-tech",
                    "data": {"inflicts": "slowed", "save": "systems"},
                }
            ]
        ),
    )


def test_monitor_module_spends_charges_on_half_damage_skirmishes():
    script = """
        turn Ada
        do monitor-module at Bo
        roll 2
        end
        turn Rex
        do invade at Ada
        roll 3
        refuse react Ada monitor-skirmish
        do skirmish at Bo
        roll 3 1 1
        react Ada monitor-skirmish
        roll 15
        expect Rex hp 38
        expect Ada monitor-charges 1
        end
        turn Bo
        end
        force turn Ada
        end
        expect Ada monitor-charges 0
    """
    played(script, ada("Gorgon", "Monitor Module", hex="C3"), ally(hex="B3"), npc(hex="H3"))


def test_scylla_class_nhp_answers_two_attacks():
    script = """
        turn Ada
        do unleash-scylla
        expect Ada heat 2
        end
        turn Rex
        do invade at Cy
        roll 3
        refuse react Ada unleash-scylla-reaction
        do skirmish at Bo
        roll 3
        react Ada unleash-scylla-reaction
        roll 15
        expect Rex hp 38
        force do skirmish at Ada
        roll 3
        react Ada unleash-scylla-reaction
        roll 15
        expect Rex hp 36
        end
        force turn Zed
        do skirmish at Ada
        roll 3
        refuse react Ada unleash-scylla-reaction
    """
    played(
        script,
        ada("Gorgon", "SCYLLA-Class NHP", hex="C3"),
        ally(hex="F3"),
        ally("Cy", hex="K7"),
        npc(hex="J3"),
        npc("Zed", hex="J2"),
    )


def test_scylla_class_nhp_can_guard_an_object_instead():
    script = """
        turn Ada
        do unleash-scylla at Crate
        end
        turn Rex
        do skirmish at Ada
        roll 3
        refuse react Ada unleash-scylla-reaction
        do scan at Crate
        react Ada unleash-scylla-reaction
        roll 15
        expect Rex hp 38
    """
    played(script, ada("Gorgon", "SCYLLA-Class NHP"), ally("Crate"), npc())


def test_vorpal_gun_fires_only_at_a_foe_that_hurts_an_ally():
    script = """
        turn Ada
        refuse do skirmish at Rex with Vorpal Gun
        end
        turn Zed
        do skirmish at Bo
        roll 15
        pass
        refuse react Ada snicker-snack
        end
        force turn Rex
        do skirmish at Bo
        roll 15
        react Ada snicker-snack
        roll 15 3 4
        expect Rex hp 33
    """
    played(
        script,
        ada("Everest", guns=["Vorpal Gun"], hex="C3"),
        ally(hex="C7"),
        npc(hex="G3"),
        npc("Zed", hex="J5"),
    )


def test_gaze_lets_scylla_and_the_vorpal_gun_answer_one_attack():
    script = """
        turn Ada
        do unleash-scylla
        end
        turn Rex
        do skirmish at Bo
        hit 3
        pass
        react Ada snicker-snack
        hit 7
        react Ada unleash-scylla-reaction
        hit 4
        expect Rex hp 31
    """
    played(
        script,
        ada("Gorgon", "SCYLLA-Class NHP", guns=["Vorpal Gun"], weapons=[GUN]),
        ally(),
        npc(),
        dice="off",
    )


def test_monitor_module_answers_to_its_own_name():
    script = """
        turn Ada
        do monitor-module at Bo
        roll 2
        end
        turn Rex
        refuse react Ada monitor-module
        do skirmish at Bo
        roll 3
        react Ada monitor-module
        roll 15
        expect Rex hp 38
        expect Ada monitor-charges 1
    """
    played(script, ada("Everest", "Monitor Module"), ally(), npc())


def test_mimic_mesh_with_no_map_shortens_only_a_range_that_is_known():
    script = """
        turn Ada
        do activate-mimic-mesh at Bo
        end
        turn Rex
        do invade at Bo
        react Ada battlefield-awareness
    """
    everyone = ada("Everest", "Mimic Mesh"), ally(), npc()
    assert "distances" not in played(script, *everyone).played
    assert "Bo 2" in played("pair Ada Bo range 5" + script, *everyone).played
