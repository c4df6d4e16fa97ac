"""The commands that move the fight on, and those that select."""

from ...engine import commands as c
from ..play.play import Command

COMMANDS = {
    "Playing": [
        Command("next", ("n",), "next", "Next", lambda play: play.send(c.Next())),
        Command(
            "force",
            ("f",),
            "force it",
            "Force",
            lambda play: play.refused and play.attempt(play.refused, True),
            lambda play: play.refused,
        ),
        Command("undo", ("u",), "undo", "Undo", lambda play: play.send(c.Undo())),
        Command("redo", ("y", "U"), "redo", "Redo", lambda play: play.send(c.Redo())),
    ],
    "Selecting": [
        Command("down", ("j", "down"), "down", "Move down", lambda play: play.move(1)),
        Command("up", ("k", "up"), "up", "Move up", lambda play: play.move(-1)),
    ],
    "The screen": [
        Command(
            "quit", ("q",), "quit", "Quit; the fight is saved", lambda play: play.shell.leave()
        ),
    ],
}
