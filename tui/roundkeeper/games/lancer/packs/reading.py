"""COMP/CON's loose values, as our text and numbers."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from ....engine.base import bounds, dice
from ....engine.base.errors import Mistake
from ....engine.base.text import printable

_BREAK = re.compile(r"</?(br|p|div|li|ul|ol|tr|td|h\d)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_BY_TIER = re.compile(r"\{([^{}/]*)/([^{}/]*)/([^{}/]*)\}")
_FIGURE = r"\d+(?:d\d+)?"
# Three figures in a row are one for each tier, and never a division.
_BARE_BY_TIER = re.compile(
    rf"(?<![\w/])([+-]?{_FIGURE})/([+-]?{_FIGURE})/([+-]?{_FIGURE})(?![\d/])"
)
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def shortened(text: str, most: int = bounds.TEXT_LENGTH) -> str:
    text = printable(" ".join(text.split()))
    return text if len(text) <= most else text[: most - 1] + "…"


def name(text: str) -> str:
    """Short enough to take a number or a profile after it."""
    return shortened(text, bounds.NAME_LENGTH - 4)


def prose(value: object) -> str:
    if isinstance(value, dict):
        value = [value.get(key) for key in ("description", "detail", "abilities")]
    if isinstance(value, list):
        return " ".join(filter(None, map(prose, value)))
    if not isinstance(value, str):
        return ""
    import html  # Start-up is timed.

    return shortened(html.unescape(_MARKUP.sub("", _BREAK.sub(" ", value))))


def _worked_out(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return value
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            return _worked_out(node.operand) * (-1 if isinstance(node.op, ast.USub) else 1)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_worked_out(node.left), _worked_out(node.right))
    raise ValueError("not arithmetic")


@dataclass(frozen=True)
class Level:
    """What a value may depend on: a pilot's licence level, or an NPC's tier."""

    licence: int = 0
    tier: int = 0  # A pilot has none.

    @property
    def grit(self) -> int:
        return ceil(self.licence / 2)

    def at_tier(self, value: Any) -> Any:
        if isinstance(value, list):
            return value[min(self.tier or 1, len(value)) - 1] if value else None
        return value

    def _own(self, three: re.Match[str]) -> str:
        """A sign before the first figure is for all of them."""
        own, sign = three[self.tier or 1].strip(), three[1][:1]
        return sign + own if sign in ("+", "-") and own[:1].isdigit() else own

    def filled(self, value: object) -> str:
        text = str(self.at_tier(value))
        if "/" in text:
            text = _BY_TIER.sub(self._own, text)
            text = _BARE_BY_TIER.sub(self._own, text) if self.tier else text
        return text.replace("{grit}", str(self.grit)).replace("{ll}", str(self.licence))

    def text(self, *values: object) -> str:
        return shortened(self.filled(prose(list(values))))

    def number(self, value: object) -> int | None:
        """A number or a formula, rounded up. None for anything else, such as '???'."""
        text = _BARE_BY_TIER.sub(self._own, self.filled(value).strip()[:200])
        try:
            found = ceil(_worked_out(ast.parse(text, mode="eval").body))
        except (SyntaxError, ValueError, ArithmeticError):
            return None
        return found if abs(found) <= bounds.NUMBER else None

    def roll(self, value: object) -> dice.Dice | None:
        number = self.number(value)
        try:
            return dice.parse(self.filled(value if number is None else number))
        except Mistake:
            return None
