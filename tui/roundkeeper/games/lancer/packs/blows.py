"""What a hit or a failed save does to someone: as v3 data gives it, and as instructions."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..gear import DAMAGE_TYPES
from .figures import Figures, Reader
from .shapes import Item, several

SKILLS = ("hull", "agility", "systems", "engineering")
CONDITIONS = (
    *("impaired", "slowed", "immobilized", "jammed", "shredded", "stunned"),
    *("prone", "lock-on", "exposed"),
)
LASTING = ("prone", "lock-on", "exposed")  # These have rules of their own for ending.
USUAL = "end-of-next-turn"
_DURATIONS = {
    f"{key}_{whose}": (until, whose == "self")
    for whose in ("self", "target")
    for key, until in (
        ("next_turn_end", USUAL),
        ("next_turn_start", "start-of-next-turn"),
        ("start_turn", "start-of-next-turn"),
    )
} | {"end_turn_self": ("end-of-turn", True), "end_turn_target": (USUAL, False), "": ("", False)}


class Harm(NamedTuple):
    dice: str
    type: str
    ap: bool = False


class Status(NamedTuple):
    id: str
    until: str = ""
    mine: bool = False  # The duration counts the turns of whoever caused it.

    @property
    def is_usual(self) -> bool:
        """Whether a weapon's `inflicts` would last as long."""
        return not self.mine and self.until == ("" if self.id in LASTING else USUAL)


@dataclass
class Effects:
    harms: list[Harm] = field(default_factory=list)
    statuses: list[Status] = field(default_factory=list)
    push: int = 0

    def __bool__(self) -> bool:
        return bool(self.harms or self.statuses or self.push)

    @property
    def damage(self) -> Figures:
        """As a weapon's keys; nothing where only some of it is AP."""
        if len({harm.ap for harm in self.harms}) != 1:
            return {}
        text = ", ".join(f"{harm.dice} {harm.type}" for harm in self.harms)
        return {"damage": text} | ({"ap": True} if self.harms[0].ap else {})

    def instructions(self, half: bool = False, tech: bool = False) -> list[Figures]:
        do: list[Figures] = [
            {"damage": dice, "type": kind + " ap" * ap + " half" * half}
            for dice, kind, ap in self.harms
        ]
        do += [{"push": str(self.push)}] * bool(self.push)
        for id, until, mine in self.statuses:
            given = {"apply": id, "until": until, "whose": "me" * mine, "note": "tech" * tech}
            do.append({key: value for key, value in given.items() if value})
        return [one | {"to": "target", "when": "not target.out"} for one in do]


@dataclass
class Blow:
    effects: Effects  # With a save, those of failing it.
    save: str = ""
    half: bool = False  # Passing the save halves the damage.
    passed: Effects = field(default_factory=Effects)

    def instructions(self, tech: bool = False) -> list[Figures]:
        failed = self.effects.instructions(tech=tech)
        if not self.save:
            return failed
        passed = Effects(self.effects.harms * self.half).instructions(half=True)
        passed += self.passed.instructions(tech=tech)
        then = {"failed": failed} | ({"passed": passed} if passed else {})
        save = {"call": "lancer.force-save", "to": "target", "note": self.save}
        return [save | {"when": "not target.out", "then": then}]

    def as_action(self, tech: bool) -> tuple[Figures, list[Figures]] | None:
        """An action's `data`, which has odds, and its `on_hit`, if they can say just the same."""
        effects = self.effects
        if not self.save or self.passed or (effects.harms and not effects.damage):
            return None
        data = {"save": self.save} | effects.damage
        if effects.harms and not self.half:
            data["all_or_nothing"] = True
        statuses = list(effects.statuses)
        if statuses and statuses[0].is_usual:
            data["inflicts"] = statuses.pop(0).id
        return data, Effects([], statuses, effects.push).instructions(tech=tech)


def condition_named(word: object) -> str:
    bare = "".join(filter(str.isalpha, str(word).lower()))
    bare = {"slow": "slowed", "immobilised": "immobilized", "lockedon": "lockon"}.get(bare, bare)
    return next((id for id in CONDITIONS if id.replace("-", "") == bare), "")


def _skill(save: Any) -> str | None:
    """Empty for no save, and None for one that cannot be read."""
    word = str(save.get("stat") if isinstance(save, dict) else save).lower()
    return next((id for id in SKILLS if id[:3] == word[:3]), None) if save else ""


def structured(reader: Reader, effect: Item) -> list[Blow] | None:
    """An effect's damage and statuses, a blow for each save. None if it has more than we can do."""
    beyond = (effect.add_special, effect.add_other, effect.remove_special, effect.bonus_damage)
    if effect.condition or effect.add_resist or any(beyond):
        return None
    blows: dict[str, Blow] = {}

    def blow(save: object, target: object) -> Blow | None:
        if (skill := _skill(save or effect.save)) is None or target in ("self", "ally"):
            return None
        return blows.setdefault(skill, Blow(Effects(), skill))

    for figure in several(effect.damage):
        roll = reader.level.roll(figure.val if figure.damage is None else figure.damage)
        into, kind = blow(figure.save, figure.target), figure.type.lower()
        if not (roll and into and kind in DAMAGE_TYPES):
            return None
        into.effects.harms.append(Harm(str(roll), kind, figure.ap))
        into.half = figure.save_half
    for given in several(effect.add_status or []):
        status = given if isinstance(given, dict) else {"id": given}
        into, id = blow(status.get("save"), status.get("target")), condition_named(status.get("id"))
        lasts = _DURATIONS.get(str(status.get("duration", effect.duration)))
        if not (into and id and lasts):
            return None
        into.effects.statuses.append(Status(id, *lasts))
    return list(blows.values())
