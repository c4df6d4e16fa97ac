"""Bonded, Drone Commander, Exemplar, Leader and Spotter."""

from piloting import accuracy, pilot
from playing import play
from sparring import BLADE, GUN, ally, npc, played

DRONE = {"like": "drone", "combatant": {"name": "Drone"}}
LAUNCH = {"type": "free", "place": {"within": 10}, "do": [{"summon": DRONE}]}


def commander(rank):
    return pilot(
        f"drone-commander-{rank}", {"name": "Bay", "actions": {"launch": LAUNCH}}, hex="C3"
    )


def test_bonded_1_helps_both_side_by_side():
    script = """
        react Ada save hull against=10 damage=4
        roll 7 3
        react Bo save hull against=10 damage=4
        roll 7 3
        react Cy save hull against=10 damage=4
        roll 7
        place Bo A6
        react Ada save hull against=10 damage=4
        roll 7
        expect Ada hp 4
        expect Bo hp 8
        expect Cy hp 6
    """
    played(
        script,
        pilot("bonded-1", bondmate="Bo", hex="C3"),
        ally("Cy", hex="B3"),
        ally(hex="D3"),
        npc(hex="T3"),
    )


def test_bonded_1_gives_two_and_no_more_when_both_have_it():
    pair = pilot("bonded-1", hex="C3"), pilot("bonded-1", name="Bo", hex="D3")
    played(
        "react Ada save hull against=10 damage=4\nroll 7 1 3\nexpect Ada hp 8", *pair, npc(hex="T3")
    )


def test_bonded_2_takes_a_neighbouring_bondmates_damage():
    script = """
        force turn Rex
        do skirmish at Cy
        roll 12
        refuse react Ada intercede
        force do skirmish at Bo
        roll 12
        react Ada intercede
        expect Bo hp 10
        expect Ada hp 7
    """
    ada = pilot("bonded-2", bondmate="Bo", armor=1, hex="C3")
    played(script, ada, ally(hex="D3"), ally("Cy", hex="B3"), npc(hex="H3"))


def test_bonded_3_fires_first_at_whoever_attacks_the_bondmate():
    script = """
        force turn Rex
        do skirmish at Cy
        refuse react Ada overwatch with Gun
        roll 2
        force do skirmish at Bo
        react Ada overwatch with Gun
        roll 12
        expect Rex hp 36
        expect Bo hp 10
    """
    played(
        script,
        pilot("bonded-3", bondmate="Bo", hex="C3"),
        ally(hex="D5"),
        ally("Cy", hex="B3"),
        npc(hex="H3"),
    )


def test_drone_commander_1_toughens_and_herds_its_drones():
    script = """
        turn Ada
        do launch at E3
        expect Drone hp 10
        end
        force turn Ada
        refuse do shepherd-drone at Rex
        do shepherd-drone at Drone
        choose I3
        expect Drone hex I3
    """
    played(script, commander(1), npc(hex="T3"))


def test_drone_commander_2_pulses_once_at_each_foe_beside_a_drone():
    script = """
        effect Rex lock-on
        turn Ada
        do launch at G3
        do launch at I3
        do skirmish at Rex
        roll 2 1 5
        expect Zed hp 35
        expect Rex hp 40
        expect Ada drone-commander-2 0
    """
    played(script, commander(2), npc(hex="C7"), npc("Zed", hex="H3"))


def test_drone_commander_3_chains_overshield_and_shocks_foes_on_the_way():
    script = """
        turn Ada
        refuse do invigorate at Cy because more than 3
        refuse do invigorate at Rex because no ally
        do invigorate at Bo and Cy
        expect Bo overshield 4
        expect Cy overshield 4
        expect Di overshield 4
        expect Ada overshield 0
        expect Rex hp 38
        expect Zed hp 40
    """
    friends = ally(hex="F3"), ally("Cy", hex="I3"), ally("Di", hex="D3")
    played(script, commander(3), *friends, npc(hex="G3"), npc("Zed", hex="G5"))


def test_drone_commander_3_asks_who_is_in_the_way_with_no_map():
    script = "turn Ada\ndo invigorate at Bo\nchoose Rex\nexpect Bo overshield 4\nexpect Rex hp 38"
    played(script, pilot("drone-commander-3"), ally(), npc())


def test_exemplar_1_marks_a_near_foe_and_lets_an_ally_reroll_on_it():
    script = """
        turn Ada
        do skirmish at Zed range=4
        roll 2
        expect Zed lacks exemplars-mark
        force do skirmish at Rex range=3
        roll 2
        end
        force turn Bo
        do skirmish at Zed
        roll 2
        refuse react Ada valiant-aid
        force do skirmish at Rex
        roll 2
        react Ada valiant-aid
        roll 12
        expect Rex hp 36
        end
        force turn Ada
        expect Rex lacks exemplars-mark
    """
    played(script, pilot("exemplar-1"), ally(), npc(), npc("Zed"))


def test_exemplar_2_punishes_the_mark_for_attacking_a_neighbour():
    script = """
        turn Ada
        do skirmish with Gun
        roll 2
        end
        turn Rex
        do skirmish at Cy
        refuse react Ada overwatch with Gun
        roll 2
        force do skirmish at Bo
        react Ada overwatch with Gun
        roll 12
        expect Rex hp 36
        expect Ada exemplar-2 0
    """
    played(
        script, pilot("exemplar-2", hex="C3"), ally(hex="B3"), ally("Cy", hex="K3"), npc(hex="F3")
    )


def test_exemplar_3_binds_both_to_the_duel_until_one_falls():
    script = """
        turn Ada
        refuse do duel-to-the-death
        do skirmish at Rex with Gun
        roll 2
        do duel-to-the-death
        refuse do move to B3 because cannot move away
        do move to D3
    """
    session = played(
        script, pilot("exemplar-3", hex="C3"), ally(hex="A6"), npc(hex="F3"), npc("Zed", hex="F5")
    )
    assert [accuracy(session, f"invade at {name}") for name in ("Rex", "Zed")] == [[0], [-3]]
    play(session, "end\nturn Rex")
    assert accuracy(session, "skirmish at Bo") == [-3]
    play(session, "do invade at Ada\nroll 2")
    assert accuracy(session, "skirmish at Bo") == [0]
    play(
        session, "end\nforce turn Ada\nexpect Rex has exemplars-mark\ndamage Rex 40\ndo move to B3"
    )


def test_leader_1_gives_a_die_that_helps_every_roll_of_one_action():
    script = """
        turn Ada
        do issue-order at Bo
        refuse do issue-order at Cy
        expect Ada leadership-dice 2
        end
        force turn Bo
    """
    session = played(script, pilot("leader-1"), ally(weapons=[GUN, BLADE]), ally("Cy"), npc())
    assert accuracy(session, "barrage") == [0, 0]
    assert accuracy(session, "barrage leadership-die") == [1, 1]
    play(
        session,
        "do barrage leadership-die\nroll 5 3 5 3\nexpect Rex hp 32\nexpect Bo lacks under-orders",
    )
    assert accuracy(session, "barrage") == [0, 0]


def test_leader_1_takes_a_die_back_and_regains_them_by_resting():
    script = """
        turn Ada
        do issue-order at Bo
        end
        force turn Bo
        do return-leadership-die
        expect Ada leadership-dice 3
        set Ada leadership-dice 0
        rest Ada rest
        rest Ada rest
        expect Ada leadership-dice 1
        rest Ada full-repair
        expect Ada leadership-dice 3
    """
    played(script, pilot("leader-1"), ally(), npc())


def test_leader_1_is_no_use_to_a_leader_with_dice_left():
    script = "turn Ada\ndo issue-order at Bo\nend\nforce turn Bo"
    session = played(script, pilot("leader-1"), pilot("leader-1", name="Bo"), npc())
    assert accuracy(session, "skirmish leadership-die") == [0]


def test_leader_2_commands_as_each_allys_turn_starts():
    script = """
        expect Ada leadership-dice 5
        turn Bo
        react Ada issue-command
        end
        force turn Cy
        react Ada issue-command
        expect Cy has under-orders
        end
        force turn Bo
        refuse react Ada issue-command
        expect Ada leadership-dice 3
    """
    played(script, pilot("leader-2"), ally(), ally("Cy"), npc())


def test_leader_3_dice_add_damage_or_take_it_off():
    script = """
        expect Ada leadership-dice 6
        turn Bo
        react Ada issue-command
        do skirmish inspiring-presence
        roll 12 5
        expect Rex hp 31
        expect Bo lacks under-orders
        end
        force turn Ada
        do issue-order at Bo
        end
        force turn Rex
        do skirmish at Bo
        roll 12
        react Bo inspiring-presence
        roll 3
        expect Bo hp 9
        expect Bo lacks under-orders
    """
    played(script, pilot("leader-3"), ally(), npc())


def test_spotter_1_lets_a_neighbour_roll_twice_with_lock_on():
    script = """
        turn Bo
        do skirmish
        roll 2
        do lock-on
        force do skirmish
        roll 2 1 12 1
        expect Rex hp 36
        place Ada A6
        force do lock-on
        force do skirmish
        roll 2 1
        end
        expect Rex hp 36
    """
    played(script, pilot("spotter-1", hex="B3"), ally(hex="C3"), npc(hex="H3"))


def test_spotter_2_reads_its_target_and_locks_on_again_if_it_stood_still():
    script = """
        turn Ada
        refuse do free lock-on at Zed
        do lock-on at Rex
        end
        react Ada panopticon at Zed
        expect Zed has lock-on
    """
    assert "Rex: HP 40, Armor 0" in played(script, pilot("spotter-2"), npc(), npc("Zed")).played
    played(
        "turn Ada\ndo lock-on\ndo free lock-on\nrefuse do free lock-on\nrefuse do move 1",
        pilot("spotter-2"),
        npc(),
    )
    played("turn Ada\ndo move 1\ndo lock-on\nrefuse do free lock-on", pilot("spotter-2"), npc())


def test_spotter_3_gives_a_neighbour_a_quick_action_that_uses_up_the_lock():
    for action, hp in (("skirmish at Rex\nroll 5 3\nroll 2 1", 36), ("hide", 40)):
        script = f"""
            turn Ada
            refuse do bentham-foucault-elimination at Bo
            do lock-on
            pair Ada Bo range 1
            do bentham-foucault-elimination at Bo
            react Bo {action}
            expect Rex hp {hp}
            expect Rex lacks lock-on
            expect Bo reaction 0
        """
        played(script, pilot("spotter-3"), ally(), npc())


def test_exemplar_3_refuses_a_move_away_with_no_map():
    script = """
        pair Ada Rex range 3
        turn Ada
        do skirmish at Rex with Gun
        roll 2
        do duel-to-the-death
        refuse do move toward Rex gap 6 because cannot move away
        do move toward Rex
    """
    played(script, pilot("exemplar-3"), npc())
