"""How a feature is put into words, wherever it is listed."""

from ...engine import features, show
from ..text import Piece, Row

SUPPORT = {
    "manual": "The app does nothing about it.",
    "assisted": "The app prompts and pays, and you finish it.",
    "narrative": "It has no effect in a fight.",
}
_STATES = {"on": "good bold", "lost": "bad"}


def remarks(one: features.FeatureLine) -> list[Row]:
    """Its state, what is left of its uses and counters, and how much of it is left to the GM."""
    found = [Piece(f"({one.weapon})", "dim")] * (one.weapon not in ("", one.name))
    found += [Piece(one.state, _STATES.get(one.state, "dim"))] * bool(one.state)
    for meter in one.meters:
        name = meter.name.removeprefix(one.name).strip()
        figures = f"{name} {show(meter.left)}/{show(meter.size)}".lstrip()
        found.append(Piece(figures, "" if meter.left else "dim"))
    if one.support in ("manual", "assisted"):
        found.append(Piece(one.support, "warn"))
    return [[piece] for piece in found]


def summary(one: features.FeatureLine) -> str:
    return " · ".join(piece.text for row in remarks(one) for piece in row)
