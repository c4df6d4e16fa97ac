"""An action joined to its type, limits and windows."""

import msgspec

from ..base.model import Formula
from ..schema.actions import Action, ActionType, Limit
from ..schema.traits import Trigger
from .kits import Source, Sourced

_NOWHERE = Source("", "")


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
    _counting: dict[tuple[str, str, bool], list[tuple[str, Limit]]] = {}
    _bearing: dict[tuple[str, str, bool], list[tuple[str, Limit]]] = {}

    def limits_as(self, role: str, window: str, by_weapon: bool) -> list[tuple[str, Limit]]:
        """Those that can bear on it when it is taken so, each with the key that counts its uses."""
        if (found := self._bearing.get(terms := (role, window, by_weapon))) is None:
            tags = self.tags | {role, window}
            found = self._bearing[terms] = [
                (f"limit:{key}", limit)
                for key, limit in self.limits
                if limit.per_weapon == by_weapon
                and not tags.isdisjoint(limit.of)
                and tags.isdisjoint(limit.unless)
            ]
        return found

    def counting(self, role: str, window: str, by_weapon: bool) -> list[tuple[str, Limit]]:
        """The same without the bans."""
        if (found := self._counting.get(terms := (role, window, by_weapon))) is None:
            found = [one for one in self.limits_as(*terms) if one[1].most is not None]
            self._counting[terms] = found
        return found

    @property
    def on_turn(self) -> bool:
        return self.spec.on_turn and self.type.role != "reaction"

    @property
    def charges(self) -> dict[str, Formula]:
        """What it takes from uses and counters, in whatever role it is taken."""
        return (self.source or _NOWHERE).price(self.spec.spends)
