"""What the GM's editing keys do: damage, conditions, and who is in the fight."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ...engine import Mistake, Recurring, drafting, lineup, menu, readout, whole
from ...engine import commands as c
from ...storage import library
from ..editor import Editor
from ..entry import Entry
from ..library import Adding
from ..picker import Item, Picker
from .answering import amount_and_words

if TYPE_CHECKING:
    from .page import FightPage


def for_chosen(page: FightPage, command: c.Command) -> None:
    if page.send(command):
        page.marked = []


def damage(page: FightPage, healing: bool = False) -> None:
    ids, rule = page.chosen(), page.ref.rules.file.damage

    def then(text: str) -> None:
        if text or healing:
            for_chosen(page, (c.Heal if healing else c.Damage)(ids, *amount_and_words(text)))

    about = rule.heal_hint if healing else rule.hint
    page.shell.open(
        Entry(
            f"{'Heal' if healing else 'Damage'} {page.names()}", then, about[:1].upper() + about[1:]
        )
    )


def select_by_name(page: FightPage) -> None:
    ref = page.ref
    items = [
        Item(who.name, partial(page.select, who.id), readout.gauge(ref, who).text)
        for who in lineup.everyone(ref)
    ]
    page.shell.open(Picker("Select whom?", items, search=True))


def mark(page: FightPage) -> None:
    id = page.who.id
    page.marked = [other for other in page.marked if other != id] + [id] * (id not in page.marked)
    page.cursor = None
    page.move(1)


def mark_side(page: FightPage) -> None:
    side = [who.id for who in page.ref.fighting() if who.side == page.who.side]
    page.marked = [] if page.marked == side else side


def condition(page: FightPage) -> None:
    ref, ids = page.ref, page.chosen()
    known = ref.rules.file.conditions

    def apply(name: str) -> None:
        command = c.AddEffect(ids, name, source=ref.active.id if ref.active else "")
        if name in known and known[name].numbered:  # It counts itself down.
            question = f"{ref.rules.condition_name(name)}: what number?"
            page.shell.open(Entry(question, partial(with_number, command), text="1"))
        else:
            ask_duration(page, command, partial(for_chosen, page))

    def with_number(command: c.AddEffect, text: str) -> None:
        command.value = whole(text, "the number", 1)
        for_chosen(page, command)

    items = [
        Item(ref.rules.condition_name(id), partial(apply, id), rule.about)
        for id, rule in known.items()
        if rule.listed and not rule.when
    ]
    held = dict.fromkeys(effect.name for id in ids for effect in ref.who(id).effects)
    zones = [zone.name for zone in ref.fight.zones]
    first = [
        Item(
            f"{'Leave' if name in zones else 'End'} {ref.rules.condition_name(name)}",
            partial(for_chosen, page, c.ClearEffect(ids, name)),
            tone="good",
        )
        for name in held
        if name not in known or known[name].shown
    ]
    first += [
        Item(f"Enter {name}", partial(for_chosen, page, c.AddEffect(ids, name)), "a zone", "warn")
        for name in zones
        if name not in held
    ]
    own = lambda text: Item(text, partial(apply, text), "in your own words", "key")  # noqa: E731
    page.shell.open(Picker(f"Condition on {page.names()}", first + items, search=True, extra=own))


def ask_duration(
    page: FightPage, command: c.AddEffect, then: Callable[[c.AddEffect], object]
) -> None:
    ref, shell = page.ref, page.shell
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
        else Item(f"It hurts or heals each {turn}…", partial(ask_recurring, page, command, then)),
        Item(f"Some of its {turn}s…", partial(counted, "turn", turn)) if own else None,
    ]
    shell.open(
        Picker(
            f"{ref.rules.condition_name(command.name)}: until when?",
            [item for item in items if item],
        )
    )


def ask_recurring(
    page: FightPage, command: c.AddEffect, then: Callable[[c.AddEffect], object]
) -> None:
    turn = page.ref.rules.word("turn")

    def amount(each: Recurring, what: str, text: str) -> None:
        dice, _, each.type = text.partition(" ")
        setattr(each, what, dice)
        command.each = drafting.recurring(page.ref, each if dice else None)
        ask_duration(page, command, then)

    def ask(each: Recurring, what: str) -> None:
        about = "A number or dice, then a type if you like: 2, or 1d6."
        page.shell.open(Entry(f"How much, each {turn}?", partial(amount, each, what), about))

    items = [
        Item(
            f"{what.capitalize()} at the {each.at.removeprefix('turn-')} of each {turn}",
            partial(ask, each, what),
        )
        for what in ("damage", "heal")
        for each in (Recurring("turn-start"), Recurring("turn-end"))
    ]
    page.shell.open(Picker(f"{page.ref.rules.condition_name(command.name)}: what happens?", items))


def add(page: FightPage) -> None:
    ref = page.ref
    sides = dict.fromkeys(
        [library.enemy_side(ref), ref.home_side, *(who.side for who in ref.fight.combatants)]
    )

    def then(entry: dict[str, Any], copies: int) -> None:
        if page.send(c.Add(entry, copies)):
            page.select(page.ref.fight.combatants[-copies].id)

    page.shell.open(Adding(ref, list(sides), then))


def edit(page: FightPage) -> None:
    id = page.who.id

    def done(entry: dict[str, Any]) -> None:
        if editor.changed:
            page.send(c.Replace(id, entry))

    editor = Editor(page.shell, page.ref, drafting.template_of(page.who), done)


def each_chosen(page: FightPage, command: Callable[[str], c.Command]) -> None:
    """One undo takes it back for all of them."""
    for_chosen(page, c.Several([command(id) for id in page.chosen()]))


def to_library(page: FightPage) -> None:
    library.keep(page.ref.fight.ruleset, drafting.fresh_template(page.ref.rules, page.who))
    page.shell.say(f"{page.who.name} is in your library, unhurt.")


def improvise(page: FightPage) -> None:
    who = page.ref.active
    if who is None:
        raise Mistake(f"no {page.ref.rules.word('turn')} is open; start one first")

    def cost(text: str) -> None:
        if not text:
            return
        costs = menu.improvised_costs(page.ref, who)
        items = [
            Item(name, partial(page.send, c.Improvise(text, dict(cost))))
            for name, cost in costs.items()
        ]
        page.shell.open(Picker("At what cost?", items))

    page.shell.open(Entry(f"What does {who.name} do?", cost))
