"""Holds the catalogue and the importer to the reference's weapon table and to the sample units.

Each spelling is imported on a 'Mech and a tank. Nothing here reads the importer's own tables.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from importers.forces.made import TANK, blk
from importers.mtf.units import unit

IDLE = ("tag", "torpedo", "artillery", "inert", "mg-array")
KINDS = {"standard": "", "cluster": "Cluster", "er": "ER", "he": "HE", "srm": "SRM"}
KINDS |= {"explosive": "", "artemis": "Artemis", "artemis-v": "Artemis V", "narc": "Narc"}


def imported(texts):
    """The units by name, and the warnings."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            suffix = "blk" if "<unittype>" in text.lower() else "mtf"
            Path(folder, f"{number}.{suffix}").write_text(text, encoding="utf-8")
        done = subprocess.run(
            [sys.executable, "-m", "roundkeeper", "import", folder, "--json"],
            env=os.environ | {"ROUNDKEEPER_HOME": home},
            capture_output=True,
            text=True,
        )
    return {who["name"]: who for who in json.loads(done.stdout)}, done.stderr.splitlines()


def in_the_table(row):
    found = {key: int(row[key] or 0) for key in ("heat", "slots", "explodes")}
    found |= {"name": row["name"], "one_shot": bool(row["one_shot"])}
    if row["rule"] in (*IDLE, "ams"):
        return found | {"long": 0}
    damage = [int(one) for one in row["damage"].split("/")]
    found |= dict(zip(("damage", "medium_damage", "long_damage"), [*damage, 0, 0], strict=False))
    found |= {key: int(row[key]) for key in ("minimum", "short", "medium", "long")}
    found["missiles"] = 0 if row["rule"] == "lbx" else int(row["rack"] or 0)
    return found | {"to_hit": int(row["to_hit"].split("/")[0])}


def bins_of(row):
    """Each spelling, what follows the type in its bin's name, and its shots."""
    found = [(word, "", int(row["shots_per_ton"])) for word in row["ammo"].split("|") if word]
    for word, kinds, shots in re.findall(r"([^|=]+)=([^:]+):(\d+)", row["other_ammo"]):
        found.append((word, " ".join(KINDS[kind] for kind in kinds.split("+")), int(shots)))
    return found


def cases_of(row):
    """A slot's spelling, a bin, and the name in the 'Mech's weapon list."""
    first = row["spellings"].split("|")[0]
    yield from ((word, None, word) for word in row["spellings"].split("|"))
    yield from ((first, bin, first) for bin in bins_of(row))
    yield from ((first, None, word) for word in row["list_spellings"].split("|") if word)


def carriers(number, row, word, bin, listed):
    size, bins = int(row["slots"]), [bin[0]] if bin else []
    top = f"chassis:Mech\nmodel:{number}\ntechbase:{row['tech']}"
    slots = {"lt": [word] * min(size, 12), "la": [word] * (size - 12), "rt": bins}
    yield unit(top, listed=[f"{listed}, Left Torso"], **slots)
    bare = {key: value for key, value in TANK.items() if "Equipment" not in key}
    yield blk(bare, Name="Tank", Model=number, Front__Equipment=word, Body__Equipment=bins)


def spelling_problems(rows):
    cases = [(row, *case) for row in rows for case in cases_of(row)]
    units, warnings = imported(
        text for number, case in enumerate(cases) for text in carriers(number, *case)
    )
    found = [line for line in warnings if "never fired" not in line]
    for number, (row, word, bin, _) in enumerate(cases):
        for carrier, place in (("Mech", "rt"), ("Tank", "body")):
            who, wanted = units[f"{carrier} {number}"], in_the_table(row)
            if [{key: weapon[key] for key in wanted} for weapon in who["weapons"]] != [wanted]:
                found.append(f"{word}: {who['weapons']}, not {wanted}")
            elif bin:
                name = " ".join(filter(None, [who["weapons"][0]["ammo"], bin[1], place]))
                found += [f"{bin[0]}: {who['ammo']}"] * (who["ammo"] != {name: bin[2]})
    return found, len(cases)


def is_working(weapon, who):
    """TAG is left out by design, and anti-missile systems and melee weapons have no range."""
    bins = [shots for bin, shots in who["ammo"].items() if bin.startswith(weapon["ammo"])]
    rangeless = re.search("TAG|AMS|Anti-Missile|Hatchet|Sword", weapon["name"])
    return bool(weapon["long"] or rangeless) and (not weapon["ammo"] or any(bins))


def idle_problems(samples):
    """Every sample design has all its weapons working."""
    paths = sorted(path for path in samples.rglob("*") if path.suffix in (".mtf", ".blk"))
    with zipfile.ZipFile(samples / "mtf" / "later.zip") as held:
        texts = [held.read(name).decode() for name in held.namelist() if name.endswith(".mtf")]
    units, warnings = imported([*texts, *(path.read_text(encoding="utf-8") for path in paths)])
    found = [line for line in warnings if "this later file replaces it" not in line]
    for name, who in units.items():
        idle = [one["name"] for one in who["weapons"] if not is_working(one, who)]
        found += [f"{name}: {idle} cannot be used"] * (idle not in ([], ["Unarmed"]))
    return found, len(units)


def sample_problems(archive, rows):
    """Each weapon in a file's own list comes in, and can fire or is one that we leave out."""
    with zipfile.ZipFile(archive) as held:
        texts = [held.read(name).decode() for name in held.namelist() if name.endswith(".mtf")]
    columns = ("name", "spellings", "list_spellings")
    names = {word: row for row in rows for key in columns for word in row[key].split("|")}
    units, warnings = imported(texts)
    found = [line for line in warnings if "warning" in line]
    for text in texts:
        chassis, model = (
            re.search(rf"(?im)^{key}:(.*?)\s*$", text)[1] for key in ("chassis", "model")
        )
        (who,) = (
            w for name, w in units.items() if name.startswith(chassis) and name.endswith(model)
        )
        listed, block = Counter(), re.split(r"\n\s*\n", re.split(r"(?im)^weapons:\d+", text)[1])[0]
        for count, word in re.findall(r"(?m)^(\d+ )?([^,\n]+?)(?: \(R\))?,", block):
            listed.update([names[word]["name"]] * int(count or 1) if word in names else [])
        for name, count in listed.items():
            carried = [w for w in who["weapons"] if re.fullmatch(rf"{name}( \d)?", w["name"])]
            fed = all(
                any(bin.startswith(w["ammo"]) for bin in who["ammo"]) for w in carried if w["ammo"]
            )
            fires = all(w["long"] for w in carried) or names[name]["rule"] in (*IDLE, "ams")
            if len(carried) != count or not (fed and fires):
                found.append(f"{who['name']}: {count} {name} came in as {carried}")
        if listed.total() != len(who["weapons"]):
            found.append(f"{who['name']}: {len(who['weapons'])} weapons, not {listed.total()}")
    return found, len(texts)


def main():
    samples = Path(sys.argv[1])
    with open(samples.parent / "rules" / "battletech-weapons.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    wrong, spellings = spelling_problems(rows)
    more, units = sample_problems(samples / "mtf" / "later.zip", rows)
    idle, designs = idle_problems(samples)
    more += idle
    told = f"{len(rows)} weapons in {spellings} spellings, {units} units' lists, {designs} designs"
    print(*wrong, *more, f"{told}: {len(wrong + more)} mismatches", sep="\n")
    return 1 if wrong or more or not units else 0


if __name__ == "__main__":
    sys.exit(main())
