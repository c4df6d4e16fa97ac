"""What features say of a weapon before any roll: whether it may fire, at whom, and past what."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant
from . import gear
from .declared import in_play
from .weapons import in_hand

# A rule at `aim` may ask about cover, which asks at `aim`. This mark stops the circle.
_ASKING = "at the aim hook"


class Aiming(Scope):
    """The scope of one attack roll's modifiers, several of which ask the same things."""

    cover: str = ""
    sighted: list[Applied] | None = None


def of(scope: Scope, after: Sequence[Applied] = ()) -> list[Applied]:
    """The modifiers at `aim`, for the one whose action it is."""
    if isinstance(scope, Aiming) and scope.sighted is not None:
        return scope.sighted
    act, me = scope.act, scope.me
    if not (act and me and act.who == me.id) or _ASKING in act.values:
        return []
    if not modifiers.may_apply(scope.ref, me, "aim"):
        return []
    asking = scope.holding(scope.weapon)
    asking.act = replace(act, values=act.values | {_ASKING: True})
    return [one for one in modifiers.applying(asking, "aim", after=after) if one.value > 0]


def says(applied: Sequence[Applied], *units: str) -> str:
    """The name of the first modifier that has one of these units, or nothing."""
    for one in applied:
        if one.unit in units and one.value > 0:
            return one.name
    return ""


def origin(applied: Sequence[Applied], usual: Combatant) -> Combatant:
    """Whom range, sight, cover and areas are measured from."""
    for one in applied:
        if one.unit == "origin" and one.borne:
            return one.borne[1].holder
    return usual


def cover_ignored(applied: Sequence[Applied]) -> float:
    """1 for soft cover, and 2 for hard as well."""
    if not applied:
        return 0
    worth = (
        2 if one.unit == "seeking" else one.value * (one.unit == "ignore-cover") for one in applied
    )
    return max(worth)


@function("lancer_aims")
def _aims(scope: Scope, unit: str) -> bool:
    return bool(says(of(scope), unit))


def _wielding(scope: Scope) -> list[Applied]:
    return modifiers.applying(scope, "wield") if in_play(scope.ref, "wield") else []


@function("lancer_allowed")
def _allowed(scope: Scope) -> bool:
    return bool(says(_wielding(scope), "allowed"))


@function("lancer_weapon_trouble")
def weapon_trouble(scope: Scope) -> str:
    who, weapon = scope.me, in_hand(scope)
    if not (who and weapon):
        return ""
    if not (applied := _wielding(scope)):
        return gear.trouble(who, weapon)
    if says(applied, "allowed"):
        weapon = weapon.copy()
        weapon["attacks"] = 1
    return gear.trouble(who, weapon) or says(applied, "barred")
