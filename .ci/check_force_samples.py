"""Imports every sample .blk, .mul and zip, and compares each with a reading of its own."""

import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

MECH = ("hd", "ct", "rt", "lt", "ra", "la", "rl", "ll")
VEHICLE = ("body", "front", "right", "left", "rear", "turret")
NO_WEAPON = re.compile(r"Ammo|Artemis|Probe|C3|Communications|CASE")
NOWHERE = "Homebrew"  # The unit that the constructed list names and no file has.


def imported(*paths):
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [sys.executable, "-m", "roundkeeper", "import", *paths, "--json"],
            env=os.environ | {"ROUNDKEEPER_HOME": home},
            capture_output=True,
            text=True,
        )
    return json.loads(done.stdout or "[]"), done.stderr.splitlines()


def blk(path):
    """Each thing to compare, as imported and as the file has it."""
    text = path.read_text(encoding="utf-8")

    def block(key):
        found = re.search(rf"(?is)<{key}>(.*?)</{key}>", text)
        return list(filter(None, map(str.strip, found[1].splitlines()))) if found else []

    cast, warnings = imported(path)
    yield "warnings", warnings, []
    (who,) = cast
    yield "name", who["name"], " ".join(block("name") + block("model"))
    if block("unittype") == ["Infantry"]:
        yield "troopers", who["hp"], int(block("squad_size")[0]) * int(block("squadn")[0])
        yield "secondaries", who["secondaries"], int(block("secondn")[0])
        yield "secondary", who["secondary"], block("secondary")[0].partition(" (")[0]
        yield "divisor", who["armor_divisor"], 1 + (block("armorkit") == ["ClanKit"])
        return
    yield "armor", who["armor"], dict(zip(VEHICLE[1:], map(int, block("armor")), strict=False))
    yield "tonnage", who["tonnage"], float(block("tonnage")[0])
    yield "cruise", who["walk"], int(block("cruisemp")[0])
    yield "motive", who["motive"], block("motion_type")[0].lower()
    items = [(place, line) for place in VEHICLE for line in block(f"{place} equipment")]
    mounted = Counter(one["location"] for one in who["weapons"] if one["long"] or one["ammo"])
    yield "weapons", mounted, Counter(place for place, line in items if not NO_WEAPON.search(line))
    yield "bins", sum(map(bool, who["ammo"].values())), sum("Ammo" in line for _, line in items)


def listed(entity, who):
    pilot = entity.find("pilot")
    yield "chassis", who["name"][: len(entity.get("chassis"))], entity.get("chassis")
    yield "pilot", pilot.get("name") in who["notes"], True
    for key, stat in (("gunnery", "gunnery"), ("piloting", "piloting"), ("hits", "pilot_hits")):
        yield key, who[stat], int(pilot.get(key, 0))
    for motive in entity.iterfind("motive"):
        yield "cruise lost", who["cruise_lost"], int(motive.get("damage"))
    for location in entity.iterfind("location"):
        place = (MECH if who["kind"] == "mech" else VEHICLE)[int(location.get("index"))]
        if location.get("isDestroyed"):
            yield f"{place} lost", who["structure"][place], 0
        for armor in location.iterfind("armor"):
            type, points = armor.get("type"), int(armor.get("points").replace("Destroyed", "0"))
            layer = who["structure" if type == "Internal" else "armor"]
            face = place + "_rear" * (type == "Rear")
            yield face, who["hp"] if who["kind"] == "infantry" else layer[face], points
        for slot in location.iterfind("slot"):
            index = int(slot.get("index"))
            names = who["slots"][place] if who["kind"] == "mech" else list(who["ammo"])
            if slot.get("shots"):
                yield f"{place} {index}", who["ammo"][names[index - 1]], int(slot.get("shots"))
            if slot.get("isHit"):
                yield f"{place} {index} hit", f"{place} {index}" in who["damaged"], True


def mul(path):
    samples = path.parent.parent
    entities = ElementTree.parse(path).findall("entity")
    known = [one for one in entities if one.get("chassis") != NOWHERE]
    cast, warnings = imported(path, samples / "blk", samples / "mtf" / "later.zip")
    missing = len(entities) - len(known)
    yield "warnings", [NOWHERE in line or line for line in warnings], [True] * missing
    for entity, who in zip(known, cast[-len(known) :], strict=True):
        yield from ((f"{who['name']}: {what}", *both) for what, *both in listed(entity, who))


def zipped(path):
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
        archive.extractall(folder)
        (cast, warnings), (unpacked, _) = imported(path), imported(folder)
        yield "units", len(cast), sum(name.endswith(".mtf") for name in archive.namelist())
    yield "warnings", warnings, []
    yield "as unpacked", cast == unpacked, True


def main():
    checks, samples = {".blk": blk, ".mul": mul, ".zip": zipped}, Path(sys.argv[1])
    paths = sorted(path for kind in ("blk", "mul", "mtf") for path in (samples / kind).iterdir())
    paths = [path for path in paths if path.suffix in checks]
    compared = [(path, *one) for path in paths for one in checks[path.suffix](path)]
    found = [f"{at}: {what}: {got}, not {due}" for at, what, got, due in compared if got != due]
    print(*found, f"{len(paths)} files, {len(compared)} figures, {len(found)} mismatches", sep="\n")
    return 1 if found or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
