"""The start screen: resume a fight, open an example or a prepared encounter, or set one up."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static

from ...engine import Fight, Mistake
from ...storage import places, rulesets, shelf
from ...storage.keeper import Keeper
from ...storage.saves import Damaged
from ...storage.shelf import Shelved
from .. import dialogs, lazily
from ..shell import Page, Shell
from ..text import (
    MOVES,
    Box,
    Piece,
    Row,
    cell,
    hint,
    joined,
    lines,
    listed,
    name_cell,
    step,
    widest,
)
from ..widgets.lines import Lines

if TYPE_CHECKING:
    from . import importing, library, setup
else:
    importing, library, setup = (lazily(f".screens.{n}") for n in ("importing", "library", "setup"))

_TITLE = (
    "┬─┐┌─┐┬ ┬┌┐┌┌┬┐┬┌─┌─┐┌─┐┌─┐┌─┐┬─┐",
    "├┬┘│ ││ ││││ ││├┴┐├┤ ├┤ ├─┘├┤ ├┬┘",
    "┴└─└─┘└─┘┘└┘─┴┘┴ ┴└─┘└─┘┴  └─┘┴└─",
)
_WHAT = (
    Piece("A referee for tabletop combat.", "bold"),
    Piece("Whose turn, what's left, who reacts.", "dim"),
    Piece("For a GM with players, or playing solo.", "dim"),
)
_SAVED = "It goes on from the very step where it was left."
_ABOUT = {
    "Resume": _SAVED,
    "New": "Pick a game, type the names on each side, and play. Stats are optional.",
    "Prepared": "Playing it starts a save, and leaves the encounter as it is.",
    "Solo play": "You play one side on a map, and the app plays the other.",
    "Examples": "A ready-made fight, with both sides yours to run.",
    "Earlier": _SAVED,
}
_BUNDLED = ("Solo play", "Examples")


def next_fight(shell: Shell, last: Fight) -> None:
    setup.new(shell, last.ruleset, last)


class StartScreen(Page):
    centred = True
    DEFAULT_CSS = """
    StartScreen > Vertical { align: center middle; }
    StartScreen > Vertical > * { width: 100%; max-width: 84; }
    StartScreen #title { height: 3; padding: 0 2; text-wrap: nowrap; text-overflow: clip; }
    """
    BINDINGS = [
        Binding("enter", "open", "open", id="start.open"),
        Binding("n", "new", "new", id="start.new"),
        Binding("l", "library", "library", id="start.library"),
        Binding("i", "import", "import", id="start.import"),
        Binding("u", "trash", "trash", id="start.trash"),
        Binding("T", "theme", "theme", id="start.theme"),
        Binding("q", "close", "quit", id="start.quit"),
        Binding("e", "edit", show=False, id="start.edit"),
        Binding("c", "copy", show=False, id="start.copy"),
        Binding("r", "rename", show=False, id="start.rename"),
        Binding("x,delete", "delete", show=False, id="start.delete"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, Shelved | None]] = []
        self.cursor, self._stale = 0, True
        self.banner, self.fights = Static(id="title"), Lines(classes="panel -key")

    def compose(self) -> ComposeResult:
        yield Vertical(self.banner, self.fights)
        yield from self.foot()

    def _list(self) -> None:
        self._games, known = shelf.game_names(), {one.path for _, one in self.rows if one}
        saves = shelf.listing(places.home() / "saves")
        self.rows = [("Resume", one) for one in saves[:3]] + [("New", None)]
        self.rows += [("Prepared", one) for one in shelf.listing(places.home() / "encounters")]
        examples = sorted(shelf.listing(places.bundled("saves")))
        self.rows += [("Solo play", one) for one in examples if "-solo-" in one.path.name]
        self.rows += [("Examples", one) for one in examples if "-solo-" not in one.path.name]
        self.rows += [("Earlier", one) for one in saves[3:]]
        # The cursor goes to whatever has just been made, renamed or brought back.
        fresh = (
            n for n, (_, one) in enumerate(self.rows) if known and one and one.path not in known
        )
        self.cursor = next(fresh, min(self.cursor, len(self.rows) - 1))

    def key(self, key: str) -> bool:
        if by := (MOVES | {"k": -1, "j": 1}).get(key):
            self.cursor = step(self.cursor, len(self.rows), by)
        elif key in tuple("123456789") and int(key) <= len(self.rows):
            self._pick(int(key) - 1)
        return bool(by) or key.isdigit()

    def _pick(self, index: int) -> None:
        self.cursor = index
        self.action_open()

    def action_open(self) -> None:
        one = self.rows[self.cursor][1]
        self._open(one.path) if one else self.action_new()

    def _open(self, path: Path) -> None:
        try:
            self.shell.open_fight(Keeper.open(path))
        except Damaged as damaged:
            go_on = partial(self._open, damaged.copy)
            items = [
                dialogs.Item("Go on from the copy", go_on, about=damaged.offer),
                dialogs.Item("Leave it for now", lambda: None, about="the file stays as it is"),
            ]
            self.shell.open(dialogs.Picker("This save does not open", items))
            self.shell.say(" ".join(damaged.problem.splitlines()), "bad")

    def _pick_game(self, then: Callable[[Shell, str], object]) -> None:
        items = []
        for name, path in rulesets.available().items():
            label, about = rulesets.summary(path)
            items.append(dialogs.Item(label, partial(then, self.shell, name), about=about))
        self.shell.open(dialogs.Picker("Which game?", items))

    def action_new(self) -> None:
        self._pick_game(lambda shell, game: setup.new(shell, game))

    def action_library(self) -> None:
        self._pick_game(lambda shell, game: shell.open(library.LibraryScreen(game)))

    def action_import(self) -> None:
        importing.start(self.shell)

    def action_theme(self) -> None:
        self.shell.switch_theme()

    def _chosen(self, own: bool = True) -> tuple[str, Shelved]:
        section, one = self.rows[self.cursor]
        if one is None:
            raise Mistake("move to a fight or an encounter first")
        if own and section in _BUNDLED:
            raise Mistake("the examples stay as they are; c makes a copy of your own")
        self._stale = True
        return section, one

    def action_rename(self) -> None:
        one = self._chosen()[1]
        self.shell.open(dialogs.Entry("New name", partial(shelf.rename, one.path), text=one.name))

    def action_copy(self) -> None:
        section, one = self._chosen(own=False)
        folder = places.home() / "encounters" if section in _BUNDLED else one.path.parent
        copy = partial(shelf.copy, one.path, folder)
        self.shell.open(dialogs.Entry("Name of the copy", copy, text=f"{one.name} copy"))

    def action_edit(self) -> None:
        section, one = self._chosen()
        if section != "Prepared":
            raise Mistake("a fight under way is edited from inside; open it")
        setup.edit(self.shell, one.path)

    def action_delete(self) -> None:
        one = self._chosen()[1]
        shelf.discard(one.path)
        self.shell.say(f"{one.name} is in the trash. u brings it back.")

    def action_trash(self) -> None:
        def restore(path: Path) -> None:
            self.shell.say(f"It is back, as {shelf.restore(path)}.")

        items = [
            dialogs.Item(
                one.name,
                partial(restore, one.path),
                f"{one.path.parent.name} · {shelf.age(one.changed)}",
            )
            for one in shelf.trash()
        ]
        if not items:
            raise Mistake("the trash is empty")
        self.shell.open(dialogs.Picker("Bring back which?", items))

    def _row(self, one: Shelved | None, names: int) -> Row:
        if one is None:
            return [Piece(cell("New encounter", names), "bold"), Piece("  your own fight", "dim")]
        when = f" · round {one.round} · {shelf.age(one.changed)}" * bool(one.round)
        game = self._games.get(one.ruleset, one.ruleset)
        return [Piece(name_cell(one.name, names)), Piece(f"  {game}{when}", "dim")]

    def redraw(self) -> None:
        on_top = self.shell.pages[-1] is self
        if self._stale and (on_top or not self.rows):
            self._list()
        self._stale = not on_top
        width, room = min(84, self.app.size.width) - 4, self.app.size.height - 5
        logo = _TITLE if width >= 76 else ("Roundkeeper", " " * 11, " " * 11)
        said = ([Piece(f"{art}   ", "key"), what] for art, what in zip(logo, _WHAT, strict=True))
        self.banner.update(lines(said), layout=False)
        section = self.rows[self.cursor][0]
        box = Box("Fights", tail=[[], [Piece(_ABOUT[section], "dim")]])
        if self.rows[0][0] != "Resume":
            begin = Piece("New here? Open an example, or press ")
            box.aside = [
                begin,
                Piece("n", "key bold", self.action_new),
                Piece(" to set up your own"),
            ]
        roomy = len(self.rows) + len({name for name, _ in self.rows}) + 3 <= room
        names, last = max(13, widest((one.name for _, one in self.rows if one), width // 3)), ""
        for n, (name, one) in enumerate(self.rows):
            box.rows += [[]] * (roomy and last not in ("", name))
            box.cursor = len(box.rows) if n == self.cursor else box.cursor
            number = str(n + 1) * (n < 9 and on_top)
            row = listed(
                self._row(one, names), width - 10, number, n == self.cursor, partial(self._pick, n)
            )
            box.rows.append([Piece(cell(name * (name != last), 10), "dim bold"), *row])
            last = name
        keys = ["edit"] * (section == "Prepared") + ["copy"] * (section != "New")
        keys += ["rename", "delete"] * (section not in ("New", *_BUNDLED))
        box.foot = joined(
            hint("x" if word == "delete" else word[0], word, getattr(self, f"action_{word}"))
            for word in keys * on_top
        )
        self.fights.styles.height = min(box.height, room)
        self.fights.styles.margin = (int(box.height < room), 0, 0, 0)
        self.fights.show(box)
