"""Damage as the GM states it: a number and words such as 'lt rear', 'heat' or 'deadly'."""

import math
from typing import NamedTuple

from ...engine.base.errors import Mistake
from ...engine.base.text import slug
from ...engine.combat import attacks, casualties
from ...engine.runtime.payloads import Harm
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Act, Combatant, Step
from . import (
    ammo,
    amounts,
    body,
    criticals,
    damage,
    facing,
    gunnery,
    hooks,
    hull,
    pilot,
    piloting,
    vehicles,
    weapons,
)
from .common import blows
from .payloads import InLocation, Located, Strike

_PLACES = {name: location for location, name in body.QUAD_NAMES.items()} | {
    location: location for location in body.LOCATIONS
}
# With one of these the number is not damage.
_COUNTS = ("heat", "pilot", "fall", "slot")
_OTHERS = ("rear", "internal", "deadly", "ammo")


class Words(NamedTuple):
    amount: int | None
    location: str
    counts: str
    parts: list[str]
    rear: bool
    internal: bool
    deadly: bool
    ammo: bool


class _Part(InLocation):
    part: str


def ask_outcomes(ref: Referee, who: Combatant, act: Act) -> None:
    """The table rolls this attack. Any twist is made by now, so the side that it hits is known."""
    for target in map(ref.find, dict.fromkeys(act.targets)):
        if target and body.is_vehicle(target):
            vehicles.words.tell_table(ref, target, facing.aim_point(ref, who, target, act))
        elif target and body.is_mech(target) and not attacks.harmless(ref, act):
            aim = facing.aim_point(ref, who, target, act)
            if aim["side"] != "front" or aim["rear"]:
                armor = ", against rear armor" if aim["rear"] else ""
                row = "front" if aim["side"] == "rear" else aim["side"]
                ref.log(f"Locate hits on {target.name} by the {row} column{armor}.", "roll")
    ref.push(*attacks.each_strike(ref, act))


def read(data: Harm) -> Words:
    words, amount = data["types"], data.get("amount")
    places = list(dict.fromkeys(_PLACES[word] for word in words if word in _PLACES))
    counts = [word for word in words if word in _COUNTS]
    if len(places) > 1:
        raise Mistake("give one location at a time, as in '7 ct'")
    if len(counts) > 1:
        raise Mistake(f"give {counts[0]} and {counts[1]} one at a time")
    if counts == ["slot"] and not (places and amount):
        raise Mistake("give the slot's number and location, as in '4 la slot'")
    return Words(
        None if amount is None else math.ceil(amount),
        places[0] if places else "",
        counts[0] if counts else "",
        [word for word in words if word not in (*_PLACES, *_COUNTS, *_OTHERS)],
        *(word in words for word in _OTHERS),
    )


def slots_holding(who: Combatant, part: str, location: str) -> list[tuple[str, int]]:
    """Every slot with this part in it, by location and number."""
    others = {slug(body.SINK): body.DOUBLE_SINK, slug(body.JET): body.IMPROVED_JET}
    names = (part, slug(others.get(part, part)))
    return [
        (place, number)
        for place, items in who.stats["slots"].items()
        for number, item in enumerate(items, 1)
        if location in ("", place) and slug(item).startswith(names) and not weapons.named(who, item)
    ]


def _attacker(ref: Referee, at: Step, by: str) -> str:
    """Damage noted on a unit that the active one has just attacked counts as that one's."""
    turn = ref.turn
    if by or turn is None:
        return by
    attacked = (p for p in turn.parts if p.status == "done" and "attack" in ref.tags(p))
    return turn.who if any(at.who in part.targets for part in attacked) else ""


def _pay_for_hit(scope: Scope, who: Combatant, act: Act, target: Combatant) -> None:
    """The table was told what changes the damage, and has counted it in."""
    if act.action in blows(scope.ref):
        hooks.pay(scope.ref, amounts.force(scope).applied)
    for name, id in gunnery.progress(act).get("called", ()):
        if id == target.id and (weapon := weapons.named(who, name)):
            hooks.pay(scope.ref, amounts.salvo(weapons.holding(scope, weapon), weapon).applied)


@step("mwii.damage", Harm)
def _damage(ref: Referee, at: Step, data: Harm) -> None:
    who, by = ref.who(at.who), _attacker(ref, at, data.get("by", ""))
    if ref.hooked and "weapon" in data and (act := ref.act(at.act)) and (dealer := ref.find(by)):
        _pay_for_hit(Scope(ref, dealer, who, act), dealer, act, who)
    if body.is_vehicle(who):
        vehicles.words.stated(ref, who, data, by, at.act)
        return
    said = read(data)
    if not body.is_mech(who):
        _damage_other(ref, who, said, by, at.act)
        return
    more = said.parts or at.act or said.rear or said.internal or said.deadly or said.ammo
    if said.amount is None and said.location and not more:
        raise Mistake(f"say how much damage, as in '7 {said.location}'")
    following = []
    if said.counts:
        following += _counted(ref, who, said, by)
    elif said.amount:
        following += _points(ref, who, said, by, at)
    for part in said.parts + ["ammo"] * said.ammo:
        _find_slot(ref, who, part, said.location)
        following.append(_stated_slot(who.id, data=_Part(location=said.location, by=by, part=part)))
    if said.deadly:
        following.append(pilot.deadly(who, "dead"))
    ref.push(*following)


def _damage_other(ref: Referee, who: Combatant, said: Words, by: str, act: int) -> None:
    if word := said.counts or next(iter(said.parts), ""):
        what = "has no locations" if word in hull.LOCATIONS else "is not a 'Mech"
        raise Mistake(f"{who.name} {what}, so '{word}' does not apply; give a number")
    if said.amount is not None:
        damage.weaken(ref, who, said.amount, {"by": by}, act)
    if said.deadly and not who.out:
        casualties.take_out(ref, who, "destroyed")


def _counted(ref: Referee, who: Combatant, said: Words, by: str) -> list[Step]:
    count = 1 if said.amount is None else said.amount
    if said.counts == "pilot":
        return [pilot.wound(who, count, "by the GM")]
    if said.counts == "fall":
        return [piloting.fall(who.id, data={"value": min(said.amount or 0, 100)})]
    if said.counts == "heat":
        who.stats["heat"] += count
        ref.log(f"{who.name} gains {count} heat: {who.stats['heat']}.", "harm")
    elif count in (open_slots := body.intact_slots(who, said.location)):
        criticals.hit_slot(ref, who, said.location, count, by)
    else:
        listed = ", ".join(map(str, open_slots)) or "none"
        raise Mistake(f"{said.location} slot {count} is empty or hit already; open slots: {listed}")
    return []


def _points(ref: Referee, who: Combatant, said: Words, by: str, at: Step) -> list[Step]:
    """An attack's own side, table and cover apply to its hit; the word `rear` overrules them."""
    amount, act, attacker = said.amount or 0, ref.act(at.act), ref.find(by)
    aim, inside = damage.onto("front", by=by), said.internal
    if act and attacker:
        aim = facing.aim_point(ref, attacker, who, act)
    if said.rear:
        aim |= {"side": "rear", "rear": True}
    if not said.location and not inside:
        whole: Strike = {**aim, "amount": amount, "what": "Damage"}
        return damage.strikes(who, whole, amounts.lot_of_stated(ref, attacker, who, act), at.act)
    location, rear = said.location or "ct", aim["rear"]
    if aim.get("cover"):
        amount = damage.past_cover(ref, who, location, amount)
    hit = Located(location=location, amount=amount, by=by, rear=rear, inside=inside)
    return [damage.land(who.id, act=at.act, data=hit)] if amount else []


def _open_slots(ref: Referee, who: Combatant, part: str, location: str) -> list[tuple[str, int]]:
    if part == "ammo":
        name = ammo.worst_bin(ref, who, location)
        place = ammo.parts_of(name)[1]
        return [(place, who.stats["slots"][place].index(name) + 1)] if name else []
    return [
        (place, number)
        for place, number in slots_holding(who, part, location)
        if not body.gone(who, place) and number in body.intact_slots(who, place)
    ]


def _find_slot(ref: Referee, who: Combatant, part: str, location: str) -> None:
    found = _open_slots(ref, who, part, location)
    if part in hull.LOCATIONS:
        raise Mistake(f"'{part}' is a vehicle's location; give a 'Mech's, as in '7 ct'")
    if not found:
        where = f" in its {body.label(who, location)}" if location else ""
        raise Mistake(f"{who.name} has no {part} left to hit{where}; see its record sheet")
    places = list(dict.fromkeys(place for place, _ in found))
    if len(places) > 1 and part not in ("engine", "heat-sink", "jump-jet"):
        raise Mistake(f"say which {part}, as in '{places[0]} {part}'")


@step("mwii.stated-slot", _Part)
def _stated_slot(ref: Referee, at: Step, data: _Part) -> None:
    who = ref.who(at.who)
    for place, number in _open_slots(ref, who, data["part"], data["location"])[:1]:
        criticals.hit_slot(ref, who, place, number, data["by"])
