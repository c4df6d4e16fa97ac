"""Planning a 'Mech's fire: numbers to beat, heat, ammo and weapon groups."""

import pytest

from games.mwii.units import armed, gun, tank
from playing import enemy, player
from ui.seat import at_fight

GUNS = [gun("Clan ER Large Laser", "la"), gun("Clan ER Medium Laser", "ra"), "Clan LRM 20"]
GUNS += ["Machine Gun"]
NEXT_ROUND = "end", "turn B", "end", "turn A"


def seated(unit=None, distance=9, **more):
    unit = player("A", initiative=1, **(unit or armed(*GUNS)))
    foe = enemy("B", initiative=9, tonnage=100)
    seat = at_fight("mwii", unit, foe, settings={"preemption": False}, **more)
    return seat.run("turn A", f"pair A B range {distance}")


def planned(seat):
    return [name.removeprefix("Clan ") for name in seat.session.ref.turn.parts[-1].weapons]


def test_a_plan_shows_its_heat_and_cost_its_numbers_and_its_ammo():
    seat = seated().run("plan run").choose("Fire")
    # 2 for the run and 12, 5 and 6 for the guns, less 10 sinks. A 2 or 3 fails the shutdown roll.
    for _ in ("choosing", "planned"):
        assert "Walk -3  fire +2  shutdown 8%" in seat.line("Heat 0 → 15")
        seat.line("LRM 20 ammo 6 → 5")
        seat.press("enter") if not seat.at_rest else seat.line("Clan LRM 20 8+")
    seat.press("enter").line("Heat 0 → 15")
    seat.run("do", "do", "miss", "end", "turn B", "end")
    assert seat.who("A").stats["heat"] == 15


def test_a_weapon_that_cannot_reach_is_left_out_on_screen_but_not_by_a_script():
    assert planned(seated().choose("Fire").press("enter")) == [
        "ER Large Laser",
        "ER Medium Laser",
        "LRM 20",
    ]
    assert len(planned(seated().run("plan fire"))) == 4


def test_the_list_of_weapons_follows_each_tick():
    seat = seated().choose("Fire").press("w")
    assert "6+" in seat.line("1×20") and "6 left" in seat.line("1×20")
    assert "out of range" in seat.line("Machine Gun")
    seat.line("Heat 0 → 13")
    seat.press("1").line("Heat 0 → 1 ")


@pytest.mark.parametrize(
    ("key", "group"),
    [
        ("e", ["ER Large Laser", "ER Medium Laser"]),
        ("m", ["LRM 20"]),
        ("c", ["ER Medium Laser", "LRM 20"]),
    ],
)
def test_one_key_picks_a_group(key, group):
    assert planned(seated().choose("Fire").press(f"w {key} enter enter")) == group


def test_the_group_is_remembered_and_a_weapon_that_only_lacked_range_comes_back():
    seat = seated().choose("Fire").press("w 1 enter enter enter enter m")
    seat.run(*NEXT_ROUND, "pair A B range 3")
    seat = seat.reopened().choose("Fire").press("enter")
    assert planned(seat) == ["ER Medium Laser", "LRM 20", "Machine Gun"]


def test_shots_and_ammo_are_offered_only_to_a_unit_that_has_them():
    text = seated().choose("Fire").text
    assert "shots" not in text and "LB-X" not in text
    ammo = {"LB 5-X AC lt": 20, "LB 5-X AC Cluster lt": 20}
    seat = seated(armed("Ultra AC/5", "LB 5-X AC", ammo=ammo)).choose("Fire")
    seat.click("shots").click("LB-X ammo").click("LB-X ammo")
    seat.line("Ultra AC/5 ammo 20 → 18")
    seat.line("LB 5-X AC Cluster ammo 20 → 19")


@pytest.mark.parametrize(("answer", "hexes"), [("Yes", 8), ("No", 6)])
def test_a_run_asks_a_unit_with_masc_whether_to_use_it(answer, hexes):
    seat = seated({"features": ["MASC"], "walk": 4}).choose("Run").choose(answer).press("enter")
    seat.line(f"hexes {hexes}")
    assert ("MASC needs 3+" in seat.text) == (answer == "Yes")


def test_the_sheet_counts_the_plan_in_the_heat_to_come():
    seat = seated(size=(200, 55)).choose("Fire").press("enter")
    assert "→ 13" in seat.line("sinks 10")
    assert "→ 13" in seat.run("declare", "do", "miss").select("A").line("sinks 10")


def test_a_dozen_lasers_are_counted_and_told_apart_by_their_mounts():
    guns = [gun("Medium Laser", place) for place in ["la"] * 6 + ["ra"] * 6]
    seat = seated(armed(*guns, "LRM 5", "LRM 10"), distance=7).choose("Fire")
    assert seat.line("ML×12").split()[1:4] == ["ML×12", "LRM5", "LRM10"]
    # Needing 8 (15 in 36), twelve lasers of 5 come to 25.
    seat.line("42% ≈25 Medium Laser ×12")
    assert " RA " in seat.press("w").line("Medium Laser 7")


def test_a_typed_volley_at_a_tank_is_two_grids_with_its_missiles_and_motive_roll():
    a = player("A", initiative=1, **armed("Clan ER Large Laser", "SRM 2", "Medium Pulse Laser"))
    seat = at_fight("mwii", a, enemy("B", initiative=9, **tank()), dice="typed")
    seat.run("pass", "turn A", "pair A B range 4").choose("Fire").press("enter enter enter")
    grids = []
    # Three hits; a laser on the tracks and its motive roll; two missiles; the last laser.
    for roll in (9, 9, 9, 3, 2, 8, 7, 10, 10):
        grids.append(seat.line("Rolls: ").strip("╭─╮ "))
        seat.type(f"{roll}\n")
    assert grids == ["Rolls: to hit"] * 3 + ["Rolls: where it lands"] * 6
    seat.run("expect B armor.front 18", "expect B armor.turret 17")


def test_a_narrow_grid_keeps_each_result():
    a = player("A", initiative=1, features=["Targeting Computer"], **armed(*GUNS[:2]))
    seat = at_fight("mwii", a, enemy("B", initiative=9), dice="typed")
    seat.run("pass", "turn A", "declare fire at B range=9", "do").type("3\n")
    assert "miss" in seat.line("· Clan ER Large Laser")
