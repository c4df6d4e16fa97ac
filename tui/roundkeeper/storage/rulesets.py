"""Loads a ruleset, once for as long as its files stay as they are."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from .. import games
from ..engine.base.errors import BadFile
from ..engine.base.loading import convert, salvage
from ..engine.base.text import printable
from ..engine.ruleset.catalogue import Catalogue, contents, set_aside, weapons_among
from ..engine.ruleset.rules import Rules
from ..engine.schema.ruleset import RulesetFile
from ..engine.schema.tactics import Role
from ..engine.schema.values import plain_data
from . import cache, packs, places
from .files import blaming, read_toml
from .layers import Tables
from .ruleset_files import (
    COMBATANTS,
    MAIN,
    ROLES,
    USUAL_ROLES,
    as_named_in,
    available,
    copied_with,
    is_ours,
    is_whole_path,
    locate,
    read,
    rule_files,
    toml_in,
)

__all__ = [
    "COMBATANTS",
    "MAIN",
    "ROLES",
    "as_named_in",
    "available",
    "check",
    "copied_with",
    "is_whole_path",
    "lineage",
    "load",
    "locate",
    "named",
    "summary",
]
_Stamps = list[tuple[str, int, int]]


class _Ours(NamedTuple):
    file: RulesetFile
    catalogue: Catalogue
    folders: list[str]


class _Loaded(NamedTuple):
    chain: list[tuple[str, Path]]  # The rulesets that it is made of.
    catalogues: list[Path]
    stamps: _Stamps
    rules: Rules


_loaded: dict[tuple[Path, Path], _Loaded] = {}  # By ruleset and user folder.


def _stamps(chain: list[tuple[str, Path]], catalogues: list[Path]) -> _Stamps:
    files = [str(file) for _, path in chain for file in rule_files(path)]
    files += [file for folder in catalogues for file in toml_in(folder, deep=True)]
    found = []
    for file in (*files, str(places.home() / ROLES)):
        with suppress(OSError):
            found.append((file, (stat := os.stat(file)).st_mtime_ns, stat.st_size))
    return found


def _checked(tables: Tables, chain: list[tuple[str, Path]]) -> Rules:
    from .ruleset_checks import checked  # A launch with one of ours never needs it.

    return checked(tables, chain)


def load(path: Path) -> Rules:
    """From one file, or from a folder whose files each hold some of the tables."""
    key = path.resolve(), places.home()
    known = _loaded.get(key)
    if known is None or known.stamps != _stamps(known.chain, known.catalogues):
        chain = [("", path)]
        if is_ours(path):
            rules, catalogues = _ours(key[0])
        else:
            rules, catalogues = _checked(tables := read(chain), chain), tables.catalogues
        rules.open_catalogue()
        rules.packs = packs.kept
        usual = cache.kept("roles", [USUAL_ROLES], dict[str, Role], lambda: _roles(USUAL_ROLES, {}))
        rules.file.roles = usual | rules.file.roles
        if (own := places.home() / ROLES).is_file():
            rules.file.roles |= _roles(own, rules.file.roles)
        chain = [(name, one.resolve()) for name, one in chain]
        known = _loaded[key] = _Loaded(chain, catalogues, _stamps(chain, catalogues), rules)
    return known.rules


def _ours(path: Path) -> tuple[Rules, list[Path]]:
    """Ours are checked by the tests, which spares every launch the wait."""

    def made() -> _Ours:
        tables = read(chain := [("", path)])
        file, problems = salvage(tables.data, RulesetFile)
        if problems or tables.problems:
            _checked(tables, chain)  # It refuses, with all that is wrong.
        assert file
        catalogue = set_aside(file, contents(file, tables.catalogued))
        catalogue.weapons = weapons_among(tables.catalogued)
        return _Ours(file, catalogue, list(map(str, tables.catalogues)))

    file, catalogue, folders = cache.kept(path.name, toml_in(path, deep=True), _Ours, made)
    games.load(file.procedures.module)
    return Rules(file, catalogue), list(map(Path, folders))


def check(path: Path) -> Rules:
    """The same, but one of ours is checked whole too."""
    chain = [("", path)]
    warnings = _checked(read(chain), chain).warnings
    (rules := load(path)).warnings = warnings
    return rules


def named(name: str) -> Rules:
    return load(locate(name, Path())[1])


def lineage(name: str) -> list[tuple[str, Path]]:
    """A ruleset's name and path, and then those of each that it extends."""
    path = locate(name, Path())[1]
    load(path)
    return [(name, path), *_loaded[path.resolve(), places.home()].chain[1:]]


def _roles(path: Path, known: dict[str, Role]) -> dict[str, Role]:
    """A table for a role that is `known` changes only what it names."""
    data = read_toml(path)
    for id, role in known.items():
        if isinstance(data.get(id), dict):
            data[id] = msgspec.to_builtins(role) | data[id]
    with blaming(path):
        return convert(plain_data(data, "it"), dict[str, Role])


def summary(path: Path) -> tuple[str, str]:
    """A ruleset's name and what it is about, for a list. Picking it tells its mistakes."""
    try:
        data = read_toml(path / MAIN if path.is_dir() else path)
    except BadFile:
        data = {}
    usual = f"House rules for {data['extends']}." if "extends" in data else ""
    return printable(str(data.get("name", path.stem))), printable(str(data.get("about", usual)))
