"""What an expression can see while it is worked out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..base.text import show
from ..schema.ruleset import Formula
from ..state.fight import Act, Combatant, Effect, Weapon

if TYPE_CHECKING:
    from .referee import Referee

_FAILURES = (ArithmeticError, TypeError, ValueError, AttributeError, LookupError, RecursionError)


class Scope:
    __slots__ = ("act", "effect", "me", "ref", "target", "trigger", "weapon")

    def __init__(
        self,
        ref: Referee,
        me: Combatant | None,
        target: Combatant | None = None,
        act: Act | None = None,
        trigger: Act | None = None,
        weapon: Weapon | None = None,
        effect: Effect | None = None,
    ) -> None:
        self.ref = ref
        self.me = me
        self.target = target
        self.act = act
        self.trigger = trigger
        self.weapon = weapon
        self.effect = effect

    @classmethod
    def of(cls, ref: Referee, act: Act, trigger: Act | None = None) -> Scope:
        """An act as its actor sees it, with its current target and first weapon."""
        me = ref.find(act.who)
        weapon = me.weapon(act.weapons[0]) if me and act.weapons else None
        trigger = trigger or ref.act(act.trigger)
        if trigger is None and act.answering:
            trigger = Act("", act.answering[0], target=act.answering[1])
        return cls(ref, me, ref.find(act.target), act, trigger, weapon)

    def holding(self, weapon: Weapon | None) -> Scope:
        return Scope(self.ref, self.me, self.target, self.act, self.trigger, weapon, self.effect)

    def __call__(self, formula: Formula) -> Any:
        if not isinstance(formula, str):
            return formula
        try:
            return self.ref.rules.formulas[formula](self)
        except _FAILURES as error:
            raise self.ref.rules.formulas.failure(formula, error) from None

    def fill(self, template: str) -> str:
        """Text with each {expression} worked out."""
        if "{" not in template:
            return template
        words = []
        for index, piece in enumerate(self.ref.rules.formulas.pieces(template)):
            value = self(piece) if index % 2 else piece
            words.append(value.name if isinstance(value, Combatant) else show(value))
        return "".join(words)
