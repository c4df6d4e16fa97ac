"""What a command would do, from the code that would do it. Nothing here changes the fight."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

import msgspec

from ..actions import acts, budget, declarations, parts
from ..base.errors import Impossible, Refusal, RoundkeeperError
from ..editing import edits
from ..play import dispatch
from ..reactions import windows
from ..reactions.offers import trigger_of
from ..runtime.referee import DECLINED, Referee
from ..state import commands as c
from ..state.fight import Combatant, decode_fight
from ..state.questions import Odds, Offer, Reacting
from . import prospects
from .prospects import Prospect

# Sends the command to a copy of the fight, forced or not.
Rehearsal = Callable[[bool], object]
Acts = c.Do | c.Plan | c.Declare | c.React


class Provoked(NamedTuple):
    """A reaction that someone would be offered."""

    who: str
    action: str
    label: str  # "Orc: Parting blow".
    hostile: bool  # It is a foe's attack.


class Preview:
    """It holds only while the fight stays as it is, since its dear parts wait to be asked for.

    A refused command still has its acts and their figures, as they would be if it were forced.
    """

    def __init__(
        self,
        error: RoundkeeperError | None,
        rehearse: Rehearsal,
        prospects: Sequence[Prospect] = (),
        provoke: Callable[[], list[Provoked]] = list,
    ) -> None:
        self.error = error  # What sending it would raise.
        self.prospects = prospects  # One for each act, so only a declaration has several.
        self._rehearse, self._provoke = rehearse, provoke

    @property
    def legal(self) -> bool:
        return self.error is None

    @property
    def reason(self) -> str:
        """Why not, short of the words that say who cannot do what."""
        said = "" if self.error is None else str(self.error)
        if said and len(self.prospects) == 1:
            return said.removeprefix(acts.refusal(self.first.scope.ref, self.first.act, ""))
        return said

    @cached_property
    def forceable(self) -> bool:
        """Whether it is refused, and would go through if the GM forced it."""
        if not isinstance(self.error, Refusal) or isinstance(self.error, Impossible):
            return False
        return _error_of(self._rehearse, force=True) is None

    @property
    def first(self) -> Prospect:
        """Its first act. If it makes too little sense to have one, this raises its error."""
        if not self.prospects:
            raise self.error or Impossible("that is not an action")
        return self.prospects[0]

    @property
    def cost(self) -> dict[str, float]:
        """What it would take from each pool."""
        return prospects.summed(one.cost for one in self.prospects)

    @property
    def price(self) -> str:
        return " + ".join(one.price for one in self.prospects)

    @property
    def odds(self) -> list[Odds]:
        return [odds for one in self.prospects for odds in one.odds]

    @property
    def harm(self) -> float | None:
        return prospects.harm_of(self.odds)

    @property
    def doubts(self) -> list[str]:
        found = dict.fromkeys(doubt for one in self.prospects for doubt in one.doubts)
        later = any(one.odds for one in self.prospects[1:])
        return [*found, *["the odds leave out what the earlier parts will do"] * later]

    @cached_property
    def provoked(self) -> list[Provoked]:
        """What others would be offered before any die is rolled, if each of them declined."""
        return self._provoke() if self.legal else []


def preview(ref: Referee, command: c.Play | c.Edit) -> Preview:
    rehearse = partial(_rehearse, ref, command)
    if not isinstance(command, Acts):
        return rehearsed(rehearse)
    provoke = partial(_provoked, ref, command)
    if isinstance(command, c.Declare):
        return Preview(_error_of(rehearse), rehearse, _declared(ref, command), provoke)
    try:
        found = _prospect(ref if _stays(ref, command) else copy_of(ref), command)
    except RoundkeeperError as error:
        return Preview(error, rehearse, _if_forced(ref, command))
    return Preview(_refusal(found), rehearse, [found], provoke)


def on_turn(ref: Referee, who: Combatant, part: c.Part) -> Prospect:
    """The act in a preview of Do or Plan, for a caller that knows whose turn it is."""
    return Prospect(acts.consider(ref, who, part), free=part.free)


def answer(ref: Referee, offer: Offer, part: c.Part) -> Prospect:
    """A reaction to the window being worked out, for an opponent that is asked from inside it."""
    return Prospect(windows.consider(ref, ref.window, ref.who(offer.act.who), part, offer))


def rehearsed(rehearse: Rehearsal) -> Preview:
    """The verdict on a command that is not an act."""
    return Preview(_error_of(rehearse), rehearse)


def copy_of(ref: Referee, forcing: bool = False) -> Referee:
    twin = Referee(ref.rules, decode_fight(msgspec.json.encode(ref.fight)))
    twin.minds = ref.minds
    twin.run()
    twin.forcing = forcing
    return twin


def _stays(ref: Referee, command: c.Do | c.Plan | c.React) -> bool:
    """Only a command that goes past the open question needs a copy of the fight."""
    return not ref.question.optional or (
        isinstance(command, c.React)
        and windows.find(ref, ref.who(command.who), command.part.action) is not None
    )


def _prospect(ref: Referee, command: c.Do | c.Plan | c.React) -> Prospect:
    free = command.part is not None and command.part.free and not isinstance(command, c.React)
    return Prospect(*dispatch.consider(ref, command), free=free)


def _refusal(one: Prospect) -> Refusal | None:
    return Refusal(acts.refusal(one.scope.ref, one.act, one.reason)) if one.reason else None


def _rehearse(ref: Referee, command: c.Play | c.Edit, force: bool) -> None:
    twin = copy_of(ref, force)
    if isinstance(command, c.Edit):
        edits.edit(twin, command)
    else:
        dispatch.play(twin, command)


def _error_of(rehearse: Rehearsal, force: bool = False) -> RoundkeeperError | None:
    try:
        rehearse(force)
    except RoundkeeperError as error:
        return error
    return None


def _if_forced(ref: Referee, command: c.Do | c.Plan | c.React) -> list[Prospect]:
    with suppress(RoundkeeperError):
        return [_prospect(copy_of(ref, forcing=True), command)]
    return []


def _declared(ref: Referee, command: c.Declare) -> list[Prospect]:
    """The parts planned so far, then each new one as it stands once those before are paid for."""
    turn, found = ref.turn, list[Prospect]()
    if turn and not turn.declared:
        found += [prospects.of(ref, turn.parts[n], paid=True) for n in declarations.waiting(turn)]
    with suppress(RoundkeeperError):
        for part in command.parts:
            found += preview(ref, c.Plan(part)).prospects
            dispatch.play(ref := copy_of(ref, forcing=True), c.Plan(part))
            ref.forcing = False
    return found


def _provoked(ref: Referee, command: Acts) -> list[Provoked]:
    ref, found = copy_of(ref), dict[tuple[str, str], Provoked]()
    with suppress(RoundkeeperError):
        # Offers that stand before the command are declined first, as they would be.
        if isinstance(command, c.Declare):
            actor = ref.active
        else:
            actor = ref.who(dispatch.consider(ref, command)[0].act.who)
        ask_everyone(ref)
        if isinstance(command, c.Plan):
            _as_if_done(ref, command.part)
        else:
            dispatch.play(ref, command)
        while actor and isinstance(ref.question, Reacting):
            if trigger_of(ref, ref.fight.stack[-1]).who == actor.id:
                for offer in ref.question.offers:
                    who, action = ref.who(offer.act.who), offer.act.action
                    if who is not actor and not who.hidden:
                        hostile = who.side != actor.side and bool(ref.rule(offer.act).spec.attack)
                        label = f"{who.name}: {offer.label}"
                        found[who.id, action] = Provoked(who.id, action, label, hostile)
            ref.run(DECLINED)
    return list(found.values())


def ask_everyone(ref: Referee) -> None:
    """So that nobody answers for themselves, and no die to come is given away."""
    for who in ref.fight.combatants:
        who.dice = "off" if ref.dice_mode(who) == "off" else "typed"
        who.run_by = "table"
        rules = ref.rules.actions_of(who).values()
        always = [r.id for r in rules if who.prompts.get(r.id, r.spec.prompt) == "always"]
        who.prompts = who.prompts | dict.fromkeys(always, "ask")
    for act in ref.fight.acts:
        act.app_rolls = False
    ref.fight.faces.clear()
    ref.index()


def _as_if_done(ref: Referee, part: c.Part) -> None:
    """A planned part is tried by itself, whatever else has been planned or paid for."""
    who = ref.who(ref.fight.turns[-1].who)
    rule = parts.rule_for(ref, who, part.action)
    act, scope = parts.build(ref, who, rule, part, "action")
    budget.pay(scope, rule, act)
    acts.announce(ref, act)
    ref.run()
