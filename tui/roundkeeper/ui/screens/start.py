"""The start screen."""

from textual.app import ComposeResult

from ...engine import Fight
from ..shell import Page, Shell


class StartScreen(Page):
    BINDINGS = [("q", "close", "quit")]

    def compose(self) -> ComposeResult:
        yield from self.foot()


def next_fight(shell: Shell, last: Fight) -> None:
    raise NotImplementedError
