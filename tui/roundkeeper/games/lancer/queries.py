"""Functions by which a feature's formulas ask about an attack, a weapon or the turn so far."""

from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from . import firing, gear, odds
from .weapons import Weapon, carried, in_hand, typed


@function("lancer_deals")
def _deals(scope: Scope, *kinds: str) -> bool:
    weapon = _weapon(scope)
    return weapon is not None and any(one.type in kinds for one in gear.packets(weapon["damage"]))


@function("lancer_would_deal")
def _would_deal(scope: Scope, kind: str) -> bool:
    """Whether the hit that a reaction answers has damage of this type, as stated or as armed."""
    ref, hit = scope.ref, scope.trigger
    if hit is None:
        return False
    stated = [word for word in hit.values.get("types", ()) if word in gear.DAMAGE_TYPES]
    weapon = _weapon(Scope.of(ref, hit))
    own = [one.type for one in gear.packets(weapon["damage"])] if weapon else []
    if not own and hit.values.get("amount") and "tech" not in ref.tags(hit):
        own = ["kinetic"]
    return kind in (stated or own)


def _weapon(scope: Scope) -> Weapon | None:
    """In a trigger, an attack that uses no weapon still has figures of its own."""
    ref, act = scope.ref, scope.act
    if scope.weapon or not (act and (rule := ref.rules.action(ref.find(act.who), act.action))):
        return in_hand(scope)
    return gear.figures_of(ref, ref.find(act.who), rule) if rule.spec.attack else None


@function("lancer_type")
def _type(scope: Scope, *types: str) -> bool:
    ref, act, weapon = scope.ref, scope.act, in_hand(scope)
    rule = act and ref.rules.action(ref.find(act.who), act.action)
    if weapon is None or (rule and not rule.spec.weapons):
        return False
    return weapon["type"] in types or any(tag.lower() in types for tag in weapon["tags"])


@function("lancer_is_area")
def _is_area(scope: Scope) -> bool:
    weapon = _weapon(scope)
    return weapon is not None and gear.is_area(weapon)


def _kind(scope: Scope) -> str:
    ref, act, weapon = scope.ref, scope.act, _weapon(scope)
    rule = act and ref.rules.action(ref.find(act.who), act.action)
    if weapon is None or (rule and rule.spec.attack not in ("weapon", "shove")):
        return ""
    return "melee" if weapon["type"] == "melee" else "ranged"


@function("lancer_ranged")
def _ranged(scope: Scope) -> bool:
    return _kind(scope) == "ranged"


@function("lancer_melee")
def _melee(scope: Scope) -> bool:
    return _kind(scope) == "melee"


@function("lancer_targeted")
def _targeted(scope: Scope, who: Combatant | None) -> bool:
    acts = (act for act in (scope.act, scope.trigger) if act and firing.TARGETED in act.values)
    act = next(acts, scope.act)
    return bool(who and act and who.id in act.values.get(firing.TARGETED, act.targets))


@function("lancer_targets")
def _targets(scope: Scope) -> int:
    return len(scope.act.values.get(firing.TARGETED, scope.act.targets)) if scope.act else 0


@function("lancer_invisible")
def _invisible(scope: Scope) -> bool:
    """Whether the target of the attack under way counts as Invisible to its attacker."""
    ref = scope.ref
    for act in (scope.act, scope.trigger):
        if act and act.id and firing.TARGETED in act.values and (target := ref.find(act.target)):
            weapon = gear.weapon_for(ref, act, act.weapon or "".join(act.weapons[:1]))
            return ref.find(act.who) is not None and odds.aim_at(ref, act, weapon, target).invisible
    return False


@function("lancer_struck")
def _struck(scope: Scope, who: Combatant | None) -> bool:
    firsts = (firing.first_of(scope.ref, act) for act in (scope.act, scope.trigger) if act)
    return who is not None and any(who.id in act.values.get(firing.STRUCK, ()) for act in firsts)


@function("lancer_braced")
def _braced(scope: Scope) -> bool:
    return bool(scope.me and scope.act and scope.act.values.get("braced") == scope.me.id)


@function("lancer_took", about_someone=True)
def _took(scope: Scope, who: Combatant | None, kind: str) -> float:
    return who.tally.get(f"took {kind}", 0) if who else 0


@function("lancer_made", about_someone=True)
def _made(scope: Scope, who: Combatant | None, what: str) -> float:
    return firing.counted(scope.ref, who, what) if who else 0


@function("lancer_fired", about_someone=True)
def _fired(scope: Scope, who: Combatant | None, name: str) -> float:
    weapon = who and who.weapon(name)
    name = gear.identity(typed(weapon)) if weapon else name
    return firing.counted(scope.ref, who, f"fired {name}") if who else 0


@function("lancer_empty")
def _empty(scope: Scope) -> int:
    weapons = carried(scope.me) if scope.me else []
    return len({gear.identity(one) for one in weapons if not one["loaded"]})


@step("lancer.provoke", Called)
def _provoke(ref: Referee, at: Step, data: Called) -> None:
    ref.push(*(listed := steps.event(ref, "provoked", at.who, data["me"], needs=at.who)))
    for one in listed:
        if told := steps.window.read(one):
            told["of"] = data["note"]


@function("lancer_provoked")
def _provoked(scope: Scope) -> str:
    """The `note` of the call that an Overwatch answers."""
    ref = scope.ref
    if scope.act and scope.act.window == "provoked":
        for one in (ref.running, *reversed(ref.fight.stack), ref.window):
            if (told := steps.window.read(one)) and told["event"] == "provoked":
                return told.get("of", "")
    return ""
