"""A combatant's build, while it is being chosen in a form."""

from typing import Any

from ..engine.base.text import clean_name, show
from ..engine.editing import builds, enlist
from ..engine.runtime.builders import Build, Builder, Choice, Entry, Field
from ..engine.runtime.referee import Referee
from ..engine.state.fight import Combatant
from . import library

__all__ = ["Builder", "Choice", "Design", "Field", "builders", "has_build"]

builders = builds.builders
_PLACING = ("hex", "facing", "run_by", "dice", "effects", "used", "out")


def has_build(ref: Referee, entry: Entry) -> bool:
    return bool(builders(ref.rules)) and bool(entry.get("build") or entry.get("built"))


def _label(value: object) -> str:
    return show(value.get("name", value) if isinstance(value, dict) else value)


class Design:
    """`entry` and `who` are what the choices so far make. Before the first there is no `who`."""

    def __init__(self, ref: Referee, builder: Builder, entry: Entry) -> None:
        self.ref, self.builder, self.entry = ref, builder, entry
        self.who: Combatant | None = None
        self.fields = builder.fields(ref.rules, {})
        self._old: Combatant | None = None  # One whose own figures must outlast a change.

    @classmethod
    def of(cls, ref: Referee, entry: Entry) -> "Design":
        """For changing one that has a build."""
        who = enlist.build(ref, entry)
        design = cls(ref, builds.builder_of(ref.rules, who.built), entry)
        design.who, design.fields = who, design.builder.fields(ref.rules, who.built)
        if "build" not in entry or entry.keys() & ref.rules.file.stats.keys():
            design._old = who
        return design

    @property
    def build(self) -> Build:
        return self.who.built if self.who else {}

    def _values(self, field: Field) -> list[Any]:
        value = self.build.get(field.key)
        return [] if value is None else list(value) if field.many else [value]

    def held(self, field: Field) -> list[Choice]:
        """A file may say more than any choice does, such as a weapon's damage type."""
        known = {show(one.value): one for one in field.choices}
        found = []
        for value in self._values(field):
            label = _label(value)
            found.append(known.get(label) or Choice(label, label))
        return found

    def choose(self, field: Field, choice: Choice) -> None:
        if not field.many:
            self._change(field, choice.value)
            return
        both = zip(self._values(field), self.held(field), strict=True)
        kept = [value for value, one in both if not (choice.group and one.group == choice.group)]
        self._change(field, [*kept, choice.value])

    def drop(self, field: Field, place: int) -> None:
        self._change(field, [value for n, value in enumerate(self._values(field)) if n != place])

    def _change(self, field: Field, value: object) -> None:
        """What the change takes off a list of choices goes too: the mod of a dropped weapon."""
        build: Build = self.build | {field.key: value}
        fields = self.builder.fields(self.ref.rules, build)
        offered = {one.key: [choice.value for choice in one.choices] for one in fields}
        for old in self.fields:
            if old.many and old.key in build:
                gone = [
                    one.value for one in old.choices if one.value not in offered.get(old.key, ())
                ]
                build[old.key] = [one for one in build[old.key] if one not in gone]
        named = self.who and self.who.name != self._usual_name(self.build)
        name = self.entry["name"] if named else self._usual_name(build)
        if self._old:
            placed = {key: self.entry[key] for key in _PLACING if key in self.entry}
            entry = enlist.rebuilt(self.ref, self._old, build) | placed
        else:
            entry = self.entry | {"build": build}
        self._take(entry | {"name": name})
        self.fields = fields

    def _usual_name(self, build: Build) -> str:
        value = build[self.builder.key]
        return next((one.name for one in self.fields[0].choices if one.value == value), show(value))

    def _take(self, entry: Entry) -> None:
        self.who, self.entry = enlist.build(self.ref, entry), entry

    def rename(self, name: str) -> None:
        self._take(self.entry | {"name": clean_name(name)})

    def written_out(self) -> Entry:
        """With all the keys that its build makes, to be edited one by one."""
        assert self.who
        if "build" not in self.entry:
            return self.entry
        placing = {key: self.entry[key] for key in _PLACING if key in self.entry}
        return enlist.fresh_template(self.ref.rules, self.who) | placing

    def keep(self) -> None:
        """In the library, as it would be before any fight."""
        assert self.who
        entry = enlist.fresh_template(self.ref.rules, self.who) if self._old else self.entry
        library.keep(self.ref.fight.ruleset, {k: v for k, v in entry.items() if k not in _PLACING})
