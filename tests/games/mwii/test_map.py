"""A is a 50-tonner unless it says otherwise: Walk 5, Run 8, Gunnery 4, Piloting 5.

Even rows are set half a hex to the right, so C3's neighbours are B2, C2, B3, D3, B4 and C4.
"""

import pytest

from games.mwii.units import NEXT_ROUND, at, battle, field, gun, needs
from playing import odds, offers, play, who
from roundkeeper.engine.runtime.scope import fact_of
from roundkeeper.storage import saves

A, B = at("A1", "e"), at("H1", "w")
HOLD = "turn A\ndo opportunity-action\nend\nturn B\n"


def mapped(rows, a=A, b=B, *more, **top):
    return battle(a, b, *more, map=field(*rows.split("/")), **top)


def open_turn(*given, **top):
    session = mapped(*given, **top)
    play(session, "turn A")
    return session


def rolling(*given):
    """A's turn is open, and dice are typed from here on."""
    session = open_turn(*given)
    play(session, "dice typed")
    return session


@pytest.mark.parametrize(
    ("row", "number"),
    [
        ("", 6),  # Range 7 is medium for the plain weapon.
        ("t", 6),
        (".......t", 7),
        (".......T", 8),
        ("..t..t", 8),
        ("...T...T", 10),
        ("......t", 7),
        ("..~.:", 6),
    ],
)
def test_range_and_woods_come_from_the_map(row, number):
    assert needs(open_turn(row), "fire at B") == [number]


@pytest.mark.parametrize("row", ["..#", ".ttt", ".T..t"])
def test_a_hill_or_three_points_of_woods_block_sight(row):
    play(open_turn(row), "refuse do fire at B because no line of sight\nforce do fire at B")


def test_the_gm_overrides_the_map_until_a_token_moves():
    session = open_turn(".......T")
    play(session, "pair A B cover none\npair A B range 2")
    assert needs(session, "fire at B") == [4]
    play(session, "pair A B arc rear")
    assert needs(session, "fire at B") == ["out of arc"]
    play(session, "place B G1")
    assert needs(session, "fire at B") == [6]


@pytest.mark.parametrize(("rows", "b"), [(".......~", B), ("/#", at("B3", "w"))])
def test_water_and_a_hills_edge_give_partial_cover(rows, b):
    session = rolling(rows, at("A1" if b is B else "B1", "se"), b)
    before = who(session, "B").stats["armor"]["ct"]
    play(session, f"do fire at B\nroll 6 6 3 4\nexpect B armor.ct {before - 5}")


@pytest.mark.parametrize(
    ("hex", "bearing"),
    [
        ("G3", {"ct", "ra", "la", "ll"}),
        ("F5", {"ct", "ra", "la", "ll"}),  # 60 degrees.
        ("E5", {"ra"}),  # 90.
        ("D5", {"ra"}),  # 120.
        ("C4", {"rt"}),  # 150.
        ("E1", {"la"}),
    ],
)
def test_arcs_go_by_angle(hex, bearing):
    places = ["ct", "ra", "la", "ll", "rt"]
    guns = [gun("Medium Laser", place, rear=place == "rt") for place in places]
    session = open_turn("", at("E3", "e", weapons=guns), at(hex, "w"))
    found = dict(zip(places, needs(session, "fire at B"), strict=True))
    assert {place for place, number in found.items() if number != "out of arc"} == bearing


@pytest.mark.parametrize("line", ["do torso-twist right", "plan two-hex-twist right"])
def test_a_twist_turns_every_arc_but_the_legs(line):
    guns = [gun("Medium Laser", "ct"), gun("Medium Laser", "ll")]
    session = open_turn("", at("E3", "e", weapons=guns), at("E5", "w"))
    play(session, line)
    assert needs(session, "fire at B") == [4, "out of arc"]


@pytest.mark.parametrize(
    ("facing", "answer", "table_used"),
    [
        ("w", "pass", "front"),
        ("nw", "pass", "front"),
        ("ne", "pass", "left"),
        ("se", "pass", "right"),
        ("e", "pass", "rear"),
        ("e", "react B torso-twist right", "right"),
    ],
)
def test_the_side_hit_follows_the_torso(facing, answer, table_used):
    log = play(rolling("", A, at("H1", facing)), f"do fire at B\n{answer}\nroll 6 6 3 4")
    assert f"location ({table_used})" in log


@pytest.mark.parametrize(("facing", "level"), [("w", "quiet"), ("nw", "ask"), ("e", "ask")])
def test_a_twist_is_asked_only_where_it_could_change_the_side(facing, level):
    session = open_turn("", A, at("H1", facing))
    play(session, "do fire at B")
    assert "B torso-twist" in offers(session, level)
    assert bool(offers(session, "ask")) == (level == "ask")


@pytest.mark.parametrize(
    ("row", "kind", "farthest"),
    [
        ("", "mech", "F1"),
        (".t", "mech", "E1"),
        (".T", "mech", "D1"),
        (".:~", "mech", "D1"),
        (".t", "vehicle", "E1"),
    ],
)
def test_terrain_costs_movement_points(row, kind, farthest):
    beyond = f"{chr(ord(farthest[0]) + 1)}1"
    session = open_turn(f"{row}/########", A | {"kind": kind, "walk": 5})
    play(session, f"refuse do walk to {beyond} because out of reach\ndo walk to {farthest}")


@pytest.mark.parametrize(("row", "kind"), [(".#", "mech"), (".T", "vehicle"), (".~", "infantry")])
def test_some_ground_cannot_be_entered(row, kind):
    play(open_turn(row, A | {"kind": kind}), "refuse do walk to B1 because no room")


def test_a_turn_costs_a_point_and_is_no_hex_moved():
    play(
        open_turn(""),
        """
        refuse do walk to E1 facing sw because out of reach
        do walk to D1 facing sw
        expect A hexes 3
        expect A facing sw
        """,
    )


def test_only_a_walk_backs_up():
    session = open_turn("", at("G3", "e"))
    # Running, it would need 3 to turn, 5 to get there and 3 to turn back.
    play(session, "refuse do run to B3 facing e\ndo walk to B3 facing e\nexpect A hexes 5")


def test_infantry_go_any_way_for_a_point():
    session = open_turn("//.T", at("C3", "e", kind="infantry"), at("A3", "w"))
    play(session, "do walk to B3 facing ne\nexpect A hex B3")
    assert needs(session, "fire at B") == [5]


def test_a_jump_clears_everything_and_lands_facing_any_way():
    session = open_turn(".##.T", A | {"jump": 4, "sinks": 0}, at("D1", "w"))
    play(session, "refuse do jump to F1\nrefuse do jump to C1\ndo jump to E1 facing w")
    play(session, "expect A terrain heavy-woods\nend\nturn B")
    play(session, "place B facing e")
    assert needs(session, "fire at A") == [4 + 1 + 1 + 2]
    play(session, "end\nexpect A heat 4")


def test_foes_block_the_way_and_friends_do_not():
    lane = "/############"
    play(open_turn(lane, A, at("B1", "w")), "refuse do walk to C1")
    friend = at("B1", "w", side="players")
    play(open_turn(lane, A, B, friend), "refuse do walk to B1\ndo walk to C1\nexpect A hex C1")


def test_a_move_with_no_destination_covers_no_hexes():
    play(open_turn(""), "do walk\nexpect A hexes 0\nexpect A hex A1")


def test_a_move_can_stop_and_go_on_with_the_points_left():
    play(
        open_turn(".t/############"),
        """
        do walk to C1
        refuse do move-on to F1 because out of reach
        do move-on to E1
        expect A hexes 4
        refuse do move-on to F1 because no move under way
        """,
    )


def test_each_part_is_judged_from_where_the_moves_before_it_end():
    session = open_turn("..#", A | {"jump": 4})
    play(session, "refuse declare fire at B, jump to D1\nrefuse declare walk to B1, fire at B")
    play(session, "plan jump to D1")
    assert needs(session, "fire at B") == [4 + 3]
    play(session, "refuse plan kick at B because not adjacent")


def test_a_destination_is_given_or_changed_when_the_move_is_made():
    play(open_turn("", A, at("E1", "w")), "declare walk, kick at B\ndo walk to D1\ndo\nmiss")
    session = open_turn("", A, at("E1", "w"))
    play(session, "declare walk to D1, kick at B\ndo walk to C1\nrefuse do because not adjacent")


def test_a_move_whose_goal_is_taken_ends_as_near_as_it_can():
    session = open_turn("/############")
    play(session, "declare walk to E1\nreact B preempt\ndo walk to E1\nend\ndo\nexpect A hex D1")


def test_standing_costs_two_points_and_gives_any_facing():
    session = open_turn("", at("F3", "e"))
    play(session, "effect A prone\nrefuse do walk to B3 facing w\ndo walk to C3 facing w")
    play(session, "expect A lacks prone\nexpect A hex C3")


def test_a_failed_stand_turns_the_mech_and_ends_its_move():
    session = rolling("", at("F3", "e"))
    play(session, "effect A prone\ndo walk to H3\nroll 1 1\nroll 3\nroll 3 4\nroll 6 6")
    play(session, "expect A hex F3\nexpect A facing sw\nexpect A has prone")


@pytest.mark.parametrize(
    ("hex", "legal"),
    [
        ("D3", {"kick", "punch left", "punch right", "push", "club"}),
        ("C4", {"kick", "punch left", "punch right", "club"}),
        ("B4", {"punch right"}),
        ("B2", {"punch left"}),
        ("B3", set()),
        ("E3", set()),
    ],
)
def test_blows_need_an_adjacent_target_in_their_arc(hex, legal):
    for blow in ("kick", "punch left", "punch right", "push", "club"):
        session = open_turn("", at("C3", "e"), at(hex, "w"))
        play(session, f"{'' if blow in legal else 'refuse '}do {blow} at B")


def test_a_punch_takes_the_arm_that_reaches():
    assert "arm left" in play(open_turn("", at("C3", "e"), at("B2", "w")), "do punch at B")


@pytest.mark.parametrize(("row", "ends"), [("..t", "C1"), ("..#", "B1")])
def test_a_push_moves_the_target_if_there_is_room(row, ends):
    play(
        open_turn(row, A, at("B1", "w")), f"do push at B\nhit\nexpect B hex {ends}\nexpect A hex A1"
    )


def test_a_charge_runs_up_to_the_target_and_takes_its_hex():
    session = open_turn("")
    assert odds(session, "charge at B")[0].label == "Charge for 30"
    play(session, "do charge at B\nhit 5\nexpect A hex H1\nexpect B hex I1")
    play(open_turn(""), "do charge at B\nmiss\nexpect A hex G1\nexpect B hex H1")
    play(open_turn("", A, at("J1", "w")), "refuse do charge at B because no run ends next to B")


def test_a_charge_fails_when_its_target_has_gone():
    session = open_turn("")
    play(session, "declare charge at B\nreact B preempt\ndo walk to J1\nend")
    play(session, "refuse do because not adjacent")


def test_death_from_above_needs_the_jump_to_reach():
    play(open_turn("", A | {"jump": 6}), "refuse do death-from-above at B because cannot reach")
    session = open_turn("..##", A | {"jump": 7})
    play(session, "do death-from-above at B\nhit 5\nexpect A hex H1\nexpect B hex I1")


# B goes south from F1 to F5 and, seen from A3, passes behind the hill at D3.
HILL, WATCHER, CROSSER = "//...#", at("A3", "e"), at("F1", "se", walk=8)


def test_aim_is_lost_when_the_target_leaves_sight_even_for_a_hex():
    session = mapped(HILL, WATCHER, CROSSER)
    play(session, "turn A\ndo careful-aim at B\nend\nturn B\ndo walk to H5")
    play(session, "expect pair A B sight yes\nexpect A lacks aiming")
    session = mapped("", WATCHER, CROSSER)
    play(session, "turn A\ndo careful-aim at B\nend\nturn B\ndo walk to H5\nend\nturn A")
    assert needs(session, "fire at B") == [4 + 2 + 1 - 1]


def test_a_spotter_must_see_the_target():
    archer = A | {"weapons": ["LRM 10"], "initiative": 9}
    session = mapped(".#", archer, B, at("E3", "e", side="players"))
    play(session, "turn B\nend\nturn C\ndo spot at B\nend\nturn A")
    assert needs(session, "indirect-fire at B") == [4]
    play(session, "place C A2\npaint hill B2 B3\nrefuse do indirect-fire at B because spotted")


def _prompts(session, line):
    """The hexes at which A is asked, as B carries out this line."""
    play(session, line)
    found = []
    while offers(session, "ask"):
        found.append(who(session, "B").hex)
        play(session, "pass")
    return found


# A looks north through a gap in a ridge; B's lane is the top row.
RIDGE, LOOKOUT = "/###...######", at("E5", "ne")


def test_held_fire_is_asked_at_the_first_and_last_hex_in_sight():
    seen = []
    for column in "ABCDEFGHIJK":
        session = mapped(RIDGE, LOOKOUT, at(f"{column}1", "e"))
        seen += [f"{column}1"] * bool(
            fact_of(session.ref, *session.fight.combatants, "sight", None)
        )
    assert len(seen) > 2
    assert {"A1", "K1"}.isdisjoint(seen)
    session = mapped(RIDGE, LOOKOUT, at("A1", "e", walk=10))
    play(session, HOLD)
    assert _prompts(session, "do walk to K1") == [seen[0], seen[-1]]
    play(session, "expect B hex K1\nexpect B hexes 10")


@pytest.mark.parametrize(
    "holder", [at("A3", "w"), at("A3", "e", weapons=["Small Laser"]), at("A3", "e", gunnery=12)]
)
def test_a_holder_with_no_shot_is_not_offered_fire(holder):
    session = mapped("", holder, at("L3", "w"))
    play(session, f"{HOLD}do walk to H3")
    assert "A fire" not in offers(session)
    play(session, "expect B hex H3")


def test_fire_mid_move_counts_the_hexes_so_far_and_a_fall_ends_the_move():
    runner = at("L1", "w", tonnage=20, walk=8, armor={"ct": 30})
    session = mapped("", A | {"weapons": ["AC/20"]}, runner)
    play(session, f"{HOLD}dice typed\ndo run to C1\nexpect B hex J1")
    # Two hexes are +0, and range 9 is long. The hit forces a Piloting roll, which fails.
    assert "against 8+" in play(session, "react A fire\nroll 4 4\nroll 3 4")
    play(session, "roll 1 1\nroll 1\nroll 3 4\nroll 6 6")
    play(session, "expect B has prone\nexpect B hex J1\nexpect B hexes 2")


def test_a_save_made_mid_move_goes_on(tmp_path):
    session = mapped(RIDGE, LOOKOUT, at("A1", "e", walk=10))
    play(session, f"{HOLD}do walk to K1")
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history), encoding="utf-8")
    session = saves.open_fight(path).session
    play(session, "react A fire\nmiss\nexpect B hex K1\nexpect B hexes 10")


def test_an_action_on_the_move_is_taken_along_the_route():
    session = open_turn("")
    log = play(session, "do simple-action-while-moving at B to F1 hexes=3\nexpect A hex D1")
    assert "range 4" in log
    play(session, "miss\nexpect A hex F1\nexpect A hexes 5")


def test_a_unit_steps_out_of_cover_to_fire_and_back():
    session = open_turn("//..#", at("B3", "ne"), at("H3", "w"))
    play(
        session,
        """
        refuse do fire at B because no line of sight
        refuse do simple-action-while-moving at B to A3 because no line of sight
        do simple-action-while-moving at B to C1
        miss
        do move-on to B3
        expect A hexes 4
        expect pair A B sight no
        """,
    )


def test_water_cools_a_mech_placed_in_it():
    # Two sinks in the engine give 2 more than its 10.
    session = mapped("~", A | {"heat": 13, "walk": 5})
    play(session, f"turn A\n{NEXT_ROUND}expect A heat 1")


def test_infantry_ride_with_their_carrier():
    troops = at("B1", "e", kind="infantry", side="players")
    session = mapped("", at("A1", "se", kind="vehicle"), at("L7", "w"), troops)
    play(session, "turn A\ndo open-hatch\nend\nturn B\nend\nturn C\ndo board at A\nend")
    play(session, "turn A\ndo walk to C5\ndo open-hatch\nexpect C hex C5\nend\nturn B\nend")
    play(session, "turn C\ndo leave\nexpect pair A C range 1")
    assert who(session, "C").hex != "C5"


def test_with_no_map_a_move_toward_someone_changes_the_range():
    session = battle()
    play(session, "pair A B range 9\nturn A\ndo walk toward B\nexpect pair A B range 4")
    play(session, "expect A hexes 5")


def test_ending_the_turn_after_ejecting_is_harmless():
    play(battle({}, {}, {}), "turn A\ndo eject\nend\nexpect A has ejected\nturn B\nexpect round 1")
