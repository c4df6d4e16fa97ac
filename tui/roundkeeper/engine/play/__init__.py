"""Carries out the commands that move a fight on."""

# Importing these registers the steps and functions that saves and rulesets call by name.
from ..combat import rolled_attacks
from ..instructions import functions, twists, upkeep, verbs
from ..maps import functions as map_functions

__all__ = ["functions", "map_functions", "rolled_attacks", "twists", "upkeep", "verbs"]
