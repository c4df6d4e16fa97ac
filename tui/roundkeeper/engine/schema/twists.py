"""The shape of a twist: something that befalls a fight. See docs/twists.md."""

from typing import Any, Literal

from ..base.model import Formula, Model
from .features import Feature
from .instructions import Instruction

Moment = Literal["start", "entering", "round-end", "end"]


class Twist(Model):
    text: str  # {hex}, {who}, {side} and {end} are filled in as it begins.
    round: int = 1
    name: str = ""  # Of its zone, and of the condition that those in it bear.

    # Whom it catches: whoever is in its area, or else these.
    who: Literal["", "everyone", "one"] = ""
    side: str = ""  # Or "weaker", or "stronger".
    when: Formula = True

    # Its area.
    hex: str = ""
    within: int | None = None  # With no `hex`, the area lies round the `one` that it picks.
    over: list[str] = []  # The terrains that it can cover. Left out: all that can be entered.
    spreads: int = 0  # For so many rounds, it grows by a hex.
    terrain: str = ""  # What it makes of open ground while it lasts.
    leaves: dict[str, str] = {}  # What it has made of each terrain once it ends.
    danger: float = 0  # About how much harm it does, so that opponents keep out of it.

    # What it does.
    lasts: int = 0  # Rounds, this one included. 0: it is over at once.
    do: list[Instruction] = []
    strikes: list[Moment] = []  # When `do` is done to those caught. Left out: at the start.
    rules: Feature | None = None  # Those caught have this feature for as long as they are.
    joins: list[dict[str, Any]] = []  # Combatants who come in on its `side`.
    time_left: int = 0  # The fight must be over within so many rounds.

    begun: bool = False
