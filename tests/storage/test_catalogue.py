"""A ruleset's catalogue is read only as fights need it, and ours come from a cache."""

import shutil

import msgspec
import pytest

from playing import ROOT, enemy, fight, play, player, who
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.storage import cache, files, rulesets, saves

GEAR = """
[features.brand]
name = "Hot Brand"
[features.brand.actions.brand]
target = "enemy"
do = [{ apply = "branded", to = "target" }]

[features.brand.conditions.branded]
triggers = [{ on = "turn-end", do = [{ damage = "2" }, { apply = "scarred" }] }]
"""
MORE = """
[features.scar]
about = "A lasting mark."
support = "narrative"

[conditions.scarred]
changes = [{ stat = "speed", add = -2 }]
"""


@pytest.fixture
def game(tmp_path):
    for name, text in {
        "ruleset.toml": 'extends = "neutral"\ncatalogue = "gear"',
        "gear/irons.toml": GEAR,
        "gear/deep/scars.toml": MORE,
        "drafts/broken.toml": "not = = TOML",
    }.items():
        (path := tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "game"


def duel(game, *features):
    ada = player("Ada", initiative=2, features=list(features))
    session = fight(game, ada, enemy("Bo", initiative=1, hp=10, speed=6))
    play(session, "turn Ada")
    return session


def test_a_feature_reaches_the_conditions_of_any_file(game):
    session = duel(game, "Hot Brand")
    play(session, "do brand at Bo\nend\nturn Bo\nend")
    assert [who(session, "Bo").stats[id] for id in ("hp", "speed")] == [8, 4]


def test_a_fight_pays_for_no_condition_that_it_cannot_meet(game):
    duel(game, "brand")
    session = duel(game)
    assert "turn-end" not in session.ref.triggered
    assert not session.ref.upkept
    assert "branded" not in session.rules.file.conditions


@pytest.mark.parametrize("line", ["effect Bo branded", "feature Ada Hot Brand\ndo brand at Bo"])
def test_one_comes_into_a_fight_at_any_time_and_outlasts_a_save(game, tmp_path, line):
    session = duel(game)
    play(session, f"{line}\nadd Cy side=players\nremove Ada")
    (path := tmp_path / "save.toml").write_text(saves.dump(session.history))
    rulesets._loaded.clear()
    for one in (session, saves.open_fight(path).session):
        play(one, "turn Bo\nend")
        assert [who(one, "Bo").stats[id] for id in ("hp", "speed")] == [8, 4]


def test_an_edit_to_the_catalogue_is_seen(game):
    duel(game)
    (game / "gear/irons.toml").write_text(GEAR.replace('"2"', '"3 "'))
    play(session := duel(game, "brand"), "do brand at Bo\nend\nturn Bo\nend")
    assert who(session, "Bo").stats["hp"] == 7


def test_a_mistake_names_its_file(game):
    (game / "gear/deep/scars.toml").write_text(MORE.replace("speed", "sped"))
    with pytest.raises(BadFile, match=r"scars\.toml.*'sped'"):
        rulesets.load(game)
    (game / "ruleset.toml").write_text('extends = "neutral"\ncatalogue = "gaer"')
    with pytest.raises(BadFile, match="catalogue: unknown folder 'gaer'; did you mean 'gear'"):
        rulesets.load(game)


def test_without_the_key_no_folder_is_read(game):
    (game / "ruleset.toml").write_text('extends = "neutral"')
    assert "brand" not in rulesets.load(game).features


def test_house_rules_change_one_item_and_remove_another(tmp_path):
    (path := tmp_path / "house.toml").write_text(
        'extends = "lancer"\nremove = ["features.hunter-lock"]\n'
        'features.gyges-frame.changes = [{ stat = "speed", add = 3 }]'
    )
    build = {"frame": "Everest", "core_bonuses": ["Gyges Frame"], "systems": ["Hunter Lock"]}
    ada = who(fight(path, player("Ada", build=build)), "Ada")
    assert ada.stats["speed"] == 7
    assert "hunter-lock" not in [held.id for held in ada.features]
    assert rulesets.check(path).warnings == []


def test_a_launch_parses_no_ruleset_and_reads_only_its_own_features(monkeypatch):
    rulesets.named("lancer")
    rulesets._loaded.clear()
    monkeypatch.setattr(files.tomllib, "loads", None)
    session = fight("lancer", player("Ada", features=["hunter-lock"]))
    read = dict.items(session.rules.file.features)
    read = {id for id, one in read if not isinstance(one, msgspec.Raw)}
    assert read & session.rules.catalogue.features.keys() == {"hunter-lock"}


@pytest.fixture
def caches(tmp_path, monkeypatch):
    folders = [tmp_path / "first", tmp_path / "second"]
    monkeypatch.setattr(cache, "_folders", lambda: folders)
    return folders


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "rulesets").iterdir()))
def test_the_cache_gives_what_the_files_do(caches, name):
    parsed = rulesets.named(name)
    rulesets._loaded.clear()
    cached = rulesets.named(name)
    assert (caches[0] / f"{name}.json").is_file()
    assert repr(cached.file.features.keys()) == repr(parsed.file.features.keys())
    assert list(cached.file.features.values()) == list(parsed.file.features.values())
    assert repr(cached.file) == repr(parsed.file)


def test_the_cache_is_never_stale_and_its_loss_is_harmless(caches, tmp_path):
    source = tmp_path / "source"

    def read():
        return cache.kept("test", [source], str, source.read_text)

    source.write_text("one")
    assert read() == cache.kept("test", [source], str, None) == "one"
    source.write_text("two")
    assert read() == "two"
    kept = caches[0] / "test.json"
    kept.write_bytes(kept.read_bytes().replace(b'"two"', b'"six"'))
    assert read() == "two"
    shutil.rmtree(caches[0])
    for folder in caches:
        folder.write_text("A file is in the way.")
    assert read() == "two"
