import os
from pathlib import Path

import msgspec
import pytest

from playing import ROOT, enemy, fight, odds, play, player, who
from roundkeeper.engine.base.errors import BadFile
from roundkeeper.engine.grid import hexes
from roundkeeper.engine.maps import board, hazards
from roundkeeper.engine.state import commands as c
from roundkeeper.solo import oracle, twists
from roundkeeper.storage import party, saves

SOLO = sorted((ROOT / "saves").glob("*-solo-*.toml"))
GAMES = ["lancer", "age-of-magic", "mwii"]
OPEN = {"size": "12x7"}
RIFLE = {"name": "Rifle", "damage": "3 kinetic", "range": 10}
FIRE = {
    "name": "Fire",
    "text": "Fire at {hex}.",
    "hex": "E3",
    "lasts": 3,
    "strikes": ["entering", "round-end"],
    "danger": 4,
    "do": [{"damage": "4", "type": "energy"}],
}
ROUND = "turn Ada\nend\nturn Orc\nend\n"


def duel(*twist, ada="A3", orc="J3", **top):
    one = player("Ada", hp=20, hex=ada, weapons=[RIFLE])
    other = enemy("Orc", hp=20, hex=orc, weapons=[RIFLE])
    return fight("lancer", one, other, map=OPEN, twist=list(twist), **{"dice": "auto"} | top)


def own(name, text):
    home = Path(os.environ["ROUNDKEEPER_HOME"])
    home.mkdir(parents=True, exist_ok=True)
    (home / name).write_text(text, encoding="utf-8-sig")


def test_a_twist_is_unseen_until_its_round_and_then_happens_by_itself():
    session = duel(FIRE | {"round": 2})
    assert not session.fight.zones
    assert "Fire" not in "".join(line.text for line in session.history.log())
    assert "Round 2\nFire at E3." in play(session, ROUND)


def test_fire_burns_on_entering_and_as_the_round_ends():
    session = duel(FIRE)
    play(session, "turn Ada\ndo move to E3\nexpect Ada hp 16\nend\nturn Orc\nend\nexpect Ada hp 12")


def test_opening_an_edited_save_is_not_entering_the_fire_again(tmp_path):
    session = duel(FIRE)
    play(session, "turn Ada\ndo move to E3\nexpect Ada hp 16")
    (copy := tmp_path / "save.toml").write_text("# edited\n" + saves.dump(session.history))
    reopened = saves.open_fight(copy).session
    play(reopened, "expect Ada hp 16")
    assert reopened.history.log() == session.history.log()


def test_a_move_goes_round_a_fire_if_it_can_and_through_it_if_it_must():
    play(duel(FIRE, ada="D3"), "turn Ada\ndo move to F3\nexpect Ada hp 20")
    play(duel(FIRE, ada="C3"), "turn Ada\ndo move to G3\nexpect Ada hp 16")


def test_fire_spreads_gives_a_round_to_get_out_and_burns_the_brush_away():
    session = duel(FIRE | {"spreads": 1, "over": ["open", "t"], "leaves": {"t": "open"}}, ada="D3")
    play(session, f"paint t F3\npaint water E2\n{ROUND}expect Ada hp 20")
    assert sorted(session.fight.zones[0].area.hexes) == ["D2", "D3", "D4", "E3", "E4", "F3"]
    play(session, f"{ROUND}expect Ada hp 16\n{ROUND}expect Ada hp 12\n{ROUND}expect Ada hp 12")
    assert not session.fight.zones and not session.fight.twists
    assert "t" not in "".join(session.fight.map)


def test_a_charge_spares_whoever_has_left_and_waits_a_round_if_it_comes_late():
    session = duel(ada="A3", orc="B3")
    assert "As round 1 ends" in play(session, "twist favour\nundo")
    assert "as round 2 ends" in play(session, "turn Ada\nend\ntwist charge")
    play(session, "turn Orc\nend\nexpect Ada hp 20\nexpect Orc hp 20\nplace Ada L7")
    assert "Charge catches Orc." in play(session, f"{ROUND}expect Ada hp 20")
    assert 8 <= who(session, "Orc").stats["hp"] <= 18


def test_with_no_map_any_move_gets_clear():
    charge = {"text": "Run!", "who": "everyone", "lasts": 1, "strikes": ["end"], "danger": 4}
    charge["do"] = FIRE["do"]
    session = fight(
        "lancer", player("Ada", hp=20), enemy("Orc", hp=20), twist=[charge], dice="auto"
    )
    play(session, "turn Ada\ndo move\nend\nturn Orc\nend\nexpect Ada hp 20\nexpect Orc hp 16")


@pytest.mark.parametrize(
    ("game", "twist", "weapon", "attack", "says"),
    [
        ("lancer", "smoke", RIFLE, "skirmish at Orc range=8", "Soft cover +1"),
        ("lancer", "dusk", RIFLE, "skirmish at Orc range=8", "Gloom +1"),
        ("mwii", "smoke", "PPC", "fire at Orc range=8", "Smoke +2"),
        ("mwii", "dusk", "PPC", "fire at Orc range=8", "Gloom +1"),
        ("age-of-magic", "smoke", "Bow", "snapshot-fire at Orc range=8", "Smoke -3"),
        ("age-of-magic", "dusk", "Bow", "snapshot-fire at Orc range=8", "Gloom -2"),
    ],
)
def test_smoke_and_gloom_make_shots_harder_until_ended(game, twist, weapon, attack, says):
    session = fight(game, player("Ada", weapons=[weapon]), enemy("Orc"), dice="auto")
    session.send(c.StartTurn(who(session, "Ada").id), force=True)
    clear = odds(session, attack)
    play(session, f"twist {twist}")
    assert says in str(odds(session, attack))
    party.keep(session.ref)
    assert "Gloom" not in (kept := str(party.members(game))) and "Smoke" not in kept
    play(session, f"zone end {says.split()[0].replace('Soft', 'Smoke')}")
    assert odds(session, attack) == clear


def test_help_does_not_stay_with_the_party():
    session = duel()
    assert "Joining players" in play(session, "damage Ada 9\ntwist help")
    assert party.keep(session.ref) == ["Ada"]


def test_help_comes_to_the_side_that_has_lost_more():
    session = duel()
    play(session, "damage Orc 9\ntwist help")
    assert (who(session, "Relief drone").side, who(session, "Relief drone").run_by) == (
        "enemies",
        "app",
    )


@pytest.mark.parametrize("path", SOLO, ids=lambda path: path.stem)
def test_each_of_ours_acts_is_undone_in_one_step_and_survives_a_save(path, tmp_path):
    session = saves.open_fight(path, 1).session
    before = msgspec.json.encode(session.fight)
    for id in twists.load():
        play(session, f"twist {id}")
        said = [line.text for line in session.history.log() if line.kind == "twist"]
        assert len(said) == 1 and "{" not in said[0], id
        for edit in ("", "# edited\n"):
            (copy := tmp_path / "save.toml").write_text(edit + saves.dump(session.history))
            reopened = saves.open_fight(copy).session.fight
            assert (reopened.twists, reopened.zones) == (session.fight.twists, session.fight.zones)
            for one, other in zip(reopened.combatants, session.fight.combatants, strict=True):
                assert (one.stats, one.features) == (other.stats, other.features), id
        play(session, "undo")
        assert msgspec.json.encode(session.fight) == before, id


def test_where_a_twist_cannot_act_it_stays_as_words():
    session = fight("neutral", player("Ada"), enemy("Orc"))
    assert play(session, "twist fire") == "Hazard: fire spreads a hex each round."
    assert not session.fight.zones


def test_the_oracles_draws_act():
    session = duel()
    play(session, "draw hazard\n" * 6)
    assert session.fight.zones


@pytest.mark.parametrize("path", SOLO, ids=lambda path: path.stem)
def test_a_missions_twist_repeats_names_nobody_and_keeps_the_limit(path):
    session = saves.open_fight(path, 1).session
    made = [twists.for_mission(session.rules, session.fight, seed, 3) for seed in range(30)]
    assert made[7] == twists.for_mission(session.rules, session.fight, 7, 3)
    assert len({one.get("name") for one in made}) > 5
    assert all(one["round"] == 3 and "time_left" not in one for one in made)
    assert not any(one.name in str(made) for one in session.fight.combatants)


def test_fire_is_never_set_where_it_would_shut_the_only_gate():
    rows = "\n".join(".......#......." if n != 4 else "." * 15 for n in range(9))
    for seed in range(8):
        session = fight("lancer", player("Ada"), enemy("Orc"), map={"terrain": rows}, seed=seed)
        play(session, "twist fire")
        assert hexes.distance(hexes.named(session.fight.zones[0].area.hex), hexes.named("H5")) > 2


@pytest.mark.parametrize("game", GAMES)
def test_an_opponent_leaves_a_hazard_and_goes_round_it(game):
    do = {"do": [{"say": "{me} is burnt."}], "within": 1}
    weapons = {"lancer": [RIFLE | {"range": 1}], "mwii": ["Small Laser"]}.get(game, ["Axe"])
    for start in ("G4", "J4"):
        orc = enemy("Orc", hex=start, facing="w", run_by="app", weapons=weapons)
        ada = player("Ada", hex="A4", run_by="app", weapons=weapons, role="defender")
        session = fight(game, ada, orc, map=OPEN, twist=[FIRE | do | {"hex": "G4"}], dice="auto")
        while session.fight.round < 3 and not session.fight.result:
            play(session, "step")
        assert "is burnt" not in " ".join(line.text for line in session.history.log())
        assert who(session, "Orc").hex != start
        assert not board.caught(session.ref, set(hazards.dangers(session.ref)))


def test_a_users_twist_joins_its_table_and_a_released_table_stays_as_words():
    own("oracle.toml", '[tables.hazard]\nentries = ["bees."]')
    session = duel()
    assert {play(session, "draw hazard") for _ in range(5)} == {"Hazard: bees."}
    own(
        "twists.toml",
        """
        [quake]
        about = "The ground shakes."
        table = "weather"
        any = { who = "everyone", do = [{ apply = "prone" }] }
        """,
    )
    play(session, "draw weather\nexpect Ada has prone\nexpect Orc has prone")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ('who = "everyone", do = [{ apply = "proen" }]', "quake: .*did you mean 'prone'"),
        ('do = [{ apply = "prone" }]', "quake: do needs someone to catch"),
        ("last = 2", "quake.*did you mean 'lasts'"),
    ],
)
def test_a_mistake_in_a_users_twist_is_named(keys, says):
    own("twists.toml", f'[quake]\nabout = "It shakes."\nany = {{ {keys} }}')
    with pytest.raises(BadFile, match=says):
        oracle.bring(oracle.load(), duel().ref, "quake")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"hex": "Z9"}, "twist 1: Z9 is off the map"),
        ({"terrain": "lava"}, "twist 1: .*terrain"),
        ({"round": 0}, "twist 1: round"),
        ({"lasts": 0}, "twist 1: strikes needs time"),
        ({"when": "hpp > 1"}, "twist 1: when.*hp"),
        ({"rules": {"modifiers": [{"rolls": ["atack"], "value": 1}]}}, "twist 1: rules.*attack"),
    ],
)
def test_a_mistake_in_an_encounters_twist_is_named(keys, says):
    with pytest.raises(BadFile, match=says):
        duel(FIRE | keys)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("lancer", {"weapons": [RIFLE]}),
        ("lancer", {"weapons": [RIFLE | {"range": 2}], "speed": 2}),
        ("mwii", {"weapons": ["PPC"]}),
        ("mwii", {"kind": "infantry", "crew": 21, "weapons": ["Rifles"], "walk": 2}),
        ("age-of-magic", {"weapons": ["Bow"]}),
    ],
)
def test_an_opponent_gives_up_a_good_place_that_is_about_to_blow(game, keys):
    charge = {"text": "Run!", "hex": "J4", "within": 1, "lasts": 1, "strikes": ["end"], "danger": 7}
    orc = enemy("Orc", hex="J4", facing="w", run_by="app", role="artillery", **keys)
    rows = "\n".join(["." * 14] * 3 + [".........t...."] + ["." * 14] * 3)
    ada = player("Ada", hex="B4", run_by="app")
    session = fight(game, ada, orc, map={"terrain": rows}, twist=[charge], dice="auto")
    while session.fight.round < 2:
        play(session, "step")
    assert "catches nobody" in " ".join(line.text for line in session.history.log())


@pytest.mark.parametrize("edit", ["map off", "map 4x4 seed 1"])
def test_a_fire_burns_out_though_its_hexes_have_gone(edit):
    session = duel(FIRE | {"lasts": 1, "leaves": {"t": "open"}})
    play(session, f"{edit}\n{ROUND}")
    assert session.fight.round == 2 and not session.fight.zones


@pytest.mark.parametrize("edit", ["map off", "map 3x2", "remove Orc", "zone end Fire"])
def test_twists_outlast_any_change_to_the_scene(edit):
    burning = FIRE | {"spreads": 1, "lasts": 2, "leaves": {"open": "difficult"}}
    session = duel(burning, burning | {"round": 2})
    play(session, edit)
    while session.fight.round < 5:
        play(session, "next")
    assert not session.fight.zones and not session.fight.twists
