"""A roll that features may change once it is seen: thrown again, replaced or raised.

A step asks one question a run, and this may need several. So the dice so far are kept in the step,
which is run again for each, and gets its `Rolled` only when nothing is left to change it.
"""

from collections.abc import Callable, Sequence

import msgspec
from msgspec.structs import replace

from ..base import dice
from ..base.dice import Rolled
from ..base.errors import Mistake, RuleError
from ..base.text import show, slug
from ..effects import modifiers, uses
from ..effects.traits import Borne
from ..formulas.sight import Showing
from ..runtime.referee import Again
from ..runtime.scope import Scope
from ..schema.traits import Reroll
from ..state.fight import Thrown
from ..state.questions import NO_GOAL, Goal, Option

# Whether a roll, as it stands, is a failure for its roller.
Fails = Callable[[Rolled], bool]


def roll(
    scope: Scope,
    hooks: Sequence[str],
    notation: str,
    why: str,
    faces: bool = False,
    fails: Fails | None = None,
    goal: Goal = NO_GOAL,
) -> Rolled:
    """`Referee.roll` for `scope.me`, at these hooks."""
    if not scope.ref.hooked and scope.ref.running.thrown is None:
        return scope.ref.roll(scope.me, notation, why, faces, goal)
    rolled = _roll(scope, hooks, notation, why, faces, fails, goal, or_leave=False)
    assert rolled is not None
    return rolled


def roll_or_leave(
    scope: Scope,
    hooks: Sequence[str],
    notation: str,
    why: str,
    faces: bool = False,
    fails: Fails | None = None,
    goal: Goal = NO_GOAL,
) -> Rolled | None:
    return _roll(scope, hooks, notation, why, faces, fails, goal, or_leave=True)


def _roll(
    scope: Scope,
    hooks: Sequence[str],
    notation: str,
    why: str,
    faces: bool,
    fails: Fails | None,
    goal: Goal,
    or_leave: bool,
) -> Rolled | None:
    ref, at = scope.ref, scope.ref.running
    listed = modifiers.rerolls(scope, *hooks) if ref.hooked else []
    if at.thrown is None or at.thrown.dice != notation:
        at.thrown, throw = None, ref.roll_or_leave if or_leave else ref.roll
        if listed and any(map(_needs_faces, listed)):
            faces, goal = True, replace(goal, own="")
        rolled = throw(scope.me, notation, why, faces, goal)
        if not (listed and rolled and rolled.dice.terms):
            return rolled
        at.thrown = Thrown(notation, list(rolled.faces), rolled.total, list(rolled.dice.extra))
        at.thrown.natural = rolled.natural
        raise Again
    thrown, rolled = at.thrown, _rolled(at.thrown)
    for one in listed:
        key, seen = f"{one.holder.id} {one.place}", _seen(scope, one, rolled, fails)
        if thrown.taking == key:
            _change(seen, one, thrown, why, faces, goal)
        elif (
            thrown.taking or key in thrown.asked or not (sure := _applies(seen, one, rolled, fails))
        ):
            continue
        elif _chosen(seen, one, f"{why}: {rolled}", sure):
            thrown.taking = key
            raise Again
        thrown.asked, thrown.taking = [*thrown.asked, key], ""
        raise Again
    at.thrown = None
    return rolled


def _needs_faces(one: Borne[Reroll]) -> bool:
    rule = one.rule
    reads = any(f"roll.{word}" in str(rule.when) for word in ("natural", "lowest"))
    return reads or _picks_dice(rule) or rule.becomes is not None


def _picks_dice(rule: Reroll) -> bool:
    return bool(rule.die or rule.only or rule.most)


def _rolled(thrown: Thrown) -> Rolled:
    wanted = dice.parse(thrown.dice)
    sides = (*wanted.sides, *(wanted.terms[place].sides for place in thrown.extra))
    changes = {"sides": sides, "extra": tuple(thrown.extra), "bonus": wanted.bonus + thrown.added}
    wanted = msgspec.structs.replace(wanted, **changes)
    return Rolled(wanted, tuple(thrown.faces), thrown.total, thrown.natural)


def _seen(scope: Scope, one: Borne[Reroll], rolled: Rolled, fails: Fails | None) -> Scope:
    seen, plain = uses.seen_by(scope, one), rolled.total - rolled.dice.bonus
    term, own = rolled.dice.split(rolled.faces)[0]
    natural, lowest = (term.comes_to(own), min(rolled.faces)) if own else (plain, plain)
    showing = Showing(rolled.total, natural, lowest, bool(fails and fails(rolled)))
    seen.aside = replace(seen.aside, roll=showing)
    return seen


def _places(rule: Reroll, rolled: Rolled) -> list[int]:
    """The dice that it would change."""
    fit = [
        place
        for place, face in enumerate(rolled.faces)
        if rule.die in ("", f"d{rolled.dice.sides[place]}") and face in (rule.only or [face])
    ]
    return sorted(sorted(fit, key=rolled.faces.__getitem__)[: rule.most or None])


def _applies(scope: Scope, one: Borne[Reroll], rolled: Rolled, fails: Fails | None) -> str:
    """'yes', 'if near' where the range is not known, or nothing."""
    rule = one.rule
    assert scope.me
    if (_picks_dice(rule) or rule.becomes is not None) and not _places(rule, rolled):
        return ""
    # Unless it says when, its holder is asked only about a roll that has gone against them.
    wants_success = scope.me.side == one.holder.side
    if rule.optional and rule.when is True and fails and fails(rolled) != wants_success:
        return ""
    sure = uses.applies(scope, one, scope.me, scope.target)
    return "yes" if sure else "if near" if sure is None else ""


def _chosen(scope: Scope, one: Borne[Reroll], title: str, sure: str) -> bool:
    who, ref = one.holder, scope.ref
    if ref.mind(who) or (sure == "yes" and not one.rule.optional):
        return sure == "yes"
    if sure == "yes" and who.prompts.get(one.source.id) == "always":
        return True
    near = "" if sure == "yes" else f", if within {show(scope(one.rule.within or 0))}"
    id = slug(one.name) if one.rule.name else one.source.id
    options = [Option("keep", "Keep it"), Option(id, one.name + near)]
    options[1].cost = uses.price(scope, one)
    return ref.choose(who, title, options, optional=True) == id


def _change(
    scope: Scope, one: Borne[Reroll], thrown: Thrown, why: str, faces: bool, goal: Goal
) -> None:
    ref, rule, old = scope.ref, one.rule, _rolled(thrown)
    asking, places, shown = f"{why}, {one.name}", _places(rule, old), list(old.faces)
    if rule.add:
        try:
            more = ref.roll(one.holder, scope.fill(rule.add), asking)
        except Mistake as error:
            raise RuleError(f"{one.place}.add: {error}. Nothing has changed; mend it.") from None
        thrown.added, thrown.total = thrown.added + more.total, thrown.total + more.total
        said = f"{show(old.total)} and {more} make {show(thrown.total)}"
    else:
        natural = None
        if rule.becomes is None and not _picks_dice(rule):
            goal = replace(goal, adds=goal.adds + thrown.added)
            again = ref.roll(scope.me, thrown.dice, asking, faces or bool(old.faces[1:]), goal)
            natural = again.natural
            shown, total, extra = list(again.faces), again.total + thrown.added, again.dice.extra
        else:
            for place, face in zip(places, _new_faces(scope, rule, old, asking), strict=True):
                shown[place] = face
            total, extra = old.dice.total(shown), old.dice.extra
        kept = {"new": True, "best": total > old.total, "worst": total < old.total}[rule.keep]
        said = f"{old} becomes {show(total)}" if kept else f"{show(total)}, so {old} stands"
        if kept:
            thrown.faces, thrown.total, thrown.extra = shown, total, list(extra)
            thrown.natural = natural
    ref.log(f"{one.holder.name}'s {one.name}{uses.pay(scope, one)}: {said}.", "roll")
    ref.push(*uses.doing(scope, one))


def _new_faces(scope: Scope, rule: Reroll, old: Rolled, why: str) -> Sequence[int]:
    sides = [old.dice.sides[place] for place in _places(rule, old)]
    if rule.becomes is not None:
        return [max(1, min(most, int(scope(rule.becomes)))) for most in sides]
    return scope.ref.roll(scope.me, "+".join(f"d{most}" for most in sides), why, faces=True).faces
