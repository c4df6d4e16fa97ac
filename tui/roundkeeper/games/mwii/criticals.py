"""Critical hits: how many, which slots, and what each slot's loss does."""

from ...engine.combat import rerolls, rolls
from ...engine.effects import modifiers
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Effect, Step
from ...engine.state.questions import Goal
from . import (
    ammo,
    body,
    checks,
    damage,
    equipment,
    gunnery,
    hooks,
    loads,
    payloads,
    pilot,
    piloting,
    weapons,
)
from .common import dice_off, figure, table
from .payloads import InLocation, OnWeapon
from .weapons import Weapon


@payloads.critical.run_by
def _critical(ref: Referee, at: Step, data: InLocation) -> None:
    who, location = ref.who(at.who), data["location"]
    what = f"{who.name}'s {body.label(who, location)}, criticals"
    in_torso = location in body.TORSOS
    scope = damage.as_dealt(ref, at, data)
    applied = hooks.at(scope, "critical") if scope.me is not who else []
    applied += hooks.at(damage.as_taken(ref, who, data, at.act), "critical-taken")
    working = rolls.working(applied)
    if dice_off(ref, scope.me):
        worst = "three" if in_torso else "it comes off"
        ref.log(f"{what}: roll 2d6{working}; 8-9 one, 10-11 two, 12 {worst}.", "roll")
        hooks.pay(ref, applied)
        return
    least = next((n for n in range(2, 13) if ref.rules.lookup("criticals", n)), None)
    goal = Goal(least, adds=modifiers.total(applied))
    thrown = rerolls.roll(scope, ["critical"], "2d6", what + working, goal=goal)
    rolled, total = f"{thrown}{working}", thrown.total + modifiers.total(applied)
    count = ref.rules.lookup("criticals", total)
    hooks.pay(ref, applied)
    if total >= 12 and not in_torso:
        ref.log(f"{what}: {rolled}, it comes off.", "roll")
        if not body.gone(who, location):
            ref.push(*damage.lose(ref, who, location))
        return
    ref.log(f"{what}: {rolled}, {count or 'none'}.", "roll")
    ref.push(*(payloads.slot(who.id, data=data.copy()) for _ in range(count)))


@payloads.slot.run_by
def _slot(ref: Referee, at: Step, data: InLocation) -> None:
    """As at the table: one die picks the upper or lower six, another the slot, again if need be."""
    who, location = ref.who(at.who), data["location"]
    name, roller = body.label(who, location), damage.roller(ref, at, data)
    open_slots = body.intact_slots(who, location)
    if len(open_slots) <= 1:
        if open_slots:
            hit_slot(ref, who, location, open_slots[0], data["by"])
        else:
            ref.log(f"Nothing is left to hit in {who.name}'s {name}.", "harm")
        return
    halves = sorted({(number - 1) // 6 for number in open_slots})
    both = len(halves) > 1
    why = f"{who.name}'s {name}, {'upper or lower half, then slot' if both else 'slot'}"
    rolled = ref.roll_or_leave(roller, "2d6" if both else "1d6", why, faces=True)
    if rolled is None:
        return
    half = int(rolled.faces[0] > 3) if both else halves[0]
    number = 6 * half + rolled.faces[-1]
    faces = " and ".join(map(str, rolled.faces))
    if number in open_slots:
        ref.log(f"Slot roll {faces}: {name} slot {number}.", "roll")
        hit_slot(ref, who, location, number, data["by"])
        return
    if ref.dice_mode(roller) != "auto":
        ref.log(f"Slot roll {faces}: {name} slot {number} has nothing to hit; again.", "roll")
    ref.push(at)


def hit_slot(ref: Referee, who: Combatant, location: str, number: int, by: str = "") -> None:
    item = who.stats["slots"][location][number - 1]
    who.stats["damaged"].append(f"{location} {number}")
    shown = f"{ammo.parts_of(item)[0]} ammo" if item in who.stats["ammo"] else item
    ref.log(f"Critical hit on {who.name}'s {body.label(who, location)}: {shown}.", "harm")
    ref.push(*steps.notice(ref, "critical-hit", who.id, by, effect=Effect("", by, note=item)))
    if weapon := weapons.named(who, item):
        wreck(ref, who, weapon, by, location)
    elif item in who.stats["ammo"]:
        explode(ref, who, item, by)
    elif item == "Cockpit":
        ref.push(pilot.deadly(who, "dead"))
    elif item == "Engine" and body.lost(who, item) >= damage.ENGINE_HITS:
        ref.push(payloads.wrecked(who.id))
    elif item == "Gyro" and equipment.gyro_hits(who) > 1:
        piloting.topple(ref, who)
    elif item == "Gyro" or item in body.LEG_PARTS:
        piloting.call_for(ref, who, f"{item.lower()} hit")


def wreck(ref: Referee, who: Combatant, weapon: Weapon, by: str, location: str) -> None:
    """A critical on a weapon. One that explodes does so as ammo does, where it was struck."""
    if weapon.get("explodes") and not (weapon["destroyed"] or weapon.get("spent")):
        if body.is_mech(who):
            ref.push(pilot.wound(who, figure(ref, "explosion_wounds"), "weapon explosion"))
        burst(ref, who, weapon, weapon["explodes"], by, location)
    elif not _cook_off(ref, who, weapon, by):
        weapon["destroyed"] = True


@payloads.engine_hit.run_by
def _engine_hit(ref: Referee, at: Step) -> None:
    who = ref.who(at.who)
    items = who.stats["slots"]["ct"]
    for number in [n for n in body.intact_slots(who, "ct") if items[n - 1] == "Engine"][:1]:
        hit_slot(ref, who, "ct", number)


@payloads.vented.run_by
def _vented(ref: Referee, at: Step, data: InLocation) -> None:
    """CASE II may spare the location its critical roll."""
    who, needs = ref.who(at.who), table(ref, "equipment_figures")["case_ii_safe"]
    what, number = f"{who.name}, CASE II venting", checks.Number("", needs, [])
    if checks.against(Scope(ref, who), [], what, number, "roll for criticals") is False:
        ref.push(payloads.critical(who.id, act=at.act, data=data.copy()))


def _cook_off(ref: Referee, who: Combatant, weapon: Weapon, by: str) -> bool:
    """A hot-loaded rack that has yet to fire explodes."""
    live = gunnery.is_hot(ref, who, weapon) and not weapon["destroyed"] and ammo.loaded(who, weapon)
    lrms = [type for type, kind in loads.kinds(who, weapon).items() if kind.load != "srm"]
    if not live or gunnery.has_fired(ref, who, weapon) or (weapon["ammo"] and not lrms):
        return False
    ammo.spend(who, weapon, next(iter(lrms), ""))
    burst(ref, who, weapon, weapon["missiles"] or weapon["damage"], by)
    return True


@payloads.cook_off.run_by
def _cook_off_step(ref: Referee, at: Step, data: OnWeapon) -> None:
    who = ref.who(at.who)
    if weapon := weapons.named(who, data["weapon"]):
        _cook_off(ref, who, weapon, data["by"])


def burst(
    ref: Referee, who: Combatant, weapon: Weapon, amount: int, by: str = "", location: str = ""
) -> None:
    weapon["destroyed"] = True
    blast = damage.explosion(location or weapon["location"], amount, by)
    ref.log(f"{who.name}'s {weapon['name']} explodes for {amount}.", "harm")
    if body.is_mech(who):
        damage.harm(ref, who, blast)
    elif body.is_vehicle(who):
        ref.push(payloads.hull_blast(who.id, data=blast))
    else:
        damage.weaken(ref, who, amount, {"by": by})


def explode(ref: Referee, who: Combatant, name: str, by: str = "") -> None:
    amount, shots = ammo.blast(ref, who, name), who.stats["ammo"][name]
    who.stats["ammo"][name] = 0
    if not amount:
        return
    type, location = ammo.parts_of(name)
    ref.log(f"{who.name}'s {type} ammo explodes: {shots} x {amount // shots} = {amount}.", "harm")
    ref.push(pilot.wound(who, figure(ref, "explosion_wounds"), "ammo explosion"))
    damage.harm(ref, who, damage.explosion(location, amount, by))
