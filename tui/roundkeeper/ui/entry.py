"""Typing one line of text."""

from collections.abc import Callable

from rich.cells import cell_len

from ..engine import TEXT_LENGTH, printable
from .drawing import Box, Piece, Row, wrap
from .shell import Mode


class Field:
    """A line being edited. Text that it starts with is replaced by the first thing typed."""

    def __init__(self, text: str = "", replace: bool = True) -> None:
        self.text = text
        self.at = len(text)
        self.fresh = replace and bool(text)

    def insert(self, text: str) -> None:
        if self.fresh:
            self.text, self.at, self.fresh = "", 0, False
        text = text[: TEXT_LENGTH - len(self.text)]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def paste(self, text: str) -> None:
        self.insert(printable(" ".join(text.split())))

    def key(self, key: str) -> bool:
        """True if the key was one for editing."""
        text, at = self.text, self.at
        moves = {
            "left": at - 1,
            "right": at + 1,
            "home": 0,
            "ctrl+a": 0,
            "end": len(text),
            "ctrl+e": len(text),
        }
        cuts = {"backspace": at - 1, "ctrl+u": 0, "ctrl+w": text[:at].rstrip().rfind(" ") + 1}
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.at = max(0, min(len(text), moves[key]))
        elif key in cuts:
            self.at = max(0, cuts[key])
            self.text = text[: self.at] + text[at:]
        elif key == "delete":
            self.text = text[:at] + text[at + 1 :]
        else:
            return False
        self.fresh = False
        return True

    def row(self, width: int) -> Row:
        before, under, after = (
            self.text[: self.at],
            self.text[self.at : self.at + 1],
            self.text[self.at + 1 :],
        )
        before = before[-max(1, width) :]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        tone = "bold selected" if self.fresh else "bold"
        return [Piece(before, tone), Piece(under or " ", "reverse"), Piece(after, tone)]


class Entry(Mode):
    """Asks for a line. If `then` fails, the line stays, ready to be typed over or mended."""

    def __init__(
        self,
        title: str,
        then: Callable[[str], object],
        about: str = "",
        text: str = "",
        replace: bool = True,
    ) -> None:
        self.title = title
        self.then = then
        self.about = about
        self.field = Field(text, replace)

    def key(self, key: str) -> None:
        if key == "escape" or (key == "backspace" and not self.field.text):
            self.close()
        elif key == "enter":
            self.close()
            try:
                self.then(self.field.text.strip())
            except Exception:
                self.field.fresh = True
                self.shell.open(self)
                raise
        else:
            self.field.key(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)

    def box(self, width: int) -> Box:
        about = wrap(self.about, width, "dim") if self.about else []
        return Box(
            self.title, [[Piece("» ", "key"), *self.field.row(width - 2)], *about], tone="key"
        )

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "done"), ("escape", "cancel")]
