"""Which rules of its features and conditions a combatant bears at this moment."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import msgspec

from ..base.model import Formula
from ..ruleset.kits import Kit, Source, Sourced
from ..ruleset.rules import Rules
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.traits import Aura, Ban, Change, Modifier, Reroll, Rule, Traits, Trigger
from ..state.fight import Combatant, Effect

T = TypeVar("T", covariant=True)
R = TypeVar("R", bound=Rule)
# Picks one sort of rule from a kit, by an event, a hook or an id where the sort has those.
# What it finds is kept under it, so it must be the same function each time.
Part = Callable[[Kit, str], Iterable[Sourced[T]]]
TRIGGERS: Part[Trigger] = lambda kit, event: kit.triggers.get(event, ())  # noqa: E731
MODIFIERS: Part[Modifier] = lambda kit, hook: kit.modifiers.get(hook, ())  # noqa: E731
REROLLS: Part[Reroll] = lambda kit, hook: kit.rerolls.get(hook, ())  # noqa: E731
FREES: Part[Rule] = lambda kit, _: kit.frees  # noqa: E731
CHANGES: Part[Change] = lambda kit, _: kit.changes  # noqa: E731
AURAS: Part[Aura] = lambda kit, _: kit.auras  # noqa: E731
BARS: Part[Traits] = lambda kit, _: kit.bars  # noqa: E731
BANS: Part[Ban] = lambda kit, _: kit.forbids  # noqa: E731
_WAIVES: Part[None] = lambda kit, id: kit.waives.get(id, ())  # noqa: E731
_IMMUNE: Part[None] = lambda kit, id: kit.immune.get(id, ())  # noqa: E731


class Borne(msgspec.Struct, Generic[T], frozen=True):
    rule: T
    source: Source
    place: str
    holder: Combatant
    effect: Effect | None  # The condition that brings it, or that has its feature switched on.

    @property
    def name(self) -> str:
        own: str = getattr(self.rule, "name", "")
        return own or self.source.name


def switch(who: Combatant, source: Source) -> Effect | None:
    for effect in who.effects:
        if effect.name == source.id:
            return effect
    return None


def idle(ref: Referee, who: Combatant, source: Source) -> str:
    """Why a feature that is not lost is out of play now, or nothing."""
    feature = source.feature
    assert feature
    if feature.switched and not switch(who, source):
        return "off"
    return "" if feature.when is True or Scope(ref, who).value(feature.when) else "not in effect"


# A rule, and the formulas of which one must hold for it to be in play. With none, it always is.
Guarded = tuple[Borne[Any], tuple[Formula, ...]]


class _Own:
    """What a combatant has from the ruleset and its features, whatever its effects."""

    def __init__(self, rules: Rules, who: Combatant) -> None:
        self.rules: dict[object, list[Guarded]] = {}
        self.keys: set[str] = set()
        self.outward: set[str] = set()
        for kit in (*rules.always, rules.loadout(who)):
            self.keys |= kit.keys
            self.outward |= kit.outward


class Bearing:
    """What has been worked out about one combatant while its effects and features stay the same."""

    def __init__(self, rules: Rules, who: Combatant, before: "Bearing | None") -> None:
        self.effects, self.features = who.effects[:], who.features
        self.fixed: dict[object, list[Borne[Any]]] = {}
        self.guarded: dict[object, list[Guarded]] = {}
        self.known: dict[object, Any] = {}  # Whatever else rests on those two alone.
        self.own: _Own = (
            before.own if before and before.features is who.features else _Own(rules, who)
        )
        self.kits: list[tuple[Kit, Effect]] = []
        self.keys, self.outward = self.own.keys, self.own.outward  # As a kit's, for all it bears.
        for effect in who.effects:
            if kit := rules.kits.get(effect.name):
                self.kits.append((kit, effect))
                self.keys, self.outward = self.keys | kit.keys, self.outward | kit.outward


def bearing(ref: Referee, who: Combatant) -> Bearing:
    held: Bearing | None = ref.bearings.get(who)
    if held is None or held.effects != who.effects or held.features is not who.features:
        held = ref.bearings[who] = Bearing(ref.rules, who, held)
    return held


def borne(ref: Referee, who: Combatant, part: Part[T], key: str = "") -> list[Borne[T]]:
    """From its conditions, then the ruleset, then its features. Do not change the list."""
    held: Bearing | None = ref.bearings.get(who)
    if held is None or held.effects != who.effects or held.features is not who.features:
        held = bearing(ref, who)
    if key and key not in held.keys:
        return []
    if (found := held.fixed.get((part, key))) is not None:
        return found
    if (listed := held.guarded.get((part, key))) is None:
        listed, found = _possible(ref, who, held, part, key), []
        for one, guards in listed:
            if guards:
                break
            found.append(one)
        else:
            held.fixed[part, key] = found
            return found
        held.guarded[part, key] = listed
    scope, found = Scope(ref, who), []
    for one, guards in listed:
        for guard in guards or (True,):
            if guard is True or scope.value(guard):
                found.append(one)
                break
    return found


def guards_of(ref: Referee, who: Combatant, part: Part[T], key: str = "") -> list[Formula]:
    """All that `borne` rests on besides the bearing. It must have been asked first."""
    listed = bearing(ref, who).guarded.get((part, key), ())
    return [guard for _, guards in listed for guard in guards]


def _possible(
    ref: Referee, who: Combatant, held: Bearing, part: Part[T], key: str
) -> list[Guarded]:
    """A condition's rule is there once, however many sources the condition has."""
    rules = ref.rules
    placed: dict[str, Guarded] = {}
    for kit, effect in held.kits:
        for one in part(kit, key):
            placed[one.place] = Borne(*one, who, effect), ()
    for id, kit in rules.standing_kits.items():
        for one in part(kit, key):
            known = placed.get(one.place)
            if not isinstance(one.rule, Trigger) and (known is None or known[1]):
                guards = (*(known[1] if known else ()), rules.automatic[id].when)
                placed[one.place] = Borne(*one, who, None), guards
    if (own := held.own.rules.get((part, key))) is None:
        own, lasts = _its_own(ref, who, part, key)
        if lasts:
            held.own.rules[part, key] = own
    return [*placed.values(), *own] if placed else own


def _its_own(ref: Referee, who: Combatant, part: Part[T], key: str) -> tuple[list[Guarded], bool]:
    """The ruleset's and its features', and whether they would be the same with other effects."""
    rules, lasts = ref.rules, True
    found: list[Guarded] = [(Borne(*one, who, None), ()) for one in part(rules.everyones, key)]
    for one in part(rules.loadout(who), key) if who.features else ():
        feature = one.source.feature
        assert feature
        plain = feature.when is True and not feature.switched
        lasts = lasts and plain
        if (on := None if plain else switch(who, one.source)) or not feature.switched:
            steady = rules.is_steady(feature.when)
            if plain or not steady or Scope(ref, who).value(feature.when):
                found.append((Borne(*one, who, on), () if steady else (feature.when,)))
    return found, lasts


def minding(ref: Referee, subject: Combatant, part: Part[R], key: str) -> list[Borne[R]]:
    """At an event or a hook: the subject's own rules, and anyone's that mind what others do."""
    found = borne(ref, subject, part, key)
    if key in ref.watchers and (others := _watching(ref, part, key)):
        return found + [one for one in others if one.holder is not subject]
    return found


def _watching(ref: Referee, part: Part[R], key: str) -> list[Borne[R]]:
    found: list[Borne[R]] | None = ref.still.get((part, key)) if ref.still else None
    if found is None:
        found, now = [], ref.fight.round
        for who in ref.watchers[key]:
            if not who.out and who.arrives <= now and key in bearing(ref, who).outward:
                found += [one for one in borne(ref, who, part, key) if one.rule.by != "me"]
        if ref.still is not None:
            ref.still[part, key] = found
    return found


def waives(ref: Referee, who: Combatant, id: str) -> bool:
    """Whether `who` may ignore this limit, or what this condition bars."""
    return bool((who.features or ref.rules.lenient) and borne(ref, who, _WAIVES, id))


def immunity(ref: Referee, who: Combatant, condition: str, harmful: bool = False) -> str:
    """The name of what makes `who` immune to a condition, or nothing."""
    if not (who.features or ref.rules.lenient):
        return ""
    found = borne(ref, who, _IMMUNE, condition) or (harmful and borne(ref, who, _IMMUNE, "all"))
    return found[0].name if found else ""


def holds(ref: Referee, who: Combatant, id: str) -> bool:
    """Whether `who` has this feature, and it is in play."""
    source = ref.rules.loadout(who).kept.get(id) if who.features else None
    return source is not None and not idle(ref, who, source)
