"""Who has which reactions ready, without asking the rules about everyone after every step.

It nearly always rests on the combatant alone. A rule may read anything, though, so whatever was
taken to be as before is checked once the screen has been drawn.
"""

from ..runtime.referee import Referee
from ..state.fight import Combatant
from ..state.history import History
from . import readout


class Readied:
    def __init__(self) -> None:
        self._known: dict[str, tuple[object, list[readout.Readiness]]] = {}
        self._unchecked: set[str] = set()

    def of(self, ref: Referee, history: History, who: Combatant) -> list[readout.Readiness]:
        fight = ref.fight
        record = history.plain["combatants"][fight.combatants.index(who)]
        used = [(turn.who == who.id, dict(turn.used.get(who.id, {}))) for turn in fight.turns[-1:]]
        grounds, known = (record, used, fight.round), self._known.get(who.id)
        if known and known[0] == grounds:
            self._unchecked.add(who.id)
        else:
            known = self._known[who.id] = grounds, readout.reactions(ref, who)
        return known[1]

    def mend(self, ref: Referee) -> bool:
        """True if any had changed after all."""
        wrong = False
        with ref.looking():
            while self._unchecked:
                if who := ref.find(self._unchecked.pop()):
                    (grounds, before), now = self._known[who.id], readout.reactions(ref, who)
                    self._known[who.id], wrong = (grounds, now), wrong or now != before
        return wrong
