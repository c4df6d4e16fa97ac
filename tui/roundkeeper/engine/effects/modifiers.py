"""The modifiers that bear on a roll or a sum, from the ruleset, conditions and features."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress

import msgspec
from msgspec.structs import replace

from ..base.text import signed, tidy
from ..ruleset.hooks import TIMES
from ..ruleset.loadouts import starts_on
from ..ruleset.rules import Ready, Rules
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.traits import Modifier, Reroll
from ..state.fight import Combatant, Step
from . import nearness, traits, uses
from .traits import Borne


class Applied(msgspec.Struct, frozen=True):
    name: str
    value: float
    unit: str = ""
    type: str = ""
    borne: tuple[Scope, Borne[Modifier]] | None = None  # Where a feature or condition gives it.

    def __str__(self) -> str:
        return _in_words(self.name, self.value, self.unit)


@lru_cache(maxsize=1024)
def _in_words(name: str, value: float, unit: str) -> str:
    return f"{name} {signed(value)} {unit}".rstrip()


def applying(scope: Scope, *hooks: str, after: Sequence[Applied] = ()) -> list[Applied]:
    """Those that apply to `scope.me` at any of these hooks, and come to more than nothing.

    Asking changes nothing. For the odds of a later roll, `after` has those that are used by then.
    """
    found: dict[object, Applied] = {}
    ref, rules = scope.ref, scope.ref.rules
    listed, whens = rules.modifiers_at.get(hooks) or _ready(rules, hooks)
    for modifier in compress(listed, whens(scope)) if listed else ():
        value = scope.value(given) if isinstance(given := modifier.value, str) else given
        if value or modifier.unit == TIMES:
            _count(found, scope, modifier, value, None)
    if ref.hooked and (borne := _all_at(ref, scope.me, hooks)):
        for seen, one, sure in _borne(scope, borne):
            if sure and not (after and _used_up(seen, one, after)):
                _count(found, seen, one.rule, seen.value(one.rule.value), one)
    return [*found.values()] if found else []


def may_apply(ref: Referee, who: Combatant | None, *hooks: str) -> bool:
    """False where none could, whatever the roll or the sum."""
    for hook in hooks:
        if hook in ref.rules.modifiers or (hook in ref.hooked and who and _at(ref, who, hook)):
            return True
    return False


def units(ref: Referee, who: Combatant, hook: str) -> set[str]:
    """Those of all the modifiers that could apply there."""
    found = {one.unit for one in ref.rules.modifiers.get(hook, ())}
    return found.union([one.rule.unit for one in _at(ref, who, hook)] if hook in ref.hooked else ())


def _ready(rules: Rules, hooks: tuple[str, ...]) -> Ready:
    listed = [*{id(one): one for hook in hooks for one in rules.modifiers.get(hook, ())}.values()]
    rules.modifiers_at[hooks] = listed, rules.formulas.together(one.when for one in listed)
    return rules.modifiers_at[hooks]


def _count(
    found: dict[object, Applied],
    scope: Scope,
    modifier: Modifier,
    value: float,
    one: Borne[Modifier] | None,
) -> None:
    # To multiply by nothing is not nothing.
    if value or modifier.unit == TIMES:
        slot = (modifier.group, modifier.unit, value > 0) if modifier.group else len(found)
        if slot not in found or abs(value) > abs(found[slot].value):
            name = modifier.name
            found[slot] = Applied(
                (scope.fill(name) if "{" in name else name) or (one.source.name if one else ""),
                value if type(value) is int else tidy(value),
                modifier.unit,
                modifier.type and scope.fill(modifier.type),
                (scope, one) if one else None,
            )


def _all_at(
    ref: Referee, me: Combatant | None, hooks: Iterable[str]
) -> Collection[Borne[Modifier]]:
    listed: Collection[Borne[Modifier]] = ()
    for hook in hooks:
        if hook in ref.hooked and me and (more := _at(ref, me, hook)):
            listed = {(o.holder, o.place): o for o in (*listed, *more)}.values() if listed else more
    return listed


def _borne(
    scope: Scope, listed: Iterable[Borne[Modifier]]
) -> Iterator[tuple[Scope, Borne[Modifier], bool]]:
    """Each that applies for sure, or would if an unknown distance were short enough."""
    ref, me = scope.ref, scope.me
    if me is None:
        return
    for one in listed:
        rule = one.rule
        if rule.by == "me":
            # Most are for another weapon or another action, which is quickly seen.
            if one.source.weapon and (scope.weapon or {}).get("name") != one.source.weapon:
                continue
        elif not nearness.related(me, rule.by, one.holder, scope.target):
            continue
        if rule.of and not uses.is_of(ref, rule, scope.act, ""):
            continue
        if rule.optional and not _wanted(scope, one):
            continue
        seen, before = uses.seen_by(scope, one), ref.guesses
        if (sure := uses.applies(seen, one, me, scope.target)) is not False:
            yield seen, one, bool(sure)
        elif ref.guesses > before and uses.times_left(seen, one) >= 1:
            yield seen, one, False


def _at(ref: Referee, me: Combatant, hook: str) -> list[Borne[Modifier]]:
    found: list[Borne[Modifier]] | None = ref.still.get((me, hook)) if ref.still else None
    if found is None:
        found = traits.minding(ref, me, traits.MODIFIERS, hook)
        if ref.still is not None:
            ref.still[me, hook] = found
    return found


def _wanted(scope: Scope, one: Borne[Modifier]) -> bool:
    """An optional one is as its holder's action says. Unsaid, it is on if it is free."""
    act, free = scope.act, starts_on(one.rule)
    return bool(act.values.get(one.source.id, free)) if act and act.who == one.holder.id else free


def _used_up(scope: Scope, one: Borne[Modifier], after: Sequence[Applied]) -> bool:
    key = one.holder, one.place
    used = sum(a.borne is not None and (a.borne[1].holder, a.borne[1].place) == key for a in after)
    ends = any(do.clear == one.source.id for do in one.rule.do)
    return used > 0 and (ends or used >= uses.times_left(scope, one))


def use(ref: Referee, applied: Iterable[Applied]) -> list[Step]:
    """Pay for modifiers that have now had their effect. Gives the steps that follow from that."""
    found = []
    for one in applied:
        if one.borne:
            found += uses.spend(*one.borne)
    return found


def rerolls(scope: Scope, *hooks: str) -> list[Borne[Reroll]]:
    """Those that may bear on a roll of `scope.me`'s, before anything is known of its dice."""
    found: dict[tuple[str, str], Borne[Reroll]] = {}
    ref, me = scope.ref, scope.me
    for hook in ref.hooked.intersection(hooks) if me and ref.hooked else ():
        assert me
        for one in traits.minding(ref, me, traits.REROLLS, hook):
            if not nearness.related(me, one.rule.by, one.holder, scope.target):
                continue
            unrolled = replace(one, rule=replace(one.rule, when=True))
            never = one.holder.prompts.get(one.source.id) == "never"
            seen = uses.seen_by(scope, one)
            if not never and uses.applies(seen, unrolled, me, scope.target) is not False:
                found[one.holder.id, one.place] = one
    if not found:
        return []
    return [found[key] for key in sorted(found, key=lambda key: (found[key].rule.optional, key))]


def doubts(scope: Scope, *hooks: str) -> list[str]:
    """What the odds at these hooks leave out, in words to show beside them."""
    if scope.ref.hooked.isdisjoint(hooks):
        return []
    listed = () if scope.ref.field else _all_at(scope.ref, scope.me, hooks)
    found = [
        f"{seen.fill(one.rule.name) or one.name} may count, by who is near whom; give the ranges"
        if (one.rule.within, one.rule.beyond) == (None, None)
        else f"{one.name} counts only {uses.reach(seen, one.rule)}; give the range"
        for seen, one, sure in _borne(scope, listed)
        if not sure
    ]
    return found + [f"before {one.name}" for one in rerolls(scope, *hooks)]


def total(applied: list[Applied], unit: str = "") -> float:
    found: float = 0
    for modifier in applied:
        if modifier.unit == unit:
            found += modifier.value
    return found if type(found) is int else tidy(found)
