import pytest

from games.mwii.units import NEXT_ROUND, armed, battle, gun, needs, typed
from playing import play, who
from roundkeeper.engine.base.errors import RoundkeeperError

BARE = dict.fromkeys(("hd", "ct", "lt", "rt", "la", "ra", "ll", "rl"), 0)


def test_damage_passes_inward_and_rear_stays_rear():
    play(
        battle({"armor": {"la": 2, "lt": 9, "lt_rear": 3, "ct": 9, "ct_rear": 6}}),
        """
        damage A 11 la
        expect A structure.la 0
        expect A armor.lt 8
        damage A 19 la rear
        expect A structure.lt 0
        expect A armor.ct_rear 2
        expect A armor.ct 9
        damage A 25 ct
        expect A has destroyed
        """,
    )


def test_a_side_torso_takes_its_arm_weapons_and_ammo():
    play(
        battle(armed(gun("AC/5", "ra"), armor=BARE)),
        """
        damage A 12 rt
        expect A structure.ra 0
        turn A
        refuse do dump-ammo because no ammo
        refuse do fire because destroyed
        """,
    )


def test_a_number_alone_is_spread_with_dice_off_and_located_with_dice_on():
    session = battle()
    before = sum(who(session, "A").stats["armor"].values())
    play(session, "damage A 40")
    assert sum(who(session, "A").stats["armor"].values()) == before - 40
    play(typed({"armor": {"ll": 9}}), "damage A 7\ntotal 9\nexpect A armor.ll 2")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("damage A 5 la ra", "one location"),
        ("damage A ct", "how much"),
        ("damage A hip", "which hip"),
        ("damage A 12 la slot", "empty"),
        ("damage A ammo", "no ammo"),
        ("damage B 3 heat", "not a 'Mech"),
        ("heal A gyro", "no such damaged slot"),
    ],
)
def test_unclear_damage_is_explained(line, message):
    with pytest.raises(RoundkeeperError, match=message):
        play(battle({}, {"kind": "vehicle"}), line)


def test_a_location_roll_of_two_earns_a_critical_through_armor():
    play(
        typed(),
        """
        damage A 1
        total 2
        total 10
        roll 5 6    # empty
        roll 1 1
        roll 1 1    # hit already
        roll 4 2
        expect A damaged "ct 1, ct 8"
        """,
    )


def test_twelve_takes_off_a_limb_or_the_head():
    play(typed({"armor": BARE}), "damage A 1 la\ntotal 12\nexpect A structure.la 0")
    play(
        typed({"armor": BARE}),
        "damage A 1 hd\ntotal 3\ntotal 12\npass\nexpect A has destroyed",
    )


def test_engine_hits_add_heat_and_the_third_destroys():
    play(
        battle({"heat": 5}),
        f"""
        damage A engine
        damage A engine
        turn A
        {NEXT_ROUND}
        expect A heat 5
        damage A engine
        expect A has destroyed
        """,
    )


def test_a_second_gyro_hit_fells_it_for_good():
    session = battle()
    assert "gyro hit: roll 8+" in play(session, "damage A gyro")
    play(session, "damage A gyro\nexpect A has prone\nturn A\nrefuse do walk because gyro")


def test_sensor_hits_hinder_then_stop_fire():
    session = battle()
    play(session, "turn A\ndamage A sensors")
    assert needs(session, "fire") == [6]
    play(session, "damage A sensors\nrefuse do fire because sensors")


def test_leg_damage_slows_it():
    session = battle({"walk": 5, "armor": BARE})
    play(session, "turn A\ndamage A ll hip\nrefuse do walk 4 because at most 3")
    play(session, "damage A rl foot\nrefuse do walk 3 because at most 2")
    assert "running damaged: roll 8+" in play(session, "do run")
    log = play(session, f"damage A 12 ll\nexpect A has prone\n{NEXT_ROUND}")
    assert "riding the fall: roll 11+" in log
    play(session, "refuse do run 2 because at most 1\ndo stand\nexpect A lacks prone")


def test_a_lost_jet_or_sink_stops_working():
    play(
        battle(armed("Medium Laser", walk=4, jump=4, sinks=10, heat=12)),
        f"""
        damage A jump-jet
        damage A heat-sink
        turn A
        refuse do jump 4 because at most 3
        do jump 1
        {NEXT_ROUND}
        expect A heat 6
        """,
    )


def test_ammo_explodes_inside_and_hurts_the_pilot():
    play(
        battle(armed(gun("SRM 2", "lt"), ammo={"SRM 2 lt": 4}, armor={"ct": 20})),
        """
        damage A ammo
        expect A structure.lt 0
        expect A structure.ct 12
        expect A armor.ct 20
        expect A pilot_hits 2
        """,
    )


def test_ammo_being_dumped_can_still_explode_and_the_pilot_may_get_out():
    for roll, fate in [(8, "total 3\nexpect A has ejected"), (7, "expect A has destroyed")]:
        play(
            typed(armed(gun("AC/20", "rt"))),
            f"""
            turn A
            do dump-ammo
            damage A rt ammo
            react A emergency-ejection
            total {roll}
            {fate}
            """,
        )


def test_a_sixth_hit_or_the_cockpit_is_deadly():
    play(battle({"pilot_hits": 5}), "damage A 1 hd\npass\nexpect A has dead")
    play(battle(), "damage A cockpit\nreact A emergency-ejection\nexpect A has ejected")


def test_a_bad_landing_hurts():
    session = typed({"terrain": "light-woods", "structure": {"hd": 2}})
    log = play(session, "effect A prone\nturn A\ndo eject\nexpect A pilot_hits 1")
    assert "needs 13+" in log


def test_an_unconscious_pilot_wakes_at_the_end_of_a_later_round():
    play(
        typed({"pilot_hits": 2}),
        f"""
        turn A
        damage A pilot
        total 6
        refuse do fire because Unconscious
        {NEXT_ROUND}
        expect A has unconscious
        end
        turn B
        end
        total 7
        expect A lacks unconscious
        """,
    )


def test_half_the_tonnage_from_one_attacker_forces_one_roll():
    session = battle({}, {}, {"tonnage": 40})
    assert "heavy damage" not in play(session, "turn A\ndo fire at C\nhit 19")
    assert "heavy damage: roll 6+" in play(session, "damage C 1 la")
    assert "heavy damage" not in play(session, "do fire at C\nhit 20")
    assert "heavy damage: roll 6+" in play(session, "end\nturn B\ndo fire at C\nhit 20")


def test_a_fall_on_the_back():
    play(
        typed({"tonnage": 65, "armor": {"ct_rear": 9, "ra": 9}}),
        """
        damage A fall
        roll 4
        total 7
        total 3
        total 5
        expect A armor.ct_rear 4
        expect A armor.ra 7
        expect A pilot_hits 0
        """,
    )


def test_a_move_stands_up_first():
    session = typed({"walk": 5, "heat": 0})
    play(
        session,
        """
        effect A prone
        turn A
        refuse do jump because Prone
        refuse do punch because Prone
        do walk
        total 5
        expect A lacks prone
        expect A hexes 3
        """,
    )


def test_a_prone_mech_leans_on_an_arm():
    session = battle(armed(gun("Small Laser", "la"), gun("Large Laser", "ra"), armor=BARE))
    play(session, "effect A prone\nturn A\nrefuse do fire with Small Laser because prone")
    assert needs(session, "fire") == [6]
    play(session, "damage A 8 la\nrefuse do fire because an arm lost")


def test_a_sprint_hinders_piloting_until_the_next_turn():
    session = battle()
    assert "roll 10+" in play(session, "turn A\ndo sprint\ndamage A gyro")
    play(session, f"{NEXT_ROUND}expect A lacks off-balance")


END = "turn A\nend\nturn B\nend\n"


def test_heat_of_thirty_shuts_down_until_it_cools():
    play(
        battle({"heat": 40, "sinks": 10}),
        f"{END}expect A has shutdown\n{END}expect A has shutdown\n{END}expect A lacks shutdown",
    )


def test_heat_can_set_off_ammo():
    play(
        typed(armed(gun("Machine Gun", "lt"), ammo={"MG lt": 2}, heat=33)),
        f"{END}total 8\ntotal 5\nexpect A structure.lt 8",
    )


@pytest.mark.parametrize(("heat", "hits"), [(14, 0), (15, 1), (25, 1), (26, 2)])
def test_heat_hurts_a_pilot_with_no_life_support(heat, hits):
    play(battle({"heat": heat + 10}), f"damage A life-support\n{END}expect A pilot_hits {hits}")


@pytest.mark.parametrize(
    ("stats", "left"),
    [
        ({"double_sinks": True}, 5),
        ({"terrain": "water"}, 13),
        ({"terrain": "water", "sinks": 12}, 9),
        ({"terrain": "water", "sinks": 16}, 3),
    ],
)
def test_double_sinks_and_water_cool_faster(stats, left):
    play(battle({"heat": 25, "walk": 5, **stats}), f"{END}expect A heat {left}")


def test_healing_takes_each_kind_of_damage_back():
    play(
        battle({"armor": {"ct": 10}, "heat": 9, "pilot_hits": 2}),
        """
        damage A 14 ct gyro
        heal A 6 ct
        expect A structure.ct 16
        expect A armor.ct 2
        heal A gyro
        expect A damaged ""
        heal A 4 heat
        expect A heat 5
        heal A pilot
        expect A pilot_hits 0
        heal A
        expect A armor.ct 10
        """,
    )


def test_rearming_leaves_structure_and_a_repair_mends_all():
    play(
        battle(armed(gun("AC/5", "rt"), armor={"ct": 10})),
        """
        set A ammo.AC/5-rt 3
        damage A 14 ct
        rest A rearm
        expect A armor.ct 10
        expect A structure.ct 12
        expect A ammo.AC/5-rt 20
        damage A 99 ct
        refuse rest A rearm because destroyed
        rest A repair
        expect A structure.ct 16
        turn A
        """,
    )
