"""The stock OptionList, for a page that keeps the cursor and the keys itself."""

from collections.abc import Sequence

from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ..text import Piece, Row, content


class Choices(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(compact=True, markup=False)
        self._rows: list[Row] | None = None
        self._most, self.share = 0, 0.75  # How much of the screen a floating one may take.

    def show(
        self, rows: list[Row], cursor: int, numbered: bool = False, leads: Sequence[str] = ()
    ) -> None:
        """So that colour is not the only sign of it, the cursor's row has a pointer."""
        rows = [
            [
                Piece(leads[n] if leads else "", "dim bold"),
                Piece("›" if n == cursor else " ", "key bold"),
                Piece(f"{n + 1} " if numbered and n < 9 else "  ", "key bold"),
                *row,
            ]
            for n, row in enumerate(rows)
        ]
        if self.screen.is_modal:  # It never shrinks, so that typing does not move the field.
            self._most = max(self._most, len(rows))
            self.styles.height = max(1, min(self._most, int(self.app.size.height * self.share) - 6))
        old, self._rows = self._rows, rows
        if not rows and old != rows:
            self.set_options([Option(content("   Nothing matches.", "dim"), disabled=True)])
        elif old is None or len(old) != len(rows):
            self.set_options(map(content, rows))
        else:
            for n in (n for n, row in enumerate(rows) if row != old[n]):
                self.replace_option_prompt_at_index(n, content(rows[n]))
        self.highlighted = cursor if rows else None

    def on_resize(self) -> None:
        self.scroll_to_highlight()
