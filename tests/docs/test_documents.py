"""The schemas and the manual's pages, held to what the app does."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import roundkeeper
from playing import ROOT, enemy, fight, play, player
from roundkeeper.cli import main
from roundkeeper.engine.formulas.calls import FUNCTIONS
from roundkeeper.engine.ruleset.rules import EVENTS
from roundkeeper.solo.campaign import terms


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text)


def faults(schema, text):
    validator = Draft7Validator(json.loads((ROOT / "schemas" / schema).read_bytes()))
    validator.check_schema(validator.schema)
    return [error.message for error in validator.iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("folder", sorted((ROOT / "rulesets").iterdir()), ids=lambda f: f.name)
def test_our_own_files_fit_the_schemas(folder):
    for file in [*folder.glob("*.toml"), *(ROOT / "saves").glob(f"{folder.name}-*.toml")]:
        text = file.read_text(encoding="utf-8")
        if file.name == "combatants.toml":
            text = f'ruleset = "{folder.name}"\n{text}'
        is_encounter = "[[combatant]]" in text
        assert faults("encounter.json" if is_encounter else "ruleset.json", text) == [], file


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        ("ruleset.json", "actions.x.cots = {}"),
        ("ruleset.json", 'order.first = "best"'),
        ("ruleset.json", 'actions.x.needs = [{ test = "hp" }]'),
        ("encounter.json", 'ruleset = "lancer"\ncombatant = [{ name = "A", ac = 3 }]'),
        ("encounter.json", 'ruleset = "neutral"\ncombatant = [{ name = "A", hp = "x" }]'),
        ("encounter.json", 'ruleset = "ours"\ndice = "sometimes"'),
    ],
)
def test_the_schemas_catch_a_mistake(schema, text):
    assert len(faults(schema, text)) == 1


def test_the_formulas_page_has_every_function_and_event():
    page = (ROOT / "docs" / "formulas.md").read_text(encoding="utf-8")

    def listed(heading):
        section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        return set(re.findall(r"`([\w-]+)", " ".join(re.findall(r"(?m)^\| (`.*?) \|", section))))

    for heading, package in (("Functions", ".engine."), ("In tactics", ".opponents.")):
        ours = {name for name, one in FUNCTIONS.items() if package in one.call.__module__}
        assert listed(heading) == ours
    assert listed("Events") == set(EVENTS)


def test_the_formulas_pages_limit(tmp_path):
    (path := tmp_path / "ours.toml").write_text(blocks("formulas.md")[0][1])
    script = """
        turn Ada
        damage Ada 5
        refuse do attack at Orc because has only 5 HP left
        effect Orc prone
        do attack at Orc
    """
    play(fight(path, player("Ada"), enemy("Orc")), script)


def test_the_features_pages_examples(tmp_path):
    (_, first), (_, ada), (_, thunderclap) = blocks("features.md")
    (path := tmp_path / "first.toml").write_text(first)
    (entry,) = tomllib.loads(ada)["combatant"]
    play(fight(path, entry, enemy("Orc")), "expect Ada hp 14\nexpect Ada speed 8")
    (path := tmp_path / "thunderclap.toml").write_text(thunderclap)
    script = """
        map 10x4
        place Ada A1
        place Orc B1
        place Imp C1
        place Rat D1
        dice typed
        turn Ada
        do attack at Orc
        roll 15
        roll 4
        choose Trip
        expect Orc has prone
        expect Imp hp 6
        expect Rat hp 10
    """
    foes = map(enemy, ("Orc", "Imp", "Rat"))
    play(fight(path, player("Ada", features=["Thunderclap"]), *foes), script)


def test_the_example_house_rule(tmp_path):
    (path := tmp_path / "ours.toml").write_text(text := blocks("rulesets.md")[0][1])
    assert faults("ruleset.json", text) == []
    script = "turn Ada\ndo use-object\ndo attack\nmiss\nreact Orc jeer\nexpect Ada has frightened"
    play(fight(path, player("Ada"), enemy("Orc")), script)


@pytest.mark.parametrize("game", ["fifth-edition", "three-action"])
def test_a_games_page_shows_a_combatant_that_can_play(game):
    (entry,) = tomllib.loads(blocks(f"{game}.md")[0][1])["combatant"]
    session = fight(game, entry | {"initiative": 9}, enemy("Orc"))
    play(session, f"turn {entry['name']}\ndo cast\nhit 3")
    assert session.fight.combatants[1].tally["taken"] == 3


def test_the_tutorial_as_a_reader_follows_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    statuses = []
    for kind, text in blocks("tutorial.md"):
        first, _, rest = text.partition("\n")
        if kind == "console":
            statuses.append(main(first.removeprefix("$ roundkeeper ").split()))
            assert "".join(capsys.readouterr()) == rest
        else:
            with open(first.removeprefix("# ").split(",")[0], "a", encoding="utf-8") as file:
                file.write(text)
    assert statuses == [0, 0, 1, 0]
    Path("rowdy.toml").write_text(Path("rowdy.toml").read_text().replace("breth", "breath"))
    session = fight(tmp_path / "rowdy.toml", player("Mab"), enemy("Bosun"))
    play(session, "turn Mab\ndo swing\nexpect Mab breath 2")


def test_the_python_page(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "saves", tmp_path / "saves")
    monkeypatch.chdir(tmp_path)
    ((_, code),) = blocks("python.md")
    exec(code, {})
    assert f"# {capsys.readouterr().out}" in code
    resumed = roundkeeper.load("alley.toml")
    assert resumed.state()["active"] == "Ada"
    with pytest.raises(roundkeeper.RoundkeeperError, match="prepared encounter"):
        resumed.save("saves/neutral-back-alley.toml")


def test_the_python_page_names_all_that_is_public():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    methods = [f"Fight.{name}" for name in vars(roundkeeper.Fight) if not name.startswith("_")]
    listed = set(re.findall(r"(?m)^\| `([\w.]+)", page))
    assert listed | {"Fight"} == {*roundkeeper.__all__, *methods, "__version__"}


def test_importing_the_package_loads_nothing_else():
    code = "import sys, roundkeeper; print([m for m in sys.modules if 'roundkeeper' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['roundkeeper']\n"


@pytest.mark.parametrize(
    ("page", "foe"),
    [("mwii-weapons.md", {"name": "Tollkeeper"}), ("mwii-vehicles.md", None)],
)
def test_an_mwii_pages_units_play_its_script(page, foe):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    written = [one for _, block in blocks(page) for one in tomllib.loads(block)["combatant"]]
    foe = foe or written[0] | {"name": "Mayfly"}
    written[0]["initiative"] = -5
    session = fight("mwii", *written, foe | {"side": "enemies", "initiative": 20})
    assert f"Fire at {foe['name']}" in play(
        session, re.search(r"(?ms)^```\n(turn .*?)^```", text)[1]
    )


@pytest.mark.parametrize(
    ("page", "name", "script"),
    [
        ("solo-reference.md", "roles.toml", "role Drone coward"),
        ("solo-reference.md", "oracle.toml", "ask nearly Is it so?\ndraw loot"),
        ("twists.md", "twists.toml", "twist quake\nexpect Ada has prone"),
    ],
)
def test_the_example_map_with_a_solo_file_of_ones_own(runs, home, page, name, script):
    first = {"roles.toml": "[coward]", "oracle.toml": "[odds]", "twists.toml": "[quake]"}[name]
    (text,) = [text for _, text in blocks(page) if text.startswith(first)]
    home.mkdir(exist_ok=True)
    (home / name).write_text(text, encoding="utf-8")
    Path("ford.toml").write_text(blocks("maps.md")[0][1], encoding="utf-8")
    runs("ford.toml", f"expect Drone hex J3\n{script}")


def test_the_example_terms_make_a_leaner_campaign(tmp_path):
    (text,) = [text for _, text in blocks("solo-reference.md") if text.startswith("pay =")]
    (tmp_path / "terms.toml").write_text(text, encoding="utf-8")
    read = terms.load("lancer", tmp_path)
    assert (read.pay["fair"], read.repairs["full"].cost) == (5, 12)
    assert terms.doubts(read, fight("lancer", player("Ada")).ref.rules) == []
