"""`roundkeeper import`."""

import argparse
import json
import sys
import time

from ..engine import printable
from ..importers.batch import Batch
from .headless import as_json

_NAMED = 50  # Past this many files, the summary stands for the list of what came in.
_BAR = 30


def _draw(batch: Batch) -> None:
    done = batch.total - batch.left
    bar = ("#" * (_BAR * done // batch.total)).ljust(_BAR, "-")
    print(f"\r[{bar}] {done:,}/{batch.total:,}", end="", file=sys.stderr, flush=True)


def _tell(text: str) -> None:
    for line in text.split("\n"):
        print(printable(line), file=sys.stderr)


def run(options: argparse.Namespace) -> int:
    batch = Batch(options.files, options.pack, options.against)
    if options.pack:
        _ = batch.packs  # A bad one stops the import before anything is written.
    watched, drawn = sys.stderr.isatty() and batch.total > 1, 0.0
    combatants = []
    try:
        while batch.left:
            outcome = batch.step()
            if outcome.choices:
                batch.take(outcome, outcome.choices)
            if options.json:
                combatants += [as_json(*batch.combatant(taken)) for taken in outcome.taken]
                combatants += [as_json(*one) for kept in outcome.scenes for one in kept.cast()]
            if watched and time.monotonic() - drawn > 0.1:
                drawn = time.monotonic()
                _draw(batch)
    finally:
        batch.close()
        if watched:
            print("\r" + " " * (_BAR + 20), end="\r", file=sys.stderr)
    for outcome in batch.outcomes:
        for warning in outcome.warnings:
            _tell(f"{outcome.path}: warning: {warning}")
    errors = [outcome.error for outcome in batch.outcomes if outcome.error]
    for error in errors:
        _tell(error)
    if options.json:
        print(json.dumps(combatants, indent=2))
        return 1 if errors else 0
    for outcome in batch.outcomes if batch.total <= _NAMED else ():
        for line in batch.done(outcome):
            print(printable(line))
    if len(batch.outcomes) > 1 or batch.passed_over:
        print(batch.summary())
    return 1 if errors else 0
