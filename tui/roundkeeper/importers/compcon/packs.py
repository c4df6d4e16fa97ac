"""Definitions by id: from the user's content packs."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ...engine.base.errors import BadFile, Mistake
from ...games.lancer.packs import reading
from ...storage import files, packs, places
from . import shapes

MOST_BYTES = 32 * files.MEGABYTE
MOST_FILES = 2000
MOST_ITEMS = 20_000
_LISTED = b"PK\x01\x02"  # Begins each entry of a zip's list, which is slow to read when long.
_MANIFEST = "lcp_manifest.json"
# Each kind of item, with the letters of an id that COMP/CON has to make up.
_KINDS = {
    "frames": "mf",
    "weapons": "mw",
    "systems": "ms",
    "mods": "wm",
    "talents": "t",
    "core_bonuses": "cb",
    "pilot_gear": "pg",
    "npc_classes": "npcc",
    "npc_templates": "npct",
    "npc_features": "npcf",
    "extra_features": "extra",
}
_WANTED = re.compile(rf"(lcp_manifest|{'|'.join(_KINDS)}|(license|npcc|npct|npc)_.*)\.json")

Catalogue = dict[str, dict[str, Any]]  # By kind, then by id.


class Pack(NamedTuple):
    name: str
    version: str
    items: Catalogue


class Packs:
    """The packs named for this import, then those kept from earlier ones."""

    def __init__(self, paths: list[Path]) -> None:
        self._named = [_load(path).items for path in paths]
        self._known: list[Catalogue] = []

    @property
    def _catalogues(self) -> list[Catalogue]:
        self._known = self._known or [*self._named, *packs.kept()]
        return self._known

    def find(self, kind: str, id: str) -> dict[str, Any] | None:
        return next((c[kind][id] for c in self._catalogues if id in c.get(kind, ())), None)

    def add(self, pack: Pack, keep: bool) -> str:
        """One that came inside a backup. Gives its title, if it is kept."""
        self._known = []
        if not keep:
            self._named.append(pack.items)
        return _keep(pack) if keep else ""


def is_pack(path: Path) -> bool:
    if path.is_dir():
        return any((path / f"{name}.json").is_file() for name in ("lcp_manifest", *_KINDS))
    return path.suffix.lower() == ".lcp"


def keep_pack(path: Path) -> str:
    """Store a pack for later imports, in place of any other version of it. Gives its title."""
    return _keep(_load(path))


def _keep(pack: Pack) -> str:
    text = json.dumps(pack.items, ensure_ascii=False).encode(errors="replace")
    files.write(places.home() / "packs" / f"{places.stem(pack.name)}.json", text)
    count = sum(map(len, pack.items.values()))
    title = f"{pack.name} {pack.version}".strip()
    return f"{title} ({count} item{'s' * (count != 1)})"


def installed(data: object) -> Pack:
    """A pack as a backup holds it."""
    whole = shapes.shaped(data, dict[str, Any])
    manifest, lists = (shapes.shaped(whole.get(key), dict) for key in ("manifest", "data"))
    kinds = {kind.replace("_", ""): kind for kind in _KINDS}
    contents = {
        kinds[word]: listed
        for key, listed in lists.items()
        if (word := key.lower().replace("_", "")) in kinds and isinstance(listed, list)
    }
    return _gathered(manifest, contents, str(whole.get("id", "Pack")))


def _gathered(manifest: dict[str, Any], contents: dict[str, list[Any]], usual: str) -> Pack:
    if sum(map(len, contents.values())) > MOST_ITEMS:
        raise Mistake(f"holds more than {MOST_ITEMS:,} items; split the pack")
    items: Catalogue = {}
    for name, listed in contents.items():
        tables = [item for item in listed if isinstance(item, dict)]
        owner = next((item for item in tables if "role" in item or item.get("template")), {})
        for place, item in enumerate(tables):
            kind, called = _kind(name, item), item.get("name", f"{usual} {place}")
            id = item.get("id") or _made_up_id(manifest.get("item_prefix"), kind, called)
            if kind == "npc_features" and name.startswith(("npcc_", "npct_")):
                item.setdefault("origin", owner.get("id", owner.get("name", "")))
            items.setdefault(kind, {})[str(id)] = item
    title = reading.name(str(manifest.get("name") or usual))
    return Pack(title, reading.name(str(manifest.get("version", ""))), items)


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
    for name, listed in contents.items():
        if not isinstance(listed, list):
            raise BadFile(path / name, "must be a list of items; download the pack again")
    with files.blaming(path):
        bare = {name.removesuffix(".json"): listed for name, listed in contents.items()}
        return _gathered(manifest, bare, path.resolve().stem)


def _in_folder(path: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(path.glob("*.json")):
        if _WANTED.fullmatch(file.name):
            yield file.name, files.read_bytes(file, MOST_BYTES)


def _in_archive(path: Path) -> Iterator[tuple[str, bytes]]:
    data = files.read_bytes(path, MOST_BYTES)
    if data.count(_LISTED) > MOST_FILES:
        raise BadFile(path, f"holds more than {MOST_FILES:,} files; split the pack")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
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
