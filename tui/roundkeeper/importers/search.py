"""Finds the files and packs to import among those named, and in folders and zips."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..engine.base.errors import BadFile
from . import compcon
from .sources import ARCHIVE, LIST, MOST_FILES, RENAMES, UNITS, Archive, Source

SUFFIXES = (".json", ".compcon", ".lcp", *UNITS, LIST, ARCHIVE)
WANTED = (
    "COMP/CON exports (.json), backups (.compcon) and packs (.lcp),"
    " and MegaMek units (.mtf, .blk, or a .zip of them) and force lists (.mul)"
)


class Search:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.found: dict[Path, Source] = {}
        self.packs: set[Path] = set()
        self.among: dict[Path, Path] = {}  # The folder or zip of each that was not itself named.
        self.renames: list[Source] = []
        self.archives: list[Archive] = []
        self.errors: list[tuple[Path, str]] = []
        self.passed_over = 0
        try:
            for path in paths:
                self._named(path)
        except BadFile:
            self.close()
            raise

    def _named(self, path: Path) -> None:
        if os.path.isdir(path):
            self._within(path)
        elif path.suffix.lower() == ARCHIVE:
            self._unzip(path, None)
        else:
            self.found[path] = Source(path)
            self.packs.update([path] * (os.path.isfile(path) and compcon.is_pack(path)))

    def _unzip(self, path: Path, folder: Path | None) -> None:
        if any(archive.path == path for archive in self.archives):
            return
        try:
            archive = Archive(path)
        except BadFile as error:
            self.errors.append((path, str(error)))
            return
        self.archives.append(archive)
        self.renames += [one for one in archive.sources if one.path.name == RENAMES]
        wanted = {one.path: one for one in archive.sources if one.path.name != RENAMES}
        self.found |= wanted
        self.among |= dict.fromkeys(wanted, path)
        if wanted:
            self.passed_over += archive.passed_over
            return
        archive.close()
        self.renames = [one for one in self.renames if one.archive is not archive]
        if folder:
            self.passed_over += 1
        else:
            fix = "import the zip inside it" if archive.nested else "import the folder"
            problem = f"has no MegaMek units or lists (.mtf, .blk, .mul); unpack it and {fix}"
            self.errors.append((path, f"{path}: {problem}"))

    def _within(self, path: Path) -> None:
        refused: list[OSError] = []
        seen, before = 0, len(self.found) + len(self.errors)
        again = False
        for top, folders, names in os.walk(path, onerror=refused.append):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            if compcon.is_pack(Path(top)):
                again |= Path(top) in self.found
                self.found[Path(top)] = Source(Path(top))
                self.packs.add(Path(top))
                folders.clear()
                continue
            if (seen := seen + len(names)) > MOST_FILES:
                raise BadFile(path, f"holds over {MOST_FILES:,} files; pick a folder inside it")
            for file in (Path(top, name) for name in sorted(names) if not name.startswith(".")):
                again |= file in self.found
                self._met(file, path)
        for error in refused:
            problem = f"cannot be read ({error.strerror}); check its permissions"
            self.errors.append((path, f"{error.filename}: {problem}"))
        if len(self.found) + len(self.errors) == before and not again:
            self.errors.append((path, f"{path}: has none to import of {WANTED}"))

    def _met(self, file: Path, folder: Path) -> None:
        suffix = file.suffix.lower()
        if not ((suffix in SUFFIXES or file.name == RENAMES) and file.is_file()):
            self.passed_over += 1
        elif file.name == RENAMES:
            self.renames.append(Source(file))
        elif suffix == ARCHIVE:
            self._unzip(file, folder)
        elif file not in self.found:
            self.found[file], self.among[file] = Source(file), folder
            if suffix == ".lcp":
                self.packs.add(file)

    def close(self) -> None:
        for archive in self.archives:
            archive.close()
