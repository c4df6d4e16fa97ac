"""Taking damage back during a fight, and repairs between fights."""

from ...engine.base.errors import Mistake
from ...engine.effects import lasting
from ...engine.runtime import steps
from ...engine.runtime.payloads import Harm
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import ammo, body, hull, pilot, stated, troopers, vehicles, weapons
from .stated import Words


@step("mwii.heal", Harm)
def _heal(ref: Referee, at: Step, data: Harm) -> None:
    who, said = ref.who(at.who), stated.read(data)
    before = _hurts(who)
    if said.ammo:
        _reload(ref, who)
    elif body.is_vehicle(who):
        if data["types"] or said.amount is not None:
            vehicles.words.heal(ref, who, data)
        else:
            _refit(ref, who)
    elif not body.is_mech(who):
        _reinforce(ref, who, said.amount)
    elif said.counts in ("heat", "pilot"):
        id = "heat" if said.counts == "heat" else "pilot_hits"
        before = who.stats[id]
        now = who.stats[id] = 0 if said.amount is None else max(0, before - said.amount)
        ref.log(f"{who.name}: {ref.rules.stat_name(id).lower()} {before} to {now}.", "harm")
    elif said.counts == "fall":
        lasting.clear(ref, who, "prone")
    elif said.counts or said.parts:
        _mend_slots(ref, who, said)
    elif said.amount is None and not said.location:
        _refit(ref, who)
    else:
        _patch(ref, who, said)
    if _hurts(who) < before:
        ref.push(*steps.event(ref, "healed", who.id, needs=who.id))


def _hurts(who: Combatant) -> int:
    harms = len(who.stats["damaged"]) + len(hull.crits(who)) + who.stats.get("cruise_lost", 0)
    return int(harms + who.stats["pilot_hits"] - body.points_left(who))


def _reinforce(ref: Referee, who: Combatant, amount: int | None) -> None:
    before, most = who.stats["hp"], who.max["hp"]
    now = who.stats["hp"] = most if amount is None else min(most, before + amount)
    troopers.count_arms(ref, who)
    what = "troopers" if body.is_platoon(who) else "strength"
    ref.log(f"{who.name}: {what} {before} to {now}.", "harm")


def _reload(ref: Referee, who: Combatant) -> None:
    wrecked = [item for _, item in body.lost_slots(who)]
    for name, shots in who.stats["ammo_full"].items():
        if name not in wrecked and not body.gone(who, ammo.parts_of(name)[1]):
            who.stats["ammo"][name] = shots
    for weapon in weapons.carried(who):
        if weapon.get("spent"):
            weapon["spent"] = False
            ref.log(f"{who.name}'s {weapon['name']} is reloaded.", "harm")
    if who.stats["ammo"]:
        ref.log(f"{who.name} is reloaded.", "harm")


def _mend_slots(ref: Referee, who: Combatant, said: Words) -> None:
    damaged = who.stats["damaged"]
    wanted = [stated.slots_holding(who, part, said.location) for part in said.parts]
    for slots in wanted or [[(said.location, said.amount or 0)]]:
        hit = [(place, number) for place, number in slots if f"{place} {number}" in damaged]
        if not hit:
            raise Mistake(f"{who.name} has no such damaged slot; see its record sheet")
        place, number = hit[0]
        damaged.remove(f"{place} {number}")
        item = who.stats["slots"][place][number - 1]
        if weapon := weapons.named(who, item):
            weapon["destroyed"] = bool(body.lost(who, item))
        ref.log(f"{who.name}'s {body.label(who, place)} slot {number} is mended: {item}.", "harm")


def _patch(ref: Referee, who: Combatant, said: Words) -> None:
    """Structure first, then armor. With no location, from the centre outward."""
    places = [said.location] if said.location else body.LOCATIONS
    faces = [face for face in body.FACES if face[:2] in places]
    if said.location and said.amount is not None:
        faces = faces[-1:] if said.rear else faces[:1]
    left = body.points_full(who) if said.amount is None else said.amount
    start = left
    for layer, key in [*(("structure", p) for p in places), *(("armor", f) for f in faces)]:
        before = who.stats[layer][key]
        if gain := min(left, who.stats[f"{layer}_full"][key] - before):
            who.stats[layer][key] += gain
            left -= gain
            where = body.label(who, key[:2]) + key[2:].replace("_", " ")
            ref.log(f"{who.name}'s {where}: {layer} {before} to {before + gain}.", "harm")
    if left == start:
        ref.log(f"{who.name} has nothing to repair there.", "harm")


def _refit(ref: Referee, who: Combatant) -> None:
    for id in ("armor", "structure"):
        who.stats[id] = dict(who.stats[f"{id}_full"])
    who.stats.update(damaged=[], hp=who.max["hp"])
    for weapon in weapons.carried(who):
        weapon["destroyed"] = False
    _unjam(who)
    troopers.count_arms(ref, who)
    if body.is_vehicle(who):
        vehicles.words.refit(ref, who)
    ref.log(f"{who.name} is fully repaired.", "harm")


def _unjam(who: Combatant) -> None:
    for weapon in weapons.carried(who):
        if weapon.get("jammed"):
            weapon["jammed"] = False


def _stand_down(ref: Referee, who: Combatant) -> None:
    if body.is_vehicle(who):
        vehicles.words.stand_down(ref, who)
    _unjam(who)
    _reload(ref, who)
    who.stats["heat"] = 0
    for condition in ("shutdown", "prone", "narc-pod", "inarc-pod"):
        lasting.clear(ref, who, condition)


@step("mwii.rearm")
def _rearm(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    for face, points in who.stats["armor_full"].items():
        if not body.gone(who, face[:2]):
            who.stats["armor"][face] = points
    _stand_down(ref, who)


@step("mwii.repair")
def _repair(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    _refit(ref, who)
    _stand_down(ref, who)
    if who.stats["pilot_hits"] >= pilot.FATAL:
        who.stats["pilot_hits"] = 0
        lasting.clear(ref, who, "unconscious")
        ref.log(f"{who.name} has a new pilot.", "harm")
