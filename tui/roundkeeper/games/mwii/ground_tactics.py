"""What the tactics ask about vehicles and platoons under the full rules."""

from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope
from ...engine.state.commands import Part
from ...opponents import strength
from ...opponents.functions import outlook_of
from ...opponents.ground import Place, Standing
from . import body, guesses, hull, manoeuvres, weapons
from .common import action, me
from .volleys import gunner

_EACH_HARDER = 0.15  # About the share of fire that each +1 to hit avoids.
_PATIENCE = 3  # Rounds in which nobody is hurt.


@function("all_round")
def _all_round(scope: Scope) -> bool:
    """Whether most of its fire is in a turret that still turns."""
    who = me(scope)
    if not body.is_vehicle(who) or hull.turret_stuck(who):
        return False
    guns = [weapon for weapon in weapons.carried(who) if body.works(who, weapon)]
    turret = sum(guesses.damage(weapon) for weapon in guns if weapon["location"] == hull.TURRET)
    return 2 * turret > sum(map(guesses.damage, guns))


@function("circling")
def _circling(scope: Scope) -> Place | None:
    """The usual place, unless with no map it does better to keep its range at full speed."""
    who, usual = me(scope), manoeuvres.best_place(scope)
    circles = body.is_vehicle(who) and not manoeuvres.rethinks(outlook_of(scope))
    return circled(scope, usual, hull.cruise(who)) if circles else usual


def circled(scope: Scope, usual: Place | None, speed: int) -> Place | None:
    outlook, act, ref = outlook_of(scope), action(scope), scope.ref
    if ref.field or not outlook.foes:
        return usual
    offence = max(strength.at(outlook.arms.profile, foe.distance) for foe in outlook.foes.values())
    gain = _EACH_HARDER * ref.rules.lookup("hexes_moved", speed) * outlook.danger
    if not offence or (usual and usual.standing.offence > 1.2 * offence) or not gain:
        return usual
    standing = Standing(gain, offence, outlook.danger)
    return Place(Part(act.action), standing, gain, "keeps moving, to be harder to hit")


@function("has_target")
def _has_target(scope: Scope) -> bool:
    outlook = outlook_of(scope)
    guns = gunner(outlook)
    return any(guns.volley(outlook.foes[id].who).worth for id in guns.likely(outlook.foes))


@function("hulk")
def _hulk(scope: Scope) -> bool:
    """It will never fire again, or cannot move and has long had nothing to fire at."""
    who, fight, outlook = me(scope), scope.ref.fight, outlook_of(scope)
    if not outlook.arms.power or hull.crits(who).count("sensors") >= hull.BLIND:
        return not hull.cruise(who) or fight.round - fight.last_harm > _PATIENCE
    idle = not hull.cruise(who) and fight.round - fight.last_harm > _PATIENCE
    return idle and not (hull.has_jam(who) or hull.silenced(who) or _has_target(scope))
