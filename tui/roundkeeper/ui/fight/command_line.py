"""The ':' line: the script language, with completion and history."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine import Mistake
from ...script.completion import completions, usage
from ...script.runner import run_line
from ..drawing import Box, Piece, flow, wrap
from ..entry import Entry, Field

if TYPE_CHECKING:
    from .page import FightPage


class CommandLine(Entry):
    def __init__(self, page: FightPage) -> None:
        super().__init__("Command", self._run)
        self.fight = page
        self.recalled = len(page.typed_lines)
        self.cycle: list[str] = []

    def key(self, key: str) -> None:
        lines = self.fight.typed_lines
        if key == "tab":
            self.cycle = [*self.cycle[1:], *self.cycle[:1]] or [
                line for _, line in completions(self.fight.ref, self.field.text)
            ]
            if self.cycle:
                self.field = Field(self.cycle[0], replace=False)
                self.cycle = self.cycle * (len(self.cycle) > 1)
            return
        self.cycle = []
        if key in ("up", "down"):
            self.recalled = max(0, min(len(lines), self.recalled + (1 if key == "down" else -1)))
            self.field = Field([*lines, ""][self.recalled], replace=False)
        elif key == "enter":
            # Enter always closes the line. After a mistake, ↑ has it ready to mend.
            self.close()
            self._run(self.field.text.strip())
        else:
            super().key(key)

    def _run(self, line: str) -> None:
        page = self.fight
        if not line:
            return
        page.typed_lines[:] = [*(old for old in page.typed_lines[-200:] if old != line), line]
        try:
            done = page.attempt(partial(run_line, page.session, line), by_hand=False)
        except Mistake as error:
            again = f"The line is closed; {page.key_for('command-line')} ↑ has it back."
            raise Mistake(f"{error}{'' if str(error).endswith('?') else '.'} {again}") from None
        if done and line.split()[0] in ("expect", "refuse"):
            page.shell.say("That holds.", "good")

    def box(self, width: int) -> Box:
        text = self.field.text
        box = Box(self.title, [[Piece(": ", "key"), *self.field.row(width - 2)]], tone="key")
        words = [[Piece(word, "key")] for word, _ in completions(self.fight.ref, text)[:40]]
        box.tail = [*wrap(usage(text), width, "dim")[:2], *flow(words, width)[:2]]
        box.tail = [*filter(lambda row: row[0].text, box.tail), [], [], []][:3]
        return box

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "run"), ("tab", "complete"), ("↑↓", "history"), ("escape", "cancel")]
