"""The players' view as rows of text: what their page shows, for a terminal."""

from ...engine import public
from ..text import Piece, Row, bar, fit, flow, joined, name_cell, toned, wrap
from .meters import counter, pool_rows
from .roster import STANDING


def member(view: public.View, who: public.Member, badge: Piece, names: int, width: int) -> Row:
    marked = who.name == view.marked
    details = [[Piece(one.name, one.tone)] for one in who.conditions]
    if who.sheet and who.standing != "out":
        chief, length = who.sheet.figures[0], min(20, max(4, (width - names) // 5))
        drawn = [*bar(chief.now, chief.most, length), Piece(" ")] if chief.most else []
        details = [[*drawn, Piece(chief.text, "bold")], *details]
        details += map(_figure, who.sheet.figures[1:])
    standing = STANDING["active" if marked and who.standing != "out" else who.standing]
    name = Piece(f" {name_cell(listed_name(who), names)}  ", "warn bold" * marked)
    row = [standing, Piece(" "), badge, name, *joined(details)]
    return toned(fit(row, width), "selected" * marked)


def listed_name(who: public.Member) -> str:
    return f"└ {who.name}" if who.owner else who.name


def _figure(one: public.Figure) -> Row:
    return [Piece(f"{one.name} ", "dim"), Piece(one.text + "!" * one.alarm, "bad" * one.alarm)]


def reactions(everyone: list[public.Member], width: int, brief: bool) -> list[Row]:
    """With `brief`, those that hold nothing up get one line for each player."""
    rows: list[Row] = []
    quiet: list[Row] = []
    for who in everyone:
        listed = who.sheet.open if who.sheet else []
        if brief and (names := ", ".join(one.name for one in listed if not one.asked)):
            quiet.append([Piece(f"{who.name} may call out "), Piece(names, "react")])
        for one in (one for one in listed if one.asked or not brief):
            may = Piece(f"{who.name} {'can' if one.asked else 'may call out'} ")
            told = [[may, Piece(one.name, "react bold")], [Piece(one.cost, "warn")]]
            told += [[Piece(one.trigger)], [Piece(one.answers, "dim")]]
            rows += flow((row for row in told if row[0].text), width, " · ")
    return rows + quiet


def sheet(who: public.Member, width: int, whole: bool) -> list[Row]:
    """Its meters and conditions and, if `whole`, the rest."""
    own = who.sheet
    assert own
    rows = pool_rows(own.meters, width) + flow((counter(one, 0) for one in own.counters), width)
    for one in who.conditions:
        rows += wrap(one.name + f" until {one.until}" * bool(one.until), width, one.tone, "  ")
    if not whole:
        return rows
    ready = [[Piece(one.name, "react" if one.ready else "dim strike")] for one in own.ready]
    rows += flow([[Piece("Reactions", "dim")], *ready], width) if ready else []
    rows += [[Piece(text, tone) for text, tone in line] for line in own.record]
    rows += flow(([Piece(f"{name} ", "dim"), Piece(value)] for name, value in own.stats), width)
    for item in own.weapons:
        rows += wrap(f"{item.name}  {item.text}", width, indent="  ")
    return rows
