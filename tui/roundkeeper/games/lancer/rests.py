"""Rests and repairs between fights."""

from ...engine.editing import features, summons
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Option
from . import gear, grapple, systems
from .weapons import carried

_UNTIL_FULL_REPAIR = ("ejected", "annihilated")


@step("lancer.rest")
def _rest(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    grapple.release(ref, who)
    summons.end_scene(ref, who)
    who.stats.update(heat=0, burn=0, overshield=0, recharging=[])
    who.effects[:] = [effect for effect in who.effects if effect.name in _UNTIL_FULL_REPAIR]
    spans = ref.rules.spans
    for span in [id for id in who.used if all(one.on != "rest" for one in spans.get(id, ()))]:
        del who.used[span]
    for weapon in carried(who):
        weapon["loaded"] = weapon["charged"] = True


@step("lancer.full-repair")
def _full_repair(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    who.effects.clear()
    who.stats.update(who.max, repairs=who.stats["repair_cap"], overcharges=0, wrecked=[], spent={})
    who.stats["core_power"] = max(who.stats["core_power"], int(who.kind == "mech"))
    for weapon in carried(who):
        weapon["destroyed"], weapon["spent"] = False, 0
    for lost in systems.lost_features(ref, who):
        features.set_lost(ref, who, lost.id, False)


def _broken(ref: Referee, who: Combatant) -> list[Option]:
    weapons = [gear.identity(weapon) for weapon in carried(who) if weapon["destroyed"]]
    names = dict.fromkeys([*weapons, *who.stats["wrecked"]])
    return [Option(name, name) for name in names] + systems.lost_features(ref, who)


@function("lancer_broken")
def _any_broken(scope: Scope) -> bool:
    return scope.me is not None and bool(_broken(scope.ref, scope.me))


@step("lancer.repair-item")
def _repair_item(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if options := _broken(ref, who):
        mended = systems.pick(ref, who, f"What does {who.name} repair?", options)
        if mended.note == systems.FEATURE:
            features.set_lost(ref, who, mended.id, False)
            return
        name = mended.id
        who.stats["wrecked"] = [other for other in who.stats["wrecked"] if other != name]
        for weapon in carried(who):
            weapon["destroyed"] &= gear.identity(weapon) != name
        ref.log(f"{who.name} repairs {name}.", "effect")
