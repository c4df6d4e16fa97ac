"""Stated limits on input, all far above real use. docs/files.md lists them."""

COMBATANTS = 500
FEATURES = 100  # On one combatant, as for its weapons and its actions.
NAME_LENGTH = 80
TEXT_LENGTH = 4000
NUMBER = 1_000_000
DICE = 100
SIDES = 1000
EXPLOSIONS = 10  # In a row, of one die.
EXPLODING_PIPS = 240  # Dice times sides, where they are added up: exact odds must stay quick.
EXPRESSION_LENGTH = 600
EXPRESSION_DEPTH = 30
EXPRESSION_PARTS = 5000  # With its named formulas written out.
NESTING = 20
STEPS_PER_COMMAND = 20_000
CHAIN = 200  # Actions under way, one inside another.
