"""Keeps an open fight on disk: one writer a save, after every change, off the key path."""

from __future__ import annotations

import os
import tempfile
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine.base.errors import BadFile
from ..engine.session import Session
from ..engine.state.history import History
from . import backups, files, places, saves
from .reports import report

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Python runs one thread at a time, so the writer lets the key's frame be drawn first.
_FRAME_SECONDS = 0.03


class InUse(BadFile):
    """Another Roundkeeper has the save open."""


def _lock_path(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name}.lock")


def _lock(path: Path) -> BaseFileLock:
    from filelock import FileLock, Timeout  # Slow to load, and an encounter opens without it.

    lock = FileLock(_lock_path(path), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(path, "is open in another Roundkeeper; close that one first") from None
    except OSError as error:
        raise files.unwritable(path, error) from None
    return lock


def refuse_if_open(path: Path) -> None:
    if os.path.exists(_lock_path(path)):
        _lock(path).release()


def write_save(path: Path, session: Session) -> None:
    refuse_if_open(path)
    files.write(path, saves.dump(session.history, path.parent), files.SAVE_FILE)


def stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        stat = path.stat()
        return stat.st_mtime_ns, stat.st_size
    return None


def _bytes_of(path: Path) -> bytes:
    with suppress(BadFile):
        return files.read_bytes(path, files.SAVE_FILE)
    return b""


class Keeper:
    def __init__(self, session: Session) -> None:
        """With no file of its own, the first change starts a save in the user's folder."""
        self.session = session
        self.path: Path | None = None
        self.problem = ""  # Why the last write failed.
        self.notice = ""  # Said once: the fight goes on in another file.
        self.warnings = tuple(session.rules.warnings)  # An opened file adds its own.
        self.when_done: Callable[[], object] = lambda: None  # Called by the writer's thread.
        self.lost = False  # It was closed with steps that could be written nowhere.
        self._spare: tuple[bytes, Path] | None = None  # A state, and where it was rescued to.
        self._lock: BaseFileLock | None = None
        self._stamp: tuple[int, int] | None = None
        self._opened = 0  # The checksum of the file as it was opened.
        self._written: list[bytes] = []
        self._missed = False  # The file was not as we left it at the last look.
        self._dump = saves.Dumper()
        self._waiting: History | None = None
        self._writer: threading.Thread | None = None
        self._guard = threading.Lock()
        self._awaited = threading.Event()

    @classmethod
    def open(cls, path: Path) -> Keeper:
        """Raises `saves.Damaged` if the save is bad and has a good copy, which can be opened."""
        seen = stamp(path)  # Taken first, so that a change made during the reading is noticed.
        opened = zlib.crc32(_bytes_of(path))
        session, is_save, warnings = saves.open_fight(path)
        keeper = cls(session)
        keeper.warnings, keeper._opened = warnings, opened
        if not is_save:
            return keeper
        elsewhere = f"The fight goes on in a new save, in {places.home() / 'saves'}."
        if backups.is_one(path):
            keeper.notice = f"This is the last good copy. {elsewhere}"
            keeper.save()
            return keeper
        try:
            if not os.access(path, os.W_OK):
                raise BadFile(path)
            keeper.path, keeper._lock, keeper._stamp = path, _lock(path), seen
            files.sweep(path)
        except InUse:
            raise
        except BadFile:
            keeper.notice = f"The file {path.name} cannot be written where it is. {elsewhere}"
        return keeper

    @property
    def saving(self) -> bool:
        return self._writer is not None

    def save(self) -> None:
        """Start writing the fight as it is now. Changes made meanwhile are written after it."""
        with self._guard:
            self._waiting = self.session.history.copy()
            if self._writer is None:
                self._writer = threading.Thread(target=self._write_all, name="save")
                self._writer.start()

    def look(self) -> bool:
        """Write again if the file has gone or changed, so that 'saved' stays true.

        That takes two looks, since a sync client may be halfway through replacing it.
        """
        idle = not (self.saving or self.problem)
        missed, self._missed = self._missed, idle and not self._on_disk()
        if again := missed and self._missed:
            self.save()
        return again

    def wait(self) -> None:
        if writer := self._writer:
            self._awaited.set()
            writer.join()
            self._awaited.clear()

    def secure(self) -> bool:
        """Finish writing. If its file fails, try other folders. False if the fight is nowhere."""
        self.wait()
        if self.problem or not self._on_disk():
            self._attempt(self.session.history)
        return not self.problem or self._rescue() is not None

    def close(self) -> str:
        """Say where the fight is."""
        self.lost = not self.secure()
        if self.path and self._written:
            backups.keep_beside(self.path, self._written)
        if self._lock:
            self._lock.release()
        if not self.problem:
            return self.notice or f"Saved in {self.path}"
        if self.lost:
            return f"{self.problem}. The last steps are not saved."
        return f"{self.problem}. The fight is kept in {self._rescue()} instead."

    def _rescue(self) -> Path | None:
        if self._spare and self._spare[0] is self.session.history.state and self._spare[1].exists():
            return self._spare[1]
        for find_folder in (lambda: places.home() / "saves", tempfile.gettempdir):
            with suppress(Exception):
                spare = places.unused(Path(find_folder()), f"{self.session.fight.name} rescued")
                files.write(spare, saves.dump(self.session.history), files.SAVE_FILE)
                self._spare = self.session.history.state, spare
                return spare
        return None

    def _write_all(self) -> None:
        while True:
            self._awaited.wait(_FRAME_SECONDS)
            with self._guard:
                history, self._waiting = self._waiting, None
            assert history
            self._attempt(history)
            with self._guard:
                if self._waiting is None:
                    self._writer = None
                    break
        self.when_done()

    def _attempt(self, history: History) -> None:
        try:
            self._write(history)
            self.problem = ""
        except BadFile as error:
            self.problem = str(error)
        except Exception as error:  # A writer that died would leave "saving" on screen for ever.
            self.problem = report(error)

    def _on_disk(self) -> bool:
        """Whether the file is as we left it. Sync clients touch files, so its bytes decide."""
        if self.path is None:
            return True
        if (now := stamp(self.path)) and now != self._stamp:
            ours = zlib.crc32(b"".join(self._written)) if self._written else self._opened
            if zlib.crc32(_bytes_of(self.path)) == ours:
                self._stamp = now
        return now is not None and now == self._stamp

    def _write(self, history: History) -> None:
        before, ours = self.path, places.home() / "saves"
        if before is None or (not before.parent.is_dir() and before.parent != ours):
            self._move(ours, history)
            if before:
                self.notice = f"The folder of {before.name} has been moved or deleted. "
                self.notice += f"This fight goes on in {self.path}."
        elif not self._on_disk() and before.exists():
            self._move(before.parent, history)
            self.notice = f"The file {before.name} was changed outside and is left alone. "
            self.notice += f"This fight goes on in {self.path}."
        assert self.path is not None
        files.write(self.path, text := self._dump(history, self.path.parent), files.SAVE_FILE)
        first, self._written = not self._written, text
        self._stamp = stamp(self.path)
        backups.keep(self.path, text)
        if first:
            backups.prune(self.path.parent)

    def _move(self, folder: Path, history: History) -> None:
        taken: set[Path] = set()
        while True:
            path = places.unused(folder, history.plain.get("name", ""), taken=taken)
            try:
                lock = _lock(path)
                break
            except InUse:  # Another copy has claimed the name, and not yet written to it.
                taken.add(path)
        if self._lock:
            self._lock.release()
        self.path, self._lock, self._stamp = path, lock, None
