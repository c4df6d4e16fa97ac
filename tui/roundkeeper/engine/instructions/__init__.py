"""The verbs and functions that a ruleset's rules are written in."""
