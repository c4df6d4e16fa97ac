"""An action joined to its type, limits and windows."""

import msgspec

from ..base.model import Formula
from ..schema.actions import Action, ActionType, Limit
from ..schema.traits import Trigger
from .kits import Source, Sourced

_NOWHERE = Source("", "")
_UNPAID = ("free", "part")
Limits = list[tuple[str, Limit]]  # Each with the key that counts its uses.


class Terms(msgspec.Struct, frozen=True):
    """What bears on an action when it is taken in one role and window."""

    tags: frozenset[str]
    counted_as: list[str]
    prices: dict[str, Formula]
    limits: Limits
    weapon_limits: Limits
    counts: Limits  # The same two without the bans.
    weapon_counts: Limits


class ActionRule(msgspec.Struct):
    id: str
    name: str
    spec: Action
    type: ActionType
    tags: frozenset[str]
    cost: dict[str, Formula]
    limits: list[tuple[str, Limit]]
    windows: list[str]
    common: bool = False  # The ruleset's, as against a combatant's or a feature's.
    source: Source | None = None  # The feature that brings it.
    offers: Sourced[Trigger] | None = None  # It is no action, but the offer of this trigger.
    terms: dict[tuple[str, str], Terms] = {}  # By role and window, as each is first met.

    def limits_as(self, role: str, window: str, by_weapon: bool) -> Limits:
        """Those that can bear on it when it is taken so."""
        tags = self.tags | {role, window}
        return [
            (f"limit:{key}", limit)
            for key, limit in self.limits
            if limit.per_weapon == by_weapon
            and not tags.isdisjoint(limit.of)
            and tags.isdisjoint(limit.unless)
        ]

    def counting(self, role: str, window: str, by_weapon: bool) -> Limits:
        """The same without the bans."""
        return [one for one in self.limits_as(role, window, by_weapon) if one[1].most is not None]

    def taken_as(self, role: str, window: str, cost: dict[str, Formula] | None) -> Terms:
        """`cost` is the window's, if it has one."""
        unpaid = role in _UNPAID and self.type.role != role
        prices = {} if unpaid else self.cost if cost is None else cost
        found = self.terms[role, window] = Terms(
            self.tags | {role, window},
            sorted(self.tags | {role}),
            prices | self.charges if self.spec.spends else prices,
            self.limits_as(role, window, False),
            self.limits_as(role, window, True),
            self.counting(role, window, False),
            self.counting(role, window, True),
        )
        return found

    @property
    def on_turn(self) -> bool:
        return self.spec.on_turn and self.type.role != "reaction"

    @property
    def charges(self) -> dict[str, Formula]:
        """What it takes from uses and counters, in whatever role it is taken."""
        return (self.source or _NOWHERE).price(self.spec.spends)
