"""Rule expressions: a small allow-list of Python's syntax, checked and written out as our own code.

No character of a file gets into that code: see `program.py`.
"""

import ast
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from operator import add
from typing import Any, NoReturn

from ..base import bounds
from ..base.errors import Mistake, Mistakes, RuleError
from ..base.model import Formula
from ..base.text import pick
from ..state.fight import Act, Combatant, Weapon
from .calls import FUNCTIONS, Call, Yields, of
from .program import Code, Compiled, Program
from .sight import Showing, Sight, Vocabulary

Typed = tuple[Code, Yields]
_NUMBERS, _LARGEST = {int, float, bool}, bounds.NUMBER**2


def _multiply(left: float, right: float) -> float:
    if type(left) not in _NUMBERS or type(right) not in _NUMBERS:
        raise TypeError("only numbers can be multiplied")
    if not -_LARGEST <= (product := left * right) <= _LARGEST:
        raise OverflowError("the number is too large")
    return product


# Adding nothing refuses a text or a list, which could otherwise be made to grow without end.
_ARITHMETIC = {
    ast.Add: "({} + ({} + 0))",
    ast.Sub: "({} - {})",
    ast.Div: "({} / {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "(({} + 0) % {})",
}
_COMPARISONS = {
    ast.Eq: "{} == {}",
    ast.NotEq: "{} != {}",
    ast.Lt: "{} < {}",
    ast.LtE: "{} <= {}",
    ast.Gt: "{} > {}",
    ast.GtE: "{} >= {}",
    ast.In: "{} in ({} or ())",
    ast.NotIn: "{} not in ({} or ())",
}
_NAMES: dict[str, Typed] = {
    "me": ("s.me", "who"),
    "target": ("s.target", "who"),
    "active": ("s.ref.active", "who"),
    "action": ("s.act", "act"),
    "trigger": ("s.trigger", "act"),
    "weapon": ("s.weapon", "weapon"),
    "effect": ("s.effect", "effect"),
    "pair": ("s", "pair"),
    "setting": ("s", "setting"),
    "round": ("s.ref.fight.round", "value"),
    "true": ("True", "value"),
    "false": ("False", "value"),
}
# A ruleset's stat or formula of the same name comes first, so these can be added to.
_WEAK_NAMES: dict[str, Typed] = {
    "holder": ("(s.aside.holder or s.me)", "who"),
    "rolled": ("s.aside.rolled", "value"),
    "roll": ("s.aside.roll", "roll"),
}
_FIELDS = {
    "roll": Showing._fields,
    "who": ("name", "side", "kind", "out", "hex", "turns_begun", "turns_this_round"),
    "act": ("role", "window", "outcome", "weapons", "targets"),
    "effect": ("value", "note", "hex", "entered"),
}
_PEOPLE = {"act": ("who", "target"), "effect": ("source", "target")}
_OF_ACTS = ("id", "trigger")
_DOTTED = {name: f".{name}" for names in (*_FIELDS.values(), *_PEOPLE.values()) for name in names}
_TOO_DEEP = f"an expression nests at most {bounds.EXPRESSION_DEPTH} deep"
# Stands for a part with a mistake in it, so that the rest can still be read.
_UNREAD: Typed = ("0", "value")


class Formulas(dict[str, Compiled]):
    """A ruleset's expressions by their text, compiled when first met."""

    def __init__(self, rules: Vocabulary) -> None:
        self.rules = rules
        self.places: dict[str, str] = {}
        self._mistakes = Mistakes()
        self.marks_read: set[str] = set()  # By any that has been read so far.
        self._sound: set[str] = set()
        self._naming: list[str] = []
        self._parts = self._depth = 0
        self._program = Program()

    def __missing__(self, text: str) -> Compiled:
        def failed(_: Sight, error: Exception) -> NoReturn:
            raise self.failure(text, error) from None

        code = self._write(text)
        compiled = self[text] = self._program.compiled(code, failed)
        return compiled

    def together(self, listed: Iterable[Formula]) -> Compiled:
        """One call that gives a list of what each comes to."""
        formulas, written = list(listed), []

        def one_by_one(sight: Sight, _: Exception) -> list[Any]:  # This names the one that failed.
            return [self[one](sight) if isinstance(one, str) else one for one in formulas]

        self._program = program = Program()
        for one in formulas:
            self._naming, self._parts = [], 0
            written.append(self._compile(one)[0] if isinstance(one, str) else program.kept(one))
        return program.compiled(f"[{', '.join(written)}]", one_by_one)

    def check(self, text: str) -> None:
        """Raise its mistakes, if it has any."""
        if text not in self._sound and text not in self:
            self._write(text)
            self._sound.add(text)

    def _write(self, text: str) -> Code:
        self._naming, self._parts, self._program = [], 0, Program()
        return self._compile(text)[0]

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
        if self._parts > bounds.EXPRESSION_PARTS:
            raise Mistake("it is too long with its named formulas written out; use fewer")
        outer, self._mistakes, self._depth = (self._mistakes, self._depth), Mistakes(), 0
        try:
            typed = self._node(tree.body)
            self._mistakes.refuse()
        finally:
            self._mistakes, self._depth = outer
        return typed

    def _node(self, node: ast.expr) -> Typed:
        self._parts += 2 * bool(self._naming)  # With its operator, or the like.
        self._depth += 1
        try:
            if self._depth > bounds.EXPRESSION_DEPTH:
                raise Mistake(_TOO_DEEP)
            return self._read(node)
        except Mistake as error:
            self._mistakes.add(*str(error).splitlines())
            return _UNREAD
        finally:
            self._depth -= 1

    def _read(self, node: ast.expr) -> Typed:
        def sub(child: ast.expr) -> Code:
            return self._node(child)[0]

        kept = self._program.kept
        match node:
            case ast.Constant(value=bool() | int() | float() | str() as value):
                if not isinstance(value, str) and abs(value) > bounds.NUMBER:
                    raise Mistake(f"a number in an expression is at most {bounds.NUMBER:,}")
                return kept(value), "value"
            case ast.Name(id=name) if name in _NAMES:
                return _NAMES[name]
            case ast.Name(id=name) if name in self.rules.file.stats:
                return self._attribute(_NAMES["me"], name)
            case ast.Name(id=name):
                file = self.rules.file
                firm = [*file.stats, *_NAMES, *_FIELDS["who"]]
                name = _known("name", name, [*firm, *file.formulas, *_WEAK_NAMES, "owner"])
                if name in file.formulas and name not in firm:
                    code, yields = self._named(name)
                    return self._program.shortened(code), yields
                if name in _WEAK_NAMES and name not in firm:
                    return _WEAK_NAMES[name]
                return _NAMES.get(name) or self._attribute(_NAMES["me"], name)
            case ast.Attribute(value=owner, attr=name):
                return self._attribute(self._node(owner), name)
            case ast.List(elts=elements) | ast.Tuple(elts=elements):
                return f"[{', '.join(map(sub, elements))}]", "value"
            case ast.UnaryOp(op=ast.Not() | ast.USub() as op, operand=operand):
                return f"({'not ' if isinstance(op, ast.Not) else '-'}{sub(operand)})", "value"
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                return f"{kept(_multiply)}({sub(left)}, {sub(right)})", "value"
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return _ARITHMETIC[type(op)].format(sub(left), sub(right)), "value"
            case ast.Compare(left=left, ops=ops, comparators=rest) if all(
                type(op) in _COMPARISONS for op in ops
            ):
                sides = [sub(side) for side in (left, *rest)]
                if not any(isinstance(op, ast.In | ast.NotIn) for op in ops):
                    signs = (_COMPARISONS[type(op)].format("", "") for op in ops)
                    return f"({sides[0]}{''.join(map(add, signs, sides[1:]))})", "value"
                for n in range(1, len(ops)):  # One in the middle is needed twice, and written once.
                    sides[n] = self._program.apart(sides[n]) + "(s)"
                tests = (_COMPARISONS[type(o)].format(*sides[n : n + 2]) for n, o in enumerate(ops))
                return f"({' and '.join(tests)})", "value"
            case ast.BoolOp(op=op, values=operands):
                word = " and " if isinstance(op, ast.And) else " or "
                return f"({word.join(map(sub, operands))})", "value"
            case ast.IfExp(test=test, body=body, orelse=orelse):
                if_, then, otherwise = sub(test), sub(body), sub(orelse)
                return f"({then} if {if_} else {otherwise})", "value"
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args)
        try:
            written = ast.unparse(node)
        except RecursionError:
            raise Mistake(_TOO_DEEP) from None
        raise Mistake(
            f"{written!r} is not allowed in an expression; "
            "use names, numbers, + - * / // %, comparisons, and/or/not, if/else and our functions"
        )

    def _call(self, name: str, args: list[ast.expr]) -> Typed:
        typed, kept = [self._node(arg) for arg in args], self._program.kept
        function = FUNCTIONS[name := _known("function", name, FUNCTIONS)]
        given, what, ids = [code for code, _ in typed], function.names, []
        for index, arg in enumerate(args[:1] if name == "lookup" else args):
            if what and isinstance(arg, ast.Constant) and isinstance(arg.value, str):
                with self._mistakes:
                    ids.append(_known(what, arg.value, self.rules.names(what)))
                    given[index] = kept(ids[-1])
        if function.about_someone and (not typed or typed[0][1] != "who"):
            given.insert(0, "s.me")
        if function.written and (code := function.written(Call(given, ids, kept, self.rules))):
            return code, function.yields
        if function.plain:
            return f"{kept(function.plain)}({', '.join(given)})", function.yields
        return f"{kept(function.call)}({', '.join(['s', *given])})", function.yields

    def _attribute(self, owner: Typed, name: str) -> Typed:
        if owner is _UNREAD:
            return owner
        get, kind = owner
        file, kept = self.rules.file, self._program.kept
        own = (*_PEOPLE.get(kind, ()), *_FIELDS.get(kind, ()), *_OF_ACTS * (kind == "act"))
        defined = file.stats if kind == "who" else self.rules.values if kind == "act" else ()
        name = name.lower() if name.lower() in own and name not in defined else name
        if name in _PEOPLE.get(kind, ()):
            return of(get, f"s.ref.find(w{_DOTTED[name]})", "None"), "who"
        if name in _FIELDS.get(kind, ()):
            nothing = "0" if name in ("value", "turns_begun", "turns_this_round") else "''"
            return of(get, f"w{_DOTTED[name]}", nothing), "value"
        if kind == "who" and name not in file.stats and name in file.formulas:
            named, yields = self._named(name)
            return f"{self._program.apart(named)}(s.about({get}))", yields
        if kind == "who" and name == "owner" and name not in file.stats:
            return f"{kept(_owner)}(s, {get})", "who"
        if kind == "who":
            if name in file.stats:
                return of(get, f"w.stats[{kept(name)}]", kept(file.stats[name].default)), "value"
            known = [*file.stats, *_FIELDS["who"], "owner", *file.formulas]
            return self._attribute(owner, pick("stat", name, known))  # In other letter case.
        if kind == "weapon":
            name = _known("weapon stat", name, ["name", *file.weapon_stats])
            default = kept("" if name == "name" else file.weapon_stats[name].default)
            return of(get, f"w.get({kept(name)}, {default})", default), "value"
        if kind == "act" and name == "id":
            return of(get, "w.action", "''"), "value"
        if kind == "act" and name == "trigger":
            return of(get, "s.ref.act(w.trigger)", "None"), "act"
        if kind == "act" and name == "weapon" and name not in self.rules.values:
            return f"{kept(_in_hand)}(s, {get})", "weapon"
        if kind == "act":
            name = _known("parameter or mark", name, [*self.rules.values, *own])
            self.marks_read.add(name)
            return of(get, f"w.values.get({kept(name)}, 0)", "0"), "value"
        if kind == "pair":
            return f"s.fact({kept(_known('fact', name, file.facts))})", "value"
        if kind == "setting":
            name = _known("setting", name, file.settings)
            default = kept(file.settings[name].default)
            return f"s.ref.fight.settings.get({kept(name)}, {default})", "value"
        raise Mistake(f"'.{name}' follows something that has no such part; take it out")


def _known(what: str, name: str, known: Collection[str]) -> str:
    """The id that `name` spells, in any letter case."""
    return name if name in known else pick(what, name, known)


def _owner(sight: Sight, who: Combatant | None) -> Combatant | None:
    return sight.ref.find(who.summoned.owner) if who and who.summoned else None


def _in_hand(sight: Sight, act: Act | None) -> Weapon | None:
    who = sight.ref.find(act.who) if act else None
    return who.weapon(act.weapon or act.weapons[0]) if who and act and act.weapons else None
