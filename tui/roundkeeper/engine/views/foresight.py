"""What a move would lead to, for a player to see before committing to it."""

from dataclasses import dataclass

from ..actions import acts, budget, parts
from ..base.errors import Refusal
from ..grid import hexes
from ..maps import routes
from ..play import dispatch
from ..reactions.offers import trigger_of
from ..ruleset.rules import ActionRule
from ..runtime.referee import DECLINED, Referee
from ..runtime.scope import Scope
from ..state import commands as c
from ..state.fight import Act
from ..state.questions import Reacting


@dataclass(slots=True)
class Stop:
    """A place at which a move may end."""

    facing: str
    points: float


def stops(scope: Scope, rule: ActionRule, act: Act) -> dict[str, list[Stop]]:
    """By hex, each facing that an act can end with there, the cheapest first."""
    moves, found = rule.spec.moves, dict[str, list[Stop]]()
    mapped = routes.reach(scope, act, moves) if moves else None
    if moves is None or mapped is None:
        return found
    route, values, reach = act.route, dict(act.values), mapped[1]
    choosy = moves.least or (moves.ends and (act.targets or rule.spec.target == "none"))
    for pose in routes.endings(scope, act, moves, reach) if choosy else reach.cost:
        stop = Stop(hexes.FACINGS[pose[1]], reach.cost[pose])
        found.setdefault(hexes.name(pose[0]), []).append(stop)
    act.route, act.values = route, values
    return found


def provoked(ref: Referee, command: c.Do | c.Plan | c.React) -> list[str]:
    """The foes' reactions to this move, as 'Name: Reaction'. It uses `ref` up."""
    part = command.part
    mover = ref.find(command.who) if isinstance(command, c.React) else ref.active
    if mover is None or part is None:
        return []
    # On the copy everyone is asked, and nobody answers.
    for who in ref.fight.combatants:
        who.run_by, who.dice = "table", "typed"
        who.prompts = {id: "ask" if to == "always" else to for id, to in who.prompts.items()}
    found: dict[str, None] = {}
    try:
        _begin(ref, command, part)
    except Refusal:
        return []
    while isinstance(ref.question, Reacting) and ref.fight.acts:
        trigger = trigger_of(ref, ref.fight.stack[-1])
        for offer in ref.question.offers if trigger.who == mover.id else ():
            who = ref.who(offer.act.who)
            if who.side != mover.side and not who.hidden and ref.rule(offer.act).spec.attack:
                found[f"{who.name}: {offer.label}"] = None
        ref.run(DECLINED)
    return list(found)


def _begin(ref: Referee, command: c.Play, part: c.Part) -> None:
    if isinstance(command, c.React) or not ref.rules.file.order.declare:
        dispatch.play(ref, command)
        return
    # A part of a declaration is tried by itself, whatever else has been planned or paid for.
    who = ref.who(ref.fight.turns[-1].who)
    rule = parts.rule_for(ref, who, part.action)
    act, scope = parts.build(ref, who, rule, part, "action")
    budget.pay(scope, rule, act)
    acts.announce(ref, act)
    ref.run()
