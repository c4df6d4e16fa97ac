"""Definitions by id: from the user's content packs first, then from our core data."""

import io
import json
import re
import tomllib
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ...engine.base.errors import BadFile
from ...games.lancer.packs import reading
from ...storage import files, places
from . import shapes

MOST_BYTES = 32 * files.MEGABYTE
MOST_FILES = 2000
_MANIFEST = "lcp_manifest.json"
# Each kind of item, with the letters of an id that COMP/CON has to make up.
_KINDS = {
    "frames": "mf",
    "weapons": "mw",
    "systems": "ms",
    "mods": "wm",
    "talents": "t",
    "core_bonuses": "cb",
    "npc_classes": "npcc",
    "npc_templates": "npct",
    "npc_features": "npcf",
}
_WANTED = re.compile(rf"(lcp_manifest|{'|'.join(_KINDS)}|(license|npcc|npct|npc)_.*)\.json")

Catalogue = dict[str, dict[str, Any]]  # By kind, then by id.


class Pack(NamedTuple):
    name: str
    version: str
    items: Catalogue


@cache
def bundled(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def _kept_folder() -> Path:
    return places.home() / "packs"


class Packs:
    """The packs named for this import, then those kept from earlier ones."""

    def __init__(self, paths: list[Path]) -> None:
        self._named = [_load(path).items for path in paths]

    @cached_property
    def _catalogues(self) -> list[Catalogue]:
        return [*self._named, *map(_kept, sorted(_kept_folder().glob("*.json"))), bundled("core")]

    def find(self, kind: str, id: str) -> dict[str, Any] | None:
        return next((c[kind][id] for c in self._catalogues if id in c.get(kind, ())), None)


def is_pack(path: Path) -> bool:
    if path.is_dir():
        return any((path / f"{name}.json").is_file() for name in ("lcp_manifest", *_KINDS))
    return path.suffix.lower() == ".lcp"


def keep_pack(path: Path) -> str:
    """Store a pack for later imports, in place of any other version of it. Gives its title."""
    pack = _load(path)
    files.write(_kept_folder() / f"{places.stem(pack.name)}.json", json.dumps(pack.items))
    count = sum(map(len, pack.items.values()))
    title = f"{pack.name} {pack.version}".strip()
    return f"{title} ({count} item{'s' * (count != 1)})"


def _kept(path: Path) -> Catalogue:
    try:
        with files.blaming(path):
            data = shapes.parse(path, files.read_bytes(path, 4 * MOST_BYTES))
            return shapes.shaped(data, dict[str, dict[str, dict[str, Any]]])
    except BadFile:
        raise BadFile(path, "is damaged; delete it and import its pack again") from None


def _load(path: Path) -> Pack:
    contents, size = {}, 0
    for name, data in _in_folder(path) if path.is_dir() else _in_archive(path):
        if (size := size + len(data)) > MOST_BYTES:
            limit = f"{MOST_BYTES // files.MEGABYTE} MB"
            raise BadFile(path, f"holds more than the {limit} limit of JSON; split the pack")
        contents[name] = shapes.parse(path / name, data)
    manifest = contents.pop(_MANIFEST, {} if path.is_dir() and contents else None)
    if not isinstance(manifest, dict):
        raise BadFile(path, f"has no {_MANIFEST}, so it is not a COMP/CON pack; check the path")
    items: Catalogue = {}
    for name, listed in contents.items():
        if not isinstance(listed, list) or not all(isinstance(item, dict) for item in listed):
            raise BadFile(path / name, "must be a list of items; download the pack again")
        for item in listed:
            kind = _kind(name.removesuffix(".json"), item)
            id = item.get("id") or _made_up_id(manifest.get("item_prefix"), kind, item.get("name"))
            items.setdefault(kind, {})[str(id)] = item
    title = reading.name(str(manifest.get("name") or path.resolve().stem))
    return Pack(title, reading.name(str(manifest.get("version", ""))), items)


def _in_folder(path: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(path.glob("*.json")):
        if _WANTED.fullmatch(file.name):
            yield file.name, files.read_bytes(file, MOST_BYTES)


def _in_archive(path: Path) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(files.read_bytes(path, MOST_BYTES))) as archive:
            if len(archive.infolist()) > MOST_FILES:
                raise BadFile(path, f"holds more than {MOST_FILES:,} files; split the pack")
            members = [(PurePosixPath(info.filename), info) for info in archive.infolist()]
            # People often zip the pack's folder instead of its files.
            roots = (place.parent for place, _ in members if place.name == _MANIFEST)
            root = min(roots, key=lambda place: len(place.parts), default=None)
            for place, info in members:
                if place.parent == root and _WANTED.fullmatch(place.name):
                    with archive.open(info) as member:
                        yield place.name, member.read(MOST_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        problem = f"is not a whole .lcp archive ({error}); download the pack again"
        raise BadFile(path, problem) from None


def _kind(file: str, item: dict[str, Any]) -> str:
    if file in _KINDS:
        return file
    if file.startswith("npc"):
        template = item.get("template")
        return "npc_classes" if "role" in item else "npc_templates" if template else "npc_features"
    if "mechtype" in item:
        return "frames"
    if "mount" in item:
        return "weapons"
    modifies = any(key.startswith(("added_", "allowed_", "restricted_")) for key in item)
    return "mods" if modifies or item.get("data_type") == "mod" else "systems"


def _made_up_id(prefix: object, kind: str, name: object) -> str:
    bare = re.sub(r"\W", "", re.sub(r"[ /-]", "_", str(name)), flags=re.ASCII).lower()
    return f"{prefix}__{_KINDS[kind]}_{bare}" if prefix else f"{_KINDS[kind]}_{bare}"
