"""How often green and veteran opponents beat regular ones, and how long a veteran thinks.

    python bench/wits.py [--matches 200] [--first 10000] [--wits veteran] [RULESET ...]
    python bench/wits.py --large

The matches are those of mirror.py, each seed played twice with the sides swapped. A draw or a
deadlock counts as not won. The weights were tuned on seeds below 1000. `--large` times the looks
in fights of twelfth-level builds and of twelve a side, and counts no wins. Times are CPU time.
"""

import argparse
import gc
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from mirror import GAMES, SIDES, mirror
from veterans import veterans

from roundkeeper.engine.runtime.referee import Referee
from roundkeeper.opponents import driver, looking
from roundkeeper.storage import encounters


def played(table, sides, wits):
    """The fight at its end, whether it had one, and the seconds and the result of each look."""
    for entry in table["combatant"]:
        entry |= {"wits": wits} if entry.get("side", "players") in sides else {}
    ref, looks = Referee(*encounters.read(Path("mirror.toml"), table)), []
    decision = looking.Look.decision

    def timed(look):
        started, decided = time.process_time(), decision(look)
        looks.append((time.process_time() - started, look.manner != "usual"))
        return decided

    looking.Look.decision = timed
    gc.freeze()  # As the app and a forecast do.
    try:
        return ref.fight, driver.play_out(ref), looks
    finally:
        looking.Look.decision = decision


def match(ruleset, wits, mapped, number):
    seed, swapped = divmod(number, 2)
    fight, finished, looks = played(mirror(ruleset, seed, mapped), [SIDES[swapped]], wits)
    return finished and fight.winners == [SIDES[swapped]], not finished, looks


def thinking(looks):
    if not looks:
        return ""
    times = sorted(1000 * seconds for seconds, _ in looks)
    return (
        f"; {len(looks)} looks changed {sum(changed for _, changed in looks)} turns, in ms: "
        f"median {statistics.median(times):.0f}, 99% {times[len(times) * 99 // 100]:.0f}, "
        f"most {times[-1]:.0f}"
    )


def large():
    field = {"map": {"size": "30x20", "seed": 1}}
    tables = {"lancer, level 12": veterans() | field}
    tables |= {f"{game}, 12 a side": mirror(game, 1, False, 12) | field for game in GAMES}
    for name, table in tables.items():
        print(name + thinking(played(table | {"rounds": 4}, SIDES, "veteran")[2]), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--first", type=int, default=10_000, help="the first seed")
    parser.add_argument("--wits", choices=("green", "veteran"))
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--processes", type=int, default=None)
    asked = parser.parse_args()
    if asked.large:
        large()
        return
    count, first = asked.matches, 2 * asked.first
    levels = [asked.wits] if asked.wits else ["green", "veteran"]
    with ProcessPoolExecutor(asked.processes) as pool:
        for row in ((r, w, m) for r in asked.rulesets for w in levels for m in (False, True)):
            same = ([given] * count for given in row)
            won, stalls, looks = zip(
                *pool.map(match, *same, range(first, first + count)), strict=True
            )
            share = sum(won) / count
            error = 1.96 * (share * (1 - share) / count) ** 0.5
            print(
                f"{row[0]:13} {row[1]:8}{'map' if row[2] else 'no map':6}: "
                f"won {sum(won)} of {count}, {share:.0%} ± {100 * error:.0f}, "
                f"{sum(stalls)} deadlocked" + thinking([one for listed in looks for one in listed]),
                flush=True,
            )


if __name__ == "__main__":
    main()
