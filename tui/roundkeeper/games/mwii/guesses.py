"""Quick guesses at harm: for hexes not yet reached, and to pick whom to ask the rules about."""

from functools import lru_cache

from ...engine.effects import lasting
from ...engine.ruleset.rules import Rules
from ...engine.runtime.referee import Referee
from ...engine.state.fight import Combatant
from .checks import chance
from .weapons import Weapon

_MISSILES_HITTING = 0.63
_ON_ATTACKS = frozenset(
    ("volley", "weapon", "range", "cluster", "damage", "physical", "physical-damage", "taken")
)


def damage(weapon: Weapon) -> float:
    return weapon["damage"] * (weapon["missiles"] * _MISSILES_HITTING or 1)


def harm(weapon: Weapon, needs: int, distance: int, hot: bool = False) -> float:
    """Where a shot at short range `needs` so much."""
    if distance > weapon["long"]:
        return 0
    if distance > weapon["short"]:
        needs += 2 if distance <= weapon["medium"] else 4
    elif distance <= weapon["minimum"] and not (hot and weapon["type"] == "lrm"):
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
    least -= 4 * (not stats["walk"] or lasting.has(ref, target, "immobile"))
    return int(least - 2 * bool(lasting.find(target, "prone")) + told.get("modifier", 0))
