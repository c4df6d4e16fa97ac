"""Plays single fights at any rung of a ladder, in the crew's processes."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple, Self

import msgspec

from ...engine.base.errors import RoundkeeperError
from ...engine.ruleset.rules import Rules
from ...engine.state.fight import PLAYERS, Fight
from .. import crew, forecast
from ..simulation import Job, Played

LANES = 2  # Each has its own lore of each rung, so the number of cores changes no fight.
FightAt = Callable[[int], tuple[Rules, Fight]]


class Trial(NamedTuple):
    rung: int
    won: bool
    fallen: list[str]  # By name.
    turns: float  # Roughly how many were taken, which is what a fight costs.


def _trial(rung: int, fight: Fight, played: Played) -> Trial:
    out = {*played.fallen, *played.fled}
    turns = sum(
        max(0, played.rounds - max(0, who.arrives - 1)) / (2 if who.id in out else 1)
        for who in fight.combatants
    )
    fallen = [who.name for who in fight.combatants if who.id in played.fallen]
    return Trial(rung, PLAYERS in played.winners, fallen, turns)


class Trials:
    def __init__(self, fight_at: FightAt, seed: int) -> None:
        self._fight_at, self._seed, self._begun = fight_at, seed, 0
        self._fights: dict[int, Fight] = {}
        self._crew = crew.Crew()
        self._threads = [ThreadPoolExecutor(1) for _ in range(min(LANES, crew.cores()))]

    def __enter__(self) -> Self:
        for place in range(len(self._threads)):
            with suppress(OSError):  # Its first fight says so.
                self._crew.hire(place)
        return self

    def __exit__(self, *_: object) -> None:
        self._crew.stop()
        for thread in self._threads:
            thread.shutdown(cancel_futures=True)
        self._crew.release()

    def begin(self, rung: int, lane: int) -> Future[Trial]:
        """A lane's fights are played in the order in which they are begun."""
        if rung not in self._fights:
            self._fights[rung] = forecast.as_played(*self._fight_at(rung))
        state = msgspec.Raw(msgspec.json.encode(self._fights[rung]))
        job = Job(state, self._seed, [self._begun * LANES + lane], LANES)
        self._begun, place = self._begun + 1, lane % len(self._threads)
        return self._threads[place].submit(self._play, rung, place, job)

    def _play(self, rung: int, place: int, job: Job) -> Trial:
        for played in list(self._crew.results(place, job)):
            if played.problem:
                raise RoundkeeperError(f"the forecast stopped: {played.problem}")
            return _trial(rung, self._fights[rung], played)
        raise RoundkeeperError(crew.GONE)
