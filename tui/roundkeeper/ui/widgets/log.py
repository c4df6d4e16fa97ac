"""The log's lines, toned by their kind."""

from collections.abc import Callable

from ...engine import History, Line
from ..text import Box, Piece, Row, fit, wrap
from .lines import Prose

_KEPT = 40
_TONES = {
    "turn": "bold",
    "react": "react",
    "roll": "dim",
    "harm": "bad",
    "effect": "warn",
    "edit": "key",
    "forced": "warn bold",
    "result": "good bold",
    "note": "dim",
    "reason": "dim",
    "journal": "react",
    "twist": "react bold",
}


def log_rows(lines: list[Line], width: int) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        if line.kind == "round":
            rows.append(
                fit(
                    [Piece("── ", "faint"), Piece(f"{line.text} ", "key bold")], width, "─", "faint"
                )
            )
        else:
            text = f"» {line.text}" if line.kind == "reason" else line.text
            rows += wrap(text, width, _TONES.get(line.kind, ""), indent="  ")
    return rows


class Log(Prose):
    """The latest lines. The wheel goes back through a few screens of them."""

    def __init__(self) -> None:
        super().__init__(classes="panel")

    def draw(
        self, history: History, latest: int, width: int, height: int, hint: Callable[..., Row]
    ) -> Box:
        """`latest` is how many lines the last command added."""
        rows = log_rows(history.log(max(height, _KEPT)), width)[-max(height, _KEPT) :]
        # A volley can be longer than the panel, and its start must not pass unnoticed.
        over = len(log_rows(history.log(latest), width)) - height if latest > 1 else 0
        told = f"shows {over} earlier line{'s' * (over > 1)} of this step" if over > 0 else ""
        return Box("Log", rows, cursor=len(rows), foot=hint("log", text=told))
