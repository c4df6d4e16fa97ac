"""Damage to a vehicle and its repair, as the GM states them: '7 front', '9 motive', 'engine'."""

import math
from typing import NamedTuple

from ....engine.base.errors import Mistake
from ....engine.combat import casualties, rolls
from ....engine.effects import lasting
from ....engine.runtime.payloads import Harm
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import step
from ....engine.state.fight import Combatant, Step
from .. import body, damage, facing, hull, payloads, weapons
from ..amounts import hull_row, lot_of_stated
from ..common import dice_off, table
from ..payloads import AimPoint, Located, Strike
from . import crits, hits, motive

# With one of these the number is the total of that roll.
_ROLLS = ("motive", "crit")
_PLACED = ("jam", "weapon", "stabilizer")


class _Said(NamedTuple):
    amount: int | None
    location: str
    roll: str
    results: list[str]
    internal: bool
    deadly: bool


class _Result(Located):
    result: str


def _read(ref: Referee, who: Combatant, data: Harm) -> _Said:
    words, amount = list(dict.fromkeys(data["types"])), data.get("amount")
    known = {result for listed in table(ref, "vehicle_criticals").values() for result in listed}
    places = [word for word in words if word in hull.LOCATIONS]
    for word in words:
        if word not in (*who.stats["armor"], *known, *_ROLLS, "internal", "deadly"):
            sides = ", ".join(who.stats["armor"])
            raise Mistake(f"{who.name} has no '{word}'; give one of {sides}, as in '7 front'")
    asked = [word for word in words if word in _ROLLS]
    if len(places) > 1 or len(asked) > 1:
        raise Mistake("give one location and one roll at a time, as in '7 front'")
    return _Said(
        None if amount is None else math.ceil(amount),
        "".join(places),
        "".join(asked),
        [word for word in words if word in known],
        "internal" in words,
        "deadly" in words,
    )


def tell_table(ref: Referee, who: Combatant, aim: AimPoint) -> None:
    """With dice off: the row of the location table that the table needs."""
    row = ", ".join(
        f"{roll} {location}{f' {marks}' * bool(marks)}"
        for roll, (location, marks) in _spans(ref, who, aim["side"])
    )
    working = rolls.working(motive.added(ref, who, aim["side"]))
    ref.log(f"Locate hits on {who.name}: {row}.", "roll")
    ref.log(f"For M roll 2d6{working} and state '9 motive'; for C, '8 front crit'.", "roll")


def _spans(ref: Referee, who: Combatant, side: str) -> list[tuple[str, tuple[str, str]]]:
    found, first, row = [], 2, hull_row(ref, who, side)
    for roll, entry in enumerate(row, 2):
        if row[roll - 1 : roll] != [entry]:
            found.append((f"{first}-{roll}" if first < roll else str(roll), entry))
            first = roll + 1
    return found


def stated(ref: Referee, who: Combatant, data: Harm, by: str, act_id: int) -> None:
    """An attack's own side and cover apply to its hit."""
    said, act, attacker = _read(ref, who, data), ref.act(act_id), ref.find(by)
    aim = damage.onto(said.location if said.location in hull.SIDES else "front", by=by)
    if act and attacker:
        aim = facing.aim_point(ref, attacker, who, act)
    location, amount = said.location or aim["side"], said.amount or 0
    if (
        said.amount is None
        and said.location
        and not (act or said.roll or said.results or said.deadly)
    ):
        raise Mistake(f"say how much damage, as in '7 {said.location}'")
    points = amount if amount and not said.roll else int(who.tally.get("last", 0))
    hit, following = damage.located({"by": by}, location, points, aim["rear"]), list[Step]()
    if said.roll:
        following += _rolled(ref, who, said, hit, aim["side"])
    elif amount and (said.location or said.internal):
        hit["amount"] = hits.past_cover(ref, amount) if aim.get("cover") else amount
        following.append(
            payloads.hull_harm(who.id, act=act_id, data=hit | {"inside": said.internal})
        )
    elif amount:
        whole: Strike = {**aim, "amount": amount, "what": "Damage"}
        size = lot_of_stated(ref, attacker, who, act)
        off = dice_off(ref, attacker or who)
        following += damage.strikes(who, whole, 0 if off else size, act_id)
    for result in said.results:
        place = _place_for(ref, who, result, said.location)
        following.append(_result(who.id, data={**hit, "location": place, "result": result}))
    ref.push(*following)
    if said.deadly:
        casualties.take_out(ref, who, "destroyed")


def _rolled(ref: Referee, who: Combatant, said: _Said, hit: Located, side: str) -> list[Step]:
    """With no total, the roll is made."""
    if said.roll == "motive":
        if said.amount is None:
            return [motive.roll(who.id, data={"by": hit["by"], "side": side})]
        level = ref.rules.lookup("motive_damage", said.amount)
        ref.log(f"{who.name}, motive damage: {said.amount}, {level}.", "roll")
        motive.suffer(ref, who, level)
        return []
    if not said.location:
        raise Mistake("say which location the critical is on, as in '8 front crit'")
    if said.amount is None:
        return [crits.roll(who.id, data=hit)]
    if result := crits.result_of(ref, who, said.location, said.amount):
        return [_result(who.id, data={**hit, "result": result})]
    ref.log(f"{who.name}'s {said.location}, critical: {said.amount}, none.", "roll")
    return []


def _place_for(ref: Referee, who: Combatant, result: str, location: str) -> str:
    usual = [place for place in who.stats["armor"] if result in crits.column(ref, place)]
    places = [location] if location else usual or ["front"]
    places = [place for place in places if crits.applies(ref, who, result, place)]
    if not places:
        where = f" in its {location}" if location else ""
        raise Mistake(f"{who.name} cannot take '{result}'{where} now; see its record sheet")
    if len(places) > 1 and result in _PLACED:
        raise Mistake(f"say where, as in '{places[0]} {result}'")
    return str(places[0])


@step("mwii.hull-result", _Result)
def _result(ref: Referee, at: Step, data: _Result) -> None:
    who = ref.who(at.who)
    if body.is_vehicle(who) and crits.applies(ref, who, data["result"], data["location"]):
        crits.suffer(ref, who, data["result"], data)


def heal(ref: Referee, who: Combatant, data: Harm) -> None:
    said = _read(ref, who, data)
    if said.roll == "motive":
        _mend_motive(who)
        ref.log(f"{who.name}'s motive damage is mended.", "harm")
    elif said.roll:
        raise Mistake("name the critical to take back, as in 'engine' or 'turret weapon'")
    elif said.results:
        for result in said.results:
            _mend(ref, who, result, said.location)
    else:
        _patch(ref, who, said)


def _mend_motive(who: Combatant) -> None:
    who.stats.update(cruise_lost=0, driving_penalty=0, motive_hits=[])


def _mend(ref: Referee, who: Combatant, result: str, location: str) -> None:
    had, what = hull.crits(who), result.replace("-", " ")
    there = [w for w in weapons.carried(who) if location in ("", w["location"])]
    names = [result, *(f"{result} {place}" for place in hull.LOCATIONS if location in ("", place))]
    if crit := next((crit for crit in had if crit in names), ""):
        had.remove(crit)
    elif result == "weapon" and (gun := next((w for w in there if w["destroyed"]), None)):
        gun["destroyed"], what = False, gun["name"]
    elif result == "jam" and (gun := next((w for w in there if w.get("jammed")), None)):
        gun["jammed"], what = False, gun["name"]
        had[:] = [crit for crit in had if crit != f"jam {what}"]
    elif result == "stunned" and lasting.clear(ref, who, hull.STUNNED):
        return
    else:
        raise Mistake(f"{who.name} has no such damage as '{result}'; see its record sheet")
    ref.log(f"{who.name}'s {what} is mended.", "harm")


def _patch(ref: Referee, who: Combatant, said: _Said) -> None:
    """Structure first, then armor."""
    places = [said.location] if said.location else list(who.stats["armor"])
    left = start = body.points_full(who) if said.amount is None else said.amount
    for layer, place in ((layer, place) for layer in ("structure", "armor") for place in places):
        before = who.stats[layer][place]
        if gain := min(left, who.stats[f"{layer}_full"][place] - before):
            who.stats[layer][place], left = before + gain, left - gain
            ref.log(f"{who.name}'s {place}: {layer} {before} to {before + gain}.", "harm")
    if left == start:
        ref.log(f"{who.name} has nothing to repair there.", "harm")


def refit(ref: Referee, who: Combatant) -> None:
    """All that a vehicle has to mend besides its points and weapons."""
    _mend_motive(who)
    who.stats["crits"] = []
    lasting.clear(ref, who, hull.STUNNED)


def stand_down(ref: Referee, who: Combatant) -> None:
    hull.unjam(ref, who)
    who.stats["crits"] = [crit for crit in hull.crits(who) if crit != "turret-freed"]
    lasting.clear(ref, who, hull.STUNNED)
    if not hull.turret_stuck(who):
        who.stats["turret_facing"] = 0
