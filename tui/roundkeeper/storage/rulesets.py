"""Finds a ruleset by name or path, and checks it whole before anyone plays it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from .. import games, opponents
from ..engine.base.errors import BadFile, Mistake, unknown
from ..engine.base.loading import convert, salvage
from ..engine.base.text import match, printable, slug
from ..engine.checking import audit
from ..engine.checking.findings import Finding
from ..engine.checking.places import spoken
from ..engine.editing import enlist
from ..engine.ruleset.catalogue import Catalogue, conditions_of, set_aside
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.schema.ruleset import RulesetFile
from ..engine.schema.tactics import Role
from ..engine.schema.values import plain_data
from ..engine.state.fight import Fight
from . import cache, packs, places
from .files import blaming, read_toml
from .layers import Tables, lines

# Holds a ruleset folder's ready-made combatants; every other TOML file there is rules.
COMBATANTS = "combatants.toml"
MAIN = "ruleset.toml"
ROLES = "roles.toml"
_USUAL_ROLES = Path(opponents.__file__).with_name(ROLES)
_NAMING = ("action", "feature", "prefers")
_LONGEST_CHAIN = 20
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


def _within(folder: Path) -> dict[str, Path]:
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return {
        path.name.removesuffix(".toml"): path
        for path in found
        if not path.name.startswith(".") and (path.suffix == ".toml" or any(path.glob("*.toml")))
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
    for there in (path, Path(f"{path}.toml")) if name else ():
        if os.path.exists(there):
            # A folder's main file stands for the folder.
            there = there.parent if there.name == MAIN else there
            own = {place.resolve(): id for id, place in known.items()}
            return own.get(there.resolve(), str(there.resolve())), there
    if path.suffix or len(Path(name).parts) > 1:
        raise Mistake(f"there is no ruleset at {path}; put it back, or correct the path")
    folder = places.home() / "rulesets"
    raise Mistake(f"{unknown('ruleset', name, known)} (your own are looked for in {folder})")


def _is_ours(path: Path) -> bool:
    return path.resolve().parent == places.bundled("rulesets")


def _toml_in(folder: str | Path, deep: bool) -> list[str]:
    """As text, since a launch lists hundreds."""
    found = []
    for at, inner, names in os.walk(folder):
        inner[:] = sorted(name for name in inner if deep and name[0] != ".")
        found += [os.path.join(at, n) for n in sorted(names) if n.endswith(".toml") and n[0] != "."]
    return found


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [Path(file) for file in _toml_in(path, deep=False)]
    return sorted((f for f in found if f.name != COMBATANTS), key=lambda file: file.name != MAIN)


def _stamps(chain: list[tuple[str, Path]], catalogues: list[Path]) -> _Stamps:
    files = [str(file) for _, path in chain for file in _files(path)]
    files += [file for folder in catalogues for file in _toml_in(folder, deep=True)]
    found = []
    for file in (*files, str(places.home() / ROLES)):
        with suppress(OSError):
            found.append((file, (stat := os.stat(file)).st_mtime_ns, stat.st_size))
    return found


def _parsed(path: Path) -> dict[str, dict[str, Any]]:
    """Each file of one of ours, so that house rules need not wait for them all to be parsed."""
    files = _toml_in(path, deep=True)
    shape = dict[str, dict[str, Any]]
    with suppress(BadFile):  # It is told with any others, when the file is read by itself.
        return cache.kept(
            f"{path.name}-files", files, shape, lambda: {f: read_toml(Path(f)) for f in files}
        )
    return {}


def _gathered(path: Path) -> Tables:
    tables, unread = Tables(path), []
    parsed = _parsed(path.resolve()) if _is_ours(path) else {}

    def gather(files: Iterable[Path], in_catalogue: bool) -> None:
        for file in files:
            try:
                tables.gather(file, parsed.get(str(file)) or read_toml(file), in_catalogue)
            except BadFile as error:
                unread.append((file, str(error).removeprefix(f"{file}: ")))

    gather(_files(path), False)
    if (name := tables.data.pop("catalogue", None)) is not None:
        inner = [one.name for one in path.iterdir() if one.is_dir()] if path.is_dir() else []
        if not path.is_dir():
            tables.blame(f"catalogue: only a folder has one; move this file to one, as {MAIN}")
        elif name not in inner:
            tables.blame(f"catalogue: {unknown('folder', name, inner)}")
        else:
            tables.catalogues.append(path.resolve() / name)
            gather(map(Path, _toml_in(path / name, deep=True)), True)
    if unread:  # Without a whole file, most other messages would be false.
        tables.problems += unread
        tables.refuse_if_wrong()
    return tables


def _read(chain: list[tuple[str, Path]]) -> Tables:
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
    tables.lay_over(_read(chain))
    return tables


def load(path: Path) -> Rules:
    """From one file, or from a folder whose files each hold some of the tables."""
    key = path.resolve(), places.home()
    known = _loaded.get(key)
    if known is None or known.stamps != _stamps(known.chain, known.catalogues):
        chain = [("", path)]
        if _is_ours(path):
            rules, catalogues = _ours(key[0])
        else:
            rules, catalogues = _checked(tables := _read(chain), chain), tables.catalogues
        rules.open_catalogue()
        rules.packs = packs.kept
        usual = cache.kept(
            "roles", [_USUAL_ROLES], dict[str, Role], lambda: _roles(_USUAL_ROLES, {})
        )
        rules.file.roles = usual | rules.file.roles
        if (own := places.home() / ROLES).is_file():
            rules.file.roles |= _roles(own, rules.file.roles)
        chain = [(name, one.resolve()) for name, one in chain]
        known = _loaded[key] = _Loaded(chain, catalogues, _stamps(chain, catalogues), rules)
    return known.rules


def _ours(path: Path) -> tuple[Rules, list[Path]]:
    """Ours are checked by the tests, which spares every launch the wait."""

    def read() -> _Ours:
        tables = _read(chain := [("", path)])
        file, problems = salvage(tables.data, RulesetFile)
        if problems or tables.problems:
            _checked(tables, chain)  # It refuses, with all that is wrong.
        assert file
        catalogue = set_aside(file, conditions_of(file, tables.catalogued))
        return _Ours(file, catalogue, list(map(str, tables.catalogues)))

    file, catalogue, folders = cache.kept(path.name, _toml_in(path, deep=True), _Ours, read)
    games.load(file.procedures.module)
    return Rules(file, catalogue), list(map(Path, folders))


def check(path: Path) -> Rules:
    """The same, but one of ours is checked whole too."""
    chain = [("", path)]
    warnings = _checked(_read(chain), chain).warnings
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


def _checked(tables: Tables, chain: list[tuple[str, Path]]) -> Rules:
    file, problems = salvage(tables.data, RulesetFile)
    module = file.procedures.module if file else ""
    if module and not match(module, games.MODULES):
        problems.append(f"procedures.module: {unknown('module', module, games.MODULES)}")
    elif file:
        file.procedures.module = match(module, games.MODULES) or ""
        games.load(file.procedures.module)
        # Our catalogue's features need no check, but for those that house rules have changed.
        ours = places.bundled("rulesets")
        sound = {id for id, at in tables.catalogued.items() if ours in at.parents}
        sound = set() if _is_ours(chain[0][1]) else sound
        own = conditions_of(file, tables.catalogued.keys() - sound)
        catalogue = set_aside(file, conditions_of(file, sound))
        rules, found, findings = audit.ruleset(file, catalogue)
        # A key that could not be read is not then reported as wrong in some other way.
        unread = {problem.partition(": ")[0] for problem in problems if ": must be" in problem}
        unread |= {key for key in ("name", "kinds") if key not in tables.data and problems}
        problems += [one for one in found if one.partition(": ")[0] not in unread]
        if not problems:
            checked = msgspec.structs.replace(file)
            rules.open_catalogue()
            problems += enlist.summoned(Referee(rules, Fight("")), checked, "")
            file.features = checked.features
        if own and not problems:
            rules = Rules(file, set_aside(file, own, catalogue))
        for one in _standing(findings, problems, tables, chain, file.procedures.module):
            origin = tables.origin(str(one))
            (tables.problems if one.refuses else tables.warnings).append((origin, str(one)))
            rules.unless_named[f"{origin}: {one}"] = one.unless_named
        rules.warnings = lines(tables.warnings)
    for problem in problems:
        tables.blame(problem)
    tables.refuse_if_wrong()
    return rules


def _standing(
    findings: list[Finding],
    problems: list[str],
    tables: Tables,
    chain: list[tuple[str, Path]],
    module: str,
) -> list[Finding]:
    """Those that are the author's to mend, and that no other file or mistake explains."""
    ours, told = places.bundled("rulesets"), slug("\n".join(problems))
    wrong = [problem.partition(": ")[0] for problem in problems if ": must be" in problem]
    wrong = [place.rpartition(".")[0] for place in wrong]
    is_ours = _is_ours(chain[0][1])
    findings = [
        one
        for one in findings
        if (is_ours or ours not in tables.origin(str(one)).resolve().parents)
        and not (one.unless_named and f"'{one.unless_named}'" in told)
        and not any(f"{one.place}.".startswith(f"{place}.") for place in wrong)
    ]
    if not any(one.unless_named for one in findings):
        return findings
    named = _named_beside(chain)
    # What a game's own ruleset has, its procedures may read.
    usual = _read([("", ours / module.replace("_", "-"))]) if module else Tables(ours)
    words = spoken(usual.data)

    def is_read(one: Finding) -> bool:
        keys = tuple(map(slug, one.place.split(".")))
        by_game = (
            keys in usual.origins if keys[-1] == one.unless_named else one.unless_named in words
        )
        return by_game or (one.unless_named in named and not (keys[0] == "tables" and keys[2:]))

    return [one for one in findings if not (one.unless_named and is_read(one))]


def _named_beside(chain: list[tuple[str, Path]]) -> set[str]:
    """The words in the rules of its ready-made combatants, and the tags that roles prefer."""
    found: list[object] = []
    for file in (*(path / COMBATANTS for _, path in chain), _USUAL_ROLES, places.home() / ROLES):
        with suppress(BadFile):
            data = read_toml(file)
            listed = data.get("combatant")
            for table in listed if isinstance(listed, list) else data.values():
                keys = table.items() if isinstance(table, dict) else ()
                found += [one for key, one in keys if slug(key).startswith(_NAMING)]
    return spoken(found)


def summary(path: Path) -> tuple[str, str]:
    """A ruleset's name and what it is about, for a list. Picking it tells its mistakes."""
    try:
        data = read_toml(path / MAIN if path.is_dir() else path)
    except BadFile:
        data = {}
    usual = f"House rules for {data['extends']}." if "extends" in data else ""
    return printable(str(data.get("name", path.stem))), printable(str(data.get("about", usual)))
