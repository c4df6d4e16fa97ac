"""What an act's figures leave out in every game. A game's own odds add doubts of their own."""

from collections.abc import Iterable

from ..combat import rolls
from ..effects import traits, uses
from ..reactions import triggers
from ..ruleset.action_rules import ActionRule
from ..runtime.scope import Scope
from ..schema.instructions import Instruction
from ..state.fight import Act, Combatant
from . import features

_OF_AN_ATTACK = ("announced", "hit", "missed", "done")


def manual(scope: Scope) -> list[str]:
    names = features.manual(scope.ref, scope.me) if scope.me else []
    return [f"manual, so not counted: {', '.join(names)}"] * bool(names)


def before_the_roll(scope: Scope, act: Act) -> list[str]:
    """The odds are from the fight as it stands, which the act itself may change before it rolls."""
    ref, found = scope.ref, []
    if act.id or scope.me is None:
        return []
    if act.route or ref.rules.file.map.distance in act.values:
        auras = any(traits.borne(ref, who, lambda kit: kit.auras) for who in ref.fighting())
        if auras or any(zone.area for zone in ref.fight.zones):
            found.append("auras and zones count as they are now, not at the new distance")
    for one in traits.minding(
        ref, scope.me, "announced", lambda kit: kit.triggers.get("announced", ())
    ):
        seen, told = uses.seen_by(scope, one), not triggers.is_bookkeeping(ref, one)
        if (
            one.source.feature
            and told
            and not one.rule.optional
            and uses.applies(seen, one, scope.me, scope.target) is not False
        ):
            found.append(f"before {one.name}")
    return found


def other_harm(scope: Scope, rule: ActionRule) -> list[str]:
    """The harm that is expected is the attack's own, without what instructions deal beside it."""
    file, spec = scope.ref.rules.file, rule.spec
    attack = file.attacks[spec.attack]
    own = [*spec.do, *spec.on_announce, *spec.on_hit, *spec.on_miss, *attack.on_hit]
    hurts = _hurts(own)
    if attack.roll:
        roll = file.rolls[rolls.named(scope, f"attacks.{spec.attack}.roll", attack.roll)]
        hurts |= any(_hurts(degree.do, roll.by_target) for degree in roll.degrees)
    names = [f"{rule.name}'s other effects"] * hurts
    names += _triggered(scope, scope.me) if scope.me else []
    return [f"harm leaves out {', '.join(dict.fromkeys(names))}"] * bool(names)


def _triggered(scope: Scope, who: Combatant) -> list[str]:
    listed = traits.borne(
        scope.ref,
        who,
        lambda kit: [one for on in _OF_AN_ATTACK for one in kit.triggers.get(on, ())],
    )
    return [
        one.name
        for one in listed
        if one.rule.by in ("me", "side", "anyone")
        and _hurts(one.rule.do)
        and uses.times_left(uses.seen_by(scope, one), one) >= 1
    ]


def _hurts(listed: Iterable[Instruction], roller_too: bool = False) -> bool:
    """Whether any of them can damage someone other than whoever carries it out."""
    return any(
        (do.damage and (roller_too or do.to != "me"))
        or any(_hurts(inner, True) for inner in do.then.values())
        or any(_hurts(inner, roller_too) for inner in (do.do, *(one.do for one in do.choose)))
        for do in listed
    )
