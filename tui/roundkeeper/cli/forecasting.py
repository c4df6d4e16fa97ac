"""`roundkeeper forecast`."""

import argparse
import json
import sys
import textwrap
from dataclasses import asdict

from ..engine import Rules, printable
from ..solo import chart
from ..solo.forecast import Forecast, Summary
from ..storage import encounters, files
from . import headless

_BAR = 30


def run(options: argparse.Namespace) -> int:
    session, is_save = headless.opened(options.file)
    # An encounter is taken from before its first round, so that each fight rolls its own opening.
    rules, fight = (
        (session.rules, session.fight)
        if is_save
        else encounters.read(options.file, files.read_toml(options.file))
    )
    forecast = Forecast(rules, fight, options.fights, options.seed)
    try:
        while forecast.running:
            forecast.wait(0.1)
            tell_progress(f"{forecast.done} of {forecast.fights} fights; Ctrl+C cancels")
    finally:
        if forecast.running:
            forecast.cancel()
        tell_progress("")
    summary = forecast.summary()
    if options.json:
        errors = {side: round(summary.error(count), 4) for side, count in summary.wins.items()}
        ends = {
            side: [round(end, 4) for end in summary.interval(count)]
            for side, count in summary.wins.items()
        }
        more = {"errors": errors, "intervals": ends, "seed": options.seed}
        print(json.dumps(asdict(summary) | more, indent=2))
    else:
        print(printable(f"{session.fight.name}: {summary.fights} fights, seed {options.seed}"))
        _draw(rules, summary)
    return 0


def tell_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:50}\r", end="", file=sys.stderr, flush=True)


def _draw(rules: Rules, summary: Summary) -> None:
    for heading, bars in chart.sections(rules, summary).items():
        print(f"\n{printable(heading)}")
        for bar in bars:
            full = round(bar.share * _BAR)
            print(printable(f"  {'█' * full}{'·' * (_BAR - full)} {bar.figure:19} {bar.label}"))
    print()
    for note in summary.notes:
        print(textwrap.fill(printable(note), 80, subsequent_indent="  "))
