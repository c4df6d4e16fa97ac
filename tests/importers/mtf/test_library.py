"""The command, and what importing does to the library."""

import json
import subprocess
import sys

import pytest

from importers.mtf.units import USUAL, unit
from roundkeeper.engine.editing import enlist
from roundkeeper.importers import compcon
from roundkeeper.importers.found import Found, Reading
from roundkeeper.storage import library, shelf
from roundkeeper.storage.drafts import Draft

NAME = "Lamplighter LMP-1"


def own(ruleset="mwii"):
    return [one.name for one in library.listing(ruleset) if not one.bundled]


def edit(change):
    listed = library.find("mwii", NAME)
    entry = library.load(listed)
    library.keep("mwii", entry | change(entry), listed)


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_importing_again_updates_the_entry_and_keeps_edits(imported):
    imported(unit())
    edit(lambda e: {"name": "Old Lamp", "gunnery": 2, "armor": e["armor"] | {"hd": 3, "ct": 1}})
    refit = unit(**USUAL | {"la": ["Flamer"]}).replace("CT Armor:20", "CT Armor:25")
    who, warnings = imported(refit.replace("LT Armor:15", "LT Armor:18"))
    assert own() == ["Old Lamp"]
    assert (who["gunnery"], who["piloting_level"]) == (2, 2)
    assert [who["armor"][face] for face in ("hd", "ct", "lt")] == [3, 1, 18]
    assert "Flamer" in [weapon["name"] for weapon in who["weapons"]]
    assert "kept your armor ct (1); the file has 25" in warnings
    assert imported(unit())[0]["armor"]["lt"] == 15


def test_defaults_written_out_in_full_are_not_edits(imported):
    imported(unit())
    ref = Draft("mwii").ref

    def as_kept_from_a_fight(entry):
        full = enlist.fresh_template(ref.rules, enlist.build(ref, entry))
        full["weapons"][0]["damage"] = 6
        return full

    edit(as_kept_from_a_fight)
    who, warnings = imported(unit(ra=["ISAC5 (R)"] * 4, rt=["ISAC5 Ammo"]))
    assert [(w["name"], w["damage"], w["rear"]) for w in who["weapons"]] == [("AC/5", 6, True)]
    assert who["ammo"] == {"AC/5 rt": 20} and not warnings


def test_a_weapon_added_or_taken_out_stays_so(imported):
    imported(unit())
    edit(lambda entry: {"weapons": [*entry["weapons"][1:], {"name": "PPC", "location": "la"}]})
    who, _ = imported(unit(**USUAL | {"rt": ["Flamer"]}))
    names = {weapon["name"] for weapon in who["weapons"]}
    assert names == {"LRM 10", "Medium Laser", "Medium Laser 2", "PPC", "Flamer"}


def test_edits_that_no_longer_fit_stop_the_update(write, run, home):
    run(write(unit()))
    edit(lambda entry: {"weapons": [*entry["weapons"], {"name": "AC/10", "location": "rt"}]})
    before = library.load(library.find("mwii", NAME))
    status, _, errors = run(write(unit(rt=["Heat Sink"] * 12)))
    assert status == 1 and "does not fit your edits" in errors
    assert library.load(library.find("mwii", NAME)) == before


def test_an_entry_of_the_same_name_is_not_overwritten(imported):
    library.keep("mwii", {"name": NAME, "tonnage": 20})
    assert "another" in imported(unit())[1]
    imported(unit(lt=["Flamer"]))
    assert own() == [NAME, f"{NAME} 2"]
    assert library.load(library.find("mwii", NAME)) == {"name": NAME, "tonnage": 20}


def test_an_entry_back_from_the_trash_is_still_known(write, run):
    path = write(unit())
    run(path)
    shelf.discard(library.find("mwii", NAME).path)
    shelf.restore(shelf.trash()[0].path)
    (library.folder("mwii") / ".index.json").write_text("[1")
    assert "unchanged" in run(path)[1]


BAD = {
    "cut.mtf": (unit()[:900], "cut off"),
    "empty.mtf": ("", "no MegaMek unit"),
    "picture.mtf": (bytes(range(256)) * 9, "no MegaMek unit"),
    "wide.mtf": (unit().encode("utf-16-le"), "UTF-8"),
    "huge.mtf": (unit() + "x" * 2**20, "1 MB limit"),
    "two.mtf": (unit() * 2, "one unit"),
    "mass.mtf": (unit().replace("Mass:50", "Mass:fifty"), "line 7: mass must be a whole number"),
    "bare.mtf": (unit().replace("HD Armor:9", ""), "no 'hd armor:' line"),
    "tank.blk": ("<Name>", "never closed"),
    "notes.txt": ("hello", ".mtf"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_and_changes_nothing(write, run, home, name):
    run(write(unit()))
    before, (text, words) = contents(home), BAD[name]
    status, out, errors = run(write(text, name))
    assert (status, out) == (1, "")
    assert name in errors and words in errors
    assert contents(home) == before


def test_a_missing_file_an_empty_folder_and_a_missing_pack(write, run, tmp_path):
    (tmp_path / "none").mkdir()
    assert run(tmp_path / "gone.mtf")[0] == run(tmp_path / "none")[0] == 1
    assert run(write(unit()), "--pack", tmp_path / "gone.lcp")[0] == 1
    assert own() == []


def test_a_folder_comes_in_around_its_bad_files(write, run):
    folder = write(unit()).parent
    write(unit("chassis:../Wick [/]\nmodel:"), "deep/er/wick.MTF")
    write(unit()[:500], "deep/cut.mtf")
    write("x", "readme.txt")
    write("x", "._unit.mtf")
    status, out, errors = run(folder)
    assert status == 1 and "cut.mtf" in errors
    assert "2 added, 1 file refused, 1 file of other kinds passed over." in out
    assert own() == ["../Wick [/]", NAME]


def test_with_no_active_mech_all_are_taken(write, run, monkeypatch):
    mechs = [Found("lancer", {"name": name}, name) for name in ("One", "Two")]
    monkeypatch.setattr(compcon, "read", lambda path, packs: Reading(mechs, one_of=True))
    status, out, _ = run(write("{}", "pilot.json"), "--json")
    assert status == 0
    assert [who["name"] for who in json.loads(out)] == own("lancer") == ["One", "Two"]


def test_one_bad_mech_costs_only_itself(write, run, monkeypatch):
    mechs = [Found("lancer", {"name": "One"}, "1"), Found("lancer", {"name": "B", "hp": "x"}, "2")]
    monkeypatch.setattr(compcon, "read", lambda path, packs: Reading(mechs))
    status, _, err = run(write("{}", "pilot.json"))
    assert (status, own("lancer"), "left out: B: hp" in err) == (0, ["One"], True)


def test_the_command_loads_no_textual(write):
    code = "import sys, roundkeeper.cli as c; sys.exit(c.main() or 'textual' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "import", write(unit())], check=True)


def test_a_name_in_another_encoding_is_warned_of(imported):
    text = unit("chassis:Dämmerung\nmodel:D-1")
    assert "save the file as UTF-8" in imported(text.encode("cp1252"))[1]
    assert not imported(text)[1]


def test_a_weapon_list_without_end_is_refused(write, run):
    status, _, error = run(write(unit(listed=["99 Medium Laser, Left Arm"] * 3)))
    assert status == 1 and "lists over 200 weapons" in error
