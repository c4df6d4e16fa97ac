"""Physical attacks: which limbs they need, their target numbers and their damage."""

from fractions import Fraction

from ...engine.actions import parts
from ...engine.base import dice
from ...engine.combat import attacks, rolls
from ...engine.effects import lasting, modifiers, pools
from ...engine.formulas.calls import function
from ...engine.runtime import registry
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant, Step
from ...engine.state.questions import Odds
from . import (
    amounts,
    body,
    checks,
    damage,
    facing,
    ground,
    gunnery,
    hindsight,
    hooks,
    infantry,
    limbs,
    payloads,
    stated,
    timing,
    troopers,
    weapons,
)
from .checks import Number
from .common import (
    NO_CHANCE,
    action,
    blows,
    dice_off,
    mark,
    me,
    tenths,
)
from .payloads import Casualties, Strike

_SORTS = {"standing": "a standing 'Mech", "prone": "a prone 'Mech", "vehicle": "a vehicle"}


def _limb_fault(ref: Referee, who: Combatant, action_id: str, limb: str, declared: bool) -> str:
    name = body.label(who, limb)
    if body.gone(who, limb):
        return f"{name} is lost"
    if action_id != "push" and body.lost(who, "Shoulder", limb):
        return f"{name} shoulder is hit"
    if action_id == "club" and not body.has_part(who, "Hand", limb):
        return "needs both hands"
    # Once the blow is declared, fire that is declared after it gives way instead.
    fires = gunnery.has_fired if declared else gunnery.firing
    if any(w["location"] == limb and fires(ref, who, w) for w in weapons.carried(who)):
        return f"{name} fires this round"
    return ""


def out_of_reach(ref: Referee, who: Combatant, act: Act, used: list[str]) -> str:
    """On a map: why the blow cannot land from where the unit is, or will be."""
    target = ref.find(act.target)
    if not ground.on_map(ref, who, target):
        return ""
    if fact_of(ref, who, target, "range", act) > 1:
        return "not adjacent"
    if act.action in ("push", "charge"):
        return "not straight ahead" if facing.bearing(ref, who, target, act) else ""
    return (
        ""
        if all(facing.bears(ref, who, target, act, limb, False) for limb in used)
        else "out of arc"
    )


def wrong_target(ref: Referee, who: Combatant, action_id: str, target: Combatant | None) -> str:
    """Why this kind of blow cannot land on such a target, on level ground."""
    blow = blows(ref).get(action_id)
    if target is None or blow is None:
        return ""
    if lasting.find(target, "aboard"):
        return "its target is aboard a carrier"
    reaches = blow.get("reaches")
    reaches = blow.get("vehicle_reaches", reaches) if who.kind == "vehicle" else reaches
    posture = "prone" if lasting.find(target, "prone") else "standing"
    sort = posture if body.is_mech(target) else target.kind
    return "" if reaches is None or sort in reaches else f"not at {_SORTS.get(sort, sort)}"


@function("blow_fault")
def _blow_fault(scope: Scope) -> str:
    ref, who, act = scope.ref, me(scope), action(scope)
    if act.action == "kick":
        if body.legs_lost(who) or body.parts_hit(who, "Hip"):
            return "a hip or leg is lost"
    elif who.stats["quad"] and "move" not in ref.tags(act):
        return "a quad has no arms"
    if act.action in limbs.HELD and not limbs.hatchet_place(who, act.action):
        return f"no {act.action.replace('-', ' ')}"
    if why := wrong_target(ref, who, act.action, scope.target):
        return why
    if act.values.get("range", 1) > 1:
        return "not adjacent"
    used, declared = limbs.used_in(who, act), timing.is_declared(ref, who, act)
    # A route that the rules refuse gives its own reason.
    unplaced = bool(act.route and act.route.trouble) or timing.place_open(scope)
    if not unplaced and (why := out_of_reach(ref, who, act, used)):
        return why
    faults = (_limb_fault(ref, who, act.action, limb, declared) for limb in used)
    return next(filter(None, faults), "")


@function("limb_lacks")
def _limb_lacks(scope: Scope, which: str) -> int:
    act = action(scope)
    return limbs.lacks(me(scope), act.action, limbs.on_side(act.action, act.values["limb"]), which)


@function("best_limb")
def best_limb(scope: Scope) -> str:
    ref, who, act = scope.ref, me(scope), action(scope)
    id = act.action
    used = [part.values["limb"] for part in timing.declared(ref, who, id)]

    def drawbacks(side: str) -> tuple[bool, bool, int, int]:
        limb = limbs.on_side(id, side)
        fault = bool(_limb_fault(ref, who, id, limb, False) or out_of_reach(ref, who, act, [limb]))
        return (
            side in used,
            fault,
            limbs.lacks(who, id, limb, "joint"),
            limbs.lacks(who, id, limb, "end"),
        )

    return min(("right", "left"), key=drawbacks)


@function("strikes_twice")
def _strikes_twice(scope: Scope) -> bool:
    return len(timing.with_planned(scope.ref, me(scope), action(scope), "physical")) > 1


@function("blow_modifier")
def _blow_modifier(scope: Scope) -> int:
    return int(blows(scope.ref)[action(scope).action]["modifier"])


def to_hit(scope: Scope) -> Number:
    return Number("Piloting", me(scope).stats["piloting"], modifiers.applying(scope, "physical"))


@registry.odds("mwii.blow")
def _odds(ref: Referee, act: Act) -> list[Odds]:
    scope, target = Scope.of(ref, act), ref.who(act.target)
    number, dealt = to_hit(scope), amounts.force(scope)
    label = ref.label(act) + (f" for {dealt.amount}" if dealt.amount else "")
    chance = dice.chance("2d6", number.needs) if number.needs < NO_CHANCE else Fraction(0)
    mean = amounts.mean_of_blow(scope, target, dealt.amount)
    notes = number.sums + [f"{rolls.in_words(one)} damage" for one in dealt.applied]
    doubts = modifiers.doubts(scope, "physical", "physical-damage") + mean.doubts
    doubts += amounts.beyond(target)
    staggers = any(do.call == "mwii.stagger" for do in ref.rule(act).spec.on_hit)
    if staggers and body.is_mech(target) and not lasting.find(target, "prone"):
        doubts.append("the harm leaves out any fall")
    harm = float(chance) * mean.harm
    return [Odds(label, f"{number.needs}+ on 2d6", chance, notes, target.id, harm, doubts)]


@step("mwii.call-blow")
def _call_blow(ref: Referee, at: Step) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    target = ref.find(act.target)
    if "move" in ref.tags(act) and not act.forced and (why := out_of_reach(ref, who, act, [])):
        ref.log(f"{who.name}'s {ref.label(act)} goes no further: {why}.")
        ref.cancel(act)
        return
    for limb in limbs.used_in(who, act):
        mark(ref, who, f"struck:{limb}")
    hindsight.note_blow(ref, who, act)
    if target and not ground.on_map(ref, who, target):
        parts.remember(ref, who.id, act.target, "range", 1)
    if "move" in ref.tags(act):
        pools.record(ref, who, "turn", "move-over")
    if dice_off(ref, who):
        scope = Scope.of(ref, act)
        number, dealt = to_hit(scope), amounts.force(scope)
        sums = ", ".join(number.sums)
        ref.log(f"{ref.label(act)}: roll {number.needs}+ on 2d6 ({sums}).", "roll")
        if dealt.amount and target and body.is_platoon(target):
            told = infantry.kills(ref, who, target, act, troopers.BLOW, dealt.amount)
            ref.log(f"A hit {told}.", "roll")
        elif dealt.amount:
            how = " in 5s" if "move" in ref.tags(act) else ""
            chart = blows(ref)[act.action]["table"]
            chart = facing.aim_point(ref, who, target, act)["table"] if target else chart
            harm = f"{dealt.amount} damage{dealt.working}{how}"
            ref.log(f"A hit does {harm}, on the {chart} table.", "roll")


@step("mwii.blow")
def _blow(ref: Referee, at: Step) -> None:
    who, act = ref.who(at.who), ref.act_of(at)
    target = ref.find(act.target)
    # Either may have fallen since it was announced.
    why = "Prone" if lasting.find(who, "prone") else wrong_target(ref, who, act.action, target)
    if why and not act.forced:
        ref.log(f"{who.name}'s {ref.label(act)} goes no further: {why}.")
        ref.cancel(act)
        return
    scope = Scope.of(ref, act)
    number = to_hit(scope)
    if dice_off(ref, who) or not act.targets:
        stated.ask_outcomes(ref, who, act)
        hooks.pay(ref, number.applied)
        return
    if target is None or not ref.present(target):
        ref.log(f"{ref.label(act)} goes no further: its target has left the fight.")
        return
    needs, label = number.needs, ref.label(act)
    why = f"{label} at {target.name}"
    rolled = checks.throw(scope, ["physical"], why, needs) if needs < NO_CHANCE else None
    hit = rolled is not None and rolled.total >= needs
    if not ref.unattended:
        ref.log(f"{label} needs {number}.", "roll")
        ref.log(f"{label}: {rolled or 'no chance'}, {'hit' if hit else 'miss'}.", "roll")
    ref.push(_landing(scope, act, target) if hit else attacks.miss(act, target.id))
    hooks.pay(ref, number.applied)


def _landing(scope: Scope, act: Act, target: Combatant) -> Step:
    ref, dealt = scope.ref, amounts.force(scope)
    if dealt.applied:
        ref.log(f"{ref.label(act)} does {dealt.amount}{dealt.working}.", "roll")
    aim = facing.aim_point(ref, me(scope), target, act)
    hit: Strike = {**aim, "amount": dealt.amount, "what": ref.label(act)}
    size = amounts.lot_size(ref, target, "move" in ref.tags(act))
    landing = damage.strikes(target, hit, size, act.id)
    if body.is_platoon(target):
        lost: Casualties = {**hit, "way": troopers.BLOW, "dice": ""}
        landing = [payloads.casualties(target.id, act=act.id, data=lost)]
    landing += modifiers.use(ref, dealt.applied)
    return attacks.hit(act, target.id, landing, dealt.amount)


@step("mwii.recoil")
def _recoil(ref: Referee, at: Step) -> None:
    """A charge costs the attacker by the target's weight, and death from above by its own."""
    who, act = ref.who(at.who), ref.act_of(at)
    blow = blows(ref)[act.action]
    weighed = ref.find(act.target) if act.action == "charge" else who
    if weighed is None:
        return
    amount, chart = tenths(weighed.stats["tonnage"], blow["recoil_tenths"]), blow["recoil_table"]
    if dice_off(ref, who) and body.is_located(who):
        ref.log(f"{who.name} takes {amount} in 5s on the {chart} table: roll and note it.", "roll")
    else:
        ref.push(*damage.mishap(ref, who, amount, "Impact", damage.onto("front", chart)))
