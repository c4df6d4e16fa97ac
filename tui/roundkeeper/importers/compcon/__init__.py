"""COMP/CON's pilots, NPCs, encounters, backups and content packs."""

from pathlib import Path

from ...storage import files
from ..found import Reading
from . import shapes
from .exports import Export
from .packs import Packs, is_pack, keep_pack

__all__ = ["Packs", "is_pack", "keep_pack", "read"]

BACKUP = ".compcon"
MOST_BYTES = 16 * files.MEGABYTE
MOST_IN_A_BACKUP = 64 * files.MEGABYTE


def read(path: Path, packs: Packs) -> Reading:
    """A backup's packs are kept at once, since what follows them is looked up there."""
    most = MOST_IN_A_BACKUP if path.suffix.lower() == BACKUP else MOST_BYTES
    data = shapes.parse(path, files.read_bytes(path, most))
    with files.blaming(path):
        return Export(path, packs).read(data)
