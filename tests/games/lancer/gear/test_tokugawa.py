"""The Tokugawa and its licence. It has a Heat Cap of 8."""

import pytest

from playing import odds
from sparring import built, npc, played


def test_limit_break_reaches_farther_and_deals_energy_while_exposed():
    script = """
        turn Ada
        refuse do skirmish range=11
        effect Ada exposed
        expect Ada "Tactical Knife.threat" 2
        do skirmish range=15
        roll 12 4
        expect Rex hp 33
    """
    played(
        script,
        built("Tokugawa", weapons=["Assault Rifle", "Tactical Knife"]),
        npc(resist=["kinetic"]),
    )


@pytest.mark.parametrize(("heat", "burn"), [(4, 3), (3, 0)])
def test_plasma_sheath_makes_burn_of_bonus_damage_in_the_danger_zone(heat, burn):
    script = f"""
        set Ada heat {heat}
        turn Ada
        do overclock
        do skirmish
        roll 12 4
        expect Rex hp 33
        expect Rex burn {burn}
    """
    played(script, built("Tokugawa", weapons=["Assault Rifle"]), npc())


def test_plasma_sheath_needs_a_weapon_that_deals_energy():
    script = """
        set Ada heat 4
        turn Ada
        do skirmish bonus_dice=1
        roll 12 4 3
        expect Rex hp 33
        expect Rex burn 0
    """
    played(script, built("Tokugawa", weapons=["Assault Rifle"]), npc())


@pytest.mark.parametrize(("before", "after"), [("", "lacks"), ("effect Ada exposed", "has")])
def test_overclock_exposes_through_the_next_turn(before, after):
    script = f"""
        {before}
        turn Ada
        do overclock
        end
        force turn Ada
        expect Ada has exposed
        end
        expect Ada {after} exposed
    """
    played(script, built("Tokugawa"), npc())


def test_radiance_lengthens_energy_weapons_and_stacks_with_limit_break():
    script = """
        turn Ada
        do radiance
        expect Ada "Thermal Rifle.range" 10
        expect Ada "Charged Blade.threat" 3
        expect Ada "Assault Rifle.range" 10
        do overclock
        expect Ada "Thermal Rifle.range" 15
        expect Ada "Charged Blade.threat" 4
        expect Ada "Assault Rifle.range" 20
    """
    played(
        script,
        built("Tokugawa", weapons=["Thermal Rifle", "Charged Blade", "Assault Rifle"]),
        npc(),
    )


def test_external_batteries_lengthen_energy_weapons_until_they_explode():
    script = """
        expect Ada "Thermal Rifle.range" 10
        expect Ada "Charged Blade.threat" 2
        expect Ada "Assault Rifle.range" 10
        damage Ada 9
        roll 4 6
        expect Ada hp 4
        expect Ada "Thermal Rifle.range" 5
    """
    weapons = ["Thermal Rifle", "Charged Blade", "Assault Rifle"]
    played(script, built("Tokugawa", weapons=weapons, systems=["External Batteries"]), npc())


def test_deep_well_heat_sink_halves_heat_in_a_turn_begun_hot():
    script = """
        turn Ada
        damage Ada 4 heat
        end
        force turn Ada
        heal Ada heat
        damage Ada 4 heat
        expect Ada heat 2
        end
        damage Ada 2 heat
        expect Ada heat 4
    """
    played(script, built("Tokugawa", systems=["Deep Well Heat Sink"]), npc())


@pytest.mark.parametrize(
    ("weapon", "hp", "burn"), [("Thermal Rifle", 30, 6), ("Assault Rifle", 38, 0)]
)
def test_lucifer_class_nhp_adds_its_heat_to_the_next_attack(weapon, hp, burn):
    script = f"""
        set Ada heat 1
        turn Ada
        do lucifer-protocol
        roll 2
        expect Ada heat 6
        do skirmish
        roll 12 2
        expect Rex hp {hp}
        expect Rex burn {burn}
        expect Ada lacks lucifer-charged
        expect Ada lucifer-class-nhp 1
    """
    played(script, built("Tokugawa", weapons=[weapon], systems=["LUCIFER-Class NHP"]), npc())


@pytest.mark.parametrize(
    ("save", "hp", "prone", "heat"), [(10, 32, "has", 8), (11, 36, "lacks", 6)]
)
def test_plasma_gauntlet_hurts_both_from_the_danger_zone(save, hp, prone, heat):
    script = f"""
        turn Ada
        refuse do plasma-gauntlet because Danger Zone
        set Ada heat 4
        do plasma-gauntlet
        roll 2 2 2 2 {save}
        expect Rex hp {hp}
        expect Rex {prone} prone
        expect Ada heat {heat}
        expect Ada has stunned
        end
        force turn Ada
        expect Ada lacks stunned
    """
    played(script, built("Tokugawa", systems=["Plasma Gauntlet"]), npc(armor=2))


def test_annihilator_attacks_those_beside_its_target_with_no_bonus_or_heat():
    script = """
        effect Ada exposed
        turn Ada
        do skirmish at Rex
        roll 12 2 12 2
        expect Rex hp 33
        expect Zed hp 36
        expect Far hp 40
        expect Ada heat 2
    """
    foes = npc(hex="F3"), npc("Zed", hex="G3"), npc("Far", hex="H3")
    played(script, built("Tokugawa", weapons=["Annihilator"], hex="C3"), *foes)


def test_annihilator_with_no_map_asks_who_is_beside_the_target():
    script = """
        turn Ada
        do skirmish at Rex
        hit 4
        choose Zed
        hit 3
        expect Zed hp 37
        expect Ada heat 2
    """
    played(script, built(weapons=["Annihilator"]), npc(), npc("Zed"), dice="off")


def test_external_batteries_explode_for_double_while_exposed():
    script = """
        damage Ada 8
        effect Ada exposed
        damage Ada 1
        roll 3 6
        expect Ada hp 2
    """
    played(script, built("Tokugawa", systems=["External Batteries"]), npc())


@pytest.mark.parametrize("heat", ["roll 2", "pass\ndamage Ada 5 heat"])
def test_lucifer_class_nhp_with_dice_off_counts_the_heat_however_it_is_given(heat):
    script = f"""
        turn Ada
        do lucifer-protocol
        {heat}
        do skirmish
        hit 4
        expect Rex hp 31
        expect Rex burn 5
    """
    ada = built("Tokugawa", weapons=["Thermal Rifle"], systems=["LUCIFER-Class NHP"])
    played(script, ada, npc(), dice="off")


def test_plasma_gauntlet_shows_its_odds():
    session = played("set Ada heat 4\nturn Ada", built(systems=["Plasma Gauntlet"]), npc())
    (shown,) = odds(session, "plasma-gauntlet at Rex")
    # 4d6 averages 14, and 7.25 once it is halved and rounded up.
    assert (shown.chance * 20, shown.harm) == (9, pytest.approx(0.45 * 14 + 0.55 * 7.25))
