"""Shares the screen among the fight's panels."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine import Acting, Combatant
from ..drawing import Box, Piece, Row, beside, fit, inert
from ..shell import Mode
from .card import card, heading
from .log import log_rows
from .prompts import prompt
from .roster import roster
from .turn import meter_rows, turn

if TYPE_CHECKING:
    from .page import FightPage

THREE_COLUMNS = 130


def body(page: FightPage, width: int, height: int, panel: Mode | None) -> list[Row]:
    wide = width >= THREE_COLUMNS
    side = max(40, width * 28 // 100) if wide else 0
    main = width - side
    asked = panel.box(main - 4) if panel else prompt(page, main - 4)
    top, lower = _heights(page, height, asked.height if asked else 0, panel is not None)
    left = main * 11 // 20

    def behind(rows: list[Row]) -> list[Row]:
        return inert(rows) if panel else rows

    upper = beside(
        roster(page, left - 4, top - 2).draw(left, top),
        _acting(page, main - left - 4, panel, wide).draw(main - left, top),
    )
    rows = behind(upper) + (asked.draw(main, lower) if asked else [])
    rows += behind(log(page, main, height - len(rows)))
    if wide:
        return beside(rows, behind(card_box(page, side - 4).draw(side, height)))
    return rows


def _heights(page: FightPage, height: int, wanted: int, picking: bool) -> tuple[int, int]:
    """Lines for the roster, and for the prompt or panel beneath it. The log has the rest."""
    lines = sum(1 + bool(who.effects) for who in page.ref.fight.combatants)
    # The top keeps its height while it can, so that prompts do not make the screen jump.
    least = 12 + 2 * any(who.features for who in page.ref.fight.combatants)  # For their counters.
    top = max(least, min(height * 5 // 7, max(height * 2 // 5, lines + 2)))
    # A prompt needs the roster and the log beside it; a list being picked from does not.
    kept, log = (7, 0) if picking else (10, 2)
    lower = min(wanted, max(height - kept, height // 2), max(height // 3, 14, height - top - 2))
    return max(3, min(top, height - lower - log)), lower


def _acting(page: FightPage, width: int, panel: Mode | None, wide: bool) -> Box:
    ref = page.ref
    who, cost = page.previewed()
    if who is None:
        return (
            Box("Between turns", [[Piece(line, "dim")] for line in _idle(page)])
            if wide
            else card_box(page, width)
        )
    if who is not ref.active:
        meters = meter_rows(ref, who, width, cost)
        return Box(who.name, _card(page, who, width), meters, tone="react")
    live = panel is None and isinstance(page.session.question, Acting)
    box = turn(
        ref,
        who,
        page.actions(),
        width,
        cost,
        page.cursor if live else None,
        page.pick if live else None,
    )
    if live:
        box.foot = page.hint_row("find-action", "focus-list")
        box.foot = page.running_hints() if page.opponents.due else box.foot
    return box


def _idle(page: FightPage) -> list[str]:
    return ["Meters and actions appear here", f"once a {page.ref.rules.word('turn')} starts."]


def _card(page: FightPage, who: Combatant, width: int) -> list[Row]:
    return page.cached(f"card {who.id} {width}", partial(card, page.ref, who, width))


def card_box(page: FightPage, width: int) -> Box:
    aimed = page.taking.aimed() if page.taking else []
    who = page.ref.find(aimed[-1] if aimed else page.selected)
    if who is None:
        return Box("Nobody")
    return Box(
        who.name,
        _card(page, who, width),
        aside=heading(page.ref, who),
        foot=page.hint_row("card"),
    )


def recap_box(page: FightPage, width: int) -> Box:
    rows = page.opponents.rows(width)
    return Box("Meanwhile", rows, foot=page.hint_row("recap", text="in full"), tone="warn")


def log(page: FightPage, width: int, height: int, recap: bool = True) -> list[Row]:
    """Until the next key, a recap stands in for the log that it sums up."""
    if height <= 0:
        return []
    if recap and page.opponents.fresh:
        if height >= 5:
            box = recap_box(page, width - 4)
            lines = box.height if height - box.height >= 3 else height
            return box.draw(width, lines) + log(page, width, height - lines, recap=False)
        rows = page.opponents.rows(width - 2)
        if len(rows) > height:
            rows[height - 1] = page.hint_row("recap", text="shows the rest of the recap")
        return [fit([Piece(" "), *row], width) for row in [*rows, *[[]] * height][:height]]
    boxed = height >= 8
    inside, room = (width - 4, height - 2) if boxed else (width - 2, height)
    rows = log_rows(page.session.history.log(height), inside)[-room:]
    # A volley can be longer than the panel, and its start must not pass unnoticed.
    over = (
        len(log_rows(page.session.history.log(page.latest), inside)) - room
        if page.latest > 1
        else 0
    )
    if over > 0 and room > 2:
        rows[0] = page.hint_row("log", text=f"shows {over + 1} earlier lines of this step")
    if boxed:
        return Box("Log", rows, foot=page.hint_row("log")).draw(width, height)
    return [fit([Piece(" "), *row], width) for row in [*rows, *[[]] * height][:height]]
