"""A fight as people read it: meters, roster entries and cards, worked out from the ruleset."""

from typing import Any

import msgspec

from ..actions import budget, parts
from ..base.text import show, title
from ..effects import lasting, pools
from ..reactions import windows
from ..ruleset.kits import Source
from ..runtime import registry
from ..runtime.referee import Referee
from ..runtime.registry import SheetLine
from ..runtime.scope import Scope
from ..schema.actions import Pool
from ..schema.ruleset import Stat
from ..state.commands import Part
from ..state.fight import Combatant, Effect, Weapon
from ..turns import order


class Meter(msgspec.Struct):
    pool: str
    name: str
    left: float
    size: float
    shared: str = ""  # With its "side", or it is the "gm"'s.
    barred: str = ""  # The condition that forbids all that it is for.


class Gauge(msgspec.Struct):
    now: float
    most: float
    text: str


def meters(ref: Referee, who: Combatant, off_turn: bool = False) -> list[Meter]:
    """Every pool and counter or, off its turn, those that it can spend then."""
    return pool_meters(ref, who, off_turn) + ([] if off_turn else counters(ref, who))


def pool_meters(ref: Referee, who: Combatant, off_turn: bool = False) -> list[Meter]:
    """The ruleset's own."""
    listed = ref.rules.file.pools
    found = _meters(ref, who, {id: p for id, p in listed.items() if p.off_turn or not off_turn})
    for one in found if who.effects else ():  # A pool is for the actions tagged with its id.
        one.barred = lasting.barred(ref, who, frozenset([one.pool]))
    return found


def kept_buys(ref: Referee, who: Combatant, pool: str, kept: float) -> dict[int, list[str]]:
    """The reactions that so much of a pool would pay for, by how many of each."""
    found: dict[int, list[str]] = {}
    for rule in ref.rules.actions_of(who).values():
        if not (word := rule.spec.kept_for) or not Scope(ref, who)(ref.rules.pool(who, pool).keeps):
            continue
        act, scope = parts.build(ref, who, rule, Part(rule.id), "reaction")
        if price := budget.cost(scope, rule, act).get(pool, 0):
            able = kept >= price and not budget.reason(scope, rule, act, paid=True)
            words = found.setdefault(int(kept // price) * able, [])
            words += [word] * (word not in words)
    return dict(sorted(found.items(), reverse=True))


def counters(ref: Referee, who: Combatant, source: Source | None = None) -> list[Meter]:
    """The uses and counters of all its features, or of one."""
    listed = ref.rules.loadout(who).pools
    ids = source.pools() if source else listed
    return _meters(ref, who, {id: listed[id] for id in ids if id not in ref.rules.file.pools})


def _meters(ref: Referee, who: Combatant, listed: dict[str, Pool]) -> list[Meter]:
    found, scope = [], Scope(ref, who)
    for id, pool in listed.items():
        if scope(pool.shown):
            left, size = pools.left(ref, who, id), pools.total(ref, who, id)
            found.append(Meter(id, pool.name or title(id), left, max(left, size), pool.shared))
    return found


def stowed(ref: Referee, who: Combatant) -> list[Weapon]:
    """The weapons that its build carries for another time, such as a pilot's while aboard."""
    scope, test = Scope(ref, who), ref.rules.file.roster.stowed
    return [weapon for weapon in who.weapons if who.built and scope.holding(weapon)(test)]


def gauge(ref: Referee, who: Combatant) -> Gauge:
    roster, scope = ref.rules.file.roster, Scope(ref, who)
    now, most = scope(roster.gauge), scope(roster.gauge_most)
    usual = f"{show(now)}/{show(most)}" if most else ""
    return Gauge(now, most, scope.fill(roster.gauge_text) if roster.gauge_text else usual)


def _outdone(effect: Effect, who: Combatant) -> bool:
    return any(other.name == effect.name and other.value > effect.value for other in who.effects)


def _ending(ref: Referee, effect: Effect, who: Combatant) -> str:
    ends = [lasting.ending(ref, effect.until, who)] if effect.until else []
    if effect.tied:
        ends.append(f"{ref.name(effect.source)}'s {ref.rules.condition_name(effect.tied)} ends")
    return " or ".join(ends) or "cleared"


def conditions(ref: Referee, who: Combatant, durations: bool = False) -> SheetLine:
    """Each condition once, with its tone and, if asked, what ends it."""
    known = ref.rules.conditions
    found: dict[str, tuple[str, list[str]]] = {}
    for effect in who.effects:
        condition = known.get(effect.name)
        if condition and condition.numbered and _outdone(effect, who):
            continue
        if condition is None or condition.shown:
            tone = condition.tone if condition else "warn"
            each = f" ({lasting.recurrence(ref, effect)})" if durations and effect.each else ""
            _, endings = found.setdefault(lasting.label(ref, effect) + each, (tone, []))
            # A number is ended by its own rules, which the condition's `about` tells.
            if effect.until or effect.tied or not (condition and condition.numbered):
                endings.append(_ending(ref, effect, who))
    for id, condition in ref.rules.automatic.items():
        if condition.shown and Scope(ref, who)(condition.when):
            found.setdefault(ref.rules.condition_name(id), (condition.tone, []))
    return [
        (
            f"{label} until {' and '.join(dict.fromkeys(endings))}"
            if durations and endings
            else label,
            tone,
        )
        for label, (tone, endings) in found.items()
    ]


def notes(ref: Referee, who: Combatant, public: bool = False) -> SheetLine:
    scope = Scope(ref, who)
    return [
        (scope.fill(note.text), note.tone)
        for note in ref.rules.file.roster.notes
        if not (public and (note.secret or note.column)) and scope(note.when)
    ]


class Readiness(msgspec.Struct):
    name: str
    ready: bool
    own: bool  # It is not one of the game's usual few.


def reactions(ref: Referee, who: Combatant) -> list[Readiness]:
    """The reactions worth a place on the roster, the game's own first."""
    listed = ref.rules.file.roster.reactions
    found = [
        Readiness(rule.name, windows.is_ready(ref, who, rule), id not in listed)
        for id, rule in ref.rules.actions_of(who).items()
        if id in listed or not (id in ref.rules.actions or rule.on_turn or rule.offers)
    ]
    return sorted(found, key=lambda one: one.own)


def standing(ref: Referee, who: Combatant) -> str:
    """One of: out, coming, active, interrupted, waiting, done, or summoned with no turns."""
    if not ref.present(who):
        return "out" if who.out else "coming"
    if who is ref.active:
        return "active"
    if any(turn.who == who.id for turn in ref.fight.turns):
        return "interrupted"
    if who.summoned and not who.summoned.turns:
        return "summoned"
    return "waiting" if order.turns_left(ref, who) else "done"


def stats_of(ref: Referee, who: Combatant) -> dict[str, Stat]:
    return {id: s for id, s in ref.rules.file.stats.items() if who.kind in (s.kinds or [who.kind])}


def figures(ref: Referee, who: Combatant) -> list[tuple[str, str]]:
    """The stats for a card, as (name, value)."""
    return [
        (
            ref.rules.stat_name(id),
            show(who.stats[id]) + (f"/{show(who.max[id])}" if stat.track else ""),
        )
        for id, stat in stats_of(ref, who).items()
        if stat.card and who.stats[id] not in ("", [], {})
    ]


def weapon_figures(ref: Referee, weapon: dict[str, Any]) -> str:
    """What sets a weapon apart: each stat for the card that is not nothing."""
    words = []
    for id, stat in ref.rules.file.weapon_stats.items():
        if stat.card and (value := weapon.get(id)):
            name = stat.name or title(id).lower()
            words.append(
                name
                if value is True
                else show(value)
                if stat.choices
                else f"{name} {show(value).removeprefix(f'{name} ')}"
            )
    return ", ".join(words)


def sheet(ref: Referee, who: Combatant, width: int) -> list[SheetLine]:
    """The game's own record sheet, if it has one."""
    name = ref.rules.file.procedures.sheet
    return registry.sheet[name](ref, who, width) if name else []


def initiative(ref: Referee, who: Combatant) -> str:
    """The figure that the order rests on, where there is one."""
    rule = ref.rules.file.order
    if who.summoned and not who.summoned.turns:
        return ""
    return show(Scope(ref, who)(rule.rank[0])) if rule.style == "initiative" and rule.rank else ""


def objectives(ref: Referee) -> str:
    """A place scores once a round, so a goal can slip away before the last."""
    fight = ref.fight
    left = fight.rounds - max(1, fight.round) + 1
    return " · ".join(
        f"{one.name} {one.count}"
        + f"/{one.goal}" * bool(one.goal)
        + " (out of reach)" * bool(one.hex and 0 < left < one.goal - one.count)
        for one in fight.objectives
    )
