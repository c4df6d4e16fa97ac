"""Where a hit on a vehicle lands, and its way through armor and structure."""

from ....engine.combat import rerolls
from ....engine.runtime.referee import Referee
from ....engine.runtime.registry import coming
from ....engine.state.fight import Combatant, Step
from ....engine.state.questions import Coming, Goal
from .. import amounts, body, damage, equipment, gunnery, payloads, weapons
from ..common import dice_off
from ..payloads import Caused, Located, Strike
from . import crits, motive


def _where(who: Combatant, data: Strike) -> str:
    return f"{data['what']}, location on {who.name}"


@payloads.hull_strike.run_by
def _strike(ref: Referee, at: Step, data: Strike) -> None:
    who, side = ref.who(at.who), data["side"]
    if not body.is_vehicle(who):
        ref.push(*damage.strikes(who, data, 0, at.act))
        return
    location, marks = side, ""
    if not dice_off(ref, damage.roller(ref, at, data)):
        scope, goal = damage.as_dealt(ref, at, data), Goal(note=f"{data['amount']} damage")
        rolled = rerolls.roll(scope, ["location"], "2d6", _where(who, data), goal=goal)
        location, marks = amounts.hull_row(ref, who, side)[max(2, min(12, int(rolled.total))) - 2]
        ref.log(f"{data['what']} location ({side}): {rolled}, {location}.", "roll")
    amount = past_cover(ref, data["amount"]) if data.get("cover") else data["amount"]
    hit = damage.located(data, location, amount, side == "rear")
    harm(ref, who, hit, at.act, marks, side)


@coming("mwii.hull-strike")
def _location_to_come(ref: Referee, at: Step) -> list[Coming]:
    data = payloads.hull_strike.read(at)
    assert data
    roller, what = damage.roller(ref, at, data), _where(ref.who(at.who), data)
    return [Coming(damage.WHERE, roller.id, what, f"{data['amount']} damage")]


def past_cover(ref: Referee, amount: int) -> int:
    ref.log(f"Partial cover halves {amount} to {-(-amount // 2)}.", "harm")
    return -(-amount // 2)


@payloads.hull_harm.run_by
def _harm(ref: Referee, at: Step, data: Located) -> None:
    if body.is_vehicle(who := ref.who(at.who)):
        harm(ref, who, data, at.act)


@payloads.hull_blast.run_by
def _blast(ref: Referee, at: Step, data: Located) -> None:
    """An explosion inside. Ours: CASE anywhere counts, and holds an exploding weapon too."""
    who = ref.who(at.who)
    if not body.is_vehicle(who):
        return
    if not any(equipment.has(who, id) for id in ("case", "case-ii", "clan-case")):
        harm(ref, who, data, at.act)
        return
    armor = who.stats["armor"]
    before, armor["rear"] = armor["rear"], max(0, armor["rear"] - data["amount"])
    ref.log(f"CASE vents it: {who.name}'s rear armor {before} to {armor['rear']}.", "harm")
    ref.push(*damage.harmed(ref, who, before - armor["rear"], data["by"], at.act))
    crits.stun(ref, who)


def harm(
    ref: Referee, who: Combatant, hit: Located, act: int, marks: str = "", side: str = ""
) -> None:
    """`marks` are the location table's, for an attack on `side`. Nothing passes inward."""
    stats, by, inside = who.stats, hit["by"], hit.get("inside", False)
    location = hit["location"] if hit["location"] in stats["armor"] else "front"
    words = amounts.words(location, hit["rear"], inside)
    amount = left = damage.taken(ref, who, hit["amount"], hit, act, words)
    if not amount:
        return
    sound, changes = stats["structure"][location], []
    for layer in ("armor", "structure")[inside:]:
        held = stats[layer][location]
        if lost := min(held, left):
            stats[layer][location], left = held - lost, left - lost
            changes.append(f"{layer} {held} to {held - lost}")
    told = ", ".join(changes) or "nothing is left there"
    ref.log(f"{who.name}'s {location} takes {amount}: {told}.", "harm")
    following = damage.harmed(ref, who, amount - left, by, act)
    if not stats["structure"][location]:
        ref.push(payloads.wrecked(who.id), *following)
        return
    rolls = (stats["structure"][location] < sound) + ("C" in marks)
    struck = damage.located(hit, location, amount, False)
    cause: Caused = {"by": by, "weapon": hit["weapon"]} if "weapon" in hit else {"by": by}
    ref.push(
        *([] if inside else _hot_racks(ref, who, location, by)),
        *[motive.roll(who.id, act=act, data={**cause, "side": side})] * ("M" in marks),
        *(crits.roll(who.id, act=act, data=struck.copy()) for _ in range(rolls)),
        *following,
    )


def _hot_racks(ref: Referee, who: Combatant, location: str, by: str) -> list[Step]:
    if ref.setting("hot_load_explodes") != "any-hit":
        return []
    return [
        payloads.cook_off(who.id, data={"weapon": weapon["name"], "by": by})
        for weapon in weapons.carried(who)
        if weapon["location"] == location and gunnery.is_hot(ref, who, weapon)
    ]
