"""What the keys that move the fight on do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine import (
    Act,
    Acting,
    Choosing,
    HitOrMiss,
    Mistake,
    Offer,
    Option,
    Reacting,
    Rolling,
    WhoGoes,
    defaults,
    is_number,
    lineup,
    menu,
    number,
)
from ...engine import commands as c
from .. import dialogs
from ..text import Box
from . import rolls
from .intent import Intent
from .offers import offer_label
from .play import Play
from .prompts import prompt
from .taking import Taking
from .typing import Typing


def typed(play: Play, key: str) -> bool:
    """A digit, or the = that starts a total. False for any other key."""
    question = play.session.question
    if isinstance(question, Rolling) and key in tuple("0123456789="):
        _type(play, "", partial(give, play), key)
    elif key not in tuple("0123456789"):
        return False
    elif isinstance(question, HitOrMiss):
        hit(play, key)
    elif key != "0":
        pick(play, int(key) - 1)
    elif isinstance(question, Acting) and play.count() > 9:
        more_actions(play)
    return True


def _action_item(play: Play, option: Option) -> dialogs.Item:
    assert option.act is not None
    note = option.note + (f"  ✗ {option.reason}" if option.reason else "")
    take, about = partial(_take_action, play, option), menu.about(play.ref.rule(option.act))
    return dialogs.Item(option.label, take, note, "dim" if option.reason else "", about)


def more_actions(play: Play) -> None:
    """Those past 9, numbered afresh, with the combatant's own first."""
    items = [_action_item(play, option) for option in menu.past_nine(play.ref, play.actions())]
    play.shell.open(dialogs.Picker("More actions", items, search=True))


def _type(play: Play, label: str, then: Callable[[str], object], text: str, **more: Any) -> None:
    Typing(play, lambda width: prompt(play, width) or Box(), label, then, text, **more).open()


def give(play: Play, text: str) -> bool:
    """What was typed, for the open roll or else as the damage of a hit."""
    if isinstance(question := play.session.question, Rolling):
        return rolls.answer(play, question, text)
    return play.send(c.Outcome(True, *amount_and_words(text)))


def again(play: Play) -> None:
    """It stops for a target if the last one is gone, or will not do."""
    part = defaults.again(play.ref)
    act = Act(part.action, play.ref.fight.turns[-1].who)
    intent = Intent(play, act.who, part, c.Plan if menu.is_planned(play.ref, act) else c.Do)
    Taking(intent).begin(aim=not (part.targets and intent.preview().legal))


def pick(play: Play, index: int, adjust: bool = False) -> None:
    question = play.session.question
    if isinstance(question, Reacting):
        for offer in play.offers(index + 1)[index:]:
            _take_offer(play, offer, adjust)
    elif index >= play.count():
        return
    elif isinstance(question, WhoGoes):
        play.send(c.StartTurn(play.options()[index].id))
    elif isinstance(question, Choosing):
        play.send(c.Choose(play.options()[index].id))
    else:
        _take_action(play, play.options()[index], adjust)


def _take_offer(play: Play, offer: Offer, adjust: bool) -> None:
    act = offer.act
    taking = Taking(Intent(play, act.who, c.Part(act.action), partial(c.React, act.who), act))
    taking.begin(adjust, aim=adjust or not act.targets)


def _take_unoffered(play: Play, who: str, action: str) -> None:
    act = play.preview(c.React(who, c.Part(action))).first.act
    _take_offer(play, Offer(act, action, "", "quiet", {}), adjust=False)


def _take_action(play: Play, option: Option, adjust: bool = False) -> None:
    assert option.act and option.part
    act, part = option.act, c.Part(option.act.action, free=option.part.free)
    taking = Taking(Intent(play, act.who, part, c.Plan if menu.is_planned(play.ref, act) else c.Do))
    if waiting := next((one for one in play.declared() if one.action == act.action), None):
        _carry_out(play, waiting, adjust)
    elif option.reason and not adjust:
        # Say so at once. Forcing it then goes on to the target as usual.
        play.refused = lambda force: taking.begin_forced()
        play.shell.say(f"✗ {option.label}: {option.reason}.  ", "bad")
        play.shell.message += play.hint_row("force")
    else:
        # Where the usual choices will not do and nothing else would stop for them, the form does.
        asks = any(
            one.ask
            for id, one in taking.intent.rule.spec.parameters.items()
            if id in option.part.values
        )
        taking.begin(adjust or (option.part != part and not asks))


def _carry_out(play: Play, part: Act, adjust: bool) -> None:
    known = play.ref.rules.file.facts | play.ref.rule(part).spec.parameters
    values = {id: value for id, value in part.values.items() if id in known}
    asked = c.Part(part.action, part.targets[:], part.weapons[:], values)
    if adjust and part.route and part.route.path:
        asked.to, asked.face = part.route.path[-1]
    Taking(Intent(play, part.who, asked, c.Do, paid=True)).begin(
        adjust, aim=adjust and not part.targets
    )


def start_anyone(play: Play) -> None:
    ref = play.ref
    everyone = lineup.starters(ref)
    items = [
        dialogs.Item(one.label, partial(play.send, c.StartTurn(one.id)), one.reason)
        for one in everyone
    ]
    cursor = next((n for n, who in enumerate(everyone) if who.id == play.selected), 0)
    title = f"Start whose {ref.rules.word('turn')}?"
    play.shell.open(dialogs.Picker(title, items, search=len(items) > 9, cursor=cursor))


def find_action(play: Play) -> None:
    """Every action and offer by name, and the selected combatant's reactions for any time."""
    ref, items = play.ref, []
    for offer in (
        play.session.question.offers if isinstance(play.session.question, Reacting) else ()
    ):
        label = f"{ref.name(offer.act.who)}: {offer_label(ref, offer)}"
        items.append(
            dialogs.Item(label, partial(_take_offer, play, offer, False), offer.why, "react")
        )
    items += [_action_item(play, option) for option in play.actions()]
    for who in ref.fighting():
        for rule, own, any_time, _ in menu.abilities(ref, who):
            if (own and any_time) or (who.id == play.selected and not rule.on_turn):
                react = partial(_take_unoffered, play, who.id, rule.id)
                items.append(
                    dialogs.Item(
                        f"{who.name}: {rule.name}",
                        react,
                        rule.spec.trigger or "reaction",
                        "react",
                        rule.spec.about,
                    )
                )
    play.shell.open(dialogs.Picker("Actions", items, search=True))


def confirm(play: Play) -> None:
    """Enter: take what is highlighted, or go on with a declaration."""
    question, turn = play.session.question, play.ref.turn
    if play.cursor is not None:
        index, play.cursor = play.cursor, None
        pick(play, index)
    elif isinstance(question, Acting) and turn and menu.planned(play.ref):
        play.send(c.Do() if turn.declared else c.Declare())
    elif isinstance(question, WhoGoes):
        able = [option.id for option in question.options if not option.reason]
        play.send(c.StartTurn(play.selected) if play.selected in able else c.Next())
    elif isinstance(question, Choosing) and question.optional:
        play.send(c.Pass())


def adjust(play: Play) -> None:
    """Take a choice, but stop first for its weapon, target and other details."""
    ref = play.ref
    if isinstance(play.session.question, Acting) and play.cursor is None and play.declared():
        _carry_out(play, play.declared()[0], adjust=True)
    elif not isinstance(play.session.question, Acting | Reacting):
        raise Mistake("no action or reaction is on offer just now")
    elif play.cursor is not None or play.count() == 1:
        pick(play, play.cursor or 0, adjust=True)
    else:
        labels = [f"{ref.name(o.act.who)}: {o.label}" for o in play.offers()] or [
            o.label for o in play.options()
        ]
        items = [
            dialogs.Item(label, partial(pick, play, index, True))
            for index, label in enumerate(labels)
        ]
        play.shell.open(dialogs.Picker("Take which, with changes?", items, search=True))


def amount_and_words(text: str) -> tuple[float | None, list[str]]:
    words = text.split()
    amounts = [word for word in words if is_number(word)]
    if len(amounts) > 1:
        raise Mistake("type one number")
    return number(amounts[0]) if amounts else None, [word for word in words if word not in amounts]


def hit(play: Play, typed: str = "") -> None:
    question = play.session.question
    if (isinstance(question, HitOrMiss) and question.harmless) or not play.ref.fight.acts:
        play.send(c.Outcome(True))
        return

    def then(text: str) -> None:
        play.send(c.Outcome(True, *amount_and_words(text)))

    usual = question.usual if isinstance(question, HitOrMiss) and not typed else ""
    hint = play.ref.rules.file.damage.hint
    hint = f"like {hint}" if hint[:1].isdigit() else hint
    about = f"{hint[:1].upper()}{hint[1:]}. ⏎ alone: a hit with no amount."
    about = f"Type over it, or ⏎ for {usual}." if usual else about
    _type(
        play,
        "A hit, for how much as rolled?",
        then,
        usual or typed,
        replace=bool(usual),
        about=about,
    )


def react(play: Play) -> None:
    question = play.session.question
    # The quiet offers come last, so a look at the first few mostly settles it.
    if isinstance(question, Reacting) and any(
        len(play.offers(most)) < len(question.first(most)) for most in (play.offers_in_view, None)
    ):
        play.show_quiet = True
    else:
        play.send(c.GoBack())


def mute(play: Play) -> None:
    """The highlighted offer or, with none, all that the prompt lists."""
    offers = play.offers() if play.cursor is None else play.offers()[play.cursor :][:1]
    if not offers:
        raise Mistake(f"no reaction is on offer; {play.key_for('prompts')} sets prompt levels")
    if play.send(c.Several([c.SetPrompt(o.act.who, o.act.action, "quiet") for o in offers])):
        question = play.session.question
        if isinstance(question, Reacting) and question.quiet:
            play.send(c.Pass())
        what = ", ".join(dict.fromkeys(offer.label for offer in offers))
        play.shell.say(f"{what}: quiet from now on.  ")
        play.shell.message += play.hint_row("prompts", text="changes that")


def force(play: Play) -> None:
    if play.refused is None:
        raise Mistake("nothing has just been refused; try it first, then force it")
    play.attempt(play.refused, force=True)


def cancel_part(play: Play) -> None:
    waiting = play.declared()
    if len(waiting) < 2:
        play.send(c.Cancel())
        return
    items = [
        dialogs.Item(
            menu.describe(play.ref, part), partial(play.send, c.Cancel(part.action, part.targets))
        )
        for part in waiting
    ]
    play.shell.open(dialogs.Picker("Cancel which part?", items))
