"""All that one combatant's features give it. Combatants with the same features share one."""

from collections.abc import Callable

import msgspec

from ..base.text import numbered, slug, title
from ..schema.actions import Action, Parameter, Pool
from ..schema.features import Feature
from ..schema.traits import Modifier, Rule, Trigger
from ..state.fight import Held
from .action_rules import ActionRule
from .kits import Kit, Source, Sourced

_GONE = "The ruleset no longer has this feature, so the app does nothing about it."


def source_of(held: Held, catalogue: dict[str, Feature]) -> Source:
    feature = held.own or catalogue.get(held.id) or Feature(about=_GONE)
    return Source(held.id, feature.name or title(held.id), feature, held.weapon)


def costs_something(rule: Rule) -> bool:
    return bool(rule.spends or rule.limit)


def starts_on(optional: Modifier) -> bool:
    return not (costs_something(optional) or optional.do)


class Loadout(Kit):
    def __init__(
        self,
        features: list[Held],
        catalogue: dict[str, Feature],
        join: Callable[[str, Action], ActionRule],
    ) -> None:
        super().__init__()
        self.key = msgspec.json.encode(features)
        self.sources = [source_of(held, catalogue) for held in features]
        self.lost = {held.id for held in features if held.lost}
        self.borrows = any(held.lent for held in features)
        self.kept = {one.id: one for one in self.sources if one.id not in self.lost}
        self.actions: dict[str, ActionRule] = {}
        self.pools: dict[str, Pool] = {}
        self.conditions: frozenset[str] = frozenset()  # The catalogue's, that its rules name.
        self.offers: dict[str, list[ActionRule]] = {}  # By event: triggers that can be offered.
        self._toggled: dict[int, tuple[ActionRule, ActionRule]] = {}
        for source in self.sources:
            assert source.feature
            self.pools |= source.pools()
            # A lost feature's actions keep their place, and say why they cannot be taken.
            for id, action in source.feature.actions.items():
                tagged = msgspec.structs.replace(action, tags=[*action.tags, *source.tags])
                self.actions[id] = msgspec.structs.replace(join(id, tagged), source=source)
            if source.id not in self.lost:
                self.add(source.feature, source, f"features.{source.id}")
        by_place = {one.place: one for listed in self.modifiers.values() for one in listed}
        self.toggles = [one for one in by_place.values() if one.rule.optional]
        kept = [one.feature for one in self.sources if one.feature and one.id not in self.lost]
        self.parameters = {id: p for one in kept for id, p in one.parameters.items()}
        self.tags = {tag for one in kept for tag in one.tags}
        self.hides = {id for one in kept for id in one.hides}
        self.gives = [one.gives for one in kept if one.gives]
        for event, triggers in self.triggers.items():
            for one in triggers:
                if one.rule.optional or (one.rule.within, one.rule.beyond) != (None, None):
                    self.offers.setdefault(event, []).append(self._offer(one, join))

    def _offer(
        self, one: Sourced[Trigger], join: Callable[[str, Action], ActionRule]
    ) -> ActionRule:
        """A trigger has a name and a prompt level among the reactions."""
        trigger, source = one.rule, one.source
        name = numbered(trigger.name or source.name, (id.replace("-", " ") for id in self.actions))
        free = trigger.optional and not costs_something(trigger)
        action = Action(
            name,
            about=source.feature.about if source.feature else "",
            on_turn=False,
            spends=trigger.spends,
            prompt=trigger.prompt or ("always" if free else "ask"),
            do=trigger.do,
        )
        rule = msgspec.structs.replace(join(slug(name), action), source=source, offers=one)
        self.actions[rule.id] = rule
        return rule

    def toggled(self, rule: ActionRule) -> ActionRule:
        """`rule` with a yes or no for each feature whose optional modifiers may bear on it."""
        if not (self.toggles or self.parameters):
            return rule
        if id(rule) not in self._toggled:
            toggles = {
                source.id: Parameter("yes-no", source.name, starts_on(modifier))
                for modifier, source, _ in self.toggles
                if (not rule.tags.isdisjoint(modifier.of) if modifier.of else rule.spec.attack)
            }
            toggles |= {k: p for k, p in self.parameters.items() if not rule.tags.isdisjoint(p.of)}
            spec = msgspec.structs.replace(rule.spec, parameters=rule.spec.parameters | toggles)
            self._toggled[id(rule)] = rule, msgspec.structs.replace(rule, spec=spec)
        return self._toggled[id(rule)][1]
