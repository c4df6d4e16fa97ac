"""One import: has each file read, and puts what it holds in the library."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..engine.base import bounds
from ..engine.base.errors import BadFile, RoundkeeperError
from ..engine.base.text import printable
from ..engine.editing import enlist
from ..engine.runtime.referee import Referee
from ..engine.state.fight import PLAYERS, Combatant, Fight
from ..storage import files, library, rulesets
from . import compcon, mtf, mul, units
from .found import Found, Reading, Scene, Unsupported
from .merge import merged
from .mul.designs import Designs
from .scenes import Kept, keep
from .search import WANTED, Search
from .sources import LIST, UNITS, Source

_INSTEAD = {".toml": "needs no import; open it with 'roundkeeper FILE'"}
_NAMED = 10  # Of the units of one type that a folder or a zip holds in vain.


class Joining(NamedTuple):
    """The side of an encounter in set-up that lists are read for, in place of a new one."""

    ref: Referee
    side: str


class Taken(NamedTuple):
    name: str
    ruleset: str
    origin: str
    change: Literal["added", "updated", "unchanged"]


@dataclass
class Outcome:
    """What came of one file."""

    path: Path
    taken: list[Taken] = field(default_factory=list)
    choices: list[Found] = field(default_factory=list)  # Nothing is taken until some are picked.
    packs: list[str] = field(default_factory=list)
    scenes: list[Kept] = field(default_factory=list)
    joining: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: str = ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class Batch:
    """Call `step` until nothing is left, then `close`. A bad file costs only itself."""

    def __init__(
        self,
        paths: Iterable[Path],
        packs: Iterable[Path] = (),
        against: Iterable[Path] = (),
        joining: Joining | None = None,
    ) -> None:
        """The lists in `against` are the enemies of each list in `paths`."""
        search = self._search = Search(paths)
        self._against, self._joining = list(against), joining
        self._designs: Designs | None = None
        self._unsupported: dict[Path, tuple[Outcome, dict[str, list[str]]]] = {}
        self.outcomes = [Outcome(path, error=error) for path, error in search.errors]
        self.passed_over, self.left_out = search.passed_over, 0
        self._pack_paths = list(packs)
        self._games: dict[str, tuple[Referee, library.Intake]] = {}
        self._sources: dict[str, Path] = {}
        self._queue = sorted(search.found.values(), key=self._turn)[::-1]
        self.total = len(self._queue)
        if self._against and not any(one.path.suffix.lower() == LIST for one in self._queue):
            search.close()
            raise BadFile(self._against[0], "has no list to be against; name a .mul file first")

    def _turn(self, source: Source) -> tuple[bool, ...]:
        """Packs go first, then backups with theirs, and lists last: each needs those before it."""
        suffix = source.path.suffix.lower()
        return source.path not in self._search.packs, suffix != compcon.BACKUP, suffix == LIST

    @property
    def left(self) -> int:
        return len(self._queue)

    @cached_property
    def packs(self) -> compcon.Packs:
        return compcon.Packs(self._pack_paths)

    def _game(self, ruleset: str) -> tuple[Referee, library.Intake]:
        if ruleset not in self._games:
            rules = rulesets.named(ruleset)
            self._games[ruleset] = Referee(rules, Fight(ruleset)), library.Intake(ruleset)
        return self._games[ruleset]

    def _force(self, source: Source, side: str, warnings: list[str]) -> list[Found]:
        ref, intake = self._game(mtf.RULESET)
        ref = self._joining.ref if self._joining else ref
        if self._designs is None:
            intake.close()  # The library is listed from its index, which this brings up to date.
            self._designs = Designs(ref.fight.ruleset, ref.rules, intake, self._search.renames)
        return mul.read(source, side, ref, self._designs, warnings)

    def _list(self, source: Source) -> Reading:
        warnings: list[str] = []
        force = self._force(source, self._joining.side if self._joining else PLAYERS, warnings)
        for path in self._against:
            theirs: list[str] = []
            for one in self._force(Source(path), "enemies", theirs):
                one.warnings = [f"in {path.name}, {told}" for told in one.warnings]
                force.append(one)
            warnings += [f"in {path.name}, {told}" for told in theirs]
        name = " against ".join(path.stem for path in (source.path, *self._against[:1]))
        name = " ".join(printable(name).split())[: bounds.NAME_LENGTH - 4] or "Force"
        return Reading(warnings=warnings, scenes=[Scene(mtf.RULESET, name, combatants=force)])

    def _read(self, source: Source) -> Reading:
        path, suffix = source.path, source.path.suffix.lower()
        if suffix in UNITS:
            return Reading([units.read(source, self._game(mtf.RULESET)[0].rules)])
        if suffix == LIST:
            return self._list(source)
        if suffix in (".json", compcon.BACKUP):
            return compcon.read(path, self.packs)
        if not os.path.exists(path):
            raise BadFile(path, "is not there; check the path")
        raise BadFile(path, _INSTEAD.get(suffix, f"is of no kind that imports; those are {WANTED}"))

    def step(self) -> Outcome:
        source = self._queue.pop()
        path, outcome = source.path, Outcome(source.path)
        self.outcomes.append(outcome)
        try:
            if path in self._search.packs:
                outcome.packs = [compcon.keep_pack(path)]
                return outcome
            reading = self._read(source)
        except Unsupported as unit:
            self._pass_over(outcome, unit)
            return outcome
        except RoundkeeperError as error:
            outcome.error = str(error)
            return outcome
        outcome.warnings, outcome.packs = list(reading.warnings), reading.packs
        if self._joining and reading.scenes:
            force = reading.scenes[0].combatants
            outcome.warnings += dict.fromkeys(told for one in force for told in one.warnings)
            outcome.joining = [one.entry for one in force]
            return outcome
        for scene in reading.scenes:
            try:
                outcome.scenes.append(keep(scene, outcome.warnings))
            except RoundkeeperError as error:
                outcome.warnings.append(f"the encounter {scene.name} is left out: {error}")
        if reading.one_of and len(reading.found) > 1:
            outcome.choices = reading.found
        else:
            self.take(outcome, reading.found)
        return outcome

    def _pass_over(self, outcome: Outcome, unit: Unsupported) -> None:
        """MegaMek's collection has thousands of these, so there they share a line for each type."""
        if (whole := self._search.among.get(outcome.path)) is None:
            outcome.error = f"{outcome.path}: {unit}"
            return
        if whole not in self._unsupported:
            self._unsupported[whole] = Outcome(whole), {}
            self.outcomes.insert(0, self._unsupported[whole][0])
        told, types = self._unsupported[whole]
        types.setdefault(unit.type, []).append(unit.name)
        told.warnings = [
            f"left out, as MWII has no rules for the type {type}: {', '.join(names[:_NAMED])}"
            + f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)
            for type, names in types.items()
        ]
        self.left_out += 1

    def take(self, outcome: Outcome, chosen: list[Found]) -> None:
        """One that is refused is only a warning, unless the file then brings nothing."""
        outcome.choices, refused = [], []
        for found in chosen:
            try:
                self._put(outcome, found, self._settled(outcome, found))
            except RoundkeeperError as error:
                refused.append(str(error))
        if outcome.taken or outcome.scenes or outcome.packs:
            lines = [line for error in refused for line in error.splitlines()]
            outcome.warnings += [
                f"left out: {one.removeprefix(f'{outcome.path}: ')}" for one in lines
            ]
        else:
            outcome.error = "\n".join(refused) or f"{outcome.path}: nothing in it could be imported"

    def _settled(self, outcome: Outcome, found: Found) -> dict[str, Any] | None:
        """The entry to store; None if the library has had this very import."""
        ref, intake = self._game(found.ruleset)
        name, entry = found.entry["name"], found.entry
        outcome.warnings += found.warnings
        if intake.is_current(found.origin, entry):
            return None
        with files.blaming(outcome.path, name):
            enlist.build(ref, entry)
        if not intake.name_of(found.origin):
            return entry
        if twin := self._sources.get(found.origin):
            outcome.warnings.append(f"{name} is also in {twin}; this later file replaces it")
        if intake.is_untouched(found.origin):
            return entry
        edited, base = intake.held(found.origin)
        fix = "does not fit your edits of it; change or delete it in the library, and import again"
        with files.blaming(outcome.path, f"{name} {fix}"):
            entry, clashes = merged(ref, base, edited, entry)
            enlist.build(ref, entry)
        outcome.warnings += [f"{name}: {clash}" for clash in clashes]
        return entry

    def _put(self, outcome: Outcome, found: Found, entry: dict[str, Any] | None) -> None:
        intake = self._game(found.ruleset)[1]
        was = intake.name_of(found.origin)
        if entry is not None:
            name = intake.free_name(found.origin, entry["name"])
            if name != entry["name"]:
                outcome.warnings.append(f"the library has another {entry['name']}; this is {name}")
            intake.put(found.origin, entry | {"name": name}, found.entry)
        self._sources[found.origin] = outcome.path
        change: Any = "unchanged" if entry is None else "updated" if was else "added"
        outcome.taken.append(
            Taken(intake.name_of(found.origin), found.ruleset, found.origin, change)
        )

    def combatant(self, taken: Taken) -> tuple[Referee, Combatant]:
        """An entry as it would join a fight now."""
        ref, intake = self._game(taken.ruleset)
        return ref, enlist.build(ref, intake.held(taken.origin)[0])

    def game_name(self, taken: Taken) -> str:
        return self._game(taken.ruleset)[0].rules.file.name

    def close(self) -> None:
        for _, intake in self._games.values():
            intake.close()
        self._search.close()
        if self._designs:
            self._designs.close()

    def summary(self) -> str:
        changes = Counter(taken.change for one in self.outcomes for taken in one.taken)
        changes.update(kept.change for one in self.outcomes for kept in one.scenes)
        changes.update("added" for one in self.outcomes for _ in one.joining)
        parts = [f"{count:,} {change}" for change, count in sorted(changes.items())]
        for count, noun, what in (
            (sum(len(one.packs) for one in self.outcomes), "pack", "loaded"),
            (sum(bool(one.warnings) for one in self.outcomes), "file", "with warnings"),
            (sum(bool(one.error) for one in self.outcomes), "file", "refused"),
            (self.left_out, "unit", "of other types left out"),
            (self.passed_over, "file", "of other kinds passed over"),
            (self.left, "file", "not reached"),
        ):
            parts += [f"{counted(count, noun)} {what}"] * bool(count)
        return ", ".join(parts) + "." if parts else "Nothing was imported."

    def done(self, outcome: Outcome) -> list[str]:
        """A line for each thing that a file brought."""
        return [
            *(f"Loaded the pack {title}." for title in outcome.packs),
            *(
                f"{one.name}: {one.change} ({self.game_name(one)} library)."
                for one in outcome.taken
            ),
            *(f"{one.name}: {one.change} ({one.told}; {one.path})." for one in outcome.scenes),
            *(f"{one['name']}: joins the {one['side']}." for one in outcome.joining),
        ]
