"""Whether a trigger, modifier, reroll or free action applies and can be paid for, and paying."""

import msgspec

from ..base.text import show
from ..formulas.sight import Aside
from ..runtime import steps
from ..runtime.payloads import Context
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.traits import Rule
from ..state.fight import Act, Combatant, Step
from . import nearness, pools
from .traits import Borne


def seen_by(scope: Scope, one: Borne[object]) -> Scope:
    """`scope`, with the rule's holder and the effect that brings it."""
    s, aside = scope, Aside(one.holder, scope.aside.rolled, scope.aside.roll)
    return Scope(s.ref, s.me, s.target, s.act, s.trigger, s.weapon, one.effect or s.effect, aside)


def is_of(ref: Referee, rule: Rule, act: Act | None, of: str) -> bool:
    """Whether the event's subject, or else its action, is one that the rule is for."""
    if not rule.of or of in rule.of:
        return True
    return not of and act is not None and not ref.tags(act).isdisjoint(rule.of)


def applies(
    scope: Scope, one: Borne[Rule], subject: Combatant, aim: Combatant | None, of: str = ""
) -> bool | None:
    """To what `subject` is doing to `aim`. None where all hangs on a distance that is not known."""
    rule, ref, act = one.rule, scope.ref, scope.act
    if rule.by == "me":
        if one.holder is not subject:
            return False
        if one.source.weapon and (scope.weapon or {}).get("name") != one.source.weapon:
            return False
    elif not nearness.related(subject, rule.by, one.holder, aim):
        return False
    if rule.of and not is_of(ref, rule, act, of):
        return False
    if rule.when is not True and not scope.value(rule.when):
        return False
    if (rule.spends or rule.limit) and times_left(scope, one) < 1:
        return False
    if rule.within is None and rule.beyond is None:
        return True
    # A rule about its holder's own doings measures to the target.
    other = aim if subject is one.holder and rule.by == "me" else subject
    if other is None:
        return False
    if rule.beyond is not None:
        near = nearness.within(ref, one.holder, other, scope.value(rule.beyond), act)
        if near is not False:
            return None if near is None else False
    return rule.within is None or nearness.within(
        ref, one.holder, other, scope.value(rule.within), act
    )


def reach(scope: Scope, rule: Rule) -> str:
    """'within 3', or 'beyond 3'."""
    word, hexes = ("beyond", rule.beyond) if rule.within is None else ("within", rule.within)
    return f"{word} {show(scope.value(hexes or 0))}"


def price(scope: Scope, one: Borne[Rule]) -> dict[str, float]:
    formulas = one.source.price(one.rule.spends)
    return {pool: amount for pool, formula in formulas.items() if (amount := scope.value(formula))}


def _key(scope: Scope, one: Borne[Rule]) -> str:
    target = f":{scope.target.id}" if one.rule.each and scope.target else ""
    return f"use:{one.rule.shares or one.place}{target}"


def times_left(scope: Scope, one: Borne[Rule]) -> float:
    ref, who, key = scope.ref, one.holder, _key(scope, one)
    left = [pools.left(ref, who, id) // n for id, n in price(scope, one).items() if n > 0]
    left += [
        scope.value(n) - pools.ledger(ref, who, s).get(key, 0) for s, n in one.rule.limit.items()
    ]
    return min(left, default=float("inf"))


def pay(scope: Scope, one: Borne[Rule]) -> str:
    """Gives what is left afterwards, in words for the log."""
    ref, who, told = scope.ref, one.holder, []
    for id, amount in price(scope, one).items():
        pools.spend(ref, who, id, amount)
        name = "" if id == one.source.id else f"{ref.rules.pool_name(id)}: "
        told.append(f"{name}{show(pools.left(ref, who, id))} left")
    for span in one.rule.limit:
        pools.record(ref, who, span, _key(scope, one))
    return f" ({', '.join(told)})" if told else ""


def doing(scope: Scope, one: Borne[Rule], cause: list[str] | None = None) -> list[Step]:
    """The steps of its `do`, in which `me` is its holder."""
    other = scope.target if scope.me is one.holder else scope.me
    context = Context(on=other.id if other else "")
    if scope.effect:
        context["effect"] = msgspec.to_builtins(scope.effect)
    if cause:
        context["cause"] = cause
    act = scope.act.id if scope.act else 0
    if not scope.ref.present(one.holder):  # Its steps would be dropped with it.
        context["me"] = one.holder.id
    who = "" if "me" in context else one.holder.id
    return steps.instructions(one.rule.do, one.place, who, act, **context)


def spend(scope: Scope, one: Borne[Rule]) -> list[Step]:
    """Pay for a rule that has had its effect, and give the steps that follow."""
    if left := pay(scope, one):
        scope.ref.log(f"{one.holder.name} uses {one.name}{left}.", "effect")
    return doing(scope, one)
