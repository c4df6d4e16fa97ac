"""Checks the names and formulas of a feature, and of the rules that it or a condition bears."""

from ..base.text import match
from ..combat import rolls
from ..ruleset import hooks
from ..schema.features import Feature
from ..schema.traits import Change, Modifier, Reroll, Rule, Traits, Trigger
from .pieces import Checker

# At these events, a trigger's `of` names something other than actions.
ABOUT = {"applied": "condition", "ended": "condition", "rested": "rest"}
_UNITS = (hooks.ADVANTAGE, hooks.DEFENCE, hooks.TIMES, hooks.MORE_DICE, "d4", hooks.A_DIE)


def feature(check: Checker, place: str, one: Feature) -> None:
    check.formula(f"{place}.when", one.when)
    read = hooks.reads(check.rules.file.procedures.module).feature_tags
    check.spelled(f"{place}.tags", read, *one.tags)
    check.uses(f"{place}.uses", one.uses)
    for id, counter in one.counters.items():
        check.formulas(f"{place}.counters.{id}", counter, "size", "starts", "shown")
        check.named(f"{place}.counters.{id}.per", "span", counter.per)
    for id, action in one.actions.items():
        check.action(f"{place}.actions.{id}", action)
    check.named(f"{place}.hides", "action", *one.hides)
    for id, parameter in one.parameters.items():
        check.parameter(f"{place}.parameters.{id}", parameter)
    borne(check, place, one)


def borne(check: Checker, place: str, traits: Traits) -> None:
    for key in ("triggers", "modifiers", "rerolls", "frees"):
        for number, one in enumerate(getattr(traits, key), 1):
            rule(check, f"{place}.{key}[{number}]", one)
    for number, change in enumerate(traits.changes, 1):
        _change(check, f"{place}.changes[{number}]", change)
    for number, aura in enumerate(traits.auras, 1):
        check.named(f"{place}.auras[{number}].apply", "condition", aura.apply)
        check.formulas(f"{place}.auras[{number}]", aura, "within", "when")
    check.named(f"{place}.bars", "tag", *traits.bars)
    check.named(f"{place}.allows", "tag", *traits.allows)
    check.named(f"{place}.immune", "condition", *(id for id in traits.immune if id != "all"))
    check.named(f"{place}.gives", "feature", traits.gives)
    for number, ban in enumerate(traits.forbids, 1):
        check.named(f"{place}.forbids[{number}].of", "tag", *ban.of)
        check.formula(f"{place}.forbids[{number}].when", ban.when)
        check.template(f"{place}.forbids[{number}].reason", ban.reason)
    if traits.waives:
        rules, waived = check.rules, [id.partition(":") for id in traits.waives]
        limits = {key for one in rules.actions.values() for key, _ in one.limits}
        known = [*rules.file.limits, *rules.names("condition"), *limits]
        check.among(f"{place}.waives", "limit or condition", known, *(id for id, _, _ in waived))
        check.named(f"{place}.waives", "tag", *(tag for _, _, tag in waived))


def rule(check: Checker, place: str, one: Rule) -> None:
    check.formulas(place, one, "when", "within", "beyond")
    if (event := getattr(one, "on", "")) == "moved" and event not in check.rules.file.events:
        check.among(f"{place}.of", "kind of move", ("voluntary", "forced", "teleport"), *one.of)
    else:
        check.named(f"{place}.of", ABOUT.get(event, "tag"), *one.of)
    check.spends(f"{place}.spends", one.spends)
    check.uses(f"{place}.limit", one.limit)
    check.instructions(f"{place}.do", one.do)
    if isinstance(one, Trigger):
        check.named(f"{place}.on", "event", one.on)
    elif isinstance(one, Modifier):
        check.formulas(place, one, "value")
        check.template(f"{place}.name", one.name)
        check.damage_types(f"{place}.type", one.type)
        _hooked(check, place, one.rolls, one.unit)
    elif isinstance(one, Reroll):
        check.number(f"{place}.becomes", one.becomes)
        check.dice(f"{place}.add", one.add)
        _hooked(check, place, one.rolls, "")
        check.spelled(f"{place}.die", [one.die.lower()], one.die)
        if one.die and not rolls.DIE.fullmatch(one.die):
            check.problems.append(f"{place}.die: {one.die!r} is no kind of die; write it like d20")


def _hooked(check: Checker, place: str, ids: list[str], unit: str) -> None:
    """In a game with procedures, a hook or a unit that is unknown is found with the dead rules."""
    file = check.rules.file
    known = [*file.rolls, *file.hooks, "damage", "taken"]
    if rolls.DIE.fullmatch(unit.lower()):
        check.spelled(f"{place}.unit", [unit.lower()], unit)
        unit = ""
    if not file.procedures.module:
        check.among(f"{place}.rolls", "roll", known, *ids)
        check.among(f"{place}.unit", "unit", _UNITS, unit)
    elif game := hooks.GAMES.get(file.procedures.module):
        check.spelled(f"{place}.rolls", [*game.hooks, *known], *ids)
        units = [word for hook in game.hooks.values() for word in hook.units]
        check.spelled(f"{place}.unit", [*units, *_UNITS], *filter(None, [unit]))


def _change(check: Checker, place: str, change: Change) -> None:
    file, (owner, dot, id) = check.rules.file, change.stat.rpartition(".")
    if dot:
        check.among(f"{place}.stat", "part to change", ["weapon"], owner or dot)
    stats = file.weapon_stats if match(owner, ["weapon"]) else file.stats
    check.among(f"{place}.stat", "weapon stat" if dot else "stat", stats, id or "?")
    check.formulas(place, change, "when", "becomes", "most")
    if not isinstance(change.add, list):
        check.formula(f"{place}.add", change.add)
    elif id in stats and stats[id].choices:
        check.among(f"{place}.add", "choice", stats[id].choices, *change.add)
