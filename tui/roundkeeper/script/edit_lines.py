"""Lines for the GM's edits."""

from collections.abc import Callable
from typing import cast, get_args

from ..engine import (
    DURATIONS,
    FightDice,
    Level,
    Recurring,
    fold,
    match,
    pick,
    slug,
    whole,
    yes_or_no,
)
from ..engine import commands as c
from ..storage import library
from .verbs import amount_and_types, plain, verb
from .words import Words


@verb("damage NAME [and NAME] N [TYPE]", "deal damage through the game's own steps")
def _damage(words: Words) -> c.Command:
    return c.Damage(words.combatants(spare=1), *amount_and_types(words))


@verb("heal NAME [and NAME] [N] [TYPE]", "heal; with no number, in full")
def _heal(words: Words) -> c.Command:
    return c.Heal(words.combatants(), *amount_and_types(words))


@verb("correct NAME STAT WAS to RIGHT", "put right the latest change of that size to a figure")
def _correct(words: Words) -> c.Command:
    who, stat, was = words.combatant(spare=1), words.word("a stat"), words.word("the wrong amount")
    words.take("to")
    return c.Correct(who.id, stat, was, words.word("the right amount"))


@verb(
    "effect NAME CONDITION [until WHEN [of NAME]] [from NAME] [each start|end damage|heal DICE]",
    "apply a condition, or any words of your own",
)
def _effect(words: Words) -> c.Command:
    return read_effect(words, words.combatants(spare=1))


def read_effect(words: Words, who: list[str]) -> c.AddEffect:
    keywords = ("until", "from", "each", "value")
    command = c.AddEffect(who, words.until(*keywords) or words.word("a condition"))
    while keyword := words.take(*keywords):
        if keyword == "until":
            command.until = words.longest(DURATIONS) or words.word("a duration")
            if words.take("of"):
                command.whose = words.combatant().id
        elif keyword == "from":
            command.source = words.combatant().id
        elif keyword == "value":
            command.value = words.number("a value")
        else:
            edge = pick("moment", words.word("start or end"), ("start", "end"))
            what = pick("recurring effect", words.word("damage or heal"), ("damage", "heal"))
            each = command.each = Recurring("turn-start" if edge == "start" else "turn-end")
            setattr(each, what, words.word("an amount or dice"))
            each.type = words.until(*keywords)
    return command


@verb("clear NAME CONDITION", "end a condition")
def _clear(words: Words) -> c.Command:
    return c.ClearEffect(words.combatants(spare=1), words.until() or words.word("a condition"))


@verb("set NAME STAT VALUE", "set a stat, a pool, max.STAT, WEAPON.STAT, name, side or notes")
def _set(words: Words) -> c.Command:
    who, stat = words.combatant(spare=2), words.word("a stat")
    read = {"name": words.name, "notes": words.prose}.get(slug(stat), words.until)
    return c.Set(who.id, stat, read() if len(words.left) > 1 else words.word("a value"))


@verb("pair NAME NAME FACT VALUE", "remember range, cover, line of sight and so on for two")
def _pair(words: Words) -> c.Command:
    who, other = words.combatant(spare=3), words.combatant(spare=2)
    return c.SetFact(who.id, other.id, words.word("a fact"), words.word("a value"))


@verb("add [N] NAME [KEY=VALUE]", "add combatants by name, from the library if it has that name")
def _add(words: Words) -> c.Command:
    copies = whole(words.number("copies"), "copies") if words.at_number() and words.left[1:] else 1
    name, keys = words.before_keys(), words.keys()
    side = fold(keys.pop(match("side", keys) or "", "")) or library.enemy_side(words.ref)
    entry, keys = library.with_build(words.ref, library.entry_for(words.ref, name, side), keys)
    for key, value in keys.items():
        readers: dict[str, Callable[[str, str], object]] = {"arrives": whole, "hidden": yes_or_no}
        read = readers.get(slug(key))
        entry[match(key, entry) or key] = read(value, key) if read else value
    return c.Add(entry, copies)


@verb("remove NAME", "take a combatant off the roster")
def _remove(words: Words) -> c.Command:
    return c.Remove(words.combatant().id)


@verb("out NAME", "put a combatant out of the fight")
def _out(words: Words) -> c.Command:
    return c.Out(words.combatant().id)


@verb("in NAME", "bring a combatant back into the fight")
def _in(words: Words) -> c.Command:
    return c.Out(words.combatant().id, out=False)


@verb(
    "feature NAME [and NAME] FEATURE [add|drop|lose|restore|on|off]",
    "give a feature, take it away, mark it lost or restored, or switch it",
)
def _feature(words: Words) -> c.Command:
    who, changes = words.combatants(spare=1), get_args(c.FeatureChange)
    last = words.left[-1] if len(words.left) > 1 else None
    change = match(last.text, changes) if last and not last.quoted else None
    if change:
        words.left.pop()
    name = words.until() or words.word("a feature")
    return c.SetFeature(who, name, cast(c.FeatureChange, change or "add"))


@verb("prompt NAME ACTION ask|quiet|always|never", "set how a reaction is offered")
def _prompt(words: Words) -> c.Command:
    who, levels = words.combatant(spare=2), get_args(Level)
    action = words.until(*levels)
    return c.SetPrompt(who.id, action, cast(Level, pick("level", words.word("a level"), levels)))


@verb("window REACTION WINDOW", "say when a combatant's own reaction is offered")
def _window(words: Words) -> c.Command:
    own = [action.name for who in words.ref.fight.combatants for action in who.actions]
    return c.SetWindow(words.one_of("reaction", own, spare=1), words.word("a window"))


@verb("dice off|typed|auto|default [NAME]", "change who rolls, for the fight or for some")
def _dice(words: Words) -> c.Command:
    mode = pick("dice mode", words.word("a dice mode"), (*get_args(FightDice), "default"))
    who = words.combatants() if words else []
    return c.SetDice(None if mode == "default" else cast(FightDice, mode), who)


@verb("setting NAME VALUE", "change one of the ruleset's settings")
def _setting(words: Words) -> c.Command:
    return c.SetSetting(words.word("a setting"), words.word("a value"))


@verb("rest NAME [and NAME] REST", "take one of the game's rests or repairs")
def _rest(words: Words) -> c.Command:
    return c.Rest(words.combatants(spare=1), words.until() or words.word("which rest"))


@verb("note TEXT", "write in the log")
def _note(words: Words) -> c.Command:
    return c.Note(words.prose() or words.word("some text"))


plain("undo", "take back one step", c.Undo)
plain("redo", "put it back", c.Redo)
