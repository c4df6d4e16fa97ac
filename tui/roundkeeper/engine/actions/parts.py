"""Turns what someone asked for into a whole act, with the ruleset's defaults for the rest."""

from typing import Any

from ..base.errors import Mistake, unknown
from ..base.text import clean, fold, is_number, match, number, pick, show, slug, title
from ..effects import lasting, nearness
from ..grid import hexes
from ..maps import routes
from ..ruleset.rules import ActionRule
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Parameter, Value
from ..schema.values import yes_or_no
from ..state.commands import Part
from ..state.fight import Act, Combatant, Weapon
from . import aiming, budget


def rule_for(ref: Referee, who: Combatant, word: str) -> ActionRule:
    """By id or name. An action that only others have is found too, so the rules can refuse it."""
    if rule := ref.rules.action(who, word):
        return rule
    known = ref.rules.actions | ref.rules.actions_of(who)
    wanted = slug(word)
    for rule in known.values():
        if wanted in (rule.id, slug(rule.name)):
            return rule
    raise Mistake(unknown("action", word, known))


def weapons(ref: Referee, act: Act) -> list[Weapon]:
    who, found = ref.find(act.who), []
    for name in act.weapons:
        if who and (weapon := who.weapon(name)):
            found.append(weapon)
    return found


def facts_for(ref: Referee, rule: ActionRule) -> dict[str, Parameter]:
    return {id: f for id, f in ref.rules.file.facts.items() if not rule.tags.isdisjoint(f.of)}


def choices(ref: Referee, who: Combatant, parameter: Parameter) -> list[str]:
    if parameter.type != "action":
        return parameter.choices
    known = ref.rules.actions_of(who)
    return [id for id, rule in known.items() if not rule.tags.isdisjoint(parameter.choices)]


def read_value(ref: Referee, who: Combatant, id: str, parameter: Parameter, value: Value) -> Any:
    match parameter.type:
        case "number":
            return number(value, id)
        case "yes-no":
            return yes_or_no(value, id)
        case "text":
            return clean(str(value), id)
        case "combatant":
            return value if not value or ref.find(str(value)) else named(ref, str(value)).id
    known = choices(ref, who, parameter)
    return value if value in known else pick(id, show(value), known)


def named(ref: Referee, name: str) -> Combatant:
    wanted = fold(name)
    for who in ref.fight.combatants:
        if fold(who.name) == wanted:
            return who
    raise Mistake(unknown("combatant", name, (who.name for who in ref.fight.combatants)))


def possible_targets(ref: Referee, who: Combatant, rule: ActionRule) -> list[Combatant]:
    """The likely ones first; any other can still be named, since friends get shot too."""
    aim = rule.spec.target
    if aim == "none":
        return []
    if aim == "fallen":
        return [other for other in ref.fight.combatants if other.out]
    others = [
        one for one in ref.fighting() if one is not who and not lasting.untargetable(ref, one)
    ]
    others.sort(key=lambda other: (other.side == who.side) != (aim == "ally"))
    return [*others, who] if aim in ("any", "ally") else others


def answered(ref: Referee, who: Combatant, rule: ActionRule, id: str, trigger: Act) -> list[str]:
    """A reaction's target unless another is named: whoever set it off."""
    free = rule.spec.target == "none" or (id and ref.rules.file.windows[id].any_target)
    return [] if free or trigger.who == who.id else [trigger.who]


def build(
    ref: Referee,
    who: Combatant,
    rule: ActionRule,
    part: Part,
    role: str,
    window: str = "",
    trigger: Act | None = None,
) -> tuple[Act, Scope]:
    spec = rule.spec
    act = Act(rule.id, who.id, targets=list(part.targets), role=role, window=window)
    if part.values:
        act.values = given_values(ref, who, rule, part)
    at_a_hex = bool(act.values.get(aiming.HEX)) and aiming.takes_a_hex(rule)
    if trigger:
        act.trigger = trigger.id
        act.answering = [] if trigger.id else [trigger.who, trigger.target]
        if not (act.targets or at_a_hex):
            act.targets = answered(ref, who, rule, window, trigger)
    own_aim = not trigger or (rule.source and window and ref.rules.file.windows[window].any_target)
    if own_aim and not (act.targets or at_a_hex) and spec.target == "enemy":
        act.targets = _lone_foe(ref, who, on_turn=not trigger)
    act.target = act.targets[0] if act.targets else ""
    scope = Scope(ref, who, ref.find(act.target), act, trigger)
    if part.weapons:
        if not spec.weapons:
            raise Mistake(f"{rule.name} uses no weapon; leave the weapon out")
        for name in part.weapons:
            act.weapons.append(name if who.weapon(name) else _weapon_meant(who, name))
    elif spec.weapons:
        act.weapons = _default_weapons(scope, who, rule, act)
    scope.weapon = who.weapon(act.weapons[0]) if act.weapons else None
    for id in spec.moves.first if spec.moves else ():
        if id not in act.values and id in spec.parameters:
            act.values[id] = default(scope, spec.parameters[id])
    if spec.moves or part.to or part.face or part.toward:
        routes.plot(scope, act, spec.moves, part, spec.target == "none" or bool(act.targets))
    for id, parameter in spec.parameters.items():
        if id not in act.values:
            act.values[id] = default(scope, parameter)
    if spec.place:
        aiming.settle(ref, rule, act)
    if spec.area and ref.field:
        aiming.take_in(scope, rule, act)
    return act, scope


def _lone_foe(ref: Referee, who: Combatant, on_turn: bool) -> list[str]:
    foes = [other for other in ref.fighting() if nearness.related(other, "foe", who)]
    if on_turn:  # A lone foe is still the one meant, though it has left a drone or a mech.
        foes = [one for one in foes if not one.summoned or one.summoned.turns] or foes
    return [foes[0].id] if len(foes) == 1 else []


def _weapon_meant(who: Combatant, word: str) -> str:
    return pick("weapon", word, [weapon["name"] for weapon in who.weapons])


area_of = aiming.area


def given_values(ref: Referee, who: Combatant, rule: ActionRule, part: Part) -> dict[str, Any]:
    found = {}
    for word, value in part.values.items():
        if slug(word) == aiming.HEX and aiming.takes_a_hex(rule):
            # With no map a hex means nothing, so the same line does for both.
            aimed = value and ref.field
            found[aiming.HEX] = hexes.name(routes.on_map(ref, str(value))) if aimed else ""
            continue
        if word in rule.spec.parameters:
            found[word] = read_value(ref, who, word, rule.spec.parameters[word], value)
            continue
        known = ref.rules.file.facts | rule.spec.parameters
        named = (id for id, one in known.items() if one.name and slug(one.name) == slug(word))
        id = match(word, known) or next(named, "") or pick(f"choice for {rule.name}", word, known)
        found[id] = read_value(ref, who, id, known[id], value)
    return found


def default(scope: Scope, parameter: Parameter) -> Any:
    if parameter.type in ("number", "yes-no"):
        found = scope.value(given) if isinstance(given := parameter.default, str) else given
        return found if parameter.type == "number" else bool(found)
    if parameter.default:
        return scope.fill(str(parameter.default))
    return parameter.choices[0] if parameter.type == "choice" else ""


def _default_weapons(scope: Scope, who: Combatant, rule: ActionRule, act: Act) -> list[str]:
    usable = [w for w in who.weapons if not budget.weapon_reason(scope, rule, act, w)]
    if rule.spec.weapon_prefer:
        usable.sort(key=lambda weapon: -scope.holding(weapon).value(rule.spec.weapon_prefer))
    # Of several weapons, take only those that the action's needs allow together.
    for weapon in usable:
        if len(act.weapons) < rule.spec.weapons:
            act.weapons.append(weapon["name"])
            armed = scope.holding(who.weapon(act.weapons[0]))
            if len(act.weapons) > 1 and not all(armed.value(need.test) for need in rule.spec.needs):
                act.weapons.pop()
    return act.weapons


def reason(scope: Scope, rule: ActionRule, act: Act, paid: bool = False) -> str:
    """Why the rules refuse this act with these choices, or nothing."""
    ref, spec = scope.ref, rule.spec
    trouble = act.route.trouble if act.route else ""
    if found := budget.reason(scope, rule, act, paid) or trouble:
        return found
    if spec.place and (found := aiming.reason(scope, rule, act)):
        return found
    for id, parameter in spec.parameters.items():
        if parameter.type == "number":
            if parameter.least is not None and act.values[id] < (
                least := scope.value(parameter.least)
            ):
                return f"{(parameter.name or title(id)).lower()} must be at least {show(least)}"
            if parameter.most is not None and act.values[id] > (
                most := scope.value(parameter.most)
            ):
                return f"{(parameter.name or title(id)).lower()} can be at most {show(most)}"
    if act.weapons and len(act.weapons) > (most := max(spec.weapons, spec.most_weapons)):
        return f"at most {most} weapon{'s' * (most != 1)}"
    if act.weapons and len(set(act.weapons)) < len(act.weapons):
        return "the same weapon twice"
    if len(act.targets) > 1 and len(set(act.targets)) > (most := scope.value(spec.targets)):
        return f"at most {most} target{'s' * (most != 1)}"
    for id in act.targets if spec.target != "none" else ():
        target = ref.find(id)
        if spec.target == "fallen" and target:
            if not target.out:
                return f"{target.name} is still in the fight"
        elif target is None or not ref.present(target):
            return f"{ref.name(id)} is {(target and target.out) or 'not here'}"
        elif target.effects and id != act.who and (why := lasting.untargetable(ref, target)):
            return f"{target.name} cannot be targeted: {why}"
        if spec.area and act.values.get(aiming.HEX):
            continue
        if id == act.who == act.target and spec.target in ("enemy", "other"):
            return "it needs another combatant as its target"
    return ""


def remember_facts(ref: Referee, act: Act) -> None:
    """Facts given with an act hold for that pair from now on."""
    for id in ref.rules.file.facts.keys() & act.values.keys() if act.values and act.targets else ():
        value = act.values.pop(id)
        for target in act.targets:
            remember(ref, act.who, target, id, value)


def remember(ref: Referee, who: str, other: str, fact: str, value: Value) -> None:
    ref.fight.pairs.setdefault(f"{who}>{other}", {})[fact] = value
    if ref.rules.file.facts[fact].mutual:
        ref.fight.pairs.setdefault(f"{other}>{who}", {})[fact] = value


def describe(ref: Referee, act: Act) -> str:
    """'Skirmish at Bo with Rifle', or 'Move (distance 3)'."""
    rule, who = ref.rule(act), ref.who(act.who)
    text = rule.name
    names = " and ".join(map(ref.name, dict.fromkeys(act.targets)))
    if (hex := act.values.get(aiming.HEX)) and aiming.takes_a_hex(rule):
        text += f" at {hex} ({names})" if names else f" at {hex}"
    elif names:
        text += f" at {names}"
    if act.weapons and len(who.weapons) > 1:
        everything = len(act.weapons) == len(who.weapons) > 2
        text += f" with {'all weapons' if everything else ' and '.join(act.weapons)}"
    if act.route and (where := routes.describe(ref, act.route)):
        text += f"{',' * bool(act.targets)} {where}"
    chosen, scope = [], Scope.of(ref, act)
    for id, parameter in rule.spec.parameters.items():
        value = act.values.get(id)
        if value and (parameter.ask or value != default(scope, parameter)):
            name = (parameter.name or title(id)).lower()
            shown = ref.name(value) if parameter.type == "combatant" else show(value)
            chosen.append(
                name if value is True else shown if parameter.type == "text" else f"{name} {shown}"
            )
    return f"{text} ({', '.join(chosen)})" if chosen else text


def bare_value(
    ref: Referee, who: Combatant, rule: ActionRule, word: str, given: set[str]
) -> tuple[str, Value]:
    """The parameter that a lone word, as in 'do move 3' or 'do cast prepared', must be for."""
    open_ = {id: p for id, p in rule.spec.parameters.items() if id not in given}
    for id, parameter in open_.items():
        if parameter.type == "yes-no" and slug(word) in (slug(id), slug(parameter.name or id)):
            return id, True
        if match(word, choices(ref, who, parameter)) or (
            parameter.type == "number" and is_number(word)
        ):
            return id, word
    for id, parameter in open_.items():
        if parameter.type == "text":
            return id, word
    known = [choice for p in open_.values() for choice in choices(ref, who, p)]
    raise Mistake(
        unknown(f"word after {rule.id}", word, ["at", "with", *known, *(f"{id}=" for id in open_)])
    )
