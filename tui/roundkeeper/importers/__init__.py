"""Other programs' files, as library combatants."""

from ..engine.ruleset.rules import Rules


def takes_lists(rules: Rules) -> bool:
    """Whether a MegaMek force list can join an encounter of this game."""
    return rules.file.procedures.module == "mwii"
