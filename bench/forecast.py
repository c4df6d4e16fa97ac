"""How long `roundkeeper forecast` takes on four against four, and the slowest single decision.

    python bench/forecast.py [--fights 200] [RULESET ...]

The fights are the first of bench/mirror.py. Decisions are timed with six a side on a map.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tomli_w
from mirror import GAMES, mirror

from roundkeeper.engine.session import Session
from roundkeeper.engine.state import commands as c
from roundkeeper.opponents import driver
from roundkeeper.storage import encounters


def forecast_seconds(encounter, fights):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mirror.toml")
        path.write_text(tomli_w.dumps(encounter), encoding="utf-8")
        started = time.perf_counter()
        command = [sys.executable, "-m", "roundkeeper", "forecast", path, "--fights", str(fights)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started


def decision_times(encounter):
    session, times = Session(*encounters.read(Path("mirror.toml"), encounter)), []
    session.send(c.HandOver([who.id for who in session.fight.combatants]))
    while driver.due(session.ref):
        started = time.perf_counter()
        decided = driver.decide(session.ref)
        times.append(1000 * (time.perf_counter() - started))
        session.follow(decided)
    return sorted(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=GAMES)
    parser.add_argument("--fights", type=int, default=200)
    asked = parser.parse_args()
    for ruleset in asked.rulesets:
        plain, mapped = (forecast_seconds(mirror(ruleset, 0, m), asked.fights) for m in (0, 1))
        times = decision_times(mirror(ruleset, 0, True, each=6))
        print(
            f"{ruleset:13} {asked.fights} fights: {plain:.1f} s, and {mapped:.1f} s on a map. "
            f"{len(times)} decisions: median {times[len(times) // 2]:.1f} ms, "
            f"most {times[-1]:.0f} ms"
        )


if __name__ == "__main__":
    main()
