"""A platoon's blocks."""

from typing import Any

from ...engine.base.errors import Mistake
from ...engine.ruleset.rules import Rules
from ..found import Unsupported
from ..mtf.spellings import squashed
from .blocks import Blocks

MOST_TROOPERS = 30
_MOTIVES = {"leg": "foot"} | {
    motive: motive for motive in ("jump", "motorized", "tracked", "wheeled", "hover")
}
_USUAL = "Auto-Rifle"
_SPELLINGS = {
    _USUAL: ("InfantryAssaultRifle",),
    "Laser Rifle": ("InfantryLaserRifle",),
    "Machine Gun": ("Machine Gun (Portable)", "InfantryMG"),
    "SRM Launcher": ("SRM Launcher (Hvy, One-Shot)", "InfantryHeavySRM"),
    "LRM Launcher": ("LRM Launcher (FarShot)", "InfantryLRM"),
    "Flamer": ("Flamer (Man-Pack)", "Flamer (Man-Portable)"),
    "AA Weapon": ("AA Weapon (Mk. 2, Man-Portable)", "InfantryMk2PortableAA"),
}
_ARMS = {squashed(word): name for name, words in _SPELLINGS.items() for word in (name, *words)}
_HEAVY_KITS = {*map(squashed, ("ClanKit", "Clan Armor Kit (All)", "ISEnvironmentSuitMarine"))}


def _divisor(blocks: Blocks) -> float:
    if blocks.lines("armordivisor"):
        return blocks.figures("armordivisor", 0.1, 10, whole=False)[0]
    worn = [blocks.text("armorKit"), *blocks.lines("Troopers Equipment")]
    return 1 if _HEAVY_KITS.isdisjoint(map(squashed, worn)) else 2


def read(blocks: Blocks, rules: Rules) -> tuple[dict[str, Any], list[str]]:
    said = blocks.needed("motion_type")[0]
    if (motive := _MOTIVES.get(said.lower())) is None:
        raise Unsupported(blocks.name, f"{said.partition(':')[0]} Infantry")
    size = blocks.figure("squad_size", 1, MOST_TROOPERS)
    troopers = size * blocks.figure("squadn", 1, MOST_TROOPERS)
    if troopers > MOST_TROOPERS:
        raise Mistake(f"has {troopers} troopers, and a platoon at most {MOST_TROOPERS}; split it")
    carried = {"primary": blocks.needed("Primary")[0]}
    secondaries = blocks.figure("secondn", 0, size, default=0)
    if secondaries and blocks.text("Secondary"):
        carried["secondary"] = blocks.text("Secondary")
    known = {squashed(name): name for name in rules.file.tables["small_arms"]} | _ARMS
    notes, warnings = f"{troopers} {motive} troopers.", []
    if odd := ", ".join(word[:60] for word in carried.values() if squashed(word) not in known):
        warnings.append(f"unknown weapons, which are played as auto-rifles: {odd}")
        notes += f" Played as auto-rifles: {odd}."
    if guns := ", ".join(dict.fromkeys(blocks.lines("Field Guns Equipment")))[:200]:
        warnings.append(f"its field guns are left out: {guns}")
        notes += f" Not automated: {guns}."
    entry: dict[str, Any] = {
        "name": blocks.name,
        "kind": "infantry",
        "squad_size": size,
        "crew": troopers,
        "motive": motive,
        "armor_divisor": _divisor(blocks),
        "notes": notes,
    }
    entry |= {key: known.get(squashed(word), _USUAL) for key, word in carried.items()}
    return entry | ({"secondaries": secondaries} if "secondary" in carried else {}), warnings
