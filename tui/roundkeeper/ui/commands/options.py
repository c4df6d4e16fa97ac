"""The screens for how a fight is run: dice, prompts, settings, pairs, objectives and zones."""

from collections.abc import Callable
from functools import partial
from typing import cast, get_args

from ...engine import (
    Combatant,
    DiceMode,
    FightDice,
    Level,
    Mistake,
    Objective,
    clean_name,
    features,
    lookups,
    menu,
    pick,
    show,
    title,
    whole,
    yes_or_no,
)
from ...engine import commands as c
from ...storage import chosen_windows
from ..dialogs.entry import Entry
from ..dialogs.form import Form, Slot
from ..dialogs.picker import Item, Picker
from ..dialogs.reader import Reader, paragraphs
from ..play.play import Play
from .editing import ask_duration, for_chosen

DICE = {
    "off": "You say hit or miss, and the damage.",
    "typed": "You type the dice; the app does the sums.",
    "auto": "The app rolls and does the sums.",
}
_YES_NO = ["no", "yes"]
_LEVELS = {
    "ask": "Fills the reaction panel and waits.",
    "quiet": "One status line that needs no key.",
    "always": "Taken at once, with no prompt.",
    "never": "Not offered.",
}


def dice(play: Play) -> None:
    ref = play.ref
    own = [who.id for who in ref.fight.combatants if who.dice]

    def everyone(mode: FightDice) -> None:
        play.send(c.Several([*([c.SetDice(None, own)] if own else []), c.SetDice(mode)]))

    items = [
        Item(f"Everyone: {mode}", partial(everyone, mode), DICE[mode])
        for mode in get_args(DiceMode)
    ]
    items.append(
        Item(
            "Players typed, enemies auto",
            partial(everyone, "players"),
            "Players roll; the app rolls the rest.",
        )
    )
    items += [
        Item(
            f"{play.names()}: {mode}",
            partial(play.send, c.SetDice(mode, play.chosen())),
            DICE[mode],
        )
        for mode in get_args(DiceMode)
        if play.selected
    ]
    but = f", but {len(own)} have their own" if len(own) > 1 else ", but for one" * len(own)
    play.shell.open(Picker(f"Who rolls? Now: {ref.fight.dice}{but}", items))


def initiative(play: Play) -> None:
    stats = play.ref.rules.file.order.opening
    if not stats:
        raise Mistake(f"{play.ref.rules.file.name} has no initiative; pick who goes next instead")

    def put(id: str, stat: str, text: str) -> None:
        play.send(c.Set(id, stat, text))

    def slots() -> list[Slot]:
        name = play.ref.rules.stat_name
        return [
            Slot(f"{who.name}: {name(stat)}", show(who.stats[stat]), partial(put, who.id, stat))
            for stat in stats
            for who in play.ref.fighting()
        ]

    play.shell.open(Form(", ".join(map(play.ref.rules.stat_name, stats)), slots))


def prompt_levels(play: Play, lent: bool = False) -> None:
    """`lent`: for the actions that are reactions only when held or granted."""
    ids, rules = play.chosen(), play.ref.rules
    named = {window.name: id for id, window in rules.file.windows.items() if window.name}

    def has(who: Combatant, action: str) -> bool:
        return action in rules.actions_of(who) or action in features.rerolling(play.ref, who)

    def put_level(action: str, text: str) -> None:
        level = cast(Level, pick("level", text, _LEVELS))
        having = [id for id in ids if has(play.ref.who(id), action)]
        play.send(c.Several([c.SetPrompt(id, action, level) for id in having]))

    def put_window(reaction: str, window: str) -> None:
        if play.send(c.SetWindow(reaction, window)):
            chosen_windows.remember(play.ref.fight.ruleset, reaction, window)

    def ask_window(reaction: str) -> None:
        items = [Item(name, partial(put_window, reaction, id)) for name, id in named.items()]
        play.shell.open(Picker(f"When is {reaction} offered?", items, search=True))

    def slots() -> list[Slot]:
        held = {
            id: (who, rule)
            for who in map(play.ref.who, reversed(ids))
            for id, rule in rules.actions_of(who).items()
        }
        found = []
        rerolls = {
            id: (who.prompts.get(id, "ask"), name)
            for who in map(play.ref.who, reversed(ids))
            for id, name in features.rerolling(play.ref, who).items()
            if id not in held and not lent
        }
        for id, (level, name) in rerolls.items():
            put, levels = partial(put_level, id), [one for one in _LEVELS if one != "quiet"]
            found.append(Slot(f"{name} (reroll)", level, put, levels, about=_LEVELS[level]))
        more = False
        for who, rule in sorted(held.values(), key=lambda pair: pair[1].on_turn):
            if lent != bool(rule.on_turn and rule.windows and not rule.spec.windows):
                more = not lent
                continue
            if rule.windows or rule.offers:
                level = menu.prompt_level(play.ref, who, rule)
                put = partial(put_level, rule.id)
                when = (
                    "When it is held or granted" if rule.on_turn else rule.spec.trigger.rstrip(".")
                )
                about = " · ".join(filter(None, [when, _LEVELS[level]]))
                found.append(Slot(rule.name, level, put, list(_LEVELS), about=about))
            if not (rule.common or rule.source or rule.on_turn):
                now = ", ".join(name for name, id in named.items() if id in rule.windows)
                label, ask = f"{rule.name}: offered when…", partial(ask_window, rule.name)
                found.append(Slot(label, now or "not set", open=ask, about=rule.spec.trigger))
        others = Slot("Actions that are held or granted…", open=partial(prompt_levels, play, True))
        return found + [others] * more

    play.shell.open(Form(f"Prompts for {play.names()}", slots))


def settings(play: Play) -> None:
    def slots() -> list[Slot]:
        ref = play.ref
        found = [Slot("Name of the fight", ref.fight.name, lambda text: play.send(c.Rename(text)))]
        for id, setting in ref.rules.file.settings.items():
            choices = _YES_NO if isinstance(setting.default, bool) else setting.choices
            put = partial(lambda id, text: play.send(c.SetSetting(id, text)), id)
            found.append(
                Slot(
                    setting.name or title(id),
                    show(ref.setting(id)),
                    put,
                    choices,
                    about=setting.about,
                )
            )
        return found

    play.shell.open(Form("Settings and rulings", slots))


def pair(play: Play) -> None:
    id = play.who.id
    if not play.ref.rules.file.facts:
        raise Mistake(f"{play.ref.rules.file.name} keeps nothing for a pair")

    def slots(other: str) -> list[Slot]:
        ref, found = play.ref, []
        for key, fact in ref.rules.file.facts.items():
            value = show(lookups.fact(ref, ref.who(id), ref.who(other), key))
            listed = _YES_NO if fact.type == "yes-no" else fact.choices
            put = partial(lambda key, text: play.send(c.SetFact(id, other, key, text)), key)
            found.append(Slot(fact.name or title(key), value, put, listed))
        return found

    def ask(other: Combatant) -> None:
        play.shell.open(Form(f"From {play.who.name} to {other.name}", partial(slots, other.id)))

    others = sorted(
        (who for who in play.ref.fighting() if who.id != id),
        key=lambda who: who.side == play.who.side,
    )
    items = [Item(who.name, partial(ask, who), who.side) for who in others]
    play.shell.open(Picker(f"From {play.who.name} to whom?", items, search=len(items) > 9))


class Objectives(Picker):
    """A digit or + adds one to a counter, and - takes one off."""

    def __init__(self, play: Play) -> None:
        super().__init__("Objectives", [])
        self.play = play

    def _list(self) -> None:
        play, rules, fight = self.play, self.play.ref.rules, self.play.ref.fight
        self.shown = [
            Item(
                f"{one.name}: {one.count}" + (f" of {one.goal}" if one.goal else ""),
                partial(play.send, c.SetObjective(one.name, add=1)),
                one.side,
            )
            for one in fight.objectives
        ]
        if fight.briefing:
            self.shown.append(Item("Briefing…", self._brief, "read it again", "key"))
        limit = f"{rules.word('round').capitalize()} limit"
        self.shown += [
            Item(
                "New objective…",
                lambda: self._ask("What is it called?", self._new),
                "a counter, with a goal if you like",
                "key",
            ),
            Item(
                f"{limit}…",
                lambda: self._ask(f"{limit}, or 0 for none", self._limit),
                str(fight.rounds or "none"),
                "key",
            ),
        ]
        if scenarios := rules.file.scenarios:
            items = [
                Item(
                    one.name or title(id),
                    partial(play.send, c.SetScenario(id)),
                    f"{one.rounds} {rules.word('round')}s",
                    about=one.about,
                )
                for id, one in scenarios.items()
            ]
            name = rules.word("scenario").capitalize()
            self.shown.append(
                Item(
                    f"{name}…",
                    lambda: self.shell.open(Picker(name, items)),
                    "one of the game's own, with its limit and objectives",
                    "key",
                )
            )

    def _brief(self) -> None:
        fight = self.play.ref.fight
        self.shell.open(Reader({fight.name: partial(paragraphs, fight.briefing)}))

    def _ask(self, question: str, then: Callable[[str], object]) -> None:
        self.shell.open(Entry(question, then))

    def _limit(self, text: str) -> None:
        self.play.send(c.SetRounds(whole(text, "the limit")))

    def _new(self, text: str) -> None:
        if self.play.send(c.SetObjective(clean_name(text))):
            self._edit(self.play.ref.fight.objectives[-1].name)

    def _edit(self, name: str) -> None:
        send = self.play.send

        def slots() -> list[Slot]:
            fight = self.play.ref.fight
            one = next(one for one in fight.objectives if one.name == name)
            sides = list(dict.fromkeys(who.side for who in fight.combatants))
            return [
                Slot(
                    "Goal",
                    str(one.goal),
                    lambda text: send(c.SetObjective(name, goal=whole(text))),
                    about="0: the highest count wins at the limit.",
                ),
                Slot(
                    "Count",
                    str(one.count),
                    lambda text: send(c.SetObjective(name, count=whole(text, least=-999))),
                ),
                Slot("For", one.side, lambda text: send(c.SetObjective(name, side=text)), sides),
                Slot(
                    "Wins at once",
                    show(one.at_once),
                    lambda text: send(c.SetObjective(name, at_once=yes_or_no(text, "this"))),
                    _YES_NO,
                    about="Otherwise it is judged at the limit.",
                ),
            ]

        self.shell.open(Form(name, slots))

    def _current(self) -> Objective | None:
        return next(iter(self.play.ref.fight.objectives[self.cursor : self.cursor + 1]), None)

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def key(self, key: str) -> bool:
        one = self._current()
        if one and key in ("+", "=", "-"):
            self.play.send(c.SetObjective(one.name, add=-1 if key == "-" else 1))
        elif one and key == "e":
            self._edit(one.name)
        elif one and key == "x":
            self.play.send(c.DropObjective(one.name))
        else:
            return super().key(key)
        return True

    def redraw(self) -> None:
        self._list()
        super().redraw()

    def hints(self) -> list[tuple[str, str]]:
        counter = [("+", "add one"), ("-", "take one"), ("e", "edit"), ("x", "drop")]
        return [("1-9", "pick"), *(counter if self._current() else []), ("escape", "back")]


def zones(play: Play) -> None:
    ref = play.ref

    def new(name: str) -> None:
        command = c.AddEffect([], clean_name(name), source=ref.active.id if ref.active else "")
        ask_duration(play, command, made)

    def made(command: c.AddEffect) -> None:
        command.who, command.until = play.marked[:], command.until.removeprefix("cleared")
        if play.send(c.AddZone(command)):
            play.marked = []
            play.shell.say(
                f"Select or mark who is in {command.name}, then {play.key_for('zones')} again."
            )

    items = []
    for zone in ref.fight.zones if play.selected else ():
        about, inside = lookups.zone(ref, play.who, zone)
        move = (
            c.ClearEffect(play.chosen(), zone.name)
            if inside
            else c.AddEffect(play.chosen(), zone.name)
        )
        items.append(
            Item(
                f"{play.names()}: {'leave' if inside else 'enter'} {zone.name}",
                partial(for_chosen, play, move),
                about,
            )
        )
    items.append(
        Item(
            "New zone…",
            lambda: play.shell.open(Entry("What is the zone called?", new)),
            "smoke, fire or the like, which lasts for whoever is in it",
            "key",
        )
    )
    items += [
        Item(f"End {zone.name}", partial(play.send, c.DropZone(zone.name)))
        for zone in ref.fight.zones
    ]
    play.shell.open(Picker("Zones", items))
