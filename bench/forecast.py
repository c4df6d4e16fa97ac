"""How long `roundkeeper forecast` takes from launch on a mirror of four against four.

    python bench/forecast.py [--fights 200] [RULESET ...]
    python bench/against.py bf7903f forecast.py

Each game is timed with ready-made combatants and with default ones, which have only names, with
and without a map. It uses nothing that the first release lacked, so the same file times both.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import tomli_w

from roundkeeper.storage import library

# The first release's first mirrors.
TEAMS = {
    "lancer": ("Heron", "Doorman", "Kiln", "Bell Tower"),
    "age-of-magic": ("Quarry ogre", "Temple wrestler", "Levy spearman", "Hedge mage"),
    "mwii": ("Mudlark Tank", "Tollkeeper", "Hailwright", "Woodreeve"),
}


def mirror(ruleset, ready_made, mapped):
    team = [library.load(library.find(ruleset, n)) if ready_made else {} for n in TEAMS[ruleset]]
    combatants = [
        entry | {"name": f"{side} {number}", "side": side}
        for side in ("players", "enemies")
        for number, entry in enumerate(team, 1)
    ]
    field = {"map": {"size": "18x12", "seed": 0}} if mapped else {}
    return {"ruleset": ruleset, "dice": "auto", "seed": 0, "combatant": combatants, **field}


def seconds(path, fights):
    """By the clock, and of all its processes together."""
    started, before = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "roundkeeper", "forecast", path, "--fights", str(fights)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started, sum(os.times()[2:4]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", default=TEAMS)
    parser.add_argument("--fights", type=int, default=200)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mirror.toml")
        for ruleset, ready_made, mapped in product(asked.rulesets, (True, False), (False, True)):
            path.write_text(tomli_w.dumps(mirror(ruleset, ready_made, mapped)), encoding="utf-8")
            if ready_made and not mapped:
                seconds(path, 1)  # The first launch ever compiles the code and the rules.
            clock, cpu = seconds(path, asked.fights)
            case = (
                f"{'ready-made' if ready_made else 'default':10} {'map' if mapped else 'no map':6}"
            )
            print(f"{ruleset:13} {case}: {clock:.2f} s, {cpu:.2f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
