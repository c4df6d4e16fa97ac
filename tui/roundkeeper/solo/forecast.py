"""Plays a fight out many times in other processes, and sums up how it went."""

import math
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from ..engine.base.errors import Impossible, RoundkeeperError
from ..engine.base.text import whole
from ..engine.combat import results
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.state.fight import Fight, decode_fight
from ..opponents import playbook
from . import crew as crews
from .crew import Crew
from .simulation import Job, Played

USUAL_FIGHTS = 200
MOST_FIGHTS = 100_000
# It is clear once every side's chance is known as well as the usual number of fights know an even
# one. That is looked at after the first so many, and then at every so many more.
_CLEAR, _FIRST_LOOK, _LOOK_EVERY = 0.069, 40, 8
_Z = 1.96  # Standard deviations that hold 95%.


@dataclass(slots=True)
class Risk:
    name: str
    side: str
    fallen: int
    fled: int


@dataclass(slots=True)
class Summary:
    """Everything is a count of fights."""

    fights: int
    wins: dict[str, int]
    undecided: int
    rounds: dict[int, int]  # By the round in which it ended.
    risks: list[Risk]
    notes: list[str]

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0

    def error(self, count: int) -> float:
        """Half the width of the 95% Wilson interval, which holds up near 0% and 100% too."""
        share, fights, z = self.share(count), max(1, self.fights), _Z
        return z * math.sqrt(share * (1 - share) * fights + z * z / 4) / (fights + z * z)

    def interval(self, count: int) -> tuple[float, float]:
        """That interval's ends. Its middle lies nearer to a half than the share does."""
        middle, error = (count + _Z * _Z / 2) / (max(1, self.fights) + _Z * _Z), self.error(count)
        return max(0.0, middle - error), min(1.0, middle + error)

    @property
    def mean_rounds(self) -> float:
        return self.share(sum(number * count for number, count in self.rounds.items()))


class Forecast:
    """Starts at once, on a copy: the fight and its dice are never touched.

    With `until_clear`, it stops short of `fights` once the answer is clear.
    """

    def __init__(
        self,
        rules: Rules,
        fight: Fight,
        fights: int = USUAL_FIGHTS,
        seed: int = 0,
        *,
        until_clear: bool = False,
    ) -> None:
        self.fights = whole(fights, "the number of fights", 1, MOST_FIGHTS)
        self.clear = False  # It has stopped short, and `fights` now says where.
        self._fight = decode_fight(msgspec.json.encode(fight))
        self._notes = _prepare(rules, self._fight)
        self._played: dict[int, Played] = {}
        self._problem, self._cancelled = "", False
        self._next_look = _FIRST_LOOK if until_clear else self.fights
        self._crew, self._lock = Crew(), threading.Lock()
        # Lanes go by the number of fights alone, so the number of cores changes no fight.
        lanes = min(self.fights, 2 if self.fights < 40 else 4 if self.fights < 120 else 8)
        count, state = min(crews.cores(), lanes), msgspec.Raw(msgspec.json.encode(self._fight))
        self._threads = []
        for place in range(count):
            job = Job(
                state, seed, [n for n in range(self.fights) if n % lanes % count == place], lanes
            )
            self._threads.append(
                threading.Thread(target=self._follow, args=[place, job], daemon=True)
            )
        for thread in self._threads:
            thread.start()

    def _follow(self, place: int, job: Job) -> None:
        with suppress(OSError):
            self._crew.hire(place)
            for played in () if self._cancelled or self.clear else self._crew.results(place, job):
                with self._lock:
                    self._take(played)
        self._crew.release(place)

    def _take(self, played: Played) -> None:
        if played.problem:
            self._problem = played.problem
            self.cancel()
            return
        self._played[played.number] = played
        # Only the first so many by number are looked at, in whatever order they came.
        while self._next_look < self.fights and all(map(self._played.get, range(self._next_look))):
            so_far = self._sum_up([self._played[n] for n in range(self._next_look)])
            if max(map(so_far.error, so_far.wins.values())) <= _CLEAR:
                self.fights, self.clear = self._next_look, True
                self._crew.stop()
            self._next_look += _LOOK_EVERY

    @property
    def done(self) -> int:
        return min(len(self._played), self.fights)

    @property
    def running(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    def wait(self, seconds: float | None = None) -> None:
        for thread in self._threads:
            thread.join(seconds)

    def cancel(self) -> None:
        self._cancelled = True
        if self.running:
            self._crew.stop()

    def summary(self) -> Summary:
        """Of the fights played so far."""
        stopped = not self.running
        with self._lock:
            played = [one for one in self._played.values() if one.number < self.fights]
        if self._problem:
            raise RoundkeeperError(f"the forecast stopped: {self._problem}")
        if stopped and len(played) < self.fights and not self._cancelled:
            raise RoundkeeperError(crews.GONE)
        return self._sum_up(played)

    def _sum_up(self, played: list[Played]) -> Summary:
        standing = [who for who in self._fight.combatants if not who.out]
        wins = Counter(side for one in played for side in one.winners)
        fallen = Counter(id for one in played for id in one.fallen)
        fled = Counter(id for one in played for id in one.fled)
        stuck = sum(one.deadlocked for one in played)
        return Summary(
            len(played),
            {who.side: wins[who.side] for who in self._fight.combatants},
            sum(not one.winners for one in played),
            dict(sorted(Counter(one.rounds for one in played).items())),
            [Risk(who.name, who.side, fallen[who.id], fled[who.id]) for who in standing],
            self._notes + [f"Deadlocked, and counted as undecided: {stuck}."] * bool(stuck),
        )


def as_played(rules: Rules, fight: Fight) -> Fight:
    """A copy, as a forecast would play it."""
    _prepare(rules, fight := decode_fight(msgspec.json.encode(fight)))
    return fight


def _prepare(rules: Rules, fight: Fight) -> list[str]:
    """Leave out of `fight` what only a GM can judge, and say what the forecast rests on."""
    standing = [who for who in fight.combatants if not who.out]
    if fight.result:
        raise Impossible("this fight is over; undo, or bring someone in, to forecast it")
    if len({who.side for who in standing}) < 2:
        raise Impossible("a forecast needs two sides; add an enemy")
    if not any(play.rule.spec.attack for play in _plays(rules, fight)):
        raise Impossible("nobody here has an attack that the app can roll, so it cannot forecast")
    notes = ["This assumes that everyone fights by the app's tactics. People may do better."]
    if not fight.map:
        notes.append("With no map, it goes by the distance remembered for each pair.")
    ref = Referee(rules, fight)
    scored = [results.counter(ref, n) for n in range(len(fight.objectives)) if fight.map]
    fight.scenario = fight.scenario if fight.map else ""
    if judged := [
        one
        for one in fight.objectives
        if not (one.hex or one.defeat or one.fallen or one in scored)
    ]:
        fight.objectives = [one for one in fight.objectives if one not in judged]
        fight.rounds = fight.rounds if fight.objectives else 0
        notes.append(f"Left out, since the GM counts it: {', '.join(one.name for one in judged)}.")
    common: dict[str, None] = {}
    own: dict[str, list[str]] = {}
    for who in standing:
        unused = playbook.unused(rules, who)
        basic = [rule for rule in unused if rule.id in rules.actions]
        common |= {rule.name: None for rule in basic if rule.on_turn or rule.windows}
        if names := ", ".join(rule.name for rule in unused if rule.id not in rules.actions):
            own.setdefault(names, []).append(who.name)
    guessed = rules.file.tactics.features
    if guessed and any(play.tactic is guessed for play in _plays(rules, fight)):
        notes.append("Gear that makes no attack is used by rough rules of thumb.")
    notes += [f"Not used by {', '.join(who)}: {names}." for names, who in own.items()]
    return notes + [f"Not used by anyone: {', '.join(common)}."] * bool(common)


def _plays(rules: Rules, fight: Fight) -> list[playbook.Play]:
    stages = (stage for who in fight.combatants for stage in playbook.stages(rules, who))
    return [play for stage in stages for play in stage]
