"""Brawler, Duelist, Executioner, Hunter and Juggernaut."""

from piloting import KNIFE, MAUL, accuracy, pilot
from playing import offers, play, who
from sparring import BLADE, GUN, ally, npc, played


def test_brawler_1_helps_in_melee_against_its_own_captive():
    session = played("turn Ada\ndo grapple at Rex\nroll 12", pilot("brawler-1"), npc(), npc("Zed"))
    assert accuracy(session, "skirmish at Rex with Blade") == [1]
    assert accuracy(session, "skirmish at Zed with Blade") == [0]


def test_brawler_2_improvises_for_two_dice_and_knockback():
    script = """
        turn Ada
        do improvised-attack
        roll 12 3 4
        end
        expect Rex hp 31
        expect Rex hex F3
    """
    played(script, pilot("brawler-2", hex="C3"), npc(hex="D3"))


def test_brawler_3_counts_down_to_a_knockout():
    script = """
        set Ada brawler-die 3
        turn Ada
        refuse do knockout-blow because the die shows 3
        do ram
        roll 2
        do grapple
        roll 2
        force do ram
        roll 2
        expect Ada brawler-die 1
        end
        force turn Ada
        do knockout-blow
        roll 9 3 4
        expect Rex hp 31
        expect Rex has stunned
        expect Ada brawler-die 6
    """
    played(script, pilot("brawler-3"), npc())


def test_brawler_3_does_nothing_on_a_passed_save_and_resets_at_a_rest():
    script = """
        set Ada brawler-die 1
        turn Ada
        do knockout-blow
        roll 10
        expect Rex hp 40
        set Ada brawler-die 2
        rest Ada rest
        expect Ada brawler-die 6
    """
    played(script, pilot("brawler-3"), npc())


def test_duelist_1_helps_the_first_main_melee_attack():
    ada = pilot("duelist-1", weapons=[BLADE, BLADE | {"name": "Axe"}, MAUL])
    session = played("turn Ada", ada, npc())
    assert accuracy(session, "barrage with Blade and Axe") == [1, 0]
    assert accuracy(session, "skirmish with Maul") == [0]


def test_duelist_2_earns_a_die_a_round_and_parries_melee_only():
    script = """
        turn Ada
        do skirmish with Blade
        roll 12 1
        force do skirmish with Blade
        roll 12
        expect Ada blademaster-dice 1
        end
        turn Rex
        do barrage with Gun and Blade
        roll 12
        refuse react Ada parry
        roll 12
        react Ada parry
        expect Ada hp 4
        expect Ada blademaster-dice 0
    """
    played(script, pilot("duelist-2"), npc(weapons=[GUN, BLADE]))


def test_duelist_2_deflects_a_shot_on_a_five():
    for faces, hp in (("2 5", 8), ("4 4", 6)):
        script = f"""
            set Ada blademaster-dice 3
            force turn Rex
            do skirmish
            roll 12
            react Ada deflect 2
            roll {faces}
            expect Ada hp {hp}
            expect Ada blademaster-dice 1
        """
        played(script, pilot("duelist-2"), npc())


def test_duelist_2_feints_past_one_foes_overwatch():
    script = "set Ada blademaster-dice 1\nturn Ada\ndo feint at Rex\ndo move to C1"
    session = played(script, pilot("duelist-2", hex="C3"), npc(hex="D3"), npc("Zed", hex="B3"))
    assert [offer for offer in offers(session) if "overwatch" in offer] == ["Zed overwatch"]


def test_duelist_2_trips_and_passes_through():
    script = """
        paint wall D1 D2 D4 D5 D6 D7
        set Ada blademaster-dice 1
        turn Ada
        refuse do move to E3
        do trip
        roll 9
        expect Rex has prone
        do move to E3
        pass
        expect Ada hex E3
    """
    played(script, pilot("duelist-2", hex="C3"), npc(hex="D3"))


def test_duelist_3_spends_a_die_on_a_free_ram_of_the_one_just_hit():
    script = """
        turn Ada
        refuse do free ram at Rex
        do skirmish at Rex with Blade
        roll 12 1
        refuse do free ram at Zed
        do free ram at Rex
        roll 12
        expect Rex has prone
        expect Ada blademaster-dice 0
        expect Ada quick 1
        set Ada blademaster-dice 1
        refuse do free grapple at Rex
    """
    played(script, pilot("duelist-3"), npc(), npc("Zed"))


def test_executioner_1_swings_back_at_another_for_half():
    script = """
        turn Ada
        do skirmish at Rex
        roll 12
        refuse react Ada backswing-cut at Rex
        react Ada backswing-cut at Zed
        roll 12
        expect Zed hp 36
    """
    played(script, pilot("executioner-1", weapons=[MAUL]), npc(), npc("Zed"))


def test_executioner_2_cleaves_other_foes_in_threat_on_the_rounds_first_critical():
    script = """
        turn Ada
        do skirmish at Rex
        roll 19
        expect Zed hp 40
        force do skirmish at Rex
        roll 20
        force do skirmish at Rex
        roll 20
        expect Rex hp 19
        expect Zed hp 37
        expect Far hp 40
        expect Bo hp 10
    """
    others = npc(hex="D3"), npc("Zed", hex="B3"), npc("Far", hex="E3"), ally(hex="C2")
    played(script, pilot("executioner-2", weapons=[MAUL], hex="C3"), *others)


def test_executioner_3_turns_a_miss_on_another_and_pays_nothing_again():
    script = """
        turn Ada
        do skirmish at Rex
        roll 2
        refuse react Ada no-escape at Rex
        refuse react Ada no-escape at Far
        react Ada no-escape at Zed
        roll 12
        expect Rex hp 38
        expect Zed hp 33
        pass
        expect Ada heat 1
        force do skirmish at Rex
        roll 2
        refuse react Ada no-escape at Zed
    """
    ada = pilot("executioner-3", weapons=[MAUL | {"reliable": 2, "heat_self": "1"}], hex="C3")
    played(script, ada, npc(hex="D3"), npc("Zed", hex="B3"), npc("Far", hex="F3"))


def test_executioner_3_follows_a_ram_and_not_a_shot():
    script = """
        turn Ada
        do skirmish at Rex with Gun
        roll 2
        refuse react Ada no-escape at Zed
        do ram at Rex
        roll 2
        react Ada no-escape at Zed
        roll 12
        expect Zed has prone
    """
    played(script, pilot("executioner-3"), npc(), npc("Zed"))


def test_hunter_1_lunges_three_to_a_target_and_draws_no_overwatch():
    script = """
        turn Ada
        refuse do skirmish at Rex with Knife
        refuse do skirmish at Rex with Blade lunge
        do skirmish at Rex with Knife lunge
        expect Ada hex F3
        roll 12
        expect Rex hp 36
        expect Ada move 4
        expect Ada hunter-1 0
    """
    ada = pilot("hunter-1", weapons=[KNIFE, BLADE], hex="C3")
    played(script, ada, npc(hex="G3"), npc("Zed", hex="B3"))


def test_hunter_1_reaches_one_target_once_a_round():
    script = """
        turn Ada
        refuse do barrage at Rex and Zed lunge
        do barrage at Rex lunge
        roll 12 12
        expect Rex hp 32
        do overcharge
        refuse do skirmish at Rex lunge because once a round
    """
    ada = pilot("hunter-1", weapons=[KNIFE, KNIFE | {"name": "Spare"}], hex="H3")
    played(script, ada, npc(hex="L3"), npc("Zed", hex="D3"))


def test_hunter_2_throws_auxiliary_blades_five():
    script = """
        turn Ada
        refuse do skirmish with Blade range=5
        refuse do skirmish with Knife range=6
        do skirmish with Knife range=5
        roll 12
        expect Rex hp 36
    """
    played(script, pilot("hunter-2", weapons=[KNIFE | {"thrown": 3}, BLADE]), npc())


def test_hunter_3_throws_a_knife_after_a_melee_hit_with_no_bonus_damage():
    script = """
        turn Ada
        do skirmish at Rex with Gun
        roll 12
        refuse react Ada disdainful-blade at Zed
        force do skirmish at Rex with Blade
        roll 12
        react Ada disdainful-blade at Zed
        roll 12
        expect Zed hp 36
        refuse react Ada disdainful-blade at Zed
    """
    played(
        script, pilot("hunter-3", weapons=[GUN, BLADE, KNIFE | {"bonus": "2"}]), npc(), npc("Zed")
    )


def test_juggernaut_1_carries_a_boost_into_one_ram():
    session = played("turn Ada", pilot("juggernaut-1", hex="A3"), npc(hex="D3"))
    script = """
        do boost to C3
        do ram
        roll 5 3
        pass
        force do move to F3
        expect Rex hex G3
    """
    play(session, script)
    assert accuracy(session, "grapple at Rex") == [1]  # For Prone alone.
    assert who(session, "Ada").effects == []


def test_juggernaut_2_rams_into_a_wall_once_a_round():
    script = """
        paint wall E3
        turn Ada
        do ram
        roll 12
        choose push
        roll 5
        expect Rex hp 35
        force do ram
        roll 12 1
        choose push
        end
        expect Rex hp 35
    """
    played(script, pilot("juggernaut-2", hex="C3"), npc(hex="D3"))


def test_juggernaut_2_rams_into_a_bystander():
    script = """
        turn Ada
        do ram at Rex
        roll 12
        choose push
        roll 9
        expect Zed has prone
        expect Rex hp 40
    """
    played(script, pilot("juggernaut-2", hex="C3"), npc(hex="D3"), npc("Zed", hex="E3"))


def test_juggernaut_2_asks_what_was_hit_with_no_map():
    script = """
        turn Ada
        do ram at Rex
        roll 12
        react Ada kinetic-mass-transfer
        choose An obstacle
        roll 5
        expect Rex hp 35
    """
    played(script, pilot("juggernaut-2"), npc())


def test_juggernaut_3_charges_through_a_foe_and_counts_as_the_boost():
    script = """
        turn Ada
        do unstoppable-force to G3
        roll 9 2
        expect Ada hex G3
        expect Rex has prone
        expect Zed lacks prone
        expect Ada heat 5
        expect Ada has juggernaut-momentum
        refuse do boost
    """
    played(script, pilot("juggernaut-3", hex="C3"), npc(hex="E3"), npc("Zed", hex="E2"))
