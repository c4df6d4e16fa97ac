"""Stats that features change, and all that must keep them whole: saves, the party, the library."""
# ruff: noqa: E501 (TOML cannot break an inline table)

import json

import pytest

from playing import enemy, fight, play, who
from roundkeeper.engine import RoundkeeperError
from roundkeeper.engine.editing import enlist
from roundkeeper.storage import party, saves

PLATING = """
[formulas]
bloodied = "hp * 2 <= most('hp')"
[features.plating]
changes = [{ stat = "hp", add = 4 }, { stat = "defence", add = 5, most = 14 }, { stat = "wards", add = ["fire"] }]
[features.desperate]
changes = [{ stat = "speed", add = 2, when = "bloodied" }, { stat = "weapon.damage", becomes = "'2d6'", when = "bloodied" }]
[features.prayer]
uses = { day = 2, round = 1 }
actions.pray = { spends = true }
"""


def test_a_lost_feature_takes_its_bonus_with_it(ground):
    session = ground(PLATING, ["plating"])
    play(
        session,
        "expect Ada hp 14\nexpect Ada max.hp 14\nexpect Ada defence 14\nexpect Ada wards fire",
    )
    play(session, "damage Ada 2\nfeature Ada plating lose")
    play(
        session,
        'expect Ada hp 10\nexpect Ada max.hp 10\nexpect Ada defence 11\nexpect Ada wards ""',
    )
    play(
        session, "damage Ada 3\nfeature Ada plating restore\nexpect Ada hp 7\nexpect Ada max.hp 14"
    )


def test_losing_and_restoring_it_heals_nothing(ground):
    session = ground(PLATING, ["plating"])
    play(
        session,
        "damage Ada 3\nfeature Ada plating lose\nfeature Ada plating restore\nexpect Ada hp 10",
    )


def test_a_change_comes_and_goes_with_its_test(ground):
    session = ground(PLATING, ["desperate"])
    play(
        session,
        "expect Ada speed 6\ndamage Ada 5\nexpect Ada speed 8\nexpect Ada Weapon.damage 2d6",
    )
    play(
        session,
        "heal Ada 1\nexpect Ada speed 6\nexpect Ada Weapon.damage 1d6\nundo\nexpect Ada speed 8",
    )


def test_the_gm_sets_the_figure_as_it_is_shown(ground):
    session = ground(PLATING, ["desperate", "plating"])
    play(session, "damage Ada 9\nset Ada speed 3\nexpect Ada speed 3\nheal Ada\nexpect Ada speed 1")
    play(
        session,
        "set Ada defence 12\nexpect Ada defence 12\nset Ada defence 20\nexpect Ada defence 20",
    )
    play(session, "damage Ada 9\nset Ada Weapon.damage 1d4\nexpect Ada Weapon.damage 1d4")


@pytest.mark.parametrize("retyped", ["", "# Read the long way.\n"])
def test_a_save_does_not_count_a_change_twice(ground, tmp_path, retyped):
    own = {"name": "Fleet [/]", "changes": [{"stat": "speed", "add": 1}]}
    session = ground(PLATING, ["plating", "desperate", own])
    play(session, "damage Ada 8")
    (path := tmp_path / "save.toml").write_text(
        retyped + saves.dump(session.history), encoding="utf-8"
    )
    opened = saves.open_fight(path).session
    assert opened.history.log() == session.history.log()
    play(
        opened,
        "expect Ada hp 6\nexpect Ada max.hp 14\nexpect Ada speed 9\nundo\nexpect Ada speed 7",
    )


def test_a_save_outlives_a_feature_that_its_ruleset_has_lost(ground, tmp_path, cli):
    session = ground(PLATING, ["plating"])
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history), encoding="utf-8")
    ground("")
    ada = json.loads(cli("show", path, "--json").out)["combatants"][0]
    assert (ada["defence"], ada["max"]["hp"]) == (11, 10)
    assert [(one["name"], one["support"]) for one in ada["features"]] == [("Plating", "manual")]


def test_the_party_keeps_its_features_and_what_only_a_rest_returns(ground, tmp_path):
    session = ground(PLATING, ["plating", "prayer"])
    play(session, "damage Ada 1\ndo pray\nrefuse do pray because no uses left")
    party.keep(session.ref)
    later = fight(tmp_path / "ground.toml", enemy("Rat"), party=True)
    play(
        later,
        "expect Ada hp 13\nexpect Ada max.hp 14\nexpect Ada prayer 1\nexpect Ada prayer-round 1",
    )


def test_the_library_gets_it_as_it_was_written(ground):
    session = ground(PLATING, ["plating", "desperate"])
    play(session, "damage Ada 9\nfeature Ada plating lose")
    entry = enlist.fresh_template(session.rules, who(session, "Ada"))
    assert (entry["hp"], entry["speed"], entry["weapons"][0]["damage"]) == (10, 6, "1d6")
    assert entry["features"] == [{"id": "plating"}, {"id": "desperate"}]


def test_json_gives_each_features_support_and_its_counters(ground, tmp_path, cli):
    lore = {"name": "Lore", "support": "narrative"}
    session = ground(PLATING, ["prayer", lore, {"name": "Odd Gadget"}])
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history), encoding="utf-8")
    ada, bo, *_ = json.loads(cli("show", path, "--json").out)["combatants"]
    told = {one["name"]: one["support"] for one in ada["features"]}
    assert told == {"Prayer": "automatic", "Lore": "narrative", "Odd Gadget": "manual"}
    assert (ada["pools"]["prayer"], bo["features"]) == (2, [])


@pytest.mark.parametrize("stat", ["features", "owner", "holder", "summoned", "feature", "changed"])
def test_a_stat_that_had_one_of_our_new_names_first_keeps_it(ground, tmp_path, stat):
    rules = f'[stats.{stat}]\nname = "Old"\n[actions.boast]\nname = "Boast"\ndo = [{{ damage = "{{{stat}}}" }}]'
    session = ground(rules, bo={stat: 3})
    (path := tmp_path / "save.toml").write_text(
        "#\n" + saves.dump(session.history), encoding="utf-8"
    )
    play(saves.open_fight(path).session, "end\nturn Bo\ndo boast\nexpect Bo hp 7")


@pytest.mark.parametrize(
    ("formulas", "said"),
    [
        ('a = "b + 1"\nb = "a"', "go round in a circle"),
        (
            'a = "f0"\nf18 = "1"\n' + "".join(f'f{n} = "f{n + 1} + f{n + 1}"\n' for n in range(18)),
            "too long",
        ),
    ],
    ids=["circle", "doubling"],
)
def test_formulas_that_could_never_be_worked_out_are_refused(ground, formulas, said):
    with pytest.raises(RoundkeeperError, match=said):
        ground(f'[formulas]\n{formulas}\n[pools.move]\nsize = "a"')
