"""The reactions of one sort of combatant, sorted by the events and acts that can offer them."""

from itertools import product

from ..formulas.plainly import Needs
from ..schema.ruleset import Window
from .action_rules import ActionRule

# A window by id, what it plainly needs of its trigger, and what it offers.
Offering = tuple[str, Window, Needs, list[ActionRule]]
# By whether the listener did it, whether it was done to them, and whether a foe did it.
Fitting = dict[tuple[bool, bool, bool], list[Offering]]


class Ears:
    def __init__(self, by_event: dict[str, list[Offering]]) -> None:
        self.by_event = {event: listed for event, listed in by_event.items() if listed}
        self._fitting: dict[tuple[str, frozenset[str]], Fitting] = {}

    def to(self, event: str, tags: frozenset[str]) -> Fitting:
        """Empty if an act with these tags can open none."""
        if (found := self._fitting.get((event, tags))) is None:
            found = self._fitting[event, tags] = {}
            listed = [one for one in self.by_event.get(event, ()) if one[2].allow(tags)]
            for did, undergoes, hostile in product((False, True), repeat=3) if listed else ():
                parties = {"": True, "who": did, "target": undergoes}
                found[did, undergoes, hostile] = [
                    one for one in listed if parties[one[2].party] and hostile >= one[2].hostile
                ]
        return found
