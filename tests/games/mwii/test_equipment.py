"""The catalogue's equipment. Gunnery is 4 and Piloting 5, on 50 tons."""

import pytest

from games.mwii.units import armed, at, field, gun, needs
from playing import enemy, fight, odds, play, player, who
from roundkeeper.engine.views import features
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


BIN = armed(gun("AC/20", "ra"), ammo={"AC/20 rt": 1})  # 20 damage, on 12 structure.


def test_case_guards_its_own_location_and_the_pilot_is_still_hurt():
    unit = BIN | {"features": ["CASE"], "slots": {"lt": ["CASE"]}}
    play(duel(unit), "damage A ammo\nexpect A structure.ct 8")
    unit["slots"] = {"rt": ["CASE"]}
    play(duel(unit), "damage A ammo\nexpect A structure.ct 16\nexpect A pilot_hits 2")


def test_clan_case_guards_every_location():
    unit = armed("AC/20", ammo={"AC/20 la": 5}, features=["Clan CASE"])
    play(duel(unit), "damage A ammo\nexpect A structure.la 0\nexpect A structure.lt 12")


def test_case_holds_ppc_feedback():
    session = duel(armed(gun("PPC", "ra"), features=["Clan CASE"]))
    play(session, "turn A\ndo disengage-ppc-inhibitor\ndo fire range=1\nmiss")
    play(session, "expect A structure.ra 0\nexpect A structure.rt 12")


@pytest.mark.parametrize(("roll", "criticals"), [(8, False), (7, True)])
def test_case_ii_sends_an_explosion_through_the_rear_armor(roll, criticals):
    unit = BIN | {"features": ["CASE II"], "armor": {"rt": 15, "rt_rear": 6}}
    session = duel(unit, dice="typed")
    play(session, f"damage A ammo\ntotal {roll}")
    assert ("criticals" in session.question.title) == criticals
    play(session, "expect A structure.rt 11\nexpect A armor.rt_rear 0\nexpect A armor.rt 15")


def test_case_ii_in_a_limb_costs_half_its_armor():
    unit = armed(gun("AC/20", "rt"), ammo={"AC/20 la": 5}, features=["CASE II"], armor={"la": 12})
    session = duel(unit | {"slots": {"la": ["Shoulder", "CASE II"]}})
    play(session, "damage A ammo\nexpect A structure.la 7\nexpect A armor.la 6")


def test_criticals_skip_endo_steel_and_the_like():
    bulk = ["Endo Steel", "Ferro-Fibrous", "CASE", "CASE II", "TSM", "Stealth Armor"]
    session = duel({"slots": {"lt": [*bulk, "Heat Sink"]}}, dice="typed")
    assert "LT: Heat Sink" in play(session, "damage A 1 lt internal\ntotal 8")


def guided(a, b=None, before="", action="fire"):
    """The number to hit at short range, and the missiles of 10 that an 8 then brings."""
    session = duel(a, b, player("C", initiative=40), dice="typed")
    play(session, f"{before}\nturn A")
    (number,) = needs(session, f"{action} at B range=7")
    log = play(session, f"do {action} at B range=7\ntotal 12\ntotal 8")
    return number, int(log.partition(", so ")[2].split()[0])


def test_artemis_iv_needs_its_ammo_its_slot_and_a_direct_line():
    unit = armed(gun("LRM 10", "lt"), features=[{"id": "artemis-iv", "weapon": "LRM 10"}])
    assert guided(unit) == (4, 8)
    assert guided(unit | {"ammo": {"LRM 10 lt": 12}}) == (4, 6)
    assert guided(unit, before="damage A 4 lt slot") == (4, 6)
    assert guided(unit, before="effect C spotting", action="indirect-fire") == (4, 6)


def test_artemis_v_helps_both_rolls():
    assert guided(armed("Clan LRM 10", features=["Artemis V"])) == (3, 10)


def test_ecm_cancels_artemis_narc_and_an_atms_bonus_until_it_is_hit():
    ecm = {"features": ["ECM"]}
    artemis, narc = (
        armed("LRM 10", features=["Artemis IV"]),
        armed("LRM 10", ammo={"LRM 10 Narc lt": 1}),
    )
    assert guided(artemis, ecm) == guided(narc, ecm, "effect B inarc-pod") == (4, 6)
    assert (guided(armed("ATM 9"), ecm), guided(armed("ATM 9"))) == ((6, 5), (6, 7))
    assert guided(artemis, ecm, "damage B 1 rt slot") == (4, 8)


def test_stealth_armor_needs_its_ecm_and_stops_its_own_artemis():
    unit = armed("LRM 10", features=["Artemis IV", "Stealth Armor"])
    assert (guided(unit), guided(unit, before="feature A stealth-armor on")) == ((4, 8), (4, 6))
    session = duel(armed("Medium Laser"), {"features": ["Stealth Armor"], "sinks": 0})
    play(session, "feature B stealth-armor on\ndamage B 1 rt slot\nturn A")
    assert needs(session, "fire range=9") == [8]
    play(session, "end\nturn B\ndo stealth-off\nrefuse do stealth-on\nend\nexpect B heat 0")


def test_stealth_armor_does_not_hinder_infantry():
    session = duel(armed("Rifles", kind="infantry"), {"features": ["Stealth Armor"]})
    play(session, "feature B stealth-armor on\nturn A")
    assert needs(session, "fire range=3") == [8]


def test_a_targeting_computer_does_not_help_cluster_ammo_or_small_arms():
    ammo = {"LB 10-X AC lt": 1, "LB 10-X AC Cluster lt": 1}
    guns = "LB 10-X AC", "HAG/20", "Machine Gun", "Flamer", "Streak LRM 5"
    session = duel(armed(*guns, ammo=ammo, features=["Targeting Computer"], tonnage=100))
    play(session, "turn A")
    assert needs(session, "fire range=3") == [3, 3, 8, 8, 4]
    assert odds(session, "fire range=3 cluster")[0].modifiers == ["Gunnery 4", "cluster ammo -1"]


ROUND = "end\nturn B\nend\nturn A"


def test_masc_gets_harder_with_use_and_easier_with_rest():
    session, asked = duel({"features": ["MASC"], "sinks": 20}), []
    play(session, "turn A")
    for used in (1, 1, 1, 1, 0, 1, 0, 0, 1):
        log = play(session, f"do run {'masc' * used}\n{ROUND}")
        asked += [int(log.partition("MASC: roll ")[2].partition("+")[0])] if used else []
    assert asked == [3, 5, 7, 11, 7, 3]


def test_masc_fails_with_a_critical_in_each_leg():
    session = duel({"features": ["MASC"], "walk": 6}, dice="typed")
    log = play(session, "turn A\ndo run masc\ntotal 2\nroll 4\nroll 4")
    assert "LL: Foot" in log and "RL: Foot" in log
    play(session, "expect A hexes 6")  # Walk 4 is left, and it runs on that.


def test_masc_does_not_help_a_sprint_or_work_once_it_is_hit():
    session = duel({"features": ["MASC"], "walk": 4})
    assert "masc" not in session.rules.action(who(session, "A"), "sprint").spec.parameters
    play(session, "damage A 1 rt slot\nturn A\nrefuse do run 7 masc")


@pytest.mark.parametrize(("both", "hexes"), [("", 10), ("masc", 13)])
def test_a_supercharger_is_as_masc_and_adds_to_it(both, hexes):
    session = duel({"features": ["MASC", "Supercharger"], "walk": 5})
    play(session, f"turn A\ndo run supercharger {both}\nexpect A hexes {hexes}")


@pytest.mark.parametrize(("roll", "hits"), [(7, 0), (8, 1), (11, 2), (12, 3)])
def test_a_supercharger_fails_with_engine_criticals(roll, hits):
    session = duel({"features": ["Supercharger"]}, dice="typed")
    log = play(session, f"turn A\ndo run supercharger\ntotal 2\ntotal {roll}")
    assert log.count("CT: Engine") == hits and bool(who(session, "A").out) == (hits == 3)


@pytest.mark.parametrize(
    ("name", "number", "damage", "with_tsm"),
    [("Sword", 3, 7, 14), ("Retractable Blade", 3, 6, 12), ("Mace", 6, 14, 14)],
)
def test_melee_weapons(name, number, damage, with_tsm):
    action = name.lower().replace(" ", "-")
    for more, dealt in (({}, damage), ({"features": ["TSM"], "heat": 9}, with_tsm)):
        session = duel(armed(name, tonnage=55, **more))
        log = play(session, f"turn A\nrefuse do hatchet\nrefuse do fire\ndo {action}")
        assert f"roll {number}+" in log and f"does {dealt} damage" in log


def test_an_inner_sphere_xl_engine_is_lost_with_a_side_torso():
    play(duel({"features": ["XL Engine"]}), "damage A 12 lt internal\nexpect A has destroyed")


@pytest.mark.parametrize("engine", ["Clan XL Engine", "Light Engine"])
def test_other_light_engines_run_hot_without_one(engine):
    session = duel({"features": [engine], "sinks": 0})
    play(session, f"damage A 12 lt internal\nturn A\n{ROUND}\nexpect A heat 10")


@pytest.mark.parametrize(
    ("engine", "heats"),
    [
        ("XXL Engine", [2, 4, 6, 3]),
        ("Combustion Engine", [0, 0, 0, 3]),
        ("Fuel Cell Engine", [0, 0, 0, 3]),
    ],
)
def test_an_engines_heat_for_each_move(engine, heats):
    for move, heat in zip(("", "do walk", "do run", "do jump"), heats, strict=True):
        session = duel({"features": [engine], "sinks": 0, "jump": 3})
        play(session, f"turn A\n{move}\n{ROUND}\nexpect A heat {heat}")


def test_a_combustion_engines_criticals_make_no_heat():
    session = duel({"features": ["Combustion Engine"], "sinks": 0})
    play(session, f"damage A engine\nturn A\n{ROUND}\nexpect A heat 0")


@pytest.mark.parametrize(
    ("name", "part", "slots"),
    [("Compact Engine", "Engine", 3), ("Compact Gyro", "Gyro", 2), ("XL Gyro", "Gyro", 6)],
)
def test_only_the_slots_differ(name, part, slots):
    assert who(duel({"features": [name]}), "A").stats["slots"]["ct"].count(part) == slots


def test_a_heavy_duty_gyro_takes_one_more_hit():
    session = duel({"features": ["Heavy-Duty Gyro"]})
    assert "gyro hit: roll 6+" in play(session, "damage A gyro")
    assert "gyro hit: roll 8+" in play(session, "damage A gyro")
    play(session, "damage A gyro\nexpect A has prone\nturn A\nrefuse do stand")


def test_an_industrial_cockpit_and_structure():
    session = duel(armed("Medium Laser", features=["Industrial Cockpit", "Industrial Structure"]))
    assert "2d6 (Industrial Structure +2)" in play(session, "damage A 1 ct internal\nturn A")
    assert needs(session, "fire") == [5]


def test_an_improved_jet_is_lost_once_for_its_two_slots():
    session = duel({"features": ["Improved Jump Jets"], "jump": 6})
    play(session, "damage A 5 ll slot\ndamage A 6 ll slot\nturn A\ndo jump\nexpect A hexes 5")


@pytest.mark.parametrize(
    ("weapon", "feature"),
    [
        ("TAG", "TAG"),
        ("C3 Master", "C3"),
        ("Machine Gun Array", "Machine Gun Array"),
        ("SRT 4", "Torpedoes"),
        ("Arrow IV", "Artillery"),
        ("B-Pod", "Pods"),
        ("TSEMP Cannon", "Unfired Weapon"),
    ],
)
def test_what_is_left_out_is_manual_and_is_never_fired(weapon, feature):
    session = duel(armed("Medium Laser", weapon))
    play(session, f"turn A\nrefuse do fire with {weapon}")
    assert features.manual(session.ref, who(session, "A")) == [feature]
    assert needs(session, "fire") == [4]


def test_every_feature_says_what_it_does_and_how_much_the_app_does():
    assert all(one.about and one.support for one in duel().rules.file.features.values())


def choices(unit, foe=None, distance=3):
    """What an opponent's first turn chooses, by action."""
    session = duel({"run_by": "app", "walk": 0, "tonnage": 100} | unit, foe)
    play(session, f"setting preemption no\npair A B range {distance}")
    planned(session)
    return {part.action: part.values for part in reversed(session.ref.turn.parts)}


def test_an_opponent_fires_several_shots_where_it_can_spare_them():
    assert choices(armed("Rotary AC/5"))["fire"]["shots"] > 2
    assert choices(armed("Ultra AC/20", sinks=20), distance=7)["fire"]["shots"] == 2
    assert choices(armed("Ultra AC/20", sinks=7, heat=12))["fire"]["shots"] == 1


@pytest.mark.parametrize(("distance", "kind"), [(2, "he"), (10, "standard"), (24, "er")])
def test_an_opponent_picks_its_atm_ammo_by_range(distance, kind):
    unit = armed("ATM 9", ammo={f"ATM 9 {word}lt": 20 for word in ("", "ER ", "HE ")})
    assert choices(unit, distance=distance)["fire"]["atm"] == kind


def test_an_opponent_picks_srms_up_close_and_pellets_for_a_hard_shot():
    mml = armed("MML 7", ammo={"MML 7 lt": 17, "MML 7 SRM lt": 14})
    assert [choices(mml, distance=n)["fire"]["mml"] for n in (3, 14)] == ["srm", "lrm"]
    lbx = armed("LB 10-X AC", ammo={"LB 10-X AC lt": 50, "LB 10-X AC Cluster lt": 50})
    assert choices(lbx)["fire"]["lbx"] == "solid"
    assert choices(lbx | {"gunnery": 11})["fire"]["lbx"] == "cluster"


def test_an_opponent_uses_masc_to_close_and_clears_a_jam():
    unit = armed("Medium Laser", features=["MASC"], walk=5)
    assert choices(unit, distance=16)["run"]["masc"]
    assert "clear-jam" in choices(armed({"name": "Rotary AC/5", "jammed": True}))


@pytest.mark.parametrize(("distance", "before", "after"), [(14, "", "has"), (3, "on", "lacks")])
def test_an_opponent_hides_at_long_range_and_cools_up_close(distance, before, after):
    session = duel(armed("Gauss Rifle", features=["Stealth Armor"], sinks=14, run_by="app", walk=0))
    play(session, f"pair A B range {distance}\n" + "feature A stealth-armor on" * bool(before))
    planned(session)
    play(session, f"expect A {after} stealth-armor")


TWO_BINS = armed(gun("AC/20", "ra"), ammo={"AC/20 rt": 5, "AC/20 rt 2": 5})


@pytest.mark.parametrize("casing", ["CASE", "Clan CASE"])
def test_case_holds_a_second_bin_that_the_first_sets_off(casing):
    session = duel(TWO_BINS | {"features": [casing]}, dice="typed")
    play(session, "damage A rt ammo\ntotal 8" + "\ntotal 12" * 4)
    play(session, "expect A ammo.AC/20-rt-2 0\nexpect A structure.ct 16\nexpect A pilot_hits 4")


@pytest.mark.parametrize(
    ("casing", "left"), [("CASE", 16), ("CASE II", 16), ("Clan CASE", 16), ("TSM", 0)]
)
def test_case_holds_what_goes_off_as_its_location_is_shot_away(casing, left):
    session = duel(TWO_BINS | {"features": [casing]}, dice="typed")
    play(session, f"damage A 27 rt\ntotal 8\nroll 1\nexpect A structure.ct {left}")


def test_the_engine_slots_that_case_gives_up_count():
    session = duel(TWO_BINS | {"features": ["CASE", "XL Engine"]})
    play(session, "damage A rt ammo\nexpect A structure.ct 16\nexpect A has destroyed")


def test_masc_rests_down_from_thirteen_however_often_that_was_tried():
    session = duel({"features": ["MASC"], "sinks": 20})
    play(session, "turn A\n" + f"do run masc\n{ROUND}\n" * 6 + ROUND)
    assert "MASC: roll 11+" in play(session, "do run masc")


@pytest.mark.parametrize(("item", "slot"), [("Supercharger", 1), ("MASC", 2)])
def test_a_booster_stops_at_its_first_critical(item, slot):
    session = duel({"features": [item], "walk": 4})
    play(session, f"damage A {slot} rt slot\nturn A\nrefuse do run 7 {item}")


def test_stealth_armor_is_switched_once_a_turn():
    session = duel({"features": ["Stealth Armor"]})
    play(session, "feature A stealth-armor on\nturn A\ndo stealth-off\nrefuse do stealth-on")
    play(session, f"{ROUND}\ndo stealth-on\ndo run\ndo fire")


def test_ecm_cancels_all_of_artemis_v():
    assert guided(armed("Clan LRM 10", features=["Artemis V"]), {"features": ["ECM"]}) == (4, 6)


def test_a_pod_does_not_guide_indirect_fire():
    unit, before = armed("LRM 10", ammo={"LRM 10 Narc lt": 1}), "effect B inarc-pod"
    assert guided(unit, before=before) == (3, 8)
    assert guided(unit, before=f"{before}\neffect C spotting", action="indirect-fire") == (4, 6)


def test_artemis_adds_to_the_lowest_two_dice_of_a_hot_load():
    session = duel(armed("LRM 10", features=["Artemis IV"]), dice="typed")
    log = play(session, "turn A\ndo hot-load\ndo fire range=3\ntotal 4\nroll 6 3 4")
    assert "so 8 of 10" in log


def test_an_aimed_shot_is_as_hard_with_a_targeting_computer():
    play(session := duel(COMPUTER), "turn A")
    assert needs(session, "fire range=3 table=punch") == [3 + 4, 4 + 4]


@pytest.mark.parametrize("name", ["Sword", "Retractable Blade", "Mace"])
def test_a_melee_weapon_needs_its_slots_and_an_arm_that_has_not_fired(name):
    unit, blow = armed(gun(name, "ra"), gun("Small Laser", "ra")), name.replace(" ", "-")
    play(duel(unit), f"turn A\ndo fire range=1\nmiss\nrefuse do {blow} because fires")
    play(duel(unit), f"damage A 5 ra slot\nturn A\nrefuse do {blow}")


def test_what_is_left_out_is_manual_and_what_does_nothing_is_narrative():
    support = {id: one.support for id, one in duel().rules.file.features.items()}
    assert {id for id in support if support[id] == "manual"} == {
        *("c3", "tag", "active-probe", "artillery", "torpedoes", "pods", "unfired-weapon"),
        *("industrial-tools", "ppc-capacitor", "coolant-pod", "industrial-tsm", "ferro-lamellor"),
        *("sponsons", "apollo", "partial-wing", "machine-gun-array"),
    }
    idle = {id for id in support if support[id] == "narrative"}
    assert idle == {"endo-steel", "ferro-fibrous", "utility-gear"}
