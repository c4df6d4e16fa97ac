"""A few characters typed in answer to the open question, which stays in sight above them."""

from collections.abc import Callable

from ..text import Box, Piece, wrap
from .play import Panel, Play


class Typing(Panel):
    """The screen lays its Input over the box's last line, and keeps `text` up to date."""

    def __init__(
        self,
        play: Play,
        behind: Callable[[int], Box],
        label: str,
        then: Callable[[str], object],
        text: str = "",
        replace: bool = False,
        about: str = "",
        ends: tuple[str, ...] = ("enter",),
    ) -> None:
        super().__init__(play)
        self.behind, self.label, self.then, self.about = behind, f"{label} » ".lstrip(), then, about
        self.text, self.ends = text, ends
        self.fresh: bool | None = replace  # To be put in the Input, and whether selected.

    def takes(self, key: str) -> bool:
        return key in (*self.ends, "escape") or (key == "backspace" and not self.text)

    def key(self, key: str) -> None:
        self.close()
        if key in self.ends:
            try:
                self.then(self.text.strip())
            except Exception:
                self.fresh = True  # It stays, ready to be typed over or mended.
                self.open()
                raise

    def box(self, width: int) -> Box:
        box = self.behind(width)
        about = wrap(self.about, width, "dim") if self.about else box.tail[:-1]
        box.tail, box.foot = [*about, [Piece(self.label, "key bold")]], []
        return box

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "done"), ("escape", "cancel")]
