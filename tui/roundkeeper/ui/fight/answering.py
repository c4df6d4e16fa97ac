"""What the keys that move the fight on do."""

from __future__ import annotations

import shlex
from functools import partial
from typing import TYPE_CHECKING

from ...engine import (
    GLIMPSE,
    Act,
    Acting,
    Choosing,
    HitOrMiss,
    Mistake,
    Offer,
    Option,
    Reacting,
    Referee,
    Rolling,
    WhoGoes,
    is_number,
    lineup,
    menu,
    number,
    whole,
)
from ...engine import commands as c
from ..entry import Entry
from ..picker import Item, Picker
from .prompts import how_to_roll, offer_label
from .taking import Taking

if TYPE_CHECKING:
    from .page import FightPage


def digit(page: FightPage, key: str) -> None:
    question = page.session.question
    if isinstance(question, Rolling):
        title = f"{question.dice.without_bonus}: {question.title}"
        about = how_to_roll(page.ref, question)
        page.shell.open(Entry(title, partial(_rolled, page, question), about, key, replace=False))
    elif isinstance(question, HitOrMiss):
        hit(page, key)
    elif key != "0":
        pick(page, int(key) - 1)
    elif isinstance(question, Acting) and page.count() > 9:
        more_actions(page)


def _action_item(page: FightPage, option: Option) -> Item:
    assert option.act is not None
    note = option.note + (f"  ✗ {option.reason}" if option.reason else "")
    take, about = partial(_take_action, page, option), page.ref.rule(option.act).spec.about
    return Item(option.label, take, note, "dim" if option.reason else "", about)


def more_actions(page: FightPage) -> None:
    """Those past 9, numbered afresh: the allowed first, and of them the combatant's own."""
    who = page.ref.active
    assert who
    common = page.ref.rules.actions.keys() - set(who.grants)
    rest = sorted(page.actions()[9:], key=lambda one: (bool(one.reason), one.id in common))
    items = [_action_item(page, option) for option in rest]
    page.shell.open(Picker("More actions", items, search=True))


def _rolled(page: FightPage, question: Rolling, text: str) -> None:
    numbers = [whole(word, "a face", -1000) for word in text.replace(",", " ").split()]
    one_for_many = len(numbers) == 1 < len(question.dice.sides) and not page.ref.fight.faces
    page.send(
        c.Total(numbers[0]) if one_for_many and not question.faces_matter else c.Faces(numbers)
    )


def pick(page: FightPage, index: int, adjust: bool = False) -> None:
    question = page.session.question
    if isinstance(question, Reacting):
        for offer in page.offers(index + 1)[index:]:
            _take_offer(page, offer, adjust)
    elif index >= page.count():
        return
    elif isinstance(question, WhoGoes):
        page.send(c.StartTurn(page.options()[index].id))
    elif isinstance(question, Choosing):
        page.send(c.Choose(page.options()[index].id))
    else:
        _take_action(page, page.options()[index], adjust)


def _take_offer(page: FightPage, offer: Offer, adjust: bool) -> None:
    act = offer.act
    taking = Taking(page, act.who, c.Part(act.action), partial(c.React, act.who), act)
    taking.begin(adjust, aim=adjust or not act.targets)


def _take_unoffered(page: FightPage, who: str, action: str) -> None:
    act = page.preview(c.React(who, c.Part(action))).first.act
    _take_offer(page, Offer(act, action, "", "quiet", {}), adjust=False)


def _take_action(page: FightPage, option: Option, adjust: bool = False) -> None:
    assert option.act and option.part
    act, part = option.act, c.Part(option.act.action, free=option.part.free)
    taking = Taking(page, act.who, part, c.Plan if menu.is_planned(page.ref, act) else c.Do)
    if waiting := next((one for one in page.declared() if one.action == act.action), None):
        _carry_out(page, waiting, adjust)
    elif option.reason and not adjust:
        # Say so at once. Forcing it then goes on to the target as usual.
        page.refused = lambda force: taking.begin_forced()
        page.shell.say(f"✗ {option.label}: {option.reason}.  ", "bad")
        page.shell.message += page.hint_row("force")
    else:
        # Where the usual choices will not do and nothing else would stop for them, the form does.
        asks = any(
            one.ask for id, one in taking.rule.spec.parameters.items() if id in option.part.values
        )
        taking.begin(adjust or (option.part != part and not asks))


def _carry_out(page: FightPage, part: Act, adjust: bool) -> None:
    known = page.ref.rules.file.facts | page.ref.rule(part).spec.parameters
    values = {id: value for id, value in part.values.items() if id in known}
    asked = c.Part(part.action, part.targets[:], part.weapons[:], values)
    if adjust and part.route and part.route.path:
        asked.to, asked.face = part.route.path[-1]
    Taking(page, part.who, asked, c.Do, paid=True).begin(adjust, aim=adjust and not part.targets)


def start_anyone(page: FightPage) -> None:
    ref = page.ref
    everyone = lineup.starters(ref)
    items = [
        Item(one.label, partial(page.send, c.StartTurn(one.id)), one.reason) for one in everyone
    ]
    picker = Picker(f"Start whose {ref.rules.word('turn')}?", items, search=len(items) > 9)
    picker.cursor = next((n for n, who in enumerate(everyone) if who.id == page.selected), 0)
    page.shell.open(picker)


def find_action(page: FightPage) -> None:
    """Every action and offer by name, and the selected combatant's reactions for any time."""
    ref, items = page.ref, []
    for offer in (
        page.session.question.offers if isinstance(page.session.question, Reacting) else ()
    ):
        label = f"{ref.name(offer.act.who)}: {offer_label(ref, offer)}"
        items.append(Item(label, partial(_take_offer, page, offer, False), offer.why, "react"))
    items += [_action_item(page, option) for option in page.actions()]
    for who in ref.fighting():
        for rule, own, any_time, _ in menu.abilities(ref, who):
            if (own and any_time) or (who.id == page.selected and not rule.on_turn):
                react = partial(_take_unoffered, page, who.id, rule.id)
                items.append(
                    Item(
                        f"{who.name}: {rule.name}",
                        react,
                        rule.spec.trigger or "reaction",
                        "react",
                        rule.spec.about,
                    )
                )
    page.shell.open(Picker("Actions", items, search=True))


def confirm(page: FightPage) -> None:
    """Enter: take what is highlighted, or go on with a declaration."""
    question, turn = page.session.question, page.ref.turn
    if page.cursor is not None:
        index, page.cursor = page.cursor, None
        pick(page, index)
    elif isinstance(question, Acting) and turn and menu.planned(page.ref):
        page.send(c.Do() if turn.declared else c.Declare())
    elif isinstance(question, WhoGoes):
        able = [option.id for option in question.options if not option.reason]
        page.send(c.StartTurn(page.selected) if page.selected in able else c.Next())
    elif isinstance(question, Choosing) and question.optional:
        page.send(c.Pass())


def adjust(page: FightPage) -> None:
    """Take a choice, but stop first for its weapon, target and other details."""
    ref = page.ref
    if isinstance(page.session.question, Acting) and page.cursor is None and page.declared():
        _carry_out(page, page.declared()[0], adjust=True)
    elif not isinstance(page.session.question, Acting | Reacting):
        raise Mistake("no action or reaction is on offer just now")
    elif page.cursor is not None or page.count() == 1:
        pick(page, page.cursor or 0, adjust=True)
    else:
        labels = [f"{ref.name(o.act.who)}: {o.label}" for o in page.offers()] or [
            o.label for o in page.options()
        ]
        items = [
            Item(label, partial(pick, page, index, True)) for index, label in enumerate(labels)
        ]
        page.shell.open(Picker("Take which, with changes?", items, search=True))


def amount_and_words(text: str) -> tuple[float | None, list[str]]:
    words = text.split()
    amounts = [word for word in words if is_number(word)]
    if len(amounts) > 1:
        raise Mistake("type one number")
    return number(amounts[0]) if amounts else None, [word for word in words if word not in amounts]


def hit(page: FightPage, typed: str = "") -> None:
    question = page.session.question
    if (isinstance(question, HitOrMiss) and question.harmless) or not page.ref.fight.acts:
        page.send(c.Outcome(True))
        return

    def then(text: str) -> None:
        page.send(c.Outcome(True, *amount_and_words(text)))

    usual = question.usual if isinstance(question, HitOrMiss) and not typed else ""
    hint = page.ref.rules.file.damage.hint
    about = f"{hint[:1].upper()}{hint[1:]}. ⏎ alone: a hit with no amount."
    about = f"Type over it, or ⏎ for {usual}." if usual else about
    title = "A hit, for how much as rolled?"
    page.shell.open(Entry(title, then, about, usual or typed, replace=bool(usual)))


def react(page: FightPage) -> None:
    question = page.session.question
    # The quiet offers come last, so a look at the first few mostly settles it.
    if isinstance(question, Reacting) and any(
        len(page.offers(most)) < len(question.first(most)) for most in (page.offers_in_view, None)
    ):
        page.show_quiet = True
    else:
        page.send(c.GoBack())


def mute(page: FightPage) -> None:
    """The highlighted offer or, with none, all that the prompt lists."""
    offers = page.offers() if page.cursor is None else page.offers()[page.cursor :][:1]
    if not offers:
        raise Mistake(f"no reaction is on offer; {page.key_for('prompts')} sets prompt levels")
    if page.send(c.Several([c.SetPrompt(o.act.who, o.act.action, "quiet") for o in offers])):
        question = page.session.question
        if isinstance(question, Reacting) and question.quiet:
            page.send(c.Pass())
        what = ", ".join(dict.fromkeys(offer.label for offer in offers))
        page.shell.say(f"{what}: quiet from now on.  ")
        page.shell.message += page.hint_row("prompts", text="changes that")


def force(page: FightPage) -> None:
    if page.refused is None:
        raise Mistake("nothing has just been refused; try it first, then force it")
    page.attempt(page.refused, force=True)


def cancel_part(page: FightPage) -> None:
    waiting = page.declared()
    if len(waiting) < 2:
        page.send(c.Cancel())
        return
    items = [
        Item(menu.describe(page.ref, part), partial(page.send, c.Cancel(part.action, part.targets)))
        for part in waiting
    ]
    page.shell.open(Picker("Cancel which part?", items))


def summary(ref: Referee, offers: list[Offer]) -> str:
    """Quiet offers in one line."""
    who = list(dict.fromkeys(ref.name(offer.act.who) for offer in offers))
    what = list(dict.fromkeys(offer.label for offer in offers))
    many = ", ".join(who) if len(who) <= 2 else f"{len(who)} others"
    many = "Several" if len(offers) >= GLIMPSE else many
    return f"{many} may still: {', '.join(what)}"


def watch_command(page: FightPage) -> None:
    page.keeper.save()
    page.keeper.wait()
    page.shell.say(f"In a second terminal: roundkeeper watch {shlex.quote(str(page.keeper.path))}")
