"""The `expect` line, which reads the fight and changes nothing."""

from ..engine import (
    RoundkeeperError,
    Session,
    is_number,
    lookups,
    match,
    number,
    pick,
    show,
    slug,
    yes_or_no,
)
from .words import Words


class Unmet(RoundkeeperError):
    """A script's `expect` or `refuse` did not hold."""


def expect(session: Session, words: Words) -> None:
    if len(words.left) == 2 and words.take("round"):
        if (wanted := words.number("the round")) != session.fight.round:
            raise Unmet(f"expected round {wanted}, but it is round {session.fight.round}")
        return
    # A combatant may be called Pair or Winner, and then comes first.
    taken = {slug(who.name.split()[0]) for who in session.fight.combatants}
    if "winner" not in taken and words.take("winner"):
        side = words.until() or words.word("a side")
        if match(side, session.fight.winners) is None:
            result = session.fight.result or "Nobody has won yet."
            raise Unmet(f"expected {side} to have won. {result}")
        return
    if "pair" not in taken and words.take("pair"):
        who, other = words.combatant(spare=3), words.combatant(spare=2)
        fact = pick("fact", words.word("a fact"), session.rules.file.facts)
        found = lookups.fact(session.ref, who, other, fact)
        _compare(f"{fact} from {who.name} to {other.name}", found, words)
        return
    who = words.combatant(spare=2)
    if test := words.take("has", "lacks"):
        named = words.until() or words.word("a condition")
        shown, held = lookups.condition(session.ref, who, named)
        if held != (test == "has"):
            raise Unmet(f"{who.name} {'lacks' if test == 'has' else 'has'} {shown}")
        return
    stat = words.word("a stat")
    _compare(f"{who.name}'s {stat}", lookups.value(session.ref, who, stat), words)


def _compare(what: str, found: object, words: Words) -> None:
    text = words.until() if len(words.left) > 1 else words.word("a value")
    if isinstance(found, bool):
        same = found == yes_or_no(text, what)
    elif isinstance(found, int | float):
        same = is_number(text) and number(text) == found
    else:
        same = slug(show(found)) == slug(text)
    if not same:
        raise Unmet(f"expected {what} to be {text}, but it is {show(found) or 'empty'}")
