"""The rulesets that are TOML alone, played whole."""

import tomllib

import pytest

from playing import ROOT, enemy, fight, play, player
from roundkeeper.storage import saves

GAMES = ["fifth-edition", "three-action", "neutral"]


@pytest.mark.parametrize("game", GAMES)
def test_it_has_no_python(game):
    for file in (ROOT / "rulesets" / game).iterdir():
        assert "procedures" not in tomllib.loads(file.read_text(encoding="utf-8"))


@pytest.mark.parametrize("on_map", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_opponents_fight_its_example_to_the_end(game, on_map):
    session = saves.open_fight(next((ROOT / "saves").glob(f"{game}-*.toml")), seed=4).session
    lay = "map off" if not on_map else "" if session.fight.map else "map 12x8"
    log = play(session, f"{lay}\napp side players\napp side enemies\ngo")
    assert len(session.fight.winners) == 1 and "nobody is left fighting" in log
    assert session.fight.round < 20


def test_the_plain_tracker():
    play(
        fight("neutral", player("Ada", initiative=3), enemy("Orc", initiative=9)),
        """
        refuse turn Ada
        turn Orc
        do attack
        hit 4
        expect Ada hp 6
        effect Ada on fire until end-of-next-turn
        end
        turn Ada
        end
        expect Ada lacks on fire
        expect round 2
        damage Orc 10
        expect winner players
        """,
    )
