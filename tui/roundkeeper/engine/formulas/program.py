"""The Python that one checked expression becomes.

Its text is put together from our own fragments only. Every number, text and name that comes from a
file is kept aside as a value and stands in the code as `k0`, `k1` and so on, so whatever a file
says, it cannot say code.
"""

from collections.abc import Callable
from typing import Any

from .sight import Sight

Code = str  # A Python expression in which `s` is the scope.
Compiled = Callable[[Sight], Any]
FAILURES = (ArithmeticError, TypeError, ValueError, AttributeError, LookupError, RecursionError)
_SHORT = 200  # Keeps named formulas, written out in one another, within what Python can parse.


class Program:
    def __init__(self) -> None:
        self._kept: dict[str, Any] = {"__builtins__": {}}
        self._lines: list[str] = []

    def kept(self, value: object) -> Code:
        name = f"k{len(self._kept)}"
        self._kept[name] = value
        return name

    def apart(self, code: Code) -> Code:
        """The name of a function of the scope that gives it."""
        name = f"f{len(self._lines)}"
        self._lines.append(f"def {name}(s): return {code}")
        return name

    def shortened(self, code: Code) -> Code:
        return code if len(code) <= _SHORT else f"{self.apart(code)}(s)"

    def compiled(self, code: Code, failed: Callable[[Sight, Exception], Any]) -> Compiled:
        """`failed` has the last word where the code cannot be worked out."""
        caught = f" except {self.kept(FAILURES)} as error: return {self.kept(failed)}(s, error)"
        lines = [*self._lines, "def f(s):", f" try: return {code}", caught]
        exec(compile("\n".join(lines), "<formula>", "exec"), self._kept)
        function: Compiled = self._kept["f"]
        return function
