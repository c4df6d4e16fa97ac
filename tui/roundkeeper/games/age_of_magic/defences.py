"""What the target of an attack does about it, and the roll that this gives."""

from ...engine.actions import parts
from ...engine.effects import lasting
from ...engine.formulas.calls import function
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant, Step
from . import arms, footwork, rolls
from .rolls import Roll
from .shapes import marks, toggles

COUNTER = "counter"


@step("age-of-magic.defend", Called)
def _defend(ref: Referee, at: Step, data: Called) -> None:
    """The reaction is over before anyone rolls, so the attack keeps what was chosen."""
    act, who = ref.act_of(at), ref.who(at.who)
    attack = ref.act(act.trigger)
    if attack is None or attack.target != who.id:
        return
    marks(attack)["defence"] = COUNTER if act.window == COUNTER else act.action
    marks(attack)["guard"] = act.weapons[:]
    marks(attack)["defence_dice"] = marks(act).get("dice", who.stats["dice_count"])
    if chosen := toggles(act):
        marks(attack)["defence_toggles"] = chosen
    attacker = ref.find(attack.who)
    moved = act.route and len(act.route.path) > 1
    if attacker and not moved and fact_of(ref, attacker, who, "facing", None) == "flank":
        footwork.face(ref, who, attacker)
        if fact_of(ref, attacker, who, "facing", None) == "flank":
            parts.remember(ref, attack.who, who.id, "facing", "front")
        ref.log(f"{who.name} pivots to face {ref.name(attack.who)}.", "act")


def declared(ref: Referee, attack: Act, target: Combatant) -> Act | None:
    """The defence made against `attack`, as an act again."""
    noted = marks(attack)
    if ref.rules.action(target, noted.get("defence", "")) is None:
        return None
    dice = noted.get("defence_dice", target.stats["dice_count"])
    values = {**noted.get("defence_toggles", {}), "dice": dice}
    return Act(noted["defence"], target.id, weapons=noted.get("guard", []), values=values)


def roll(ref: Referee, who: Combatant, defence: Act | None, attack: Act | None = None) -> Roll:
    """Its modifiers see the attacker as `target`, and the attack as `trigger`."""
    scope = Scope.of(ref, defence) if defence else Scope(ref, who)
    scope.target, scope.trigger = ref.find(attack.who) if attack else None, attack
    if defence is None:
        kinds = () if lasting.has(ref, who, "aiming") else ("unguarded", "defence")
        return rolls.build(scope, *kinds)
    rule = ref.rule(defence)
    basis = "guard" if rule.spec.weapons else "dodge"
    found = rolls.build(scope, basis, "defence", rule.id, count=marks(defence).get("dice"))
    return found.plus(rule.name, rule.spec.data.get("bonus", 0))


@step("age-of-magic.face", Called)
def _face(ref: Referee, at: Step, data: Called) -> None:
    """After a Turn, who stands behind is no longer known."""
    for pair, facts in ref.fight.pairs.items():
        if pair.endswith(f">{at.who}"):
            facts.pop("facing", None)


@function("attacked_from")
def _attacked_from(scope: Scope) -> str:
    attack = arms.incoming(scope)
    if attack is None:
        return ""
    return str(fact_of(scope.ref, scope.ref.find(attack.who), scope.me, "facing", attack))


@step("age-of-magic.seize-opening", Called)
def _seize_opening(ref: Referee, at: Step, data: Called) -> None:
    if movement := ref.act(ref.act_of(at).trigger):
        marks(movement).setdefault("struck_by", []).append(at.who)


@function("already_struck")
def _already_struck(scope: Scope) -> bool:
    """One movement opens several windows, but gives each foe one attack."""
    struck_by = marks(scope.trigger).get("struck_by", ()) if scope.trigger else ()
    return scope.me is not None and scope.me.id in struck_by
