"""What an expression can see while it is worked out."""

from __future__ import annotations

from typing import Any

import msgspec

from ..base.text import show
from ..formulas.sight import Aside
from ..schema.ruleset import Formula
from ..state.fight import Act, Combatant, Effect, Weapon
from .referee import Referee

FAILURES = (ArithmeticError, TypeError, ValueError, AttributeError, LookupError, RecursionError)

_NOTHING_ASIDE = Aside()


class Scope(msgspec.Struct, eq=False):
    ref: Referee
    me: Combatant | None
    target: Combatant | None = None
    act: Act | None = None
    trigger: Act | None = None
    weapon: Weapon | None = None
    effect: Effect | None = None
    aside: Aside = _NOTHING_ASIDE

    @classmethod
    def of(cls, ref: Referee, act: Act, trigger: Act | None = None) -> Scope:
        """An act as its actor sees it, with its current target and weapon."""
        me = ref.find(act.who)
        weapon = me.weapon(act.weapon or act.weapons[0]) if me and act.weapons else None
        trigger = trigger or (ref.act(act.trigger) if act.trigger else None)
        if trigger is None and act.answering:
            trigger = Act("", act.answering[0], target=act.answering[1])
        return cls(ref, me, ref.find(act.target), act, trigger, weapon)

    def holding(self, weapon: Weapon | None) -> Scope:
        return Scope(
            self.ref, self.me, self.target, self.act, self.trigger, weapon, self.effect, self.aside
        )

    def about(self, me: Combatant | None) -> Scope:
        """The same, with someone else as `me`."""
        seen = self.holding(self.weapon)
        seen.me = me
        return seen

    def fact(self, id: str) -> Any:
        act, me = self.act, self.me
        if act is not None and id in act.values and me and act.who == me.id:
            return act.values[id]  # As `fact_of` would, only sooner.
        return fact_of(self.ref, me, self.target, id, act)

    def __call__(self, formula: Formula) -> Any:
        if not isinstance(formula, str):
            return formula
        try:
            return self.ref.rules.formulas[formula](self)
        except FAILURES as error:
            raise self.ref.rules.formulas.failure(formula, error) from None

    def fill(self, template: str) -> str:
        """Text with each {expression} worked out."""
        if "{" not in template:
            return template
        words = []
        for index, piece in enumerate(self.ref.rules.formulas.pieces(template)):
            if index % 2:
                value = self(piece)
                piece = value.name if isinstance(value, Combatant) else show(value)
            words.append(piece)
        return "".join(words)


def fact_of(
    ref: Referee, who: Combatant | None, other: Combatant | None, id: str, act: Act | None
) -> Any:
    """A fact such as range: as given with `act`, as remembered for the pair, or by the map."""
    if act is not None and id in act.values and who and act.who == who.id:
        return act.values[id]
    fact, rule = ref.rules.file.facts[id], ref.rules.file.map
    if who and other:
        plans = act and (fact.mapped or id == rule.distance) and (act.route or ref.declares)
        route = ref.planned(who, act) if plans else None
        if route and id == rule.distance and other.id in route.gaps:
            return route.gaps[other.id]
        known = ref.fight.pairs and ref.fight.pairs.get(f"{who.id}>{other.id}")
        if known and id in known:
            leaves = route and route.path and route.path[-1][0] != who.hex
            if not (leaves and fact.mapped):
                return known[id]
        if fact.mapped and ref.field and who.hex and other.hex:
            return Scope(ref, who, other, act)(fact.mapped)
        if id == rule.distance and who.side != other.side and "app" in (who.run_by, other.run_by):
            return rule.apart * rule.scale
    worked_out = fact.type == "number" and isinstance(fact.default, str)
    return Scope(ref, who, other)(fact.default) if worked_out else fact.default
