"""The functions that every ruleset's expressions may call."""

import math
from collections.abc import Callable
from typing import Any, get_args

from ..base.errors import Mistake, unknown
from ..base.text import slug
from ..combat import rolls
from ..editing import summons
from ..effects import lasting, modifiers, nearness, pools, traits
from ..formulas.calls import FUNCTIONS, Call, Function, function, of, written
from ..maps import board, routes
from ..runtime.scope import Scope
from ..schema.instructions import Relation
from ..state.fight import Act, Combatant
from ..turns import order


def _plain(name: str, calculate: Callable[..., Any]) -> None:
    FUNCTIONS[name] = Function(lambda _scope, *given: calculate(*given), plain=calculate)


for _calculate in (min, max, abs, math.ceil, math.floor, math.sqrt):
    _plain(_calculate.__name__, _calculate)
_plain("count", lambda items: len(items or ()))


@function("has", "condition", about_someone=True)
def _has(scope: Scope, who: Combatant | None, condition: str) -> bool:
    return who is not None and lasting.has(scope.ref, who, condition)


@written("has")
def _has_written(call: Call) -> str | None:
    if len(call.given) != 2 or len(call.ids) != 1:
        return None
    asked = f"{call.kept(lasting.has)}(s.ref, w, {call.given[1]})"
    # It is mostly about someone who bears nothing.
    borne = call.ids[0] not in call.rules.automatic
    return of(call.given[0], f"(w.effects != [] and {asked})" if borne else asked, "False")


@function("value", "condition", about_someone=True)
def _value(scope: Scope, who: Combatant | None, condition: str) -> float:
    """The highest, where it comes from several sources."""
    return max((e.value for e in who.effects if e.name == condition), default=0) if who else 0


@function("note", "condition", about_someone=True)
def _note(scope: Scope, who: Combatant | None, condition: str) -> str:
    found = who and lasting.find(who, condition)
    return found.note if found else ""


@function("marked", "condition", about_someone=True, yields="who")
def _marked(scope: Scope, who: Combatant | None, condition: str) -> Combatant | None:
    """Whom the action that gave `who` this condition was aimed at."""
    found = who and lasting.find(who, condition)
    return scope.ref.find(found.target) if found else None


@function("left", "pool", about_someone=True)
def _left(scope: Scope, who: Combatant | None, pool: str) -> float:
    return pools.left(scope.ref, who, pool) if who else 0


@written("left")
def _left_written(call: Call) -> str | None:
    if len(call.given) != 2:
        return None
    return of(call.given[0], f"{call.kept(pools.left)}(s.ref, w, {call.given[1]})", "0")


@function("most", "stat", about_someone=True)
def _most(scope: Scope, who: Combatant | None, stat: str) -> Any:
    return who.max.get(stat, who.stats[stat]) if who else 0


@function("used", "tag", about_someone=True)
def _used(scope: Scope, who: Combatant | None, *tags: str) -> float:
    """How many actions with these tags `who` has paid for in this turn."""
    book = pools.ledger(scope.ref, who, "turn") if who else {}
    found: float = 0
    for tag in tags:
        found += book.get(tag, 0)
    return found


def _parts(scope: Scope, who: Combatant | None, tags: tuple[str, ...]) -> list[Act]:
    ref, found = scope.ref, []
    for turn in ref.fight.turns:
        for part in turn.parts if who and turn.who == who.id else ():
            if not ref.tags(part).isdisjoint(tags):
                found.append(part)
    return found


@function("declared", "tag", about_someone=True)
def _declared(scope: Scope, who: Combatant | None, *tags: str) -> int:
    """How many parts with these tags are in `who`'s declaration, cancelled ones too."""
    return len(_parts(scope, who, tags))


@function("done", "tag", about_someone=True)
def _done(scope: Scope, who: Combatant | None, *tags: str) -> int:
    return sum(part.status == "done" for part in _parts(scope, who, tags))


@function("tagged", "tag")
def _tagged(scope: Scope, act: Act | None, *tags: str) -> bool:
    return act is not None and not scope.ref.tags(act).isdisjoint(tags)


@written("tagged")
def _tagged_written(call: Call) -> str | None:
    if not call.ids or len(call.ids) != len(call.given) - 1:
        return None
    tags = call.kept(frozenset(call.ids))
    return f"((w := {call.given[0]}) is not None and not {tags}.isdisjoint(s.ref.tags(w)))"


@function("hostile")
def _hostile(scope: Scope, one: Combatant | None, other: Combatant | None) -> bool:
    return one is not None and other is not None and one.side != other.side


@function("outranks")
def _outranks(scope: Scope, one: Combatant | None, other: Combatant | None) -> bool:
    if one is None or other is None:
        return False
    return order.rank(scope.ref, one) > order.rank(scope.ref, other)


@function("dice", about_someone=True)
def _dice(scope: Scope, who: Combatant | None) -> str:
    return scope.ref.dice_mode(who)


@function("last_damage")
def _last_damage(scope: Scope, who: Combatant | None) -> float:
    return who.tally.get("last", 0) if who else 0


@function("overkill")
def _overkill(scope: Scope, who: Combatant | None) -> float:
    """How much of its last damage was left over at zero."""
    return who.tally.get("over", 0) if who else 0


@function("matching")
def _matching(scope: Scope, words: list[str], among: list[str] | dict[str, float]) -> float:
    """1 if a list holds any of `words`; from a table, the highest figure for any of them."""
    figures = among if isinstance(among, dict) else dict.fromkeys(among, 1)
    return max(
        (figure for word, figure in figures.items() if slug(word) in (words or ())), default=0
    )


@function("average")
def _average(scope: Scope, notation: str | float) -> float:
    try:
        return rolls.mean(str(notation)) if notation else 0
    except Mistake as error:
        raise ValueError(str(error)) from None


@function("leaves")
def _leaves(scope: Scope, move: Act | None, reach: int) -> bool:
    """Whether a move is about to pass out of `reach` hexes of `me`. One with no route may."""
    ref, me = scope.ref, scope.me
    mover = ref.find(move.who) if move else None
    if move is None or me is None or mover is None or routes.apart(ref, me, mover) > reach:
        return False
    route, here = move.route, board.spot(ref, me)
    if route and here and route.path[route.at + 1 :]:
        return board.distance(here, board.at(ref, mover, route.path[route.at + 1])) > reach
    if route and me.id in route.gaps:
        return route.gaps[me.id] > reach * ref.rules.file.map.scale
    return route is None


@function("lookup", "table")
def _lookup(scope: Scope, table: str, key: float | str) -> Any:
    return scope.ref.rules.lookup(table, key)


@written("lookup")
def _lookup_written(call: Call) -> str:
    return f"s.ref.rules.lookup({', '.join(call.given)})"


@function("holds", "feature", about_someone=True)
def _holds(scope: Scope, who: Combatant | None, feature: str) -> bool:
    return who is not None and traits.holds(scope.ref, who, feature)


@function("source", "condition", about_someone=True, yields="who")
def _source(scope: Scope, who: Combatant | None, condition: str) -> Combatant | None:
    found = who and lasting.find(who, condition)
    return scope.ref.find(found.source) if found else None


@function("summon", about_someone=True, yields="who")
def _summon(scope: Scope, who: Combatant | None, kind: str) -> Combatant | None:
    """The newest of that name that `who` has in the fight."""
    return next(reversed(summons.of(scope.ref, who, kind)), None) if who else None


@function("near")
def _near(scope: Scope, one: Combatant | None, other: Combatant | None, hexes: float) -> bool:
    return bool(one and other) and _known_near(scope, one, other, hexes)


@function("allies_near", "condition")
def _allies_near(scope: Scope, centre: Combatant | None, hexes: float, but: str = "") -> int:
    """Of `me`, and known to be so near. Those with the condition `but` are not counted."""
    me, ref = scope.me, scope.ref
    allies = [who for who in ref.fighting() if me and nearness.related(who, "ally", me)]
    allies = [who for who in allies if not (but and lasting.has(ref, who, but))]
    return sum(who is not centre and _near(scope, centre, who, hexes) for who in allies)


@function("far")
def _far(scope: Scope, one: Combatant | None, other: Combatant | None, hexes: float) -> bool:
    """Whether they are known to be farther apart."""
    return bool(one and other) and _within(scope, one, other, hexes) is False


def _within(scope: Scope, centre: object, who: Combatant | None, hexes: float) -> bool | None:
    ref = scope.ref
    if isinstance(centre, Combatant) and who:
        return nearness.within(ref, centre, who, hexes, scope.act)
    here, there = routes.spot_of(ref, centre), board.spot(ref, who)
    return board.distance(here, there) <= hexes if here and there else None


def _known_near(scope: Scope, centre: object, who: Combatant | None, hexes: float) -> bool:
    near = _within(scope, centre, who, hexes)
    scope.ref.guesses += near is None
    return bool(near)


@function("nearby")
def _nearby(scope: Scope, centre: object, hexes: float, how: Relation, feature: str = "") -> int:
    """How many of that relation to `me`, and with that feature, are known to be so near."""
    ref, me = scope.ref, scope.me
    if how not in get_args(Relation):
        raise ValueError(unknown("relation", how, get_args(Relation)))
    return sum(
        bool(me and who is not centre and nearness.related(who, how, me))
        and (not feature or traits.holds(ref, who, feature))
        and _known_near(scope, centre, who, hexes)
        for who in ref.fighting()
    )


@function("holding", about_someone=True)
def _holding(scope: Scope, who: Combatant | None, tag: str) -> int:
    """How many of its features in play have this tag."""
    sources = scope.ref.rules.loadout(who).sources if who else []
    ids = {one.id for one in sources if one.feature and tag in one.feature.tags}
    return sum(_holds(scope, who, id) for id in ids)


@function("summons", about_someone=True)
def _summons(scope: Scope, who: Combatant | None, kind: str = "") -> int:
    return len(summons.of(scope.ref, who, kind)) if who else 0


@function("is_object", about_someone=True)
def _is_object(scope: Scope, who: Combatant | None) -> bool:
    return bool(who and who.summoned and who.summoned.object)


@function("gave", "condition")
def _gave(scope: Scope, who: Combatant | None, condition: str, by: Combatant | None = None) -> bool:
    """Whether `who` has it from `by`, who is `me` unless given."""
    by, implied = by or scope.me, scope.ref.rules.implied
    effects = [effect for effect in who.effects if effect.source == by.id] if who and by else []
    return any(condition in implied.get(one.name, (one.name,)) for one in effects)


@function("bearer", "condition", about_someone=True, yields="who")
def _bearer(scope: Scope, by: Combatant | None, condition: str) -> Combatant | None:
    """The first who has this condition from `by`."""
    return next(
        (who for who in scope.ref.fighting() if by and _gave(scope, who, condition, by)), None
    )


@function("fitted", "feature", about_someone=True)
def _fitted(scope: Scope, who: Combatant | None, feature: str) -> str:
    return next((held.weapon for held in who.features if held.id == feature), "") if who else ""


@function("barred", "tag", about_someone=True)
def _barred(scope: Scope, who: Combatant | None, *tags: str) -> bool:
    return who is not None and bool(lasting.barred(scope.ref, who, frozenset(tags)))


@function("carries", about_someone=True)
def _carries(scope: Scope, who: Combatant | None, stat: str, value: object) -> int:
    """How many of its weapons have this value of a stat."""
    return sum(weapon.get(stat) == value for weapon in who.weapons) if who else 0


function("advantage", "roll")(rolls.advantage)


@function("bonus", "hook")
def _bonus(scope: Scope, hook: str) -> float:
    used = hook in scope.ref.hooked or hook in scope.ref.rules.modifiers
    return modifiers.total(modifiers.applying(scope, hook)) if used else 0


@function("bonus_of", "hook")
def _bonus_of(scope: Scope, who: Combatant | None, hook: str, other: Combatant | None) -> float:
    """The same with `who` as `me`, and `other` as `target`."""
    if hook not in scope.ref.hooked and hook not in scope.ref.rules.modifiers:
        return 0
    return _bonus(Scope(scope.ref, who, other, scope.act or scope.trigger, scope.trigger), hook)
