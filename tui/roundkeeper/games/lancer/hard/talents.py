"""What some talents and core bonuses need to know, and no other formula can say."""

from msgspec.structs import replace

from ....engine.effects import modifiers, nearness
from ....engine.formulas.calls import function
from ....engine.runtime.scope import Scope
from ..weapons import in_hand

# The rule that asks about Knockback is one of those that are added up. This mark stops the circle.
_ASKING = "adding up knockback"


@function("lancer_knocks_back")
def _knocks_back(scope: Scope) -> bool:
    """At `damage`, whether the hit has Knockback from its weapon or from any other rule."""
    act, weapon = scope.act, in_hand(scope)
    if act is None or weapon is None or _ASKING in act.values:
        return False
    asking = scope.holding(scope.weapon)
    asking.act = replace(act, values=act.values | {_ASKING: True})
    more = modifiers.total(modifiers.applying(asking, "damage"), "knockback")
    return weapon["knockback"] + more > 0


@function("lancer_ally_engages")
def _ally_engages(scope: Scope) -> bool:
    """Whether an ally of `me` is known to be Engaged with `target`."""
    ref, me, target = scope.ref, scope.me, scope.target
    if me is None or target is None:
        return False
    return any(
        nearness.related(ally, "ally", me)
        and nearness.within(ref, ally, target, 1, scope.act)
        and Scope(ref, ally, target)("lancer_engages()")
        and Scope(ref, target, ally)("lancer_engages()")
        for ally in ref.fighting()
    )


@function("lancer_widest_threat")
def _widest_threat(scope: Scope, type: str) -> int:
    """Among the weapons of `me` that are of this type, or count as it."""
    weapons = scope.me.weapons if scope.me else []
    fitting = (one for one in weapons if type in (one["type"], *one["tags"]))
    return max((max(1, int(one["threat"])) for one in fitting), default=0)
