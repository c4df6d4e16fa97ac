"""Critical hits on a vehicle: the roll, which result can apply, and what each does."""

from ....engine.base import dice
from ....engine.combat import casualties, rerolls, rolls
from ....engine.effects import lasting, modifiers
from ....engine.runtime import steps
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import coming, step
from ....engine.state.fight import Combatant, Effect, Step, Until
from ....engine.state.questions import Coming, Goal
from .. import ammo, body, criticals, damage, equipment, ground, hooks, hull, payloads, weapons
from ..common import dice_off, table
from ..payloads import Located
from ..weapons import Weapon
from . import motive

LEAST = 6
_FATAL = {"crew-killed": "dead", "turret-off": "destroyed", "fuel": "destroyed"}
_NAMES = {
    "stunned": "crew stunned",
    "jam": "a weapon jams",
    "weapon": "a weapon is destroyed",
    "turret-off": "the turret is blown off",
    "fuel": "fuel tank",
}


def column(ref: Referee, location: str) -> list[str]:
    columns: dict[str, list[str]] = table(ref, "vehicle_criticals")
    return columns.get(location) or columns["side"]


def _guns(who: Combatant, location: str, result: str) -> list[Weapon]:
    return [
        weapon
        for weapon in weapons.carried(who)
        if weapon["location"] == location
        and weapon["type"] != "none"
        and not (weapon["destroyed"] or (result == "jam" and weapon.get("jammed")))
    ]


def _read_as(who: Combatant, result: str) -> str:
    """What a result comes to on this vehicle, with the damage that it has."""
    had = hull.crits(who)
    if result == "fuel":
        burns = equipment.has(who, "combustion-engine") or equipment.has(who, "fuel-cell-engine")
        return result if burns else "engine"
    if result == "stunned" or (result in ("driver", "commander") and result in had):
        return "crew-killed" if "driver" in had and "commander" in had else "stunned"
    again = result == "turret-jam" and ("turret-jam" in had or "turret-freed" in had)
    return "turret-lock" if again else result


def applies(ref: Referee, who: Combatant, result: str, location: str) -> bool:
    had, result = hull.crits(who), _read_as(who, result)
    match result:
        case "jam" | "weapon":
            return bool(_guns(who, location, result))
        case "stabilizer":
            return bool(_guns(who, location, result)) and f"stabilizer {location}" not in had
        case "sensors":
            return had.count(result) < hull.BLIND
        case "cargo":
            return bool(ground.riders(ref, who))
        case "ammo":
            return bool(ammo.worst_bin(ref, who))
        case "turret-jam" | "turret-lock":
            return hull.turret_stuck(who) in ("", "turret jammed")
        case "turret-off":
            return hull.TURRET in who.stats["armor"]
    return result not in had


def result_of(ref: Referee, who: Combatant, location: str, total: float) -> str:
    """One that cannot apply moves down its column, and then starts again at the top."""
    if total < LEAST:
        return ""
    listed = column(ref, location)
    start = min(int(total) - LEAST, len(listed) - 1)
    return next((r for r in listed[start:] + listed[:start] if applies(ref, who, r, location)), "")


def _what(who: Combatant, data: Located) -> str:
    return f"{who.name}'s {data['location']}, critical"


@step("mwii.hull-critical", Located)
def roll(ref: Referee, at: Step, data: Located) -> None:
    """Its `amount` is the hit's, which cargo would take."""
    who, location = ref.who(at.who), data["location"]
    if not body.is_vehicle(who):
        return
    scope, what = damage.as_dealt(ref, at, data), _what(who, data)
    applied = hooks.at(scope, "critical") if scope.me is not who else []
    applied += hooks.at(damage.as_taken(ref, who, data, at.act), "critical-taken")
    working, more = rolls.working(applied), modifiers.total(applied)
    if dice_off(ref, scope.me):
        how = f"state a total of {LEAST} or more as in '8 {location} crit'"
        ref.log(f"{what}: roll 2d6{working}, and {how}.", "roll")
    else:
        goal = Goal(LEAST, adds=more)
        rolled = rerolls.roll(scope, ["critical"], "2d6", what + working, goal=goal)
        result = result_of(ref, who, location, rolled.total + more)
        ref.log(f"{what}: {rolled}{working}{'' if result else ', none'}.", "roll")
        if result:
            suffer(ref, who, result, data)
    hooks.pay(ref, applied)


@coming("mwii.hull-critical")
def _to_come(ref: Referee, at: Step) -> list[Coming]:
    data = roll.read(at)
    assert data
    return [Coming(damage.WHERE, damage.roller(ref, at, data).id, _what(ref.who(at.who), data))]


def suffer(ref: Referee, who: Combatant, result: str, hit: Located) -> None:
    result, location, by = _read_as(who, result), hit["location"], hit["by"]
    name = _NAMES.get(result, result.replace("-", " "))
    ref.log(f"Critical hit on {who.name}'s {location}: {name}.", "harm")
    ref.push(*steps.notice(ref, "critical-hit", who.id, by, effect=Effect("", by, note=result)))
    if result in _FATAL:
        casualties.take_out(ref, who, _FATAL[result])
    elif result in ("jam", "weapon"):
        _hit_weapon(ref, who, result, location, by)
    elif result == "cargo":
        for rider in ground.riders(ref, who)[:1]:
            damage.weaken(ref, rider, hit["amount"], {"by": by})
    elif result == "ammo":
        _explode(ref, who, location, by)
    elif result == "stunned":
        stun(ref, who)
    else:
        moved = hull.cruise(who)
        who.stats["crits"].append(f"{result} {location}" if result == "stabilizer" else result)
        if result == "commander":
            _lose_rounds(ref, who)
        elif result == "engine" and moved:
            motive.halt(ref, who)


def stun(ref: Referee, who: Combatant) -> None:
    if _read_as(who, "stunned") == "stunned":
        _lose_rounds(ref, who)
    else:
        casualties.take_out(ref, who, _FATAL["crew-killed"])


def _lose_rounds(ref: Referee, who: Combatant) -> None:
    held = lasting.find(who, hull.STUNNED)
    last = held.until.count if held and held.until and held.until.at == "round-end" else 0
    until = Until("round-end", max(last, ref.fight.round) + 1)
    lasting.add(ref, who, Effect(hull.STUNNED, until=until))


def _explode(ref: Referee, who: Combatant, location: str, by: str) -> None:
    blasts = {name: ammo.blast(ref, who, name) for name in who.stats["ammo"]}
    who.stats["ammo"] |= {name: 0 for name, amount in blasts.items() if amount}
    amount = sum(blasts.values())
    ref.log(f"{who.name}'s ammo explodes for {amount}.", "harm")
    ref.push(payloads.hull_blast(who.id, data=damage.explosion(location, amount, by)))


def _hit_weapon(ref: Referee, who: Combatant, result: str, location: str, by: str) -> None:
    """Ours: the app picks among several, since a table has no die of every size."""
    guns, fight = _guns(who, location, result), ref.fight
    weapon = guns[0]
    if len(guns) > 1:
        weapon = guns[dice.face(fight.seed, fight.rolled, len(guns)) - 1]
        fight.rolled += 1
    if result == "weapon":
        ref.log(f"{who.name}'s {weapon['name']} is destroyed.", "harm")
        criticals.wreck(ref, who, weapon, by, location)
        return
    weapon["jammed"] = True
    if weapon not in hull.jammed(who):
        who.stats["crits"].append(f"jam {weapon['name']}")
    ref.log(f"{who.name}'s {weapon['name']} is jammed until it is cleared.", "harm")
