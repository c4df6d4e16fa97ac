"""What the procedures share: the ruleset's figures, this round's book-keeping, and 2d6 rolls."""

from typing import Any, Literal, NotRequired, TypedDict

from ...engine.base.errors import RuleError
from ...engine.effects import modifiers, pools
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step

NO_CHANCE = 13
_RESOLVING = ("mwii.", "attack.", "instruction")


class Blow(TypedDict):
    """A row of the table `blows`."""

    modifier: int
    tenths: int
    table: str
    reaches: NotRequired[list[str]]
    vehicle_reaches: NotRequired[list[str]]  # Where a vehicle deals it.
    prone_table: NotRequired[str]
    prone_side: NotRequired[str]
    recoil_tenths: NotRequired[int]
    recoil_table: NotRequired[str]


def me(scope: Scope) -> Combatant:
    if scope.me is None:
        raise RuleError("a rule asks about a unit where there is none; mend that rule")
    return scope.me


def action(scope: Scope) -> Act:
    if scope.act is None:
        raise RuleError("a rule asks about an action where there is none; mend that rule")
    return scope.act


def table(ref: Referee, name: str) -> Any:
    return ref.rules.file.tables[name]


def figure(ref: Referee, name: str) -> int:
    found: int = table(ref, "figures")[name]
    return found


def blows(ref: Referee) -> dict[str, Blow]:
    found: dict[str, Blow] = table(ref, "blows")
    return found


def this_round(ref: Referee, who: Combatant, key: str) -> int:
    return int(pools.ledger(ref, who, "round").get(key, 0))


def mark(ref: Referee, who: Combatant, key: str, amount: int = 1) -> None:
    pools.record(ref, who, "round", key, amount)


def add_heat(
    ref: Referee, who: Combatant, source: Literal["moving", "weapons"], amount: int
) -> None:
    """Heat reaches the scale when the round ends."""
    if who.kind == "mech" and amount:
        mark(ref, who, f"heat:{source}", amount)


def dice_off(ref: Referee, who: Combatant) -> bool:
    return ref.dice_mode(who) == "off"


def after_action(ref: Referee, step: Step) -> None:
    """Do this once the attack or damage now being worked out is over."""
    stack = ref.fight.stack
    place = len(stack)
    while place and stack[place - 1].kind.startswith(_RESOLVING):
        place -= 1
    stack.insert(place, step)


def target_number(base: int, applied: list[Applied]) -> int:
    return base + int(modifiers.total(applied))


def working(skill: str, base: int, applied: list[Applied]) -> list[str]:
    return [f"{skill} {base}", *map(str, applied)]


def check(
    ref: Referee, who: Combatant, why: str, needs: int, failure: str, sums: str = ""
) -> bool | None:
    """Whether 2d6 reaches `needs`. With dice off it only says what to roll, and gives None."""
    what = f"{who.name}, {why}"
    number = f"{needs}+ ({sums})" if sums else f"{needs}+"
    if not 2 < needs < NO_CHANCE:
        passed = needs <= 2
        ref.log(f"{what}: needs {number}, so it {'passes' if passed else 'fails'}.", "roll")
        return passed
    if dice_off(ref, who):
        ref.log(f"{what}: roll {number} on 2d6, or {failure}.", "roll")
        return None
    rolled = ref.roll(who, "2d6", f"{what}, {needs}+")
    passed = rolled.total >= needs
    ref.log(f"{what}: {rolled} against {number}, {'passes' if passed else 'fails'}.", "roll")
    return passed


def groups(amount: int, size: int) -> list[int]:
    return [min(size, amount - start) for start in range(0, amount, size)]


def tenths(tonnage: int, count: int) -> int:
    return -(-tonnage * count // 10)
