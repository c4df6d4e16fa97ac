"""Stated limits on input, all far above real use. docs/files.md lists them."""

COMBATANTS = 500
NAME_LENGTH = 80
TEXT_LENGTH = 4000
NUMBER = 1_000_000
DICE = 100
SIDES = 1000
EXPRESSION_LENGTH = 600
EXPRESSION_DEPTH = 30
NESTING = 20
STEPS_PER_COMMAND = 20_000
CHAIN = 200  # Actions under way, one inside another.
