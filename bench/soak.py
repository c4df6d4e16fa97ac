"""Plays random commands in every bundled ruleset and dice mode, checking the fight after each.

    python bench/soak.py 1000000

tests/random_player.py says what is sent and what is checked, tests/random_features.py what
features and summons are in the mix, and tests/random_units.py what MWII units and Lancer builds.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import count, product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from random_player import DICE_MODES, RULESETS, RandomPlayer

FIGHT_LENGTH = 300


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commands", type=int, nargs="?", default=20_000)
    parser.add_argument("--seed", type=int, default=100, help="the first fight's seed")
    parser.add_argument("--ruleset", action="append", choices=RULESETS)
    options = parser.parse_args()
    games = list(product(options.ruleset or RULESETS, DICE_MODES))
    totals: Counter[str] = Counter()
    faults: Counter[tuple[str, str]] = Counter()
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROUNDKEEPER_HOME"] = folder
        for seed, (ruleset, dice) in ((n, game) for n in count(options.seed) for game in games):
            if totals["accepted"] + totals["refused"] >= options.commands:
                break
            player = RandomPlayer(ruleset, dice, seed, folder)
            try:
                player.play(FIGHT_LENGTH)
            except Exception as error:
                kind = ruleset, str(error)[-50:]
                faults[kind] += 1
                if faults[kind] == 1:
                    print(f"\nFAULT in {ruleset}, dice {dice}, seed {seed}")
                    traceback.print_exception(error, limit=-3, file=sys.stdout)
            totals += player.counts + Counter(fights=1)
    sent = totals["accepted"] + totals["refused"]
    print(f"{sent:,} commands in {time.perf_counter() - started:.0f} s, {faults.total()} faults")
    print(", ".join(f"{number:,} {what}" for what, number in sorted(totals.items())))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
