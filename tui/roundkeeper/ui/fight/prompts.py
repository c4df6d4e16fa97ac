"""The panel that shows the engine's open question."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine import (
    Acting,
    Choosing,
    HitOrMiss,
    Offer,
    Option,
    Reacting,
    Referee,
    Rolling,
    WhoGoes,
    lineup,
    menu,
    readout,
    show,
)
from ...engine import commands as c
from ..drawing import (
    Box,
    Piece,
    Row,
    cell,
    fit,
    flow,
    joined,
    listed,
    name_cell,
    widest,
    wrap,
)
from .odds import mean, odds_rows, percent

if TYPE_CHECKING:
    from .page import FightPage


def chain(ref: Referee) -> str:
    names = lineup.chain(ref)
    return " › ".join(names if len(names) <= 4 else [names[0], "…", *names[-3:]])


def prompt(page: FightPage, width: int) -> Box | None:
    question, ref = page.session.question, page.ref
    if isinstance(question, Reacting):
        return _reactions(page, question, width)
    if isinstance(question, WhoGoes):
        return _who_goes(page, width)
    if isinstance(question, Acting):
        return _declaration(page, width) if ref.rules.file.order.declare else None
    box = Box(question.title, tone="warn")
    if len(lineup.chain(ref)) > 1:
        box.head = [[Piece(chain(ref), "react")]]
    if isinstance(question, HitOrMiss):
        box.title = f"Does {question.title} hit?"
        box.rows = odds_rows(page.prospect(question.act), width)
        box.foot = page.hint_row("hit", "miss")
    elif isinstance(question, Rolling):
        box.title = f"Roll {question.dice.without_bonus}" + (
            f" for {ref.name(question.who)}" if question.who else ""
        )
        box.rows = [
            *wrap(question.title[:1].upper() + question.title[1:], width),
            [Piece(how_to_roll(ref, question), "dim")],
        ]
        box.foot = page.hint_row("app-rolls", "app-rolls-rest", "pass")
    elif isinstance(question, Choosing):
        box.cursor = page.cursor or 0
        names = widest((option.label for option in question.options), width // 2)
        for index, option in enumerate(question.options):
            why = (
                Piece(f"✗ {option.reason}", "bad")
                if option.reason
                else Piece(_note(ref, option), "dim")
            )
            row = [Piece(cell(option.label, names) + "  ", "dim" if option.reason else ""), why]
            box.rows.append(_numbered(page, row, index, width))
        box.foot = page.hint_row("pass")
    return box


def _note(ref: Referee, option: Option) -> str:
    costs = (f"{show(n)} {ref.rules.pool_name(pool)}" for pool, n in option.cost.items())
    return ", ".join(filter(None, [option.note, *costs]))


def how_to_roll(ref: Referee, question: Rolling) -> str:
    count, typed = len(question.dice.sides), ref.fight.faces
    if typed:
        return f"So far {show(typed)}. Type {count - len(typed)} more, then ⏎."
    if count == 1:
        return "Type the face, then ⏎."
    total = "" if question.faces_matter else ", or their total"
    return f"Type the {count} faces with spaces between{total}, then ⏎."


def _numbered(page: FightPage, row: Row, index: int, width: int) -> Row:
    number = str(index + 1) if index < 9 else ""
    return listed(row, width, number, index == page.cursor, partial(page.pick, index))


def _reactions(page: FightPage, question: Reacting, width: int) -> Box:
    ref, most = page.ref, page.offers_in_view
    offers, uncounted = page.offers(most), len(question.first(most + 1)) > most
    title = chain(ref) if len(lineup.chain(ref)) > 1 else question.title
    box = Box(f"Reactions ─ {title}", tone="react", cursor=page.cursor or 0)
    prospects = [page.offered(offer) for offer in offers]
    prices = [one.price for one in prospects]
    prices = ["" if price == "reaction" else f"{price}  " for price in prices]
    labels = [offer_label(ref, offer) for offer in offers]
    names = widest((ref.name(offer.act.who) for offer in offers), 16)
    against = _chances_against(page)
    label_width, price_width = widest(labels, 30), widest(prices, 14)
    for index, offer in enumerate(offers):
        odds = prospects[index].odds if index < 9 else []
        harm = mean(prospects[index].harm, prospects[index].doubts) if odds else ""
        row = [
            Piece(name_cell(ref.name(offer.act.who), names) + "  ", "bold"),
            Piece(cell(labels[index], label_width) + "  ", "react"),
            Piece(cell(prices[index], price_width), "warn"),
            Piece(f"{percent(odds[0])} " if odds and odds[0].chance is not None else "", "good"),
            Piece(f"{harm} " * bool(harm), "good"),
            Piece(against.get((offer.act.who, offer.label), ""), "bad"),
            Piece(offer.why, "dim"),
        ]
        box.rows.append(_numbered(page, row, index, width))
    box.foot = page.hint_row("pass", "mute", "adjust")
    box.goes_on = len(page.offers(most + 1)) > most
    if hidden := len(question.first(most)) - len(offers):
        more = f"{hidden}{'+' * uncounted} more"
        box.foot += [Piece("  "), *page.hint_row("react", text=more)]
    return box


def _chances_against(page: FightPage) -> dict[tuple[str, str], str]:
    """The open attack's chance against each defence that it names, by defender and defence."""
    act = next(reversed(page.ref.fight.acts), None)
    if act is None or act.outcome or len(act.targets) != 1:
        return {}
    odds = [one for one in page.prospect(act).odds if one.chance is not None]
    return {(act.targets[0], one.label): f"{percent(one):>3} hit  " for one in odds}


def offer_label(ref: Referee, offer: Offer) -> str:
    armed = len(offer.act.weapons) == 1 and len(ref.who(offer.act.who).weapons) > 1
    return f"{offer.label} ({offer.act.weapons[0]})" if armed else offer.label


def _who_goes(page: FightPage, width: int) -> Box:
    ref, options = page.ref, page.options()
    box = Box(f"Whose {ref.rules.word('turn')} is next?", tone="key")
    able = [option for option in options if not option.reason]
    names = widest((option.label for option in able), 24)
    ranks = [readout.initiative(ref, ref.who(option.id)) for option in able]
    column = names + widest(ranks, 5) + 10 + 2 * bool(ref.field)
    across = max(1, width // column)
    for index, option in enumerate(able):
        who = ref.who(option.id)
        name = Piece(f" {name_cell(who.name, names).rstrip()} ")
        row = [page.badges[who.id], name, Piece(f"({ranks[index]})" * bool(ranks[index]), "dim")]
        if index % across == 0:
            box.rows.append([])
        box.rows[-1] += fit(_numbered(page, row, index, column - 1), column)
    box.cursor = (page.cursor or 0) // across
    if not able:
        box.rows = [[Piece("Nobody is in the fight.  ", "dim"), *page.hint_row("add", "out")]]
        return box
    other = next((one.label for one in able[1:] if one.id == page.selected), "")
    hints = [
        page.hint_row("next", text=f"start {able[0].label}"),
        page.hint_row("confirm", text=other) if other and page.cursor is None else [],
        page.hint_row("start-anyone") if len(able) < len(options) or len(able) > 9 else [],
        page.hint_row("initiative"),
    ]
    hints[:1] = [page.running_hints()] if page.opponents.due else hints[:1]
    box.foot = flow(filter(None, hints), width - 8)[0] if hints[0] else []
    return box


def _declaration(page: FightPage, width: int) -> Box:
    ref = page.ref
    turn = ref.fight.turns[-1]
    waiting = menu.planned(ref)
    box = Box(f"{ref.name(turn.who)} {'has declared' if turn.declared else 'declares'}", tone="key")
    items = []
    for part in turn.parts:
        up_next = turn.declared and waiting and waiting[0] is part
        mark = {"done": "✓ ", "cancelled": "✗ "}.get(part.status, "▶ " if up_next else "· ")
        items.append(
            [
                Piece(
                    mark + menu.describe(ref, part),
                    "dim" if part.status else "bold" if up_next else "",
                )
            ]
        )
    box.rows = flow(items, width, "   ") or [
        [Piece("Pick its actions by number, in the order it will take them.", "dim")]
    ]
    if turn.declared and waiting:
        coming = page.preview(c.Do())
        why = coming.reason
        box.rows += wrap(f"✗ {why}", width, "bad") if why else odds_rows(coming.first, width)
        box.foot = joined(
            [page.hint_row("confirm", text="carry it out"), page.hint_row("adjust", "cancel-part")]
        )
    elif waiting:
        box.foot = joined(
            [page.hint_row("confirm", text="declare"), page.hint_row("undo", text="take one back")]
        )
    else:
        box.foot = page.hint_row("next", text=f"end the {ref.rules.word('turn')}")
    if page.opponents.due:
        box.foot = page.running_hints()
    return box
