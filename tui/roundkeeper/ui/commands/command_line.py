"""The ':' line: the script language, with completion and history."""

from functools import partial

from ...engine import Mistake
from ...script.completion import completions, usage
from ...script.runner import run_line
from ...storage import typed_lines
from ..dialogs.entry import Entry
from ..play import opponents
from ..play.play import Play
from ..text import Piece, Row, flow, key_name, wrap

_EXAMPLE = "A line of the script language, such as: damage NAME 3"


class CommandLine(Entry):
    DEFAULT_CSS = "CommandLine .about { min-height: 3; }"  # So that typing never moves the line.

    def __init__(self, play: Play) -> None:
        super().__init__("Command", self._run, complete=partial(completions, play.ref))
        self.play = play
        play.typed_lines = play.typed_lines or typed_lines.load()
        self.recalled = len(play.typed_lines)
        self._draft = ""

    def key(self, key: str) -> bool:
        lines = self.play.typed_lines
        if key in ("up", "down"):
            if self.recalled == len(lines):
                self._draft = self.field.value
            self.recalled = max(0, min(len(lines), self.recalled + (1 if key == "down" else -1)))
            self.field.put([*lines, self._draft][self.recalled])
        return super().key(key) or key in ("up", "down")

    def submit(self, text: str) -> None:
        """Enter always closes the line. After a mistake, ↑ has it ready to mend."""
        self.close()
        if text:
            self._run(text)

    def _run(self, line: str) -> None:
        play = self.play
        play.typed_lines = typed_lines.latest([*play.typed_lines, line])
        typed_lines.add(line)
        run = {"go": opponents.next_turn, "step": opponents.step}.get(line.strip().lower())
        if run and play.due and any(who.wits == "veteran" for who in play.ref.fighting()):
            run(play)  # They think between keys.
            return
        try:
            done = play.attempt(partial(run_line, play.session, line), by_hand=False)
        except Mistake as error:
            again = f"The line is closed; {key_name(play.key_for('command-line'))} ↑ has it back."
            raise Mistake(f"{error}{'' if str(error).endswith('?') else '.'} {again}") from None
        if done and line.split()[0] in ("expect", "refuse"):
            play.shell.say("That holds.", "good")

    def told(self) -> list[Row]:
        text, width = self.field.value, min(96, self.app.size.width) - 4
        words = [[Piece(word, "key")] for word, _ in completions(self.play.ref, text)[:40]]
        about = usage(text) if text else _EXAMPLE
        return [*wrap(about, width, "dim")[: 2 * bool(about)], *flow(words, width)][:3] or [[]]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "run"), ("tab", "complete"), ("↑↓", "history"), ("escape", "cancel")]
