"""What the GM's editing keys do: damage, conditions, and who is in the fight."""

from collections.abc import Callable
from functools import partial

from ...engine import (
    Combatant,
    Mistake,
    Recurring,
    drafting,
    menu,
    readout,
    whole,
)
from ...engine import commands as c
from ...storage import library
from ..dialogs.entry import Entry
from ..dialogs.picker import Item, Picker
from ..play.answering import amount_and_words
from ..play.play import Play


def for_chosen(play: Play, command: c.Command) -> None:
    if play.send(command):
        play.marked = []


def damage(play: Play, healing: bool = False) -> None:
    ids, rule = play.chosen(), play.ref.rules.file.damage

    def then(text: str) -> None:
        if text or healing:
            for_chosen(play, (c.Heal if healing else c.Damage)(ids, *amount_and_words(text)))

    about = rule.heal_hint if healing else rule.hint
    about = f"Like {about}" if about[:1].isdigit() else about[:1].upper() + about[1:]
    now = f" · {readout.gauge(play.ref, play.ref.who(ids[0])).text}" * (len(ids) == 1)
    play.shell.open(Entry(f"{'Heal' if healing else 'Damage'} {play.names()}{now}", then, about))


def condition(play: Play) -> None:
    ref, ids = play.ref, play.chosen()
    known = ref.rules.file.conditions

    def apply(name: str) -> None:
        command = c.AddEffect(ids, name, source=ref.active.id if ref.active else "")
        if name in known and known[name].numbered:  # It counts itself down.
            question = f"{ref.rules.condition_name(name)}: what number?"
            play.shell.open(Entry(question, partial(with_number, command), text="1"))
        else:
            ask_duration(play, command, partial(for_chosen, play))

    def with_number(command: c.AddEffect, text: str) -> None:
        command.value = whole(text, "the number", 1)
        for_chosen(play, command)

    items = [
        Item(ref.rules.condition_name(id), partial(apply, id), rule.about, about=rule.about)
        for id, rule in known.items()
        if rule.listed and not rule.when
    ]
    held = dict.fromkeys(effect.name for id in ids for effect in ref.who(id).effects)
    zones = [zone.name for zone in ref.fight.zones]
    first = [
        Item(
            f"{'Leave' if name in zones else 'End'} {ref.rules.condition_name(name)}",
            partial(for_chosen, play, c.ClearEffect(ids, name)),
            tone="good",
        )
        for name in held
        if name not in known or known[name].shown
    ]
    first += [
        Item(f"Enter {name}", partial(for_chosen, play, c.AddEffect(ids, name)), "a zone", "warn")
        for name in zones
        if name not in held
    ]
    own = lambda text: Item(text, partial(apply, text), "in your own words", "key")  # noqa: E731
    play.shell.open(Picker(f"Condition on {play.names()}", first + items, search=True, extra=own))


def ask_duration(play: Play, command: c.AddEffect, then: Callable[[c.AddEffect], object]) -> None:
    ref, shell = play.ref, play.shell
    turn, round_ = ref.rules.word("turn"), ref.rules.word("round")

    def until(duration: str, whose: str = "") -> None:
        command.until, command.whose = duration, whose
        then(command)

    def counted(unit: str, word: str) -> None:
        shell.open(
            Entry(
                f"For how many {word}s?",
                lambda text: until(f"{whole(text, 'the count', 1, 9999)}-{unit}s"),
            )
        )

    def someone(duration: str) -> None:
        shell.open(
            Picker(
                "Whose?",
                [Item(who.name, partial(until, duration, who.id)) for who in ref.fighting()],
                search=True,
            )
        )

    own = bool(command.who)
    items = [
        Item(f"End of its next {turn}", partial(until, "end-of-next-turn")) if own else None,
        Item("Until cleared", partial(until, "cleared")),
        Item(f"Start of its next {turn}", partial(until, "start-of-next-turn")) if own else None,
        Item(f"End of this {round_}", partial(until, "end-of-round")),
        Item(f"End of this {turn}", partial(until, "end-of-turn")) if ref.turn else None,
        Item(f"End of someone's next {turn}…", partial(someone, "end-of-next-turn")),
        Item(f"Start of someone's next {turn}…", partial(someone, "start-of-next-turn")),
        Item(f"Some {round_}s…", partial(counted, "round", round_), f"counting this {round_}"),
        None
        if command.each
        else Item(f"It hurts or heals each {turn}…", partial(ask_recurring, play, command, then)),
        Item(f"Some of its {turn}s…", partial(counted, "turn", turn)) if own else None,
    ]
    listed, rule = [item for item in items if item], ref.rules.conditions.get(command.name)
    # The highlight starts on the rules' own duration, and the digits stay where they are.
    given = [getattr(item.pick, "args", ()) for item in listed]
    usual = given.index((rule.until,)) if rule and (rule.until,) in given else 0
    title = f"{ref.rules.condition_name(command.name)}: until when?"
    shell.open(Picker(title, listed, cursor=usual))


def ask_recurring(play: Play, command: c.AddEffect, then: Callable[[c.AddEffect], object]) -> None:
    turn = play.ref.rules.word("turn")

    def amount(each: Recurring, what: str, text: str) -> None:
        dice, _, each.type = text.partition(" ")
        setattr(each, what, dice)
        command.each = drafting.recurring(play.ref, each if dice else None)
        ask_duration(play, command, then)

    def ask(each: Recurring, what: str) -> None:
        about = "A number or dice, then a type if you like: 2, or 1d6."
        play.shell.open(Entry(f"How much, each {turn}?", partial(amount, each, what), about))

    items = [
        Item(
            f"{what.capitalize()} at the {each.at.removeprefix('turn-')} of each {turn}",
            partial(ask, each, what),
        )
        for what in ("damage", "heal")
        for each in (Recurring("turn-start"), Recurring("turn-end"))
    ]
    play.shell.open(Picker(f"{play.ref.rules.condition_name(command.name)}: what happens?", items))


def each_chosen(play: Play, command: Callable[[Combatant], c.Command]) -> None:
    """One undo takes it back for all of them."""
    for_chosen(play, c.Several([command(play.ref.who(id)) for id in play.chosen()]))


def to_library(play: Play) -> None:
    entry = drafting.for_library(play.ref, play.who)
    library.keep(play.ref.fight.ruleset, entry)
    play.shell.say(f"{entry['name']} is in your library, unhurt.")


def improvise(play: Play) -> None:
    who = play.ref.active
    if who is None:
        raise Mistake(f"no {play.ref.rules.word('turn')} is open; start one first")

    def cost(text: str) -> None:
        if not text:
            return
        costs = menu.improvised_costs(play.ref, who)
        items = [
            Item(name, partial(play.send, c.Improvise(text, dict(cost))))
            for name, cost in costs.items()
        ]
        play.shell.open(Picker("At what cost?", items))

    play.shell.open(Entry(f"What does {who.name} do?", cost))


def typed(play: Play, question: str, about: str, command: Callable[[str], c.Command]) -> None:
    play.shell.open(Entry(question, lambda text: text and play.send(command(text)), about))
