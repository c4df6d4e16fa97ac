"""Vehicles under the full rules: locations, motive damage, moving and turrets."""

import pytest

from games.mwii.units import NEXT_ROUND, armed, at, battle, field, gun, needs, tank, typed
from playing import odds, offers, play, who
from roundkeeper.engine.base.errors import RoundkeeperError
from roundkeeper.engine.views import menu, readout
from roundkeeper.storage import saves

LASER = armed("Medium Laser")
NO_TURRET = {"front": 30, "right": 20, "left": 20, "rear": 10}


def faces(total):
    return f"roll {total // 2} {total - total // 2}"


def shot_at(target, side="front", location=7, attacker=LASER):
    session = typed(attacker, target)
    play(session, f"turn A\ndo fire side={side}\nroll 6 6\n{faces(location)}")
    return session


def struck(session):
    stats = who(session, "B").stats
    return [place for place, full in stats["armor_full"].items() if stats["armor"][place] < full]


def test_structure_crew_and_flank_follow_from_tonnage_and_cruise():
    session = battle(tank(tonnage=62))
    play(session, "expect A structure.turret 7\nexpect A crew 5\nexpect A motive tracked")
    play(session, "turn A\nrefuse do flank 9\ndo flank 8")


def test_one_strength_figure_is_as_it_was():
    session = battle({}, {"kind": "vehicle", "tonnage": 60})
    play(session, "expect B crew 3\ndamage B 7\nexpect B hp 113")
    assert not who(session, "B").features
    with pytest.raises(RoundkeeperError, match="has no locations"):
        play(session, "damage B 7 front")


@pytest.mark.parametrize(
    ("side", "row"),
    [
        ("front", "front front front right front front front left turret turret turret"),
        ("rear", "rear rear rear left rear rear rear right turret turret turret"),
        ("left", "left left left front left left left rear turret turret turret"),
        ("right", "right right right front right right right rear turret turret turret"),
    ],
)
def test_the_location_table(side, row):
    for total, location in enumerate(row.split(), 2):
        session = shot_at(tank(), side, total)
        assert struck(session) == [location]
        critical = total in (2, 12) or (total == 8 and side in ("left", "right"))
        assert ("critical" in session.question.title) == critical
        assert ("motive" in session.question.title) == (total in (3, 4, 5, 9))


@pytest.mark.parametrize(("hexside", "side"), [("front-right", "right"), ("front-left", "left")])
def test_only_one_hexside_is_the_front(hexside, side):
    assert struck(shot_at(tank(), hexside)) == [side]


def test_with_no_turret_the_side_attacked_takes_it():
    assert struck(shot_at(tank("Medium Laser", armor=NO_TURRET), "left", 10)) == ["left"]


def test_losing_any_location_destroys_it_and_nothing_transfers():
    session = battle({}, tank())
    play(session, "damage B 13 rear\nexpect B structure.rear 1\ndamage B 30 rear")
    assert (who(session, "B").out, struck(session)) == ("destroyed", ["rear"])


def test_motive_comes_before_the_critical_for_structure():
    session = shot_at(tank(armor=NO_TURRET | {"front": 3}, weapons=["Medium Laser"]), location=3)
    play(session, "roll 3 3\nexpect B driving_penalty 1\nroll 3 3\nexpect B structure.front 2")
    assert who(session, "B").stats["crits"] == ["driver"]


def test_missiles_land_in_groups_and_partial_cover_halves_each():
    session = typed(armed("LRM 10"), tank())
    play(session, "turn A\ndo fire range=7 cover=partial\nroll 6 6\nroll 5 4\nroll 3 4\nroll 5 5")
    play(session, "expect B armor.front 27\nexpect B armor.turret 23")


def test_a_kick_uses_the_vehicle_table_and_nobody_falls():
    session = typed({"tonnage": 100}, tank())
    play(session, "turn A\ndo kick\nroll 6 6\nroll 5 5\nexpect B armor.turret 5\nend")


@pytest.mark.parametrize(
    ("motive", "side", "total", "lost", "driving"),
    [
        ("tracked", "front", 5, 0, 0),
        ("tracked", "front", 6, 0, 1),
        ("tracked", "front", 9, 1, 2),
        ("tracked", "front", 10, 2, 3),
        ("tracked", "front", 12, 5, 0),
        ("tracked", "rear", 7, 1, 2),
        ("tracked", "left", 8, 2, 3),
        ("wheeled", "front", 6, 1, 2),
        ("hover", "front", 3, 0, 1),
        ("hover", "right", 7, 5, 0),
    ],
)
def test_the_motive_roll(motive, side, total, lost, driving):
    session = shot_at(tank(motive=motive), side, 3)
    play(session, faces(total))
    play(session, f"expect B cruise_lost {lost}\nexpect B driving_penalty {driving}")


def test_each_penalty_counts_once_and_lost_cruise_adds_up():
    session = battle(tank(), {})
    play(session, "damage A 8 motive\ndamage A 9 motive\ndamage A 6 motive\ndamage A 11 motive")
    play(session, "expect A driving_penalty 6\nturn A\nrefuse do cruise 3\nrefuse do flank 4")
    assert needs(session, "charge at B hexes=3") == [5 + 2 + 6]


def test_an_immobile_vehicle_is_easy_to_hit_and_loses_its_move_modifier():
    session = battle(LASER, tank(hexes=5, last_move="walk"))
    play(session, "damage B 12 motive\nturn A")
    assert needs(session, "fire") == [0]
    play(session, "end\nturn B\nrefuse do cruise because no movement points")


@pytest.mark.parametrize(("terrain", "out"), [("water", "sunk"), ("clear", "")])
def test_a_hovercraft_that_stops_over_water_is_lost(terrain, out):
    session = battle({}, tank(motive="hover", terrain=terrain))
    play(session, "damage B 12 motive")
    assert (who(session, "B").out or "") == out


def test_a_failed_supercharger_does_steps_of_motive_damage():
    session = typed(tank(features=["supercharger"]))
    play(session, "turn A\ndo flank supercharger\nroll 1 1\nroll 5 5")
    play(session, "expect A driving_penalty 3\nexpect A cruise_lost 1")


@pytest.mark.parametrize(
    ("motive", "costs"),
    [("tracked", (2, 2, 0, 0)), ("wheeled", (0, 0, 0, 0)), ("hover", (2, 0, 0, 1))],
)
def test_terrain_by_motive_type(motive, costs):
    for ground, cost in zip(":tT~", costs, strict=True):
        unit = tank(motive=motive, walk=cost or 9) | at("A1", "e")
        session = battle(unit, at("K5", "w"), map=field(f".{ground}"))
        play(session, f"turn A\n{'' if cost else 'refuse '}do cruise to B1 facing e")
        play(session, "refuse do move-on to C1" if cost else "")


def test_off_the_map_it_cannot_end_in_such_ground():
    play(battle(tank(motive="wheeled")), "turn A\nrefuse do cruise into=light-woods because enter")
    play(battle(tank()), "turn A\nrefuse do cruise into=water\ndo cruise into=light-woods")


def test_water_does_not_hide_a_hovercraft():
    session = battle(LASER | at("A1", "e"), tank(motive="hover") | at("C1", "w"), map=field("..~"))
    play(session, "turn A\ndo fire\nhit 5 front\nexpect B armor.front 25")


ALL_ROUND = [gun("Medium Laser", place) for place in ("front", "right", "rear", "left")]


@pytest.mark.parametrize(
    ("arc", "bears"),
    [("front", 0), ("front-right", 0), ("right", 1), ("rear", 2), ("left", 3), ("front-left", 0)],
)
def test_a_weapon_covers_its_own_location_s_arc(arc, bears):
    session = battle(tank(*ALL_ROUND))
    play(session, "turn A")
    assert needs(session, f"fire arc={arc}") == [
        4 if n == bears else "out of arc" for n in range(4)
    ]


def test_firing_turns_a_turret_that_has_not_turned_and_it_stays_there():
    session = battle(tank())
    play(session, "turn A")
    assert needs(session, "fire arc=rear") == [4]
    play(session, "do fire arc=rear\nmiss\nexpect A turret_facing 3")
    play(session, f"refuse do turret-rotation left\n{NEXT_ROUND}expect A turret_facing 3")
    play(session, "do turret-rotation left\nexpect A turret_facing 4")


@pytest.mark.parametrize("line", ["do turret-rotation", "plan turret-rotation", "do torso-twist"])
def test_a_turret_that_has_been_turned_covers_only_where_it_points(line):
    session = battle(tank())
    play(session, f"turn A\n{line} right")
    arcs = ("front", "front-right", "right", "rear", "left")
    found = [needs(session, f"fire arc={arc}")[0] for arc in arcs]
    assert found == ["out of arc", 4, 4, 4, "out of arc"]


def test_on_a_map_the_turret_follows_the_first_of_several_targets():
    a = tank(gun("Medium Laser", "turret"), gun("Small Laser", "turret")) | at("E3", "e")
    session = battle(a, at("C3", "e"), at("G3", "w"), map=field())
    play(session, "turn A")
    assert needs(session, "multiple-targets at B and C") == [4, "out of arc"]


def test_turning_the_turret_does_not_change_the_side_hit():
    assert struck(shot_at(tank(turret_facing=2), "right")) == ["right"]


def test_it_is_offered_no_torso_twist_and_no_turret_that_it_lacks():
    session = battle(LASER, tank())
    play(session, "turn A\ndo fire side=right")
    assert offers(session) == ["B preempt", "B turret-rotation"] == offers(session, "quiet")
    unit = who(session, "B")
    assert not readout.reactions(session.ref, unit)
    listed = [option.id for option in menu.actions(session.ref, unit)]
    assert listed[:3] == ["fire", "cruise", "flank"] and "torso-twist" not in listed
    bare = battle(tank("Medium Laser", armor=NO_TURRET))
    play(bare, "turn A\nrefuse do turret-rotation because no turret\ndo walk 2")


def test_with_dice_off_the_log_gives_the_table_and_a_hit_is_stated_by_location():
    session = battle(LASER, tank(motive="wheeled"))
    log = play(session, "turn A\ndo fire side=left\nhit 7 front\nexpect B armor.front 23")
    assert "2 left C, 3-4 left M, 5 front M, 6-7 left, 8 left C, 9 rear M, 10-11 turret" in log
    assert "wheeled +2, from a side +2" in log
    log = play(session, "do fire\nhit 21\nexpect B armor.left 0\nexpect B structure.left 3")
    assert "B's left, critical: roll 2d6" in log


def test_the_odds_count_partial_cover_and_say_what_they_leave_out():
    session = battle(LASER, tank())
    play(session, "turn A")
    (one,) = odds(session, "fire cover=partial range=1")
    assert one.harm == pytest.approx(3 * 33 / 36)
    assert "motive damage" in one.doubts[0]


@pytest.mark.parametrize(
    ("stats", "said"),
    [
        ({"armor": {"ct": 5}}, "unknown location 'ct'"),
        ({"armor": NO_TURRET}, "give armor.turret"),
        ({"weapons": [gun("PPC", "ra")]}, "it has no ra"),
        ({"motive": "foot"}, "give tracked, wheeled, hover"),
        ({"crits": ["gyro"]}, "unknown critical 'gyro'"),
    ],
)
def test_a_mistake_in_its_sheet_is_named(stats, said):
    with pytest.raises(RoundkeeperError, match=said):
        battle(tank(**stats))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("damage B 7 ct", "give one of front"),
        ("damage B front", "say how much"),
        ("damage B 7 front left", "one location"),
        ("damage B 8 crit", "which location"),
        ("damage A 7 turret", "a vehicle's location"),
    ],
)
def test_a_mistake_in_stated_damage_is_named(line, said):
    with pytest.raises(RoundkeeperError, match=said):
        play(battle({}, tank()), line)


def test_held_fire_that_immobilizes_it_ends_its_move():
    session = battle(LASER | at("A3", "e"), tank() | at("F3", "w"), map=field())
    play(session, "turn A\ndo opportunity-action\nend\nturn B\ndeclare cruise to B3\npass\ndo")
    play(session, "react A fire\nhit 12 motive\nend")
    assert who(session, "B").hex == "E3"


def test_a_typed_fight_saved_at_a_motive_roll_goes_on(tmp_path):
    path = tmp_path / "save.toml"
    path.write_text(saves.dump(shot_at(tank(), location=3).history), encoding="utf-8")
    play(saves.open_fight(path).session, "roll 4 4\nexpect B cruise_lost 1")


def test_it_has_one_fire_action_and_keeps_no_heat():
    session = battle(tank(gun("Large Laser", "turret")))
    play(session, "turn A\ndo cruise")
    assert needs(session, "fire") == [5]
    play(session, f"do fire\nmiss\nrefuse do fire\n{NEXT_ROUND}expect A heat 0\ndo flank")
    assert needs(session, "fire") == [6]


def test_an_aimed_shot_uses_the_vehicle_table():
    session = typed(LASER, tank())
    play(session, "turn A\ndo fire table=punch\nroll 4 4\nroll 5 5\nexpect B armor.turret 20")


def test_stealth_armor_and_a_targeting_computer_work_on_a_vehicle():
    session = battle(tank(features=["Targeting Computer"]), tank(features=["Stealth Armor"]))
    play(session, "feature B stealth-armor on\nturn A")
    assert needs(session, "fire range=9") == [4 + 4 - 1 + 2]
