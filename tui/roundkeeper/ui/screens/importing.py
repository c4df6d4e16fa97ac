"""Importing in the app: pick a file or a folder, watch it come in, and read what came of it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

from textual.app import ComposeResult
from textual.widgets import ProgressBar, Static

from ...engine import BadFile, Referee
from ...importers.batch import Batch, Joining, Outcome, counted
from ...importers.search import SUFFIXES, WANTED
from ...importers.sources import LIST
from ..dialogs import Item, Picker, Reader
from ..dialogs.dialog import Dialog
from ..shell import Shell
from ..text import Piece, Row, content, wrap

_last_folder: list[Path] = []


def start(shell: Shell, done: Callable[[], object] = lambda: None) -> None:
    """Open the file picker. `done` is called after each import."""
    shell.open(FilePicker(_folder(), done))


def add_force(
    shell: Shell, ref: Referee, sides: list[str], add: Callable[[list[dict[str, Any]]], object]
) -> None:
    """Pick a force list and a side. `add` is given its units."""
    shell.open(ForcePicker(ref, sides, add))


def _folder() -> Path:
    return next((place for place in _last_folder if os.path.isdir(place)), Path.cwd())


def _as_path(text: str, folder: Path) -> Path:
    """A path as typed, or as a terminal pastes a dropped file: quoted, or with escaped spaces."""
    unescaped = text.replace("\\\\", "\0").replace("\\", "").replace("\0", "\\")
    paths = [folder / os.path.expanduser(t) for t in (text, text.strip("'\""), unescaped)]
    return next(filter(os.path.exists, paths), paths[0])


class FilePicker(Picker):
    centred = True
    suffixes: tuple[str, ...] = SUFFIXES
    takes = WANTED
    DEFAULT_CSS = """
    FilePicker { align: center middle; }
    FilePicker .frame, FilePicker Status { max-width: 100; max-height: 26; }
    FilePicker #takes { color: $dim; padding: 0 1; border-top: solid $faint; }
    """

    def __init__(self, folder: Path, done: Callable[[], object]) -> None:
        super().__init__("Import", [], search=True, page=True)
        self.done = done
        self.folder = folder
        self._paths: dict[int, Path] = {}
        try:
            self._enter(folder)
        except BadFile:
            self._enter(Path.home())

    def body(self) -> ComposeResult:
        assert self.field
        self.field.placeholder = "type to search, or type or paste a path"
        yield from super().body()
        yield Static(content(f"Takes {self.takes}."), id="takes")

    @property
    def numbered(self) -> bool:
        return False

    def _enter(self, folder: Path) -> None:
        folder = Path(os.path.abspath(folder))
        try:
            found = sorted(os.scandir(folder), key=lambda file: file.name.casefold())
        except OSError as error:
            raise BadFile(folder, f"cannot be opened ({error.strerror}); pick another") from None
        paths = [Path(file) for file in found if not file.name.startswith(".")]
        folders = [path for path in paths if os.path.isdir(path)]
        wanted = [p for p in paths if p.suffix.lower() in self.suffixes and os.path.isfile(p)]
        came_from, self.folder = self.folder, folder
        _last_folder[:] = [folder]
        self._paths = {}
        self.items = [self._item(path, f"{path.name}{os.sep}") for path in folders]
        self.items += [self._item(path, path.name) for path in wanted]
        self.items += self._whole(folder) if self.items else []
        if folder.parent != folder:
            self.items.append(Item(f"..{os.sep}", partial(self._enter, folder.parent), "up"))
        self._show_all(came_from)

    def _whole(self, folder: Path) -> list[Item]:
        return [Item("Everything in this folder", partial(self._import, folder), tone="key")]

    def _show_all(self, current: Path) -> None:
        if self.field and self.field.value:
            self.field.put("")
        self.narrow()
        paths = [self._paths.get(id(item)) for item in self.shown]
        self.cursor = paths.index(current) if current in paths else 0

    def _item(self, path: Path, label: str) -> Item:
        is_folder = os.path.isdir(path)
        item = Item(
            label,
            partial(self._enter if is_folder else self._import, path),
            tone="bold" if is_folder else "",
        )
        self._paths[id(item)] = path
        return item

    def narrow(self) -> None:
        super().narrow()
        query = self.typed
        if query[:1] in ("~", ".") or "/" in query or os.sep in query:
            self.shown = self._completions(_as_path(query, self.folder)) or self.shown

    def _completions(self, path: Path) -> list[Item]:
        if os.path.exists(path):
            return [self._item(path, str(path))]
        try:
            near = sorted(p for p in path.parent.iterdir() if p.name.startswith(path.name))
        except (OSError, ValueError):
            return []
        return [
            self._item(p, str(p))
            for p in near
            if p.suffix.lower() in self.suffixes or os.path.isdir(p)
        ]

    def _import(self, path: Path) -> None:
        progress = Progress(Batch([path]), self.done)
        self._show_all(path)
        self.shell.open(progress)

    def pick(self, index: int) -> None:
        if index < len(self.shown):
            self.cursor = index
            self.shown[index].pick()

    def _chosen(self) -> Path | None:
        return self._paths.get(id(self.shown[self.cursor])) if self.shown else None

    def key(self, key: str) -> bool:
        if key in ("left", "backspace") and not (self.field and self.field.value):
            self._enter(self.folder.parent)
        elif key == "tab" and (path := self._chosen()):
            self._import(path)
        elif key == "right" and not self.typed and (path := self._chosen()) and path.is_dir():
            self._enter(path)
        else:
            return super().key(key)
        return True

    def _title(self) -> str:
        return "Import from"

    def redraw(self) -> None:
        place, room = str(self.folder), min(100, self.app.size.width) - 9 - len(self._title())
        self.heading = f"{self._title()} {place if len(place) <= room else '…' + place[-room:]}"
        super().redraw()

    def hints(self) -> list[tuple[str, str]]:
        path = self._chosen()
        chosen = (
            [("enter", "open"), ("tab", "import all of it")]
            if path and os.path.isdir(path)
            else [("enter", "import" if path else "pick")] * bool(self.shown)
        )
        return [*chosen, ("↑↓", "move"), ("left", "up a folder"), ("escape", "back")]


class ForcePicker(FilePicker):
    suffixes = (LIST,)
    takes = "a MegaMek force list (.mul), whose units are in the library or beside it"

    def __init__(
        self, ref: Referee, sides: list[str], add: Callable[[list[dict[str, Any]]], object]
    ) -> None:
        self.ref, self.sides, self.add = ref, sides, add
        super().__init__(_folder(), lambda: None)

    def _whole(self, folder: Path) -> list[Item]:
        return []

    def _import(self, path: Path) -> None:
        if path.suffix.lower() != LIST:
            raise BadFile(path.name, "is no force list; pick a .mul file")
        batch = Batch([path], joining=Joining(self.ref, self.sides[0]))
        self.close()
        self.shell.open(Progress(batch, partial(self._joined, batch)))

    def _joined(self, batch: Batch) -> None:
        if units := [entry for outcome in batch.outcomes for entry in outcome.joining]:
            self.add(units)

    def key(self, key: str) -> bool:
        if key == "tab":
            self.sides.append(self.sides.pop(0))
        return key == "tab" or super().key(key)

    def _title(self) -> str:
        return f"Add to {self.sides[0]} from"

    def hints(self) -> list[tuple[str, str]]:
        usual = [hint for hint in super().hints() if hint[0] != "tab"]
        return [*usual[:-3], ("tab", "other side"), *usual[-3:]]


class Progress(Dialog):
    """A worker reads the files, and stops whenever one of them holds a choice."""

    DEFAULT_CSS = "Progress ProgressBar { width: 100%; padding: 0 1; }"

    def __init__(self, batch: Batch, done: Callable[[], object]) -> None:
        super().__init__("Importing")
        self.files, self.done = batch, done
        self.bar, self.told = (
            ProgressBar(max(1, batch.total), show_eta=False),
            Static(classes="about"),
        )
        self._reading, self._working, self.stopped = Lock(), False, False

    def body(self) -> ComposeResult:
        yield self.bar
        yield self.told

    def _read(self) -> None:
        asking, fault = None, None
        try:
            while self.files.left and not (asking or self.stopped):
                with self._reading:
                    if not self.stopped and (outcome := self.files.step()).choices:
                        asking = outcome
        except Exception as error:
            fault = error
        self.shell.call_later(self.shell.soon, partial(self._paused, asking, fault))

    def _paused(self, asking: Outcome | None, fault: Exception | None) -> None:
        self._working = False
        if asking and not self.stopped:
            items = [
                Item(one.entry["name"], partial(self.files.take, asking, [one]))
                for one in asking.choices
            ]
            items.append(
                Item("All of them", partial(self.files.take, asking, asking.choices), tone="key")
            )
            self.shell.open(Picker(f"Import which from {asking.path.name}?", items))
        elif not self.stopped:
            self._finish()
        if fault:
            raise fault

    def _finish(self) -> None:
        self.close()
        self.shell.open(Reader({"Imported": partial(_report, self.files)}))
        self.done()

    def closed(self) -> None:
        self.stopped = True
        with self._reading:
            self.files.close()

    def key(self, key: str) -> bool:
        if key == "escape":
            self._finish()
        return True

    def tick(self) -> bool:
        return self._working

    def redraw(self) -> None:
        super().redraw()
        batch = self.files
        if self.shell.pages[-1] is self and not self._working:
            self._working = True
            self.shell.run_worker(self._read, "import", thread=True)
        done, last = (
            batch.total - batch.left,
            batch.outcomes[-1].path.name if batch.outcomes else "",
        )
        self.bar.update(progress=done)
        count = Piece(f"{done:,} of {counted(batch.total, 'file')}  ", "bold")
        self.told.update(content([count, Piece(last[:40])]))

    def hints(self) -> list[tuple[str, str]]:
        return [("escape", "stop here")]


def _report(batch: Batch, width: int) -> list[Row]:
    """What went wrong comes first."""
    rows = [*wrap(batch.summary(), width, "bold"), []]
    for outcome in batch.outcomes:
        for line in outcome.error.splitlines():
            short = line.replace(str(outcome.path), outcome.path.name or str(outcome.path), 1)
            rows += wrap(f"✗ {short}", width, "bad", "  ")
    for outcome in sorted(batch.outcomes, key=lambda one: not one.warnings):
        told = batch.done(outcome) or [outcome.path.name] * bool(outcome.warnings)
        for line in told:
            rows += wrap(f"✓ {line}", width, "", "  ")
        for warning in outcome.warnings:
            rows += [[Piece("  "), *row] for row in wrap(f"! {warning}", width - 2, "warn", "  ")]
    return rows
