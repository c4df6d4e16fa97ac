"""Plays an imported encounter to its end, in a forecast and by keys."""

import contextlib
import io
import json
import random

from roundkeeper.cli import main
from roundkeeper.engine.state.questions import Opening, Rolling
from roundkeeper.opponents import driver
from ui.seat import opened


def forecast(path, fights):
    """The forecast, and its warnings."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        assert main(["forecast", str(path), "--fights", str(fights), "--json"]) == 0, err.getvalue()
    return json.loads(out.getvalue()), err.getvalue()


def by_keys(path, mapped=False):
    """The app runs the enemies; the players take its suggestions, and type their dice.

    Gives the last screen, the log, and whatever was warned of or refused on the way.
    """
    seat = opened(path, (120, 36), seed=1)
    troubles = [seat.said]
    seat.run("dice players", "app side enemies", *["map 18x12 seed 1"] * mapped)
    luck = random.Random(1)
    for _ in range(1000):
        if seat.session.fight.result:
            break
        if isinstance(asked := seat.session.question, Rolling):
            seat.type(" ".join(str(luck.randint(1, top)) for top in asked.dice.sides) + "\n")
        elif isinstance(asked, Opening):
            seat.press("G enter")
        else:
            seat.press("n" if driver.due(seat.session.ref) else "V V")
        troubles += [seat.said] * seat.said.startswith("✗")
    found = seat.tick().text, seat.log, list(filter(None, troubles))
    seat.close()
    return found
