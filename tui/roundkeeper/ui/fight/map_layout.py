"""Shares the screen among the fight's panels when the map is one of them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine import Act, Acting, hexes, menu
from ...engine import commands as c
from ..drawing import Box, Row, beside, hint, inert, joined
from ..maps.picture import ROOMY, SMALL, Marks, scale_for
from ..shell import Mode
from . import layout
from .answering import more_actions
from .prompts import prompt
from .roster import roster
from .turn import turn_strip

if TYPE_CHECKING:
    from .page import FightPage

_BELOW = 7  # Lines kept for what is asked, so that prompts seldom move the map.
_ROSTER = 40
_LEAST_LOG = 6


def body(page: FightPage, width: int, height: int, panel: Mode | None) -> list[Row]:
    scene, large = page.scene, page.map_view == "large"
    room = width if large else max(width - _ROSTER, width // 2)
    scale = scale_for(scene.field, room, height - _BELOW, ROOMY if large else SMALL)
    across, down = scale.needs(scene.field)
    left = width if large else min(room, max(across, 30))
    listed = 0 if large else sum(1 + bool(who.effects) for who in page.ref.fight.combatants) + 2
    asked, wanted = _asked(page, width - 4, panel, 3 if height < 28 else 4)
    if panel and panel is page.taking:  # Its targets scroll before the map does.
        wanted = min(wanted, max(height - down, asked.height - len(asked.rows) + 3))
    # A list that has nothing to do with the map may cover most of it.
    lower = min(wanted, height - 5 if panel and not page.taking else max(height // 2, height - 13))
    # On the smallest screens the map needs the log's lines too.
    most = height - max(lower, _BELOW if height >= 18 else 0)
    top = min(max(down + 2 * (scale.high - 1), listed), most)
    log_beside = not large and height - top - _BELOW < _LEAST_LOG <= top - listed
    if log_beside:
        lower = max(lower, _BELOW)
        top = height - lower
    rest = height - top - lower
    marks = _marks(page, panel)
    keys = [] if panel else page.hint_row("map", "edit-map")
    upper = page.picture.draw(scene, marks, scale, left, top, keys)
    if not large:
        column = _column(page, width - left, top, listed, log_beside, rest)
        upper = beside(upper, inert(column) if panel else column)
    log = layout.log(page, width, rest, recap=rest >= _LEAST_LOG - 1 or large)
    return upper + asked.draw(width, lower) + (inert(log) if panel else log)


def _column(
    page: FightPage, width: int, height: int, listed: int, log: bool, rest: int
) -> list[Row]:
    """The roster and, where there is room beneath it, the log or a card."""
    if page.opponents.fresh and not log and rest < _LEAST_LOG - 1:
        return layout.recap_box(page, width - 4).draw(width, height)
    upper = listed if height - listed >= _LEAST_LOG else height
    rows = roster(page, width - 4, upper - 2).draw(width, upper)
    if upper == height:
        return rows
    if log:
        return rows + layout.log(page, width, height - upper)
    return rows + layout.card_box(page, width - 4).draw(width, height - upper)


def _asked(page: FightPage, width: int, panel: Mode | None, lines: int) -> tuple[Box, int]:
    """What is asked now, and its height. Actions are in columns, beneath any declaration."""
    ref, box = page.ref, panel.box(width) if panel else prompt(page, width)
    declared = ref.turn is not None and ref.turn.declared and page.cursor is None
    if box and (panel or declared or not isinstance(page.session.question, Acting)):
        return box, box.height
    assert ref.active
    cost = page.previewed()[1]
    strip = turn_strip(ref, ref.active, page.actions(), width, cost, page.cursor, page.pick)
    more = [hint("0", "more", partial(more_actions, page))] * (len(page.actions()) > 9)
    strip.foot = joined([*more, page.hint_row("find-action", "focus-list")])
    if box and ref.turn and ref.turn.parts:
        strip.head, strip.foot = strip.head + box.rows, box.foot
    if page.opponents.due:
        strip.foot = page.running_hints()
    return strip, strip.height - max(0, len(strip.rows) - lines)


def _marks(page: FightPage, panel: Mode | None) -> Marks:
    ref, scene = page.ref, page.scene
    if mode := page.moving or page.taking:
        marks = mode.marks()
        marks.click = marks.click if mode is panel else None
        return marks
    active = ref.active.id if ref.active else ""
    marks = Marks(scene.cell_of(page.selected) or scene.cell_of(active), active=active)
    marks.aimed = page.marked or [page.selected]
    marks.click = None if panel else partial(_select, page)
    if page.opponents.fresh:
        left = page.opponents.came_from.items()
        marks.trails = {
            hexes.named(at): scene.tokens[id].label for id, at in left if id in scene.tokens
        }
    if act := page.cached(f"coming {page.opponents.suggested}", partial(_coming, page)):
        marks.follow(ref, scene, act)
    if page.opponents.suggested is None and ref.fight.acts:  # Who is attacking whom.
        marks.aimed = ref.fight.acts[-1].targets
        marks.focus = scene.cell_of(ref.fight.acts[-1].who) or marks.focus
    return marks


def _coming(page: FightPage) -> Act | None:
    """The move that is suggested, under way, or declared and still to be made."""
    ref, suggested = page.ref, page.opponents.suggested
    command = suggested.command if suggested else None
    if isinstance(command, c.Do | c.Plan) and command.part and ref.active:
        return page.preview(command).first.act
    waiting = menu.planned(ref)
    return next((act for act in [*ref.fight.acts, *reversed(waiting)] if act.route), None)


def _select(page: FightPage, cell: int) -> None:
    if token := page.scene.token_at(cell):
        page.select(token.id)
