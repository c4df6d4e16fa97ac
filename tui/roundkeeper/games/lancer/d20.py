"""A d20 roll with its bonus, accuracy and difficulty: notation, working and exact chance."""

from fractions import Fraction
from functools import lru_cache

import msgspec

from ...engine.base import dice
from ...engine.base.dice import Rolled
from ...engine.base.text import show, signed
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee

# No roll takes more extra d6s than this, so that a wild figure cannot stall an attack.
MOST_DICE = 20
_WORDS = {
    "hit": "hits",
    "miss": "misses",
    "pass": "passes",
    "fail": "fails",
    "ap": "AP",
    "half": "half damage",
    "irreducible": "irreducible",
    "critical": "critical if it hits",
    "no-difficulty": "no difficulty",
    "no-base": "replaces the damage",
    "no-bonus": "no bonus damage",
    "maximum": "maximum damage",
    "average": "average damage",
    "overkill": "Overkill",
    "overkill-d6": "+1d6 for each Overkill",
    "ignore-engaged": "ignores Engaged",
    "ignore-hidden": "ignores Hidden",
    "ignore-sight": "needs no sight",
    "seeking": "Seeking",
    "arcing": "Arcing",
    "smart": "Smart",
    "origin": "fired from there",
    "pierces": "and all in between",
    "reaches": "in reach",
    "full-range": "at full Range",
}


class Throw(msgspec.Struct, frozen=True):
    applied: list[Applied]
    needs: int
    notation: str  # The d20 first, then the d6s, of which only the highest counts.
    certain: bool | None  # It succeeds or fails with no roll.
    veil: float  # More than nothing makes the target Invisible to it, and less sees through that.
    fumble: int = 0  # The highest face of the d20 that misses whatever the total.
    face: int = 0  # What a rule has made the d20 show, so that it is not thrown.

    @property
    def chance(self) -> Fraction:
        if self.certain is not None:
            return Fraction(self.certain)
        if self.fumble:
            return _unfumbled(self.notation, self.needs, self.fumble)
        return dice.chance(self.notation, self.needs)

    def share(self, least: int) -> float:
        """The chance of a total of `least` or more."""
        if self.fumble and self.certain is None:
            return float(_unfumbled(self.notation, least, self.fumble))
        return _share(self.notation, least) if self.certain is None else self.certain

    @property
    def reasons(self) -> list[str]:
        return [named(modifier) for modifier in self.applied if modifier.unit != "flag"]


@lru_cache(maxsize=4096)
def _share(notation: str, least: int) -> float:
    return float(dice.chance(notation, least))


@lru_cache(maxsize=1024)
def _unfumbled(notation: str, least: int, fumble: int) -> Fraction:
    rest = f"0{notation.removeprefix('d20')}"
    return sum((dice.chance(rest, least - face) for face in range(fumble + 1, 21)), Fraction()) / 20


@lru_cache(maxsize=1024)
def _notation(net: int, bonus: float) -> str:
    count = min(abs(net), MOST_DICE)
    extra = f"{'+' if net > 0 else '-'}{count}d6{'kh1' * (count > 1)}" if net else ""
    return f"d20{extra}{signed(bonus) if bonus else ''}"


def throw(applied: list[Applied], needs: int) -> Throw:
    """Ours: what fails by itself beats what succeeds by itself."""
    sums: dict[str, float] = {}
    for one in applied:
        sums[one.unit] = sums.get(one.unit, 0) + one.value
    fails = sums.get("miss", 0) > 0 or sums.get("fail", 0) > 0
    succeeds = sums.get("hit", 0) > 0 or sums.get("pass", 0) > 0
    net, fumble = int(sums.get("accuracy", 0)), 0
    if "no-difficulty" in sums:
        net = max(0, net)
    if "fumble" in sums:
        fumble = max(0, int(max(one.value for one in applied if one.unit == "fumble")))
    notation, face = _notation(net, sums.get("", 0)), 0
    if "face" in sums:
        face = max(1, min(20, int(next(one.value for one in applied if one.unit == "face"))))
        notation, fails = notation.replace("d20", str(face), 1), fails or face <= fumble
    return Throw(
        applied,
        needs + int(sums.get("defence", 0)),
        notation,
        False if fails else succeeds or None,
        sums.get("invisible", 0),
        0 if face else fumble,
        face,
    )


def named(modifier: Applied) -> str:
    if modifier.unit in _WORDS:
        return f"{modifier.name} ({_WORDS[modifier.unit]})"
    if modifier.unit == "ignore-cover":
        return f"{modifier.name} (ignores {'soft ' * (modifier.value < 2)}cover)"
    if modifier.unit in ("becomes", "bonus-becomes"):
        return (
            f"{modifier.name} ({'bonus damage ' * (modifier.unit != 'becomes')}as {modifier.type})"
        )
    if modifier.unit == "face":
        return f"{modifier.name} (the d20 shows {show(modifier.value)})"
    if modifier.unit == "fumble":
        return f"{modifier.name} (a natural {show(modifier.value)} or less misses)"
    if modifier.unit == "invisible":
        return f"{modifier.name} ({'' if modifier.value > 0 else 'ignores '}Invisible)"
    if modifier.unit == "accuracy" and modifier.value < 0:
        return f"{modifier.name} +{show(-modifier.value)} difficulty"
    return str(modifier)


def decisive(throw: Throw) -> list[Applied]:
    """The modifier that settles a roll that is not made."""
    units = ("hit", "pass") if throw.certain else ("miss", "fail")
    return [one for one in throw.applied if one.unit in units and one.value > 0][:1] or [
        one for one in throw.applied if one.unit == "fumble"
    ][:1]


def explain(ref: Referee, throw: Throw) -> None:
    """Log the modifiers by name, unless there is only a flat bonus, which the working shows."""
    told = [modifier for modifier in throw.applied if modifier.unit != "flag"]
    if len(told) > 1 or any(modifier.unit or modifier.borne for modifier in told):
        ref.log(f"Modifiers: {', '.join(throw.reasons)}.", "roll")


def working(rolled: Rolled) -> str:
    """'14 + 2 - 5 (of 2, 5) = 11'."""
    if 20 not in rolled.dice.sides:
        return str(rolled)
    bonus, faces = rolled.dice.bonus, rolled.faces
    words = [show(faces[0] if faces else rolled.total - bonus)]
    if bonus:
        words.append(f"{'+' if bonus > 0 else '-'} {show(abs(bonus))}")
    if len(faces) > 1:
        which = f"of {show(list(faces[1:]))}" if len(faces) > 2 else "d6"
        words.append(f"{'+' if rolled.dice.terms[1].sign > 0 else '-'} {max(faces[1:])} ({which})")
    return f"{' '.join(words)} = {show(rolled.total)}" if len(words) > 1 else words[0]
