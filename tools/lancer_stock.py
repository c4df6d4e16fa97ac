"""Writes the core items that a Lancer build can name: their ids, names and figures.

    npm pack @massif/lancer-data@3.1.8
    python tools/lancer_stock.py massif-lancer-data-3.1.8.tgz

None of the package's prose is copied. What an item does is its feature's, in rulesets/lancer/gear.
"""

import argparse
import json
import re
import tarfile
from pathlib import Path

import msgspec

from roundkeeper.games.lancer.stock import KINDS, TALENT_SYSTEMS, Item

TARGET = Path(__file__).parent.parent / "tui/roundkeeper/games/lancer/core.json"
STATS = {id: id for id in ("size", "structure", "stress", "armor", "hp", "evasion", "edef")}
STATS |= {"speed": "speed", "tech_attack": "tech_attack", "heatcap": "heat_cap"}
STATS |= {"repcap": "repair_cap", "sensor_range": "sensors", "save": "save_target"}
FLAGS = ("ap", "arcing", "seeking", "smart", "loading", "ordnance", "overkill")
COUNTS = ("accurate", "inaccurate", "reliable", "knockback", "thrown")
TYPES = ("rifle", "cannon", "launcher", "cqb", "nexus", "melee")
EFFECTS = ("effect", "on_attack", "on_hit", "on_crit")
# A state picks these weapons' profiles, so each has one, which its feature changes.
ONE_PROFILE = {
    "mw_assault_cannon": 0,
    "mw_leviathan_heavy_assault_cannon": 0,
    "mw_sherman_integrated": 0,
    "mw_barbarossa_integrated": 1,
}
# Where the data has no figure, or only prose.
FIGURES = {
    "mw_mimic_gun": {"damage": "1 kinetic", "range": 1},
    "mw_barbarossa_integrated": {"size": "superheavy", "attacks": 0},
    # Ours: until they are rolled, their uses are the mean, rounded down.
    "mw_prototype_1": {"type": "rifle", "limited": 5},
    "mw_prototype_2": {"type": "rifle", "limited": 5},
    "mw_prototype_3": {"type": "rifle", "limited": 7},
}
FITTED = {
    "cb_auto_stabilizing_hardpoints": {"fits": ["any"], "whole_mount": True},
    "cb_overpower_caliber": {"fits": ["any"]},
    "cb_integrated_weapon": {"fits": ["auxiliary"]},
}
UNFITTED = {"no_mods": "mods", "no_core_bonus": "core_bonuses"}
# A core bonus has this trait's name.
RENAMED = {("mf_saladin", "reinforced-frame"): "reinforced-frame-trait"}


def feature(name):
    return re.sub(r"[ /_.-]+", "-", re.sub(r"[^\w /.-]", "", name.lower())).strip("-")


def figures(item, profile):
    ranges = {one["type"].lower(): one["val"] for one in profile.get("range", [])}
    kind = item["type"].lower()
    if kind == "weapon":  # A pilot's.
        kind = "melee" if "threat" in ranges else "other"
    found = {"size": item.get("mount", "pilot").lower(), "type": kind if kind in TYPES else "other"}
    damage = [f"{one['val']} {one['type'].lower()}" for one in profile.get("damage", [])]
    found["damage"] = ", ".join(damage).replace("variable", "kinetic")
    found |= {key: spaces for key, spaces in ranges.items() if isinstance(spaces, int)}
    for tag in [*item.get("tags", []), *profile.get("tags", [])]:
        id, value = tag["id"].removeprefix("tg_"), tag.get("val", 1)
        if id in FLAGS:
            found[id] = True
        elif id in COUNTS:
            found[id] = int(value)
        elif id == "heat_self":
            found[id] = str(value)
        elif id == "limited":
            found[id] = value
        elif id in ("sidearm", "archaic"):
            found["tags"] = [id]
    return found | FIGURES.get(item["id"], {})


def profiles(item):
    listed = item.get("profiles", [item])
    if item["id"] == "mw_plasma_thrower":  # Its two areas are alternatives.
        cone_first = sorted(item["range"], key=lambda area: area["type"])
        listed = [item | {"name": area["type"], "range": [area]} for area in cone_first]
    if item["id"] in ONE_PROFILE:
        listed = [listed[ONE_PROFILE[item["id"]]]]
    return [({"name": one["name"]} if listed[1:] else {}) | figures(item, one) for one in listed]


def weapons_in(part):
    return [id for id in part.get("integrated", []) if id.startswith("mw_")]


def stocked(kind, item):
    name, id = item["name"], item["id"]
    made = Item(id, name, [feature(name)], sp=item.get("sp", 0), **FITTED.get(id, {}))
    if kind in ("frames", "weapons", "mods", "systems", "core_bonuses"):
        maker = item.get("source", "")
        made.licence = (
            maker if maker == "GMS" or kind == "core_bonuses" else item.get("license", "")
        )
        made.level = 0 if maker == "GMS" else item.get("license_level", 0)
    if kind == "frames":
        core = item["core_system"]
        names = [*(one["name"] for one in item["traits"]), core.get("passive_name")]
        ids = [feature(one) for one in (*names, core["active_name"]) if one]
        made.features = [RENAMED.get((id, one), one) for one in ids]
        made.stats = {ours: item["stats"][key] for key, ours in STATS.items()}
        made.brings, made.mounts, made.sp = weapons_in(core), item["mounts"], item["stats"]["sp"]
        made.licence = made.licence or name
    elif kind == "talents":
        made.features = []
        for number, rank in enumerate(item["ranks"], 1):
            one = Item("", rank["name"], [f"{feature(name)}-{number}"], brings=weapons_in(rank))
            one.exclusive = bool(one.brings and rank.get("exclusive"))
            made.ranks.append(one)
    elif kind == "mods":
        made.fits = [one.lower() for one in item["allowed_types"]]
    elif kind == "weapons" or item.get("type") == "Weapon":
        made.profiles = profiles(item)
        made.refuses = [kind for key, kind in UNFITTED.items() if item.get(key)]
        parts = [item, *item.get("profiles", [])]
        if kind == "weapons" and not any(part.get(key) for part in parts for key in EFFECTS):
            made.features = []
    return made


def wanted(kind, item):
    if item["id"].startswith(("missing_", *TALENT_SYSTEMS)):
        return False
    return kind != "reserves" or item["type"] in ("Mech", "Tactical")


def main():
    parser = argparse.ArgumentParser(description="Write the core items for Lancer builds.")
    parser.add_argument("package", help="the .tgz that `npm pack @massif/lancer-data` leaves")
    with tarfile.open(parser.parse_args().package) as package:
        kinds = []
        for kind in KINDS:
            listed = json.load(package.extractfile(f"package/lib/{kind}.json"))
            items = [stocked(kind, item) for item in listed if wanted(kind, item)]
            lines = ",\n".join(msgspec.json.encode(item).decode() for item in items)
            kinds.append(f'"{kind}": [\n{lines}\n]')
    TARGET.write_text("{" + ",\n".join(kinds) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
