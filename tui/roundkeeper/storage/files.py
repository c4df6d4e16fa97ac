"""Reading and writing whole files, with errors that a person can act on."""

import os
import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import tomli_w

from ..engine.base.errors import BadFile, Mistake, RuleError
from . import places

MEGABYTE = 2**20
TYPED_FILE = 2 * MEGABYTE
SAVE_FILE = 64 * MEGABYTE
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"""\.(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){100}""")


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadFile(path, f"cannot be read ({error.strerror}); check the path") from None
    return within(path, data, most)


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
        hint = 'mend it there (text needs straight "quotes", and a key is given once)'
        raise BadFile(path, f"is not valid TOML: {error}; {hint}") from None
    except RecursionError:
        raise BadFile(path, "nests too deeply; flatten its lists and tables") from None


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


def write(path: Path, text: str | bytes | list[bytes]) -> None:
    """Replace the file in one move, so that a crash leaves either the old one or the new."""
    temporary = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise BadFile(path, "is not an ordinary file; give a file's name")
        temporary = target.with_name(f".{target.name[:70]}.{os.urandom(4).hex()}.tmp")
        with temporary.open("xb", buffering=1 << 18) as file:
            whole = text.encode() if isinstance(text, str) else text
            file.writelines(whole if isinstance(whole, list) else [whole])
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(temporary, target)
    except OSError as error:
        if temporary:
            with suppress(OSError):
                temporary.unlink()
        fix = "free some space, or check the folder's permissions"
        raise BadFile(path, f"cannot be written ({error.strerror}); {fix}") from None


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
