"""The table of who is in an encounter that is being set up."""

from ...engine import Combatant, Referee, drafting, readout, roster, show
from ..text import Piece, Row, cell, joined, name_cell, widest
from .tokens import side_marks

_FOR_REMARKS = 16


def _remarks(ref: Referee, who: Combatant, member: bool, bare: bool) -> Row:
    how = f"{who.wits * (who.wits != 'regular')} {who.role}".strip()
    words = [
        ("default stats" * bare, "warn"),
        ("the party" * member, "key"),
        (who.out, "bad"),
        *(readout.notes(ref, who) if member else []),
        ("hidden" * who.hidden, "react"),
        (f"app{f' ({how})' * bool(how)}" * (who.run_by == "app"), "key"),
        (who.hex, "dim"),
        (f"arrives in {ref.rules.word('round')} {who.arrives}" * (who.arrives > 1), "react"),
        (", ".join(weapon["name"] for weapon in who.weapons if not bare), "dim"),
    ]
    return joined(([Piece(text, tone)] for text, tone in words if text), " · ")


def cast_rows(
    ref: Referee, everyone: list[Combatant], in_party: int, bare: list[int], width: int
) -> list[Row]:
    """The headings, and then a row for each. The essential stats have columns while they fit."""
    columns = [
        ["Side", *(who.side for who in everyone)],
        [roster.gauge_name(ref), *(readout.gauge(ref, who).text for who in everyone)],
    ]
    columns += (
        [ref.rules.stat_name(id), *(show(who.stats[id]) for who in everyone)]
        for id, stat in drafting.essentials(ref.rules.file.stats).items()
        if not (stat.track or stat.kinds)
    )
    marks, names = side_marks(ref, everyone), widest((who.name for who in everyone), width // 3)
    rows = [[Piece(" " * (names + 4))]]
    rows += ([marks[who.side], Piece(f" {name_cell(who.name, names)}  ")] for who in everyone)
    width -= names + 4
    for n, column in enumerate(columns):
        wide = widest(column, 16)
        if (width := width - wide - 2) < _FOR_REMARKS and n > 1:
            break
        for row, text in zip(rows, column, strict=True):
            row.append(
                Piece(f"{cell(text, wide)}  ", "bold" if n and row is not rows[0] else "dim")
            )
    for place, who in enumerate(everyone, 1):
        rows[place] += _remarks(ref, who, place <= in_party, place in bare)
    return rows
