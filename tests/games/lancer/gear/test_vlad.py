"""The Vlad and its licence. It has 8 HP, Armor 2 and a Save Target of 11."""

import pytest

from sparring import BLADE, GUN, built, npc, played


def test_dismemberment_shreds_for_as_long_as_the_vlad_immobilizes():
    script = """
        effect Zed immobilized
        turn Ada
        do skirmish at Rex
        roll 12 3 10
        expect Rex has shredded
        expect Zed lacks shredded
        end
        turn Rex
        end
        expect Rex lacks shredded
    """
    played(script, built("Vlad", weapons=["Impaler Nailgun"]), npc(), npc("Zed"))


@pytest.mark.parametrize(("weapon", "range", "hp"), [(GUN, 3, 39), (GUN, 4, 40), (BLADE, 0, 39)])
def test_shrike_armor_pricks_an_attacker_within_three(weapon, range, hp):
    script = f"""
        force turn Rex
        do skirmish at Ada range={range}
        roll 2
        expect Rex hp {hp}
    """
    played(script, built("Vlad"), npc(armor=2, weapons=[weapon]))


def test_shrike_armor_strikes_first():
    script = """
        force turn Rex
        do ram at Ada
        expect winner players
    """
    played(script, built("Vlad"), npc(hp=1))


@pytest.mark.parametrize(("range", "rex", "ada"), [(3, 37, 7), (4, 40, 6)])
def test_tormentor_spines_resist_and_prick_harder_within_three(range, rex, ada):
    script = f"""
        turn Ada
        do tormentor-spines
        end
        turn Rex
        do skirmish at Ada range={range}
        roll 12
        pass
        expect Rex hp {rex}
        expect Ada hp {ada}
    """
    played(script, built("Vlad"), npc())


@pytest.mark.parametrize(("save", "pinned"), [(9, "has"), (10, "lacks")])
def test_impaler_nailgun_pins_on_a_failed_save(save, pinned):
    script = f"""
        turn Ada
        do skirmish
        roll 12 2 {save}
        expect Rex {pinned} immobilized
        end
        turn Rex
        end
        expect Rex lacks immobilized
    """
    played(script, built(weapons=["Impaler Nailgun"]), npc())


def test_impact_lance_attacks_those_in_between_for_heat():
    script = """
        turn Ada
        do skirmish at Rex
        roll 12 12 4
        expect Rex hp 36
        expect Zed hp 36
        expect Far hp 40
        expect Ada heat 1
    """
    foes = npc(hex="E3"), npc("Zed", hex="D3"), npc("Far", hex="F3")
    played(script, built(weapons=["Impact Lance"], hex="C3"), *foes)


@pytest.mark.parametrize(
    ("condition", "faces", "hp", "heat"),
    [("immobilized", "1 2 2 3 1 4 2 3", 24, 2), ("impaired", "1 2 2 3 2", 31, 1)],
)
def test_combat_drill_grinds_on_against_the_helpless(condition, faces, hp, heat):
    script = f"""
        effect Rex {condition}
        turn Ada
        do barrage
        roll 12 {faces}
        expect Rex hp {hp}
        expect Ada heat {heat}
    """
    played(script, built(weapons=["Combat Drill"]), npc())


def test_webjaw_snare_holds_until_it_is_destroyed():
    script = """
        turn Ada
        do webjaw-snare at D3
        do move to A3
        end
        turn Rex
        refuse do skirmish at Webjaw Snare
        do move to D3
        roll 10 4
        expect Rex hp 36
        expect Rex has immobilized
        expect Rex has shredded
        damage Webjaw Snare 10
        expect Rex lacks immobilized
    """
    played(script, built("Vlad", systems=["Webjaw Snare"], hex="C3"), npc(hex="F3", armor=2))


def test_caltrop_launcher_slows_and_hurts_on_entering_and_staying():
    script = """
        turn Ada
        do caltrop-launcher at G3
        end
        turn Rex
        do move to G3
        roll 2
        expect Rex hp 38
        expect Rex move 0
        end
        roll 3
        expect Rex hp 35
    """
    played(script, built(systems=["Caltrop Launcher"], hex="C3"), npc(hex="I3", armor=2))


def test_charged_stake_impales_until_a_full_action_frees():
    script = """
        turn Ada
        do charged-stake at Rex
        roll 10 4
        expect Rex hp 36
        expect Rex has shredded
        end
        turn Rex
        refuse do move 1
        do remove-stake
        roll 10
        end
        roll 3
        expect Rex hp 33
        force turn Rex
        do remove-stake
        roll 11
        expect Rex lacks immobilized
        end
        expect Rex hp 33
    """
    played(script, built("Vlad", systems=["Charged Stake"]), npc(armor=2))


def test_charged_stake_holds_one_at_a_time():
    script = """
        turn Ada
        do charged-stake at Rex
        roll 9 4
        end
        force turn Ada
        do charged-stake at Zed
        roll 9 4
        expect Rex lacks immobilized
        expect Zed has immobilized
    """
    played(script, built(systems=["Charged Stake"]), npc(), npc("Zed"))


def test_webjaw_snare_with_no_map_is_offered_after_a_move():
    script = """
        turn Ada
        do webjaw-snare
        end
        turn Rex
        do move 2
        react Webjaw Snare tripped
        roll 9 2
        expect Rex hp 38
        expect Rex has immobilized
    """
    played(script, built(systems=["Webjaw Snare"]), npc())


def test_impact_lance_with_no_map_takes_those_named():
    script = """
        turn Ada
        do skirmish at Rex and Zed
        hit 4
        miss
        expect Rex hp 36
        expect Ada heat 1
        do free skirmish at Rex
        miss
        expect Ada heat 1
    """
    played(script, built(weapons=["Impact Lance"]), npc(), npc("Zed"), dice="off")


def test_caltrop_launcher_with_no_map_hurts_on_entering_and_not_on_landing():
    script = """
        turn Ada
        do caltrop-launcher at Rex
        end
        expect Rex hp 40
        turn Rex
        end
        roll 2
        expect Rex hp 38
        effect Zed in-caltrops
        roll 3
        expect Zed hp 37
    """
    played(script, built(systems=["Caltrop Launcher"]), npc(), npc("Zed"))
