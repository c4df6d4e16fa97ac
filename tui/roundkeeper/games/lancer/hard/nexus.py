"""The drone on which an Annihilation Nexus is centred."""

from ....engine.formulas.calls import function
from ....engine.runtime.scope import Scope
from ....engine.state.fight import Combatant


@function("lancer_centre", yields="who")
def _centre(scope: Scope) -> Combatant | None:
    """Whoever the action's `centre` names."""
    return scope.ref.find(scope.act.values.get("centre", "")) if scope.act else None
