"""The odds of a save that an instruction forces."""

import re

from ...engine.base.errors import Mistake
from ...engine.effects import modifiers
from ...engine.instructions import branches
from ...engine.runtime import registry
from ...engine.runtime.scope import Scope
from ...engine.schema.instructions import Instruction
from ...engine.state.fight import Combatant
from ...engine.state.questions import Odds
from . import called, checks, gear, odds, riders
from .means import Blow


def _blows(scope: Scope, listed: list[Instruction]) -> list[Blow] | None:
    """The damage that these deal to `target`. None where that cannot be told beforehand."""
    found = []
    for do in listed:
        if (
            do.do
            or do.choose
            or do.then
            or (do.damage and re.search(r"\broll", f"{do.damage} {do.when}"))
        ):
            return None
        if do.damage and do.to == "target" and scope(do.when):
            words = scope.fill(do.type).split()
            kind = next((word for word in words if word in gear.DAMAGE_TYPES), "kinetic")
            try:
                parts = riders.own_parts(f"{scope.fill(do.damage)} {kind}")
            except Mistake:
                return None
            found.append(Blow(parts, tuple(word for word in words if word != kind)))
    return found


@registry.forced("lancer.force-save")
def _save(scope: Scope, do: Instruction, target: Combatant) -> Odds:
    ref, act, by = scope.ref, scope.act, branches.doer(scope, do)
    assert act and by
    skill, accuracy = called.save_terms(scope.fill(do.note), act.action)
    failed = do.then.get("failed", [])
    needs = int(scope(do.value) or by.stats["save_target"])
    terms = checks.Terms(skill, needs, by, checks.stakes_of(failed), True, accuracy, ref.label(act))
    made = checks.test(ref, target, terms, act)
    throw, fails = made.throw, 1 - made.throw.chance
    seen = scope.about(scope.me)
    seen.target = target
    whole = _blows(seen, failed)
    spared = [] if target.stats["grunt"] else _blows(seen, do.then.get("passed", []))
    harm = None
    if whole is not None and spared is not None:
        blows = [(float(fails), one) for one in whole] + [(1 - float(fails), one) for one in spared]
        harm = odds.mean(ref, act, gear.weapon_for(ref, act, ""), target, blows).damage
    label, roll = (
        f"{target.name} fails its {skill.capitalize()} save",
        f"{throw.notation} vs {throw.needs}",
    )
    doubts = modifiers.doubts(made.scope, *made.hooks)
    return Odds(label, roll, fails, throw.reasons, target.id, harm, doubts)
