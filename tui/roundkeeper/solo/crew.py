"""The processes that play a forecast's fights."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Self

import msgspec

from .simulation import Job, Played

_decode = msgspec.json.Decoder(Played).decode


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Crew:
    """One can serve several forecasts in turn, which then wait for no process to start."""

    def __init__(self) -> None:
        self._workers: dict[int, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.release()

    def hire(self, place: int) -> None:
        if (old := self._workers.get(place)) and old.returncode is None:
            return
        # -P keeps the current folder's files from being imported as code.
        command = [sys.executable, "-P", "-m", "roundkeeper.solo.simulation"]
        pipe = subprocess.PIPE
        self._workers[place] = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )

    def results(self, place: int, job: Job) -> Iterator[Played]:
        """They end early if the worker is stopped, or dies."""
        worker, owed = self._workers[place], len(job.numbers)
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
