"""A ruleset made ready for play."""
