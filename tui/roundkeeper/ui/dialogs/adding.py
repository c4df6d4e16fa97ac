"""Adding combatants, from the library, from a build or by name alone."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Static

from ...engine import Mistake, Referee, clean_name, fold
from ...storage import designs, library
from ...storage.drafts import split_count
from ...storage.library import Listed
from ..text import Piece, Row, content
from .picker import Item, Picker


def note_on(listed: Listed) -> str:
    return listed.notes if listed.bundled else f"yours · {listed.notes}".removesuffix(" · ")


def defaults_notice(names: list[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} has default stats."
    last = names[-1] if len(names) <= 4 else f"{len(names) - 3} more"
    return f"{', '.join(names[:-1][:3])} and {last} have default stats."


def _read(text: str) -> tuple[int, str, int]:
    """The copies, the name and the round of arrival."""
    text, arrives = text.strip(), 0
    if late := re.search(r"\s*@([0-9]{0,4})$", text):
        text, arrives = text[: late.start()], int(late[1] or 0)
    copies, name = (1, "") if text.isdigit() else split_count(text)
    return copies, name, arrives


class Adding(Picker):
    """'3 dro' adds three numbered drones, '@2' brings them in round 2, and commas make a list."""

    def __init__(
        self,
        ref: Referee,
        sides: list[str],
        add: Callable[[list[tuple[dict[str, Any], int]]], object],
    ) -> None:
        """`add` is given each entry with its number of copies."""
        self.ref, self.sides, self.add = ref, sides, add
        self.listing = {fold(one.name): one for one in library.listing(ref.fight.ruleset)}
        self._side_chosen = False
        builders = sorted(designs.builders(ref.rules), key=lambda one: not one.for_enemies)
        items = [Item(f"{one.name}…", partial(self._build, one), "build one") for one in builders]
        items += [
            Item(one.name, partial(self._add, one), note_on(one)) for one in self.listing.values()
        ]
        super().__init__("Add", items, search=True, extra=self._plain)
        assert self.field
        self.field.between, self._plan = ", ", Static(classes="about")

    def body(self) -> ComposeResult:
        assert self.field
        self.field.placeholder = "a name, or several with commas between"
        yield from super().body()
        yield self._plan

    @property
    def numbered(self) -> bool:
        return False

    def _parts(self) -> list[tuple[int, str, int]]:
        """The list searches for the last. A comma within a library name does not divide it."""
        if "," in self.typed.rstrip(","):
            with suppress(Mistake):
                whole = _read(self.typed)
                if any(fold(whole[1]) in name for name in self.listing):
                    return [whole]
        return [_read(part) for part in self.typed.split(",") if part.strip()] or [_read("")]

    def narrow(self) -> None:
        self._asked = self.typed
        with suppress(Mistake):  # Too many copies: picking says so.
            *earlier, (_, name, _) = self._parts()
            self.shown, self.cursor = self.matching(name), 0
            if name and (earlier or fold(name) in self.listing):
                # In a list, as in set-up, 'Bo' is Bo and not the start of 'Bombard'.
                self.shown.sort(key=lambda item: (fold(item.label) != fold(name), bool(item.tone)))

    def _plain(self, name: str) -> Item:
        known = fold(name) in self.listing
        note = "just this name" if known else "not in the library"
        return Item(name, partial(self._add, None), f"{note}: default stats", "warn")

    def pick(self, index: int) -> None:
        """It stays open if that fails, so what was typed can be mended."""
        if index < len(self.shown):
            self.shown[index].pick()
            self.close()

    def _add(self, picked: Listed | None) -> None:
        parts, side, found = self._parts(), self.sides[0], []
        for n, (copies, name, arrives) in enumerate(parts, 1):
            listed = picked if n == len(parts) else self.listing.get(fold(name))
            entry = (
                library.load(listed) if listed else library.plain(self.ref, clean_name(name), side)
            )
            found.append(
                (entry | {"side": side} | ({"arrives": arrives} if arrives else {}), copies)
            )
        self.add(found)

    def _build(self, builder: designs.Builder) -> None:
        from .building import Building

        (copies, _, arrives), home = self._parts()[-1], self.ref.home_side
        usual = (side for side in self.sides if (side != home) == builder.for_enemies)
        side = self.sides[0] if self._side_chosen else next(usual, self.sides[0])
        entry = {"side": side} | ({"arrives": arrives} if arrives else {})
        verb = f"Add {copies if copies > 1 else 'it'} to {side}"
        design = designs.Design(self.ref, builder, entry)
        self.close()
        self.shell.open(Building(design, verb, lambda made: self.add([(made, copies)])))

    def key(self, key: str) -> bool:
        if key == "tab":
            self._side_chosen = True
            self.sides.append(self.sides.pop(0))
        return key == "tab" or super().key(key)

    def _told_of_list(self) -> Row:
        with suppress(Mistake):
            earlier = [name for _, name, _ in self._parts()[:-1]]
            if bare := [name for name in earlier if fold(name) not in self.listing]:
                return [Piece(f"Not in the library: {defaults_notice(bare)}", "warn")]
        late = f"'name @2' arrives in {self.ref.rules.word('round')} 2"
        return [Piece(f"'3 name' adds three; {late}.")]

    def redraw(self) -> None:
        self.heading = f"Add to {self.sides[0]}"
        super().redraw()
        self._plan.update(content(self._told_of_list()), layout=False)

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "move"), ("enter", "add"), ("tab", "other side"), ("escape", "back")]
