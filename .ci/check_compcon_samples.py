"""Imports real COMP/CON exports with the real command, and compares them with expected.json.

python .ci/check_compcon_samples.py FOLDER
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from roundkeeper.games.lancer import stock
from roundkeeper.script.words import quote
from roundkeeper.storage.files import combatant_toml

NPC = {"tier": 2, "activations": 2, "hp": 14, "armor": 1, "evasion": 9, "edef": 8, "heat_cap": 7}
NPC |= {"speed": 3, "sensors": 10, "save_target": 12, "structure": 2, "stress": 2}
# A frame from each sample pack, with its HP as the pack gives it.
PACKS = {"reticulum": ("rr__mf_cryptocerus", 10), "serpent": ("mf_ketos", 10)}
problems = []


def check(holds, what):
    if not holds:
        problems.append(what)


def roundkeeper(home, *words, script=""):
    return subprocess.run(
        [sys.executable, "-m", "roundkeeper", *map(str, words)],
        input=script,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"ROUNDKEEPER_HOME": str(home), "PYTHONUTF8": "1"},
    )


def play_a_round(home, entry):
    target = {"name": "Target", "side": "enemies", "hp": 200, "activations": 0}
    text = "".join(map(combatant_toml, (entry | {"side": "players"}, target)))
    (home / "fight.toml").write_text(f'ruleset = "lancer"\ndice = "auto"\n{text}', "utf-8")
    turn = f"turn {quote(entry['name'])}\ndo barrage at Target\ndo move\nend\npass\n"
    script = turn * entry.get("activations", 1) + "expect round 2\n"
    played = roundkeeper(home, "run", home / "fight.toml", "--seed", 1, script=script)
    check(played.returncode == 0, f"{entry['name']} cannot play a round: {played.stderr}")


def imported(data, *more):
    """The combatants and the warnings. Each is played from its file in the library."""
    with tempfile.TemporaryDirectory() as folder:
        home, path = Path(folder), data
        if not isinstance(data, Path):
            (path := home / "export.json").write_text(json.dumps(data), "utf-8")
        done = roundkeeper(home, "import", path, "--json", *more)
        found = json.loads(done.stdout or "[]")
        check(done.returncode == (0 if found else 1), f"{path.name}: status {done.returncode}")
        kept = list(home.glob("library/lancer/*.toml"))
        check(len(kept) == len(found), f"{path.name}: {len(kept)} in the library")
        for file in kept:
            play_a_round(home, tomllib.loads(file.read_text("utf-8"))["combatant"][0])
    return found, done.stderr


def compare(label, who, stats):
    for id, value in stats.items():
        check(who.get(id) == value, f"{label}: {id} is {who.get(id)}, not {value}")


def compare_mech(label, who, mech, warnings):
    compare(label, who, mech["stats"])
    wanted = sorted(stock.in_core("weapons", id).name for id in mech["weapons"])
    mounted = [weapon for weapon in who["weapons"] if weapon["size"] != "pilot"]
    got = sorted({weapon.get("profile_of") or weapon["name"] for weapon in mounted})
    same = len(got) == len(wanted) and all(map(str.startswith, got, wanted))
    check(same, f"{label}: weapons are {got}, not {wanted}")
    for id in mech["unresolved_ids"]:
        check(id in warnings and id in who["traits"], f"{label}: {id} is not reported and kept")
    held = {stock.plain(one["id"]): one["support"] for one in who["features"]}
    for id in stock.in_core("frames", mech["frame"]).features:
        check(held.get(stock.plain(id), "manual") != "manual", f"{label}: {id} is not automated")
    check(warnings.count("is unknown") == len(mech["unresolved_ids"]), f"{label}: {warnings}")


def check_pilot(path, mechs):
    found, warnings = imported(path)
    data = json.loads(path.read_bytes())
    if mechs[0]["stats"] is None:
        named = [mechs[0]["frame"], *(brew["LcpName"] for brew in data["brews"])]
        check(not found and all(name in warnings for name in named), f"{path.name}: {warnings}")
        return
    active = 0
    if len(mechs) > 1:
        active = [mech["id"] for mech in data["mechs"]].index(data["state"].pop("active_mech_id"))
        every, said = imported(data)
        check(len(every) == len(mechs), f"{path.name}: {len(every)} mechs with none active")
        for who, mech in zip(every, mechs, strict=False):
            compare_mech(f"{path.name}, {mech['mech']}", who, mech, said)
    check(len(found) == 1, f"{path.name}: {len(found)} combatants: {warnings}")
    for who in found:
        compare_mech(path.name, who, mechs[active], warnings)


def main(folder):
    folder = folder / "compcon" if (folder / "compcon").is_dir() else folder
    expected = json.loads((folder / "expected.json").read_bytes())
    for name, pilot in expected.items():
        check_pilot(folder / "pilots" / name, pilot["mechs"])
    npcs, packs = sorted(folder.glob("npcs/*.json")), sorted(folder.glob("packs/*.lcp"))
    check(expected and npcs and packs, "pilots, NPCs or packs are missing from the samples")
    for path in npcs:
        compare(path.name, next(iter(imported(path)[0]), {}), NPC)
    for path in packs:
        frame, hp = PACKS[path.name.partition("-")[0]]
        mech = {
            "frame": frame,
            "loadouts": [{"mounts": [{"slots": [{"weapon": {"id": "mw_pistol"}}]}]}],
        }
        found, _ = imported({"mechSkills": [0] * 4, "mechs": [mech]}, "--pack", path)
        compare(path.name, next(iter(found), {}), {"hp": hp})
    counts = f"{len(expected)} pilots, {len(npcs)} NPCs and {len(packs)} packs"
    print("\n".join(problems) or f"{counts} match, and each combatant played a round.")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
