"""A forecast's worker process: reads jobs, and prints a line for each fight that it plays out."""

import gc
import os
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import msgspec

from ..engine.base import dice
from ..engine.base.errors import RoundkeeperError
from ..engine.combat.results import FLED, SAFE
from ..engine.effects import lasting
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.state.fight import decode_fight
from ..opponents import driver
from ..storage import rulesets


class Job(msgspec.Struct):
    fight: msgspec.Raw
    seed: int
    numbers: list[int]  # Each lane's are in order, from one job to the next too.
    lanes: int  # A fight shares its lore with the earlier ones whose numbers leave its remainder.


class Played(msgspec.Struct):
    number: int = 0
    winners: list[str] = []
    rounds: int = 0
    fallen: list[str] = []
    fled: list[str] = []
    deadlocked: bool = False
    problem: str = ""


def play(
    rules: Rules,
    state: bytes | msgspec.Raw,
    seed: int,
    number: int,
    lore: dict[object, Any] | None = None,
) -> Played:
    """The same seed, number and lore give the same fight, whichever process plays it."""
    fight = decode_fight(state)
    fight.seed, fight.rolled = dice.face(seed, number, 2**48), 0
    ref = Referee(rules, fight)
    ref.lore = lore
    finished = driver.play_out(ref)
    out = [who for who in fight.combatants if lasting.beaten(ref, who) and who.out != SAFE]
    return Played(
        number,
        fight.winners if finished else [],
        min(fight.round, fight.rounds or fight.round),
        [who.id for who in out if who.out != FLED],
        [who.id for who in out if who.out == FLED],
        not finished,
    )


def _work(job: Job, lores: dict[bytes, list[dict[object, Any]]]) -> None:
    rules = rulesets.named(decode_fight(job.fight).ruleset)
    gc.freeze()
    lore = lores.setdefault(bytes(job.fight), [{} for _ in range(job.lanes)])
    for number in job.numbers:
        _tell(play(rules, job.fight, job.seed, number, lore[number % job.lanes]))


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends, and then no answer is wanted."""
    for line in sys.stdin.buffer:
        jobs.put(line)
    os._exit(0)


def _tell(played: Played) -> None:
    os.write(sys.stdout.fileno(), msgspec.json.encode(played) + b"\n")


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # The GM's keys come first.
    gc.set_threshold(50_000)
    jobs = SimpleQueue[bytes]()
    lores: dict[bytes, list[dict[object, Any]]] = {}  # For each fight, that of each lane.
    threading.Thread(target=_listen, args=[jobs], daemon=True).start()
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            while True:
                _work(msgspec.json.decode(jobs.get(), type=Job), lores)
        except RoundkeeperError as error:
            _tell(Played(problem=str(error)))
        except BrokenPipeError:
            raise
        except Exception as error:
            from ..storage.reports import report

            _tell(Played(problem=report(error)))
    os._exit(1)  # The listener holds the lock that a tidy exit would wait for.


if __name__ == "__main__":
    main()
