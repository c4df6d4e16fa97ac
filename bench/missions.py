"""Whether missions are as hard as they are called, and how long one takes to make.

    python bench/missions.py [--each 3] [--fights 100] [--seed 1] [RULESET ...]

For each game and difficulty, `roundkeeper generate` makes missions for a party of four, taking the
kinds in turn. Each is then forecast with a seed that the generator never saw. Times are from
launch, and are also given as a multiple of that game's forecast of 200 fights of a
four-against-four mirror on a map, measured in the same run. ! marks a miss of 15 points or 15 s.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import tomli_w
from mirror import GAMES, mirror

from roundkeeper.solo import missions
from roundkeeper.storage import library

APP = [sys.executable, "-m", "roundkeeper"]
PARTIES = {
    "lancer": ("Gatepost", "Quickstep", "Farsight", "Gremlin"),
    "age-of-magic": ("Shield warden", "Duellist", "Poacher", "Robber knight"),
    "mwii": ("Tollkeeper", "Lamplighter", "Woodreeve", "Hailwright"),
}


def timed(*arguments):
    started = time.perf_counter()
    text = subprocess.check_output([*APP, *map(str, arguments)], encoding="utf-8")
    return text, time.perf_counter() - started


def written(path, data):
    path.write_text(data if isinstance(data, str) else tomli_w.dumps(data), encoding="utf-8")
    return path


def measure(folder, game, asked):
    members = [library.load(library.find(game, name)) for name in PARTIES[game]]
    party = written(folder / "party.toml", {"ruleset": game, "combatant": members})
    _, unit = timed("forecast", written(folder / "mirror.toml", mirror(game, 1, True)))
    kinds, seeds = itertools.cycle(missions.kinds(game)), itertools.count(1000 * asked.seed)
    for difficulty, wanted in missions.DIFFICULTIES.items():
        shares, times = [], []
        for _, kind, seed in zip(range(asked.each), kinds, seeds, strict=False):
            choices = "--difficulty", difficulty, "--kind", kind, "--seed", seed
            text, taken = timed("generate", party, *choices)
            path = written(folder / "mission.toml", text)
            fresh = "--fights", asked.fights, "--seed", seed + 1, "--json"
            shares.append(
                json.loads(timed("forecast", path, *fresh)[0])["wins"]["players"] / asked.fights
            )
            times.append(taken)
            print(
                f"  {kind} {shares[-1]:.0%}, {taken:.1f} s. {text.splitlines()[0]}", file=sys.stderr
            )
        each = ", ".join(f"{share:.0%}" + "!" * (abs(share - wanted) > 0.1501) for share in shares)
        slowest = f"{max(times):.1f} s" + "!" * (max(times) > 15)
        cells = f"{mean(shares):.0%}", each, f"{median(times):.1f} s (×{median(times) / unit:.1f})"
        print(
            "|", " | ".join([game, f"{difficulty}, {wanted:.0%}", *cells, slowest]), "|", flush=True
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--each", type=int, default=3)
    parser.add_argument("--fights", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    print("| Game | Asked for | Won, fresh seeds | Each mission | Median time | Slowest |")
    print("|---|---|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        os.environ["ROUNDKEEPER_HOME"] = name
        for game in asked.rulesets:
            measure(Path(name), game, asked)


if __name__ == "__main__":
    main()
