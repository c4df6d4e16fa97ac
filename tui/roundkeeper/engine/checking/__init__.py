"""Finds the mistakes in a ruleset before anyone plays it."""
