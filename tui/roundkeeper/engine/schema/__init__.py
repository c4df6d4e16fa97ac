"""The shape of a ruleset's TOML. tools/reference.py makes the manual's tables and the JSON Schemas
from the docstrings here, so they speak to a ruleset's author."""
