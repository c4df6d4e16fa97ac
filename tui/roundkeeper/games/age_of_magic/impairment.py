"""The levels of wound, and what those that have been settled take off every roll."""

from functools import lru_cache

from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import StepWith
from ...engine.state.fight import Combatant
from .shapes import Blow

NONE = "none"
settle = StepWith("age-of-magic.settle", Blow)  # Run by wounds.py.


@lru_cache(maxsize=16)
def levels(rules: Rules) -> tuple[str, ...]:
    return tuple(row[1] for row in rules.file.tables["wound"])


@lru_cache(maxsize=1024)
def of(rules: Rules, *wounds: str) -> float:
    penalty: float = rules.lookup("impairment", max(wounds, key=levels(rules).index, default=NONE))
    return penalty


def unsettled(ref: Referee, who: Combatant) -> list[Blow]:
    kind, found = settle.name, []
    for at in ref.fight.stack:
        if at.kind == kind and at.who == who.id and (blow := settle.read(at)):
            found.append(blow)
    return found


def in_force(ref: Referee, who: Combatant) -> float:
    if not who.stats["impairment"]:
        return 0
    wounds = who.stats["wounds"][:]
    for blow in unsettled(ref, who):
        if blow["level"] in wounds:
            wounds.remove(blow["level"])
    return of(ref.rules, *wounds)
