"""A roll's variants, which its roller picks among while it is asked for."""

from ..base import bounds
from ..base.errors import Impossible, Mistake
from ..base.text import tidy
from ..effects import modifiers
from ..runtime import registry
from ..runtime.referee import Referee
from ..runtime.scope import Scope
from ..state import commands as c
from ..state.fight import Combatant
from ..state.questions import Opening, Rolling, Variant, Variants
from ..turns import rounds


def open_now(ref: Referee, who: str = "", stat: str = "") -> Variants | None:
    """Of the roll that is asked for, or of this cell of the opening grid."""
    at = ref.fight.stack[-1]
    if isinstance(ref.question, Opening):
        waiting = [who, stat] in rounds.cells_waiting(at)
        return _of_cell(ref, ref.who(who), stat) if waiting else None
    found = registry.variants.get(at.kind)
    begun = at.thrown is not None or at.called is not None  # It is a reroll that is asked for.
    return found(ref, at) if found and isinstance(ref.question, Rolling) and not begun else None


def _of_cell(ref: Referee, who: Combatant, stat: str) -> Variants | None:
    roll = ref.rules.file.rolls[stat]
    if not roll.varies:
        return None

    def one(variant: int) -> Variant:
        dice = rounds.dice_for(ref, who, stat, variant)
        bonus = dice.bonus + modifiers.total(modifiers.applying(Scope(ref, who), stat))
        ends = [end + bonus for end in dice.span()]
        low, high = (tidy(end if roll.least is None else max(end, roll.least)) for end in ends)
        return Variant(low, high)

    chosen, most = rounds.variant_of(ref, who, stat), ref.rules.file.stats[roll.varies].most
    now = who.stats[roll.varies] if chosen is None else chosen
    name = f"{who.name}'s {ref.rules.stat_name(stat)}"
    return Variants(name, "dice", int(now), int(bounds.DICE if most is None else most), one)


def vary(ref: Referee, command: c.Vary) -> None:
    variants = open_now(ref, command.who, command.stat)
    if variants is None:
        raise Impossible("no roll that can be varied is asked for")
    if ref.fight.faces:
        raise Impossible("some of its faces are typed already; undo them first")
    if not 0 <= command.variant <= variants.most:
        raise Mistake(f"take 0 to {variants.most} {variants.unit}")
    at = ref.fight.stack[-1]
    if isinstance(ref.question, Opening):
        rounds.vary(at, ref.who(command.who), command.stat, command.variant)
    else:
        at.variant = command.variant
