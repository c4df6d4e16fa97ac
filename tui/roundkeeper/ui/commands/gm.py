"""The GM's commands: edits, options, the party, the oracle and pages to read."""

from ..play.play import Command

COMMANDS: dict[str, list[Command]] = {}
