"""Crack Shot, Gunslinger, Heavy Gunner, Vanguard and Walking Armory."""

from piloting import CANNON, KNIFE, PISTOL, SHOTGUN, accuracy, pilot
from playing import offers, play
from sparring import BLADE, GUN, npc, played


def test_crack_shot_1_trades_movement_for_accuracy_with_rifles():
    session = played("turn Ada", pilot("crack-shot-1", weapons=[GUN, SHOTGUN]), npc())
    assert accuracy(session, "skirmish with Gun") == [0]
    play(session, "do steady-aim\nrefuse do move 1")
    assert accuracy(session, "barrage with Gun and Shotgun") == [1, 0]
    play(session, "end\nexpect Ada has immobilized\nforce turn Ada\ndo move 1")


def test_crack_shot_2_takes_difficulty_for_a_die_on_a_critical():
    session = played("turn Ada\ndo steady-aim", pilot("crack-shot-2"), npc())
    assert accuracy(session, "skirmish with Gun crack-shot-2") == [0]
    script = """
        do skirmish with Gun crack-shot-2
        roll 20 2 5
        expect Rex hp 31
        force do skirmish with Gun
        roll 20 1
        expect Rex hp 27
    """
    play(session, script)
    played(
        "turn Ada\ndo steady-aim\ndo skirmish crack-shot-2\nroll 12\nexpect Rex hp 36",
        pilot("crack-shot-2"),
        npc(),
    )


def test_crack_shot_3_picks_an_effect_after_a_failed_save():
    for shot, effect in (
        ("Headshot", "blinded"),
        ("Leg Shot", "immobilized"),
        ("Body Shot", "prone"),
    ):
        script = f"""
            turn Ada
            do steady-aim
            do skirmish
            roll 20 1 9
            choose {shot}
            expect Rex has {effect}
        """
        played(script, pilot("crack-shot-3"), npc())
    played(
        "turn Ada\ndo skirmish\nroll 20\nexpect Ada crack-shot-3 1", pilot("crack-shot-3"), npc()
    )


def test_gunslinger_1_helps_the_first_auxiliary_shot():
    ada = pilot("gunslinger-1", weapons=[PISTOL, PISTOL | {"name": "Spare"}, GUN, KNIFE])
    session = played("turn Ada", ada, npc())
    assert accuracy(session, "barrage with Pistol and Spare") == [1, 0]
    assert accuracy(session, "barrage with Gun and Knife") == [0, 0]


def test_gunslinger_2_returns_fire_after_a_ranged_hit_in_range():
    script = """
        force turn Rex
        do skirmish with Blade
        roll 12
        refuse react Ada return-fire
        force do skirmish with Gun range=6
        roll 12
        refuse react Ada return-fire
        force do skirmish with Gun range=5
        roll 12
        react Ada return-fire
        roll 12
        expect Rex hp 36
    """
    played(script, pilot("gunslinger-2", weapons=[GUN, PISTOL], hp=30), npc(weapons=[GUN, BLADE]))


def test_gunslinger_3_resets_its_die_for_one_piercing_shot_through_cover():
    script = """
        set Ada gunslinger-die 2
        turn Ada
        do skirmish
        roll 12 1
        expect Rex hp 39
        do i-kill-with-my-heart
        force do skirmish cover=hard
        roll 8 3 4
        expect Rex hp 28
        expect Ada gunslinger-die 5
        force do skirmish
        roll 15 1 1
        expect Rex hp 27
        rest Ada rest
        expect Ada gunslinger-die 6
    """
    played(script, pilot("gunslinger-3", weapons=[PISTOL]), npc(armor=3))


def test_heavy_gunner_1_impairs_until_a_move_which_draws_a_half_shot():
    script = """
        turn Ada
        refuse do covering-fire range=11
        do covering-fire range=10
        end
        turn Rex
        do move 1
        refuse react Ada covering-fire-attack
        pass
        expect Rex has impaired
        do move 1
        expect Rex lacks impaired
        react Ada covering-fire-attack
        roll 12
        expect Rex hp 36
    """
    played(script, pilot("heavy-gunner-1", weapons=[CANNON | {"range": 20}]), npc())


def test_heavy_gunner_1_needs_a_heavy_gun_and_ends_when_its_target_hurts_the_gunner():
    played("turn Ada\nrefuse do covering-fire", pilot("heavy-gunner-1"), npc())
    script = """
        turn Ada
        refuse do covering-fire at Rex and Zed
        do covering-fire at Zed
        force do covering-fire at Rex
        expect Zed lacks impaired
        end
        turn Rex
        do skirmish
        roll 15 1
        pass
        expect Rex lacks impaired
        do move 3
        refuse react Ada covering-fire-attack
    """
    played(script, pilot("heavy-gunner-1", weapons=[CANNON]), npc(), npc("Zed"))


def test_heavy_gunner_2_stops_the_move_that_it_hits():
    script = """
        turn Ada
        do covering-fire
        end
        turn Rex
        do move to J3
        react Ada covering-fire-attack
        roll 12
        expect Rex has immobilized
        expect Rex hex G3
    """
    played(script, pilot("heavy-gunner-2", weapons=[CANNON], hex="C3"), npc(hex="G3"))


def test_heavy_gunner_3_covers_two_apart():
    script = """
        turn Ada
        do covering-fire at Rex and Zed
        end
        turn Rex
        do move 3
        react Ada covering-fire-attack
        roll 12
        end
        expect Zed has impaired
        turn Zed
        do move 3
        react Ada covering-fire-attack
        roll 12
        expect Zed hp 36
    """
    played(script, pilot("heavy-gunner-3", weapons=[CANNON]), npc(), npc("Zed"))


def test_vanguard_1_helps_cqb_within_three():
    session = played("turn Ada", pilot("vanguard-1", weapons=[SHOTGUN, GUN]), npc())
    assert accuracy(session, "barrage with Shotgun and Gun range=3") == [1, 0]
    assert accuracy(session, "skirmish with Shotgun range=4") == [0]


def test_vanguard_2_ignores_cover_within_three():
    session = played("turn Ada", pilot("vanguard-2", weapons=[SHOTGUN, GUN]), npc())
    assert accuracy(session, "barrage with Shotgun and Gun range=3 cover=hard") == [1, -2]
    assert accuracy(session, "skirmish with Shotgun range=4 cover=hard") == [-2]


def test_vanguard_3_overwatches_one_who_comes_into_threat():
    script = """
        force turn Rex
        do move to E3
        refuse react Ada overwatch with Pike
        react Ada overwatch with Shotgun
        expect Rex hex F3
        roll 5 3
        expect Rex hp 36
    """
    pike = BLADE | {"name": "Pike", "threat": 3}
    played(script, pilot("vanguard-3", weapons=[pike, SHOTGUN], hex="C3"), npc(hex="H3"))
    session = played(
        "force turn Rex\ndo move to E3",
        pilot("vanguard-2", weapons=[SHOTGUN], hex="C3"),
        npc(hex="H3"),
    )
    assert offers(session) == []


def test_walking_armory_1_thumps_once_a_turn():
    script = """
        turn Ada
        do skirmish with Gun thumper
        roll 12
        choose push
        expect Rex hp 36
        expect Rex hex G3
        expect Ada walking-armory-1 5
        do overcharge
        refuse do skirmish with Gun shock because once a turn
        do skirmish with Gun
        roll 12
        expect Rex hp 34
    """
    played(script, pilot("walking-armory-1", hex="C3"), npc(hex="F3", resist=["kinetic"]))


def test_walking_armory_1_shocks_bystanders_even_on_a_miss():
    script = """
        turn Ada
        do skirmish at Rex with Gun shock
        roll 2
        expect Zed hp 39
        expect Rex hp 40
    """
    played(
        script, pilot("walking-armory-1", hex="C3"), npc(hex="F3"), npc("Zed", hex="G3", armor=2)
    )


def test_walking_armory_1_arcs_a_mag_round_over_a_wall():
    script = """
        paint wall E1 E2 E3 E4 E5
        turn Ada
        refuse do skirmish with Gun
        do skirmish with Gun mag
        auto
        expect Ada walking-armory-1 5
    """
    played(script, pilot("walking-armory-1", hex="C3"), npc(hex="H3"))


def test_walking_armory_1_is_for_one_main_gun():
    ada = pilot("walking-armory-1", weapons=[CANNON, GUN, GUN | {"name": "Spare"}])
    foe = npc(resist=["kinetic"])
    played(
        "turn Ada\ndo skirmish with Cannon thumper\n"
        "roll 12\nexpect Rex hp 36\nexpect Ada walking-armory-1 6",
        ada,
        foe,
    )
    played(
        "turn Ada\ndo barrage with Gun and Spare thumper\nroll 12 12\nend\nexpect Rex hp 34",
        ada,
        foe,
    )


def test_walking_armory_2_has_three_rounds_for_two_charges():
    ada = pilot("walking-armory-2", weapons=[GUN | {"bonus": "2"}])
    for ammo, faces, result in (
        ("hellfire", "12", "burn 2"),
        ("jager", "12 9\nend", "has prone"),
        ("sabot", "12", "hp 34"),
    ):
        script = f"""
            turn Ada
            do skirmish {ammo}
            roll {faces}
            expect Rex {result}
            expect Ada walking-armory-1 4
        """
        played(script, ada, npc(armor=2))
    played(
        "set Ada walking-armory-1 1\nturn Ada\nrefuse do skirmish sabot because has 1 left",
        ada,
        npc(),
    )


def test_walking_armory_3_keeps_its_charges_on_a_critical():
    for face, left in ((19, 4), (20, 6)):
        script = f"turn Ada\ndo skirmish sabot\nroll {face}\nexpect Ada walking-armory-1 {left}"
        played(script, pilot("walking-armory-3", weapons=[GUN]), npc())
