"""The panel of whoever is acting: their meters and their actions."""

from collections.abc import Callable
from functools import partial
from math import ceil, floor

from rich.cells import cell_len

from ...engine import Combatant, Option, Referee, readout, show
from ..drawing import Box, Piece, Row, cell, fit, flow, listed, widest, width_of

_MOST_PIPS = 14
_COUNTER_LINES = 2
_SHARED = {"side": " (side)", "gm": " (GM)"}


def meter(gauge: readout.Meter, cost: float, figures: bool) -> Row:
    """● is left, ○ is spent, and ◉ is what the highlighted choice would take."""
    left, size = floor(gauge.left), ceil(gauge.size)
    taken, pips = min(left, ceil(cost)), 0 < size <= _MOST_PIPS
    row = [Piece(gauge.name + _SHARED.get(gauge.shared, ""), "dim")]
    if pips:
        row += [Piece(" " + "●" * (left - taken), "good"), Piece("◉" * taken, "warn")]
        row.append(Piece("○" * (size - left), "dim"))
    if not pips or (figures and size > 3):
        row.append(Piece(f" {show(gauge.left)}/{show(gauge.size)}"))
    return [*row, Piece(f" -{show(cost)}" if cost and not pips else "", "warn")]


def meter_rows(
    ref: Referee, who: Combatant, width: int, cost: dict[str, float], public: bool = False
) -> list[Row]:
    """The ruleset's pools, and then as many of its features' counters as two lines hold."""
    pools = readout.pool_meters(ref, who, off_turn=who is not ref.active)
    pools = [one for one in pools if not (public and one.shared == "gm")]
    # The figures beside the pips give way if that saves a line.
    layouts = [
        flow((meter(gauge, cost.get(gauge.pool, 0), figures) for gauge in pools), width, gap)
        for figures, gap in ((True, "  "), (False, "  "), (False, " "))
    ]
    return min(layouts, key=len) + _counter_rows(readout.counters(ref, who), width, cost)


def _counter_rows(counters: list[readout.Meter], width: int, cost: dict[str, float]) -> list[Row]:
    """Where not all fit, those about to be spent come first, and then those that are not full."""
    most = _COUNTER_LINES * width // 6  # No meter is narrower, so no more need be drawn.
    rows = flow((meter(one, cost.get(one.pool, 0), False) for one in counters[:most]), width)
    if len(rows) <= _COUNTER_LINES and len(counters) <= most:
        return rows
    ranked = sorted(counters, key=lambda one: (one.pool not in cost, one.left == one.size))
    shown: list[Row] = []
    for one in ranked:
        more = [Piece(f"+{len(ranked) - len(shown) - 1} on the card", "dim")]
        shown.append(meter(one, cost.get(one.pool, 0), False))
        if len(tried := flow([*shown, more], width)) > _COUNTER_LINES and len(shown) > 1:
            break
        rows = tried
    return rows


def _action(option: Option, names: int, width: int, tone: str, refused: str) -> Row:
    """In a narrow panel the reason matters more than the cost, or than lining up."""
    roomy = width >= 52
    after = [Piece(cell(option.note, 12) if roomy else option.note, "dim")]
    if option.reason:
        after = [*after[:roomy], Piece(f"✗ {option.reason}", refused)]
    room = names if roomy else min(names, width - 4 - width_of(after))
    label = cell(option.label, max(room, cell_len(option.label)))
    return [Piece(f"{label} ", "dim" if option.reason else tone), *after]


def turn(
    ref: Referee,
    who: Combatant,
    options: list[Option],
    width: int,
    cost: dict[str, float],
    cursor: int | None,
    pick: Callable[[int], object] | None,
) -> Box:
    """Without `pick`, another list has the numbers."""
    box = Box(who.name, head=meter_rows(ref, who, width, cost), cursor=cursor or 0)
    box.tone = "key" if pick else "border"
    names = widest((o.label for o in options[: 9 if width < 52 else None]), min(28, width - 13))
    refused = "bad" if pick and not (ref.turn and ref.turn.declared) else "dim"
    for index, option in enumerate(options):
        row = _action(option, names, width, "" if pick else "dim", refused)
        number = str(index + 1) if pick and index < 9 else ""
        box.rows.append(listed(row, width, number, index == cursor, pick and partial(pick, index)))
    return box


def turn_strip(
    ref: Referee,
    who: Combatant,
    options: list[Option],
    width: int,
    cost: dict[str, float],
    cursor: int | None,
    pick: Callable[[int], object],
) -> Box:
    """The same in a few wide lines, to go beneath a map."""
    across = max(2, min(5, width // 25))
    column, box = width // across, Box(who.name, cursor=(cursor or 0) // across, tone="key")
    meters = meter_rows(ref, who, width - cell_len(who.name) - 6, cost)
    if len(meters) == 1:
        box.aside = meters[0]
    else:
        box.head = meter_rows(ref, who, width, cost)
    for index, option in enumerate(options):
        if index % across == 0:
            box.rows.append([])
        row, number = _action(option, 0, 0, "", "dim"), str(index + 1) if index < 9 else ""
        box.rows[-1] += fit(
            listed(row, column - 1, number, index == cursor, partial(pick, index)), column
        )
    return box
