"""The start screen: resume a fight, open an example or a prepared encounter, or set one up."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from ...engine import Fight, Mistake, title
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
    content,
    hint,
    lines,
    name_cell,
    step,
    widest,
    wrap,
)
from ..widgets.choices import Choices
from ..widgets.lines import Lines

if TYPE_CHECKING:
    from . import importing, library, setup
    from .campaign import muster
else:
    muster = lazily(".screens.campaign.muster")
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
    "Try it": "A ready-made fight that shows most of what the app does.",
    "Campaign": "One party, mission after mission, against enemies that the app runs.",
    "New": "Pick a game, type the names on each side, and play. Stats are optional.",
    "Prepared": "Playing it starts a save, and leaves the encounter as it is.",
    "Solo play": "You play one side on a map, and the app plays the other.",
    "Examples": "A ready-made fight, with both sides yours to run.",
    "Earlier": _SAVED,
}
_BEGIN = "New here? Open an example, or press n to set up your own"
_STEPS = (
    "Pick the game.",
    "Type the names on each side. A name in the library brings its stats.",
    "Say who rolls the dice, and start. Every step is saved, and can be undone.",
)
_CAMPAIGN = (
    "Pick the game, and take a ready-made party or your own.",
    "Fight a mission that the app has played out first, so that you know the odds.",
    "Repair, advance and choose the next. Five or six missions end in a finale.",
)
_FRESH = {
    "New": ("New encounter", "your own fight", _STEPS),
    "Campaign": ("New campaign", "solo, in any game", _CAMPAIGN),
}
_WIDE = 110  # From here, the highlighted fight is described beside the list.
_BUNDLED = ("Try it", "Solo play", "Examples")


def next_fight(shell: Shell, last: Fight) -> None:
    setup.new(shell, last.ruleset, last)


class StartScreen(Page):
    centred = True
    DEFAULT_CSS = """
    StartScreen > Vertical { align: center middle; }
    StartScreen > Vertical > * { width: 100%; max-width: 128; }
    StartScreen #title { height: 3; padding: 0 2; text-wrap: nowrap; text-overflow: clip; }
    StartScreen #fights { width: 1fr; }
    StartScreen #glimpse { width: 44; height: 100%; }
    """
    BINDINGS = [
        Binding(
            "enter",
            "open",
            "open",
            id="start.open",
            tooltip="Open what is highlighted. A digit or a click opens one too",
        ),
        Binding("n", "new", "new", id="start.new", tooltip="Set up a new encounter"),
        Binding(
            "s", "campaign", "solo campaign", id="start.campaign", tooltip="Begin a solo campaign"
        ),
        Binding(
            "l", "library", "library", id="start.library", tooltip="Search and edit the library"
        ),
        Binding(
            "i", "import", "import", id="start.import", tooltip="Import files into the library"
        ),
        Binding(
            "u", "trash", "trash", id="start.trash", tooltip="Bring something back from the trash"
        ),
        Binding("T", "theme", "theme", id="start.theme", tooltip="Light or dark theme"),
        Binding("q", "close", "quit", id="start.quit", tooltip="Quit"),
        Binding("e", "edit", show=False, id="start.edit", tooltip="Edit a prepared encounter"),
        Binding(
            "c",
            "copy",
            show=False,
            id="start.copy",
            tooltip="Copy an encounter, a save or a campaign",
        ),
        Binding("r", "rename", show=False, id="start.rename", tooltip="Rename one of those"),
        Binding(
            "x,delete",
            "delete",
            show=False,
            id="start.delete",
            tooltip="Move one of those to the trash",
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, Shelved | None]] = []
        self.cursor, self._stale = 0, True
        self.banner, self.choices, self.about = (
            Static(id="title"),
            Choices(),
            Static(classes="about"),
        )
        self.fights = Vertical(self.choices, self.about, id="fights", classes="panel -key")
        self.glimpse, self._glimpsed = Lines("glimpse", "panel"), object()
        self.both = Horizontal(self.fights, self.glimpse)

    def compose(self) -> ComposeResult:
        yield Vertical(self.banner, self.both)
        yield from self.foot()

    def _list(self) -> None:
        self._games, known = shelf.game_names(), {one.path for _, one in self.rows if one}
        saves = shelf.listing(places.home() / "saves")
        examples = sorted(shelf.listing(places.bundled("saves")))
        self.rows = [("Resume", one) for one in saves[:3]] + [("New", None)]
        kept = shelf.campaigns_kept()
        self.rows += [("Prepared", one) for one in shelf.listing(places.home() / "encounters")]
        place = (
            len(self.rows) if self.rows[1:] else 0
        )  # It leads until there are fights of one's own.
        self.rows[place:place] = [
            ("Try it", one) for one in examples if one.path.name == shelf.SHOWPIECE
        ]
        examples = [one for one in examples if one.path.name != shelf.SHOWPIECE]
        # Those under way are where the cursor starts, if one was the last thing played.
        latest = bool(kept) and all(one.changed < kept[0].changed for one in saves[:1])
        place = 0 if latest else len(self.rows)
        self.rows[place:place] = [*(("Campaign", one) for one in kept), ("Campaign", None)]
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

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        self._pick(event.option_index)

    def action_open(self) -> None:
        section, one = self.rows[self.cursor]
        if section == "Campaign":
            self.shell.open_campaign(one.path) if one else self.action_campaign()
        else:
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
        self.shell.open(picker := dialogs.Picker("Which game?", items, search=True))
        picker.plain_at_first = True

    def action_new(self) -> None:
        self._pick_game(lambda shell, game: setup.new(shell, game))

    def action_campaign(self) -> None:
        self._pick_game(lambda shell, game: muster.choose_party(shell, game))

    def action_library(self) -> None:
        self._pick_game(lambda shell, game: shell.open(library.LibraryScreen(game)))

    def action_import(self) -> None:
        importing.start(self.shell, self._list)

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
        if section == "Campaign":
            raise Mistake(f"a campaign is edited in its file, {one.path}")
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

    def _row(self, section: str, one: Shelved | None, names: int) -> Row:
        if one is None:
            name, note, _ = _FRESH[section]
            return [Piece(cell(name, names), "bold"), Piece(f"  {note}", "dim")]
        when = f" · round {one.round}" * bool(one.round)
        when += f" · {shelf.age(one.changed)}" * (bool(one.round) or section == "Campaign")
        game = self._games.get(one.ruleset, one.ruleset)
        return [Piece(name_cell(one.name, names)), Piece(f"  {game}{when}", "dim")]

    def _glimpse(self, section: str, one: Shelved | None, width: int) -> Box:
        if one is None:
            name, _, told = _FRESH[section]
            steps = (wrap(f"{n}. {words}", width, indent="   ") for n, words in enumerate(told, 1))
            return Box(name, [row for rows in steps for row in [*rows, []]])
        seen = shelf.glimpse(one.path)
        rows = wrap(
            " · ".join([self._games.get(one.ruleset, one.ruleset), *seen.terms]), width, "key"
        )
        rows += [[], *wrap(seen.about, width, "dim")] * bool(seen.about)
        for side, names in seen.sides.items():
            rows += [[], [Piece(title(side), "bold")], *wrap(", ".join(names), width)]
        return Box(one.name, rows, cursor=0)

    def _keys(self, section: str, one: Shelved | None) -> Content:
        words = ["edit"] * (section == "Prepared") + ["copy"] * bool(one)
        words += ["rename", "delete"] * (bool(one) and section not in _BUNDLED)
        return Content("  ").join(
            content(hint("x" if word == "delete" else word[0], word)).stylize(
                Style.from_meta({"@click": f"screen.{word}"})
            )
            for word in words
        )

    def redraw(self) -> None:
        on_top = self.shell.pages[-1] is self
        if self._stale and (on_top or not self.rows):
            self._list()
        self._stale = not on_top
        width, room = self.app.size.width, self.app.size.height - 5
        logo = _TITLE if width >= 80 else ("Roundkeeper", " " * 11, " " * 11)
        said = ([Piece(f"{art}   ", "key"), what] for art, what in zip(logo, _WHAT, strict=True))
        self.banner.update(lines(said), layout=False)
        section, chosen = self.rows[self.cursor]
        self.about.update(content(_ABOUT[section]), layout=False)
        begin = [Piece(" · ", "faint"), Piece(_BEGIN)] * (
            self.rows[0][0] not in ("Resume", "Campaign")
        )
        self.fights.border_title = content([Piece("Fights", "bold"), *begin])
        self.fights.border_subtitle = self._keys(section, chosen) if on_top else None
        names = max(13, widest((one.name for _, one in self.rows if one), min(width, 84) // 3))
        sections = [name for name, _ in self.rows]
        leads = [cell(name * (sections.index(name) == n), 10) for n, name in enumerate(sections)]
        rows = [self._row(*row, names) for row in self.rows]
        self.choices.show(rows, self.cursor, on_top, leads)
        self.both.styles.height = height = min(max(len(rows) + 4, 18 * (width >= _WIDE)), room)
        self.both.styles.margin = (int(height < room), 0, 0, 0)
        self.glimpse.display = width >= _WIDE
        if self.glimpse.display and self._glimpsed != (section, chosen):
            self._glimpsed = section, chosen
            self.glimpse.follow(partial(self._glimpse, section, chosen))
