"""Makes and measures a camp's offers in a thread, one at a time, so that keys stay live."""

from functools import partial

from ....engine import RoundkeeperError
from ....solo.campaign import scouting
from ....solo.campaign.folder import Folder
from ....storage.reports import report
from ...shell import Shell


class _Abandoned(Exception):
    pass


class Scout:
    def __init__(self, shell: Shell, folder: Folder) -> None:
        self.shell, self.folder = shell, folder
        self.job: scouting.Job | None = None
        self.done = 0.0
        self.problems: dict[int, str] = {}  # By the place of the offer.
        self.stopped = False

    def look(self) -> None:
        """After any change: drop a job that is no longer wanted, and start the next."""
        if self.job and (self.stopped or not self.job.is_wanted(self.folder)):
            self.job = None
        for place in scouting.waiting(self.folder):
            if self.job is None and not self.stopped and place not in self.problems:
                try:
                    self.job, self.done = scouting.job(self.folder, place), 0
                except RoundkeeperError as error:
                    self.problems[place] = str(error)
                else:
                    self.shell.run_worker(partial(self._run, self.job), "scout", thread=True)

    def stop(self) -> None:
        self.stopped, self.job = True, None

    def _run(self, job: scouting.Job) -> None:
        def progress(done: float) -> None:
            if self.job is not job:
                raise _Abandoned
            self.done = done

        problem = ""
        try:
            job.run(progress)
        except _Abandoned:
            return
        except RoundkeeperError as error:
            problem = str(error)
        except Exception as error:
            problem = report(error)
        self.shell.call_later(self.shell.soon, partial(self._ended, job, problem))

    def _ended(self, job: scouting.Job, problem: str) -> None:
        if self.job is not job:
            return
        self.job = None
        try:
            self.folder.refresh()
            if not problem and job.is_wanted(self.folder):
                job.keep(self.folder)
        except RoundkeeperError as error:
            problem = str(error)
        if problem:
            self.problems[job.place] = problem
        self.look()
