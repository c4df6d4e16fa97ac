"""Lists, renames, copies and deletes the user's encounters and saves. Deleting can be undone."""

import time
import tomllib
from contextlib import suppress
from itertools import takewhile
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from ..engine.base.errors import BadFile
from ..engine.base.text import clean_name, numbered
from ..engine.state import commands
from . import backups, campaigns, files, party, places, rulesets, saves
from .keeper import refuse_if_open, write_save
from .settings import with_key

SHOWPIECE = "lancer-the-four-wells.toml"  # The example that leads the start screen.
_GLIMPSED = 60_000  # Bytes


class Shelved(NamedTuple):
    path: Path
    name: str
    ruleset: str
    round: int
    changed: float


def _top(path: Path, size: int) -> str:
    return files.top(path, size).decode("utf-8-sig", "ignore").replace("\r\n", "\n")


def _read(path: Path) -> Shelved:
    """Only the top of the file is read. One that cannot be is listed, and opening it says why."""
    head: dict[str, Any] = {}
    with suppress(BadFile, ValueError):
        head = tomllib.loads(_top(path, 8192).partition("\n[")[0] + "\n")
    round_ = head.get("round") if isinstance(head.get("round"), int) else 0
    ruleset = PureWindowsPath(str(head.get("ruleset", "?"))).stem
    name, changed = str(head.get("name") or path.stem), path.stat().st_mtime
    return Shelved(path, name, ruleset, round_ or 0, changed)


class Glimpse(NamedTuple):
    """What a fight is like, short of opening it."""

    about: str  # An encounter's opening comment.
    terms: list[str]
    sides: dict[str, list[str]]


def glimpse(path: Path) -> Glimpse:
    """Of the top of the file. Whatever cannot be read is left out, and opening it says why."""
    with suppress(BadFile, OSError, ValueError, TypeError, AttributeError):
        text = _top(path, _GLIMPSED)
        whole = path.stat().st_size <= _GLIMPSED or "\n[state]" in text
        top = text.partition("\n[state]")[0] if whole else text.rpartition("\n[[combatant]]")[0]
        data, sides = tomllib.loads(top), dict[str, list[str]]()
        for who in data.get("combatant", []):
            sides.setdefault(str(who.get("side", "players")), []).append(str(who.get("name", "")))
        said = takewhile(lambda line: line.startswith("#"), top.splitlines())
        terms = [str(data.get("scenario", "")), "on a map" * ("map" in data)]
        terms += ["with the party" * bool(data.get("party")), "and more combatants" * (not whole)]
        about = "" if "format" in data else " ".join(line.lstrip("# ") for line in said)
        if "campaign" in data:
            about = " ".join(map(str, data.get("story", [])))
            terms = [str(data.get("arc", {}).get("name", ""))]
        return Glimpse(about, list(filter(None, terms)), sides)
    return Glimpse("", [], {})


def game_names() -> dict[str, str]:
    """What each ruleset calls itself, without loading it."""
    found = rulesets.available().items()
    mains = {id: path / rulesets.MAIN if path.is_dir() else path for id, path in found}
    return {id: _read(path).name for id, path in mains.items() if path.is_file()}


def unused_name(name: str) -> str:
    """`name`, numbered if a fight or an encounter has it already."""
    folders = (places.home() / "saves", places.home() / "encounters")
    return numbered(name, [one.name for folder in folders for one in listing(folder)])


def listing(folder: Path) -> list[Shelved]:
    """The most recently changed first."""
    found = map(_read, files.listed(folder))
    return sorted(found, key=lambda one: -one.changed)


def campaigns_kept() -> list[Shelved]:
    """Each by its main file, the most recently changed first."""
    found = [_read(path) for path in campaigns.home().glob(f"*/{campaigns.MAIN}") if path.is_file()]
    return sorted(found, key=lambda one: -one.changed)


def _named(text: str, name: str) -> str:
    return with_key(text, "name", files.quoted(name))


def rename(path: Path, name: str) -> Path:
    name = clean_name(name)
    if campaigns.is_one(path):
        files.write(path, _named(files.read_text(path, files.SAVE_FILE), name))
        return path
    text = files.read_text(path, files.SAVE_FILE)
    if is_save := "format" in files.parse_toml(path, text):
        session = saves.open_fight(path).session
        refuse_if_open(path)
        backups.drop(path)
        session.send(commands.Rename(name))
        write_save(path, session)
    else:
        files.write(path, _named(text, name), files.TYPED_FILE)
    if path.name != f"{places.stem(name)}.toml":
        path = files.move(path, places.unused(path.parent, name))
    if is_save:
        backups.keep(path, [files.read_bytes(path, files.SAVE_FILE)])
    return path


def copy(path: Path, folder: Path, name: str) -> Path:
    if campaigns.is_one(path):
        target = places.unused(campaigns.home(), clean_name(name), "")
        return rename(files.move(path.parent, target, keep_original=True) / path.name, name)
    target = places.unused(folder, clean_name(name), ".copy")
    files.write(target, files.read_text(path, files.SAVE_FILE))
    return rename(target, name)


def discard(path: Path) -> None:
    if campaigns.is_one(path):
        for fight in path.parent.glob("fights/*.toml"):
            refuse_if_open(fight)
        target = places.unused(places.home() / "trash" / "campaigns", path.parent.name, "")
        (files.move(path.parent, target) / path.name).touch()
        return
    refuse_if_open(path)
    backups.drop(path)
    files.to_trash(path)


def trash() -> list[Shelved]:
    whole = (top := places.home() / "trash") / "campaigns"
    paths = [path for path in files.listed(top, "**/*.toml") if not path.is_relative_to(whole)]
    found = map(_read, [*paths, *whole.glob(f"*/{campaigns.MAIN}")])
    return sorted(found, key=lambda one: -one.changed)


def restore(path: Path) -> Path:
    folder = places.home() / path.parent.relative_to(places.home() / "trash")
    if folder.parent == campaigns.home():
        return files.move(path.parent, places.unused(folder.parent, folder.name, ""))
    if folder.name == "parties":  # A game has one party, under the game's name.
        target = party.put(str(files.read_toml(path).get("ruleset", "")), files.read_text(path))
        with suppress(OSError):
            path.unlink()
        return target
    return files.move(path, places.unused(folder, path.stem))


def age(changed: float) -> str:
    seconds = time.time() - changed
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // size)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"
