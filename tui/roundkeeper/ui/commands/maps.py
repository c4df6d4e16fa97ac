"""The map's commands."""

from ..play.play import Command

COMMANDS: dict[str, list[Command]] = {}
