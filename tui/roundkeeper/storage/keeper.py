"""Keeps an open fight on disk: one writer a save, after every change, off the key path."""

from __future__ import annotations

import os
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine.base.errors import BadFile
from ..engine.session import Session
from ..engine.state.history import History
from . import files, places, saves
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
        fix = "free some space, or check the folder's permissions"
        raise BadFile(path, f"cannot be written ({error.strerror}); {fix}") from None
    return lock


def refuse_if_open(path: Path) -> None:
    if os.path.exists(_lock_path(path)):
        _lock(path).release()


def write_save(path: Path, session: Session) -> None:
    refuse_if_open(path)
    files.write(path, saves.dump(session.history, path.parent))


def stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        stat = path.stat()
        return stat.st_mtime_ns, stat.st_size
    return None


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
        self._dump = saves.Dumper()
        self._waiting: History | None = None
        self._writer: threading.Thread | None = None
        self._guard = threading.Lock()
        self._awaited = threading.Event()

    @classmethod
    def open(cls, path: Path) -> Keeper:
        """Raises `saves.Damaged` if the save is bad and has a good copy, which can be opened."""
        seen = stamp(path)  # Taken first, so that a change made during the reading is noticed.
        session, is_save, warnings = saves.open_fight(path)
        keeper = cls(session)
        keeper.warnings = warnings
        if not is_save:
            return keeper
        elsewhere = f"The fight goes on in a new save, in {places.home() / 'saves'}."
        if path.resolve().parent == places.backup(path).resolve().parent:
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

    def wait(self) -> None:
        if writer := self._writer:
            self._awaited.set()
            writer.join()
            self._awaited.clear()

    def secure(self) -> bool:
        """Finish writing. If its file fails, try other folders. False if the fight is nowhere."""
        self.wait()
        if self.problem or self._changed_outside():
            self._attempt(self.session.history)
        return not self.problem or self._rescue() is not None

    def close(self) -> str:
        """Say where the fight is."""
        self.lost = not self.secure()
        if self._lock:
            self._lock.release()
        if not self.problem:
            return self.notice or f"Saved in {self.path}"
        if self.lost:
            return f"{self.problem}. The last steps are not saved."
        return f"{self.problem}. The fight is kept in {self._rescue()} instead."

    def _rescue(self) -> Path | None:
        if self._spare and self._spare[0] is self.session.history.state:
            return self._spare[1]
        for find_folder in (lambda: places.home() / "saves", tempfile.gettempdir):
            with suppress(Exception):
                spare = places.unused(Path(find_folder()), f"{self.session.fight.name} rescued")
                files.write(spare, saves.dump(self.session.history))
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

    def _changed_outside(self) -> bool:
        return self.path is not None and stamp(self.path) not in (self._stamp, None)

    def _write(self, history: History) -> None:
        before = self.path
        if before is None or self._changed_outside():
            self._move(before.parent if before else places.home() / "saves", history)
            if before:
                self.notice = f"The file {before.name} was changed outside and is left alone. "
                self.notice += f"This fight goes on in {self.path}."
        assert self.path is not None
        files.write(self.path, text := self._dump(history, self.path.parent))
        self._stamp = stamp(self.path)
        with suppress(BadFile):
            files.write(backup := places.backup(self.path), text)
            files.sweep(backup)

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
