"""The threat view: what its keys cost, and how often a likely turn names the right target.

python bench/threats.py [FIGHTS]
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from roundkeeper.engine.state import commands as c  # noqa: E402
from roundkeeper.opponents import driver  # noqa: E402
from roundkeeper.opponents.threats import Threats  # noqa: E402
from roundkeeper.storage import saves  # noqa: E402
from ui.seat import opened  # noqa: E402


def cost(seat, keys):
    """The median, in milliseconds of CPU time, from a key to its frame."""
    times = []
    for key in keys.split():
        began = time.process_time()
        seat.press(key)
        times.append(1000 * (time.process_time() - began))
    return f"{statistics.median(times):.0f}"


def keys(path):
    seat = opened(path, (120, 36), 1).press("n")
    move = str(
        [one.label.split()[0] in ("Move", "Walk") for one in seat.page.actions()].index(True) + 1
    )
    seat.press(f"# escape {move} escape")  # Loads their code.
    found = {}
    for name, opens in (("view", "#"), ("move", move), ("move, off", move)):
        if name == "move, off":
            seat.press(f"{move} # escape")
        seat.page.forget()
        found[name] = cost(seat, opens), cost(seat, "right right down left down up right up up")
        seat.press("escape")
    seat.close()
    return "; ".join(f"{name}: opens {a}, arrow {b}" for name, (a, b) in found.items())


def intents(path, fights):
    """As each player's turn starts, against whom each foe attacks first in its next turn."""
    right = told = 0
    for seed in range(fights):
        session = saves.open_fight(path, seed).session
        ref, said = session.ref, {}
        session.send(c.HandOver([who.id for who in ref.fight.combatants]))
        while driver.due(session.ref) and session.fight.round < 6:
            ref, decided = session.ref, driver.decide(session.ref)
            command, active = decided.command, ref.active
            if isinstance(command, c.StartTurn) and ref.who(command.who).side == "players":
                known = Threats(ref, ref.who(command.who))
                said = {foe.who.id: known.intent(foe.who).target for foe in known.foes}
            part = isinstance(command, c.Do | c.Plan) and command.part
            attacks = part and part.targets and ref.rules.action(active, part.action).spec.attack
            if attacks and active.id in said:
                told, right = told + 1, right + (said.pop(active.id) == part.targets[0])
            session.follow(decided)
    return f"the target was the one foreseen in {right} of {told} attacks"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROUNDKEEPER_HOME"] = home
        for path in sorted((ROOT / "saves").glob("*-solo-*.toml")):
            print(f"{path.stem}\n  {keys(path)}\n  {intents(path, int([*sys.argv, 6][1]))}")
