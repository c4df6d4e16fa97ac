"""Checks what is being typed into a form, and shows it as it would be in a fight."""

import copy
from typing import Any

from ..editing.enlist import build, fresh_template, our_keys, own_action, template_of, weapon
from ..editing.scene import checked as recurring
from ..runtime import registry
from ..runtime.referee import Referee
from ..schema.ruleset import Stat
from ..state.fight import Combatant

__all__ = [
    "as_its_side_is_run",
    "build",
    "essentials",
    "for_library",
    "fresh_template",
    "is_bare",
    "our_keys",
    "own_action",
    "recurring",
    "template_of",
    "weapon",
]
_PLACING = {"name", "side", "kind", "arrives", "hidden", "hex", "facing", "run_by", "role", "dice"}
_PLACING |= {"wits"}


def is_bare(entry: dict[str, Any]) -> bool:
    """Whether it is only a name and a place, so that every stat is the game's default."""
    return entry.keys() <= _PLACING


def for_library(ref: Referee, who: Combatant) -> dict[str, Any]:
    """`who` unhurt and whole: one that the fight has split, as a pilot from its mech, is joined."""
    if regroup := registry.regroup.get(ref.rules.file.procedures.module):
        regroup(ref := Referee(ref.rules, copy.deepcopy(ref.fight)))
        who = ref.find(who.id) or ref.who(who.summoned.owner if who.summoned else who.id)
    return fresh_template(ref.rules, who)


def essentials(stats: dict[str, Stat]) -> dict[str, Stat]:
    """Those marked `essential` or, where none is, the first few on the card."""
    usual = [(id, stat) for id, stat in stats.items() if stat.card and not stat.state]
    return {id: stat for id, stat in stats.items() if stat.essential} or dict(usual[:5])


def as_its_side_is_run(ref: Referee, entry: dict[str, Any]) -> dict[str, Any]:
    """A newcomer is the app's to run, if all on its side are."""
    side = [who for who in ref.fight.combatants if who.side == entry.get("side")]
    by_app = side and all(who.run_by == "app" for who in side)
    return {"run_by": "app"} | entry if by_app else entry
