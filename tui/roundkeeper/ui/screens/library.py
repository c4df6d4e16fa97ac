"""Looking through a game's library, and looking after it."""

from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal

from ...engine import Mistake, RoundkeeperError, drafting
from ...storage import library, shelf
from ...storage.drafts import Draft
from ...storage.library import Listed
from ..dialogs.adding import note_on
from ..dialogs.building import edit as edit_build
from ..dialogs.editor import Editor
from ..dialogs.picker import Item, Picker
from ..text import Box, Piece, Row, wrap
from ..widgets import card
from ..widgets.lines import Lines


class LibraryScreen(Picker):
    centred = True
    DEFAULT_CSS = """
    LibraryScreen { align: center middle; }
    LibraryScreen Horizontal, LibraryScreen Status { max-width: 132; max-height: 32; }
    LibraryScreen .frame { width: 1fr; }
    LibraryScreen #card { width: 50%; min-width: 48; max-width: 64; height: 100%; }
    """

    def __init__(self, ruleset: str) -> None:
        self.ref = Draft(ruleset).ref
        super().__init__(f"{self.ref.rules.file.name} library", [], True, self._new, page=True)
        self.card = Lines("card", "panel")
        self._list()

    def compose(self) -> ComposeResult:
        assert self.field
        self.field.placeholder = "type to search, or a new name"
        with Horizontal():
            with self.frame:
                yield from self.body()
            yield self.card
        yield self.said
        yield self._hints

    def _list(self) -> None:
        self.listing = {one.name: one for one in library.listing(self.ref.fight.ruleset)}
        self.items = [
            Item(name, partial(self._edit, one), note_on(one)) for name, one in self.listing.items()
        ]
        self._carded: object = None
        self.narrow()

    @property
    def numbered(self) -> bool:
        return False

    def _new(self, name: str) -> Item:
        return Item(f"+ New: {name}", partial(self._open, {"name": name}, None), tone="key")

    def _edit(self, listed: Listed) -> None:
        keep, by_hand = partial(self._keep, listed=listed), partial(self._open, listed=listed)
        edit_build(self.shell, self.ref, library.load(listed), keep, by_hand)

    def _keep(self, edited: dict[str, Any], listed: Listed | None) -> None:
        namesake = self.listing.get(edited["name"])
        if namesake and namesake is not listed and not namesake.bundled:
            raise Mistake(f"the library has a {edited['name']} already; pick another name")
        library.keep(self.ref.fight.ruleset, edited, listed)
        self._list()
        self.shell.say(f"{edited['name']} is in your library.")

    def _open(self, entry: dict[str, Any], listed: Listed | None) -> None:
        def done(edited: dict[str, Any]) -> None:
            if listed is None or editor.changed:
                self._keep(edited, listed)

        editor = Editor(self.shell, self.ref, entry, done, placed=False)

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def row(self, index: int, item: Item, names: int) -> Row:
        """Beside the card of a narrow screen, the notes would be cut to nothing."""
        narrow = 80 <= self.app.size.width < 110
        return [Piece(item.label, item.tone)] if narrow else super().row(index, item, names)

    def _chosen(self) -> Listed | None:
        return self.listing.get(self.shown[self.cursor].label) if self.shown else None

    def key(self, key: str) -> bool:
        if key == "tab":
            from . import importing  # The importers are slow to load, and seldom wanted.

            importing.start(self.shell, self._list)
        elif key not in ("delete", "ctrl+x"):
            return super().key(key)
        elif listed := self._chosen():
            if listed.bundled:
                raise Mistake("that one comes with the game; only your own can be deleted")
            shelf.discard(listed.path)
            self._list()
            self.shell.say(f"{listed.name} is in the trash; u on the start screen brings it back.")
        return True

    def _card(self, listed: Listed | None, width: int) -> Box:
        if listed is None:
            return Box(
                "New", wrap("A new name starts from the game's default stats.", width, "dim")
            )
        try:
            who = drafting.build(self.ref, library.load(listed))
        except RoundkeeperError as error:
            return Box(listed.name, wrap(f"✗ {' '.join(str(error).split())}", width, "bad"))
        return Box(who.name, card.card(self.ref, who, width), cursor=0)

    def redraw(self) -> None:
        super().redraw()
        self.card.display = self.app.size.width >= 80
        if self._carded != [chosen := self._chosen()]:
            self._carded = [chosen]
            self.card.follow(partial(self._card, chosen))

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("↑↓", "move"),
            ("enter", "edit"),
            ("tab", "import"),
            ("ctrl+x", "delete"),
            ("escape", "back"),
        ]
