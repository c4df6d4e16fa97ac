"""Stats and weapons as features and conditions change them.

The changed figure is written in place, so every rule reads it as it reads any other. The
combatant's `changed` keeps what each was, so that a change can be taken back.
"""

import copy
from math import floor
from typing import Any

import msgspec

from ..base.errors import Mistake, RuleError
from ..base.model import Formula
from ..base.text import show, tidy
from ..formulas import plainly
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Stat
from ..schema.traits import Change
from ..state.fight import Combatant, Weapon
from . import traits, uses
from .traits import CHANGES, Borne


def _scopes(ref: Referee, who: Combatant, one: Borne[Change]) -> list[Scope]:
    scope = uses.seen_by(Scope(ref, who), one)
    if not one.rule.stat.startswith("weapon."):
        return [scope]
    return [scope.holding(w) for w in who.weapons if one.source.weapon in ("", w["name"])]


class Grounds(msgspec.Struct):
    """All that one combatant's changes rested on, which is quicker to ask than they are to make."""

    changes: list[Borne[Change]]
    weapons: list[Weapon]
    # What their formulas came to: those that ask only which conditions it has, and the rest.
    borne: list[tuple[Scope, Formula, object]] = []
    passing: list[tuple[Scope, Formula, object]] = []

    def hold(self, ref: Referee, who: Combatant, same_effects: bool = False) -> bool:
        if self.weapons != who.weapons or self.changes != traits.borne(ref, who, CHANGES):
            return False
        for scope, formula, found in self.passing if same_effects else self.passing + self.borne:
            if scope.value(formula) != found:
                return False
        return True


def _grounds(ref: Referee, who: Combatant, changes: list[Borne[Change]]) -> Grounds:
    found = Grounds(changes, who.weapons[:])
    for one in changes:
        for formula in (one.rule.when, one.rule.add, one.rule.becomes, one.rule.most):
            if not isinstance(formula, str) or plainly.is_steady(formula, ()):
                continue
            listed = found.borne if ref.rules.is_steady(formula) else found.passing
            listed += [(scope, formula, scope.value(formula)) for scope in _scopes(ref, who, one)]
    return found


def is_steady(ref: Referee, who: Combatant) -> bool:
    """Whether, once settled, it stays so while its effects, features and weapons stay the same."""
    last: Grounds | None = ref.derived_from.get(who.id)
    return not ((last and last.passing) or traits.guards_of(ref, who, CHANGES))


def armed_as_before(ref: Referee, who: Combatant) -> bool:
    last: Grounds | None = ref.derived_from.get(who.id)
    return last is None or last.weapons == who.weapons


def stands(ref: Referee, who: Combatant) -> bool:
    """Whether `settle` would do nothing, for one whose effects and features are as they were."""
    last: Grounds | None = ref.derived_from.get(who.id)
    return last.hold(ref, who, True) if last else not traits.borne(ref, who, CHANGES)


def settle(ref: Referee, who: Combatant, afresh: bool = False, new: bool = False) -> None:
    """Only a `new` combatant or feature fills a raised maximum, so that no switch ever heals."""
    changes = traits.borne(ref, who, CHANGES)
    if not (changes or who.changed):
        ref.derived_from.pop(who.id, None)
        return
    if not afresh and (last := ref.derived_from.get(who.id)) and last.hold(ref, who):
        return
    ref.settled = None  # A token may change its size.
    full = {id for id, most in who.max.items() if new and who.stats[id] >= most}
    most_before = dict(who.max)
    edited = _restore(who)
    for one in changes:
        for scope in _scopes(ref, who, one):
            if scope.value(one.rule.when):
                _make(scope, who, one)
    _edit_again(who, edited)
    for id, most in who.max.items():
        if most != most_before[id]:
            who.stats[id] = most if id in full else min(who.stats[id], most)
    ref.derived_from[who.id] = _grounds(ref, who, changes)


def _figures(who: Combatant, key: str) -> tuple[dict[str, Any], str]:
    """Where a figure is kept: 'speed', 'max.hp' or 'weapon.NAME.range'."""
    where, _, id = key.rpartition(".")
    if where.startswith("weapon."):
        return who.weapon(where.removeprefix("weapon.")) or {}, id
    return who.max if where else who.stats, id


def check(who: Combatant) -> None:
    """Refuse a record of changes that an edit of its file has spoiled."""
    for key, pair in who.changed.items():
        figures, id = _figures(who, key)
        sorts = {_is_number(one) or type(one) for one in (*pair, figures.get(id))}
        if len(pair) != 2 or (id in figures and len(sorts) > 1):
            raise Mistake(f"changed.{key} must hold that figure before and after its features")


def take_back(who: Combatant) -> None:
    """Undo every change, keeping whatever play or the GM has done to the figure since."""
    _edit_again(who, _restore(who))


def _restore(who: Combatant) -> dict[str, tuple[Any, Any]]:
    """Put each figure back. Gives those edited since, each as it was made and as it was found."""
    edited = {}
    for key, (was, made) in who.changed.items():
        figures, id = _figures(who, key)
        if id in figures:
            if figures[id] != made:
                edited[key] = made, figures[id]
            figures[id] = was
    who.changed = {}
    return edited


def _edit_again(who: Combatant, edited: dict[str, tuple[Any, Any]]) -> None:
    """The GM's word goes on top of the changes."""
    for key, (made, found) in edited.items():
        figures, id = _figures(who, key)
        if _is_number(made) and _is_number(found):
            figures[id] = tidy(max(figures[id] + found - made, min(0, figures[id], found)))
        elif isinstance(made, list) and isinstance(found, list):
            kept = [item for item in figures[id] if item in found or item not in made]
            figures[id] = kept + [item for item in found if item not in (*made, *kept)]
        else:
            figures[id] = found


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _make(scope: Scope, who: Combatant, one: Borne[Change]) -> None:
    file, id = scope.ref.rules.file, one.rule.stat.removeprefix("weapon.")
    stat = (file.weapon_stats if scope.weapon else file.stats).get(id)
    if stat is None:
        return  # The ruleset has lost it since the feature was written.
    key = (
        f"weapon.{scope.weapon['name']}.{id}" if scope.weapon else f"max.{id}" if stat.track else id
    )
    figures, _ = _figures(who, key)
    was = figures[id]
    if (now := _changed(scope, one, stat, was)) != was:
        who.changed[key] = [who.changed.get(key, [was])[0], now]
        figures[id] = copy.copy(now)  # Play changes lists in place.


def _changed(scope: Scope, one: Borne[Change], stat: Stat, was: Any) -> Any:
    change = one.rule
    more = change.add if isinstance(change.add, list) else scope.value(change.add)
    now = was if change.becomes is None else scope.value(change.becomes)
    if isinstance(was, list) and isinstance(now, list) and isinstance(more or [], list):
        return [*now, *(item for item in more or [] if item not in now)]
    if _is_number(was) and _is_number(now) and isinstance(more, int | float):
        now += more
        if change.most is not None:
            now = min(now, max(was, scope.value(change.most)))
        now = now if stat.least is None else max(now, stat.least)
        now = now if stat.most is None else min(now, stat.most)
        return tidy(floor(now * 2) / 2 if stat.halves else floor(now))
    if type(now) is type(was) and not more:
        return now
    given = show(more or now)
    raise RuleError(
        f"{one.place} changes {change.stat} by {given!r}, which is not its type; mend it"
    )
