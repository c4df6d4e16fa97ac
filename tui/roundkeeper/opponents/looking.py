"""A veteran looks ahead as its turn starts, to settle the manner in which it will play that turn.

Manners that come to the same deeds are one option. Each option gets a trial, and one that beats
the usual manner must do so again with other dice. All limits are counts, so that seeds repeat.
"""

from collections.abc import Iterator
from contextlib import suppress

from ..engine.base.errors import RoundkeeperError
from ..engine.effects import lasting, pools
from ..engine.runtime.referee import Referee
from ..engine.state import commands as c
from ..engine.state.fight import Combatant
from ..engine.state.questions import Decision
from ..engine.turns import order
from . import strength, wits
from .outlook import Outlook, is_object, sized_up
from .trials import Stakes, Trial, as_known
from .wits import BOLD, USUAL, WARY

# The ruleset's `effort` is in decisions of so many plain combatants. More cost more, and so do
# features: so many of them as much as another combatant.
_PLAIN, _FEATURES = 8, 2
_ROOMY = 0.7  # With less than this share of its effort, it plays out only two foes' replies.
_PASSING = 0.2  # Of a decision, for a step that needs none.
_TRIALS = 3
_CLEARLY = 0.03  # Of its own worth: what another manner must gain.
_LUCK = 8  # So many times that may be the dice's doing, in a trial that goes by them alone.
_SETTLED = 2  # With one side so many times the stronger, no manner changes the result.
_PERIL = 0.35  # The share of its toughness that its foes could take in a round.
_CLOSE = 0.85  # How much a second foe must be wanted, where the first has 1.


class _Tired(Exception):
    """The effort that one look may take is spent."""


def _manners(outlook: Outlook) -> list[str]:
    """Those worth a trial. A trial counts no objective, so one with somewhere to be keeps going."""
    foes, role = list(outlook.foes.values()), outlook.role
    found = []
    threat = outlook.danger * (1 + len(outlook.friends))
    if threat >= _PERIL * sized_up(outlook.ref, outlook.who)[1] and not outlook.places:
        found.append(WARY if role.caution < 1.5 else BOLD)
    if foes[1:] and foes[1].pull >= _CLOSE and outlook.arms.power:
        reach = strength.after_moving(outlook.arms.profile, outlook.speed)
        found += [wits.at(foes[1].who)] * bool(strength.at(reach, foes[1].distance))
    return found


def begun(ref: Referee, who: Combatant) -> "Look | None":
    """Nothing unless its turn is just starting, and there is something to win or lose by it."""
    turn, fight = ref.turn, ref.fight
    if who.wits != "veteran" or turn is None or turn.manner or turn.parts or turn.declared:
        return None
    if pools.ledger(ref, who, "turn") or strength.flight(who) or lasting.beaten(ref, who):
        return None
    if fight.round - fight.last_harm > 2:
        return None  # Nobody is being hurt, so care would only draw the fight out.
    stakes = {
        one.id: (strength.worth(ref, one), strength.toughness(ref, one))
        for one in ref.fighting()
        if (one.side == who.side or not one.hidden)
        and not (is_object(one) or lasting.beaten(ref, one))
    }
    ours = sum(worth for id, (worth, _) in stakes.items() if ref.who(id).side == who.side)
    theirs = sum(worth for worth, _ in stakes.values()) - ours
    if max(ours, theirs) >= _SETTLED * min(ours, theirs):
        return None
    manners = _manners(outlook := Outlook(ref, who))
    return Look(outlook, stakes, manners) if manners else None


class Look:
    """It can be left off between any two `steps`, and holds while the fight stays as it is."""

    def __init__(self, outlook: Outlook, stakes: Stakes, manners: list[str]) -> None:
        self.outlook, self.stakes = outlook, stakes
        self.manner, self.effort = USUAL, 0.0
        everyone = [outlook.ref.who(id) for id in stakes]
        crowd = len(everyone) + sum(len(one.features) for one in everyone) / _FEATURES
        share = min(1, _PLAIN / crowd) ** 0.5
        self._most = outlook.tactics.veteran.effort * share
        foes = sorted(outlook.foes.values(), key=lambda foe: foe.distance / (foe.arms.ideal + 5))
        actors = [foe.who.id for foe in foes if order.takes_turns(foe.who)]
        self._actors = [*actors[:4], outlook.who.id] if share > _ROOMY else actors[:2]
        self._lore: dict[object, object] = {}
        self.steps = self._steps(manners)

    def decision(self) -> Decision:
        """Once it has taken whatever steps are left."""
        for _ in self.steps:
            pass
        why = wits.in_words(self.outlook.ref, self.manner)
        return Decision(c.SetManner(self.manner), why and self.outlook.says(why))

    def _steps(self, manners: list[str]) -> Iterator[None]:
        # A rule that breaks on a copy costs only the look; the fight names it if it comes up.
        with suppress(_Tired, RoundkeeperError):
            yield from self._compare(as_known(self.outlook.ref, self.outlook.who), manners)

    def _play(self, trial: Trial, steps: Iterator[None]) -> Iterator[None]:
        counted = trial.mind.thoughts
        for _ in steps:
            self.effort += max(_PASSING, trial.mind.thoughts - counted)
            counted = trial.mind.thoughts
            if self.effort > self._most:
                raise _Tired
            yield

    def _compare(self, known: bytes, manners: list[str]) -> Iterator[None]:
        rules, stakes = self.outlook.ref.rules, self.stakes
        options: dict[str, Trial] = {}
        for manner in (USUAL, *manners):
            trial = Trial(rules, known, manner, 0, self._lore)
            yield from self._play(trial, trial.own_turn())
            if all(trial.deeds != other.deeds for other in options.values()):
                options[manner] = trial
        if len(options) < 2:
            return
        usual, margin = options.pop(USUAL), _CLEARLY * stakes[self.outlook.who.id][0]
        yield from self._play(usual, usual.what_follows(self._actors))
        rival, gain = USUAL, 0.0
        for manner, trial in options.items():
            yield from self._play(trial, trial.what_follows(self._actors))
            if (more := trial.outcome(stakes) - usual.outcome(stakes)) > gain:
                rival, gain = manner, more
            # One trial is believed only by so much, should there be no effort left to make sure.
            if gain > margin * (1 + _LUCK * (1 - self.outlook.tactics.veteran.trust)):
                self.manner = rival
        for number in range(1, _TRIALS):
            if gain <= margin * number:
                return
            pair = [Trial(rules, known, one, number, self._lore) for one in (rival, USUAL)]
            for trial in pair:
                yield from self._play(trial, trial.own_turn())
                yield from self._play(trial, trial.what_follows(self._actors))
            again = pair[0].outcome(stakes) - pair[1].outcome(stakes)
            gain += again
            self.manner = rival if gain > margin * (number + 1) else USUAL
            if again > margin:
                return
