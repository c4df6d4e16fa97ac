"""What a part of an expression stands for, and the words that it can come to."""

import ast
import re
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Literal

import msgspec

from ..formulas.calls import FUNCTIONS
from ..grid import hexes
from ..schema.actions import Parameter
from ..schema.instructions import Instruction
from ..schema.ruleset import Setting, Stat
from ..schema.traits import Change
from .findings import Search

_STANDS_FOR = dict.fromkeys(("me", "target", "active"), "who") | {"action": "act", "trigger": "act"}
_STANDS_FOR |= {name: name for name in ("weapon", "effect", "pair", "setting")}
_UNLESS_DEFINED = {"holder": "who", "owner": "who", "roll": "roll"}
_PARTS = {("act", "who"): "who", ("act", "target"): "who", ("act", "trigger"): "act"}
_PARTS |= {("effect", "source"): "who", ("effect", "target"): "who"}
_FIGURES = {"who": ("turns_begun", "turns_this_round"), "act": ("total", "natural", "margin")}


class Domain(msgspec.Struct, frozen=True):
    what: str  # For a message: "kind".
    words: Collection[str] = ()
    shape: Literal["word", "list", "number", "who"] = "word"
    open: bool = False  # A combatant's own rules may bring more.


@lru_cache(maxsize=4096)
def parsed(text: str) -> ast.expr | None:
    try:
        return ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def literals(node: ast.expr | None) -> list[str] | None:
    """The words that it comes to, if all of them are written out."""
    match node:
        case ast.Constant(value=str() as word):
            return [word]
        case ast.IfExp(body=one, orelse=other):
            both = literals(one), literals(other)
            return None if both[0] is None or both[1] is None else both[0] + both[1]
    return None


class Domains:
    def __init__(self, search: Search) -> None:
        self.search, self.rules, self.file = search, search.rules, search.file

    def stands_for(self, node: ast.expr) -> str:
        """'who', 'act', 'weapon' and the like, or nothing for a plain value."""
        file = self.file
        match node:
            case ast.Name(id=name) if name in _STANDS_FOR:
                return _STANDS_FOR[name]
            case ast.Name(id=name) if name not in file.stats and name not in file.formulas:
                return _UNLESS_DEFINED.get(name, "")
            case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
                return FUNCTIONS[name].yields.replace("value", "")
            case ast.Attribute(value=owner, attr=name):
                part = self.stands_for(owner), name
                if part == ("who", "owner") and name not in file.stats:
                    return "who"
                if part == ("act", "weapon") and name not in self.rules.values:
                    return "weapon"
                return _PARTS.get(part, "")
        return ""

    def part(self, node: ast.expr) -> tuple[str, str]:
        """What it is a part of, and which: `hp` and `target.hp` are both ('who', 'hp')."""
        if isinstance(node, ast.Attribute):
            return self.stands_for(node.value), node.attr
        return ("who", node.id) if isinstance(node, ast.Name) else ("", "")

    def of(self, node: ast.expr) -> Domain | None:
        """None where it can be anything, as far as we know."""
        file, (owner, name) = self.file, self.part(node)
        if self.stands_for(node) == "who":
            return Domain("combatant", shape="who")
        match node:
            case ast.Call(func=ast.Name(id="dice")):
                return Domain("dice mode", ("off", "typed", "auto"))
            case ast.Call(func=ast.Name(id="hexside")):
                return Domain("hexside", hexes.HEXSIDES)
            case ast.Call(func=ast.Name(id="ground")):
                return Domain("terrain", self.rules.terrain)
        if name in _FIGURES.get(owner, ()) and name not in self._parameters:
            return Domain(name, shape="number")
        if owner == "who" and name == "kind":
            return Domain("kind", file.kinds)
        if owner == "who" and name in file.stats:
            return self._figure(name, file.stats[name], name)
        if owner == "weapon" and name in file.weapon_stats:
            return self._figure(name, file.weapon_stats[name], f"weapon.{name}")
        if owner == "setting" and name in file.settings:
            return self._figure(name, file.settings[name], "")
        if owner == "pair" and name in file.facts:
            return self._chosen(name, [file.facts[name]], f"pair.{name}")
        return self._of_act(name) if owner == "act" else None

    def _of_act(self, name: str) -> Domain | None:
        file = self.file
        if name == "id":
            return Domain("action", self.search.check.tags - self._only_tags, open=True)
        if name == "role":
            return Domain("role", sorted(self.rules.roles))
        if name == "window":
            return Domain("window", file.windows)
        if name == "outcome":
            return Domain("outcome", ("hit", "miss"))
        if name in file.marks:
            return None
        if name in self._parameters:
            found = self._chosen(name, self._parameters[name], f"action.{name}", f"trigger.{name}")
            return found and msgspec.structs.replace(found, open=True)
        if name == "degree" and not self.search.game:
            return Domain("degree", [one.name for r in file.rolls.values() for one in r.degrees])
        return Domain("damage type", file.damage.types, "list") if name == "types" else None

    @cached_property
    def _only_tags(self) -> set[str]:
        """The ruleset's words for actions that are the id of none."""
        file = self.file
        listed = [file.actions, *(one.actions for one in file.features.values())]
        tags = [one.tags for one in file.types.values()]
        tags += [one.tags for actions in listed for one in actions.values()]
        words = {
            *file.types,
            *file.windows,
            *self.rules.roles,
            *(t for each in tags for t in each),
        }
        return words.difference(*listed, [self.search.root.id])

    @cached_property
    def _parameters(self) -> dict[str, list[Parameter]]:
        found: dict[str, list[Parameter]] = {}
        listed = [(site.id, one) for site, one in self.search.each(Parameter)]
        if not self.search.whole:
            listed += [
                p for one in self.rules.actions.values() for p in one.spec.parameters.items()
            ]
        for id, parameter in listed:
            found.setdefault(id, []).append(parameter)
        return found

    @cached_property
    def _written(self) -> dict[str, list[str] | None]:
        """By what rules set, the words that they set it to: None if those are worked out."""
        found: dict[str, list[str] | None] = {}
        sets = [(do.set, do.value) for _, do in self.search.each(Instruction) if do.set]
        sets += [(one.stat, one.becomes) for _, one in self.search.each(Change) if one.becomes]
        for what, value in sets:
            more, known = literals(parsed(str(value))), found.get(what, [])
            found[what] = None if more is None or known is None else known + more
        return found

    def _words(self, name: str, words: list[str], *set_as: str) -> Domain | None:
        more = [self._written.get(key, []) for key in set_as]
        if None in more:
            return None
        return Domain(name, [*words, *(word for listed in more for word in listed or ())])

    def _figure(self, name: str, figure: Stat | Setting, set_as: str) -> Domain | None:
        default = figure.default
        if isinstance(default, int | float):
            return Domain(name, shape="number")
        if not figure.choices or isinstance(default, dict):
            return None
        if isinstance(default, list):
            found = self._words(name, [*figure.choices, *map(str, default)], set_as)
            return found and msgspec.structs.replace(found, shape="list")
        return self._words(name, [*figure.choices, default], set_as)

    def _chosen(self, name: str, listed: list[Parameter], *set_as: str) -> Domain | None:
        if any(key in self._written for key in set_as) and listed[0].type != "choice":
            return None
        if all(one.type in ("number", "yes-no") for one in listed):
            return Domain(name, shape="number")
        if any(one.type not in ("choice", "number", "yes-no") for one in listed):
            return None
        words = [word for one in listed for word in (*one.choices, one.default)]
        return self._words(name, [word for word in words if isinstance(word, str)], *set_as)

    def words(self, node: ast.expr | None) -> Collection[str] | None:
        if (found := literals(node)) is not None:
            return found
        domain = self.of(node) if node else None
        return domain.words if domain and domain.shape == "word" else None

    def can_be(self, template: str, id: str) -> bool:
        """Whether text to fill in can come to this id."""
        pattern = ""
        for index, piece in enumerate(self.rules.formulas.pieces(template)):
            words = self.words(parsed(piece)) if index % 2 else [piece]
            pattern += ".*" if words is None else f"(?:{'|'.join(map(re.escape, words))})"
        return bool(re.fullmatch(pattern, id)) if template.count("{") < 6 else True
