"""Lines that move the fight on: turns, actions, reactions and answers."""

import re

from ..engine import (
    Choosing,
    Combatant,
    Impossible,
    Mistake,
    choices,
    is_number,
    number,
    slug,
    whole,
)
from ..engine import commands as c
from .verbs import amount_and_types, plain, verb
from .words import Words

_HEX = re.compile(r"[A-Za-z]{1,2}[0-9]{1,2}")


def _actor(words: Words) -> Combatant:
    """Between turns, anyone who has the action stands in, so that a typing slip is still one."""
    ref = words.ref
    if ref.active:
        return ref.active
    if not ref.fight.combatants:
        raise Impossible("nobody is in the fight; add someone first")
    line = slug(" ".join(word.text for word in words.left))
    owners = (who for who in ref.fight.combatants for own in who.actions if slug(own.name) in line)
    return next(owners, ref.fight.combatants[0])


def _aim(words: Words, part: c.Part, further: list[str]) -> None:
    """Combatants, and perhaps a hex: 'Ada and C4'. More hexes fill the choices in `further`."""
    everyone = {who.name: who.id for who in words.ref.fight.combatants}
    while True:
        if name := words.longest(everyone):
            part.targets.append(everyone[name])
        elif words.ref.field and words and _HEX.fullmatch(words.left[0].text):
            key = next((id for id in ("hex", *further) if id not in part.values), None)
            if key is None:
                raise Mistake(f"that is one hex too many; leave out {words.left[0].text}")
            part.values[key] = words.word("a hex")
        else:
            part.targets.append(words.combatant().id)
        if not words.take("and"):
            return


def _by_feature(words: Words, who: Combatant, windows: bool) -> dict[str, str]:
    """A feature's id stands for its action, where it has just one of the kind that is wanted."""
    own: dict[str, list[tuple[bool, str]]] = {}
    for id, rule in words.ref.rules.actions_of(who).items() if who.features else ():
        if rule.source:
            own.setdefault(rule.source.id, []).append((bool(rule.windows or rule.offers), id))
    found = {}
    for feature, listed in own.items():
        ids = [id for offered, id in listed if offered == windows] or [id for _, id in listed]
        if len(ids) == 1:
            found[feature] = ids[0]
    return found


def _weapon(words: Words, names: list[str]) -> str:
    words.bring_up_to_date(names)
    return words.one_of("weapon", names)


def _part(words: Words, who: Combatant, windows: bool = False) -> c.Part:
    ref = words.ref
    free = len(words.left) > 1 and bool(words.take("free"))
    known = ref.rules.actions | ref.rules.actions_of(who)
    names = {rule.name: id for id, rule in known.items()} | {id: id for id in known}
    if windows:
        names = {id: id for id in ref.rules.file.windows} | names
    names = {word: id for id, rule in known.items() for word in rule.spec.also} | names
    if windows:  # An item's one name may stand both for setting it down and for its reaction.
        names |= {
            word: id for id, rule in known.items() if rule.spec.windows for word in rule.spec.also
        }
    names = _by_feature(words, who, windows) | names
    words.bring_up_to_date(names)
    said = words.longest(names) or ""
    part = c.Part(names.get(said) or words.one_of("action", known), free=free)
    rule = known.get(part.action)
    if shorthand := rule and rule.spec.also.get(said):
        part.values.update(shorthand.values)
        part.weapons += filter(None, [shorthand.weapon])
    while words and not words.at(","):
        if words.take("at"):
            asked = rule.spec.parameters.items() if rule else ()
            _aim(words, part, [id for id, one in asked if one.type == "text"])
        elif words.take("with"):
            carriers = [who] if windows or ref.active else ref.fight.combatants
            weapons = [weapon["name"] for one in carriers for weapon in one.weapons]
            part.weapons.append(_weapon(words, weapons))
            while words.take("and"):
                part.weapons.append(_weapon(words, weapons))
        elif words.take("to"):
            part.to = words.word("a hex")
        elif words.take("facing"):
            part.face = words.word("a direction")
        elif words.take("toward", "towards"):
            part.toward = words.combatant().id
            if words.take("gap"):
                part.gap = whole(words.word("a distance"), "the gap")
        elif words.at_key():
            key = words.word("a name")[:-1]
            part.values[key] = words.word(f"a value for {key}")
        elif rule is None:
            break
        else:
            key, value = choices.detail_for(ref, who, rule, words.word("a value"), set(part.values))
            part.values[key] = value
    return part


@verb("turn NAME", "start NAME's turn")
def _turn(words: Words) -> c.Command:
    return c.StartTurn(words.combatant().id)


plain("end", "end the turn", c.End)
plain("next", "end the turn, and start the next if there is no choice", c.Next)


@verb(
    "do [free] ACTION [at NAME] [with WEAPON] [to HEX] [KEY=VALUE]",
    "act; alone, do the next declared part",
)
def _do(words: Words) -> c.Command:
    if not words and words.ref.rules.file.order.declare:
        return c.Do()
    ref, who = words.ref, _actor(words)
    part = _part(words, who)
    rule, windows = ref.rules.action(who, part.action), ref.rules.file.windows
    # What follows a hit is offered in a window, but the table thinks of it as a free action.
    follows = rule and rule.source and not rule.on_turn
    if rule and follows and (rule.offers or any(windows[id].role == "free" for id in rule.windows)):
        part.free = False
        return c.React(who.id, part)
    return c.Do(part)


@verb("declare ACTION [at NAME], ACTION …", "declare the whole turn")
def _declare(words: Words) -> c.Command:
    listed = [_part(words, _actor(words))] if words else []
    while words.take(","):
        listed.append(_part(words, _actor(words)))
    return c.Declare(listed)


@verb("plan ACTION [at NAME]", "add a part to a declaration, to be closed with declare")
def _plan(words: Words) -> c.Command:
    return c.Plan(_part(words, _actor(words)))


@verb("cancel [ACTION]", "drop a declared part")
def _cancel(words: Words) -> c.Command:
    action = words.until("at")
    return c.Cancel(action, words.combatants() if words.take("at") else [])


@verb("act TEXT [POOL=N]", "take an action in your own words, at a cost that you set")
def _act(words: Words) -> c.Command:
    text = words.before_keys()
    return c.Improvise(text, {pool: number(value, pool) for pool, value in words.keys().items()})


@verb("react NAME ACTION [at NAME]", "take an offered reaction or follow-on")
def _react(words: Words) -> c.Command:
    who, asked = words.combatant(spare=1), words.ref.question
    # The table thinks of a reroll as a reaction, though it is asked as a choice.
    listed = asked.options if isinstance(asked, Choosing) and asked.who == who.id else []
    actions = words.ref.rules.actions_of(who).keys()
    held = words.ref.rules.loadout(who).rerolls.values() if who.features else ()
    rerolls = {
        word: slug(one.rule.name) or one.source.id
        for hook in held
        for one in hook
        for word in (slug(one.rule.name or one.source.name), slug(one.rule.name) or one.source.id)
    }
    ids = {option.id: option.id for option in listed}
    ids |= {word: id for word, id in rerolls.items() if id in ids}
    if word := words.longest(ids.keys() - actions):
        return c.Choose(ids[word])
    if (id := slug(" ".join(word.text for word in words.left))) in rerolls.keys() - actions:
        raise Impossible(f"{who.name} has no {id} on offer now; a reroll comes after its roll")
    return c.React(who.id, _part(words, who, windows=True))


plain("pass", "decline what is offered", c.Pass)
plain("back", "reopen the quiet offers, or the window last declined", c.GoBack)


@verb("hit [N] [TYPE]", "with dice off: the attack hit, for N damage as rolled")
def _hit(words: Words) -> c.Command:
    return c.Outcome(True, *amount_and_types(words))


plain("miss", "with dice off: the attack missed", lambda: c.Outcome(False))


def called(words: Words) -> c.Command | None:
    """'=23': a roll's result with its bonus."""
    if not words or words.left[0][:2] != ("=", False):
        return None
    words.word("=")
    return c.CalledTotal(words.number("the total"))


@verb(
    "roll N N … | roll =N | roll DICE", "give the faces or the whole total asked for, or roll 2d6+3"
)
def _roll(words: Words) -> c.Command:
    if total := called(words):
        return total
    given = words.until().replace(",", " ").split()
    if not given:
        raise Mistake("say what was rolled: faces like 'roll 3 5', or dice like 'roll 2d6+3'")
    if all(map(is_number, given)):
        return c.Faces([whole(face, "a face", -1000) for face in given])
    return c.FreeRoll(" ".join(given))


@verb("total N", "give the dice's total in place of their faces")
def _total(words: Words) -> c.Command:
    return called(words) or c.Total(whole(words.number("the total"), "the total", -1000))


@verb("auto [rest]", "have the app make this roll, or the rest of this attack")
def _auto(words: Words) -> c.Command:
    return c.AppRolls(bool(words.take("rest")))


plain("reroll", "roll the last step's dice again", c.Reroll)


@verb("choose OPTION", "answer a choice, such as which effect is next")
def _choose(words: Words) -> c.Command:
    return c.Choose(words.until())
