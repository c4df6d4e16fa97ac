"""A user's folder as each released format wrote it. Every later version must open all of it.

The files in released/ are never regenerated: if a test here fails, write a migration.
"""

import os
import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest

from playing import enemy, fight, offers, play, who
from roundkeeper.engine.editing import enlist
from roundkeeper.engine.runtime.referee import RUNNERS
from roundkeeper.solo import oracle
from roundkeeper.storage import library, rulesets, saves, settings

# How each save goes on from where it stopped.
GOES_ON = {
    # 9, less 1 armor, halved.
    "lancer": "react Ada brace\nexpect Ada hp 12\nexpect Ada heat 1\nexpect Drone has smoking",
    # A parry is 2 AP, an attack 3 and a block 1.
    "age-of-magic": "react Urla block\nexpect Cog ap 3\nexpect Urla ap 4",
    "mwii": "do run\nend\ndo walk\ndo fire at High\nmiss\nend\nexpect round 2",
    "solo": "expect Ada hex A2\ntable Drone\ndo move to D1\nexpect Drone move 3",
    "fifth-edition": "roll 1\nend\nturn Gob\nexpect Gob hp 9",
    "three-action": "expect Gob hp 14\ndo strike at Gob\nmiss\nexpect Gob has frightened",
    "neutral": "expect Gob hp 6\nturn Gob\nend\nexpect round 2",
}


@pytest.fixture(params=sorted(Path(__file__).with_name("released").iterdir()), ids=lambda p: p.name)
def folder(request, home):
    return Path(shutil.copytree(request.param, os.environ["ROUNDKEEPER_HOME"], dirs_exist_ok=True))


def holds(now, stored):
    """Whether all that was stored is still there. Later versions may add to it."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


@pytest.mark.parametrize("retyped", [False, True])
@pytest.mark.parametrize("name", GOES_ON)
def test_a_save_opens_whole_and_goes_on(folder, name, retyped):
    path = folder / "saves" / f"{name}.toml"
    text = path.read_text(encoding="utf-8")
    if retyped:
        path.write_text(f"# Touched, so that it is read the long way.\n{text}", encoding="utf-8")
    stored, session = tomllib.loads(text), saves.open_fight(path).session
    everyone = [enlist.entry_of(msgspec.to_builtins(one)) for one in session.fight.combatants]
    assert holds(everyone, stored["combatant"])
    assert session.history.position >= stored["history"]["position"]
    play(session, GOES_ON[name])


@pytest.mark.parametrize("name", GOES_ON)
def test_its_history_reaches_back_to_the_start(folder, name):
    session = saves.open_fight(folder / "saves" / f"{name}.toml").session
    end, steps = session.history.log(), 0
    while session.history.position > 1:
        play(session, "undo")
        steps += 1
    assert steps >= 3
    assert not any(one.turns_begun for one in session.fight.combatants)
    play(session, "redo\n" * steps)
    assert session.history.log() == end


def test_an_encounter_opens_with_its_house_rule_map_and_role(folder):
    session = saves.open_fight(folder / "encounters" / "ambush.toml").session
    play(session, "turn Ada\ndo scan at Imp\nexpect Ada quick 2\nexpect Imp hex D2")
    assert session.fight.map == [".t#.", "..~."]
    assert session.rules.file.roles[who(session, "Imp").role].caution == 2


def test_the_library_and_the_party_join_a_new_fight(folder):
    session = fight("lancer", enemy("Imp"), party=True)
    play(session, "expect Ada heat 1\nadd Picket\nturn Ada\ndo skirmish at Picket\nhit 1")
    assert "Picket flare" in offers(session)
    unit = library.load(library.find("mwii", "Lamplighter LMP-1"))
    play(fight("mwii", unit), "expect Lamplighter LMP-1 armor.ct 20")


def test_settings_and_oracle_tables_are_read(folder):
    chosen = settings.load()
    assert (chosen.theme, chosen.keys["undo"]) == ("light", ["u", "ctrl+z"])
    assert oracle.load().tables["loot"].rows[0].weight == 3


def test_every_step_that_a_save_may_hold_is_still_known(folder):
    for ruleset in rulesets.available().values():
        rulesets.load(ruleset)
    assert set((folder / "steps.txt").read_text(encoding="utf-8").split()) <= RUNNERS.keys()
