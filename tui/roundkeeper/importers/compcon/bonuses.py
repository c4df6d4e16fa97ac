"""What gear, talents and traits add to a combatant's figures, and the card's words about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...engine.base.text import signed
from ...games.lancer.packs import reading
from . import abilities, weapons
from .draft import Draft
from .shapes import Bonus, Item

# COMP/CON's names for our stats, across its versions.
_SAME = ("hp", "armor", "evasion", "edef", "speed", "size", "structure", "stress", "activations")
STATS = {id: id for id in (*_SAME, "hull", "agility", "systems", "engineering")} | {
    "attack": "attack",
    "tech_attack": "tech_attack",
    "limited_bonus": "limited_bonus",
    "evade": "evasion",
    "heatcap": "heat_cap",
    "repcap": "repair_cap",
    "sensor": "sensors",
    "sensor_range": "sensors",
    "sensorRange": "sensors",
    "save": "save_target",
    "saveTarget": "save_target",
    "agi": "agility",
    "sys": "systems",
    "eng": "engineering",
}
_NAMES = {"hp": "HP", "edef": "E-Defense"}
_SIGNED = ("hull", "agility", "systems", "engineering", "attack", "tech_attack")


@dataclass
class Bonuses:
    draft: Draft
    counted: list[tuple[Bonus, int]] = field(default_factory=list)

    def take(self, item: Item, text: str, has_actions: bool = False, name: str = "") -> None:
        """Count an item's bonuses, and list it unless its actions say it all."""
        said = [words for bonus in item.bonuses if (words := self._count(item, bonus))]
        for stat in ("resist", "immune"):
            if kinds := abilities.rulings(item).get(stat):
                self.draft.listed(stat, *kinds)
                said.append(f"{stat} {' and '.join(kinds)}")
        if abilities.rulings(item).get("mount_accuracy"):
            said.append("on its mount")
        told = any(text in action.get("about", "") for action in self.draft.actions)
        if said or not has_actions or (text and not told):
            counted = f"Counted: {', '.join(said)}. " * bool(said)
            self.draft.traits[reading.name(name or item.name)] = reading.shortened(counted + text)

    def _count(self, item: Item, bonus: Bonus) -> str:
        draft, amount = self.draft, self.draft.level.number(bonus.val)
        if bonus.id == "overcharge" and isinstance(bonus.val, list):
            track = [str(draft.level.roll(step) or "") for step in bonus.val]
            draft.stats["overcharge_track"] = list(filter(None, track))
            return "Overcharge heat"
        special = {"core_power": "core_power", "activations_pct": "extra_turn_at"}.get(bonus.id)
        if bonus.val is None or not (special or bonus.id in STATS or weapons.is_for_weapons(bonus)):
            return ""
        if amount is None:
            draft.warnings.append(
                f"{item.name}'s bonus to {bonus.id} is no number or formula; add it yourself"
            )
            return ""
        id = special or STATS.get(bonus.id, bonus.id)
        if special:
            draft.stats[special] = max(0, amount)
        else:
            self.counted.append((bonus, amount))
        name = _NAMES.get(id, id.replace("_", " "))
        return f"{name} {amount if special or bonus.replace or bonus.overwrite else signed(amount)}"

    def _final(self, id: str, base: float, skill: int) -> float:
        own = [
            (bonus, amount)
            for bonus, amount in self.counted
            if STATS.get(bonus.id) == id and not weapons.is_for_weapons(bonus)
        ]
        if fixed := [amount for bonus, amount in own if bonus.overwrite]:
            return max(fixed)
        base = max((amount for bonus, amount in own if bonus.replace), default=base)
        added = sum(amount for bonus, amount in own if not bonus.replace)
        if id == "size" and added:  # A step up from 1/2 is 1, and growth stops at 3.
            return min(int(base) + added, max(3, base))
        return base + skill + added

    def settle(self, bases: dict[str, float], skills: dict[str, int]) -> None:
        """Write the final stats, and improve the weapons that each bonus is for."""
        for id, base in bases.items():
            value = self._final(id, base, skills.get(id, 0))
            least = 0.5 if id == "size" else 0
            self.draft.stats[id] = value if id in _SIGNED else max(least, value)
        for bonus, amount in self.counted:
            for weapon in self.draft.weapons if weapons.is_for_weapons(bonus) else ():
                weapons.improve(weapon, bonus, amount)


def figures(level: reading.Level, stats: dict[str, object]) -> dict[str, float]:
    """The numbers among `stats`, under our names."""
    found: dict[str, float] = {}
    for key, value in stats.items():
        value = level.at_tier(value)
        if isinstance(value, Sequence) and not isinstance(value, str):  # A choice of sizes.
            value = value[0] if value else None
        number = 0.5 if value in (0.5, "0.5") else level.number(value)
        if (id := STATS.get("size" if key == "sizes" else key)) and number is not None:
            found[id] = found.get(id, number) if key == "sizes" else number
    return found
