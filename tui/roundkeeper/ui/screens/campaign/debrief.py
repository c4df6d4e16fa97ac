"""Pages to read: how the last mission ended, and the whole campaign's journal."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from ....engine import show
from ....solo.campaign import journal
from ....solo.campaign.folder import Folder
from ...dialogs.reader import Reader, scrolled
from ...text import Piece, Row, cell, flow, name_cell, widest, wrap
from . import rows

_WIDEST = 84


def _debrief(folder: Folder, width: int) -> list[Row]:
    last = folder.now.mission[-1]
    tone, names = rows.TONES[last.outcome], widest((one.name for one in last.party), 16)
    found = [[Piece(f" {journal.verdict(folder, last)} ", f"{tone} bold reverse")]]
    found += wrap(last.result, width, "dim") * bool(last.result)
    found += [[], *wrap(" ".join(last.story), width), []]
    if last.ending:
        found += [
            [Piece(f"The end of {last.arc}", "key bold")],
            *wrap(last.ending, width, "italic"),
            [],
        ]
    found.append([Piece(f"{cell('', names)}  Dealt  Took  At the end", "dim")])
    for one in last.party:
        figures = f"  {show(one.dealt):>5}  {show(one.taken):>4}  "
        found.append([Piece(name_cell(one.name, names), "bold"), Piece(figures + one.state)])
    return [*found, [], *flow(([Piece(one, "warn bold")] for one in last.gains), width, " · ")]


class Debrief(Reader):
    DEFAULT_CSS = """
    Debrief > Vertical { align: center middle; }
    """

    def __init__(self, folder: Folder) -> None:
        super().__init__({f"Debrief: {folder.now.mission[-1].name}": partial(_debrief, folder)})
        self.folder, self.text.styles.max_width = folder, _WIDEST

    def compose(self) -> ComposeResult:
        yield Vertical(self.text)
        yield self.said
        yield self._hints

    def redraw(self) -> None:
        super().redraw()
        self.text.styles.max_height = self._box(min(_WIDEST, self.app.size.width) - 4).height

    def key(self, key: str) -> bool:
        if key in ("enter", "escape"):
            self.close()
            with self.folder.change() as now:
                now.unread = False
        elif key == "q":
            self.shell.leave()
        elif scrolled(key, 1) is not None:
            super().key(key)
        return True

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll"), ("enter", "to camp")]


class Journal(Reader):
    def __init__(self, folder: Folder) -> None:
        super().__init__({folder.now.name: partial(rows.journal_rows, folder)}, at_end=True)
        self.folder = folder

    def key(self, key: str) -> bool:
        if key == "w":
            self.shell.say(f"The journal is in {journal.write(self.folder)}")
        return key == "w" or super().key(key)

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll"), ("w", "write it as Markdown"), ("escape", "back")]
