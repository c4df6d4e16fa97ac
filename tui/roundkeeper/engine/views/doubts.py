"""What an act's figures leave out in every game. A game's own odds add doubts of their own."""

from collections.abc import Iterable

from ..combat import rolls
from ..effects import traits, uses
from ..reactions import triggers
from ..ruleset.action_rules import ActionRule
from ..ruleset.kits import Kit, Sourced
from ..runtime import registry
from ..runtime.scope import Scope
from ..schema.instructions import Instruction
from ..schema.traits import Trigger
from ..state.fight import Act, Combatant
from . import features

_OF_AN_ATTACK = ("announced", "hit", "missed", "done")
# A game may raise these as well.
_AFTER_AN_ATTACK = ("after-hit", "after-miss", "fired")


def manual(scope: Scope) -> list[str]:
    names = features.manual(scope.ref, scope.me) if scope.me else []
    return [f"manual, so not counted: {', '.join(names)}"] * bool(names)


def before_the_roll(scope: Scope, act: Act) -> list[str]:
    """The odds are from the fight as it stands, which the act itself may change before it rolls."""
    ref, found = scope.ref, []
    if act.id or scope.me is None:
        return []
    if act.route or ref.rules.file.map.distance in act.values:
        auras = any(traits.borne(ref, who, traits.AURAS) for who in ref.fighting())
        if auras or any(zone.area for zone in ref.fight.zones):
            found.append("auras and zones count as they are now, not at the new distance")
    for one in traits.minding(ref, scope.me, traits.TRIGGERS, "announced"):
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


def later_saves(scope: Scope, rule: ActionRule) -> list[str]:
    """The odds leave out a roll that is forced on a hit, by a choice or after another roll."""
    spec, me = rule.spec, scope.me
    if rule.source is None and not (spec.attack and me and (me.features or me.effects)):
        return []
    later = _forces([*spec.on_hit, *spec.on_miss]) or _forces(spec.do, bool(spec.attack))
    names = [rule.name] * later
    if spec.attack and me:
        held = [weapon.lower() for weapon in scope.act.weapons] if scope.act else []
        for one in traits.borne(scope.ref, me, _about_attacks):
            fitted = one.source.weapon.lower()
            if (
                one.rule.by in ("me", "side", "anyone")
                and not one.rule.optional
                and (not fitted or fitted in held)
                and (not one.rule.of or not rule.tags.isdisjoint(one.rule.of))
                and _forces(one.rule.do)
                and uses.times_left(uses.seen_by(scope, one), one) >= 1
            ):
                names.append(one.name)
    return [f"no odds for a save from {', '.join(dict.fromkeys(names))}"] * bool(names)


def _about_attacks(kit: Kit, _: str) -> list[Sourced[Trigger]]:
    return [one for on in (*_OF_AN_ATTACK, *_AFTER_AN_ATTACK) for one in kit.triggers.get(on, ())]


def _forces(listed: Iterable[Instruction], unseen: bool = True) -> bool:
    """Whether any forces a roll. Unless they are all `unseen`, only one down a branch counts."""
    return any(
        (unseen and do.to != "me" and bool(do.roll or do.call in registry.forced))
        or _forces(do.do, unseen)
        or any(map(_forces, (*do.then.values(), *(one.do for one in do.choose))))
        for do in listed
    )


def _of_an_attack(kit: Kit, _: str) -> list[Sourced[Trigger]]:
    return [one for on in _OF_AN_ATTACK for one in kit.triggers.get(on, ())]


def _triggered(scope: Scope, who: Combatant) -> list[str]:
    listed = traits.borne(scope.ref, who, _of_an_attack)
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
