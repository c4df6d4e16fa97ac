"""How long an opponent takes over each decision of one fight, with six a side on a map.

python bench/decisions.py [RULESET ...]
"""

import argparse
import time
from pathlib import Path

from mirror import GAMES, mirror

from roundkeeper.engine.session import Session
from roundkeeper.engine.state import commands as c
from roundkeeper.opponents import driver
from roundkeeper.storage import encounters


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
    asked = parser.parse_args()
    for ruleset in asked.rulesets:
        times = decision_times(mirror(ruleset, 0, True, each=6))
        print(
            f"{ruleset:13} {len(times)} decisions: median {times[len(times) // 2]:.1f} ms, "
            f"most {times[-1]:.0f} ms"
        )


if __name__ == "__main__":
    main()
