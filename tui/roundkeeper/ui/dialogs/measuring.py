"""Asking how hard a fight should be, and waiting while it is played out."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.widgets import ProgressBar, Static

from ...engine import title
from ...solo import missions
from ..shell import Shell
from .dialog import Dialog
from .picker import Item, Picker

T = TypeVar("T")
Work = Callable[[Callable[[float], object]], T]


class _GivenUp(Exception):
    pass


class Measuring(Dialog, Generic[T]):
    """Runs `work` in a thread, and hands its result on unless the dialog was closed first."""

    DEFAULT_CSS = "Measuring Bar { width: 1fr; }"

    def __init__(self, heading: str, work: Work[T], then: Callable[[T], object]) -> None:
        super().__init__(heading)
        self.work, self.then, self.done, self.wanted = work, then, 0.0, True
        self.bar = ProgressBar(1, show_eta=False)

    def body(self) -> ComposeResult:
        yield Static("The app is playing it out, to find how strong the enemy should be.")
        yield self.bar

    def on_mount(self) -> None:
        self.shell.run_worker(self._run, "measuring", thread=True)

    def _progress(self, done: float) -> None:
        if not self.wanted:
            raise _GivenUp
        self.done = done

    def _run(self) -> None:
        outcome: T | Exception
        try:
            outcome = self.work(self._progress)
        except Exception as error:
            outcome = error
        if self.wanted:
            self.shell.call_later(self.shell.soon, partial(self._end, outcome))

    def _end(self, outcome: T | Exception) -> None:
        if self.wanted:
            self.close()
            if isinstance(outcome, Exception):
                raise outcome
            self.then(outcome)

    def tick(self) -> bool:
        self.bar.update(progress=self.done)
        return False

    def closed(self) -> None:
        self.wanted = False

    def hints(self) -> list[tuple[str, str]]:
        return [("escape", "cancel")]


def ask_difficulty(shell: Shell, question: str, then: Callable[[str], object]) -> None:
    items = [
        Item(title(id), partial(then, id), f"the app wins about {share:.0%} with this party")
        for id, share in missions.DIFFICULTIES.items()
    ]
    shell.open(Picker(question, items, cursor=1))
