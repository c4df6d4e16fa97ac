"""Typing one line of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from ..text import Piece, Row, joined, lines
from ..widgets.field import Field
from .dialog import Dialog


class Entry(Dialog):
    """Asks for a line. If `then` fails, the line stays, ready to be typed over or mended."""

    AUTO_FOCUS = "Field"

    def __init__(
        self,
        title: str,
        then: Callable[[str], object],
        about: str = "",
        text: str = "",
        replace: bool = True,
        complete: Callable[[str], list[tuple[str, str]]] | None = None,
        between: str = " ",
    ) -> None:
        """`complete` gives, for a line so far, each word that could come and the line with it."""
        super().__init__(title)
        self.then, self.about, self.complete = then, about, complete
        self.field, self._help = Field(between=between), Static(classes="about")
        self._first = text, replace
        self._cycle: list[str] = []
        self._told: list[Row] | None = None

    def body(self) -> ComposeResult:
        yield self.field
        yield self._help

    def on_mount(self) -> None:
        self.field.put(*self._first)

    def key(self, key: str) -> bool:
        cycle, self._cycle = self._cycle, []
        if key == "backspace" and not self.field.value:
            self.close()
        elif key == "enter":
            self.submit(self.field.value.strip())
        elif key == "tab" and self.complete:
            cycle = cycle[1:] + cycle[:1] or [line for _, line in self.complete(self.field.value)]
            if cycle:
                self.field.put(cycle[0])
                self._cycle = cycle * (len(cycle) > 1)
        else:
            return super().key(key)
        return True

    def submit(self, text: str) -> None:
        self.close()
        try:
            self.then(text)
        except Exception:
            self.field.select_all()
            self.shell.open(self)
            raise

    def told(self) -> list[Row]:
        """What is said beneath the line."""
        rows = [[Piece(self.about, "dim")]] * bool(self.about)
        if self.complete:
            words = self.complete(self.field.value)[:12]
            rows.append(joined([Piece(word, "key")] for word, _ in words))
        return rows

    def redraw(self) -> None:
        super().redraw()
        if (told := self.told()) != self._told:
            self._told, self._help.display = told, bool(told)
            self._help.update(lines(told))

    def hints(self) -> list[tuple[str, str]]:
        completing = [("tab", "complete")] * bool(self.complete)
        return [("enter", "done"), *completing, ("escape", "cancel")]
