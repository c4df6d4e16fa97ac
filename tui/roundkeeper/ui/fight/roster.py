"""The roster panel."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...engine import Combatant, Referee, positions, readout, show
from ..drawing import (
    Box,
    Piece,
    Row,
    bar,
    cell,
    fit,
    flow,
    joined,
    name_cell,
    toned,
    widest,
    width_of,
    window,
)
from ..maps.tokens import side_marks

if TYPE_CHECKING:
    from .page import FightPage

APP_MARK = "*"
_MOST_LETTERS = 6
_STANDING = {
    "active": Piece("▶", "warn bold"),
    "interrupted": Piece("▷", "warn"),
    "done": Piece("✓", "dim"),
    "out": Piece("✗", "bad"),
    "coming": Piece("…", "dim"),
    "waiting": Piece(" "),
    "summoned": Piece(" "),
}


def legend(marks: dict[str, Piece]) -> Row:
    return joined(([mark, Piece(f" {side}", "dim")] for side, mark in marks.items()), " ")


def listed_name(who: Combatant) -> str:
    """A summon hangs beneath its owner."""
    return f"└ {who.name}" if who.summoned else who.name


def _remarks(ref: Referee, who: Combatant) -> list[Row]:
    if who.out:
        return [[Piece(who.out, "bad")]]
    found = [("hidden", "react")] * who.hidden
    if who.arrives > ref.fight.round:
        found.append((f"arrives {ref.rules.word('round')} {who.arrives}", "dim"))
    if (active := ref.active) and positions.goes_by_distances(ref, active, who):
        found.append((f"↔{positions.apart(ref, active, who)}", "key"))
    found += readout.conditions(ref, who) + readout.notes(ref, who)
    return [[Piece(text, tone)] for text, tone in found]


def _readiness(ref: Referee, who: Combatant, reactions: list[tuple[str, bool]]) -> Row:
    """What there is to react with: pools worth counting, and a letter for each ready reaction."""
    if not ref.present(who):
        return []
    letters = [Piece(n[0], "react") if ready else Piece("·", "dim") for n, ready in reactions]
    pools = [
        [Piece(f"{show(meter.left):>2} {meter.name}", "react" if meter.left else "dim")]
        for meter in readout.pool_meters(ref, who, off_turn=True)
        if ref.rules.file.pools[meter.pool].stat or not ref.rules.file.roster.reactions
    ]
    return joined([*pools, letters] if letters else pools, " ")


class _Facts(NamedTuple):
    gauge: readout.Gauge
    rank: str
    standing: str
    reactions: list[str]
    ready: Row
    remarks: list[Row]


def _facts(ref: Referee, who: Combatant) -> _Facts:
    reactions = readout.reactions(ref, who)[:_MOST_LETTERS] if ref.present(who) else []
    return _Facts(
        readout.gauge(ref, who),
        readout.initiative(ref, who),
        readout.standing(ref, who),
        [name for name, _ in reactions],
        _readiness(ref, who, reactions),
        _remarks(ref, who),
    )


def roster(page: FightPage, width: int, height: int) -> Box:
    ref, selected = page.ref, page.selected
    everyone = page.in_order
    marks = side_marks(ref, everyone)
    cursor = next((n for n, who in enumerate(everyone) if who.id == selected), 0)
    first = window(len(everyone), cursor, height)
    shown = everyone[first : first + height]  # Only those in view are worked out.
    facts = [page.cached(f"roster {who.id}", partial(_facts, ref, who)) for who in shown]
    reactions = dict.fromkeys(name for one in facts for name in one.reactions)
    rank_width = widest((one.rank for one in facts), 5)
    ready_width = max((width_of(one.ready) for one in facts), default=0)
    text_width = widest((one.gauge.text for one in facts), width // 4)
    bar_width = (5 if width < 56 else 10) if any(one.gauge.most for one in facts) else 0
    badge_width = widest((badge.text for badge in page.badges.values()), 3)
    apps = page.opponents.any
    others = 4 + sum(w + 1 for w in (rank_width, text_width, ready_width, badge_width) if w)
    name_width = widest(map(listed_name, everyone), max(6, min(width // 2, width - others)))
    spare, room = height - len(shown), width - others - name_width - bar_width - 1
    crowded = sum(
        width_of(joined(one.remarks, ", ")) > room
        for one in facts
        if one.remarks and one.standing != "out"
    )
    if room < 0 or crowded > spare:  # The bar only repeats the text beside it.
        bar_width = 0
    cursor_row = first
    rows: list[Row] = [[]] * first
    for who, (gauge, rank, standing, _, letters, remarks) in zip(shown, facts, strict=True):
        current = who.id == selected
        tone = {"active": "bold", "out": "dim strike", "done": "dim", "coming": "dim"}.get(
            standing, ""
        )
        columns = [
            [Piece(rank.rjust(rank_width), "dim")] if rank_width else [],
            [page.badges[who.id]],
            [Piece(name_cell(listed_name(who), name_width), tone)],
            bar(gauge.now, gauge.most, bar_width)
            if gauge.most and bar_width
            else [Piece(" " * bar_width)],
            [Piece(cell(gauge.text.rjust(text_width * gauge.text[:1].isdigit()), text_width))],
            fit(letters, ready_width),
        ]
        # Why someone is out says more than their figures.
        row = [
            Piece("›" if current else " ", "key bold"),
            Piece("+", "key bold reverse") if who.id in page.marked else _STANDING[standing],
            Piece(APP_MARK if who.run_by == "app" else " ", "dim"),
            *joined(filter(width_of, columns[: 3 if who.out else None]), " "),
            Piece(" "),
        ]
        lines = [row + joined(remarks, ", ")]
        if remarks and width_of(lines[0]) > width and not who.out:
            indent = [Piece(" " * (6 + rank_width))]
            more = flow(remarks, width - width_of(indent), ", ")
            more = more if len(more) <= min(spare, 2) else [joined(remarks, ", ")]
            lines = [row, *(indent + line for line in more)]
            spare -= len(more)
        cursor_row = len(rows) if current else cursor_row
        lit = "selected" if current and page.cursor is None else ""
        rows += [toned(fit(line, width), lit, partial(page.select, who.id)) for line in lines]
    rows += [[]] * (len(everyone) - first - len(shown))
    key = joined(([Piece(name[0], "react"), Piece(name[1:], "dim")] for name in reactions), " ")
    if width_of(key) > width - 8:  # First words will do, since each letter is a first letter.
        key = joined(
            ([Piece(n[0], "react"), Piece(n.split()[0][1:], "dim")] for n in reactions), " "
        )
    aside = legend(marks) + [Piece(f" {APP_MARK} app", "dim")] * apps
    return Box("Roster", rows, cursor=cursor_row, aside=aside, foot=key)
