"""The stock Input, with the editing keys and the care over pastes that every line of ours has."""

from textual import events
from textual.suggester import Suggester
from textual.widgets import Input

from ...engine import TEXT_LENGTH, printable


class Field(Input):
    def __init__(
        self, placeholder: str = "", between: str = " ", suggester: Suggester | None = None
    ) -> None:
        """The lines of a paste are joined by `between`: ', ' makes a list of them."""
        super().__init__(
            placeholder=placeholder, suggester=suggester, select_on_focus=False, compact=True
        )
        self.between = between
        self.set_reactive(Input.cursor_blink, False)

    def put(self, text: str, replace: bool = False) -> None:
        """With `replace` it is selected, so that the first thing typed takes its place."""
        self.value = printable(text)
        self.cursor_position = len(text)
        if replace:
            self.select_all()

    def _on_hide(self, event: events.Hide) -> None:
        event.prevent_default()  # A form hides it on some rows, and it must keep the focus.

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        lines = (" ".join(line.split()) for line in event.text.splitlines())
        text = printable(self.between.join(filter(None, lines)))
        room = max(0, TEXT_LENGTH - len(self.value) + len(self.selected_text))
        self.replace(text[:room], *self.selection)
        if len(text) > room:
            told = f"The paste was cut: a line holds {TEXT_LENGTH:,} characters."
            self.notify(told, severity="warning")
