"""A forecast as lines of bars, for the screen and for the command line alike."""

from collections import Counter
from typing import NamedTuple

from ..engine.ruleset.rules import Rules
from .forecast import Summary

_MOST_BANDS = 6


class Bar(NamedTuple):
    label: str
    share: float
    figure: str
    side: str = ""


def sections(rules: Rules, summary: Summary) -> dict[str, list[Bar]]:
    def bar(label: str, count: int, side: str = "", more: str = "") -> Bar:
        return Bar(label, summary.share(count), f"{summary.share(count):4.0%}{more}", side)

    wins = [
        bar(side, count, side, " ({:.0%} to {:.0%})".format(*summary.interval(count)))
        for side, count in summary.wins.items()
    ]
    wins += [bar("nobody", summary.undecided)] * bool(summary.undecided)
    risks = [
        bar(r.name, r.fallen, r.side, f", flees {summary.share(r.fled):.0%}" * bool(r.fled))
        for r in summary.risks
    ]
    length = f"Ends in {rules.word('round')} (mean {summary.mean_rounds:.1f})"
    return {
        "Chance of winning (with its 95% interval)": wins,
        length: [bar(label, count) for label, count in _bands(summary.rounds)],
        "Risk of being put out of the fight": risks,
    }


def _bands(rounds: dict[int, int]) -> list[tuple[str, int]]:
    """Even bands, the last of which takes the long tail."""
    ends = sorted(Counter(rounds).elements())
    if not ends:
        return []
    first, width = ends[0], (ends[len(ends) * 19 // 20] - ends[0]) // _MOST_BANDS + 1
    counts = Counter(min((end - first) // width, _MOST_BANDS - 1) for end in ends)
    found = []
    for band in range(max(counts) + 1):
        low = first + band * width
        high = ends[-1] if band == max(counts) else low + width - 1
        found.append((f"{low}–{high}" if high > low else str(low), counts[band]))
    return found
