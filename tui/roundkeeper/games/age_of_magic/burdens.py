"""With dice off, what wounds, tiredness and load do to a round's initiative and AP."""

from ...engine.base.text import show, tidy
from ...engine.effects import modifiers, pools
from ...engine.runtime.payloads import Called
from ...engine.runtime.referee import Referee
from ...engine.runtime.registry import step
from ...engine.runtime.scope import Scope
from ...engine.schema.traits import Modifier
from ...engine.state.fight import Combatant, Step


@step("age-of-magic.burden", Called)
def _burden(ref: Referee, at: Step, data: Called) -> None:
    """The figures stay the table's own: only the change in what weighs on them is applied.

    With dice on it still keeps count, so that turning them off takes nothing off twice.
    """
    for stat in ref.rules.file.order.opening:
        _shift(ref, ref.who(at.who), stat)


def _is_paid(rule: Modifier) -> bool:
    return bool(rule.spends or rule.limit or rule.do)


def _shift(ref: Referee, who: Combatant, stat: str) -> None:
    file, scope, before = ref.rules.file, Scope(ref, who), who.stats[stat]
    # A figure that was typed or rolled includes the last shift. A pool that has refilled does not.
    refilled = stat in who.max and who.max[stat] == who.tally.get(f"{stat}_full")
    was = who.tally.get(f"{stat}_shift", 0)
    full = tidy(before if refilled else before - was)
    # What has uses is left to a roll, which pays for it.
    applied = modifiers.applying(scope, stat)
    basic = modifiers.total([a for a in applied if not (a.borne and _is_paid(a.borne[1].rule))])
    now = tidy(full + basic - scope(file.stats[stat].derived or basic))
    if (least := file.rolls[stat].least) is not None:
        now = tidy(max(now, min(full, least)))
    if now == full and not was:
        return
    who.stats[stat], who.tally[f"{stat}_shift"] = now, tidy(now - full)
    if stat in who.max:
        who.max[stat] = who.tally[f"{stat}_full"] = full
        pools.note_total(who, stat, now)
    if ref.dice_mode(who) == "off" and now - full != was:
        why = f": {show(full)} before wounds, load and the like" if now != full else " again"
        ref.log(f"{who.name}, {ref.rules.stat_name(stat)} {show(now)}{why}.", "effect")
