"""What one act would cost and achieve. Each figure is worked out only when it is asked for."""

from collections.abc import Iterable
from functools import cached_property

from ..actions import acts, budget
from ..base.text import show, tidy
from ..combat import attacks
from ..effects import uses
from ..instructions import forced_rolls
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state.fight import Act
from ..state.questions import Odds, Offer
from . import doubts


class Prospect:
    """It holds only while the fight stays as it is."""

    def __init__(self, proposal: acts.Proposal, paid: bool = False, free: bool = False) -> None:
        self.act, self.scope, self.reason = proposal
        self.rule = self.scope.ref.rule(self.act)
        self._known_cost: dict[str, float] | None = None
        self.paid = paid  # It is declared, or under way.
        self.free = free  # It is asked for as a free action.

    @property
    def _full_cost(self) -> dict[str, float]:
        if self._known_cost is None:
            self._known_cost = budget.cost(self.scope, self.rule, self.act)
        return self._known_cost

    @cached_property
    def _gift(self) -> dict[str, float]:
        """What the feature that makes it free takes for that."""
        ref = self.scope.ref
        gift = budget.gift(ref, ref.who(self.act.who), self.rule) if self.free else None
        return uses.price(*gift) if gift else {}

    @property
    def cost(self) -> dict[str, float]:
        """What is still to pay, by pool."""
        if self.paid or not self.free:
            return {} if self.paid else self._full_cost
        return summed([self._full_cost, self._gift])

    @property
    def price(self) -> str:
        """Its cost in the game's own words, paid or not."""
        ref, rule = self.scope.ref, self.rule
        if not (rule.spec.spends or self.free):
            return acts.price(ref, rule, self.act, self._full_cost)
        cost = {id: n for id, n in self._full_cost.items() if id not in rule.charges}
        words = [acts.price(ref, rule, self.act, cost)]
        own = rule.source.uses if rule.source else []
        for id in rule.charges:
            if (n := self._full_cost.get(id)) and id not in own[1:]:
                what = f"use{'s' * (n != 1)}" if id in own else ref.rules.pool_name(id)
                words.append(f"{show(n)} {what}")
        words += [f"{show(n)} {ref.rules.pool_name(id)}" for id, n in self._gift.items()]
        return ", ".join(words[1:] if words[0] == "free" and words[1:] else words)

    @cached_property
    def odds(self) -> list[Odds]:
        ref = self.scope.ref
        return (attacks.odds if self.rule.spec.attack else forced_rolls.odds)(ref, self.act)

    def odds_against(self, id: str) -> list[Odds]:
        """Without the rolls against others, whom an area may take in."""
        return [one for one in self.odds if one.target in (id, "")]

    @property
    def harm(self) -> float | None:
        """The mean harm to all its targets if nobody reacts. None: no attack, or not known."""
        return harm_of(self.odds)

    @cached_property
    def doubts(self) -> list[str]:
        """What its figures leave out or assume."""
        found = list(dict.fromkeys(doubt for one in self.odds for doubt in one.doubts))
        if self.odds:
            found += doubts.before_the_roll(self.scope, self.act)
        if self.harm is not None and self.rule.spec.attack:
            found += doubts.other_harm(self.scope, self.rule)
        return found + doubts.later_saves(self.scope, self.rule) + doubts.manual(self.scope)


def summed(costs: Iterable[dict[str, float]]) -> dict[str, float]:
    total: dict[str, float] = {}
    for pool, amount in (entry for cost in costs for entry in cost.items()):
        total[pool] = tidy(total.get(pool, 0) + amount)
    return total


def harm_of(odds: list[Odds]) -> float | None:
    """The sum for these rolls, unless that of one is not known."""
    rolls = [one for one in odds if not one.instead and (one.chance, one.harm) != (None, None)]
    known = [one.harm for one in rolls if one.harm is not None]
    return sum(known) if known and len(known) == len(rolls) else None


def of(ref: Referee, act: Act, paid: bool = False) -> Prospect:
    """For an act that the engine has made already: one that is declared, or under way."""
    return Prospect(acts.Proposal(act, Scope.of(ref, act), ""), paid)


def offered(ref: Referee, offer: Offer) -> Prospect:
    """For an offer, with its usual choices."""
    one = of(ref, offer.act)
    one._known_cost = offer.cost
    return one
