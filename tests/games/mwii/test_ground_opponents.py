"""The app plays vehicles and platoons under the full rules. B is the one that it runs."""

import random

import pytest

from games.mwii.test_opponents import declared, duel
from games.mwii.units import at, platoon, tank
from playing import enemy, fight, play, player, who
from random_units import unit
from roundkeeper.opponents import driver
from roundkeeper.storage import rulesets


def test_it_fires_its_turret_at_a_foe_behind_it():
    session = duel(tank(walk=0) | at("E3", "e"), at("C3", "e"), "")
    assert declared(session).startswith("Fire at A")
    play(session, "go\nexpect B turret_facing 3")


def test_with_its_turret_locked_it_turns_its_hull():
    session = duel(tank(crits=["turret-lock"]) | at("E3", "e"), at("B3", "e"), "")
    said = declared(session)
    assert said.startswith("Cruise") and "Fire at A" in said


def test_it_turns_its_front_to_the_foe():
    a = at("E3", "w", weapons=["AC/20"], tonnage=100)
    said = declared(duel(tank(walk=1) | at("C3", "se"), a, ""))
    assert said.startswith("Cruise facing E")


def test_it_clears_a_jam_that_has_left_it_nothing_to_fire():
    assert declared(duel(tank(), distance=3), "damage B jam") == "Clear jam."


def test_with_no_map_a_fast_vehicle_keeps_moving():
    said = declared(duel(tank(walk=10, motive="hover"), distance=3))
    assert said.startswith("Cruise (hexes 10); Fire at A")


def test_a_crew_leaves_a_wreck_that_can_neither_move_nor_fire():
    assert declared(duel(tank(), distance=3), "damage B engine").startswith("Abandon")


def test_a_platoon_steps_into_woods_and_fires():
    session = duel(platoon(primary="Laser Rifle") | at("A1", "e"), at("C2", "w"), ".t")
    assert declared(session) == "Walk to B1 (hexes 1); Fire at A."


def test_a_machine_gun_picks_the_platoon_over_the_mech():
    b = enemy("B", run_by="app", weapons=["Machine Gun"], walk=0)
    session = fight("mwii", player("A", initiative=-5), player("C", initiative=40, **platoon()), b)
    play(session, "pair B A range 2\npair B C range 2")
    assert declared(session).startswith("Fire at C")


@pytest.mark.parametrize("seed", range(6))
def test_random_forces_fight_to_an_end(seed):
    luck, rules = random.Random(seed), rulesets.named("mwii")
    forces = [
        side(f"{name} {n}", run_by="app", **unit(rules, luck))
        for side, name in ((player, "Blue"), (enemy, "Red"))
        for n in (1, 2, 3)
    ]
    top = {"map": {"size": "12x9", "seed": seed}} if seed % 2 else {}
    session = fight("mwii", *forces, dice="auto", **top)
    while not session.fight.result and session.fight.round < 60:
        driver.step(session)
    assert session.fight.result
    assert any(who(session, one["name"]).tally.get("dealt") for one in forces)


def test_a_crew_that_leaves_plans_nothing_more():
    session = duel(tank("AC/10", walk=0), distance=17)
    session.fight.round += 5  # Long enough for it to give up waiting.
    assert declared(session) == "Abandon."
