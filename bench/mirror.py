"""How often the opponents beat two simple players with the same four combatants.

    python bench/mirror.py [--matches 200] [--map] [RULESET ...]

Each seed draws four of the game's ready-made combatants, and a field where there is a map, and
is played twice with the sides swapped. A draw or a deadlock counts as not won.
"""

import argparse
import copy
import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import rivals

from roundkeeper.engine.runtime.referee import Referee
from roundkeeper.opponents import driver
from roundkeeper.storage import encounters, library

GAMES = ("lancer", "age-of-magic", "mwii")
SIDES = ("players", "enemies")


@cache
def _ready(ruleset):
    ready = [library.load(listed) for listed in library.listing(ruleset) if listed.bundled]
    return [entry for entry in ready if "build" not in entry]  # As in every release, to compare.


def mirror(ruleset, seed, mapped, each=4):
    """A fight between two copies of one team, as an encounter's table."""
    team = copy.deepcopy(random.Random(seed).choices(_ready(ruleset), k=each))
    combatants = [
        entry | {"name": f"{entry['name']} {side[0].upper()}{number}", "side": side}
        for side in SIDES
        for number, entry in enumerate(team, 1)
    ]
    field = {"map": {"size": "18x12", "seed": seed}} if mapped else {}
    return {"ruleset": ruleset, "dice": "auto", "seed": seed, "combatant": combatants, **field}


def match(ruleset, rival, mapped, number):
    seed, swapped = divmod(number, 2)
    ref = Referee(*encounters.read(Path("mirror.toml"), mirror(ruleset, seed, mapped)))
    ref.minds[SIDES[swapped]] = rivals.Random(seed) if rival == "random" else rivals.Plain()
    started = time.process_time()
    finished = driver.play_out(ref)
    won = finished and ref.fight.winners == [SIDES[1 - swapped]]
    return won, not finished, ref.fight.round, time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--map", action="store_true")
    parser.add_argument("--rival", choices=("random", "plain"))
    parser.add_argument("--processes", type=int, default=None)
    asked = parser.parse_args()
    count = asked.matches
    with ProcessPoolExecutor(asked.processes) as pool:
        for ruleset in asked.rulesets:
            for rival in [asked.rival] if asked.rival else ["random", "plain"]:
                same = ([given] * count for given in (ruleset, rival, asked.map))
                won, stalls, rounds, seconds = map(
                    sum, zip(*pool.map(match, *same, range(count)), strict=True)
                )
                print(
                    f"{ruleset:13} {'map' if asked.map else 'no map':6} against {rival:6}: "
                    f"won {won / count:.0%} of {count}, {stalls} deadlocked, "
                    f"{rounds / count:.1f} rounds and {1000 * seconds / count:.0f} ms a fight"
                )


if __name__ == "__main__":
    main()
