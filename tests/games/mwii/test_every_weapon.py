"""Each standard weapon, imported and fired, against figures kept apart from the ruleset."""

import csv
import math
import re
from pathlib import Path

import pytest

from games.mwii.units import armed, battle, needs, platoon, typed
from importers.mtf.units import unit
from playing import odds, play, who
from roundkeeper.engine.views import features
from roundkeeper.games.mwii import amounts
from roundkeeper.importers import mtf

LINES = Path(__file__).with_name("standard_weapons.txt").read_text("utf-8").splitlines()[1:]
ROWS = list(csv.DictReader(LINES, delimiter="|"))
UNFIRED = ("tag", "mg-array", "torpedo", "artillery", "inert", "ams")
WAYS = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
# Hits for 2 to 12, by size.
CLUSTERS = {
    2: [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2],
    3: [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3],
    4: [1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
    5: [1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5],
    6: [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6],
    7: [2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7],
    8: [2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8],
    9: [3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9],
    10: [3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10],
    11: [4, 4, 5, 7, 7, 7, 7, 9, 9, 11, 11],
    12: [4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12],
    13: [4, 4, 5, 8, 8, 8, 8, 11, 11, 13, 13],
    14: [5, 5, 6, 9, 9, 9, 9, 11, 11, 14, 14],
    15: [5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15],
    16: [5, 5, 7, 10, 10, 10, 10, 13, 13, 16, 16],
    17: [5, 5, 7, 10, 10, 10, 10, 14, 14, 17, 17],
    18: [6, 6, 8, 11, 11, 11, 11, 14, 14, 18, 18],
    19: [6, 6, 8, 11, 11, 11, 11, 15, 15, 19, 19],
    20: [6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20],
    21: [7, 7, 9, 13, 13, 13, 13, 17, 17, 21, 21],
    22: [7, 7, 9, 14, 14, 14, 14, 18, 18, 22, 22],
    23: [7, 7, 10, 15, 15, 15, 15, 19, 19, 23, 23],
    24: [8, 8, 10, 16, 16, 16, 16, 20, 20, 24, 24],
    25: [8, 8, 10, 16, 16, 16, 16, 21, 21, 25, 25],
    26: [9, 9, 11, 17, 17, 17, 17, 21, 21, 26, 26],
    27: [9, 9, 11, 17, 17, 17, 17, 22, 22, 27, 27],
    28: [9, 9, 11, 17, 17, 17, 17, 23, 23, 28, 28],
    29: [10, 10, 12, 18, 18, 18, 18, 23, 23, 29, 29],
    30: [10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30],
    40: [12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40],
}
WALL = {"tonnage": 100, "armor": {"ct": 99}, "sinks": 0}


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: row["slot"])


def carrier(row):
    """100 tons, with the weapon in its left torso and any ammo in its right."""
    size = int(row["slots"])
    slots = {"lt": [row["slot"]] * min(size, 12), "la": [row["slot"]] * (size - 12)}
    text = unit(sinks="10 Single", rt=[row["bin"] or "-Empty-"], **slots)
    found = mtf.unit_of(text.replace("Mass:50", "Mass:100"), battle().rules)
    assert all("never fired" in warning for warning in found.warnings)
    return {key: value for key, value in found.entry.items() if key != "name"} | {"sinks": 0}


def by_band(row, key, band):
    figures = row[key].split("/")
    return int(figures[min(band, len(figures) - 1)])


def salvo(row, distance, band):
    """The damage of each missile or of the shot, and the missiles."""
    each, rack = by_band(row, "damage", band), int(row["rack"] or 0) * (row["rule"] != "lbx")
    if distance <= by_band(row, "ranges", 0):
        each //= 2 if row["rule"] == "thunderbolt" else 1
        rack = math.ceil(rack / 2) if row["rule"] == "elrm" else rack
    return each, rack


def damage(row, distance, band, roll):
    each, rack = salvo(row, distance, band)
    roll += {"atm": 2, "hag": 2 - 2 * band}.get(row["rule"], 0)
    if rack and row["rule"] != "streak":
        return each * CLUSTERS[rack][max(2, min(12, roll)) - 2]
    return each * (rack or 1)


def places(row):
    """The nearest hex and the last of each band, with its band."""
    ends = [by_band(row, "ranges", n) for n in (1, 2, 3)]
    return [(n, sum(n > end for end in ends)) for n in dict.fromkeys([1, *ends])]


def twice(row):
    name, rule, dealt = row["slot"].lower(), row["rule"], by_band(row, "damage", 0)
    if "ppc" in rule or rule == "heavy-gauss" or row["shots"] == "one":
        return None
    cannon = re.search(r"ac\d|cannon/", name)
    if rule == "mg" or (cannon and dealt == 2):
        return 0
    gauss = rule in ("gauss", "silver-bullet") and dealt * int(row["rack"] or 1) >= 8
    heavy = re.search("large|blazer|plasma", name) or (cannon and dealt == 20) or gauss
    return 4 if heavy or row["group"] == "5" else 2


def troopers(row, distance, band):
    """Those lost in the open, if every die shows 2."""
    each, rack = salvo(row, distance, band)
    total, way = each * (rack or 1), row["vs_infantry"]
    if way == "plasma":
        return 2 * (14 if total else 6)
    if way[:1].isdigit():
        return 2 * 2 * int(way[0])
    return 2 * (
        math.ceil(total / (5 if way == "missile" else 10)) + {"cluster": 1, "pulse": 2}.get(way, 0)
    )


def test_the_whole_cluster_table():
    rules = battle().rules
    for size, hits in CLUSTERS.items():
        assert [amounts.missiles_hitting(rules, size, roll) for roll in range(2, 13)] == hits


@each([row for row in ROWS if row["rule"] not in UNFIRED])
def test_its_numbers_odds_damage_heat_and_ammo(row):
    session = typed(carrier(row), WALL, platoon())
    play(session, "turn A")
    least = by_band(row, "ranges", 0)
    for distance, band in places(row):
        number = 4 + 2 * band + by_band(row, "to_hit", band) + max(0, least - distance + 1)
        (shown,) = odds(session, f"fire at B range={distance}")
        chance = sum(WAYS[max(0, number - 2) :]) / 36
        mean = sum(n * damage(row, distance, band, roll) for roll, n in enumerate(WAYS, 2)) / 36
        assert shown.roll.startswith(f"{number}+" if chance else f"needs {number}")
        assert (shown.chance, shown.harm) == pytest.approx((chance, chance * mean))
    assert needs(session, f"fire at B range={distance + 1}") == ["out of range"]

    fire = f"fire at B range={distance}"
    play(session, "feature A targeting-computer add")
    assert needs(session, fire) == [number - bool(row["computer"])]
    play(session, f"undo\nplan {fire}")
    if twice(row) is None:
        play(session, f"refuse plan {fire}")
    else:
        again = number + twice(row)
        assert needs(session, fire) == [again if again < 13 else f"needs {again}"]

    log = play(session, "declare\ndo\ntotal 12")
    assert f"against {number}+" in log
    while session.fight.acts:
        log += play(session, "total 6" if session.question.dice.lone else "total 7")
    dealt = damage(row, distance, band, 7)
    size = int(row["group"] or 0) * (row["rule"] != "lbx") or dealt or 1
    lots = [min(size, dealt - start) for start in range(0, dealt, size)]
    assert [int(n) for n in re.findall(r"B's CT takes (\d+)", log)] == lots
    left = [int(row["shots"]) - 1] if row["bin"] else []
    assert list(who(session, "A").stats["ammo"].values()) == left
    play(session, f"dice off\nend\nturn B\nend\nturn C\nend\nexpect A heat {row['heat']}")

    play(session, "dice typed A\nrest A rearm\nturn A\npass")
    play(session, f"do fire at C range={distance}\ntotal 12")
    if session.fight.acts:
        play(session, "roll" + " 2" * int(str(session.question.dice)[0]))
    play(session, f"expect C hp {28 - troopers(row, distance, band)}")


@each([row for row in ROWS if row["bin"] or row["explodes"]])
def test_what_it_and_its_ammo_explode_for(row):
    session = battle(carrier(row))
    log = play(session, "damage A 1 lt slot")
    assert re.findall(r"explodes for (\d+)", log) == [row["explodes"]] * bool(row["explodes"])
    play(session, f"expect A pilot_hits {2 * bool(row['explodes'])}\nundo")
    if row["bin"]:
        blast = int(row["shots"]) * int(row["blast"])
        log = play(session, "damage A 1 rt slot")
        assert re.findall(r"explodes: .* = (\d+)", log) == [str(blast)] * bool(blast)


@each([row for row in ROWS if row["rule"] in UNFIRED])
def test_one_that_is_never_fired_is_manual_or_is_an_ams(row):
    session = battle(carrier(row), armed("SRM 2"))
    play(session, "turn A\nrefuse do fire\nend\nturn B\ndo fire\nhit 2 ct\nend")
    ams = row["rule"] == "ams"
    assert bool(features.manual(session.ref, who(session, "A"))) != ams
    play(session, f"expect A heat {int(row['heat']) * ams}")
