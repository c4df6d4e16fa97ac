"""The processes that play a forecast's fights."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from .simulation import Job, Played

GONE = "the forecast's processes could not start or were stopped; free some memory, and try again"
_decode = msgspec.json.Decoder(Played).decode


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Crew:
    """Each of its workers takes one job after another, and keeps its lore between them."""

    def __init__(self) -> None:
        self._workers: dict[int, subprocess.Popen[bytes]] = {}

    def hire(self, place: int) -> None:
        # -P keeps the current folder's files from being imported as code.
        command = [sys.executable, "-P", "-m", "roundkeeper.solo.simulation"]
        pipe = subprocess.PIPE
        self._workers[place] = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )

    def results(self, place: int, job: Job) -> Iterator[Played]:
        """They end early if the worker is stopped, or dies."""
        worker, owed = self._workers.get(place), len(job.numbers)
        if worker is None or worker.returncode is not None:
            return
        assert worker.stdin and worker.stdout
        try:
            with suppress(OSError, msgspec.DecodeError):
                worker.stdin.write(msgspec.json.encode(job) + b"\n")
                worker.stdin.flush()
                while owed:
                    played, owed = _decode(worker.stdout.readline()), owed - 1
                    yield played
        finally:
            if owed:
                _end(worker)

    def stop(self) -> None:
        """At once, and from any thread."""
        for worker in list(self._workers.values()):
            worker.kill()

    def release(self, *places: int) -> None:
        """Those at these places, or else all."""
        for place in places or list(self._workers):
            if worker := self._workers.pop(place, None):
                _end(worker)


def _end(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), worker:
        worker.kill()
