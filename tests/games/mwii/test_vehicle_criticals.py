"""Critical hits on a vehicle, and mending them."""

import pytest

from games.mwii.units import NEXT_ROUND, armed, battle, gun, needs, platoon, tank, typed
from playing import play, who

SIDES = ("front", "left", "rear", "turret")
GUNS = [*(gun("Medium Laser", place) for place in SIDES), gun("Machine Gun", "right")]
ICE = {"features": ["combustion-engine"]}
CANNON = gun("AC/5", "turret")


def carrier(**stats):
    session = battle({}, tank(*GUNS, **stats), platoon())
    play(session, "turn A\nend\nturn B\ndo open-hatch\nend\nturn C\ndo board at B\nend")
    return session


@pytest.mark.parametrize(
    ("location", "column"),
    [
        ("front", "driver,jams,stabilizer,sensors,commander,destroyed,crew killed"),
        ("left", "cargo,jams,stunned,stabilizer,destroyed,engine,fuel tank"),
        ("rear", "jams,cargo,stabilizer,destroyed,engine,ammo,fuel tank"),
        ("turret", "stabilizer,turret jam,jams,turret lock,destroyed,ammo,blown off"),
    ],
)
def test_the_critical_table(location, column):
    assert "none" in play(carrier(), f"damage B 5 {location} crit")
    for total, result in enumerate(column.split(","), 6):
        session = carrier(**ICE)
        assert f"{result}.\n" in play(session, f"damage B {total} {location} crit") + "\n"
        assert bool(who(session, "B").out) == (total == 12 or result == "ammo")


def test_a_result_that_cannot_apply_moves_down_and_then_starts_again():
    session = battle({}, tank())
    assert "front: sensors" in play(session, "damage B 7 front crit")
    assert "rear: engine" in play(session, "damage B 12 rear crit")  # A fusion engine has no fuel.
    assert "left: crew stunned" in play(session, "damage B 11 left crit")


def test_a_marked_hit_that_reaches_structure_rolls_twice():
    session = typed(armed("Medium Laser"), tank("Medium Laser", armor={"front": 4}))
    play(session, "turn A\ndo fire\nroll 6 6\nroll 1 1\nroll 4 5\nroll 4 5\nend")
    assert who(session, "B").stats["crits"] == ["sensors", "sensors"]


def test_a_driver_hit_hinders_driving_and_a_second_stuns():
    session = battle(tank())
    play(session, "damage A driver\nturn A")
    assert needs(session, "charge at B hexes=2") == [5 + 2 + 2]
    play(session, "damage A driver\nexpect A has crew-stunned")


def test_a_stunned_crew_neither_fires_nor_flanks_through_the_next_round():
    session = battle(tank())
    barred = "refuse do fire because stunned\nrefuse do flank because stunned\ndo cruise\n"
    play(session, f"turn A\ndamage A stunned\n{barred}{NEXT_ROUND}{barred}{NEXT_ROUND}do flank")


def test_more_stuns_add_rounds():
    session = battle(tank())
    play(session, f"turn A\ndamage A stunned\ndamage A stunned\n{NEXT_ROUND * 2}refuse do fire")
    play(session, f"{NEXT_ROUND}do fire")


def test_a_commander_hit_stuns_and_then_hinders_fire_and_driving():
    session = battle(tank())
    play(session, f"turn A\ndamage A commander\nrefuse do fire\n{NEXT_ROUND * 2}")
    assert needs(session, "fire") + needs(session, "charge at B hexes=2") == [5, 8]


def test_with_driver_and_commander_hit_a_stun_kills():
    session = battle({}, tank())
    play(session, "damage B driver\ndamage B commander")
    assert not who(session, "B").out
    play(session, "damage B stunned")
    assert who(session, "B").out == "dead"


def test_each_sensor_hit_is_one_harder_and_the_fourth_ends_fire():
    session = battle(tank())
    play(session, "turn A\n" + "damage A sensors\n" * 3)
    assert needs(session, "fire") == [7]
    play(session, "damage A sensors\nrefuse do fire because sensors")


def test_a_stabilizer_doubles_the_move_modifier_of_weapons_there():
    session = battle(tank(*GUNS[:1], gun("Small Laser", "turret")))
    play(session, "damage A turret stabilizer\nturn A\ndo flank")
    assert needs(session, "fire range=1") == [6, 8]


def test_a_jam_lasts_until_a_complex_action_clears_it():
    session = battle(tank())
    play(session, "turn A\nrefuse do clear-jam\ndamage A jam\nrefuse do fire because jammed")
    play(session, f"do clear-jam\nrefuse do fire\n{NEXT_ROUND}do fire")


def test_clearing_frees_an_ultra_from_a_critical_but_not_from_its_own_jam():
    session = battle(tank(gun("Ultra AC/5", "turret")))
    play(session, f"turn A\ndamage A jam\ndo clear-jam\n{NEXT_ROUND}")
    assert needs(session, "fire range=4") == [4]
    play(session, "set A Ultra-AC/5.jammed yes\nrefuse do clear-jam")


def test_a_jammed_turret_stays_where_it_points_and_a_second_jam_locks_it():
    session = battle(tank())
    play(session, "turn A\ndamage A turret-jam\nrefuse do turret-rotation because jammed")
    assert needs(session, "fire arc=rear") == ["out of arc"]
    play(session, f"do clear-jam\n{NEXT_ROUND}")
    assert needs(session, "fire arc=rear") == [4]
    play(
        session, "damage A turret-jam\nrefuse do clear-jam\nrefuse do turret-rotation because lock"
    )


def test_an_engine_hit_stops_it_and_its_turret_and_its_energy_weapons():
    session = battle(tank(CANNON, gun("Medium Laser", "front")))
    play(session, "damage A engine\nturn A\nrefuse do cruise\nrefuse do turret-rotation")
    play(session, "refuse do fire with Medium Laser because no power\ndo fire with AC/5")


def test_cargo_takes_the_damage_of_the_hit():
    play(carrier(), "damage B 6 left\ndamage B 6 left crit\nexpect C hp 22")


def test_ammo_explodes_into_the_structure():
    session = battle({}, tank(*GUNS, ammo={"MG body": 1, "AC/2 body": 0}))
    play(session, "damage B rear ammo\nexpect B structure.rear 2\nexpect B armor.rear 10")
    play(session, "expect B ammo.MG-body 0")


def test_with_case_the_rear_armor_takes_it_and_the_crew_is_stunned():
    session = battle({}, tank(CANNON, features=["case"]))
    play(session, "damage B turret ammo\nexpect B armor.rear 0\nexpect B structure.rear 4")
    play(session, "expect B structure.turret 4\nexpect B has crew-stunned")


def test_a_destroyed_gauss_rifle_explodes():
    session = battle({}, tank(gun("Gauss Rifle", "turret")))
    assert "explodes for 20" in play(session, "damage B weapon")
    assert who(session, "B").out == "destroyed"


def test_heal_takes_back_each_kind_of_damage():
    session = battle(tank())
    hurts = ["31 front", "motive", "sensors", "turret stabilizer", "stunned", "jam", "weapon"]
    play(session, "damage A 10 motive")
    for words in hurts:
        play(session, f"damage A {words}" * (words != "motive") + f"\nheal A {words}")
    play(session, "expect A armor.front 30\nexpect A structure.front 4\nturn A\ndo flank 8")
    assert needs(session, "fire") == [6]


def test_rearming_replaces_armor_and_clears_jams_and_a_repair_mends_the_rest():
    session = battle(tank(CANNON, turret_facing=2))
    play(session, "damage A 31 front\ndamage A 8 motive\ndamage A jam\ndamage A turret-jam")
    play(session, "damage A sensors\nset A ammo.AC/5-body 1\nrest A rearm\nexpect A armor.front 30")
    play(session, "expect A ammo.AC/5-body 20\nexpect A AC/5.jammed no\nexpect A turret_facing 0")
    play(session, "expect A structure.front 3\nexpect A cruise_lost 1")
    assert who(session, "A").stats["crits"] == ["sensors"]
    play(session, "damage A 40 rear\nrest A repair\nexpect A structure.rear 4")
    play(session, "expect A cruise_lost 0\nexpect A driving_penalty 0")
    assert not (who(session, "A").stats["crits"] or who(session, "A").out)


@pytest.mark.parametrize(
    ("system", "engages"), [("Laser AMS", False), ("Anti-Missile System", True)]
)
def test_an_engine_hit_stops_a_laser_ams(system, engages):
    session = battle(armed("SRM 2"), tank(gun(system, "front")))
    log = play(session, "damage B engine\nturn A\ndo fire\nhit 2 front")
    assert ("engages" in log) == engages


def test_a_hovercraft_whose_engine_is_hit_over_water_is_lost():
    play(battle({}, tank(motive="hover", terrain="water")), "damage B engine\nexpect B has sunk")
