"""Where a hit lands, and its way through armor and structure toward the centre."""

from ...engine.combat import casualties, rerolls
from ...engine.runtime import steps
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import coming, step
from ...engine.runtime.scope import Scope
from ...engine.state.fight import Combatant, Step
from ...engine.state.questions import Coming, Goal
from . import (
    ammo,
    amounts,
    body,
    equipment,
    gunnery,
    hooks,
    payloads,
    pilot,
    piloting,
    troopers,
    weapons,
)
from .common import dice_off, figure, groups, mark, table, this_round
from .payloads import AimPoint, Caused, Impact, InLocation, Located, Strike

ENGINE_HITS = 3
WHERE = "where it lands"


def roller(ref: Referee, at: Step, data: Caused) -> Combatant:
    """Attackers roll for the damage that they deal; a unit rolls for its own mishaps."""
    return ref.find(data["by"]) or ref.who(at.who)


def as_dealt(ref: Referee, at: Step, data: Caused) -> Scope:
    """Damage as its roller sees it."""
    dealer = roller(ref, at, data)
    weapon = dealer.weapon(data["weapon"]) if "weapon" in data else None
    return Scope(ref, dealer, ref.who(at.who), ref.act(at.act), None, weapon)


def as_taken(ref: Referee, who: Combatant, data: Caused, act: int) -> Scope:
    dealer = ref.find(data["by"])
    weapon = dealer.weapon(data["weapon"]) if dealer and "weapon" in data else None
    return Scope(ref, who, dealer, ref.act(act), None, weapon)


def located(data: Caused, location: str, amount: int, rear: bool) -> Located:
    hit = Located(by=data["by"], location=location, amount=amount, rear=rear)
    return hit | {"weapon": data["weapon"]} if "weapon" in data else hit


def onto(side: str, chart: str = "normal", by: str = "") -> AimPoint:
    """The aim point of damage that comes from no attack."""
    return {"table": chart, "side": side, "rear": side == "rear", "by": by}


def explosion(location: str, amount: int, by: str) -> Located:
    return Located(location=location, amount=amount, by=by, rear=False, inside=True)


def strikes(who: Combatant, hit: Strike, size: int, act: int = 0) -> list[Step]:
    """The steps that roll a location for this damage, in lots of `size` or else whole."""
    lots = amounts.lots(hit["amount"], size)
    kind = payloads.hull_strike if body.is_vehicle(who) else _strike
    return [kind(who.id, act=act, data=hit | {"amount": lot}) for lot in lots]


def mishap(ref: Referee, who: Combatant, amount: int, what: str, aim: AimPoint) -> list[Step]:
    return strikes(who, {**aim, "amount": amount, "what": what}, amounts.lot_size(ref, who, True))


@step("mwii.strike", Strike)
def _strike(ref: Referee, at: Step, data: Strike) -> None:
    who, amount = ref.who(at.who), data["amount"]
    if body.is_vehicle(who):  # The GM has given it armor since.
        ref.push(*strikes(who, data, 0, at.act))
        return
    if not body.is_mech(who):
        weaken(ref, who, amount, data, at.act)
        return
    if dice_off(ref, roller(ref, at, data)):
        ref.push(_spread(who.id, act=at.act, data=data))
        return
    normal, side, row = data["table"] == "normal", data["side"], amounts.row(ref, data)
    if len(set(row)) == 1:
        location, lucky, rolled = row[0], False, None
    else:
        why, dice = f"{data['what']}, location on {who.name}", "2d6" if normal else "1d6"
        rolled = rerolls.roll(
            as_dealt(ref, at, data), ["location"], dice, why, goal=Goal(note=f"{amount} damage")
        )
        column = max(0, min(len(row) - 1, int(rolled.total) - 1 - normal))
        location, lucky = row[column], normal and not column
    if not ref.unattended:
        chart = side if normal else f"{side}, {data['table']} table"
        where = f"{rolled or 'no roll'}, {body.label(who, location)}"
        ref.log(f"{data['what']} location ({chart}): {where}.", "roll")
    if data.get("cover"):
        amount = past_cover(ref, who, location, amount)
    if amount:
        harm(ref, who, located(data, location, amount, data["rear"]), at.act, lucky)


@coming("mwii.strike")
def _location_to_come(ref: Referee, at: Step) -> list[Coming]:
    who, data = ref.who(at.who), _strike.read(at)
    if data is None or not body.is_mech(who) or len(set(amounts.row(ref, data))) == 1:
        return []
    what = f"{data['what']}, location on {who.name}"
    return [Coming(WHERE, roller(ref, at, data).id, what, f"{data['amount']} damage")]


@step("mwii.spread", Strike)
def _spread(ref: Referee, at: Step, data: Strike) -> None:
    """Damage with no location goes, a group at a time, wherever the most is left to take it."""
    who, rear = ref.who(at.who), data["rear"]
    left = {place: _depth(who, place, rear) for place in body.LOCATIONS[1:]}
    shares: dict[str, int] = {}
    amount = taken(ref, who, data["amount"], data, at.act, amounts.words("", rear))
    for lot in groups(min(amount, body.points_left(who) + 1), figure(ref, "group")):
        location = max(left, key=lambda place: left[place])
        shares[location] = shares.get(location, 0) + lot
        left[location] -= lot
    ref.log(f"{who.name} takes {amount} with no location given.", "harm")
    for location, share in reversed(shares.items()):
        hit = located(data, location, share, rear)
        ref.push(land(who.id, act=at.act, data=hit | {"shared_out": True}))


def _face(location: str, rear: bool) -> str:
    return f"{location}_rear" if rear and location in body.TORSOS else location


def _depth(who: Combatant, location: str, rear: bool) -> int:
    return int(who.stats["armor"][_face(location, rear)] + who.stats["structure"][location])


@step("mwii.harm", Located)
def land(ref: Referee, at: Step, data: Located) -> None:
    harm(ref, ref.who(at.who), data, at.act)


def past_cover(ref: Referee, who: Combatant, location: str, amount: int) -> int:
    left = amounts.past_cover(who, location, amount)
    if location in body.legs(who):
        ref.log(f"Partial cover stops the hit on {who.name}'s leg.", "harm")
    elif location in body.TORSOS:
        ref.log(f"Partial cover halves {amount} to {left}.", "harm")
    return left


def taken(
    ref: Referee,
    who: Combatant,
    amount: int,
    data: Caused,
    act: int,
    words: list[str],
    hook: str = "taken",
) -> int:
    if not (amount and hooks.heard(ref, hook)):
        return amount
    left = hooks.adjust(as_taken(ref, who, data, act), hook, amount, words)
    if left.applied:
        what = "The hit on" if hook == "taken" else "What passes inward on"
        ref.log(f"{what} {who.name} goes from {amount} to {left.amount}{left.working}.", "harm")
        hooks.pay(ref, left.applied)
    return left.amount


def harmed(ref: Referee, who: Combatant, amount: int, by: str, act: int) -> list[Step]:
    casualties.tally(ref, who, amount, by)
    who.tally["last"] = amount
    return steps.event(ref, "harmed", who.id, by, act) if amount else []


def weaken(ref: Referee, who: Combatant, amount: int, data: Caused, act: int = 0) -> None:
    """For a unit with one strength figure in place of locations."""
    before, amount = who.stats["hp"], taken(ref, who, amount, data, act, [])
    now = who.stats["hp"] = max(0, before - amount)
    ref.push(*harmed(ref, who, before - now, data["by"], act))
    troopers.count_arms(ref, who)
    what = "troopers" if body.is_platoon(who) else "strength"
    ref.log(f"{who.name} takes {amount}: {what} {before} to {now}.", "harm")
    if amount and not now:
        casualties.take_out(ref, who, "destroyed")


def harm(ref: Referee, who: Combatant, hit: Located, act: int = 0, lucky: bool = False) -> None:
    """A `lucky` hit earns a critical roll, armor or not."""
    location, by, rear, inside = hit["location"], hit["by"], hit["rear"], hit.get("inside", False)
    left, dealt = hit["amount"], 0
    if not hit.get("shared_out") and hooks.heard(ref, "taken"):
        left = taken(ref, who, left, hit, act, amounts.words(location, rear, inside))
    following = _first_effects(ref, who, location, by, inside) if left else []
    while left and location:
        casing = equipment.casing(who, location) if inside else ""
        if body.gone(who, location):
            if casing:  # It still holds what goes off in the wreck.
                ref.log(f"CASE stops all {left}.", "harm")
                break
            location = body.INWARD.get(location, "")
            continue
        if casing == "case-ii":
            dealt += _vent(ref, who, location, left)
            struck = InLocation(by=by, location=location)
            gone = body.gone(who, location)
            following += (
                lose(ref, who, location) if gone else [payloads.vented(who.id, data=struck)]
            )
            break
        structure = who.stats["structure"][location]
        held = _absorb(ref, who, location, left, rear, inside)
        left, dealt = left - held, dealt + held
        rolls = (who.stats["structure"][location] < structure) + lucky
        lucky = False
        gone = body.gone(who, location)
        # In a wrecked location only ammo can still matter.
        if rolls and (not gone or _volatile(ref, who, location)):
            struck = InLocation(by=by, location=location)
            if "weapon" in hit:
                struck["weapon"] = hit["weapon"]
            following += [
                payloads.critical(who.id, act=act, data=struck.copy()) for _ in range(rolls)
            ]
        if gone:
            following += lose(ref, who, location, inside)
            words = amounts.words(location, rear, inside)
            if casing and left and location in body.INWARD:
                ref.log(f"CASE stops the other {left}.", "harm")
                break
            left = taken(ref, who, left * (location in body.INWARD), hit, act, words, "transfer")
    _count_toward_fall(ref, who, dealt, by)
    fatal = [step for step in following if step.kind in ("mwii.deadly", "mwii.wrecked")]
    ref.push(*(fatal[-1:] or following), *harmed(ref, who, dealt, by, act))


def _volatile(ref: Referee, who: Combatant, location: str) -> bool:
    return bool(ammo.worst_bin(ref, who, location)) or any(
        weapon.get("explodes") and weapon["location"] == location and not weapon["destroyed"]
        for weapon in weapons.carried(who)
    )


def _vent(ref: Referee, who: Combatant, location: str, amount: int) -> int:
    """CASE II sends an explosion out through the armor. Gives the damage done."""
    face, armor = _face(location, True), who.stats["armor"]
    inner = min(amount, table(ref, "equipment_figures")["case_ii_structure"])
    inner = _absorb(ref, who, location, inner, False, True)
    most = armor[face] if face != location else -(-who.stats["armor_full"][face] // 2)
    outer: int = min(amount - inner, armor[face], most)
    change = f"{'rear ' * (face != location)}armor {armor[face]} to {armor[face] - outer}"
    ref.log(f"CASE II vents the other {amount - inner}: {change}.", "harm")
    armor[face] -= outer
    return inner + outer


def _first_effects(
    ref: Referee, who: Combatant, location: str, by: str, inside: bool
) -> list[Step]:
    found = [pilot.wound(who, 1, "head hit")] if location == "hd" and not inside else []
    if not inside and ref.setting("hot_load_explodes") == "any-hit":
        found += [
            payloads.cook_off(who.id, data={"weapon": weapon["name"], "by": by})
            for weapon in weapons.carried(who)
            if weapon["location"] == location and gunnery.is_hot(ref, who, weapon)
        ]
    return found


def _absorb(
    ref: Referee, who: Combatant, location: str, amount: int, rear: bool, inside: bool
) -> int:
    face, changes, left = _face(location, rear), [], amount
    for layer, key in (("armor", face), ("structure", location))[inside:]:
        held = who.stats[layer][key]
        if lost := held if held < left else left:
            who.stats[layer][key] = held - lost
            left -= lost
            changes.append((layer, held, held - lost))
    if not ref.unattended:
        where = body.label(who, location) + (" rear" if face != location else "")
        said = ", ".join(f"{layer} {was} to {now}" for layer, was, now in changes)
        ref.log(f"{who.name}'s {where} takes {amount}: {said}.", "harm")
    return amount - left


def lose(ref: Referee, who: Combatant, location: str, exploded: bool = False) -> list[Step]:
    """A location is destroyed. The steps returned are what follows from that."""
    who.stats["structure"][location] = 0
    for face in (location, _face(location, True)):
        who.stats["armor"][face] = 0
    ref.log(f"{who.name} loses its {body.label(who, location)}.", "harm")
    if location == "hd" or (location == "ct" and exploded):
        return [pilot.deadly(who, "destroyed")]
    if location == "ct" or body.lost(who, "Engine") >= ENGINE_HITS:
        return [payloads.wrecked(who.id)]
    if location in body.legs(who):
        piloting.topple(ref, who)
    arm = f"{location[0]}a"
    return lose(ref, who, arm) if location in body.TORSOS and not body.gone(who, arm) else []


@payloads.wrecked.run_by
def _wrecked(ref: Referee, at: Step) -> None:
    casualties.take_out(ref, ref.who(at.who), "destroyed")


def _count_toward_fall(ref: Referee, who: Combatant, amount: int, by: str) -> None:
    if not by or by == who.id or not amount:
        return
    before = this_round(ref, who, f"from:{by}")
    mark(ref, who, f"from:{by}", amount)
    if 2 * before < who.stats["tonnage"] <= 2 * (before + amount):
        piloting.call_for(ref, who, "heavy damage", figure(ref, "heavy_damage_roll"))


@payloads.impact.run_by
def _impact(ref: Referee, at: Step, data: Impact) -> None:
    ref.push(*mishap(ref, ref.who(at.who), data["amount"], "Fall", onto(data["side"])))
