"""A page of fields. Typing replaces the highlighted value."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from ...engine import printable
from ..text import MOVES, Piece, Row, cell, content, step, widest
from ..widgets.choices import Choices
from ..widgets.field import Field
from .dialog import Dialog


@dataclass
class Slot:
    """A row of a form: a value to type or cycle or, with `open`, a way to somewhere else."""

    label: str
    value: str = ""
    put: Callable[[str], object] | None = None
    choices: list[str] = field(default_factory=list)
    open: Callable[[], object] | None = None
    about: str = ""


class Form(Dialog):
    """One Input lies over the highlighted row, so a form of any length opens at once."""

    AUTO_FOCUS = "Field"

    def __init__(
        self,
        title: str,
        slots: Callable[[], list[Slot]],
        done: Callable[[], object] | None = None,
        discard: Callable[[], object] = lambda: None,
        page: bool = False,
    ) -> None:
        """Without `done`, each change takes effect as it is made."""
        super().__init__(title, page)
        self.slots, self.done, self.discard = slots, done, discard
        self.cursor = 0
        self.field, self.choices, self._about = Field(), Choices(), Static(classes="about")
        self._held: tuple[int, str] | None = None  # The row and the value that the field was given.
        self._names, self.choices.share = 0, 11 / 12

    def body(self) -> ComposeResult:
        yield self.choices
        yield self.field
        yield self._about

    def on_mount(self) -> None:
        self.watch(self.choices, "scroll_y", self._place_field)

    def _all(self) -> list[Slot]:
        discard = [Slot("✗ Discard the changes", open=partial(self._finish, self.discard))]
        return [*self.slots(), Slot("✓ Done", open=self._finish), *(discard if self.done else [])]

    @property
    def typing(self) -> bool:
        """Whether the value has been typed over, or the text cursor moved into it."""
        field = self.field
        untouched = self._held is None or field.value == field.selected_text == self._held[1]
        return not untouched

    def _finish(self, instead: Callable[[], object] | None = None) -> None:
        if action := instead or self.done:
            action()
        self.close()

    def _keep(self, slot: Slot) -> None:
        if self.typing and slot.put:
            self.field.select_all()  # If it is refused, the next key starts it again.
            slot.put(self.field.value.strip())
        self._held = None

    def key(self, key: str) -> bool:
        slots = self._all()
        slot, moves = slots[self.cursor], MOVES | {"tab": 1}
        if key == "escape" and self.typing:
            self._held = None
        elif key in ("escape", "ctrl+s"):
            self._keep(slot)
            self._finish()
        elif key == "enter" and slot.open:
            slot.open()
        elif key in moves or key == "enter":
            self._keep(slot)
            self.cursor = step(self.cursor, len(slots), moves.get(key, 1))
        elif slot.put and slot.choices and not self.typing and key in ("left", "right", "space"):
            at = slot.choices.index(slot.value) if slot.value in slot.choices else -1
            slot.put(slot.choices[step(at, len(slot.choices), -1 if key == "left" else 1)])
        else:
            return not slot.put
        return True

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        self._keep(self._all()[self.cursor])
        self.cursor = event.option_index
        if (slot := self._all()[self.cursor]).open or slot.choices:
            self.key("enter" if slot.open else "right")

    def _row(self, slot: Slot) -> Row:
        label = cell(slot.label, self._names) if slot.put or slot.value else slot.label
        value = f"‹ {slot.value} ›" if slot.choices else slot.value
        tone = "bold" if slot.put else "dim"
        return [Piece(f"{label}  ", "key" if slot.open else "dim"), Piece(value, tone)]

    def redraw(self) -> None:
        slots = self._all()
        self.cursor = min(self.cursor, len(slots) - 1)
        slot = slots[self.cursor]
        self._names = widest((one.label for one in slots if one.put or one.value), 34)
        self._about.display = any(one.about for one in slots)
        self.choices.show(list(map(self._row, slots)), self.cursor)
        if self._held != (held := (self.cursor, printable(slot.value))) or not slot.put:
            self._held = held
            self.field.put(slot.value, replace=True)
            self._about.update(content(slot.about), layout=False)
        self.field.set_class(not slot.put or bool(slot.choices and not self.typing), "-idle")
        self._about.display = any(one.about for one in slots)
        self._place_field()
        super().redraw()

    def _place_field(self) -> None:
        self.field.styles.offset = self._names + 5, self.cursor - round(self.choices.scroll_y)
        self.field.styles.padding = 0, self._names + 6, 0, 0

    def hints(self) -> list[tuple[str, str]]:
        slot = self._all()[self.cursor]
        if self.typing:
            return [("enter", "keep"), ("escape", "leave as it was")]
        change = ("←→", "change") if slot.choices else ("type", "to replace")
        return [("↑↓", "move"), ("enter", "open") if slot.open else change, ("escape", "done")]
