"""What Python programs may rely on. It speaks the script language, and gives back plain data."""

import copy
import os
from pathlib import Path
from typing import Any

from .cli.headless import check_target, state_of
from .engine import Refusal, RoundkeeperError, Session
from .script.runner import run_line
from .storage import keeper, saves

__all__ = ["Fight", "Refusal", "RoundkeeperError", "load"]


class Fight:
    """A fight in memory. Get one from `load`."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def play(self, script: str) -> list[str]:
        """Carry out script lines and return their log.

        A line that fails changes nothing and raises; the lines before it stand.
        """
        return [said.text for line in script.splitlines() for said in run_line(self._session, line)]

    def state(self) -> dict[str, Any]:
        """What `roundkeeper show --json` prints. Changing it changes nothing in the fight."""
        return copy.deepcopy(state_of(self._session))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a save that the app can open. A prepared encounter is never overwritten."""
        check_target(Path(path))
        keeper.write_save(Path(path), self._session)


def load(path: str | os.PathLike[str], seed: int | None = None) -> Fight:
    """Open an encounter or a save. Nothing is written."""
    return Fight(saves.open_fight(Path(path), seed).session)
