"""The Saladin has 12 HP, Armor 1, Evasion 6 and Sensors 10."""

from fractions import Fraction

from frames import GUN, ada, ally, npc, played
from playing import odds, play


def test_reinforced_frame_trait_is_never_shredded():
    script = """
        force turn Rex
        do skirmish at Ada
        roll 15
        pass
        expect Ada hp 9
        expect Ada lacks shredded
    """
    played(script, ada("Saladin"), npc(weapons=[GUN | {"inflicts": "shredded"}]))


def test_warp_shield_adds_difficulty_once_a_round():
    script = """
        force turn Rex
        do skirmish at Bo
        react Ada warp-shield
        roll 10 3
        expect Bo hp 30
        end
        force turn Zed
        do skirmish at Bo
        refuse react Ada warp-shield
    """
    played(script, ada("Saladin"), ally(), npc(), npc("Zed"))


def test_tachyon_shield_halves_a_hit():
    script = """
        turn Ada
        do tachyon-shield at Cy
        do retarget-tachyon-shield at Bo
        end
        turn Rex
        do skirmish at Cy
        refuse react Ada defensive-pulse
        roll 1
        force do skirmish at Bo
        react Ada defensive-pulse
        roll 15
        pass
        expect Bo hp 28
        damage Bo 4
        expect Bo hp 24
    """
    played(script, ada("Saladin"), ally(), ally("Cy"), npc())


def test_tachyon_shield_turns_a_miss_from_where_the_ally_stands():
    script = """
        turn Ada
        do tachyon-shield at Bo
        end
        turn Rex
        do skirmish at Bo
        react Ada defensive-pulse
        roll 2
        refuse react Ada deflect at Far
        react Ada deflect at Zed
        roll 15
        expect Zed hp 36
    """
    played(
        script,
        ada("Saladin", hex="C7"),
        ally(hex="K3"),
        npc(hex="C3"),
        npc("Zed", hex="T3"),
        npc("Far", hex="W3"),
    )


def test_enclave_pattern_support_shield_hampers_attacks_from_outside():
    script = """
        turn Ada
        do enclave-pattern-support-shield
        expect Ada has immobilized
        end
        turn Rex
        do skirmish at Bo
        roll 15 1
        react Ada blinkfield-intervention
        pass
        expect Bo hp 28
        expect Ada heat 2
        end
        turn Bo
        end
        turn Zed
        do skirmish at Bo
        roll 8
        pass
        expect Bo hp 24
        end
        turn Ada
        end
        expect Ada lacks immobilized
    """
    played(
        script,
        ada("Everest", "ENCLAVE-Pattern Support Shield", hex="C3"),
        ally(hex="F3"),
        npc(hex="K3"),
        npc("Zed", hex="C6"),
    )


def test_flash_anchor_stops_a_push():
    script = """
        force turn Rex
        do skirmish at Bo
        roll 15
        choose push
        react Ada flash-lock
        expect Bo hex F3
        expect Ada heat 2
        end
        turn Bo
        expect Bo lacks flash-locked
    """
    played(
        script,
        ada("Everest", "Flash Anchor", hex="C3"),
        ally(hex="F3"),
        npc(hex="K3", weapons=[GUN | {"knockback": 2}]),
    )


def test_flash_anchor_stops_a_ram():
    script = """
        force turn Rex
        do ram at Bo
        roll 15
        react Ada flash-lock
        pass
        expect Bo lacks prone
        expect Bo hex F3
    """
    played(script, ada("Everest", "Flash Anchor", hex="C3"), ally(hex="F3"), npc(hex="G3"))


def test_hardlight_defense_system_stops_attacks_and_burns_crossers():
    script = """
        turn Ada
        do hardlight-defense-system
        expect Ada heat 2
        expect Ada has immobilized
        end
        turn Rex
        refuse do skirmish at Ada because hardlight
        do move to F3
        expect Rex burn 2
        do lock-on at Ada
        do move to G3
        expect Rex burn 2
        end
        roll 15
        turn Ada
        do deactivate-hardlight-defense-system
        expect Ada lacks immobilized
    """
    played(script, ada("Everest", "Hardlight Defense System", hex="C3"), npc(hex="H3"))


def test_noah_class_nhp_turns_shots_back():
    script = """
        turn Ada
        do diluvian-ark
        expect Ada has slowed
        end
        turn Rex
        do skirmish at Cy
        roll 1
        do invade at Ada
        roll 1
        expect Rex hp 40
        force do skirmish at Bo
        react Ada diluvian-ark-reaction
        roll 4
        expect Ada heat 2
        expect Rex hp 36
        force do skirmish at Bo
        roll 15
        pass
        expect Bo hp 26
        force do skirmish at Ada
        roll 1
        expect Rex hp 32
    """
    played(
        script,
        ada("Everest", "NOAH-Class NHP", hex="C3"),
        ally(hex="D3"),
        ally("Cy", hex="F7"),
        npc(hex="K3"),
    )


def test_shatterhead_colony_missiles_never_roll_difficulty():
    script = """
        effect Rex prone
        turn Ada
    """
    session = played(script, ada("Saladin", guns=["Shatterhead Colony Missiles"]), npc())
    assert odds(session, "skirmish at Rex cover=hard")[0].chance == Fraction(13, 20)
    assert odds(session, "skirmish at Rex")[0].chance == Fraction(33, 40)


def test_paracausal_mod_overkills_and_is_not_reduced():
    script = """
        turn Ada
        do skirmish at Rex
        roll 15 1 5
        expect Rex hp 35
        expect Ada heat 1
    """
    played(
        script,
        ada("Saladin", guns=[{"name": "Assault Rifle", "mod": "Paracausal Mod"}]),
        npc(armor=3, resist=["all"]),
    )


def test_tachyon_shield_can_still_answer_a_stated_hit():
    script = """
        turn Ada
        do tachyon-shield at Bo
        end
        turn Rex
        do skirmish at Bo
        hit 8
        react Ada defensive-pulse
        pass
        expect Bo hp 26
    """
    played(script, ada("Saladin"), ally(), npc(), dice="off")


def test_noah_class_nhp_answers_to_either_of_its_names():
    script = """
        turn Ada
        do diluvian-ark
        end
        turn Rex
        do skirmish at Ada
        react Ada {}
        roll 4
        expect Ada heat 2
        expect Rex hp 36
    """
    for name in ("diluvian-ark", "noah-class-nhp"):
        played(script.format(name), ada("Everest", "NOAH-Class NHP"), npc())


def test_enclave_pattern_support_shield_says_what_it_does_not_know_with_no_map():
    script = """
        turn Ada
        do enclave-pattern-support-shield
        end
        turn Rex
        do skirmish at Ada
        roll 1 1
    """
    session = played(script, ada("Everest", "ENCLAVE-Pattern Support Shield"), ally(), npc())
    assert "ENCLAVE (if from outside) +1 difficulty" in session.played
    play(session, "end\nforce turn Rex")
    assert "may count" in odds(session, "skirmish at Bo")[0].doubts[0]
