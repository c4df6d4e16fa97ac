"""For games that declare a whole turn first: parts are paid for when declared, done or not."""

from typing import TypedDict

import msgspec

from ..base.errors import Impossible
from ..maps import routes
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..state.commands import Part
from ..state.fight import Act, Step, Turn
from ..turns import turns
from . import acts, budget, parts

_decode = msgspec.json.Decoder(Act).decode


class _Place(TypedDict):
    part: int


def waiting(turn: Turn) -> list[int]:
    """The places of the parts not yet done or cancelled."""
    return [index for index, part in enumerate(turn.parts) if not part.status]


def consider(ref: Referee, turn: Turn, part: Part) -> acts.Proposal:
    """`part` as one more part of the declaration."""
    act, scope, why = acts.consider(ref, ref.who(turn.who), part)
    return acts.Proposal(act, scope, why or ("it was not declared" if turn.declared else ""))


def plan(ref: Referee, turn: Turn, part: Part) -> int:
    act, scope, why = consider(ref, turn, part)
    acts.pay(ref, act, scope, why, part.free)
    turn.parts.append(act)
    return len(turn.parts) - 1


def _declared(ref: Referee, turn: Turn, places: list[int]) -> list[Step]:
    found = []
    for place in places:
        part = turn.parts[place]
        do = ref.rule(part).spec.on_declare
        found += steps.instructions(do, part.action, part.who, on=part.target, part=place)
    if len(places) == len(turn.parts):
        found += steps.event(ref, "declared", turn.who, needs=turn.who)
    return found


def declare(ref: Referee, turn: Turn, listed: list[Part]) -> None:
    places = [] if turn.declared else waiting(turn)
    if turn.declared:
        ref.refuse(f"{ref.name(turn.who)} has declared already, and may only cancel parts")
    turn.declared = False
    places += [plan(ref, turn, part) for part in listed]
    turn.declared = True
    if not ref.unattended:
        said = "; ".join(parts.describe(ref, turn.parts[place]) for place in places) or "nothing"
        ref.log(f"{ref.name(turn.who)} declares: {said}.", "act")
    ref.push(*_declared(ref, turn, places))


def consider_doing(
    ref: Referee, turn: Turn, asked: Part | None
) -> tuple[acts.Proposal, int | None]:
    """The act that `do` would carry out, and its place if it is declared and so paid for."""
    if not turn.declared and waiting(turn):
        raise Impossible("the declaration is not made yet; finish it with 'declare'")
    place = _find(ref, turn, asked)
    if place is not None:
        declared = turn.parts[place]
        # As in `acts.consider`.
        if ref.unattended and not asked and ref.considered and ref.considered[0] is declared:
            return ref.considered[1], place
        part = _copy(declared)
        if asked:
            _fill_in(ref, part, asked)
        found = acts.Proposal(part, Scope.of(ref, part), "" if part.forced else reason(ref, part))
        ref.considered = None if asked else (declared, found)
        return found, place
    if asked is None:
        raise Impossible("no declared part is left; end the turn")
    return consider(ref, turn, asked), None


def do(ref: Referee, turn: Turn, asked: Part | None) -> None:
    """Carry out a declared part. With no declaration made, this one action is declared first."""
    (part, scope, why), place = consider_doing(ref, turn, asked)
    if place is None:
        acts.pay(ref, part, scope, why, bool(asked and asked.free))
        place = len(turn.parts)
        turn.parts.append(part)
        ref.push(*_declared(ref, turn, [place]), _carry_out(turn.who, data={"part": place}))
        return
    if why:
        ref.refuse(acts.refusal(ref, part, why))
        part.forced = True
    parts.remember_facts(ref, part)
    turn.parts[place] = part
    _begin(ref, part)


def reason(ref: Referee, part: Act) -> str:
    return parts.reason(Scope.of(ref, part), ref.rule(part), part, paid=True)


def _find(ref: Referee, turn: Turn, asked: Part | None) -> int | None:
    places = waiting(turn)
    if asked:
        id = parts.rule_for(ref, ref.who(turn.who), asked.action).id
        places = [place for place in places if turn.parts[place].action == id]
        places.sort(key=lambda p: bool(asked.targets) and turn.parts[p].targets != asked.targets)
    return places[0] if places else None


def _fill_in(ref: Referee, part: Act, asked: Part) -> None:
    """What was left open may be settled now, such as the hexes really moved; the rest stands."""
    who, rule = ref.who(part.who), ref.rule(part)
    given, _ = parts.build(ref, who, rule, asked, part.role)
    if asked.targets and part.targets and asked.targets != part.targets:
        ref.refuse(f"{rule.name} was declared at {ref.name(part.target)}")
    if asked.weapons and not set(given.weapons) <= set(part.weapons):
        ref.refuse(f"{rule.name} was declared with {' and '.join(part.weapons)}")
    if asked.targets:
        part.targets, part.target = given.targets, given.target
    if asked.weapons:
        part.weapons = given.weapons
    part.values.update(parts.given_values(ref, who, rule, asked))
    if rule.spec.moves and (asked.to or asked.face or asked.toward):
        part.route = None
        routes.plot(Scope.of(ref, part), part, rule.spec.moves, asked, aimed=True)


@step("part.carry-out", _Place)
def _carry_out(ref: Referee, at: Step, data: _Place) -> None:
    part = ref.fight.turns[-1].parts[data["part"]]
    if not part.forced and (why := reason(ref, part)):
        _drop(ref, part, f"{ref.name(part.who)}'s {ref.label(part)} goes no further: {why}.")
        return
    _begin(ref, part)


def _copy(part: Act) -> Act:
    return _decode(msgspec.json.encode(part))


def _begin(ref: Referee, part: Act) -> None:
    act = _copy(part)
    part.status = "done"
    acts.announce(ref, act)


def cancel(ref: Referee, turn: Turn, action: str, targets: list[str]) -> None:
    if not turn.declared:
        raise Impossible("nothing is declared yet; undo takes a part off the plan")
    place = _find(ref, turn, Part(action, targets) if action else None)
    if place is None:
        raise Impossible("no such part is waiting to be done")
    _drop(ref, turn.parts[place])


def end_turn(ref: Referee) -> None:
    """What was declared but not done is dropped."""
    turns.end(ref)
    for part in ref.fight.turns[-1].parts:
        if not part.status:
            _drop(ref, part)


def _drop(ref: Referee, part: Act, text: str = "") -> None:
    part.status = "cancelled"
    ref.log(text or f"{ref.name(part.who)} cancels {ref.label(part)}.", "note" if text else "act")
    if rule := ref.rules.action(ref.who(part.who), part.action):
        budget.release(Scope.of(ref, part), rule, part)
    ref.push(*steps.event(ref, "cancelled", part.who, needs=part.who))
