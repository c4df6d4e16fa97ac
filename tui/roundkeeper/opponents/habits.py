"""A game's short cut through its commonest decisions, in place of weighing every tactic."""

from collections.abc import Callable, Iterable

from ..engine.formulas.calls import function
from ..engine.runtime.scope import Scope
from ..engine.state.commands import Part
from ..engine.state.questions import Offer
from .functions import outlook_of
from .outlook import Outlook, Weighing

# What it would do, the best first, each with its reason. It takes the first that the rules allow,
# and does nothing more if they allow none.
Wishes = Iterable[tuple[Part, str]]
# It is given a window's offers, or none on its own turn. None has the tactics weighed after all.
Habit = Callable[[Outlook, list[Offer]], Wishes | None]


class _Asked(Weighing, kw_only=True):
    offers: list[Offer]
    wishes: Wishes | None = None


def habit(name: str) -> Callable[[Habit], Habit]:
    """Makes it a function that a ruleset's `tactics.habit` can call."""

    def declare(wish: Habit) -> Habit:
        def ask(scope: Scope) -> bool:
            outlook = outlook_of(scope)
            if isinstance(scope, _Asked):
                scope.wishes = wish(outlook, scope.offers)
            return True

        ask.__module__ = wish.__module__  # It is that game's function.
        function(name)(ask)
        return wish

    return declare


def wishes(outlook: Outlook, offers: list[Offer]) -> Wishes | None:
    if not outlook.tactics.habit:
        return None
    asked = _Asked(outlook.ref, outlook.who, None, outlook.act, outlook=outlook, offers=offers)
    asked.value(outlook.tactics.habit)
    return asked.wishes
