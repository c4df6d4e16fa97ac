"""Where a file to import lies: on the disk, or in a zip that is read in place."""

import codecs
import io
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from ..engine.base.errors import BadFile
from ..engine.base.text import printable
from ..storage import files

UNITS, LIST, ARCHIVE, RENAMES = (".mtf", ".blk"), ".mul", ".zip", "name_changes.txt"
MOST_FILES = 50_000
MOST_UNPACKED = 256 * files.MEGABYTE
# Unit files pack to about a quarter. A small archive is harmless, however tightly it is packed.
MOST_RATIO, _HARMLESS = 100, 4 * files.MEGABYTE
_LONGEST_INDEX = 8 * files.MEGABYTE
_ESCAPES = re.compile(r"^([/\\]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)")
_HIDDEN = re.compile(r"(^|/)(\.(?!/)|__MACOSX/)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_TOO_MANY = f"holds over {MOST_FILES:,} files; zip only the units"


class Source(NamedTuple):
    path: Path  # A member's is its archive's, followed by its own.
    archive: "Archive | None" = None
    member: zipfile.ZipInfo | None = None

    @property
    def folder(self) -> Path:
        return (self.archive or self).path.parent

    def data(self, most: int = files.MEGABYTE) -> bytes:
        if self.archive and self.member:
            return files.within(self.path, self.archive.read(self.path, self.member, most), most)
        return files.read_bytes(self.path, most)

    def text(self) -> str:
        data = self.data()
        return data.decode(marked(data) or "utf-8", errors="replace")


def marked(data: bytes) -> str:
    """The encoding that a byte order mark gives, if there is one."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else ""


class _Guarded(io.BufferedReader):
    """zipfile reads an archive's index in one piece, and then takes long over a huge one."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LONGEST_INDEX:
            raise BadFile(self.name, _TOO_MANY)
        return super().read(size)


class Archive:
    """Nothing is ever unpacked to the disk. Close it when its sources have been read."""

    def __init__(self, path: Path) -> None:
        self.path, self.passed_over, self.nested = path, 0, False
        try:
            self._file = _Guarded(io.FileIO(path))
        except OSError as error:
            raise BadFile(path, f"cannot be read ({error.strerror}); check the path") from None
        try:
            self._zip = zipfile.ZipFile(self._file)
            self.sources = self._listed()
        except BadFile:
            self.close()
            raise
        except _DAMAGE as error:
            self.close()
            raise BadFile(path, f"is not a whole zip archive ({error}); copy it again") from None

    def _listed(self) -> list[Source]:
        members, found, unpacked = self._zip.infolist(), [], 0
        if len(members) > MOST_FILES:
            raise BadFile(self.path, _TOO_MANY)
        for member in members:
            name = member.filename.replace("\\", "/")
            if _ESCAPES.search(name):
                problem = f"has a path that leaves the archive, {printable(name[:80])}"
                raise BadFile(self.path, f"{problem}; get the units from a source that you trust")
            if name.endswith("/") or _HIDDEN.search(name):
                continue
            if name.lower().endswith((*UNITS, LIST)) or name.rpartition("/")[2] == RENAMES:
                found.append(Source(self.path / printable(name), self, member))
                unpacked += member.file_size
            else:
                self.passed_over += 1
                self.nested |= name.lower().endswith(ARCHIVE)
        packed = os.fstat(self._file.fileno()).st_size
        if unpacked > min(MOST_UNPACKED, max(_HARMLESS, MOST_RATIO * packed)):
            limit = f"{MOST_UNPACKED // files.MEGABYTE} MB, or {MOST_RATIO} times its own size"
            problem = f"would unpack to {unpacked // files.MEGABYTE:,} MB; the limit is {limit}"
            raise BadFile(self.path, f"{problem}, so check that it is the right file")
        return found

    def read(self, shown: Path, member: zipfile.ZipInfo, most: int) -> bytes:
        """At most one byte over `most`, whatever size the archive claims for it."""
        if member.flag_bits & 1:
            raise BadFile(shown, "needs a password; unpack the archive and import the folder")
        # The other methods cannot be stopped partway, so they could fill the memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile(shown, "is not packed by Deflate; unpack it and import the folder")
        try:
            with self._zip.open(member) as file:
                return file.read(most + 1)
        except _DAMAGE as error:
            problem = f"is damaged ({printable(str(error))}); copy the archive again"
            raise BadFile(shown, problem) from None

    def close(self) -> None:
        self._file.close()
