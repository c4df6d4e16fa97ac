"""A platoon under the full rules: its weapon, its speed, its fire, and the troopers a hit costs."""

import math
from typing import Any, NamedTuple, cast

from ...engine.base import dice
from ...engine.base.errors import Mistake
from ...engine.base.text import show
from ...engine.editing import enlist
from ...engine.formulas.calls import function
from ...engine.runtime.referee import Referee
from ...engine.runtime.scope import Scope, fact_of
from ...engine.state.fight import Act, Combatant
from . import body, ground, weapons
from .common import me, table
from .weapons import Weapon

SMALL_ARMS = "small-arms"
GROUP = 2  # Points in each location roll.
_PAIR = 2  # Secondary weapons in a squad that set its range, and slow it.
# What kills troopers, besides the rows of `troop_losses`.
DICE, PLASMA, INFANTRY, BLOW = "dice", "plasma", "infantry", "blow"


class Toll(NamedTuple):
    troopers: int
    working: list[str]


def _arm(ref: Referee, who: Combatant, id: str) -> dict[str, Any]:
    known, name = table(ref, "small_arms"), who.stats[id]
    if name not in known:
        raise Mistake(f"{id}: the table small_arms has no {name!r}; give one of {', '.join(known)}")
    return cast("dict[str, Any]", known[name])


def _seconds(who: Combatant) -> int:
    return int(who.stats["secondaries"]) if who.stats["secondary"] else 0


def _motive(ref: Referee, who: Combatant) -> dict[str, Any]:
    usual = "tracked" if who.stats["troops"] == "mechanized" else who.stats["troops"]
    id = who.stats["motive"] or usual
    return {"id": id, "jump": 0, **table(ref, "troop_motives")[id]}


@function("troop_points")
def _troop_points(scope: Scope, mode: str) -> int:
    """Support weapons slow its best way of moving. Ours: they leave at least 1 point."""
    ref, who = scope.ref, me(scope)
    motive = _motive(ref, who)
    laden = _seconds(who) >= _PAIR and _arm(ref, who, "secondary").get("support")
    if laden and mode == ("jump" if motive["jump"] else "walk"):
        return int(max(1, motive[mode] - motive["burden"]))
    return int(motive[mode])


def each_does(ref: Referee, who: Combatant) -> float:
    """A trooper's damage: the mean over a squad's weapons."""
    size, seconds = who.stats["squad_size"], _seconds(who)
    total = _arm(ref, who, "primary")["damage"] * (size - seconds)
    total += _arm(ref, who, "secondary")["damage"] * seconds if seconds else 0
    return float(total / size)


def damage_of(ref: Referee, who: Combatant, hitting: int) -> int:
    return math.floor(round(hitting * each_does(ref, who), 6) + 0.5)


def burst(ref: Referee, who: Combatant, target: Combatant | None) -> str:
    """The dice that its machine guns add against infantry."""
    if target is None or target.kind != "infantry":
        return ""
    carried = ["primary", *["secondary"] * bool(_seconds(who))]
    return next(filter(None, (_arm(ref, who, id).get("burst", "") for id in carried)), "")


def outfit(ref: Referee, who: Combatant) -> None:
    stats, seconds = who.stats, _seconds(who)
    if seconds > stats["squad_size"]:
        raise Mistake(f"secondaries is for each squad; give at most {stats['squad_size']}")
    motive = _motive(ref, who)
    stats["motive"], stats["troops"] = motive["id"], motive["troops"]
    who.max["hp"] = stats["crew"] = max(stats["crew"], stats["hp"])
    reach = _arm(ref, who, "secondary" if seconds >= _PAIR else "primary")["range"]
    figures = {
        "name": "/".join(dict.fromkeys([stats["primary"], *[stats["secondary"]] * bool(seconds)])),
        "like": "rifles",
        "type": SMALL_ARMS,
        "short": reach,
        "medium": 2 * reach,
        "long": 3 * reach,
    }
    # Those that stand in for its small arms go. Any other is a gun that it tows.
    kept = (one for one in who.weapons if one["type"] not in (SMALL_ARMS, "plain"))
    who.weapons = [one for one in kept if one["name"] != "Rifles"]
    who.weapons.insert(0, enlist.weapon(ref.rules, figures, who))
    count_arms(ref, who)


def count_arms(ref: Referee, who: Combatant) -> None:
    """Its weapon's `damage` is the most that the living can do."""
    for weapon in weapons.carried(who) if body.is_platoon(who) else ():
        if weapon["type"] == SMALL_ARMS:
            weapon["damage"] = damage_of(ref, who, who.stats["hp"])


def in_the_open(ref: Referee, who: Combatant | None, target: Combatant, act: Act | None) -> bool:
    """Ours: any cover from the attacker counts as terrain that is not clear."""
    covered = who is not None and fact_of(ref, who, target, "cover", act) != "none"
    return not covered and ground.is_clear(ref, target)


def manner(who: Combatant, shot: Weapon) -> tuple[str, str]:
    """How a weapon kills troopers, and the dice that it does so with, if any."""
    if who.kind == "infantry" and (shot["type"] == SMALL_ARMS or not body.is_platoon(who)):
        return INFANTRY, ""
    way = weapons.vs_infantry(shot)
    return (DICE, way) if way[0].isdigit() else (way, "")


def toll(ref: Referee, target: Combatant, way: str, amount: int, exposed: bool) -> Toll:
    """The troopers that so much damage, or such a roll, kills."""
    mechanized, row = target.stats["troops"] == "mechanized", table(ref, "troop_losses").get(way)
    count, working = amount, []
    if row:
        count = -(-amount // row["per"]) + row["plus"] if amount else 0
        working.append(f"{amount}/{row['per']}" + f" + {row['plus']}" * bool(row["plus"]))
    elif way == BLOW:
        count = max(1, amount // 10) if amount else 0
        working.append(f"a tenth of {amount}")
    if mechanized and row:
        count *= 2
        working.append("doubled as mechanized")
    elif mechanized and way in (DICE, INFANTRY):
        count = -(-count // 2)
        working.append("halved as mechanized")
    if exposed:
        count *= 2
        working.append("doubled in the open")
    if (divisor := target.stats["armor_divisor"]) != 1:
        count = math.ceil(count / divisor)
        working.append(f"divided by {show(divisor)} for armor")
    return Toll(count, working)


def plus_dice(amount: int, notation: str) -> list[tuple[int, float]]:
    """Each total, with its chance."""
    if not notation:
        return [(amount, 1.0)]
    return [(amount + int(n), float(p)) for n, p in dice.distribution(notation).items()]
