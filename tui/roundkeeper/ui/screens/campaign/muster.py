"""Choosing the party that a campaign begins with."""

from functools import partial
from typing import Any

from ....engine import PLAYERS, drafting, readout
from ....solo.campaign import story
from ....storage.drafts import Draft
from ...dialogs import Entry, Item, Picker
from ...dialogs.adding import Adding
from ...dialogs.building import edit as edit_build
from ...dialogs.editor import Editor
from ...shell import Shell

Members = list[dict[str, Any]]


def choose_party(shell: Shell, ruleset: str) -> None:
    draft, items = Draft(ruleset), []
    for name, (about, members) in story.parties(ruleset, draft.ref.rules).items():
        names = ", ".join(str(one.get("name")) for one in members)
        items.append(Item(name, partial(_begin, shell, ruleset, name, members), names, about=about))
    about = "From the library, or built now."
    items.append(Item("A party of your own…", partial(_muster, shell, draft), about=about))
    shell.open(Picker("Which party?", items))


def _begin(shell: Shell, ruleset: str, name: str, members: Members) -> None:
    shell.open_campaign(story.start(ruleset, name, members).path)


def _muster(shell: Shell, draft: Draft) -> None:
    shell.open(muster := Muster(draft))
    muster.add()


class Joining(Adding):
    def key(self, key: str) -> bool:
        return key == "tab" or super().key(key)

    def hints(self) -> list[tuple[str, str]]:
        return [one for one in super().hints() if one[0] != "tab"]


class Muster(Picker):
    """Its rows are the way to begin, the way to add, and then each of the party."""

    def __init__(self, draft: Draft) -> None:
        super().__init__("Your party", [])
        self.draft = draft
        self._list()

    def _list(self) -> None:
        ref, naming = self.draft.ref, "What is the party called?"
        begin = partial(_begin, self.shell, self.draft.ruleset) if self.draft.combatants else None

        def name() -> None:
            assert begin
            then = partial(begin, members=self.draft.combatants)
            self.shell.open(Entry(naming, then, text="The Company"))

        self.items = [Item("▶ Begin", name, tone="good bold")] * bool(begin)
        self.items.append(Item("Add someone…", self.add))
        self._first = len(self.items)
        for index, entry in enumerate(self.draft.combatants):
            who = drafting.build(ref, entry)
            arms = ", ".join(weapon["name"] for weapon in who.weapons)
            note = f"{readout.gauge(ref, who).text} · {arms}"
            self.items.append(Item(who.name, partial(self._change, index), note))
        self.shown = self.items

    def add(self) -> None:
        def added(found: list[tuple[dict[str, Any], int]]) -> None:
            self.draft.add_all(found)
            self._list()
            self.cursor = 0

        self.shell.open(Joining(self.draft.ref, [PLAYERS], added))

    def _change(self, index: int) -> None:
        def done(entry: dict[str, Any]) -> None:
            self.draft.replace(index, entry)
            self._list()

        def by_hand(entry: dict[str, Any]) -> None:
            Editor(self.shell, self.draft.ref, entry, done, placed=False)

        edit_build(self.shell, self.draft.ref, self.draft.combatants[index], done, by_hand)

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def key(self, key: str) -> bool:
        if key == "a":
            self.add()
        elif key in ("x", "delete") and self.cursor >= self._first:
            del self.draft.combatants[self.cursor - self._first]
            self._list()
        else:
            return super().key(key)
        return True

    def hints(self) -> list[tuple[str, str]]:
        member = self.cursor >= self._first
        keys = [("enter", "edit"), ("x", "remove")] if member else [("enter", "pick")]
        return [("↑↓", "move"), *keys, ("a", "add"), ("escape", "back")]
