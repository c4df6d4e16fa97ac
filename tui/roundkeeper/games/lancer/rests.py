"""Rests and repairs between fights."""

from ...engine.editing import features, summons
from ...engine.effects import pools
from ...engine.formulas.calls import function
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Option
from . import afoot, gear, grapple, systems
from .weapons import carried


def _outlasts_a_rest(ref: Referee, id: str) -> bool:
    """Those that go to the next fight and that only rules give, such as Ejected."""
    condition = ref.rules.conditions.get(id)
    return condition is not None and condition.carried and not condition.listed


@step("lancer.rest", Called)
def _rest(ref: Referee, at: Step, data: Called) -> None:
    who = ref.who(at.who)
    if afoot.mech_of(ref, who):
        afoot.rejoin(ref, who)
        pools.refresh(ref, who, "rest", data.get("rule", ""))
        who.out = "" if data.get("rule") == "full-repair" else who.out
    afoot.recover(ref, who)
    grapple.release(ref, who)
    summons.end_scene(ref, who)
    who.stats.update(heat=0, burn=0, overshield=0, recharging=[])
    kept = [one for one in who.effects if one.name == "unmanned" or _outlasts_a_rest(ref, one.name)]
    who.effects[:] = kept
    who.inside = []
    spans = ref.rules.spans
    for span in [id for id in who.used if all(one.on != "rest" for one in spans.get(id, ()))]:
        del who.used[span]
    for weapon in carried(who):
        weapon["loaded"] = weapon["charged"] = True


@step("lancer.full-repair")
def _full_repair(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    who.effects[:] = [effect for effect in who.effects if effect.name == "unmanned"]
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


@step("lancer.restock")
def _restock(ref: Referee, at: Step) -> None:
    """One use back for a Limited weapon or system, which its owner picks."""
    who = ref.who(at.who)
    if not (options := _depleted(ref, who)):
        return
    picked = systems.pick(ref, who, f"What does {who.name} restock?", options)
    if picked.note == systems.FEATURE:
        pools.spend(ref, who, picked.id, -1)
    elif picked.id in who.stats["spent"]:
        who.stats["spent"][picked.id] -= 1
    for weapon in carried(who):
        weapon["spent"] -= bool(weapon["spent"]) and gear.identity(weapon) == picked.id
    ref.log(f"{who.name}'s {picked.label} gains a use.", "effect")


def _depleted(ref: Referee, who: Combatant) -> list[Option]:
    names = [gear.identity(weapon) for weapon in carried(who) if weapon["spent"]]
    names += [name for name, spent in who.stats["spent"].items() if spent]
    found = [Option(name, name) for name in dict.fromkeys(names)]
    for one in ref.rules.loadout(who).sources:
        assert one.feature
        id = dict(zip(one.feature.uses, one.uses, strict=True)).get("limited")
        mechs = not {"system", "mod", "weapon"}.isdisjoint(one.feature.tags)
        if id and mechs and pools.left(ref, who, id) < pools.size(ref, who, id):
            found.append(Option(id, one.name, note=systems.FEATURE))
    return found


@function("lancer_depleted")
def _any_depleted(scope: Scope) -> bool:
    return scope.me is not None and bool(_depleted(scope.ref, scope.me))
