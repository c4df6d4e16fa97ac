"""Chances, expected harm and doubts, as they are shown."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...engine import Odds, Prospect
from ..text import Piece, Row, cell, cell_len, flow, widest, width_of, wrap

MOST_NAMED = 3  # More weapons than this are counted.
_MOST_APART = 6  # Among more rolls than this, those that are alike are counted.


def percent(odds: Odds) -> str:
    """Never 0% or 100% unless it is certain."""
    if odds.chance is None:
        return ""
    if odds.chance in (0, 1):
        return f"{odds.chance * 100}%"
    rounded = round(odds.chance * 100)
    return "<1%" if rounded == 0 else ">99%" if rounded == 100 else f"{rounded}%"


def to_beat(odds: Odds) -> str:
    """For a narrow column: the number that it needs where the game has one, or else its chance."""
    return percent(odds) if odds.needs is None else f"{odds.needs}+"


def mean(harm: float | None, doubted: object = False) -> str:
    """The harm to expect, or nothing where there is none to tell of."""
    return f"≈{harm:.{int(harm < 10)}f}{'?' * bool(doubted)}" if harm else ""


def doubt_rows(doubts: Iterable[str], width: int, most: int = 2) -> list[Row]:
    said = "; ".join(doubt.rstrip(".") for doubt in doubts)
    rows = wrap(f"? {said}", width, "warn", indent="  ") if said else []
    # What does not fit is run into the last line, whose cut end shows that there is more.
    rest = [Piece(f" {piece.text.strip()}", piece.tone) for row in rows[most:] for piece in row]
    return [*rows[: most - 1], rows[most - 1] + rest] if rest else rows


def counted(rolls: list[Odds]) -> list[Odds]:
    """A dozen lasers are one entry, with their harm added up."""
    if len(rolls) <= _MOST_APART:
        return rolls
    alike: dict[object, list[Odds]] = {}
    for one in rolls:
        alike.setdefault((one.kin or id(one), one.roll, one.harm, *one.modifiers), []).append(one)
    found = []
    for one, *others in alike.values():
        if one.kin and others:
            count = 1 + len(others)
            label, brief = f"{one.kin[0]} ×{count}", f"{one.kin[1]}×{count}"
            found.append(replace(one, label=label, brief=brief, harm=one.harm and one.harm * count))
        else:
            found.append(one)
    return found


def odds_rows(one: Prospect, width: int) -> list[Row]:
    """Each roll with its chance. Modifiers that every roll shares are said once."""
    listed = counted(one.odds)
    first = listed[0].modifiers if listed else ()
    shared = [modifier for modifier in first if all(modifier in o.modifiers for o in listed)]
    names = widest((odds.label for odds in listed), width // 3 if listed[1:] else width)
    harms = [mean(odds.harm) for odds in listed]
    harm_width, rows = widest(harms, 7), []
    for odds, harm in zip(listed, harms, strict=True):
        own = ", ".join(modifier for modifier in odds.modifiers if modifier not in shared)
        head = [
            Piece(f"{percent(odds):>4} ", "good bold"),
            Piece(f"{cell(harm, harm_width)} " * bool(harm_width), "good"),
            Piece(f"{cell(odds.label, names)}  {odds.roll}"),
        ]
        if len(listed) == 1 and cell_len(odds.label + odds.roll) + harm_width + 8 > width:
            head[2], own = Piece(odds.label), ", ".join(filter(None, [odds.roll, own]))
        if width_of(head) + 2 + len(own) <= width:
            rows.append([*head, Piece(f"  {own}", "dim")])
        else:
            rows += [head, *([Piece("     "), *row] for row in wrap(own, width - 5, "dim") if own)]
    indented = flow(([Piece(modifier, "dim")] for modifier in shared), width - 5, ", ")
    return rows + [[Piece("     "), *row] for row in indented] + doubt_rows(one.doubts, width)


def plan_rows(items: list[list[tuple[str, str]]], width: int) -> list[Row]:
    """What a plan will leave."""
    return flow(([Piece(text, tone) for text, tone in item] for item in items), width)
