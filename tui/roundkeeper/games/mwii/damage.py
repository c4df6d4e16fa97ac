"""Where a hit lands, and its way through armor and structure toward the centre."""

from ...engine.combat import casualties
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.state.fight import Combatant, Step
from . import ammo, body, gunnery, payloads, pilot, piloting, weapons
from .common import dice_off, figure, groups, mark, table, this_round
from .payloads import AimPoint, Caused, Impact, Located, Strike

ENGINE_HITS = 3


def roller(ref: Referee, at: Step, data: Caused) -> Combatant:
    """Attackers roll for the damage that they deal; a unit rolls for its own mishaps."""
    return ref.find(data["by"]) or ref.who(at.who)


def onto(side: str, chart: str = "normal", by: str = "") -> AimPoint:
    """The aim point of damage that comes from no attack."""
    return {"table": chart, "side": side, "rear": side == "rear", "by": by}


def explosion(location: str, amount: int, by: str) -> Located:
    return Located(location=location, amount=amount, by=by, rear=False, inside=True)


def strikes(
    ref: Referee, who: Combatant, amount: int, what: str, aim: AimPoint, grouped: bool = True
) -> list[Step]:
    """The steps that roll a location for this damage, whole or for each group of it."""
    size = figure(ref, "group") if grouped and body.is_mech(who) else max(1, amount)
    return [strike(who.id, data={**aim, "what": what, "amount": n}) for n in groups(amount, size)]


@step("mwii.strike", Strike)
def strike(ref: Referee, at: Step, data: Strike) -> None:
    who = ref.who(at.who)
    amount, by = data["amount"], data["by"]
    if not body.is_mech(who):
        weaken(ref, who, amount, by)
        return
    if dice_off(ref, roller(ref, at, data)):
        ref.push(_spread(who.id, data=data))
        return
    normal, side = data["table"] == "normal", data["side"]
    row = table(ref, "locations")[data["table"]]["front" if side == "rear" else side]
    chart = side if normal else f"{side}, {data['table']} table"
    if len(set(row)) == 1:
        location, lucky, working = row[0], False, "no roll"
    else:
        why = f"{data['what']}, location on {who.name}"
        rolled = ref.roll(roller(ref, at, data), "2d6" if normal else "1d6", why)
        location, working = row[int(rolled.total) - 1 - normal], str(rolled)
        lucky = normal and rolled.total == 2
    ref.log(f"{data['what']} location ({chart}): {working}, {body.label(who, location)}.", "roll")
    if data.get("cover"):
        amount = past_cover(ref, who, location, amount)
    if amount:
        harm(ref, who, Located(location=location, amount=amount, by=by, rear=data["rear"]), lucky)


@step("mwii.spread", Strike)
def _spread(ref: Referee, at: Step, data: Strike) -> None:
    """Damage with no location goes, a group at a time, wherever the most is left to take it."""
    who, rear = ref.who(at.who), data["rear"]
    left = {place: _depth(who, place, rear) for place in body.LOCATIONS[1:]}
    shares: dict[str, int] = {}
    amount = min(data["amount"], body.points_left(who) + 1)
    for lot in groups(amount, figure(ref, "group")):
        location = max(left, key=lambda place: left[place])
        shares[location] = shares.get(location, 0) + lot
        left[location] -= lot
    ref.log(f"{who.name} takes {data['amount']} with no location given.", "harm")
    ref.push(
        *(
            land(who.id, data=Located(location=location, amount=share, by=data["by"], rear=rear))
            for location, share in shares.items()
        )
    )


def _face(location: str, rear: bool) -> str:
    return f"{location}_rear" if rear and location in body.TORSOS else location


def _depth(who: Combatant, location: str, rear: bool) -> int:
    return int(who.stats["armor"][_face(location, rear)] + who.stats["structure"][location])


@step("mwii.harm", Located)
def land(ref: Referee, at: Step, data: Located) -> None:
    harm(ref, ref.who(at.who), data)


def past_cover(ref: Referee, who: Combatant, location: str, amount: int) -> int:
    if location in body.legs(who):
        ref.log(f"Partial cover stops the hit on {who.name}'s leg.", "harm")
        return 0
    if location in body.TORSOS:
        ref.log(f"Partial cover halves {amount} to {-(-amount // 2)}.", "harm")
        return -(-amount // 2)
    return amount


def weaken(ref: Referee, who: Combatant, amount: int, by: str) -> None:
    """Vehicles and infantry have one strength figure in place of locations."""
    before = who.stats["hp"]
    now = who.stats["hp"] = max(0, before - amount)
    casualties.tally(ref, who, before - now, by)
    ref.log(f"{who.name} takes {amount}: strength {before} to {now}.", "harm")
    if amount and not now:
        casualties.take_out(ref, who, "destroyed")


def harm(ref: Referee, who: Combatant, hit: Located, lucky: bool = False) -> None:
    """A `lucky` hit earns a critical roll, armor or not."""
    location, by, inside = hit["location"], hit["by"], hit.get("inside", False)
    following = _first_effects(ref, who, location, by, inside)
    left, dealt = hit["amount"], 0
    while left and location:
        if body.gone(who, location):
            location = body.INWARD.get(location, "")
            continue
        structure = who.stats["structure"][location]
        taken = _absorb(ref, who, location, left, hit["rear"], inside)
        left, dealt = left - taken, dealt + taken
        rolls = (who.stats["structure"][location] < structure) + lucky
        lucky = False
        # In a wrecked location only ammo can still matter.
        if not body.gone(who, location) or ammo.worst_bin(ref, who, location):
            following += [
                payloads.critical(who.id, data={"location": location, "by": by})
                for _ in range(rolls)
            ]
        if body.gone(who, location):
            following += lose(ref, who, location, inside)
    casualties.tally(ref, who, dealt, by)
    _count_toward_fall(ref, who, dealt, by)
    fatal = [step for step in following if step.kind in ("mwii.deadly", "mwii.wrecked")]
    ref.push(*(fatal[-1:] or following))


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
        if taken := min(held, left):
            who.stats[layer][key] = held - taken
            left -= taken
            changes.append(f"{layer} {held} to {held - taken}")
    where = body.label(who, location) + (" rear" if face != location else "")
    ref.log(f"{who.name}'s {where} takes {amount}: {', '.join(changes)}.", "harm")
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
    ref.push(*strikes(ref, ref.who(at.who), data["amount"], "Fall", onto(data["side"])))
