"""What can be told of an expression from its words alone, to save working it out."""

import ast
from collections.abc import Container
from functools import lru_cache

import msgspec

from ..base.model import Formula


class Needs(msgspec.Struct, frozen=True):
    """It is false without each of these."""

    party: str = ""  # 'target' or 'who': that one of the trigger is `me`.
    tags: tuple[frozenset[str], ...] = ()  # The act has one of each of these,
    without: frozenset[str] = frozenset()  # and none of these.
    hostile: bool = False  # The trigger is a foe's.
    condition: str = ""  # `me` has it.

    def allow(self, tags: frozenset[str]) -> bool:
        """Whether it can hold of an act with these tags."""
        return tags.isdisjoint(self.without) and not any(map(tags.isdisjoint, self.tags))


def _tree(text: str) -> ast.expr:
    try:
        return ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Name("unreadable")  # Working it out will say what is wrong.


@lru_cache(maxsize=1024)
def needs(text: str, act: str = "trigger") -> Needs:
    """`act` is the name by which the expression knows the act whose tags matter."""
    party, hostile, condition = "", False, ""
    tags, without = list[frozenset[str]](), frozenset[str]()
    for part in _all_of(_tree(text)):
        if some := _tags_asked(part, act):
            tags.append(some)
        match part:
            case ast.Compare(
                ast.Attribute(ast.Name("trigger"), "who" | "target" as one),
                [ast.Eq()],
                [ast.Name("me")],
            ):
                party = one
            case ast.UnaryOp(ast.Not(), ast.Call() as asked):
                without |= _tags_asked(asked, act)
            case ast.Call(ast.Name("has"), [ast.Constant(str(one))]):
                condition = one
            case ast.Call(
                ast.Name("hostile"), [ast.Name("me"), ast.Attribute(ast.Name("trigger"), "who")]
            ):
                hostile = True
    return Needs(party, tuple(tags), without, hostile, condition)


def _all_of(tree: ast.expr) -> list[ast.expr]:
    both = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And)
    return tree.values if both and isinstance(tree, ast.BoolOp) else [tree]


def _tags_asked(part: ast.expr, act: str) -> frozenset[str]:
    """The tags of which the act must have one. Its role and its window count as tags."""
    match part:
        case ast.Call(ast.Name("tagged"), [ast.Name(name), *listed]) if name == act:
            pass
        case ast.Compare(ast.Attribute(ast.Name(name), "role" | "window"), [ast.Eq()], listed) if (
            name == act
        ):
            pass
        case _:
            return frozenset()
    words = [one.value for one in listed if isinstance(one, ast.Constant)]
    tags = [word for word in words if word and isinstance(word, str)]
    return frozenset(tags if len(tags) == len(listed) else ())


def is_steady(formula: Formula | None, borne: Container[str]) -> bool:
    """Whether it reads only a weapon's figures, and which of the conditions `borne` `me` has."""
    if not isinstance(formula, str):
        return True
    asked = _conditions_asked(formula)
    return asked is not None and all(id in borne for id in asked)


@lru_cache(maxsize=4096)
def _conditions_asked(text: str) -> list[str] | None:
    asked, waiting = [], [_tree(text)]
    while waiting:
        match waiting.pop():
            case ast.Constant() | ast.Name("true" | "false") | ast.Attribute(ast.Name("weapon")):
                pass
            case ast.Call(ast.Name("has"), [ast.Constant(str(id))]):
                asked.append(id)
            case ast.Call(ast.Name("min" | "max"), parts) | ast.List(parts) | ast.BoolOp(_, parts):
                waiting += parts
            case (ast.UnaryOp() | ast.BinOp() | ast.Compare() | ast.IfExp()) as node:
                waiting += [one for one in ast.iter_child_nodes(node) if isinstance(one, ast.expr)]
            case _:
                return None
    return asked
