"""The roster: a row for each combatant, with the game's own figures in columns."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from textual.message import Message

from ...engine import Combatant, readout, show
from ...engine import roster as view
from ..text import Box, Piece, Row, bar, cell, fit, flow, joined, name_cell, toned, widest, width_of
from .changes import Changes
from .lines import Lines

STANDING = {
    "active": Piece("▶", "warn bold"),
    "interrupted": Piece("▷", "warn"),
    "done": Piece("✓", "dim"),
    "out": Piece("✗", "bad"),
    "coming": Piece("…", "dim"),
    "waiting": Piece(" "),
    "summoned": Piece(" "),
}
APP_MARK = "*"
_NAME_TONES = {"active": "warn bold", "out": "dim strike", "done": "dim", "coming": "dim"}
_CROWD = 30  # With more, each has one line, and only those in view are worked out.
_MOST_PIPS = 6
_READY = "Ready"


def legend(marks: dict[str, Piece]) -> Row:
    return joined(([mark, Piece(f" {side}", "dim")] for side, mark in marks.items()), " ")


def listed_name(who: Combatant) -> str:
    """A summon hangs beneath its owner."""
    return f"└ {who.name}" if who.summoned else who.name


class Lineup(NamedTuple):
    everyone: Sequence[Combatant]
    entry: Callable[[Combatant], view.Entry]
    badges: dict[str, Piece]
    gauge_name: str
    selected: str
    marked: list[str]
    lit: bool  # The arrows move in the roster.
    aside: Row
    chain: str = ""  # What the actions under way have cost.


class _Column(NamedTuple):
    name: str
    cells: list[Row]

    @property
    def width(self) -> int:
        widest_cell = max(map(width_of, self.cells), default=0)
        return widest_cell and max(len(self.name), widest_cell)


def _figure(one: view.Figure | None) -> Row:
    if one is None:
        return []
    tone = "bad bold" if one.alarm else ""
    if one.pips and 0 <= one.now <= one.most <= _MOST_PIPS:
        return [Piece("●" * int(one.now), tone), Piece("○" * int(one.most - one.now), "dim")]
    most = f"/{show(one.most)}" if one.most else ""
    return [Piece(show(one.now), tone), Piece(most, "dim"), Piece("!" * one.alarm, tone)]


def _ready(entry: view.Entry, brevity: int) -> Row:
    """What there is to react with: in words, in first words, or in two or one of those."""
    names = [one.name for one in entry.reactions if one.ready]
    usual = [one.name.split()[0] for one in entry.reactions if one.ready and not one.own]
    firsts = usual if usual and names[1:] else names[:1]
    few = [firsts[:n] for n in (9, 2, 1)]
    counted = (
        " ".join(one) + f" +{len(names) - len(one)}" * (len(names) > len(one)) for one in few
    )
    words = [", ".join(names), *counted, ""]
    said = Piece(words[brevity], "react") if names else Piece("spent" * (brevity < 4), "dim")
    pools = [Piece(f"{show(m.left):>2} {m.name}", "bold" if m.left else "dim") for m in entry.pools]
    pools += [Piece(f"(−{show(entry.spent)})", "warn")] * bool(entry.spent)
    return joined(([one] for one in pools + [said] * bool(entry.reactions and said.text)), " ")


def _gauge(gauge: readout.Gauge, width: int) -> Row:
    now, slash, most = gauge.text.partition("/")
    return [Piece(now.rjust(width * bool(slash)), "bold"), Piece(slash + most, "dim")]


def _columns(entries: list[view.Entry], gauge_name: str, room: int) -> list[_Column]:
    """As many as fit. Figures with news, then words on reactions, the rest, and the bar."""
    digits = widest((one.gauge.text.partition("/")[0] for one in entries), 4)
    shown = [_Column(gauge_name, [_gauge(one.gauge, digits) for one in entries])]
    room -= shown[0].width + 1
    wording = cache(lambda n: _Column(_READY, [_ready(one, n) for one in entries]))
    ready = wording(3) if wording(3).width < room else wording(4)
    room -= ready.width + 1

    def wordier(*brevities: int) -> None:
        nonlocal ready, room
        fuller = next((w for w in map(wording, brevities) if w.width - ready.width <= room), ready)
        room, ready = room - (fuller.width - ready.width), fuller

    names = list(dict.fromkeys(name for one in entries for name in one.figures))
    stirred = {column for one in entries for *_, column in one.notes}
    for urgent in (True, False):
        for name in (name for name in names if (name in stirred) == urgent):
            column = _Column(name, [_figure(one.figures.get(name)) for one in entries])
            if column.width < room:
                shown.append(column)
                room -= column.width + 1
        wordier(1, 2)
    shown[1:] = sorted(shown[1:], key=lambda column: names.index(column.name))
    if (length := min(room - 1, max(6, room // 3), 16)) >= 4:
        bars = [bar(e.gauge.now, e.gauge.most, length) if e.gauge.most else [] for e in entries]
        cells = [[*fit(b, length + 1), *c] for b, c in zip(bars, shown[0].cells, strict=True)]
        shown[0], room = _Column(gauge_name, cells), room - length - 1
    wordier(0)
    return [one for one in (*shown, ready) if one.width]


def _with_chain(entries: list[view.Entry], gauge_name: str, room: int) -> list[_Column]:
    """The other columns stay as they were before the chain, unless its costs need their room."""
    if not any(one.spent for one in entries):
        return _columns(entries, gauge_name, room)
    calm = _columns([one._replace(spent=0) for one in entries], gauge_name, room)
    kept = [one for one in calm if one.name != _READY]
    left = room - sum(one.width + 1 for one in kept)
    for brevity in range(5):
        if (ready := _Column(_READY, [_ready(one, brevity) for one in entries])).width < left:
            return [*kept, ready]
    tight = _columns(entries, gauge_name, room)
    return tight if sum(one.width + 1 for one in tight) <= room else calm


def _lines(
    start: Row,
    cells: list[Row],
    widths: dict[str, int],
    entry: view.Entry,
    lit: set[str],
    gap: str,
    span: tuple[int, int],
    crowd: bool,
) -> list[Row]:
    """One combatant's row and, beneath it, whatever it has no room to say."""
    (lead, width), row = span, start[:]

    def remarks(ends: bool) -> list[Row]:
        mark = " changed" * ("said" in lit)
        return [[Piece(text, tone + mark)] for text, tone in entry.remarks(set(widths), ends)]

    told, out = remarks(ends=not crowd), entry.standing in ("out", "coming")
    # Why someone is not there says more than their figures, and so does a condition in a crowd.
    kept = 0 if out else 1 if crowd and told else len(cells)
    for figure, (name, size) in zip(cells[:kept], widths.items(), strict=False):
        row += [Piece(gap), *toned(fit(figure, size), "changed" * (name in lit))]
    whole = [*row, Piece(gap), *joined(told, ", ")] if told else row
    if not told or out or crowd or width_of(whole) <= width:
        return [whole]
    if len(more := flow(told, width - lead, ", ")) > 2:
        more = flow(remarks(ends=False), width - lead, ", ")
    return [row, *([Piece(" " * lead), *line] for line in more)]


class Roster(Lines):
    class Selected(Message):
        def __init__(self, id: str) -> None:
            super().__init__()
            self.id = id

    def __init__(self, changes: Changes) -> None:
        super().__init__(classes="panel")
        self.changes = changes
        self._first, self._selected = 0, ""
        self._asked: tuple[Lineup, int, int] | None = None
        # Each with what it was drawn from, since a key changes few rows.
        self._columns: tuple[object, list[_Column]] = None, []
        self._drawn: dict[str, tuple[object, list[Row]]] = {}

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if (
            self._asked
            and len(self._asked[0].everyone) > _CROWD
            and round(new_value) != self._first
        ):
            self._first = round(new_value)
            self.show(self.draw(*self._asked))

    def draw(self, lineup: Lineup, width: int, height: int) -> Box:
        everyone, self._asked = lineup.everyone, (lineup, width, height)
        cursor = next((n for n, who in enumerate(everyone) if who.id == lineup.selected), 0)
        crowd = len(everyone) > _CROWD
        if lineup.selected != self._selected:
            self._first = max(min(self._first, cursor - 1), cursor + 3 - height)
        self._first = max(0, min(self._first, len(everyone) - height + 1)) * crowd
        self._selected = lineup.selected
        shown = everyone[self._first : self._first + height] if crowd else everyone
        entries = list(map(lineup.entry, shown))
        ranks = widest((one.rank for one in entries), 5)
        apps = any(who.run_by == "app" for who in everyone)
        lead = 4 + ranks + bool(ranks) + apps + widest((b.text for b in lineup.badges.values()), 3)
        names = widest(map(listed_name, everyone), max(8, min(28, width - lead - 17)))
        ranged = any(text[:1] == "↔" for one in entries for text, _ in one.situation)
        room = width - lead - names - 5 * ranged  # A distance stays on its row.
        if self._columns[0] != (asked := (entries, room)):
            self._columns = asked, _with_chain(entries, lineup.gauge_name, room)
        columns = self._columns[1]
        widths = {one.name: one.width for one in columns}
        gap = " " * max(1, min(3, (room - sum(widths.values())) // max(1, len(columns))))
        titles = "".join(gap + cell(name, size) for name, size in widths.items())
        box = Box("Roster", [[]] * self._first, aside=lineup.aside, cursor=cursor)
        if lineup.chain:
            box.foot = [Piece("this chain has cost ", "dim"), Piece(lineup.chain, "warn")]
        box.head = [[Piece(" " * (lead + names) + titles, "dim")]]
        for n, (who, entry) in enumerate(zip(shown, entries, strict=True)):
            current, active = who.id == lineup.selected, entry.standing == "active"
            lit = self._lit(who.id, entry, lineup.gauge_name)
            rank = entry.rank.rjust(ranks + bool(ranks))
            start = [
                Piece("›" if current else " ", "key bold"),
                Piece("+", "key bold reverse")
                if who.id in lineup.marked
                else STANDING[entry.standing],
                Piece(f"{rank} {APP_MARK * (who.run_by == 'app'):{int(apps) or ''}}", "dim"),
                lineup.badges[who.id],
                Piece(" "),
                Piece(
                    name_cell(listed_name(who), names),
                    _NAME_TONES.get(entry.standing, "") + " changed" * (active and "turn" in lit),
                ),
            ]
            cells = [one.cells[n] for one in columns]
            tone = "selected" if current and lineup.lit else ""
            given = start, cells, widths, entry, lit, gap, (lead, width), crowd
            if self._drawn.get(who.id, (None,))[0] != (given, tone):
                select = partial(self._select, who.id)
                lines = [toned(fit(line, width), tone, select) for line in _lines(*given)]
                self._drawn[who.id] = (given, tone), lines
            box.cursor = len(box.rows) if current else box.cursor
            box.rows += self._drawn[who.id][1]
        box.rows += [[]] * (len(everyone) - self._first - len(shown))
        return box

    def _lit(self, id: str, entry: view.Entry, gauge_name: str) -> set[str]:
        """The names of the columns that have just changed."""
        values: dict[str, object] = {gauge_name: entry.gauge, "turn": entry.standing == "active"}
        values |= {_READY: (entry.reactions, entry.pools), "said": entry.conditions}
        return {
            name
            for name, value in (values | entry.figures).items()
            if self.changes.tone((id, name), value)
        }

    def _select(self, id: str) -> None:
        self.post_message(self.Selected(id))
