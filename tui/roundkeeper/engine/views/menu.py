"""What a combatant might do, each thing with its price and, if it is refused, the reason."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ..actions import acts, budget, declarations, parts
from ..base.errors import Mistake
from ..base.text import title
from ..reactions import offers, windows
from ..ruleset.kits import support
from ..ruleset.rules import ActionRule
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.ruleset import Level, Value
from ..state.commands import Part
from ..state.fight import Act, Combatant
from ..state.questions import Option
from . import previews
from .prospects import Prospect

_TARGETS_TRIED = 12
WEAPONS = "Weapons"


def actions(ref: Referee, who: Combatant) -> list[Option]:
    """Everything `who` might do on its turn. An action keeps its place when it becomes illegal."""
    known = ref.rules.actions_of(who)
    listed = [Part(id) for id, rule in known.items() if rule.on_turn]
    listed += [Part(id, free=True) for id in acts.free_now(ref, who)]
    found = []
    for part in listed:
        rule, one = known[part.action], previews.on_turn(ref, who, part)
        if ref.turn and ref.turn.declared and not rule.spec.undeclared:
            one.reason = "not declared"
        elif one.reason:
            part, one = _some_legal_way(ref, who, part, one)
        id = f"free {rule.id}" if part.free else rule.id
        found.append(Option(id, rule.name, one.reason, one.cost, one.price, one.act, part))
    return found


def _some_legal_way(
    ref: Referee, who: Combatant, part: Part, usual: Prospect
) -> tuple[Part, Prospect]:
    """The usual choices are refused, but an action is refused only if every other is too."""
    rule, act = usual.rule, usual.act
    if not (rule.spec.parameters or rule.spec.needs) or budget.spent(ref, who, rule, act):
        return part, usual
    # A ban, a limit or a missing weapon stands whatever is chosen, unless a choice is what counts.
    priced = rule.spec.counts_as or any(isinstance(n, str) for n in rule.cost.values())
    if not priced and budget.reason(usual.scope, rule, act, needs=False):
        return part, usual
    for other in _variations(ref, who, part, usual):
        with suppress(Mistake):
            if not (one := previews.on_turn(ref, who, other)).reason:
                return other, one
    return part, usual


def _variations(ref: Referee, who: Combatant, part: Part, usual: Prospect) -> Iterator[Part]:
    """`part` with one choice made otherwise."""
    rule, act = usual.rule, usual.act
    toggles = {one.id for one in who.features}  # These never make an action legal.
    for id, parameter in rule.spec.parameters.items():
        values: list[Value] = list(parts.choices(ref, who, parameter))
        if parameter.type == "yes-no" and id not in toggles:
            values = [True, False]
        elif parameter.type == "number" and parameter.least is not None:
            values = [usual.scope(parameter.least)]
        yield from (replace(part, values={id: v}) for v in values if v != act.values[id])
    for weapon in who.weapons if act.weapons else ():
        if [weapon["name"]] != act.weapons and not budget.weapon_reason(
            usual.scope, rule, act, weapon
        ):
            yield replace(part, weapons=[weapon["name"]])
    if rule.spec.needs and not act.targets:
        likely = parts.possible_targets(ref, who, rule)[:_TARGETS_TRIED]
        yield from (replace(part, targets=[other.id]) for other in likely)


def declared(ref: Referee) -> list[Act]:
    """The parts of this turn's declaration that are still to be carried out."""
    return planned(ref) if ref.turn and ref.turn.declared else []


def planned(ref: Referee) -> list[Act]:
    """The same, whether or not the declaration has been made yet."""
    turn = ref.turn
    return [turn.parts[place] for place in declarations.waiting(turn)] if turn else []


def on_turn(ref: Referee) -> list[Option]:
    """The actions of whoever is acting, whatever question is open. A declared one is paid for."""
    found = actions(ref, ref.active) if ref.active else []
    waiting = {part.action for part in declared(ref)}
    for option in (option for option in found if option.id in waiting):
        option.reason, option.note, option.cost = "", "declared", {}
    return found


def is_planned(ref: Referee, act: Act) -> bool:
    """Whether taking this action now adds it to a declaration, rather than doing it."""
    declaring = ref.rules.file.order.declare and not (ref.turn and ref.turn.declared)
    return bool(declaring) and not ref.rule(act).spec.undeclared


def describe(ref: Referee, act: Act) -> str:
    return parts.describe(ref, act)


def improvised_costs(ref: Referee, who: Combatant) -> dict[str, dict[str, float]]:
    """What an action in the GM's own words might cost, by the game's name for each cost."""
    return {"nothing": {}} | acts.usual_costs(ref, who)


class Ability(NamedTuple):
    """An action or reaction that a combatant has, apart from any moment at which it is taken."""

    rule: ActionRule
    own: bool  # It is the combatant's, or a feature's, and not the ruleset's.
    any_time: bool  # No window offers it, so it is taken when the GM says.
    automated: bool  # The app does more for it than take its cost.


def abilities(ref: Referee, who: Combatant) -> list[Ability]:
    return [
        Ability(
            rule,
            not rule.common,
            windows.any_time(rule),
            acts.automated(rule),
        )
        for rule in ref.rules.actions_of(who).values()
        if not rule.offers
    ]


def prompt_level(ref: Referee, who: Combatant, rule: ActionRule) -> Level:
    return offers.level(ref, who, rule)


class Listed(NamedTuple):
    """An action in its group."""

    place: int  # Among the options.
    key: str  # The digits that take it.
    option: Option
    price: str  # Unless the group's name has said it.
    weapons: str
    about: str


def about(rule: ActionRule) -> str:
    """Its own words, or else those of the feature that brings it."""
    feature = rule.source.feature if rule.source else None
    return rule.spec.about or (feature.about if feature else "") or rule.spec.trigger


def by_hand(rule: ActionRule) -> bool:
    """Whether it is a piece of gear's action for which the app takes the cost and no more."""
    feature = rule.source.feature if rule.source else None
    return bool(feature and support(feature) != "automatic" and not acts.automated(rule))


def _is_own(ref: Referee, option: Option) -> bool:
    assert option.act
    rule = ref.rule(option.act)
    return not rule.common or rule.spec.granted or _is_free(option)


def _is_free(option: Option) -> bool:
    """Whether it is the second listing of an action, which a feature lets be taken free."""
    return bool(option.part and option.part.free)


def _is_absent(ref: Referee, option: Option) -> bool:
    """Whether it is refused for what the combatant is, rather than for the moment."""
    if not (option.reason and option.act):
        return False
    rule, scope = ref.rule(option.act), Scope.of(ref, option.act)
    carried = ref.who(option.act.who).weapons
    return (
        any(need.hides and not scope(need.test) for need in rule.spec.needs)
        or any(
            one.hides and scope(one.when) for _, one in rule.limits_as(option.act.role, "", False)
        )
        or bool(
            rule.spec.weapons and not any(scope.holding(w)(rule.spec.weapon_when) for w in carried)
        )
    )


def past_nine(ref: Referee, options: list[Option]) -> list[Option]:
    """Those with no digit of their own: the combatant's own first, and then the free."""
    rest = [one for one in options[9:] if not _is_absent(ref, one)]
    return sorted(rest, key=lambda one: (not _is_own(ref, one), _is_free(one)))


def grouped(ref: Referee, options: list[Option]) -> dict[str, list[Listed]]:
    """Weapons, the combatant's own, moves, and then the rest by type. Digits go by the ruleset."""
    groups: dict[str, list[Listed]] = {WEAPONS: [], "Own": [], "Moving": []}
    later = past_nine(ref, options)
    keys = {id(one): f"0{n}" if n < 10 else "" for n, one in enumerate(later, 1)}
    keys |= {id(one): str(n) for n, one in enumerate(options[:9], 1) if not _is_absent(ref, one)}
    for index, option in enumerate(options):
        if id(option) not in keys or not option.act:
            continue
        rule = ref.rule(option.act)
        armed = bool(rule.spec.attack and rule.spec.weapons)
        group = title(rule.type.name or rule.spec.type) or "Other"
        group = (
            WEAPONS
            if armed
            else "Free"
            if _is_free(option)
            else "Own"
            if _is_own(ref, option)
            else "Moving"
            if rule.spec.moves
            else group
        )
        price = "" if option.note.lower() in (group.lower(), option.label.lower()) else option.note
        # A declared part has its own weapons, which these are not.
        weapons = " + ".join(option.act.weapons) * (armed and not (ref.turn and ref.turn.declared))
        told = "You resolve it. " * by_hand(rule) + about(rule)
        groups.setdefault(group, []).append(
            Listed(index, keys[id(option)], option, price, weapons, told)
        )
    # A group of one would be mostly its name.
    for name in [name for name in list(groups)[3:] if len(groups[name]) == 1 and name != "Other"]:
        one = groups.pop(name)[0]
        groups.setdefault("Other", []).append(one._replace(price=one.option.note))
    return {name: listed for name, listed in groups.items() if listed}
