"""Which rules of its features and conditions a combatant bears at this moment."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import msgspec

from ..base.model import Formula
from ..ruleset.kits import Kit, Source, Sourced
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
    return "" if feature.when is True or Scope(ref, who)(feature.when) else "not in effect"


# A rule, and the formulas of which one must hold for it to be in play. With none, it always is.
Guarded = tuple[Borne[Any], tuple[Formula, ...]]


class Bearing:
    """What has been worked out about one combatant while its effects and features stay the same."""

    def __init__(self, who: Combatant) -> None:
        self.effects, self.features = who.effects[:], who.features
        self.fixed: dict[object, list[Borne[Any]]] = {}
        self.guarded: dict[object, list[Guarded]] = {}
        self.known: dict[object, Any] = {}  # Whatever else rests on those two alone.


def bearing(ref: Referee, who: Combatant) -> Bearing:
    held: Bearing | None = ref.bearings.get(who)
    if held is None or held.effects != who.effects or held.features is not who.features:
        held = ref.bearings[who] = Bearing(who)
    return held


def borne(ref: Referee, who: Combatant, part: Part[T], key: str = "") -> list[Borne[T]]:
    """From its conditions, then the ruleset, then its features. Do not change the list."""
    held: Bearing | None = ref.bearings.get(who)
    if held is None or held.effects != who.effects or held.features is not who.features:
        held = bearing(ref, who)
    if (found := held.fixed.get((part, key))) is not None:
        return found
    if (listed := held.guarded.get((part, key))) is None:
        listed = _possible(ref, who, part, key)
        if not (listed and any(guards for _, guards in listed)):
            found = held.fixed[part, key] = [one for one, _ in listed] if listed else []
            return found
        held.guarded[part, key] = listed
    scope = Scope(ref, who)
    return [one for one, guards in listed if not guards or any(map(scope, guards))]


def guards_of(ref: Referee, who: Combatant, part: Part[T], key: str = "") -> list[Formula]:
    """All that `borne` rests on besides the bearing. It must have been asked first."""
    listed = bearing(ref, who).guarded.get((part, key), ())
    return [guard for _, guards in listed for guard in guards]


def _possible(ref: Referee, who: Combatant, part: Part[T], key: str) -> list[Guarded]:
    """A condition's rule is there once, however many sources the condition has."""
    rules, placed = ref.rules, dict[str, Guarded]()
    for effect in who.effects:
        if kit := rules.kits.get(effect.name):
            for one in part(kit, key):
                placed[one.place] = Borne(*one, who, effect), ()
    for id, kit in rules.standing_kits.items():
        for one in part(kit, key):
            known = placed.get(one.place)
            if not isinstance(one.rule, Trigger) and (known is None or known[1]):
                guards = (*(known[1] if known else ()), rules.automatic[id].when)
                placed[one.place] = Borne(*one, who, None), guards
    found = list(placed.values())
    for one in part(rules.everyones, key):
        found.append((Borne(*one, who, None), ()))
    for one in part(rules.loadout(who), key) if who.features else ():
        feature = one.source.feature
        assert feature
        plain = feature.when is True and not feature.switched
        if (on := None if plain else switch(who, one.source)) or not feature.switched:
            steady = rules.is_steady(feature.when)
            if plain or not steady or Scope(ref, who)(feature.when):
                found.append((Borne(*one, who, on), () if steady else (feature.when,)))
    return found


def minding(ref: Referee, subject: Combatant, part: Part[R], key: str) -> list[Borne[R]]:
    """At an event or a hook: the subject's own rules, and anyone's that mind what others do."""
    found = borne(ref, subject, part, key)
    if watchers := ref.watchers.get(key):
        now = ref.fight.round
        for other in watchers:
            if other is not subject and not other.out and other.arrives <= now:  # noqa: SIM102
                if theirs := borne(ref, other, part, key):
                    found = found + [one for one in theirs if one.rule.by != "me"]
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
