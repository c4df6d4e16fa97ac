"""The start screen: resume a fight, open an example or a prepared encounter, or set one up."""

from functools import partial
from pathlib import Path

from ..engine import Fight, Mistake
from ..storage import places, settings, shelf
from ..storage.drafts import Draft
from ..storage.files import blaming
from ..storage.keeper import Keeper
from ..storage.saves import Damaged
from ..storage.shelf import Shelved
from .drawing import Box, Piece, Row, cell, hint, joined
from .entry import Entry
from .fight.bindings import BINDINGS
from .fight.page import FightPage
from .fight.reference import tell_warnings
from .fight.registry import keymap
from .library import LibraryPage
from .picker import Item, Picker, item_rows
from .setup import Setup, pick_game
from .shell import Mode, Shell

_TITLE = (
    "┬─┐┌─┐┬ ┬┌┐┌┌┬┐┬┌─┌─┐┌─┐┌─┐┌─┐┬─┐",
    "├┬┘│ ││ ││││ ││├┴┐├┤ ├┤ ├─┘├┤ ├┬┘",
    "┴└─└─┘└─┘┘└┘─┴┘┴ ┴└─┘└─┘┴  └─┘┴└─",
)
_BUNDLED = ("Solo play", "Examples")
_SECTIONS = 10  # Columns for the sections' names.


def launch(keeper: Keeper | None = None) -> Shell:
    """The app's first screen: a fight if one is given, over the start screen."""
    shell = Shell(settings.load())
    start = Start(shell)
    if keeper:
        start.fight(keeper)
    return shell


class Start(Picker):
    def __init__(self, shell: Shell) -> None:
        super().__init__("", [], page=True)
        with blaming(settings.path(), "keys"):
            self.keys = keymap(BINDINGS, shell.settings.keys)
        self.rows: list[tuple[str, Shelved | None]] = []
        self._stale = True
        self._height = 0
        shell.open(self)

    def fight(self, keeper: Keeper) -> None:
        if len(self.shell.modes) > 1:
            self.shell.remove(self.shell.modes[1])
        self._stale, self.cursor = True, 0
        keeper.when_done = lambda: self.shell.wake()
        self.shell.open(page := FightPage(keeper, BINDINGS, self.keys, self._next))
        tell_warnings(page)

    def _draft(self, ruleset: str) -> Draft:
        self._stale, draft = True, Draft(ruleset)
        draft.data["name"] = shelf.unused_name(draft.data["name"])
        return draft

    def _new(self, ruleset: str) -> None:
        Setup(self.shell, self._draft(ruleset), self.fight).ask_names()

    def _next(self, last: Fight) -> None:
        """The party's next fight is run as its last one was."""
        draft = self._draft(last.ruleset)
        draft.data |= {"dice": last.dice, "settings": draft.data["settings"] | last.settings}
        Setup(self.shell, draft, self.fight).ask_names(with_party=True)

    def _list(self) -> None:
        """Read from disk only when this screen is really seen, so a fight opens without it."""
        if not self._stale:
            return
        self._stale = len(self.shell.modes) > 1
        games, known = shelf.game_names(), {one.path for _, one in self.rows if one}
        saves = shelf.listing(places.home() / "saves")
        self.rows = [("Resume", one) for one in saves[:3]] + [("New", None)]
        self.rows += [("Prepared", one) for one in shelf.listing(places.home() / "encounters")]
        examples = sorted(shelf.listing(places.bundled("saves")))
        self.rows += [("Solo play", one) for one in examples if "-solo-" in one.path.name]
        self.rows += [("Examples", one) for one in examples if "-solo-" not in one.path.name]
        self.rows += [("Earlier", one) for one in saves[3:]]
        self.shown = [self._item(one, games) for _, one in self.rows]
        # The cursor goes to whatever has just been made, renamed or brought back.
        fresh = (
            n for n, (_, one) in enumerate(self.rows) if known and one and one.path not in known
        )
        self.cursor = next(fresh, min(self.cursor, len(self.shown) - 1))

    def _item(self, one: Shelved | None, games: dict[str, str]) -> Item:
        if one is None:
            return Item(
                "New encounter", partial(pick_game, self.shell, self._new), "type the names and go"
            )
        note = games.get(one.ruleset, one.ruleset)
        if one.round:
            note += f" · round {one.round} · {shelf.age(one.changed)}"
        return Item(one.name, partial(self._open, one.path), note)

    def _open(self, path: Path) -> None:
        try:
            self.fight(Keeper.open(path))
        except Damaged as damaged:
            items = [
                Item("Go on from the copy", partial(self._open, damaged.copy), about=damaged.offer),
                Item("Leave it for now", lambda: None, about="the file stays as it is"),
            ]
            self.shell.open(Picker("This save does not open", items))
            self.shell.say(" ".join(damaged.problem.splitlines()), "bad")

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def _chosen(self, own: bool = True) -> tuple[str, Shelved]:
        section, one = self.rows[self.cursor]
        if one is None:
            raise Mistake("move to a fight or an encounter first")
        if own and section in _BUNDLED:
            raise Mistake("the examples stay as they are; c makes a copy of your own")
        self._stale = True
        return section, one

    def key(self, key: str) -> None:
        self._list()
        shell = self.shell
        if key == "n":
            pick_game(shell, self._new)
        elif key == "l":
            pick_game(shell, lambda name: shell.open(LibraryPage(Draft(name).ref)))
        elif key == "i":
            from . import importing  # The importers are slow to load, and seldom wanted.

            importing.start(shell)
        elif key == "T":
            settings.switch_theme(shell.settings)
        elif key == "r":
            one = self._chosen()[1]
            shell.open(Entry("New name", partial(shelf.rename, one.path), text=one.name))
        elif key == "c":
            section, one = self._chosen(own=False)
            folder = places.home() / "encounters" if section in _BUNDLED else one.path.parent
            shell.open(
                Entry(
                    "Name of the copy",
                    partial(shelf.copy, one.path, folder),
                    text=f"{one.name} copy",
                )
            )
        elif key == "e":
            section, one = self._chosen()
            if section != "Prepared":
                raise Mistake("a fight under way is edited from inside; open it")
            Setup(shell, Draft.open(one.path), self.fight)
        elif key in ("x", "delete"):
            one = self._chosen()[1]
            shelf.discard(one.path)
            shell.say(f"{one.name} is in the trash. u brings it back.")
        elif key == "u":
            self._stale = True
            items = [
                Item(
                    one.name,
                    partial(self._restore, one.path),
                    f"{one.path.parent.name} · {shelf.age(one.changed)}",
                )
                for one in shelf.trash()
            ]
            if not items:
                raise Mistake("the trash is empty")
            shell.open(Picker("Bring back which?", items))
        elif key not in ("escape", "backspace"):
            super().key(key)

    def _restore(self, path: Path) -> None:
        self._stale = True
        self.shell.say(f"It is back, as {shelf.restore(path)}.")

    def header(self, width: int) -> Row:
        return [Piece(" Roundkeeper", "bold"), Piece(" " * (width - 12))]

    def box(self, width: int) -> Box:
        self._list()
        box = Box("", head=[[Piece(f"  {line}", "key")] for line in _TITLE])
        box.head[1].append(Piece("   Whose turn, what's left, who reacts.", "dim"))
        sections = len({section for section, _ in self.rows})
        last, roomy = "", len(_TITLE) + len(self.rows) + sections + 2 <= self._height
        for index, row in enumerate(
            item_rows(
                self.shown, self.cursor, width - _SECTIONS, self.shell.modes[-1] is self, self.pick
            )
        ):
            section = self.rows[index][0]
            box.rows += [[]] * (section != last and (roomy or not last))
            box.cursor = len(box.rows) if index == self.cursor else box.cursor
            box.rows.append([Piece(cell(section * (section != last), _SECTIONS), "title"), *row])
            last = section
        if self.shell.modes[-1] is self:
            box.foot = joined(hint(k, text, partial(self.key, k)) for k, text in self._for_row())
        return box

    def body(self, width: int, height: int, panel: Mode | None) -> list[Row]:
        self._height = height
        return super().body(width, height, panel)

    def _for_row(self) -> list[tuple[str, str]]:
        section = self.rows[self.cursor][0]
        own = [("r", "rename"), ("x", "delete")] * (section not in ("New", *_BUNDLED))
        return (
            [("e", "edit")] * (section == "Prepared") + [("c", "copy")] * (section != "New") + own
        )

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("enter", "open"),
            ("n", "new"),
            ("l", "library"),
            ("i", "import"),
            ("u", "trash"),
            ("T", "theme"),
            ("q", "quit"),
        ]
