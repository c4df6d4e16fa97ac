"""An encounter being prepared in the app."""

from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from ..engine.base import bounds
from ..engine.base.errors import Mistake
from ..engine.base.text import clean_name, fold, numbered, whole
from ..engine.editing import enlist
from ..engine.grid import drawn, hexes
from ..engine.maps import board
from ..engine.ruleset.rules import Rules
from ..engine.runtime.referee import Referee
from ..engine.schema.values import read_setting
from ..engine.session import Session
from ..engine.state.fight import PLAYERS, Fight
from . import encounters, files, library, party, places, rulesets
from .files import combatant_toml


def split_count(text: str) -> tuple[int, str]:
    """'3 Drone' is three of them."""
    count, _, name = text.strip().partition(" ")
    if name and (count := count.removesuffix("x")).isascii() and count.isdigit():
        return whole(count, "the number of copies", 1, bounds.COMBATANTS), name.strip()
    return 1, text.strip()


class Draft:
    """`data` is the encounter's TOML, apart from its combatants."""

    def __init__(self, ruleset: str, path: Path | None = None) -> None:
        self.path = path
        self.ruleset, found = rulesets.locate(ruleset, path.parent if path else Path())
        self.ref = Referee(rulesets.load(found), Fight(self.ruleset))
        self.data: dict[str, Any] = {
            "name": f"{self.ref.rules.file.name} fight",
            "ruleset": ruleset,
            "settings": {
                id: read_setting(id, setting, setting.set_up)
                for id, setting in self.ref.rules.file.settings.items()
                if setting.set_up is not None
            },
        }
        self.combatants: list[dict[str, Any]] = []
        self._commented = False
        self._against_app = False  # Enemies are the app's to run, unless they say otherwise.
        self._lined_up: set[str] = set()  # Those whose hex is ours, and not the GM's choice.

    @classmethod
    def open(cls, path: Path) -> "Draft":
        data = encounters.spelled(path, files.read_toml(path))
        _, fight = encounters.read(path, data, alone=True)
        draft = cls(data["ruleset"], path)
        draft.combatants = [enlist.our_keys(draft.ref.rules, e) for e in data.pop("combatant", [])]
        draft.data = data | {
            "name": fight.name or path.stem,
            "dice": fight.dice,
            "settings": fight.settings,
        }
        draft._commented = "#" in files.read_text(path).replace(drawn.write(fight.map), "")
        return draft

    def follow(self, last: Fight) -> None:
        """Be run as `last` was: with its dice, settings and map, and solo if it was."""
        self.data |= {"dice": last.dice, "settings": self.data["settings"] | last.settings}
        if last.map:
            self.data["map"] = {"terrain": "\n".join(last.map)}
        enemies = [who for who in last.combatants if who.side != PLAYERS and not who.summoned]
        self._against_app = bool(enemies) and all(who.run_by == "app" for who in enemies)

    def party(self) -> list[dict[str, Any]]:
        return party.members(self.ruleset) if self.data.get("party") else []

    def unlink_party(self) -> None:
        """Copy the party in, so that its members can be changed for this encounter alone."""
        self.combatants[:0] = self.party()
        self.data["party"] = False

    def add(self, entry: dict[str, Any], copies: int = 1) -> None:
        if enlist.build(self.ref, entry).side != PLAYERS and self._against_app:
            entry = {"run_by": "app"} | entry
        if len(self.combatants) + copies > bounds.COMBATANTS:
            raise Mistake(f"a fight holds at most {bounds.COMBATANTS} combatants; add fewer")
        for _ in range(copies):
            taken = [str(other["name"]) for other in [*self.party(), *self.combatants]]
            self.combatants.append(
                entry | {"name": numbered(clean_name(entry["name"]), taken, copies > 1)}
            )

    def add_names(self, text: str, side: str) -> None:
        """'Ada, Bo' or '6 Drone, Warden'. A name that the library has brings its figures."""
        names = map(split_count, filter(str.strip, text.split(",")))
        self.add_all([(library.entry_for(self.ref, name, side), copies) for copies, name in names])

    def add_all(self, entries: list[tuple[dict[str, Any], int]]) -> None:
        """Each with its number of copies. If one is refused, none is added."""
        before = self.combatants[:]
        try:
            for entry, copies in entries:
                self.add(entry, copies)
        except Mistake:
            self.combatants = before
            raise

    def replace(self, index: int, entry: dict[str, Any]) -> None:
        others = [fold(str(e["name"])) for n, e in enumerate(self.combatants) if n != index]
        if fold(entry["name"]) in others:
            raise Mistake(f"someone is called {entry['name']} already; pick another name")
        self.combatants[index] = entry

    def choose_scenario(self, id: str) -> None:
        """Whoever the GM has not placed lines up afresh, since a scenario says where."""
        self.data["scenario"] = id
        self.combatants = [
            {key: value for key, value in entry.items() if key not in ("hex", "facing")}
            if entry["name"] in self._lined_up
            else entry
            for entry in self.combatants
        ]

    def take_map(self, ref: Referee, placed: set[str]) -> None:
        """Keep the map, hexes and objectives of a fight begun from this. `placed` were moved."""
        if any(entry["name"] in placed for entry in self.party()):
            self.unlink_party()
        self.data.pop("map", None)
        if ref.field:
            self.data["map"] = {"terrain": "\n".join(ref.fight.map)}
        listed = [who for who in ref.fight.combatants if not who.summoned]
        for entry, who in zip(self.combatants[::-1], listed[::-1], strict=False):
            if who.name in placed:
                self._lined_up.discard(entry["name"])
            elif "hex" not in entry:
                self._lined_up.add(entry["name"])
            entry.pop("hex", None)
            entry.pop("facing", None)
            # One that has been painted over lines up on its edge instead.
            if who.hex and (who.arrives or board.room(ref, who, [hexes.named(who.hex)])):
                entry["hex"] = who.hex
                if who.facing and ref.rules.file.map.facing:
                    entry["facing"] = who.facing
        scenario = ref.rules.file.scenarios.get(str(self.data.get("scenario")))
        brought = {one.name for one in scenario.objectives} if scenario else set()
        self.data["objective"] = [
            msgspec.to_builtins(one)
            | {key: ref.name(id) for key in ("defeat", "bring") if (id := getattr(one, key))}
            for one in ref.fight.objectives
            if one.name not in brought
        ]
        for one in self.data["objective"]:
            one.pop("count", None)

    def read(self) -> tuple[Rules, Fight]:
        """The fight before its first round."""
        if not self.combatants and not self.party():
            raise Mistake("nobody is in it yet; add a combatant first")
        path = self.path or Path("this encounter")
        return encounters.read(path, self.data | {"combatant": self.combatants})

    def start(self) -> Session:
        return Session(*self.read())

    def save(self) -> Path:
        """Comments cannot be written back, so a file that has any is first copied to the trash."""
        if not self.combatants and not self.data.get("party"):
            raise Mistake("nobody is in it yet; add a combatant first")
        if self.path and self._commented:
            files.to_trash(self.path, keep_original=True)
            self._commented = False
        self.path = self.path or places.unused(places.home() / "encounters", self.data["name"])
        self.data["ruleset"] = rulesets.as_named_in(self.path.parent, self.data["ruleset"])
        files.write(self.path, self.text(), files.TYPED_FILE)
        return self.path

    def text(self) -> str:
        # A seed of 0 and an empty [map] both say something.
        data = {k: v for k, v in self.data.items() if v or k in ("seed", "map")}
        rows = drawn.read(data.pop("map")) if "terrain" in data.get("map", {}) else []
        head = tomli_w.dumps(data, multiline_strings=True) + (drawn.write(rows) if rows else "")
        return head + "".join(map(combatant_toml, self.combatants))
