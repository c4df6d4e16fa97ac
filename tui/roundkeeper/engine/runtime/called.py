"""A total that the table calls out, and whether a rule still needs to know the die."""

from typing import NamedTuple

import msgspec

from ..base import dice
from ..base.dice import Dice
from ..ruleset.rules import Rules
from ..state.fight import Fight
from ..state.questions import Goal


class Total(NamedTuple):
    """An answer to a roll, with the bonus counted in."""

    total: float


def naturals(wanted: Dice, goal: Goal, total: float) -> list[int]:
    """What the roll's own dice can have shown. For a total that the GM forced, anything."""
    own = dice.parse(goal.own)
    least, most = own.span()
    low, high = msgspec.structs.replace(wanted, terms=wanted.terms[len(own.terms) :]).span()
    every = range(least, most + 1)
    return [face for face in every if low <= total - wanted.bonus - face <= high] or [*every]


def is_read(rules: Rules, fight: Fight) -> bool:
    """Whether any rule in this fight looks at a natural roll."""
    file = rules.file
    held = [
        (who.actions, [one.own or file.features.get(one.id) for one in who.features])
        for who in fight.combatants
    ]
    named = rules.everywhere.union(
        *(rules.loadout(who).conditions for who in fight.combatants),
        (effect.name for who in fight.combatants for effect in who.effects),
    )
    conditions = [rules.catalogue.conditions.get(id) for id in named]
    own = (rule for who in fight.combatants for rule in rules.actions_of(who).values())
    windows = {id: file.windows[id] for rule in own for id in rule.windows}
    usual = msgspec.structs.replace(file, features={}, windows=windows)
    return b".natural" in msgspec.json.encode([usual, held, conditions])
