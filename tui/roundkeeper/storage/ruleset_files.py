"""Finds a ruleset by name or path, and gathers its tables from its files."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from .. import opponents
from ..engine.base.errors import BadFile, Mistake, unknown
from ..engine.base.text import match
from ..engine.schema.values import plain_data
from . import cache, places
from .files import blaming, read_toml, top
from .layers import Tables

# Holds a ruleset folder's ready-made combatants; every other TOML file there is rules.
COMBATANTS = "combatants.toml"
MAIN = "ruleset.toml"
ROLES = "roles.toml"
USUAL_ROLES = Path(opponents.__file__).with_name(ROLES)
_LONGEST_CHAIN = 20
_FOLDERS_UP = 3  # How far above a file its ruleset is looked for, once both have moved.


def _within(folder: Path) -> dict[str, Path]:
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return {
        path.name.removesuffix(".toml"): path
        for path in found
        if not path.name.startswith(".")
        and (path.suffix == ".toml" or any(path.glob("[!.]*.toml")))
    }


def available() -> dict[str, Path]:
    """A ruleset of the user's that is named like one of ours is known by its path."""
    found = _within(places.bundled("rulesets"))
    for name, path in _within(places.home() / "rulesets").items():
        found[str(path.resolve()) if match(name, found) else name] = path
    return found


def locate(name: str, beside: Path) -> tuple[str, Path]:
    """The ruleset's path, and what a save should call it so that it is found from anywhere."""
    known = _within(places.bundled("rulesets"))
    if found := match(name, known) or match(name, known := available()):
        return found, known[found]
    path = beside / os.path.expanduser(name)
    for there in _meant(name, beside) if name else ():
        if os.path.exists(there):
            # A folder's main file stands for the folder.
            there = there.parent if there.name == MAIN else there
            own = {place.resolve(): id for id, place in known.items()}
            return own.get(there.resolve(), str(there.resolve())), there
    if path.suffix or len(PureWindowsPath(name).parts) > 1:
        where, near = (name, " or beside this file") if is_whole_path(name) else (path, "")
        raise Mistake(f"there is no ruleset at {where}; put it back{near}, or correct the path")
    folder = places.home() / "rulesets"
    raise Mistake(f"{unknown('ruleset', name, known)} (your own are looked for in {folder})")


def is_whole_path(name: str) -> bool:
    """Whether it starts from a root, on this system or on another."""
    return bool(PureWindowsPath(name).root)


def _meant(name: str, beside: Path) -> Iterator[Path]:
    """Where a path leads as it is written, as Windows writes it, and after a move."""
    for spelt in dict.fromkeys([name, name.replace("\\", "/")]):
        yield (path := beside / os.path.expanduser(spelt))
        yield Path(f"{path}.toml")
    if is_whole_path(name):
        for found, root, original in _near(name, beside):
            if root == beside.resolve() or not os.path.exists(original):
                yield found


def _is_ruleset(path: Path) -> bool:
    """A save, a party or a folder of them may have a ruleset's name."""
    with suppress(BadFile):
        first = rule_files(path)[:1] if os.path.exists(path) else []
        return any(not re.search(rb"(?mi)^\W*ruleset\W*=", top(file, 4096)) for file in first)
    return False


def _near(name: str, beside: Path) -> Iterator[tuple[Path, Path, Path]]:
    """Each ruleset around `beside` whose path ends as `name` does, the closest likeness first.

    With it come the folder that would have moved, and where that was.
    """
    old, here = PureWindowsPath(name), beside.resolve()
    for cut in range(1, len(old.parts)):
        for root in [here, *here.parents][: _FOLDERS_UP + 1]:
            if _is_ruleset(found := root.joinpath(*old.parts[cut:])):
                yield found, root, Path(old.parents[-cut].as_posix())


def copied_with(save: Path, name: str) -> str:
    """A save that names its ruleset by a whole path may be in a copy of that ruleset's folder.

    The sign is a save of its name in the same place in the original.
    """
    real = save.resolve()
    if os.path.isabs(name) and os.path.exists(name):
        for found, root, original in _near(name, real.parent):
            if root != original and (original / real.relative_to(root)).is_file():
                return str(found)
    return name


def as_named_in(folder: Path, name: str) -> str:
    """What a file in `folder` should call a ruleset, so that the two can be moved together."""
    if not (os.path.isabs(name) and Path(name).is_relative_to(folder.resolve().parent)):
        return name
    near = Path(os.path.relpath(name, folder.resolve())).as_posix()
    return near if near.startswith("../") else f"./{near}"


def is_ours(path: Path) -> bool:
    return path.resolve().parent == places.bundled("rulesets")


def toml_in(folder: str | Path, deep: bool) -> list[str]:
    """As text, since a launch lists hundreds."""
    found = []
    for at, inner, names in os.walk(folder):
        inner[:] = sorted(name for name in inner if deep and name[0] != ".")
        found += [os.path.join(at, n) for n in sorted(names) if n.endswith(".toml") and n[0] != "."]
    return found


def rule_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [Path(file) for file in toml_in(path, deep=False)]
    return sorted((f for f in found if f.name != COMBATANTS), key=lambda file: file.name != MAIN)


def _parsed(path: Path) -> dict[str, dict[str, Any]]:
    """Each file of one of ours, so that house rules need not wait for them all to be parsed."""
    files = toml_in(path, deep=True)
    shape = dict[str, dict[str, Any]]

    def parse() -> dict[str, dict[str, Any]]:
        return {file: plain_data(read_toml(Path(file)), "it") for file in files}

    with suppress(BadFile, Mistake):  # It is told with any others, when the file is read by itself.
        return cache.kept(f"{path.name}-files", files, shape, parse)
    return {}


def _gathered(path: Path) -> Tables:
    tables, unread = Tables(path), []
    parsed = _parsed(path.resolve()) if is_ours(path) else {}

    def gather(files: Iterable[Path], in_catalogue: bool) -> None:
        for file in files:
            try:
                kept = parsed.get(str(file))
                tables.gather(file, kept or read_toml(file), in_catalogue, plain=bool(kept))
            except BadFile as error:
                unread.append((file, str(error).removeprefix(f"{file}: ")))

    gather(rule_files(path), False)
    if (name := tables.data.pop("catalogue", None)) is not None:
        inner = [one.name for one in path.iterdir() if one.is_dir()] if path.is_dir() else []
        if not path.is_dir():
            tables.blame(f"catalogue: only a folder has one; move this file to one, as {MAIN}")
        elif name not in inner:
            tables.blame(f"catalogue: {unknown('folder', name, inner)}")
        else:
            tables.catalogues.append(path.resolve() / name)
            gather(map(Path, toml_in(path / name, deep=True)), True)
    if unread:  # Without a whole file, most other messages would be false.
        tables.problems += unread
        tables.refuse_if_wrong()
    return tables


def read(chain: list[tuple[str, Path]]) -> Tables:
    """The last ruleset of `chain`, over whatever it extends. Those are added to `chain`."""
    tables = _gathered(chain[-1][1])
    if (extended := tables.data.pop("extends", None)) is None:
        if "remove" in tables.data:
            tables.blame("remove: there is nothing to remove it from; add extends, or take it out")
        return tables
    file = tables.origins["extends",]
    with blaming(file, "extends"):
        if not isinstance(extended, str):
            raise Mistake('must be one ruleset in quotes, like extends = "neutral"')
        name, base = locate(extended, file.parent)
        if base.resolve() in [earlier.resolve() for _, earlier in chain]:
            circle = " > ".join(one.name for one in (*(one for _, one in chain), base))
            raise Mistake(f"it goes round in a circle ({circle}); extend another ruleset")
        if len(chain) >= _LONGEST_CHAIN:
            raise Mistake(f"at most {_LONGEST_CHAIN} rulesets extend one another; join some")
    chain.append((name, base))
    tables.lay_over(read(chain))
    return tables
