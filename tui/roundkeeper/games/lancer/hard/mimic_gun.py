"""The Mimic Gun's base Range, which is the weapon's own stat so that the GM can set it."""

from ....engine.effects import derived
from ....engine.formulas.calls import function
from ....engine.runtime.payloads import Called
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.runtime.scope import Scope
from ....engine.state.fight import Step


@function("lancer_base_range")
def _base_range(scope: Scope, name: str) -> int:
    """Of a weapon of `me`, before any feature has changed it."""
    who = scope.me
    if who is None or (weapon := who.weapon(name)) is None:
        return 0
    return int(who.changed.get(f"weapon.{name}.range", [weapon["range"]])[0])


@step("lancer.set-range", Called)
def _set_range(ref: Referee, at: Step, data: Called) -> None:
    """The base Range of the weapon in `note` becomes `value`."""
    who = ref.who(at.who)
    if weapon := who.weapon(data["note"]):
        derived.take_back(who)
        weapon["range"] = int(data["value"])
        derived.settle(ref, who, afresh=True)
        if not weapon["destroyed"]:
            ref.log(f"{who.name}'s {weapon['name']}: Range {weapon['range']}, {weapon['damage']}.")
