"""The end of a round: heat, what it sets off, and pilots waking."""

from ...engine.base.text import signed
from ...engine.effects import lasting
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import ammo, body, criticals, ground, pilot, piloting
from .common import check, figure, this_round


def _per_sink(who: Combatant) -> int:
    return 2 if who.stats["double_sinks"] else 1


def cooling(who: Combatant) -> int:
    working: int = who.stats["sinks"] - body.count_sinks(body.lost_slots(who))
    return max(0, working) * _per_sink(who)


def _water_cooling(ref: Referee, who: Combatant) -> int:
    if ground.footing(ref, who) != "water":
        return 0
    wet = (*body.TORSOS, *body.legs(who))
    slots = [(place, item) for place, items in who.stats["slots"].items() for item in items]
    under = body.count_sinks([slot for slot in slots if slot[0] in wet])
    under -= body.count_sinks([slot for slot in body.lost_slots(who) if slot[0] in wet])
    built_in = who.stats["sinks"] - body.count_sinks(slots)
    engine = figure(ref, "water_engine_cooling") if built_in >= 2 else 0
    return min(figure(ref, "water_cooling"), under * _per_sink(who) + engine)


def changes(ref: Referee, who: Combatant) -> dict[str, int]:
    """What the end of this round will add and take away, as things stand."""
    running = not lasting.find(who, "shutdown")
    found = {
        "moving": this_round(ref, who, "heat:moving"),
        "weapons": this_round(ref, who, "heat:weapons"),
        "engine": running * body.lost(who, "Engine") * figure(ref, "engine_heat"),
        "sinks": -cooling(who),
        "water": -_water_cooling(ref, who),
    }
    return {source: amount for source, amount in found.items() if amount}


@step("mwii.cool")
def _cool(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    before, listed = who.stats["heat"], changes(ref, who)
    now = who.stats["heat"] = max(0, before + sum(listed.values()))
    if before or now:
        sums = ", ".join(f"{source} {signed(amount)}" for source, amount in listed.items())
        ref.log(f"{who.name}, heat {before} to {now}: {sums or 'no change'}.", "harm")
    due = {
        _shutdown: ref.rules.lookup("heat_shutdown", now) or lasting.find(who, "shutdown"),
        _overheat_ammo: ref.rules.lookup("heat_ammo", now),
        _swelter: ref.rules.lookup("heat_wounds", now),
        pilot.wake: lasting.find(who, "unconscious"),
    }
    ref.push(*(kind(who.id) for kind, needed in due.items() if needed))


@step("mwii.shutdown")
def _shutdown(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    needs = ref.rules.lookup("heat_shutdown", who.stats["heat"])
    stagger = figure(ref, "shutdown_roll")
    failure = f"shut down and roll Piloting at {signed(stagger)}"
    if lasting.find(who, "shutdown"):
        if not needs or check(ref, who, "restarting", needs, "stay shut down"):
            lasting.clear(ref, who, "shutdown")
    elif needs and check(ref, who, "avoiding shutdown", needs, failure) is False:
        lasting.apply(ref, who, "shutdown")
        piloting.call_for(ref, who, "shutdown", stagger)


@step("mwii.overheat-ammo")
def _overheat_ammo(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    needs, name = ref.rules.lookup("heat_ammo", who.stats["heat"]), ammo.worst_bin(ref, who)
    if needs and name and check(ref, who, "hot ammo", needs, f"{name} explodes") is False:
        criticals.explode(ref, who, name)


@step("mwii.swelter")
def _swelter(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if body.lost(who, "Life Support"):
        hits = ref.rules.lookup("heat_wounds", who.stats["heat"])
        ref.push(pilot.wound(who, hits, "no life support"))
