"""Each standard weapon's rule. Gunnery is 4 and Piloting 5; B has 20 armor on its centre torso."""

import pytest

from games.mwii.units import NEXT_ROUND, armed, at, battle, field, gun, needs, typed
from playing import odds, play, who
from roundkeeper.engine.views import rolling
from roundkeeper.games.mwii import amounts

WALL = {"tonnage": 100, "armor": {"ct": 99}}
WAYS = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


def rolls(*totals):
    return "".join(f"\ntotal {total}" for total in totals) + "\n"


def shoot(unit, choices, *totals, target=WALL):
    """A fires. Gives the fight and its log, once every roll that was asked for is made."""
    unit = armed(unit) if isinstance(unit, str) else unit
    session = typed(unit | {"sinks": 0, "tonnage": unit.get("tonnage", 100)}, target)
    log = play(session, f"turn A\ndo fire {choices}{rolls(*totals)}")
    assert not session.fight.acts, session.question
    return session, log


def dealt(session):
    return 99 - who(session, "B").stats["armor"]["ct"]


def heat_made(session, name="A"):
    play(session, "end\nturn B\nend")
    return who(session, name).stats["heat"]


def shots_left(session):
    return list(who(session, "A").stats["ammo"].values())


def opened(a, b=None):
    session = battle(a, b)
    play(session, "turn A")
    return session


def test_clan_and_inner_sphere_weapons_are_told_apart_by_name():
    names = "ER Large Laser", "Clan ER Large Laser", "IS ER PPC", "Clan ATM 6", "ATM 6"
    figures = [(w["damage"], w["long"]) for w in who(battle(armed(*names)), "A").weapons]
    assert figures == [(8, 19), (10, 25), (10, 23), (2, 15), (2, 15)]


def test_a_weapon_with_its_own_damage_and_range_takes_nothing_from_a_later_name():
    own = {"name": "Gauss Rifle", "damage": 12, "long": 20}
    whole, changed = who(battle(armed(own, {"name": "Gauss Rifle", "damage": 12})), "A").weapons
    assert (whole["ammo"], whole["slots"], whole["explodes"]) == ("", 1, 0)
    assert (changed["damage"], changed["long"], changed["slots"]) == (12, 22, 7)


@pytest.mark.parametrize(
    ("rack", "row"),
    [
        (3, [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3]),
        (7, [2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7]),
        (9, [3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9]),
        (12, [4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12]),
        (30, [10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30]),
        (40, [12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40]),
    ],
)
def test_the_cluster_table_and_rolls_beyond_its_ends(rack, row):
    rules = battle().rules
    found = [amounts.missiles_hitting(rules, rack, roll) for roll in range(15)]
    assert found == [row[0]] * 2 + row + [row[-1]] * 2


@pytest.mark.parametrize(
    ("name", "ranges", "numbers"),
    [
        ("Medium Pulse Laser", (2, 4, 6), [2, 4, 6]),
        ("Heavy Medium Laser", (3, 6, 9), [5, 7, 9]),
        ("MRM 10", (3, 8, 15), [5, 7, 9]),
        ("Medium VSP Laser", (2, 5, 9), [1, 4, 7]),
        ("Silver Bullet Gauss Rifle", (7, 15, 22), [3, 5, 7]),
        ("Clan LRM 10", (1, 14, 21), [4, 6, 8]),
    ],
)
def test_a_weapons_own_modifier(name, ranges, numbers):
    session = opened(armed(name))
    assert [needs(session, f"fire range={n}")[0] for n in ranges] == numbers


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("Snub-Nose PPC", {9: 10, 13: 8, 15: 5}),
        ("Large VSP Laser", {4: 11, 8: 9, 15: 7}),
        ("Heavy Gauss Rifle", {6: 25, 13: 20, 20: 10}),
        ("Thunderbolt 15", {5: 7, 6: 15}),
    ],
)
def test_damage_by_range(name, damage):
    assert {n: dealt(shoot(name, f"range={n}", 12, 7)[0]) for n in damage} == damage


@pytest.mark.parametrize(
    ("name", "penalty"),
    [
        ("Light Machine Gun", 0),
        ("Ultra AC/2", 0),
        ("LB 2-X AC", 0),
        ("ER Medium Laser", 2),
        ("Streak SRM 4", 2),
        ("AP Gauss Rifle", 2),
        ("Thunderbolt 5", 2),
        ("Binary Laser Cannon", 4),
        ("Clan Large Pulse Laser", 4),
        ("Ultra AC/20", 4),
        ("Light Gauss Rifle", 4),
        ("HAG/20", 4),
        ("Plasma Rifle", 4),
        ("MRM 10", 4),
    ],
)
def test_the_penalty_for_firing_twice(name, penalty):
    session = opened(armed(name))
    (once,) = needs(session, "fire range=2")
    play(session, "plan fire range=2")
    assert needs(session, "fire range=2") == [once + penalty]


@pytest.mark.parametrize("name", ["ER PPC", "Snub-Nose PPC", "Heavy Gauss Rifle", "SRM 4 (OS)"])
def test_some_never_fire_twice(name):
    play(opened(armed(name)), "plan fire\nrefuse plan fire")


@pytest.mark.parametrize(("tons", "number"), [(35, 7), (55, 6), (75, 5), (80, 4)])
def test_a_heavy_gauss_rifle_staggers_a_mech_that_moved(tons, number):
    unit = armed("Heavy Gauss Rifle", tonnage=tons)
    assert f"recoil: roll {number}+" in play(opened(unit), "do walk\ndo fire range=6\nmiss")
    assert "recoil" not in play(opened(unit), "do fire range=6\nmiss")


def test_an_extended_lrm_loses_half_its_rack_inside_its_minimum():
    assert dealt(shoot("Extended LRM 15", "range=10", 12, 12, 7, 7)[0]) == 8
    assert dealt(shoot("Extended LRM 15", "range=11", 12, 12, 7, 7, 7)[0]) == 15


def test_a_streak_hits_with_every_missile_or_spends_nothing():
    session, _ = shoot("Streak SRM 4", "", 4, 7, 7, 7, 7)
    assert (dealt(session), shots_left(session), heat_made(session)) == (8, [24], 3)
    session, _ = shoot("Streak SRM 4", "", 3)
    assert (dealt(session), shots_left(session), heat_made(session)) == (0, [25], 0)
    assert dealt(shoot("Streak LRM 10", "", 4, 7, 7)[0]) == 10


@pytest.mark.parametrize(("outcome", "left"), [("miss", 25), ("hit 8 ct", 24)])
def test_a_streak_with_dice_off(outcome, left):
    play(session := opened(armed("Streak SRM 4")), f"do fire\n{outcome}")
    assert shots_left(session) == [left]


def test_an_ultra_fires_one_shot_unless_asked_for_two():
    session, _ = shoot("Ultra AC/10", "", 2)
    assert shots_left(session) == [9] and not who(session, "A").weapons[0]["jammed"]
    assert dealt(shoot("Ultra AC/10", "shots=2", 4, 7, 7)[0]) == 10
    session, _ = shoot("Ultra AC/10", "shots=2", 4, 8, 7, 7)
    assert (dealt(session), shots_left(session), heat_made(session)) == (20, [8], 8)


def test_an_ultra_jams_for_the_fight():
    session = opened(armed("Ultra AC/5"))
    play(session, "refuse do fire shots=3\ndice typed\ndo fire shots=2\ntotal 2\ndice off")
    play(session, f"expect A Ultra-AC/5.jammed yes\n{NEXT_ROUND}refuse do fire")
    assert "clear-jam" not in session.rules.actions_of(who(session, "A"))
    play(session, "rest A rearm\nexpect A Ultra-AC/5.jammed no")


@pytest.mark.parametrize(("shots", "worst"), [(2, 2), (3, 2), (4, 3), (5, 3), (6, 4)])
def test_a_rotary_jams_more_easily_with_more_shots(shots, worst):
    for roll in (worst, worst + 1):
        session, _ = shoot("Rotary AC/5", f"range=15 shots={shots}", roll)
        assert who(session, "A").weapons[0]["jammed"] == (roll == worst)
        assert (shots_left(session), heat_made(session)) == ([20 - shots], shots)


def test_a_rotarys_hits_are_located_apart_and_it_fires_no_more_than_it_has():
    assert dealt(shoot("Rotary AC/5", "shots=6", 8, 7, 7, 7, 7, 7)[0]) == 20
    session, log = shoot(armed("Rotary AC/5", ammo={"Rotary AC/5 lt": 2}), "shots=6", 8, 7, 7)
    assert "1 of 2 shots" in log and shots_left(session) == [0]


@pytest.mark.parametrize(("roll", "jammed"), [(6, "yes"), (7, "no")])
def test_gunnery_plus_three_clears_a_rotary(roll, jammed):
    session = typed(armed({"name": "Rotary AC/2", "jammed": True}))
    play(session, f"turn A\ndo clear-jam\ntotal {roll}\nexpect A Rotary-AC/2.jammed {jammed}")
    play(session, "refuse do fire")  # It took the whole turn.


def test_several_shots_take_the_place_of_firing_twice():
    unit = armed("Ultra AC/5")
    play(opened(unit), "plan fire shots=2\nrefuse plan fire")
    play(opened(unit), "plan fire\nrefuse plan fire shots=2\nplan fire")
    play(opened(unit), "do fire shots=2\nmiss\nrefuse do fire")


def test_shots_can_be_chosen_on_the_move():
    session = opened(armed("Ultra AC/5"))
    play(session, "do simple-action-while-moving at B shots=2\nmiss")
    assert shots_left(session) == [18]


LBX = armed("LB 10-X AC", ammo={"LB 10-X AC lt": 10, "LB 10-X AC Cluster lt": 10})


def test_an_lbx_fires_solid_or_cluster_ammo():
    session, _ = shoot(LBX, "", 4, 7)
    assert (dealt(session), shots_left(session)) == (10, [9, 10])
    session, _ = shoot(LBX, "cluster", 3, 4, 7, 7, 7, 7)
    assert (dealt(session), shots_left(session)) == (4, [10, 9])


def test_the_last_round_of_a_bin_keeps_its_kind():
    unit = armed("LB 10-X AC", ammo={"LB 10-X AC Cluster lt": 1, "LB 10-X AC lt": 10})
    assert dealt(shoot(unit, "", 3, 2, 7, 7, 7)[0]) == 3


@pytest.mark.parametrize(("distance", "damage"), [(8, 16), (16, 12), (17, 9)])
def test_a_hags_cluster_roll_goes_by_range(distance, damage):
    roll, lots = (7 if distance == 8 else 6), [7] * -(-damage // 5)
    assert dealt(shoot("HAG/20", f"range={distance}", 12, roll, *lots)[0]) == damage


ATM = armed("ATM 6", ammo={"ATM 6 lt": 10, "ATM 6 ER lt": 10, "ATM 6 HE lt": 10})


@pytest.mark.parametrize(
    ("choices", "damage", "left"),
    [("range=5", 10, [9, 10, 10]), ("range=16", 5, [10, 9, 10]), ("atm=he", 15, [10, 10, 9])],
)
def test_an_atm_adds_two_and_groups_its_damage_in_fives(choices, damage, left):
    session, _ = shoot(ATM, choices, 12, 7, *[7] * (damage // 5))  # 9 on the table: 5 missiles.
    assert (dealt(session), shots_left(session)) == (damage, left)


def test_each_atm_load_has_its_own_ranges():
    session = opened(ATM)
    asked = ("4 atm=standard", "4 atm=er", "4 atm=he", "10 atm=he", "9 atm=er", "27", "28")
    found = [needs(session, f"fire range={one}")[0] for one in asked]
    assert found == [5, 5, 6, "out of range", 4, 8, "out of range"]


MML = armed("MML 5", ammo={"MML 5 lt": 24, "MML 5 SRM lt": 20})


def test_an_mml_fires_lrms_or_srms():
    session = opened(MML)
    assert [needs(session, f"fire range=3 {kind}") for kind in ("", "srm")] == [[8], [4]]
    assert dealt(shoot(MML, "range=7", 4, 7, 7)[0]) == 3
    session, _ = shoot(MML, "mml=srm", 4, 7, 7, 7, 7)
    assert (dealt(session), shots_left(session)) == (6, [24, 19])


@pytest.mark.parametrize(
    ("weapon", "bin", "blast"),
    [
        ("ATM 6", "ATM 6", 12),
        ("ATM 6", "ATM 6 ER", 6),
        ("ATM 6", "ATM 6 HE", 18),
        ("MML 5", "MML 5 SRM Artemis", 10),
        ("LB 10-X AC", "LB 10-X AC Cluster", 10),
        ("Heavy Flamer", "Heavy Flamer", 2),
        ("Narc", "Narc", 2),
        ("Medium Laser", "Arrow IV", 20),
    ],
)
def test_a_bin_explodes_for_its_own_damage(weapon, bin, blast):
    session = battle(armed(gun(weapon, "rt"), ammo={f"{bin} lt": 1}, tonnage=100))
    play(session, f"damage A lt ammo\nexpect A structure.lt {21 - blast}")


def test_a_gauss_rifle_explodes_once_and_its_ammo_never():
    session = battle(armed(gun("Gauss Rifle", "rt"), ammo={"Gauss Rifle lt": 8}, tonnage=100))
    play(session, "damage A 1 lt slot\nexpect A structure.lt 21\nexpect A pilot_hits 0")
    for slot in (1, 2):
        play(session, f"damage A {slot} rt slot\nexpect A structure.rt 1\nexpect A pilot_hits 2")


def test_plasma_heats_a_mech_by_at_most_fifteen_a_round():
    target = WALL | {"sinks": 0}
    session, _ = shoot("Plasma Rifle", "", 4, 7, 5, target=target)
    assert (dealt(session), heat_made(session, "B")) == (10, 5)
    session, log = shoot(armed("Plasma Cannon", "Plasma Cannon"), "", 4, 4, 9, 9, target=target)
    assert dealt(session) == 0 and "takes 6 heat" in log
    assert "B, heat 0 to 15" in play(session, "dice off\nend\nturn B\nend")


@pytest.mark.parametrize(
    ("name", "roll", "left"), [("Plasma Rifle", 7, 33), ("Plasma Cannon", 14, 36)]
)
def test_plasma_does_more_damage_to_anything_else(name, roll, left):
    session, _ = shoot(name, "", 4, roll, target={"kind": "vehicle", "hp": 50})
    play(session, f"expect B hp {left}")


def test_a_one_shot_launcher_fires_once_a_fight():
    session = opened(armed("Rocket Launcher 10"))
    assert not who(session, "A").stats["ammo"]
    play(session, f"do fire\nmiss\n{NEXT_ROUND}refuse do fire\nrest A rearm\ndo fire")


@pytest.mark.parametrize(("beacon", "number"), [("Narc", 4), ("iNarc", 3)])
def test_a_pod_guides_narc_missiles(beacon, number):
    unit = armed(beacon, "SRM 6", ammo={"SRM 6 Narc lt": 15})
    session, _ = shoot(unit, f"with {beacon}", 4)
    assert dealt(session) == 0
    assert needs(session, "fire with SRM 6") == [number]
    assert "so 5 of 6" in play(session, "do fire with SRM 6" + rolls(4, 7))


def test_narc_missiles_are_plain_with_no_pod_and_plain_ones_ignore_a_pod():
    unit = armed("SRM 6", ammo={"SRM 6 Narc lt": 15, "SRM 6 lt": 15})
    for pod, choice in (("", "narc"), ("effect B narc-pod", "plain")):
        log = play(typed(unit), f"{pod}\nturn A\ndo fire guided={choice}" + rolls(4, 7))
        assert "so 4 of 6" in log


AMS = WALL | armed(gun("Anti-Missile System", "lt"), sinks=0)


def test_ams_takes_four_from_the_first_missile_hit_for_its_heat_and_a_shot():
    session, log = shoot(
        armed("SRM 2", "LRM 10", "LRM 10"), "range=7", 2, 8, 8, 7, 7, 7, 7, 7, target=AMS
    )
    assert log.index("so 3 of 10") < log.index("so 6 of 10")
    assert list(who(session, "B").stats["ammo"].values()) == [11]
    assert heat_made(session, "B") == 1


def test_ams_treats_a_streak_as_an_eleven():
    assert dealt(shoot("Streak SRM 6", "", 4, 7, 7, 7, 7, target=AMS)[0]) == 8


@pytest.mark.parametrize(("die", "through"), [(3, False), (4, True)])
def test_ams_may_stop_a_single_missile(die, through):
    session, _ = shoot("Thunderbolt 10", "range=6", 4, die, *[7] * through, target=AMS)
    assert dealt(session) == 10 * through
    session, _ = shoot("Narc", "", 4, die, target=AMS)
    assert bool(who(session, "B").effects) == through


def test_ams_guards_only_its_own_arc_and_only_against_missiles():
    assert "engages" not in shoot(LBX, "cluster", 4, 2, 7, 7, 7, target=AMS)[1]
    for facing, engages in (("w", True), ("e", False)):
        session = battle(armed("SRM 2") | at("A1", "e"), AMS | at("C1", facing), map=field())
        assert ("engages the SRM 2" in play(session, "turn A\ndo fire\nhit 2 ct")) == engages


def test_a_laser_ams_needs_no_ammo_and_is_never_fired():
    session, _ = shoot("SRM 2", "", 4, 7, 7, target=WALL | armed("Laser AMS", sinks=0))
    play(session, "end\nturn B\nrefuse do fire\nend\nexpect B heat 7")


def test_the_odds_know_shots_ammo_and_ams():
    def mean(unit, choices, target=None):
        (one,) = odds(opened(unit, target), f"fire {choices}")
        return one.harm / float(one.chance)

    def over(row):
        return pytest.approx(sum(n * hits for n, hits in zip(WAYS, row, strict=True)) / 36)

    assert mean(armed("Ultra AC/10"), "shots=2") == over([10] * 6 + [20] * 5)
    assert mean(LBX, "cluster") == over([3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10])
    assert mean(ATM, "he") / 3 == over([3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 6])
    assert mean(armed("Streak SRM 6"), "") == pytest.approx(12)
    assert mean(armed("Streak SRM 6"), "", AMS) == pytest.approx(8)
    assert mean(armed("Thunderbolt 10"), "range=6", AMS) == pytest.approx(5)
    assert mean(armed("Plasma Rifle"), "", {"kind": "vehicle"}) == pytest.approx(17)


def test_only_a_ppc_with_a_minimum_has_an_inhibitor_and_feeds_back_its_own_damage():
    play(opened(armed("ER PPC")), "refuse do disengage-ppc-inhibitor")
    session = typed(armed(gun("Heavy PPC", "rt"), tonnage=100))
    play(session, "turn A\ndo disengage-ppc-inhibitor\ndo fire range=1" + rolls(2, 2))
    play(session, "expect A structure.rt 6\nexpect A pilot_hits 0")


@pytest.mark.parametrize(
    ("name", "hot", "lobbed"),
    [
        ("Extended LRM 10", True, True),
        ("Thunderbolt 5", True, True),
        ("MML 5", True, True),
        ("Clan LRM 5", False, True),
        ("Streak LRM 5", False, False),
        ("ATM 3", False, False),
    ],
)
def test_which_racks_hot_load_and_fire_indirectly(name, hot, lobbed):
    play(opened(armed(name)), "refuse " * (not hot) + "do hot-load")
    session = battle(armed(name), None, {"side": "players"})
    play(
        session, "effect C spotting\nturn A\n" + "refuse " * (not lobbed) + "do indirect-fire at B"
    )


def test_an_mml_hot_loads_and_lobs_only_its_lrms():
    unit = armed("MML 5", ammo={"MML 5 SRM lt": 20, "MML 5 lt": 24})
    session = opened(unit)
    play(session, "do hot-load")
    assert needs(session, "fire range=3 lrm") == [4]
    assert "lowest two" not in play(session, "do fire range=3 srm")
    session = battle(unit, None, {"side": "players"})
    play(session, "effect C spotting\nturn A\ndo indirect-fire at B range=7\nmiss")
    assert shots_left(session) == [20, 23]


def test_a_typed_volley_is_two_grids_with_every_cluster_roll_in_the_second():
    unit = armed("Ultra AC/5", "Streak SRM 2", "Plasma Rifle", "LRM 5", "Narc", tonnage=100)
    session, grids = typed(unit, AMS), []
    play(session, "turn A\ndo fire range=7 shots=2\npass")
    while session.fight.acts:
        grids.append(rolling.ahead(session.ref)[0])
        play(session, f"total {5 if session.question.dice.lone else 8}")
    assert grids == ["to hit"] * 5 + ["where it lands"] * (len(grids) - 5) and len(grids) > 12


@pytest.mark.parametrize(
    ("name", "bins", "choice", "fired"),
    [
        ("SRM 2", {"SRM 2 lt": 1}, "", ["SRM 2"]),
        ("Ultra AC/5", {"Ultra AC/5 lt": 3}, "shots=2", ["Ultra AC/5 (2 shots)", "Ultra AC/5 2"]),
        ("ATM 3", {"ATM 3 HE lt": 1, "ATM 3 ER lt": 5}, "", ["ATM 3 (HE)", "ATM 3 2 (ER)"]),
        ("SRM 2", {"SRM 2 Narc lt": 1}, "", ["SRM 2 (Narc)"]),
    ],
)
def test_the_odds_and_the_call_share_out_the_last_rounds_as_the_roll_does(
    name, bins, choice, fired
):
    unit, fire = armed(name, name, ammo=bins), f"fire range=5 {choice}"
    assert [one.label for one in odds(opened(unit), fire) if one.chance] == fired
    called = play(opened(unit), f"do {fire}").splitlines()
    assert [line.partition(": ")[0] for line in called if ": roll " in line] == fired
    rolled = shoot(unit, f"range=5 {choice}", *[3] * len(fired))[1].splitlines()
    assert [line.partition(": ")[0] for line in rolled if "miss." in line] == fired


def test_the_odds_say_that_a_second_streak_may_find_its_bin_empty():
    session = opened(armed("Streak SRM 2", "Streak SRM 2", ammo={"Streak SRM 2 lt": 1}))
    doubts = [one.doubts for one in odds(session, "fire range=3")]
    assert doubts == [[], ["it has no ammo if earlier Streaks hit"]]


def test_a_split_gauss_rifle_explodes_where_it_is_struck():
    session = battle(armed(gun("Heavy Gauss Rifle", "ra"), tonnage=100, features=["CASE"]))
    play(session, "damage A 1 rt slot\nexpect A structure.rt 0\nexpect A structure.ct 31")


@pytest.mark.parametrize(
    ("bin", "structure", "left"), [("MML 5 SRM", 21, 9), ("MML 5 Artemis", 16, 8), ("MML 5", 16, 8)]
)
def test_a_hot_loaded_mml_explodes_only_with_lrms(bin, structure, left):
    session = opened(armed(gun("MML 5", "lt"), ammo={f"{bin} rt": 9}, tonnage=100))
    play(session, f"do hot-load\ndamage A 1 lt slot\nexpect A structure.lt {structure}")
    assert shots_left(session) == [left]


@pytest.mark.parametrize(("more", "pod"), [([], "has"), (["Medium Laser"], "lacks")])
def test_with_dice_off_a_hit_attaches_a_pod_if_nothing_else_was_fired(more, pod):
    play(opened(armed("Narc", *more)), f"do fire\nhit\nexpect B {pod} narc-pod")


def test_ams_is_ready_again_each_round_until_its_ammo_is_gone():
    session = opened(armed("SRM 2"), AMS | {"ammo": {"Anti-Missile System lt": 2}})
    volleys = "do fire\nhit 2 ct\n" * 2 + NEXT_ROUND
    assert [play(session, volleys).count("engages the SRM 2") for _ in range(3)] == [1, 1, 0]


def test_a_one_shot_streak_keeps_its_shot_when_it_misses():
    session = opened(armed("Streak SRM 2 (OS)"))
    play(session, f"do fire\nmiss\n{NEXT_ROUND}do fire\nhit 4 ct\n{NEXT_ROUND}refuse do fire")


@pytest.mark.parametrize(
    ("name", "told"), [("Thunderbolt 10", "10 damage"), ("Extended LRM 10", "of 10")]
)
def test_a_hot_load_loses_nothing_inside_its_minimum(name, told):
    log = play(opened(armed(name)), "do hot-load\ndo fire range=2")
    assert "roll 4+" in log and told in log
