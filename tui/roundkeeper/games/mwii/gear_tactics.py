"""When an opponent risks its MASC or supercharger, or stops to clear a jam."""

from ...engine.formulas.calls import function
from ...engine.runtime.scope import Scope
from ...opponents.functions import outlook_of
from . import body, boosters, equipment, guesses, movement, weapons
from .common import me, table


@function("boost_pays")
def _boost_pays(scope: Scope, id: str) -> bool:
    """Only on the easiest roll, and where a plain run would leave it short of its best range."""
    ref, who, outlook = scope.ref, me(scope), outlook_of(scope)
    if not equipment.works(who, id) or boosters.needs(ref, who, id) > table(ref, "boost_rolls")[0]:
        return False
    nearest = min((foe.distance for foe in outlook.foes.values()), default=0)
    return nearest - movement.points(ref, who, "run") > outlook.arms.ideal


@function("jam_costs")
def _jam_costs(scope: Scope) -> float:
    """The share of its firepower that is jammed."""
    guns = [weapon for weapon in weapons.carried(me(scope)) if body.works(me(scope), weapon)]
    jammed = sum(guesses.damage(weapon) for weapon in guns if weapon.get("jammed"))
    return jammed / max(1, sum(map(guesses.damage, guns)))
