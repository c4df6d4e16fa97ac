"""Features and conditions made ready for play: their rules, sorted by the hook or event of each."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

import msgspec

from ..base.model import Formula
from ..base.text import title
from ..schema.actions import Pool
from ..schema.features import Feature, Support
from ..schema.traits import Aura, Ban, Change, Modifier, Reroll, Rule, Spends, Traits, Trigger

T = TypeVar("T", covariant=True)
_RULES = (*Traits.__struct_fields__, "actions", "parameters", "hides")


class Source(msgspec.Struct, frozen=True):
    """The feature, condition or ruleset that some rules come from."""

    id: str
    name: str
    feature: Feature | None = None
    weapon: str = ""  # What a feature is fitted to.

    @property
    def uses(self) -> list[str]:
        """The pools that hold its uses, one a span. The first has the feature's own id."""
        spans = list(self.feature.uses) if self.feature else []
        return [f"{self.id}-{span}" if place else self.id for place, span in enumerate(spans)]

    @property
    def tags(self) -> list[str]:
        """Those that its actions have for being its."""
        return [f"from-{tag}" for tag in self.feature.tags] if self.feature else []

    def price(self, spends: Spends) -> dict[str, Formula]:
        return dict.fromkeys(self.uses, 1) if spends is True else spends or {}

    def pools(self) -> dict[str, Pool]:
        """Its uses and counters, which play treats as pools."""
        found: dict[str, Pool] = {}
        if self.feature:
            spent = "no uses left"
            for id, (span, size) in zip(self.uses, self.feature.uses.items(), strict=True):
                name = self.name if id == self.id else f"{self.name} ({title(span).lower()})"
                found[id] = Pool(name, size, per=span, short=spent, starts=size)
            for id, one in self.feature.counters.items():
                starts = one.size if one.starts is None else one.starts
                name = one.name or title(id)
                found[id] = Pool(name, one.size, per=one.per, shown=one.shown, starts=starts)
        return found


class Sourced(NamedTuple, Generic[T]):
    rule: T
    source: Source
    place: str  # In its file. It also names the rule in ledgers.


def support(feature: Feature) -> Support:
    has_rules = any(getattr(feature, key) for key in _RULES)
    return feature.support or ("automatic" if has_rules else "manual")


class Kit:
    """The rules that one condition brings, or all of one combatant's features."""

    def __init__(self) -> None:
        self.triggers: dict[str, list[Sourced[Trigger]]] = {}
        self.modifiers: dict[str, list[Sourced[Modifier]]] = {}
        self.rerolls: dict[str, list[Sourced[Reroll]]] = {}
        self.frees: list[Sourced[Rule]] = []
        self.changes: list[Sourced[Change]] = []
        self.auras: list[Sourced[Aura]] = []
        self.bars: list[Sourced[Traits]] = []
        self.forbids: list[Sourced[Ban]] = []
        self.waives: dict[str, list[Sourced[None]]] = {}
        self.immune: dict[str, list[Sourced[None]]] = {}
        self.keys: set[str] = set()  # Every event, hook and id that something above is under.
        self.outward: set[str] = set()  # The events and hooks at which it minds what others do.

    def add(self, traits: Traits, source: Source, place: str) -> None:
        def each(key: str, rules: Iterable[T]) -> list[Sourced[T]]:
            return [Sourced(one, source, f"{place}.{key}[{n}]") for n, one in enumerate(rules, 1)]

        for trigger in each("triggers", traits.triggers):
            self.add_trigger(trigger)
        for modifier in each("modifiers", traits.modifiers):
            self.add_modifier(modifier)
        for reroll in each("rerolls", traits.rerolls):
            self._file(self.rerolls, reroll.rule.rolls, reroll, reroll.rule)
        self.frees += each("frees", traits.frees)
        self.changes += each("changes", traits.changes)
        self.auras += each("auras", traits.auras)
        self.forbids += each("forbids", traits.forbids)
        self.bars += [Sourced(traits, source, place)] if traits.bars and source.feature else []
        for index, ids in ((self.waives, traits.waives), (self.immune, traits.immune)):
            self.keys.update(ids)
            for id in ids:
                index.setdefault(id, []).append(Sourced(None, source, place))

    def add_trigger(self, one: Sourced[Trigger]) -> None:
        self._file(self.triggers, [one.rule.on], one, one.rule)

    def add_modifier(self, one: Sourced[Modifier]) -> None:
        self._file(self.modifiers, one.rule.rolls, one, one.rule)

    def _file(
        self, index: dict[str, list[Sourced[T]]], keys: list[str], one: Sourced[T], rule: Rule
    ) -> None:
        for key in keys:
            index.setdefault(key, []).append(one)
        self.keys.update(keys)
        self.outward.update(keys if rule.by != "me" else ())

    @property
    def hooks(self) -> set[str]:
        return {*self.modifiers, *self.rerolls}
