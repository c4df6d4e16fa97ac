"""The roster: a row for each combatant, with the game's own figures in columns."""

from collections.abc import Callable, Sequence
from functools import partial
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
    """What there is to react with: in words, in first words, in two of them, or as a count."""
    names = [name for name, ready in entry.reactions if ready]
    firsts, more = [name.split()[0] for name in names], len(names) - 2
    two = " ".join(firsts[:2]) + f" +{more}" * (more > 0)
    words = [", ".join(names), " ".join(firsts), two, f"{len(names)} ready", ""]
    said = Piece(words[brevity], "react") if names else Piece("spent" * (brevity < 4), "dim")
    pools = [Piece(f"{show(m.left):>2} {m.name}", "bold" if m.left else "dim") for m in entry.pools]
    return joined(([one] for one in pools + [said] * bool(entry.reactions and said.text)), " ")


def _gauge(gauge: readout.Gauge, width: int) -> Row:
    now, slash, most = gauge.text.partition("/")
    return [Piece(now.rjust(width * bool(slash)), "bold"), Piece(slash + most, "dim")]


def _columns(entries: list[view.Entry], gauge_name: str, room: int) -> list[_Column]:
    """As many as fit. The gauge and the reactions come first, and the bar is the first to go."""
    digits = widest((one.gauge.text.partition("/")[0] for one in entries), 4)
    shown = [_Column(gauge_name, [_gauge(one.gauge, digits) for one in entries])]
    room -= shown[0].width + 1
    wordings = [_Column("Ready", [_ready(one, n) for one in entries]) for n in range(5)]
    # A gauge in words leaves little for a bar to add, so its room goes to the reactions.
    first = 2 if any("/" in one.gauge.text for one in entries) else 1
    ready = next((one for one in wordings[first:] if one.width < room), wordings[4])
    room -= ready.width + 1
    for name in dict.fromkeys(name for one in entries for name in one.figures):
        column = _Column(name, [_figure(one.figures.get(name)) for one in entries])
        if column.width < room:
            shown.append(column)
            room -= column.width + 1
    if (length := min(room - 1, max(6, room // 3), 16)) >= 4:
        bars = [bar(e.gauge.now, e.gauge.most, length) if e.gauge.most else [] for e in entries]
        shown[0] = _Column(
            gauge_name,
            [[*fit(b, length + 1), *c] for b, c in zip(bars, shown[0].cells, strict=True)],
        )
        room -= length + 1
    ready = next((one for one in wordings if one.width - ready.width <= room), ready)
    return [one for one in (*shown, ready) if one.width]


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
        ranks += bool(ranks)
        apps = any(who.run_by == "app" for who in everyone)
        lead = 4 + ranks + apps + widest((one.text for one in lineup.badges.values()), 3)
        names = widest(map(listed_name, everyone), max(8, min(28, width - lead - 17)))
        columns = _columns(entries, lineup.gauge_name, width - lead - names)
        widths = [one.width for one in columns]
        gap = " " * max(1, min(3, (width - lead - names - sum(widths)) // max(1, len(columns))))
        titles = "".join(gap + cell(one.name, w) for one, w in zip(columns, widths, strict=True))
        box = Box("Roster", [[]] * self._first, aside=lineup.aside, cursor=cursor)
        box.head = [[Piece(" " * (lead + names) + titles, "dim")]]
        for n, (who, entry) in enumerate(zip(shown, entries, strict=True)):
            current, mark = who.id == lineup.selected, self.changes.tone
            turn = mark((who.id, "turn"), entry.standing == "active") * (entry.standing == "active")
            row = [
                Piece("›" if current else " ", "key bold"),
                Piece("+", "key bold reverse")
                if who.id in lineup.marked
                else STANDING[entry.standing],
                Piece(
                    entry.rank.rjust(ranks) + " " + (APP_MARK * (who.run_by == "app")).ljust(apps),
                    "dim",
                ),
                lineup.badges[who.id],
                Piece(" "),
                Piece(
                    name_cell(listed_name(who), names),
                    f"{_NAME_TONES.get(entry.standing, '')} {turn}",
                ),
            ]
            told = entry.remarks({one.name for one in columns}, ends=not crowd)
            remarks = [
                [Piece(text, f"{tone} {mark((who.id, 'said'), len(told))}")] for text, tone in told
            ]
            mark((who.id, "said"), len(told))
            # Why someone is out says more than their figures, and so does a condition in a crowd.
            kept = 0 if who.out else 1 if crowd and remarks else len(columns)
            values = {lineup.gauge_name: entry.gauge, "Ready": (entry.reactions, entry.pools)}
            for column, size in zip(columns[:kept], widths, strict=False):
                lit = mark(
                    (who.id, column.name), values.get(column.name) or entry.figures.get(column.name)
                )
                row += [Piece(gap), *toned(fit(column.cells[n], size), lit)]
            lines = [[*row, Piece(gap), *joined(remarks, ", ")] if remarks else row]
            if remarks and width_of(lines[0]) > width and not (who.out or crowd):
                more = flow(remarks, width - lead, ", ")
                if len(more) > 2:
                    more = [
                        [Piece(t, tone)] for t, tone in entry.remarks({one.name for one in columns})
                    ]
                    more = flow(more, width - lead, ", ")
                lines = [row, *([Piece(" " * lead), *line] for line in more)]
            box.cursor = len(box.rows) if current else box.cursor
            lit = "selected" if current and lineup.lit else ""
            select = partial(self._select, who.id)
            box.rows += [toned(fit(line, width), lit, select) for line in lines]
        box.rows += [[]] * (len(everyone) - self._first - len(shown))
        return box

    def _select(self, id: str) -> None:
        self.post_message(self.Selected(id))
