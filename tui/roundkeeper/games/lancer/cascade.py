"""Features tagged `ai`: a mech with one can be handed over, and may cascade when it is shaken."""

from ...engine.effects import lasting, modifiers, pools
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Goal

_HELD_OFF = "lancer:cascades held off"


def _installed(ref: Referee, who: Combatant) -> list[list[str]]:
    """The tags of each AI that is not lost."""
    loadout = ref.rules.loadout(who)
    working = (one.feature for one in loadout.sources if one.id not in loadout.lost)
    return [feature.tags for feature in working if feature and "ai" in feature.tags]


@function("lancer_ais")
def _ais(scope: Scope) -> int:
    return len(_installed(scope.ref, scope.me)) if scope.me and scope.me.features else 0


def _restraint(ref: Referee, who: Combatant) -> float:
    return modifiers.total(modifiers.applying(Scope(ref, who), "cascade"))


def risk(ref: Referee, who: Combatant) -> list[Step]:
    """The roll that goes with a Structure or overheating check, if anything can come of it."""
    if not who.features or "cascade" not in ref.rules.conditions or lasting.find(who, "cascade"):
        return []
    installed = _installed(ref, who)
    if all("no-cascade" in tags for tags in installed) or _restraint(ref, who) > len(installed):
        return []
    return [_roll(who.id)]


@step("lancer.cascade")
def _roll(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    why, goal = f"{who.name}'s cascade roll", Goal(2)
    if (rolled := ref.roll_or_leave(who, "1d20", why, goal=goal)) is None:
        return
    held = pools.ledger(ref, who, "fight").get(_HELD_OFF, 0)
    if rolled.total > 1:
        ref.log(f"{why}: {rolled.total}, and its AI holds.", "roll")
    elif held < min(_restraint(ref, who), len(_installed(ref, who)) - 1):
        pools.record(ref, who, "fight", _HELD_OFF)
        ref.log(f"{why}: 1. One AI cascades, and another keeps it from taking control.", "roll")
    else:
        ref.log(f"{why}: 1. The GM runs the mech until its pilot Shuts Down.", "roll")
        lasting.apply(ref, who, "cascade")
