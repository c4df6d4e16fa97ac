"""Weapons as the rules see them: the modes of one item, its skill, and whether it is locked."""

from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from .shapes import Weapon, carried, marks, untyped, weapon_named, weapon_of


def item(weapon: Weapon) -> str:
    """The thing in the hand. Several modes can share one."""
    return weapon["item"] or weapon["name"]


def modes(who: Combatant, weapon: Weapon) -> list[Weapon]:
    return [other for other in carried(who) if item(other) == item(weapon)]


def set_ready(who: Combatant, weapon: Weapon, ready: bool) -> None:
    for mode in modes(who, weapon):
        mode["ready"] = ready


def in_hand(who: Combatant) -> list[Weapon]:
    return [w for w in carried(who) if w["ready"] and not (w["unarmed"] or w["lodged_in"])]


def armed(ref: Referee, act: Act) -> Scope:
    """An attack's scope. One made with no weapon takes a weapon's figures from its own `data`."""
    scope = Scope.of(ref, act)
    if scope.weapon is None:
        plain = {id: stat.default for id, stat in ref.rules.file.weapon_stats.items()}
        scope.weapon = plain | {"name": ref.label(act), "unarmed": True} | ref.rule(act).spec.data
    return scope


def wielded(ref: Referee, act: Act) -> Weapon:
    """What an attack is made with."""
    weapon = weapon_of(armed(ref, act))
    assert weapon
    return weapon


def used(ref: Referee, act: Act) -> list[Weapon]:
    who = ref.who(act.who)
    return [weapon for name in act.weapons if (weapon := weapon_named(who, name))]


def stretching(scope: Scope, hook: str) -> list[Applied]:
    ref = scope.ref
    return (
        modifiers.applying(scope, hook) if hook in ref.hooked or hook in ref.rules.modifiers else []
    )


def may_stretch(ref: Referee) -> bool:
    return bool(ref.hooked) or "reach" in ref.rules.modifiers or "range" in ref.rules.modifiers


def stretched(scope: Scope, weapon: Weapon) -> Weapon:
    """`weapon`, or a copy with the reach and range that modifiers give it."""
    if not may_stretch(scope.ref):
        return weapon
    holding, found = scope.holding(untyped(weapon)), weapon.copy()
    found["reach"] = max(1, int(weapon["reach"] + modifiers.total(stretching(holding, "reach"))))
    if weapon["range"]:
        found["range"] = max(
            1, int(weapon["range"] + modifiers.total(stretching(holding, "range")))
        )
    return found


@function("weapon_range")
def _range(scope: Scope) -> int:
    weapon = weapon_of(scope)
    return stretched(scope, weapon)["range"] if weapon else 0


def range_doubts(ref: Referee, act: Act) -> list[str]:
    """For a shot whose range matters, where nobody has given it and there is no map to measure."""
    who, target = ref.who(act.who), ref.find(act.target)
    if target is None or "melee" in ref.rule(act).tags or (ref.field and who.hex and target.hex):
        return []
    given = "range" in act.values or "range" in ref.fight.pairs.get(f"{who.id}>{target.id}", ())
    if given or not wielded(ref, act)["range"]:
        return []
    return [f"range {fact_of(ref, who, target, 'range', act)} is assumed; give the range"]


def incoming(scope: Scope) -> Act | None:
    """The attack that `scope.me` is answering."""
    me = scope.me.id if scope.me else ""
    acts = [scope.trigger] if scope.trigger else scope.ref.fight.acts[::-1]
    return next((act for act in acts if act.target == me and not act.outcome), None)


@function("skill_with_weapon")
def _skill(scope: Scope) -> float:
    me, weapon = scope.me, weapon_of(scope)
    if me is None or weapon is None:
        return 0
    skill: float = me.stats["skills"].get(weapon["skill"], me.stats["weapon_skill"])
    return skill


@function("weapon_locked")
def _locked(scope: Scope) -> bool:
    """A block binds both items for the follow-on that comes straight after it."""
    me, weapon, act = scope.me, weapon_of(scope), scope.act
    if me is None or weapon is None or act is None or weapon["unarmed"]:
        return False
    names = []
    if act.window == "after-block" and scope.trigger:
        names = marks(scope.trigger).get("guard", [])
    elif (attack := incoming(scope)) and attack.window == "after-block":
        blocked = scope.ref.act(attack.trigger)
        names = blocked.weapons if blocked and blocked.who == me.id else []
    return any(mode["name"] in names for mode in modes(me, weapon))


@function("lodged_weapon")
def _lodged(scope: Scope) -> str:
    return next((item(w) for w in carried(scope.me) if w["lodged_in"]), "") if scope.me else ""
