"""A ruleset's named modifiers to a roll."""

from typing import NamedTuple

from ..base.text import signed, tidy
from ..runtime.scope import Scope


class Applied(NamedTuple):
    name: str
    value: float
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.name} {signed(self.value)} {self.unit}".rstrip()


def applying(scope: Scope, *rolls: str) -> list[Applied]:
    """Those that apply to any of these kinds of roll and come to more than nothing."""
    by_roll = scope.ref.rules.modifiers
    listed = {id(modifier): modifier for roll in rolls for modifier in by_roll.get(roll, ())}
    found: dict[object, Applied] = {}
    for key, modifier in listed.items():
        # To multiply by nothing is not nothing.
        if scope(modifier.when) and ((value := scope(modifier.value)) or modifier.unit == "times"):
            slot = (modifier.group, modifier.unit, value > 0) if modifier.group else key
            if slot not in found or abs(value) > abs(found[slot].value):
                found[slot] = Applied(scope.fill(modifier.name), tidy(value), modifier.unit)
    return list(found.values())


def total(applied: list[Applied], unit: str = "") -> float:
    return tidy(sum(modifier.value for modifier in applied if modifier.unit == unit))
