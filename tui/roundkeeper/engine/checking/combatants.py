"""Finds what nothing will read in a fight's combatants and objectives. None of it stops play."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from ..base.errors import RuleError, unknown
from ..base.text import slug
from ..ruleset import hooks
from ..ruleset.rules import Rules
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.features import Feature
from ..schema.ruleset import Action
from ..schema.values import read_stat
from ..state.fight import PLAYERS, Combatant, Fight


def own_rules(who: Combatant) -> list[tuple[str, Action | Feature, str]]:
    """Its own actions and features, each between its place and its id."""
    actions = [(f"action {one.name!r}", one, slug(one.name)) for one in who.actions]
    held = [(f"feature {one.own.name!r}", one.own, one.id) for one in who.features if one.own]
    return [*actions, *held]


def doubts(rules: Rules, everyone: Iterable[Combatant]) -> list[list[str]]:
    """For each of them, what does nothing in its own actions and features."""
    owned = [{msgspec.json.encode(one): one for one in own_rules(who)} for who in everyone]
    distinct = {key: one for listed in owned for key, one in listed.items()}
    said = {}
    for key, (place, table, id) in distinct.items():
        from . import audit  # Most launches have nothing to check.

        beside = [other for _, other, _ in distinct.values() if other is not table]
        said[key] = audit.doubts(rules, place, table, id, beside)
    return [[line for key in listed for line in said[key]] for listed in owned]


def unread_stats(ref: Referee, who: Combatant, given: dict[str, Any]) -> list[str]:
    """Of the stats that a file gives, those that mean nothing to it and are not as usual."""
    file, found = ref.rules.file, []
    for id, stat in file.stats.items():
        if id in given and who.kind not in (stat.kinds or [who.kind]):
            usual = stat.default
            with suppress(RuleError):
                usual = Scope(ref, who)(stat.derived) if stat.derived else usual
            odd = read_stat(id, stat, given[id]) not in (usual, file.kinds[who.kind].stats.get(id))
            if odd and (why := unread(ref.rules, who.kind, id)):
                found.append(f"nothing reads it: {why}")
    return found


def unread(rules: Rules, kind: str, id: str) -> str:
    """Why a stat means nothing to a combatant of this kind, if that is so."""
    file, kinds = rules.file, rules.file.stats[id].kinds
    if kind in (kinds or [kind]):
        return ""
    by_kind = hooks.reads(file.procedures.module).by_kind
    if id not in by_kind if file.procedures.module else id in _read_of(rules, kind):
        return ""
    fix = f"use its {by_kind[id]} instead" if by_kind.get(id) else "take it out"
    return f"{id} is for the kind {' or '.join(kinds)}, and this one's is {kind}; {fix}"


@lru_cache(maxsize=16)
def _read_of(rules: Rules, kind: str) -> set[str]:
    """Every name in a rule that might be asked of this kind."""
    from . import audit

    check, actions = audit.whole_of(rules.file, rules.catalogue), rules.file.actions
    others = tuple(f"actions.{id}." for id, a in actions.items() if kind not in (a.kinds or [kind]))
    found = {id for _, _, id in check.mentions}
    for place, text in check.expressions:
        found.update(re.findall(r"\.(\w+)" if place.startswith(others) else r"\w+", text))
    return found


def objectives(fight: Fight, sides_known: bool) -> list[str]:
    if not fight.objectives:
        return []
    from .idle_figures import idle_in

    found, sides = [], {PLAYERS, "enemies", *(who.side for who in fight.combatants)}
    for one in fight.objectives:
        place = f"objective {one.name[:40]!r}"
        found += [f"{place}: {key}: {text}" for key, text in idle_in(one)]
        if sides_known and one.side not in sides:
            found.append(
                f"{place}: nobody can win by it: {unknown('side', one.side, sorted(sides))}"
            )
    return found
