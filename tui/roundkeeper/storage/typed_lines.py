"""The lines typed at ':', kept from one run to the next. Losing them never stops play."""

from contextlib import suppress
from pathlib import Path

from ..engine import RoundkeeperError
from . import files, places

KEPT = 200


def _path() -> Path:
    return places.home() / "command-history.txt"


def latest(lines: list[str]) -> list[str]:
    """Each line once, where it was last typed."""
    return list(dict.fromkeys(filter(None, reversed(lines))))[:KEPT][::-1]


def load() -> list[str]:
    lines: list[str] = []
    with suppress(OSError, RoundkeeperError):
        lines = files.read_bytes(_path(), 2**24).decode(errors="replace").splitlines()
        if len(lines) > 2 * KEPT:
            files.write(_path(), "".join(f"{line}\n" for line in latest(lines)))
    return latest(lines)


def add(line: str) -> None:
    """It appends, so that two fights that are open at once keep each other's lines."""
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        with _path().open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{line}\n")
