"""The reaction panel: what is coming, and what each answer would change and cost."""

from functools import partial

from ...engine import GLIMPSE, Offer, Reacting, Referee, lineup, menu, outcomes
from ...engine import commands as c
from ..text import Box, Piece, Row, cell, hint, joined, name_cell, widest, width_of, wrap
from ..widgets.odds import mean, percent
from .play import Play

_TOLD_IN_FULL = 5  # With more offers than this, only the highlighted one is explained.


def chain(ref: Referee) -> str:
    names = lineup.chain(ref)
    return " › ".join(names if len(names) <= 4 else [names[0], "…", *names[-3:]])


def offer_label(ref: Referee, offer: Offer) -> str:
    armed = len(offer.act.weapons) == 1 and len(ref.who(offer.act.who).weapons) > 1
    return f"{offer.label} ({offer.act.weapons[0]})" if armed else offer.label


def summary(ref: Referee, offers: list[Offer]) -> str:
    """Quiet offers in one line."""
    who = list(dict.fromkeys(ref.name(offer.act.who) for offer in offers))
    what = list(dict.fromkeys(offer.label for offer in offers))
    many = ", ".join(who) if len(who) <= 2 else f"{len(who)} others"
    many = "Several" if len(offers) >= GLIMPSE else many
    return f"{many} may still: {', '.join(what)}"


def _after(play: Play, command: c.Play) -> str:
    return play.cached(f"after {command}", partial(outcomes.after, play.ref, command))


def _chances_against(play: Play) -> dict[tuple[str, str], str]:
    """The open attack's chance against each defence that it names, by defender and defence."""
    act = next(reversed(play.ref.fight.acts), None)
    if act is None or act.outcome or len(act.targets) != 1:
        return {}
    odds = [one for one in play.prospect(act).odds if one.chance is not None]
    return {(act.targets[0], one.label): f"{percent(one)} hit" for one in odds}


def _changes(play: Play, offer: Offer, harmed: bool) -> Row:
    """Its own odds, or else where it would leave whoever is about to be harmed."""
    one = play.offered(offer)
    if one.odds:
        figures = filter(None, [percent(one.odds[0]), mean(one.harm, one.doubts)])
        return [Piece(" ".join(figures), "good")]
    react = c.React(offer.act.who, c.Part(offer.act.action))
    return [Piece(_after(play, react) if harmed else "", "good bold")]


def reactions(play: Play, question: Reacting, width: int, height: int) -> Box:
    ref, most = play.ref, play.offers_in_view
    offers, uncounted = play.offers(most), len(question.first(most + 1)) > most
    title = chain(ref) if len(lineup.chain(ref)) > 1 else question.title
    box = Box(f"React? {title}", tone="react", cursor=0)
    against = _chances_against(play)
    harm = _after(play, c.Pass()) if outcomes.harm_is_coming(ref) else ""
    whys = list(dict.fromkeys(offer.why for offer in offers))
    box.head = wrap(f"{whys[0][:1].upper()}{whys[0][1:]}", width) if len(whys) == 1 else []
    names = widest((ref.name(offer.act.who) for offer in offers), 16)
    labels = widest((offer_label(ref, offer) for offer in offers), max(12, width - names - 24))
    abouts = [menu.about(ref.rule(offer.act)) for offer in offers]
    in_full = len(offers) <= _TOLD_IN_FULL and len(set(abouts)) > 1 and 3 * len(offers) < height
    for index, offer in enumerate(offers):
        price = play.offered(offer).price
        told = [
            [Piece(price * (price != "reaction"), "warn")],
            _changes(play, offer, bool(harm) and index < _TOLD_IN_FULL) if index < 9 else [],
            [Piece(against.get((offer.act.who, offer.label), ""), "bad")],
        ]
        row = [
            Piece(name_cell(ref.name(offer.act.who), names) + "  ", "bold"),
            Piece(cell(offer_label(ref, offer), labels) + "  ", "react"),
            *joined(filter(width_of, told)),
        ]
        why = offer.why * (len(whys) > 1 and not (in_full and offer.why in abouts))
        about = abouts[index] * in_full
        if why and about and width_of([*row, Piece(why)]) + 5 > width:
            about = f"{why[:1].upper()}{why[1:]}. {about}"
        elif why:
            row.append(Piece("  " * any(map(width_of, told)) + why, "dim"))
        box.cursor = len(box.rows) if index == play.cursor else box.cursor
        box.rows.append(play.numbered(row, index, width))
        if about:
            box.rows += [[Piece("   "), *one] for one in wrap(about, width - 3, "dim")]
    if offers and not in_full and (play.cursor is not None or len(set(abouts)) == 1):
        about = abouts[play.cursor or 0]
        box.tail = wrap(about, width, "dim")[:2] if about and whys != [about] else []
    if harm:
        box.head.append([Piece("If nobody reacts: ", "dim"), Piece(harm, "bad bold")])
    hidden = len(question.first(most)) - len(offers)
    more = play.hint_row("react", text=f"{hidden}{'+' * uncounted} more") if hidden else []
    goes_on = hint("↓", "more") if len(play.offers(most + 1)) > most else []
    box.foot = joined(filter(None, [play.hint_row("pass", "mute", "adjust"), more, goes_on]))
    return box
