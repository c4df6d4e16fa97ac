"""Line of sight, careful aim and spotting."""

from ...engine.effects import lasting
from ...engine.formulas.calls import function, functions
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant, Effect, Step
from . import timing, weapons
from .common import action, figure, mark, me, this_round
from .movement import hindering_move

_MOST = 3


def in_sight(ref: Referee, who: Combatant, target: Combatant | None, act: Act | None) -> bool:
    clear = fact_of(ref, who, target, "woods", act) < figure(ref, "blocking_woods")
    return bool(clear and fact_of(ref, who, target, "sight", act))


def spotter(ref: Referee, who: Combatant, target: Combatant | None) -> Combatant | None:
    """Of the friends who have spotted this target, the one whose move hinders least."""
    found = [
        other
        for other in ref.fighting()
        if other is not who
        and other.side == who.side
        and (spot := lasting.find(other, "spotting"))
        and (target is None or spot.target in ("", target.id))
        and in_sight(ref, other, target, None)
    ]
    return min(found, key=lambda other: _move_modifier(ref, other), default=None)


def _move_modifier(ref: Referee, who: Combatant | None) -> int:
    return int(ref.rules.lookup("own_move", hindering_move(who))) if who else 0


@function("woods_between")
def _woods_between(scope: Scope) -> int:
    ref, who = scope.ref, me(scope)
    if action(scope).action == "indirect-fire":
        return int(fact_of(ref, spotter(ref, who, scope.target), scope.target, "woods", None))
    return int(fact_of(ref, who, scope.target, "woods", scope.act))


@step("mwii.aim")
def _aim(ref: Referee, at: Step) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    held = lasting.find(who, "aiming")
    before = who.stats["aimed"] if held and held.target == act.target else {}
    again = bool(this_round(ref, who, "aimed"))
    # One past the most, since the step taken this round does not count until the next.
    now = {name: min(_MOST + 1, before.get(name, 0) + 1) for name in act.weapons}
    who.stats["aimed"] = now = now | before if again else now
    mark(ref, who, "aimed")
    steps = min(_MOST, max(now.values(), default=1))
    note = ref.name(act.target) if act.target else ""
    lasting.add(ref, who, Effect("aiming", who.id, act.target, steps, note))


@function("turns_aimed")
def _turns_aimed(scope: Scope) -> int:
    who = me(scope)
    held, weapon = lasting.find(who, "aiming"), weapons.in_hand(scope)
    if not held or not weapon or not scope.target or held.target not in ("", scope.target.id):
        return 0
    if not in_sight(scope.ref, who, scope.target, scope.act):
        return 0
    turns: int = who.stats["aimed"].get(weapon["name"], 0)
    return max(0, turns - bool(this_round(scope.ref, who, "aimed")))


def use_up(ref: Referee, who: Combatant, act: Act, fired: list[str]) -> None:
    """Aim helps one shot from each weapon. Fire at someone else ends it, unless it aims too."""
    held = lasting.find(who, "aiming")
    if held is None or not fired:
        return
    on_target = not held.target or held.target in act.targets
    aims = this_round(ref, who, "aimed") or any(
        not part.status for part in timing.declared(ref, who, "careful-aim")
    )
    left = {name: turns for name, turns in who.stats["aimed"].items() if name not in fired}
    who.stats["aimed"] = left if on_target or aims else {}
    if not who.stats["aimed"]:
        lasting.clear(ref, who, "aiming")
    elif on_target:
        mark(ref, who, "kept-aim")


@function("aim_broken")
def _aim_broken(scope: Scope) -> bool:
    quarry = scope.ref.find(scope.effect.target) if scope.effect else None
    return quarry is not None and not in_sight(scope.ref, me(scope), quarry, None)


@function("kept_aim")
def _kept_aim(scope: Scope) -> bool:
    return any(this_round(scope.ref, me(scope), key) for key in ("aimed", "kept-aim"))


functions(
    in_sight=lambda scope: in_sight(scope.ref, me(scope), scope.target, scope.act),
    spotted=lambda scope: spotter(scope.ref, me(scope), scope.target) is not None,
    spotter_move=lambda scope: _move_modifier(
        scope.ref, spotter(scope.ref, me(scope), scope.target)
    ),
)
