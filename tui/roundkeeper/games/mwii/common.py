"""What the procedures share: the ruleset's figures and this round's book-keeping."""

from typing import Any, Literal, NotRequired, TypedDict

from ...engine.base.errors import RuleError
from ...engine.effects import pools
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step

NO_CHANCE = 13
_RESOLVING = ("mwii.", "attack.", "instruction")
_ON_THE_WAY = ("harmed", "critical-hit", "applied", "ended", "out")


class Blow(TypedDict):
    """A row of the table `blows`."""

    modifier: int
    tenths: float
    plus: NotRequired[int]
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


def weapon_figure(ref: Referee, name: str) -> int:
    found: int = table(ref, "weapon_figures")[name]
    return found


def blows(ref: Referee) -> dict[str, Blow]:
    found: dict[str, Blow] = table(ref, "blows")
    return found


def this_round(ref: Referee, who: Combatant, key: str) -> int:
    return int(pools.ledger(ref, who, "round").get(key, 0))


def mark(ref: Referee, who: Combatant, key: str, amount: int = 1) -> None:
    pools.record(ref, who, "round", key, amount)


def add_heat(
    ref: Referee, who: Combatant, source: Literal["moving", "weapons", "outside"], amount: int
) -> None:
    """Heat reaches the scale when the round ends."""
    if who.kind == "mech" and amount:
        mark(ref, who, f"heat:{source}", amount)


def dice_off(ref: Referee, who: Combatant | None) -> bool:
    return ref.dice_mode(who) == "off"


def _resolving(at: Step) -> bool:
    if at.kind.startswith(_RESOLVING):
        return True
    happening = steps.triggers.read(at) or steps.window.read(at)
    return happening is not None and happening["event"] in _ON_THE_WAY


def after_action(ref: Referee, step: Step) -> None:
    """Do this once the attack or damage now being worked out is over."""
    stack = ref.fight.stack
    place = len(stack)
    while place and _resolving(stack[place - 1]):
        place -= 1
    stack.insert(place, step)


def groups(amount: int, size: int) -> list[int]:
    return [min(size, amount - start) for start in range(0, amount, size)]


def tenths(tonnage: int, count: float) -> int:
    return int(-(-tonnage * count // 10))
