"""A ruleset's expressions: their compiler, their functions and what they can see."""
