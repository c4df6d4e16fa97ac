"""The ready-made builds are ones that a player could bring, by the core book's rules."""

from collections import Counter
from itertools import permutations

import pytest

from playing import ROOT, enemy, fight, play, player, who
from roundkeeper.games.lancer import stock
from roundkeeper.storage import files, saves

READY = files.read_toml(ROOT / "rulesets/lancer/combatants.toml")["combatant"]
MECHS = {one["name"]: one["build"] for one in READY if "frame" in one.get("build", {})}
# The core book lists its frames by maker.
LICENCES = [frame.licence for frame in stock.core()["frames"][1:]]
MAKERS = {name: ("IPS-N", "SSC", "HORUS", "HA")[n // 7] for n, name in enumerate(LICENCES)}
HOLDS = {
    "Aux/Aux": [["auxiliary"], ["auxiliary"] * 2],
    "Main": [["auxiliary"], ["main"]],
    "Flex": [["auxiliary"], ["auxiliary"] * 2, ["main"]],
    "Main/Aux": [["auxiliary"], ["auxiliary"] * 2, ["main"], ["auxiliary", "main"]],
    "Heavy": [["auxiliary"], ["main"], ["heavy"]],
}


def items(kind, names):
    return [stock.in_core(kind, name.partition(" on ")[0]) for name in names]


def test_there_are_two_or_more_at_each_level():
    levels = Counter(build.get("level", 0) for build in MECHS.values())
    assert all(levels[level] >= 2 for level in (0, 3, 6, 9))


@pytest.mark.parametrize("name", MECHS)
def test_it_is_legal(name):
    build = MECHS[name]
    level, frame = build.get("level", 0), stock.in_core("frames", build["frame"])
    assert sum(build["skills"].values()) == 2 + level
    assert sum(build["talents"].values()) == 3 + level
    mounts = [items("weapons", [one] if isinstance(one, str) else one) for one in build["weapons"]]
    sizes = [sorted(weapon.profiles[0]["size"] for weapon in mount) for mount in mounts]
    assert any(
        all(held in HOLDS[mount] for held, mount in zip(sizes, order, strict=True))
        for order in permutations(frame.mounts, len(sizes))
    )
    gear = [weapon for mount in mounts for weapon in mount]
    gear += items("systems", build["systems"]) + items("mods", build.get("mods", []))
    points = frame.sp + (level + 1) // 2 + build["skills"].get("systems", 0) // 2
    assert sum(item.sp for item in gear) <= points
    ranks = Counter()
    for item in (frame, *gear):
        ranks[item.licence] = max(ranks[item.licence], item.level)
    bonuses = Counter(one.licence for one in items("core_bonuses", build.get("core_bonuses", [])))
    assert bonuses.total() == level // 3
    # Each of a maker's core bonuses takes three of its licence ranks.
    by_maker = Counter(dict.fromkeys(MAKERS.values(), 0))
    for licence, maker in MAKERS.items():
        by_maker[maker] += ranks[licence]
    assert sum(max(n, 3 * bonuses[maker]) for maker, n in by_maker.items()) <= level


@pytest.mark.parametrize("name", MECHS)
def test_the_app_can_play_it(name):
    ours = player(name, build=MECHS[name], run_by="app")
    foe = enemy("Foe", kind="npc", hp=12, evasion=5, edef=5, heat_cap=0, run_by="app")
    foe["weapons"] = [{"name": "Popgun", "damage": "1 kinetic", "range": 10}]
    session = fight("lancer", ours, foe, dice="auto")
    play(session, "go")
    assert who(session, "Foe").out


def test_the_app_plays_the_example_to_its_end():
    session = saves.open_fight(ROOT / "saves/lancer-the-four-wells.toml", seed=1).session
    assert all(one.built for one in session.fight.combatants)
    play(session, "app side players\napp side enemies\ngo")
    assert session.fight.result
    assert any(one.count for one in session.fight.objectives)
