"""Reading and writing whole files, with errors that a person can act on."""

import errno
import os
import re
import stat
import sys
import time
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from ..engine.base.errors import BadFile, Mistake, RuleError
from . import places

T = TypeVar("T")
WINDOWS = sys.platform == "win32"
PATIENCE = 2.0  # Seconds for which a file that Windows refuses is tried again.
MEGABYTE = 2**20
TYPED_FILE = 2 * MEGABYTE
SAVE_FILE = 64 * MEGABYTE
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"""\.(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){100}""")


def patiently(act: Callable[[], T]) -> T:
    """Windows refuses to replace a file while a viewer, a scanner or a sync client has it open."""
    until = time.monotonic() + PATIENCE
    while True:
        try:
            return act()
        except PermissionError:
            if not WINDOWS or time.monotonic() > until:
                raise
        time.sleep(0.01)


def unwritable(path: Path, error: OSError) -> BadFile:
    held = WINDOWS and isinstance(error, PermissionError)
    fix = "close any program that has it open" if held else "free some space"
    problem = f"cannot be written ({error.strerror}); {fix}, or check the folder's permissions"
    return BadFile(path, problem)


def listed(folder: Path, pattern: str = "*.toml") -> list[Path]:
    """Less the hidden files, such as the ._raid.toml that macOS puts beside raid.toml."""
    return sorted(p for p in folder.glob(pattern) if not p.name.startswith(".") and p.is_file())


def top(path: Path, size: int) -> bytes:
    """The first bytes. The file is closed before any is looked at, so that it can be replaced."""

    def read() -> bytes:
        with path.open("rb") as file:
            # Asking for the limit would set that much memory aside, with the file held meanwhile.
            data = file.read(asked := min(size, os.fstat(file.fileno()).st_size + 1))
            return data if len(data) < asked else data + file.read(size - asked)

    try:
        return patiently(read) if os.path.isfile(path) else read()
    except OSError as error:
        why = "Is a directory" if os.path.isdir(path) else error.strerror
        raise BadFile(path, f"cannot be read ({why}); check the path") from None


def read_bytes(path: Path, most: int) -> bytes:
    return within(path, top(path, most + 1), most)


def within(source: object, data: bytes, most: int) -> bytes:
    if len(data) > most:
        limit = f"{most // MEGABYTE} MB limit"
        raise BadFile(source, f"is larger than the {limit}; check that it is the right file")
    return data


def as_text(source: object, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFile(source, f"line {line} is not UTF-8 text; save the file as UTF-8") from None


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except ValueError as error:
        raise BadFile(path, f"is not valid TOML: {error}; {_mend(text, str(error))}") from None
    except RecursionError:
        raise BadFile(path, "nests too deeply; flatten its lists and tables") from None


def _mend(text: str, error: str) -> str:
    """Text pasted from a page or a word processor brings characters that cannot be seen."""
    if at := re.search(r"line (\d+), column (\d+)\)$", error):
        found = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1]
        if not found.isascii() and (kind := unicodedata.category(found))[0] in "ZC":
            name = unicodedata.name(found, "control character").lower()
            fix = "type an ordinary space in its place" if kind == "Zs" else "delete it"
            return f"there is an invisible character there (U+{ord(found):04X}, {name}); {fix}"
    return 'mend it there (text needs straight "quotes", and a key is given once)'


def read_text(path: Path, most: int = TYPED_FILE) -> str:
    return as_text(path, read_bytes(path, most))


def read_toml(path: Path, most: int = TYPED_FILE) -> dict[str, Any]:
    return parse_toml(path, read_text(path, most))


@contextmanager
def blaming(path: object, place: str = "") -> Iterator[None]:
    """Turn a mistake found inside into one that names the file and the place."""
    try:
        yield
    except (Mistake, RuleError) as error:
        at = f"{place}: " if place else ""
        raise BadFile(path, *(at + problem for problem in str(error).splitlines())) from None


def must_fit(path: Path, pieces: list[bytes], most: int) -> None:
    if sum(map(len, pieces)) > most:
        problem = f"is not written, since over {most // MEGABYTE} MB it would not open again"
        raise BadFile(path, f"{problem}; remove some combatants, or shorten their notes")


def write(path: Path, text: str | bytes | list[bytes], most: int = 0) -> None:
    """Replace the file in one move, so that a crash leaves either the old one or the new.

    `most` is the limit that it will be read under.
    """
    temporary, whole = None, text.encode() if isinstance(text, str) else text
    pieces = whole if isinstance(whole, list) else [whole]
    if most:
        must_fit(path, pieces, most)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise BadFile(path, "is not an ordinary file; give a file's name")
        temporary = target.with_name(f".{target.name[:70]}.{os.urandom(4).hex()}.tmp")
        with temporary.open("xb", buffering=1 << 18) as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        patiently(partial(os.replace, temporary, target))
    except OSError as error:
        if temporary:
            with suppress(OSError):
                temporary.unlink()
        raise unwritable(path, error) from None


def sweep(path: Path) -> None:
    """Delete the half-written copies of `path` that a killed app left. The caller is its writer."""
    target = path.resolve()
    ours = re.compile(re.escape(f".{target.name}.") + r"[0-9a-f]{8}\.tmp")
    with suppress(OSError):
        for left in target.parent.glob(".*.tmp"):
            if ours.fullmatch(left.name):
                left.unlink()


def quoted(text: str) -> str:
    return tomli_w.dumps({"n": text}).removeprefix("n = ").strip()


def combatant_toml(entry: dict[str, Any]) -> str:
    # Dumped as a lone table, since tomli-w would put a short one inline.
    text = tomli_w.dumps({"combatant": entry})
    return "\n[[combatant]]" + text.removeprefix("[combatant]")


def move(path: Path, target: Path, keep_original: bool = False) -> Path:
    import shutil  # Start-up is timed.

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if WINDOWS and not keep_original and path.is_file():
            # Refused, `shutil.move` would leave a copy. Between drives it is needed all the same.
            try:
                return patiently(partial(path.replace, target))
            except OSError as error:
                if error.errno != errno.EXDEV:
                    raise
        copy = shutil.copytree if path.is_dir() else shutil.copy
        (copy if keep_original else shutil.move)(path, target)
    except OSError as error:
        raise BadFile(
            path, f"cannot be moved ({error.strerror}); check the folder's permissions"
        ) from None
    return target


def to_trash(path: Path, keep_original: bool = False) -> None:
    """Move a file of the user's to the trash, under the folder that it came from."""
    folder = places.home() / "trash" / path.parent.relative_to(places.home())
    move(path, places.unused(folder, path.stem), keep_original).touch()
