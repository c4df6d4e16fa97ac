"""The shared turn engine. It knows no game, no file and no screen."""

# Importing these registers the steps and functions that saves and rulesets call by name.
from .actions import declarations
from .instructions import functions, instructions
from .maps import functions as map_functions
from .reactions import triggers, windows
from .turns import rounds

__all__ = [
    "declarations",
    "functions",
    "instructions",
    "map_functions",
    "rounds",
    "triggers",
    "windows",
]
