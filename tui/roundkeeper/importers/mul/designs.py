"""Finds the designs that a list names: in the library, and else beside the list."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ...engine.base.errors import BadFile, Mistake
from ...engine.base.text import fold
from ...engine.ruleset.rules import Rules
from ...storage import library
from .. import units
from ..found import Found
from ..mtf import RULESET
from ..sources import ARCHIVE, MOST_FILES, RENAMES, UNITS, Archive, Source

DEPTH = 5  # Of folders below the list's own.
# A Clan 'Mech's two names. A bracket after a model number is a variant's, and no second name.
_TWO_NAMES = re.compile(r"([^\d(]+) \(([^\d()]+)\)(.*)")


def _key(name: str) -> str:
    return fold(fold(name).replace("(standard)", ""))


def _short_names(key: str) -> list[str]:
    found = _TWO_NAMES.fullmatch(key)
    return [found[1] + found[3], found[2] + found[3]] if found else []


class _Beside:
    """The unit files in a folder, in those below it, and in their zips."""

    def __init__(self, folder: Path) -> None:
        self.archives: list[Archive] = []
        found = list(self._walk(folder))
        self.renames = [one for one in found if one.path.name == RENAMES]
        self._units = [one for one in found if one.path.suffix.lower() in UNITS]
        self._by_file = {_key(one.path.stem): one for one in reversed(self._units)}

    def _walk(self, folder: Path) -> Iterator[Source]:
        level, seen = [folder], 0
        for _ in range(DEPTH + 1):
            below = []
            for place in level:
                for path in self._entries(place):
                    if (seen := seen + 1) > MOST_FILES:
                        return
                    name = path.name.lower()
                    if path.is_dir(follow_symlinks=False):
                        below.append(Path(path))
                    elif name.endswith(ARCHIVE) and os.path.isfile(path):
                        yield from self._unzip(Path(path))
                    elif name.endswith((*UNITS, RENAMES)) and os.path.isfile(path):
                        yield Source(Path(path))
            level = below

    @staticmethod
    def _entries(folder: Path) -> list[os.DirEntry[str]]:
        with suppress(OSError):
            shown = (one for one in os.scandir(folder) if not one.name.startswith("."))
            return sorted(shown, key=lambda one: one.name)
        return []

    def _unzip(self, path: Path) -> list[Source]:
        with suppress(BadFile):
            if (archive := Archive(path)).sources:
                self.archives.append(archive)
                return archive.sources
            archive.close()
        return []

    @staticmethod
    def _name(source: Source) -> str:
        with suppress(BadFile):
            return _key(units.name_in(source))
        return ""

    @cached_property
    def _by_name(self) -> dict[str, Source]:
        return {self._name(one): one for one in reversed(self._units)}

    def named(self, key: str) -> Source | None:
        """Most files are named for their unit, which spares reading them all."""
        likely = self._by_file.get(key)
        if likely and self._name(likely) == key:
            return likely
        return self._by_name.get(key) or (likely if likely and not self._name(likely) else None)

    @cached_property
    def short(self) -> dict[str, str]:
        mechs = (key for key, one in self._by_name.items() if units.is_mech(one))
        return {short: key for key in mechs for short in _short_names(key)}


class Designs:
    """Made once the import's unit files are in the library. Close it afterwards."""

    def __init__(
        self, ruleset: str, rules: Rules, intake: library.Intake, renames: list[Source]
    ) -> None:
        self._rules, self._renames = rules, renames
        listing = [one for one in library.listing(ruleset) if not one.problem]
        by_name = {one.name: one for one in listing}
        self._library = {_key(one.name): one for one in listing}
        self._short: dict[str, str] = {}
        # An imported unit is known by the name that it came with, whatever it is called now.
        for origin in intake.origins():
            kind, _, name = origin.partition(":")
            if listed := by_name.get(intake.name_of(origin)):
                self._library[_key(name)] = listed
                self._short |= dict.fromkeys(_short_names(name) * (kind == "mtf"), _key(name))
        self._folders: dict[Path, _Beside] = {}
        self._renamed: dict[Path, dict[str, str]] = {}

    def _beside(self, folder: Path) -> _Beside:
        if folder not in self._folders:
            self._folders[folder] = _Beside(folder)
        return self._folders[folder]

    def _new_names(self, folder: Path) -> dict[str, str]:
        if folder not in self._renamed:
            found = self._renamed[folder] = {}
            for source in (*self._beside(folder).renames, *self._renames):
                with suppress(BadFile):
                    pairs = (line.partition("|") for line in source.text().splitlines())
                    found |= {_key(old): _key(new) for old, _, new in pairs if old[:1] != "#"}
        return self._renamed[folder]

    def _exactly(self, key: str, folder: Path) -> Found | None:
        if listed := self._library.get(key):
            return Found(RULESET, library.load(listed), "")
        source = self._beside(folder).named(key) if key else None
        return units.read(source, self._rules) if source else None

    def _other_names(self, chassis: str, model: str, folder: Path) -> Iterator[str]:
        key = _key(f"{chassis} {model}")
        yield _key(f"{model} {chassis}")
        yield self._new_names(folder).get(key, "")
        yield self._short.get(key, "")
        yield self._beside(folder).short.get(key, "")
        yield from (_key(f"{short} {model}") for short in _short_names(_key(chassis)))

    def find(self, chassis: str, model: str, folder: Path) -> Found:
        if found := self._exactly(_key(f"{chassis} {model}"), folder):
            return found
        for key in self._other_names(chassis, model, folder):
            if found := self._exactly(key, folder):
                found.warnings.append(f"read as {found.entry['name']}")
                return found
        raise Mistake(
            "it is not in the library or beside the list;"
            " import its .mtf or .blk file, or unit_files.zip, and then the list again"
        )

    def close(self) -> None:
        for beside in self._folders.values():
            for archive in beside.archives:
                archive.close()
