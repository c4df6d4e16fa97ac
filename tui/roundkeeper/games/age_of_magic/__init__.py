"""Age of Magic: opposed rolls, wounds and the handling of weapons."""

from . import (
    burdens,
    casting,
    characters,
    defences,
    footwork,
    handling,
    healing,
    hooks,
    odds,
    sheet,
    shock,
    strikes,
    tactics,
    variants,
    wounds,
)

__all__ = [
    "burdens",
    "casting",
    "characters",
    "defences",
    "footwork",
    "handling",
    "healing",
    "hooks",
    "odds",
    "sheet",
    "shock",
    "strikes",
    "tactics",
    "variants",
    "wounds",
]
