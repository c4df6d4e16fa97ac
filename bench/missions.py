"""Whether missions are as hard as they are called, and how long one takes to make.

    python bench/missions.py [--each 2] [--fights 100] [--seed 1] [RULESET ...]

For each game and difficulty, `roundkeeper generate` makes missions for a party of four, taking the
kinds in turn. Each is then forecast with a seed that the generator never saw. Times are from
launch, and ! marks a miss of 15 points or 15 s. A forecast of 100 fights is itself off by about 5
points, so the last line also gives the typical miss with that noise taken out.
"""

import argparse
import itertools
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import tomli_w
from mirror import GAMES

from roundkeeper.solo import missions
from roundkeeper.storage import library

APP = [sys.executable, "-m", "roundkeeper"]
PARTIES = {
    "lancer": ("Gatepost", "Quickstep", "Farsight", "Gremlin"),
    "age-of-magic": ("Shield warden", "Duellist", "Poacher", "Robber knight"),
    "mwii": ("Tollkeeper", "Lamplighter", "Woodreeve", "Hailwright"),
}


class Made(NamedTuple):
    kind: str
    wanted: float
    said: float  # The chance that its briefing gives.
    won: float
    seconds: float

    @property
    def misses(self):
        return abs(self.won - self.wanted) > 0.1501


def timed(*arguments):
    started = time.perf_counter()
    text = subprocess.check_output([*APP, *map(str, arguments)], encoding="utf-8")
    return text, time.perf_counter() - started


def written(path, data):
    path.write_text(data if isinstance(data, str) else tomli_w.dumps(data), encoding="utf-8")
    return path


def made(party, difficulty, kind, seed, fights):
    choices = "--difficulty", difficulty, "--kind", kind, "--seed", seed
    text, seconds = timed("generate", party, *choices)
    path = written(party.with_name("mission.toml"), text)
    fresh = json.loads(timed("forecast", path, "--fights", fights, "--seed", seed + 1, "--json")[0])
    won, said = fresh["wins"]["players"] / fights, int(re.search(r"about (\d+)%", text)[1]) / 100
    print(f"  {kind} {won:.0%}, {seconds:.1f} s. {text.splitlines()[0]}", file=sys.stderr)
    return Made(kind, missions.DIFFICULTIES[difficulty], said, won, seconds)


def measure(folder, game, asked):
    members = [library.load(library.find(game, name)) for name in PARTIES[game]]
    party = written(folder / "party.toml", {"ruleset": game, "combatant": members})
    # Each game and seed pairs the kinds with the difficulties differently.
    start = asked.seed + 2 * list(PARTIES).index(game)
    kinds = itertools.islice(itertools.cycle(missions.kinds(game)), start % 6, None)
    seeds = itertools.count(1000 * asked.seed)
    for difficulty, wanted in missions.DIFFICULTIES.items():
        some = [
            made(party, difficulty, next(kinds), next(seeds), asked.fights)
            for _ in range(asked.each)
        ]
        each = (f"{one.kind} {one.won:.0%}{'!' * one.misses} ({one.said:.0%})" for one in some)
        times = (f"{one.seconds:.1f} s{'!' * (one.seconds > 15)}" for one in some)
        cells = game, f"{difficulty}, {wanted:.0%}", ", ".join(each), ", ".join(times)
        print("|", " | ".join(cells), "|", flush=True)
        yield from some


def sum_up(every, fights):
    noise = mean(one.won * (1 - one.won) for one in every) / max(1, fights - 1)
    miss = math.sqrt(max(0, mean((one.won - one.wanted) ** 2 for one in every) - noise))
    times = [one.seconds for one in every]
    return (
        f"{sum(not one.misses for one in every)} of {len(every)} were within 15 points. "
        f"The root-mean-square miss was {100 * miss:.0f} points, net of the forecasts' noise. "
        f"The median time was {median(times):.1f} s, and the slowest {max(times):.1f} s."
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--each", type=int, default=2)
    parser.add_argument("--fights", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    print("| Game | Asked for | Won with fresh seeds (and as briefed) | Time |")
    print("|---|---|---|--:|")
    with tempfile.TemporaryDirectory() as name:
        os.environ["ROUNDKEEPER_HOME"] = name
        every = [one for game in asked.rulesets for one in measure(Path(name), game, asked)]
    print(f"\n{sum_up(every, asked.fights)}")


if __name__ == "__main__":
    main()
