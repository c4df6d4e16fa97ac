"""Setting up an encounter, to start now or to keep for later."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from ..engine import (
    PLAYERS,
    DiceMode,
    clean_name,
    drafting,
    fold,
    pick,
    rank_matches,
    read_setting,
    readout,
    show,
    title,
    whole,
    yes_or_no,
)
from ..storage import library, party, rulesets
from ..storage.drafts import Draft, split_count
from ..storage.keeper import Keeper
from . import setup_solo
from .drawing import Box, Piece, hint, joined
from .editor import Editor
from .entry import Entry, Field
from .forecasting import Forecaster
from .form import Form, Slot
from .library import Adding
from .picker import Item, Picker
from .shell import Shell

DICE = {
    "off": "You say hit or miss, and the damage.",
    "typed": "You type the dice; the app does the sums.",
    "auto": "The app rolls and does the sums.",
}
Start = Callable[[Keeper], object]


def pick_game(shell: Shell, then: Callable[[str], object]) -> None:
    items = []
    for name, path in rulesets.available().items():
        label, about = rulesets.summary(path)
        items.append(Item(label, partial(then, name), about=about))
    shell.open(Picker("Which game?", items))


class Setup(Picker):
    def __init__(self, shell: Shell, draft: Draft, start: Start) -> None:
        super().__init__("", [], page=True)
        self.draft, self.start = draft, start
        self.changed = False
        self.forecaster = Forecaster(draft.read)
        self._list()
        shell.open(self)

    def ask_names(self, with_party: bool = False) -> None:
        """The quick way in: one line for each side."""
        names = ", ".join(str(entry.get("name")) for entry in party.members(self.draft.ruleset))

        def enemies(text: str) -> None:
            self.draft.add_names(text, "enemies")
            self._changed()

        def players(text: str) -> None:
            self.draft.add_names(text, PLAYERS)
            self.draft.data["party"] = bool(names and not text)
            self._changed()
            about = "With commas between; '6 Drone' makes six. A library name brings its stats."
            self.shell.open(_Names("Against whom?", enemies, about, self.draft))

        if with_party:
            players("")
        else:
            about = "Their names, with commas between."
            about += f" ⏎ alone brings the party: {names}." if names else ""
            self.shell.open(_Names("Who are the players?", players, about, self.draft))

    def _changed(self) -> None:
        self.changed = True
        self._list()

    def _list(self) -> None:
        draft, ref = self.draft, self.draft.ref
        self.shown = [Item("▶ Start the fight", self._start, tone="good bold")]
        members = draft.party()
        for row, entry in enumerate([*members, *draft.combatants], 1):
            who = drafting.build(ref, entry)
            late = f"arrives in {ref.rules.word('round')} {who.arrives}" if who.arrives > 1 else ""
            words = [
                who.side,
                "the party" * (row <= len(members)),
                who.out,
                readout.gauge(ref, who).text,
                *(text for text, _ in readout.notes(ref, who) if row <= len(members)),
                "hidden" * who.hidden,
                f"app{f' ({who.role})' * bool(who.role)}" * (who.run_by == "app"),
                who.hex,
                late,
            ]
            note = " · ".join(
                filter(None, [*words, ", ".join(weapon["name"] for weapon in who.weapons)])
            )
            self.shown.append(Item(who.name, partial(self._edit, row), note))
        self.cursor = min(self.cursor, len(self.shown) - 1)

    @property
    def numbered(self) -> bool:
        return False

    def pick(self, index: int) -> None:
        self.cursor = index
        self.shown[index].pick()

    def _start(self) -> None:
        keeper = Keeper(self.draft.start())
        if self.draft.path and self.changed:
            self.draft.save()
        keeper.save()
        self.start(keeper)

    def _entry(self, row: int) -> dict[str, Any]:
        return [*self.draft.party(), *self.draft.combatants][row - 1]

    def _edit(self, row: int) -> None:
        def done(entry: dict[str, Any]) -> None:
            if editor.changed:
                self.draft.replace(self._own(row), entry)
                self._changed()

        editor = Editor(self.shell, self.draft.ref, self._entry(row), done)

    def _own(self, row: int) -> int:
        """A row's place among the encounter's own combatants, which a party member joins."""
        if row <= len(self.draft.party()):
            self.draft.unlink_party()
            self.shell.say("This encounter now has its own copy of the party.")
        return row - 1 - len(self.draft.party())

    def _add(self, entry: dict[str, Any], copies: int) -> None:
        self.draft.add(entry, copies)
        self._changed()

    def key(self, key: str) -> None:
        draft = self.draft
        if key == "a":
            sides = [
                "enemies",
                PLAYERS,
                *(entry.get("side", PLAYERS) for entry in draft.combatants),
            ]
            self.shell.open(Adding(draft.ref, list(dict.fromkeys(sides)), self._add))
        elif key in ("x", "delete") and self.cursor:
            self.shell.say(f"{draft.combatants.pop(self._own(self.cursor))['name']} is removed.")
            self._changed()
        elif key == "l" and self.cursor:
            who = drafting.build(draft.ref, entry := self._entry(self.cursor))
            worn = "max" in entry  # Only those who come from a fight have it.
            plain = {k: v for k, v in entry.items() if k not in ("hex", "facing", "run_by")}
            library.keep(
                draft.ruleset, drafting.fresh_template(draft.ref.rules, who) if worn else plain
            )
            self.shell.say(f"{who.name} is in your library.")
        elif key in ("M", "B"):
            setup_solo.edit_map(self.shell, draft, self._changed)
        elif key == "A":
            setup_solo.hand_over(self.shell, draft, self.cursor, self._changed)
        elif key == "F":
            self.forecaster.show(self.shell)
        elif key == "d":
            modes = list(DICE)
            draft.data["dice"] = modes[
                (modes.index(draft.data.get("dice", "off")) + 1) % len(modes)
            ]
            self._changed()
        elif key == "o":
            before = draft.data
            draft.data = dict(before)
            self.shell.open(
                Form(
                    "Options", self._options, self._changed, lambda: setattr(draft, "data", before)
                )
            )
        elif key == "s" and draft.path is None:
            self.shell.open(Entry("Keep it under what name?", self._save, text=draft.data["name"]))
        elif key == "s":
            self._save(draft.data["name"])
        elif key in ("escape", "q") and self.changed and draft.combatants:
            leave = [
                Item("Keep it for later", partial(self._save, draft.data["name"])),
                Item("Discard the changes", self.close),
            ]
            self.shell.open(Picker("This encounter has changes", leave))
        elif key != "backspace":
            super().key(key)

    def _save(self, name: str) -> None:
        self.draft.data["name"] = clean_name(name)
        self.draft.save()
        self.close()
        self.shell.say(f"{name} is kept, under Prepared.")

    def _options(self) -> list[Slot]:
        data, rules = self.draft.data, self.draft.ref.rules
        file, dice = rules.file, data.get("dice", "off")

        def put_setting(id: str, text: str) -> None:
            data["settings"] = data.get("settings", {}) | {
                id: read_setting(id, file.settings[id], text)
            }

        def put_scenario(text: str) -> None:
            data["scenario"] = (
                "" if text == "none" else pick(rules.word("scenario"), text, file.scenarios)
            )

        slots = [
            Slot("Name", data["name"], lambda text: data.update(name=clean_name(text))),
            Slot(
                "Dice",
                dice,
                lambda text: data.update(dice=pick("dice", text, DICE)),
                list(get_args(DiceMode)),
                about=DICE[dice],
            ),
            Slot(
                "The party joins",
                show(data.get("party", False)),
                lambda text: data.update(party=yes_or_no(text, "this")),
                ["no", "yes"],
                about="As it was last kept, whenever this fight is started.",
            ),
            Slot(
                f"{rules.word('round').capitalize()} limit",
                str(data.get("rounds", 0)),
                lambda text: data.update(rounds=whole(text, "the limit")),
                about="0 for none.",
            ),
        ]
        if file.scenarios:
            now = data.get("scenario") or "none"
            about = (
                file.scenarios[now].about
                if now in file.scenarios
                else "Sets a limit and objectives."
            )
            slots.append(
                Slot(
                    rules.word("scenario").capitalize(),
                    now,
                    put_scenario,
                    ["none", *file.scenarios],
                    about=about,
                )
            )
        for id, setting in file.settings.items():
            value = data.get("settings", {}).get(id, setting.default)
            choices = ["no", "yes"] if isinstance(value, bool) else setting.choices
            slots.append(
                Slot(
                    setting.name or title(id),
                    show(value),
                    partial(put_setting, id),
                    choices,
                    about=setting.about,
                )
            )
        return slots

    def box(self, width: int) -> Box:
        box, dice = super().box(width), self.draft.data.get("dice", "off")
        box.title = f"{self.draft.data['name']} · {self.draft.ref.rules.file.name}"
        if self.shell.modes[-1] is self:
            switch = hint("d", f"dice {dice}: ", partial(self.key, "d"))
            box.tail = [[*switch, Piece(DICE[dice])]]
            solo = [
                ("M", "edit the map" if "map" in self.draft.data else "add a map"),
                ("A", "who the app runs"),
            ]
            solo.append(("F", f"forecast {self.forecaster.progress()}".strip()))
            box.foot = joined(hint(key, text, partial(self.key, key)) for key, text in solo)
        return box

    def tick(self) -> bool:
        return self.forecaster.tick(self.shell, "F")

    def closed(self) -> None:
        self.forecaster.cancel()

    def hints(self) -> list[tuple[str, str]]:
        editing = (
            [("enter", "edit"), ("x", "remove"), ("l", "to library")]
            if self.cursor
            else [("enter", "start"), ("↓", "edit someone")]
        )
        return [
            *editing,
            ("a", "add"),
            ("o", "options"),
            ("s", "keep for later"),
            ("escape", "back"),
        ]


class _Names(Entry):
    """Names with commas between; tab completes the last from the library."""

    def __init__(self, title: str, then: Callable[[str], object], about: str, draft: Draft) -> None:
        super().__init__(title, then, about)
        self.names = [listed.name for listed in library.listing(draft.ruleset)]

    def _matches(self) -> tuple[str, list[str]]:
        name = re.sub(r"^[0-9]+x?( +|$)", "", self.field.text.rpartition(",")[2].lstrip()).strip()
        return name, rank_matches(name, self.names, str)[:12]

    def key(self, key: str) -> None:
        name, matches = self._matches()
        if key == "tab" and matches:
            before = self.field.text.rstrip().removesuffix(name).rstrip()
            self.field = Field(f"{before} {matches[0]}".lstrip(), replace=False)
            return
        super().key(key)
        if key == "enter":
            self._warn_of_near_names()

    def _warn_of_near_names(self) -> None:
        known = {fold(name): name for name in self.names}
        for _, typed in map(split_count, filter(str.strip, self.field.text.split(","))):
            longer = (name for key, name in known.items() if key.startswith(f"{fold(typed)} "))
            if fold(typed) not in known and (meant := next(longer, "")):
                self.shell.say(
                    f"{typed} has default stats, not those of the library's {meant}.", "warn"
                )

    def box(self, width: int) -> Box:
        box = super().box(width)
        matches = self._matches()[1]
        box.tail = [[Piece("tab ", "key"), Piece(" · ".join(matches), "dim")] if matches else []]
        return box
