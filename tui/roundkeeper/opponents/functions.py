"""What a tactic's expressions may ask, beyond what any rule may."""

from math import prod

from ..engine.base.errors import RuleError
from ..engine.formulas.calls import function
from ..engine.maps import hazards
from ..engine.runtime.scope import Scope
from ..engine.state.fight import Combatant
from ..engine.views.prospects import harm_of
from . import aims, strength, wits
from .outlook import Outlook, Weighing


def outlook_of(scope: Scope) -> Outlook:
    if not isinstance(scope, Weighing):
        raise RuleError("a rule uses a function that only a tactic can; take it out")
    return scope.outlook


def _figure(scope: Scope, name: str) -> float:
    return scope.figures.get(name, 0) if isinstance(scope, Weighing) else 0


def _previewed(scope: Scope) -> float | None:
    """The rules' own figure for the harm to the target, where they have been asked and know it."""
    one = scope.prospect if isinstance(scope, Weighing) else None
    return harm_of(one.odds_against(one.act.target)) if one and not one.reason else None


@function("harm")
def _harm(scope: Scope, amount: float | None = None) -> float:
    """What the action's weapons, or an attack for `amount`, would do to its target on average."""
    outlook = outlook_of(scope)
    foe = outlook.foes.get(scope.target.id) if scope.target else None
    if foe is None:
        return 0
    harm = _previewed(scope) if amount is None else None
    # An attack that does no damage is still worth what the ruleset guesses for its other effects.
    harm = harm or (_figure(scope, "weapons") if amount is None else amount) * outlook.hit(foe)
    return min(harm, 0.5 * (harm + foe.toughness))  # Harm past what fells it is half wasted.


@function("best_harm")
def _best_harm(scope: Scope) -> float:
    """The most that any one weapon could do to any foe from here."""
    outlook = outlook_of(scope)
    return max(
        (
            harm * outlook.hit(foe)
            for foe in outlook.foes.values()
            for _, profile in outlook.arms.weapons
            if (harm := strength.at(profile, foe.distance))
        ),
        default=0,
    )


@function("nearest")
def _nearest(scope: Scope) -> int:
    """Hexes to the nearest foe."""
    return outlook_of(scope).nearest


@function("hurried")
def _hurried(scope: Scope) -> bool:
    outlook = outlook_of(scope)
    ref, who = outlook.ref, outlook.who
    return hazards.imperilled(ref, who) or aims.hurried(ref, who, outlook.speed)


@function("danger")
def _danger(scope: Scope) -> float:
    return outlook_of(scope).danger


@function("liking")
def _liking(scope: Scope, *tags: str) -> float:
    """How its role scales an action with these ids or tags."""
    prefers = outlook_of(scope).role.prefers
    return prod(prefers.get(tag, 1) for tag in tags)


@function("by_wits")
def _by_wits(scope: Scope, green: float, regular: float, veteran: float) -> float:
    return wits.by_wits(scope.me, green, regular, veteran)


@function("power")
def _power(scope: Scope, who: Combatant | None) -> float:
    return strength.arms(scope.ref, who).power if who else 0


@function("health")
def _health(scope: Scope, who: Combatant | None) -> float:
    return strength.health(scope.ref, who) if who else 0


@function("toughness")
def _toughness(scope: Scope, who: Combatant | None) -> float:
    return strength.toughness(scope.ref, who) if who else 0


# For a move: how much better its end is than its start, and the harm done and risked there.
for _name in ("gain", "offence", "exposure"):
    function(_name)(lambda scope, name=_name: _figure(scope, name))
