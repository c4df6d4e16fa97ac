"""A ground vehicle's blocks."""

import math
import re
from typing import Any

from ...engine.base import bounds
from ...engine.base.errors import Mistake
from ...engine.ruleset.rules import Rules
from ..found import Unsupported
from ..mtf.armament import Armament
from .blocks import Blocks

FACES = ("front", "right", "left", "rear", "turret")  # In the file's order.
_HEAVIEST = {"tracked": 100, "wheeled": 80, "hover": 50}  # Above it, a vehicle has six sides.
_PLACES = {face: face for face in ("body", *FACES)} | {
    "rear turret": "turret",
    "front turret": "turret",
}
_ENGINES = {1: "combustion-engine", 6: "fuel-cell-engine"}
_STEALTH, _PLAIN_ARMOR = "22", ("", "0", "1")
_TROOPS = re.compile(r"(?i)troopspace: *([0-9]{1,4}(?:\.[0-9]+)?)")


def _armor(blocks: Blocks, motive: str, tons: float, warnings: list[str]) -> dict[str, int]:
    points = blocks.figures("armor", 0, 999)
    if len(points) > len(FACES) and tons > _HEAVIEST[motive]:
        raise Unsupported(blocks.name, "superheavy Tank")
    if not 4 <= len(points) <= 6:
        raise Mistake(
            f"<armor> has {len(points)} lines; give front, right, left, rear and any turret"
        )
    if len(points) > len(FACES):
        warnings.append("its two turrets are played as one, with the first's armor")
    return dict(zip(FACES, map(int, points), strict=False))


def _armament(blocks: Blocks, rules: Rules, turret: bool, warnings: list[str]) -> Armament:
    arms = Armament(rules, blocks.clan)
    for word, place in _PLACES.items():
        lines = blocks.lines(f"{word} equipment")
        if len(lines) > bounds.DICE:
            raise Mistake(f"<{word} equipment> has over {bounds.DICE} items; take some out")
        if lines and place == "turret" and not turret:
            warnings.append("it has no turret armor, so the turret's weapons face the front")
            place = "front"
        for line in lines:
            arms.add(line, place)
    for key in blocks.keys:
        unread = key.endswith(" equipment") and key.removesuffix(" equipment") not in _PLACES
        if unread and (lines := blocks.lines(key)):
            warnings.append(f"left out with <{key[:40]}>: {', '.join(lines)[:200]}")
    arms.grant(_ENGINES.get(blocks.figure("engine_type", 0, 99, default=0), ""))
    arms.grant("stealth-armor" * (blocks.text("armor_type") == _STEALTH))
    arms.grant("clan-case" * blocks.clan)
    return arms


def _oddities(blocks: Blocks) -> list[str]:
    advanced = re.search(r"(?i)level [3-5]|advanced|experimental|unofficial", blocks.text("type"))
    armor = blocks.text("armor_type")
    found = ["its jump jets"] * (blocks.text("jumpingMP") not in ("", "0"))
    if advanced and armor not in (*_PLAIN_ARMOR, _STEALTH):
        found.append(f"its armor (type {armor[:10]})")
    return found


def read(blocks: Blocks, rules: Rules) -> tuple[dict[str, Any], list[str]]:
    said, warnings = blocks.needed("motion_type")[0], list[str]()
    if (motive := said.lower()) not in _HEAVIEST:
        raise Unsupported(blocks.name, said)
    tons = blocks.figures("tonnage", 0.1, 999, whole=False)[0]
    armor = _armor(blocks, motive, tons, warnings)
    arms = _armament(blocks, rules, "turret" in armor, warnings)
    if odd := _oddities(blocks):
        warnings.append(f"played by the standard rules, with none for {' or '.join(odd)}")
    notes = f"{tons} t {motive} {blocks.role or 'vehicle'}."
    if room := sum(map(float, _TROOPS.findall("\n".join(blocks.lines("transporters"))))):
        notes += f" Carries {room:g} t of infantry."
    if blank := [*arms.unknown["weapons"], *(f"{type} ammo" for type in arms.unknown["ammo"])]:
        notes += f" Imported without figures: {', '.join(blank)[:1500]}."
    if arms.unknown["equipment"]:
        notes += f" Not automated: {', '.join(arms.unknown['equipment'])[:1500]}."
    entry = {
        "name": blocks.name,
        "kind": "vehicle",
        "tonnage": math.ceil(tons),
        "walk": blocks.figure("cruiseMP", 0, 50),
        "motive": motive,
        "notes": notes,
        "armor": armor,
    }
    return entry | arms.entry(), arms.warnings() + warnings
