"""The Goblin has Tech Attack +2 with 1 accuracy, E-Defense 12 and a Save Target of 11."""

from fractions import Fraction

from frames import ada, ally, npc, played
from playing import odds, who


def test_liturgicode_helps_tech_alone():
    session = played("turn Ada", ada("Goblin"), npc(edef=13))
    assert odds(session, "invade at Rex")[0].chance == Fraction(27, 40)
    assert odds(session, "skirmish at Rex")[0].chance == Fraction(13, 20)


def test_reactive_code_answers_a_tech_hit():
    script = """
        force turn Rex
        do invade at Ada
        roll 3
        refuse react Ada reactive-code
        force do invade at Ada
        roll 15
        react Ada reactive-code lock-on
        expect Rex has lock-on
    """
    played(script, ada("Goblin"), npc())


def test_symbiosis_lends_stats_and_shares_harm():
    script = """
        turn Ada
        do symbiosis at Bo
        expect Ada hex D3
        expect Bo edef 14
        expect Bo tech_attack 4
        expect Bo systems 2
        refuse do move to A3
        refuse do overcharge
        damage Bo 2 heat
        expect Ada heat 2
        effect Bo impaired
        expect Ada has impaired
        end
        turn Rex
        end
        turn Bo
        refuse react Ada symbiote-turn
        do move to F3
        expect Ada hex F3
        effect Bo stunned
        expect Ada lacks attached
        expect Bo edef 8
        expect Bo hex F3
    """
    session = played(
        script, ada("Goblin", hex="C3") | {"systems": 2}, ally(hex="D3"), npc(hex="K3")
    )
    assert who(session, "Ada").hex != "F3"


def test_symbiosis_acts_inside_its_hosts_turn():
    script = """
        turn Ada
        do symbiosis at Bo
        end
        turn Rex
        end
        turn Bo
        end
        refuse turn Ada
        force turn Bo
        react Ada symbiote-turn
        do lock-on at Rex
        end
        refuse react Ada symbiote-turn
        do skirmish at Rex
        roll 1 1
        end
        turn Rex
        end
        force turn Bo
        end
        do detach
        end
        turn Rex
        end
        expect round 4
        force turn Ada
        expect Ada activations 1
    """
    played(script, ada("Goblin"), ally(), npc())


def test_symbiosis_needs_a_larger_host():
    script = """
        turn Ada
        refuse do symbiosis at Bo because no larger
        refuse do symbiosis at Rex
    """
    played(script, ada("Goblin"), ally(size=0.5), npc())


def test_h0r_os_system_upgrade_i_puppets_a_target():
    script = """
        turn Ada
        do puppet-system at Rex
        roll 15 1
        choose L3
        react Bo overwatch
        roll 15 1
        expect Rex hp 36
        expect Rex hex L3
        expect Rex heat 2
    """
    played(
        script, ada("Goblin", "H0R_OS System Upgrade I", hex="C3"), npc(hex="H3"), ally(hex="G3")
    )


def test_h0r_os_system_upgrade_i_ejects_cores_once():
    script = """
        turn Ada
        do eject-power-cores at Rex
        roll 15 1
        expect Rex has jammed
        expect Rex hp 40
        expect Zed hp 38
        end
        force turn Ada
        refuse do eject-power-cores at Rex because once a scene
    """
    played(
        script,
        ada("Goblin", "H0R_OS System Upgrade I", hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="I3"),
    )


def test_metahook_shares_heat_and_conditions_both_ways():
    script = """
        turn Ada
        do metahook at Bo
        damage Bo 2 heat
        damage Ada 1 heat
        expect Ada heat 3
        expect Bo heat 3
        effect Ada slowed
        expect Bo has slowed
        effect Bo impaired
        expect Ada has impaired
        damage Bo 3
        expect Ada hp 6
    """
    played(script, ada("Goblin", "Metahook"), ally(), npc())


def test_metahook_lends_sensors_and_systems_until_it_breaks():
    script = """
        turn Ada
        refuse do lock-on at Rex
        do metahook at Bo
        do lock-on at Rex
        react Bo save systems
        roll 7
        do move to B3
        expect Bo lacks metahooked
    """
    session = played(
        script, ada("Everest", "Metahook", hex="C3") | {"systems": 3}, ally(hex="M3"), npc(hex="T3")
    )
    assert "10 against 10, passed" in session.played


def test_h0r_os_system_upgrade_ii_image_stops_sight():
    script = """
        turn Ada
        do construct-other-ideal-image at D3
        damage Ideal Image 50
        end
        turn Rex
        refuse do skirmish at Ada
        do move to F3
        do dispel-image
        roll 10
        force do skirmish at Ada
        roll 15
        pass
        expect Ada hp 2
    """
    played(script, ada("Goblin", "H0R_OS System Upgrade II", hex="C3"), npc(hex="H3"))


def test_h0r_os_system_upgrade_ii_idol_draws_the_fooled():
    script = """
        turn Ada
        do construct-other-false-idol at Bo hex=E7
        end
        turn Rex
        do skirmish at Bo
        roll 10
        expect Rex quick 2
        refuse do skirmish at Bo because fooled
        do skirmish at False Idol
        roll 10
        expect Bo lacks idolized
        do lock-on at Bo
    """
    played(
        script, ada("Goblin", "H0R_OS System Upgrade II", hex="C3"), ally(hex="C5"), npc(hex="H3")
    )


def test_h0r_os_system_upgrade_ii_idol_is_seen_through_on_a_pass():
    script = """
        turn Ada
        do construct-other-false-idol
        end
        turn Rex
        do skirmish at Ada
        roll 11 15
        pass
        expect Ada hp 2
    """
    played(script, ada("Goblin", "H0R_OS System Upgrade II"), npc())


def test_osiris_class_nhp_opens_four_gates_in_order():
    script = """
        turn Ada
        do hurl-into-the-duat at Rex
        roll 15 1
        expect Rex heat 2
        end
        turn Rex
        pass
        expect Rex move 0
        end
        turn Ada
        do hurl-into-the-duat at Rex
        roll 1 1
        expect Ada osiris-gate 2
        force do hurl-into-the-duat at Rex
        roll 15 1
        expect Rex has slowed
        expect Rex has impaired
        force do hurl-into-the-duat at Zed
        roll 15 1
        expect Zed has stunned
        force do hurl-into-the-duat at Rex
        roll 15 1
        expect Rex side players
        expect Ada osiris-gate 1
        end
        turn Rex
        end
        expect Rex side enemies
    """
    played(script, ada("Goblin", "OSIRIS-Class NHP"), npc(), npc("Zed", activations=0))


def test_osiris_class_nhp_loses_a_convert_that_is_attacked():
    script = """
        set Ada osiris-gate 4
        turn Ada
        do hurl-into-the-duat at Rex
        roll 15 1
        expect Rex side players
        do skirmish at Rex
        roll 1
        expect Rex side enemies
        set Ada osiris-gate 3
        rest Ada rest
        expect Ada osiris-gate 1
    """
    played(script, ada("Goblin", "OSIRIS-Class NHP"), npc())


def test_h0r_os_system_upgrade_iii_emblems_heat_whoever_passes():
    script = """
        turn Ada
        do dimensional-emblems at Rex
        roll 15 1
        choose I3
        pass
        pass
        end
        turn Rex
        do move to I3
        expect Rex heat 4
        end
        turn Ada
        do delete-emblems
    """
    session = played(script, ada("Goblin", "H0R_OS System Upgrade III", hex="C3"), npc(hex="H3"))
    assert session.played.count("brings in Emblem") == 3
    assert [one.name for one in session.fight.combatants] == ["Ada", "Rex"]


def test_h0r_os_system_upgrade_iii_shackles_pull_a_target_back():
    script = """
        turn Ada
        do celestial-shackles at Rex
        roll 15 1
        refuse do pull-shackles at Rex
        end
        turn Rex
        do break-shackles
        roll 10
        do move to L3
        end
        turn Ada
        do pull-shackles at Rex
        expect Rex hex H3
        expect Rex lacks shackled
    """
    played(script, ada("Goblin", "H0R_OS System Upgrade III", hex="C3"), npc(hex="H3"))


def test_autopod_hits_when_another_uses_lock_on():
    script = """
        turn Ada
        refuse do skirmish at Rex with Autopod
        do lock-on at Rex
        end
        force turn Bo
        do skirmish at Rex
        roll 1 1
        react Ada autonomous-assault
        expect Rex hp 37
    """
    played(script, ada("Goblin", guns=["Autopod"]), ally(), npc(evasion=30))


def test_h0r_os_system_upgrade_i_puppets_the_immobilized_too():
    script = """
        effect Rex immobilized
        turn Ada
        do puppet-system at Rex
        roll 15 1
        choose L3
        expect Rex hex L3
        end
        turn Rex
        refuse do move to K3 because Immobilized
    """
    played(script, ada("Goblin", "H0R_OS System Upgrade I", hex="C3"), npc(hex="H3"))
