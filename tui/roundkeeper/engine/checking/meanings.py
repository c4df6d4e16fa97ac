"""Finds the expressions that can be read, and yet can never mean what they say."""

import ast
import inspect
from collections.abc import Callable
from functools import cache, cached_property
from itertools import pairwise

from msgspec.structs import replace

from ..base.errors import unknown
from ..base.text import fold, match
from ..formulas.calls import FUNCTIONS
from ..schema import actions, ruleset, traits
from ..schema.features import Counter, Feature
from ..schema.instructions import Instruction
from ..schema.tactics import Tactics
from .domains import Domain, Domains, parsed
from .findings import Search
from .places import Site

_OF_AN_ACT = ("action", "trigger", "weapon")
_ALONE = ("target", *_OF_AN_ACT, "effect")
_NAMED = {"setting": "setting", "pair": "fact", "act": "mark"}
_FOR_TACTICS = "roundkeeper.opponents"


def unseen(site: Site, key: str) -> tuple[str, ...]:
    """The names that stand for nothing in this key of this table."""
    seen = set()  # What the tables on the way out bring.
    for one in site.lineage():
        table = one.table
        if isinstance(table, ruleset.Roll) or (
            isinstance(table, Instruction) and table.dice and key == "do"
        ):
            seen.update(["rolled", "roll"] if isinstance(table, Instruction) else ["rolled"])
        if key in ("select", "then") or (
            isinstance(table, Instruction) and table.select and key == "do"
        ):
            seen.add("target")
        if isinstance(table, traits.Reroll) and key != "do":
            seen.add("roll")
        if (blind := _blind(one, key)) or isinstance(table, traits.Rule | traits.Ban):
            break
        key = one.key
    return tuple(name for name in (*blind, "rolled", "roll") if name not in seen)


def _blind(site: Site, key: str) -> tuple[str, ...]:
    table = site.table
    if (type(table), key) in ((ruleset.Roster, "stowed"), (ruleset.Loss, "weapons")):
        return tuple(name for name in _ALONE if name != "weapon")
    if isinstance(table, ruleset.Order | ruleset.Refresh | ruleset.Roster | Counter):
        return _ALONE
    if isinstance(table, ruleset.Stat | ruleset.Rest | Feature):
        return _ALONE
    if isinstance(table, actions.Pool):
        return ("effect",) if key == "short" else _ALONE
    if isinstance(table, traits.Condition):
        return _OF_AN_ACT if key in ("on_apply", "on_expire") else _ALONE
    if isinstance(table, traits.Change):
        return ("target", "action", "trigger", *["weapon"] * ("." not in table.stat))
    if (
        isinstance(table, actions.Parameter)
        and site.parent
        and isinstance(site.parent.table, Feature)
    ):
        return ("effect",)
    if isinstance(table, traits.Aura):
        return _OF_AN_ACT
    if (type(table), key) in ((actions.Window, "when"), (actions.Action, "asks")):
        return ("action", "weapon", "effect")
    if isinstance(table, actions.Action | actions.Limit | actions.Window | actions.ActionType):
        return ("effect",)
    return ()


def look(search: Search) -> None:
    domains = Domains(search)
    for place, text in dict.fromkeys(search.check.expressions):
        site, key = search.site_of(place)
        if tree := parsed(text):
            _Reading(search, domains, site, key).of(tree)
    for site, do in search.each(Instruction):
        for key in site.given("to", "whose", "by"):
            node = parsed(getattr(do, key))
            domain = node and domains.of(node)
            if isinstance(node, ast.Constant) or (domain and domain.shape != "who"):
                fix = "name one, as me, target or trigger.who does"
                search.add(site, key, f"{getattr(do, key)} is never a combatant; {fix}")


class _Reading:
    def __init__(self, search: Search, domains: Domains, site: Site, key: str) -> None:
        self.search, self.domains, self.site, self.key = search, domains, site, key
        self.shared = site.table is search.file  # A named formula sees what its reader sees.

    @cached_property
    def _unseen(self) -> tuple[str, ...]:
        return unseen(self.site, self.key.partition(".")[0])

    def say(self, text: str, unless_named: str = "") -> None:
        self.search.add(self.site, self.key, text, unless_named)

    def of(self, tree: ast.expr) -> None:
        waiting = [tree]
        for node in waiting:
            waiting += _parts(node)
            if isinstance(node, ast.Compare):
                for op, (left, right) in zip(
                    node.ops, pairwise([node.left, *node.comparators]), strict=True
                ):
                    self._compared(left, op, right)
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                self._call(node.func.id, node.args)
            elif isinstance(node, ast.Name | ast.Attribute):
                owner, name = self.domains.part(node)
                self.search.name(_NAMED.get(owner, "name"), name)
                if isinstance(node, ast.Name):
                    self._seen(name)

    def _seen(self, name: str) -> None:
        file = self.search.file
        if name not in (*_ALONE, "rolled", "roll", "pair") or self.shared:
            return
        if name in ("rolled", "roll", "trigger") and (name in file.stats or name in file.formulas):
            return
        if ("target" if name == "pair" else name) in self._unseen:
            fix = {
                "rolled": "put this in the do of a dice instruction",
                "roll": "only a reroll can ask about it",
                "effect": "ask with value('ID') or note('ID') instead",
            }.get(name, "take it out, or move the rule to where there is one")
            if isinstance(self.site.table, actions.Window) and name != "effect":
                fix = f"for what set it off, write trigger{'.weapon' * (name == 'weapon')}"
            self.say(f"there is no {name} here, so it stands for nothing; {fix}")

    def _call(self, name: str, args: list[ast.expr]) -> None:
        search, function = self.search, FUNCTIONS.get(name)
        if function is None:
            return
        for_tactics = function.call.__module__.startswith(_FOR_TACTICS)
        if for_tactics and not self.shared and not self.site.nearest(Tactics):
            self.say(f"only a tactic can call {name}(); take it out")
        left_out = function.about_someone and not (args and self.domains.stands_for(args[0]))
        hidden = args and isinstance(args[0], ast.Name | ast.Attribute)
        hidden = hidden and self.domains.part(args[0])[1] in search.file.formulas
        least, most = _arity(function.call)
        if not hidden and not least <= len(args) + left_out <= most:
            wanted = f"{'at least ' * (most > least)}{least}"
            self.say(f"{name}() takes {wanted} in its brackets, not {len(args)}; mend the call")
        for arg in args[:1] if name == "lookup" else args:
            if function.names and self.domains.stands_for(arg) == "":
                words = self.domains.words(arg)
                search.name(function.names, *(["{any}"] if words is None else words))
        if name == "lookup" and len(args) == 2 and isinstance(args[0], ast.Constant):
            self._lookup(match(str(args[0].value), search.file.tables) or "", args[1])

    def _lookup(self, table: str, key: ast.expr) -> None:
        rows, words = self.search.file.tables.get(table), self.domains.words(key)
        self.search.name(f"entry of {table}", *(["{any}"] if words is None else words))
        if isinstance(rows, dict) and isinstance(key, ast.Constant) and str(key.value) not in rows:
            self.say(f"in the table {table!r}, {unknown('entry', key.value, rows)}")

    def _compared(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> None:
        if isinstance(op, ast.Eq | ast.NotEq):
            self._against(left, right)
            self._against(right, left)
        elif isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple):
            for item in right.elts:
                self._against(left, item)
        elif isinstance(op, ast.In | ast.NotIn):
            domain = self.domains.of(right)
            if domain and domain.shape == "list":
                self._against(right, left, replace(domain, shape="word"))

    def _against(self, node: ast.expr, other: ast.expr, domain: Domain | None = None) -> None:
        word = other.value if isinstance(other, ast.Constant) else None
        if not isinstance(word, str) or not word:
            return
        never = f"{ast.unparse(node)} {'never holds' if domain else 'is never'} {word!r}"
        if self.domains.part(node) == ("who", "side") and fold(word) != word:
            self.say(f"{never}, since sides are kept in small letters; write {fold(word)!r}")
        if (domain := domain or self.domains.of(node)) is None:
            return
        if domain.shape == "who":
            self.say(f"{never}, since it is a combatant; compare its .name, .side or .kind")
        elif domain.shape == "number":
            self.say(f"{never}, since it is no word; compare it with a number, true or false")
        elif domain.shape == "list":
            self.say(f"{never}, since it is a list; write {word!r} in {ast.unparse(node)}")
        elif word not in domain.words:
            open_ended = domain.open and not match(word, domain.words)
            known = sorted(filter(None, domain.words))
            self.say(f"{never}: {unknown(domain.what, word, known)}", word * open_ended)


def _parts(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Attribute(value=one) | ast.UnaryOp(operand=one):
            return [one]
        case (
            ast.Call(args=each)
            | ast.BoolOp(values=each)
            | ast.List(elts=each)
            | ast.Tuple(elts=each)
        ):
            return each
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.BinOp():
            return [node.left, node.right]
        case ast.IfExp():
            return [node.test, node.body, node.orelse]
    return []


@cache
def _arity(call: Callable[..., object]) -> tuple[int, float]:
    """The fewest and the most arguments, the scope apart."""
    taken = list(inspect.signature(call).parameters.values())[1:]
    plain = [one for one in taken if one.kind is not one.VAR_POSITIONAL]
    least = sum(one.default is one.empty for one in plain)
    return least, len(plain) if len(plain) == len(taken) else float("inf")
