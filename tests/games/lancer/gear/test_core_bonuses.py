"""The core bonuses of GMS, IPS-N and SSC."""

from piloting import accuracy, pilot
from playing import player, who
from sparring import BLADE, GUN, npc, played


def everest(*bonuses, weapons=(), **stats):
    """10 HP, Evasion and E-Defense 8, Heat Cap 6, Speed 4."""
    build = {"frame": "Everest", "core_bonuses": list(bonuses), "weapons": list(weapons)}
    return player("Ada", build=build, **stats)


def test_auto_stabilizing_hardpoints_helps_every_weapon_on_its_mount_and_no_other():
    ada = everest(
        "Auto-Stabilizing Hardpoints on Pistol", weapons=[["Pistol", "Pistol"], "Assault Rifle"]
    )
    session = played("turn Ada", ada, npc())
    assert accuracy(session, "skirmish at Rex with Pistol and Pistol 2") == [1, 1]
    assert accuracy(session, "skirmish at Rex with Assault Rifle") == [0]
    assert accuracy(session, "ram at Rex") == [0]


def test_overpower_caliber_adds_a_die_to_one_hit_a_round():
    script = """
        turn Ada
        do skirmish with Assault Rifle overpower-caliber
        roll 12 3 5
        expect Rex hp 32
        do overcharge
        refuse do skirmish with Assault Rifle overpower-caliber because Overpower Caliber
    """
    played(script, everest("Overpower Caliber", weapons=["Assault Rifle"]), npc())


def test_improved_armament_changes_no_figure():
    plain, armed = (
        who(played("", everest(*bonus), npc()), "Ada") for bonus in ([], ["Improved Armament"])
    )
    assert armed.stats == plain.stats
    assert "improved-armament" in [held.id for held in armed.features]


def test_mount_retrofitting_lets_an_auxiliary_follow_a_main():
    script = """
        turn Ada
        do skirmish with Assault Rifle and Pistol
        roll 12 3 12 2
        expect Rex hp 35
    """
    played(script, everest("Mount Retrofitting", weapons=[["Assault Rifle", "Pistol"]]), npc())


def test_integrated_weapon_fires_free_after_another_weapon_once_a_round():
    script = """
        turn Ada
        refuse react Ada integrated-weapon
        do skirmish with Assault Rifle
        roll 12 3
        react Ada integrated-weapon at Rex
        roll 12 2
        expect Rex hp 35
        expect Ada quick 1
        force do skirmish with Assault Rifle
        roll 12 3
        refuse react Ada integrated-weapon at Rex
    """
    played(
        script, everest("Integrated Weapon on Pistol", weapons=["Assault Rifle", "Pistol"]), npc()
    )


def test_integrated_weapon_goes_at_the_only_foe_unless_told():
    script = """
        turn Ada
        do skirmish with Assault Rifle
        roll 12 3
        react Ada integrated-weapon
        roll 12 2
        expect Rex hp 35
    """
    played(script, everest("Integrated Weapon", weapons=["Assault Rifle", "Pistol"]), npc())


def test_integrated_weapon_does_not_follow_itself_or_a_ram():
    script = """
        turn Ada
        do skirmish with Pistol
        roll 12 2
        refuse react Ada integrated-weapon at Rex
        do ram
        roll 12
        refuse react Ada integrated-weapon at Rex
    """
    played(
        script, everest("Integrated Weapon on Pistol", weapons=["Assault Rifle", "Pistol"]), npc()
    )


def test_universal_compatibility_mends_and_cools_and_a_twenty_returns_the_power():
    for face, power in ((19, 0), (20, 1)):
        script = f"""
            damage Ada 7
            damage Ada 4 heat
            turn Ada
            do power-up
            roll {face}
            expect Ada hp 10
            expect Ada heat 0
            expect Ada core_power {power}
        """
        played(script, everest("Universal Compatibility"), npc())


def test_briareos_frame_resists_at_one_structure_and_fights_on_at_none():
    script = """
        damage Ada 4
        expect Ada hp 6
        set Ada structure 1
        damage Ada 4
        expect Ada hp 4
        damage Ada 20
        roll 6 6 6 6
        expect Ada structure 0
        heal Ada 5
        expect Ada hp 0
        turn Ada
        do boost
        damage Ada 1
        roll 1 1 6 6
        expect winner enemies
    """
    played(script, everest("Briareos Frame"), npc())


def test_fomorian_frame_grows_one_step_up_to_three():
    for size, grown in ((0.5, 1), (1, 2), (2, 3), (3, 3)):
        played(f"expect Ada size {grown}", pilot("fomorian-frame", size=size), npc())


def test_fomorian_frame_is_neither_pushed_nor_floored_by_the_smaller():
    club = GUN | {"knockback": 2, "inflicts": "prone", "damage": "1 kinetic"}
    for size, hex, state in ((1, "H3", "lacks"), (2, "J3", "has")):
        script = f"""
            force turn Rex
            do skirmish
            roll 12
            end
            expect Ada hex {hex}
            expect Ada {state} prone
        """
        played(script, pilot("fomorian-frame", hex="H3"), npc(hex="C3", size=size, weapons=[club]))


def test_gyges_frame_reaches_farther_and_steadies_hull_rolls():
    script = """
        turn Ada
        do skirmish at Rex with Blade
        roll 12
        expect Rex hp 36
        react Ada save hull against=10 damage=4
        roll 7 3
        expect Ada hp 8
        react Ada save agility against=10 damage=4
        roll 7
        expect Ada hp 4
    """
    played(script, pilot("gyges-frame", hex="C3"), npc(hex="E3"))


def test_reinforced_frame_adds_five_hp():
    played("expect Ada hp 15\nexpect Ada max.hp 15", everest("Reinforced Frame"), npc())


def test_sloped_plating_adds_armor_up_to_four():
    played("damage Ada 4\nexpect Ada hp 7", everest("Sloped Plating"), npc())
    played("expect Ada armor 4", pilot("sloped-plating", armor=4), npc())


def test_titanomachy_mesh_earns_one_free_ram_or_grapple_by_a_hit():
    script = """
        turn Ada
        refuse do free ram
        do grapple
        roll 2
        refuse do free ram
        do ram
        roll 12
        do free grapple
        roll 12 1
        expect Rex has grappled
        refuse do free ram
    """
    played(script, pilot("titanomachy-mesh"), npc())


def test_titanomachy_mesh_lengthens_only_a_melee_knockback():
    shover = GUN | {"knockback": 1}
    for attack, hex in (("ram", "F3"), ("skirmish with Blade", "D3"), ("skirmish with Gun", "E3")):
        ada = pilot("titanomachy-mesh", weapons=[BLADE, shover], hex="C3")
        played(f"turn Ada\ndo {attack}\nroll 15 1\nend\nexpect Rex hex {hex}", ada, npc(hex="D3"))


def test_titanomachy_mesh_lengthens_a_knockback_from_a_system():
    script = "turn Ada\ndo ramjet\ndo skirmish with Blade\nroll 12\nend\nexpect Rex hex G3"
    played(script, pilot("titanomachy-mesh", "ramjet", hex="C3"), npc(hex="D3"))


def test_titanomachy_mesh_earns_nothing_from_one_who_is_no_mech():
    script = "turn Ada\ndo ram\nroll 12\nrefuse do free ram"
    played(script, pilot("titanomachy-mesh"), npc(biological=True))


def test_all_theater_movement_suite_costs_nothing_for_flight_from_elsewhere():
    for other, line, heat in (
        ("kai-bioplating", "move 2", 0),
        ("kai-bioplating", "move 2 jump\npass\nexpect Ada lacks flying", 0),
        ("kai-bioplating", "move 2 fly", 1),
        ("rapid-burst-jump-jet-system", "boost", 0),
        ("hunter-1", "skirmish lunge range=4\nroll 2", 0),
    ):
        blade = BLADE | {"size": "auxiliary"}
        ada = pilot("all-theater-movement-suite", other, weapons=[blade])
        played(f"turn Ada\ndo {line}\nend\nexpect Ada heat {heat}", ada, npc())
    ada = everest("All-Theater Movement Suite")
    ada["build"]["frame"] = "Dusk Wing"
    played("turn Ada\ndo move 2\nend\nexpect Ada has flying\nexpect Ada heat 0", ada, npc())


def test_all_theater_movement_suite_flies_for_one_heat_a_turn():
    script = """
        paint wall D1 D2 D3 D4 D5 D6 D7
        turn Ada
        do move to E3 fly
        do boost to G3 fly
        expect Ada heat 0
        end
        expect Ada heat 1
        force turn Ada
        do move to H3 fly=no
        end
        expect Ada heat 1
    """
    played(script, pilot("all-theater-movement-suite", hex="C3"), npc(hex="T3"))


def test_full_subjectivity_sync_adds_two_evasion():
    played(
        "force turn Rex\ndo skirmish\nroll 9\nexpect Ada hp 10\nexpect Ada evasion 10",
        everest("Full Subjectivity Sync"),
        npc(),
    )


def test_ghostweave_lasts_through_a_quiet_turn_until_a_reaction():
    script = """
        turn Ada
        expect Ada has invisible
        do move 2
        do boost
        end
        expect Ada has invisible
        turn Rex
        do move 1
        react Ada overwatch with Blade
        roll 12
        expect Ada lacks invisible
    """
    played(script, pilot("ghostweave"), npc())


def test_ghostweave_ends_with_a_turn_that_had_another_action():
    script = """
        turn Ada
        do lock-on
        expect Ada has invisible
        end
        expect Ada lacks invisible
    """
    played(script, pilot("ghostweave"), npc())


def test_ghostweave_counts_standing_up_as_the_standard_move():
    script = "effect Ada prone\nturn Ada\ndo stand-up\nend\nexpect Ada has invisible"
    played(script, pilot("ghostweave"), npc())


def test_integrated_nerveweave_lengthens_a_boost_and_not_a_move():
    played(
        "turn Ada\nrefuse do move 5\nrefuse do boost 7\ndo boost 6",
        everest("Integrated Nerveweave"),
        npc(),
    )


def test_kai_bioplating_ignores_bad_ground_and_steadies_agility_rolls():
    script = """
        paint difficult D3 E3 F3 G3
        turn Ada
        do boost to G3
        react Ada save agility against=10 damage=4
        roll 7 3
        expect Ada hp 8
    """
    played(script, pilot("kai-bioplating", hex="C3"), npc(hex="T3"))


def test_kai_bioplating_jumps_on_the_standard_move_alone():
    script = """
        paint wall D1 D2 D3 D4 D5 D6 D7
        turn Ada
        refuse do boost to E3
        do move to E3
        expect Ada lacks flying
    """
    played(script, pilot("kai-bioplating", hex="C3"), npc(hex="T3"))


def test_neurolink_targeting_adds_range_and_no_threat():
    script = """
        turn Ada
        refuse do skirmish with Assault Rifle range=14
        refuse do skirmish with Tactical Melee Weapon range=2
        do skirmish with Assault Rifle range=13
    """
    played(
        script,
        everest("Neurolink Targeting", weapons=["Assault Rifle", "Tactical Melee Weapon"]),
        npc(),
    )


def test_no_core_bonus_helps_the_mimic_gun():
    fitted = ["auto-stabilizing-hardpoints", "overpower-caliber"]
    ada = everest("Neurolink Targeting", weapons=["Mimic Gun"])
    ada["features"] = [{"id": id, "weapon": "Mimic Gun"} for id in fitted]
    script = """
        turn Ada
        roll 10 4 4
        refuse do skirmish range=11
        do skirmish range=10 overpower-caliber
        roll 12
        expect Rex hp 34
    """
    played(script, ada, npc())
