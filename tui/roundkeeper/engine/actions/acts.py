"""An action from start to finish: announced and paid for, answered, checked again, resolved."""

from typing import NamedTuple

from msgspec.structs import replace

from ..base import bounds
from ..base.errors import Mistake, RuleError
from ..base.text import clean, pick, show, whole
from ..combat import attacks
from ..effects import lasting, pools, uses
from ..maps import walking
from ..ruleset.rules import ActionRule
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.registry import step
from ..runtime.scope import Scope
from ..schema.ruleset import Instruction
from ..state.commands import Part
from ..state.fight import Act, Attacked, Combatant, Effect, Step
from . import aiming, budget, parts


class Proposal(NamedTuple):
    """An act as it would be, before anything is paid. Commands and previews both start from one."""

    act: Act
    scope: Scope
    why: str  # Why the rules refuse it, if they do.


def granted(ref: Referee, who: Combatant) -> tuple[Effect, list[str]] | None:
    """An extra action that `who` has earned and must take next."""
    for effect in who.effects:
        condition = ref.rules.conditions.get(effect.name)
        if condition and condition.grants:
            return effect, condition.grants
    return None


def role_for(ref: Referee, who: Combatant, rule: ActionRule, free: bool) -> tuple[str, str]:
    """The role in which `who` would take an action on its own turn, or why it cannot."""
    role, why = rule.type.role, ""
    if not rule.on_turn:
        why = "only as a reaction"
    elif free and role != "free":
        role = "free"
        if rule.id not in who.free_actions and not budget.freeing(ref, who, rule):
            why = f"{who.name} has no free {rule.name}"
    elif role == "action" and (grant := granted(ref, who)):
        if rule.tags.isdisjoint(grant[1]):
            name = ref.rules.condition_name(grant[0].name)
            why = f"a {' or '.join(grant[1])} is next ({name})"
        else:
            role = "free"
    return role, why


def consider(ref: Referee, who: Combatant, part: Part) -> Proposal:
    """The act that `part` would be on `who`'s own turn."""
    # In a simulation, nothing happens between an opponent's weighing a part and its doing it.
    if ref.unattended and ref.considered and ref.considered[0] is part:
        known: Proposal = ref.considered[1]
        return known
    rule = parts.rule_for(ref, who, part.action)
    role, why = role_for(ref, who, rule, part.free)
    act, scope = parts.build(ref, who, rule, part, role)
    found = Proposal(act, scope, why or parts.reason(scope, rule, act))
    ref.considered = part, found
    return found


def free_now(ref: Referee, who: Combatant) -> list[str]:
    """The actions that `who` may take free, always or by a feature or condition."""
    known = ref.rules.actions_of(who)
    found = [id for id in who.free_actions if id in known]
    if (who.features and ref.rules.loadout(who).frees) or ref.rules.lenient:
        paid = [rule for rule in known.values() if rule.on_turn and rule.type.role == "action"]
        found += [
            rule.id for rule in paid if rule.id not in found and budget.freeing(ref, who, rule)
        ]
    return found


def price(ref: Referee, rule: ActionRule, act: Act, cost: dict[str, float]) -> str:
    """A cost in the game's own words: 'quick', or '3 AP'."""
    if act.role == "free" and rule.type.role != "free":
        return "free"
    if rule.type.name and not (act.window and ref.rules.file.windows[act.window].cost is not None):
        # An action whose price depends on its choices is named for what it comes to.
        kinds = ref.rules.file.types.values() if rule.spec.cost and rule.type.cost else ()
        fits = (kind.name for kind in (rule.type, *kinds) if kind.name and kind.cost == cost)
        return next(fits, rule.type.name)
    return ", ".join(f"{show(n)} {ref.rules.pool_name(pool)}" for pool, n in cost.items()) or "free"


def refusal(ref: Referee, act: Act, why: str) -> str:
    return f"{ref.name(act.who)} cannot {ref.label(act)}: {why}"


def pay(ref: Referee, act: Act, scope: Scope, why: str, free: bool = False) -> None:
    """Pay for an act, unless the rules refuse it for `why` and the GM is not forcing it."""
    who, rule = ref.who(act.who), ref.rule(act)
    if why:
        ref.refuse(refusal(ref, act, why))
        act.forced = True
    gift = budget.gift(ref, who, rule) if free else None
    budget.pay(scope, rule, act)
    if gift:
        ref.push(*uses.spend(*gift))
    if (
        act.role == "free"
        and not free
        and rule.type.role != "free"
        and (grant := granted(ref, who))
    ):
        lasting.clear(ref, who, grant[0].name)
    parts.remember_facts(ref, act)


def announce(ref: Referee, act: Act) -> None:
    rule, fight = ref.rule(act), ref.fight
    if len(fight.acts) >= bounds.CHAIN:
        fix = "Nothing has changed; mend that rule."
        raise RuleError(f"actions.{rule.id} keeps setting itself off. {fix}")
    act.id = max([other.id for other in fight.acts]) + 1 if fight.acts else 1
    fight.acts.append(act)
    if not ref.unattended:
        role = "" if act.role in ("action", "part") else f" ({ref.rules.word(act.role)})"
        said = f"{ref.name(act.who)}{role}: {parts.describe(ref, act)}."
        ref.log(said, "react" if act.window else "act")
        if rule.spec.attack:
            ref.drop_spare_faces()
            _remember(ref, rule, act)
    spec, window = rule.spec, ref.rules.file.windows.get(act.window)
    ref.push(
        *(aiming.stretching(ref, rule, act) if spec.place else ()),
        *(walking.walk(act) if spec.moves and spec.moves.at == "announce" else ()),
        *steps.of_act([*window.do, *spec.on_announce] if window else spec.on_announce, act),
        *steps.event(ref, "announced", act.who, act.target, act.id, act.who),
        Step(_resolve.name, act.who, "", act.id),
        Step(_finish.name, "", "", act.id),
    )


def _remember(ref: Referee, rule: ActionRule, act: Act) -> None:
    if act.window or act.role == "part" or not rule.on_turn:
        return
    scope, known = Scope.of(ref, act), ref.fight.attacked
    chosen = {
        id: act.values[id]
        for id, one in rule.spec.parameters.items()
        if id in act.values and act.values[id] != parts.default(scope, one)
    }
    number = max((one.number for one in known.values()), default=0) + 1
    known[act.who] = Attacked(rule.id, number, act.targets[:], act.weapons[:], chosen)


@step("action.resolve")
def _resolve(ref: Referee, at: Step) -> None:
    act, who = ref.act_of(at), ref.who(at.who)
    rule = ref.rule(act)
    moves, hampered = rule.spec.moves, who.effects or who.features or ref.rules.limiting
    if hampered and not act.forced and (why := lasting.barred(ref, who, ref.tags(act))):
        ref.log(f"{who.name}'s {rule.name} goes no further: {why}.")
        act.status = "cancelled"
        return
    ref.push(
        *(walking.walk(act) if moves and moves.at == "resolve" else ()),
        *(attacks.opening_steps(ref, act) if rule.spec.attack else ()),
        *steps.of_act(_for_all_named(rule, act), act),
        *steps.event(ref, "done", act.who, act.target, act.id),
        *([walking.walked(act.who, act=act.id)] if moves and _minded(ref, who) else ()),
    )


def _minded(ref: Referee, who: Combatant) -> bool:
    """Whether any rule can care that `who` has moved."""
    return (
        bool(ref.fight.twists)
        or bool(who.features)
        or ref.upkept
        or steps.minded(ref, "moved", "arrived")
    )


def _for_all_named(rule: ActionRule, act: Act) -> list[Instruction]:
    """Where the GM forces a second target on an action for one, it is done to each."""
    if not (act.forced and act.targets[1:] and rule.spec.targets == 1 and not rule.spec.area):
        return rule.spec.do
    return [replace(do, each=True) if do.to == "target" else do for do in rule.spec.do]


@step("action.finish")
def _finish(ref: Referee, at: Step) -> None:
    act = ref.act_of(at)
    under_way = ref.fight.acts
    if under_way[-1] is act:
        under_way.pop()
    else:
        under_way[:] = [other for other in under_way if other is not act]
    if not under_way:
        ref.fight.chain.clear()
    if ref.fight.faces and "attack" in ref.tags(act):
        ref.drop_spare_faces()
    if act.window and (trigger := ref.act(act.trigger)):
        trigger.answers.append(ref.label(act))


def automated(rule: ActionRule) -> bool:
    """Whether the app does anything for an action beyond taking its cost."""
    spec = rule.spec
    return bool(spec.attack or spec.do or spec.on_announce or spec.on_declare)


def improvise(ref: Referee, who: Combatant, text: str, cost: dict[str, float]) -> None:
    text = clean(text, "the action")
    if not text:
        raise Mistake("say what is done")
    if why := lasting.barred(ref, who, frozenset(["action"])):
        ref.refuse(f"{who.name} cannot act: {why}")
    prices = []
    for word, amount in cost.items():
        pool = pick("pool", word, ref.rules.pools_of(who))
        if why := budget.shortfall(Scope(ref, who), who, pool, whole(amount, word)):
            ref.refuse(f"{who.name} cannot do that: {why}")
        pools.spend(ref, who, pool, amount)
        prices.append(f"{show(amount)} {ref.rules.pool_name(pool)}")
    pools.record(ref, who, "turn", "action")
    ref.log(f"{who.name}: {text}" + (f" ({', '.join(prices)})" if prices else ""), "act")


def usual_costs(ref: Referee, who: Combatant) -> dict[str, dict[str, float]]:
    """The costs that an improvised action might have, by their names in the game."""
    file, scope = ref.rules.file, Scope(ref, who)
    found: dict[str, dict[str, float]] = {}
    for kind in file.types.values():
        cost = {pool: scope(formula) for pool, formula in kind.cost.items()}
        if (
            kind.name
            and kind.role == "action"
            and any(cost.values())
            and cost not in found.values()
        ):
            found[kind.name] = cost
    for pool in () if found else file.pools:
        found |= {f"{n} {ref.rules.pool_name(pool)}": {pool: n} for n in range(1, 6)}
    return found
