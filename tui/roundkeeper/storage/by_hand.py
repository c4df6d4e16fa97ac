"""What the editor needs to change an entry by hand: its lists, its build, an action's figures."""

import copy
from typing import Any

import msgspec

from ..engine.editing import enlist
from ..engine.effects import derived
from ..engine.ruleset.rules import COMPLETERS, Rules
from ..engine.runtime.action_data import ACTION_DATA
from ..engine.runtime.referee import Referee
from ..engine.schema.ruleset import Action, Stat
from ..engine.state.fight import Combatant
from .designs import Design

Entry = dict[str, Any]


def holds_words(stat: Stat, value: object) -> bool:
    """Whether it is a table of text by name, which starts empty."""
    texts = isinstance(value, dict) and all(isinstance(one, str) for one in value.values())
    return texts and stat.default == {} and not stat.state


def listed(entry: Entry, who: Combatant, key: str) -> list[Entry]:
    """Its weapons, actions or features as `entry` would hold them."""
    if who.changed and "changed" not in entry:  # Its features would make their changes twice.
        derived.take_back(who := copy.deepcopy(who))
    found: list[Entry] = msgspec.to_builtins(getattr(who, key))
    return found


def ready_for(ref: Referee, entry: Entry, who: Combatant, key: str, value: object) -> Entry:
    """`entry` in the form in which `key` can be set to `value`."""
    if "build" in entry and who.built:
        # A list or a table beside a build would be added to the build's own.
        return Design.of(ref, entry).written_out() if isinstance(value, list | dict) else entry
    if isinstance(who.built.get(key), int) and who.built[key] != value:
        return entry | enlist.rebuilt(ref, who, who.built | {key: value})
    return entry


def action_figures(rules: Rules) -> dict[str, Stat]:
    game = ACTION_DATA.get(rules.file.procedures.module)
    return game.keys(rules.file) if game else {}


def edited_action(ref: Referee, action: Entry, key: str, value: object) -> Entry:
    """With `key` set or, given None, left out. It is checked, and completed as in a fight."""
    rules, module = ref.rules, ref.rules.file.procedures.module
    if key == "data" and isinstance(value, dict):
        usual = {id: stat.default for id, stat in action_figures(rules).items()}
        value = {id: figure for id, figure in value.items() if figure != usual.get(id)}
    changed = {k: v for k, v in (action | {key: value}).items() if v is not None}
    if game := ACTION_DATA.get(module):
        old, new = (msgspec.convert(one, Action, strict=False) for one in (action, changed))
        changed = msgspec.to_builtins(COMPLETERS[module](rules.file, game.revised(old, new)))
    enlist.own_action(rules, changed)
    return changed
