"""The log's lines, toned by their kind."""

from ...engine import Line
from ..text import Piece, Row, fit, wrap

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
