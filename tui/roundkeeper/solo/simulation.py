"""A forecast's worker process: reads a job, and prints a line for each fight that it plays out."""

import gc
import os
import sys
from contextlib import suppress

import msgspec

from ..engine.base import dice
from ..engine.base.errors import RoundkeeperError
from ..engine.combat.results import SAFE
from ..engine.editing.scene import FLED
from ..engine.effects import lasting
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.state.fight import decode_fight
from ..opponents import driver
from ..storage import rulesets


class Job(msgspec.Struct):
    fight: msgspec.Raw
    seed: int
    numbers: tuple[int, int, int]  # As for a range.


class Played(msgspec.Struct):
    winners: list[str] = []
    rounds: int = 0
    fallen: list[str] = []
    fled: list[str] = []
    deadlocked: bool = False
    problem: str = ""


def play(rules: Rules, state: bytes | msgspec.Raw, seed: int, number: int) -> Played:
    """The same seed and number give the same fight, whichever process plays it."""
    fight = decode_fight(state)
    fight.seed, fight.rolled = dice.face(seed, number, 2**48), 0
    finished = driver.play_out(ref := Referee(rules, fight))
    out = [who for who in fight.combatants if lasting.beaten(ref, who) and who.out != SAFE]
    return Played(
        fight.winners if finished else [],
        min(fight.round, fight.rounds or fight.round),
        [who.id for who in out if who.out != FLED],
        [who.id for who in out if who.out == FLED],
        not finished,
    )


def _work(job: Job) -> None:
    rules = rulesets.named(decode_fight(job.fight).ruleset)
    gc.freeze()
    gc.set_threshold(50_000)
    for number in range(*job.numbers):
        _tell(play(rules, job.fight, job.seed, number))


def _tell(played: Played) -> None:
    os.write(sys.stdout.fileno(), msgspec.json.encode(played) + b"\n")


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # The GM's keys come first.
    # A closed pipe means that nobody wants the answer any more.
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            _work(msgspec.json.decode(sys.stdin.buffer.read(), type=Job))
        except RoundkeeperError as error:
            _tell(Played(problem=str(error)))
        except BrokenPipeError:
            raise
        except Exception as error:
            from ..storage.reports import report

            _tell(Played(problem=report(error)))


if __name__ == "__main__":
    main()
