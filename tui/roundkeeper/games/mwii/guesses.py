"""Quick guesses at harm: for hexes not yet reached, and to pick whom to ask the rules about."""

from functools import lru_cache

from ...engine.effects import lasting
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Combatant
from . import hull, loads, troopers
from .checks import chance
from .weapons import Weapon

_MISSILES_HITTING = 0.63
_BURSTS = {"ultra": 1.4, "rotary": 3.0}  # Hits, from as many shots as it is wise to fire.
_KINDS = {"atm": ("", "er", "he"), "mml": ("", "srm"), "lbx": ("", "cluster")}
# What a hit's heat or pod is worth, in points of damage.
BESIDES = {"plasma-rifle": 2.5, "plasma-cannon": 5.0, "narc": 3.0, "inarc": 4.0}
_ON_ATTACKS = frozenset(
    ("volley", "weapon", "range", "cluster", "damage", "physical", "physical-damage", "taken")
)


def damage(weapon: Weapon) -> float:
    if weapon["type"] == troopers.SMALL_ARMS:
        return weapon["damage"] * _MISSILES_HITTING
    if "rule" not in weapon or (rule := weapon["rule"]) in ("", "lrm", "srm"):
        return weapon["damage"] * (weapon["missiles"] * _MISSILES_HITTING or 1)
    share = 1 if rule == "streak" else _MISSILES_HITTING + 0.15 * (rule in ("atm", "hag"))
    each = weapon["damage"] * _BURSTS.get(rule, 1) + BESIDES.get(rule, 0)
    return each * (weapon["missiles"] * share or 1)


def harm(
    rules: Rules | None, weapon: Weapon, needs: int, distance: int, hot: bool = False
) -> float:
    """Where a shot at short range `needs` so much. Given `rules`, with its best kind of ammo."""
    if "rule" in weapon:
        if rules and weapon["rule"] in _KINDS:
            loaded = (loads.with_load(rules, weapon, kind) for kind in _KINDS[weapon["rule"]])
            return max(harm(None, one, needs, distance, hot) for one in loaded)
        needs += weapon["to_hit"]
    if distance > weapon["long"]:
        return 0
    if distance > weapon["short"]:
        needs += 2 if distance <= weapon["medium"] else 4
    if distance <= weapon["minimum"] and not (hot and weapon["type"] == "lrm"):
        needs += weapon["minimum"] - distance + 1
    return damage(weapon) * chance(needs)


@lru_cache(maxsize=16)
def _foreseen(rules: Rules) -> bool:
    known = rules.file.tables.get("foreseen_modifiers", {}).get("ids", ())
    listed = rules.file.modifiers.items()
    return all(id in known or _ON_ATTACKS.isdisjoint(one.rolls) for id, one in listed)


def hold(ref: Referee) -> bool:
    """Whether no feature or house rule could make an attack better than a guess allows for."""
    return _foreseen(ref.rules) and ref.hooked.isdisjoint(_ON_ATTACKS)


def kindest(ref: Referee, who: Combatant, target: Combatant) -> int:
    """The least that its target could add to a shot."""
    stats, told = target.stats, ref.fight.pairs.get(f"{who.id}>{target.id}", {})
    least = ref.rules.lookup("hexes_moved", stats["hexes"]) - (stats["last_move"] == "sprint")
    least -= 4 * (not hull.cruise(target) or lasting.has(ref, target, "immobile"))
    return int(least - 2 * bool(lasting.find(target, "prone")) + told.get("modifier", 0))
