"""What someone has left to spend, and what the highlighted choice would take of it."""

from collections.abc import Callable, Mapping
from math import ceil, floor

from ...engine import Combatant, Referee, readout, show
from ..text import Box, Piece, Row, cell, fit, flow, toned, widest, width_of
from .changes import Changes
from .lines import Lines

_SHARED = {"side": " (side)", "gm": " (GM)"}
_MOST_PIPS = 8
_WIDEST_BLOCK = 9
_COUNTER_LINES = 3
_TOPS = str.maketrans("▇▒▁", "▄▄ ")


def _name(meter: readout.Meter) -> str:
    return meter.name + _SHARED.get(meter.shared, "")


def _blocks(meter: readout.Meter, cost: float, width: int) -> Row:
    """▇ is left, ▒ is what would be taken, and ▁ is spent: a block for each point, if they fit."""
    size = max(1, ceil(meter.size))
    each = min(_WIDEST_BLOCK, width // size)
    scale = 1 if each else width / size
    left = 0 if meter.barred else max(0, floor(meter.left * scale))
    taken, gap = min(left, ceil(cost * scale)), " " * (each > 1)
    counts = (left - taken, taken, round(size * scale) - left)
    return [
        Piece((sign * max(1, each - len(gap)) + gap) * count, tone)
        for sign, tone, count in zip("▇▒▁", ("good", "warn", "dim"), counts, strict=True)
    ]


def _figures(meter: readout.Meter, cost: float) -> Row:
    if meter.barred:
        return [Piece(f"✗ {meter.barred}", "bad")]
    if cost:
        tone = "bad bold" if cost > meter.left else "warn bold"
        return [Piece(show(meter.left), "bold"), Piece(f" −{show(cost)}", tone)]
    return [Piece(show(meter.left), "bold"), Piece(f" of {show(meter.size)}", "dim")]


def counter(meter: readout.Meter, cost: float) -> Row:
    left, size = max(0, floor(meter.left)), ceil(meter.size)
    taken, name = min(left, ceil(cost)), Piece(f"{_name(meter)} ", "dim")
    if not 0 < size <= _MOST_PIPS:
        return [name, *_figures(meter, cost)]
    pips = Piece("●" * (left - taken), "good"), Piece("◉" * taken, "warn")
    return [name, *pips, Piece("○" * (size - left), "dim")]


def _kept(ref: Referee, who: Combatant, meter: readout.Meter, cost: float, width: int) -> list[Row]:
    """What would be left after `cost`, in the reactions that the ruleset counts."""
    kept = max(0, meter.left - cost)
    buys = readout.kept_buys(ref, who, meter.pool, kept)
    if not buys:
        return []
    lead = [
        Piece("Keep ", "dim"),
        Piece(show(kept), "warn bold" if cost else "bold"),
        Piece(":", "dim"),
    ]
    told = [
        [Piece(f"{count}×", "react bold"), Piece("/".join(words), "react")]
        for count, words in buys.items()
        if count
    ]
    either = [[Piece("or " * bool(n), "dim"), *one] for n, one in enumerate(told)]
    return flow([lead, *(either or [[Piece("nothing to react with", "bad")]])], width, " ")


def pool_rows(
    pools: list[readout.Meter],
    width: int,
    cost: Mapping[str, float] = {},
    lit: Callable[[readout.Meter], str] = lambda meter: "",
    tall: bool = False,
    under: Callable[[readout.Meter], list[Row]] = lambda meter: [],
) -> list[Row]:
    names = widest(map(_name, pools), width // 3 + 4)
    figures = widest((f"{show(one.size)} of {show(one.size)}" for one in pools), 12)
    figures = max(figures, widest((f"✗ {one.barred}" for one in pools), 12))
    room, rows = max(3, min(60, width - names - figures - 3)), []
    drawn = [_blocks(one, cost.get(one.pool, 0), room) for one in pools]
    for one, blocks in zip(pools, drawn, strict=True):
        blocks = fit(blocks, max(map(width_of, drawn)) + 1)
        told = toned(_figures(one, cost.get(one.pool, 0)), lit(one))
        if tall:
            solid = [Piece(part.text.translate(_TOPS), part.tone) for part in blocks]
            rows.append([Piece(" " * (names + 2)), *solid])
            blocks = [Piece(part.text.replace("▇", "█"), part.tone) for part in blocks]
        rows.append([Piece(f"{cell(_name(one), names)}  ", "bold"), *blocks, *told])
        rows += under(one)
    return rows


def meter_rows(
    ref: Referee,
    who: Combatant,
    width: int,
    cost: dict[str, float],
    lit: Callable[[readout.Meter], str] = lambda meter: "",
    tall: bool = False,
) -> list[Row]:
    """A line for each of the ruleset's pools, and then its features' uses and counters."""
    pools = readout.pool_meters(ref, who, off_turn=who is not ref.active)
    rows = pool_rows(
        pools,
        width,
        cost,
        lit,
        tall,
        lambda one: _kept(ref, who, one, cost.get(one.pool, 0), width),
    )
    counters = readout.counters(ref, who)

    def flowed(listed: list[readout.Meter], *more: Row) -> list[Row]:
        drawn = [toned(counter(one, cost.get(one.pool, 0)), lit(one)) for one in listed]
        return flow([*drawn, *more], width)

    most = _COUNTER_LINES * width // 6  # No counter is narrower.
    if len(counters) <= most and len(lines := flowed(counters)) <= _COUNTER_LINES:
        return rows + lines
    # Where not all fit, those about to be spent come first, and then those that are not full.
    counters.sort(key=lambda one: (one.pool not in cost, one.left == one.size))
    lines = []
    for count in range(1, min(most, len(counters))):
        tried = flowed(counters[:count], [Piece(f"+{len(counters) - count} on the card", "dim")])
        if len(tried) > _COUNTER_LINES and lines:
            break
        lines = tried
    return rows + lines


class Meters(Lines):
    def __init__(self, changes: Changes) -> None:
        super().__init__(classes="panel")
        self.changes = changes

    def draw(
        self, ref: Referee, who: Combatant, cost: dict[str, float], width: int, tall: bool
    ) -> Box:
        def lit(meter: readout.Meter) -> str:
            return self.changes.tone((who.id, "meter", meter.pool), meter.left)

        title = f"{who.name}'s {ref.rules.word('turn')}" if who is ref.active else who.name
        return Box(title, meter_rows(ref, who, width, cost, lit=lit, tall=tall))
