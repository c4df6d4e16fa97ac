"""The catalogue's equipment. Gunnery is 4 and Piloting 5, on 50 tons."""

import pytest

from games.mwii.units import armed, at, field, gun, needs
from playing import enemy, fight, odds, play, player
from roundkeeper.opponents import driver

COMPUTER = armed(
    gun("Medium Laser", "ct"),
    gun("SRM 2", "lt"),
    features=["Targeting Computer"],
    slots={"ra": ["Shoulder", "Upper Arm", "Lower Arm", "Hand", "Targeting Computer"]},
)


def duel(a=None, b=None, *more, **top):
    pair = player("A", **{"initiative": 5, **(a or {})}), enemy("B", initiative=30, **(b or {}))
    return fight("mwii", *pair, *more, **top)


def test_a_targeting_computer_helps_all_but_missiles():
    session = duel(COMPUTER, dice="typed")
    play(session, "turn A")
    assert needs(session, "fire range=3") == [3, 4]
    play(session, "do fire range=3\ntotal 3\ntotal 3\ntotal 7\nexpect B armor.ct 15")


@pytest.mark.parametrize(
    ("loss", "cure"),
    [
        ("damage A 5 ra slot", "heal A 5 ra slot"),
        ("damage A 18 ra", "heal A"),
        ("feature A targeting-computer lose", "feature A targeting-computer restore"),
    ],
)
def test_its_loss_takes_its_bonus_with_it(loss, cure):
    session = duel(COMPUTER)
    play(session, f"turn A\n{loss}")
    assert needs(session, "fire range=3") == [4, 4]
    play(session, cure)
    assert needs(session, "fire range=3") == [3, 4]


def test_a_small_cockpit_hinders_piloting_rolls_but_not_blows():
    log = play(duel({"features": ["Small cockpit"]}), "turn A\ndo kick\nmiss")
    assert "Kick: roll 3+" in log
    assert "missed kick: roll 6+ (Piloting 5, Small Cockpit +1)" in log


@pytest.mark.parametrize(("heat", "walk", "run", "kick"), [(8, 4, 6, 10), (9, 6, 9, 20)])
def test_tsm_works_from_nine_heat(heat, walk, run, kick):
    unit = {"features": ["TSM"], "walk": 5, "heat": heat}  # Heat takes 1 from Walk either way.
    play(duel(unit), f"turn A\ndo run\nexpect A hexes {run}")
    session = duel(unit, {"armor": {"rl": 24}}, dice="typed")
    play(session, f"turn A\ndo walk\nexpect A hexes {walk}")
    assert odds(session, "kick")[0].harm == pytest.approx(kick * 33 / 36)
    play(session, f"do kick\ntotal 4\ntotal 1\nexpect B armor.rl {24 - kick}")


def test_stealth_armor_hinders_fire_at_longer_ranges_and_makes_heat():
    session = duel(armed("Medium Laser"), {"features": ["Stealth armor"], "sinks": 4})
    play(session, "turn A")
    assert [needs(session, f"fire range={n}") for n in (3, 6, 9)] == [[4], [6], [8]]
    play(session, "end\nturn B\ndo stealth-on\nend\nexpect B heat 6\nturn A")
    assert [needs(session, f"fire range={n}") for n in (3, 6, 9)] == [[4], [7], [10]]


def test_it_counts_from_where_a_planned_move_ends():
    a, b = armed("Medium Laser") | at("A1", "e"), at("H1", "w", features=["Stealth armor"])
    session = duel(a, b, map=field())
    play(session, "feature B stealth-armor on\nturn A\nplan walk to C1")
    assert needs(session, "fire") == [8]  # Walked, medium range, and stealth at that range.


def test_case_keeps_an_explosion_in_its_location():
    unit = armed(gun("AC/20", "rt"), features=["CASE"])
    play(duel(unit), "damage A ammo\nexpect A structure.rt 0\nexpect A structure.ct 16")
    play(duel(unit), "damage A 32 rt\nexpect A armor.ct 15")  # 15 armor and 12 structure.


def test_artemis_helps_the_rack_that_it_is_fitted_to():
    unit = armed("LRM 10", "LRM 10", features=[{"id": "artemis-iv", "weapon": "LRM 10"}])
    session = duel(unit, dice="typed")
    play(session, "turn A")
    fitted, plain = (one.harm / float(one.chance) for one in odds(session, "fire range=7"))
    ways, row = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], [3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10, 10, 10]
    assert plain == pytest.approx(sum(n * row[place] for place, n in enumerate(ways)) / 36)
    assert fitted == pytest.approx(sum(n * row[place + 2] for place, n in enumerate(ways)) / 36)
    log = play(session, "do fire range=7\ntotal 8\ntotal 8\n" + "total 7\n" * 4)
    assert log.index("(Artemis IV +2), so 8 of 10") < log.index("so 6 of 10")


def test_an_anti_missile_system_engages_one_hit_a_round():
    session = duel(armed("SRM 6", "SRM 6"), armed("Anti-Missile System"), dice="typed")
    play(session, "turn A")
    first, second = odds(session, "fire range=3")
    assert first.harm < second.harm == pytest.approx(2 * 4 * 33 / 36)
    assert second.doubts == ["AMS engages it if an earlier missile attack misses"]
    log = play(session, "do fire range=3\ntotal 8\ntotal 8\n" + "total 7\n" * 4)
    assert log.index("(Anti-Missile System -4), so 2 of 6") < log.index("so 4 of 6")
    play(session, "expect B ammo.Anti-Missile-System-rt 11")


@pytest.mark.parametrize("mapped", [False, True])
def test_masc_is_a_choice_on_a_run_and_lasts_the_whole_move(mapped):
    a = {"features": ["MASC"], "walk": 4} | (at("A1", "e") if mapped else {})
    session = duel(a, at("L7", "w") if mapped else {}, **({"map": field()} if mapped else {}))
    far = "to I1" if mapped else "8"
    play(session, f"turn A\nrefuse do run {far}\ndo run {far} masc")
    play(session, "expect A hexes 8")


@pytest.mark.parametrize(("hexes", "heat"), [(4, 3), (7, 4)])
def test_improved_jump_jets_halve_a_jumps_heat(hexes, heat):
    session = duel({"features": ["Improved jump jets"], "jump": 7, "sinks": 0})
    play(session, f"turn A\ndo jump {hexes}\nend\nturn B\nend\nexpect A heat {heat}")


def planned(session):
    while not (session.ref.turn and session.ref.turn.declared):
        driver.step(session)
    return [(part.action, session.ref.name(part.target)) for part in session.ref.turn.parts]


@pytest.mark.parametrize(("hidden", "seen"), ["BC", "CB"])
def test_an_opponent_shoots_at_the_foe_with_no_stealth_armor(hidden, seen):
    foe = {"features": ["Stealth armor"]}
    a = armed("Medium Laser", run_by="app", walk=0)
    session = duel(a, foe, enemy("C", initiative=31, **foe), settings={"preemption": False})
    play(session, f"feature {hidden} stealth-armor on\npair A B range 8\npair A C range 8")
    assert planned(session)[0] == ("fire", seen)


@pytest.mark.parametrize(("features", "fires"), [([], False), (["Targeting Computer"], True)])
def test_an_opponent_takes_a_shot_that_only_its_computer_makes_possible(features, fires):
    session = duel(armed("Medium Laser", run_by="app", walk=0, gunnery=9, features=features))
    play(session, "pair A B range 8")
    assert (("fire", "B") in planned(session)) == fires
