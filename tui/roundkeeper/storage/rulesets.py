"""Finds a ruleset by name or path, and checks it whole before anyone plays it."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from .. import games, opponents
from ..engine.base.errors import BadFile, Mistake, unknown
from ..engine.base.loading import convert, salvage
from ..engine.base.text import match, printable, slug
from ..engine.checking import audit
from ..engine.checking.findings import Finding
from ..engine.checking.places import spoken
from ..engine.editing import enlist
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.schema.ruleset import RulesetFile
from ..engine.schema.tactics import Role
from ..engine.schema.values import plain_data
from ..engine.state.fight import Fight
from . import packs, places
from .files import blaming, read_toml
from .layers import Tables, lines

# Holds a ruleset folder's ready-made combatants; every other TOML file there is rules.
COMBATANTS = "combatants.toml"
MAIN = "ruleset.toml"
ROLES = "roles.toml"
_USUAL_ROLES = Path(opponents.__file__).with_name(ROLES)
_NAMING = ("action", "feature", "prefers")
_LONGEST_CHAIN = 20
_Stamps = list[tuple[Path, int, int]]
# By ruleset and user folder: the rulesets that it is made of, their files' stamps, and the result.
_loaded: dict[tuple[Path, Path], tuple[list[tuple[str, Path]], _Stamps, Rules]] = {}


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


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [f for f in path.glob("*.toml") if f.name != COMBATANTS and f.name[0] != "."]
    found += path.glob("gear/**/*.toml")
    return sorted(found, key=lambda file: (file.name != MAIN, file))


def _stamps(chain: list[tuple[str, Path]]) -> _Stamps:
    files = [*(file for _, path in chain for file in _files(path)), places.home() / ROLES]
    return [(f, (stat := f.stat()).st_mtime_ns, stat.st_size) for f in files if os.path.isfile(f)]


def _read(chain: list[tuple[str, Path]]) -> Tables:
    """The last ruleset of `chain`, over whatever it extends. Those are added to `chain`."""
    path = chain[-1][1]
    tables, unread = Tables(path), []
    for file in _files(path):
        try:
            tables.gather(file)
        except BadFile as error:
            unread.append((file, str(error).removeprefix(f"{file}: ")))
    if unread:  # Without a whole file, most other messages would be false.
        tables.problems += unread
        tables.refuse_if_wrong()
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
    if key not in _loaded or _loaded[key][1] != _stamps(_loaded[key][0]):
        chain = [("", path)]
        # Ours are checked by the tests, which spares every launch the wait.
        ours = key[0].parent == places.bundled("rulesets")
        rules = _checked(_read(chain), chain, whole=not ours)
        rules.packs = packs.kept
        usual = _roles(_USUAL_ROLES, {})
        rules.file.roles = usual | rules.file.roles
        if (own := places.home() / ROLES).is_file():
            rules.file.roles |= _roles(own, rules.file.roles)
        chain = [(name, one.resolve()) for name, one in chain]
        _loaded[key] = chain, _stamps(chain), rules
    return _loaded[key][2]


def check(path: Path) -> Rules:
    """The same, but one of ours is checked whole too."""
    chain = [("", path)]
    warnings = _checked(_read(chain), chain, whole=True).warnings
    (rules := load(path)).warnings = warnings
    return rules


def named(name: str) -> Rules:
    return load(locate(name, Path())[1])


def lineage(name: str) -> list[tuple[str, Path]]:
    """A ruleset's name and path, and then those of each that it extends."""
    path = locate(name, Path())[1]
    load(path)
    return [(name, path), *_loaded[path.resolve(), places.home()][0][1:]]


def _roles(path: Path, known: dict[str, Role]) -> dict[str, Role]:
    """A table for a role that is `known` changes only what it names."""
    data = read_toml(path)
    for id, role in known.items():
        if isinstance(data.get(id), dict):
            data[id] = msgspec.to_builtins(role) | data[id]
    with blaming(path):
        return convert(plain_data(data, "it"), dict[str, Role])


def _checked(tables: Tables, chain: list[tuple[str, Path]], whole: bool) -> Rules:
    file, problems = salvage(tables.data, RulesetFile)
    module = file.procedures.module if file else ""
    if module and not match(module, games.MODULES):
        problems.append(f"procedures.module: {unknown('module', module, games.MODULES)}")
    elif file:
        file.procedures.module = match(module, games.MODULES) or ""
        games.load(file.procedures.module)
        rules, found, findings = audit.ruleset(file) if whole or problems else (Rules(file), [], [])
        # A key that could not be read is not then reported as wrong in some other way.
        unread = {problem.partition(": ")[0] for problem in problems if ": must be" in problem}
        unread |= {key for key in ("name", "kinds") if key not in tables.data and problems}
        problems += [one for one in found if one.partition(": ")[0] not in unread]
        if whole and not problems:
            problems += enlist.summoned(Referee(rules, Fight("")), file, "")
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
    is_ours = chain[0][1].resolve().parent == ours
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
