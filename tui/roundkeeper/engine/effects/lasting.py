"""Conditions and other lasting effects, and the moments at which they end."""

import re

from ..base.errors import Mistake, unknown
from ..base.text import show, slug
from ..runtime import steps
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Condition
from ..schema.traits import Traits
from ..state import unseen
from ..state.fight import Combatant, Effect, Until
from . import traits

DURATIONS = (
    *("end-of-next-turn", "start-of-next-turn", "end-of-turn"),
    *("cleared", "end-of-round", "end-of-next-round", "2-turns", "3-rounds"),
)
_COUNTED = re.compile(r"([1-9][0-9]{0,3})-(turn|round)s?")


def find(who: Combatant, name: str) -> Effect | None:
    for effect in who.effects:
        if effect.name == name:
            return effect
    return None


def has(ref: Referee, who: Combatant, name: str) -> bool:
    rules = ref.rules
    if who.effects:
        bringers = rules.brought_by.get(name) or (name,)
        for effect in who.effects:
            if effect.name in bringers:
                return True
    return name in rules.automatic and bool(Scope(ref, who).value(rules.automatic[name].when))


def untargetable(ref: Referee, who: Combatant) -> str:
    """The name of the condition that puts `who` out of everyone's reach, or nothing."""
    for effect in who.effects:
        if (condition := ref.rules.conditions.get(effect.name)) and condition.untargetable:
            return ref.rules.condition_name(effect.name)
    return ""


def intangible(ref: Referee, who: Combatant) -> bool:
    for effect in who.effects:
        if (condition := ref.rules.conditions.get(effect.name)) and (
            condition.intangible or condition.rides
        ):
            return True
    return False


def hampering(ref: Referee, who: Combatant) -> list[tuple[str, Condition]]:
    """Its conditions that bar an action or cap a pool, each with the effect that brings it."""
    rules, found = ref.rules, []
    for effect in who.effects:
        if effect.name in rules.hampering:
            for condition in rules.hampering[effect.name]:
                found.append((effect.name, condition))
    for id, condition in rules.limiting.items():
        if Scope(ref, who).value(condition.when):
            found.append((id, condition))
    return found


def check_duration(words: str) -> str:
    duration = slug(words)
    if duration not in DURATIONS and not _COUNTED.fullmatch(duration):
        raise Mistake(unknown("duration", words, DURATIONS))
    return duration


def boundary(ref: Referee, words: str, whose: Combatant | None) -> Until | None:
    """When a duration that starts now runs out. A turn in progress is never the next one."""
    if not words or slug(words) in ("", "cleared"):
        return None
    duration, now = check_duration(words), ref.fight.round
    counted = _COUNTED.fullmatch(duration)
    if whose and whose.summoned and not whose.summoned.turns:  # Its owner's turns are its own.
        whose = ref.find(whose.summoned.owner)
    if "round" in duration or whose is None:
        return Until("round-end", now + (int(counted[1]) - 1 if counted else "next" in duration))
    if duration == "end-of-turn" and ref.turn:
        return Until("turn-end", ref.turn.number, ref.turn.who)
    count = whose.turns_begun + (int(counted[1]) if counted else 1)
    return Until("turn-start" if duration == "start-of-next-turn" else "turn-end", count, whose.id)


def ending(ref: Referee, until: Until, bearer: Combatant | None) -> str:
    """What ends an effect, in the game's words."""
    if until.at == "round-end":
        return f"end of {ref.rules.word('round')} {until.count}"
    anchor, turn = ref.find(until.who), ref.rules.word("turn")
    edge = "start" if until.at == "turn-start" else "end"
    ahead = until.count - anchor.turns_begun if anchor else 0
    owner = "" if anchor is bearer else f"{ref.name(until.who)}'s "
    if ahead > 1:
        return f"{edge} of {owner}{turn} {ahead} from now"
    return f"{edge} of {owner}{'next ' if ahead == 1 else '' if owner else 'this '}{turn}"


def label(ref: Referee, effect: Effect) -> str:
    words = [ref.rules.condition_name(effect.name)]
    if effect.value:
        words.append(show(effect.value))
    if effect.note:
        words.append(f"({effect.note})")
    return " ".join(words)


def recurrence(ref: Referee, effect: Effect) -> str:
    each = effect.each
    if each is None:
        return ""
    what = f"{each.damage} {each.type or 'damage'}" if each.damage else f"heals {each.heal}"
    return f"{what} at each {ref.rules.word('turn')}'s {each.at.removeprefix('turn-')}"


def describe(ref: Referee, zone: Effect) -> str:
    until = f"until {ending(ref, zone.until, None)}" if zone.until else ""
    return ", ".join(filter(None, [recurrence(ref, zone), until]))


def _is_secret(ref: Referee, effect: Effect) -> bool:
    """Entering or leaving the aura or zone of someone unseen, or removed, may give it away."""
    if not (effect.inside and effect.source):
        return False
    return ref.find(effect.source) is None or effect.source in unseen.now(ref.fight)


def add(ref: Referee, who: Combatant, effect: Effect, forced: bool = False) -> None:
    """Two sources of one condition are kept apart, so that it lasts until both have ended."""
    ref.rules.wake(effect.name)
    condition = ref.rules.conditions.get(effect.name)
    harmful = condition is None or (condition.tone == "bad" and condition.shown)
    if not forced and (why := traits.immunity(ref, who, effect.name, harmful)):
        name = ref.rules.condition_name(effect.name)
        ref.log(f"{who.name} is immune ({why}), so is not {name}.", "effect")
        return
    if condition and (condition.gives or condition.rides):
        ref.upkept = True
    if condition and condition.numbered and not effect.value:
        effect.value = 1
    single = condition is not None and condition.single
    who.effects[:] = [
        old
        for old in who.effects
        if old.name != effect.name
        or not (
            single
            or (old.until, old.source, old.inside) == (effect.until, effect.source, effect.inside)
        )
    ]
    who.effects.append(effect)
    if effect.name not in ref.foreseen and effect.name in ref.rules.catalogue.conditions:
        ref.index()
    ref.note_condition(effect.name)
    ref.hooked.update(ref.rules.dormant.get(effect.name, ()))
    if (condition is None or condition.shown) and not ref.unattended:
        until = f" until {ending(ref, effect.until, who)}" if effect.until else ""
        ref.log(f"{who.name}: {label(ref, effect)}{until}.", "effect", _is_secret(ref, effect))
    ref.push(*steps.notice(ref, "applied", who.id, effect.source, effect.name, effect))
    if condition:
        ref.push(*steps.of_effect(condition.on_apply, who, effect))


def apply(ref: Referee, who: Combatant, name: str, until: str = "", source: str = "") -> None:
    """Give `who` a condition, for a duration counted in its own turns."""
    add(ref, who, Effect(name, source, until=boundary(ref, until, who)))


def clear(ref: Referee, who: Combatant, name: str) -> bool:
    if not (ended := find(who, name)):
        return False
    who.effects[:] = [effect for effect in who.effects if effect.name != name]
    _ended(ref, who, ended)
    _untie(ref)
    return True


def _untie(ref: Referee) -> None:
    """End the effects that someone was keeping up and no longer is."""
    for who, effect in [(w, e) for w in ref.fight.combatants for e in w.effects if e.tied]:
        source = ref.find(effect.source)
        if source is None or source.out or not find(source, effect.tied):
            who.effects.remove(effect)
            _ended(ref, who, effect)


def beaten(ref: Referee, who: Combatant) -> bool:
    """Out of the fight, or in it but past fighting."""
    if who.out:
        return True
    for effect in who.effects:  # noqa: SIM110
        if effect.name in ref.rules.beating:
            return True
    return False


def end(ref: Referee, who: Combatant, effect: Effect) -> None:
    """End one source of a condition."""
    who.effects.remove(effect)
    _ended(ref, who, effect)
    _untie(ref)


def _ended(ref: Referee, who: Combatant, effect: Effect) -> None:
    name = effect.name
    if who.out or find(who, name):
        return
    ref.note_condition(name)
    condition = ref.rules.conditions.get(name)
    if (condition is None or condition.shown) and not ref.unattended:
        ref.log(
            f"{who.name}: {ref.rules.condition_name(name)} ends.", "effect", _is_secret(ref, effect)
        )
    ref.push(*steps.notice(ref, "ended", who.id, effect.source, name, effect))


def end_zone(ref: Referee, zone: Effect) -> None:
    ref.fight.zones.remove(zone)
    ref.log(f"The zone {ref.rules.condition_name(zone.name)} ends.", "effect")
    if zone.area and zone.area.terrain:
        ref.index()


def expire(ref: Referee, at: str, count: int, anchor: str = "") -> None:
    """End every effect, on anyone, that was waiting for this boundary."""
    due: list[tuple[Combatant | None, Effect]] = []
    for who in (None, *ref.fight.combatants):
        for effect in who.effects if who else ref.fight.zones:
            until = effect.until
            if until and until.who == anchor and until.at == at and until.count <= count:
                due.append((who, effect))
    following = []
    for who, effect in due:
        if who is None:
            end_zone(ref, effect)
        elif effect in who.effects:
            end(ref, who, effect)
            if condition := ref.rules.conditions.get(effect.name):
                following += steps.of_effect(condition.on_expire, who, effect)
    ref.push(*following)


def release_orphans(ref: Referee) -> None:
    """An effect tied to the turn of someone who has left would never end: it ends this round."""
    _untie(ref)
    for effect in [*ref.fight.zones, *(effect for who in ref.fighting() for effect in who.effects)]:
        if effect.until and effect.until.who:
            anchor = ref.find(effect.until.who)
            if anchor is None or anchor.out:
                effect.until = Until("round-end", ref.fight.round)


def _bars(one: Traits, tags: frozenset[str]) -> bool:
    return not tags.isdisjoint(one.bars) and tags.isdisjoint(one.allows)


def _waived(ref: Referee, who: Combatant, id: str, tags: frozenset[str]) -> bool:
    """For every action, or as 'condition:tag' for some."""
    if not (who.features or ref.rules.lenient):
        return False
    return any(traits.waives(ref, who, key) for key in (id, *(f"{id}:{tag}" for tag in tags)))


def barred(ref: Referee, who: Combatant, tags: frozenset[str]) -> str:
    for id, condition in hampering(ref, who) if who.effects or ref.rules.limiting else ():
        if condition.bars and _bars(condition, tags) and not _waived(ref, who, id, tags):
            return ref.rules.condition_name(id)
    for one in traits.borne(ref, who, traits.BARS) if who.features else ():
        if _bars(one.rule, tags):
            return one.name
    return ""
