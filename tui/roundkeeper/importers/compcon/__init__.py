"""COMP/CON's pilots, NPCs and content packs, as Lancer combatants."""

from pathlib import Path

from ...engine.base.errors import Mistake
from ...storage import files
from ..found import Reading
from . import npcs, pilots, shapes
from .packs import Packs, is_pack, keep_pack

__all__ = ["Packs", "is_pack", "keep_pack", "read"]

MOST_BYTES = 16 * files.MEGABYTE
_NEITHER = "is not a COMP/CON pilot or NPC; export one from COMP/CON as a .json file"


def read(path: Path, packs: Packs) -> Reading:
    data = shapes.parse(path, files.read_bytes(path, MOST_BYTES))
    with files.blaming(path):
        data = _unwrapped(data)
        if isinstance(data, dict) and "mechSkills" in data:
            return pilots.read(shapes.shaped(data, shapes.Pilot), packs)
        listed = [_unwrapped(one) for one in shapes.several(data)]
        if not listed or not all(map(_is_npc, listed)):
            raise Mistake(_NEITHER)
        return Reading([npcs.read(shapes.shaped(one, shapes.Npc), packs) for one in listed])


def _unwrapped(data: object) -> object:
    return data.get("data") if isinstance(data, dict) and "EXPORT_TYPE" in data else data


def _is_npc(data: object) -> bool:
    if not isinstance(data, dict):
        return False
    return data.get("npcType") == "unit" or (isinstance(data.get("class"), str) and "tier" in data)
