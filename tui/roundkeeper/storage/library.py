"""Ready-made combatants: those that ship with a ruleset, and the user's own, a file each."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w

from ..engine.base import bounds
from ..engine.base.errors import BadFile, Mistake, Mistakes, RuleError, unknown
from ..engine.base.text import fold
from ..engine.editing import builds, enlist, listed_weapons
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.state.fight import Fight
from . import chosen_windows, encounters, files, places, rulesets
from .files import combatant_toml

Entry = dict[str, Any]
# What each file holds, so that listing thousands of entries reads one file. It can be deleted.
_INDEX = ".index.json"


class Listed(NamedTuple):
    name: str
    notes: str
    path: Path
    ruleset: str
    bundled: bool = False
    problem: str = ""


class _Summary(NamedTuple):
    rows: list[tuple[str, str, str]]  # Each entry's name, notes and problem.
    origin: str = ""
    digest: str = ""  # Of what was last imported.


_Stamp = tuple[int, int]
_Index = dict[str, tuple[_Stamp, _Summary]]
_listed: dict[tuple[Path, str], tuple[dict[str, _Stamp], list[Listed]]] = {}


def folder(ruleset: str) -> Path:
    return places.home() / "library" / places.stem(Path(ruleset).stem)


def _read(path: Path) -> tuple[list[Entry], dict[str, str]]:
    """A file's entries and, if the first was imported, where from and as what."""
    data = files.read_toml(path)
    found, imported = data.get("combatant"), data.get("imported")
    if not isinstance(found, list) or not all(isinstance(e, dict) and "name" in e for e in found):
        raise BadFile(path, 'needs [[combatant]] and a line like name = "Ada"')
    if not found or not isinstance(imported, dict):
        return found, {}
    return found, {key: str(imported.get(key, "")) for key in ("origin", "as_read")}


def _entries(path: Path) -> list[Entry]:
    return _read(path)[0]


def _text(entries: list[Entry], imported: dict[str, str]) -> str:
    text = "".join(map(combatant_toml, entries)).lstrip()
    if imported:
        text += "\n# The next import compares with this to find your edits. Leave it as it is.\n"
        text += tomli_w.dumps({"imported": {"origin": imported["origin"]}})
        plain = "'" not in (read := imported["as_read"]) and read.isprintable()
        text += f"as_read = '{read}'\n" if plain else tomli_w.dumps({"as_read": read})
    return text


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _summed(entries: list[Entry], imported: dict[str, str]) -> _Summary:
    rows = [(str(e["name"]), str(e.get("notes", ""))[:200], "") for e in entries]
    if not imported:
        return _Summary(rows)
    return _Summary(rows, imported["origin"], _digest(imported["as_read"]))


def _summary(path: Path) -> _Summary:
    try:
        return _summed(*_read(path))
    except BadFile as error:
        return _Summary([(path.stem, "cannot be read", str(error))])


def _stamp(file: Path | os.DirEntry[str]) -> _Stamp:
    stat = file.stat()
    return stat.st_mtime_ns, stat.st_size


def _stamps(place: Path) -> dict[str, _Stamp]:
    found = os.scandir(place) if place.is_dir() else ()
    shown = (file for file in found if file.name.endswith(".toml") and file.name[0] != ".")
    return {file.name: _stamp(file) for file in shown if file.is_file()}


def _index(place: Path, stamps: dict[str, _Stamp]) -> _Index:
    known: _Index = {}
    with suppress(OSError, ValueError, msgspec.DecodeError):
        known = msgspec.json.decode((place / _INDEX).read_bytes(), type=_Index)
    index = {
        file: old
        if (old := known.get(file)) and old[0] == stamp
        else (stamp, _summary(place / file))
        for file, stamp in stamps.items()
    }
    if index != known:
        _store(place, index)
    return index


def _store(place: Path, index: _Index) -> None:
    with suppress(BadFile):
        files.write(place / _INDEX, json.dumps(index))


def _own(ruleset: str) -> list[Listed]:
    place = folder(ruleset)
    stamps, last = _stamps(place), _listed.get((place, ruleset))
    if last is None or last[0] != stamps:
        found = [
            Listed(name, notes, place / file, ruleset, problem=problem)
            for file, (_, summary) in _index(place, stamps).items()
            for name, notes, problem in summary.rows
        ]
        found.sort(key=lambda listed: listed.name.casefold())
        last = _listed[place, ruleset] = stamps, found
    return last[1]


def listing(ruleset: str) -> list[Listed]:
    """The user's own by name, the bundled ones, then those of any ruleset that it extends.

    An entry hides later ones of its name.
    """
    found: list[Listed] = []
    for name, place in rulesets.lineage(ruleset):
        path = place / rulesets.COMBATANTS
        rows = _summary(path).rows if path.is_file() else []
        for more in (_own(name), [Listed(n, notes, path, name, True, p) for n, notes, p in rows]):
            names = {listed.name.casefold() for listed in found}
            found += [listed for listed in more if listed.name.casefold() not in names]
    return found


def find(ruleset: str, name: str) -> Listed | None:
    wanted = fold(name)
    return next((listed for listed in listing(ruleset) if fold(listed.name) == wanted), None)


def _by_name(ruleset: str, entry: Entry) -> Entry:
    """A ruleset that is broken is reported where it is used."""
    with suppress(BadFile, Mistake):
        return listed_weapons.by_name(rulesets.named(ruleset), entry)
    return entry


def load(listed: Listed) -> dict[str, Any]:
    for entry in _entries(listed.path):
        if str(entry["name"]) == listed.name:
            return chosen_windows.applied(listed.ruleset, _by_name(listed.ruleset, entry))
    raise BadFile(listed.path, f"no longer holds {listed.name}; open the library again")


def keep(ruleset: str, entry: dict[str, Any], replacing: Listed | None = None) -> Path:
    """Store an entry, in place of `replacing` or of the user's own entry of the same name."""
    entry = {key: value for key, value in entry.items() if key not in ("side", "hidden", "arrives")}
    entry = _by_name(ruleset, entry)
    old = replacing or find(ruleset, entry["name"])
    imported: dict[str, str] = {}
    if old is None or old.bundled or old.problem or old.ruleset != ruleset:
        path, entries = places.unused(folder(ruleset), entry["name"]), [entry]
    else:
        path, (entries, imported) = old.path, _read(old.path)
        entries = [entry if str(e["name"]) == old.name else e for e in entries]
    files.write(path, _text(entries, imported), files.TYPED_FILE)
    return path


class Intake:
    """One ruleset's library during an import: listed once, however many entries arrive."""

    def __init__(self, ruleset: str) -> None:
        self.place = folder(ruleset)
        self._index = _index(self.place, _stamps(self.place))
        self._files = {s.origin: file for file, (_, s) in self._index.items() if s.origin}
        self._names = {fold(row[0]) for _, s in self._index.values() for row in s.rows}
        self._untouched = ""  # The origin of the entry that was last found so.

    def origins(self) -> list[str]:
        return list(self._files)

    def name_of(self, origin: str) -> str:
        """What the entry from `origin` is called now; empty if there is none."""
        return self._index[self._files[origin]][1].rows[0][0] if origin in self._files else ""

    def is_current(self, origin: str, read: Entry) -> bool:
        file = self._files.get(origin)
        return file is not None and self._index[file][1].digest == _digest(json.dumps(read))

    def is_untouched(self, origin: str) -> bool:
        """Whether its file is exactly as an import wrote it, which is told without parsing it."""
        self._untouched = ""
        with suppress(BadFile, msgspec.DecodeError, TypeError):
            text = files.read_text(self.place / self._files[origin])
            written = text.rpartition("\nas_read = ")[2]
            read = written[1:-2] if written[:1] == "'" else msgspec.json.decode(written, type=str)
            entry = msgspec.json.decode(read, type=Entry)
            if text == _text([entry], {"origin": origin, "as_read": read}):
                self._untouched = origin
        return bool(self._untouched)

    def held(self, origin: str) -> tuple[Entry, Entry]:
        """The entry from `origin` as it is now, and as it was last imported."""
        path = self.place / self._files[origin]
        entries, imported = _read(path)
        try:
            return entries[0], msgspec.json.decode(imported["as_read"], type=Entry)
        except msgspec.DecodeError:
            fix = "delete the entry and import again"
            raise BadFile(path, f"its [imported] table has been changed; {fix}") from None

    def free_name(self, origin: str, name: str) -> str:
        """`name`, numbered if another entry has it."""
        own, found, count = fold(self.name_of(origin)), name, 1
        while fold(found) in self._names and fold(found) != own:
            count += 1
            found = f"{name[: bounds.NAME_LENGTH - 5]} {count}"
        return found

    def put(self, origin: str, entry: Entry, read: Entry) -> None:
        imported = {"origin": origin, "as_read": json.dumps(read)}
        if origin in self._files:
            path = self.place / self._files[origin]
            spare, self._untouched = origin == self._untouched, ""
            entries = [entry] if spare else [entry, *_entries(path)[1:]]
            (_create if spare else files.write)(
                path.resolve(), _text(entries, imported), files.TYPED_FILE
            )
            self._names.discard(fold(self.name_of(origin)))
        else:
            path, entries = places.unused(self.place, entry["name"]), [entry]
            _create(path, _text(entries, imported), files.TYPED_FILE)
        self._files[origin] = path.name
        self._names.add(fold(entry["name"]))
        self._index[path.name] = _stamp(path), _summed(entries, imported)

    def close(self) -> None:
        if self._index:
            _store(self.place, self._index)


def _create(path: Path, text: str, most: int) -> None:
    """No edit is replaced and the source remains, so thousands need not each wait for the disk."""
    files.must_fit(path, [data := text.encode()], most)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(data)
        files.patiently(lambda: temporary.replace(path))
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise files.unwritable(path, error) from None


def enemy_side(ref: Referee) -> str:
    return next((who.side for who in ref.fight.combatants if who.side != ref.home_side), "enemies")


def plain(ref: Referee, name: str, side: str) -> dict[str, Any]:
    """A combatant that is only a name. Enemies are of the game's usual kind for them."""
    kinds = [id for id, kind in ref.rules.file.kinds.items() if kind.for_enemies]
    return {"name": name, "side": side} | (
        {"kind": kinds[0]} if kinds and side != ref.home_side else {}
    )


def entry_for(ref: Referee, name: str, side: str) -> dict[str, Any]:
    """The library's entry of this name or, for any other name, a plain one."""
    listed = find(ref.fight.ruleset, name)
    return load(listed) | {"side": side} if listed else plain(ref, name, side)


def with_build(
    ref: Referee, entry: dict[str, Any], typed: dict[str, str]
) -> tuple[dict[str, Any], dict[str, str]]:
    """`entry` with those of the `typed` keys that are a build's, and the keys that are left."""
    if not (typed and ref.rules.file.procedures.builds):
        return entry, typed
    old = entry.get("build", entry.get("built", {}))
    build, rest = builds.with_typed(ref.rules, old if isinstance(old, dict) else {}, typed)
    if rest == typed:
        return entry, typed
    if "built" in entry:
        return enlist.rebuilt(ref, enlist.build(ref, entry), build), rest
    kept = entry if old else {key: entry[key] for key in ("name", "side")}
    return kept | {"build": build}, rest


def check(rules: Rules, path: Path) -> list[str]:
    """Make sure that every combatant in a file of them can be played. Gives its warnings."""
    if not path.is_file():
        return []
    data, ref, mistakes = files.read_toml(path), Referee(rules, Fight("")), Mistakes()
    strays = [key for key in data if key not in ("combatant", "imported")]
    warnings = [f"{path}: nothing reads it: {unknown('key', key, ['combatant'])}" for key in strays]
    entries, built, names = data.get("combatant"), [], set()
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        mistakes.add('needs [[combatant]] and a line like name = "Ada"')
        entries = []
    for number, entry in enumerate(entries, 1):
        place = encounters.place_of(number, entry)
        try:
            built.append(encounters.Written(path, place, entry, enlist.build(ref, entry)))
        except (Mistake, RuleError) as error:
            mistakes.at(place).add(*str(error).splitlines())
            continue
        if "name" not in entry:
            mistakes.at(place).add("write the key name in small letters")
        if (name := fold(built[-1].who.name)) in names:
            warnings.append(f"{path}: {place}: an earlier one of this name hides it; rename it")
        names.add(name)
    warnings += encounters.doubts(ref, built)
    if mistakes.found:
        refusal = BadFile(path, *mistakes.found)
        refusal.args = ("\n".join([str(refusal), *(f"warning: {line}" for line in warnings)]),)
        raise refusal
    return warnings


def ruleset_of(path: Path) -> Path | None:
    """The ruleset whose library in the user's folder holds this file."""
    found = rulesets.available().items()
    return next((at for name, at in found if folder(name).resolve() == path.resolve().parent), None)
