"""Vehicles, platoons, lists and zips of our own invention, in MegaMek's formats."""

import io
import zipfile

TANK = {
    "UnitType": "Tank",
    "Name": "Dunlin Tank",
    "Model": "(AC)",
    "mul id:": 1,
    "type": "IS Level 2",
    "motion_type": "Tracked",
    "transporters": ["cargobay:0.5:1", "troopspace:3.0"],
    "cruiseMP": 4,
    "engine_type": 1,
    "armor": [40, 31, 32, 20, 35],
    "Body Equipment": ["IS Ammo AC/10", "IS Ammo AC/10", "IS Machine Gun Ammo - Half", "ISCASE"],
    "Front Equipment": ["Machine Gun", "Machine Gun"],
    "Right Equipment": [],
    "Left Equipment": ["ISSmallLaser(ST):OMNI"],
    "Turret Equipment": ["Autocannon/10"],
    "overview": ["<p>", "A <b>tank</b> & no more.", "</p>"],
    "tonnage": "60.0",
}
PLATOON = {
    "UnitType": "Infantry",
    "Name": "Fen Platoon",
    "Model": "",
    "motion_type": "Leg",
    "squad_size": 7,
    "squadn": 4,
    "secondn": 2,
    "Primary": "Auto Rifle",
    "Secondary": "InfantryMG",
    "Field Guns Equipment": [],
}


def blk(blocks, **changes):
    """In a keyword, two underscores stand for a space. None takes the block out."""
    lines = ["#Saved from version 0.50"]
    for key, value in (blocks | {k.replace("__", " "): v for k, v in changes.items()}).items():
        if value is not None:
            lines += [f"<{key}>", *map(str, value if isinstance(value, list) else [value])]
            lines += [f"</{key}>", ""]
    return "\n".join(lines)


def entity(inside="", chassis="Lamplighter", model="LMP-1", more=""):
    return f'<entity chassis="{chassis}" model="{model}" {more}> Stray words. {inside}</entity>'


def at(index, *inside):
    return f'<location index="{index}">{"".join(inside)}</location>'


def mul(*entities):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<unit>\n{"".join(entities)}\n</unit>\n'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()
