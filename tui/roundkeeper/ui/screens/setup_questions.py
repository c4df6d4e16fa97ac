"""What set-up asks: the names on each side, and the encounter's options."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...engine import (
    Mistake,
    clean_name,
    fold,
    pick,
    rank_matches,
    read_setting,
    show,
    title,
    whole,
    yes_or_no,
)
from ...storage import library
from ...storage.drafts import Draft, split_count
from ..dialogs.adding import defaults_notice
from ..dialogs.entry import Entry
from ..dialogs.form import Slot
from ..text import Piece, Row, joined

DICE = {
    "off": "No dice: you say hit or miss, and the damage",
    "typed": "Everyone rolls real dice, and you type them",
    "auto": "The app rolls for everyone",
    "players": "Players roll their own, the app rolls for enemies",
}


class Names(Entry):
    """Names with commas between; tab completes the last from the library."""

    DEFAULT_CSS = "Names Static { text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, title: str, then: Callable[[str], object], about: str, draft: Draft) -> None:
        super().__init__(title, then, about, complete=self._complete, between=", ")
        self.known = {fold(one.name): one.name for one in library.listing(draft.ruleset)}

    def _complete(self, line: str) -> list[tuple[str, str]]:
        name = re.sub(r"^[0-9]+x?( +|$)", "", line.rpartition(",")[2].lstrip()).strip()
        before = line.rstrip().removesuffix(name).rstrip()
        matches = rank_matches(name, list(self.known.values()), str)[:12]
        return [(match, f"{before} {match}".lstrip()) for match in matches]

    def _strangers(self) -> list[str]:
        with suppress(Mistake):  # Too many copies: Enter says so.
            names = [split_count(part)[1] for part in self.field.value.split(",") if part.strip()]
            return [name for name in names if fold(name) not in self.known]
        return []

    def submit(self, text: str) -> None:
        super().submit(text)
        for typed in self._strangers():
            longer = (name for key, name in self.known.items() if key.startswith(f"{fold(typed)} "))
            if meant := next(longer, ""):
                self.shell.say(
                    f"{typed} has default stats, not those of the library's {meant}.", "warn"
                )

    def told(self) -> list[Row]:
        """Always as many lines, so that typing does not move the field."""
        matches = joined(
            ([Piece(name, "key")] for name, _ in self._complete(self.field.value)), " · "
        )
        strangers = self._strangers()
        notice = f"Not in the library: {defaults_notice(strangers)}" if strangers else " "
        return [
            [Piece(self.about, "dim")],
            [Piece("Library: " * bool(matches), "dim"), *matches],
            [Piece(notice, "warn")],
        ]


def options(draft: Draft) -> list[Slot]:
    data, rules = draft.data, draft.ref.rules
    file, dice = rules.file, data.get("dice", "off")

    def put_setting(id: str, text: str) -> None:
        data["settings"] = data.get("settings", {}) | {
            id: read_setting(id, file.settings[id], text)
        }

    def put_scenario(text: str) -> None:
        word = rules.word("scenario")
        draft.choose_scenario("" if text == "none" else pick(word, text, file.scenarios))

    slots = [
        Slot("Name", data["name"], lambda text: data.update(name=clean_name(text))),
        Slot(
            "Dice",
            dice,
            lambda text: data.update(dice=pick("dice", text, DICE)),
            list(DICE),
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
            file.scenarios[now].about if now in file.scenarios else "Sets a limit and objectives."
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
