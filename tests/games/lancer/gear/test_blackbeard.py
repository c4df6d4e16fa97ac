"""The Blackbeard and its licence. It has 12 HP, Armor 1 and a Save Target of 10."""

import pytest

from sparring import built, npc, played


def test_grapple_cable_grabs_from_five_away_and_reels_in():
    script = """
        turn Ada
        refuse do grapple at Zed
        refuse do ram at Rex
        do grapple at Rex
        roll 12
        expect Ada hex G3
        expect Ada has grappling
        expect Rex has grappled
    """
    played(script, built("Blackbeard", hex="C3"), npc(hex="H3"), npc("Zed", hex="I4"))


def test_grapple_cable_with_no_map_closes_the_range():
    script = """
        turn Ada
        do grapple at Rex range=4
        roll 12
        expect pair Ada Rex range 1
    """
    played(script, built("Blackbeard"), npc())


def test_lock_kill_subsystem_boosts_in_a_grapple():
    script = """
        turn Ada
        do grapple at Rex
        roll 12
        do boost
        expect Ada has grappling
    """
    played(script, built("Blackbeard"), npc(size=0.5))


def test_exposed_reactor_hampers_engineering_alone():
    script = """
        react Ada save engineering
        roll 12 3
        react Ada save systems
        roll 12
    """
    log = played(script, built("Blackbeard"), npc()).played
    assert "9 against 10, failed" in log
    assert "12 against 10, passed" in log


def test_omni_harpoon_drags_in_those_who_fail():
    script = """
        turn Ada
        refuse do omni-harpoon at Rex and Far
        do omni-harpoon at Rex and Zed
        roll 3 4 9 10
        expect Ada core_power 0
        expect Rex hp 33
        expect Rex hex D3
        expect Rex has prone
        expect Rex has immobilized
        expect Zed hp 36
        expect Zed hex C6
        expect Zed lacks prone
        end
        turn Rex
        end
        expect Rex lacks immobilized
    """
    foes = npc(hex="H3"), npc("Zed", hex="C6"), npc("Far", hex="J3")
    played(script, built("Blackbeard", hex="C3"), *foes)


def test_synthetic_muscle_netting_rams_the_larger_and_holds_an_equal():
    script = """
        turn Ada
        do ram at Big
        roll 12
        expect Big has prone
        do grapple at Rex
        roll 12
        expect Rex has held
        end
        force turn Ada
        do grapple at Big
        roll 12 1
        expect Ada lacks held
        expect Big lacks held
    """
    played(
        script, built("Blackbeard", systems=["Synthetic Muscle Netting"]), npc(), npc("Big", size=3)
    )


@pytest.mark.parametrize(
    ("faces", "loser", "winner"), [("12 11", "Rex", "Ada"), ("11 12", "Ada", "Rex")]
)
def test_reinforced_cabling_drags_down_whoever_loses(faces, loser, winner):
    script = f"""
        turn Ada
        refuse do drag-down at Rex range=6
        do drag-down at Rex
        roll {faces}
        expect {loser} has prone
        expect {winner} lacks prone
    """
    played(script, built(systems=["Reinforced Cabling"]), npc())


def test_reinforced_cabling_swings_over_rough_ground_once_a_turn():
    script = """
        paint difficult D3 E3 F3 G3 D2 E2 F2 D4 E4 F4
        turn Ada
        refuse do move to G3
        do grapple-swing
        do move to G3
        expect Ada lacks flying
        refuse do grapple-swing
    """
    played(script, built(systems=["Reinforced Cabling"], hex="C3"), npc(hex="T3"))


def test_sekhmet_class_nhp_rages_in_melee_until_the_pilot_takes_over():
    script = """
        turn Ada
        do sekhmet-protocol
        refuse do skirmish at Rex with Assault Rifle because only in melee
        refuse do grapple at Zed because the nearest
        do free skirmish at Rex
        roll 20 3 2 4 1
        expect Rex hp 31
        expect Ada quick 2
        refuse do free skirmish at Rex
        end
        force turn Ada
        do end-sekhmet-protocol
        expect Ada has stunned
        end
        force turn Ada
        expect Ada lacks stunned
    """
    weapons = ["Tactical Melee Weapon", "Assault Rifle"]
    ada = built("Blackbeard", weapons=weapons, systems=["SEKHMET-Class NHP"], hex="C3")
    played(script, ada, npc(hex="D3"), npc("Zed", hex="C6"))


@pytest.mark.parametrize(
    ("faces", "hp", "shredded"), [("20 5 1", 35, "has"), ("19 5", 37, "lacks")]
)
def test_chain_axe_shreds_on_a_critical_for_this_turn(faces, hp, shredded):
    script = f"""
        turn Ada
        do skirmish
        roll {faces}
        expect Rex hp {hp}
        expect Rex {shredded} shredded
        end
        expect Rex lacks shredded
    """
    played(script, built(weapons=["Chain Axe"]), npc(armor=2))


def test_bristlecrown_flechette_launcher_ignores_engagement_and_hurts_the_held():
    script = """
        turn Ada
        do grapple at Rex
        roll 12
        do skirmish at Rex
        roll 8 8 8
        expect Rex hp 37
        expect Zed hp 39
        expect Dog hp 37
    """
    foes = npc(hex="D3"), npc("Zed", hex="B3"), npc("Dog", hex="C2", biological=True)
    played(script, built(weapons=["Bristlecrown Flechette Launcher"], hex="C3"), *foes)


def test_omni_harpoon_works_with_dice_off_and_no_map():
    script = """
        turn Ada
        do omni-harpoon at Rex
        roll 3 4
        roll 9
        expect Rex hp 33
        expect Rex has immobilized
        expect pair Ada Rex range 1
    """
    played(script, built("Blackbeard"), npc(), dice="off")


def test_grapple_cable_reels_in_at_an_angle():
    script = """
        turn Ada
        do grapple at Rex
        hit
        expect pair Ada Rex range 1
        expect Rex has grappled
    """
    played(script, built("Blackbeard", hex="C3"), npc(hex="F5"), dice="off")
