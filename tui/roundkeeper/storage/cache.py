"""What has been worked out from our own files, kept so that a launch need not parse them again.

It is plain JSON, used only while the files and the code that read them are as they were. It may
be deleted at any time.
"""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from . import places

T = TypeVar("T")
_PACKAGE = Path(__file__).parent.parent
_READERS = ("storage", "engine/base", "engine/schema", "engine/ruleset")


def _folders() -> Iterator[Path]:
    """Beside Python's own bytecode or, where that cannot be written, the user's."""
    yield _PACKAGE / "storage" / "__pycache__"
    yield places.cache()


@cache
def _code() -> bytes:
    found = (file for folder in _READERS for file in os.scandir(_PACKAGE / folder))
    stats = sorted((file.name, file.stat()) for file in found if file.name.endswith(".py"))
    return repr([(name, stat.st_mtime_ns, stat.st_size) for name, stat in stats]).encode()


def _digest(sources: Iterable[str | Path]) -> bytes:
    crc, size = zlib.crc32(_code()), 0
    for source in sources:
        with open(source, "rb") as file:
            data = os.fsencode(source) + file.read()
        crc, size = zlib.crc32(data, crc), size + len(data)
    return b"%08x %d" % (crc, size)


def kept(name: str, sources: Iterable[str | Path], shape: type[T], make: Callable[[], T]) -> T:
    """What `make` gives, which depends on nothing but the files in `sources`."""
    try:
        digest = _digest(sources)
    except OSError:
        return make()  # It tells what is wrong with the file.
    for folder in _folders():
        with suppress(OSError, ValueError, msgspec.DecodeError):
            head, _, json = (folder / f"{name}.json").read_bytes().partition(b"\n")
            if head == b"%b %08x" % (digest, zlib.crc32(json)):
                return msgspec.json.decode(json, type=shape)
    made = make()
    json = msgspec.json.encode(made)
    _write(f"{name}.json", b"%b %08x\n%b" % (digest, zlib.crc32(json), json))
    return made


def _write(name: str, data: bytes) -> None:
    for folder in _folders():
        temporary = folder / f".{name}.{os.urandom(4).hex()}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(data)
            temporary.replace(folder / name)
            return
        except OSError:
            with suppress(OSError):
                temporary.unlink()
