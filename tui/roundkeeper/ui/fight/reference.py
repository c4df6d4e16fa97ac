"""Pages to read during a fight: help, the palette, a whole stat card, the log and warnings."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from ...engine import lineup, printable, title
from ...script.completion import usages
from ..drawing import Piece, Row, cell, fit, hint, wrap
from ..picker import Item, Picker, Reader
from ..shell import key_name
from .card import card
from .log import log_rows

if TYPE_CHECKING:
    from .page import FightPage

_SIGNS = (
    ("▶ ▷ ✓ ✗ …", "acting; interrupted; has gone; out of the fight; not here yet"),
    ("◆ ▲ ■", "the players' side; the other sides"),
    ("› +", "selected; marked"),
    ("● ◉ ○", "left; what the highlighted choice would take; spent"),
    ("A letter, ·", "on the roster: a reaction that is ready; one that is not"),
    ("65% ≈4.2 ?", "the chance to hit; the harm to expect, misses included; a doubt about them"),
    ("└", "on the roster: summoned by the one above"),
    ("* ↔6", "on the roster: run by the app; hexes from whoever is acting"),
    ("◆A ▲B →", "on the map: a token's side, label and facing. The players' are solid"),
    ("b", "the rest of a large token or, after a run, the hex that a token has left"),
    ("• ● ×", "in reach; the path; caught in an area"),
    ("◎ ○ ◉", "an objective; its zone; the same, in reach"),
)


def _columns(entries: list[tuple[str, str]], column: int, width: int) -> list[Row]:
    rows: list[Row] = []
    for name, words in entries:
        lines = wrap(words, width - column)
        if len(name) >= column:
            rows += wrap(name, width, "key")
            name = ""
        rows += [
            [Piece(cell(name if n == 0 else "", column), "key"), *line]
            for n, line in enumerate(lines)
        ]
    return rows


def keys_of(page: FightPage, id: str) -> str:
    return " ".join(key_name(key) for key, binding in page.keys.items() if binding.id == id)


def _key_rows(page: FightPage, width: int) -> list[Row]:
    groups = {"Playing": [("1-9", "Pick from the numbered list, or start typing a roll")]}
    groups["Playing"].append(("0", "The actions past 9"))
    for binding in page.bindings.values():
        groups.setdefault(binding.group, []).append((keys_of(page, binding.id), binding.about))
    across = 2 if width >= 140 else 1
    rows = [
        row
        for name, entries in groups.items()
        for row in ([Piece(name, "title")], *_columns(entries, 10, width // across - 1), [])
    ]
    if across == 1:
        return rows[:-1]
    half = rows.index([], len(rows) * 2 // 5) + 1
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=list[Piece]())
    return [fit(left, width // 2) + right for left, right in pairs]


def help_page(page: FightPage) -> None:
    rules = page.ref.rules
    actions = [
        (rule.name, " · ".join(filter(None, [rule.type.name, rule.spec.about])))
        for rule in rules.actions.values()
    ]
    conditions = [
        (one.name or title(id), one.about) for id, one in rules.file.conditions.items() if one.about
    ]
    pages: dict[str, Callable[[int], list[Row]]] = {
        "Keys": partial(_key_rows, page),
        "Signs": partial(_columns, list(_SIGNS), 13),
        "Actions": partial(_columns, actions, 20),
        "Conditions": partial(_columns, conditions, 20),
        "Command line": partial(_columns, list(usages().values()), 30),
    }
    page.shell.open(Reader(pages))


def palette(page: FightPage) -> None:
    """Only what applies now."""
    items = [
        Item(title(one.id), partial(one.run, page), f"{keys_of(page, one.id):<9}{one.about}")
        for one in page.bindings.values()
        if one.applies(page) and one.id != "palette"
    ]
    page.shell.open(Picker("Commands", items, search=True))


def card_page(page: FightPage) -> None:
    first, ref = page.who.name, page.ref
    everyone = lineup.everyone(ref)
    reader = Reader({who.name: partial(card, ref, who, whole=True) for who in everyone})
    reader.turn_to(first)
    page.shell.open(reader)


def log_page(page: FightPage) -> None:
    page.shell.open(Reader({"Log": partial(log_rows, page.session.history.log())}, at_end=True))


def warnings_page(page: FightPage) -> None:
    def rows(width: int) -> list[Row]:
        told = [
            *page.keeper.warnings,
            "The fight plays on without these." if page.keeper.warnings else "There are none.",
        ]
        return [row for line in told for row in wrap(printable(line), width, indent="  ")]

    page.shell.open(Reader({"Warnings": rows}))


def tell_warnings(page: FightPage) -> None:
    """Once, on opening: the first, and the way to them all."""
    if warnings := page.keeper.warnings:
        count = f"{len(warnings)} warning{'s' * (len(warnings) > 1)}"
        where = hint(
            key_name(page.key_for("palette")),
            "then Warnings lists all.  ",
            partial(warnings_page, page),
        )
        first = printable(warnings[0].split(": ", 1)[-1])
        page.shell.message = [Piece(f"! {count}.  ", "warn bold"), *where, Piece(first, "warn")]
