"""The last good copy of each save. It is known by what it holds, so that a save may move."""

import json
import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

from ..engine.base.errors import BadFile
from . import files, places

DAYS_KEPT = 30  # After the last step in a save that has gone.
_OF = b"# The last good copy of "
_TOP = 4096  # Bytes that are enough for a save's name and seed, or for the last line of a copy.


def _folder() -> Path:
    return places.home() / "backups"


def address(save: Path) -> Path:
    """Saves in different folders may share a name."""
    where = zlib.crc32(os.fsencode(os.path.realpath(save)))
    return _folder() / f"{places.stem(save.stem)}-{where:08x}.toml"


def _beside(save: Path) -> Path:
    return save.with_name(f".{save.name}.bak")


def is_one(path: Path) -> bool:
    hidden = path.name.startswith(".") and path.suffix == ".bak"
    return hidden or path.resolve().parent == _folder().resolve()


def keep(save: Path, text: list[bytes]) -> None:
    """The save itself is written, so a failure here stops nothing."""
    owner, home = save.resolve(), places.home().resolve()
    named = str(owner.relative_to(home) if owner.is_relative_to(home) else owner)
    with suppress(BadFile):
        files.write(address(save), [*text, _OF + json.dumps(named).encode() + b"\n"])
        files.sweep(address(save))


def keep_beside(save: Path, text: list[bytes]) -> None:
    """For a folder that is synced or copied to a computer that lacks our backups."""
    if save.resolve().parent != (places.home() / "saves").resolve():
        with suppress(BadFile):
            files.write(_beside(save), text)
            files.sweep(_beside(save))


def drop(save: Path) -> None:
    """For a save that is about to be moved whole. A copy that is better than it stays."""
    with suppress(OSError, BadFile):
        held = _read(address(save)).partition(b"\n" + _OF)[0]
        if held.rstrip() == _read(save).rstrip():
            address(save).unlink()


def _read(path: Path) -> bytes:
    return files.read_bytes(path, files.SAVE_FILE)


def _owner(copy: Path) -> Path | None:
    """The save that it was made of, if that is known. Early copies do not say."""
    with suppress(OSError, ValueError, TypeError), copy.open("rb") as file:
        file.seek(max(0, copy.stat().st_size - _TOP))
        return places.home() / str(json.loads(file.read().partition(b"\n" + _OF)[2]))
    usual = places.home() / "saves" / f"{copy.stem.rpartition('-')[0]}.toml"
    return usual if address(usual) == copy else None


def _marks(top: bytes) -> list[bytes]:
    return re.findall(rb"(?m)^(?:name|seed) = [^\r\n]*(?=\r?\n)", top.partition(b"\n[")[0])


def of(save: Path) -> list[Path]:
    """The copies that may be a damaged save's, the likeliest first."""
    try:
        left = _read(save)
    except BadFile:
        left = b""
    marks, real, found = set(_marks(left[:_TOP])), Path(os.path.realpath(save)), []
    is_save = re.search(rb"(?m)^format = ", left[:_TOP])
    for copy in [_beside(save), *files.listed(_folder())] if save.name else ():
        with suppress(OSError, BadFile):
            theirs, owner = set(_marks(files.top(copy, _TOP))), _owner(copy)
            if copy in (_beside(save), address(save)) or (owner and owner.resolve() == real):
                fits = len(marks) < 2 or bool(
                    marks & theirs
                )  # Or another fight once had this place.
            else:
                moved = not (owner and owner.exists()) or owner.name == save.name
                fits = bool(is_save and marks and marks <= theirs and moved)
            if fits:
                alike = _shared(left, _read(copy))
                found.append((alike, copy.stat().st_mtime_ns, copy))
    return [copy for *_, copy in sorted(found, reverse=True)]


def _shared(one: bytes, other: bytes) -> int:
    """How many lines the two have in common."""
    return len(set(one.splitlines()).intersection(other.splitlines()))


def prune(beside: Path) -> None:
    """Delete the old copies of saves that have gone, in our folder and in that one."""
    long_ago = time.time() - DAYS_KEPT * 86400
    for copy in [*files.listed(_folder()), *beside.glob(".*.bak")]:
        with suppress(OSError, BadFile):
            if copy.stat().st_mtime >= long_ago:
                continue
            hidden = copy.suffix == ".bak" and files.top(copy, 20) == b"# A Roundkeeper save"
            owner = copy.with_name(copy.stem[1:]) if hidden else _owner(copy)
            if owner and not owner.exists():
                copy.unlink()
