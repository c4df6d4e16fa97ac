"""The content packs that the user has imported, in which a game's builds look for names."""

from pathlib import Path

import msgspec

from ..engine.base.errors import BadFile
from ..engine.ruleset.rules import Pack
from . import files, places

_MOST_BYTES = 128 * files.MEGABYTE
_read: dict[Path, tuple[tuple[int, int], Pack]] = {}


def kept() -> list[Pack]:
    return [_pack(path) for path in files.listed(places.home() / "packs", "*.json")]


def _pack(path: Path) -> Pack:
    try:
        stamp = (stat := path.stat()).st_mtime_ns, stat.st_size
        if path not in _read or _read[path][0] != stamp:
            _read[path] = stamp, msgspec.json.decode(files.read_bytes(path, _MOST_BYTES), type=Pack)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        raise BadFile(path, "is damaged; delete it and import its pack again") from None
    return _read[path][1]
