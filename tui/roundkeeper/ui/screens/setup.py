"""Setting up an encounter, to start now or to keep for later."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from ...engine import PLAYERS, Combatant, Fight, Mistake, Referee, clean_name, drafting
from ...importers import takes_lists
from ...storage import library, party, shelf
from ...storage.drafts import Draft
from ...storage.keeper import Keeper
from ..dialogs import Entry, Form, Item, Picker
from ..dialogs.adding import Adding, defaults_notice
from ..dialogs.building import edit as edit_build
from ..dialogs.editor import Editor
from ..dialogs.forecast import Forecaster
from ..shell import Page, Shell
from ..text import (
    MOVES,
    Box,
    Piece,
    Row,
    content,
    fit,
    flow,
    hint,
    joined,
    listed,
    step,
)
from ..widgets import card
from ..widgets.bars import Heading
from ..widgets.cast import cast_rows
from ..widgets.lines import Lines
from . import setup_missions, setup_solo
from .setup_questions import DICE, Names, options

_WIDEST, _WITH_CARD, _CARD = 132, 110, 46


def new(shell: Shell, ruleset: str, last: Fight | None = None) -> None:
    """After a `last` fight, the party's next is run as that one was."""
    draft = Draft(ruleset)
    draft.data["name"] = shelf.unused_name(draft.data["name"])
    if last:
        draft.follow(last)
    shell.open(screen := SetupScreen(shell, draft))
    screen.ask_names(with_party=last is not None)


def mission_for(shell: Shell, ref: Referee) -> None:
    def set_up(draft: Draft) -> None:
        shell.open(screen := SetupScreen(shell, draft))
        screen.changed = True

    setup_missions.new_mission(shell, ref, set_up)


def edit(shell: Shell, path: Path) -> None:
    shell.open(SetupScreen(shell, Draft.open(path)))


def _stem(who: Combatant) -> str:
    return re.sub(r" [0-9]+$", "", who.name)


class SetupScreen(Page):
    """Row 0 starts the fight. The party comes next, and then the encounter's own combatants."""

    centred = True
    DEFAULT_CSS = f"""
    SetupScreen > Vertical {{ align: center middle; }}
    SetupScreen Horizontal {{ width: 100%; max-width: {_WIDEST}; height: 6; }}
    SetupScreen Lines.panel {{ width: 1fr; height: 100%; }}
    SetupScreen #card {{ width: {_CARD}; }}
    SetupScreen #upper {{ height: 1fr; }}
    SetupScreen #dice {{ width: 57; height: 6; background: $background; text-wrap: nowrap; }}
    """
    BINDINGS = [
        Binding(
            "a", "add", "add", id="setup.add", tooltip="Add combatants, from the library or by name"
        ),
        Binding(
            "d",
            "dice",
            "dice",
            id="setup.dice",
            tooltip="Step through who rolls the dice; 1 to 4 pick directly",
        ),
        Binding(
            "o",
            "options",
            "options",
            id="setup.options",
            tooltip="Set the name, round limit, scenario and rulings",
        ),
        Binding(
            "Y",
            "mission",
            "mission",
            id="setup.mission",
            tooltip="Make a mission for the players' side",
        ),
        Binding(
            "b",
            "balance",
            "balance",
            id="setup.balance",
            tooltip="Balance the fight that you wrote",
        ),
        Binding(
            "s", "keep", "keep for later", id="setup.keep", tooltip="Keep the encounter for later"
        ),
        Binding("escape,q", "back", "back", id="setup.back", tooltip="Go back"),
        Binding(
            "enter",
            "open",
            show=False,
            id="setup.open",
            tooltip="Start the fight, or edit the highlighted combatant",
        ),
        Binding(
            "f",
            "fill_in",
            show=False,
            id="setup.fill-in",
            tooltip="Fill in the main stats of someone who has default stats",
        ),
        Binding(
            "x,delete",
            "remove",
            show=False,
            id="setup.remove",
            tooltip="Remove the highlighted combatant",
        ),
        Binding(
            "l",
            "to_library",
            show=False,
            id="setup.to-library",
            tooltip="Keep the highlighted combatant in the library",
        ),
        Binding(
            "i",
            "force",
            show=False,
            id="setup.import",
            tooltip="In MWII, add a MegaMek force list to a side",
        ),
        Binding("M,B", "map", show=False, id="setup.map", tooltip="Make or edit the map"),
        Binding(
            "A",
            "opponents",
            show=False,
            id="setup.opponents",
            tooltip="Say whom the app runs, and how",
        ),
        Binding("F", "forecast", show=False, id="setup.forecast", tooltip="Forecast the fight"),
    ]

    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__()
        self.draft, self.changed, self.cursor = draft, False, 0
        self.forecaster = Forecaster(shell, draft.read, "F")
        self.heading, self.roster = Heading(), Lines(classes="panel -key")
        self.card, self.scene = Lines("card", "panel"), Lines(classes="panel")
        self.dice = OptionList(id="dice", classes="panel")
        self.dice.can_focus, self.dice.border_title = False, content("Dice", "bold")
        self._upper, self._mode = Horizontal(self.roster, self.card, id="upper"), ""
        self._list()

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Vertical(self._upper, Horizontal(self.dice, self.scene))
        yield from self.foot()

    def ask_names(self, with_party: bool) -> None:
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
            self.shell.open(Names("Against whom?", enemies, about, self.draft))

        if with_party:
            players("")
        else:
            about = "Their names, with commas between."
            about += f" ⏎ alone brings the party: {names}." if names else ""
            self.shell.open(Names("Who are the players?", players, about, self.draft))

    def _list(self) -> None:
        members = self.draft.party()
        self.in_party, self.entries = len(members), [*members, *self.draft.combatants]
        self.everyone = [drafting.build(self.draft.ref, entry) for entry in self.entries]
        self.bare = [row for row, one in enumerate(self.entries, 1) if drafting.is_bare(one)]
        self.cursor = min(self.cursor, len(self.entries))
        unlike = list({_stem(who): who for who in self.everyone}.values())[:12]
        cards = (len(card.card(self.draft.ref, who, _CARD - 4)) + 2 for who in unlike)
        self._tallest = max(15, len(self.everyone) + 6, *cards)

    def _changed(self) -> None:
        self.changed = True
        self._list()

    def _own(self, row: int) -> int:
        """A row's place among the encounter's own combatants, which a party member joins."""
        if row <= len(self.draft.party()):
            self.draft.unlink_party()
            self.shell.say("This encounter now has its own copy of the party.")
        return row - 1 - len(self.draft.party())

    def key(self, key: str) -> bool:
        if by := (MOVES | {"k": -1, "j": 1}).get(key):
            self.cursor = step(self.cursor, len(self.entries) + 1, by)
        elif key in tuple("1234"):
            self.action_dice(int(key) - 1)
        return bool(by) or key.isdigit()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_dice(event.option_index)

    def action_dice(self, place: int | None = None) -> None:
        modes = list(DICE)
        after = step(modes.index(self.draft.data.get("dice", "off")), len(modes), 1)
        self.draft.data["dice"], self.changed = modes[after if place is None else place], True

    def action_open(self, row: int | None = None) -> None:
        self.cursor = self.cursor if row is None else row
        if self.cursor:
            self._change(self.cursor)
            return
        keeper = Keeper(self.draft.start())
        if self.draft.path and self.changed:
            self.draft.save()
        keeper.save()
        self.shell.open_fight(keeper)

    def _change(self, row: int) -> None:
        def rebuilt(entry: dict[str, Any]) -> None:
            self.draft.replace(self._own(row), entry)
            self._changed()

        entry, by_hand = self.entries[row - 1], partial(self._edit, [row], "")
        edit_build(self.shell, self.draft.ref, entry, rebuilt, by_hand)

    def _edit(self, rows: list[int], brief: str = "", first: dict[str, Any] | None = None) -> None:
        """What is changed in the first of these changes in all, apart from their names."""
        first = first or self.entries[rows[0] - 1]

        def done(entry: dict[str, Any]) -> None:
            if editor.changed:
                self.draft.replace(self._own(rows[0]), entry)
                changes = {k: v for k, v in entry.items() if k != "name" and v != first.get(k)}
                for row in rows[1:]:
                    self.draft.replace(self._own(row), self.entries[row - 1] | changes)
                self._changed()

        editor = Editor(self.shell, self.draft.ref, first, done, brief=brief)

    def _unfilled(self) -> list[int]:
        """The highlighted one with default stats or else the first, and its copies."""
        rows = sorted(self.bare, key=lambda row: row != self.cursor)
        kinds = [(_stem(who), who.side, who.kind) for who in (self.everyone[n - 1] for n in rows)]
        return [row for row, kind in zip(rows, kinds, strict=True) if kind == kinds[0]]

    def action_fill_in(self) -> None:
        if not (rows := self._unfilled()):
            raise Mistake("nobody has default stats; ⏎ on a name edits it")
        who = self.everyone[rows[0] - 1]
        self._edit(rows, f"Stats for {f'each {_stem(who)}' if rows[1:] else who.name}")

    def action_add(self) -> None:
        def add(found: list[tuple[dict[str, Any], int]]) -> None:
            self.draft.add_all(found)
            self._changed()

        self.shell.open(Adding(self.draft.ref, self._sides(), add))

    def _sides(self) -> list[str]:
        return list(dict.fromkeys(["enemies", PLAYERS, *(who.side for who in self.everyone)]))

    def action_force(self) -> None:
        from . import importing  # The importers are slow to load, and seldom wanted.

        def add(units: list[dict[str, Any]]) -> None:
            self.draft.add_all([(entry, 1) for entry in units])
            self._changed()

        if not takes_lists(self.draft.ref.rules):
            raise Mistake("this game has no force lists; import from the start screen")
        sides, taken = self._sides(), {who.side for who in self.everyone}
        sides.sort(key=lambda side: side != PLAYERS or side in taken)
        importing.add_force(self.shell, self.draft.ref, sides, add)

    def action_remove(self) -> None:
        if self.cursor:
            index = self._own(self.cursor)
            self.shell.say(f"{self.draft.combatants.pop(index)['name']} is removed.")
            self._changed()

    def action_to_library(self) -> None:
        if self.cursor:
            who, entry = self.everyone[self.cursor - 1], self.entries[self.cursor - 1]
            if "max" in entry:  # Only those who come from a fight have it.
                entry = drafting.fresh_template(self.draft.ref.rules, who)
            plain = {k: v for k, v in entry.items() if k not in ("hex", "facing", "run_by")}
            library.keep(self.draft.ruleset, plain)
            self.shell.say(f"{who.name} is in your library.")

    def action_map(self) -> None:
        setup_solo.edit_map(self.shell, self.draft, self._changed)

    def action_opponents(self) -> None:
        setup_solo.hand_over(self.shell, self.draft, self.cursor, self._changed)

    def action_forecast(self) -> None:
        self.forecaster.show()

    def action_mission(self) -> None:
        mission_for(self.shell, Referee(*self.draft.read()))

    def action_balance(self) -> None:
        setup_missions.balance(self.shell, self.draft, self._changed)

    def action_options(self) -> None:
        draft, before = self.draft, self.draft.data
        draft.data = dict(before)
        discard = partial(setattr, draft, "data", before)
        self.shell.open(Form("Options", partial(options, draft), self._changed, discard))

    def action_keep(self) -> None:
        name = self.draft.data["name"]
        if self.draft.path:
            self._save(name)
        else:
            self.shell.open(Entry("Keep it under what name?", self._save, text=name))

    def _save(self, name: str) -> None:
        self.draft.data["name"] = clean_name(name)
        self.draft.save()
        self.close()
        self.shell.say(f"{name} is kept, under Prepared.")

    def action_back(self) -> None:
        if self.changed and self.draft.combatants:
            keep = Item("Keep it for later", partial(self._save, self.draft.data["name"]))
            leave = [keep, Item("Discard the changes", self.close)]
            self.shell.open(Picker("This encounter has changes", leave))
        else:
            self.close()

    def tick(self) -> bool:
        return self.forecaster.tick()

    def closed(self) -> None:
        self.forecaster.cancel()

    def _notice(self, width: int) -> list[Row]:
        if not (rows := self._unfilled()):
            return []
        names = list(dict.fromkeys(_stem(self.everyone[row - 1]) for row in [*rows, *self.bare]))
        fill = hint(
            "f", f"fill in {names[0]}" if names[1:] else "fill them in", self.action_fill_in
        )
        return flow([[Piece(f"? {defaults_notice(names)}", "warn")], fill], width)

    def _roster(self, width: int) -> Box:
        heads, *cast = cast_rows(self.draft.ref, self.everyone, self.in_party, self.bare, width - 3)
        start, *rows = (
            listed(row, width, "", n == self.cursor, partial(self.action_open, n))
            for n, row in enumerate([[Piece("▶ Start the fight", "good bold")], *cast])
        )
        head = [start, [Piece("   "), *heads] if rows else []]
        box = Box("Who is in it", rows, head, self._notice(width), max(0, self.cursor - 1))
        keys = [hint("⏎", "edit" if self.cursor else "start", self.action_open)]
        if self.cursor:
            keys.append(hint("x", "remove", self.action_remove))
            keys.append(hint("l", "to library", self.action_to_library))
        else:
            keys.append(hint("↓", "edit someone") if rows else hint("a", "add", self.action_add))
            if takes_lists(self.draft.ref.rules):
                keys.append(hint("i", "add a force list", self.action_force))
        box.foot = joined(keys)
        return box

    def _scene(self, width: int) -> Box:
        data, round_ = self.draft.data, self.draft.ref.rules.word("round")
        limit = f"{data['rounds']} {round_}s" if data.get("rounds") else ""
        rulings = " · ".join(filter(None, [data.get("scenario"), limit])) or f"no {round_} limit"
        run = sum(who.run_by == "app" for who in self.everyone)
        rows = [
            (hint("o", "options", self.action_options), rulings),
            (hint("M", "edit the map" if "map" in data else "add a map", self.action_map), ""),
            (hint("A", "who the app runs", self.action_opponents), str(run or "nobody")),
            (hint("F", "forecast", self.action_forecast), self.forecaster.progress()),
        ]
        shown = [[*fit(key, 20), Piece(now)] if width > 34 else key for key, now in rows]
        return Box("The fight", shown)

    def redraw(self) -> None:
        ref, width = self.draft.ref, self.app.size.width
        name = Piece(self.draft.data["name"], "bold")
        progress = self.forecaster.progress()
        right = Piece(f"forecast {progress}", "react") if progress else Piece("set-up", "dim")
        self.heading.say([name, Piece(f" · {ref.rules.file.name}", "dim")], [right])
        self.roster.follow(self._roster)
        self.scene.follow(self._scene)
        self.scene.display = width >= 72
        self.card.display = width >= _WITH_CARD and bool(self.everyone)
        if self.card.display:
            who = self.everyone[max(0, self.cursor - 1)]
            rows = card.card(ref, who, _CARD - 4)
            self.card.show(Box(who.name, rows, aside=card.heading(ref, who), cursor=0))
        self._upper.styles.max_height = self._tallest
        if self._mode != (mode := self.draft.data.get("dice", "off")):
            self._mode = mode
            self.dice.clear_options()
            for n, (id, words) in enumerate(DICE.items(), 1):
                said = Piece(f"● {words}", "bold") if id == mode else Piece(f"○ {words}", "dim")
                self.dice.add_option(content([Piece(f"{n} ", "key bold"), said]))
        self.dice.highlighted = None
