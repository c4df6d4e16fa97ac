"""What may be chosen with an action: its target, its weapons and its other details."""

from ..actions import budget, parts
from ..base.text import title
from ..maps import routes
from ..ruleset.rules import ActionRule
from ..runtime.referee import Referee
from ..runtime.scope import Scope, fact_of
from ..schema.ruleset import Parameter, Value
from ..state.fight import Act, Combatant
from . import features
from .features import FeatureLine
from .prospects import Prospect


def action(ref: Referee, who: Combatant, word: str) -> ActionRule:
    """By id or name."""
    return parts.rule_for(ref, who, word)


def targets(ref: Referee, who: Combatant, rule: ActionRule) -> list[Combatant]:
    """The likely side first and, on a map, the nearest of each side first."""
    found = parts.possible_targets(ref, who, rule)
    if ref.field and found:
        usual, act = found[0].side == who.side, Act(rule.id, who.id)
        found.sort(
            key=lambda one: (
                (one.side == who.side) != usual,
                one is who,
                routes.apart(ref, who, one, act),
            )
        )
    return found


def most_targets(one: Prospect) -> int:
    return int(one.scope(one.rule.spec.targets))


def weapons(one: Prospect) -> dict[str, str]:
    """Each weapon carried, and why it will not do for this act, if it will not."""
    carried = one.scope.ref.who(one.act.who).weapons
    return {
        weapon["name"]: budget.weapon_reason(one.scope, one.rule, one.act, weapon, one.paid)
        for weapon in carried
    }


def details(ref: Referee, who: Combatant, rule: ActionRule) -> dict[str, Parameter]:
    """The facts that an action reads, and its own parameters."""
    scope = Scope(ref, who, act=Act(rule.id, who.id))
    own = {id: one for id, one in rule.spec.parameters.items() if scope(one.shown)}
    return parts.facts_for(ref, rule) | own


def toggles(ref: Referee, who: Combatant, rule: ActionRule) -> dict[str, FeatureLine]:
    """Those of its details that turn a feature's optional modifiers on or off."""
    if rule.spec.parameters.keys().isdisjoint(one.id for one in who.features):
        return {}
    asked = {id for id, one in rule.spec.parameters.items() if one.type == "yes-no"}
    return {one.id: one for one in features.held(ref, who) if one.id in asked}


def value(one: Prospect, id: str) -> Value:
    """A detail as it stands for this act."""
    act, scope = one.act, one.scope
    found: Value = (
        act.values[id] if id in act.values else fact_of(scope.ref, scope.me, scope.target, id, act)
    )
    return found


def steps(one: Prospect, parameter: Parameter) -> list[int]:
    """The values of a feature's number that has only two, so that one key can switch it."""
    loadout = one.scope.ref.rules.loadout(one.scope.ref.who(one.act.who))
    if parameter not in loadout.parameters.values() or parameter.type != "number":
        return []
    if parameter.least is None or parameter.most is None:
        return []
    least, most = int(one.scope(parameter.least)), int(one.scope(parameter.most))
    return [least, most] if most == least + 1 else []


def answers(ref: Referee, who: Combatant, parameter: Parameter) -> dict[str, str]:
    """The values that a detail can take, with their names. A number or a text has none."""
    if parameter.type == "combatant":
        return {other.id: other.name for other in ref.fighting()}
    if parameter.type == "yes-no":
        return {"yes": "Yes", "no": "No"}
    known = ref.rules.actions_of(who) if parameter.type == "action" else {}
    return {
        id: known[id].name if id in known else title(id)
        for id in parts.choices(ref, who, parameter)
    }


def note(one: Prospect, parameter: Parameter) -> str:
    """What the ruleset says of a detail, as it stands for this act."""
    return one.scope.fill(parameter.note)


def read(ref: Referee, who: Combatant, id: str, parameter: Parameter, typed: Value) -> Value:
    """What was typed for a detail, as its value."""
    found: Value = parts.read_value(ref, who, id, parameter, typed)
    return found


def detail_for(
    ref: Referee, who: Combatant, rule: ActionRule, word: str, given: set[str]
) -> tuple[str, Value]:
    """The detail, of those not yet `given`, that a lone word after an action must be for."""
    return parts.bare_value(ref, who, rule, word, given)
