"""What a game's actions can hold in `data`, for a form."""

from collections.abc import Callable
from typing import NamedTuple

from ..schema.ruleset import Action, RulesetFile, Stat


class ActionData(NamedTuple):
    keys: Callable[[RulesetFile], dict[str, Stat]]  # The `essential` ones are shown first.
    # Given an action before and after an edit: the second, less what only followed from the first.
    revised: Callable[[Action, Action], Action]


# By `procedures.module`.
ACTION_DATA: dict[str, ActionData] = {}
