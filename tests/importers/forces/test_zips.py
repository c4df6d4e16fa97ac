import struct
import time
import zipfile

import pytest

from importers.forces.made import TANK, blk, zipped
from importers.mtf.units import unit
from roundkeeper.importers import sources
from roundkeeper.storage import library

WICK = unit("chassis:Wick\nmodel:W-2")


def own():
    return [one.name for one in library.listing("mwii") if not one.bundled]


def test_a_zip_is_read_in_place_and_again_changes_nothing(write, run):
    members = {"meks/": "", "meks/3039/a.mtf": unit(), "meks/x/y/B.MTF": WICK, "notes.txt": "x"}
    path = write(zipped(members), "unit_files.zip")
    status, out, err = run(path)
    assert (status, err) == (0, "")
    assert "2 added, 1 file of other kinds passed over." in out
    assert own() == ["Lamplighter LMP-1", "Wick W-2"]
    assert list(path.parent.iterdir()) == [path]
    assert "2 unchanged" in run(path.parent)[1]


def test_what_macos_adds_is_passed_over(write, run):
    members = {
        "a.mtf": unit(),
        "._a.mtf": b"\0\5\26\7",
        "__MACOSX/u/._a.mtf": b"\0",
        ".DS_Store": "",
    }
    assert run(write(zipped(members | {"./b.mtf": WICK}), "u.zip"))[::2] == (0, "")
    assert len(own()) == 2


def test_other_types_share_a_line_and_are_no_error(write, run):
    members = {f"{n}.blk": blk(TANK, UnitType="VTOL", Model=f"{n:02}") for n in range(12)}
    members |= {"ba.blk": blk(TANK, UnitType="BattleArmor", Name="Imp"), "a.mtf": unit()}
    status, out, err = run(write(zipped(members), "u.zip"))
    assert status == 0 and "13 units of other types left out" in out
    vtols, suits = err.splitlines()
    assert "VTOL: Dunlin Tank 00, " in vtols and vtols.endswith("and 2 more")
    assert suits.endswith("BattleArmor: Imp (AC)")


def test_a_bad_member_is_named_and_costs_only_itself(write, run):
    members = {"meks/cut.mtf": unit()[:900], "big.mtf": unit() + "x" * 2**20, "a.mtf": WICK}
    status, _, err = run(write(zipped(members), "u.zip"))
    assert status == 1 and own() == ["Wick W-2"]
    assert "cut.mtf: " in err and "big.mtf: is larger than the 1 MB limit" in err


def lying():
    """It claims 100 bytes for a member of 50 MB."""
    data = bytearray(zipped({"a.mtf": b"\n" * 50 * 2**20}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 100)
    return bytes(data)


BAD = {
    "bomb": (lambda: zipped({"a.mtf": unit(), "b.mtf": bytes(30 * 2**20)}), "100 times"),
    "small bombs": (lambda: zipped({f"{n}.mtf": b"\n" * 10**6 for n in range(9)}), "100 times"),
    "lying": (lying, "is damaged"),
    "bzip2": (lambda: zipped({"a.mtf": unit()}, zipfile.ZIP_BZIP2), "Deflate"),
    "up": (lambda: zipped({"a.mtf": unit(), "m/../../b.mtf": WICK}), "leaves the archive"),
    "up on Windows": (lambda: zipped({"..\\b.mtf": WICK}), "leaves the archive"),
    "root": (lambda: zipped({"/b.mtf": WICK}), "leaves the archive"),
    "drive": (lambda: zipped({"C:/b.mtf": WICK}), "leaves the archive"),
    "cut": (lambda: zipped({"a.mtf": unit()})[:300], "not a whole zip"),
    "empty": (lambda: b"", "not a whole zip"),
    "nested": (lambda: zipped({"in.zip": zipped({"a.mtf": unit()})}), "the zip inside it"),
    "long index": (lambda: zipped({f"{n}{'x' * 60_000}": "" for n in range(150)}), "50,000 files"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_zip_is_refused_at_once(write, run, kind):
    path, start = write(BAD[kind][0](), "u.zip"), time.process_time()
    status, _, err = run(path)
    assert time.process_time() - start < 2
    assert status == 1 and "u.zip" in err and BAD[kind][1] in err
    assert own() == [] and list(path.parent.iterdir()) == [path]


def test_too_many_members(write, run, monkeypatch):
    monkeypatch.setattr(sources, "MOST_FILES", 2)
    assert "holds over" in run(write(zipped(dict.fromkeys("abc", "")), "u.zip"))[2]


def test_in_a_folder_a_zip_of_other_things_is_passed_over(write, run):
    write(zipped({"photo.jpg": "x"}), "holiday.zip")
    status, out, _ = run(write(unit()).parent)
    assert status == 0 and "1 added, 1 file of other kinds passed over" in out


@pytest.mark.parametrize("code", ["utf-8-sig", "utf-16"])
def test_a_mech_as_windows_saves_it(brought, code):
    plain = brought(("a.mtf", unit()))
    assert brought(("b.mtf", unit().replace("\n", "\r\n").encode(code))) == plain
