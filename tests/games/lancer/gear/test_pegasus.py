"""The Pegasus has Sensors 10."""

from frames import GUN, ada, ally, npc, played
from playing import who


def test_extrude_gun_is_narrative():
    session = played("", ada("Pegasus"), npc())
    assert "extrude-gun" in [held.id for held in who(session, "Ada").features]
    assert session.rules.file.features["extrude-gun"].support == "narrative"


def test_by_the_way_i_know_everything_deals_the_average_when_asked():
    script = """
        turn Ada
        do skirmish at Rex by-the-way-i-know-everything
        roll 15
        expect Rex hp 28
        force do skirmish at Rex
        roll 15 1 1 1
        expect Rex hp 24
    """
    played(script, ada("Pegasus", weapons=[GUN | {"damage": "3d6+1 kinetic"}]), npc())


def test_ushabti_omnigun_deals_one_that_nothing_stops():
    script = """
        turn Ada
        refuse do fire-omnigun at Rex range=16
        do fire-omnigun at Rex range=15
        expect Rex hp 39
        expect Ada quick 2
        refuse do fire-omnigun at Rex
    """
    played(script, ada("Pegasus"), npc(armor=3, immune=["kinetic"]))


def test_unshackle_ushabti_allows_three_shots():
    script = """
        turn Ada
        do unshackle-ushabti
        do fire-omnigun at Rex
        do fire-omnigun at Rex
        do fire-omnigun at Rex
        refuse do fire-omnigun at Rex
        expect Rex hp 37
        expect Ada core_power 0
    """
    played(script, ada("Pegasus"), npc())


def test_hunter_lock_adds_three_to_the_first_hit_of_a_round():
    script = """
        turn Ada
        do hunter-lock at Rex
        do skirmish at Zed
        roll 15
        expect Zed hp 36
        force do skirmish at Rex
        roll 15
        force do skirmish at Rex
        roll 15
        expect Rex hp 29
    """
    played(script, ada("Pegasus", "Hunter Lock"), npc(), npc("Zed"))


def test_eye_of_horus_sees_the_hidden_and_invisible_in_sensors():
    script = """
        effect Rex hidden
        effect Rex invisible
        turn Ada
        do eye-of-horus
        do skirmish at Rex
        roll 8
        expect Rex hp 36
        end
        force turn Bo
        refuse do skirmish at Rex because Hidden
    """
    session = played(script, ada("Pegasus", "Eye of HORUS"), ally(), npc())
    assert "Rex: HP 40, Evasion 8, E-Defense 8, Heat 0." in session.played


def test_sisyphus_class_nhp_replaces_two_d20s():
    script = """
        turn Ada
        do bend-probability
        roll 2 18
        end
        turn Rex
        do skirmish at Bo
        react Ada probabilistic-cannibalism x
        expect Bo hp 30
        end
        turn Bo
        react Bo save hull damage=8
        react Ada probabilistic-cannibalism y
        expect Bo hp 26
        end
        turn Zed
        do skirmish at Bo
        refuse react Ada probabilistic-cannibalism x
    """
    played(script, ada("Pegasus", "SISYPHUS-Class NHP"), ally(), npc(), npc("Zed"))


def test_mimic_gun_cycles_through_three_ranges():
    script = """
        turn Ada
        roll 5 20 1
        refuse do skirmish at Rex range=6
        do skirmish at Rex range=5
        roll 15
        expect Rex hp 36
        end
        turn Rex
        end
        turn Ada
        do skirmish at Rex range=20
        roll 15
        expect Rex hp 25
        end
        turn Rex
        end
        turn Ada
        expect Ada mimic-gun.range 1
        end
        turn Rex
        end
        turn Ada
        expect Ada mimic-gun.range 5
        do provoke-mimic-gun
        roll 9 8 7
        expect Ada mimic-gun.range 9
    """
    played(script, ada("Everest", guns=["Mimic Gun"]), npc())


def test_autogun_fires_only_as_the_turn_ends():
    script = """
        turn Ada
        refuse do skirmish at Rex with Autogun
        end
        react Ada fire-autogun at Rex
        roll 15
        expect Rex hp 37
        turn Rex
        end
        turn Ada
        do fire-autogun at Rex
        roll 15
        expect Rex hp 34
        refuse react Ada fire-autogun at Rex
        turn Rex
    """
    played(script, ada("Pegasus", guns=["Autogun"]), npc())


def test_mimic_gun_takes_a_range_that_the_gm_sets():
    script = """
        set Ada mimic-gun.range 9
        turn Ada
        do skirmish at Rex
        roll 12
        expect Rex hp 34
    """
    played(script, ada("Everest", guns=["Mimic Gun"]), npc())


def test_by_the_way_i_know_everything_averages_a_grenade():
    script = """
        turn Ada
        do frag-grenade at Rex by-the-way-i-know-everything
        roll 1
        expect Rex hp 36
    """
    played(script, ada("Pegasus", "Pattern-B Hex Charges"), npc())


def test_ushabti_omnigun_is_doubled_on_the_exposed():
    script = """
        effect Rex exposed
        turn Ada
        do fire-omnigun at Rex
        expect Rex hp 38
    """
    played(script, ada("Pegasus"), npc(armor=3))


def test_hunter_lock_keeps_its_quarry_until_that_is_destroyed():
    script = """
        turn Ada
        do hunter-lock at Rex
        end
        force turn Ada
        refuse do hunter-lock at Zed because still locked
        damage Rex 40
        do hunter-lock at Zed
        do skirmish at Zed
        roll 15
        expect Zed hp 33
    """
    played(script, ada("Pegasus", "Hunter Lock"), npc(), npc("Zed"))
