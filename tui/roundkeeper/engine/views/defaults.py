"""The choices that a person most likely wants. A script takes the ruleset's own defaults."""

from collections.abc import Callable

from msgspec.structs import replace

from ..actions import acts, budget, parts
from ..base.errors import Impossible
from ..runtime.referee import Referee
from ..state.commands import Part
from ..state.fight import Combatant
from ..state.questions import Option
from . import prospects
from .previews import Preview


def armed(part: Part, preview: Callable[[Part], Preview]) -> Part:
    """An attack with one weapon takes the most harmful that costs no more and spares friends."""
    usual = preview(part)
    if part.weapons or not usual.prospects:
        return part
    one = usual.first
    ref, rule, act = one.scope.ref, one.rule, one.act
    if not rule.spec.attack or rule.spec.weapons != 1 or one.paid or not act.target:
        return part
    others = [
        replace(part, weapons=[weapon["name"]])
        for weapon in ref.who(act.who).weapons
        if [weapon["name"]] != act.weapons
        and not budget.weapon_reason(one.scope, rule, act, weapon)
    ]

    def worth(tried: Part) -> float:
        seen = preview(tried)
        if not seen.legal or (usual.legal and seen.cost != usual.cost):
            return -1
        side = ref.who(act.who).side
        if any(ref.who(id).side == side for id in seen.first.act.targets[1:]):
            return -1
        return round(prospects.harm_of(seen.first.odds_against(act.target)) or 0, 6)

    return max([part, *others], key=worth) if others else part


def cheapest(options: list[Option], picked: Option) -> Option:
    """The same action for free, if it can be had so."""
    return next((o for o in options if o.id == f"free {picked.id}" and not o.reason), picked)


def last_target(ref: Referee, who: Combatant) -> str:
    """Whom `who` last attacked, if they are still there."""
    last = ref.fight.attacked.get(who.id)
    return next((id for id in last.targets if ref.present(ref.find(id))), "") if last else ""


def again(ref: Referee) -> Part:
    """The last attack by the side that is acting, for whoever acts now. Its target may be gone."""
    who = ref.active
    if who is None:
        raise Impossible(f"no {ref.rules.word('turn')} is open; start one first")
    known = ref.rules.actions_of(who)
    made = [
        (last, id)
        for id, last in ref.fight.attacked.items()
        if last.action in known and (id == who.id or _beside(ref.find(id), who))
    ]
    if not made:
        raise Impossible(f"{who.name}'s side has made no attack to repeat; pick an action")
    last, _ = max(made, key=lambda pair: pair[0].number)
    rule = parts.rule_for(ref, who, last.action)
    # An area is aimed at its first target, and catches whoever is there now.
    aimed = last.targets[:1] if rule.spec.area and ref.field else last.targets
    return Part(
        rule.id,
        [id for id in aimed if id != who.id and ref.present(ref.find(id))],
        last.weapons[:] if all(map(who.weapon, last.weapons)) else [],
        {id: value for id, value in last.values.items() if id in rule.spec.parameters},
        free=rule.id in acts.free_now(ref, who),
    )


def _beside(other: Combatant | None, who: Combatant) -> bool:
    return other is not None and other.side == who.side
