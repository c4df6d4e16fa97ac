"""Typed Python that steps and rulesets call by name. A file can name these but never add one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from ..ruleset.rules import ActionRule, Rules
    from ..state.fight import Act, Combatant, Step
    from ..state.questions import Decision, Odds, Offer, Option
    from .referee import Referee

F = TypeVar("F")
# A line of a record sheet: pieces of text, each with a tone (plain, dim, title, good, warn, bad).
SheetLine = list[tuple[str, str]]


class Registry(dict[str, F], Generic[F]):
    def __call__(self, name: str) -> Callable[[F], F]:
        def register(procedure: F) -> F:
            self[name] = procedure
            return procedure

        return register


class Mind(Protocol):
    """Decides for a combatant that no person runs. Deciding changes nothing."""

    def heeds(self, rules: Rules, reaction: ActionRule, window: str) -> bool: ...

    def react(self, ref: Referee, who: Combatant, offers: list[Offer]) -> Decision | None: ...

    def choose(self, ref: Referee, who: Combatant, options: list[Option]) -> str: ...

    def who_goes(self, ref: Referee, able: list[Combatant]) -> Decision: ...

    def act(self, ref: Referee, who: Combatant) -> Decision: ...


mind: dict[str, Mind] = {}
# A step asks at most one question, before it changes anything: it is run afresh until answered.
step: Registry[Callable[[Referee, Step], None]] = Registry()
# Works out an attack's chances without changing anything.
odds: Registry[Callable[[Referee, Act], list[Odds]]] = Registry()
# Completes and checks a combatant that joins or is edited. Running it twice changes nothing.
prepare: Registry[Callable[[Referee, Combatant], None]] = Registry()
# Draws a record sheet in the given number of columns.
sheet: Registry[Callable[[Referee, Combatant, int], list[SheetLine]]] = Registry()
# For expressions; called with the scope, then the arguments.
function: Registry[Callable[..., Any]] = Registry()
