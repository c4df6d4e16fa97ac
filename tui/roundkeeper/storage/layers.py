"""A ruleset's tables, gathered from a folder's files and laid over those that it extends."""

import re
from pathlib import Path
from typing import Any

from ..engine.base.errors import BadFile, Mistake, unknown
from ..engine.base.loading import nearest
from ..engine.base.text import match, slug
from ..engine.schema.ruleset import RulesetFile
from ..engine.schema.values import plain_data

Keys = tuple[str, ...]
# A misspelt id in one of these would quietly add an entry instead of changing one.
_OPEN_ENDED = {"actions", "conditions", "pools", "types", "kinds", "stats", "weapon_stats"}
_OPEN_ENDED |= {"settings", "facts", "weapons", "features"}
_CATALOGUED = ("features", "conditions", "weapons")


class Tables:
    """Plain data that remembers which file gave each key, and what is wrong so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data: dict[str, Any] = {}
        self.catalogued: dict[Keys, Path] = {}  # Entries that are as a catalogue gives them.
        self.catalogues: list[Path] = []
        self._origins: dict[Keys, Path] = {}
        self._unnoted: list[tuple[Keys, object, Path]] = []
        self.problems: list[tuple[Path, str]] = []
        self.warnings: list[tuple[Path, str]] = []

    def gather(self, file: Path, data: dict[str, Any], in_catalogue: bool, plain: bool) -> None:
        """Add one file of a folder. Files may share a table, but not an entry in it."""
        for table, given in data.items():
            table = match(table, RulesetFile.__struct_fields__) or table
            try:
                value = given if plain else plain_data(given, table)
            except Mistake as error:
                self.problems.append((file, str(error)))
                continue
            if in_catalogue and table in _CATALOGUED and isinstance(value, dict):
                self.catalogued |= {(table, id): file for id in value}
            # A copy, since other files add to it and `given` is to say whose keys are whose.
            value = dict(value) if isinstance(value, dict) else value
            held = self.data.setdefault(table, value)
            if held is not value or (slug(table),) in self._origins:
                both = isinstance(held, dict) and isinstance(value, dict)
                twice = [(table, key) for key in value if key in held] if both else [(table,)]
                for keys in twice:
                    other = self.origins[tuple(map(slug, keys))].name
                    self.problems.append(
                        (file, f"{'.'.join(keys)}: {other} gives it too; keep one")
                    )
                if both:
                    held.update(value)
            self._origins.setdefault((slug(table),), file)
            self._unnoted.append(((slug(table),), given, file))

    @property
    def origins(self) -> dict[Keys, Path]:
        """Worked out only when asked for, since a ruleset with nothing amiss has no need."""
        while self._unnoted:
            self._note(*self._unnoted.pop(0))
        return self._origins

    def _note(self, keys: Keys, value: object, file: Path) -> None:
        self._origins.setdefault(keys, file)
        for key, inner in value.items() if isinstance(value, dict) else ():
            self._note((*keys, slug(key)), inner, file)
        if keys[::2] == ("features", "conditions") and len(keys) == 4:
            self._note(keys[2:], value, file)  # It joins the ruleset's conditions.

    def blame(self, problem: str) -> None:
        self.problems.append((self.origin(problem), problem))

    def origin(self, problem: str) -> Path:
        """The file that gave the key with which a problem begins."""
        place = problem.partition(": ")[0] if not problem.startswith("unknown") else ""
        named = re.search(r"unknown [a-z ]+ '([^']*)'", problem)
        keys = (
            *filter(None, place.partition("[")[0].split(".")),
            *(named.groups() if named else ()),
        )
        keys = tuple(map(slug, keys))
        found = (self.origins.get(keys[:count]) for count in range(len(keys), 0, -1))
        return next(filter(None, found), self.path)

    def lay_over(self, base: "Tables") -> None:
        """Keep what this does not name. Tables merge; a cost or a list is replaced whole."""
        removed = self.data.pop("remove", [])
        if not isinstance(removed, list):
            self.blame('remove: must be a list, like ["actions.dash"]')
            removed = []
        for place in removed:
            self._remove(base.data, str(place))
        base.data.pop("about", None)
        self.data.setdefault("name", self.path.stem)
        changed = {tuple(map(slug, str(place).split(".")[:2])) for place in removed}
        for table in _CATALOGUED:
            own = self.data.get(table)
            changed.update((table, slug(id)) for id in (own if isinstance(own, dict) else ()))
        touched = {*map(slug, self.data), *(place[0] for place in changed)}
        if touched & {"actions", "tactics"} and isinstance(base.data.get("tactics"), dict):
            base.data["tactics"].pop("habit", None)  # It knows only the actions that it came with.
        for (table, id), file in base.catalogued.items():
            if changed.isdisjoint([(table,), (table, slug(id))]):
                self.catalogued[table, id] = file
        self.catalogues += base.catalogues
        self._merge(base.data, self.data, ())
        self.data, self._origins = base.data, base.origins | self.origins
        self.problems[:0] = base.problems
        self.warnings[:0] = base.warnings

    def _remove(self, table: Any, place: str) -> None:
        *within, last = place.split(".")
        for depth, word in enumerate([*within, last]):
            known = table if isinstance(table, dict) else {}
            if (key := match(word, known)) is None:
                self.blame(f"remove: {place}: {unknown('key', word, known)}")
                return
            table = table[key] if depth < len(within) else table.pop(key)

    def _merge(self, under: dict[str, Any], over: dict[str, Any], keys: Keys) -> None:
        inherited = list(under)
        for word, value in over.items():
            key = match(word, inherited) or word
            old = under.get(key)
            if (
                isinstance(old, dict)
                and isinstance(value, dict)
                and (key != "cost" or not keys[1:])
            ):
                self._merge(old, value, (*keys, key))
                continue
            if len(keys) == 1 and keys[0] in _OPEN_ENDED and old is None:
                named = isinstance(value, dict) and match("name", value)
                if not named and (near := nearest(word, inherited, 0.8)):
                    hint = f"did you mean {near!r}? If it is new, give it a name"
                    # Only a warning: what it is close to may be newer than the house rule.
                    said = f"{keys[0]}.{word}: there is none to change; {hint}"
                    self.warnings.append((self.origins[*keys, word], said))
            under[key] = value

    def refuse_if_wrong(self) -> None:
        if self.problems:
            error = BadFile(self.path)
            said = [*lines(self.problems), *(f"warning: {one}" for one in lines(self.warnings))]
            error.args = ("\n".join(said),)
            raise error


def lines(problems: list[tuple[Path, str]]) -> list[str]:
    by_file = sorted(dict.fromkeys(problems), key=lambda problem: problem[0])
    return [f"{file}: {problem}" for file, problem in by_file]
