"""Finds the files and packs to import among those named, and in folders."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..engine.base.errors import BadFile
from . import compcon

SUFFIXES = (".json", ".compcon", ".lcp", ".mtf")
WANTED = "COMP/CON exports (.json), backups (.compcon) and packs (.lcp), and MegaMek 'Mechs (.mtf)"
MOST_FILES = 50_000


class Search:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.found: dict[Path, bool] = {}  # Whether each is a pack.
        self.errors: list[tuple[Path, str]] = []
        self.passed_over = 0
        for path in paths:
            if os.path.isdir(path):
                self.found |= self._within(path)
            else:
                self.found[path] = os.path.isfile(path) and compcon.is_pack(path)

    def _within(self, path: Path) -> dict[Path, bool]:
        found: dict[Path, bool] = {}
        refused: list[OSError] = []
        for top, folders, names in os.walk(path, onerror=refused.append):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            if compcon.is_pack(Path(top)):
                found[Path(top)] = True
                folders.clear()
                continue
            for file in (Path(top, name) for name in sorted(names) if not name.startswith(".")):
                suffix = file.suffix.lower()
                if suffix in SUFFIXES and file.is_file():
                    found[file] = suffix == ".lcp"
                else:
                    self.passed_over += 1
            if len(found) + self.passed_over > MOST_FILES:
                raise BadFile(path, f"holds over {MOST_FILES:,} files; pick a folder inside it")
        for error in refused:
            problem = f"cannot be read ({error.strerror}); check its permissions"
            self.errors.append((path, f"{error.filename}: {problem}"))
        if not found and not refused:
            self.errors.append((path, f"{path}: has none to import of {WANTED}"))
        return found
