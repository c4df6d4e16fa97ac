"""The guides' tables of keys to press, pressed."""

import re

from playing import ROOT
from ui.seat import EXAMPLES, SOLO, opened, start_screen

NAMED = {"⏎": "enter", "esc": "escape", "space": "space", "tab": "tab"}


def follow(seat, page):
    """Presses each row of the page's first such table, and then yields its words."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    table = text.split("| Press | What happens |\n")[1].split("\n\n")[0]
    for keys, words in re.findall(r"(?m)^\| (`.*?`) \| (.*) \|$", table):
        if keys == "`q`":
            return
        for key in re.findall(r"`(.*?)`", keys):
            seat.press(NAMED[key]) if key in NAMED else seat.type(key)
        yield words


def test_the_first_fight_goes_as_it_says():
    seat, drone = opened(EXAMPLES["lancer"], seed=1), []
    for words in follow(seat, "start.md"):
        assert seat.said.startswith("✗") == ("refuses" in words), words
        drone.append(seat.who("Drone 1").stats["hp"])
    assert "Drone 1: Skirmish at Ada" in seat.log
    assert drone[-3:] == [12 - 5, 12 - 5 - 3, 12 - 5]


def test_the_gms_set_up_goes_as_it_says():
    seat = start_screen()
    list(follow(seat, "gm.md"))
    fight = seat.session.fight
    names = [who.name for who in fight.combatants]
    assert names == ["Ada", "Bo", "Picket Drone 1", "Picket Drone 2", "Warlord"]
    assert fight.dice == "players"


def test_the_first_solo_fight_goes_as_it_says():
    seat, logs = opened(SOLO["lancer"], (100, 32), seed=1), []
    for words in follow(seat, "solo.md"):
        assert not seat.said.startswith("✗"), words
        assert ("Meanwhile" in seat.text) or "recap" not in words
        logs.append(seat.log)
    assert "Juno: Move to" in seat.log
    assert "Juno: Skirmish at Raker" in seat.log
    assert logs[-1] == logs[-3] != logs[-2]
