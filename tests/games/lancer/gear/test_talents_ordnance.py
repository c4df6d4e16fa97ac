"""Centimane, Engineer, Nuclear Cavalier, Siege Specialist and Stormbringer."""

from piloting import CANNON, LAUNCHER, NEXUS, accuracy, pilot
from playing import play, player
from sparring import GUN, npc, played


def talented(talent, rank, **stats):
    return player("Ada", build={"frame": "Everest", "talents": {talent: rank}}, **stats)


def test_centimane_1_hampers_on_a_nexus_critical_once_a_round():
    script = """
        turn Ada
        do skirmish with Gun
        roll 20
        expect Ada centimane-1 1
        force do skirmish with Nexus
        roll 20 9
        expect Rex has impaired
        expect Rex has slowed
        expect Ada centimane-1 0
    """
    played(script, pilot("centimane-1", weapons=[GUN, NEXUS]), npc())


def test_centimane_2_shreds_on_a_critical_that_used_lock_on():
    script = """
        turn Ada
        do skirmish
        roll 20 10
        expect Rex lacks shredded
        do lock-on
        force do skirmish
        roll 18 2
        expect Rex has shredded
        end
        force turn Ada
        expect Rex lacks shredded
    """
    played(script, pilot("centimane-2", weapons=[NEXUS]), npc())


def test_centimane_3_replaces_the_first_rank_with_a_choice():
    for swarm, has, lacks in (("Harrying", "slowed", "blinded"), ("Blinding", "blinded", "slowed")):
        script = f"""
            turn Ada
            do skirmish
            roll 20 9
            choose {swarm} Swarm
            expect Rex has {has}
            expect Rex lacks {lacks}
        """
        played(script, pilot("centimane-3", weapons=[NEXUS]), npc())


def test_centimane_3_spreads_a_virulent_swarm():
    script = """
        turn Ada
        do skirmish at Rex
        roll 20 9
        choose Virulent Swarm
        roll 9
        expect Rex has shredded
        expect Zed has shredded
    """
    played(
        script, pilot("centimane-3", weapons=[NEXUS], hex="C3"), npc(hex="F3"), npc("Zed", hex="G3")
    )


def test_centimane_3_burns_each_action_under_a_restricting_swarm():
    script = """
        turn Ada
        do skirmish
        roll 20 9
        choose Restricting Swarm
        end
        turn Rex
        do move 1
        do lock-on
        do boost
        pass
        expect Rex burn 2
    """
    played(script, pilot("centimane-3", weapons=[NEXUS]), npc())


def test_engineer_1_refits_its_prototype_at_a_full_repair():
    script = """
        rest Ada full-repair
        choose Melee
        choose Energy
        roll 2
        expect Ada "Prototype Weapon I.limited" 4
        turn Ada
        refuse do skirmish range=2
        do skirmish range=1
        roll 12 4
        expect Rex hp 34
    """
    played(script, talented("Engineer", 1), npc(resist=["kinetic"]))


def test_prototype_weapon_i_reaches_ten_with_overkill():
    script = """
        turn Ada
        refuse do skirmish range=11
        do skirmish range=10
        roll 12 1 4
        expect Rex hp 34
        expect Ada heat 1
    """
    played(script, talented("Engineer", 1), npc())


def test_engineer_2_picks_two_tweaks():
    session = played(
        "turn Ada\nrefuse do stripped-reactor-shielding", talented("Engineer", 2), npc(evasion=15)
    )
    assert accuracy(session, "skirmish") == [1]
    play(
        session,
        "rest Ada full-repair\nchoose As it is\n"
        "choose As it is\nroll 3\nchoose Computer and Shielding",
    )
    assert accuracy(session, "skirmish") == [0]


def test_prototype_weapon_ii_fires_one_line_for_two_heat():
    script = """
        set Ada tweaked-optics 0
        set Ada stripped-shielding 1
        turn Ada
        do stripped-reactor-shielding line
        do skirmish at Rex
        roll 12 12 4
        expect Rex hp 34
        expect Zed hp 34
        expect Ada heat 2
        force do skirmish at Rex
        roll 12 4
        expect Zed hp 34
        expect Ada heat 2
    """
    played(script, talented("Engineer", 2, hex="C3"), npc(hex="E3"), npc("Zed", hex="G3"))


def test_engineer_3_rolls_two_dice_for_uses():
    script = """
        rest Ada full-repair
        choose As it is
        choose Explosive
        choose Optics and Computer
        roll 5 6
        expect Ada "Prototype Weapon III.limited" 11
        expect Ada "Prototype Weapon III.damage" "1d6+4 explosive"
    """
    played(script, talented("Engineer", 3), npc())


def test_prototype_weapon_iii_hits_harder():
    played(
        "turn Ada\ndo skirmish range=10\nroll 12 1 4\nexpect Rex hp 32",
        talented("Engineer", 3),
        npc(),
    )


def test_nuclear_cavalier_1_heats_the_first_target_from_the_danger_zone():
    script = """
        set Ada heat 3
        turn Ada
        do skirmish with Gun
        roll 12
        expect Rex heat 2
        do invade
        roll 12
        expect Rex heat 4
    """
    played(script, pilot("nuclear-cavalier-1"), npc())
    played(
        "turn Ada\ndo invade\nroll 12\nexpect Rex heat 4",
        pilot("nuclear-cavalier-1", heat=3),
        npc(),
    )


def test_nuclear_cavalier_1_ignores_heat_from_the_attack_itself():
    script = """
        turn Ada
        do skirmish
        roll 12
        expect Rex heat 0
        do ram
        roll 12
        expect Rex heat 2
    """
    played(script, pilot("nuclear-cavalier-1", weapons=[GUN | {"heat_self": "3"}]), npc())


def test_nuclear_cavalier_2_turns_the_first_attack_to_energy_and_adds_a_die():
    script = """
        turn Ada
        do barrage with Gun and Blade
        roll 12 5 12
        expect Rex hp 29
        expect Rex heat 2
    """
    played(script, pilot("nuclear-cavalier-2", heat=3), npc(resist=["kinetic"]))
    played(
        "turn Ada\ndo skirmish\nroll 12\nexpect Rex hp 36",
        pilot("nuclear-cavalier-2", heat=2),
        npc(),
    )


def test_nuclear_cavalier_3_fires_its_rod_from_the_danger_zone_before_cooling():
    script = """
        set Ada heat 5
        turn Ada
        do skirmish with Fuel Rod Gun
        roll 12 2 5
        expect Rex hp 31
        expect Rex heat 2
        expect Ada heat 1
    """
    played(script, talented("Nuclear Cavalier", 3), npc())


def test_fuel_rod_gun_cools_on_a_miss_too():
    played(
        "set Ada heat 2\nturn Ada\ndo skirmish\nroll 2\nexpect Ada heat 0",
        talented("Nuclear Cavalier", 3),
        npc(),
    )


def test_siege_specialist_1_blasts_those_beside_a_wall_away():
    script = """
        paint wall F3
        turn Ada
        refuse do jackhammer-round at Rex
        do jackhammer-round at F3
        expect Rex hp 38
        expect Rex hex I3
        expect Far hp 40
    """
    played(
        script,
        pilot("siege-specialist-1", weapons=[CANNON], hex="C3"),
        npc(hex="G3"),
        npc("Far", hex="F6"),
    )
    played("turn Ada\nrefuse do jackhammer-round", pilot("siege-specialist-1"), npc())


def test_siege_specialist_2_floors_those_beside_it_before_the_roll():
    script = """
        turn Ada
        do skirmish at Rex
        roll 9
        expect Zed hex A3
        expect Zed has prone
        choose D3
        roll 12
        expect Ada hex D3
        expect Rex hp 32
    """
    played(
        script,
        pilot("siege-specialist-2", weapons=[CANNON], hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="B3"),
    )


def test_siege_specialist_2_waits_while_no_foe_is_near():
    script = "turn Ada\ndo skirmish\nroll 12\nexpect Ada hex C3\nexpect Ada siege-specialist-2 1"
    played(script, pilot("siege-specialist-2", weapons=[CANNON], hex="C3"), npc(hex="H3"))


def test_siege_specialist_3_bursts_round_a_critical():
    script = """
        turn Ada
        do skirmish at Rex
        roll 20
        react Ada collateral-damage
        choose Take it
        choose Drop Prone
        expect Rex hp 32
        expect Zed hp 38
        expect Zed hex K3
        expect Kit has prone
        expect Kit hp 40
    """
    foes = npc(hex="H3"), npc("Zed", hex="I3"), npc("Kit", hex="H5")
    played(script, pilot("siege-specialist-3", weapons=[CANNON], hex="C3"), *foes)


def test_stormbringer_1_floors_with_a_launcher_and_lock_on():
    script = """
        turn Ada
        do skirmish
        roll 12
        expect Rex lacks prone
        do lock-on
        force do skirmish
        roll 12 1
        expect Rex has prone
    """
    played(script, pilot("stormbringer-1", weapons=[LAUNCHER]), npc())


def test_stormbringer_2_throws_both_apart_with_lightning():
    script = """
        turn Ada
        do skirmish
        roll 12
        react Ada stormbending
        choose Lightning
        roll 9
        expect Rex hex K3
        expect Ada hex B3
        force do skirmish
        roll 12
        refuse react Ada stormbending
    """
    played(script, pilot("stormbringer-2", weapons=[LAUNCHER], hex="E3"), npc(hex="H3"))


def test_stormbringer_2_scatters_bystanders_with_thunder():
    script = """
        turn Ada
        do skirmish at Rex
        roll 12
        react Ada stormbending
        choose Thunder
        roll 9
        expect Rex hex H3
        expect Zed hex K3
    """
    played(
        script,
        pilot("stormbringer-2", weapons=[LAUNCHER], hex="C3"),
        npc(hex="H3"),
        npc("Zed", hex="J3"),
    )


def test_stormbringer_3_counts_down_to_a_massive_attack():
    for save, hp, stunned in ((9, 33, "has"), (10, 36, "lacks")):
        script = f"""
            set Ada torrent-die 2
            turn Ada
            refuse do massive-attack because the die shows 2
            do skirmish
            roll 12
            react Ada stormbending
            choose Lightning
            roll 10
            end
            heal Rex
            force turn Ada
            refuse do massive-attack range=16
            do massive-attack range=15
            roll 3 4 {save}
            expect Rex hp {hp}
            expect Rex {stunned} stunned
            expect Rex has prone
            expect Ada torrent-die 6
        """
        played(script, pilot("stormbringer-3", weapons=[LAUNCHER]), npc())
