"""Carries out the commands that move a fight on."""

# Importing these registers the steps and functions that saves and rulesets call by name.
from ..instructions import functions, verbs
from ..maps import functions as map_functions
from ..reactions import triggers

__all__ = ["functions", "map_functions", "triggers", "verbs"]
