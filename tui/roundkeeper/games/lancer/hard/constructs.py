"""The Goblin's data constructs: an action taken back before a decoy, and where emblems go."""

from ....engine.actions import budget
from ....engine.effects import pools
from ....engine.formulas.calls import function
from ....engine.grid import hexes
from ....engine.maps import board
from ....engine.runtime.payloads import Called
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.runtime.scope import Scope
from ....engine.state.fight import Act, Combatant, Step
from ....engine.state.questions import Option


@function("lancer_aimed_at")
def _aimed_at(scope: Scope, act: Act | None, who: Combatant | None) -> bool:
    return act is not None and who is not None and who.id in act.targets


@step("lancer.think-again")
def _think_again(ref: Referee, at: Step) -> None:
    """Stop the action under way, and give back what it cost."""
    act = ref.act_of(at)
    who, rule, scope = ref.who(act.who), ref.rule(act), Scope.of(ref, act)
    ref.log(f"{who.name} holds back, and keeps the action.", "act")
    for pool, amount in budget.cost(scope, rule, act).items():
        pools.spend(ref, who, pool, -amount)
    budget.release(scope, rule, act)
    repeat = f"limit:no-repeats:{scope(rule.spec.counts_as or '0') or rule.id}"
    if act.role == "action" and pools.ledger(ref, who, "turn").get(repeat):
        pools.record(ref, who, "turn", repeat, -1)
    ref.cancel(act)


@step("lancer.site-emblem", Called)
def _site_emblem(ref: Referee, at: Step, data: Called) -> None:
    """Sets `action.hex` to a free hex beside the target and beside no other emblem, if any."""
    act, who = ref.act_of(at), ref.who(at.who)
    centre, tokens = board.spot(ref, ref.find(act.target)), board.tokens(ref)
    free: list[str] = []
    if ref.field and centre:
        shut = {cell for _, there in tokens for cell in there.cells}
        for other, there in tokens:
            if other.summoned and other.summoned.kind == data["note"]:
                shut.update(there.cell + offset for offset in hexes.STEPS)
        ring = dict.fromkeys(cell + offset for cell in centre.cells for offset in hexes.STEPS)
        ground = ref.field.ground
        free = [
            hexes.name(c) for c in ring if c not in shut and ground.get(c, "blocking") != "blocking"
        ]
    options = [Option(name, name) for name in free]
    act.values["hex"] = ref.choose(who, "Where does an emblem go?", options, True) if free else ""
