"""The Nelson and its licence."""

import pytest

from playing import play
from sparring import built, modifiers, npc, played


def test_momentum_adds_a_die_to_one_melee_attack_a_round():
    script = """
        turn Ada
        do boost
        do skirmish with Assault Rifle
        roll 12 3
        expect Rex hp 37
        end
        force turn Ada
        do skirmish with Tactical Melee Weapon
        roll 12 3 4
        expect Rex hp 28
        do boost
        expect Ada lacks gathered-momentum
    """
    played(script, built("Nelson", weapons=["Tactical Melee Weapon", "Assault Rifle"]), npc())


def test_momentum_is_lost_by_a_miss():
    script = """
        turn Ada
        do boost
        pass
        expect Ada has gathered-momentum
        do skirmish
        roll 2
        expect Ada lacks gathered-momentum
    """
    played(script, built("Nelson", weapons=["Tactical Melee Weapon"]), npc())


def test_skirmisher_steps_away_after_an_attack_and_draws_nothing():
    script = """
        turn Ada
        do skirmish
        roll 2
        refuse react Ada skirmisher to A3
        react Ada skirmisher to B3
        refuse react Rex overwatch
        expect Ada hex B3
        expect Ada move 5
        effect Ada slowed
        do invade at Rex
        roll 2
        refuse react Ada skirmisher to A3
    """
    played(script, built("Nelson", weapons=["Tactical Melee Weapon"], hex="C3"), npc(hex="D3"))


def test_engage_drive_lengthens_the_step_to_four():
    script = """
        turn Ada
        do engage-drive
        do ram at Rex
        roll 2
        refuse react Ada skirmisher to A3
        react Ada skirmisher to B3
        expect Ada hex B3
    """
    played(script, built("Nelson", hex="F3"), npc(hex="G3"))


def test_bulwark_mods_cross_difficult_ground_at_no_cost():
    script = """
        paint difficult D3 E3
        turn Ada
        do move to E3
        expect Ada move 2
    """
    played(script, built(systems=["Bulwark Mods"], hex="C3"), npc(hex="T3"))


def test_armor_lock_plating_hardens_a_brace_for_two_heat():
    script = """
        force turn Rex
        do skirmish
        roll 12
        react Ada brace
        react Ada armor-lock-plating
        expect Ada heat 2
        effect Ada prone
        expect Ada lacks prone
        react Ada save agility damage=2
        expect Ada hp 7
    """
    session = played(script, built(systems=["Armor-Lock Plating"]), npc())
    assert "Armor locked +1 difficulty" in modifiers(session, "ram at Ada")
    play(
        session,
        "end\nforce turn Ada\nexpect Ada has armor-locked\nend\nexpect Ada lacks armor-locked",
    )


def test_armor_lock_plating_costs_nothing_unless_used():
    script = """
        force turn Rex
        do skirmish
        roll 12
        react Ada brace
        pass
        expect Ada heat 0
        expect Ada lacks armor-locked
    """
    played(script, built(systems=["Armor-Lock Plating"]), npc())


def test_armor_lock_plating_braces_out_of_a_grapple():
    script = """
        force turn Rex
        do grapple
        roll 12
        do skirmish
        roll 15 1
        react Ada brace
        expect Ada lacks grappled
        expect Rex lacks grappling
        expect Ada heat 2
    """
    played(script, built(systems=["Armor-Lock Plating"]), npc())


def test_ramjet_boosts_farther_in_a_straight_line_and_knocks_back():
    script = """
        turn Ada
        do ramjet
        expect Ada heat 2
        do boost to I3
        do skirmish at Rex
        roll 12 3
        choose push
        expect Rex hex L3
        end
        force turn Ada
        expect Ada lacks ramjet
    """
    ada = built(weapons=["Tactical Melee Weapon"], systems=["Ramjet"], hex="C3")
    played(script, ada, npc(hex="J3"))


@pytest.mark.parametrize(
    ("faces", "prone"), [("20 1 1 9", "has"), ("20 1 1 10", "lacks"), ("19 1", "lacks")]
)
def test_power_knuckles_knock_prone_only_after_a_critical(faces, prone):
    script = f"""
        turn Ada
        do skirmish
        roll {faces}
        expect Rex hp 38
        expect Rex {prone} prone
    """
    played(script, built(weapons=["Power Knuckles"]), npc())


def test_thermal_charge_is_spent_only_by_a_hit_that_asks_for_it():
    script = """
        turn Ada
        do skirmish thermal-charge
        roll 2
        do free skirmish
        roll 12 3
        expect Rex hp 35
        expect Ada thermal-charge 3
        end
        force turn Ada
        do skirmish thermal-charge
        roll 12 3 4
        expect Rex hp 28
        expect Ada thermal-charge 2
    """
    ada = built(weapons=[{"name": "Tactical Melee Weapon", "mod": "Thermal Charge"}])
    played(script, ada, npc(resist=["explosive"]))


def test_armor_lock_plating_shrugs_off_a_new_grapple():
    script = """
        force turn Rex
        do skirmish
        hit 2
        react Ada brace
        react Ada armor-lock-plating
        do grapple
        hit
        expect Ada lacks grappled
        expect Ada lacks held
        expect Rex lacks grappling
    """
    played(script, built(systems=["Armor-Lock Plating"]), npc(size=2), dice="off")


def test_ramjet_cannot_swerve_round_a_wall():
    script = """
        paint wall E3
        turn Ada
        do ramjet
        refuse do move to F3 because only straight
        refuse do boost to F3 because only straight
        end
        force turn Ada
        do move to F3
    """
    played(script, built(systems=["Ramjet"], hex="C3"), npc(hex="T3"))
