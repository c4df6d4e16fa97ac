"""Following a save that the app is playing, and going on with the app to its next one."""

import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from ..engine.base.errors import BadFile
from ..engine.session import Session
from ..engine.state.questions import Reacting
from . import files, places, saves
from .keeper import stamp

_MOVES_KEPT = 20
_PATIENCE = 1.0  # Seconds for which a save may be unreadable, as it is while a sync replaces it.
_Move = tuple[int, bytes, bytes]  # When, from which save, and to which.


def _trail() -> Path:
    return places.cache() / "moves.json"


def _moves() -> list[_Move]:
    with suppress(BadFile, msgspec.DecodeError):
        return msgspec.json.decode(files.read_bytes(_trail(), files.TYPED_FILE), type=list[_Move])
    return []


def _address(path: Path) -> bytes:
    return os.fsencode(os.path.normcase(os.path.realpath(path)))


def moved(before: Path, after: Path) -> None:
    """Tell whoever follows one save that the app has gone on to another."""
    moves = [*_moves()[-_MOVES_KEPT:], (time.time_ns(), _address(before), _address(after))]
    with suppress(BadFile):
        files.write(_trail(), msgspec.json.encode(moves))


class Follower:
    """It never writes. While the save cannot be read, `session` stays as it last was."""

    session: Session
    is_save: bool

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lost = False
        self._trail, self._moves = stamp(_trail()), _moves()
        self._failed: float | None = None  # When it was last tried in vain.
        self._read()

    def _read(self) -> None:
        self._stamp = self.path, stamp(self.path)
        session, self.is_save, _ = saves.open_fight(self.path)
        session.attend()
        if isinstance(session.question, Reacting):
            session.restore(session.history)  # Its offers are now those that the GM is shown.
        self.session = session

    def _follow_moves(self) -> None:
        if (now := stamp(_trail())) != self._trail:
            self._trail, known, self._moves = now, self._moves, _moves()
            for _, before, after in (move for move in self._moves if move not in known):
                if before == _address(self.path):
                    self.path = Path(os.fsdecode(after))

    def poll(self) -> bool:
        """True if there is something new to show."""
        self._follow_moves()
        overdue = self._failed is not None and time.monotonic() > self._failed + _PATIENCE
        if self._stamp == (self.path, stamp(self.path)) and not overdue:
            return False
        try:
            self._read()
        except BadFile:
            if overdue or self._failed is None:
                self._failed = time.monotonic()
            was, self.lost = self.lost, self.lost or overdue
            return was != self.lost
        self._failed, self.lost = None, False
        return True
