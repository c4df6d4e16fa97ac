"""Making wounds better."""

from math import ceil

from ...engine.base.errors import Mistake
from ...engine.base.text import show
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called, Harm
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import wounds
from .impairment import NONE


@step("age-of-magic.heal", Harm)
def _heal(ref: Referee, at: Step, data: Harm) -> None:
    """A number takes levels off the wound named, or the worst. With no number, wounds go whole."""
    who, named = ref.who(at.who), data["types"]
    listed = who.stats["wounds"]
    for word in named:
        if word not in wounds.levels(ref):
            raise Mistake(f"{word} is not a wound; name one such as light, or give a number")
        if named.count(word) > listed.count(word):
            raise Mistake(f"{who.name}'s wounds are: {show(listed) or 'none'}; name one of those")
    if "amount" in data:
        _lower(ref, who, named or listed[:1], ceil(data["amount"]))
    else:
        _lower(ref, who, named or listed[:], len(wounds.levels(ref)))


@step("age-of-magic.mend", Called)
def _mend(ref: Referee, at: Step, data: Called) -> None:
    who = ref.who(at.who)
    _lower(ref, who, who.stats["wounds"][:], int(data["value"]))


def _lower(ref: Referee, who: Combatant, chosen: list[str], by: int) -> None:
    if not chosen:
        ref.log(f"{who.name} has no wound to heal.", "harm")
    elif by > 0:
        ref.push(*steps.event(ref, "healed", who.id, needs=who.id))
    for level in chosen:
        after = wounds.shifted(ref, level, -by)
        wounds.change(ref, who, level, after)
        result = "is healed" if after == NONE else f"becomes {wounds.describe(after)}"
        ref.log(f"{who.name}'s {wounds.describe(level).removeprefix('a ')} {result}.", "harm")
