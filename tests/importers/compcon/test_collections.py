"""Files that hold several things, and NPC exports that were once misread."""

import copy
import json
import random
import shutil
import time
import tomllib
import zipfile
from pathlib import Path

import pytest

from importers.compcon.test_files import places_in
from playing import enemy, fight, play, player, who
from roundkeeper.cli import main
from roundkeeper.importers import compcon
from roundkeeper.importers.batch import Batch
from roundkeeper.importers.compcon import exports, packs, shapes
from roundkeeper.storage import library, places, saves

FILES = Path(__file__).with_name("files")


def sample(name):
    return json.loads((FILES / name).read_text())


PICKET, PICKET_B = sample("many-npcs.json")["data"]
SKULL = sample("many-pilots.json")["data"][0]
CLASS, CARBINE = PICKET["class"]["data"], PICKET["features"][0]["data"]
PACK = {
    "manifest": {"name": "Gate Guards", "version": "2"},
    "active": True,
    "data": {"npcClasses": [CLASS], "npcFeatures": [CARBINE]},
}
V2 = {
    "id": "n1",
    "name": "Old Hand",
    "class": CLASS["id"],
    "tier": 2,
    "stats": {"hp": 14, "evade": 9},
    "items": [{"itemID": CARBINE["id"], "tier": 2}],
}


@pytest.fixture
def run(capsys, tmp_path):
    """Import a sample or some data. Gives the combatants by name, the warnings and the status."""

    def imported(given, suffix=".json"):
        path = FILES / given if isinstance(given, str) else tmp_path / f"given{suffix}"
        if not isinstance(given, str):
            path.write_bytes(given if isinstance(given, bytes) else json.dumps(given).encode())
        status = main(["import", str(path), "--json"])
        out, err = capsys.readouterr()
        return {one["name"]: one for one in json.loads(out)}, err, status

    return imported


def kept():
    return [one.name for one in library.listing("lancer") if not one.bundled]


def joined(name, script=""):
    entry = library.load(library.find("lancer", name)) | {"side": "enemies"}
    session = fight("lancer", player("Ada", hp=30), entry)
    play(session, script)
    return session


def encounter(name):
    return tomllib.loads((places.home() / "encounters" / f"{name}.toml").read_text())


def test_edited_stats_are_the_base_for_bonuses(run):
    (npc,) = run("npc-edited.json")[0].values()
    assert (npc["hp"], npc["evasion"]) == (30, 12)


def test_an_unnamed_npc_is_named_as_comp_con_shows_it(run):
    assert list(run("npc-unnamed.json")[0]) == ["T2 Leader Picket Mech"]


@pytest.mark.parametrize("value", ["5/6/7", "+5/6/7", "{5/6/7}", [5, 6, 7], [5, 6], "+5/+6/+7"])
def test_a_tiered_bonus_is_never_a_division(run, value):
    npc = sample("npc-tiered-bonus.json")
    npc["features"][-1]["data"]["bonuses"][0]["val"] = value
    assert run(npc)[0]["Plated"]["hp"] == 20


def test_reliable_comes_from_the_damage(run):
    assert run("npc-tiered-reliable.json")[0]["Steady"]["weapons"][0]["reliable"] == 3


def test_custom_names_are_used_and_the_usual_ones_kept_in_view(run):
    npc = run("npc-custom-names.json")[0]["Custom"]
    assert (npc["weapons"][0]["name"], npc["weapons"][0]["tags"]) == ("Old Faithful", ["Carbine"])
    assert npc["features"][0]["about"].startswith("Sidestep.")
    joined("Custom", "react Custom slip-away")


@pytest.mark.parametrize("tag", [{}, None, "", {"id": ""}, {"id": 3}, []])
def test_an_empty_tag_costs_only_itself(run, tag):
    npc = sample("npc-empty-tag.json")
    npc["features"][0]["data"]["tags"] = [tag, {"id": "tg_ap"}]
    found, warnings, _ = run(npc)
    (carbine,) = found["Tagless"]["weapons"]
    assert (carbine["damage"], carbine["ap"], warnings) == ("5 kinetic", True, "")


def test_an_own_reaction_keeps_a_name_that_npcs_have_no_use_for(run):
    run("npc-own-brace.json")
    session = joined("Bulwark", "react Bulwark brace")
    assert [action.name for action in who(session, "Bulwark").actions] == ["Brace"]


def test_an_own_action_never_hides_one_that_npcs_have(run):
    npc = sample("npc-own-brace.json")
    npc["features"][1]["data"]["name"] = "Overwatch"
    run(npc)
    assert [action.name for action in who(joined("Bulwark"), "Bulwark").actions] == ["Overwatch 2"]


def test_an_imported_npc_changes_tier_and_keeps_its_edits_and_damage(run):
    run("npc-edited.json")
    session = joined("Edited", "damage Edited 4\nset Edited tier 3")
    npc = who(session, "Edited")
    assert (npc.stats["hp"], npc.max["hp"], npc.stats["evasion"]) == (28, 32, 13)
    assert (npc.weapons[0]["damage"], npc.weapons[0]["attack_bonus"]) == ("6 kinetic", 3)


def test_a_collection_of_npcs(run):
    found, warnings, status = run("many-npcs.json")
    assert {name: one["hp"] for name, one in found.items()} == {"Picket A": 12, "Picket B": 16}
    assert (warnings, status, kept()) == ("", 0, ["Picket A", "Picket B"])


@pytest.mark.parametrize("name", ["many-pilots.json", "many-group.json"])
def test_pilots_together(run, name):
    assert list(run(name)[0]) == ["Skull", "Anvil"]


def test_a_bad_item_costs_only_itself_and_is_named(run):
    bad = [
        {"npcType": "doodad", "name": "Crate"},
        PICKET | {"id": "x", "name": "Torn", "features": 3},
        SKULL | {"id": "y", "callsign": "Walker", "mechs": []},
        7,
    ]
    found, warnings, status = run({"type": "npc_collection", "data": [*bad, PICKET_B]})
    assert (list(found), status) == (["Picket B"], 0)
    assert [
        f"{name} is left out" in warnings for name in ("Crate", "Torn", "Walker", "item 4")
    ] == [True] * 4


def test_a_file_with_only_bad_items_is_refused(run):
    _, warnings, status = run({"data": [{"npcType": "eidolon", "name": "Veil"}]})
    assert (status, "Veil is left out" in warnings, kept()) == (1, True, [])


def test_namesakes_with_no_ids_are_both_kept(run):
    twin = {key: value for key, value in PICKET.items() if key != "id"}
    assert list(run([twin, twin])[0]) == ["Picket A", "Picket A 2"]


def test_a_backup_leaves_out_what_was_deleted(run):
    assert list(run("many-backup.compcon")[0]) == ["Skull", "Picket A"]


def v2_backup(**more):
    parts = {"pilots_v2": [SKULL], "npcs_v2": [V2, V2 | {"id": "n2", "isDeleted": True}]}
    parts |= {"extra_content": [PACK], "missions_v2": None} | more
    return [{"filename": f"{k}.json", "data": v and json.dumps(v)} for k, v in parts.items()]


def v3_backup(**more):
    parts = {"npcs": [V2], "content": [PACK]} | more
    listed = [{"collection": name, "items": items} for name, items in parts.items()]
    return {"EXPORT_TYPE": "Save COMP/CON Archive", "data": json.dumps({"data": listed})}


@pytest.mark.parametrize("backup", [v2_backup(), v3_backup()], ids=["v2", "v3"])
def test_a_backups_packs_serve_its_npcs_and_later_builds(run, backup):
    found, warnings, _ = run(backup, ".compcon")
    assert (found["Old Hand"]["weapons"][0]["damage"], warnings) == ("5 kinetic", "")
    session = fight("lancer", enemy("Rex", build={"class": "Picket", "tier": 3}))
    assert who(session, "Rex").stats["hp"] == 16


def test_a_pack_that_is_switched_off_is_used_but_not_kept(run):
    found, _, _ = run(v3_backup(content=[PACK | {"active": False}]), ".compcon")
    assert found["Old Hand"]["weapons"][0]["name"] == "Carbine"
    assert not (places.home() / "packs").exists()


def test_a_broken_part_of_a_backup_costs_only_itself(run):
    backup = v2_backup(extra_content=[{"manifest": {"name": "Torn"}}, PACK])
    backup[0]["data"] = "[{"
    found, warnings, status = run(backup, ".compcon")
    assert (list(found), status) == (["Old Hand"], 0)
    assert "the pack Torn is left out" in warnings
    assert "pilots_v2.json is left out" in warnings


def test_an_encounter_keeps_its_sides_reinforcements_and_sitrep(run):
    found, warnings, _ = run("many-encounter.json")
    sides = {name: one["side"] for name, one in found.items()}
    assert sides == {"Picket A": "enemies", "Picket A 2": "players", "Picket B": "enemies"}
    assert (encounter("toll-gate")["scenario"], warnings, kept()) == ("control", "", [])
    session = saves.open_fight(places.home() / "encounters" / "toll-gate.toml").session
    assert (session.fight.rounds, who(session, "Picket B").arrives) == (6, 3)


def test_importing_an_encounter_again_neither_doubles_nor_overwrites_it(run):
    folder = places.home() / "encounters"
    run("many-encounter.json")
    run("many-encounter.json")
    (path,) = folder.iterdir()
    path.write_text(edited := path.read_text().replace("Picket B", "Latecomer"))
    run("many-encounter.json")
    assert (path.read_text(), encounter("toll-gate-2")["name"]) == (edited, "Toll Gate 2")


def test_what_an_encounter_leaves_open_is_said(run):
    data = sample("many-encounter.json") | {"sitrep": {"id": "x", "name": "Train Job"}}
    first, second, third = data["combatants"]
    first["side"], second["playerCount"], third["reinforcementTurn"] = "Neutral", 5, 0
    data["combatants"].append({"type": "placeholder", "actor": {"name": "Someone"}})
    found, warnings, _ = run(data)
    assert [one["side"] for one in found.values()] == ["neutral", "players", "enemies"]
    for words in (
        "train job",
        "is neutral",
        "at least 5 players",
        "no round",
        "Someone is left out",
    ):
        assert words in warnings


def test_a_v2_encounter_points_into_its_backups_npcs(run):
    guard = {"id": "n1", "side": "Enemy"}
    fights = [
        {
            "name": "Yard",
            "sitrep": {"name": "HOLDOUT"},
            "npcs": [guard, guard, {"id": "gone"}],
            "reinforcements": [guard | {"side": "Ally"}],
        }
    ]
    _, warnings, _ = run(v2_backup(encounters_v2=fights), ".compcon")
    yard = encounter("yard")
    cast = [(one["name"], one["side"], one.get("arrives")) for one in yard["combatant"]]
    assert cast == [
        ("Old Hand", "enemies", None),
        ("Old Hand 2", "enemies", None),
        ("Old Hand 3", "players", 2),
    ]
    assert (yard["scenario"], "item 3 is left out" in warnings) == ("holdout", True)


def test_a_fight_under_way_has_its_pilots_and_counts_bonuses_once(run):
    cast = [{"type": "unit", "actor": sample("npc-edited.json")}, {"type": "pilot", "actor": SKULL}]
    found, warnings, _ = run(
        {"itemType": "EncounterInstance", "encounter": {"name": "Live"}, "combatants": cast}
    )
    assert (found["Edited"]["hp"], found["Skull"]["side"]) == (25, "players")
    assert "starts afresh" in warnings


def crowded_archive(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "many.zip", "w") as archive:
        for number in range(packs.MOST_FILES + 1):
            archive.writestr(str(number), "")
    return path.read_bytes()


@pytest.mark.parametrize(
    ("make", "suffix", "said"),
    [
        (lambda _: [PICKET | {"class": "c"}] * (exports.MOST_ITEMS + 1), ".json", "2,000 items"),
        (lambda _: v3_backup(npcs=[{}] * (exports.MOST_ITEMS + 1)), ".compcon", "2,000 items"),
        (lambda _: b"[" + b"{}," * shapes.MOST_PARTS + b"{}]", ".json", "lists and tables"),
        (lambda _: b" " * (compcon.MOST_IN_A_BACKUP + 1), ".compcon", "64 MB limit"),
        (lambda _: {"EXPORT_TYPE": "Pilot Group", "data": "[" * 50_000}, ".json", "valid JSON"),
        (lambda _: PICKET | {"features": [{"id": "f"}] * 101}, ".json", "100 features"),
        (crowded_archive, ".lcp", "2,000 files"),
    ],
    ids=range(7),
)
def test_a_file_past_a_limit_is_refused_quickly(run, tmp_path, make, suffix, said):
    given = make(tmp_path)
    start = time.process_time()
    found, errors, status = run(given, suffix)
    assert (found, status, said in errors, kept()) == ({}, 1, True, [])
    assert time.process_time() - start < 3


RICH = {
    "name": "Lash",
    "type": "System",
    "origin": {"name": "Picket", "base": True},
    "effect": "The Picket has Resistance to burn.",
    "bonuses": [{"id": "range", "val": 1, "weapon_types": ["Rifle"]}, {"id": "hp", "val": 2}],
    "tags": [{"id": "tg_recharge", "val": 5}],
    "mod": "nothing",
    "deployables": [{"name": "Post", "hp": 5, "size": 1, "recall": "Quick"}],
    "active_effects": [{"name": "Jolt", "save": {"stat": "sys"}, "add_status": [{"id": "jammed"}]}],
}


def test_any_one_wrong_value_is_read_or_refused_in_words(tmp_path):
    gun = CARBINE | {"on_hit": {"detail": "x", "damage": [{"type": "Heat", "val": 1}]}}
    npc = PICKET | {"features": [{"id": "a", "data": RICH}, {"id": "b", "data": gun}]}
    scene = sample("many-encounter.json")
    scene["combatants"] = [scene["combatants"][2] | {"actor": npc}]
    parts = {"content": [PACK], "npcs": [V2], "encounters": [scene]}
    whole = {"data": [{"collection": name, "items": items} for name, items in parts.items()]}
    chance, path, clean = random.Random(1), tmp_path / "all.compcon", 0
    wrong = [None, "", "?", -1, 1.5, 10**400, True, [], {}, [[]], [{}], "\ud800", "'\"{"]
    for _ in range(40):
        inside, key = chance.choice(list(places_in(data := copy.deepcopy(whole))))
        inside[key] = chance.choice(wrong)
        path.write_text(json.dumps(data))
        shutil.rmtree(places.home() / "encounters", ignore_errors=True)
        outcome = Batch([path]).step()
        clean += len(outcome.taken) == len(outcome.scenes) == 1
    assert clean > 25
