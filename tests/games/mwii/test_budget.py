import pytest

from games.mwii.units import NEXT_ROUND, armed, battle, gun, needs
from playing import play

SIMPLE = [
    *("run", "jump", "fire", "punch", "kick", "push", "club", "hatchet", "two-hex-twist"),
    *("careful-aim", "eject", "spot", "hot-load", "talk", "dump-ammo"),
]
COMPLEX = [
    *("evade", "sprint", "multiple-targets", "charge", "death-from-above"),
    *("simple-action-while-moving", "opportunity-action"),
]


@pytest.mark.parametrize("action", SIMPLE)
def test_a_simple_action_leaves_room_for_one_more(action):
    play(
        battle(),
        f"""
        turn A
        refuse declare {action}, talk, talk because no actions left
        refuse declare {action}, opportunity-action because needs both
        declare {action}, fire
        """,
    )


@pytest.mark.parametrize("action", COMPLEX)
def test_a_complex_action_takes_the_turn_but_leaves_incidentals(action):
    play(
        battle(),
        f"""
        turn A
        refuse declare {action}, talk because no actions left
        declare {action}, disengage-ppc-inhibitor, torso-twist, short-sentence
        """,
    )


@pytest.mark.parametrize("tonnage", [20, 50, 100])
@pytest.mark.parametrize("others", [[], [{}]], ids=["one enemy", "two enemies"])
def test_a_mech_with_no_record_sheet_can_carry_out_everything(tonnage, others):
    for action in [*SIMPLE, *COMPLEX, "walk", "torso-twist", "disengage-ppc-inhibitor"]:
        play(battle({"tonnage": tonnage}, {}, *others), f"turn A\ndo {action}")


def test_a_mech_with_a_record_sheet_is_refused_what_it_lacks():
    play(
        battle(armed("Medium Laser")),
        """
        turn A
        refuse do jump because no jump jets
        refuse do death-from-above because no jump jets
        refuse do hatchet because no hatchet
        refuse do hot-load because no weapon
        refuse do disengage-ppc-inhibitor because no PPC
        refuse do dump-ammo because no ammo
        """,
    )


def test_walking_is_free_but_no_turn_has_two_moves():
    play(
        battle(),
        """
        turn A
        refuse declare run, jump because only one move
        refuse declare run, run because only one move
        refuse declare walk, run because only one move
        refuse declare walk, evade because only one move
        refuse declare run, fire, kick because no actions left
        refuse declare evade, fire because no actions left
        declare walk, fire, fire
        """,
    )


def test_moves_are_bounded_by_movement_points():
    play(
        battle(armed("Medium Laser", walk=5, jump=3)),
        """
        turn A
        refuse do walk 6 because at most 5
        refuse do run 9 because at most 8
        refuse do evade 9 because at most 8
        refuse do jump 4 because at most 3
        refuse do sprint 11 because at most 10
        do sprint 10
        """,
    )


def test_a_declaration_can_be_cut_but_not_changed():
    play(
        battle({}, {}, {}),
        """
        turn A
        declare run, fire at B
        refuse do fire at C because declared at B
        cancel fire
        refuse do walk because only one move
        refuse do disengage-ppc-inhibitor because not declared
        do run
        """,
    )


def test_declared_movement_counts_though_cancelled():
    log = play(battle(), "turn A\ndeclare run, fire\ncancel run\ndo fire")
    assert "Weapon: roll 6+" in log


def test_a_weapon_declared_twice_is_penalized_on_both_shots_even_if_one_is_dropped():
    session = battle(armed("Large Laser", "Machine Gun", "AC/5"))
    log = play(
        session,
        """
        turn A
        declare fire, fire with Large Laser and Machine Gun
        do
        """,
    )
    assert "Large Laser: roll 8+ (fired twice +4)" in log
    assert "Machine Gun: roll 8+ (long range +4)" in log
    assert "AC/5: roll 5+ (minimum range +1)" in log


def test_each_shot_costs_heat_and_ammo():
    play(
        battle(armed(gun("AC/20", "rt"))),
        f"""
        turn A
        declare fire, fire
        do
        miss
        do
        miss
        expect A ammo.AC/20-rt 3
        {NEXT_ROUND}
        expect A heat 4
        """,
    )


def test_a_ppc_cannot_fire_twice():
    session = battle(armed("PPC", "Medium Laser"))
    play(session, "turn A\nrefuse declare fire with PPC, fire with PPC because cannot fire twice")
    assert "Fire at B with Medium Laser." in play(session, "declare fire, fire")


def test_two_physical_attacks_take_four_each():
    session = battle()
    play(
        session,
        """
        turn A
        refuse declare kick, kick because only one kick
        refuse declare punch left, punch left because that arm
        declare punch, punch
        """,
    )
    assert "roll 8+" in play(session, "do")
    assert "roll 8+" in play(session, "miss\ndo")


def test_a_limb_either_fires_or_strikes():
    session = battle(armed(gun("Medium Laser", "ra"), gun("Small Laser", "ct")))
    play(
        session,
        """
        turn A
        refuse declare fire, punch right because RA fires
        refuse declare fire, club because RA fires
        refuse do punch range=2 because not adjacent
        do punch right
        miss
        refuse do fire with Medium Laser because has struck
        do fire with Small Laser
        """,
    )


@pytest.mark.parametrize("kind", ["vehicle", "infantry"])
def test_vehicles_and_infantry_fire_once(kind):
    play(
        battle({"kind": kind}),
        """
        turn A
        refuse declare fire, fire because one fire action
        refuse do kick because not one of
        declare run, fire
        """,
    )


def test_the_inhibitor_and_a_hot_load_lapse_with_the_round():
    session = battle(armed("PPC", "LRM 10"))
    play(
        session,
        """
        turn A
        do disengage-ppc-inhibitor
        refuse do disengage-ppc-inhibitor because already used
        do hot-load
        expect A has inhibitor-off
        expect A has hot-loaded
        """,
    )
    assert needs(session, "fire") == [4, 4]
    play(session, f"{NEXT_ROUND}expect A lacks inhibitor-off\nexpect A lacks hot-loaded")
    assert needs(session, "fire") == [5, 8]


def test_a_setting_has_a_hot_load_waive_every_range_modifier():
    session = battle(armed("LRM 10"))
    play(session, "turn A\ndo hot-load")
    assert needs(session, "fire range=15") == [8]
    play(session, "setting hot_load_waives all-range")
    assert needs(session, "fire range=15") == [4]


def test_aim_starts_next_turn_and_builds_to_three():
    session = battle()
    play(session, "turn A")
    for now, next_turn in [(4, 3), (3, 2), (2, 1), (1, 1)]:
        play(session, "do careful-aim\nexpect A has aiming")
        assert needs(session, "fire") == [now]
        play(session, NEXT_ROUND)
        assert needs(session, "fire") == [next_turn]
    assert needs(session, "punch") == [4]


@pytest.mark.parametrize(
    "ending", ["pair A B sight no", "pair B A woods 3", "do fire\nmiss", "do walk\nend"]
)
def test_aim_is_lost_with_sight_a_shot_or_an_idle_turn(ending):
    play(battle(), f"turn A\ndo careful-aim\n{NEXT_ROUND}{ending}\nexpect A lacks aiming")


def test_aim_holds_for_one_target_and_for_unfired_weapons():
    session = battle(armed("Medium Laser", "AC/10"), {}, {})
    play(
        session,
        """
        turn A
        do fire at B with AC/10
        miss
        refuse do careful-aim at B with AC/10 because fires this round
        do careful-aim at B
        pair A C sight no
        pair A C sight yes
        end
        turn B
        end
        turn C
        end
        turn A
        """,
    )
    assert needs(session, "fire at B") == [3, 4]
    assert needs(session, "fire at C") == [4, 4]
    play(session, "do fire at C with AC/10\nmiss\nexpect A lacks aiming")


def test_dumped_ammo_stays_aboard_until_the_next_declaration():
    play(
        battle(armed(gun("AC/10", "rt"), gun("SRM 4", "lt"))),
        """
        turn A
        refuse do dump-ammo bins=LRM-5 because no such ammo
        do dump-ammo bins=AC/10
        refuse do fire with AC/10 because no ammo
        do dump-ammo bins=SRM-4 shots=20
        end
        turn B
        end
        expect A has dumping
        expect A ammo.AC/10-rt 10
        turn A
        expect A lacks dumping
        expect A ammo.AC/10-rt 0
        expect A ammo.SRM-4-lt 5
        """,
    )


def test_indirect_fire_needs_a_spotter_whose_move_counts():
    session = battle({}, armed("LRM 10"), {"initiative": 1})
    play(session, "turn C\ndo walk 0\ndo spot\nend\nturn A\nend\nturn B\npair B A sight no")
    play(session, "refuse do fire because no line of sight")
    assert needs(session, "indirect-fire range=7") == [5]
    play(
        session,
        """
        do indirect-fire range=7
        miss
        end
        turn C
        end
        turn A
        end
        turn B
        refuse do indirect-fire because nobody has spotted
        """,
    )


def test_fire_may_be_declared_on_a_hidden_target_if_a_move_comes_first():
    play(
        battle(),
        """
        pair A B sight no
        turn A
        declare walk, fire
        do walk
        refuse do fire because no line of sight
        pair A B sight yes
        do fire
        """,
    )


def test_multiple_targets_share_the_weapons_with_no_penalty():
    session = battle(armed("Medium Laser", "AC/10"), {}, {}, {})
    play(session, "turn A\npair A C range 6")
    assert needs(session, "multiple-targets at B and C") == [4, 6]
    play(
        session,
        """
        refuse do fire at B and C because at most 1 target
        refuse do multiple-targets at B and C and D because too few weapons
        do multiple-targets at B and C
        miss
        hit 10 hd
        expect C structure.hd 2
        """,
    )


def test_only_a_complex_action_acts_in_the_middle_of_a_move():
    play(
        battle(),
        f"""
        turn A
        do run 2
        do move-on 1
        expect A hexes 3
        do talk
        refuse do move-on because no move under way
        {NEXT_ROUND}
        do simple-action-while-moving mode=run hexes=2 after=5
        expect A hexes 2
        miss
        expect A hexes 7
        """,
    )


def test_an_action_on_the_move_keeps_its_own_rules():
    play(
        battle(armed("Medium Laser")),
        """
        turn A
        refuse do simple-action-while-moving act=hatchet because no hatchet
        do simple-action-while-moving act=two-hex-twist
        refuse do torso-twist because one twist
        """,
    )


def test_infantry_board_after_their_carrier_has_declared():
    play(
        battle({"kind": "vehicle"}, {"kind": "infantry", "side": "players"}),
        f"""
        turn A
        end
        turn B
        refuse do board at A because carrier must go first
        end
        turn A
        do open-hatch
        end
        turn B
        do board at A
        refuse do walk because aboard
        end
        turn A
        {NEXT_ROUND}
        do open-hatch
        expect A simple 1
        end
        turn B
        declare leave, walk
        do
        do
        expect B lacks aboard
        """,
    )


def test_ejecting_takes_the_unit_out():
    log = play(battle(), "turn A\ndo eject\nexpect A has ejected")
    assert "roll 3+" in log
    assert "Victory for enemies" in log
