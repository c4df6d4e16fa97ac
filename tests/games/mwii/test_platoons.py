"""Infantry under the full rules."""

import pytest

from games.mwii.units import armed, at, battle, field, needs, platoon, tank, typed
from playing import odds, play, who
from roundkeeper.engine.base.errors import RoundkeeperError

MISSILES = {"secondary": "SRM Launcher", "secondaries": 2}
GUNNERS = {"secondary": "Machine Gun", "secondaries": 2}
CALM = {"prompts": {"torso-twist": "never"}}


@pytest.mark.parametrize(
    ("motive", "plain", "laden", "troops"),
    [
        ("foot", (1, 0), (1, 0), "foot"),
        ("motorized", (3, 0), (2, 0), "foot"),
        ("jump", (1, 3), (1, 2), "jump"),
        ("tracked", (3, 0), (3, 0), "mechanized"),
        ("wheeled", (4, 0), (3, 0), "mechanized"),
        ("hover", (5, 0), (4, 0), "mechanized"),
    ],
)
def test_speed_by_type_and_what_two_support_weapons_cost(motive, plain, laden, troops):
    one = MISSILES | {"secondaries": 1}
    for more, points in (({}, plain), (one, plain), (MISSILES, laden)):
        stats = who(battle(platoon(motive=motive, **more)), "A").stats
        assert (stats["walk"], stats["jump"], stats["troops"]) == (*points, troops)


def test_it_cannot_run_has_no_facing_and_fires_as_well_on_the_move():
    session = battle(platoon(motive="jump"))
    play(session, "turn A\nrefuse do run because cannot run\nrefuse do sprint\nplan jump")
    assert needs(session, "fire range=1 arc=rear") == [4]
    play(session, "declare\ndo")
    assert needs(session, "fire range=1") == [4]


@pytest.mark.parametrize(
    ("motive", "barred"),
    [("foot", "~"), ("motorized", "~"), ("tracked", "T~"), ("wheeled", ":tT~"), ("hover", "tT")],
)
def test_terrain(motive, barred):
    for ground in ":tT~":
        unit = platoon(motive=motive) | at("A1", "e")
        session = battle(unit, at("K5", "w"), map=field(f".{ground}"))
        play(session, f"turn A\n{'refuse ' * (ground in barred)}do walk to B1")


@pytest.mark.parametrize(
    ("arms", "reach"),
    [
        ({}, 1),
        ({"primary": "Laser Rifle"}, 2),
        ({"secondary": "LRM Launcher", "secondaries": 1}, 1),
        ({"secondary": "LRM Launcher", "secondaries": 2}, 3),
        ({"primary": "Laser Rifle", "secondary": "Flamer", "secondaries": 2}, 1),
        ({"secondary": "AA Weapon", "secondaries": 2}, 2),
    ],
)
def test_range_is_the_secondary_s_only_where_a_squad_has_two(arms, reach):
    session = battle(platoon(**arms))
    play(session, "turn A")
    ranges = (reach, 2 * reach, 3 * reach, 3 * reach + 1)
    assert [needs(session, f"fire range={n}")[0] for n in ranges] == [4, 6, 8, "out of range"]


@pytest.mark.parametrize(
    ("arms", "living", "hitting", "amount"),
    [
        ({}, 28, 17, 9),  # 17 x 0.52 = 8.84
        ({"hp": 10}, 10, 6, 3),
        ({"primary": "Laser Rifle"}, 28, 17, 5),
        (MISSILES, 28, 17, 9),  # (5 x 0.52 + 2 x 0.57) / 7 = 0.534
        ({"secondary": "AA Weapon", "secondaries": 2}, 28, 17, 10),
    ],
)
def test_its_fire_is_a_cluster_roll_on_the_living(arms, living, hitting, amount):
    log = play(typed(platoon(**arms), CALM), "turn A\ndo fire range=1\nroll 6 6\nroll 3 4")
    assert f"{hitting} of {living} troopers hit, for {amount}." in log


def test_its_damage_lands_in_twos():
    session = typed(platoon(hp=16), tank())  # 10 hit, for 5.
    play(session, "turn A\ndo fire range=1\nroll 6 6\nroll 3 4\nroll 3 4\nroll 5 5\nroll 5 5\nend")
    play(session, "expect B armor.front 28\nexpect B armor.turret 22")


def test_the_last_trooper_needs_no_cluster_roll():
    session = typed(platoon(hp=1), tank())
    play(session, "turn A\ndo fire range=1\nroll 6 6\nroll 3 4\nexpect B armor.front 29")


def lost(attacker, action, rolls="", **stats):
    session = typed(attacker, platoon(**stats))
    play(session, f"turn A\ndo {action}\nroll 6 6\n{rolls}\nend")
    return 28 - who(session, "B").stats["hp"]


@pytest.mark.parametrize(
    ("weapon", "choice", "rolls", "foot", "mechanized"),
    [
        ("Medium Laser", "", "", 1, 2),
        ("Gauss Rifle", "", "", 2, 4),
        ("Medium Pulse Laser", "", "", 3, 6),
        ("Ultra AC/10", "shots=2", "", 3, 6),
        ("SRM 6", "", "", 3, 6),
        ("LRM 20", "", "", 4, 8),
        ("Machine Gun", "", "roll 3 4", 7, 4),
        ("Flamer", "", "roll 1 2 3 4", 10, 5),
        ("Plasma Rifle", "", "roll 1 1", 12, 12),
    ],
)
def test_troopers_lost_by_the_kind_of_weapon(weapon, choice, rolls, foot, mechanized):
    fire, a = f"fire range=3 {choice}", armed(weapon)
    assert lost(a, fire, rolls, terrain="light-woods") == foot
    assert lost(a, fire, rolls, terrain="light-woods", motive="tracked") == mechanized
    assert lost(a, fire, rolls) == 2 * foot


def test_cluster_ammo_counts_as_cluster():
    a = armed("LB 10-X AC", ammo={"LB 10-X AC Cluster lt": 10})
    assert lost(a, "fire cover=light-woods") == 2


def test_the_armor_divisor_comes_last_and_rounds_up():
    assert lost(armed("SRM 6"), "fire", armor_divisor=2) == 3
    assert lost(armed("SRM 6"), "fire cover=light-woods", armor_divisor=2) == 2


@pytest.mark.parametrize(("tonnage", "troopers"), [(20, 1), (95, 1), (100, 2)])
def test_a_kick_kills_a_tenth_of_its_damage(tonnage, troopers):
    assert lost({"tonnage": tonnage}, "kick", terrain="light-woods") == troopers


def test_infantry_fire_kills_its_damage_and_machine_guns_add_a_die():
    fire = "fire range=1 cover=light-woods"
    assert lost(platoon(), fire, "roll 3 4") == 9
    assert lost(platoon(), fire, "roll 3 4", motive="tracked") == 5
    assert lost(platoon(**GUNNERS), fire, "roll 3 4\nroll 4") == 13


@pytest.mark.parametrize(("ground", "troopers"), [(".", 2), (":", 1), ("t", 1)])
def test_on_a_map_only_a_clear_hex_doubles(ground, troopers):
    a = armed("Medium Laser") | at("A1", "e")
    session = typed(a, platoon() | at("C1", "w"), map=field(f"..{ground}"))
    play(session, f"turn A\ndo fire\nroll 6 6\nexpect B hp {28 - troopers}")


def test_with_dice_off_the_log_says_what_a_hit_does_and_the_table_states_troopers():
    session = battle(armed("LRM 20", "Machine Gun"), platoon())
    log = play(session, "turn A\ndo fire range=3\nhit 8\nexpect B hp 20")
    assert "kills 8 (20/5, doubled in the open)" in log
    assert "kills 2d6, doubled in the open" in log
    log = play(session, "end\nturn B\ndo fire range=1")
    assert "from 2 to 12: 3 3 5 6 6 6 6 8 8 10 10, in 2s" in log


def test_the_odds_are_the_true_means():
    session = battle(armed("Machine Gun", "Medium Laser"), platoon(hp=20))
    play(session, "turn A")
    gun, laser = odds(session, "fire range=1")
    # Twice 2d6, of which 22 and 24 are more than there are troopers.
    assert (gun.harm, laser.harm) == pytest.approx((33 / 36 * (14 - 8 / 36), 33 / 36 * 2))
    play(session, "end\nturn B")
    (rifles,) = odds(session, "fire range=1")
    assert rifles.harm == pytest.approx(33 / 36 * (3 * 3 + 5 * 3 + 6 * 20 + 8 * 7 + 10 * 3) / 36)


def test_it_is_out_with_its_last_trooper_and_a_repair_brings_it_up_to_strength():
    session = battle({}, platoon(hp=19))
    play(session, "damage B 19")
    assert who(session, "B").out
    play(session, "rest B repair\nexpect B hp 28")


def test_its_weapon_follows_an_edit():
    session = battle(platoon())
    play(session, 'set A primary "Laser Rifle"')
    assert [(w["name"], w["long"]) for w in who(session, "A").weapons] == [("Laser Rifle", 6)]


def test_squad_size_turns_the_full_rules_on_and_off():
    session = battle({"kind": "infantry", "weapons": ["Rifles"]})
    play(session, "set A squad_size 7\nturn A\nrefuse do run")
    assert [weapon["name"] for weapon in who(session, "A").weapons] == ["Auto-Rifle"]
    play(session, "set A squad_size 0\ndo run\ndo fire range=1\nhit 5")
    assert not who(session, "A").features


def test_one_strength_figure_is_as_it_was():
    session = typed(armed("Medium Laser"), {"kind": "infantry"})
    play(session, "turn A\ndo fire\nroll 6 6\nexpect B hp 16\nend\nturn B\ndo run")


def test_more_secondaries_than_troopers_is_a_mistake():
    with pytest.raises(RoundkeeperError, match="at most 7"):
        battle(platoon(secondary="Flamer", secondaries=8))


def test_a_feature_that_follows_from_its_kind_or_gear_is_not_added_or_dropped_alone():
    session = battle(platoon(), armed("LB 10-X AC"))
    for edit in ("A platoon drop", "B platoon add", "B lb-x-autocannon drop"):
        with pytest.raises(RoundkeeperError, match="follows from its kind and gear"):
            play(session, f"feature {edit}")
    play(session, "feature B stealth-armor add")
    assert [one.id for one in who(session, "B").features][1:] == ["stealth-armor", "ecm"]


def test_a_punch_that_the_gm_allows_kills_a_tenth_of_its_damage():
    session = typed({"tonnage": 100}, platoon(terrain="light-woods"))
    play(session, "turn A\nrefuse do punch\nforce do punch\nroll 6 6\nexpect B hp 27")


@pytest.mark.parametrize(
    ("arm", "amount"),
    [
        ("Machine Gun", 18),
        ("SRM Launcher", 16),
        ("LRM Launcher", 13),
        ("Flamer", 15),
        ("AA Weapon", 23),
    ],
)
def test_each_support_weapons_damage(arm, amount):
    session = typed(platoon(secondary=arm, secondaries=7), CALM)
    log = play(session, "turn A\ndo fire range=1\nroll 6 6\nroll 6 6")
    assert f"28 of 28 troopers hit, for {amount}." in log


def test_fire_cannot_reach_it_in_a_carrier():
    session = battle(armed("Medium Laser", "Small Laser"), tank(), platoon())
    play(session, "turn A\nend\nturn B\ndo open-hatch\nend\nturn C\ndo board at B\nend\nturn A")
    assert needs(session, "multiple-targets at B and C") == [4, "its target is aboard a carrier"]
    play(session, "refuse do fire at C because aboard\ndamage B deadly\ndo fire at C")
