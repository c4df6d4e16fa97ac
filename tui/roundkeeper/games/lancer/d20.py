"""A d20 roll with its bonus, accuracy and difficulty: notation, working and exact chance."""

from fractions import Fraction
from typing import NamedTuple

from ...engine.base import dice
from ...engine.base.dice import Rolled
from ...engine.base.text import show, signed
from ...engine.effects import modifiers
from ...engine.effects.modifiers import Applied
from ...engine.runtime.referee import Referee

# No roll takes more extra d6s than this, so that a wild figure cannot stall an attack.
MOST_DICE = 20


class Throw(NamedTuple):
    applied: list[Applied]
    needs: int = 0

    @property
    def notation(self) -> str:
        """The d20 first, then the d6s, of which only the highest counts."""
        net = int(modifiers.total(self.applied, "accuracy"))
        count, bonus = min(abs(net), MOST_DICE), modifiers.total(self.applied)
        extra = f"{'+' if net > 0 else '-'}{count}d6{'kh1' * (count > 1)}" if net else ""
        return f"d20{extra}{signed(bonus) if bonus else ''}"

    @property
    def chance(self) -> Fraction:
        return dice.chance(self.notation, self.needs)

    @property
    def reasons(self) -> list[str]:
        return [_named(modifier) for modifier in self.applied]


def _named(modifier: Applied) -> str:
    if modifier.unit and modifier.value < 0:
        return f"{modifier.name} +{show(-modifier.value)} difficulty"
    return str(modifier)


def explain(ref: Referee, throw: Throw) -> None:
    """Log the modifiers by name, unless there is only a flat bonus, which the working shows."""
    if len(throw.applied) > 1 or any(modifier.unit for modifier in throw.applied):
        ref.log(f"Modifiers: {', '.join(throw.reasons)}.", "roll")


def working(rolled: Rolled) -> str:
    """'14 + 2 - 5 (of 2, 5) = 11'."""
    bonus, faces = rolled.dice.bonus, rolled.faces
    words = [show(faces[0] if faces else rolled.total - bonus)]
    if bonus:
        words.append(f"{'+' if bonus > 0 else '-'} {show(abs(bonus))}")
    if len(faces) > 1:
        which = f"of {show(list(faces[1:]))}" if len(faces) > 2 else "d6"
        words.append(f"{'+' if rolled.dice.terms[1].sign > 0 else '-'} {max(faces[1:])} ({which})")
    return f"{' '.join(words)} = {show(rolled.total)}" if len(words) > 1 else words[0]
