"""The end of a round: heat, what it sets off, and pilots waking."""

from ...engine.base.text import signed
from ...engine.effects import lasting, modifiers
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from . import ammo, body, criticals, ground, hooks, pilot, piloting, weapons
from .checks import check
from .common import figure, me, this_round
from .hooks import Sum
from .weapons import Weapon


def _per_sink(who: Combatant) -> int:
    return 2 if who.stats["double_sinks"] else 1


def of_shot(scope: Scope, weapon: Weapon) -> Sum:
    if not hooks.heard(scope.ref, "weapon-heat"):
        return Sum(weapon["heat"], [])
    return hooks.adjust(weapons.holding(scope, weapon), "weapon-heat", weapon["heat"])


def cooling(ref: Referee, who: Combatant) -> Sum:
    lost = body.lost_slots(who)
    working: int = who.stats["sinks"] - (body.count_sinks(lost) if lost else 0)
    return hooks.adjust(Scope(ref, who), "cooling", max(0, working) * _per_sink(who))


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


@function("gait")
def _gait(scope: Scope) -> str:
    """How it has moved this round, or plans to: 'still', 'walk', 'run', 'jump' and so on."""
    who, planned = me(scope), scope.act and scope.act.values.get("gait")
    moved = this_round(scope.ref, who, "heat:moving")
    return str(planned or ((who.stats["last_move"] or "walk") if moved else "still"))


def changes(ref: Referee, who: Combatant, moving: int = 0, gait: str = "") -> dict[str, Sum]:
    """What the end of this round will add and take away, with so much more heat from `moving`."""
    scope, running = Scope(ref, who), not lasting.find(who, "shutdown")
    moved = this_round(ref, who, "heat:moving")
    afoot = Scope(ref, who, None, Act("", who.id, values={"gait": gait})) if gait else scope
    engine = running * body.lost(who, "Engine") * figure(ref, "engine_heat")
    shed, other = cooling(ref, who), hooks.at(scope, "heat")
    return {
        "moving": hooks.adjust(afoot, "move-heat", moved + moving),
        "weapons": Sum(this_round(ref, who, "heat:weapons"), []),
        "outside": Sum(this_round(ref, who, "heat:outside"), []),
        "engine": hooks.adjust(scope, "engine-heat", engine),
        "other": Sum(int(modifiers.total(other)) if other else 0, other),
        "sinks": Sum(-shed.amount, shed.applied),
        "water": Sum(-_water_cooling(ref, who), []),
    }


def coming(ref: Referee, who: Combatant, moving: int = 0, gait: str = "") -> int:
    """Its heat at the end of this round, as things stand. Below 0 it has cooling to spare."""
    listed = changes(ref, who, moving, gait).values()
    return int(who.stats["heat"] + sum(one.amount for one in listed))


@step("mwii.cool")
def _cool(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    listed = {id: one for id, one in changes(ref, who).items() if one.amount or one.applied}
    before = who.stats["heat"]
    now = who.stats["heat"] = max(0, before + sum(one.amount for one in listed.values()))
    if (before or now) and not ref.unattended:
        sums = ", ".join(f"{id} {signed(one.amount)}{one.working}" for id, one in listed.items())
        ref.log(f"{who.name}, heat {before} to {now}: {sums or 'no change'}.", "harm")
    hooks.pay(ref, [used for one in listed.values() for used in one.applied])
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
        if not needs or check(ref, who, "shutdown", "restarting", needs, "stay shut down"):
            lasting.clear(ref, who, "shutdown")
    elif needs and check(ref, who, "shutdown", "avoiding shutdown", needs, failure) is False:
        lasting.apply(ref, who, "shutdown")
        piloting.call_for(ref, who, "shutdown", stagger)


@step("mwii.overheat-ammo")
def _overheat_ammo(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    needs, name = ref.rules.lookup("heat_ammo", who.stats["heat"]), ammo.worst_bin(ref, who)
    if (
        needs
        and name
        and check(ref, who, "hot-ammo", "hot ammo", needs, f"{name} explodes") is False
    ):
        criticals.explode(ref, who, name)


@step("mwii.swelter")
def _swelter(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    if body.lost(who, "Life Support"):
        hits = ref.rules.lookup("heat_wounds", who.stats["heat"])
        ref.push(pilot.wound(who, hits, "no life support"))
