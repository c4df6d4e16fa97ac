"""`roundkeeper generate`."""

import argparse
import os

from ..solo import missions
from . import headless
from .forecasting import tell_progress


def run(options: argparse.Namespace) -> int:
    session, _ = headless.opened(options.file)
    seed = int.from_bytes(os.urandom(2)) if options.seed is None else options.seed
    request = missions.after(session.ref, options.difficulty, seed)
    request.kind = options.kind
    try:
        mission = missions.make(
            request, lambda done: tell_progress(f"Playing it out: {done:.0%}; Ctrl+C cancels")
        )
    finally:
        tell_progress("")
    print(mission.encounter, end="")
    return 0
