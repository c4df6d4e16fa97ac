"""The keys that each game's page tells a newcomer to press do what it says."""

import re

import pytest

from playing import ROOT, play
from roundkeeper.storage import saves
from ui.seat import EXAMPLES, GAMES, opened


def section(page, heading):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    return text.partition(f"\n## {heading}")[2].partition("\n##")[0]


def key_rows(text):
    cells = re.findall(r"(?m)^\| (`.*?) \|", text)
    return ["".join(re.findall("`(.*?)`", cell)).replace("⏎", "\n") for cell in cells]


@pytest.mark.parametrize("game", GAMES)
def test_the_first_keys_play_the_same_turn_as_the_script_beside_them(game):
    text = section(game, "Running a ")
    seat = opened(EXAMPLES[game], seed=1).type("".join(key_rows(text)))
    scripted = saves.open_fight(EXAMPLES[game], 1).session
    play(scripted, text.split("```")[1])
    assert seat.log == "\n".join(line.text for line in scripted.history.log())


def test_the_builders_keys():
    mech, npc, late = key_rows(section("lancer-builds", "On screen"))
    seat = opened(EXAMPLES["lancer"], seed=1).type(mech).type(npc)
    seat.run("expect Tortuga side players", "expect Tortuga grit 2", "expect Tortuga hull 2")
    seat.run("expect Warden side enemies", "expect Warden tier 2", "expect Warden structure 2")
    assert seat.who("Tortuga").weapon("Shotgun")
    seat.type(f"{late}lurch\n\n")
    assert [seat.who(f"Lurcher {n}").arrives for n in (1, 2, 3)] == [2, 2, 2]
