"""Which rules of its features and conditions a combatant bears at this moment."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from ..ruleset.kits import Kit, Source, Sourced
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.traits import Trigger
from ..state.fight import Combatant, Effect

T = TypeVar("T", covariant=True)
Part = Callable[[Kit], Iterable[Sourced[T]]]


class Borne(NamedTuple, Generic[T]):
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


def borne(ref: Referee, who: Combatant, part: Part[T]) -> list[Borne[T]]:
    """From its conditions, then the ruleset, then its features."""
    rules = ref.rules
    found = _of_conditions(ref, who, part) if who.effects or rules.standing_kits else []
    for rule, source, place in part(rules.everyones):
        found.append(Borne(rule, source, place, who, None))
    for rule, source, place in part(rules.loadout(who)) if who.features else ():
        feature = source.feature
        if feature and feature.when is True and not feature.switched:
            found.append(Borne(rule, source, place, who, None))
        elif not idle(ref, who, source):
            found.append(Borne(rule, source, place, who, switch(who, source)))
    return found


def _of_conditions(ref: Referee, who: Combatant, part: Part[T]) -> list[Borne[T]]:
    """Each rule once, however many sources its condition has."""
    rules, found = ref.rules, {}
    for effect in who.effects:
        if kit := rules.kits.get(effect.name):
            for one in part(kit):
                found[one.place] = Borne(*one, who, effect)
    for id, kit in rules.standing_kits.items():
        for one in part(kit):
            if not isinstance(one.rule, Trigger) and Scope(ref, who)(rules.automatic[id].when):
                found.setdefault(one.place, Borne(*one, who, None))
    return list(found.values())


def minding(ref: Referee, subject: Combatant, key: str, part: Part[T]) -> list[Borne[T]]:
    """At an event or a hook: the subject's own rules, and anyone's that mind what others do."""
    found = borne(ref, subject, part)
    for other in ref.watchers.get(key, ()):
        if other is not subject and ref.present(other):
            found += borne(ref, other, part)
    return found


def waives(ref: Referee, who: Combatant, id: str) -> bool:
    """Whether `who` may ignore this limit, or what this condition bars."""
    may = who.features or ref.rules.lenient
    known = {} if ref.still is None else ref.still
    if may and (key := (who, "waives", id)) not in known:
        known[key] = borne(ref, who, lambda kit: kit.waives.get(id, ()))
    return bool(may and known[key])


def immunity(ref: Referee, who: Combatant, condition: str, harmful: bool = False) -> str:
    """The name of what makes `who` immune to a condition, or nothing."""
    if not (who.features or ref.rules.lenient):
        return ""
    ids = [condition, "all"] if harmful else [condition]
    found = borne(ref, who, lambda kit: [one for id in ids for one in kit.immune.get(id, ())])
    return found[0].name if found else ""


def holds(ref: Referee, who: Combatant, id: str) -> bool:
    """Whether `who` has this feature, and it is in play."""
    loadout = ref.rules.loadout(who)
    mine = (source for source in loadout.sources if source.id == id and id not in loadout.lost)
    return any(not idle(ref, who, source) for source in mine)
