"""Checks the pieces that a ruleset is made of, and notes each mistake with its place."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import msgspec

from ..base import dice
from ..base.errors import Mistake, RuleError, unknown
from ..base.text import match, slug
from ..effects import lasting
from ..formulas.calls import FUNCTIONS
from ..grid import hexes
from ..grid.field import USUAL
from ..ruleset import hooks
from ..ruleset.rules import Rules
from ..runtime import registry
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..schema.instructions import Summon
from ..schema.ruleset import VERBS, Action, Formula, Instruction, Need, Parameter, Stat
from ..schema.traits import Spends
from ..schema.values import read_stat
from ..state.fight import Combatant, Fight

# The name of each function called. Text in quotes is stepped over.
_CALLS = re.compile(r"""'[^']*'|"[^"]*"|\b(?!(?:and|or|not|if|else|in)\b)(\w++)\s*\(""")
_LONE = re.compile(r"[\w.]+|'[^']*'")
_NUMBERS = {"size", "value", "against", "margin", "damage", "most", "least", "points", "targets"}
_NUMBERS |= {"gauge", "gauge_most", "starts", "within", "beyond"}
# What each of these keys of an instruction is the id of.
_NAMING = dict.fromkeys(("apply", "clear", "reduce", "tied", "zone", "lift"), "condition")
_NAMING |= {"spend": "pool", "lose": "feature", "restore": "feature"}
_MOVE_FORMULAS = ("points", "step", "turn", "pivot", "flies", "least", "through", "stops")


class Checker:
    def __init__(self, rules: Rules, own_tags: Iterable[str] = ()) -> None:
        self.rules = rules
        self.problems: list[str] = []
        self.spellings: dict[str, dict[str, str]] = {}  # Ids that differ only in letter case.
        self.expressions: list[tuple[str, str]] = []  # Each one that can be read, after its place.
        self.unreadable: list[str] = []
        self.mentions: list[tuple[str, str, str]] = []  # A place, a kind of thing, and its id.
        self.tags = {*rules.names("tag"), *own_tags}

    @cached_property
    def functions(self) -> list[str]:
        return self.usable({name: one.call for name, one in FUNCTIONS.items()})

    @cached_property
    def steps(self) -> list[str]:
        return [name for name, kind in registry.STEPS.items() if self._ours(kind.module)]

    def usable(self, registered: Mapping[str, object]) -> list[str]:
        """Other games' procedures are registered too, once anything has loaded them."""
        return [name for name, one in registered.items() if self._ours(one.__module__)]

    def _callable(self, name: str) -> bool:
        return name in FUNCTIONS and self._ours(FUNCTIONS[name].call.__module__)

    def _ours(self, module: str) -> bool:
        game = module.partition(".games.")[2].partition(".")[0]
        return game in ("", self.rules.file.procedures.module)

    def attempt(self, place: str, check: Callable[[], object]) -> None:
        try:
            check()
        except Mistake as error:
            self.problems += [f"{place}: {line}" for line in str(error).splitlines()]

    def formula(self, place: str, *formulas: Formula | None) -> None:
        for text in formulas:
            if isinstance(text, str) and text:
                self.rules.formulas.places.setdefault(text, place)
                found = len(self.problems)
                self.attempt(place, partial(self.rules.formulas.check, text))
                if called := [f for f in _CALLS.findall(text) if f and not self._callable(f)]:
                    # Other games' functions are known to the compiler, and are no suggestion.
                    self.problems[found:] = [
                        one for one in self.problems[found:] if "unknown function" not in one
                    ]
                    self.among(place, "function", self.functions, *called)
                if len(self.problems) == found:
                    self.expressions.append((place, text))
                else:
                    self.unreadable.append(text)

    def formulas(self, place: str, table: object, *keys: str) -> None:
        """These keys of a table, each of them a formula or a table of formulas."""
        for key in keys:
            value = getattr(table, key)
            for inner, text in value.items() if isinstance(value, dict) else [("", value)]:
                check = self.number if key in _NUMBERS else self.formula
                check(f"{place}.{key}{f'.{inner}' if inner else ''}", text)

    def number(self, place: str, text: Formula | None) -> None:
        """A lone name is tried out, since a stat that holds dice or words is easily put here."""
        found = len(self.problems)
        self.formula(place, text)
        if isinstance(text, str) and _LONE.fullmatch(text) and len(self.problems) == found:
            stats = {id: stat.default for id, stat in self.rules.file.stats.items()}
            scope = Scope(Referee(self.rules, Fight("")), Combatant("", stats=stats))
            with suppress(RuleError):
                if not isinstance(scope(text), int | float):
                    self.problems.append(f"{place}: {text} is not a number; give one")

    def dice(self, place: str, text: str) -> None:
        self.template(place, text)
        if text and "{" not in text:
            self.attempt(place, lambda: dice.parse(text))

    def chosen(self, place: str, what: str, text: str) -> None:
        """An id, or text that will be filled in to make one."""
        self.template(place, text)
        if "{" not in text:
            self.named(place, what, text)
        else:
            self.mentions.append((place, what, text))

    def damage_types(self, place: str, text: str) -> None:
        self.template(place, text)
        if "{" not in text:
            self.among(place, "damage type", self.rules.file.damage.types, *text.split())

    def test(self, place: str, text: str) -> None:
        self.chosen(place, "roll", text)
        if (roll := self.rules.file.rolls.get(text)) and not roll.degrees:
            self.problems.append(f"{place}: the roll {text!r} has no degrees; give it some")

    def template(self, place: str, *texts: str) -> None:
        for text in texts:
            self.formula(place, *self.rules.formulas.pieces(text)[1::2])

    def among(self, place: str, what: str, known: Collection[str], *ids: str) -> None:
        for id in filter(None, ids):
            self.mentions.append((place, what, id))
            if id in known:
                continue
            if defined := match(id, known):
                self.spellings.setdefault(place, {})[id] = defined
            self.problems.append(f"{place}: {unknown(what, id, known)}")

    def spelled(self, place: str, known: Collection[str], *ids: str) -> None:
        """Mend the letter case of these. Whether they are known is asked later."""
        for id in ids:
            if id not in known and (defined := match(id, known)):
                self.spellings.setdefault(place, {})[id] = defined

    def own_tags(self, place: str, tags: list[str]) -> None:
        """'Movement' is the tag 'movement', where there is one."""
        for tag in tags:
            if slug(tag) != tag and slug(tag) in self.tags:
                self.spellings.setdefault(place, {})[tag] = slug(tag)

    def named(self, place: str, what: str, *ids: str) -> None:
        if any(ids):
            self.among(place, what, self.tags if what == "tag" else self.rules.names(what), *ids)

    def cost(self, place: str, cost: dict[str, Formula] | None) -> None:
        self.named(place, "pool", *cost or {})
        for pool, amount in (cost or {}).items():
            self.number(f"{place}.{pool}", amount)

    def uses(self, place: str, limit: dict[str, Formula]) -> None:
        self.named(place, "span", *limit)
        self.formula(place, *limit.values())

    def needs(self, place: str, needs: list[Need]) -> None:
        for number, need in enumerate(needs, 1):
            self.formula(f"{place}[{number}].test", need.test)
            self.template(f"{place}[{number}].reason", need.reason)

    def parameter(self, place: str, parameter: Parameter) -> None:
        self.formulas(place, parameter, "least", "most", "mapped", "shown")
        self.named(f"{place}.of", "tag", *parameter.of)
        self.template(f"{place}.note", parameter.note)
        if parameter.type in ("number", "yes-no"):
            self.formula(f"{place}.default", parameter.default)
        elif parameter.type == "action":
            self.named(f"{place}.choices", "tag", *parameter.choices)
        elif parameter.type == "choice" and not parameter.choices:
            self.problems.append(f"{place}: a choice needs 'choices'; add them")
        if parameter.type in ("choice", "text"):
            self.template(f"{place}.default", str(parameter.default))

    def spends(self, place: str, spends: Spends) -> None:
        if isinstance(spends, dict):
            self.cost(place, spends)

    def instructions(self, within: str, listed: list[Instruction]) -> None:
        for number, do in enumerate(listed, 1):
            place = f"{within}[{number}]"
            if sum(bool(getattr(do, verb)) for verb in VERBS) != 1:
                self.problems.append(f"{place}: give exactly one of: {', '.join(VERBS)}")
            # Most keys are not given, and a ruleset is checked at every start.
            for key, value in msgspec.to_builtins(do).items():
                self.instruction_key(f"{place}.{key}", key, value)
            self._parts(place, do)

    def _parts(self, place: str, do: Instruction) -> None:
        self.instructions(f"{place}.do", do.do)
        for result, listed in do.then.items():
            self.instructions(f"{place}.then.{result}", listed)
        if do.then and (roll := self.rules.file.rolls.get(do.roll)):
            self.among(f"{place}.then", "degree", [one.name for one in roll.degrees], *do.then)
        results = hooks.reads(self.rules.file.procedures.module).results.get(do.call, ())
        self.spelled(f"{place}.then", results, *do.then)
        if do.select:
            self.formulas(f"{place}.select", do.select, "within", "when", "most")
        for number, choice in enumerate(do.choose, 1):
            self.template(f"{place}.choose[{number}].name", choice.name)
            self.formula(f"{place}.choose[{number}].when", choice.when)
            self.instructions(f"{place}.choose[{number}].do", choice.do)
        if do.summon:
            self.summon(f"{place}.summon", do.summon)

    def summon(self, place: str, summon: Summon) -> None:
        self.formulas(place, summon, "stats", "adds", "most")
        self.named(f"{place}.like", "summon", summon.like)
        self.named(f"{place}.stats", "stat", *summon.stats)
        stats = self.rules.file.stats
        figures = [id for id, stat in stats.items() if type(stat.default) in (int, float)]
        self.among(f"{place}.adds", "number stat", figures, *summon.adds)

    def instruction_key(self, place: str, key: str, value: Any) -> None:
        if key in ("when", "to", "value", "whose", "push", "slide", "by", "from", "toward"):
            self.formula(place, value)
        elif key in ("say", "note", "until"):
            self.template(place, value)
            self.duration(place, value if key == "until" else "")
        elif key in ("within", "most"):
            self.number(place, value)
        elif key == "values":
            self.formula(place, *value.values())
            self.among(place, "parameter", [*self.rules.values, *self.rules.file.facts], *value)
        elif key == "terrain":
            self.among(place, "terrain", USUAL, value)
        elif key in _NAMING:
            self.chosen(place, _NAMING[key], value)
        elif key in ("take", "weapon"):
            self.template(place, value)
            self.spelled(place, self.tags if key == "take" else (), value)
        elif key in ("place", "teleport"):
            self.template(place, value)
            if "{" not in value and (key, value) != ("teleport", "any"):
                self.attempt(place, partial(hexes.named, value))
        elif key in ("damage", "heal", "dice"):
            self.dice(place, value)
        elif key == "type":
            self.damage_types(place, value)
        elif key == "roll":
            self.test(place, value)
        elif key == "event":
            self.named(place, "event", value)
        elif key == "call":
            self.among(place, "procedure", self.steps, value)
        elif key == "set":
            owner, _, name = value.rpartition(".")
            file = self.rules.file
            known: dict[str, Collection[str]] = {
                "": file.stats,
                "weapon": file.weapon_stats,
                "pair": file.facts,
                "pool": self.rules.pools,
            }
            self.among(place, "part to set", ("action", "trigger", "weapon", "pair", "pool"), owner)
            self.among(place, "name to set", known.get(owner.lower(), self.rules.values), name)

    def figures(self, place: str, what: str, known: dict[str, Stat], given: dict[str, Any]) -> None:
        self.among(place, what, known, *given)
        for id in given:
            if id in known:
                self.attempt(f"{place}.{id}", partial(read_stat, id, known[id], given[id]))

    def duration(self, place: str, until: str) -> None:
        if until and "{" not in until:
            self.attempt(place, lambda: lasting.check_duration(until))

    def action(self, place: str, action: Action) -> None:
        self.named(f"{place}.type", "type", action.type)
        self.own_tags(f"{place}.tags", action.tags)
        self.named(f"{place}.kinds", "kind", *action.kinds)
        self.named(f"{place}.windows", "window", *action.windows)
        self.named(f"{place}.attack", "attack", action.attack)
        self.cost(f"{place}.cost", action.cost)
        self.uses(f"{place}.limit", action.limit)
        self.spends(f"{place}.spends", action.spends)
        self.needs(f"{place}.needs", action.needs)
        self.formulas(place, action, "counts_as", "targets", "weapon_when", "area")
        self.formulas(place, action, "weapon_prefer", "weapon_scarce")
        self.formulas(place, action, "asks")
        for id, parameter in action.parameters.items():
            self.parameter(f"{place}.parameters.{id}", parameter)
        for word, said in action.also.items():
            self.among(f"{place}.also.{word}.values", "parameter", self.rules.values, *said.values)
        if action.place:
            self.formulas(f"{place}.place", action.place, "within")
        if moves := action.moves:
            self.among(f"{place}.moves.first", "parameter", self.rules.values, *moves.first)
            self.formulas(f"{place}.moves", moves, *_MOVE_FORMULAS, "usual", "ways", "sets")
            self.among(f"{place}.moves.sets", "parameter", self.rules.values, *moves.sets)
            self.needs(f"{place}.moves.ends", moves.ends)
        for key in ("on_declare", "on_announce", "on_hit", "on_miss", "do"):
            self.instructions(f"{place}.{key}", getattr(action, key))
