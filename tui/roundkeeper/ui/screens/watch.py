"""The players' view."""

from pathlib import Path

from ..shell import Page


class WatchScreen(Page):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
