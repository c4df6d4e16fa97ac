"""Rule expressions: a small allow-list of Python's syntax, compiled to closures. No `eval`."""

import ast
import operator
import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from ..base import bounds
from ..base.errors import Mistake, Mistakes, RuleError
from ..base.text import pick
from ..state.fight import Act, Combatant, Weapon
from .calls import FUNCTIONS, Yields
from .sight import Showing, Sight, Vocabulary

Closure = Callable[[Sight], Any]
Typed = tuple[Closure, Yields]
_NUMBERS, _LARGEST = (int, float), bounds.NUMBER**2


def _multiply(left: float, right: float) -> float:
    if not isinstance(left, _NUMBERS) or not isinstance(right, _NUMBERS):
        raise TypeError("only numbers can be multiplied")
    if not -_LARGEST <= (product := left * right) <= _LARGEST:
        raise OverflowError("the number is too large")
    return product


_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: lambda left, right: left + (right + 0),
    ast.Sub: operator.sub,
    ast.Mult: _multiply,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: lambda left, right: (left + 0) % right,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, among: item in (among or ()),
    ast.NotIn: lambda item, among: item not in (among or ()),
}
_NAMES: dict[str, Typed] = {
    "me": (operator.attrgetter("me"), "who"),
    "target": (operator.attrgetter("target"), "who"),
    "active": (lambda s: s.ref.active, "who"),
    "action": (operator.attrgetter("act"), "act"),
    "trigger": (operator.attrgetter("trigger"), "act"),
    "weapon": (operator.attrgetter("weapon"), "weapon"),
    "effect": (operator.attrgetter("effect"), "effect"),
    "pair": (lambda s: s, "pair"),
    "setting": (lambda s: s, "setting"),
    "round": (lambda s: s.ref.fight.round, "value"),
    "true": (lambda s: True, "value"),
    "false": (lambda s: False, "value"),
}
# A ruleset's stat or formula of the same name comes first, so these can be added to.
_WEAK_NAMES: dict[str, Typed] = {
    "holder": (lambda s: s.aside.holder or s.me, "who"),
    "rolled": (lambda s: s.aside.rolled, "value"),
    "roll": (lambda s: s.aside.roll, "roll"),
}
_FIELDS = {
    "roll": Showing._fields,
    "who": ("name", "side", "kind", "out", "hex", "turns_begun", "turns_this_round"),
    "act": ("role", "window", "outcome", "weapons", "targets"),
    "effect": ("value", "note", "hex", "entered"),
}
_PEOPLE = {"act": ("who", "target"), "effect": ("source", "target")}
_OF_ACTS = ("id", "trigger")


class _Constant:
    """Known as such, so that what uses it need not call it."""

    def __init__(self, value: object) -> None:
        self.value = value

    def of(self, scope: Sight) -> object:
        return self.value


def _constant(closure: Closure) -> _Constant | None:
    owner = getattr(closure, "__self__", None)
    return owner if isinstance(owner, _Constant) else None


# Stands for a part with a mistake in it, so that the rest can still be read.
_UNREAD: Typed = (lambda s: 0, "value")


class Formulas(dict[str, Closure]):
    """A ruleset's expressions by their text, compiled when first met."""

    def __init__(self, rules: Vocabulary) -> None:
        self.rules = rules
        self.places: dict[str, str] = {}
        self._mistakes = Mistakes()
        self.marks_read: set[str] = set()  # By any that has been compiled so far.
        self._naming: list[str] = []
        self._parts = 0

    def __missing__(self, text: str) -> Closure:
        self._naming, self._parts = [], 0
        closure = self[text] = self._compile(text)[0]
        return closure

    def failure(self, text: str, error: Exception) -> RuleError:
        why = "it depends on itself" if isinstance(error, RecursionError) else error
        place = self.places.get(text, "a rule")
        return RuleError(f"{place} failed on {text!r}: {why}. Nothing has changed; mend that rule.")

    @staticmethod
    @lru_cache(maxsize=4096)
    def pieces(template: str) -> tuple[str, ...]:
        """Plain text at the even places, expressions at the odd ones."""
        return tuple(re.split(r"\{([^{}]*)\}", template))

    def _named(self, name: str) -> Typed:
        if name in self._naming:
            circle = " > ".join([*self._naming[self._naming.index(name) :], name])
            raise Mistake(f"the formulas go round in a circle ({circle}); write one of them out")
        if len(self._naming) >= bounds.NESTING:
            raise Mistake(f"formulas name one another at most {bounds.NESTING} deep; join some")
        self._naming.append(name)
        try:
            return self._compile(self.rules.file.formulas[name])
        finally:
            self._naming.pop()

    def _compile(self, text: str) -> Typed:
        if len(text) > bounds.EXPRESSION_LENGTH:
            raise Mistake(f"an expression is at most {bounds.EXPRESSION_LENGTH} characters")
        try:
            tree = ast.parse(" ".join(text.split()), mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise Mistake(f"cannot read the expression {text!r}; check its spelling") from None
        level: list[ast.AST] = [tree.body]
        for _ in range(bounds.EXPRESSION_DEPTH):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
            raise Mistake(f"an expression nests at most {bounds.EXPRESSION_DEPTH} deep")
        self._parts += sum(1 for _ in ast.walk(tree)) if self._naming else 0
        if self._parts > bounds.EXPRESSION_PARTS:
            raise Mistake("it is too long with its named formulas written out; use fewer")
        outer, self._mistakes = self._mistakes, Mistakes()
        try:
            typed = self._node(tree.body)
            self._mistakes.refuse()
        finally:
            self._mistakes = outer
        return typed

    def _node(self, node: ast.expr) -> Typed:
        with self._mistakes:
            return self._read(node)
        return _UNREAD

    def _read(self, node: ast.expr) -> Typed:
        def sub(child: ast.expr) -> Closure:
            return self._node(child)[0]

        match node:
            case ast.Constant(value=bool() | int() | float() | str() as value):
                if not isinstance(value, str) and abs(value) > bounds.NUMBER:
                    raise Mistake(f"a number in an expression is at most {bounds.NUMBER:,}")
                return _Constant(value).of, "value"
            case ast.Name(id=name) if name in _NAMES:
                return _NAMES[name]
            case ast.Name(id=name):
                file = self.rules.file
                firm = [*file.stats, *_NAMES, *_FIELDS["who"]]
                name = _known("name", name, [*firm, *file.formulas, *_WEAK_NAMES, "owner"])
                if name in file.formulas and name not in firm:
                    return self._named(name)
                if name in _WEAK_NAMES and name not in firm:
                    return _WEAK_NAMES[name]
                return _NAMES.get(name) or self._attribute(_NAMES["me"], name)
            case ast.Attribute(value=owner, attr=name):
                return self._attribute(self._node(owner), name)
            case ast.List(elts=elements) | ast.Tuple(elts=elements):
                items = [sub(element) for element in elements]
                if all(known := [_constant(item) for item in items]):
                    values = [constant.value for constant in known if constant]
                    return (lambda s: values[:]), "value"
                return (lambda s: [item(s) for item in items]), "value"
            case ast.UnaryOp(op=ast.Not() | ast.USub() as op, operand=operand):
                inner = sub(operand)
                if isinstance(op, ast.Not):
                    return (lambda s: not inner(s)), "value"
                return (lambda s: -inner(s)), "value"
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return _binary(_ARITHMETIC[type(op)], sub(left), sub(right)), "value"
            case ast.Compare(left=left, ops=[ast.In()], comparators=[right]):
                item, among = sub(left), sub(right)
                return (lambda s: item(s) in (among(s) or ())), "value"
            case ast.Compare(left=left, ops=ops, comparators=rest) if all(
                type(op) in _COMPARISONS for op in ops
            ):
                sides = [sub(side) for side in (left, *rest)]
                tests = [
                    _binary(_COMPARISONS[type(o)], *sides[i : i + 2]) for i, o in enumerate(ops)
                ]
                return _joined(tests, both=True), "value"
            case ast.BoolOp(op=op, values=operands):
                return _joined([sub(v) for v in operands], both=isinstance(op, ast.And)), "value"
            case ast.IfExp(test=test, body=body, orelse=orelse):
                if_, then, otherwise = sub(test), sub(body), sub(orelse)
                if last := _constant(otherwise):
                    fixed = last.value
                    return (lambda s: then(s) if if_(s) else fixed), "value"
                return (lambda s: then(s) if if_(s) else otherwise(s)), "value"
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args)
        raise Mistake(
            f"{ast.unparse(node)!r} is not allowed in an expression; "
            "use names, numbers, + - * / // %, comparisons, and/or/not, if/else and our functions"
        )

    def _call(self, name: str, args: list[ast.expr]) -> Typed:
        typed = [self._node(arg) for arg in args]
        function = FUNCTIONS[name := _known("function", name, FUNCTIONS)]
        given = [closure for closure, _ in typed]
        what = function.names
        for index, arg in enumerate(args[:1] if name == "lookup" else args):
            if what and isinstance(arg, ast.Constant) and isinstance(arg.value, str):
                with self._mistakes:
                    id = _known(what, arg.value, self.rules.names(what))
                    given[index] = _Constant(id).of
        if function.about_someone and (not typed or typed[0][1] != "who"):
            given.insert(0, _NAMES["me"][0])
        return _applied(function.call, given), function.yields

    def _attribute(self, owner: Typed, name: str) -> Typed:
        if owner is _UNREAD:
            return owner
        get, kind = owner
        file = self.rules.file
        own = (*_PEOPLE.get(kind, ()), *_FIELDS.get(kind, ()), *_OF_ACTS * (kind == "act"))
        defined = file.stats if kind == "who" else self.rules.values if kind == "act" else ()
        name = name.lower() if name.lower() in own and name not in defined else name
        if name in _PEOPLE.get(kind, ()):
            return (lambda s: s.ref.find(getattr(get(s), name, ""))), "who"
        if name in _FIELDS.get(kind, ()):
            nothing = 0 if name in ("value", "turns_begun", "turns_this_round") else ""
            return (lambda s: getattr(get(s), name, nothing)), "value"
        if kind == "who" and name not in file.stats and name in file.formulas:
            named, yields = self._named(name)
            return (lambda s: named(s.about(get(s)))), yields
        if kind == "who" and name == "owner" and name not in file.stats:
            return (lambda s: _owner(s, get(s))), "who"
        if kind == "who":
            name = _known("stat", name, [*file.stats, *_FIELDS["who"], "owner", *file.formulas])
            if name not in file.stats:  # It was in other letter case.
                return self._attribute(owner, name)
            default = file.stats[name].default
            if get is _NAMES["me"][0]:
                return (lambda s: s.me.stats[name] if s.me else default), "value"
            return (lambda s: who.stats[name] if (who := get(s)) else default), "value"
        if kind == "weapon":
            name = _known("weapon stat", name, ["name", *file.weapon_stats])
            default = "" if name == "name" else file.weapon_stats[name].default
            if get is _NAMES["weapon"][0]:
                return (lambda s: s.weapon.get(name, default) if s.weapon else default), "value"
            return (lambda s: held.get(name, default) if (held := get(s)) else default), "value"
        if kind == "act" and name == "id":
            return (lambda s: getattr(get(s), "action", "")), "value"
        if kind == "act" and name == "trigger":
            return (lambda s: s.ref.act(getattr(get(s), "trigger", 0))), "act"
        if kind == "act" and name == "weapon" and name not in self.rules.values:
            return (lambda s: _in_hand(s, get(s))), "weapon"
        if kind == "act":
            name = _known("parameter or mark", name, [*self.rules.values, *own])
            self.marks_read.add(name)
            return (lambda s: act.values.get(name, 0) if (act := get(s)) else 0), "value"
        if kind == "pair":
            name = _known("fact", name, file.facts)
            return (lambda s: s.fact(name)), "value"
        if kind == "setting":
            name = _known("setting", name, file.settings)
            return (lambda s: s.ref.setting(name)), "value"
        raise Mistake(f"'.{name}' follows something that has no such part; take it out")


def _known(what: str, name: str, known: Collection[str]) -> str:
    """The id that `name` spells, in any letter case."""
    return name if name in known else pick(what, name, known)


def _owner(sight: Sight, who: Combatant | None) -> Combatant | None:
    return sight.ref.find(who.summoned.owner) if who and who.summoned else None


def _in_hand(sight: Sight, act: Act | None) -> Weapon | None:
    who = sight.ref.find(act.who) if act else None
    return who.weapon(act.weapon or act.weapons[0]) if who and act and act.weapons else None


def _binary(apply: Callable[[Any, Any], Any], left: Closure, right: Closure) -> Closure:
    if known := _constant(right):
        value = known.value
        return lambda s: apply(left(s), value)
    if known := _constant(left):
        value = known.value
        return lambda s: apply(value, right(s))
    return lambda s: apply(left(s), right(s))


def _applied(function: Callable[..., Any], given: list[Closure]) -> Closure:
    """The usual shapes of call are spelled out: a forecast makes millions."""
    if not given:
        return function
    first, known = given[0], [constant.value for constant in map(_constant, given[1:]) if constant]
    if len(given) == 1:
        return lambda s: function(s, first(s))
    if len(given) == 2 and known:
        value = known[0]
        return lambda s: function(s, first(s), value)
    if len(given) == 2:
        second = given[1]
        return lambda s: function(s, first(s), second(s))
    if len(known) == len(given) - 1:
        return lambda s: function(s, first(s), *known)
    return lambda s: function(s, *[argument(s) for argument in given])


def _joined(parts: list[Closure], both: bool) -> Closure:
    if len(parts) == 1:
        return parts[0]
    if len(parts) > 2:
        one, two, rest = parts[0], parts[1], _joined(parts[2:], both)
        if both:
            return lambda s: one(s) and two(s) and rest(s)
        return lambda s: one(s) or two(s) or rest(s)
    first, rest = parts
    return (lambda s: first(s) and rest(s)) if both else (lambda s: first(s) or rest(s))
