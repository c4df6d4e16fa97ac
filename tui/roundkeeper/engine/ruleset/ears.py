"""The reactions of one sort of combatant, sorted by the events and acts that can offer them."""

from itertools import product

from ..formulas.plainly import Needs
from ..schema.ruleset import Window
from .action_rules import ActionRule

# A window by id, what it plainly needs of its trigger, and what it offers.
Offering = tuple[str, Window, Needs, list[ActionRule]]
# By whether the listener did it, whether it was done to them, and whether a foe did it.
Fitting = list[list[list[list[Offering]]]]
_EITHER = (False, True)


class Ears:
    def __init__(self, by_event: dict[str, list[Offering]]) -> None:
        self.by_event = {event: listed for event, listed in by_event.items() if listed}
        # The conditions without which some of them are never offered.
        self.awaited = {one[2].condition for listed in by_event.values() for one in listed} - {""}
        self._fitting: dict[tuple[str, frozenset[str], frozenset[str]], Fitting] = {}

    def to(self, event: str, tags: frozenset[str], unborne: frozenset[str]) -> Fitting:
        """Empty if an act with these tags can open none while nobody has those conditions."""
        if (found := self._fitting.get((event, tags, unborne))) is None:
            listed = self.by_event.get(event, ())
            fit = [one for one in listed if one[2].allow(tags) and one[2].condition not in unborne]
            found = self._fitting[event, tags, unborne] = _by_part(fit) if fit else []
        return found


def _by_part(listed: list[Offering]) -> Fitting:
    found: Fitting = [[[[], []] for _ in _EITHER] for _ in _EITHER]
    for one, did, undergoes, hostile in product(listed, _EITHER, _EITHER, _EITHER):
        needs = one[2]
        if {"": True, "who": did, "target": undergoes}[needs.party] and hostile >= needs.hostile:
            found[did][undergoes][hostile].append(one)
    return found
