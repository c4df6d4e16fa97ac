"""The fight's single lines: the header, the scene beneath it, and the status."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len

from ...engine import Acting, Choosing, readout
from ..drawing import Piece, Row, cell, ends, fit, joined, toned, width_of, wrap
from ..shell import key_name
from .answering import summary

if TYPE_CHECKING:
    from .page import FightPage


def saving(page: FightPage) -> Piece:
    """One width and one tone, since it changes twice with every step and must not flicker."""
    if page.keeper.problem:
        return Piece("NOT SAVED ", "bad bold")
    word = "saving" if page.keeper.saving else "saved" if page.keeper.path else ""
    return Piece(word.ljust(7), "dim")


def header(page: FightPage, width: int) -> Row:
    ref, fight = page.ref, page.ref.fight
    limit = f" of {fight.rounds}" if fight.round <= fight.rounds else ""
    now = [[Piece(f"{ref.rules.word('round').capitalize()} {fight.round}{limit}", "key bold")]]
    if ref.active:
        whose = Piece(f"{ref.active.name}'s {ref.rules.word('turn')}", "warn bold")
        inside = "".join(f" inside {ref.name(turn.who)}'s" for turn in fight.turns[-2:-1])
        now.append([whose, Piece(inside, "dim")])
    mixed = any(who.dice not in (None, fight.dice) for who in fight.combatants)
    right = [Piece(f" dice {'mixed' if mixed else fight.dice}  ", "dim"), saving(page)]
    if progress := page.forecaster.progress():
        right[0] = Piece(f" forecast {progress}  ", "react")
    # The game's name gives way first, then the fight's, and never the round or the turn.
    room = width - width_of(right) - width_of(joined(now, " · ")) - 4
    game, titles = ref.rules.file.name, []
    if room > 3:
        titles.append([Piece(cell(fight.name, room).rstrip(), "bold")])
    if cell_len(f"{fight.name} · {game}") <= room:
        titles.append([Piece(game, "dim")])
    return ends([Piece(" "), *joined(titles + now, " · ")], right, width)


def _named(page: FightPage, id: str, what: str, text: str) -> Row:
    """'Objective (b): …', where b is the key of the command `id`."""
    key = key_name(page.key_for(id))
    hinted = [Piece(" (", "dim"), Piece(key, "key"), Piece(")", "dim")] * bool(key)
    row = [Piece(what, "dim"), *hinted, Piece(f": {text}", "dim")]
    return toned(row, click=partial(page.bindings[id].run, page))


def scene(page: FightPage, width: int) -> list[Row]:
    """What must stay in sight whatever else is going on. Usually nothing."""
    ref, fight, rows = page.ref, page.ref.fight, []
    if problem := page.keeper.problem:
        told = wrap(f"Not saved: {problem}. Each change tries again.", width - 2, "bad")
        rows += [[Piece(" "), *row] for row in told[:3]]
    if fight.result:
        tone = "good bold reverse"
        for row in wrap(fight.result, width - 2, tone)[:2]:
            rows.append(fit([Piece(" ", tone), *row], width, tone=tone))
    shown = []
    if fight.objectives:
        shown.append(_named(page, "objectives", "Objective", readout.objectives(ref)))
    if fight.zones:
        shown.append(_named(page, "zones", "Zones", " · ".join(zone.name for zone in fight.zones)))
    return rows + [[Piece(" "), *joined(shown, "   ")]] * bool(shown)


def status(page: FightPage) -> Row:
    ref, question = page.ref, page.session.question
    if page.shell.modes[-1] is not page:
        return []
    if page.cursor is not None and isinstance(question, Acting | Choosing):
        option = page.options()[page.cursor]
        if option.reason:
            return [Piece(f"{option.label}: {option.reason}.", "bad")]
        return [Piece(ref.rule(option.act).spec.about if option.act else option.note, "dim")]
    if page.cursor is not None and (offers := page.offers(page.offers_in_view)):
        return [Piece(ref.rule(offers[page.cursor].act).spec.about, "dim")]
    if page.marked:
        marked = Piece(f"{len(page.marked)} marked.  ", "bold")
        return [marked, *page.hint_row("damage", "heal", "condition", "out", "unmark")]
    if ref.fight.result:
        over = Piece("Play on, or:  ", "dim")
        return [over, *page.hint_row("next-fight", "rest", "keep-party", "journal", "leave")]
    if quiet := page.quiet_offers():
        return page.hint_row("react", text=summary(ref, quiet))
    who = ref.find(page.selected)
    if who and (conditions := readout.conditions(ref, who, durations=True)):
        return [Piece(f"{who.name}: {'; '.join(text for text, _ in conditions)}", "dim")]
    return joined(page.scene.legend) if page.shows_map and not page.picture.has_legend else []
