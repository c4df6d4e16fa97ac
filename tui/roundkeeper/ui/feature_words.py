"""How a feature is put into words, wherever it is listed."""

from collections.abc import Callable
from functools import partial

from ..engine import Combatant, Rules, features, show
from .drawing import Piece, Row
from .picker import Item

SUPPORT = {
    "manual": "The app does nothing about it.",
    "assisted": "The app prompts and pays, and you finish it.",
    "narrative": "It has no effect in a fight.",
}
_STATES = {"on": "good bold", "lost": "bad"}


def remarks(one: features.FeatureLine) -> list[Row]:
    """Its state, what is left of its uses and counters, and how much of it is left to the GM."""
    found = [Piece(f"({one.weapon})", "dim")] * bool(one.weapon)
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


def catalogue(rules: Rules, who: Combatant, give: Callable[[str], object]) -> list[Item]:
    return [
        Item(f"+ {one.name}", partial(give, one.id), summary(one), "key", one.about)
        for one in features.on_offer(rules, who)
    ]
