"""What an expression can see while it is worked out."""

from __future__ import annotations

from typing import Any

import msgspec

from ..base.text import show
from ..formulas.sight import Aside
from ..schema.ruleset import Formula
from ..state.fight import Act, Combatant, Effect, Weapon
from .referee import Referee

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
        if trigger is None and act.trigger:
            trigger = ref.act(act.trigger)
        if trigger is None and act.answering:
            trigger = Act("", act.answering[0], target=act.answering[1])
        return cls(ref, me, ref.find(act.target), act, trigger, weapon)

    def holding(self, weapon: Weapon | None) -> Scope:
        return Scope(
            self.ref, self.me, self.target, self.act, self.trigger, weapon, self.effect, self.aside
        )

    def about(self, me: Combatant | None) -> Scope:
        """The same, with someone else as `me`."""
        return Scope(
            self.ref, me, self.target, self.act, self.trigger, self.weapon, self.effect, self.aside
        )

    def fact(self, id: str) -> Any:
        return fact_of(self.ref, self.me, self.target, id, self.act)

    def value(self, formula: Formula) -> Any:
        """The same as calling the scope, which takes twice as long."""
        return self.ref.rules.formulas[formula](self) if isinstance(formula, str) else formula

    __call__ = value

    def fill(self, template: str) -> str:
        """Text with each {expression} worked out."""
        if "{" not in template:
            return template
        words = []
        for index, piece in enumerate(self.ref.rules.formulas.pieces(template)):
            if index % 2:
                value = self.value(piece)
                piece = value.name if isinstance(value, Combatant) else show(value)
            words.append(piece)
        return "".join(words)


def fact_of(
    ref: Referee, who: Combatant | None, other: Combatant | None, id: str, act: Act | None
) -> Any:
    """A fact such as range: as given with `act`, as remembered for the pair, or by the map."""
    if act is not None and id in act.values and who and act.who == who.id:
        return act.values[id]
    file = ref.rules.file
    fact, rule = file.facts[id], file.map
    if who and other:
        far, route = id == rule.distance, None
        known = ref.fight.pairs and ref.fight.pairs.get(f"{who.id}>{other.id}")
        if act and (act.route or ref.declares) and (far or (known and id in known)):
            route = ref.planned(who, act)
            if far and route and other.id in route.gaps:
                return route.gaps[other.id]
        if known and id in known:
            leaves = route and route.path and route.path[-1][0] != who.hex
            if not (leaves and fact.mapped):
                return known[id]
        if fact.mapped and ref.field and who.hex and other.hex:
            return Scope(ref, who, other, act).value(fact.mapped)
        if far and who.side != other.side and (who.run_by == "app" or other.run_by == "app"):
            return rule.apart * rule.scale
    if fact.type == "number" and isinstance(fact.default, str):
        return Scope(ref, who, other).value(fact.default)
    return fact.default
