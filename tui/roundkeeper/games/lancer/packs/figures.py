"""An item's tags, damage, reach and stats, under our keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..gear import AREAS, DAMAGE_TYPES
from . import reading
from .shapes import Figure, Item, Tag, several

Figures = dict[str, Any]
REACH = ("range", "threat", "thrown", *AREAS)
UNAUTOMATED = "effect not automated"
# A weapon with no damage is harmless, and could not be Braced against.
UNKNOWN_DAMAGE = "0 kinetic"
_FLAGS = ("ap", "arcing", "seeking", "smart", "loading", "ordnance", "overkill")
_COUNTS = ("accurate", "inaccurate", "reliable", "knockback", "recharge", *REACH)
_STACKING = ("accurate", "inaccurate", "knockback")
_SIZES = ("auxiliary", "main", "heavy", "superheavy")
_TYPES = ("rifle", "cannon", "launcher", "cqb", "nexus", "melee")
# These matter when a mech is built, not when it fights.
_UNSAID = ("unique", "set_damage_type", "set_damage_value", "set_max_uses", "mod", "exotic")
_SAME = ("hp", "armor", "evasion", "edef", "speed", "size", "structure", "stress", "activations")
SIGNED = ("hull", "agility", "systems", "engineering", "attack", "tech_attack")
# COMP/CON's names for our stats, across its versions.
STATS = {id: id for id in (*_SAME, *SIGNED, "limited_bonus")} | {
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
    "activations_pct": "extra_turn_at",
}


def tag_name(tag: Tag) -> str:
    return tag.id.removeprefix("tg_")


def note(figures: Figures, *words: str) -> None:
    figures["tags"] = list(dict.fromkeys([*figures.get("tags", ()), *map(reading.name, words)]))


def merged(*several_figures: Figures) -> Figures:
    figures: Figures = {}
    for more in several_figures:
        figures |= {key: value for key, value in more.items() if key != "tags"}
        if "tags" in more:
            note(figures, *more["tags"])
    return figures


def add_up(figures: Figures, more: Figures) -> None:
    for key, value in more.items():
        if key == "tags":
            note(figures, *value)
        elif key in ("damage", "heat_self"):
            joint = ", " if key == "damage" else "+"
            figures[key] = joint.join(filter(None, (figures.get(key), value)))
        elif key in _FLAGS or key in ("reliable", "recharge", "limited"):
            figures[key] = max(figures.get(key, 0), value)
        else:
            figures[key] = figures.get(key, 0) + value


def stats(level: reading.Level, given: Mapping[str, object]) -> dict[str, float]:
    """The numbers among a frame's or a class's stats, under our names."""
    found: dict[str, float] = {}
    for key, value in given.items():
        value = level.at_tier(value)
        if isinstance(value, list):  # A choice of sizes.
            value = value[0] if value else None
        number = 0.5 if value in (0.5, "0.5", "1/2") else level.number(value)
        if (id := STATS.get("size" if key == "sizes" else key)) and number is not None:
            found[id] = found.get(id, number) if key == "sizes" else number
    return found


@dataclass
class Reader:
    """Reads one item's figures, and notes what the GM should know about them."""

    name: str
    level: reading.Level
    warnings: list[str] = field(default_factory=list)

    def tags(self, tags: Sequence[Tag]) -> Figures:
        """One that we do not know is kept in words."""
        figures: Figures = {}
        for tag in tags:
            id, value = tag_name(tag), 1 if tag.val is None else tag.val
            number, roll = self.level.number(value), self.level.roll(value)
            if id in _FLAGS:
                figures[id] = True
            elif id in _COUNTS and number is not None and number >= 0:
                old = figures.get(id, 0)
                figures[id] = old + number if id in _STACKING else max(old, number)
            elif id == "heat_self" and roll:
                add_up(figures, {id: str(roll)})
            elif id == "limited" and roll:
                figures[id] = max(0, int(roll.total([1] * len(roll.sides))))
                if roll.terms:
                    self.warnings.append(
                        f"{self.name} is Limited {roll}; it has the least, {figures[id]}, "
                        "until you edit it"
                    )
            elif id and id not in _UNSAID:
                amount = "" if tag.val is None else self.level.filled(tag.val)
                each = f"{amount}/{id}" if id in ("round", "turn") else ""
                note(figures, each or f"{id.replace('_', ' ')} {amount}")
        return figures

    def damage(self, listed: Sequence[Figure]) -> Figures:
        figures: Figures = {}
        packets = []
        for figure in listed:
            value = figure.val if figure.damage is None else figure.damage
            kind, roll = figure.type.lower(), self.level.roll(value)
            if value == "N/A":
                continue
            if roll is None:
                packets.append(f"0 {kind}" if kind in DAMAGE_TYPES else UNKNOWN_DAMAGE)
                note(figures, "damage not fixed")
                self.warnings.append(
                    f"{self.name} has no fixed damage; state it with each hit, or edit it"
                )
            elif kind in DAMAGE_TYPES:
                packets.append(f"{roll} {kind}")
            else:
                packets.append(str(roll))
                note(figures, "damage type not chosen")
                self.warnings.append(
                    f"{self.name} has no damage type chosen; it counts as kinetic until you edit it"
                )
            if figure.ap:
                figures["ap"] = True
            if (reliable := self.level.number(figure.reliable) or 0) > 0:
                add_up(figures, {"reliable": reliable})
        return figures | {"damage": ", ".join(packets)}

    def reach(self, listed: Sequence[Figure]) -> Figures:
        figures: Figures = {}
        for figure in listed:
            kind, spaces = figure.type.lower(), self.level.number(figure.val)
            if kind in REACH and spaces is not None and spaces >= 0:
                add_up(figures, {kind: spaces})
            elif figure.val != "N/A":
                note(figures, f"{kind} {self.level.filled(figure.val)}")
        return figures

    def aim(self, item: Item) -> Figures:
        """What an NPC's attack adds to its roll."""
        bonus, edge = (self.level.number(one) or 0 for one in (item.attack_bonus, item.accuracy))
        figures = {"attack_bonus": bonus, "accurate": max(0, edge), "inaccurate": max(0, -edge)}
        return {key: value for key, value in figures.items() if value}

    def weapon(self, item: Item, profile: Item) -> Figures:
        words = f"{item.mount} {item.weapon_type or item.type}".lower().replace("/", " ").split()
        usual = "auxiliary" if "aux" in words else "superheavy" if "ship-class" in words else "main"
        own = {tag.id for tag in profile.tags}
        figures = {
            "size": next((word for word in words if word in _SIZES), usual),
            "type": next((word for word in words if word in _TYPES), "other"),
        }
        for more in (
            self.damage(several(profile.damage or item.damage)),
            self.tags([*(tag for tag in item.tags if tag.id not in own), *profile.tags]),
            self.reach(several(profile.range or item.range)),
            self.aim(item),
        ):
            add_up(figures, more)
        attacks = self.level.number(item.attacks) or 1
        if item.no_attack or profile.no_attack or not (item.skirmish or item.barrage):
            attacks = 0
        return figures | ({"attacks": max(0, attacks)} if attacks != 1 else {})
