"""The figures that earlier steps changed, for the GM to correct."""

from itertools import islice

from ..base.text import show
from ..editing import corrections
from ..editing.corrections import Figure as Figure
from ..runtime.referee import Referee
from ..state.history import History

_MOST = 300


def figures(ref: Referee, history: History) -> list[Figure]:
    """The latest first."""
    return list(islice(corrections.figures(ref, history), _MOST))


def in_words(ref: Referee, one: Figure) -> str:
    """'Ada: HP -9', or 'Bo: Wounds light'."""
    sign = "" if isinstance(one.change, str) else "-" if one.falls else "+"
    return f"{ref.name(one.who)}: {one.name} {sign}{show(one.change)}"


def answers(ref: Referee, one: Figure) -> list[str]:
    """The words that it might have been. A number has none."""
    if not isinstance(one.change, str):
        return []
    return [corrections.NOTHING, *ref.rules.file.stats[one.stat].choices]
