"""Clearing a jammed rotary autocannon."""

from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import body, checks, hull, weapons
from .checks import Number
from .common import me, weapon_figure
from .payloads import OnWeapon
from .weapons import Weapon


def _jammed(who: Combatant) -> list[Weapon]:
    rotary = (weapon for weapon in weapons.carried(who) if weapon.get("rule") == "rotary")
    return [weapon for weapon in rotary if weapon.get("jammed") and body.works(who, weapon)]


@function("any_jam")
def _any_jam(scope: Scope) -> bool:
    who = me(scope)
    return bool(_jammed(who)) or (body.is_vehicle(who) and hull.has_jam(who))


@step("mwii.clear-jams")
def _clear_jams(ref: Referee, at: Step) -> None:
    if body.is_vehicle(who := ref.who(at.who)):
        hull.unjam(ref, who)
    names = [weapon["name"] for weapon in _jammed(who)]
    ref.push(*(_unjam(at.who, data={"weapon": name, "by": ""}) for name in names))


@step("mwii.unjam", OnWeapon)
def _unjam(ref: Referee, at: Step, data: OnWeapon) -> None:
    who, name = ref.who(at.who), data["weapon"]
    harder = [Applied("a jam", weapon_figure(ref, "clear_jam"))]
    number, what = Number("Gunnery", who.stats["gunnery"], harder), f"{who.name}, clearing {name}"
    passed = checks.against(Scope(ref, who), [], what, number, "set it jammed again")
    if passed is not False and (weapon := weapons.named(who, name)):
        weapon["jammed"] = False
        ref.log(f"{who.name}'s {name} is clear.", "effect")
