"""Law of Blades: a foe spends its reaction on what its hacker chooses."""

from collections.abc import Iterator
from itertools import product

from ....engine.actions import acts, parts
from ....engine.base.model import Formula
from ....engine.effects import lasting, pools
from ....engine.runtime import steps
from ....engine.runtime.payloads import Called
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.schema.instructions import Instruction
from ....engine.state.commands import Part
from ....engine.state.fight import Combatant, Step
from ....engine.state.questions import Option
from ..weapons import carried


def _orders(ref: Referee, who: Combatant, id: str) -> Iterator[tuple[str, Part]]:
    """Each way to take an action, with its words. The hacker's own side comes last as a target."""
    rule = ref.rules.action(who, id)
    if rule is None:
        return
    if id == "stabilize":
        yield rule.name, Part(id)
        ways = (rule.spec.parameters[key].choices for key in ("first", "then"))
        for first, then in product(*ways) if who.kind != "npc" else ():
            yield f"{rule.name} {first} {then}", Part(id, values={"first": first, "then": then})
        return
    if rule.spec.target == "none":
        yield rule.name, Part(id)
        return
    others = [other for other in ref.fighting() if other is not who]
    for other in sorted(others, key=lambda other: other.side != who.side):
        if not rule.spec.weapons:
            yield f"{rule.name} at {other.name}", Part(id, [other.id])
        for weapon in carried(who) if rule.spec.weapons else ():
            part = Part("barrage" if weapon["size"] == "superheavy" else id, [other.id])
            part.weapons = [weapon["name"]]
            yield f"{weapon['name']} at {other.name}", part


def _consider(ref: Referee, who: Combatant, part: Part) -> acts.Proposal:
    rule = parts.rule_for(ref, who, part.action)
    act, scope = parts.build(ref, who, rule, part, "part")
    return acts.Proposal(act, scope, parts.reason(scope, rule, act))


@step("lancer.compel", Called)
def _compel(ref: Referee, at: Step, data: Called) -> None:
    """`note` lists the actions to choose among."""
    who, hacker = ref.who(at.who), ref.find(data.get("me", ""))
    why = lasting.barred(ref, who, frozenset(["reaction"]))
    if why or pools.left(ref, who, "reaction") < 1:
        ref.log(f"{who.name} cannot react ({why or 'no reaction left'}), so does nothing.")
        return
    orders = {
        words: part
        for id in data["note"].split()
        for words, part in _orders(ref, who, id)
        if not _consider(ref, who, part).why
    }
    if not orders:
        ref.log(f"There is nothing that {who.name} can be made to do.")
        return
    options = [Option(words, words) for words in orders]
    chosen = orders[ref.choose(hacker, f"What does {who.name} do?", options, optional=True)]
    pools.spend(ref, who, "reaction", 1)
    if chosen.action == "boost":
        # As a free move, so that the hacker picks the hex.
        values: dict[str, Formula] = {"spaces": "lancer_speed('boost')", "compelled": True}
        boost = Instruction(take="free-move", values=values, by="target")
        ref.push(*steps.instructions([boost], data["rule"], who.id, on=data.get("me", "")))
        return
    act, scope, _ = _consider(ref, who, chosen)
    acts.pay(ref, act, scope, "")
    acts.announce(ref, act)
