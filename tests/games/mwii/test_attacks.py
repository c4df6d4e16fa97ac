from fractions import Fraction
from itertools import product

import pytest

from games.mwii.units import NEXT_ROUND, armed, battle, gun, needs, typed
from playing import odds, play, who

LASER = armed(gun("Medium Laser", "ra"))


def test_odds_match_a_count_of_the_dice():
    session = battle()
    play(session, "turn A")
    for modifier in range(-5, 11):
        ways = sum(a + b >= 4 + modifier for a, b in product(range(1, 7), repeat=2))
        for attack in ("fire", "punch"):
            assert odds(session, f"{attack} modifier={modifier}")[0].chance == Fraction(ways, 36)


def test_odds_name_each_modifier():
    session = battle(armed("LRM 5", heat=13))
    play(session, "turn A\ndo walk")
    assert odds(session, "fire range=6 cover=heavy-woods woods=1")[0].modifiers == [
        "Gunnery 4",
        "walked +1",
        "target in woods +2",
        "woods between +1",
        "heat +2",
        "minimum range +1",
    ]


@pytest.mark.parametrize(
    ("move", "fire", "punch"),
    [
        ("walk 2", 4, 4),
        ("walk 3", 5, 5),
        ("run 6", 6, 6),
        ("run 7", 7, 7),
        ("jump 3", 6, 6),
        ("evade 5", 7, 6),
        ("sprint 10", 7, 8),
    ],
)
def test_a_targets_move_counts_until_it_passes_up_moving(move, fire, punch):
    session = battle({}, {"initiative": 1})
    play(session, f"turn B\ndo {move}\nend\nturn A")
    assert needs(session, "fire") + needs(session, "punch") == [fire, punch]
    play(session, "end\nset B initiative 9\nturn A")
    assert needs(session, "fire") == [fire]
    play(session, NEXT_ROUND)
    assert needs(session, "fire") == [4]


def test_range_bands_and_a_helpless_target():
    session = battle(LASER, {}, {"kind": "vehicle", "walk": 0})
    play(session, "turn A")
    found = [needs(session, f"fire at B range={hexes}")[0] for hexes in (3, 4, 6, 7, 9, 10)]
    assert found == [4, 6, 6, 8, 8, "out of range"]
    assert needs(session, "fire at C") == [0]
    play(session, "effect B prone")
    assert needs(session, "fire at B range=1") + needs(session, "fire at B range=2") == [2, 5]
    play(session, "clear B prone\neffect B shutdown")
    assert needs(session, "fire at B") == [0]


def test_arcs_follow_the_torso():
    mounts = [("ra", False), ("lt", False), ("ll", False), ("ct", True)]
    session = battle(armed(*(gun("Medium Laser", place, rear=rear) for place, rear in mounts)))

    def bearing(arc):
        return [number == 4 for number in needs(session, f"fire arc={arc}")]

    play(session, "turn A")
    assert bearing("front") == [True, True, True, False]
    assert bearing("right") == [True, False, False, False]
    assert bearing("rear") == [False, False, False, True]
    play(session, "do torso-twist right")
    assert bearing("right") == [True, True, False, False]


def test_a_weapon_that_cannot_hit_spends_nothing():
    play(typed(armed(gun("AC/20", "rt"))), "turn A\ndo fire range=10\nexpect A ammo.AC/20-rt 5")


def test_a_declared_volley_goes_on_without_a_weapon_that_is_lost():
    log = play(
        battle(armed("Medium Laser", "Small Laser")),
        "turn A\ndeclare fire\nset A Small-Laser.destroyed yes\ndo",
    )
    assert "Small Laser: holds fire, destroyed" in log


def test_each_short_range_missile_finds_its_own_location():
    play(
        typed(armed("SRM 4"), {"armor": {"ct": 10, "la": 10}}),
        """
        turn A
        do fire
        total 4
        total 7     # three missiles
        total 7
        total 7
        total 10
        expect B armor.ct 6
        expect B armor.la 8
        end
        """,
    )


def test_an_aimed_shot_picks_its_table_for_four():
    session = typed(LASER)
    play(session, "turn A")
    assert needs(session, "fire table=punch") == [8]
    play(
        session, "do fire table=punch\ntotal 8\nroll 6\nexpect B armor.hd 4\nexpect B pilot_hits 1"
    )


def test_partial_cover_stops_leg_hits_and_halves_torso_hits():
    play(
        typed(armed(*["Medium Laser"] * 3), {"armor": {"ct": 10, "rl": 10, "la": 10}}),
        """
        turn A
        do fire cover=partial
        roll 2 2  2 2  2 2
        total 5
        total 7
        total 10
        expect B armor.rl 10
        expect B armor.ct 7
        expect B armor.la 5
        """,
    )


def test_feedback_is_certain_at_one_hex_and_absent_at_four():
    for hexes, destroyed in [(1, "yes"), (4, "no")]:
        play(
            battle(armed("PPC")),
            f"""
            turn A
            do disengage-ppc-inhibitor
            do fire range={hexes}
            miss
            expect A PPC.destroyed {destroyed}
            """,
        )


def test_a_setting_has_any_hit_set_off_a_hot_rack():
    rack = armed(gun("LRM 5", "lt"))
    script = "turn A\ndo hot-load\ndamage A 1 lt\nexpect A structure.lt "
    play(battle(rack), f"{script}12")
    play(battle(rack, settings={"hot_load_explodes": "any-hit"}), f"{script}7")


def test_a_kick_follows_the_feet_and_unbalances_someone():
    play(
        typed({}, {"armor": {"ll": 20}}),
        """
        effect B twisted value 1
        turn A
        do kick side=left
        total 3
        expect B armor.ll 10
        total 4
        roll 1
        expect B has prone
        """,
    )
    play(typed(), "turn A\ndo kick\ntotal 2\ntotal 4\nroll 1\nexpect A has prone")


def test_a_push_does_no_damage():
    session = typed()
    log = play(session, "turn A\ndo push\ntotal 4\ntotal 5\nend")
    assert "pushed back one hex" in log
    assert not who(session, "B").tally


def test_a_charge_hurts_both():
    session = typed({"tonnage": 45, "armor": {"ct": 20}}, {"piloting": 4, "armor": {"ct": 20}})
    play(session, "turn A")
    assert needs(session, "charge 3") == [8]
    log = play(
        session,
        """
        do charge 3
        total 8
        roll 3 4  3 4  3 4
        expect B armor.ct 6
        total 7
        expect A armor.ct 15
        total 6
        total 7
        end
        """,
    )
    assert "B, charged: 2d6 (6) = 6 against 6+" in log
    assert "A, charging: 2d6 (7) = 7 against 7+" in log


def test_death_from_above_and_its_price():
    legs, torso = {"armor": {"ll": 20, "ct": 20}}, {"armor": {"ct": 20}}
    log = play(
        typed(legs, torso),
        """
        turn A
        do death-from-above
        total 8
        roll 3 3 3
        expect B armor.ct 5
        roll 6 6
        expect A armor.ll 10
        total 7
        total 9
        end
        """,
    )
    assert "A, landing: 2d6 (9) = 9 against 9+" in log
    play(
        typed(legs, torso),
        "turn A\ndo death-from-above\ntotal 7\nroll 1  3 4  3 4  3 4\nexpect A armor.ct 5",
    )


def test_damaged_limbs_hinder_fire_and_blows():
    session = battle(LASER)
    play(session, "turn A\ndamage A ra upper-arm\ndamage A ra hand\ndamage A ll lower-leg")
    assert needs(session, "fire") == [5]
    assert [
        (o.label, o.roll) for o in odds(session, "punch right") + odds(session, "kick left")
    ] == [
        ("Punch for 3", "7+ on 2d6"),
        ("Kick for 5", "5+ on 2d6"),
    ]
    play(
        session,
        """
        refuse do club because both hands
        damage A ra shoulder
        refuse do punch right because shoulder
        damage A rl hip
        refuse do kick because hip
        """,
    )
    assert needs(session, "fire") == [8]


def test_a_platoons_fire_thins_with_its_numbers():
    play(
        typed(armed("Rifles", kind="infantry", crew=20), {"kind": "vehicle", "hp": 30}),
        "damage A 10\nturn A\ndo fire range=1\ntotal 4\nexpect B hp 25",
    )


def test_the_table_can_take_over_a_volley():
    session = typed(armed("Medium Laser", gun("AC/5", "rt")), {"armor": {"ct": 20}})
    play(
        session,
        """
        turn A
        do fire
        total 2
        dice off
        hit 5 ct
        expect B armor.ct 15
        expect A ammo.AC/5-rt 19
        """,
    )


def test_odds_shown_while_planning_count_what_is_planned():
    session = battle(armed("PPC", "LRM 5", "Medium Laser"))
    play(session, "turn A\nplan walk\nplan disengage-ppc-inhibitor\nplan hot-load")
    assert needs(session, "fire") == [5, 5, 5]


def test_a_volley_outlives_its_target():
    session = typed(armed("Medium Laser", "Medium Laser", sinks=0), {}, {})
    play(session, "turn A\ndo fire at B\ntotal 9")
    assert session.question.title.startswith("Medium Laser 2 at B")
    play(session, "remove B")
    # The second laser is never rolled, the first one's hit lands on nobody, and A's turn goes on.
    assert session.question.title == "A's turn"
    play(session, "expect A simple 1\ndo fire at C with Medium Laser 2\ntotal 6\ntotal 7")
    # It has 20 on its centre torso, and each of the two shots made 3 heat.
    play(session, "expect C armor.ct 15\nend\nturn C\nend\nexpect A heat 6")
