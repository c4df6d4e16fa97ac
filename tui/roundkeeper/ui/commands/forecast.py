"""The forecast's command."""

from ..play.play import Command

COMMANDS: dict[str, list[Command]] = {}
