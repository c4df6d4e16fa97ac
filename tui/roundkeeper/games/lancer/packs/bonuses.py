"""An item's bonuses: as changes that a feature makes, or summed into an NPC's stats."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ....engine.base.text import show, signed
from .figures import REACH, SIGNED, STATS, Figures, Reader
from .shapes import Bonus, Item

_NAMES = {"hp": "HP", "edef": "E-Defense", "extra_turn_at": "an extra turn against"}
# These matter when a mech is built, or between fights.
_OUT_OF_PLAY = ("sp", "ai_cap", "skill_point", "mech_skill_point", "talent_point", "license_point")
_LARGEST = 3
# What a pilot adds to a frame's figure, and so to one that replaces it.
_PILOTS_PART = {
    "hp": "grit + 2 * hull",
    "repair_cap": "hull // 2",
    "evasion": "agility",
    "speed": "agility // 2",
    "edef": "systems",
    "tech_attack": "systems",
    "heat_cap": "engineering",
    "save_target": "grit",
}


class Counted(NamedTuple):
    stat: str
    amount: float
    how: str = "add"  # Or "replace" the base, or "overwrite" the result.

    def __str__(self) -> str:
        name = _NAMES.get(self.stat, self.stat.replace("_", " "))
        return f"{name} {signed(self.amount) if self.how == 'add' else show(self.amount)}"


def _listed(item: Item) -> list[Bonus]:
    """v2 packs hold an NPC feature's bonuses as maps."""
    return item.bonuses or [
        Bonus(id, value, replace=given is item.replace, overwrite=given is item.override)
        for given in (item.bonus, item.override, item.replace)
        for id, value in given.items()
        if value
    ]


def _filter(bonus: Bonus) -> str | None:
    """A test of the weapon in hand; None where it cannot be put as one."""
    tests = []
    for words, test in (
        (bonus.weapon_types, "weapon.type == '{}'"),
        (bonus.weapon_sizes, "weapon.size == '{}'"),
        (bonus.damage_types, "'{}' in weapon.damage"),
        (bonus.range_types, "weapon.{} > 0"),
    ):
        wanted = [word.lower() for word in words]
        if wanted and "any" not in wanted:
            if not all(word in _FILTERS for word in wanted):
                return None
            tests.append(f"({' or '.join(map(test.format, wanted))})")
    return " and ".join(tests)


_FILTERS = (
    *("rifle", "cannon", "launcher", "cqb", "nexus", "melee"),
    *("auxiliary", "main", "heavy", "superheavy", "kinetic", "energy", "explosive", "burn", "heat"),
    *REACH,
)


class Bonuses(NamedTuple):
    stats: list[Counted]
    changes: list[Figures]  # To weapons.
    modifiers: list[Figures]
    uncounted: list[str]


def of(reader: Reader, item: Item) -> Bonuses:
    found = Bonuses([], [], [], [])
    for bonus in _listed(item):
        if bonus.val is None or bonus.id in _OUT_OF_PLAY:
            continue
        if bonus.id == "overcharge" and isinstance(bonus.val, list):
            track = [str(roll) for step in bonus.val[:20] if (roll := reader.level.roll(step))]
            found.changes.append({"stat": "overcharge_track", "becomes": repr(track)})
            continue
        half = reader.level.at_tier(bonus.val) in (0.5, "0.5") and bonus.id == "size"
        amount, test = 0.5 if half else reader.level.number(bonus.val), _filter(bonus)
        when = {"when": test} if test else {}
        if amount is None or test is None:
            found.uncounted.append(bonus.id.replace("_", " "))
            reader.warnings.append(
                f"{reader.name}'s bonus to {bonus.id} is no number or formula; add it yourself"
            )
        elif bonus.id == "range":
            for key in [word.lower() for word in bonus.range_types] or ["range"]:
                has = " and ".join(filter(None, (test, f"weapon.{key} > 0")))
                change = {"stat": f"weapon.{key}", "add": amount, "when": has}
                found.changes.extend([change] * (key in REACH))
        elif bonus.id == "damage":
            found.modifiers.append({"rolls": ["damage"], "value": amount} | when)
        elif bonus.id == "attack" and test:
            found.modifiers.append({"rolls": ["melee", "ranged"], "value": amount} | when)
        elif (stat := STATS.get(bonus.id)) and not test:
            fixed = bonus.overwrite or stat == "extra_turn_at"
            how = "overwrite" if fixed else "replace" if bonus.replace else "add"
            found.stats.append(Counted(stat, amount, how))
        else:
            found.uncounted.append(bonus.id.replace("_", " "))
    return found


def as_change(bonus: Counted) -> Figures:
    if bonus.how == "replace" and bonus.stat in _PILOTS_PART:
        return {"stat": bonus.stat, "becomes": f"{bonus.amount} + {_PILOTS_PART[bonus.stat]}"}
    if bonus.how != "add":
        return {"stat": bonus.stat, "becomes": bonus.amount}
    if not bonus.amount:  # As with Grit at level 0. A change that adds nothing is refused.
        return {"stat": bonus.stat, "add": "0"}
    most = {"armor": 4, "size": _LARGEST}.get(bonus.stat)
    whole = {"becomes": "size // 1"} if bonus.stat == "size" and bonus.amount >= 1 else {}
    return {"stat": bonus.stat, "add": bonus.amount} | whole | ({"most": most} if most else {})


def summed(bases: Mapping[str, float], counted: Iterable[Counted]) -> dict[str, float]:
    """The highest overwrite is final. Otherwise replacements become the base, and the rest add."""
    by_stat: dict[str, list[Counted]] = {id: [] for id in bases}
    for bonus in counted:
        by_stat.setdefault(bonus.stat, []).append(bonus)
    found = {}
    for id, own in by_stat.items():
        fixed, replacing, added = (
            [one.amount for one in own if one.how == how] for how in ("overwrite", "replace", "add")
        )
        base = sum(replacing) if replacing else bases.get(id, 0)
        value = base + sum(added)
        if id == "size" and sum(added) > 0:  # A step up from 1/2 is 1, and growth stops at 3.
            value = min(int(base) + sum(added), max(_LARGEST, base))
        value = max(fixed, default=value)
        found[id] = value if id in SIGNED else max(0.5 if id == "size" else 0, value)
    return found
