"""A mech's reactor in a fight: Overcharge's cost, burn, Stabilize and meltdown."""

from ...engine.effects import lasting, modifiers
from ...engine.formulas.calls import function
from ...engine.runtime import steps
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope, fact_of
from ...engine.schema.ruleset import Instruction
from ...engine.state.fight import Combatant, Effect, Step
from ...engine.state.questions import Option
from . import breakdown, checks, damage_dice, gear, grapple, placing, systems
from .weapons import carried


def overcharge_cost(ref: Referee, who: Combatant) -> str:
    taken, track = who.stats["overcharges"], who.stats["overcharge_track"]
    return str(
        track[min(taken, len(track) - 1)] if track else ref.rules.lookup("overcharge", taken)
    )


@function("lancer_overcharge")
def _overcharge(scope: Scope) -> str:
    return overcharge_cost(scope.ref, scope.me) if scope.me else ""


@step("lancer.burn")
def _burn(ref: Referee, at: Step) -> None:
    burn = ref.who(at.who).stats["burn"]
    out = steps.healing(ref, at.who, None, ["burn"])
    # The amount is read when it lands, since the GM may change it while the check is open.
    burns = steps.instructions([Instruction(damage="{burn}", type="burn direct")], "burn", at.who)
    if burn:
        ref.push(checks.check(at.who, "engineering", [out], burns, f"for {burn} burn"))


def _clearable(who: Combatant, condition: str) -> list[Effect]:
    return [e for e in who.effects if e.name == condition and e.source != who.id]


@function("lancer_stabilize_trouble")
def _stabilize_trouble(scope: Scope) -> str:
    who, act = scope.me, scope.act
    if who is None or act is None:
        return ""
    first, then = act.values["first"], act.values["then"]
    patient = scope.ref.find(act.values["ally"]) or who
    if who.kind == "npc" and (first, then) != ("cool", "reload"):
        return "an NPC only cools and reloads"
    if first == "repair" and not who.stats["repairs"]:
        return "no Repairs left"
    if then in ("reload", "burn"):
        return "" if patient is who else "an ally can only lose a condition"
    if patient.side != who.side:
        return f"{patient.name} is no ally"
    if (
        placing.mapped(scope.ref, who, patient)
        and fact_of(scope.ref, who, patient, "range", None) > 1
    ):
        return f"{patient.name} is not adjacent"
    if not _clearable(patient, then):
        return f"no {scope.ref.rules.condition_name(then)} that it can clear"
    return ""


def cool(ref: Referee, who: Combatant) -> None:
    if who.stats["heat"]:
        ref.push(*steps.event(ref, "cooled", who.id, needs=who.id))
    who.stats["heat"] = 0
    ref.log(f"{who.name} cools to Heat 0.", "harm")


def _empty(who: Combatant) -> list[str]:
    return list(dict.fromkeys(gear.identity(one) for one in carried(who) if not one["loaded"]))


def _load(ref: Referee, who: Combatant, names: list[str]) -> None:
    for weapon in carried(who):
        weapon["loaded"] |= gear.identity(weapon) in names
    if names:
        ref.log(f"{who.name} reloads {' and '.join(names)}.", "effect")
        ref.push(*steps.event(ref, "reloaded", who.id, needs=who.id))


@step("lancer.reload", Called)
def _reload(ref: Referee, at: Step, data: Called) -> None:
    """The weapon that `note` names; with a `value`, one that its owner picks; or else all."""
    who = ref.who(at.who)
    names = _empty(who)
    if data["note"]:
        meant = [one for one in carried(who) if data["note"] in (one["name"], one["profile_of"])]
        names = [name for name in names if name in map(gear.identity, meant)]
    elif data["value"] and names:
        options = [Option(name, name) for name in names]
        names = [systems.pick(ref, who, f"What does {who.name} reload?", options).id]
    _load(ref, who, names)


@step("lancer.stabilize")
def _stabilize(ref: Referee, at: Step) -> None:
    who, values = ref.who(at.who), ref.act_of(at).values
    stats, then = who.stats, values["then"]
    if values["first"] == "cool":
        cool(ref, who)
        lasting.clear(ref, who, "exposed")
    else:
        if stats["hp"] < who.max["hp"]:
            ref.push(*steps.event(ref, "healed", who.id, needs=who.id))
        stats["hp"], stats["repairs"] = who.max["hp"], max(0, stats["repairs"] - 1)
        ref.log(f"{who.name} repairs to HP {stats['hp']}; Repairs: {stats['repairs']}.", "harm")
    if then == "reload":
        _load(ref, who, _empty(who))
    elif then == "burn":
        stats["burn"] = 0
        ref.log(f"{who.name}'s burn is out.", "harm")
    elif patient := ref.find(values["ally"] or who.id):
        for effect in _clearable(patient, then):
            patient.effects.remove(effect)
            ref.log(f"{patient.name}: {lasting.label(ref, effect)} ends.", "effect")


@step("lancer.meltdown")
def _meltdown(ref: Referee, at: Step) -> None:
    """The blast is rolled against those known to be in it; for the rest the GM calls saves."""
    who = ref.who(at.who)
    blast = gear.stand_in(ref, "Meltdown", ref.rules.file.tables["meltdown"])
    caught: dict[str, list[Step]] = {
        other.id: []
        for other in ref.fighting()
        if other.id in grapple.partners(who)
        or (
            0 < fact_of(ref, who, other, "range", None) <= blast["burst"]
            and placing.sees(ref, who, other)
        )
    }
    empty = any(lasting.find(who, id) for id in ("on-foot", "unmanned"))
    aboard = "" if empty else ", with anyone aboard"
    if aboard and modifiers.applying(Scope(ref, who), "sealed-cockpit"):
        aboard = ", and its pilot is unharmed"
    ref.log(f"{who.name}'s reactor melts down{aboard}.", "result")
    lasting.apply(ref, who, "annihilated")
    own = modifiers.total(modifiers.applying(Scope(ref, who), "own-blast")) > 0
    following = breakdown.destroy(ref, who)
    ref.push(*([] if own else damage_dice.blast(ref, who, blast, caught)), *following)
