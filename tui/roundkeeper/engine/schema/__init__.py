"""The shape of a ruleset's TOML. docs/rulesets.md explains every key."""
