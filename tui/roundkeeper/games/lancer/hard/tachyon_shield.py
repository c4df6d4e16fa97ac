"""Where a Tachyon Shield can send an attack that has missed."""

from ....engine.formulas.calls import function
from ....engine.runtime.scope import Scope, fact_of
from .. import gear, placing, targeting


@function("lancer_deflection_trouble")
def _deflection_trouble(scope: Scope) -> str:
    """Reach and sight are from the shielded ally. An area's new target must be in that area."""
    ref, attack, target = scope.ref, scope.trigger, scope.target
    if not (attack and attack.id and target and (ally := ref.find(attack.target))):
        return ""
    if target is ally:
        return "name someone else"
    weapon = gear.weapon_for(ref, attack, attack.weapon or "".join(attack.weapons[:1]))
    if gear.is_area(weapon):
        inside = target.id in targeting.everyone(ref, attack)
        return "" if inside else f"{target.name} is outside the area"
    reach = gear.reach(weapon)
    if reach is not None and fact_of(ref, ally, target, "range", None) > reach:
        return f"beyond reach {reach} of {ally.name}"
    return "" if placing.sees(ref, ally, target) else f"{ally.name} cannot see {target.name}"
