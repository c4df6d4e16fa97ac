"""The games' pages: their keys, scripts and files work, and their catalogues are current."""

import re
import runpy
import tomllib

import pytest

from playing import ROOT, enemy, fight, play, player
from roundkeeper.storage import saves

TOOL = runpy.run_path(str(ROOT / "tools" / "catalogues.py"))
GAMES = ("lancer", "mwii", "age-of-magic", "fifth-edition", "three-action")
PAGES = {
    path.stem: (game, path.read_text("utf-8"))
    for game in GAMES
    for path in sorted((ROOT / "docs").glob(f"{game}*.md"))
}
EXAMPLES = {
    tomllib.loads(path.read_text("utf-8"))["name"]: path for path in (ROOT / "saves").glob("*.toml")
}


def blocks(language, start=""):
    return [
        pytest.param(game, block, id=page)
        for page, (game, text) in PAGES.items()
        for kind, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text)
        if kind == language and block.startswith(start)
    ]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(("game", "script"), blocks("", "# In "))
def test_a_script_plays_in_the_example_that_it_names(game, script, seed):
    example = EXAMPLES[script.partition("\n")[0].removeprefix("# In ")]
    assert play(saves.open_fight(example, seed).session, script)


@pytest.mark.parametrize(("game", "text"), blocks("toml"))
def test_a_piece_of_toml_loads(game, text, tmp_path):
    data, ada = tomllib.loads(text), player("Ada")
    if "extends" in data or isinstance(data.get("features"), dict):
        (path := tmp_path / "ours.toml").write_text(
            text if "extends" in data else f'extends = "{game}"\n{text}', "utf-8"
        )
        session = fight(path, ada | {"features": list(data.get("features", []))})
    elif "build" in data:
        data["build"] |= {"frame": "Everest"}
        session = fight(game, ada | data)
    elif "features" in data:
        session = fight(game, ada | data)
    else:
        session = fight(data.pop("ruleset", game), *data.pop("combatant", [ada]), **data)
    assert session.fight.combatants


def test_the_npc_pages_script():
    script = re.search(r"(?ms)^```\n(add .*?)^```", PAGES["lancer-npcs"][1])[1]
    session = fight("lancer", player("Ada"), enemy("Drone"))
    play(session, f"{script}expect Hound 1 tier 3\nexpect Hound 2 tier 2")


def test_the_catalogues_are_current():
    for path, text in TOOL["pages"]().items():
        current = path.read_text("utf-8") == text
        assert current, "run python tools/catalogues.py"
