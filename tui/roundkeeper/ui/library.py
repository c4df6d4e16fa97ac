"""Finding combatants in the library, and looking after it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..engine import Mistake, Referee, clean_name
from ..storage import library, shelf
from ..storage.drafts import split_count
from ..storage.library import Listed
from .drawing import Box, Piece, hint
from .editor import Editor
from .picker import Item, Picker


def _note(listed: Listed) -> str:
    return listed.notes if listed.bundled else f"yours · {listed.notes}".removesuffix(" · ")


class Adding(Picker):
    """'3 dro' and Enter adds three numbered drones; '@2' brings them in round 2."""

    def __init__(
        self, ref: Referee, sides: list[str], add: Callable[[dict[str, Any], int], object]
    ) -> None:
        self.ref, self.sides, self.add = ref, sides, add
        listing = library.listing(ref.fight.ruleset)
        items = [Item(one.name, partial(self._add, one), _note(one)) for one in listing]
        super().__init__("Add", items, search=True, extra=self._plain)

    @property
    def numbered(self) -> bool:
        return False

    def _typed(self) -> tuple[int, str, int]:
        text, arrives = self.query, 0
        if late := re.search(r"\s*@([0-9]{0,4})$", text):
            text, arrives = text[: late.start()], int(late[1] or 0)
        copies, name = (1, "") if text.isdigit() else split_count(text)
        return copies, name, arrives

    def narrow(self) -> None:
        with suppress(Mistake):  # Too many copies: picking says so.
            self.shown, self.cursor = self.matching(self._typed()[1]), 0

    def _plain(self, name: str) -> Item:
        return Item(name, partial(self._add, None), "just this name, with default stats", "key")

    def pick(self, index: int) -> None:
        """It stays open if that fails, so what was typed can be mended."""
        if index < len(self.shown):
            self.shown[index].pick()
            self.close()

    def _add(self, listed: Listed | None) -> None:
        copies, name, arrives = self._typed()
        entry = (
            library.load(listed)
            if listed
            else library.plain(self.ref, clean_name(name), self.sides[0])
        )
        self.add(
            entry | {"side": self.sides[0]} | ({"arrives": arrives} if arrives else {}), copies
        )

    def key(self, key: str) -> None:
        if key == "tab":
            self.sides.append(self.sides.pop(0))
        else:
            super().key(key)

    def box(self, width: int) -> Box:
        box = super().box(width)
        box.title = f"Add to {self.sides[0]}"
        box.aside = hint("tab", "other side", partial(self.key, "tab"))
        if not self.query:
            box.head[0][-1] = Piece(
                f" a name; '3 name' for copies; 'name @2' for {self.ref.rules.word('round')} 2",
                "dim",
            )
        return box


class LibraryPage(Picker):
    def __init__(self, ref: Referee) -> None:
        super().__init__(f"{ref.rules.file.name} library", [], True, self._new, page=True)
        self.ref = ref
        self._list()

    def _list(self) -> None:
        self.listing = {one.name: one for one in library.listing(self.ref.fight.ruleset)}
        self.items = [
            Item(name, partial(self._edit, one), _note(one)) for name, one in self.listing.items()
        ]
        self.narrow()

    @property
    def numbered(self) -> bool:
        return False

    def _new(self, name: str) -> Item:
        return Item(f"+ New: {name}", partial(self._open, {"name": name}, None), tone="key")

    def _edit(self, listed: Listed) -> None:
        self._open(library.load(listed), listed)

    def _open(self, entry: dict[str, Any], listed: Listed | None) -> None:
        def done(edited: dict[str, Any]) -> None:
            namesake = self.listing.get(edited["name"])
            if namesake and namesake is not listed and not namesake.bundled:
                raise Mistake(f"the library has a {edited['name']} already; pick another name")
            if listed is None or editor.changed:
                library.keep(self.ref.fight.ruleset, edited, listed)
                self._list()
                self.shell.say(f"{edited['name']} is in your library.")

        editor = Editor(self.shell, self.ref, entry, done, placed=False)

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def key(self, key: str) -> None:
        if key == "tab":
            from . import importing  # The importers are slow to load, and seldom wanted.

            importing.start(self.shell, self._list)
        elif key not in ("delete", "ctrl+x"):
            super().key(key)
        elif self.shown and (listed := self.listing.get(self.shown[self.cursor].label)):
            if listed.bundled:
                raise Mistake("that one comes with the game; only your own can be deleted")
            shelf.discard(listed.path)
            self._list()
            self.shell.say(f"{listed.name} is in the trash; u on the start screen brings it back.")

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("type", "a name, old or new"),
            ("enter", "edit"),
            ("tab", "import"),
            ("ctrl+x", "delete"),
            ("escape", "back"),
        ]
