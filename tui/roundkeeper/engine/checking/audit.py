"""Finds every mistake it can in a ruleset before play: unknown names and unreadable expressions."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..base.text import whole
from ..grid.field import USUAL
from ..ruleset.catalogue import Catalogue
from ..ruleset.rules import WORDS, Rules
from ..runtime import registry
from ..runtime.builders import BUILDERS
from ..schema.ruleset import Action, Feature, Model, Roll, RulesetFile, Stat
from ..schema.values import read_setting, read_stat
from ..state.fight import Combatant, Held
from . import places, traits
from .findings import Finding, has_later_keys
from .pieces import Checker

_RESPELLINGS = 3  # Mending a type or a tag can show that what names it needs mending too.
# A ruleset may have had stats of these names first, and then they come first.
_LATER = ("wits", "features", "changed", "inside", "summoned", "built")
_NOT_STATS = {*Combatant.__struct_fields__, "weapon", "action", "effect", "me", "target"} - {
    *_LATER
}


class Report(NamedTuple):
    rules: Rules
    problems: list[str]
    findings: list[Finding]  # What nothing will read.


def action(rules: Rules, place: str, own: Action, id: str) -> list[str]:
    """The mistakes in a combatant's own action, for which it is refused."""
    check = _respelled(own, place, partial(_own, rules, place, own, id))
    root = places.Site(place, own, id=id)
    found = _dead(check, root, ()) if has_later_keys(root) else []
    return [*check.problems, *(str(one) for one in found if one.refuses)]


def feature(rules: Rules, place: str, own: Feature, id: str, beside: object = ()) -> list[str]:
    """The same for its own feature. `beside` is whatever else of its own may name this one."""
    check = _respelled(own, place, partial(_own, rules, place, own, id))
    found = _dead(check, places.Site(place, own, id=id), beside)
    return [*check.problems, *(str(one) for one in found if one.refuses)]


def doubts(rules: Rules, place: str, own: Action | Feature, id: str, beside: object) -> list[str]:
    """All that is amiss with either, once it is in a fight and can no longer be refused."""
    check = _own(rules, place, own, id)
    return [*check.problems, *map(str, _dead(check, places.Site(place, own, id=id), beside))]


def _own(rules: Rules, place: str, own: Action | Feature, id: str) -> Checker:
    if isinstance(own, Feature):
        rules.learn(Held(id, own))
        traits.feature(check := Checker(rules), place, own)
    else:
        (check := Checker(rules, [id, *own.tags])).action(place, own)
    return check


def _dead(check: Checker, root: places.Site, beside: object) -> list[Finding]:
    from . import dead_rules  # A launch with nothing to check is spared it.

    return dead_rules.find(check, root, beside)


def ruleset(file: RulesetFile, catalogue: Catalogue | None = None) -> Report:
    """What is in `catalogue` is taken to be sound."""
    check = whole_of(file, catalogue)
    return Report(check.rules, check.problems, _dead(check, places.Site("", file), ()))


def whole_of(file: RulesetFile, catalogue: Catalogue | None = None) -> Checker:
    """The checker that has been through all of it."""

    def run() -> Checker:
        check = Checker(Rules(file, catalogue))
        for section in (_figures, _economy, _reactions, _rolls, _solo):
            section(check)
        return check

    return _respelled(file, "", run)


def _respelled(table: Model, place: str, run: Callable[[], Checker]) -> Checker:
    """Letter case in an id makes no difference: it is mended, and the table checked afresh."""
    checker = run()
    for _ in range(_RESPELLINGS):
        if checker.spellings:
            places.respell(table, place, checker.spellings)
            checker = run()
    return checker


def _figures(check: Checker) -> None:
    file = check.rules.file
    if not file.name:
        check.problems.append("name: it is empty; give the game's name")
    if not file.kinds:
        check.problems.append("kinds: there are none; add one, such as [kinds.character]")
    for table, stats in (("stats", file.stats), ("weapon_stats", file.weapon_stats)):
        for id, stat in stats.items():
            check.formula(f"{table}.{id}.derived", stat.derived)
            check.named(f"{table}.{id}.unless_given", "stat", *stat.unless_given)
            check.named(f"{table}.{id}.kinds", "kind", *stat.kinds)
            check.attempt(f"{table}.{id}.default", partial(read_stat, id, stat, stat.default))
            if id in (_NOT_STATS if table == "stats" else ("name", "like")):
                check.problems.append(f"{table}.{id}: that name is the app's own; pick another")
            if stat.track and not isinstance(stat.default, int | float):
                check.problems.append(f"{table}.{id}.track: only a number has a maximum")
    for id, setting in file.settings.items():
        check.attempt(f"settings.{id}.default", partial(read_setting, id, setting, setting.default))
        if setting.choices:
            check.among(f"settings.{id}.default", "choice", setting.choices, str(setting.default))
        if setting.set_up is not None:
            read = partial(read_setting, id, setting, setting.set_up)
            check.attempt(f"settings.{id}.set_up", read)
    for id, kind in file.kinds.items():
        check.figures(f"kinds.{id}.stats", "stat", file.stats, kind.stats)
    weapon_stats = {"name": Stat(""), "like": Stat(""), **file.weapon_stats}
    for id, weapon in file.weapons.items():
        if id not in check.rules.catalogue.weapons:
            check.figures(f"weapons.{id}", "weapon stat", weapon_stats, weapon)
    for number, weapon in enumerate(file.plain_weapons, 1):
        check.figures(f"plain_weapons[{number}]", "weapon stat", weapon_stats, weapon)
    check.spelled("words", [*WORDS, *check.rules.roles, *check.rules.names("event")], *file.words)
    for id, fact in file.facts.items():
        check.parameter(f"facts.{id}", fact)
    check.formulas("roster", file.roster, "gauge", "gauge_most", "stowed")
    check.template("roster.gauge_text", file.roster.gauge_text)
    check.among("roster.chain", "pool", file.pools, file.roster.chain)
    check.named("roster.reactions", "action", *file.roster.reactions)
    for number, column in enumerate(file.roster.columns, 1):
        for key in ("value", "most", "when", "alarm"):
            check.formula(f"roster.columns[{number}].{key}", getattr(column, key))
    for number, note in enumerate(file.roster.notes, 1):
        check.formula(f"roster.notes[{number}].when", note.when)
        check.template(f"roster.notes[{number}].text", note.text)
    for number, loss in enumerate(file.roster.losses, 1):
        check.formulas(f"roster.losses[{number}]", loss, "count", "weapons")
    for id, rest in file.rests.items():
        check.needs(f"rests.{id}.needs", rest.needs)
        check.instructions(f"rests.{id}.do", rest.do)
    check.among(
        "procedures.prepare", "procedure", check.usable(registry.prepare), file.procedures.prepare
    )
    builders = check.usable({name: one.make for name, one in BUILDERS.items()})
    check.among("procedures.builds", "procedure", builders, *file.procedures.builds)
    check.among(
        "procedures.sheet", "procedure", check.usable(registry.sheet), file.procedures.sheet
    )


def _economy(check: Checker) -> None:
    file = check.rules.file
    check.formula("order.turns", file.order.turns)
    check.formula("order.rank", *file.order.rank)
    check.named("order.tiebreak", "stat", file.order.tiebreak)
    check.named("order.opening", "stat", *file.order.opening)
    check.named("order.opening", "roll", *file.order.opening)
    counts = [id for id, stat in file.stats.items() if type(stat.default) is int]
    for id, roll in file.rolls.items():
        check.among(f"rolls.{id}.varies", "stat that is a number", counts, roll.varies)
    for span, moments in file.refresh.items():
        for number, moment in enumerate(moments, 1):
            check.formula(f"refresh.{span}[{number}].when", moment.when)
            check.named(f"refresh.{span}[{number}].of", "rest", *moment.of)
    tracks = [id for id, stat in file.stats.items() if stat.track]
    for id, pool in file.pools.items():
        check.formulas(f"pools.{id}", pool, "size", "shown", "starts", "keeps")
        check.template(f"pools.{id}.short", pool.short)
        check.named(f"pools.{id}.per", "span", pool.per)
        check.among(f"pools.{id}.stat", "stat with track = true", tracks, pool.stat)
    check.among("damage.stat", "stat with track = true", tracks, file.damage.stat)
    check.named("damage.buffer", "stat", file.damage.buffer)
    check.instructions("damage.at_zero", file.damage.at_zero or [])
    for id, kind in file.types.items():
        check.cost(f"types.{id}.cost", kind.cost)
        check.uses(f"types.{id}.limit", kind.limit)
        check.own_tags(f"types.{id}.tags", kind.tags)
        for key, parameter in kind.parameters.items():
            check.parameter(f"types.{id}.parameters.{key}", parameter)
    for id, one in file.actions.items():
        check.action(f"actions.{id}", one)
    for id, limit in file.limits.items():
        check.named(f"limits.{id}.of", "tag", *limit.of)
        check.named(f"limits.{id}.unless", "tag", *limit.unless)
        check.named(f"limits.{id}.per", "span", limit.per)
        check.formulas(f"limits.{id}", limit, "when", "most")
        check.template(f"limits.{id}.reason", limit.reason)


def _reactions(check: Checker) -> None:
    file = check.rules.file
    for id, window in file.windows.items():
        place = f"windows.{id}"
        check.named(f"{place}.on", "event", *window.on)
        check.named(f"{place}.offers", "tag", *window.offers)
        check.named(f"{place}.unless", "tag", *window.unless)
        check.formula(f"{place}.when", window.when)
        check.template(f"{place}.why", window.why)
        check.cost(f"{place}.cost", window.cost)
        check.instructions(f"{place}.do", window.do)
    for id, trigger in file.triggers.items():
        traits.rule(check, f"triggers.{id}", trigger)
    for id, one in file.features.items():
        traits.feature(check, f"features.{id}", one)
    for id, summon in file.summons.items():
        check.summon(f"summons.{id}", summon)
    for id, condition in file.conditions.items():
        place = f"conditions.{id}"
        check.formula(f"{place}.when", condition.when)
        check.duration(f"{place}.until", condition.until)
        check.named(f"{place}.implies", "condition", *condition.implies)
        check.named(f"{place}.grants", "tag", *condition.grants)
        check.cost(f"{place}.pools", condition.pools)
        check.instructions(f"{place}.on_apply", condition.on_apply)
        check.instructions(f"{place}.on_expire", condition.on_expire)
        traits.borne(check, place, condition)


def _roll(check: Checker, place: str, roll: Roll) -> None:
    for key in ("dice", "advantage", "disadvantage"):
        check.dice(f"{place}.{key}", getattr(roll, key))
    check.template(f"{place}.name", roll.name)
    check.template(f"{place}.versus", roll.versus)
    check.formulas(place, roll, "against", "fails")
    for face in roll.naturals:
        check.attempt(f"{place}.naturals", partial(whole, face, "a face"))
    for number, degree in enumerate(roll.degrees, 1):
        check.formulas(f"{place}.degrees[{number}]", degree, "margin", "damage")
        check.attempt(f"{place}.degrees[{number}]", partial(whole, degree.dice, "dice", 0, 10))
        check.instructions(f"{place}.degrees[{number}].do", degree.do)
    if len({degree.name for degree in roll.degrees}) < len(roll.degrees):
        check.problems.append(f"{place}.degrees: two have one name; give each its own")


def is_bands(rows: object) -> bool:
    return (
        isinstance(rows, list)
        and bool(rows)
        and all(isinstance(r, list) and len(r) == 2 and isinstance(r[0], int | float) for r in rows)
    )


def _rolls(check: Checker) -> None:
    file = check.rules.file
    # A game's own procedures may have other shapes of table.
    alone = not file.procedures.module
    for id, roll in file.rolls.items():
        _roll(check, f"rolls.{id}", roll)
    for id, modifier in file.modifiers.items():
        traits.rule(check, f"modifiers.{id}", modifier)
    for id, text in file.formulas.items():
        check.formula(f"formulas.{id}", text)
    for id, rows in file.tables.items():
        if alone and not isinstance(rows, dict) and not is_bands(rows):
            shapes = '{ name = 1 }, or rows of [up to, result] like [[3, "low"], [6, "high"]]'
            check.problems.append(f"tables.{id}: must be {shapes}")
    for id, attack in file.attacks.items():
        check.test(f"attacks.{id}.roll", attack.roll)
        check.instructions(f"attacks.{id}.on_hit", attack.on_hit)
        check.dice(f"attacks.{id}.damage", attack.damage)
        check.damage_types(f"attacks.{id}.type", attack.type)
        check.among(f"attacks.{id}.step", "procedure", check.steps, attack.step)
        check.among(f"attacks.{id}.odds", "procedure", check.usable(registry.odds), attack.odds)
    check.among("damage.step", "procedure", check.steps, file.damage.step)
    check.among("damage.heal", "procedure", check.steps, file.damage.heal)


def _solo(check: Checker) -> None:
    rule, tactics = check.rules.file.map, check.rules.file.tactics
    check.among("map.terrain", "terrain", USUAL, *rule.terrain)
    check.named("map.size", "stat", rule.size)
    check.named("map.distance", "fact", rule.distance)
    check.named("map.anchor", "hook", rule.anchor)
    check.named("map.reach", "hook", rule.reach)
    if rule.scale < 1:
        check.problems.append("map.scale: must be 1 or more")
    for id, terrain in rule.terrain.items():
        check.formula(f"map.terrain.{id}.cost", terrain.cost)
    bearing = ("arc", "front", "exposed")
    for key in ("health", "toughness", "weapon", "weapons", "ready", "hit", "speed", *bearing):
        check.formula(f"tactics.{key}", getattr(tactics, key))
    check.formulas("tactics.veteran", tactics.veteran, "caution", "guard", "press", "target")
    check.formulas("tactics", tactics, "choices", "goal", "rush", "habit")
    for id, one in check.rules.file.scenarios.items():
        check.formula(f"scenarios.{id}.runs", one.runs)
        check.among(f"scenarios.{id}", "procedure", check.steps, one.start, one.score)
        for number, site in enumerate(one.sites, 1):
            check.formula(f"scenarios.{id}.sites[{number}].draws", site.draws)
    for table in ("actions", "reactions"):
        for id in getattr(tactics, table):
            check.named(f"tactics.{table}.{id}", "tag", id)
    listed = {f"tactics.actions.{id}": one for id, one in tactics.actions.items()}
    listed |= {f"tactics.reactions.{id}": one for id, one in tactics.reactions.items()}
    for place, tactic in (listed | {"tactics.features": tactics.features}).items():
        if tactic:
            check.formulas(place, tactic, "worth", "when", "weapon", "values")
            check.formulas(place, tactic, "first", "target", "place")
            check.named(f"{place}.windows", "window", *tactic.windows)
            check.template(f"{place}.why", tactic.why)
            check.spelled(f"{place}.values", check.rules.values, *tactic.values)
    for id, role in check.rules.file.roles.items():
        check.spelled(f"roles.{id}.prefers", check.tags, *role.prefers)
