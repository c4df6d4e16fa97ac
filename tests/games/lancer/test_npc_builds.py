"""NPCs from a class: the GM's packs, ours, tiers, and what the form offers."""

import json

import pytest

from playing import enemy, fight, play, player, who
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.runtime.builders import BUILDERS
from roundkeeper.importers import compcon
from roundkeeper.storage import rulesets

STATS = {"hp": [12, 14, 16], "evade": [8, 9, 10], "speed": 4, "systems": [1, 2, 3]}
CLASS = {
    "id": "c",
    "name": "WARDEN",
    "role": "defender",
    "stats": STATS | {"size": [[0.5, 1], [1, 2], [2]]},
    "base_features": ["gun"],
    "optional_features": ["plate", "talk", "old", "sight"],
}
GUN = {
    "id": "gun",
    "name": "Gun",
    "type": "Weapon",
    "damage": [{"type": "kinetic", "damage": [4, 5, 6]}],
}
FEATURES = [
    GUN,
    {"id": "plate", "name": "Plate", "type": "Trait", "bonus": {"hp": "3/4/5", "size": 1}},
    {"id": "talk", "name": "Thick Skin", "type": "Trait", "effect": "It gains +5 HP."},
    {"id": "old", "name": "Old", "type": "Trait", "deprecated": True},
    {"id": "sight", "name": "Sight", "type": "System", "mod": "gun", "tags": [{"id": "tg_ap"}]},
    {"id": "frail", "name": "Frail", "type": "Trait", "override": {"hp": 1}},
    {"id": "legs", "name": "Legs", "type": "Trait", "replace": {"speed": 6}, "bonus": {"speed": 1}},
    {"id": "late", "name": "Late", "type": "Trait", "origin": {"name": "Warden", "base": False}},
    {"id": "torn", "name": "Torn", "type": "Weapon", "damage": 3},
]
TEMPLATES = [
    {"id": "t1", "name": "Grunt", "base_features": ["frail"], "prohibitTemplates": ["t2"]},
    {"id": "t2", "name": "Strider", "base_features": ["legs", "lost"]},
]


@pytest.fixture
def pack(tmp_path):
    (folder := tmp_path / "yard").mkdir()
    for name, items in (("classes", [CLASS]), ("features", FEATURES), ("templates", TEMPLATES)):
        (folder / f"npc_{name}.json").write_text(json.dumps(items))
    compcon.keep_pack(folder)


def built(script="", beside=None, **build):
    rex = enemy("Rex", build={"class": "Warden"} | build, **(beside or {}))
    session = fight("lancer", player("Ada"), rex)
    play(session, script)
    return who(session, "Rex")


def choices(**build):
    fields = BUILDERS["lancer.npc"].fields(rulesets.named("lancer"), build)
    return {field.key: {one.name: one for one in field.choices} for field in fields}


def test_only_the_class_is_needed():
    rex = built()
    assert (rex.kind, rex.stats["tier"], rex.stats["hp"], rex.role) == ("npc", 1, 15, "defender")


def test_a_rank_needs_no_pack_and_says_what_it_lacks():
    rex = built(tier=2, templates=["elite"], features=["smoke rack"])
    assert (rex.stats["elite"], rex.stats["activations"], rex.stats["hp"]) == (True, 2, 18)
    assert "needs its pack" in rex.stats["traits"]["Elite"]


def test_a_packs_class_wins_and_ours_can_still_be_named(pack):
    assert [built(**{"class": name}).stats["hp"] for name in ("warden", "c", "Warden (ours)")] == [
        12,
        12,
        15,
    ]


def test_one_built_from_ours_stays_ours_when_a_pack_arrives(request):
    session = fight("lancer", enemy("Rex", build={"class": "Warden"}))
    request.getfixturevalue("pack")
    play(session, "set Rex tier 2\nexpect Rex hp 18")


def test_bonuses_add_to_the_tiers_stats(pack):
    stats = built(tier=2, templates=["Strider"], features=["Plate"]).stats
    assert [stats[id] for id in ("hp", "evasion", "speed", "size", "structure")] == [18, 9, 7, 2, 1]


def test_an_override_is_final(pack):
    stats = built(templates=["Grunt"], features=["Plate"]).stats
    assert (stats["hp"], stats["grunt"]) == (1, True)


def test_a_stat_beside_the_build_is_final(pack):
    assert built(beside={"hp": 9}, features=["Plate"]).max["hp"] == 9


def test_the_stat_block_says_what_is_not_counted(pack):
    rex = built(templates=["Strider", "Grunt"], features=["Thick Skin", "Torn"])
    traits = rex.stats["traits"]
    assert "Thick Skin" in traits["Not counted in its stats"]
    assert {"lost", "Torn", "Clashing templates"} <= traits.keys()


def test_a_feature_may_add_to_another(pack):
    assert built(features=["Sight"]).weapons[0]["ap"]


def test_a_tier_changes_in_mid_fight_and_the_damage_stays(pack):
    rex = built("damage Rex 5\neffect Rex prone\nset Rex tier 3\nexpect Rex has prone")
    assert (rex.stats["hp"], rex.max["hp"], rex.weapons[0]["damage"]) == (11, 16, "6 kinetic")


def test_a_new_tier_reaches_our_features_rules():
    session = fight("lancer", player("Ada", hp=20), enemy("Rex", build={"class": "Bailiff"}))
    play(session, "set Rex tier 3\nforce turn Rex\ndo writ at Ada\nhit\nend")
    play(session, "turn Ada\ndo skirmish at Rex\nmiss\nexpect Ada heat 6")


def test_one_joins_in_mid_fight():
    session = fight("lancer", player("Ada"), enemy("Rex"))
    play(session, "turn Ada\nadd 2 Hound class=Lurcher tier=2 features=Hamstring")
    play(session, "expect Hound 2 hp 15")


@pytest.mark.parametrize(
    ("build", "said"),
    [
        ({"class": "Wardne"}, "did you mean 'Warden'"),
        ({"class": "Zzz"}, "once it is imported"),
        ({"class": 3}, "a name in quotes"),
        ({"tier": 4}, "tier"),
        ({"templates": ["Nemessis"]}, "did you mean 'Nemesis'"),
        ({"features": ["Smoke Rak"]}, "did you mean 'Smoke Rack'"),
        ({"teir": 2}, "did you mean 'tier'"),
    ],
)
def test_a_mistake_is_named(build, said):
    with pytest.raises(BadFile, match=said):
        built(**build)


def test_the_form_offers_a_classs_own_options_with_their_support(pack):
    offered = choices(**{"class": "Warden"})
    assert {"WARDEN", "Warden (ours)"} <= offered["class"].keys()
    assert {"Grunt", "Strider", "Nemesis", "Elite"} <= offered["templates"].keys()
    assert list(offered["features"]) == ["Plate", "Thick Skin", "Sight", "Late"]
    supports = [offered["features"][name].support for name in ("Plate", "Thick Skin")]
    assert supports == ["automatic", "manual"]


def test_the_form_gives_figures_at_the_tier_and_a_templates_options():
    offered = choices(**{"class": "Pangolin (ours)", "tier": 3, "templates": ["Nemesis (ours)"]})
    assert "takes 4 AP kinetic" in offered["features"]["Razor Edges"].about
    assert "Not Yet" in offered["features"]
    assert choices()["features"] == {}


def test_a_new_tier_does_not_mend_a_wreck():
    session = fight("lancer", player("Ada"), enemy("Rex", build={"class": "Flywheel"}))
    play(session, "damage Rex 30\nset Rex tier 3\nexpect Rex hp 0\nexpect Rex max.hp 23")
    assert who(session, "Rex").out


def test_every_misspelt_key_of_a_build_is_named():
    with pytest.raises(BadFile, match=r"(?s)'tier'.*'templates'"):
        fight("lancer", enemy("Rex", build={"class": "Warden", "teir": 2, "tempaltes": []}))
