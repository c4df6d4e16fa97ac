"""Weapons as the rules see them: the modes of one item, its skill, and whether it is locked."""

from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Weapon


def item(weapon: Weapon) -> str:
    """The thing in the hand. Several modes can share one."""
    return str(weapon["item"] or weapon["name"])


def modes(who: Combatant, weapon: Weapon) -> list[Weapon]:
    return [other for other in who.weapons if item(other) == item(weapon)]


def set_ready(who: Combatant, weapon: Weapon, ready: bool) -> None:
    for mode in modes(who, weapon):
        mode["ready"] = ready


def in_hand(who: Combatant) -> list[Weapon]:
    return [w for w in who.weapons if w["ready"] and not (w["unarmed"] or w["lodged_in"])]


def armed(ref: Referee, act: Act) -> Scope:
    """An attack's scope. One made with no weapon takes a weapon's figures from its own `data`."""
    scope = Scope.of(ref, act)
    if scope.weapon is None:
        plain = {id: stat.default for id, stat in ref.rules.file.weapon_stats.items()}
        scope.weapon = plain | {"name": ref.label(act), "unarmed": True} | ref.rule(act).spec.data
    return scope


def incoming(scope: Scope) -> Act | None:
    """The attack that `scope.me` is answering."""
    me = scope.me.id if scope.me else ""
    acts = [scope.trigger] if scope.trigger else scope.ref.fight.acts[::-1]
    return next((act for act in acts if act.target == me and not act.outcome), None)


@function("skill_with_weapon")
def _skill(scope: Scope) -> float:
    if scope.me is None or scope.weapon is None:
        return 0
    skill: float = scope.me.stats["skills"].get(
        scope.weapon["skill"], scope.me.stats["weapon_skill"]
    )
    return skill


@function("weapon_locked")
def _locked(scope: Scope) -> bool:
    """A block binds both items for the follow-on that comes straight after it."""
    me, weapon, act = scope.me, scope.weapon, scope.act
    if me is None or weapon is None or act is None or weapon["unarmed"]:
        return False
    names = []
    if act.window == "after-block" and scope.trigger:
        names = scope.trigger.values.get("guard", [])
    elif (attack := incoming(scope)) and attack.window == "after-block":
        blocked = scope.ref.act(attack.trigger)
        names = blocked.weapons if blocked and blocked.who == me.id else []
    return any(mode["name"] in names for mode in modes(me, weapon))


@function("lodged_weapon")
def _lodged(scope: Scope) -> str:
    return next((item(w) for w in scope.me.weapons if w["lodged_in"]), "") if scope.me else ""
