"""Content packs, and files that are not what they should be."""

import copy
import json
import random
import zipfile
from contextlib import suppress

import pytest

from roundkeeper.engine.base.errors import BadFile
from roundkeeper.importers import compcon
from roundkeeper.importers.compcon import packs

STATS = {"hp": 7, "evasion": 9, "edef": 9, "speed": 5, "heatcap": 5, "repcap": 3, "save": 11}
# As packs were written in 2020: no ids, no Structure, and costs as tags.
FRAME = {
    "name": "Sand-Flea (Mk 2)",
    "mechtype": ["Striker"],
    "stats": STATS | {"sensor_range": 8, "size": 0.5},
    "core_system": {"active_name": "Leap", "tags": [{"id": "tg_protocol"}]},
}
FLEA = "yd__mf_sand_flea_mk_2"
SYSTEMS = [
    {"name": "Dust", "tags": [{"id": "tg_full_action"}, {"id": "tg_limited", "val": 2}]},
    {"name": "Hop", "effect": {"effect_type": "Reaction", "frequency": "1/scene", "detail": "Up."}},
]
MOD = {"name": "Grit Rounds", "added_damage": {"type": "Burn", "val": 1}}


def flea(hangar):
    gun = {"id": "mw_pistol", "mod": {"id": "yd__wm_grit_rounds"}}
    return hangar.pilot(hangar.mech(FLEA, [gun], ["yd__ms_dust", "yd__ms_hop"]))


@pytest.mark.parametrize("form", ["archive", "zipped folder", "folder", "licences"])
def test_a_pack_in_any_form_gives_the_same_mech(hangar, tmp_path, form):
    contents = {"frames": [FRAME], "systems": SYSTEMS, "mods": [MOD]}
    if form == "licences":
        contents = {"license_flea": [FRAME, *SYSTEMS, MOD]}
    pack = hangar.pack("yard/" * (form == "zipped folder"), **contents)
    if form == "folder":
        with zipfile.ZipFile(pack) as archive:
            archive.extractall(pack := tmp_path / "yard")
    assert compcon.is_pack(pack)
    found = hangar.one(flea(hangar), pack)
    assert [found.entry[id] for id in ("hp", "size", "structure")] == [7, 0.5, 4]
    assert found.entry["weapons"][0]["damage"] == "1d3 kinetic, 1 burn"
    costs = {
        a["name"]: (a["type"], a.get("limit", {}).get("scene")) for a in found.entry["actions"]
    }
    assert costs == {"Dust": ("full", None), "Hop": ("reaction", 1), "Leap": ("protocol", None)}
    assert not found.warnings


def test_a_kept_pack_serves_later_imports_until_a_newer_replaces_it(hangar):
    for hp in (7, 8):
        pack = hangar.pack(frames=[FRAME | {"stats": FRAME["stats"] | {"hp": hp}}])
        assert "Yard 1 (1 item)" in compcon.keep_pack(pack)
        pack.unlink()
        assert hangar.one(flea(hangar)).entry["hp"] == hp


def test_one_bad_item_in_a_pack_becomes_a_placeholder(hangar):
    pack = hangar.pack(frames=[FRAME], mods=[MOD], systems=[SYSTEMS[0] | {"tags": 3}, SYSTEMS[1]])
    found = hangar.one(flea(hangar), pack)
    assert "yd__ms_dust" in [one.get("name") for one in found.entry["features"]]
    assert "$.tags" in found.warnings[0]


def test_a_byte_order_mark_changes_nothing(hangar):
    path = hangar.file(hangar.pilot())
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert compcon.read(path, compcon.Packs([])).found == [hangar.one(hangar.pilot())]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (b"", "not whole, valid JSON"),
        (b'{"mechSkills": [0, 0', "not whole, valid JSON"),
        (b"[" * 100_000, "nests too deep"),
        (b"\xff\xfe{\x00", "not UTF-8"),
        (b'{"name": "left-pad"}', "not a COMP/CON pilot or NPC"),
        (b"[]", "not a COMP/CON pilot or NPC"),
        (b'{"mechSkills": [1]}', "mechSkills"),
        (b'{"mechSkills": [0, 0, 0, 0]}', "has no mech"),
        (b" " * (compcon.MOST_BYTES + 1), "16 MB limit"),
    ],
    ids=range(9),
)
def test_a_bad_export_is_refused(tmp_path, text, said):
    (path := tmp_path / "bad.json").write_bytes(text)
    with pytest.raises(BadFile, match=f"bad.json: .*{said}"):
        compcon.read(path, compcon.Packs([]))


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ({"frames.json": "[]"}, "has no lcp_manifest.json"),
        ({"lcp_manifest.json": "{}", "frames.json": "[{"}, "frames.json: is not whole"),
        ({"lcp_manifest.json": "{}", "frames.json": "{}"}, "frames.json: must be a list"),
        ({"lcp_manifest.json": "{}", "frames.json": " " * (packs.MOST_BYTES + 1)}, "32 MB limit"),
        (dict.fromkeys(map(str, range(packs.MOST_FILES + 1)), ""), "2,000 files"),
    ],
    ids=range(5),
)
def test_a_bad_pack_is_refused_and_not_kept(tmp_path, members, said):
    with zipfile.ZipFile(path := tmp_path / "bad.lcp", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    with pytest.raises(BadFile, match=said):
        compcon.keep_pack(path)
    assert not packs.places.home().joinpath("packs").exists()


def test_an_archive_cut_anywhere_is_refused(hangar):
    whole = (path := hangar.pack(frames=[FRAME])).read_bytes()
    for length in range(0, len(whole), 17):
        path.write_bytes(whole[:length])
        with pytest.raises(BadFile, match="download the pack again"):
            compcon.keep_pack(path)


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


def test_any_one_wrong_value_is_read_or_refused_in_words(hangar):
    mode = {"damage": [{"type": "Energy", "val": "1d6"}], "range": [{"type": "Range", "val": 5}]}
    modes = [mode | {"name": name, "tags": [{"id": "tg_loading"}]} for name in ("Near", "Far")]
    gun = {"id": "w", "data": {"name": "Gun", "mount": "Heavy", "profiles": modes}}
    gun |= {"mod": {"id": "m", "data": MOD}, "selectedProfile": 1}
    mine = {
        "name": "Mines",
        "deployables": [{"name": "Mine"}],
        "actions": [{"activation": "Quick"}],
    }
    cells = {"name": "Cells", "bonuses": [{"id": "range", "val": 5, "damage_types": ["Energy"]}]}
    systems = [{"id": f"s{n}", "data": data} for n, data in enumerate([*SYSTEMS, mine, cells])]
    systems.append({"id": "ms_personalizations", "data": {"name": "Kit", "effect": "Words."}})
    whole = json.loads(json.dumps(hangar.pilot(hangar.mech("f", [gun], systems, frameData=FRAME))))
    chance, read = random.Random(1), 0
    for _ in range(400):
        inside, key = chance.choice(list(places_in(data := copy.deepcopy(whole))))
        inside[key] = chance.choice([None, "", "?", -1, 1.5, 10**400, True, [], {}, [[]], "\ud800"])
        with suppress(BadFile):
            read += len(hangar.read(data).found)
    assert read > 200


def test_a_number_too_long_to_read_is_refused_in_our_words(tmp_path):
    (path := tmp_path / "long.json").write_bytes(b"9" * 5000)
    with pytest.raises(BadFile, match="a number is too long"):
        compcon.read(path, compcon.Packs([]))
